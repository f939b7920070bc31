//! `ktour check`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use ktour::host::{self, Envelope, TOUR_LIMIT};
use ktour::io::{BoardFile, ReadError, TourReader, describe};
use ktour::{CheckedProof, Drat, Problem, Proof, ProofError, Solver, Stopped};

use super::failure::Failure;
use super::input;
use super::limits::LimitArgs;
use super::output::Output;
use super::problem::ProblemArgs;
use super::process::{Exit, remark};
use super::verdict::VerdictArgs;

pub const EXAMPLES: &str = "\
Examples:
  ktour solve 4x20 --closed --proof none.proof   write a proof
  ktour check none.proof                         check it, and say what it settles
  ktour check none.proof --board 4x20            insist on a board
  ktour check none.proof --export drat           hand a clausal proof to other checkers";

/// The files of an export.
const EXPORTED: [&str; 2] = ["formula.cnf", "proof.drat"];

#[derive(clap::Args)]
pub struct Args {
    /// A file from `solve --proof`, or - for standard input
    proof: PathBuf,
    /// A size, a board file or a graph file; a proof about another is rejected
    #[arg(long, allow_negative_numbers = true)]
    board: Option<PathBuf>,
    /// Write a clausal proof to this folder, as formula.cnf and proof.drat
    #[arg(long, value_name = "DIR")]
    export: Option<PathBuf>,
    #[command(flatten)]
    pub verdict: VerdictArgs,
    #[command(flatten)]
    problem: ProblemArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

/// What the check of a proof comes to.
enum Verdict {
    Accepted(CheckedProof),
    Rejected { code: &'static str, reason: String },
    Unknown(Stopped),
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let supervisor = args.limits.supervisor()?;
    let (output, as_json, export) = (args.verdict.open()?, args.verdict.wants_json(), args.export.clone());
    let verdict = supervisor.supervise(move |solver| args.check(solver))?.unwrap_or_else(Verdict::Unknown);
    if let (Verdict::Accepted(proof), Some(folder)) = (&verdict, export) {
        match proof.drat() {
            Some(drat) => write_export(&folder, drat)?,
            None => export_nothing(&folder)?,
        }
    }
    output.write(|out| if as_json { verdict.envelope().write(out) } else { verdict.write_text(out) })?;
    Ok(match verdict {
        Verdict::Accepted(_) => Exit::Yes,
        Verdict::Rejected { .. } => Exit::No,
        Verdict::Unknown(_) => Exit::Unknown,
    })
}

impl Args {
    fn check(&self, solver: &Solver) -> anyhow::Result<Verdict> {
        let name = || input::name(&self.proof);
        let both_piped = input::is_stdin(&self.proof) && self.board.as_deref().is_some_and(input::is_stdin);
        ensure!(!both_piped, "only one of PROOF and --board can be -");
        let board = self.board.as_ref().map(|board| self.problem.board(board)).transpose()?;
        let text = input::read(&self.proof, TOUR_LIMIT).with_context(name)?;
        let checked = match text.parse::<Proof>() {
            Ok(proof) if self.is_settled_by(proof.problem(), board.as_ref()).with_context(name)? => {
                solver.check(&proof)
            }
            Ok(proof) => {
                let reason =
                    format!("it is about another board or graph, or other rules: {}", describe(proof.problem()));
                return Ok(Verdict::Rejected { code: "other-problem", reason });
            }
            Err(error) => Err(error),
        };
        match checked {
            Ok(proof) => Ok(Verdict::Accepted(proof)),
            Err(error @ ProofError::Rejected { .. }) => {
                Ok(Verdict::Rejected { code: "bad-step", reason: error.to_string() })
            }
            Err(ProofError::NotAProof)
                if TourReader::new(&self.problem.spec()).board(board.as_ref()).read(text.as_bytes()).is_ok() =>
            {
                bail!("{}: this is a tour, not a proof; check it with `ktour verify`", name())
            }
            Err(error @ (ProofError::TooLarge | ProofError::TooWide)) => bail!(Failure::new("too-large", error)),
            Err(error) => match host::stop(solver).check() {
                Err(stopped) => Ok(Verdict::Unknown(stopped)),
                Ok(()) => Err(Failure::new("bad-input", error)).with_context(name),
            },
        }
    }

    /// Whether a proof about `refuted` settles the board and the flags. They may add demands, since a problem without
    /// a tour has none under further demands either.
    fn is_settled_by(&self, refuted: &Problem, board: Option<&BoardFile>) -> Result<bool, ReadError> {
        if board.is_some_and(|board| !board.demands_all_of(refuted)) {
            return Ok(false);
        }
        let spec = self.problem.spec();
        let settled = spec.tighten(refuted, board)?;
        if board.is_some_and(|board| spec.problem(board).is_ok_and(|stated| stated != settled)) {
            remark(format_args!("note: the proof brings rules of its own, which the flags do not state"));
        }
        Ok(true)
    }
}

impl Verdict {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Accepted(proof) => writeln!(out, "valid: there is no {}", describe(proof.problem())),
            Self::Rejected { reason, .. } => writeln!(out, "rejected: {reason}"),
            Self::Unknown(stopped) => writeln!(out, "unknown: {stopped}"),
        }
    }

    fn envelope(&self) -> Envelope {
        match self {
            Self::Accepted(proof) => {
                Envelope::new().with("valid", true).with("status", "none").bare_problem(proof.problem())
            }
            Self::Rejected { code, reason } => {
                Envelope::new().with("valid", false).with("reason", reason.as_str()).with("code", *code)
            }
            Self::Unknown(stopped) => Envelope::unknown(stopped.code(), stopped),
        }
    }
}

fn write_export(folder: &Path, drat: &Drat) -> anyhow::Result<()> {
    std::fs::create_dir_all(folder).with_context(|| format!("cannot write {}", folder.display()))?;
    let [formula, refutation] = EXPORTED.map(|name| Output::open(Some(&folder.join(name))));
    let (formula, refutation) = (formula?, refutation?);
    formula.write_buffered(|out| drat.write_formula(out))?;
    refutation.write_buffered(|out| drat.write_refutation(out))
}

/// Says that there is nothing to export. It fails if files are left from another proof, which would pass for this one's.
fn export_nothing(folder: &Path) -> anyhow::Result<()> {
    let cause = "this proof has no clauses about the problem itself; for one that has, solve with --encoding edge --no-presolve";
    let stale = EXPORTED.iter().any(|name| folder.join(name).exists());
    ensure!(!stale, "{} holds the export of another proof, and {cause}", folder.display());
    remark(format_args!("note: nothing exported, as {cause}"));
    Ok(())
}
