//! The facts of the ASP Competition's knight's tour instances. They count from 1, and ask for a closed tour.

use ktour_problem::{Board, Square};

use super::file::{BoardFile, GivenMove};
use crate::{Cause, ReadError, text};

pub(super) fn parse(text: &str) -> Result<BoardFile, ReadError> {
    let facts = Scanner { rest: text, line: 1 }.facts()?;
    let mut sizes = facts.iter().filter(|fact| fact.name == "size");
    let size = sizes.next().ok_or_else(|| Cause::malformed("there is no size(N) fact"))?;
    let side = size.args[0];
    if let Some(other) = sizes.find(|fact| fact.args[0] != side) {
        return Err(Cause::malformed(format!("{other} contradicts the earlier {size}")).on_line(other.line));
    }
    let board = Board::new(side, side).map_err(|error| Cause::from(error).on_line(size.line))?;
    let (mut holes, mut given) = (Vec::new(), Vec::new());
    for fact in &facts {
        let square = |at: usize| match fact.args[at..at + 2] {
            [row, col] if row.min(col) >= 1 && row.max(col) <= side => Ok(Square::new(row - 1, col - 1)),
            _ => {
                let fault = format!("{fact} is off the board, whose rows and columns run from 1 to {side}");
                Err(Cause::malformed(fault).on_line(fact.line))
            }
        };
        match fact.name {
            "forbidden" => holes.push(square(0)?),
            "givenmove" => given.push(GivenMove { from: square(0)?, to: square(2)?, line: fact.line }),
            _ => {}
        }
    }
    Ok(BoardFile { closed: true, given, ..board.with_holes(holes)?.into() })
}

/// A known predicate with the right number of arguments.
struct Fact<'a> {
    name: &'a str,
    args: Vec<u64>,
    line: usize,
}

impl std::fmt::Display for Fact<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}({})", self.name, self.args.iter().map(u64::to_string).collect::<Vec<_>>().join(","))
    }
}

struct Scanner<'a> {
    rest: &'a str,
    line: usize,
}

impl<'a> Scanner<'a> {
    fn facts(mut self) -> Result<Vec<Fact<'a>>, ReadError> {
        let mut facts = Vec::new();
        self.skip_blanks()?;
        while !self.rest.is_empty() {
            facts.push(self.fact()?);
            self.skip_blanks()?;
        }
        Ok(facts)
    }

    fn fact(&mut self) -> Result<Fact<'a>, ReadError> {
        let name = self.take(self.rest.bytes().take_while(|&b| b.is_ascii_alphabetic() || b == b'_').take(40).count());
        let mut fact = Fact { name, args: Vec::new(), line: self.line };
        if name.is_empty() {
            return Err(self.expected("a fact such as size(8)"));
        } else if !matches!(name, "size" | "forbidden" | "givenmove") {
            return Err(unknown_fact(&format!("{name:?}")).on_line(fact.line));
        } else if !self.eat('(')? {
            return Err(self.expected("'('"));
        }
        while fact.args.is_empty() || self.eat(',')? {
            self.skip_blanks()?;
            let number = text::leading_number(self.rest).ok_or_else(|| self.expected("a number from 1 up"))?;
            fact.args.push(number.0);
            self.rest = number.1;
        }
        if !self.eat(')')? {
            return Err(self.expected("',' or ')'"));
        } else if !self.eat('.')? {
            return Err(Cause::expected("'.' after the fact", self.rest).on_line(fact.line));
        }
        match (name, fact.args.len()) {
            ("size", 1) | ("forbidden", 2) | ("givenmove", 4) => Ok(fact),
            _ => Err(unknown_fact(&fact.to_string()).on_line(fact.line)),
        }
    }

    fn expected(&self, wanted: &'static str) -> ReadError {
        Cause::expected(wanted, self.rest).on_line(self.line)
    }

    fn take(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(bytes);
        self.line += taken.matches('\n').count();
        self.rest = rest;
        taken
    }

    fn eat(&mut self, mark: char) -> Result<bool, ReadError> {
        self.skip_blanks()?;
        Ok(self.rest.strip_prefix(mark).inspect(|rest| self.rest = rest).is_some())
    }

    fn skip_blanks(&mut self) -> Result<(), ReadError> {
        loop {
            self.take(self.rest.len() - self.rest.trim_start().len());
            let comment = if self.rest.starts_with("%*") {
                block_length(self.rest)
                    .ok_or_else(|| Cause::expected("'*%' to end this comment", "").on_line(self.line))?
            } else if self.rest.starts_with('%') {
                self.rest.find('\n').unwrap_or(self.rest.len())
            } else {
                return Ok(());
            };
            self.take(comment);
        }
    }
}

fn unknown_fact(fact: &str) -> Cause {
    let known = "size(N), forbidden(ROW,COL) and givenmove(ROW,COL,ROW,COL)";
    Cause::malformed(format!("unknown fact {fact}; a board has {known}"))
}

/// The length of the block comment that `text` starts with. Such comments nest.
fn block_length(text: &str) -> Option<usize> {
    let (mut depth, mut at) = (1usize, 2);
    while depth > 0 {
        match text.as_bytes().get(at..at + 2)? {
            b"%*" => (depth, at) = (depth + 1, at + 2),
            b"*%" => (depth, at) = (depth - 1, at + 2),
            _ => at += 1,
        }
    }
    Some(at)
}
