//! A tour or the obstruction, with the statistics of the search.

use ktour::picture::Picture;
use ktour::{Engine, Evidence, Outcome, Problem, Reason, Square, Tour};
use serde_json::{Value, json};

use crate::progress::{MonitoredSolver, counters};
use crate::question::{Question, Reply, cell, cells, error_text, graph_picture, squares};

/// Solves the problem. With a path, it looks for a tour that begins so, and with a tour it only verifies that.
pub fn solve(question: &Question) -> Reply {
    let mut problem = question.problem()?;
    if let Some(tour) = &question.tour {
        return found(&Tour::verify(&problem, squares(&problem, tour)).map_err(error_text)?, None);
    } else if !question.path.is_empty() {
        problem = problem.to_builder().begin(squares(&problem, &question.path)).build().map_err(error_text)?;
    }
    let MonitoredSolver { solver, stop, recorder, clock } = MonitoredSolver::new(question.solver()?);
    let outcome = solver.solve(&problem).map_err(error_text)?;
    let (seconds, statistics) = (clock.elapsed().as_secs_f64(), recorder.statistics());
    let mut reply = match &outcome {
        Outcome::Found(solution) => found(solution.tour(), Some(solution.engine()))?,
        Outcome::Impossible(reason) => impossible(&problem, reason)?,
        Outcome::Unknown(reason) => {
            let walk = reason.walk().map(|walk| cells(&problem, walk.squares()));
            json!({"status": "unknown", "reason": reason.to_string(), "walk": walk})
        }
    };
    reply["statistics"] = json!({
        "seconds": seconds,
        "phases": Value::from_iter(statistics.phases().map(|(phase, time)| json!([phase.name(), time.as_secs_f64()]))),
        "counters": counters(&statistics),
        "formula": stop.encoded().map(|formula| json!({"variables": formula.variables, "clauses": formula.clauses})),
    });
    Ok(reply)
}

fn found(tour: &Tour, engine: Option<Engine>) -> Reply {
    Ok(json!({
        "status": "found",
        "tour": cells(tour.problem(), tour.squares()),
        "closed": tour.is_closed(),
        "engine": engine.map(Engine::name),
        "picture": graph_picture(tour.problem(), Picture::tour(tour))?,
    }))
}

fn impossible(problem: &Problem, reason: &Reason) -> Reply {
    let witness = reason.witness();
    let group =
        |(label, squares): (_, &[Square])| json!({"label": label, "cells": cells(problem, squares.iter().copied())});
    let moves =
        |moves: &[(Square, Square)]| Vec::from_iter(moves.iter().map(|&(a, b)| [a, b].map(|end| cell(problem, end))));
    Ok(json!({
        "status": "none",
        "reason": reason.to_string(),
        "evidence": reason.evidence().map(Evidence::name),
        "engine": reason.engine().map(Engine::name),
        "completable": reason.completable(),
        "groups": Value::from_iter(witness.groups().map(group)),
        "forced": moves(witness.forced_moves()),
        "within": moves(witness.component_moves()),
        "picture": graph_picture(problem, Picture::infeasible(problem, reason))?,
    }))
}
