//! Parsers for the values of flags.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
pub use ktour::host::parse_bytes as bytes;

/// One of `all`, by name. The help and the errors list them.
pub fn choice<T>(all: &'static [T], name: fn(T) -> &'static str) -> impl TypedValueParser<Value = T>
where
    T: Copy + Send + Sync + 'static,
{
    PossibleValuesParser::new(all.iter().map(|&value| name(value)))
        .try_map(move |text| all.iter().copied().find(|&value| name(value) == text).ok_or("unknown value"))
}

/// A time in seconds. One too long to express is no limit.
pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse::<f64>().ok().filter(|&seconds| seconds >= 0.0);
    let seconds = seconds.ok_or("give a number of seconds, such as 10 or 0.5")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

/// A whole number of one of the `NonZero` types.
pub fn positive<T: std::str::FromStr>(text: &str) -> Result<T, &'static str> {
    text.parse().map_err(|_| "give a whole number from 1 up")
}

/// How many puzzles to make.
pub fn amount(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse()
        .ok()
        .filter(|amount: &NonZeroUsize| amount.get() <= 10_000)
        .ok_or("give a whole number from 1 to 10000")
}

/// A range such as `40..80`, with both its ends, or one number.
pub fn range(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let (low, high) = text.split_once("..").unwrap_or((text, text));
    let ends = low.trim().parse().ok().zip(high.trim().parse().ok());
    ends.map(|(low, high)| low..=high).ok_or("give a range such as 40..80, or one number")
}

/// The character that marks a hole.
pub fn mark(text: &str) -> Result<char, &'static str> {
    text.parse().ok().filter(|mark: &char| !mark.is_whitespace()).ok_or("give one visible character, such as x")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seconds_may_be_fractions_or_endless() {
        assert_eq!([seconds("0.25"), seconds("1e99")], [Ok(Duration::from_millis(250)), Ok(Duration::MAX)]);
        assert!(["-1", "nan", "soon"].into_iter().all(|text| seconds(text).is_err()));
    }
}
