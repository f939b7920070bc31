//! Every none has a proof that the checker accepts, and nothing passes as a proof of a problem that has a tour.

use fastrand::Rng;
use ktour_problem::Problem;
use ktour_solve::{Encoding, Engine, Options, Outcome};
use ktour_testkit::{has_tour, random_problem};
use ktour_verify::Proof;
use ktour_verify::proof::{self, ProofError, Step};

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

#[test]
fn every_none_of_every_engine_has_a_proof_that_survives_as_text() {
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

/// Random steps are the checker's hardest test, since no engine's care stands behind them.
#[test]
fn no_random_steps_refute_a_problem_that_has_a_tour() {
    let mut accepted = 0;
    for seed in 0..1500 {
        let mut rng = Rng::with_seed(seed);
        let problem = random_problem(&mut rng, 8);
        if !has_tour(&problem) {
            continue;
        }
        let mut so_far = text(&proof::assemble(&problem, rng.bool(), Vec::new()));
        for _ in 0..100 {
            let mut set = || format!("{:?}", (0..10).filter(|_| rng.u8(..3) == 0).collect::<Vec<_>>());
            let (some, others, a, b) = (set(), set(), rng.u8(..10), rng.u8(..10));
            let steps = [
                format!(r#"{{"deduce":{{"two-moves":{a}}}}}"#),
                format!(r#"{{"deduce":{{"full":{a}}}}}"#),
                format!(r#"{{"deduce":{{"shortcut":[{a},{b}]}}}}"#),
                format!(r#"{{"deduce":{{"weights":[[{a},{}],[{b},{}]]}}}}"#, rng.i8(-2..3), rng.i8(-2..3)),
                format!(r#"{{"conclude":{{"{}":{a}}}}}"#, ["few-moves", "overfull", "short-circuit"][rng.usize(..3)]),
                format!(r#"{{"conclude":{{"separator":{some}}}}}"#),
                format!(r#"{{"conclude":{{"shortage":{{"needy":{some},"supply":{others}}}}}}}"#),
                format!("{{\"search\":null}}\n{{\"cut\":{some}}}\n{{\"infer\":{{\"lemma\":[]}}}}"),
            ];
            let longer = format!("{so_far}{}\n", rng.choice(&steps).unwrap());
            assert!(check(&longer).is_err(), "{longer}");
            // The checker gets as far as this false last step only if it accepts the one before.
            let error = check(&format!("{longer}{{\"conclude\":\"narrow\"}}")).unwrap_err();
            if error.to_string().contains("does not apply") {
                so_far = longer;
                accepted += 1;
            }
        }
    }
    assert!(accepted > 1000, "{accepted}");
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
