//! Every infeasible answer has a proof that the checker accepts, and nothing passes as a proof of a problem that has a
//! tour. The checker and the engines share no code, so their formulas and their verdicts are also compared here.

use std::collections::BTreeSet;

use fastrand::Rng;
use ktour_cnf::{Formula, Sink};
use ktour_engines::presolve::{Journal, geometric, propagate};
use ktour_graph::{Circuit, Legend, MoveGraph};
use ktour_model::edge::EdgeFormula;
use ktour_problem::{Invariant, Problem, RuleKind, Square, Vertex};
use ktour_solve::{Encoding, Engine, Options, Outcome};
use ktour_stop::Stop;
use ktour_testkit::{has_tour, random_graph_problem_without, random_problem, random_problem_without};
use ktour_verify::proof::{self, Asymmetry, Clausal, Deduction, Inference, Obstruction, Pocket};
use ktour_verify::proof::{Proof, ProofError, Step, Subtour};

use crate::{at, auto, rectangle, solve, with_holes};

fn clausal() -> Options {
    Options { engine: Engine::Sat, encoding: Encoding::Edge, presolve: false, ..auto() }
}

fn proof_of(problem: &Problem, options: &Options) -> Option<Proof> {
    match solve(problem, &Options { proof: true, ..options.clone() }) {
        Outcome::Impossible(reason) => Some(reason.proof().expect("a proof was asked for").clone()),
        _ => None,
    }
}

fn text(proof: &Proof) -> String {
    let mut bytes = Vec::new();
    proof.write(&mut bytes).expect("memory takes it");
    String::from_utf8(bytes).expect("JSON is UTF-8")
}

fn check(text: &str) -> Result<(), ProofError> {
    text.parse::<Proof>()?.check()
}

fn formula_of(problem: &Problem, directed: bool, steps: &[Step]) -> Result<Clausal, ProofError> {
    proof::formula_of(&proof::assemble(problem, directed, steps.to_vec()), &Stop::never())
}

fn accepts(problem: &Problem, step: Step) -> bool {
    proof::assemble(problem, false, vec![step]).check().is_ok()
}

/// A problem of any kind that has proofs. A third are to have a symmetric drawing, which is rare otherwise.
fn any_problem(rng: &mut Rng, max_squares: u32) -> Problem {
    let problem = random_problem_without(rng, max_squares.into(), &[RuleKind::Magic]);
    let invariant = Invariant::ALL[rng.usize(..Invariant::ALL.len())];
    match rng.u8(..6) {
        0 => random_graph_problem_without(rng, max_squares, &[]),
        1 | 2 => problem.to_builder().invariant(invariant).build().unwrap_or(problem),
        _ => problem,
    }
}

/// A knight's board that is often long enough to be shortened, with random ends.
fn long_board(rng: &mut Rng) -> Option<Problem> {
    let (short, long) = (rng.u64(3..6), rng.u64(15..90));
    let (rows, cols) = if rng.bool() { (short, long) } else { (long, short) };
    let mut builder = rectangle(rows, cols).closed(rng.u8(..4) == 0);
    if rng.bool() {
        builder = builder.start(Square::new(rng.u64(..rows), rng.u64(..cols)));
    }
    if rng.bool() {
        builder = builder.end(Square::new(rng.u64(..rows), rng.u64(..cols)));
    }
    builder.build().ok()
}

/// Some of the vertices below `len`, ascending.
fn random_set(rng: &mut Rng, len: Vertex) -> Vec<Vertex> {
    let share = rng.u32(1..=len);
    (0..len).filter(|_| rng.u32(..len) < share).collect()
}

/// Up to `most` vertices of `window`, ascending.
fn small_set(rng: &mut Rng, window: &[Vertex], most: usize) -> Vec<Vertex> {
    let set: BTreeSet<_> = (0..rng.usize(1..=most)).filter_map(|_| rng.choice(window).copied()).collect();
    set.into_iter().collect()
}

