//! Graphs against brute force, theorems, and graphs whose answer is known by construction.

use fastrand::Rng;
use ktour_engines::SearchResult;
use ktour_engines::cdcl::{Cdcl, Configuration, Mailbox};
use ktour_engines::presolve::{Journal, Split, propagate};
use ktour_engines::repair::{Factor, Rotations, guess_closed_tour};
use ktour_graph::Circuit;
use ktour_problem::{Network, Problem};
use ktour_solve::{Encoding, Engine, Options, Outcome};
use ktour_stop::Stop;
use ktour_testkit::{has_tour, random_graph_problem};
use ktour_verify::proof::{self, Step};

use crate::{auto, solve};

pub type Edges = Vec<(u32, u32)>;

pub fn cycle_in(count: u32, edges: &[(u32, u32)]) -> Problem {
    let network = Network::undirected(count.into(), edges).expect("the edges are in range");
    Problem::on_network(network).closed(true).build().expect("a problem")
}

pub fn shuffled(count: u32, edges: &[(u32, u32)], rng: &mut Rng) -> Edges {
    let mut names: Vec<_> = (0..count).collect();
    rng.shuffle(&mut names);
    edges.iter().map(|&(a, b)| (names[a as usize], names[b as usize])).collect()
}

/// GP(n, 2), which has a Hamiltonian cycle unless n is 5 modulo 6 (Alspach, 1983).
pub fn petersen(n: u32) -> Edges {
    (0..n).flat_map(|i| [(i, (i + 1) % n), (i, n + i), (n + i, n + (i + 2) % n)]).collect()
}

/// The flower snark of an odd n, with 4n vertices.
fn flower(n: u32) -> Edges {
    let stars = (0..n).flat_map(|i| [(i, n + i), (i, 2 * n + i), (i, 3 * n + i), (n + i, n + (i + 1) % n)]);
    stars.chain((0..2 * n).map(|i| (2 * n + i, 2 * n + (i + 1) % (2 * n)))).collect()
}

/// Three random edges at each vertex, loops and repeats aside.
pub fn cubic(count: u32, rng: &mut Rng) -> Edges {
    let mut ends: Vec<_> = (0..3 * count).map(|end| end / 3).collect();
    rng.shuffle(&mut ends);
    ends.chunks_exact(2).map(|pair| (pair[0], pair[1])).collect()
}

/// Whether there is a tour. An infeasible answer must come with a proof that the checker accepts, if the options ask for one.
pub fn decide(problem: &Problem, options: &Options) -> Option<bool> {
    match solve(problem, options) {
        Outcome::Found(_) => Some(true),
        Outcome::Impossible(reason) => {
            assert_eq!(reason.proof().map(|proof| proof.check()), options.proof.then_some(Ok(())), "{problem:?}");
            let text = reason.to_string();
            assert!(["square", "move", "board", "knight", "  "].iter().all(|word| !text.contains(word)), "{text}");
            Some(false)
        }
        Outcome::Unknown(_) => None,
    }
}

#[test]
fn engines_agree_with_brute_force_and_prove_infeasibility() {
    let edge = Options { engine: Engine::Sat, encoding: Encoding::Edge, ..auto() };
    let mut answers = [0; 2];
    for seed in 0..2500 {
        let problem = random_graph_problem(&mut Rng::with_seed(seed), 12);
        let exists = has_tour(&problem);
        answers[usize::from(exists)] += 1;
        for options in [auto(), edge.clone(), Options { engine: Engine::Repair, ..auto() }] {
            let repair = options.engine == Engine::Repair;
            let options = Options { seed, presolve: repair || seed % 2 == 0, proof: seed % 3 > 0, ..options };
            let answer = decide(&problem, &options);
            assert!(answer == Some(exists) || repair && answer.is_none(), "{problem:?} with {options:?}");
        }
    }
    assert!(answers.iter().all(|&count| count > 400), "{answers:?}");
}

/// The edges of a cycle that CDCL finds, in short steps and with little room for clauses.
pub fn learn(circuit: &Circuit, configuration: Configuration, rng: &mut Rng) -> Option<Edges> {
    let mut solver = Cdcl::new(circuit, None, configuration, 0, rng.fork());
    loop {
        match solver.run(500, &Stop::never()).expect("nothing stops it") {
            SearchResult::Tour(edges) => return Some([edges, circuit.forced.clone()].concat()),
            SearchResult::Infeasible => return None,
            SearchResult::Paused => {}
        }
    }
}

