//! `solve --proof` and `check`, with `rate` as the outside judge of exported proofs.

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
