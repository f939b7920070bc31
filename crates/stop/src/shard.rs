//! One of the parts into which a job is divided, so that several processes can share it.

use std::fmt;
use std::str::FromStr;

/// Part I of N of a job. As text it is `I/N`, with I from 1. The default is the whole job, `1/1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shard {
    number: usize,
    count: usize,
}

/// Why a number and a count, or some text, name no [`Shard`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("give I/N with I from 1 to N, such as 2/3")]
#[non_exhaustive]
pub struct ShardError;

impl Shard {
    /// The only part of one.
    pub const WHOLE: Self = Self { number: 1, count: 1 };

    /// Part `number` of `count`.
    ///
    /// # Errors
    /// Unless `number` is from 1 to `count`.
    pub fn new(number: usize, count: usize) -> Result<Self, ShardError> {
        if (1..=count).contains(&number) { Ok(Self { number, count }) } else { Err(ShardError) }
    }

    /// Which part it is, from 1.
    pub fn number(self) -> usize {
        self.number
    }

    /// How many parts there are.
    pub fn count(self) -> usize {
        self.count
    }

    /// The items that fall to this shard when the shards take one each in turn.
    #[doc(hidden)]
    pub fn deal<T>(self, items: impl IntoIterator<Item = T>) -> impl Iterator<Item = T> {
        items.into_iter().skip(self.number - 1).step_by(self.count)
    }
}

impl Default for Shard {
    fn default() -> Self {
        Self::WHOLE
    }
}

impl FromStr for Shard {
    type Err = ShardError;

    fn from_str(text: &str) -> Result<Self, ShardError> {
        match text.split_once('/').map(|(number, count)| (number.parse(), count.parse())) {
            Some((Ok(number), Ok(count))) => Self::new(number, count),
            _ => Err(ShardError),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}/{}", self.number, self.count)
    }
}
