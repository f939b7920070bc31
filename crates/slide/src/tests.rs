//! Published lengths, and a naive search on pictures of the tray.

use std::collections::{HashMap, HashSet, VecDeque};
use std::time::Duration;

use fastrand::Rng;
use ktour_problem::{Origin, Piece};
use ktour_stop::{Stop, Stopped};

use crate::solve::answer_after;
use crate::{
    Aim, Limits, Metric, Move, Puzzle, PuzzleFile, Recipe, ReplayFailure, Report, SlideOutcome, Solution, answer,
};

fn limits(stop: &Stop) -> Limits<'_> {
    Limits { stop, memory: u64::MAX, threads: 2 }
}

pub(crate) fn solve(puzzle: &Puzzle, metric: Metric, limits: Limits) -> Result<Report, ReplayFailure> {
    answer(puzzle, metric, Aim::Fewest, limits, &mut |_| {})
}

fn puzzle(text: &str) -> Puzzle {
    PuzzleFile::parse(&text.replace(' ', "\n\n"), None).unwrap().puzzles()[0].clone()
}

fn length(report: &Report) -> Option<usize> {
    match &report.outcome {
        SlideOutcome::Solved(solution) => Some(solution.moves().len()),
        SlideOutcome::Unknown(stopped) => panic!("{stopped}"),
        _ => None,
    }
}

fn fewest(puzzle: &Puzzle, metric: Metric) -> Option<usize> {
    length(&solve(puzzle, metric, limits(&Stop::never())).unwrap())
}

/// Classic layouts, and boards from Michael Fogleman's Rush Hour database.
#[test]
fn known_lengths_are_reproduced() {
    for (text, lengths) in [
        ("BAAC/BAAC/DEEF/DGHF/I..J ..../..../..../.AA./.AA.", [81, 90, 116]),
        ("AABB/AACC/DE../FGHH/FGII ..../..../..../AA../AA..", [59, 62, 83]),
        ("BCDE/AAFE/AAFG/.HHG/.IJJ ..../..../..../.AA./.AA.", [138, 150, 179]),
        ("BCDDE.BCF.EGB.FAAGHHHI.G..JIKKLLJMM.", [51, 51, 83]),
        ("IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM", [60, 60, 103]),
    ] {
        let found: Vec<_> = Metric::ALL.iter().map(|&metric| fewest(&puzzle(text), metric)).collect();
        assert_eq!(found, lengths.map(Some), "{text}");
    }
    let knights =
        |text: &str| fewest(&PuzzleFile::parse(text, Some(&Piece::default())).unwrap().puzzles()[0], Metric::Moves);
    assert_eq!(knights("B.B/.../W.W\n\nW.W/.../B.B"), Some(16));
    assert_eq!(knights("BBB/.../.../WWW\n\nWWW/.../.../BBB"), Some(16));
    assert_eq!(knights("B.B/.../W.W\n\nB.W/.../W.B"), None);
}

#[test]
fn half_of_the_eight_puzzle_is_exhausted() {
    let report = solve(&puzzle("213/456/78. 123/456/78."), Metric::Steps, limits(&Stop::never())).unwrap();
    assert_eq!((report.outcome, report.positions), (SlideOutcome::Exhausted, 181_440));
}

#[test]
fn a_second_thread_changes_nothing() {
    let (stop, tiles) = (Stop::never(), puzzle("867/254/3.1 123/456/78."));
    let [alone, shared] = [1, 2].map(|threads| solve(&tiles, Metric::Steps, Limits { threads, ..limits(&stop) }));
    assert_eq!(length(alone.as_ref().unwrap()), Some(31));
    assert_eq!(alone, shared);
}

#[test]
fn moves_that_commute_lose_no_position() {
    // Four like pieces take any 4 of 24 cells, and A is shut in with Z.
    let puzzle = puzzle("AZ#BC..../###....../###..D.../###.....E ZA#....../###....../###....../###......");
    for &metric in Metric::ALL {
        let report = solve(&puzzle, metric, limits(&Stop::never())).unwrap();
        assert_eq!((report.outcome, report.positions), (SlideOutcome::Exhausted, 24 * 23 * 22 * 21 / 24), "{metric:?}");
    }
}

#[test]
fn the_bound_solves_a_fifteen_puzzle() {
    // Korf's instance 12 of 1985, which takes 45 moves: far more than plain search could hold.
    let tiles = puzzle("E196/48C5/723./ABDF .123/4567/89AB/CDEF");
    assert_eq!(fewest(&tiles, Metric::Steps), Some(45));
}

