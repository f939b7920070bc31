//! The inner loops of construction, repair and verification. Run with `cargo bench -p ktour-engines`.

#![expect(clippy::unwrap_used, reason = "a failure is a failed benchmark")]

use std::num::NonZeroUsize;

use divan::Bencher;
use divan::counter::ItemsCount;
use fastrand::Rng;
use ktour_engines::construct::Constructor;
use ktour_engines::repair::lattice::LatticeRepair;
use ktour_engines::repair::{Factor, Joiner, complete_factor};
use ktour_graph::Circuit;
use ktour_problem::{Board, Problem};
use ktour_stop::Stop;
use ktour_verify::{Runs, Tour, verify_runs};

fn main() {
    divan::main();
}

fn closed(side: u64) -> Problem {
    Problem::builder(Board::new(side, side).unwrap()).closed(true).build().unwrap()
}

fn per_square<'a, 'b>(bencher: Bencher<'a, 'b>, side: u64) -> Bencher<'a, 'b> {
    bencher.counter(ItemsCount::new(side * side))
}

fn two_factor(circuit: &Circuit) -> Factor {
    let mut factor = Factor::new(circuit);
    let inside = circuit.graph.vertices().end;
    complete_factor(circuit, &mut factor, inside, &mut Rng::with_seed(0), &Stop::never()).unwrap();
    factor
}

fn construct(problem: &Problem) -> Runs {
    let mut constructor = Constructor::for_problem(problem, Rng::with_seed(0)).unwrap();
    (0..100).find_map(|_| constructor.attempt(&Stop::never()).unwrap()).unwrap()
}

#[divan::bench(args = [50, 300], sample_count = 10)]
fn matching(bencher: Bencher, side: u64) {
    let circuit = Circuit::plain(&closed(side)).0;
    per_square(bencher, side).bench(|| two_factor(&circuit));
}

#[divan::bench(args = [50, 300], sample_count = 10)]
fn joining(bencher: Bencher, side: u64) {
    let (circuit, stop) = (Circuit::plain(&closed(side)).0, Stop::never());
    let factor = two_factor(&circuit);
    per_square(bencher, side)
        .with_inputs(|| factor.clone())
        .bench_values(|factor| Joiner::new(&circuit.graph, factor, Rng::with_seed(0), &stop)?.run(u64::MAX, &stop));
}

#[divan::bench(args = [300, 1000], sample_count = 5)]
fn repair_by_tiles(bencher: Bencher, side: u64) {
    let problem = closed(side);
    let lattice = LatticeRepair::new(&problem).unwrap();
    per_square(bencher, side).bench(|| lattice.attempt(NonZeroUsize::MIN, &mut Rng::with_seed(0), &Stop::never()));
}

#[divan::bench(args = [1000, 10_000], sample_count = 10)]
fn construction(bencher: Bencher, side: u64) {
    let problem = closed(side);
    per_square(bencher, side).bench(|| construct(&problem));
}

#[divan::bench(args = [1000, 10_000], sample_count = 10)]
fn verifying_runs(bencher: Bencher, side: u64) {
    let problem = closed(side);
    let runs = construct(&problem);
    per_square(bencher, side)
        .with_inputs(|| runs.clone())
        .bench_values(|runs| verify_runs(&problem, runs, &Stop::never()));
}

#[divan::bench(args = [1000], sample_count = 10)]
fn verifying_squares(bencher: Bencher, side: u64) {
    let problem = closed(side);
    let runs = construct(&problem);
    per_square(bencher, side).bench(|| Tour::verify(&problem, runs.squares()));
}
