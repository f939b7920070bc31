//! Counts, lists and samples against brute force and published figures.

#![expect(clippy::unwrap_used, reason = "a failure in a helper is a failed test")]

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use fastrand::Rng;
use ktour_count::{Count, Task, UpTo};
use ktour_problem::{Board, Invariant, Network, Problem, ProblemBuilder, Square, Symmetry};
use ktour_solve::{Options, Outcome, SolveError};
use ktour_stop::{Shard, Stop};
use ktour_testkit::{each_tour, random_graph_problem_without, random_problem, random_problem_without};

fn options() -> Options {
    Options { seed: 1, memory: 1 << 30, ..Options::default() }
}

fn board(rows: u64, cols: u64) -> ProblemBuilder {
    Problem::builder(Board::new(rows, cols).unwrap())
}

fn count(problem: &Problem, up_to: UpTo, options: &Options) -> Result<Outcome<Count>, SolveError> {
    Task { problem, up_to, options, stop: &Stop::never() }.count(Shard::WHOLE)
}

fn count_with(problem: &Problem, up_to: UpTo, options: &Options) -> [String; 2] {
    match count(problem, up_to, options) {
        Ok(Outcome::Found(count)) => [count.tours(), count.directed()].map(|figure| figure.to_string()),
        Ok(Outcome::Impossible(_)) => ["0", "0"].map(String::from),
        other => panic!("{other:?} for {problem:?}"),
    }
}

