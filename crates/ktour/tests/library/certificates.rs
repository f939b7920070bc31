//! Certificates, with the real VeriPB as their judge.

use std::collections::BTreeSet;
use std::fs::File;
use std::process::Command;

use fastrand::Rng;
use ktour::{Board, Encoding, Engine, Invariant, Network, Outcome, Problem, Proof, Solver, Square};
use ktour_testkit::{moves, random_graph_problem, random_problem, random_problem_without};

fn solver() -> Solver {
    Solver::new().threads(std::num::NonZeroUsize::MIN).proof(true)
}

fn proof_by(solver: &Solver, problem: &Problem) -> Option<Proof> {
    match solver.solve(problem) {
        Ok(Outcome::Impossible(reason)) => reason.proof().cloned(),
        _ => None,
    }
}

fn text_of(proof: &Proof) -> String {
    let mut text = Vec::new();
    proof.write(&mut text).unwrap();
    String::from_utf8(text).unwrap()
}

/// What VeriPB says of the certificate of `proof`, given the formula of `problem`.
fn judge(proof: &Proof, problem: &Problem) -> Result<(), String> {
    let (folder, mut text) = (tempfile::tempdir().unwrap(), Vec::new());
    let [formula, refutation] = ["formula.opb", "proof.pbp"].map(|name| folder.path().join(name));
    solver().encode_opb(problem).unwrap().write(&mut File::create(&formula).unwrap()).unwrap();
    solver().certify(proof).unwrap().write_proof(&mut text).unwrap();
    assert!(!text.windows(3).any(|bytes| bytes == b"\na "), "the proof adds an axiom");
    std::fs::write(&refutation, text).unwrap();
    let run = Command::new("veripb").args([formula, refutation]).env("RUST_BACKTRACE", "0").output();
    let run = run.expect("veripb is not on PATH: scripts/test.sh installs it");
    let [out, err] = [run.stdout, run.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    if run.status.success() && out.contains("s VERIFIED UNSATISFIABLE") && err.is_empty() { Ok(()) } else { Err(err) }
}

/// Certifies the proofs that these solvers give for some random problems, and says which steps they had.
fn certify_random(seed: u64, rounds: usize, solvers: &[Solver], draw: impl Fn(&mut Rng) -> Option<Problem>) -> String {
    let (mut rng, mut seen) = (Rng::with_seed(seed), BTreeSet::new());
    for problem in (0..rounds).filter_map(|_| draw(&mut rng)) {
        // The first solver is the quickest to find that there is a tour.
        let Some(first) = proof_by(&solvers[0], &problem) else { continue };
        for proof in solvers[1..].iter().filter_map(|solver| proof_by(solver, &problem)).chain([first]) {
            let text = text_of(&proof);
            assert_eq!(judge(&proof, &problem), Ok(()), "{text}");
            let words = text.lines().skip(1).flat_map(|line| line.split('"').skip(1).step_by(2));
            seen.extend(
                words.map(String::from).chain(text.contains("\"directed\":true,\"p").then(|| "directed".into())),
            );
        }
    }
    seen.into_iter().map(|word| format!("<{word}>")).collect()
}

#[track_caller]
fn assert_has(seen: &str, steps: &str) {
    assert_eq!(steps.split(' ').find(|step| !seen.contains(&format!("<{step}>"))), None, "{seen}");
}

fn each_method() -> [Solver; 4] {
    let bare = |engine| solver().engine(engine).presolve(false);
    [solver(), bare(Engine::Cdcl), bare(Engine::Sat).encoding(Encoding::Edge), bare(Engine::Treewidth)]
}

#[test]
fn veripb_accepts_the_proofs_of_random_boards() {
    let seen = certify_random(0, 300, &each_method(), |rng| Some(random_problem_without(rng, 12, &[])));
    assert_has(&seen, "colours few-moves separator short-circuit overfull two-moves cut lemma asymmetry directed");
}

#[test]
fn veripb_accepts_the_proofs_of_random_graphs() {
    let seen = certify_random(1, 300, &each_method(), |rng| Some(random_graph_problem(rng, 16)));
    assert_has(&seen, "few-moves overfull separator shortcut cut lemma directed");
}

#[test]
fn veripb_accepts_the_proofs_about_an_order_or_no_crossing() {
    let seen = certify_random(7, 500, &[solver()], |rng| {
        let plain = if rng.u8(..4) == 0 { random_graph_problem(rng, 7) } else { random_problem(rng, 9) };
        let mut squares = Vec::from_iter(plain.board().squares());
        rng.shuffle(&mut squares);
        let builder =
            solver().solve(&plain).is_ok_and(|it| matches!(it, Outcome::Found(_))).then(|| plain.to_builder())?;
        if rng.bool() { builder.uncrossed(true) } else { builder.through(squares.into_iter().take(5)) }.build().ok()
    });
    assert_has(&seen, "search-numbered lemma");
}

/// Sparse graphs in which every vertex has three edges or more get past the simple deductions.
#[test]
fn veripb_accepts_the_proofs_of_graphs_without_forced_edges() {
    let seen = certify_random(2, 1500, &each_method(), |rng| {
        let (count, mut edges) = (rng.u32(8..22), Vec::new());
        let hubs = rng.u32(1..count / 2);
        // Small cliques hang on a few hubs, and some of them are joined to each other.
        let mut first = hubs;
        while first < count {
            let clique = first..count.min(first + rng.u32(1..5));
            for a in clique.clone() {
                edges.extend((first..a).map(|b| (a, b)));
                let extra = 4u32.saturating_sub(clique.len() as u32).max(u32::from(rng.u8(..3) == 0));
                edges.extend((0..extra).map(|_| (a, if rng.u8(..4) > 0 { rng.u32(..hubs) } else { rng.u32(..count) })));
            }
            first = clique.end;
        }
        let problem = Problem::on_network(Network::undirected(count.into(), &edges).ok()?).closed(rng.bool());
        problem.build().ok().filter(|_| rng.u8(..6) == 0)
    });
    assert_has(&seen, "separator shortage pockets closed lemma eliminate");
}

#[test]
fn veripb_accepts_the_proofs_about_symmetric_drawings() {
    let seen = certify_random(3, 250, &each_method()[..3], |rng| {
        let invariant = rng.choice([Invariant::Rot180, Invariant::Rot90, Invariant::Mirror])?;
        random_problem_without(rng, 18, &[]).to_builder().invariant(invariant).build().ok()
    });
    assert_has(&seen, "holes open-quarter-turn ends fixed-squares no-pivot parity cut");
}

/// With two given moves, the clauses of a search say in which direction the image of each move is made.
#[test]
fn veripb_accepts_searches_among_directed_symmetric_drawings() {
    let by_sat = solver().engine(Engine::Sat).encoding(Encoding::Edge).presolve(false);
    let seen = certify_random(5, 150, &[by_sat], |rng| {
        let board = Board::new(rng.u64(2..5), rng.u64(3..5)).ok()?;
        let plain = Problem::builder(board).piece(rng.choice(["king", "wazir"])?.parse().ok()?).closed(true);
        let (mut builder, plain) = (plain.clone(), plain.build().ok()?);
        for _ in 0..2 {
            let from = rng.choice(Vec::from_iter(plain.board().squares()))?;
            builder = builder.given_move(from, rng.choice(moves(&plain, from))?);
        }
        builder.invariant(rng.choice([Invariant::Rot180, Invariant::Rot90, Invariant::Mirror])?).build().ok()
    });
    assert_has(&seen, "directed search cut");
}

/// Random problems that small seldom need these steps.
#[test]
fn veripb_accepts_weighted_counts_and_odd_shortages() {
    let holes = [(0, 0), (1, 0), (1, 2), (3, 0), (3, 2), (4, 0), (5, 1), (5, 2), (7, 1), (8, 0), (8, 2), (8, 3)];
    let holed = Board::new(9, 4).unwrap().with_holes(holes.map(|(row, col)| Square::new(row, col))).unwrap();
    let cases = [
        (Problem::builder(holed).piece("1,1+knight".parse().unwrap()).closed(true), "odd-shortage"),
        (Problem::builder(Board::new(16, 16).unwrap()).piece("2,5".parse().unwrap()), "weighted-cuts"),
    ];
    for (builder, step) in cases {
        let problem = builder.build().unwrap();
        let proof = proof_by(&solver(), &problem).unwrap();
        assert!(text_of(&proof).contains(step), "{}", text_of(&proof));
        assert_eq!(judge(&proof, &problem), Ok(()));
    }
}

#[test]
fn veripb_accepts_the_proofs_about_clues() {
    let seen = certify_random(4, 300, &[solver()], |rng| {
        let plain = random_problem_without(rng, 16, &[]);
        let (squares, mut builder) = (Vec::from_iter(plain.board().squares()), plain.to_builder());
        for _ in 0..rng.usize(1..4) {
            builder = builder.clue(rng.u64(1..=plain.square_count()), *rng.choice(&squares)?);
        }
        builder.build().ok().filter(|_| proof_by(&solver(), &plain).is_none())
    });
    assert_has(&seen, "clues-apart search-numbered");
}

/// Each pair has formulas of the same size, so VeriPB must find a step that is wrong.
#[test]
fn a_certificate_is_rejected_for_a_problem_that_has_a_tour() {
    let board = |rows, cols| Problem::builder(Board::new(rows, cols).unwrap());
    let (start, clue) = (|row, col| Square::new(row, col), |step| board(5, 5).clue(step, Square::new(2, 2)));
    let pairs = [
        [board(5, 5).start(start(0, 1)), board(5, 5).start(start(0, 0))],
        [board(4, 5).start(start(1, 0)), board(4, 5).start(start(0, 0))],
        [clue(2).start(start(0, 0)), clue(13).start(start(0, 0))],
        [Invariant::Mirror, Invariant::Rot180].map(|invariant| board(6, 6).closed(true).invariant(invariant)),
    ];
    for [without, with] in pairs.map(|pair| pair.map(|builder| builder.build().unwrap())) {
        let proof = proof_by(&solver(), &without).unwrap();
        assert!(matches!(solver().solve(&with), Ok(Outcome::Found(_))), "{with:?}");
        assert_eq!(judge(&proof, &without), Ok(()));
        let complaint = judge(&proof, &with).unwrap_err();
        assert!(complaint.contains("Verification error") && !complaint.contains("proof.pbp:2\n"), "{complaint}");
    }
}
