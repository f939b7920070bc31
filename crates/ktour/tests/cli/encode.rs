//! Exported formulas, given to the real solvers.

use ktour::{AtMostOne, Encoding};

use crate::{Run, Sandbox};

impl Sandbox {
    /// Solves a formula, strictly parsed, into the file `answer`.
    pub fn cadical(&self, cnf: &str) {
        self.write("answer", self.tool(&format!("cadical --strict {cnf}")).out);
    }
}

#[test]
fn both_solvers_solve_every_encoding_with_every_at_most_one() {
    let sandbox = Sandbox::new();
    for encoding in Encoding::ALL.iter().filter(|&&encoding| encoding != Encoding::Edge) {
        for amo in AtMostOne::ALL {
            sandbox.expect(0, &format!("encode 6 --closed --encoding {encoding} --amo {amo} -o f.cnf"));
            assert!(sandbox.read("f.cnf").lines().all(|line| !line.starts_with('c') || line.len() <= 80));
            sandbox.cadical("f.cnf");
            sandbox.tool("minisat f.cnf result");
            for answer in ["answer", "result"] {
                sandbox.expect(0, &format!("decode f.cnf {answer} -o tour"));
                sandbox.expect(0, "verify tour --board 6 --closed");
            }
        }
    }
}

#[cfg(unix)]
#[test]
fn the_comments_carry_the_problem_and_the_command_that_makes_the_same_bytes() {
    let sandbox = Sandbox::new();
    sandbox.write("board.txt", format!("....{}\n", "x".repeat(30)).repeat(3));
    let flags = "--hole x --piece king --wrap rows --origin 0 --start a1 --end 0,3";
    let formula = sandbox.expect(0, &format!("encode board.txt {flags} --amo product")).out;
    assert!(formula.lines().all(|line| !line.starts_with('c') || line.len() <= 80));
    let command = formula.lines().skip(2).take_while(|line| !line.starts_with("c ktour-formula"));
    let command: Vec<_> = command.map(|line| &line[2..]).collect();
    sandbox.write("again", format!("ktour() {{ '{}' \"$@\"; }}\n{}", env!("CARGO_BIN_EXE_ktour"), command.join("\n")));
    assert!(sandbox.tool("sh again").out == formula, "{command:?}");
    sandbox.write("f.cnf", formula);
    sandbox.cadical("f.cnf");
    sandbox.expect(0, "decode f.cnf answer --format list -o tour");
    sandbox.expect(0, &format!("verify tour --board board.txt {flags}"));
}

#[test]
fn gzip_goes_out_by_name_and_comes_in_by_content() {
    let sandbox = Sandbox::new();
    sandbox.write("board", ".....\n".repeat(5));
    sandbox.tool("gzip board");
    sandbox.expect(0, "encode board.gz -o f.cnf.gz");
    assert!(sandbox.tool("gzip -dc f.cnf.gz").out == sandbox.expect(0, "encode 5").out);
    sandbox.tool("minisat f.cnf.gz answer");
    sandbox.tool("gzip -S .packed answer");
    sandbox.expect(0, "decode f.cnf.gz answer.packed -o tour.json.gz");
    assert_eq!(sandbox.tool("gzip -dc tour.json.gz").json()["status"], "found");
    sandbox.expect(0, "verify tour.json.gz");
}

#[test]
fn minizinc_runs_the_model_and_prints_a_tour() {
    let sandbox = Sandbox::new();
    sandbox.write("holes", "#..#\n....\n....\n#..#\n");
    for (board, flags) in [("6", "--closed"), ("5", "--start c3"), ("holes", "--closed")] {
        sandbox.expect(0, &format!("encode {board} {flags} -o model.mzn"));
        assert!(
            sandbox.read("model.mzn") == sandbox.expect(0, &format!("encode {board} {flags} --format minizinc")).out
        );
        let run = sandbox.tool("minizinc --solver gecode model.mzn");
        assert_eq!(run.code, Some(0), "{run:?}");
        sandbox.write("tour", run.out);
        sandbox.expect(0, &format!("verify tour --board {board} {flags}"));
    }
    sandbox.expect(0, "encode 3x4 --closed -o model.mzn");
    sandbox.write("tour", sandbox.tool("minizinc --solver gecode model.mzn").out);
    assert!(sandbox.expect(2, "verify tour").err.contains("there is no tour here: =====UNSATISFIABLE"));
}

#[test]
fn a_refusal_gives_its_cause_and_keeps_the_old_file() {
    let sandbox = Sandbox::new();
    sandbox.write("f", "old");
    for (args, cause) in [
        ("8 --encoding edge", "adds clauses while it is solved"),
        ("1000", "the limit is 16 GiB"),
        ("1000000000 --encoding crt", "the limit is 16 GiB"),
        ("100000 --format minizinc", "too large"),
        ("8 --format minizinc --amo product", "--amo is for"),
    ] {
        let run = sandbox.expect(2, &format!("encode {args} -o f"));
        assert!(run.err.contains(cause), "{run:?}");
    }
    assert_eq!(sandbox.read("f"), "old");
}

#[test]
fn a_closed_pipe_ends_the_export_quietly() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.spawn("encode 12");
    drop(child.stdout.take());
    let run = Run::of(child);
    assert_eq!((run.code, run.err.as_str()), (Some(0), ""));
}
