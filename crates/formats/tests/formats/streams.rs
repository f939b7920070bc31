//! The moves format, and the streaming readers held against those that read their input whole.

use std::io::Cursor;
use std::ops::ControlFlow;

use fastrand::Rng;
use ktour_formats::{Answer, AnswerWriter, BoardFile, Format, ProblemSpec, ReadError, TourReader, Verdict};
use ktour_problem::{Board, Grid, Origin, Problem, Seam, Square};
use ktour_verify::Tour;

const VERSION_1: &str = concat!(
    r#"{"ktour-moves":1,"origin":1,"problem":{"version":1,"rows":3,"cols":3,"piece":"knight","wrap":"none","#,
    r#""closed":true,"holes":[[2,2]]},"first":[1,1],"length":7,"letters":"abcdefgh","#,
    r#""moves":[[-2,-1],[-2,1],[-1,-2],[-1,2],[1,-2],[1,2],[2,-1],[2,1]]}"#,
    "\nfebhcdg\n"
);

fn written(tour: &Tour, format: Format) -> String {
    let (mut bytes, answer) = (Vec::new(), Answer::Found { tour, engine: "sat" });
    AnswerWriter::new(format).write(&mut bytes, &answer).unwrap();
    String::from_utf8(bytes).unwrap()
}

/// The verdict, which must not depend on whether the text is streamed.
fn judged(text: &str, board: Option<&BoardFile>, spec: &ProblemSpec, partial: bool) -> Result<Verdict, ReadError> {
    let [whole, streamed] = [1 << 20, 256].map(|size| {
        TourReader::new(spec)
            .board(board)
            .partial(partial)
            .chunk_size(size)
            .verify_seekable(Cursor::new(text), text.len() as u64)
    });
    let [a, b] = [&whole, &streamed].map(|judged| match judged {
        Ok(verdict) => format!("{} {:?} {:?}", verdict.message(), verdict.notes(), verdict.fault()),
        // JSON errors differ by a column between the two parsers.
        Err(error) if text.starts_with('{') => error.code().into(),
        // The text that an error quotes ends with its chunk.
        Err(error) => error.to_string().split(", found").next().unwrap().into(),
    });
    assert_eq!(a, b, "{text}");
    streamed
}

fn code(text: &str, partial: bool) -> &'static str {
    judged(text, None, &ProblemSpec::new(), partial)
        .map_or_else(|e| e.code(), |verdict| verdict.fault().map_or("valid", |fault| fault.code()))
}

#[test]
fn version_1_of_moves_is_written_and_read() {
    let board = Board::new(3, 3).unwrap().with_holes([Square::new(1, 1)]).unwrap();
    let problem = Problem::builder(board).closed(true).build().unwrap();
    let tour = Tour::verify(&problem, [0, 5, 6, 1, 8, 3, 2, 7].map(|index| problem.board().square_at(index))).unwrap();
    assert_eq!(written(&tour, Format::Moves), VERSION_1);
    for (from, to, wanted) in [
        ("febh", "fe\r\n b\nh", "valid"),
        ("febh", &format!("fe{}bh", "\u{a0}\u{200b} ".repeat(30_000)), "valid"),
        ("{\"ktour", "\u{feff}{\"ktour", "valid"),
        ("febh", "fcbh", "repeated-square"),
        ("febh", "aebh", "off-board"),
        ("febh", "fe?bh", "illegal-move"),
        ("[1,2],[2,-1]", "[0,1],[2,-1]", "illegal-move"),
        ("[1,2],[2,-1]", "[1,1],[2,-1]", "hole"),
        ("[1,2],[2,-1]", "[-9223372036854775808,9223372036854775807],[2,-1]", "off-board"),
        ("\"length\":7", "\"length\":8", "wrong-length"),
        ("abcdefgh", "abcdefgg", "bad-input"),
        ("abcdefgh", "abcdefg", "bad-input"),
        ("\"first\":[1,1]", "\"first\":[0,1]", "bad-input"),
        ("moves\":1", "moves\":2", "bad-input"),
    ] {
        assert_eq!(code(&VERSION_1.replace(from, to), false), wanted, "{to}");
    }
}

#[test]
fn moves_cut_short_are_never_valid() {
    let open = VERSION_1.replace("true", "false");
    for end in 0..open.len() - 1 {
        assert!(code(&open[..end], false) != "valid" && code(&open[..end], true) != "valid", "{end}");
    }
}

