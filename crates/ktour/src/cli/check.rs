//! `ktour check`

use std::io::{self, Write};
use std::ops::ControlFlow::{self, Break, Continue};
use std::path::PathBuf;

use anyhow::{Context, bail, ensure};
use ktour::host::{self, Envelope, TOUR_LIMIT};
use ktour::io::{BoardFile, ReadError, ReadErrorKind, TourReader, describe};
use ktour::{CheckedProof, Problem, Proof, ProofError, Solver, Stopped};

use super::failure::Failure;
use super::input;
use super::limits::LimitArgs;
use super::problem::ProblemArgs;
use super::process::{Exit, remark};
use super::proof_files::{self, CertificateFolder, NoCertificate};
use super::verdict::VerdictArgs;

pub const EXAMPLES: &str = "\
Examples:
  ktour solve 4x20 --closed --proof none.proof                          write a proof
  ktour check none.proof --strict --board 4x20 --closed                 check that it settles just this problem
  ktour check none.proof --strict --board 4x20 --closed --veripb cert   and write a certificate for VeriPB";

#[derive(clap::Args)]
pub struct Args {
    /// A file from `solve --proof`, or - for standard input
    proof: PathBuf,
    /// A size, a board file or a graph file; a proof about another is rejected
    #[arg(long, allow_negative_numbers = true)]
    board: Option<PathBuf>,
    /// Take the command line as the whole problem, and reject a proof that demands more
    #[arg(long, requires = "board")]
    strict: bool,
    /// Write a certificate for VeriPB to this folder, as formula.opb, proof.pbp and problem.json
    #[arg(long, value_name = "DIR")]
    veripb: Option<PathBuf>,
    /// Write the clausal part of a proof to this folder, as formula.cnf and proof.drat
    #[arg(long, value_name = "DIR")]
    export: Option<PathBuf>,
    #[command(flatten)]
    pub verdict: VerdictArgs,
    #[command(flatten)]
    problem: ProblemArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

/// The flags that a proof's problem has and the command line lacks. Without a board, the command line states no problem.
type Unstated = Option<Vec<String>>;

/// What the check of a proof comes to.
enum Verdict {
    Accepted(Box<CheckedProof>, Unstated),
    OtherProblem { reason: String, unstated: Unstated },
    BadStep(ProofError),
    Uncertified(NoCertificate),
    Unknown(Stopped),
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let supervisor = args.limits.supervisor()?;
    let (output, as_json) = (args.verdict.open()?, args.verdict.wants_json());
    let (export, veripb) = (args.export.clone(), args.veripb.clone());
    let inputs = Vec::from_iter([&args.proof].into_iter().chain(&args.board).map(PathBuf::as_path));
    let folder = veripb.as_deref().map(|folder| CertificateFolder::open(folder, &output, &inputs)).transpose()?;
    let verdict = supervisor.supervise(move |solver| args.check(solver, folder))?.unwrap_or_else(Verdict::Unknown);
    match &verdict {
        Verdict::Accepted(proof, _) => export.map_or(Ok(()), |folder| proof_files::export(proof, &folder))?,
        _ => veripb.iter().for_each(|folder| proof_files::warn_of_earlier_certificate(folder)),
    }
    output.write(|out| if as_json { verdict.envelope().write(out) } else { verdict.write_text(out) })?;
    Ok(match verdict {
        Verdict::Accepted(..) => Exit::Yes,
        Verdict::OtherProblem { .. } | Verdict::BadStep(_) => Exit::No,
        Verdict::Uncertified(_) | Verdict::Unknown(_) => Exit::Unknown,
    })
}

impl Args {
    fn check(&self, solver: &Solver, folder: Option<CertificateFolder>) -> anyhow::Result<Verdict> {
        let name = || input::name(&self.proof);
        let both_piped = input::is_stdin(&self.proof) && self.board.as_deref().is_some_and(input::is_stdin);
        ensure!(!both_piped, "only one of PROOF and --board can be -");
        let board = self.board.as_ref().map(|board| self.problem.board(board)).transpose()?;
        let text = input::read(&self.proof, TOUR_LIMIT).with_context(name)?;
        let error = match text.parse::<Proof>() {
            Ok(proof) => match self.compare(proof.problem(), board.as_ref()).with_context(name)? {
                Break(other_problem) => return Ok(other_problem),
                Continue(unstated) => match solver.check(&proof) {
                    Ok(checked) => {
                        let failure = folder.map_or(Ok(None), |folder| folder.write(solver, &proof))?;
                        return Ok(failure.map_or(Verdict::Accepted(Box::new(checked), unstated), Verdict::Uncertified));
                    }
                    Err(error) => error,
                },
            },
            Err(error) => error,
        };
        match error {
            ProofError::Rejected { .. } => Ok(Verdict::BadStep(error)),
            ProofError::NotAProof
                if TourReader::new(&self.problem.spec()).board(board.as_ref()).read(text.as_bytes()).is_ok() =>
            {
                bail!("{}: this is a tour, not a proof; check it with `ktour verify`", name())
            }
            ProofError::TooLarge | ProofError::TooWide => bail!(Failure::new("too-large", error)),
            _ => match host::stop(solver).check() {
                Err(stopped) => Ok(Verdict::Unknown(stopped)),
                Ok(()) => Err(Failure::new("bad-input", error)).with_context(name),
            },
        }
    }

