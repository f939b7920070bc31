//! Seeded random tests: what is written reads back.

use std::ops::ControlFlow;

use fastrand::Rng;
use ktour_formats::{Answer, Claim, Flags, Format, StatedBoard, text};
use ktour_problem::{Origin, Problem, Square};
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
            let tells_board = matches!(format, Format::Grid | Format::Json | Format::Tsplib | Format::Asp)
                || problem.board().holes().len() == 0;
            for board in [Some(&stated), None].into_iter().filter(|board| board.is_some() || tells_board) {
                let claim = Claim::parse(&text, board, &flags_of(&problem)).unwrap();
                assert_eq!(claim.problem.board(), problem.board(), "{text}");
                assert_eq!(
                    claim.check(false).map(|Verified { squares, closed, .. }| (squares, closed)),
                    Ok((tour.len(), tour.is_closed())),
                    "{text}"
                );
            }
        }
    }
}
