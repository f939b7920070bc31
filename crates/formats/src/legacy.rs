//! TEMPORARY: old names, until their last caller has moved to `ktour::io`.
#![allow(missing_docs)]

use std::io::{self, Write};

use ktour_problem::Problem;

use crate::{Answer, AnswerWriter, Format};

#[derive(Clone, Copy, Debug, Default)]
pub struct Cost {
    pub seconds: f64,
    pub encoded: Option<ktour_stop::Encoded>,
}

#[derive(Clone, Copy, Debug)]
pub struct Objective {
    pub value: f64,
    pub bound: f64,
    pub optimal: bool,
}

impl Answer<'_> {
    pub fn write(&self, mut out: impl Write, format: Format, problem: Option<&Problem>, cost: Cost) -> io::Result<()> {
        AnswerWriter::new(format).problem(problem).seconds(cost.seconds).write(&mut out, self)
    }
}

pub fn write_steps(mut out: impl Write, tour: &ktour_verify::Tour) -> io::Result<()> {
    crate::write::squares::json_steps(&mut out, tour)
}

pub mod clues {
    pub fn write(problem: &ktour_problem::Problem, mut out: impl std::io::Write) -> std::io::Result<()> {
        crate::write_clues(&mut out, problem)
    }
}