/// Where an entry of the table of moves leads, as the manual defines it.
fn shift(problem: &Problem, from: Square, [down, across]: [i64; 2]) -> Option<Square> {
    let seams = problem.grid().map_or([Seam::Open; 2], Grid::seams);
    let [rows, cols] = [problem.board().rows(), problem.board().cols()].map(u64::cast_signed);
    let (row, col) = (from.row().cast_signed() + down, from.col().cast_signed() + across);
    let row = if seams[1] == Seam::Twisted && col.div_euclid(cols) % 2 != 0 { rows - 1 - row } else { row };
    let along =
        |at: i64, side, seam| (seam != Seam::Open || (0..side).contains(&at)).then(|| at.rem_euclid(side) as u64);
    Some(Square::new(along(row, rows, seams[0])?, along(col, cols, seams[1])?))
}

/// On random pieces, wrappings and holes, a changed letter gets the verdict of the squares that it leads to.
#[test]
fn moves_are_judged_as_their_squares_are() {
    let (mut rng, mut tours) = (Rng::with_seed(3), 0);
    while tours < 300 {
        let (problem, mut found) = (ktour_testkit::random_problem(&mut rng, 10), Vec::new());
        let _ = ktour_testkit::each_tour(&problem, |squares| {
            found = squares.to_vec();
            ControlFlow::Break(())
        });
        let (Ok(tour), 2..) = (Tour::verify(&problem, found.clone()), found.len()) else { continue };
        tours += 1;
        let text = written(&tour, Format::Moves);
        let (header, letters) = text.trim_end().split_once('\n').unwrap();
        let (moves, mut letters) = (problem.moves(), letters.as_bytes().to_vec());
        let at = rng.usize(..letters.len());
        letters[at] = b'a' + rng.u8(..moves.max_degree().min(26) as u8);
        let table: serde_json::Value = serde_json::from_str(header).unwrap();
        let index = |letter: u8| table["letters"].as_str().unwrap().find(char::from(letter)).unwrap();
        let mut walk = letters.iter();
        let squares =
            std::iter::successors(Some(found[0]), |&from| shift(&problem, from, moves.offsets()[index(*walk.next()?)]));
        let wanted = Tour::verify(&problem, squares).map(drop);
        let text = format!("{header}\n{:256}{}", "", String::from_utf8_lossy(&letters));
        match (judged(&text, None, &ProblemSpec::new(), false).unwrap().fault().cloned().map_or(Ok(()), Err), wanted) {
            (Err(found), Err(wanted)) if found.code() == "off-board" => {
                assert_eq!(found.step(), Some(wanted.step() + 1))
            }
            (found, wanted) => assert_eq!(found, wanted.map_err(Into::into), "{text}"),
        }
    }
}

#[test]
fn damaged_lists_get_the_same_verdict_streamed_or_whole() {
    const SPLINTERS: [&str; 12] = ["0", "1", "7", "\n", "\r\n", " ", ",", ")", "z", "\u{a0}", "(0,0)", "a0 "];
    let (mut rng, mut valid, board) = (Rng::with_seed(4), 0, Board::new(12, 12).unwrap());
    let stated = BoardFile::from(board.clone());
    // Down the first column, and back up in a zigzag.
    let zigzag =
        (0..12).rev().flat_map(|row| (1..12).map(move |n| Square::new(row, if row % 2 == 1 { n } else { 12 - n })));
    let squares: Vec<_> = (0..12).map(|row| Square::new(row, 0)).chain(zigzag).collect();
    for _ in 0..3000 {
        let origin = rng.choice([Origin::Zero, Origin::One]).unwrap();
        let problem = Problem::builder(board.clone()).piece("wazir".parse().unwrap()).origin(origin).build().unwrap();
        let format = rng.choice([Format::List, Format::Algebraic, Format::Json]).unwrap();
        let mut text = written(&Tour::verify(&problem, squares.clone()).unwrap(), format);
        if rng.u8(..3) == 0 {
            let at = rng.usize(256..text.len() - 2);
            text.replace_range(at..at + rng.usize(..2), rng.choice(SPLINTERS).unwrap());
        }
        if format != Format::Json {
            text = text.replace(' ', rng.choice([" ", "\n", "\r\n"]).unwrap());
            text += rng.choice(["", "", "(1,1)", "(0,0)", "a12", "----------\n", "\x1a"]).unwrap();
        }
        let origin = rng.choice([None, None, Some(Origin::Zero), Some(Origin::One)]).unwrap();
        let spec = ProblemSpec::new().piece(problem.grid().unwrap().piece().clone()).origin(origin);
        valid += usize::from(
            judged(&text, rng.bool().then_some(&stated), &spec, rng.bool()).is_ok_and(|verdict| verdict.is_valid()),
        );
    }
    assert!(valid > 300, "too few inputs are valid");
}
