//! `ktour check`

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, bail, ensure};
use ktour_formats::proof::{self as forms, Judgement};
use ktour_formats::{Cause, Claim, ReadError, StatedBoard, text};
use ktour_solve::SolveError;
use ktour_stop::Stop;
use ktour_verify::proof::{self, Clausal, Proof, ProofError};

use super::limits::LimitArgs;
use super::output::Output;
use super::problem::ProblemArgs;
use super::supervisor::Supervisor;
use super::verdict::VerdictArgs;
use super::{Exit, input, interrupt, remark};

pub const EXAMPLES: &str = "\
Examples:
  ktour solve 4x20 --closed --proof none.proof   write a proof
  ktour check none.proof                         check it, and say what it settles
  ktour check none.proof --board 4x20            insist on a board
  ktour check none.proof --export drat           hand a clausal proof to other checkers";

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
    verdict: VerdictArgs,
    #[command(flatten)]
    problem: ProblemArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

impl Args {
    pub fn wants_json(&self) -> bool {
        self.verdict.wants_json()
    }
}

pub fn run(args: Args, started: Instant) -> anyhow::Result<Exit> {
    let supervisor = Supervisor::start(started, args.limits.timeout, args.limits.options().memory)?;
    let (output, json, export) = (args.verdict.open()?, args.verdict.wants_json(), args.export.clone());
    let result = supervisor.run(move |stop| judge(&args, stop))?;
    if interrupt::happened() {
        return Ok(Exit::Interrupted);
    }
    let (judgement, clausal) = result.unwrap_or_else(|stopped| (Judgement::Unknown(stopped), None));
    match (export, clausal, &judgement) {
        (Some(folder), Some(clausal), _) => write_export(&folder, &clausal)?,
        (Some(folder), None, Judgement::Accepted(_)) => export_nothing(&folder)?,
        _ => {}
    }
    output.write(|out| judgement.write(out, json))?;
    Ok(match judgement {
        Judgement::Accepted(_) => Exit::Yes,
        Judgement::Rejected { .. } => Exit::No,
        Judgement::Unknown(_) => Exit::Unknown,
    })
}

fn judge(args: &Args, stop: &Stop) -> anyhow::Result<(Judgement, Option<Clausal>)> {
    let name = || input::name(&args.proof);
    ensure!(
        !(input::is_stdin(&args.proof) && args.board.as_deref().is_some_and(input::is_stdin)),
        "only one of PROOF and --board can be -"
    );
    let board = args.board.as_ref().map(|board| args.problem.board(board)).transpose()?;
    let text = input::read(&args.proof, text::TOUR_LIMIT).with_context(name)?;
    let checked = match text.parse::<Proof>() {
        Ok(proof) => {
            if let Some(rejection) = other_board(&proof, board.as_ref(), args).with_context(name)? {
                return Ok((rejection, None));
            }
            proof::check(&proof, stop).map(|clausal| (Judgement::Accepted(proof.problem().clone()), clausal))
        }
        Err(error) => Err(error),
    };
    match checked {
        Ok(accepted) => Ok(accepted),
        Err(error @ ProofError::Rejected { .. }) => {
            Ok((Judgement::Rejected { code: "bad-step", reason: error.to_string() }, None))
        }
        Err(ProofError::NotAProof) if Claim::parse(&text, board.as_ref(), &args.problem.flags()).is_ok() => {
            bail!("{}: this is a tour, not a proof; check it with `ktour verify`", name())
        }
        Err(error @ (ProofError::TooLarge | ProofError::TooWide)) => {
            Err(SolveError::TooLarge(error.to_string()).into())
        }
        Err(error) => match stop.check() {
            Err(stopped) => Ok((Judgement::Unknown(stopped), None)),
            Ok(()) => Err(ReadError::from(Cause::Proof(error))).with_context(name),
        },
    }
}

/// The rejection of a proof that does not settle `board`. Flags may add demands, which only makes a tour harder.
fn other_board(proof: &Proof, board: Option<&StatedBoard>, args: &Args) -> Result<Option<Judgement>, ReadError> {
    let problem = proof.problem();
    if board.is_some_and(|board| !board.demands_all_of(problem)) {
        let reason = format!("it is about another board or graph, or other rules: {}", forms::describe(problem));
        return Ok(Some(Judgement::Rejected { code: "other-problem", reason }));
    }
    let flags = args.problem.flags();
    let settled = flags.tighten(problem, board)?;
    if board.is_some_and(|board| flags.problem(board).is_ok_and(|stated| stated != settled)) {
        remark(format_args!("note: the proof brings rules of its own, which the flags do not state"));
    }
    Ok(None)
}

/// Files left from another proof would pass for this one's.
fn export_nothing(folder: &Path) -> anyhow::Result<()> {
    let cause = "this proof is a witness with no clauses; for a clausal one, solve with --encoding edge --no-presolve";
    let stale = EXPORTED.iter().any(|name| folder.join(name).exists());
    ensure!(!stale, "{} holds the export of another proof, and {cause}", folder.display());
    remark(format_args!("note: nothing exported, as {cause}"));
    Ok(())
}

fn write_export(folder: &Path, clausal: &Clausal) -> anyhow::Result<()> {
    std::fs::create_dir_all(folder).with_context(|| format!("cannot write {}", folder.display()))?;
    let [formula, drat] = EXPORTED.map(|name| Output::open(Some(&folder.join(name))));
    let (formula, drat) = (formula?, drat?);
    formula.write_buffered(|out| forms::write_formula(out, clausal))?;
    drat.write_buffered(|out| forms::write_drat(out, clausal))
}