fn random_obstruction(rng: &mut Rng, len: Vertex, vertex: Vertex, depth: u8) -> Obstruction {
    use Obstruction::{Colours, EndsApart, EvenSubtours, FewSquares, FourLines, Narrow};
    match rng.u8(..10) {
        0 => Obstruction::FewMoves(vertex),
        1 => Obstruction::Overfull(vertex),
        2 => Obstruction::Subtour(vertex),
        3 => Obstruction::Separator(random_set(rng, len)),
        4 => Obstruction::Shortage { needy: random_set(rng, len), supply: random_set(rng, len) },
        5 => Obstruction::Pockets(random_pockets(rng, len, depth)),
        6 | 7 => {
            let (needy, supply) = random_set(rng, len).into_iter().partition(|_| rng.bool());
            Obstruction::OddShortage { needy, supply }
        }
        8 => Obstruction::WeightedCuts {
            weights: random_set(rng, len).into_iter().map(|vertex| (vertex, rng.i64(-2..3))).collect(),
            cuts: (0..rng.usize(..3)).map(|_| (random_set(rng, len), rng.u32(..4))).collect(),
        },
        _ => [Colours, EndsApart, EvenSubtours, FewSquares, FourLines, Narrow][rng.usize(..6)].clone(),
    }
}

fn random_deduction(rng: &mut Rng, len: Vertex, depth: u8) -> Deduction {
    let (a, b) = (rng.u32(..len), rng.u32(..len));
    match rng.u8(..5) {
        0 => Deduction::TwoMoves(a),
        1 => Deduction::Full(a),
        2 => Deduction::Shortcut(a, b),
        3 => Deduction::Weights(vec![(a, rng.i64(-2..3)), (b, rng.i64(-2..3))]),
        _ => Deduction::Pockets(random_pockets(rng, len, depth)),
    }
}

/// Up to three pockets, with others nested in them down to `depth`.
fn random_pockets(rng: &mut Rng, len: Vertex, depth: u8) -> Vec<Pocket> {
    let Some(depth) = depth.checked_sub(1) else { return Vec::new() };
    let count = [1, 1, 1, 2, 2, 3][rng.usize(..6)];
    let pocket = |_| {
        let squares = small_set(rng, &Vec::from_iter(0..len), 2);
        let deductions = (0..rng.usize(..3) / 2).map(|_| random_deduction(rng, len, depth)).collect();
        // A dead end is the likeliest pocket to be a true one.
        let obstruction = if rng.bool() {
            Obstruction::FewMoves(squares[0])
        } else {
            random_obstruction(rng, len, squares[0], depth)
        };
        Pocket { obstruction, squares, deductions }
    };
    (0..count).map(pocket).collect()
}

fn random_subtour(rng: &mut Rng, len: Vertex) -> Subtour {
    let all = Vec::from_iter(0..len);
    let (own, other) = (small_set(rng, &all, 2), small_set(rng, &all, 2));
    if rng.bool() {
        Subtour::Closed { ends: [rng.u32(..len), rng.u32(..len)], inner: own }
    } else {
        Subtour::Even { pivot: own[0], mates: small_set(rng, &other, 3), own, other }
    }
}

/// The names of a step's variant and of the variant within it, such as `Deduce Full`.
fn kind(step: &Step) -> String {
    let debug = format!("{step:?}");
    let words = debug.split(|letter: char| !letter.is_alphabetic()).filter(|word| word.starts_with(char::is_uppercase));
    words.take(2).collect::<Vec<_>>().join(" ")
}

fn is_satisfiable(clausal: &Clausal) -> bool {
    ktour_backend::refute(&clausal.formula, &Stop::never()).expect("the solver ends").is_none()
}

#[test]
fn every_infeasible_answer_of_every_engine_has_a_proof_that_survives_as_text() {
    let by_steps = Options { encoding: Encoding::Step, ..clausal() };
    let mut proofs = 0;
    for seed in 0..1500 {
        let problem = random_problem(&mut Rng::with_seed(seed), 14);
        for options in [auto(), clausal(), by_steps.clone()].iter().take(if seed < 200 { 3 } else { 2 }) {
            let Some(proof) = proof_of(&problem, options) else { continue };
            assert_eq!((check(&text(&proof)), proof.problem()), (Ok(()), &problem), "seed {seed}");
            proofs += 1;
        }
    }
    assert!(proofs > 1000);
}

