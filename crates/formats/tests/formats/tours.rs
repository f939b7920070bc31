//! Tours as other programs and people write them.

use ktour_board::{Board, Origin};
use ktour_formats::{Claim, Flags, StatedBoard};

/// The verdict, or the refusal, in one line.
fn judge(text: &str, board: Option<(u64, u64)>, flags: &Flags, partial: bool) -> String {
    let board = board.and_then(|(rows, cols)| Board::new(rows, cols).ok()).map(StatedBoard::from);
    match Claim::parse(text, board.as_ref(), flags).map(|claim| (claim.check(partial), claim.board)) {
        Ok((Ok(verified), board)) => format!("valid {} on {board}", verified.squares),
        Ok((Err(invalid), _)) => format!("{}: {}", invalid.code, invalid.reason),
        Err(error) => format!("refused: {error}"),
    }
}

#[track_caller]
fn expect(text: &str, board: Option<(u64, u64)>, expected: &str) {
    let verdict = judge(text, board, &Flags::default(), false);
    assert!(verdict.starts_with(expected), "{text}\n{verdict}");
}

#[test]
fn grids_may_be_spelled_in_many_ways() {
    for text in [
        "1 4 7 10\n12 9 2 5\n3 6 11 8",
        "00 03 06 09\n\n11 08 01 04\n\n02 05 10 07",
        "[1, 4, 7, 10]\n[12, 9, 2, 5]\n[3, 6, 11, 8]",
        "[[1,4,7,10], [12,9,2,5],\n [3,6,11,8]]",
        "1;4;7;10\n12;9;2;5\n3;6;11;8",
    ] {
        expect(text, None, "valid 12 on 3x4, the grid's own shape");
    }
    expect("1 4 7\n6 # 2\n3 8 5", None, "valid 8 on 3x3 with 1 hole");
}

#[test]
fn a_cell_without_a_number_is_unvisited() {
    for text in ["1 4 7\n6 . 2\n3 8 5", "1,4,7\n6,,2\n3,8,5", "1 4 7\n6 0 2\n3 0 5"] {
        expect(text, None, "incomplete");
        assert!(judge(text, None, &Flags::default(), true).starts_with("valid"), "{text}");
    }
    expect("1 4 7\n6 # 2\n3 8 5", Some((3, 3)), "incomplete");
}

#[test]
fn a_broken_numbering_names_numbers_and_squares() {
    let twice = "repeated-number: 7 appears twice, at c3 (1,3) and b2 (2,2); 9 is missing";
    expect("1 4 7 10\n12 7 2 5\n3 6 11 8", None, twice);
    expect("1 4 7 10\n12 90 2 5\n3 6 11 8", None, "missing-number: 9 is missing; 90 at b2 (2,2) is more");
    expect("1 4 7 10\n12 9 2 5\n3 6 11 8", Some((4, 3)), "wrong-shape");
}

#[test]
fn a_list_is_judged_on_its_bounding_rectangle() {
    expect("{\"A1\", \"B3\", \\\n\"C1\"}", None, "incomplete: step 3: the tour ends after 3 of 9");
    expect("c3", None, "valid 1 on 1x1, the list's bounding rectangle");
    expect("(0,0) (1,2) (1,1)", None, "illegal-move: step 3: c1 (1,2) to b1 (1,1)");
    expect("[[1,1],[2,3],[3,1]]", None, "incomplete: step 3");
    expect("a1 b3 c9", Some((8, 8)), "off-board: step 3: c9");
    expect("a1 b3 c1 a2 c3 b1 a3 c2 a1", None, "incomplete: step 8");
    let king = Flags { piece: "king".parse().ok(), start: Some("2,2".into()), ..Flags::default() };
    assert!(judge("(2,2) (2,3) (3,3) (3,2)", None, &king, false).starts_with("valid 4 on 2x2"));
    assert!(judge("(2,2) (0,0)", None, &king, false).contains("--origin"));
}

#[test]
fn doubtful_text_gets_no_verdict() {
    for (text, expected) in [
        ("1 2 3\n4 5", "line 2: this row has 2 cells"),
        ("A B\n1 2", "line 1: expected a step number"),
        ("a1\nNb3", "line 2, column 1: expected a square such as e4"),
        ("1. (0,0) -> (1,2)", "line 1, column 1: expected a square such as (3,5)"),
        ("0 6 8 1 7", "a single row or column"),
        ("1 1\n2 3\n3 1", "two numbers a line"),
        ("4 1 6 11 16\n3 2 7 12 15\n2 3 8 13 14\n1 5 4 10 9", "an outer row or column looks like labels"),
        ("(1000000,1000000)", "the list lies far"),
        ("no solution: odd", "there is no tour here"),
        ("{\"schema\": 2, \"tour\": []}", "the file has schema 2"),
        ("{\"tour\":\n[[1,1],", "line 2, column 7: bad JSON"),
    ] {
        expect(text, None, &format!("refused: {expected}"));
    }
}

#[test]
fn flags_may_add_to_a_stored_problem_but_not_change_it() {
    let text = r#"{"tour": [[1,1],[1,2],[1,3]], "origin": 1, "problem":
        {"version": 1, "rows": 1, "cols": 3, "piece": "wazir", "wrap": "none", "closed": false, "start": [1,1]}}"#;
    let plain = Flags::default;
    for (flags, expected) in [
        (Flags { start: Some("a1".into()), end: Some("2".into()), ..plain() }, "valid 3"),
        (Flags { closed: true, ..plain() }, "not-closed"),
        (Flags { end: Some("b1".into()), ..plain() }, "wrong-end"),
        (Flags { start: Some("c1".into()), ..plain() }, "refused: --start c1 (1,3) contradicts"),
        (Flags { piece: "king".parse().ok(), ..plain() }, "refused: --piece king contradicts"),
        (Flags { wrap: "cols".parse().ok(), ..plain() }, "refused: --wrap cols contradicts"),
        (Flags { origin: Some(Origin::Zero), ..plain() }, "refused: --origin 0 contradicts"),
    ] {
        let verdict = judge(text, None, &flags, false);
        assert!(verdict.starts_with(expected), "{verdict}");
    }
    expect(text, Some((3, 1)), "refused: --board contradicts");
}
