//! Writes DIMACS, one clause a line.

use std::io::{self, Write};

use crate::{Lit, Sink};

const BUFFER: usize = 1 << 17;

/// Room for a literal and its space, and for the end of a clause after it.
const SLACK: usize = 16;

/// A sink that writes its clauses. It buffers for itself, and drops every clause after a failed write.
#[derive(Debug)]
pub struct Writer<W: Write> {
    out: W,
    buffer: Box<[u8]>,
    /// At most `BUFFER - SLACK` between clauses.
    filled: usize,
    error: Option<io::Error>,
    variables: usize,
    stated: u64,
    written: u64,
}

impl<W: Write> Writer<W> {
    /// Writes the header. Comments go to `out` beforehand.
    pub fn new(mut out: W, variables: u64, clauses: u64) -> Self {
        let error = out.write_all(format!("p cnf {variables} {clauses}\n").as_bytes()).err();
        Self { out, buffer: vec![0; BUFFER].into(), filled: 0, error, variables: 0, stated: clauses, written: 0 }
    }

    /// Whether a write has failed, so that more clauses are wasted.
    pub fn has_failed(&self) -> bool {
        self.error.is_some()
    }

    /// Flushes, and reports the first failed write, or else a number of clauses other than the header's.
    pub fn finish(mut self) -> io::Result<W> {
        self.drain();
        if let Some(error) = self.error {
            return Err(error);
        }
        if self.written != self.stated {
            return Err(io::Error::other(format!("the header states {} clauses, not {}", self.stated, self.written)));
        }
        self.out.flush().map(|()| self.out)
    }

    #[cold]
    fn drain(&mut self) {
        if self.error.is_none() {
            self.error = self.out.write_all(&self.buffer[..self.filled]).err();
        }
        self.filled = 0;
    }
}

impl<W: Write> Sink for Writer<W> {
    fn fresh(&mut self) -> Lit {
        self.variables += 1;
        Lit::positive(self.variables - 1)
    }

    #[inline]
    fn add(&mut self, clause: &[Lit]) {
        for &lit in clause {
            if self.filled > BUFFER - SLACK {
                self.drain();
            }
            self.filled += format_literal(lit, &mut self.buffer[self.filled..][..SLACK]);
        }
        self.buffer[self.filled..][..2].copy_from_slice(b"0\n");
        self.filled += 2;
        self.written += 1;
        if self.filled > BUFFER - SLACK {
            self.drain();
        }
    }
}

/// Writes `lit` and a space, and returns their length.
#[inline]
fn format_literal(lit: Lit, out: &mut [u8]) -> usize {
    let (number, mut at) = (lit.dimacs().unsigned_abs(), usize::from(!lit.is_positive()));
    out[0] = b'-';
    let mut put = |digits: u64, zeros: u32| {
        out[at..at + 8].copy_from_slice(&((digits | 0x3030_3030_3030_3030) >> (8 * zeros)).to_le_bytes());
        at += 8 - zeros as usize;
    };
    let low = eight_digits(number % 100_000_000);
    if number < 100_000_000 {
        put(low, low.trailing_zeros() / 8);
    } else {
        let high = eight_digits(number / 100_000_000);
        put(high, high.trailing_zeros() / 8);
        put(low, 0);
    }
    out[at] = b' ';
    at + 1
}

/// The digits of a number below 10^8, one a byte, the first in the lowest. Each step halves every lane at once; the
/// multiplications divide exactly by 100 below 10^4, and by 10 below 100.
#[inline]
fn eight_digits(number: u32) -> u64 {
    let fours = u64::from(number / 10_000) | u64::from(number % 10_000) << 32;
    let hundreds = ((fours * 10_486) >> 20) & 0x7F_0000_007F;
    let twos = hundreds | (fours - 100 * hundreds) << 16;
    let tens = ((twos * 103) >> 10) & 0x000F_000F_000F_000F;
    tens | (twos - 10 * tens) << 8
}