#[test]
fn no_proof_holds_for_a_problem_that_has_a_tour() {
    let problems: Vec<_> = (0..700).map(|seed| random_problem(&mut Rng::with_seed(seed), 12)).collect();
    let (solvable, others): (Vec<_>, Vec<_>) = problems.iter().partition(|problem| has_tour(problem));
    assert!(solvable.len() > 100 && others.len() > 100);
    for proof in others.iter().flat_map(|problem| [auto(), clausal()].map(|options| proof_of(problem, &options))) {
        let proof = proof.expect("brute force found no tour");
        for problem in solvable.iter().filter(|it| it.square_count().abs_diff(proof.problem().square_count()) < 2) {
            for directed in [false, true] {
                let forged = proof::assemble(problem, directed, proof::steps(&proof).to_vec());
                assert!(forged.check().is_err(), "{}", text(&forged));
            }
        }
    }
}

/// Random steps are the checker's hardest test, since no engine's care stands behind them. Whatever it accepts must leave
/// the tour in place: an elimination still finds a cycle, and a formula still has a model.
#[test]
fn no_random_steps_refute_a_problem_that_has_a_tour() {
    let (mut accepted, mut kinds) = (0, BTreeSet::new());
    for seed in 0..1500 {
        let rng = &mut Rng::with_seed(seed);
        let (problem, directed) = (any_problem(rng, 8), rng.bool());
        if !has_tour(&problem) {
            continue;
        }
        let len = if directed { Circuit::exact(&problem) } else { Circuit::plain(&problem) }.0.graph.vertices().end;
        let assert_rejected = |steps: Vec<Step>| {
            let text = text(&proof::assemble(&problem, directed, steps));
            assert!(check(&text).is_err(), "{text}");
        };
        // Appends a step if the checker accepts it, which shows in its getting as far as the formula.
        let mut offer = |steps: &mut Vec<Step>, step: Step, then: &[Step]| {
            steps.push(step.clone());
            assert_rejected(steps.clone());
            if formula_of(&problem, directed, &[steps, then].concat()).is_ok() {
                kinds.insert(kind(&step));
                accepted += usize::from(matches!(step, Step::Deduce(_)));
            } else {
                steps.pop();
            }
        };
        let mut steps = Vec::new();
        for _ in 0..rng.usize(..100) {
            // One more than `len` also offers a vertex that does not exist.
            let vertex = rng.u32(..=len);
            assert_rejected([&steps[..], &[Step::Conclude(random_obstruction(rng, len + 1, vertex, 2))]].concat());
            offer(&mut steps, Step::Deduce(random_deduction(rng, len + 1, 2)), &[Step::Search(Some(Vec::new()))]);
        }
        assert_rejected([&steps[..], &[Step::Eliminate((0..len).collect())]].concat());
        for _ in 0..10 {
            let parts: Vec<_> = (0..rng.usize(1..3)).map(|_| small_set(rng, &Vec::from_iter(0..len), 6)).collect();
            let left = parts.iter().fold(len as usize, |left, part| (left + 1).saturating_sub(part.len()));
            assert_rejected(
                [&steps[..], &[Step::Contract(parts), Step::Eliminate((0..left as u32).collect())]].concat(),
            );
        }
        let search = match rng.u8(..3) {
            0 => Step::Search(Some(random_set(rng, len))),
            1 if !directed && problem.grid().is_some() => Step::SearchNumbered,
            _ => Step::Search(None),
        };
        offer(&mut steps, search, &[]);
        (0..10).for_each(|_| offer(&mut steps, Step::Cut(random_set(rng, len + 1)), &[]));
        (0..20).for_each(|_| offer(&mut steps, Step::Subtour(random_subtour(rng, len + 1).into()), &[]));
        assert!(is_satisfiable(&formula_of(&problem, directed, &steps).unwrap()), "{steps:?} {problem:?}");
        assert_rejected([&steps[..], &[Step::Infer(Inference::Lemma(Vec::new()))]].concat());
    }
    assert!(accepted > 1000, "{accepted}");
    let deductions = ["Deduce Full", "Deduce Pockets", "Deduce Shortcut", "Deduce TwoMoves", "Deduce Weights"];
    let clausal = ["Cut", "Search None", "Search Some", "SearchNumbered", "Subtour Closed", "Subtour Even"];
    assert_eq!(kinds, deductions.into_iter().chain(clausal).map(String::from).collect());
}

