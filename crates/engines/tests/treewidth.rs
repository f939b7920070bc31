//! The dynamic program against brute force, and on graphs whose answers are known.

use ktour_engines::treewidth::{Decomposition, DpResult, DynamicProgram};
use ktour_graph::Circuit;
use ktour_graph::Graph;
use ktour_problem::{Network, Problem, Vertex};
use ktour_stop::Stop;
use ktour_verify::proof::{Step, assemble};

fn circuit(len: u32, edges: impl IntoIterator<Item = (Vertex, Vertex)>) -> Circuit {
    Circuit { graph: Graph::from_edges(len as usize, edges), forced: Vec::new(), colours: None }
}

fn petersen(n: u32) -> Circuit {
    circuit(2 * n, (0..n).flat_map(|i| [(i, (i + 1) % n), (i, n + i), (n + i, n + (i + 2) % n)]))
}

fn grid(rows: u32, cols: u32) -> Circuit {
    let across = (0..rows * cols).filter(|v| v % cols > 0).map(|v| (v - 1, v));
    circuit(rows * cols, across.chain((cols..rows * cols).map(|v| (v - cols, v))))
}

fn is_answer(circuit: &Circuit, cycle: &[Vertex]) -> bool {
    let edges: Vec<_> = cycle.iter().zip(cycle.iter().cycle().skip(1)).map(|(&a, &b)| (a.min(b), a.max(b))).collect();
    let mut sorted = cycle.to_vec();
    sorted.sort_unstable();
    cycle.len() >= 3
        && sorted.into_iter().eq(circuit.graph.vertices())
        && edges.iter().all(|&(a, b)| circuit.graph.adjacent(a, b))
        && circuit.forced.iter().all(|edge| edges.contains(edge))
}

fn extends(circuit: &Circuit, path: &[Vertex]) -> bool {
    let mut onward = circuit.graph.neighbours(path[path.len() - 1]).iter().filter(|next| !path.contains(next));
    (path.len() == circuit.graph.len() && is_answer(circuit, path))
        || onward.any(|&next| extends(circuit, &[path, &[next]].concat()))
}

fn start(circuit: &Circuit, memory: u64) -> DynamicProgram {
    DynamicProgram::new(Decomposition::find(circuit, 8, &Stop::never()).expect("its treewidth is small"), memory)
}

fn has_cycle(circuit: &Circuit, slice: u64) -> bool {
    let mut run = start(circuit, 1 << 30);
    loop {
        match run.advance(slice, &Stop::never()).expect("nothing stops it") {
            DpResult::Cycle(cycle) => {
                assert!(is_answer(circuit, &cycle), "{circuit:?} {cycle:?}");
                return true;
            }
            DpResult::Refuted(_) => return false,
            DpResult::Paused => {}
            DpResult::TooLarge => panic!("{circuit:?}"),
        }
    }
}

#[test]
fn random_graphs_agree_with_brute_force() {
    let (mut rng, mut answers) = (fastrand::Rng::with_seed(7), [0; 2]);
    for _ in 0..3000 {
        let len = rng.u32(1..=12);
        let pairs = (0..len).flat_map(|b| (0..b).map(move |a| (a, b)));
        let mut circuit = circuit(len, pairs.filter(|_| rng.u32(..len) < 4));
        circuit.forced = circuit.graph.edges().filter(|_| rng.u32(..10) == 0).collect();
        let found = has_cycle(&circuit, 1 << rng.u32(..20));
        assert_eq!(found, extends(&circuit, &[0]), "{circuit:?}");
        answers[usize::from(found)] += 1;
    }
    assert!(answers.iter().all(|&count| count > 500), "{answers:?}");
}

/// Robertson's theorem.
#[test]
fn generalised_petersen_graphs_lack_a_cycle_just_at_five_modulo_six() {
    for n in (5..40).chain(99..104) {
        assert_eq!(has_cycle(&petersen(n), u64::MAX), n % 6 != 5, "{n}");
    }
}

#[test]
fn grids_have_a_cycle_just_if_they_are_even() {
    for (rows, cols) in [(7, 9), (8, 9), (9, 9), (5, 1001), (6, 1001)] {
        assert_eq!(has_cycle(&grid(rows, cols), 100_000), rows % 2 == 0, "{rows}x{cols}");
    }
}

#[test]
fn a_wide_graph_is_decided_where_forced_edges_leave_few_rows() {
    let mut rng = fastrand::Rng::with_seed(8);
    let mut ends = Vec::from_iter(0..300);
    rng.shuffle(&mut ends);
    let cycle = (0..300).map(|v| (v, (v + 1) % 300));
    let mut planted = circuit(300, cycle.chain(ends.chunks(2).map(|pair| (pair[0], pair[1]))));
    planted.forced = (1..300).filter(|v| v % 4 > 0).map(|v| (v - 1, v)).collect();
    assert!(Decomposition::find(&planted, 8, &Stop::never()).is_some_and(|found| found.width() > 32));
    assert!(has_cycle(&planted, 10_000));
}

#[test]
fn the_checker_accepts_the_order_that_refutes_a_graph() {
    // Each petal is a star, whose leaves lie on one cycle of 51 and one of 102.
    let flower = (0..51).flat_map(|i| [(i, 51 + i), (i, 102 + i), (i, 153 + i), (51 + i, 51 + (i + 1) % 51)]);
    let snark = circuit(204, flower.chain((0..102).map(|i| (102 + i, 102 + (i + 1) % 102))));
    for circuit in [petersen(5), petersen(101), snark] {
        let Ok(DpResult::Refuted(order)) = start(&circuit, 1 << 30).advance(u64::MAX, &Stop::never()) else {
            panic!("{circuit:?}")
        };
        let network = Network::undirected(order.len() as u64, &Vec::from_iter(circuit.graph.edges())).unwrap();
        let problem = Problem::on_network(network).closed(true).build().unwrap();
        assert_eq!(assemble(&problem, false, vec![Step::Eliminate(order)]).check(), Ok(()));
    }
}

#[test]
fn limits_are_kept() {
    assert!(Decomposition::find(&grid(100, 100), 8, &Stop::never()).is_none());
    assert_eq!(start(&grid(10, 10), 10_000).advance(u64::MAX, &Stop::never()), Ok(DpResult::TooLarge));
    let mut run = start(&grid(16, 16), 1 << 30);
    assert_eq!(run.advance(50_000, &Stop::never()), Ok(DpResult::Paused));
    assert!(run.work() < 60_000);
    assert!(run.advance(u64::MAX, &Stop::after(std::time::Duration::ZERO)).is_err());
}
