//! Rush Hour and numbered tiles, as people write them.

use std::time::Duration;

use fastrand::Rng;
use ktour_problem::Origin;
use ktour_stop::Stop;

use crate::tests::solve;
use crate::{Limits, Metric, Movement, ParseErrorKind, PuzzleFile, Report, Solution};

/// The car on the third row needs B to move first. The car on the first row is already at the right edge.
const CARD: &str = "....AA/...B../XX.B../....../....../......";

const TILES: &str = "1 2 3 4/5 6 7 8/9 . 10 11\n\n1 2 3 4/5 6 7 8/9 10 11 .";

fn report(file: &PuzzleFile) -> Report {
    solve(&file.puzzles()[0], Metric::Moves, Limits { stop: &Stop::never(), memory: u64::MAX, threads: 1 }).unwrap()
}

fn moves(text: &str, movement: Option<&Movement>) -> Vec<String> {
    let file = PuzzleFile::parse_as(text, movement).unwrap_or_else(|error| panic!("{text}\n{error}"));
    report(&file).solution().unwrap().descriptions().collect()
}

#[test]
fn the_red_car_is_x_along_the_third_row_and_otherwise_a() {
    for (card, count, last) in [
        (CARD.to_owned(), 2, "X right 4"),
        ("....../...B../XXAB../..A.../....../......".into(), 3, "X right 4"),
        ("....XX/...B../AA.B../....../....../......".into(), 2, "A right 4"),
        ("oooooo/oooXoo/AAoXoo/oooxoo/oooooo/xxoooo".into(), 2, "A right 4"),
        ("AA..../....../xx..../....../....../......".into(), 1, "A right 4"),
    ] {
        let spaced: String = card.replace('/', "\n").chars().flat_map(|mark| [mark, ' ']).collect();
        for made in [moves(&card.replace('/', ""), None), moves(&spaced, Some(&Movement::Cars))] {
            assert_eq!((made.len(), made[made.len() - 1].as_str()), (count, last), "{card}");
        }
    }
}

#[test]
fn a_doubtful_red_car_is_noted_or_refused() {
    let parse = |card: &str| PuzzleFile::parse(&card.replace('/', ""), None);
    assert_eq!(parse(CARD).unwrap().note(), None);
    assert!(parse(&CARD.replace('X', "R")).unwrap().note().unwrap().contains("write that one as X"));
    assert!(parse(&CARD.to_lowercase()).unwrap_err().to_string().contains("a capital X"));
    assert_eq!(PuzzleFile::parse(CARD, None).unwrap_err().kind(), ParseErrorKind::MissingGoal);
}

#[test]
fn tiles_may_have_two_digits_and_zero_for_the_gap() {
    for text in [TILES.to_owned(), TILES.replace('.', "0"), TILES.replace(' ', ",").replace('.', "00")] {
        assert_eq!(moves(&text, None), ["10 left 1", "11 left 1"], "{text}");
    }
    assert_eq!(moves("0.\n\n.0", None), ["0 right 1"]);
    for (text, fault) in [
        (TILES.replace('.', "12"), "line 1: no cell is empty"),
        (TILES.replace("11 .", "12 ."), "line 3: the goal has a piece 12"),
        (TILES.replace("10", "1000"), "line 1: \"1000\" is not one cell"),
        ("1 2 0\n\n0 . 2".into(), "line 3: a goal cannot demand an empty cell"),
    ] {
        let error = PuzzleFile::parse(&text, None).unwrap_err().to_string();
        assert!(error.starts_with(fault), "{text}\n{error}");
    }
}

#[test]
fn a_spreadsheet_may_leave_its_marks() {
    let sheet = TILES.replace(' ', ";");
    for text in [
        format!("sep=;\n{sheet}"),
        sheet.replace('/', ";\n"),
        sheet.replace("10", "10.0"),
        sheet.replacen('/', "\n;;;\n", 1),
        sheet.replace("/9;10", "\n \n9;10"),
    ] {
        assert_eq!(moves(&text, None), ["10 left 1", "11 left 1"], "{text}");
    }
    assert_eq!(moves(&CARD.replacen('/', "\n\n", 1), Some(&Movement::Cars)).len(), 2);
    assert!(PuzzleFile::parse("A,B,\n\nB,A,", None).unwrap_err().to_string().contains("no cell is empty"));
}

#[test]
fn a_file_of_countless_rows_is_too_large() {
    assert_eq!(PuzzleFile::parse(&"1/".repeat(1 << 20), None).unwrap_err().kind(), ParseErrorKind::TooLarge);
}

#[test]
fn what_is_written_reads_back() {
    let walled = CARD.replace("XX.B..", "XX.B.x");
    for (text, movement) in [(TILES, None), (CARD, Some(&Movement::Cars)), (&walled, Some(&Movement::Cars))] {
        let file = PuzzleFile::parse_as(text, movement).unwrap();
        let (report, mut json, mut puzzle) = (report(&file), Vec::new(), Vec::new());
        report.write_json(&mut json, Origin::One, Duration::ZERO).unwrap();
        report.write_puzzle(&mut puzzle).unwrap();
        let [json, puzzle] = [json, puzzle].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(PuzzleFile::parse(&json, None).unwrap().puzzles(), file.puzzles());
        if let Some(solution) = report.solution() {
            assert_eq!(Solution::from_json(&json).as_ref(), Ok(solution));
            assert_eq!(PuzzleFile::parse(&puzzle, None).unwrap().puzzles(), file.puzzles());
        }
    }
}

#[test]
fn damaged_puzzles_are_read_or_refused_with_a_line_that_exists() {
    let (mut rng, mut read) = (Rng::with_seed(4), 0);
    let seeds = [CARD.replace('/', "\n"), CARD.replace('/', ""), TILES.into(), TILES.replace('.', "0")];
    let splinters: Vec<_> = "X~A~x~o~.~#~0~12~999~ ~,~|~/~\n~\n\n~%~é~\u{e00a}~".split('~').collect();
    for _ in 0..20_000 {
        let mut marks: Vec<_> = rng.choice(&seeds).unwrap().chars().collect();
        for _ in 0..rng.usize(..4) {
            let at = rng.usize(..marks.len());
            marks.splice(at..at + rng.usize(..2), rng.choice(&splinters).unwrap().chars());
        }
        let text = String::from_iter(marks);
        match PuzzleFile::parse_as(&text, rng.bool().then_some(&Movement::Cars)) {
            Ok(file) => read += usize::from(file.puzzles().iter().all(|puzzle| !puzzle.goal().is_empty())),
            Err(error) => assert!(error.line().is_none_or(|line| line <= text.lines().count()), "{text:?}: {error}"),
        }
    }
    assert!(read > 2000, "only {read} puzzles are read");
}
