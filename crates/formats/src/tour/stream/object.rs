//! A JSON answer whose problem comes before its tour, which is then verified as it is parsed.

use std::fmt;
use std::io::{BufReader, Read};

use ktour_problem::SerialProblem;
use serde::Deserializer;
use serde::de::{DeserializeSeed, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::trial::{self, Trial, Tried};
use super::{Judge, Judged};
use crate::json::{self, Steps, TourBody};
use crate::tour::from_json;
use crate::tour::placing::Notation;
use crate::{Flags, ReadError};

pub(super) fn judge(judge: &Judge, input: BufReader<impl Read>) -> Result<Judged, ReadError> {
    let mut reader = serde_json::Deserializer::from_reader(input);
    let (body, tried) = reader.deserialize_map(Object(judge)).map_err(json::located)?;
    reader.end().map_err(json::located)?;
    let claim = from_json(body, judge.board, judge.flags)?;
    tried.unwrap_or_else(|| Trial::new(Notation::Pairs, &[]).finish(judge.partial)).conclude(claim)
}

struct Object<'a>(&'a Judge<'a>);

impl<'de> Visitor<'de> for Object<'_> {
    /// The body has only the corners of the tour.
    type Value = (TourBody, Option<Tried>);

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let (Self(judge), mut body, mut tried, mut seen) = (self, TourBody::default(), None, Vec::new());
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
                    let origin = body.origin.and_then(|first| json::read_origin(first).ok());
                    let flags = Flags { origin: origin.or(judge.flags.origin), ..judge.flags.clone() };
                    // A problem that is ill formed is reported once the syntax has passed.
                    let read = |stored| trial::readings(Notation::Pairs, judge.board, Some(&stored), &flags);
                    let problems = stored.map(read).unwrap_or_default();
                    let mut trial = Trial::new(Notation::Pairs, &problems);
                    map.next_value_seed(&mut trial)?;
                    let pairs = tried.insert(trial.finish(judge.partial)).extent.corners();
                    body.tour = Some(Steps { pairs, names: Vec::new() });
                }
                _ => _ = map.next_value::<IgnoredAny>()?,
            }
        }
        Ok((body, tried))
    }
}

impl<'de> DeserializeSeed<'de> for &mut Trial<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_seq(self)
    }
}

impl<'de> Visitor<'de> for &mut Trial<'_> {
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