/// The pictures, 4 cells wide, that one move leads to.
fn neighbours(picture: &[u8], metric: Metric) -> Vec<Vec<u8>> {
    let step = |picture: &[u8], name: u8, [down, across]: [i32; 2]| {
        let mut next: Vec<_> = picture.iter().map(|&mark| if mark == name { b'.' } else { mark }).collect();
        for cell in (0..picture.len() as i32).filter(|&cell| picture[cell as usize] == name) {
            let to = Some(cell + 4 * down + across).filter(|_| (0..4).contains(&(cell % 4 + across)))?;
            *next.get_mut(to as usize).filter(|mark| **mark == b'.')? = name;
        }
        Some(next)
    };
    let ways = [[0, 1], [1, 0], [0, -1], [-1, 0]];
    let mut all = Vec::new();
    for name in picture.iter().copied().filter(u8::is_ascii_alphabetic).collect::<HashSet<_>>() {
        let (mut pending, mut seen) = (vec![(picture.to_vec(), None)], HashSet::new());
        while let Some((at, last)) = pending.pop() {
            let allowed = |way: &[i32; 2]| match metric {
                Metric::Moves => true,
                Metric::Slides => last.is_none_or(|last| last == *way),
                Metric::Steps => last.is_none(),
            };
            let steps = ways.into_iter().filter(allowed).filter_map(|way| Some((step(&at, name, way)?, Some(way))));
            pending.extend(steps.filter(|next| seen.insert(next.0.clone())));
        }
        all.extend(seen);
    }
    all
}

fn distances(roots: Vec<Vec<u8>>, metric: Metric) -> HashMap<Vec<u8>, usize> {
    let mut found: HashMap<_, _> = roots.iter().map(|root| (root.clone(), 0)).collect();
    let mut queue = VecDeque::from(roots);
    while let Some(at) = queue.pop_front() {
        let depth = found[&at] + 1;
        for next in neighbours(&at, metric) {
            found.entry(next).or_insert_with_key(|next| {
                queue.push_back(next.clone());
                depth
            });
        }
    }
    found
}

/// The pieces at random on a tray of 3×4, unless they overlap.
fn scatter(rng: &mut Rng, shapes: &[&[usize]], wall: Option<usize>) -> Option<Vec<u8>> {
    let mut picture: Vec<_> = (0..12).map(|cell| if Some(cell) == wall { b'#' } else { b'.' }).collect();
    for (name, shape) in (b'A'..).zip(shapes) {
        let corner = rng.usize(..12);
        for cell in shape.iter() {
            *picture.get_mut(corner + cell).filter(|mark| **mark == b'.' && corner % 4 + cell % 4 < 4)? = name;
        }
    }
    Some(picture)
}

#[test]
fn random_puzzles_agree_with_a_naive_search() {
    const SHAPES: [&[usize]; 6] = [&[0], &[0, 1], &[0, 4], &[0, 4, 5], &[1, 4, 5], &[0, 1, 2, 5]];
    let (mut rng, stop, mut solved, mut refuted) = (Rng::with_seed(1), Stop::never(), 0, 0);
    while solved < 60 || refuted < 20 {
        let shapes: Vec<_> = (0..rng.usize(1..5)).map(|_| SHAPES[rng.usize(..6)]).collect();
        let (wall, placed) = (rng.bool().then(|| rng.usize(..12)), rng.usize(1..=shapes.len().min(2)));
        let mut place = |shapes| (0..200).find_map(|_| scatter(&mut rng, shapes, wall));
        let Some((start, goal)) = place(&shapes).zip(place(&shapes[..placed])) else { continue };
        let rows = |picture: &[u8]| picture.chunks(4).map(String::from_utf8_lossy).collect::<Vec<_>>().join("/");
        let (puzzle, metric) = (puzzle(&format!("{} {}", rows(&start), rows(&goal))), Metric::ALL[rng.usize(..3)]);
        let is_goal =
            |picture: &Vec<u8>| picture.iter().zip(&goal).all(|(own, wanted)| own == wanted || *wanted == b'.');
        let back = distances(distances(vec![start.clone()], metric).into_keys().filter(is_goal).collect(), metric);
        let expected = back.get(&start).copied();
        assert_eq!(fewest(&puzzle, metric), expected, "{puzzle:?}");
        for aim in [Aim::Fewest, Aim::Any] {
            let mut check = |report: &Report| assert!(expected.is_none_or(|fewest| report.bound <= fewest as u64));
            let report = answer_after(0, &puzzle, metric, aim, limits(&stop), &mut check).unwrap();
            assert_eq!(length(&report), expected, "{puzzle:?}");
        }
        let made = answer(&puzzle, metric, Aim::Hardest, limits(&stop), &mut |_| {}).unwrap();
        assert_eq!(length(&made), back.values().max().copied(), "{puzzle:?}");
        *if expected.is_some() { &mut solved } else { &mut refuted } += 1;
    }
}

