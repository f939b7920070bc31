//! `solve --proof` and `check`, with `veripb` and `rate` as the outside judges.

use crate::Sandbox;

/// Users hold files like these, so they must always be accepted.
const VERSION_1: [&str; 2] = [include_str!("../data/witness-1.proof"), include_str!("../data/clausal-1.proof")];

#[test]
fn proofs_of_version_1_are_accepted() {
    let sandbox = Sandbox::new();
    for proof in VERSION_1 {
        sandbox.write("p", proof);
        assert!(sandbox.expect(0, "check p").out.starts_with("valid: there is no "));
        sandbox.write("p", proof.replace("\"ktour-proof\":1", "\"ktour-proof\":3"));
        assert!(sandbox.expect(2, "check p").err.contains("version 3"));
    }
}

#[test]
fn a_proof_is_written_for_a_none_and_names_its_problem() {
    let sandbox = Sandbox::new();
    sandbox.expect(1, "solve 4x20 --closed --proof p");
    assert_eq!(sandbox.expect(0, "check p").out, "valid: there is no closed knight tour of the 4x20 board\n");
    assert_eq!(sandbox.expect(0, "check p --board 4x20 --format json").json()["problem"]["cols"], 20);
    assert!(sandbox.expect(0, "check p --export out").err.contains("nothing exported"));
    assert_eq!(sandbox.expect(1, "check p --board 6 --format json").json()["code"], "other-problem");
    assert!(sandbox.expect(2, "check p --piece king").err.contains("contradicts"));
    sandbox.write("open", sandbox.read("p").replace("\"closed\":true", "\"closed\":false"));
    assert!(sandbox.expect(1, "check open").out.starts_with("rejected: line 2: "));
}

#[test]
fn a_proof_settles_no_board_with_other_given_moves() {
    let sandbox = Sandbox::new();
    sandbox.write("fork.lp", "size(6). givenmove(1,1,2,3). givenmove(1,1,3,2).");
    sandbox.write("fine.lp", "size(6). givenmove(1,1,2,3).");
    sandbox.expect(1, "solve fork.lp --proof p");
    assert_eq!(sandbox.expect(0, "check p --board fork.lp").err, "");
    sandbox.expect(1, "check p --board fine.lp");
    sandbox.expect(1, "check p --board 6 --closed");
    sandbox.expect(1, "solve 7 --start b1 --proof p");
    assert!(sandbox.expect(0, "check p --board 7").err.contains("rules of its own"));
    sandbox.write("formula.cnf", "p cnf 0 0");
    assert!(sandbox.expect(2, "check p --export .").err.contains("another proof"));
}

#[test]
fn a_tour_is_no_proof_and_a_proof_no_tour() {
    let sandbox = Sandbox::new();
    sandbox.expect(0, "solve 6 --proof p -o tour.json");
    assert!(!sandbox.path("p").exists());
    assert!(sandbox.expect(2, "check tour.json").err.contains("ktour verify"));
    sandbox.expect(1, "solve 3 --proof p");
    assert!(sandbox.expect(2, "verify p").err.contains("ktour check"));
    assert!(sandbox.expect(2, "solve 3 --proof no/such/p").err.contains("cannot write"));
    assert!(sandbox.expect(2, "solve 3 --proof p -o ./p").err.contains("same file"));
}

#[test]
fn rate_accepts_exported_proofs() {
    for problem in
        ["3x8 --closed", "4x6 --closed", "4", "3x6", "4x7 --start 2,1", "5 --closed", "12 --closed --piece zebra"]
    {
        let sandbox = Sandbox::new();
        sandbox.expect(1, &format!("solve {problem} --encoding edge --no-presolve --proof p"));
        sandbox.expect(0, "check p --export out");
        let verdict = sandbox.tool("rate out/formula.cnf out/proof.drat").out;
        assert!(verdict.contains("s VERIFIED"), "{problem}: {verdict}");
    }
}

