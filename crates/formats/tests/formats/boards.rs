//! Sizes, maps and ASP facts.

use ktour_formats::{ProblemSpec, ReadError, ReadErrorKind, Setting, parse_size};
use ktour_problem::{Board, Problem, Square};

use crate::WithFlags;

fn read(text: &str, hole: Option<char>) -> Result<Problem, ReadError> {
    ProblemSpec::new().problem(&crate::board(text, None, hole)?)
}

#[test]
fn sizes_are_read_as_people_write_them() {
    for text in ["8", "8x8", "8X8", "8×8", " 8 x 8 "] {
        assert_eq!(parse_size(text).unwrap().unwrap(), Board::new(8, 8).unwrap(), "{text}");
    }
    assert_eq!(parse_size("5x6").unwrap().unwrap(), Board::new(5, 6).unwrap());
    assert!(["-", "x", "8x", "8.txt", "box"].into_iter().all(|text| parse_size(text).is_none()));
    for (text, expected) in [
        ("0", "at least one row"),
        ("5x-6", "at least one row"),
        ("4x4x4x4", "dimensions"),
        ("1000000000000", "1e24"),
        ("99999999999999999999999", "too large"),
    ] {
        let message = parse_size(text).unwrap().unwrap_err().message().with_flags();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn maps_may_choose_their_marks() {
    let board = Board::new(2, 3).unwrap().with_holes([Square::new(0, 1), Square::new(1, 2)]).unwrap();
    for (text, hole) in [
        (".#.\n..#", None),
        ("\n  .#.  \n  ..#", None),
        (".x.\n..#", Some('x')),
        ("#.#\n##.", Some('.')),
        ("101\n110", Some('0')),
        (".(.\n..(", Some('(')),
        (".█.\n..█", Some('█')),
    ] {
        assert_eq!(read(text, hole).unwrap().board(), &board, "{text}");
    }
}

#[test]
fn maps_may_be_spaced_and_mark_their_ends() {
    for (text, hole, expected) in [
        (". # .\n. . #", None, ". # ./. . #"),
        ("1 0 1\n1 1 0", Some('0'), ". # ./. . #"),
        ("0,1,0\n0,0,1", Some('1'), ". # ./. . #"),
        ("[[1, 0, 1],\n [1, 1, 0]]", Some('0'), ". # ./. . #"),
        ("o#o\noo#", None, ". # ./. . #"),
        ("The board:\n\n.#.\n..#", None, ". # ./. . #"),
        ("x.s\nxx.", Some('.'), ". # 1/. . #"),
        ("S#.\n.E#", None, "1 # ./. 4 #"),
        ("  a b c\n2 . # ♞\n1 . . #", None, ". # 1/. . #"),
        ("x   x\nx x\nx x x", None, ". # ./. . #/. . ."),
    ] {
        assert_eq!(crate::clues::rows(text, hole), expected, "{text}");
    }
    for text in ["101\n110", "1 0 1\n1 1 0", "x.s\nxx.", "x . x\nx x .", "S.S\n..."] {
        assert!(read(text, None).unwrap_err().message().with_flags().contains("--hole"), "{text}");
    }
    assert!(read(".. ..\n.. ..", None).is_err());
}

#[test]
fn facts_may_be_laid_out_freely() {
    let text = "%* size(3). %* nested *% *% forbidden(1,2).\nforbidden( 1 ,\n2 ) . % size(4).\nsize(5).size(5).\n\
                givenmove(1,1,2,3).";
    let problem = read(text, None).unwrap();
    assert_eq!(problem.board(), &Board::new(5, 5).unwrap().with_holes([Square::new(0, 1)]).unwrap());
    assert_eq!(problem.given_moves(), [(Square::new(0, 0), Square::new(1, 2))]);
    assert!(problem.is_closed());
}

#[test]
fn errors_name_their_line_and_cause() {
    for (text, expected) in [
        ("...\n..\n...", "line 2: this row has 2 cells, but the first has 3"),
        ("...\n\n...", "line 2: a blank line"),
        ("...\n ...", "line 2: this row is indented"),
        (". .\n...\n...", "line 1, column 2: a map has one character a cell"),
        ("...\n.x.", "line 2, column 2: 'x' is neither a square ('.') nor a hole ('#'); name the mark"),
        ("##\n##", "the board has no squares"),
        ("forbidden(1,1).", "there is no size"),
        ("size(0).", "line 1: a board needs"),
        ("size(5).\nsize(6).", "line 2: size(6) contradicts"),
        ("size(5).\nhole(1,1).", "line 2: unknown fact \"hole\""),
        ("size(5).\nforbidden(1).", "line 2: unknown fact forbidden(1)"),
        ("size(5).\n\nforbidden(0,1).", "line 3: forbidden(0,1) is off the board"),
        ("size(5).\nforbidden(1..2,1).", "line 2: expected ',' or ')'"),
        ("size(5)\nforbidden(1,1).", "line 1: expected '.'"),
        ("size(5).\n%* open", "line 2: expected '*%'"),
        ("size(5). givenmove(1,1,2,3).\ngivenmove(1,1,1,2).", "line 2: the given move from a5 (1,1) to b5 (1,2) is"),
    ] {
        let message = read(text, None).unwrap_err().message().with_flags();
        assert!(message.starts_with(expected), "{message}");
    }
    assert!(read("x.o", Some('.')).unwrap_err().message().with_flags().contains("both 'x' and 'o'"));
}

#[test]
fn an_error_refers_to_a_setting_by_type_and_names_no_flag() {
    let error = read("...\n.x.", None).unwrap_err();
    assert_eq!((error.line(), error.column(), error.kind()), (Some(2), Some(2), ReadErrorKind::Malformed));
    assert!(error.to_string().ends_with("name the mark of the holes with `hole`"), "{error}");
    let king = crate::board("% ktour-clues 1 piece=king\n1 .\n. .", None, None).unwrap();
    let error = ProblemSpec::new().piece("wazir".parse().ok()).problem(&king).unwrap_err();
    assert_eq!(error.kind(), ReadErrorKind::Contradiction(Setting::Piece));
    assert_eq!(error.to_string(), "`piece = wazir` contradicts the file, which has `piece = king`");
}
