//! One problem of a set. It holds the way to its board and not the board, so a set of large boards costs no memory.

use std::error::Error;
use std::io::{Seek, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};

use ktour_formats::{BoardKind, Flags, StatedBoard, text};
use ktour_problem::{Board, Origin, Problem, SerialProblem, random_map};

use crate::{BenchError, Status};

/// Where a board comes from.
#[derive(Clone, Debug)]
pub(crate) enum Source {
    Size(Board),
    /// The path is absolute, so that it is never taken for a size or a flag.
    File(PathBuf, Option<BoardKind>),
    Generated {
        size: Board,
        percent: f64,
        seed: u64,
    },
}

impl Source {
    pub fn problem(&self, flags: &Flags) -> Result<Problem, Box<dyn Error>> {
        Ok(flags.problem(&self.board(flags)?)?)
    }

    fn board(&self, flags: &Flags) -> Result<StatedBoard, Box<dyn Error>> {
        Ok(match self {
            Self::Size(board) => board.clone().into(),
            Self::File(path, kind) => text::read_file(path, text::BOARD_LIMIT)
                .and_then(|text| StatedBoard::read(&text, *kind, flags))
                .map_err(|error| format!("{}: {error}", path.display()))?,
            Self::Generated { size, percent, seed } => {
                StatedBoard::parse(&random_map(size, *percent, *seed)?, None, None)?
            }
        })
    }
}

/// A named problem, which is known to be well formed.
#[derive(Clone, Debug)]
pub struct Instance {
    pub(crate) name: String,
    pub(crate) digest: String,
    pub(crate) expected: Option<Status>,
    remarks: Vec<&'static str>,
    source: Source,
    flags: Flags,
}

impl Instance {
    pub(crate) fn new(name: String, source: Source, flags: Flags) -> Result<Self, BenchError> {
        let stated = source.board(&flags).map_err(|cause| BenchError::instance(&name, cause))?;
        let problem = flags.problem(&stated).map_err(|cause| BenchError::instance(&name, cause))?;
        Ok(Self { name, digest: digest(&problem), expected: None, remarks: stated.remarks().into(), source, flags })
    }

    /// How its file was read, if that is unusual. Each remark comes with the instance's name.
    pub fn remarks(&self) -> impl Iterator<Item = (&str, &'static str)> {
        self.remarks.iter().map(|&remark| (&*self.name, remark))
    }

    /// Reads the problem again. A file that has changed since the benchmark began is an error.
    pub(crate) fn problem(&self) -> Result<Problem, BenchError> {
        match self.source.problem(&self.flags) {
            Ok(problem) if digest(&problem) == self.digest => Ok(problem),
            Ok(_) => Err(BenchError::instance(&self.name, "its file changed during the benchmark")),
            Err(cause) => Err(BenchError::instance(&self.name, cause)),
        }
    }

    /// Adds the problem to a `ktour solve` command.
    pub(crate) fn pose(&self, command: &mut Command) -> std::io::Result<()> {
        let Flags { closed, start, end, piece, wrap, invariant, directed, origin, hole } = &self.flags;
        let values = [
            ("start", start.clone()),
            ("end", end.clone()),
            ("piece", piece.as_ref().map(ToString::to_string)),
            ("wrap", wrap.map(|wrap| wrap.to_string())),
            ("invariant", invariant.map(|invariant| invariant.to_string())),
            ("origin", origin.map(|origin| origin.first().to_string())),
        ];
        command.args(values.into_iter().filter_map(|(flag, value)| Some(format!("--{flag}={}", value?))));
        command.args(closed.then_some("--closed")).args(directed.then_some("--directed")).stdin(Stdio::null());
        match &self.source {
            Source::Size(board) => command.arg(format!("{}x{}", board.rows(), board.cols())),
            Source::File(path, kind) => command
                .args(hole.map(|hole| format!("--hole={hole}")))
                .args(kind.map(|kind| format!("--input={}", kind.name())))
                .arg(path),
            Source::Generated { size, percent, seed } => {
                let mut map = tempfile::tempfile()?;
                map.write_all(random_map(size, *percent, *seed).map_err(std::io::Error::other)?.as_bytes())?;
                map.rewind()?;
                command.arg("-").stdin(map)
            }
        };
        Ok(())
    }

    /// Where the rows and columns of a run's tour count from.
    pub(crate) fn origin(&self) -> Origin {
        self.flags.origin.unwrap_or_default()
    }
}

/// Equal for problems that ask the same question.
pub(crate) fn digest(problem: &Problem) -> String {
    format!("{:016x}", hash(&SerialProblem::of(problem)))
}

/// FNV-1a of a value's JSON. Unlike the standard library's hashes it is the same in every build.
pub(crate) fn hash(value: &impl serde::Serialize) -> u64 {
    let bytes = serde_json::to_vec(value).unwrap_or_default();
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}
