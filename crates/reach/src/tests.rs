//! Every method against the sets of squares that each number of moves reaches, by testkit's own moves.

use std::collections::{BTreeSet, HashMap};

use fastrand::Rng;
use ktour_problem::{Board, Network, Piece, Problem, Square, Wrap};
use ktour_stop::{Stop, Stopped};

use crate::space::{add, leaps, place};
use crate::walk::Walk;
use crate::{Answer, Budget, Length, Place, ReachError, Space, Table, bitboard, check, knight, lattice, reach};

const WRAPS: [Wrap; 4] = [Wrap::None, Wrap::Cols, Wrap::Rows, Wrap::Both];
const PIECES: [&str; 9] = ["knight", "camel", "zebra", "giraffe", "king", "wazir", "2,4", "0,3+2,2", "knight+0,2+3,3"];

fn budget(stop: &Stop) -> Budget<'_> {
    Budget { stop, memory: u64::MAX }
}

fn moves(space: &Space, from: Place, to: Place, length: Length) -> Option<u128> {
    match reach(space, from, to, length, budget(&Stop::never())).unwrap() {
        Answer::Found(route) => Some(route.moves()),
        Answer::None(_) => None,
    }
}

fn rectangle(rows: u64, cols: u64, wrap: Wrap) -> Problem {
    Problem::builder(Board::new(rows, cols).unwrap()).wrap(wrap).build().unwrap()
}

