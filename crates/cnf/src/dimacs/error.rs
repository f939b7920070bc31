//! Why a DIMACS file cannot be read.

/// A fault, and where it is.
#[derive(Debug, thiserror::Error)]
#[error("line {line}: {fault}")]
pub struct Error {
    /// Counted from 1.
    pub line: u64,
    /// What is wrong there.
    pub fault: Fault,
}

/// What is wrong with a DIMACS file.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
pub enum Fault {
    #[error("{0}")]
    Io(std::io::Error),
    #[error("expected the header 'p cnf VARIABLES CLAUSES', with fewer than 2^31 variables, found {0}")]
    Header(String),
    #[error("the lines end in CR alone; DIMACS needs LF or CRLF")]
    BareReturn,
    #[error("this is UTF-16; DIMACS needs ASCII or UTF-8")]
    Utf16,
    #[error("{0} is not a literal")]
    NotLiteral(String),
    #[error("literal {literal} is beyond the header's {variables} variables")]
    OutOfRange { literal: i64, variables: usize },
    #[error("there are more clauses than the header's {0}")]
    TooManyClauses(u64),
    #[error("the file is cut short: it ends after {found} of the header's {stated} clauses")]
    CutShort { found: u64, stated: u64 },
    #[error("the {0} is longer than the limit of {1}")]
    TooLong(&'static str, &'static str),
}
