//! Outside solvers that misbehave, played by shell scripts.
#![cfg(target_os = "linux")]

use std::path::Path;
use std::time::Duration;

use ktour_backend::{SolverCommand, SolverError, Verdict};
use ktour_stop::{Stop, Stopped};

/// Runs `command` on a formula whose one model is `1 -2`.
fn run(command: &str, stop: &Stop) -> Result<Verdict, SolverError> {
    let mut solver = command.parse::<SolverCommand>().expect("a command").create(7);
    let (a, b) = (solver.fresh(), solver.fresh());
    solver.add(&[a]);
    solver.add(&[!b]);
    solver.solve(stop)
}

/// The formula's path is `$0`.
fn script(text: &str) -> Result<Verdict, SolverError> {
    run(&format!("sh -c '{text}'"), &Stop::never())
}

fn failure(result: Result<Verdict, SolverError>) -> String {
    match result {
        Err(SolverError::Failed(text)) => text,
        other => panic!("{other:?}"),
    }
}

const RIGHT: &str = "echo s SATISFIABLE; echo v 1 -2 0";

#[test]
fn each_fault_is_named() {
    for (text, expected) in [
        ("echo out of cheese >&2; kill -KILL $$", "crashed (signal: 9 (SIGKILL)); its stderr ends: \"out of cheese\""),
        ("echo s UNSATISFIABLE; kill -KILL $$", "crashed"),
        ("echo s UNSATISFIABLE; exit 10", "wrote UNSAT, but"),
        ("exit 20", "no usable answer (exit status: 20)"),
        ("echo hello; exit 10", "no usable answer"),
        ("echo s SATISFIABLE; echo v 1 2 0", "breaks clause 2"),
        ("yes v 1", "far more than an answer"),
    ] {
        let message = failure(script(text));
        assert!(message.contains(expected), "{text}: {message}");
    }
    assert!(failure(run("/nonexistent/solver", &Stop::never())).contains("\"/nonexistent/solver\" was not found"));
    assert!(failure(run("/", &Stop::never())).contains("cannot be started"));
}

#[test]
fn the_text_decides() {
    assert!(matches!(script(&format!("{RIGHT}; exit 20")), Ok(Verdict::Sat(_))));
    assert_eq!(script("echo s UNSATISFIABLE"), Ok(Verdict::Unsat));
    assert_eq!(script("echo c; echo c hello; echo c UNKNOWN; echo c bye"), Err(SolverError::GaveUp));
    assert_eq!(script("echo s UNKNOWN; exit 20"), Err(SolverError::GaveUp));
}

#[test]
fn placeholders_are_filled_in() {
    let text = r#"sh -c 'test $0 = 7 && grep -q "p cnf 2 2" $1 && echo UNSAT > $2; echo chatter' {seed} {cnf} {out}"#;
    assert_eq!(run(text, &Stop::never()), Ok(Verdict::Unsat));
}

#[test]
fn floods_on_both_pipes_block_nothing() {
    let flood = "yes c a long remark | head -n 1200000";
    assert!(matches!(script(&format!("{flood} >&2; {flood}; {RIGHT}")), Ok(Verdict::Sat(_))));
    assert!(failure(script(&format!("{flood} >&2"))).len() < 1500);
}

#[test]
fn the_formula_is_in_no_folder() {
    assert_eq!(script("test $(stat -L -c %h $0) = 0 && echo s UNSATISFIABLE"), Ok(Verdict::Unsat));
}

/// Waits for `condition`, and fails if it never holds.
fn eventually(condition: impl Fn() -> bool) {
    let holds = (0..10_000).any(|_| {
        std::thread::sleep(Duration::from_millis(2));
        condition()
    });
    assert!(holds, "it never happened");
}

fn is_written(note: &Path) -> bool {
    std::fs::read_to_string(note).is_ok_and(|text| text.ends_with('\n'))
}

/// Whether the process that `note` names has ended. An orphan may stay a zombie.
fn has_ended(note: &Path) -> bool {
    let process = std::fs::read_to_string(note).expect("a note");
    std::fs::read_to_string(format!("/proc/{}/stat", process.trim())).ok().is_none_or(|stat| stat.contains(") Z "))
}

#[test]
fn a_stop_ends_its_children_too() {
    let (folder, stop) = (tempfile::tempdir().unwrap(), Stop::never());
    let note = folder.path().join("child");
    std::thread::scope(|scope| {
        scope.spawn(|| {
            eventually(|| is_written(&note));
            stop.raise(Stopped::Cancelled);
        });
        let command = format!("sh -c 'sleep 60 & echo $! > \"{}\"; wait'", note.display());
        assert_eq!(run(&command, &stop), Err(Stopped::Cancelled.into()));
    });
    eventually(|| has_ended(&note));
}

#[test]
fn a_child_left_behind_is_ended_and_not_waited_for() {
    let folder = tempfile::tempdir().unwrap();
    let note = folder.path().join("child");
    let command = format!("sh -c 'sleep 60 & echo $! > \"{}\"; {RIGHT}'", note.display());
    assert!(matches!(run(&command, &Stop::after(Duration::from_secs(30))), Ok(Verdict::Sat(_))));
    eventually(|| has_ended(&note));
}