#[test]
fn no_search_of_a_shortened_board_refutes_a_long_one_that_has_a_tour() {
    let (rng, mut shortened) = (&mut Rng::with_seed(0), 0);
    let borrowed = proof_of(&rectangle(3, 10_000).start(at(2, 2)).end(at(2, 3)).build().unwrap(), &auto()).unwrap();
    assert_eq!(proof::steps(&borrowed)[0], Step::SearchShortened);
    for _ in 0..200 {
        let Some(problem) = long_board(rng).filter(|it| matches!(solve(it, &auto()), Outcome::Found(_))) else {
            continue;
        };
        let (circuit, _, window) = geometric::shortened(&problem).unwrap();
        let mut steps = vec![Step::SearchShortened];
        for _ in 0..20 {
            // A cut may stray from the window, and must then be rejected.
            let cut =
                ktour_graph::ball(rng.choice(&window).copied(), rng.usize(2..30), |at| circuit.graph.adjacent_to(at));
            let is_within = cut.iter().all(|vertex| window.contains(vertex));
            steps.push(Step::Cut(BTreeSet::from_iter(cut).into_iter().collect()));
            if formula_of(&problem, false, &steps).is_ok() { assert!(is_within) } else { _ = steps.pop() }
        }
        assert!(is_satisfiable(&formula_of(&problem, false, &steps).unwrap()), "{steps:?} {problem:?}");
        assert!(proof::assemble(&problem, false, proof::steps(&borrowed).to_vec()).check().is_err(), "{problem:?}");
        shortened += usize::from(window.len() < circuit.graph.len() && steps.len() > 1);
    }
    assert!(shortened > 30, "{shortened}");
}

/// Asserts that the checker derives from `steps`, and from some random cuts, the formula that the engines write.
fn assert_same_formula(rng: &mut Rng, circuit: &Circuit, legend: &Legend, window: &[Vertex], proof: &Proof) {
    let (problem, directed, mut steps) = (proof.problem(), legend.is_directed(), proof::steps(proof).to_vec());
    let (edges, mut formula) = (EdgeFormula::new(circuit, window), Formula::default());
    edges.edges().iter().for_each(|_| _ = formula.fresh());
    edges.add_degrees(&mut formula, &Stop::never()).expect("nothing stops it");
    edges.add_symmetry(legend, &mut formula);
    for _ in 0..3 {
        let cut = small_set(rng, window, 12);
        let is_added = edges.add_cut(&cut, &mut formula);
        steps.push(Step::Cut(cut));
        assert_eq!(formula_of(problem, directed, &steps).is_ok(), is_added, "{steps:?} {problem:?}");
        steps.truncate(steps.len() - usize::from(!is_added));
    }
    let checked = formula_of(problem, directed, &steps).expect("each step was accepted");
    assert_eq!((&checked.edges[..], checked.formula.variable_count()), (edges.edges(), formula.variable_count()));
    assert!(checked.formula.clauses().eq(formula.clauses()), "{steps:?} {problem:?}");
}

#[test]
fn the_checker_and_the_engines_write_the_same_formula() {
    let (rng, mut directed_and_symmetric) = (&mut Rng::with_seed(1), 0);
    for _ in 0..3000 {
        let problem = any_problem(rng, 24);
        let ((mut circuit, legend), mut journal) = (Circuit::exact(&problem), Journal::default());
        if rng.bool() && propagate(&mut circuit, &mut journal, &Stop::never()).is_err() {
            continue;
        }
        let vertices = circuit.graph.vertices();
        let window = if rng.bool() { vertices.collect() } else { random_set(rng, vertices.end) };
        let steps = journal.deductions().cloned().map(Step::Deduce).chain([Step::Search(Some(window.clone()))]);
        let proof = proof::assemble(&problem, legend.is_directed(), steps.collect());
        assert_same_formula(rng, &circuit, &legend, &window, &proof);
        directed_and_symmetric += usize::from(legend.is_directed() && problem.invariant().is_some());
    }
    assert!(directed_and_symmetric > 30, "{directed_and_symmetric}");
    for _ in 0..100 {
        let Some(problem) = long_board(rng) else { continue };
        let (circuit, legend, window) = geometric::shortened(&problem).unwrap();
        let proof = proof::assemble(&problem, false, vec![Step::SearchShortened]);
        assert_same_formula(rng, &circuit, &legend, &window, &proof);
    }
}

