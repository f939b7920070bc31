//! Makes one run: `ktour solve` in a child process, whose answer is then verified and held to the limits.

use std::io::{BufReader, Read, Seek};
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use ktour_problem::{Network, Problem, Square};
use ktour_stop::{Stop, Stopped, threads};
use ktour_verify::Verifier;
use serde::Deserialize;

use crate::child::{self, ChildExit};
use crate::experiment::PlannedRun;
use crate::{BenchError, Limits, ReasonCode, Record, Stats, Status};

/// How to start the `ktour` program.
#[derive(Clone, Debug)]
pub struct Program {
    /// The program itself, or the interpreter of `script`.
    pub executable: PathBuf,
    /// The script that stands for the program in the Python package.
    pub script: Option<PathBuf>,
}

impl Program {
    /// The executable of this process.
    ///
    /// # Errors
    /// If the system cannot name it.
    pub fn current() -> std::io::Result<Self> {
        Ok(Self { executable: std::env::current_exe()?, script: None })
    }
}

/// A child enforces its own limits. It is killed if it is still running this long after its time limit.
const OVERTIME: Duration = Duration::from_secs(3);

/// A cluster's scheduler signals the processes of a job in any order, so a child may die just before this process is
/// stopped. A child that ends without an answer is recorded as a crash only after this delay.
const SIGNAL_DELAY: Duration = Duration::from_millis(250);

/// How `ktour solve` words the one failure of an outside solver that is a wrong answer.
const FALSE_MODEL: &str = "gave a model that breaks clause";

/// How `ktour solve` begins its reason when it cannot write the formula for an outside solver.
const NO_FORMULA_FILE: &str = "cannot use a temporary file";

/// The exit code of `ktour solve` after an error.
const FAILURE: i32 = 2;

/// The JSON result of `ktour solve`.
#[derive(Deserialize)]
struct ChildAnswer {
    status: Status,
    #[serde(default)]
    tour: Vec<Visit>,
    reason: Option<String>,
    code: Option<ReasonCode>,
    seconds: Option<f64>,
    variables: Option<u64>,
    clauses: Option<u64>,
    encoding_seconds: Option<f64>,
    stats: Option<Stats>,
}

/// An element of a tour: a row and a column, or the name of a vertex.
#[derive(Deserialize)]
#[serde(untagged)]
enum Visit {
    Square([u64; 2]),
    Number(u64),
    Name(String),
}

/// Makes a run, and fills in a copy of `template` with its result. A run that `stop` cut short has no record.
pub(crate) fn execute(
    program: &Program,
    run: PlannedRun,
    template: &Record,
    stop: &Stop,
) -> Result<Option<Record>, BenchError> {
    let (exit, answer, stderr_start) = launch(program, run, template.limits, stop)?;
    if let Some(cause) = failed_write(&exit, answer.as_ref(), &stderr_start) {
        return Err(BenchError::RunCannotWrite { instance: run.instance.name.clone(), cause: cause.into() });
    }
    if answer.is_none() && !exit.was_killed {
        threads::sleep(SIGNAL_DELAY);
    }
    if answer.is_none() && stop.check().is_err() {
        return Ok(None);
    }
    let problem = run.instance.problem()?;
    let mut record = Record {
        instance: run.instance.name.clone(),
        digest: run.instance.digest.clone(),
        squares: Some(problem.square_count()),
        config: run.config.clone(),
        seed: run.seed,
        expected: run.instance.expected,
        seconds: exit.wall.as_micros() as f64 / 1e6,
        cpu_seconds: Some(exit.cpu.as_micros() as f64 / 1e6),
        peak_memory: exit.peak_memory,
        ..template.clone()
    };
    let Some(answer) = answer else {
        let reason = format!("the run ended with no answer ({}) {stderr_start:.500}", exit.status);
        let (status, code) =
            if exit.was_killed { (Status::Timeout, ReasonCode::Timeout) } else { (Status::Error, ReasonCode::Crash) };
        return Ok(Some(overrule(record, status, code, reason.trim())));
    };
    let ChildAnswer { status, tour, reason, code, seconds, variables, clauses, encoding_seconds, stats } = answer;
    let seconds = seconds.unwrap_or(record.seconds);
    let is_wrong_model = status == Status::Error && reason.as_ref().is_some_and(|reason| reason.contains(FALSE_MODEL));
    let code = if is_wrong_model { Some(ReasonCode::BadModel) } else { code };
    record = Record { status, reason, code, seconds, variables, clauses, encoding_seconds, stats, ..record };
    Ok(Some(match (status == Status::Found).then(|| verify(&problem, &tour)) {
        Some(Err(fault)) => overrule(record, Status::Error, ReasonCode::BadTour, fault),
        _ => hold_to_limits(record),
    }))
}