pub fn is_cycle(circuit: &Circuit, edges: Edges) -> bool {
    let factor = Factor::from_edges(circuit, edges);
    circuit.graph.vertices().all(|vertex| factor.lacks(vertex) == 0) && factor.subtour(0).count() == circuit.graph.len()
}

pub fn propagated(problem: &Problem) -> Option<Circuit> {
    let mut circuit = Circuit::exact(problem).0;
    propagate(&mut circuit, &mut Journal::default(), &Stop::never()).ok().map(|()| circuit)
}

/// A clause that is too strong shows only where cycles are few, so each graph loses the edges that forced edges can
/// spare, until it has no cycle. The edge encoding, whose proofs the checker accepts, is the judge.
#[test]
fn cdcl_finds_the_last_cycle_of_a_graph() {
    let judge = Options { engine: Engine::Sat, encoding: Encoding::Edge, presolve: false, proof: true, ..auto() };
    let mut exhausted = 0;
    for seed in 0..300 {
        let mut rng = Rng::with_seed(seed);
        let (count, directed) = (2 * rng.u32(5..20), seed % 3 == 0);
        let mut edges = [cubic(count, &mut rng), cubic(count, &mut rng)].concat();
        edges.truncate(if directed { edges.len() } else { 7 * count as usize / 4 });
        edges.extend((0..count).filter(|_| directed).map(|from| (from, (from + 1) % count)));
        for doomed in (0..edges.len()).rev() {
            let edge = edges.swap_remove(doomed);
            let network = Network::new(count.into(), &edges, &[], directed).expect("the edges are in range");
            let problem = Problem::on_network(network).closed(seed % 5 > 0).build().expect("a problem");
            let Some(circuit) = propagated(&problem) else {
                edges.push(edge);
                continue;
            };
            let cycles = Configuration::ALL.map(|configuration| learn(&circuit, configuration, &mut rng));
            if cycles.contains(&None) {
                assert!(cycles.iter().all(Option::is_none) && decide(&problem, &judge) == Some(false), "seed {seed}");
                exhausted += 1;
                break;
            }
            assert!(cycles.into_iter().flatten().all(|cycle| is_cycle(&circuit, cycle)), "seed {seed}");
        }
    }
    assert!(exhausted > 30, "{exhausted}");
}

#[test]
fn cdcl_knows_which_petersen_graphs_have_a_cycle() {
    let mut rng = Rng::with_seed(0);
    for n in 5..42 {
        let circuit = propagated(&cycle_in(2 * n, &petersen(n))).expect("nothing is forced");
        for configuration in Configuration::ALL {
            assert_eq!(learn(&circuit, configuration, &mut rng).is_some(), n % 6 != 5, "GP({n}, 2)");
        }
    }
}

/// The steps of the checked proof that CDCL alone gives, if it finds no cycle and `room` holds its record.
fn learnt_proof(problem: &Problem, configuration: Configuration, room: u64) -> Option<Vec<Step>> {
    let ((mut circuit, legend), mut journal) = (Circuit::exact(problem), Journal::default());
    propagate(&mut circuit, &mut journal, &Stop::never()).ok()?;
    let mut solver = Cdcl::new(&circuit, None, configuration, 0, Rng::with_seed(0)).recording(room);
    solver.run(u64::MAX, &Stop::never()).expect("nothing stops it");
    let clausal = solver.refutation(&circuit)?;
    let deductions = journal.deductions().cloned().map(Step::Deduce);
    let steps: Vec<_> = deductions.chain([Step::Search(None)]).chain(clausal).collect();
    assert_eq!(proof::assemble(problem, legend.is_directed(), steps.clone()).check(), Ok(()), "{problem:?}");
    Some(steps)
}

