//! `ktour slide`

use serde_json::json;

use crate::{Sandbox, json_lines};

#[test]
fn a_solution_is_told_in_words_whatever_the_encoding() {
    let (sandbox, text) = (Sandbox::new(), "\u{feff}AB.\r\n...\r\n\r\n..A\r\n...\r\n");
    sandbox.write("plain", text);
    sandbox.write("wide", text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    sandbox.write("spaced", "% a title\n  A B .\n  . . .\n\n\n  . . A\n  . . .");
    for name in ["plain", "wide", "spaced"] {
        let words = "solved in 1 move\n1. A down 1 then right 2 then up 1 from 1,1 to 1,3\n";
        assert_eq!(sandbox.expect(0, &format!("slide {name}")).out, words);
    }
    let answer = sandbox.expect(0, "slide plain --metric slides --origin 0 --format json").json();
    assert_eq!([&answer["moves"], &answer["solution"][1]["to"]], [&json!(2), &json!([0, 2])]);
}

#[test]
fn each_rush_hour_line_has_an_answer() {
    let sandbox = Sandbox::new();
    sandbox.write("rush", "60 IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM 2332\n............AA...x..................\n");
    let run = sandbox.expect(1, "slide rush --format json");
    let answers = json_lines(&run.out);
    assert_eq!([&answers[0]["moves"], &answers[1]["code"]], [&json!(60), &json!("blocked")]);
    sandbox.write("again", &run.out);
    assert!(sandbox.expect(1, "slide again").out.starts_with("solved in 60 moves\n"));
}

#[test]
fn the_hardest_start_takes_what_it_claims() {
    let sandbox = Sandbox::new();
    sandbox.write("eight", "123/456/78.\n\n123/456/78.\n");
    sandbox.write("knights", "B.B/.../W.W\n\nB.B/.../W.W\n");
    sandbox.write("rush", "IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM\n");
    for (args, moves) in [("eight --metric steps", 31), ("knights --piece knight", 16), ("rush", 60)] {
        sandbox.expect(0, &format!("slide {args} --hardest -o made"));
        assert!(sandbox.read("made").contains(&format!(": {moves} ")), "{args}");
        assert_eq!(sandbox.expect(0, "slide made --format json").json()["moves"], moves, "{args}");
    }
}

#[test]
fn limits_and_bad_files_have_their_codes() {
    let sandbox = Sandbox::new();
    sandbox.write("odd", "2134/5678/9ABC/DEF.\n\n1234/5678/9ABC/DEF.\n");
    assert_eq!(sandbox.expect(1, "slide odd --format json").json()["code"], "parity");
    // This is one of the positions that take 80 steps, the most of any.
    sandbox.write("far", ".C9D/FBAE/3725/4861\n\n1234/5678/9ABC/DEF.\n");
    sandbox.write("bad", "A?\n\n.A\n");
    let answer = sandbox.expect(3, "slide far --timeout 0.05 --format json").json();
    assert!(answer["code"] == "timeout" && answer["positions"] != 0, "{answer}");
    assert_eq!(sandbox.expect(3, "slide far --memory 1M --format json").json()["code"], "memory");
    let answer = sandbox.expect(3, "slide far --memory 100M --format json").json();
    let [best, bound] = [&answer["best"]["moves"], &answer["bound"]].map(|figure| figure.as_u64().unwrap());
    assert!((50..=80).contains(&bound) && best >= 80, "{answer}");
    assert_eq!(answer["best"]["solution"].as_array().unwrap().len() as u64, best);
    let run = sandbox.expect(2, "slide bad --format json");
    assert!(run.err.contains("bad: line 1") && run.json()["code"] == "bad-input", "{run:?}");
    sandbox.write("split", "A.A\n\n.A.\n");
    assert!(sandbox.expect(2, "slide split").err.contains("its own letter, or for a knight swap add --piece knight"));
    sandbox.write("knight", "% ktour slide 1 --piece knight\nW..\n...\n\n...\n..W\n");
    let run = sandbox.expect(2, "slide knight --piece camel --format json");
    assert!(run.err.contains("knight: --piece camel contradicts") && run.json()["code"] == "contradiction", "{run:?}");
}

#[test]
fn six_rows_are_rush_hour_once_the_advice_is_followed() {
    let sandbox = Sandbox::new();
    sandbox.write("card", "....AA\n...B..\nXX.B..\n......\n......\n......\n");
    assert!(sandbox.expect(2, "slide card").err.contains("for Rush Hour add --piece car"));
    assert!(sandbox.expect(0, "slide card --piece car").out.ends_with("2. X right 4 from 3,1 to 3,5\n"));
}

#[test]
fn a_tile_keeps_its_number_in_json_and_in_pictures() {
    let sandbox = Sandbox::new();
    sandbox.write("tiles", "12 0 7\n\n0 12 7\n");
    assert_eq!(sandbox.expect(0, "slide tiles --format json").json()["solution"][0]["piece"], "12");
    assert!(sandbox.expect(0, "slide tiles --format svg").out.contains(">12<"));
}

#[test]
fn any_solution_comes_with_a_bound_and_replays() {
    let sandbox = Sandbox::new();
    sandbox.write("far", ".C9D/FBAE/3725/4861\n\n1234/5678/9ABC/DEF.\n");
    let run = sandbox.expect(0, "slide far --any --format json");
    let answer = run.json();
    assert!(answer["optimal"] == false && answer["bound"].as_u64() <= Some(80) && answer["moves"].as_u64() >= Some(80));
    sandbox.write("answer.json", run.out);
    sandbox.expect(0, "draw answer.json");
    sandbox.write("klotski", "BAAC/BAAC/DEEF/DGHF/I..J\n\n..../..../..../.AA./.AA.\n");
    let answer = sandbox.expect(0, "slide klotski --any --format json").json();
    assert!(answer["optimal"] == true && answer["bound"] == 81 && answer["moves"] == 81, "{answer}");
}

#[test]
fn new_trays_are_one_file_and_take_the_moves_that_they_claim() {
    let sandbox = Sandbox::new();
    let command = "slide --generate 5x4 --moves 15..25 --count 3 --seed 1 --metric slides";
    let made = sandbox.expect(0, command).out;
    assert_eq!(sandbox.expect(0, command).out, made);
    let claims = Vec::from_iter(made.lines().filter_map(|line| line.split(": ").nth(1)?.strip_suffix(" slides")));
    sandbox.write("trays", &made);
    let solved = sandbox.expect(0, "slide trays").out;
    let lengths =
        Vec::from_iter(solved.lines().filter_map(|line| line.strip_prefix("solved in ")?.strip_suffix(" slides")));
    assert!(
        claims == lengths && claims.len() == 3 && claims.is_sorted() && claims[0] >= "15" && claims[2] <= "25",
        "{made}"
    );
    assert_eq!(sandbox.expect(0, "slide trays --format html").out.matches(">Puzzle 3<").count(), 2);
    sandbox.expect(2, "slide trays --format png");
    sandbox.write("mixed", made.replacen("slides", "steps", 1));
    assert!(sandbox.expect(2, "slide mixed").err.contains("same piece and metric"));
    sandbox.expect(3, "slide --generate 3x3 --moves 500..600 --timeout 0.1");
    for flags in ["2x5 --moves 5", "6 --moves 9..5", "6", "4x4x4 --moves 5"] {
        sandbox.expect(2, &format!("slide --generate {flags}"));
    }
}

#[test]
fn each_answer_of_a_json_file_keeps_its_own_settings() {
    let sandbox = Sandbox::new();
    sandbox.write("tray", "A..\n\n..A\n");
    sandbox.write("swap", "A../...\n\n.../..A\n");
    let answers = ["tray", "tray --metric steps", "swap --piece knight"];
    sandbox.write("all", answers.map(|flags| sandbox.expect(0, &format!("slide {flags} --format json")).out).concat());
    let again = sandbox.expect(0, "slide all --format json").out;
    let moves = json_lines(&again).into_iter().map(|answer| answer["moves"].clone());
    assert!(moves.eq([1, 2, 1]), "{again}");
    assert!(sandbox.expect(2, "slide all --piece block").err.contains("contradicts"));
    assert!(sandbox.expect(2, "slide all -o all.pdf").err.contains("the same piece and metric"));
    assert!(sandbox.expect(0, "draw all -o first.svg").err.contains("the first of 3"));
    sandbox.write("set", "% ktour slide 1 --metric steps\nA..\n\n..A\n% ktour slide 1\nA..\n\n..A\n");
    assert!(sandbox.expect(2, "slide set").err.contains("line 5"));
}
