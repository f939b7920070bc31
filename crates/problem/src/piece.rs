//! Leapers: pieces that jump a fixed distance in any direction, whatever lies between.

use std::fmt;
use std::str::FromStr;

const NAMED: [(&str, &[(u32, u32)]); 6] = [
    ("knight", &[(1, 2)]),
    ("camel", &[(1, 3)]),
    ("zebra", &[(2, 3)]),
    ("giraffe", &[(1, 4)]),
    ("king", &[(0, 1), (1, 1)]),
    ("wazir", &[(0, 1)]),
];

/// These are read but never written, since stored problems spell such pieces by their leaps.
const ALIASES: [(&str, &[(u32, u32)]); 7] = [
    ("ferz", &[(1, 1)]),
    ("alfil", &[(2, 2)]),
    ("dabbaba", &[(0, 2)]),
    ("antelope", &[(3, 4)]),
    ("fiveleaper", &[(0, 5), (3, 4)]),
    ("gnu", &[(1, 2), (1, 3)]),
    ("emperor", &[(0, 1), (1, 2)]),
];

/// Bounds the moves at a square, on which the size of every formula depends.
const MAX_LEAPS: usize = 32;

/// A piece with one or more leaps. It parses from `knight`, `camel`, `zebra`, `giraffe`, `king`, `wazir`, `ferz`,
/// `alfil`, `dabbaba`, `antelope`, `fiveleaper`, `gnu`, `emperor`, a leap such as `2,5`, or several of these joined by
/// `+`. The default is the knight.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    /// Sorted and distinct, each with its shorter side first.
    leaps: Vec<(u32, u32)>,
}

/// Why a piece cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PieceError {
    /// The text is neither a name nor a leap.
    #[error(
        "unknown piece {0:?}: use knight, camel, zebra, giraffe, king, wazir, ferz, alfil, dabbaba, antelope, \
         fiveleaper, gnu, emperor, a leap such as 2,5 (each number below 2^32), or several joined by +"
    )]
    Unknown(String),
    /// There is no leap, or one of them is 0,0.
    #[error("a piece must move: 0,0 is no leap")]
    Motionless,
    /// There are more leaps than the limit.
    #[error("a piece may have at most {MAX_LEAPS} different leaps")]
    TooManyLeaps,
}

impl Piece {
    /// The piece that makes any of these leaps, each in all its directions.
    pub fn from_leaps(leaps: impl IntoIterator<Item = (u32, u32)>) -> Result<Self, PieceError> {
        let mut leaps: Vec<_> = leaps.into_iter().map(|(a, b)| (a.min(b), a.max(b))).collect();
        leaps.sort_unstable();
        leaps.dedup();
        match leaps.first() {
            None | Some((0, 0)) => Err(PieceError::Motionless),
            _ if leaps.len() > MAX_LEAPS => Err(PieceError::TooManyLeaps),
            _ => Ok(Self { leaps }),
        }
    }

    /// The leaps in ascending order, each with its shorter side first.
    #[inline]
    pub fn leaps(&self) -> &[(u32, u32)] {
        &self.leaps
    }
}

impl Default for Piece {
    fn default() -> Self {
        Self { leaps: vec![(1, 2)] }
    }
}

impl FromStr for Piece {
    type Err = PieceError;

    fn from_str(text: &str) -> Result<Self, PieceError> {
        let mut leaps = Vec::new();
        for part in text.split('+').map(str::trim) {
            match NAMED.iter().chain(&ALIASES).find(|(name, _)| name.eq_ignore_ascii_case(part)) {
                Some((_, named)) => leaps.extend(*named),
                None => leaps.push(parse_leap(part).ok_or_else(|| PieceError::Unknown(part.into()))?),
            }
        }
        Self::from_leaps(leaps)
    }
}

fn parse_leap(text: &str) -> Option<(u32, u32)> {
    let (a, b) = text.trim_start_matches('(').trim_end_matches(')').split_once(',')?;
    Some((a.trim().parse().ok()?, b.trim().parse().ok()?))
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |leaps: &[(u32, u32)]| NAMED.iter().find(|named| named.1 == leaps).map(|named| named.0.to_owned());
        let part = |&(a, b): &(u32, u32)| name(&[(a, b)]).unwrap_or_else(|| format!("{a},{b}"));
        f.write_str(&name(&self.leaps).unwrap_or_else(|| self.leaps.iter().map(part).collect::<Vec<_>>().join("+")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_piece_has_one_name() {
        let spellings = [
            ("2,1", "knight"),
            ("wazir+ferz", "king"),
            ("5,2 + Knight+(1,2)", "knight+2,5"),
            ("gnu+emperor", "wazir+knight+camel"),
            ("fiveleaper+antelope", "0,5+3,4"),
            ("alfil+dabbaba", "0,2+2,2"),
        ];
        for (text, name) in spellings {
            let piece: Piece = text.parse().unwrap();
            assert_eq!(piece.to_string(), name);
            assert_eq!(name.parse(), Ok(piece));
        }
    }

    #[test]
    fn bad_pieces_are_refused() {
        assert_eq!("0,0".parse::<Piece>(), Err(PieceError::Motionless));
        assert_eq!("knight+".parse::<Piece>(), Err(PieceError::Unknown(String::new())));
        assert_eq!("1,-2".parse::<Piece>(), Err(PieceError::Unknown("1,-2".into())));
        assert_eq!(Piece::from_leaps((1..40).map(|b| (0, b))), Err(PieceError::TooManyLeaps));
    }
}
