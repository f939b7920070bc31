//! The program, run as a user runs it.

#![expect(clippy::unwrap_used, reason = "a failure in a helper is a failed test")]

mod answers;
mod avoid;
mod bad_input;
#[cfg(target_os = "linux")]
mod bench;
#[cfg(target_os = "linux")]
mod bench_folders;
#[cfg(target_os = "linux")]
mod bench_limits;
mod booklets;
mod boxes;
mod clues;
mod count;
mod decode;
mod draw;
mod encode;
mod generate;
mod graphs;
mod invariant;
#[cfg(target_os = "linux")]
mod limits;
#[cfg(target_os = "linux")]
mod manual;
mod many;
mod optimize;
#[cfg(target_os = "linux")]
mod output;
#[cfg(target_os = "linux")]
mod outside;
mod proofs;
mod reach;
mod reading;
mod report;
mod rules;
mod slide;
#[cfg(target_os = "linux")]
mod streams;
mod walks;
mod watch;

use std::fs;
use std::process::{Child, Command, Stdio};

/// An empty folder to run the program in.
struct Sandbox(tempfile::TempDir);

#[derive(Debug)]
struct Run {
    code: Option<i32>,
    out: String,
    err: String,
}

fn json_lines(text: &str) -> Vec<serde_json::Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

impl Sandbox {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> std::path::PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn command(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ktour"));
        command.args(args.split_whitespace()).current_dir(self.0.path());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn spawn(&self, args: &str) -> Child {
        self.command(args).spawn().unwrap()
    }

    /// Runs the program, which must end with `code`.
    #[track_caller]
    fn expect(&self, code: i32, args: &str) -> Run {
        let run = Run::of(self.spawn(args));
        assert_eq!(run.code, Some(code), "ktour {args}: {run:?}");
        run
    }

    /// Runs an outside program, which must be installed.
    fn tool(&self, line: &str) -> Run {
        let mut words = line.split_whitespace();
        let mut command = Command::new(installed(words.next().unwrap()));
        Run::of(
            command
                .args(words)
                .current_dir(self.0.path())
                .stdout(Stdio::piped())
                .stderr(Stdio::piped())
                .spawn()
                .unwrap(),
        )
    }
}

/// Fails the test unless `program` is on the PATH.
fn installed(program: &str) -> &str {
    let found = std::env::split_paths(&std::env::var_os("PATH").unwrap()).any(|folder| folder.join(program).is_file());
    assert!(found, "{program} is not on PATH: scripts/test.sh installs it");
    program
}

impl Run {
    fn of(child: Child) -> Self {
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }

    fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out).unwrap()
    }
}
