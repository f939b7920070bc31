//! What holds of every engine. These tests take their engines from `Engine::ALL` and their rules from `RuleKind::ALL`,
//! so they cover a new one of either without an edit.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use fastrand::Rng;
use ktour_engines::{Capabilities, EngineEntry};
use ktour_problem::{Problem, Rule};
use ktour_solve::{Engine, Evidence, Options, Outcome, Reason, ReasonKind, SolveError};
use ktour_stop::{Stop, Stopped, threads};
use ktour_testkit::{has_tour, random_graph_problem_without, random_problem, random_problem_without};

use crate::{auto, rectangle, solve};

/// The auto engine declares nothing, and must serve everything.
fn capabilities(problem: &Problem, options: &Options) -> Option<Capabilities> {
    EngineEntry::of(options.engine).map(|engine| (engine.capabilities)(problem, options))
}

fn any_problem(rng: &mut Rng) -> Problem {
    match rng.u8(..7) {
        0 | 1 => random_problem(rng, 12),
        2 | 3 => random_problem_without(rng, 10, &[]),
        4 | 5 => random_graph_problem_without(rng, 10, &[]),
        _ => rectangle(rng.u64(3..=4), rng.u64(3..=5)).closed(rng.u8(..4) == 0).build().expect("a problem"),
    }
}

/// An infeasible answer has the evidence that was asked for, and names the engine whose search gave it.
fn assert_well_founded(reason: &Reason, options: &Options, declared: Option<Capabilities>) {
    assert_eq!(reason.proof().map(|proof| proof.check()), options.proof.then_some(Ok(())));
    let evidence = match reason.engine() {
        _ if options.proof => Evidence::CheckedProof,
        Some(_) => Evidence::CompleteSearch,
        None if reason.kind() == ReasonKind::LineSums => Evidence::CompleteSearch,
        None => Evidence::CheckedWitness,
    };
    assert_eq!(reason.evidence(), Some(evidence), "{reason}");
    let Some(engine) = reason.engine() else { return };
    assert!(matches!(reason.kind(), ReasonKind::Search | ReasonKind::ClueConflict) && engine != Engine::Auto);
    let answers_itself = declared.is_some_and(|declared| declared.gives_proofs || !options.proof);
    assert!(engine == options.engine || !answers_itself || options.engine == Engine::Construct, "{engine}: {reason}");
}

#[test]
fn every_engine_agrees_with_brute_force_or_refuses_what_it_does_not_declare() {
    let mut answers = vec![[0; 2]; Engine::ALL.len()];
    for seed in 0..700 {
        let mut rng = Rng::with_seed(seed);
        let problem = any_problem(&mut rng);
        let exists = has_tour(&problem);
        for (&engine, answers) in Engine::ALL.iter().zip(&mut answers) {
            let options =
                Options { engine, seed, presolve: rng.bool(), proof: rng.bool() && !problem.is_magic(), ..auto() };
            let declared = capabilities(&problem, &options);
            let honours = |rule: &Rule| declared.is_none_or(|declared| (declared.honours)(rule.kind()));
            let serves = declared.is_none_or(|declared| declared.admit(&problem).is_ok());
            assert!(problem.rules().iter().all(honours) || !serves);
            match ktour_solve::solve(&problem, &options, &Stop::never()) {
                Ok(Outcome::Found(found)) if exists && serves => {
                    let is_planner = matches!(engine, Engine::Auto | Engine::Construct);
                    assert!(found.engine() != Engine::Auto && (is_planner || found.engine() == engine));
                }
                // Presolve may answer before the engine is asked.
                Ok(Outcome::Impossible(reason)) if !exists && (serves || options.presolve) => {
                    assert_well_founded(&reason, &options, declared);
                }
                Ok(Outcome::Unknown(reason)) if serves && declared.is_some_and(|declared| !declared.is_complete) => {
                    assert_eq!((reason.kind(), reason.evidence()), (ReasonKind::GaveUp, None));
                    continue;
                }
                Err(SolveError::Unsupported(text)) if !serves => {
                    assert!(!text.contains("--"), "{text}");
                    continue;
                }
                other => panic!("{other:?} for {problem:?} with {options:?}"),
            }
            answers[usize::from(exists)] += 1;
        }
    }
    assert!(answers.iter().flatten().all(|&count| count > 20), "{answers:?}");
}

#[test]
fn every_engine_heeds_an_expired_deadline() {
    let problem = rectangle(10, 10).build().unwrap();
    for &engine in Engine::ALL {
        let options = Options { engine, presolve: false, ..auto() };
        let outcome = ktour_solve::solve(&problem, &options, &Stop::after(Duration::ZERO));
        assert!(matches!(outcome, Ok(Outcome::Unknown(reason)) if reason.code() == "timeout"), "{engine}");
    }
}

/// Whether a search ends as interrupted when another thread cancels it, as soon as it reports that it is past setting up.
fn is_interrupted_under_way(problem: &Problem, options: &Options) -> bool {
    const SETTING_UP: [&str; 4] = ["", "listing moves", "looking for obstructions", "encoding"];
    let (stop, has_ended) = (Stop::never(), AtomicBool::new(false));
    let cancel = || {
        while SETTING_UP.contains(&stop.progress().stage) && !has_ended.load(Ordering::Relaxed) {
            std::thread::yield_now();
        }
        stop.raise(Stopped::Cancelled);
    };
    let outcome = threads::beside(cancel, || {
        let outcome = ktour_solve::solve(problem, options, &stop);
        has_ended.store(true, Ordering::Relaxed);
        outcome
    });
    matches!(outcome, Ok(Outcome::Unknown(reason)) if reason.kind() == ReasonKind::Interrupted)
}

/// No one problem keeps every engine busy, so each must be interrupted on one of several. An engine that ignored the
/// stop would come to its own end on each of them, or never end.
#[test]
fn every_engine_heeds_a_stop() {
    let problems = [(4, 40), (9, 400), (4, 4000), (60_000, 60_000)]
        .map(|(rows, cols)| rectangle(rows, cols).closed(true).build().unwrap());
    for &engine in Engine::ALL {
        let options = Options { engine, presolve: false, ..auto() };
        assert!(problems.iter().any(|problem| is_interrupted_under_way(problem, &options)), "{engine}");
    }
}

/// Without presolve these boards take a search, and the one with clues a long one.
#[test]
fn a_work_budget_ends_a_search_at_the_same_point_each_time() {
    let board = rectangle(4, 60).closed(true);
    let [plain, clued, symmetric] =
        [board.clone(), board.clone().clue(7, crate::at(2, 9)), board.invariant(ktour_problem::Invariant::Rot180)]
            .map(|problem| problem.build().unwrap());
    for problem in [&plain, &clued, &symmetric] {
        for &engine in Engine::ALL.iter().filter(|&&engine| engine != Engine::Warnsdorff) {
            let options = Options { engine, presolve: false, work_budget: Some(2000), ..auto() };
            if capabilities(problem, &options).is_some_and(|declared| declared.admit(problem).is_err()) {
                continue;
            }
            match [(); 2].map(|()| solve(problem, &options)) {
                [Outcome::Unknown(a), Outcome::Unknown(b)] => assert!(a == b && a.kind() == ReasonKind::GaveUp),
                [Outcome::Impossible(a), Outcome::Impossible(b)] => assert_eq!(a, b),
                outcomes => panic!("{outcomes:?} for {engine}"),
            }
        }
    }
    let outcome = solve(&plain, &Options { presolve: false, work_budget: Some(2000), ..auto() });
    assert!(matches!(outcome, Outcome::Unknown(reason) if reason.to_string().contains("work budget")));
}
