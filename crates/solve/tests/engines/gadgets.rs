//! The look-ahead search on graphs that are built of gadgets, against dynamic programming and against a theorem.

use fastrand::Rng;
use ktour_engines::SearchResult;
use ktour_engines::gadgets::GadgetSearch;
use ktour_graph::Circuit;
use ktour_solve::{Engine, Options};
use ktour_stop::{Stop, Stopped, threads};

use crate::auto;
use crate::graphs::{Edges, cubic, cycle_in, decide, is_cycle, petersen, propagated, shuffled};

/// A graph whose first three vertices each lack one edge. It is a prism less one vertex, or a complete graph.
fn piece(is_prism: bool) -> (u32, Edges) {
    let prism = vec![(0, 1), (0, 3), (1, 4), (2, 3), (2, 4), (3, 4)];
    (5, if is_prism { prism } else { (0..5).flat_map(|a| (0..a).map(move |b| (a, b))).collect() })
}

/// Replaces each vertex of a cubic graph by its piece, or keeps it if it has none. Three edges leave each piece, so
/// a cycle passes through it once.
fn inflated(count: u32, edges: &Edges, mut piece_of: impl FnMut() -> Option<(u32, Edges)>) -> (u32, Edges) {
    let (mut total, mut all, mut ports) = (0, Edges::new(), Vec::new());
    for _ in 0..count {
        let (len, own) = piece_of().unwrap_or((1, Edges::new()));
        all.extend(own.into_iter().map(|(a, b)| (total + a, total + b)));
        ports.push((total..total + len).cycle());
        total += len;
    }
    let mut port = |vertex: u32| ports[vertex as usize].next().expect("the ports repeat");
    all.extend(edges.iter().map(|&(a, b)| (port(a), port(b))));
    (total, all)
}

/// Whether two threads that share the search find a cycle, which is checked. It is `None` if there is no search.
fn looks_ahead_to_a_cycle(circuit: &Circuit, rng: &mut Rng) -> Option<bool> {
    let search = GadgetSearch::new(circuit, rng, &Stop::never()).expect("nothing stops it")?;
    let stop = Stop::never().child();
    let run = |_| loop {
        match search.run(100, &stop).ok()? {
            SearchResult::Tour(edges) => {
                stop.raise(Stopped::Cancelled);
                assert!(is_cycle(circuit, edges));
                return Some(true);
            }
            SearchResult::Infeasible => return Some(false),
            SearchResult::Paused => {}
        }
    };
    let verdicts: Vec<_> = threads::each(0..2, run).into_iter().flatten().collect();
    assert!(verdicts.iter().all(|&verdict| verdict == verdicts[0]));
    Some(verdicts[0])
}

#[test]
fn it_agrees_with_treewidth_on_random_graphs_of_gadgets() {
    let mut answers = [0; 2];
    for seed in 0..180 {
        let rng = &mut Rng::with_seed(seed);
        let (count, outer) = match 2 * rng.u32(4..12) {
            count if seed % 3 == 0 => (count + 2, petersen(count / 2 + 1)),
            count => (count, cubic(count, rng)),
        };
        let mut random_piece = || {
            let (len, mut edges) = piece(rng.bool());
            edges.retain(|_| rng.u8(..40) > 0);
            (rng.u8(..8) > 0).then_some((len, edges))
        };
        let (count, edges) = inflated(count, &outer, &mut random_piece);
        let problem = cycle_in(count, &shuffled(count, &edges, rng));
        let Some(circuit) = propagated(&problem) else { continue };
        let Some(has_cycle) = looks_ahead_to_a_cycle(&circuit, rng) else { continue };
        assert_eq!(Some(has_cycle), decide(&problem, &Options { engine: Engine::Treewidth, ..auto() }), "seed {seed}");
        answers[usize::from(has_cycle)] += 1;
    }
    assert!(answers.iter().all(|&count| count > 10), "{answers:?}");
}

/// These have rotations, whose quotients are searched first, and whose cycles mostly lift to several subtours.
#[test]
fn it_knows_which_petersen_graphs_of_gadgets_have_a_cycle() {
    let (rng, mut searched) = (&mut Rng::with_seed(0), 0);
    for n in 5..30 {
        let (count, edges) = inflated(2 * n, &petersen(n), || Some(piece(false)));
        let circuit = propagated(&cycle_in(count, &shuffled(count, &edges, rng))).expect("nothing is forced");
        let verdict = looks_ahead_to_a_cycle(&circuit, rng);
        assert_ne!(verdict, Some(n % 6 == 5), "GP({n}, 2)");
        searched += usize::from(verdict.is_some());
    }
    assert!(searched > 20, "{searched}");
}
