//! Every method against the sets of squares that each number of moves reaches, by testkit's own moves.

use std::collections::{BTreeSet, HashMap};

use fastrand::Rng;
use ktour_problem::{Board, Network, Piece, Problem, Seam, Square, Wrap};
use ktour_stop::{Stop, Stopped};

use crate::route::UncheckedRoute;
use crate::terrain::{Vector, add, leaps, square, vector};
use crate::{
    Distances, DistancesOutcome, Length, Limits, Point, ReachError, ReachOutcome, Terrain, bitboard, distances, knight,
    lattice, reach,
};

const WRAPS: [Wrap; 4] = [Wrap::None, Wrap::Cols, Wrap::Rows, Wrap::Both];
const PIECES: [&str; 9] = ["knight", "camel", "zebra", "giraffe", "king", "wazir", "2,4", "0,3+2,2", "knight+0,2+3,3"];

fn limits(stop: &Stop) -> Limits<'_> {
    Limits { stop, memory: u64::MAX }
}

fn moves(terrain: &Terrain, from: Vector, to: Vector, length: Length) -> Option<u128> {
    match reach(terrain, Point(from), Point(to), length, limits(&Stop::never())).unwrap() {
        ReachOutcome::Found(route) => Some(route.moves()),
        ReachOutcome::Impossible(_) => None,
        ReachOutcome::Unknown(stopped) => panic!("{stopped}"),
    }
}

fn table(problem: &Problem, from: Square, length: Length) -> Distances {
    match distances(problem, from, length, limits(&Stop::never())).unwrap() {
        DistancesOutcome::Found(table) => table,
        DistancesOutcome::Unknown(stopped) => panic!("{stopped}"),
    }
}

fn rectangle(rows: u64, cols: u64, wrap: Wrap) -> Problem {
    Problem::builder(Board::new(rows, cols).unwrap()).wrap(wrap).build().unwrap()
}

/// The fewest moves to each place in an even (0) and an odd (1) number of them.
fn by_parity(from: Vector, next: impl Fn(Vector) -> Vec<Vector>) -> HashMap<(Vector, u8), u128> {
    let (mut found, mut queue) = (HashMap::from([((from, 0), 0)]), std::collections::VecDeque::from([(from, 0)]));
    while let Some((at, depth)) = queue.pop_front() {
        for to in next(at) {
            found.entry((to, (depth + 1) as u8 % 2)).or_insert_with(|| {
                queue.push_back((to, depth + 1));
                depth + 1
            });
        }
    }
    found
}

fn on_board(problem: &Problem, from: Square) -> HashMap<(Vector, u8), u128> {
    let next = |at| ktour_testkit::moves(problem, square(at)).into_iter().map(vector).collect();
    by_parity(vector(from), next)
}

fn least(truth: &HashMap<(Vector, u8), u128>, to: Vector, parity: Option<u8>) -> Option<u128> {
    (0..2)
        .filter(|&own| parity.is_none_or(|parity| parity == own))
        .filter_map(|own| truth.get(&(to, own)))
        .min()
        .copied()
}

fn checked(problem: &Problem, from: Square, to: Square, walk: Option<UncheckedRoute>) -> Option<u128> {
    walk.map(|walk| walk.check(&Terrain::of(problem).unwrap(), vector(from), vector(to)).unwrap().moves())
}

#[test]
fn the_closed_form_is_right_on_every_small_rectangle() {
    let sizes = (1..=6).flat_map(|rows| [1, 2, 3, 4, 5, 6, 7, 8, 19].map(|cols| (rows, cols)));
    for ((rows, cols), wrap) in sizes.chain([(19, 3), (19, 4), (12, 13)]).flat_map(|size| WRAPS.map(|w| (size, w))) {
        let problem = rectangle(rows, cols, wrap);
        // The other starts are mirror images or shifts of these.
        let along = |at: u64, side: u64, seam| match seam {
            Seam::Open => 2 * at < side,
            Seam::Straight | Seam::Twisted => at == side / 3,
        };
        let [row_seam, col_seam] = problem.grid().unwrap().seams();
        let starts = |at: &Square| along(at.row(), rows, row_seam) && along(at.col(), cols, col_seam);
        for from in problem.board().squares().filter(starts).filter(|_| rows * cols > 2) {
            let truth = on_board(&problem, from);
            for (to, parity) in problem.board().squares().flat_map(|to| [None, Some(0), Some(1)].map(|p| (to, p))) {
                let walk = knight::shortest(problem.grid(), vector(from), vector(to), parity);
                let expected = least(&truth, vector(to), parity);
                assert_eq!(checked(&problem, from, to, walk), expected, "{rows}x{cols} {wrap} {from:?} {to:?}");
            }
        }
    }
}

