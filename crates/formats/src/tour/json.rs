//! Reads the tour of a JSON result. Only the `tour` key is required, so that other programs can write one.

use std::borrow::Cow;
use std::fmt;

use ktour_problem::SerialProblem;
use serde::de::value::SeqAccessDeserializer;
use serde::de::{DeserializeSeed, Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::list::{self, Notation};
use super::unverified::UnverifiedTour;
use super::{coordinates, cuboid, vertices};
use crate::json::{self, SCHEMA};
use crate::{BoardFile, Cause, ProblemSpec, ReadError, text};

/// The keys of a result that matter to its tour.
#[derive(Default, Deserialize)]
pub(super) struct StoredResult {
    pub schema: Option<u32>,
    pub reason: Option<String>,
    pub tour: Option<Steps>,
    pub partial: Option<bool>,
    pub origin: Option<u64>,
    pub problem: Option<SerialProblem>,
}

pub(super) fn parse(text: &str, board: Option<&BoardFile>, spec: &ProblemSpec) -> Result<UnverifiedTour, ReadError> {
    read(serde_json::from_str(text).map_err(json::located)?, board, spec)
}

pub(super) fn read(
    result: StoredResult,
    board: Option<&BoardFile>,
    spec: &ProblemSpec,
) -> Result<UnverifiedTour, ReadError> {
    if let Some(schema) = result.schema.filter(|&schema| schema != SCHEMA) {
        return Err(
            Cause::malformed(format!("the file has schema {schema}, and this ktour reads schema {SCHEMA}")).into()
        );
    }
    let origin = result.origin.map(json::origin).transpose()?;
    let no_tour = || Cause::no_tour(result.reason.unwrap_or_else(|| "the JSON has no \"tour\" key".into()));
    let Steps { pairs, triples, names } = result.tour.ok_or_else(no_tour)?;
    let stored = result.problem.as_ref().map(SerialProblem::to_problem).transpose()?;
    let (stored, spec) = (stored.as_ref(), spec.with_stored_origin(origin)?);
    let is_graph =
        stored.map_or(board.is_some_and(|board| board.graph.is_some()), |problem| problem.network().is_some());
    let tour = if !is_graph && names.iter().any(|name| text::number(name).is_none()) {
        let items = list::chess_names(&names.join(" ")).map_err(|error| error.moved_to(None, None))?;
        coordinates::read(Notation::Chess, items, board, stored, &spec)?
    } else if !names.is_empty() {
        vertices::from_names(vertices::empty_tour(stored, board, &spec)?, &names)?
    } else if is_graph {
        return Err(Cause::no_tour("a graph's \"tour\" lists the names of its vertices").into());
    } else if !triples.is_empty() {
        cuboid::read_triples(&triples, board, stored, &spec)?
    } else {
        coordinates::read(Notation::Pairs, pairs, board, stored, &spec)?
    };
    Ok(UnverifiedTour { claims_partial: result.partial == Some(true), ..tour })
}

/// The value of a `tour` key: squares or the names of vertices. Only one of the lists has entries.
#[derive(Default)]
pub(super) struct Steps {
    pub pairs: Vec<[u64; 2]>,
    pub triples: Vec<[u64; 3]>,
    pub names: Vec<Cow<'static, str>>,
}

impl<'de> Deserialize<'de> for Steps {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self::default())
    }
}

impl<'de> Visitor<'de> for Steps {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a sequence")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut steps: A) -> Result<Self, A::Error> {
        while steps.next_element_seed(PushStep(&mut self))?.is_some() {
            if !self.pairs.is_empty() && !self.names.is_empty() {
                return Err(Error::custom("the tour has both pairs and names"));
            } else if !self.triples.is_empty() && self.pairs.len() + self.names.len() > 0 {
                return Err(Error::custom("only some squares of the tour have three coordinates"));
            }
        }
        Ok(self)
    }
}

/// Parses one step into the list. This is quicker than an untagged enum.
struct PushStep<'a>(&'a mut Steps);

impl<'de> DeserializeSeed<'de> for PushStep<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for PushStep<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("[row, column], [layer, row, column], or the name of a vertex")
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<(), E> {
        self.visit_str(itoa::Buffer::new().format(number))
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<(), E> {
        self.0.names.push(name.to_owned().into());
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut numbers: A) -> Result<(), A::Error> {
        let [a, b] = Deserialize::deserialize(SeqAccessDeserializer::new(&mut numbers))?;
        match numbers.next_element()? {
            Some(c) => self.0.triples.push([a, b, c]),
            None => self.0.pairs.push([a, b]),
        }
        Ok(())
    }
}