#[test]
fn cdcl_proves_its_own_refutations() {
    let mut with_subtours = 0;
    for seed in 0..3000 {
        let mut rng = Rng::with_seed(seed);
        let (count, directed) = (2 * rng.u32(4..16), seed % 2 == 0);
        let path = |rng: &mut Rng| shuffled(count, &Edges::from_iter((1..count).map(|to| (to - 1, to))), rng);
        let edges = if directed {
            [path(&mut rng), path(&mut rng), cubic(count / 2, &mut rng)].concat()
        } else {
            cubic(count, &mut rng)
        };
        let fixed = Edges::from_iter(edges.iter().copied().filter(|(a, b)| a != b && !directed && rng.u8(..7) == 0));
        let network = Network::new(count.into(), &edges, &fixed, directed).expect("the edges are in range");
        let problem = Problem::on_network(network).closed(seed % 5 > 0).build().expect("a problem");
        let proofs =
            Configuration::ALL.into_iter().filter_map(|configuration| learnt_proof(&problem, configuration, u64::MAX));
        with_subtours += proofs.filter(|steps| steps.iter().any(|step| matches!(step, Step::Subtour(_)))).count();
    }
    assert!(with_subtours > 50, "{with_subtours}");
    // This one takes so many conflicts that the clause database is reduced.
    let problem = cycle_in(58, &petersen(29));
    for configuration in Configuration::ALL {
        let steps = learnt_proof(&problem, configuration, u64::MAX).expect("there is no cycle");
        assert!(steps.iter().any(|step| matches!(step, Step::Infer(proof::Inference::Delete(_)))));
        assert_eq!(learnt_proof(&problem, configuration, 10_000), None);
    }
}

/// Petersen graphs GP(n, 2) in a tree, each spliced into an edge of an earlier one.
fn spliced(sizes: &[u32], rng: &mut Rng) -> (u32, Edges) {
    let (mut count, mut edges) = (0, Edges::new());
    for &n in sizes {
        let mut own: Edges = petersen(n).into_iter().map(|(a, b)| (count + a, count + b)).collect();
        if count > 0 {
            let ((a, b), (c, d)) = (edges.swap_remove(rng.usize(..edges.len())), own.swap_remove(0));
            own.extend([(a, c), (b, d)]);
        }
        edges.extend(own);
        count += 2 * n;
    }
    (count, shuffled(count, &edges, rng))
}

#[test]
fn cycles_of_the_subproblems_make_a_cycle_of_the_whole() {
    let mut whole = 0;
    for seed in 0..60 {
        let mut rng = Rng::with_seed(seed);
        let sizes: Vec<_> = (0..rng.usize(2..7)).map(|_| rng.u32(10..17)).collect();
        let (count, edges) = spliced(&sizes, &mut rng);
        let problem = cycle_in(count, &edges);
        let circuit = propagated(&problem).expect("nothing is forced");
        let split = Split::new(&circuit, &mut rng, &Stop::never()).expect("nothing stops it");
        let cycles: Option<Vec<Edges>> = (split.subproblems.iter())
            .map(|part| learn(&part.circuit, Configuration::ALL[0], &mut rng).map(|cycle| part.lift(cycle).collect()))
            .collect();
        let cycle =
            cycles.filter(|cycles| !cycles.is_empty()).map(|cycles| [cycles.concat(), split.cut_edges].concat());
        let options = Options { threads: (1 + seed as usize % 3).try_into().unwrap(), proof: true, ..auto() };
        assert_eq!(decide(&problem, &options), Some(cycle.is_some()), "seed {seed}");
        if let Some(cycle) = cycle {
            assert!(is_cycle(&circuit, cycle) && split.subproblems.len() == sizes.len(), "seed {seed}");
            whole += 1;
        }
    }
    assert!((15..50).contains(&whole), "{whole}");
}

#[test]
fn a_path_that_closes_is_found_by_the_guess_and_fits_the_open_problem() {
    let mut guessed = 0;
    for seed in 0..3000 {
        let mut rng = Rng::with_seed(seed);
        let problem = random_graph_problem(&mut rng, 12);
        let Some(circuit) = propagated(&problem) else { continue };
        let inside = Circuit::exact(&problem).1.inside();
        let Some(guess) = guess_closed_tour(&circuit, inside, &Stop::never()).expect("nothing stops it") else {
            continue;
        };
        match learn(&guess, Configuration::ALL[0], &mut rng) {
            Some(cycle) => {
                assert!(is_cycle(&circuit, cycle), "{problem:?}");
                guessed += 1;
            }
            None if !problem.fixed_edges().is_empty() => {}
            None => assert!(!has_tour(&problem.to_builder().closed(true).build().unwrap()), "{problem:?}"),
        }
    }
    assert!(guessed > 30, "{guessed}");
}