fn random_board(rng: &mut Rng, max_cols: u64) -> Problem {
    let board = Board::new(rng.u64(1..7), rng.u64(1..max_cols)).unwrap();
    let share = rng.u8(..3) * 15;
    let holes: Vec<_> = board.squares().skip(1).filter(|_| rng.u8(..100) < share).collect();
    let piece = if max_cols > 100 && rng.bool() { "1,64+2,67" } else { PIECES[rng.usize(..PIECES.len())] };
    let builder = Problem::builder(board.with_holes(holes).unwrap()).piece(piece.parse().unwrap());
    builder.wrap(WRAPS[rng.usize(..4)]).build().unwrap()
}

#[test]
fn boxes_and_twisted_boards_agree_with_plain_search() {
    let mut rng = Rng::with_seed(5);
    for _ in 0..300 {
        let board = Board::new(6, rng.u64(1..8)).unwrap();
        let share = rng.u8(..2) * 20;
        let holes: Vec<_> = board.squares().skip(1).filter(|_| rng.u8(..100) < share).collect();
        let board = board.with_holes(holes).unwrap();
        let builder = match rng.choice([Wrap::None, Wrap::Moebius, Wrap::Klein]).unwrap() {
            Wrap::None => Problem::builder(board.with_layers(rng.u64(2..4)).unwrap()),
            wrap => Problem::builder(board).wrap(wrap),
        };
        let problem = builder.piece(PIECES[rng.usize(..PIECES.len())].parse().unwrap()).build().unwrap();
        let (terrain, from) = (Terrain::of(&problem).unwrap(), Square::new(0, 0));
        let (truth, table) = (on_board(&problem, from), table(&problem, from, Length::Fewest));
        for to in problem.board().squares() {
            let (fewest, odd) = (least(&truth, vector(to), None), least(&truth, vector(to), Some(1)));
            assert_eq!(table.get(to).map(u128::from), fewest, "{problem:?}");
            assert_eq!(moves(&terrain, vector(from), vector(to), Length::Fewest), fewest, "{problem:?} {to:?}");
            let exact = moves(&terrain, vector(from), vector(to), Length::Exactly(101));
            assert_eq!(exact, odd.map(|_| 101), "{problem:?} {to:?}");
        }
    }
}

#[test]
fn bitboards_agree_with_plain_search() {
    let (mut rng, stop) = (Rng::with_seed(1), Stop::never());
    for _ in 0..150 {
        let problem = random_board(&mut rng, 140);
        let squares: Vec<_> = problem.board().squares().collect();
        let from = squares[rng.usize(..squares.len())];
        let (truth, table) = (on_board(&problem, from), table(&problem, from, Length::Fewest));
        assert!(squares.iter().all(|&to| table.get(to).map(u128::from) == least(&truth, vector(to), None)));
        for parity in [None, Some(0), Some(1)].repeat(3) {
            let to = squares[rng.usize(..squares.len())];
            let walk = bitboard::shortest(problem.grid().unwrap(), from, to, parity, limits(&stop)).unwrap();
            assert_eq!(checked(&problem, from, to, walk), least(&truth, vector(to), parity), "{problem:?}");
        }
    }
}

#[test]
fn exact_lengths_agree_with_sets_of_squares() {
    let mut rng = Rng::with_seed(2);
    // On so few vertices, the sets repeat with a period that divides this.
    let huge = 27720 * 10u128.pow(30);
    for round in 0..400 {
        let count = rng.u32(1..12);
        let arcs: Vec<_> = (0..rng.u32(..2 * count + 2)).map(|_| (rng.u32(..count), rng.u32(..count))).collect();
        let problem = match round % 5 {
            0 => random_board(&mut rng, 5),
            kind => Problem::on_network(Network::new(count.into(), &arcs, &[], kind > 1).unwrap()).build().unwrap(),
        };
        let (terrain, from) = (Terrain::of(&problem).unwrap(), Square::new(0, 0));
        let mut set = BTreeSet::from([from]);
        for made in 0..128 {
            let lengths = if made < 24 { Some(made) } else { (made > 122).then_some(made + huge) };
            if let Some(length) = lengths {
                let table = table(&problem, from, Length::Exactly(length));
                for to in problem.board().squares() {
                    let found = moves(&terrain, vector(from), vector(to), Length::Exactly(length));
                    assert_eq!(found, set.contains(&to).then_some(length), "{problem:?} to {to:?}");
                    assert_eq!(table.get(to).is_some(), set.contains(&to), "{problem:?} to {to:?} in {length}");
                }
            }
            set = set.iter().flat_map(|&at| ktour_testkit::moves(&problem, at)).collect();
        }
    }
}