/// Lists up to `amount` tours, or samples so many.
fn tours(problem: &Problem, up_to: UpTo, amount: usize, sample: Option<&Options>) -> Vec<Vec<Square>> {
    let (mut tours, stop) = (Vec::new(), Stop::never());
    let mut visit = |tour: ktour_verify::Tour| {
        tours.push(tour.squares().collect());
        if tours.len() < amount || sample.is_some() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let end = match sample {
        Some(options) => Task { problem, up_to, options, stop: &stop }.sample(amount as u64, &mut visit),
        None => Task { problem, up_to, options: &options(), stop: &stop }.list(Shard::WHOLE, &mut visit),
    };
    match (&end, tours.len() as u64) {
        (Ok(Outcome::Found(shown)), len @ 1..) => assert_eq!(*shown, len),
        (Ok(Outcome::Impossible(_)), 0) => {}
        _ => panic!("{end:?} for {problem:?}"),
    }
    tours
}

fn shards(count: usize) -> impl Iterator<Item = Shard> {
    (1..=count).map(move |number| Shard::new(number, count).unwrap())
}

/// The tours and the directed tours of one shard.
fn count_shard(task: Task, shard: Shard) -> [u64; 2] {
    match task.count(shard) {
        Ok(Outcome::Found(count)) => [count.tours(), count.directed()].map(|figure| figure.try_into().unwrap()),
        Ok(Outcome::Impossible(_)) => [0, 0],
        other => panic!("{other:?} for shard {shard} of {:?}", task.problem),
    }
}

/// The sums of the shards' counts, and all their tours in order. Each shard must list as many as it counts, though
/// every count and list has its own seed.
fn in_shards(problem: &Problem, up_to: UpTo, count: usize) -> ([String; 2], Vec<Vec<Square>>) {
    let (mut sums, mut all) = ([0; 2], Vec::<Vec<_>>::new());
    for shard in shards(count) {
        let other = Options { seed: shard.number() as u64, memory: 1 << 28, ..options() };
        let task = Task { problem, up_to, options: &options(), stop: &Stop::never() };
        let figures = count_shard(task, shard);
        sums = [0, 1].map(|kind| sums[kind] + figures[kind]);
        let end = Task { options: &other, ..task }.list(shard, &mut |tour| {
            all.push(tour.squares().collect());
            ControlFlow::Continue(())
        });
        assert!(matches!(end, Ok(Outcome::Found(_) | Outcome::Impossible(_))), "{end:?} {shard} {problem:?}");
        assert_eq!(all.len() as u64, sums[0], "{shard} {up_to:?} {problem:?}");
    }
    all.sort_unstable();
    (sums.map(|sum| sum.to_string()), all)
}

/// Every sequence, unless there are too many for a quick test.
fn sequences(problem: &Problem) -> Option<Vec<Vec<Square>>> {
    let mut all = Vec::new();
    let flow = each_tour(problem, |tour| {
        all.push(tour.to_vec());
        if all.len() > 1500 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    flow.is_continue().then_some(all)
}

/// The smallest sequence of each class, where a class is known by the least of its sets of moves.
fn classes(problem: &Problem, all: &[Vec<Square>], up_to: UpTo, directed: bool) -> BTreeSet<Vec<Square>> {
    let mut group = Symmetry::all_of(problem);
    group.retain(|symmetry| !(directed && symmetry.reverses()));
    group.truncate(if up_to == UpTo::Symmetry { usize::MAX } else { 1 });
    let mut smallest = BTreeMap::new();
    for tour in all {
        let moves = |symmetry: &Symmetry| {
            let pairs =
                tour.iter().zip(tour.iter().cycle().skip(1)).take(tour.len() - usize::from(!problem.is_closed()));
            let images = pairs.map(|(&a, &b)| (symmetry.apply(a), symmetry.apply(b)));
            let mut moves: Vec<_> = images.map(|(a, b)| if directed || a < b { (a, b) } else { (b, a) }).collect();
            moves.sort_unstable();
            moves
        };
        smallest.entry(group.iter().map(moves).min()).and_modify(|least| *least = tour.min(*least)).or_insert(tour);
    }
    smallest.into_values().cloned().collect()
}

/// Says whether the problem was small enough and had a tour.
fn agrees(problem: &Problem) -> bool {
    let Some(all) = sequences(problem) else { return false };
    for up_to in [UpTo::Reversal, UpTo::Symmetry] {
        let expected = classes(problem, &all, up_to, false);
        let figures = [expected.len(), classes(problem, &all, up_to, true).len()].map(|figure| figure.to_string());
        assert_eq!(count_with(problem, up_to, &options()), figures, "{up_to:?} {problem:?}");
        let mut listed = tours(problem, up_to, usize::MAX, None);
        listed.sort_unstable();
        assert!(listed.iter().eq(&expected), "{up_to:?} {problem:?}");
        if all.len() < 200 {
            let shards = [2, 3, 7][(all.len() + problem.square_count() as usize) % 3];
            assert_eq!(in_shards(problem, up_to, shards), (figures, listed), "{shards} {up_to:?} {problem:?}");
        }
        let drawn = tours(problem, up_to, 2, Some(&options()));
        assert_eq!(drawn.iter().filter(|&tour| expected.contains(tour)).count(), 2.min(2 * all.len()), "{problem:?}");
    }
    !all.is_empty()
}

fn agree(seed: u64, rounds: usize, mut make: impl FnMut(&mut Rng) -> Option<Problem>) {
    let mut rng = Rng::with_seed(seed);
    let with_tours = std::iter::repeat_with(|| make(&mut rng)).flatten().take(rounds).filter(agrees).count();
    assert!(with_tours > rounds / 20, "only {with_tours} problems had tours");
}

#[test]
fn boards_agree_with_brute_force() {
    agree(1, 500, |rng| Some(random_problem(rng, 12)));
}

#[test]
fn every_rule_agrees_with_brute_force() {
    agree(5, 400, |rng| Some(random_problem_without(rng, 10, &[])));
}

#[test]
fn graphs_agree_with_brute_force() {
    agree(2, 500, |rng| Some(random_graph_problem_without(rng, 8, &[])));
}

#[test]
fn symmetric_drawings_agree_with_brute_force() {
    agree(3, 600, |rng| {
        let invariant = rng.choice([Invariant::Rot180, Invariant::Rot90, Invariant::Mirror])?;
        random_problem(rng, 9).to_builder().invariant(invariant).build().ok()
    });
}

#[test]
fn clues_agree_with_brute_force() {
    agree(4, 300, |rng| {
        let problem = random_problem(rng, 10);
        let squares: Vec<_> = problem.board().squares().collect();
        let mut builder = problem.to_builder();
        if rng.u8(..4) == 0 {
            builder = builder.invariant(rng.choice([Invariant::Rot180, Invariant::Mirror])?);
        }
        for _ in 0..rng.usize(1..=2) {
            builder = builder.clue(rng.u64(1..=problem.square_count()), *rng.choice(&squares)?);
        }
        builder.build().ok()
    });
}

#[test]
fn symmetric_given_moves_agree_with_brute_force() {
    let (at, king) = (Square::new, board(3, 4).piece("king".parse().unwrap()).closed(true));
    let mut with_tours = 0;
    for second in [(at(2, 3), at(2, 2)), (at(2, 2), at(2, 3)), (at(0, 2), at(0, 3))] {
        let given = king.clone().given_move(at(0, 0), at(0, 1)).given_move(second.0, second.1);
        for builder in [given.clone(), given.clone().invariant(Invariant::Rot180), given.invariant(Invariant::Mirror)] {
            with_tours += usize::from(agrees(&builder.build().unwrap()));
        }
    }
    assert!(with_tours >= 5, "{with_tours}");
}

/// OEIS A169696, A079137, A083386, A070030, A175855, A175881, A328341 and A003763, and mayhematics.com for 6x6.
#[test]
fn published_counts_are_reproduced() {
    let two = Options { threads: NonZeroUsize::new(2).unwrap(), ..options() };
    let cases = [
        (board(3, 20), UpTo::Reversal, "1322849752"),
        (board(4, 12), UpTo::Reversal, "36486328"),
        (board(5, 6), UpTo::Reversal, "18784"),
        (board(3, 30).closed(true), UpTo::Reversal, "126169362176"),
        (board(5, 20).closed(true), UpTo::Reversal, "53034853662012222798"),
        (board(7, 6).closed(true), UpTo::Reversal, "1067638"),
        (board(4, 9), UpTo::Symmetry, "47478"),
        (board(5, 5), UpTo::Symmetry, "112"),
        (board(6, 6).closed(true), UpTo::Symmetry, "1245"),
        (board(6, 6).closed(true).invariant(Invariant::Rot90), UpTo::Symmetry, "5"),
        (board(12, 12).closed(true).piece("wazir".parse().unwrap()), UpTo::Reversal, "1076226888605605706"),
    ];
    for (builder, up_to, expected) in cases {
        assert_eq!(count_with(&builder.build().unwrap(), up_to, &two)[0], expected);
    }
}

fn network(count: u32, edges: impl Iterator<Item = (u32, u32)>) -> Problem {
    Problem::on_network(Network::undirected(count.into(), &edges.collect::<Vec<_>>()).unwrap())
        .closed(true)
        .build()
        .unwrap()
}

#[test]
fn a_count_of_many_words_is_exact() {
    // In a cycle of diamonds, each can be crossed in two ways.
    let diamond =
        |at: u32| [(0, 1), (0, 2), (1, 2), (1, 3), (2, 3), (3, 4)].map(|(a, b)| (4 * at + a, (4 * at + b) % 800));
    let expected = ktour_count::BigUint::from(2u32).pow(200).to_string();
    assert_eq!(count_with(&network(800, (0..200).flat_map(diamond)), UpTo::Reversal, &options())[0], expected);
}

#[test]
fn a_graph_too_wide_for_the_frontier_is_gone_through() {
    // Arcs go back to every earlier vertex but on only to the next, which leaves one cycle.
    let arcs: Vec<_> = (0..80).flat_map(|a| (0..80.min(a + 2)).map(move |b| (a, b))).collect();
    let problem = Problem::on_network(Network::directed(80, &arcs).unwrap()).closed(true).build().unwrap();
    assert_eq!(count_with(&problem, UpTo::Reversal, &options()), ["1", "1"]);
    assert_eq!(tours(&problem, UpTo::Reversal, 3, Some(&options())).len(), 3);
}

#[test]
fn a_sample_of_a_wide_graph_does_not_depend_on_the_threads() {
    // Arcs go back to every earlier vertex, and only the first six may skip one.
    let arcs: Vec<_> = (0..80).flat_map(|a| (0..80.min(a + 2 + u32::from(a < 6))).map(move |b| (a, b))).collect();
    let problem = Problem::on_network(Network::directed(80, &arcs).unwrap()).closed(true).build().unwrap();
    let draw = |threads| {
        tours(&problem, UpTo::Reversal, 8, Some(&Options { threads: NonZeroUsize::new(threads).unwrap(), ..options() }))
    };
    let alone = draw(1);
    assert!(alone.iter().any(|tour| *tour != alone[0]));
    assert_eq!(alone, draw(4));
}

#[test]
fn a_wide_board_with_many_tours_is_given_up() {
    let problem = board(20, 20).closed(true).build().unwrap();
    let end = count(&problem, UpTo::Reversal, &options());
    assert!(matches!(end, Ok(Outcome::Unknown(reason)) if reason.code() == "too-wide"));
}

#[test]
fn large_boards_are_listed_without_repeats() {
    let holed = Board::new(30, 30).unwrap().with_holes([Square::new(28, 27), Square::new(5, 5)]).unwrap();
    for builder in [board(8, 8), board(20, 20), board(20, 20).closed(true), board(21, 21), Problem::builder(holed)] {
        let listed = tours(&builder.build().unwrap(), UpTo::Symmetry, 100, None);
        assert_eq!(listed.iter().collect::<BTreeSet<_>>().len(), 100);
    }
}

#[test]
fn samples_pass_a_chi_squared_test() {
    // Each bound is passed by one uniform sample in a thousand. The classes are of two sizes.
    for (up_to, kinds, each, bound) in [(UpTo::Reversal, 864, 10, 997.0), (UpTo::Symmetry, 112, 20, 163.0)] {
        let mut seen = BTreeMap::new();
        for tour in tours(&board(5, 5).build().unwrap(), up_to, kinds * each, Some(&options())) {
            *seen.entry(tour).or_insert(0.0) += 1.0;
        }
        let squares = seen.values().map(|times| times * times).sum::<f64>();
        let statistic = squares / each as f64 - (kinds * each) as f64;
        assert!(seen.len() <= kinds && statistic < bound, "{statistic}");
    }
}

#[test]
fn layers_that_do_not_fit_are_counted_again_for_the_same_sample() {
    let problem = board(5, 12).closed(true).build().unwrap();
    let draw = |memory| tours(&problem, UpTo::Reversal, 5, Some(&Options { memory, ..options() }));
    assert_eq!(draw(8 << 20), draw(1 << 30));
}

#[test]
fn a_zero_has_the_reason_that_presolve_gives() {
    // Two dense halves meet in one vertex. Only presolve's deeper tests see that, and no clock may cut them short.
    let half = |first: u32| (0..1000).flat_map(move |at| [1, 2, 3].map(|gap| (first + at, first + (at + gap) % 1000)));
    let problem = network(1999, half(0).chain(half(999)));
    let solved = ktour_solve::solve(&problem, &options(), &Stop::never());
    let counted = count(&problem, UpTo::Reversal, &options());
    let (Ok(Outcome::Impossible(solved)), Ok(Outcome::Impossible(counted))) = (solved, counted) else { panic!() };
    assert_eq!(counted, solved);
    assert_ne!(counted.code(), "search");
}

#[test]
fn a_count_stops_at_its_memory_limit() {
    let options = Options { memory: 1 << 20, ..options() };
    let end = count(&board(8, 8).closed(true).build().unwrap(), UpTo::Reversal, &options);
    assert!(matches!(end, Ok(Outcome::Unknown(reason)) if reason.code() == "memory"));
}

#[test]
fn shards_of_symmetric_boards_add_up() {
    let (at, king, wazir) = (Square::new, "king".parse().unwrap(), || "wazir".parse().unwrap());
    let cases = [
        board(3, 4),
        board(3, 7),
        board(3, 10).closed(true),
        board(4, 4).piece(wazir()),
        board(4, 4).piece(wazir()).start(at(0, 0)),
        board(5, 5).piece(wazir()).start(at(2, 2)),
        board(3, 3).piece(king),
        board(4, 6).piece(wazir()).closed(true),
        board(6, 6).closed(true).invariant(Invariant::Rot180),
        board(5, 5).clue(13, at(2, 2)).piece(wazir()),
    ];
    for (problem, up_to) in cases.iter().flat_map(|case| [UpTo::Reversal, UpTo::Symmetry].map(|up_to| (case, up_to))) {
        let problem = problem.clone().build().unwrap();
        let mut listed = tours(&problem, up_to, usize::MAX, None);
        listed.sort_unstable();
        let whole = (count_with(&problem, up_to, &options()), listed);
        assert!(whole.1.len() > 2 && whole.0[0] == whole.1.len().to_string(), "{up_to:?} {problem:?}");
        for count in [2, 5] {
            assert_eq!(in_shards(&problem, up_to, count), whole, "{count} {up_to:?} {problem:?}");
        }
    }
}

#[test]
fn shards_are_of_about_one_size() {
    for (builder, up_to) in [
        (board(6, 6).closed(true), UpTo::Reversal),
        (board(6, 6).closed(true), UpTo::Symmetry),
        (board(5, 6), UpTo::Reversal),
        (board(5, 5).piece("wazir".parse().unwrap()).clue(9, Square::new(2, 2)), UpTo::Reversal),
    ] {
        let problem = &builder.build().unwrap();
        let task = Task { problem, up_to, options: &options(), stop: &Stop::never() };
        let counts: Vec<_> = shards(4).map(|shard| count_shard(task, shard)[0]).collect();
        assert!(counts.iter().all(|&count| count > 0 && 2 * count < counts.iter().sum()), "{counts:?} {problem:?}");
    }
}

#[test]
fn shards_of_a_graph_too_wide_for_the_frontier_add_up() {
    let arcs: Vec<_> = (0..80).flat_map(|a| (0..80.min(a + 2 + u32::from(a < 6))).map(move |b| (a, b))).collect();
    let problem = Problem::on_network(Network::directed(80, &arcs).unwrap()).closed(true).build().unwrap();
    assert_eq!(in_shards(&problem, UpTo::Reversal, 3).0, count_with(&problem, UpTo::Reversal, &options()));
}

#[test]
fn every_shard_of_a_large_board_has_tours_at_once() {
    let symmetric = board(22, 22).closed(true).invariant(Invariant::Rot180);
    for (builder, up_to) in
        [(board(30, 30), UpTo::Symmetry), (board(6, 40), UpTo::Reversal), (symmetric, UpTo::Reversal)]
    {
        let (problem, mut listed) = (&builder.build().unwrap(), BTreeSet::new());
        for shard in shards(3) {
            let end = Task { problem, up_to, options: &options(), stop: &Stop::never() }.list(shard, &mut |tour| {
                assert!(listed.insert(Vec::from_iter(tour.squares())));
                if listed.len() < 5 * shard.number() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
            assert!(matches!(end, Ok(Outcome::Found(5))), "{end:?}");
        }
    }
}

#[test]
fn a_count_that_outgrows_the_memory_takes_several_passes() {
    let problem = board(6, 8).closed(true).build().unwrap();
    assert_eq!(count_with(&problem, UpTo::Reversal, &Options { memory: 3 << 20, ..options() })[0], "55488142");
}
