//! Seeded random tests: what is written reads back, and no input makes a reader panic.

use std::ops::ControlFlow;

use fastrand::Rng;
use ktour_board::{Origin, Problem, Square};
use ktour_formats::{Answer, Claim, Flags, Format, StatedBoard, parse_size, text};
use ktour_verify::{Tour, Verified};

fn flags_of(problem: &Problem) -> Flags {
    let index = |square: Square| problem.board().index_of(square).map(|index| index.to_string());
    Flags {
        invariant: problem.invariant(),
        closed: problem.is_closed(),
        start: problem.start().and_then(index),
        end: problem.end().and_then(index),
        piece: Some(problem.piece().clone()),
        wrap: Some(problem.wrap()),
        origin: Some(problem.origin()),
        ..Flags::default()
    }
}

#[test]
fn every_format_reads_back() {
    let (mut rng, mut tours) = (Rng::with_seed(1), 0);
    while tours < 300 {
        let origin = if rng.bool() { Origin::Zero } else { Origin::One };
        let problem = ktour_testkit::random_problem(&mut rng, 10).to_builder().origin(origin).build().unwrap();
        let mut found = None;
        let _ = ktour_testkit::each_tour(&problem, |squares| {
            found = Tour::verify(&problem, squares.iter().copied()).ok();
            ControlFlow::Break(())
        });
        let Some(tour) = found else { continue };
        tours += 1;
        let stated = StatedBoard::from(problem.board().clone());
        for &format in Format::ALL {
            let mut bytes = Vec::new();
            Answer::Found { tour: &tour, engine: "sat" }
                .write(&mut bytes, format, Some(&problem), Default::default())
                .unwrap();
            let text = text::read(&bytes[..], text::TOUR_LIMIT).unwrap();
            let tells_board = matches!(format, Format::Grid | Format::Json) || problem.board().holes().len() == 0;
            for board in [Some(&stated), None].into_iter().filter(|board| board.is_some() || tells_board) {
                let claim = Claim::parse(&text, board, &flags_of(&problem)).unwrap();
                assert_eq!(claim.problem.board(), problem.board(), "{text}");
                assert_eq!(
                    claim.check(false),
                    Ok(Verified { squares: tour.len(), closed: tour.is_closed() }),
                    "{text}"
                );
            }
        }
    }
}

const SEEDS: [&str; 8] = [
    "8 x 8",
    "..#\n...\n#..",
    "size(5). % c\nforbidden(1,2). %* é *% givenmove(1,1,2,3).",
    "1 4 7 10\n12 9 2 5\n3 6 11 8\n# . _ 0",
    "[[1, 4], [2, 3]]",
    "[(1,1), (2,3), (3,1), (1,1)]",
    "a1 b3 c1 aa10",
    r#"{"tour":[[1,1]],"origin":1,"problem":{"version":1,"rows":1,"cols":1,"piece":"king","wrap":"both","closed":false}}"#,
];

const SPLINTERS: [&str; 16] =
    ["0", "1", "\n", " ", ",", "#", "(", "]", "%*", "×", "\r", "\0", "z", "4294967295", "18446744073709551615", "-"];

fn mutant(rng: &mut Rng) -> Vec<u8> {
    let mut bytes = SEEDS[rng.usize(..SEEDS.len())].as_bytes().to_vec();
    for _ in 0..rng.usize(..4) {
        let from = rng.usize(..=bytes.len());
        let to = (from + rng.usize(..3)).min(bytes.len());
        let splinter = SPLINTERS[rng.usize(..SPLINTERS.len())].as_bytes();
        bytes.splice(from..to, if rng.u8(..8) == 0 { vec![rng.u8(..)] } else { splinter.to_vec() });
    }
    bytes
}

#[test]
fn damaged_input_is_read_or_refused_with_a_line_that_exists() {
    let (mut rng, mut judged) = (Rng::with_seed(2), 0);
    let small = StatedBoard::from(parse_size("4").unwrap().unwrap());
    for _ in 0..20_000 {
        let Ok(text) = text::read(&mutant(&mut rng)[..], 1000) else { continue };
        let flags = Flags { hole: rng.choice([None, None, Some('.'), Some('0')]).flatten(), ..Flags::default() };
        let claim = Claim::parse(&text, rng.bool().then_some(&small), &flags);
        judged += usize::from(claim.as_ref().is_ok_and(|claim| claim.check(rng.bool()).is_ok()));
        let problem = StatedBoard::parse(&text, None, flags.hole).and_then(|stated| flags.problem(&stated));
        for error in [claim.err(), problem.err(), parse_size(&text).and_then(Result::err)].into_iter().flatten() {
            assert!(error.line.is_none_or(|line| (1..=text.lines().count()).contains(&line)), "{text:?}: {error}");
        }
    }
    assert!(judged > 100, "too few inputs reach the verifier");
}
