//! Bad usage and input end with exit 2 and the cause, in JSON too.

use crate::Sandbox;

#[test]
fn each_error_names_its_cause() {
    let sandbox = Sandbox::new();
    sandbox.write("holed", ".#.\n...\n...");
    sandbox.write("ragged", "...\n..\n...");
    sandbox.write("empty", "");
    sandbox.write("binary", [0; 64]);
    sandbox.write("facts", "size(6).\ngivenmove(1,1,1,2).");
    sandbox.write("path", "a1 b3");
    for (args, code, cause) in [
        ("solve 0", "bad-input", "at least one row"),
        ("solve -3", "bad-input", "at least one row"),
        ("solve 8 --start 9,1", "bad-input", "--start: 9,1 is off the board"),
        ("solve holed --start 1,2", "bad-input", "is a hole"),
        ("solve 8 --start a8 --end 1,1", "bad-input", "the start and the end are both"),
        ("solve ragged", "bad-input", "ragged: line 2"),
        ("solve empty", "bad-input", "empty: the input is empty"),
        ("solve binary", "bad-input", "binary data"),
        ("solve facts", "bad-input", "facts: line 2"),
        ("solve holed --input asp", "bad-input", "holed: line 1"),
        ("solve absent", "io", "absent is not a size"),
        ("solve .", "io", "cannot be read"),
        ("solve 8 -o absent/tour", "io", "cannot write absent/tour"),
        ("solve 8 -o .", "io", "cannot write ."),
        ("solve 1000000000000", "too-large", "1e24"),
        ("solve 200 --encoding step --memory 4G", "too-large", "step"),
        ("solve 8 --engine repair --solver splr", "usage", "--solver is for --engine sat"),
        ("solve 8 --piece dragon", "usage", "unknown piece"),
        ("solve 8 --timeout -1", "usage", "number of seconds"),
        ("solve 8 --threads 0", "usage", "--threads"),
        ("solve 8 --sideways", "usage", "--sideways"),
        ("solve", "usage", "<BOARD>"),
        ("verify absent", "io", "absent: cannot be read"),
        ("verify holed", "bad-input", "holed: line 1"),
        ("verify path --board facts", "bad-input", "facts: line 2"),
        ("verify - --board -", "usage", "only one"),
    ] {
        let run = sandbox.expect(2, args);
        assert!(run.out.is_empty() && run.err.contains(cause), "{args}: {run:?}");
        let error = sandbox.expect(2, &format!("{args} --format json")).json();
        assert!(error["schema"] == 1 && error["status"] == "error" && error["code"] == code, "{args}: {error}");
        assert!(error["reason"].as_str().unwrap().contains(cause), "{args}: {error}");
    }
}

#[test]
fn a_json_file_name_asks_for_json_errors() {
    for args in ["solve 0 -o tour.json", "solve 8 --sideways -o tour.json", "solve --output=tour.JSON"] {
        assert_eq!(Sandbox::new().expect(2, args).json()["status"], "error", "{args}");
    }
}

#[test]
fn a_flag_may_not_contradict_the_file() {
    let sandbox = Sandbox::new();
    sandbox.expect(0, "solve 5 --start a1 -o tour.json");
    for flag in ["--piece king", "--wrap both", "--start e5", "--board 6", "--origin 0"] {
        assert!(sandbox.expect(2, &format!("verify tour.json {flag}")).err.contains("contradicts"), "{flag}");
    }
    sandbox.expect(1, "verify tour.json --closed");
}

#[test]
fn every_command_names_the_kind_of_error_alike() {
    let sandbox = Sandbox::new();
    sandbox.write("bad.toml", "schema = [");
    sandbox.expect(0, "list 5 --limit 2 -o several.txt");
    for (args, code, words) in [
        ("report nowhere", "io", "nowhere"),
        ("bench bad.toml -o out", "bad-input", "bad.toml"),
        ("bench 5 -o bad.toml/out", "io", "bad.toml"),
        ("reach z9", "bad-input", "off the board"),
        ("verify several.txt", "bad-input", "several tours"),
        ("list 5 --limit 0", "usage", "from 1 up"),
    ] {
        let error = sandbox.expect(2, &format!("{args} --format json")).json();
        assert!(error["code"] == code && error["reason"].as_str().unwrap().contains(words), "{args}: {error}");
    }
}

#[test]
fn no_command_writes_text_under_the_name_of_a_document() {
    let sandbox = Sandbox::new();
    for command in ["solve 5", "count 5", "list 5", "puzzle 5", "reach a1", "encode 5", "generate 8 --holes 5"] {
        assert!(sandbox.expect(2, &format!("{command} -o out.xlsx")).err.contains(".xlsx"), "{command}");
        assert!(!sandbox.path("out.xlsx").exists(), "{command}");
    }
}
