//! Verifies the tour of a JSON result while it is parsed. The problem must come before the tour.

use std::fmt;
use std::io::Read;

use ktour_problem::SerialProblem;
use serde::Deserializer;
use serde::de::{DeserializeSeed, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::list::{self, ListResults, ListVerifier};
use crate::tour::json::{Steps, StoredResult, read};
use crate::tour::list::Notation;
use crate::{BoardFile, ProblemSpec, ReadError, Verdict, json};

/// Whether a result that starts with `head` has its problem first, and on a rectangle. A graph is larger than its tour, so
/// streaming that would save nothing.
pub(in crate::tour) fn can_stream(head: &str) -> bool {
    let place = |key| head.find(key).unwrap_or(usize::MAX);
    place("\"problem\"") < place("\"tour\"") && place("\"rows\"") < place("\"graph\"") && !head.contains("\"layers\"")
}

pub(in crate::tour) fn verify(
    input: &mut dyn Read,
    board: Option<&BoardFile>,
    spec: &ProblemSpec,
    partial: bool,
) -> Result<Verdict, ReadError> {
    let mut parser = json::stream_parser(input);
    let (stored, results) = parser.deserialize_map(ResultVisitor { board, spec, partial }).map_err(json::located)?;
    parser.end().map_err(json::located)?;
    let tour = read(stored, board, spec)?.allow_partial(partial);
    results.unwrap_or_else(|| ListVerifier::new(Notation::Pairs, &[]).finish(partial)).verdict(tour)
}

struct ResultVisitor<'a> {
    board: Option<&'a BoardFile>,
    spec: &'a ProblemSpec,
    partial: bool,
}

impl<'de> Visitor<'de> for ResultVisitor<'_> {
    /// The stored result keeps only the two corners of the tour.
    type Value = (StoredResult, Option<ListResults>);

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let (mut body, mut results, mut seen) = (StoredResult::default(), None, Vec::new());
        while let Some(key) = map.next_key::<String>()? {
            let known =
                ["schema", "reason", "origin", "partial", "problem", "tour"].into_iter().find(|known| *known == key);
            if let Some(known) = known.filter(|known| seen.contains(known)) {
                return Err(Error::duplicate_field(known));
            }
            seen.extend(known);
            match &*key {
                "schema" => body.schema = map.next_value()?,
                "reason" => body.reason = map.next_value()?,
                "origin" => body.origin = map.next_value()?,
                "partial" => body.partial = map.next_value()?,
                "problem" => body.problem = map.next_value()?,
                "tour" => {
                    let stored = body.problem.as_ref().map(SerialProblem::to_problem);
                    let stored = stored.ok_or_else(|| A::Error::custom("\"problem\" must come before a long tour"))?;
                    let origin = body.origin.and_then(|first| json::origin(first).ok());
                    let spec = self.spec.clone().origin(origin.or(self.spec.origin));
                    // A problem that is ill formed is reported once the syntax has passed.
                    let by_origin =
                        |stored| list::problems_by_origin(Notation::Pairs, self.board, Some(&stored), &spec);
                    let problems = stored.map(by_origin).unwrap_or_default();
                    let mut verifier = ListVerifier::new(Notation::Pairs, &problems);
                    map.next_value_seed(&mut verifier)?;
                    let pairs = results.insert(verifier.finish(self.partial)).extent.corners();
                    body.tour = Some(Steps { pairs, ..Steps::default() });
                }
                _ => _ = map.next_value::<IgnoredAny>()?,
            }
        }
        Ok((body, results))
    }
}

impl<'de> DeserializeSeed<'de> for &mut ListVerifier<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_seq(self)
    }
}

impl<'de> Visitor<'de> for &mut ListVerifier<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a sequence")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut pairs: A) -> Result<(), A::Error> {
        while let Some(pair) = pairs.next_element()? {
            self.push(pair);
        }
        Ok(())
    }
}