#[test]
fn snarks_and_petersen_graphs_are_refuted_with_proofs() {
    for (count, edges) in [(10, petersen(5)), (202, petersen(101)), (204, flower(51))] {
        let problem = cycle_in(count, &shuffled(count, &edges, &mut Rng::with_seed(1)));
        assert_eq!(decide(&problem, &Options { proof: true, ..auto() }), Some(false));
    }
}

#[test]
fn an_infeasible_answer_names_the_engine_that_searched() {
    let credited = |n, engine| match solve(&cycle_in(2 * n, &petersen(n)), &Options { engine, proof: true, ..auto() }) {
        Outcome::Impossible(reason) => reason.engine(),
        outcome => panic!("{outcome:?}"),
    };
    assert_eq!(credited(101, Engine::Auto), Some(Engine::Treewidth));
    assert_eq!(credited(101, Engine::Treewidth), Some(Engine::Treewidth));
    assert_eq!(credited(17, Engine::Cdcl), Some(Engine::Cdcl));
}

/// A cubic graph too wide for the dynamic program, with 2000 vertices from `first` on. It lacks the edge between the
/// first and the last, and has a path from one to the other.
fn wide(first: u32) -> impl Iterator<Item = (u32, u32)> {
    let pairs = Edges::from_iter((0..1000).map(|pair| (2 * pair, 2 * pair + 1)));
    let chords = shuffled(2000, &pairs, &mut Rng::with_seed(5));
    (1..2000).map(|to| (to - 1, to)).chain(chords).map(move |(a, b)| (first + a, first + b))
}

/// Only the dynamic program can refute the part, and it cannot take the whole.
#[test]
fn a_subproblem_of_small_treewidth_refutes_a_wide_graph() {
    for n in [101, 103] {
        let seams = [(0, 2 * n), (1, 2 * n + 1999)];
        let problem = cycle_in(2 * n + 2000, &[petersen(n).split_off(1), wide(2 * n).chain(seams).collect()].concat());
        for proof in [false, true] {
            assert_eq!(decide(&problem, &Options { proof, ..auto() }), Some(n % 6 != 5));
        }
    }
}

