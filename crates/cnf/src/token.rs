//! Words, as DIMACS files and solvers' answers write them.

use std::borrow::Cow;

/// The most bytes of a word that an error repeats.
const QUOTED: usize = 24;

pub(crate) fn words(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}

/// A decimal integer, with or without a sign.
pub(crate) fn integer(word: &[u8]) -> Option<i64> {
    let (sign, digits) = match word {
        [b'-', digits @ ..] => (-1, digits),
        [b'+', digits @ ..] | digits => (1, digits),
    };
    let push = |number: i64, &digit: &u8| {
        number.checked_mul(10)?.checked_add(digit.is_ascii_digit().then(|| i64::from(digit - b'0'))?)
    };
    digits.iter().try_fold(0, push).filter(|_| !digits.is_empty()).map(|number| sign * number)
}

/// `text` without a terminal's colour codes, which some solvers print even into a pipe.
pub(crate) fn uncoloured(text: &[u8]) -> Cow<'_, [u8]> {
    const ESCAPE: u8 = 0x1B;
    if !text.contains(&ESCAPE) {
        return text.into();
    }
    let mut parts = text.split(|&byte| byte == ESCAPE);
    let mut plain = parts.next().unwrap_or_default().to_vec();
    for part in parts {
        let code = part.iter().skip(1).take_while(|byte| matches!(byte, b'0'..=b'9' | b';')).count();
        match (part.first(), part.get(1 + code)) {
            (Some(b'['), Some(b'm')) => plain.extend(&part[code + 2..]),
            _ => plain.extend([ESCAPE].iter().chain(part)),
        }
    }
    plain.into()
}

/// The start of `word`, safe to print.
pub(crate) fn quote(word: &[u8]) -> String {
    let more = if word.len() > QUOTED { "..." } else { "" };
    format!("'{}{more}'", word[..word.len().min(QUOTED)].escape_ascii())
}
