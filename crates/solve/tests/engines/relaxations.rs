//! The arguments that relax a Hamiltonian cycle: to a 2-factor, to a fractional tour, and to a tour of the rooms of a
//! floor plan. Brute force or a complete search judges each, and the checker must accept its witness.

use fastrand::Rng;
use ktour_engines::Halt;
use ktour_engines::presolve::parts::{Expansion, Skeleton, find_parts};
use ktour_engines::presolve::{Journal, Relaxed, SubtourLp, propagate, test_parity};
use ktour_engines::repair::{Factor, complete_factor};
use ktour_graph::{Circuit, cycle_problem, cycle_vertices};
use ktour_problem::{Network, Problem};
use ktour_solve::{Engine, Options, Outcome, ReasonKind};
use ktour_stop::Stop;
use ktour_testkit::{has_tour, random_graph_problem};
use ktour_verify::proof::{self, Obstruction, Proof, Step};

use crate::graphs::{Edges, cubic, is_cycle};
use crate::{auto, rectangle, solve, with_holes};

/// A problem's circuit after propagation, with the steps of a proof that lead there.
struct Propagated<'a> {
    problem: &'a Problem,
    circuit: Circuit,
    inside: u32,
    is_directed: bool,
    steps: Vec<Step>,
}

impl<'a> Propagated<'a> {
    fn new(problem: &'a Problem) -> Option<Self> {
        let ((mut circuit, legend), mut journal) = (Circuit::exact(problem), Journal::default());
        propagate(&mut circuit, &mut journal, &Stop::never()).ok()?;
        let steps = journal.deductions().cloned().map(Step::Deduce).collect();
        Some(Self { problem, circuit, inside: legend.inside(), is_directed: legend.is_directed(), steps })
    }

    fn is_refuted_by(&self, obstruction: &Obstruction) -> bool {
        let steps = [&self.steps[..], &[Step::Conclude(obstruction.clone())]].concat();
        proof::assemble(self.problem, self.is_directed, steps).check().is_ok()
    }

    fn two_factor(&self, rng: &mut Rng) -> Result<Factor, Obstruction> {
        let mut factor = Factor::new(&self.circuit);
        match complete_factor(&self.circuit, &mut factor, self.inside, rng, &Stop::never()) {
            Ok(()) => Ok(factor),
            Err(Halt::Obstructed(obstruction)) => Err(obstruction),
            Err(Halt::Stopped(stopped)) => panic!("{stopped}"),
        }
    }
}

fn proof_text(problem: &Problem) -> (ReasonKind, String) {
    let Outcome::Impossible(reason) = solve(problem, &Options { proof: true, ..auto() }) else { panic!("{problem:?}") };
    let mut text = Vec::new();
    reason.proof().expect("a proof was asked for").write(&mut text).expect("memory takes it");
    let text = String::from_utf8(text).expect("JSON is UTF-8");
    assert_eq!(text.parse::<Proof>().and_then(|proof| proof.check()), Ok(()));
    (reason.kind(), text)
}

/// Either outcome is its own certificate, so the graphs can be too large for brute force.
#[test]
fn every_graph_gets_a_two_factor_or_a_barrier_that_the_checker_accepts() {
    let (mut factors, mut barriers) = (0, 0);
    for seed in 0..6000 {
        let rng = &mut Rng::with_seed(seed);
        // Triangles hang on a few hubs, which often cannot give all of them their parity.
        let (hubs, triangles) = (rng.u32(1..6), rng.u32(2..14));
        let (count, corner) = (hubs + 3 * triangles, |triangle, at: u32| hubs + 3 * triangle + at % 3);
        let mut edges = Edges::new();
        for (triangle, at) in (0..triangles).flat_map(|triangle| (0..3).map(move |at| (triangle, at))) {
            let reach = if rng.u8(..4) == 0 { count } else { hubs };
            edges.extend([corner(triangle, at + 1), rng.u32(..reach)].map(|other| (corner(triangle, at), other)));
        }
        edges.extend(cubic(2 * rng.u32(..=count / 4), rng));
        let fixed = Edges::from_iter(edges.iter().copied().filter(|(a, b)| a != b && rng.u8(..12) == 0));
        let network = Network::new(count.into(), &edges, &fixed, false).unwrap();
        let problem = Problem::on_network(network).closed(seed % 4 > 0).build().unwrap();
        let Some(propagated) = Propagated::new(&problem) else { continue };
        let Circuit { graph, forced, .. } = &propagated.circuit;
        match propagated.two_factor(rng) {
            Ok(factor) => {
                assert!(factor.edges().count() == graph.len() && factor.edges().all(|(a, b)| graph.adjacent(a, b)));
                assert!(forced.iter().all(|&(a, b)| factor.uses(a, b)), "seed {seed}");
                factors += 1;
            }
            Err(obstruction) => {
                assert!(propagated.is_refuted_by(&obstruction), "seed {seed}: {obstruction:?}");
                barriers += usize::from(matches!(obstruction, Obstruction::OddShortage { .. }));
            }
        }
    }
    assert!(factors > 1000 && barriers > 20, "{factors} {barriers}");
}

#[test]
fn the_subtour_relaxation_refutes_only_what_has_no_tour() {
    let (mut refuted, mut with_cuts, mut feasible) = (0, 0, 0);
    for seed in 0..8000 {
        let problem = random_graph_problem(&mut Rng::with_seed(seed), 12);
        let Some(propagated) = Propagated::new(&problem) else { continue };
        let mut relaxation = SubtourLp::new(&propagated.circuit);
        let mut rounds = (0..200).map(|_| relaxation.round(&Stop::never()).unwrap());
        match rounds.find(|relaxed| *relaxed != Relaxed::Undecided) {
            Some(Relaxed::Refuted(obstruction)) => {
                assert!(propagated.is_refuted_by(&obstruction) && !has_tour(&problem), "seed {seed}");
                with_cuts +=
                    usize::from(matches!(obstruction, Obstruction::WeightedCuts { cuts, .. } if !cuts.is_empty()));
                refuted += 1;
            }
            relaxed => feasible += usize::from(relaxed.is_some()),
        }
    }
    assert!(refuted > 20 && with_cuts > 5 && feasible > 1000, "{refuted} {with_cuts} {feasible}");
}