#[test]
fn leapers_on_the_infinite_board_agree_with_a_wide_window() {
    let (mut rng, stop) = (Rng::with_seed(3), Stop::never());
    for piece in PIECES.iter().chain(&["4,5", "1,6+5,5", "0,4+1,4+2,4"]).map(|name| name.parse::<Piece>().unwrap()) {
        let steps = leaps(&piece);
        let inside = |at: &Vector| at.iter().all(|n| n.abs() <= 56);
        let truth = by_parity([0, 0], |at| steps.iter().map(|&leap| add(at, leap)).filter(inside).collect());
        for round in 0..150 {
            let span = if round % 2 == 0 { 4 } else { 36 };
            let (to, parity) = ([0; 2].map(|_| rng.i128(-span..=span)), [None, Some(0), Some(1)][round % 3]);
            let counts = lattice::shortest(&piece, to, parity, limits(&stop)).unwrap();
            assert_eq!(counts.map(|counts| counts.moves()), least(&truth, to, parity), "{piece} to {to:?}");
            assert_eq!(moves(&Terrain::infinite(piece.clone()), [0, 0], to, Length::Fewest), least(&truth, to, None));
        }
    }
}

#[test]
fn nothing_overflows_across_the_whole_range() {
    let (mut rng, stop) = (Rng::with_seed(4), Stop::never());
    let [low, high] = [i64::MIN, i64::MAX].map(i128::from);
    let infinite = |name: &str| Terrain::infinite(name.parse().unwrap());
    let side = u128::from(u64::MAX);
    assert_eq!(moves(&infinite("wazir"), [low, low], [high, high], Length::Fewest), Some(2 * side));
    assert_eq!(moves(&infinite("king"), [low, high], [high, low], Length::Fewest), Some(side));
    assert_eq!(moves(&infinite("knight"), [low, low], [high, high], Length::Fewest), Some(2 * side / 3));
    assert_eq!(moves(&infinite("knight"), [high, high], [high - 1, high - 1], Length::Fewest), Some(2));
    for _ in 0..500 {
        let to = [0; 2].map(|_| i128::from(rng.i64(..) >> rng.u32(..64)));
        let counts = lattice::shortest(&Piece::default(), to, None, limits(&stop)).unwrap().unwrap();
        assert_eq!(knight::unbounded([0, 0], to), counts.moves(), "{to:?}");
    }
}

#[test]
fn a_board_too_large_to_search_is_answered_or_refused() {
    let board = rectangle(1_000_000_000, 1_000_000_000, Wrap::None);
    let far = [999_999_999; 2];
    assert_eq!(moves(&Terrain::of(&board).unwrap(), [0, 0], far, Length::Fewest), Some(666_666_666));
    let zebra = Terrain::of(&board.to_builder().piece("zebra".parse().unwrap()).build().unwrap()).unwrap();
    assert_eq!(moves(&zebra, [0, 0], [500, 500], Length::Fewest), Some(200));
    let refused = reach(&zebra, Point::new(0, 0), Point(far), Length::Fewest, limits(&Stop::never()));
    assert_eq!(refused, Err(ReachError::BoardTooLarge));
}

#[test]
fn limits_end_a_search() {
    let (board, stop) = (rectangle(500, 500, Wrap::None), Stop::never());
    let table = |memory| distances(&board, Square::new(0, 0), Length::Fewest, Limits { stop: &stop, memory });
    assert_eq!(table(1000), Ok(DistancesOutcome::Unknown(Stopped::Memory(1000))));
    stop.raise(Stopped::Cancelled);
    assert_eq!(table(u64::MAX), Ok(DistancesOutcome::Unknown(Stopped::Cancelled)));
}

#[test]
fn the_check_rejects_a_wrong_path() {
    let board = Board::new(4, 4).unwrap().with_holes([Square::new(2, 1)]).unwrap();
    let terrain = Terrain::of(&Problem::builder(board).build().unwrap()).unwrap();
    let verdict = |moves, path: &[Vector]| UncheckedRoute { moves, path: path.into() }.check(&terrain, [0, 0], [3, 3]);
    assert!(verdict(2, &[[0, 0], [1, 2], [3, 3]]).is_ok());
    assert!(verdict(2, &[[0, 0], [2, 1], [3, 3]]).is_err(), "a hole");
    assert!(verdict(2, &[[0, 0], [1, 1], [3, 3]]).is_err(), "no leap");
    assert!(verdict(1, &[[0, 0], [1, 2]]).is_err(), "another end");
    assert!(verdict(4, &[[0, 0], [1, 2], [3, 3]]).is_err(), "another length");
}
