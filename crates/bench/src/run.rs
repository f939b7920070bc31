//! One run: `ktour solve` in a child process, and the judgement of its answer.

use std::io::{BufReader, Read, Seek};
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use ktour_problem::{Network, Square};
use ktour_stop::{Stop, Stopped};
use ktour_verify::Verifier;
use serde::Deserialize;

use crate::audit::{BAD_MODEL, BAD_TOUR};
use crate::child::{self, Ended};
use crate::plan::Task;
use crate::{BenchError, Limits, Record, Status};

/// A child holds itself to its limits. One that is still there this long after its time limit is ended.
const OVERTIME: Duration = Duration::from_secs(3);

/// A scheduler signals every process of a job, in no set order. A child that ends with no answer is therefore
/// recorded only if this process is not stopped too within this time.
const SIGNAL_DELAY: Duration = Duration::from_millis(250);

/// How `ktour solve` words the one failure of an outside solver that is a wrong answer.
const FALSE_MODEL: &str = "gave a model that breaks clause";

/// The JSON result of `ktour solve`.
#[derive(Deserialize)]
struct Answer {
    status: Status,
    #[serde(default)]
    tour: Vec<Step>,
    reason: Option<String>,
    code: Option<String>,
    seconds: Option<f64>,
    variables: Option<u64>,
    clauses: Option<u64>,
    encoding_seconds: Option<f64>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Step {
    Square([u64; 2]),
    Number(u64),
    Name(String),
}

/// Fills in `blank` with the result of a task. A run that was cut short by `stop` has none.
pub(crate) fn run(program: &Path, task: Task, blank: &Record, stop: &Stop) -> Result<Option<Record>, BenchError> {
    let (ended, answer, remarks) = launch(program, task, blank.limits, stop)?;
    if answer.is_none() && !ended.forced {
        std::thread::sleep(SIGNAL_DELAY);
    }
    if answer.is_none() && stop.check().is_err() {
        return Ok(None);
    }
    let problem = task.instance.problem()?;
    let mut record = Record {
        instance: task.instance.name.clone(),
        digest: task.instance.digest.clone(),
        config: task.config.clone(),
        seed: task.seed,
        expected: task.instance.expected,
        seconds: ended.wall.as_micros() as f64 / 1e6,
        cpu_seconds: Some(ended.cpu.as_micros() as f64 / 1e6),
        peak_memory: ended.peak_memory,
        ..blank.clone()
    };
    let Some(answer) = answer else {
        let reason = format!("the run ended with no answer ({}) {remarks}", ended.status);
        let (status, code) = if ended.forced { (Status::Timeout, "timeout") } else { (Status::Error, "crash") };
        return Ok(Some(overrule(record, status, code, reason.trim())));
    };
    let Answer { status, tour, reason, code, seconds, variables, clauses, encoding_seconds } = answer;
    let seconds = seconds.unwrap_or(record.seconds);
    let lied = status == Status::Error && reason.as_ref().is_some_and(|reason| reason.contains(FALSE_MODEL));
    let code = if lied { Some(BAD_MODEL.into()) } else { code };
    record = Record { status, reason, code, seconds, variables, clauses, encoding_seconds, ..record };
    Ok(Some(match (status == Status::Found).then(|| verify(&problem, &tour)) {
        Some(Err(fault)) => overrule(record, Status::Error, BAD_TOUR, fault),
        _ => hold_to_limits(record),
    }))
}

fn launch(
    program: &Path,
    task: Task,
    limits: Limits,
    stop: &Stop,
) -> Result<(Ended, Option<Answer>, String), BenchError> {
    let folder = std::env::temp_dir();
    let no_file = |cause| BenchError::io("use a temporary file in", &folder)(cause);
    let mut command = Command::new(program);
    command.args(["solve", "--format=json"]).args(task.config.arguments());
    command.args([format!("--timeout={}", limits.timeout), format!("--memory={}", limits.memory)]);
    command.args([format!("--threads={}", limits.threads), format!("--seed={}", task.seed)]);
    task.instance.add_to(&mut command).map_err(no_file)?;
    // Files in no folder: unlike pipes they never make the child wait, and a kill leaves none behind.
    let shared = || tempfile::tempfile().and_then(|file| Ok((file.try_clone()?, file))).map_err(no_file);
    let ((mut out, stdout), (mut err, stderr)) = (shared()?, shared()?);
    command.stdout(stdout).stderr(stderr);
    let deadline = Duration::try_from_secs_f64(limits.timeout).unwrap_or(Duration::MAX).saturating_add(OVERTIME);
    let ended = child::run(command, &stop.clone().within(deadline)).map_err(BenchError::io("run", program))?;
    out.rewind().and(err.rewind()).map_err(no_file)?;
    let mut remarks = Vec::new();
    err.take(500).read_to_end(&mut remarks).map_err(no_file)?;
    Ok((ended, serde_json::from_reader(BufReader::new(out)).ok(), String::from_utf8_lossy(&remarks).into_owned()))
}

/// Checks a tour against the problem as this process read it, whatever the child took it to be.
fn verify(problem: &ktour_problem::Problem, tour: &[Step]) -> Result<(), String> {
    let (first, mut verifier) = (problem.origin().first(), Verifier::new(problem));
    let vertex = |name: &str| problem.network()?.vertex(name).map(Network::square);
    for step in tour {
        let square = match step {
            Step::Square([row, col]) => {
                row.checked_sub(first).zip(col.checked_sub(first)).map(|(row, col)| Square::new(row, col))
            }
            Step::Number(number) => vertex(&number.to_string()),
            Step::Name(name) => vertex(name),
        };
        verifier.visit(square.ok_or("a square is off the board")?).map_err(|fault| fault.to_string())?;
    }
    verifier.finish().map(drop).map_err(|fault| fault.to_string())
}

/// An answer counts only within the limits, which a child may pass between two looks at them.
fn hold_to_limits(record: Record) -> Record {
    let Limits { timeout, memory, .. } = record.limits;
    match record.code.as_deref() {
        Some("timeout") => Record { status: Status::Timeout, ..record },
        Some("memory" | "too-large") => Record { status: Status::Memout, ..record },
        _ if record.status == Status::Error => record,
        _ if record.seconds > timeout => {
            overrule(record, Status::Timeout, "timeout", format!("time limit of {timeout} s reached"))
        }
        _ if record.peak_memory > Some(memory) => overrule(record, Status::Memout, "memory", Stopped::Memory(memory)),
        _ => record,
    }
}

fn overrule(record: Record, status: Status, code: &str, reason: impl ToString) -> Record {
    Record { status, code: Some(code.into()), reason: Some(reason.to_string()), ..record }
}