#[test]
fn a_long_leaper_is_refuted_by_a_weighted_count() {
    let (kind, text) = proof_text(&rectangle(24, 24).piece("2,7".parse().unwrap()).build().unwrap());
    assert!(kind == ReasonKind::WeightedCount && text.starts_with(r#"{"ktour-proof":2,"#), "{kind:?}");
}

#[test]
fn the_parity_argument_holds_just_where_the_checker_accepts_it_and_never_of_a_graph_with_a_cycle() {
    let mut refuted = 0;
    for seed in 0..6000 {
        let rng = &mut Rng::with_seed(seed);
        // The successor of each vertex in two permutations, which differ by cycles that are mostly of odd length.
        let count = rng.usize(4..13);
        let [mut first, mut order] = [(); 2].map(|()| Vec::from_iter(0..count as u32));
        [&mut first, &mut order].into_iter().for_each(|vertices| rng.shuffle(vertices));
        let mut arcs = Edges::from_iter((0..).zip(first.iter().copied()));
        for cycle in order.chunks([2, 3, 3, 3, 5][rng.usize(..5)]) {
            arcs.extend(cycle.iter().zip(cycle.iter().cycle().skip(1)).map(|(&from, &by)| (from, first[by as usize])));
        }
        let problem =
            Problem::on_network(Network::directed(count as u64, &arcs).unwrap()).closed(true).build().unwrap();
        let Some(propagated) = Propagated::new(&problem) else { continue };
        let Ok(factor) = propagated.two_factor(rng) else { continue };
        let holds = test_parity(&propagated.circuit, &factor).is_err();
        assert_eq!(holds, propagated.is_refuted_by(&Obstruction::EvenSubtours), "seed {seed}");
        assert!(!holds || !has_tour(&problem), "seed {seed}");
        refuted += usize::from(holds);
    }
    assert!(refuted > 100, "{refuted}");
}

/// A king's closed tour of square rooms behind walls one cell thick, each with a door that is open at these odds.
fn floor_plan(rooms: [u64; 2], side: u64, odds: f32, rng: &mut Rng) -> Problem {
    let (pitch, mut doors) = (side + 1, Vec::new());
    for (top, left) in (0..rooms[0]).flat_map(|row| (0..rooms[1]).map(move |col| (row * pitch, col * pitch))) {
        let both = [(top + rng.u64(..side), left + side), (top + side, left + rng.u64(..side))];
        doors.extend(both.into_iter().filter(|_| rng.f32() < odds));
    }
    let is_wall = |row, col| (row % pitch == side || col % pitch == side) && !doors.contains(&(row, col));
    let plan = with_holes(rooms[0] * pitch - 1, rooms[1] * pitch - 1, is_wall);
    plan.piece("king".parse().expect("a piece")).closed(true).build().expect("a problem")
}

#[test]
fn contracted_rooms_agree_with_a_search_of_the_whole_plan() {
    let mut outcomes = [0; 2];
    for seed in 0..80 {
        let rng = &mut Rng::with_seed(seed);
        let problem = floor_plan([2, rng.u64(2..5)], 4, 0.9, rng);
        let Some(Propagated { circuit, inside, .. }) = Propagated::new(&problem) else { continue };
        let parts = find_parts(&circuit, inside, &Stop::never()).unwrap();
        let cycle_of = |small: &Circuit| {
            let problem = cycle_problem(small.graph.len(), &Edges::from_iter(small.graph.edges()), &small.forced);
            match solve(&problem.unwrap(), &auto()) {
                Outcome::Found(found) => Some(cycle_vertices(found.tour().squares())),
                _ => None,
            }
        };
        let exists = decide_board(&problem);
        let skeleton = Skeleton::new(&circuit, &parts);
        match cycle_of(&skeleton.circuit).map(|cycle| skeleton.expand(&cycle, |part| Ok::<_, ()>(cycle_of(part)))) {
            None => assert!(!exists, "seed {seed}"),
            Some(Ok(Expansion::Cycle(cycle))) => assert!(exists && is_cycle(&circuit, cycle.edges().collect())),
            Some(_) => continue,
        }
        outcomes[usize::from(exists)] += usize::from(!parts.is_empty());
    }
    assert!(outcomes.iter().all(|&count| count > 5), "{outcomes:?}");
}

/// Whether the dynamic program finds a tour.
fn decide_board(problem: &Problem) -> bool {
    match solve(problem, &Options { engine: Engine::Treewidth, presolve: false, ..auto() }) {
        Outcome::Unknown(reason) => panic!("{reason}"),
        outcome => matches!(outcome, Outcome::Found(_)),
    }
}

/// The rooms are too wide for the dynamic program, and CDCL would try their insides in vain.
#[test]
fn nine_rooms_are_refuted_by_contraction_and_an_earlier_kind_of_proof_keeps_its_version() {
    let (_, text) = proof_text(&floor_plan([3, 3], 9, 1.0, &mut Rng::with_seed(0)));
    assert!(text.starts_with(r#"{"ktour-proof":2,"#) && text.contains(r#"{"contract":[["#));
    assert!(proof_text(&rectangle(4, 8).closed(true).build().unwrap()).1.starts_with(r#"{"ktour-proof":1,"#));
}
