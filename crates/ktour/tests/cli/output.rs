//! `-o` writes a file whole or not at all, and leaves everything that is not a file in its place.

use std::fs::{self, File, Permissions};
use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
use std::process::Command;

use crate::{Run, Sandbox};

impl Sandbox {
    pub fn file_count(&self) -> usize {
        fs::read_dir(self.path("")).unwrap().count()
    }

    pub fn fifo(&self, name: &str) {
        assert!(Command::new("mkfifo").arg(self.path(name)).status().unwrap().success());
    }
}

#[test]
fn an_error_keeps_the_old_file_and_a_verdict_replaces_it() {
    let sandbox = Sandbox::new();
    sandbox.write("tour", "old");
    sandbox.expect(2, "solve 0 -o tour");
    sandbox.expect(2, "solve 0 -o new");
    sandbox.expect(2, "solve 8 -o tour.jpg");
    assert_eq!((sandbox.read("tour").as_str(), sandbox.file_count()), ("old", 1));
    sandbox.expect(1, "solve 3 -o tour");
    assert!(sandbox.read("tour").starts_with("no solution: "));
    assert_eq!(sandbox.file_count(), 1);
}

#[test]
fn links_and_permissions_survive() {
    let sandbox = Sandbox::new();
    let mode = |name| fs::metadata(sandbox.path(name)).unwrap().permissions().mode() & 0o777;
    sandbox.write("plain", "");
    symlink("target", sandbox.path("link")).unwrap();
    sandbox.expect(0, "solve 1 -o link");
    assert_eq!((sandbox.read("target").as_str(), mode("target")), ("1\n", mode("plain")));
    fs::set_permissions(sandbox.path("target"), Permissions::from_mode(0o640)).unwrap();
    sandbox.expect(0, "solve 1 -o link --format algebraic");
    assert_eq!((sandbox.read("target").as_str(), mode("target")), ("a1\n", 0o640));
    assert!(sandbox.path("link").is_symlink());
}

#[test]
fn a_fifo_and_a_descriptor_are_written_directly() {
    let sandbox = Sandbox::new();
    sandbox.fifo("fifo");
    let child = sandbox.spawn("solve 1 -o fifo");
    assert_eq!((sandbox.read("fifo").as_str(), Run::of(child).code), ("1\n", Some(0)));
    assert!(fs::metadata(sandbox.path("fifo")).unwrap().file_type().is_fifo());
    sandbox.write("log", "before\n");
    for descriptor in ["/dev/stdout", "/dev/fd/1"] {
        let log = File::options().append(true).open(sandbox.path("log")).unwrap();
        assert!(sandbox.command(&format!("solve 1 -o {descriptor}")).stdout(log).status().unwrap().success());
    }
    assert_eq!(sandbox.read("log"), "before\n1\n1\n");
}

#[test]
fn a_full_device_is_an_error() {
    let sandbox = Sandbox::new();
    for args in ["solve 8", "solve 3", "solve 8 --format json"] {
        let full = File::options().write(true).open("/dev/full").unwrap();
        let run = Run::of(sandbox.command(args).stdout(full).spawn().unwrap());
        assert!(run.code == Some(2) && run.err.contains("cannot write standard output"), "{run:?}");
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let sandbox = Sandbox::new();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let run = Run::of(sandbox.command("solve 8").stdout(writer).spawn().unwrap());
    assert_eq!((run.code, run.err.as_str()), (Some(0), ""));
}
