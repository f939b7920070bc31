//! `--use`, `--begin`, `--through`, `--ordered`, `--magic` and `--uncrossed`.

use serde_json::json;

use crate::{Sandbox, json_lines};

/// The first magic knight's tour, which William Beverley published in 1848.
const BEVERLEY: &str = "1 30 47 52 5 28 43 54\n48 51 2 29 44 53 6 27\n31 46 49 4 25 8 55 42\n50 3 32 45 56 41 26 7\n\
    33 62 15 20 9 24 39 58\n16 19 34 61 40 57 10 23\n63 14 17 36 21 12 59 38\n18 35 64 13 60 37 22 11\n";

#[test]
fn the_verifier_names_each_broken_rule() {
    let sandbox = Sandbox::new();
    sandbox.write("tour", "a1 b2 a2 b1");
    let faults = [
        ("--use a1-a2", "unused-move"),
        ("--begin a1,a2", "beginning"),
        ("--through b1,b2", "order"),
        ("--magic", "not-magic"),
        ("--uncrossed", "crossing"),
    ];
    for (flags, code) in faults {
        assert_eq!(sandbox.expect(1, &format!("verify tour --piece king --format json {flags}")).json()["code"], code);
    }
    sandbox.expect(0, "verify tour --piece king --use b2-a1 --begin a1,b2 --through b2,b1");
}

#[test]
fn each_rule_is_stored_with_its_tour() {
    let sandbox = Sandbox::new();
    let flags = "--piece king --use a1-a2 --begin a1,a2 --through b2,b1 --uncrossed";
    let answer = sandbox.expect(0, &format!("solve 2 {flags} --format json")).json();
    let problem = json!({
        "version": 1, "rows": 2, "cols": 2, "piece": "king", "wrap": "none", "closed": false, "start": [2, 1],
        "use": [[[1, 1], [2, 1]]], "begin": [[2, 1], [1, 1]], "through": [[1, 2], [2, 2]], "uncrossed": true,
    });
    assert_eq!((&answer["problem"], &answer["tour"]), (&problem, &json!([[2, 1], [1, 1], [1, 2], [2, 2]])));
    sandbox.write("tour.json", answer.to_string());
    sandbox.expect(0, &format!("verify tour.json {flags}"));
}

#[test]
fn a_beginning_is_read_in_any_form_and_the_answer_says_how_far_to_go_back() {
    let sandbox = Sandbox::new();
    // The corner a1 has the colour of the start, so it cannot be the end. It must therefore follow b3.
    let forms = ["d2 b3 d4 c2 e1", "1. Nd2 2. Nb3 3. Nd4 4. Nc2 5. Ne1", "[(7,4), (6,2), (5,4), (7,3), (8,5)]"];
    for form in forms {
        sandbox.write("played", form);
        let answer = sandbox.expect(1, "solve 8 --begin @played --proof none --format json").json();
        assert_eq!(answer["completable"], 2, "{answer}");
        assert!(answer["reason"].as_str().unwrap().contains("Take back 3 moves, to b3"), "{answer}");
        sandbox.expect(0, "check none --strict --board 8 --begin @played");
        sandbox.expect(1, "check none --strict --board 8 --start d2");
    }
    assert!(sandbox.expect(0, "solve 8 --begin d2,b3 --format algebraic").out.starts_with("d2 b3 a1 "));
    assert!(sandbox.expect(2, "solve 8 --begin d2,b3,b4").err.contains("is not a knight move"));
    assert!(sandbox.expect(2, "solve 8 --begin @absent").err.contains("absent"));
}

#[test]
fn a_list_of_squares_is_read_as_it_was_meant_or_refused() {
    let sandbox = Sandbox::new();
    let (flat, cube) = (json!([[1, 2], [5, 6]]), json!([[1, 2, 3], [4, 5, 6]]));
    let lists = [
        ("6", &flat, &["1, 2 5, 6", "1,2; 5,6", "1 2\n5 6", "1\n29", "b6\n# c5 e6\n% a1\nf2", "1,2\n# 3,3\n5,6"][..]),
        ("6x6x6", &cube, &["1 2 3\n4 5 6", "1, 2, 3 4, 5, 6", "1 1,2,3\n2 4,5,6", "1. (1,2,3)\n2. (4,5,6)"]),
    ];
    for (board, expected, texts) in lists {
        for text in texts {
            sandbox.write("list", text);
            let answer = sandbox.expect(0, &format!("solve {board} --through @list --format json")).json();
            assert_eq!(&answer["problem"]["through"], expected, "{text}");
        }
    }
    sandbox.write("zero.txt", "0,3\n5,5\n");
    assert!(sandbox.expect(2, "solve 8 --through @zero.txt").err.contains("--origin"));
    sandbox.expect(0, "solve 8 --through @zero.txt --origin 0");
    assert!(sandbox.expect(2, "solve 8 --through zero.txt").err.contains("@zero.txt"));
    sandbox.expect(2, "solve 8 --begin=");
}

#[test]
fn each_size_of_a_range_says_how_much_can_be_completed() {
    let run = Sandbox::new().expect(1, "solve 3x3..3x4 --begin 1,1;2,3;3,1 --format json");
    let answers = json_lines(&run.out);
    assert_eq!((&answers[0]["completable"], &answers[1]["status"]), (&json!(0), &json!("found")));
}

#[test]
fn ordered_numbers_give_the_ends_and_an_order_but_no_steps() {
    let sandbox = Sandbox::new();
    sandbox.write("zip", "1 3 2\n. . .\n. . 4\n");
    sandbox.expect(1, "solve zip --piece wazir --ordered");
    sandbox.write("zip", "1 . .\n3 . 2\n. . 4\n");
    sandbox.expect(1, "solve zip --piece wazir");
    assert_eq!(sandbox.expect(0, "solve zip --piece wazir --ordered").out, "1 2 3\n6 5 4\n7 8 9\n");
}

#[test]
fn verify_says_whether_a_tour_of_a_full_rectangle_is_magic() {
    let sandbox = Sandbox::new();
    sandbox.write("beverley", BEVERLEY);
    assert_eq!(sandbox.expect(0, "verify beverley --magic --format json").json()["magic"], true);
    sandbox.expect(0, "solve 5 -o plain.moves");
    assert_eq!(sandbox.expect(0, "verify plain.moves --format json").json()["magic"], false);
}