    /// Compares the problem that a proof refutes with the board and the flags, and gives the verdict if it is another.
    /// They may add demands, since a problem without a tour has none under further demands either.
    fn compare(
        &self,
        refuted: &Problem,
        board: Option<&BoardFile>,
    ) -> Result<ControlFlow<Verdict, Unstated>, ReadError> {
        let reject = |how: &str, unstated| {
            Ok(Break(Verdict::OtherProblem { reason: format!("{how}: {}", describe(refuted)), unstated }))
        };
        if board.is_some_and(|board| !board.demands_all_of(refuted)) {
            return reject("it is about another board or graph, or other rules", None);
        }
        let spec = self.problem.spec();
        let settled = match spec.tighten(refuted, board) {
            Err(error) if self.strict && matches!(error.kind(), ReadErrorKind::Contradiction(_)) => {
                return reject(&input::with_flags(&error.message()), None);
            }
            settled => settled?,
        };
        if settled.is_closed() && !refuted.is_closed() && refuted.has_rule_about_closing_move() {
            return reject("it is about open tours, and the closing move could help to keep their rules", None);
        }
        let flag = |(setting, value): (_, Option<String>)| input::flag(setting, value.as_deref());
        let unstated = board.map(|board| Vec::from_iter(spec.unstated(refuted, board).into_iter().map(flag)));
        match unstated.as_deref() {
            None | Some([]) => {}
            Some(flags) if self.strict => {
                return reject(
                    &format!("it is about another problem, which also has {}", listed(flags)),
                    unstated.clone(),
                );
            }
            Some(_) => remark(format_args!(
                "note: the proof brings rules of its own, which the flags do not state; --strict would reject it"
            )),
        }
        Ok(Continue(unstated))
    }
}

/// The first few flags, as the rest may be thousands of avoided moves.
fn listed(flags: &[String]) -> String {
    const SHOWN: usize = 8;
    let shown = flags[..flags.len().min(SHOWN)].join(" ");
    if flags.len() > SHOWN { format!("{shown} and {} more", flags.len() - SHOWN) } else { shown }
}

impl Verdict {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Accepted(proof, unstated) => {
                write!(out, "valid: there is no {}", describe(proof.problem()))?;
                if let Some(flags) = unstated.as_ref().filter(|flags| !flags.is_empty()) {
                    write!(out, "; that is with {}, which the command line does not state", listed(flags))?;
                }
                writeln!(out)
            }
            Self::OtherProblem { reason, .. } => writeln!(out, "rejected: {reason}"),
            Self::BadStep(error) => writeln!(out, "rejected: {error}"),
            Self::Uncertified(cause) => writeln!(out, "unknown: {cause}"),
            Self::Unknown(stopped) => writeln!(out, "unknown: {stopped}"),
        }
    }

    fn envelope(&self) -> Envelope {
        let rejected =
            |code, reason: &str| Envelope::new().with("valid", false).with("reason", reason).with("code", code);
        match self {
            Self::Accepted(proof, unstated) => (Envelope::new().with("valid", true).with("status", "none"))
                .with_some("unstated", unstated.as_ref())
                .bare_problem(proof.problem()),
            Self::OtherProblem { reason, unstated } => {
                rejected("other-problem", reason).with_some("unstated", unstated.as_ref())
            }
            Self::BadStep(error) => rejected("bad-step", &error.to_string()),
            Self::Uncertified(cause) => Envelope::unknown("no-certificate", cause),
            Self::Unknown(stopped) => Envelope::unknown(stopped.code(), stopped),
        }
    }
}
