//! The files that the page offers.

use std::io;

use ktour::io::{Answer, AnswerWriter, Format, write_clues};
use ktour::picture::Picture;
use ktour::{Engine, Outcome, Problem, Solver, Tour};
use serde::Deserialize;

use crate::command::BoardText;
use crate::progress::Watched;
use crate::question::{Question, squares, svg, words};

/// The largest formula, by estimate. The module and the page each hold a copy.
const MAX_DIMACS_BYTES: u128 = 400 << 20;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Svg,
    Json,
    Dimacs,
    Proof,
    /// The file that the command line reads.
    Board,
    /// A puzzle as text.
    Clues,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Order {
    kind: Kind,
    #[serde(flatten)]
    question: Question,
    /// The engine that found the question's tour.
    found_by: Option<String>,
}

fn written(write: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    write(&mut bytes).map_err(words).map(|()| bytes)
}

pub fn download(order: &Order) -> Result<Vec<u8>, String> {
    let (problem, solver) = (order.question.problem()?, Watched::new(order.question.solver()?).solver);
    match order.kind {
        Kind::Svg | Kind::Json => answer(order, &problem, &solver),
        Kind::Dimacs if solver.estimate_formula(&problem).map_err(words)?.bytes() > MAX_DIMACS_BYTES => {
            Err("this formula is too large for the page; choose a smaller encoding such as crt, or use ktour encode"
                .into())
        }
        Kind::Dimacs => solver.encode(&problem).map_err(words).and_then(|formula| written(|out| formula.write(out))),
        Kind::Proof => match solver.proof(true).solve(&problem).map_err(words)? {
            Outcome::Impossible(reason) => {
                reason.proof().map_or(Err(words(&reason)), |proof| written(|out| proof.write(out)))
            }
            Outcome::Unknown(reason) => Err(words(reason)),
            Outcome::Found(_) => Err("there is a tour, so there is nothing to prove".into()),
        },
        Kind::Board => Ok(BoardText::of(&problem).text.into()),
        Kind::Clues => written(|out| write_clues(out, &problem)),
    }
}

/// The answer as a picture or as JSON. Only a tour comes with the question, so any other answer is found again.
fn answer(order: &Order, problem: &Problem, solver: &Solver) -> Result<Vec<u8>, String> {
    let write = |picture: Picture, answer: Answer, engine: Option<Engine>| match order.kind {
        Kind::Svg => svg(&picture).map(String::into_bytes),
        _ => written(|out| {
            AnswerWriter::new(Format::Json).problem(problem).engine(engine.map(Engine::name)).write(out, &answer)
        }),
    };
    if let Some(cells) = &order.question.tour {
        let tour = &Tour::verify(problem, squares(problem, cells)).map_err(words)?;
        return write(
            Picture::tour(tour),
            Answer::Found { tour, engine: order.found_by.as_deref().unwrap_or("given") },
            None,
        );
    }
    let outcome = solver.solve(problem).map_err(words)?;
    let (picture, engine) = match &outcome {
        Outcome::Found(solution) => (Picture::tour(solution.tour()), None),
        Outcome::Impossible(reason) => (Picture::infeasible(problem, reason), reason.engine()),
        Outcome::Unknown(reason) => {
            (reason.walk().map_or(Picture::problem(problem), |walk| Picture::walk(problem, walk)), None)
        }
    };
    write(picture, ktour::io::answer(&outcome), engine)
}