/// The fewest moves to each place in an even (0) and an odd (1) number of them.
fn by_parity(from: Place, next: impl Fn(Place) -> Vec<Place>) -> HashMap<(Place, u8), u128> {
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

fn on_board(problem: &Problem, from: Square) -> HashMap<(Place, u8), u128> {
    let next = |at| ktour_testkit::moves(problem, crate::space::square(at)).into_iter().map(place).collect();
    by_parity(place(from), next)
}

fn least(truth: &HashMap<(Place, u8), u128>, to: Place, parity: Option<u8>) -> Option<u128> {
    (0..2)
        .filter(|&own| parity.is_none_or(|parity| parity == own))
        .filter_map(|own| truth.get(&(to, own)))
        .min()
        .copied()
}

fn checked(problem: &Problem, from: Square, to: Square, walk: Option<Walk>) -> Option<u128> {
    let space = Space::Finite(problem.clone());
    walk.inspect(|walk| check::check(&space, place(from), place(to), walk).unwrap()).map(|walk| walk.moves)
}

#[test]
fn the_closed_form_is_right_on_every_small_rectangle() {
    let sizes = (1..=6).flat_map(|rows| [1, 2, 3, 4, 5, 6, 7, 8, 19].map(|cols| (rows, cols)));
    for ((rows, cols), wrap) in sizes.chain([(19, 3), (19, 4), (12, 13)]).flat_map(|size| WRAPS.map(|w| (size, w))) {
        let problem = rectangle(rows, cols, wrap);
        // The other starts are mirror images or shifts of these.
        let along = |at: u64, side: u64, wraps: bool| if wraps { at == side / 3 } else { 2 * at < side };
        let starts = |at: &Square| along(at.row(), rows, wrap.rows()) && along(at.col(), cols, wrap.cols());
        for from in problem.board().squares().filter(starts).filter(|_| rows * cols > 2) {
            let truth = on_board(&problem, from);
            for (to, parity) in problem.board().squares().flat_map(|to| [None, Some(0), Some(1)].map(|p| (to, p))) {
                let walk = knight::shortest(Some(&problem), place(from), place(to), parity);
                let expected = least(&truth, place(to), parity);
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
fn bitboards_agree_with_plain_search() {
    let (mut rng, stop) = (Rng::with_seed(1), Stop::never());
    for _ in 0..150 {
        let problem = random_board(&mut rng, 140);
        let squares: Vec<_> = problem.board().squares().collect();
        let from = squares[rng.usize(..squares.len())];
        let (truth, table) =
            (on_board(&problem, from), Table::new(&problem, place(from), Length::Fewest, budget(&stop)));
        let table = table.unwrap();
        assert!(squares.iter().all(|&to| table.get(to).map(u128::from) == least(&truth, place(to), None)));
        for parity in [None, Some(0), Some(1)].repeat(3) {
            let to = squares[rng.usize(..squares.len())];
            let walk = bitboard::shortest(&problem, from, to, parity, budget(&stop)).unwrap();
            assert_eq!(checked(&problem, from, to, walk), least(&truth, place(to), parity), "{problem:?}");
        }
    }
}

#[test]
fn exact_lengths_agree_with_sets_of_squares() {
    let (mut rng, stop) = (Rng::with_seed(2), Stop::never());
    // On so few vertices, the sets repeat with a period that divides this.
    let huge = 27720 * 10u128.pow(30);
    for round in 0..400 {
        let count = rng.u32(1..12);
        let arcs: Vec<_> = (0..rng.u32(..2 * count + 2)).map(|_| (rng.u32(..count), rng.u32(..count))).collect();
        let problem = match round % 5 {
            0 => random_board(&mut rng, 5),
            kind => Problem::on_network(Network::new(count.into(), &arcs, &[], kind > 1).unwrap()).build().unwrap(),
        };
        let (space, from) = (Space::Finite(problem.clone()), Square::new(0, 0));
        let mut set = BTreeSet::from([from]);
        for made in 0..128 {
            let lengths = if made < 24 { Some(made) } else { (made > 122).then_some(made + huge) };
            if let Some(length) = lengths {
                let table = Table::new(&problem, place(from), Length::Exactly(length), budget(&stop)).unwrap();
                for to in problem.board().squares() {
                    let found = moves(&space, place(from), place(to), Length::Exactly(length));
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
        let inside = |at: &Place| at.iter().all(|n| n.abs() <= 56);
        let truth = by_parity([0, 0], |at| steps.iter().map(|&leap| add(at, leap)).filter(inside).collect());
        for round in 0..150 {
            let span = if round % 2 == 0 { 4 } else { 36 };
            let (to, parity) = ([0; 2].map(|_| rng.i128(-span..=span)), [None, Some(0), Some(1)][round % 3]);
            let tally = lattice::shortest(&piece, to, parity, budget(&stop)).unwrap();
            assert_eq!(tally.map(|tally| tally.moves()), least(&truth, to, parity), "{piece} to {to:?}");
            assert_eq!(moves(&Space::Infinite(piece.clone()), [0, 0], to, Length::Fewest), least(&truth, to, None));
        }
    }
}

#[test]
fn nothing_overflows_across_the_whole_range() {
    let (mut rng, stop) = (Rng::with_seed(4), Stop::never());
    let [low, high] = [i64::MIN, i64::MAX].map(i128::from);
    let infinite = |name: &str| Space::Infinite(name.parse().unwrap());
    let side = u128::from(u64::MAX);
    assert_eq!(moves(&infinite("wazir"), [low, low], [high, high], Length::Fewest), Some(2 * side));
    assert_eq!(moves(&infinite("king"), [low, high], [high, low], Length::Fewest), Some(side));
    assert_eq!(moves(&infinite("knight"), [low, low], [high, high], Length::Fewest), Some(2 * side / 3));
    assert_eq!(moves(&infinite("knight"), [high, high], [high - 1, high - 1], Length::Fewest), Some(2));
    for _ in 0..500 {
        let to = [0; 2].map(|_| i128::from(rng.i64(..) >> rng.u32(..64)));
        let tally = lattice::shortest(&Piece::default(), to, None, budget(&stop)).unwrap().unwrap();
        assert_eq!(knight::unbounded([0, 0], to), tally.moves(), "{to:?}");
    }
}

#[test]
fn a_board_too_large_to_search_is_answered_or_refused() {
    let board = rectangle(1_000_000_000, 1_000_000_000, Wrap::None);
    let far = [999_999_999; 2];
    assert_eq!(moves(&Space::Finite(board.clone()), [0, 0], far, Length::Fewest), Some(666_666_666));
    let zebra = Space::Finite(board.to_builder().piece("zebra".parse().unwrap()).build().unwrap());
    assert_eq!(moves(&zebra, [0, 0], [500, 500], Length::Fewest), Some(200));
    let refused = reach(&zebra, [0, 0], far, Length::Fewest, budget(&Stop::never()));
    assert!(matches!(refused, Err(ReachError::TooLarge(_))));
}

#[test]
fn limits_end_a_search() {
    let (board, stop) = (rectangle(500, 500, Wrap::None), Stop::never());
    let table = |memory| Table::new(&board, [0, 0], Length::Fewest, Budget { stop: &stop, memory });
    assert_eq!(table(1000), Err(Stopped::Memory(1000).into()));
    stop.raise(Stopped::Cancelled);
    assert_eq!(table(u64::MAX), Err(Stopped::Cancelled.into()));
}

#[test]
fn the_check_rejects_a_wrong_path() {
    let board = Board::new(4, 4).unwrap().with_holes([Square::new(2, 1)]).unwrap();
    let space = Space::Finite(Problem::builder(board).build().unwrap());
    let verdict = |moves, path: &[Place]| check::check(&space, [0, 0], [3, 3], &Walk { moves, path: path.into() });
    assert!(verdict(2, &[[0, 0], [1, 2], [3, 3]]).is_ok());
    assert!(verdict(2, &[[0, 0], [2, 1], [3, 3]]).is_err(), "a hole");
    assert!(verdict(2, &[[0, 0], [1, 1], [3, 3]]).is_err(), "no leap");
    assert!(verdict(1, &[[0, 0], [1, 2]]).is_err(), "another end");
    assert!(verdict(4, &[[0, 0], [1, 2], [3, 3]]).is_err(), "another length");
}
