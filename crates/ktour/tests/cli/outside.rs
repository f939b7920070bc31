//! `--solver-cmd`, with the real solvers and with scripts that misbehave.

use std::fs;
use std::process::Child;
use std::time::Duration;

use crate::{Run, Sandbox, installed};

/// Starts a grandchild that ignores polite signals, and waits for it.
const HANG: &str = "trap '' INT TERM HUP; sleep 100 & echo $$ $! > pids.new; mv pids.new pids; wait";

impl Sandbox {
    /// Temporary files go to the folder `tmp`.
    fn start_with(&self, solver: &str, args: &str) -> Child {
        fs::create_dir_all(self.path("tmp")).unwrap();
        let mut command = self.command(&format!("solve {args} --no-presolve --format json"));
        command.args(["--solver-cmd", solver]).env("TMPDIR", self.path("tmp")).spawn().unwrap()
    }

    #[track_caller]
    fn finish(&self, child: Child, code: i32) -> Run {
        let run = Run::of(child);
        assert_eq!(run.code, Some(code), "{run:?}");
        assert_eq!(fs::read_dir(self.path("tmp")).unwrap().count(), 0, "a temporary file is left");
        run
    }

    fn start_script(&self, script: &str, args: &str) -> Child {
        self.write("mock", script);
        self.start_with("sh mock", args)
    }

    /// Fails if a process that `HANG` noted lives on. A killed one takes a moment to go.
    fn assert_all_ended(&self) {
        for pid in self.read("pids").split_whitespace() {
            let ended = || fs::read_to_string(format!("/proc/{pid}/stat")).map_or(true, |stat| stat.contains(") Z"));
            assert!(eventually(ended), "process {pid} is still running");
        }
    }
}

fn eventually(holds: impl Fn() -> bool) -> bool {
    (0..3000).any(|_| {
        std::thread::sleep(Duration::from_millis(10));
        holds()
    })
}

#[test]
fn the_real_solvers_find_tours_and_their_unsat_is_unverified() {
    let sandbox = Sandbox::new();
    let (cadical, minisat) = (installed("cadical"), installed("minisat"));
    for solver in [format!("{cadical} -q --seed={{seed}}"), format!("{minisat} {{cnf}} {{out}}")] {
        for flags in ["", "--encoding edge", "--encoding crt --amo sequential", "--warm-start"] {
            sandbox.write("tour", sandbox.finish(sandbox.start_with(&solver, &format!("6 --closed {flags}")), 0).out);
            sandbox.expect(0, "verify tour --board 6 --closed");
        }
        let json = sandbox.finish(sandbox.start_with(&solver, "4 --closed"), 1).json();
        assert!(json["code"] == "solver-unsat" && json["verified"] == false, "{json}");
    }
}

#[test]
fn a_solver_is_judged_by_its_text_and_not_its_exit_code() {
    let (sandbox, cadical) = (Sandbox::new(), installed("cadical"));
    for (script, code) in [
        (format!("{cadical} -q $1; exit 0"), 0),
        (format!("{cadical} -q $1; exit 30"), 0),
        ("echo c UNKNOWN".into(), 3),
        ("echo s INDETERMINATE".into(), 3),
    ] {
        sandbox.finish(sandbox.start_script(&script, "5"), code);
    }
}

#[test]
fn a_crash_nonsense_or_a_missing_program_is_an_error() {
    let sandbox = Sandbox::new();
    for script in ["kill -KILL $$", "echo hello", "exit 20", "echo s SATISFIABLE; echo v 1 2 0; exit 10"] {
        assert_eq!(sandbox.finish(sandbox.start_script(script, "5"), 2).json()["code"], "solver", "{script}");
    }
    let run = sandbox.finish(sandbox.start_with("./absent -q", "5"), 2);
    assert!(run.err.contains("absent") && run.json()["code"] == "solver", "{run:?}");
}

#[test]
fn a_timeout_ends_the_solver_and_its_children() {
    let sandbox = Sandbox::new();
    // On a busy machine a short limit may pass before the script has started.
    for seconds in [0.3, 3.0, 30.0] {
        if !sandbox.path("pids").exists() {
            let run = sandbox.finish(sandbox.start_script(HANG, &format!("5 --timeout {seconds}")), 3);
            assert_eq!(run.json()["code"], "timeout");
        }
    }
    sandbox.assert_all_ended();
}

#[test]
fn a_signal_ends_the_solver_and_its_children() {
    for signal in ["INT", "TERM"] {
        let sandbox = Sandbox::new();
        let child = sandbox.start_script(HANG, "5");
        assert!(eventually(|| sandbox.path("pids").exists()));
        sandbox.write("signal", format!("kill -{signal} {}", child.id()));
        sandbox.tool("sh signal");
        sandbox.finish(child, 130);
        sandbox.assert_all_ended();
    }
}

#[test]
fn the_memory_of_the_solver_and_its_children_counts() {
    let sandbox = Sandbox::new();
    // `tail` holds its input, and then cannot write it.
    let script = "echo $$ > pids; head -c 200000000 /dev/zero | tail -c 200000000 | sleep 100";
    assert_eq!(sandbox.finish(sandbox.start_script(script, "5 --memory 100M"), 3).json()["code"], "memory");
    sandbox.assert_all_ended();
}

#[test]
fn method_flags_imply_an_engine_or_refuse_the_wrong_one() {
    let sandbox = Sandbox::new();
    for (flags, engine) in [("--warm-start", "sat"), ("--amo bitwise", "sat"), ("--engine cp --warm-start", "cp")] {
        assert_eq!(sandbox.expect(0, &format!("solve 6 {flags} --format json")).json()["engine"], engine);
    }
    for flags in ["--engine repair --warm-start", "--engine cp --amo product", "--solver splr --solver-cmd cadical"] {
        sandbox.expect(2, &format!("solve 6 {flags}"));
    }
}