#[test]
fn the_checker_and_the_engines_agree_on_witnesses_that_need_no_graph() {
    use Asymmetry::{Ends, FixedSquares, Holes, NoPivot, OpenQuarterTurn, Parity};
    use Obstruction::{Colours, EndsApart, FewSquares, FourLines, Narrow};
    let (rng, mut kinds) = (&mut Rng::with_seed(2), BTreeSet::new());
    for _ in 0..6000 {
        let problem = any_problem(rng, 42);
        let obstructions = [FewSquares, EndsApart, Colours, Narrow, FourLines].into_iter();
        let mut found: Vec<_> = obstructions.filter(|it| geometric::holds(it, &problem)).map(Step::Conclude).collect();
        let mut asymmetries = [Holes, OpenQuarterTurn, Ends, FixedSquares, NoPivot, Parity].into_iter();
        let asymmetry = asymmetries.find(|&reason| accepts(&problem, Step::Asymmetry(reason)));
        assert_eq!(geometric::find_asymmetry(&problem), asymmetry, "{problem:?}");
        found.extend(asymmetry.map(Step::Asymmetry));
        if problem.grid().is_some() {
            let apart = geometric::find_apart(&problem, &MoveGraph::new(&problem), &Stop::never()).unwrap();
            let clues = problem.known_steps();
            let mut pairs = clues.iter().zip(clues.iter().cycle().skip(1));
            let accepted = pairs.find(|(from, to)| accepts(&problem, Step::CluesApart(from.0, to.0)));
            assert_eq!(apart, accepted.map(|(&from, &to)| [from, to]), "{problem:?}");
            found.extend(apart.map(|[from, to]| Step::CluesApart(from.0, to.0)));
        }
        for step in found {
            kinds.insert(kind(&step));
            assert!(accepts(&problem, step), "{problem:?}");
        }
    }
    assert_eq!(kinds.len(), 5 + 6 + 1, "{kinds:?}");
}

#[test]
fn a_proof_cut_short_is_rejected_and_a_damaged_one_never_panics() {
    let proof = text(&proof_of(&rectangle(3, 8).closed(true).build().unwrap(), &clausal()).unwrap());
    assert!(proof.contains("\"cut\"") && proof.contains("\"lemma\""));
    for length in 1..proof.trim_end().len() {
        assert!(matches!(check(&proof[..length]), Err(ProofError::Rejected { .. })), "{}", &proof[..length]);
    }
    let (mut rng, mut rejected) = (Rng::with_seed(0), 0);
    for _ in 0..3000 {
        let mut bytes = proof.clone().into_bytes();
        let place = rng.usize(..bytes.len());
        bytes[place] = *rng.choice(b"0123456789-,[]{}\"\n x").unwrap();
        rejected += usize::from(check(&String::from_utf8(bytes).unwrap()).is_err());
    }
    assert!(rejected > 2500, "{rejected}");
}

#[test]
fn a_local_reason_has_a_small_proof_on_a_large_board() {
    let holes = [(48, 49), (48, 51), (49, 48), (49, 52), (51, 48), (52, 49)];
    let balance = |row, col| row == 10 && col < 24 && col % 2 == 0;
    let board = with_holes(200, 200, |r, c| {
        holes.contains(&(r, c)) || holes.map(|(a, b)| (103 - a, 103 - b)).contains(&(r, c)) || balance(r, c)
    });
    let proof = proof_of(&board.closed(true).build().unwrap(), &auto()).unwrap();
    assert!(matches!(proof::steps(&proof), [Step::Deduce(_), Step::Deduce(_), Step::Conclude(_)]), "{}", text(&proof));
}

#[test]
fn leapers_and_thin_boards_are_refuted_with_proofs() {
    let leaper = |side, piece: &str| rectangle(side, side).piece(piece.parse().unwrap());
    for problem in [leaper(11, "giraffe"), leaper(13, "zebra"), rectangle(4, 50).start(at(2, 9)), rectangle(3, 6)] {
        assert_eq!(proof_of(&problem.build().unwrap(), &auto()).unwrap().check(), Ok(()));
    }
}