/// Each new tray is solved by plain search, and again by the methods that follow it on larger ones.
#[test]
fn new_trays_take_their_moves_by_every_method() {
    let stop = Stop::never();
    for seed in 0..18 {
        let (metric, side) = (Metric::ALL[seed as usize % 3], 4 + seed % 2);
        let made = Recipe::new(5, side, 12..=30, metric).unwrap().make(seed, limits(&stop)).unwrap().unwrap();
        let plain = answer_after(u64::MAX, &made.puzzle, metric, Aim::Fewest, limits(&stop), &mut |_| {}).unwrap();
        let pruned = answer_after(0, &made.puzzle, metric, Aim::Fewest, limits(&stop), &mut |_| {}).unwrap();
        assert!((12..=30).contains(&length(&made).unwrap()), "{made}");
        assert_eq!([length(&plain), length(&pruned)], [length(&made); 2], "{:?}", made.puzzle);
    }
}

#[test]
fn the_corridors_never_overstate_the_moves_of_a_classic() {
    let stop = Stop::never();
    for text in ["BAAC/BAAC/DEEF/DGHF/I..J ..../..../..../.AA./.AA.", "IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM"] {
        for &metric in Metric::ALL {
            let pruned = answer_after(0, &puzzle(text), metric, Aim::Fewest, limits(&stop), &mut |_| {}).unwrap();
            assert_eq!(length(&pruned), fewest(&puzzle(text), metric));
        }
    }
}

#[test]
fn parity_agrees_with_the_moves_that_made_a_position() {
    let (mut rng, stop) = (Rng::with_seed(2), Stop::never());
    let goal = "1234/5678/9ABC/DEF.";
    for _ in 0..40 {
        let mut picture = goal.replace('/', "").into_bytes();
        for _ in 0..rng.usize(..14) {
            picture = rng
                .choice(neighbours(&picture, Metric::Steps).into_iter().collect::<std::collections::BTreeSet<_>>())
                .unwrap();
        }
        let outcome = |picture: &[u8]| {
            let rows = picture.chunks(4).map(String::from_utf8_lossy).collect::<Vec<_>>().join("/");
            solve(&puzzle(&format!("{rows} {goal}")), Metric::Steps, limits(&stop)).unwrap().outcome
        };
        assert!(matches!(outcome(&picture), SlideOutcome::Solved(_)));
        let [a, b] = [b'1', b'2' + rng.u8(..8)].map(|tile| picture.iter().position(|&own| own == tile).unwrap());
        picture.swap(a, b);
        assert_eq!(outcome(&picture), SlideOutcome::WrongParity);
    }
}

#[test]
fn a_search_that_is_cut_short_keeps_its_best_and_its_bound() {
    let tray = puzzle("867/254/3.1 123/456/78.");
    for aim in [Aim::Fewest, Aim::Any, Aim::Hardest] {
        let stop = Stop::never();
        let mut cancel = |report: &Report| report.best.iter().for_each(|_| stop.raise(Stopped::Cancelled));
        let report = answer_after(0, &tray, Metric::Steps, aim, limits(&stop), &mut cancel).unwrap();
        assert!(report.bound <= 31 && report.best().unwrap().moves().len() >= 31, "{report}");
        assert_eq!(report.solution().is_some(), aim == Aim::Any, "{report}");
    }
}

#[test]
fn a_floor_of_over_64_cells_is_searched() {
    let rows = |first: &str, last: &str| format!("{first}/{}{last}", "........./".repeat(7));
    let puzzle = puzzle(&format!("{} {}", rows("A........", ".......CB"), rows(".........", "........A")));
    assert_eq!([Metric::Moves, Metric::Steps].map(|metric| fewest(&puzzle, metric)), [Some(2), Some(18)]);
}

