//! The value of a JSON answer's `tour` key.

use std::borrow::Cow;
use std::fmt;

use serde::de::value::SeqAccessDeserializer;
use serde::de::{DeserializeSeed, Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

/// Squares or vertices. One of the two lists is empty.
#[derive(Default)]
pub(crate) struct Steps {
    pub pairs: Vec<[u64; 2]>,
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
        while steps.next_element_seed(Step(&mut self))?.is_some() {
            if !self.pairs.is_empty() && !self.names.is_empty() {
                return Err(Error::custom("the tour has both pairs and names"));
            }
        }
        Ok(self)
    }
}

/// Adds one step.
struct Step<'a>(&'a mut Steps);

impl<'de> DeserializeSeed<'de> for Step<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Step<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("[row, column], or the name of a vertex")
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<(), E> {
        self.visit_str(itoa::Buffer::new().format(number))
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<(), E> {
        self.0.names.push(name.to_owned().into());
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, pair: A) -> Result<(), A::Error> {
        self.0.pairs.push(Deserialize::deserialize(SeqAccessDeserializer::new(pair))?);
        Ok(())
    }
}
