//! Opens the files in `v1/`, which hold version 1 of every format.
//!
//! The first release wrote them, apart from the inputs `holes.map`, `roads.txt` and `set.toml`, the answers of CaDiCaL,
//! and `search-window.proof`, which was typed and which that release accepts.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/release/v1").join(name)
}

fn text(name: &str) -> String {
    fs::read_to_string(fixture(name)).unwrap()
}

/// Runs the program among the fixtures, and gives what it prints. It must end with `code`.
#[track_caller]
fn ktour(code: i64, line: &str) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ktour"));
    let output = command.args(line.split_whitespace()).current_dir(fixture("")).output().unwrap();
    assert_eq!(output.status.code().map(i64::from), Some(code), "ktour {line}: {output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[track_caller]
fn json(code: i64, line: &str) -> Value {
    serde_json::from_str(&ktour(code, &format!("{line} --format json"))).unwrap()
}

#[test]
fn a_tour_reads_the_same_in_every_format() {
    let picture = |format: &str| ktour(0, &format!("draw tours/holes.{format} --board tours/holes.map --format svg"));
    for format in ["grid", "list", "algebraic", "json", "json.gz", "moves", "tsplib", "asp"] {
        let verdict = ktour(0, &format!("verify tours/holes.{format} --board tours/holes.map --start d4 --end b5"));
        assert!(verdict.starts_with("valid: a closed tour of 24 squares"), "{format}: {verdict}");
        assert_eq!(picture(format), picture("list"), "{format}");
    }
}

#[test]
fn a_result_carries_its_problem() {
    for (name, squares) in [("holes.json", 24), ("long.moves", 22_500), ("rules.json", 30), ("roads.json", 4)] {
        let verdict = ktour(0, &format!("verify tours/{name}"));
        assert!(verdict.starts_with("valid") && verdict.contains(&format!(" {squares} ")), "{name}: {verdict}");
    }
    let same = [
        ("rules", 0, "5x6 --closed --wrap cols --piece knight+wazir --invariant rot180 --origin 0"),
        ("roads", 0, "tours/roads.txt --directed --closed"),
        ("none", 1, "5 --closed"),
    ];
    for (name, code, problem) in same {
        let stored: Value = serde_json::from_str(&text(&format!("tours/{name}.json"))).unwrap();
        assert_eq!(json(code, &format!("solve {problem}"))["problem"], stored["problem"]);
    }
}

#[test]
fn a_proof_with_each_kind_of_step_is_accepted_and_written_back() {
    let mut all = String::new();
    for path in fs::read_dir(fixture("proofs")).unwrap().map(|entry| entry.unwrap().path()) {
        assert!(ktour(0, &format!("check proofs/{}", path.file_name().unwrap().display())).starts_with("valid"));
        if path.extension().unwrap() == "proof" {
            let (stored, mut written) = (fs::read_to_string(&path).unwrap(), Vec::new());
            stored.parse::<ktour::Proof>().unwrap().write(&mut written).unwrap();
            assert_eq!(String::from_utf8(written).unwrap(), stored);
            all += &stored;
        }
    }
    let words: BTreeSet<_> = all.split('"').collect();
    let steps = "two-moves full shortcut weights pockets few-squares ends-apart narrow four-lines colours few-moves \
        overfull short-circuit separator shortage eliminate asymmetry clues-apart search search-numbered \
        search-shortened cut ring inner pivot lemma delete open-quarter-turn ends fixed-squares no-pivot parity";
    assert_eq!(steps.split_whitespace().find(|step| !words.contains(step)), None);
}

#[test]
fn the_answer_to_a_formula_of_each_encoding_decodes() {
    let cases = [
        ("step.cnf", "step", "a3 c2 a1 b3 d2 b1 c3 a2 c1 d3 b2 d1"),
        ("binary.cnf", "binary", "d2 b3 a1 c2 a3 b1 c3 d1 b2 d3 c1 a2"),
        ("lfsr.cnf", "lfsr", "d2 b3 a1 c2 a3 b1 c3 d1 b2 d3 c1 a2"),
        ("crt.cnf", "crt", "a3 c2 a1 b3 d2 b1 c3 a2 c1 d3 b2 d1"),
        ("closed.cnf.gz", "closed", "a3 b3 c3 d3 d2 d1 c1 c2 b2 b1 a1 a2"),
    ];
    for (formula, answer, tour) in cases {
        let decoded = ktour(0, &format!("decode formulas/{formula} formulas/{answer}.answer --format algebraic"));
        assert_eq!(decoded.trim(), tour);
    }
}

#[test]
fn a_clue_grid_has_its_one_solution() {
    let solution = "d2 e4 c3 b1 a3 b5 d4 e2 c1 a2 b4 d5 e3 d1 b2 a4 c5 d3 e5 c4 a5 b3 a1 c2 e1";
    assert_eq!(ktour(0, "solve puzzles/clues.txt --format algebraic").trim(), solution);
}

#[test]
fn a_sliding_puzzle_takes_the_moves_that_it_states() {
    let stored: Value = serde_json::from_str(&text("puzzles/tray.json")).unwrap();
    for name in ["tray.txt", "tray.json"] {
        let answer = json(0, &format!("slide puzzles/{name}"));
        assert_eq!([&answer["moves"], &answer["puzzle"]], [&stored["moves"], &stored["puzzle"]]);
    }
}

/// The runs are matched to the manifest by the digest of each problem, so a changed digest or generator shows here.
#[cfg(target_os = "linux")]
#[test]
fn a_benchmark_is_resumed_with_nothing_left_to_run() {
    let folder = tempfile::tempdir().unwrap();
    let runs = folder.path().join("runs.jsonl");
    fs::copy(fixture("bench/runs.jsonl"), &runs).unwrap();
    let line = format!("bench set.toml --engine auto,sat --encoding edge --timeout 10 -o {}", folder.path().display());
    assert_eq!(json(0, &line)["runs"], 10);
    assert_eq!(fs::read_to_string(runs).unwrap(), text("bench/runs.jsonl"));
}

#[test]
fn a_manifest_may_have_a_comment_in_latin_1() {
    let folder = tempfile::tempdir().unwrap();
    let manifest = folder.path().join("set.toml");
    fs::write(&manifest, b"# \xe9checs\nschema = 1\ninstances = [{ size = '5' }]\n").unwrap();
    let line = format!("bench {} -o {}", manifest.display(), folder.path().join("runs").display());
    assert_eq!(json(0, &line)["counts"]["found"], 1);
}

/// Checks that `new` has every key of `old`, with a value of the same type. The first item stands for a list.
#[track_caller]
fn assert_extends(new: &Value, old: &Value, place: &str) {
    assert_eq!(std::mem::discriminant(new), std::mem::discriminant(old), "{place}: {new} was {old}");
    match old {
        Value::Object(keys) => {
            keys.iter().for_each(|(key, old)| assert_extends(&new[key], old, &format!("{place}.{key}")))
        }
        Value::Array(items) if !items.is_empty() => assert_extends(&new[0], &items[0], place),
        _ => {}
    }
}

#[test]
fn each_command_keeps_its_exit_code_and_its_json() {
    for line in text("answers.jsonl").lines() {
        let stored: Value = serde_json::from_str(line).unwrap();
        let command = stored["command"].as_str().unwrap();
        let (new, old) = (json(stored["exit"].as_i64().unwrap(), command), &stored["json"]);
        assert_extends(&new, old, command);
        for key in ["schema", "status", "code", "valid", "count", "problem", "configurations"] {
            assert!(old.get(key).is_none_or(|value| new[key] == *value), "{command}: {key} in {new}");
        }
    }
}