#[test]
fn the_replay_rejects_wrong_moves() {
    let puzzle = puzzle("AB./... ..A/...");
    let replay =
        |metric, path: &[[i32; 2]]| Solution::replay(&puzzle, metric, vec![Move { piece: 0, path: path.into() }]);
    let round = [[0, 0], [1, 0], [1, 1], [1, 2], [0, 2]];
    let (solution, mut last) = (replay(Metric::Moves, &round).unwrap(), puzzle.pieces.clone());
    for Move { piece, path } in solution.moves() {
        last[*piece] = last[*piece].moved_to(*path.last().unwrap());
    }
    assert_eq!(puzzle.rows(&last), [".BA", "..."]);
    assert!(replay(Metric::Slides, &round).is_err() && replay(Metric::Steps, &round).is_err());
    for wrong in [&[[0, 0], [0, 1], [0, 2]][..], &[[0, 0], [0, 2]], &round[..4], &round[1..]] {
        assert!(replay(Metric::Moves, wrong).is_err(), "{wrong:?}");
    }
}

#[test]
fn version_1_of_the_stored_forms_is_pinned() {
    const FILE: &str = "% ktour slide 1 --piece knight --metric moves: 1 move\nW..\n#..\n\n...\n#.W\n";
    const JSON: &str = concat!(
        r#"{"schema":1,"status":"found","moves":1,"metric":"moves","positions":2,"seconds":0.5,"origin":1,"#,
        r##""puzzle":{"piece":"knight","start":["W..","#.."],"goal":["...","#.W"]},"##,
        r#""solution":[{"piece":"W","from":[1,1],"to":[2,3],"path":[[1,1],[2,3]]}]}"#,
        "\n"
    );
    let stored = PuzzleFile::parse(FILE, None).unwrap();
    let report = solve(&stored.puzzles()[0], Metric::Moves, limits(&Stop::never())).unwrap();
    let (mut file, mut line) = (Vec::new(), Vec::new());
    report.write_puzzle(&mut file).unwrap();
    report.write_json(&mut line, Origin::One, Duration::from_millis(500)).unwrap();
    assert_eq!([file, line].map(|bytes| String::from_utf8(bytes).unwrap()), [FILE, JSON]);
    assert_eq!(PuzzleFile::parse(JSON, None), Ok(stored));
    assert_eq!(SlideOutcome::Solved(Solution::from_json(JSON).unwrap()), report.outcome);
    assert_eq!(PuzzleFile::parse(FILE, Some(&"camel".parse().unwrap())).unwrap_err().code(), "contradiction");
}

#[test]
fn bad_files_name_their_fault() {
    for (text, fault) in [
        ("% nothing\n", "no puzzle"),
        ("A.\n..\n", "line 2: a blank line and the goal"),
        ("A.\n...\n\n..\n.A", "line 2: this row has 3"),
        ("A?\n\n.A", "line 1: '?' in column 2"),
        ("A.A\n\n.A.", "its own letter"),
        ("A.\n\u{fffd}.\n\n.A\n..", "line 2: "),
        ("AA.\n\n..A", "line 3: A has another shape"),
        ("A.\n\n.B", "start has none"),
        ("A.\n\n..", "places no piece"),
        ("A.\n\n..A", "is 1x3"),
        ("A,,\n\n.,.,A", "not one cell"),
        ("BCDDE.BCF.EGB.FAAGHHHI.G..JIKKLLJMM", "this has 35"),
        ("BCDDE.BCF.EGB.FAAGHHHI.G..JIKKLLJMMZ", "Z is not a car"),
        ("% ktour slide 2\nA.\n\n.A", "version 2"),
    ] {
        let error = PuzzleFile::parse(text, None).unwrap_err().to_string();
        assert!(error.contains(fault), "{text:?}: {error}");
    }
}

#[test]
fn limits_give_unknown() {
    let (puzzle, stop) = (puzzle("213/456/78. 123/456/78."), Stop::never());
    let outcome = |memory| solve(&puzzle, Metric::Steps, Limits { memory, ..limits(&stop) }).unwrap().outcome;
    assert_eq!(outcome(50_000), SlideOutcome::Unknown(Stopped::Memory(50_000)));
    stop.raise(Stopped::Cancelled);
    assert_eq!(outcome(u64::MAX), SlideOutcome::Unknown(Stopped::Cancelled));
}
