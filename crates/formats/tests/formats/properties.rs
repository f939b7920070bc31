//! Seeded random tests: what is written reads back.

use std::ops::ControlFlow;

use fastrand::Rng;
use ktour_formats::{BoardFile, Format, Measures, ProblemSpec, TourReader, read_problem, write_problem, write_tour};
use ktour_problem::{Grid, Origin, Problem, Rule, Square};
use ktour_verify::Tour;

fn spec_of(problem: &Problem) -> ProblemSpec {
    let index = |square: Square| problem.board().index_of(square).unwrap().to_string();
    let name = |&(a, b): &(Square, Square)| format!("{}-{}", index(a), index(b));
    let list = |squares: &[Square]| Vec::from_iter(squares.iter().copied().map(index)).join(" ");
    let with_rule = |spec: ProblemSpec, rule: &Rule| match rule {
        Rule::Invariant(invariant) => spec.invariant(*invariant),
        Rule::AvoidedMoves(moves) => spec.avoid(moves.iter().map(name)),
        Rule::UsedMoves(moves) => spec.use_moves(moves.iter().map(name)),
        Rule::Beginning(squares) => spec.begin(&*list(squares)),
        Rule::Order(squares) => spec.through(&*list(squares)),
        Rule::Magic => spec.magic(true),
        Rule::Uncrossed => spec.uncrossed(true),
        // Only a board's file can state these.
        Rule::GivenMoves(_) | Rule::Clues(_) | Rule::FixedEdges(_) => spec,
    };
    (problem.rules().iter().fold(ProblemSpec::new(), with_rule))
        .closed(problem.is_closed())
        .start(problem.start().map(index).as_deref())
        .end(problem.end().map(index).as_deref())
        .piece(problem.domain().piece().cloned())
        .wrap(problem.grid().map(Grid::wrap))
        .layers(problem.board().layers())
        .origin(problem.origin())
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
        let mut stored = Vec::new();
        write_problem(&mut stored, &problem).unwrap();
        assert_eq!(read_problem(&stored[..]).unwrap().to_builder().origin(origin).build().unwrap(), problem);
        let stated = BoardFile::from(problem.board().clone());
        for &format in Format::ALL {
            assert_eq!(format.to_string().parse(), Ok(format));
            let mut bytes = Vec::new();
            let is_unwritable = problem.grid().is_none() && matches!(format, Format::Algebraic | Format::Asp);
            assert_eq!(write_tour(&mut bytes, &tour, format).is_err(), is_unwritable, "{format}");
            if is_unwritable {
                continue;
            }
            let text = String::from_utf8(bytes).unwrap();
            let tells_board = matches!(format, Format::Grid | Format::Json | Format::Tsplib | Format::Asp)
                || problem.board().holes().len() == 0;
            for board in [Some(&stated), None].into_iter().filter(|board| board.is_some() || tells_board) {
                let read = TourReader::new(&spec_of(&problem)).board(board).read(text.as_bytes()).unwrap();
                assert_eq!(read.problem().board(), problem.board(), "{text}");
                let verdict = read.verify();
                assert_eq!((verdict.squares(), verdict.is_closed()), (Some(tour.len()), tour.is_closed()), "{text}");
                let again = read.to_tour().unwrap();
                assert_eq!((again.len(), Measures::of(&again)), (tour.len(), verdict.measures()));
            }
        }
    }
}