/// The wide graph stands for vertex 0 of GP(23, 2), so no two edges split them.
#[test]
fn a_wide_graph_is_refuted_by_subtour_clauses() {
    let seams = [(1, 0), (22, 2045), (23, 1000)];
    let own = petersen(23).into_iter().filter(|&(a, b)| a != 0 && b != 0);
    let edges: Edges = own.chain(wide(46)).chain(seams).chain([(0, 46), (0, 500)]).collect();
    let Outcome::Impossible(reason) = solve(&cycle_in(2046, &edges), &Options { proof: true, ..auto() }) else {
        panic!("GP(23, 2) has no cycle");
    };
    let mut text = Vec::new();
    reason.proof().expect("a proof was asked for").write(&mut text).unwrap();
    let text = String::from_utf8(text).unwrap();
    assert!(text.contains(r#"{"ring":{"closed":{"ends":["#) && text.contains(r#"{"ring":{"even":{"pivot":"#));
    assert_eq!(text.parse::<proof::Proof>().and_then(|proof| proof.check()), Ok(()));
}

#[test]
fn one_thread_repeats_its_portfolio() {
    let (count, edges) = spliced(&[201, 99, 153], &mut Rng::with_seed(2));
    let tour = || match solve(&cycle_in(count, &edges), &auto()) {
        Outcome::Found(solution) => solution.tour().squares().collect::<Vec<_>>(),
        outcome => panic!("{outcome:?}"),
    };
    assert_eq!(tour(), tour());
}

/// Forced arcs alone decide these, so no search is made however large they are.
#[test]
fn an_acyclic_graph_has_a_path_just_if_its_order_is_one() {
    let (count, mut rng) = (20_000, Rng::with_seed(3));
    let leaps: Edges =
        (0..4 * count).map(|_| rng.u32(..count - 2)).map(|a| (a, count.min(a + 3 + a % 50) - 1)).collect();
    for (gap, closed) in [(count, false), (count / 2, false), (count, true)] {
        let steps = (1..count).filter(|&to| to != gap).map(|to| (to - 1, to));
        let arcs = shuffled(count, &steps.chain(leaps.clone()).collect::<Edges>(), &mut rng);
        let problem =
            Problem::on_network(Network::directed(count.into(), &arcs).unwrap()).closed(closed).build().unwrap();
        let exists = gap == count && !closed;
        assert_eq!(decide(&problem, &Options { proof: true, ..auto() }), Some(exists));
        assert_eq!(propagated(&problem).map(|circuit| circuit.forced.len()), exists.then_some(2 * count as usize + 2));
    }
}

#[test]
fn repair_solves_large_cubic_graphs() {
    let mut rng = Rng::with_seed(4);
    let cycle = (0..5000).map(|from| (from, (from + 1) % 5000));
    let chords = shuffled(5000, &(0..2500).map(|pair| (2 * pair, 2 * pair + 1)).collect::<Edges>(), &mut rng);
    let edges = shuffled(5000, &cycle.chain(chords).collect::<Edges>(), &mut rng);
    assert_eq!(decide(&cycle_in(5000, &edges), &Options { engine: Engine::Repair, ..auto() }), Some(true));
}

/// Two fixed arcs leave one vertex, and propagation goes on forcing edges before it reports that vertex.
#[test]
fn a_third_forced_edge_gives_no_false_subtour() {
    let successors: [&[u32]; 6] = [&[3, 4, 5], &[2, 4], &[1, 4], &[1, 4, 5], &[3, 5], &[0, 2, 4]];
    let arcs: Edges = (0..).zip(successors).flat_map(|(from, all)| all.iter().map(move |&to| (from, to))).collect();
    let network = Network::new(6, &arcs, &[(3, 1), (3, 5)], true).expect("the arcs are in range");
    let problem = Problem::on_network(network).start(Network::square(1)).build().expect("a problem");
    assert_eq!(decide(&problem, &Options { proof: true, ..auto() }), Some(false));
}

#[test]
fn searches_that_share_clauses_reach_the_same_verdicts_with_less_work() {
    let mut work = [0; 2];
    for (n, shares) in [35, 37, 41].into_iter().flat_map(|n| [(n, false), (n, true)]) {
        let circuit = propagated(&cycle_in(2 * n, &petersen(n))).expect("nothing is forced");
        let start = |(seed, mailbox)| {
            let search = Cdcl::new(&circuit, None, Configuration::ALL[0], 1 << 24, Rng::with_seed(seed));
            if shares { search.sharing(mailbox) } else { search }
        };
        let mut searches: Vec<_> = (0..).zip(Mailbox::group(3)).map(start).collect();
        let mut turns = (0..).map(|turn| searches[turn % 3].run(2000, &Stop::never()).expect("nothing stops it"));
        let result = turns.find(|result| *result != SearchResult::Paused);
        assert_eq!(result == Some(SearchResult::Infeasible), n % 6 == 5, "GP({n}, 2)");
        work[usize::from(shares)] += searches.iter().map(Cdcl::work).sum::<u64>();
    }
    assert!(work[1] < work[0], "{work:?}");
}

/// Each graph is the square of a cycle. Its first 2-factor is all triangles.
#[test]
fn rotations_join_triangles_into_a_cycle() {
    for count in (9..200).step_by(9) {
        let edges = Edges::from_iter((0..count).flat_map(|from| [1, 2].map(|by| (from, (from + by) % count))));
        let circuit = propagated(&cycle_in(count, &edges)).expect("nothing is forced");
        let triangles = Factor::from_edges(&circuit, edges.iter().copied().filter(|(a, b)| a / 3 == b / 3));
        let mut rotations =
            Rotations::new(&circuit.graph, count, &triangles, Rng::with_seed(0), &Stop::never()).unwrap();
        let cycle = (0..1000).find_map(|_| rotations.run(20_000, &Stop::never()).unwrap());
        assert!(cycle.is_some_and(|cycle| is_cycle(&circuit, cycle.edges().collect())), "{count} vertices");
    }
}