/// Runs the child. It gives how that ended, its answer if it wrote one, and the start of its standard error.
fn launch(
    program: &Program,
    run: PlannedRun,
    limits: Limits,
    stop: &Stop,
) -> Result<(ChildExit, Option<ChildAnswer>, String), BenchError> {
    let folder = std::env::temp_dir();
    let no_file = |cause| BenchError::io("use a temporary file in", &folder)(cause);
    let mut command = Command::new(&program.executable);
    command.args(&program.script);
    command.args(["solve", "--format=json", "--stats"]).args(run.config.arguments());
    command.args([format!("--timeout={}", limits.timeout), format!("--memory={}", limits.memory)]);
    command.args([format!("--threads={}", limits.threads), format!("--seed={}", run.seed)]);
    run.instance.add_to(&mut command).map_err(no_file)?;
    // The output goes to unlinked files. Unlike pipes they never block the child, and a kill leaves none behind.
    let shared = || tempfile::tempfile().and_then(|file| Ok((file.try_clone()?, file))).map_err(no_file);
    let ((mut out, stdout), (mut err, stderr)) = (shared()?, shared()?);
    command.stdout(stdout).stderr(stderr);
    let deadline = Duration::try_from_secs_f64(limits.timeout).unwrap_or(Duration::MAX).saturating_add(OVERTIME);
    let exit =
        child::run(command, &stop.clone().within(deadline)).map_err(BenchError::io("run", &program.executable))?;
    out.rewind().and(err.rewind()).map_err(no_file)?;
    let mut stderr_start = Vec::new();
    err.take(4096).read_to_end(&mut stderr_start).map_err(no_file)?;
    Ok((exit, serde_json::from_reader(BufReader::new(out)).ok(), String::from_utf8_lossy(&stderr_start).into_owned()))
}

/// Why the child could not write a file, if that is how it failed: the disk is full, or there is a file size limit.
fn failed_write<'a>(exit: &ChildExit, answer: Option<&'a ChildAnswer>, stderr_start: &'a str) -> Option<&'a str> {
    if exit.status.code() != Some(FAILURE) {
        return None;
    }
    // The child reports every error as JSON, so an error without JSON means that it could not write its output.
    let Some(answer) = answer else {
        let message = stderr_start.lines().find_map(|line| line.strip_prefix("error: "));
        return Some(message.unwrap_or("its answer is lost"));
    };
    answer.reason.as_deref().filter(|reason| reason.starts_with(NO_FORMULA_FILE))
}

/// Checks a tour against the problem as this process read it, whatever the child took it to be.
fn verify(problem: &Problem, tour: &[Visit]) -> Result<(), String> {
    let (first, mut verifier) = (problem.origin().first(), Verifier::new(problem));
    let vertex = |name: &str| problem.network()?.vertex(name).map(Network::square);
    for visit in tour {
        let square = match visit {
            Visit::Square([row, col]) => {
                row.checked_sub(first).zip(col.checked_sub(first)).map(|(row, col)| Square::new(row, col))
            }
            Visit::Number(number) => vertex(&number.to_string()),
            Visit::Name(name) => vertex(name),
        };
        verifier.visit(square.ok_or("a square is off the board")?).map_err(|fault| fault.to_string())?;
    }
    verifier.finish().map(drop).map_err(|fault| fault.to_string())
}

/// An answer counts only within the limits, which a child may exceed between two of its own checks.
fn hold_to_limits(record: Record) -> Record {
    let Limits { timeout, memory, .. } = record.limits;
    match record.code {
        Some(ReasonCode::Timeout) => Record { status: Status::Timeout, ..record },
        Some(ReasonCode::Memory | ReasonCode::TooLarge) => Record { status: Status::Memout, ..record },
        _ if record.status == Status::Error => record,
        _ if record.seconds > timeout => {
            overrule(record, Status::Timeout, ReasonCode::Timeout, format!("time limit of {timeout} s reached"))
        }
        _ if record.peak_memory > Some(memory) => {
            overrule(record, Status::Memout, ReasonCode::Memory, Stopped::Memory(memory))
        }
        _ => record,
    }
}

fn overrule(record: Record, status: Status, code: ReasonCode, reason: impl ToString) -> Record {
    Record { status, code: Some(code), reason: Some(reason.to_string()), ..record }
}