#[test]
fn strict_rejects_a_proof_that_demands_more_and_the_lenient_verdict_says_what() {
    let sandbox = Sandbox::new();
    sandbox.expect(1, "solve 8 --closed --start a1 --end h8 --proof p");
    let lenient = sandbox.expect(0, "check p --board 8 --closed").out;
    assert!(lenient.starts_with("valid: there is no ") && lenient.contains("--start 8,1 --end 1,8"), "{lenient}");
    for (code, strict) in [(0, ""), (1, "--strict")] {
        let json = sandbox.expect(code, &format!("check p --board 8 --start a1 --format json {strict}")).json();
        assert_eq!(json["unstated"], serde_json::json!(["--closed", "--end 1,8"]));
        assert_eq!(json["code"] == "other-problem", code == 1);
    }
    let strict = |code, flags: &str| sandbox.expect(code, &format!("check p --strict --board {flags}"));
    strict(0, "8 --closed --start a1 --end h8");
    strict(0, "8 --closed --start a1 --end h8 --avoid b1-c3 --invariant rot180");
    strict(1, "8 --closed --start a1 --end h7");
    strict(1, "8 --closed --start a1 --end h8 --piece king");
    sandbox.expect(2, "check p --strict");
    for (board, flags) in
        [("5", "--piece camel"), ("3", "--wrap both --piece 3,3"), ("5", "--avoid a1-b3 --avoid a1-c2")]
    {
        sandbox.expect(1, &format!("solve {board} {flags} --proof p"));
        strict(0, &format!("{board} {flags}"));
        strict(1, board);
    }
    sandbox.write("arcs.txt", "a b\nc b\n");
    sandbox.expect(1, "solve arcs.txt --directed --proof p");
    strict(0, "arcs.txt --directed");
    strict(1, "arcs.txt");
}

/// In each case the closed problem has a tour, whose closing move keeps the rule.
#[test]
fn a_proof_about_open_tours_settles_no_closed_problem_with_a_rule_about_the_closing_move() {
    let sandbox = Sandbox::new();
    let edges = "1 2\n2 3\n3 1\n-1";
    sandbox.write(
        "fixed.hcp",
        format!("TYPE: HCP\nDIMENSION: 3\nEDGE_DATA_SECTION\n{edges}\nFIXED_EDGES_SECTION\n{edges}\n"),
    );
    for problem in ["6 --invariant rot180", "fixed.hcp"] {
        sandbox.expect(1, &format!("solve {problem} --proof p"));
        sandbox.expect(0, &format!("solve {problem} --closed"));
        for strict in ["", "--strict"] {
            sandbox.expect(1, &format!("check p --board {problem} --closed {strict}"));
        }
    }
}

#[test]
fn veripb_accepts_the_certificate_of_each_stored_proof() {
    let (sandbox, folder) = (Sandbox::new(), concat!(env!("CARGO_MANIFEST_DIR"), "/tests/release/v1/proofs"));
    for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        sandbox.write("p", std::fs::read(&path).unwrap());
        if path.ends_with("conclude-narrow.proof") {
            // The same proof holds of a shorter board, whose formula is a thousandth of the size.
            sandbox.write("p", sandbox.read("p").replace("100000", "100"));
        }
        sandbox.expect(0, "check p --veripb out");
        let verdict = sandbox.tool("veripb out/formula.opb out/proof.pbp");
        assert!(verdict.out.ends_with("s VERIFIED UNSATISFIABLE\n"), "{path:?}: {verdict:?}");
    }
}

#[test]
fn a_certificate_has_the_formula_of_encode_and_of_the_script() {
    let sandbox = Sandbox::new();
    sandbox.write("opb.py", include_str!("../../../../scripts/opb.py"));
    sandbox.expect(1, "solve 4x6 --start 2,2 --avoid 1,1-2,3 --proof p");
    sandbox.expect(0, "check p --veripb out");
    sandbox.expect(0, "encode 4x6 --start 2,2 --avoid 1,1-2,3 -o own.opb");
    let by_script = ["out/problem.json", "p"].map(|file| sandbox.tool(&format!("python3 opb.py {file}")).out);
    assert_eq!([&by_script[0], &by_script[1], &sandbox.read("own.opb")], [&sandbox.read("out/formula.opb"); 3]);
    assert!(sandbox.expect(2, "encode 5 --format opb --break-symmetry full").err.contains("OPB"));
    assert!(sandbox.expect(2, "encode 2000 --format opb").err.contains("limited to"));
}

#[test]
fn without_a_certificate_the_verdict_is_unknown() {
    let sandbox = Sandbox::new();
    for problem in ["2001 --closed", "100 --closed --invariant mirror"] {
        sandbox.expect(1, &format!("solve {problem} --proof p"));
        assert_eq!(sandbox.expect(3, "check p --veripb out --format json").json()["code"], "no-certificate");
        assert_eq!(std::fs::read_dir(sandbox.path("out")).unwrap().count(), 0);
    }
    sandbox.write("out/proof.pbp", "");
    assert!(sandbox.expect(1, "check p --board 6 --veripb out").err.contains("not written by this run"));
}

