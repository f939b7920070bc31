//! A search whose proof has only deductions, counts and clauses, which are the steps that VeriPB can follow.

use ktour_engines::cdcl::Configuration;
use ktour_engines::cdcl::engine::CdclEngine;
use ktour_engines::{Answer, Engine, GaveUp, Halt, Job, Refutation};
use ktour_verify::Obstruction;

use super::general::{OVERDUE, fading, next_budget, relaxation_member};
use super::{Ending, take_turn};
use crate::portfolio::{Portfolio, Turn};

/// It gives up if every CDCL search has outgrown its record.
pub(crate) fn solve(job: &mut Job) -> Ending {
    let Job { problem, options, stop, .. } = *job;
    CdclEngine::capabilities(problem, options).admit_for_auto(problem)?;
    CdclEngine::check_size(problem, options)?;
    match job.presolve() {
        // Rankin's argument is the last test of presolve, and changes nothing.
        Ok(_) | Err(Halt::Obstructed(Obstruction::EvenSubtours)) => {}
        Err(halt) => return Err(halt.into()),
    }
    stop.report("searching for another proof", 0, None);
    let circuit = &job.instance.as_ref().expect("presolve leaves its instance").circuit;
    let mut portfolio = Portfolio::new(next_budget);
    portfolio.add("the subtour relaxation", 1, 0, fading(OVERDUE, relaxation_member(circuit)));
    for configuration in Configuration::ALL {
        let room = CdclEngine::clause_room(options);
        let mut engine = CdclEngine::new(circuit, None, configuration, room, true, job.rng.fork());
        portfolio.add("cdcl", 1, 0, move |budget, stop| {
            Ok(match take_turn(&mut engine, budget, stop)? {
                Turn::Done(Ok(Answer::Infeasible(_, Refutation::Exhausted { .. }))) => Turn::Retired,
                Turn::Worked(_) if !engine.has_record() => Turn::Retired,
                turn => turn,
            })
        });
    }
    portfolio.run(options.threads, &stop.child())?.unwrap_or(Err(GaveUp::Stalled.into()))
}