#[test]
fn rate_accepts_each_solvers_proof_of_the_formula_that_encode_writes() {
    let sandbox = Sandbox::new();
    for flags in ["4 --encoding step", "3x6 --encoding crt --amo product", "4x5 --closed", "3x5 --encoding textbook"] {
        sandbox.expect(0, &format!("encode {flags} -o f.cnf"));
        for solver in
            ["batsat", "varisat", "splr"].map(|name| [0, 7].map(|seed| format!("{name} --seed {seed}"))).concat()
        {
            sandbox.expect(1, &format!("solve {flags} --solver {solver} --drat p.drat"));
            let verdict = sandbox.tool("rate f.cnf p.drat").out;
            assert!(verdict.contains("s VERIFIED"), "{flags} {solver}: {verdict}");
        }
    }
    for solver in ["batsat", "varisat", "splr"] {
        sandbox.expect(0, &format!("solve 3x4 --solver {solver} --drat none.drat"));
        assert!(!sandbox.path("none.drat").exists());
    }
    for flags in ["--encoding edge", "--engine cp", "--proof p", "--solver-cmd cadical", "-o p.drat"] {
        assert!(sandbox.expect(2, &format!("solve 4 --drat p.drat {flags}")).err.contains("--drat"), "{flags}");
    }
}

#[test]
fn a_certificate_replaces_no_verdict_and_no_input() {
    let sandbox = Sandbox::new();
    sandbox.expect(1, "solve 4 --proof problem.json");
    assert!(sandbox.expect(2, "check problem.json --veripb .").err.contains("names too"));
    sandbox.expect(1, "solve 4 --proof p");
    assert!(sandbox.expect(2, "check p --veripb . -o proof.pbp").err.contains("names too"));
}

/// The proof fits within the limit on the size of a file, and the formula does not.
#[test]
#[cfg(target_os = "linux")]
fn a_certificate_that_fails_half_way_leaves_the_earlier_one_whole() {
    let sandbox = Sandbox::new();
    sandbox.expect(1, "solve 4 --proof p");
    sandbox.expect(0, "check p --veripb out");
    let files = || ["proof.pbp", "formula.opb", "problem.json"].map(|name| sandbox.read(&format!("out/{name}")));
    let earlier = files();
    sandbox.expect(1, "solve 21 --closed --proof p");
    let run = sandbox.tool(&format!("prlimit --fsize=200000 {} check p --veripb out", env!("CARGO_BIN_EXE_ktour")));
    assert_eq!((run.code, files()), (Some(2), earlier), "{run:?}");
}

#[test]
fn ends_that_only_the_opposite_arc_joins_have_a_certificate() {
    let sandbox = Sandbox::new();
    sandbox.write("g.dot", "digraph { a -> b -> c -> a }");
    sandbox.expect(1, "solve g.dot --closed --start a --end b --proof p");
    sandbox.expect(0, "check p --veripb out");
    assert!(sandbox.tool("veripb out/formula.opb out/proof.pbp").out.ends_with("s VERIFIED UNSATISFIABLE\n"));
}

#[test]
fn the_script_refuses_a_problem_that_it_could_misread() {
    let sandbox = Sandbox::new();
    sandbox.write("opb.py", include_str!("../../../../scripts/opb.py"));
    let board = r#""rows":3,"cols":4,"piece":"knight","wrap":"none""#;
    let graph = |rest: &str| format!(r#""graph":{{"vertices":2,"directed":false,"edges":{rest}}}"#);
    let on_board = [
        r#""start":"a1""#,
        r#""holes":[[0,0]]"#,
        r#""given":[[[0,0],[1,2]]]"#,
        r#""closed":true"#,
        r#""magic":1"#,
        r#""fair":true"#,
    ];
    let bad = on_board.into_iter().map(String::from).chain([graph("[[1,2]]")]).map(|rest| format!("{board},{rest}"));
    let bad = bad.chain([graph("[[0,1]]"), graph(r#"[],"fixd":[]"#)]).map(|rest| (rest, 1));
    for (rest, code) in bad.chain([(board.into(), 0), (graph("[[1,2]]"), 0)]) {
        sandbox.write("p.json", format!(r#"{{"version":1,"closed":false,{rest}}}"#));
        let run = sandbox.tool("python3 opb.py p.json");
        assert_eq!((run.code, run.err.starts_with("error: ")), (Some(code), code == 1), "{rest}: {run:?}");
    }
}
