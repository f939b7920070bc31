//! The choices of engine and formula that a user has made, and the engine that they imply.

use std::num::NonZeroU64;

use ktour_solve::{AtMostOne, Encoding, Engine, SatSolver, SolverCommand, SymmetryBreaking, TieBreak};

use crate::solver::Solver;

/// Writes a choice as a front end has it. It is given the name of the flag, without `--`, and perhaps a value.
pub type Spell = fn(&str, Option<&str>) -> String;

/// Each field holds what the flag of its name says. A choice that only one engine has implies that engine.
#[derive(Clone, Debug, Default)]
#[expect(missing_docs, reason = "the flags are described once, in the program's help")]
pub struct Method {
    pub engine: Option<Engine>,
    pub solver: Option<SatSolver>,
    pub solver_cmd: Option<SolverCommand>,
    pub warm_start: bool,
    pub tie_break: Option<TieBreak>,
    pub attempts: Option<NonZeroU64>,
    pub no_presolve: bool,
    pub encoding: Option<Encoding>,
    pub amo: Option<AtMostOne>,
    pub break_symmetry: Option<SymmetryBreaking>,
}

impl Method {
    /// Gives `solver` the settings that the choices name or imply. It fails if they do not go together.
    pub fn configure(&self, solver: Solver, spell: Spell) -> Result<Solver, String> {
        let mut solver = (self.shape_formula(solver))
            .engine(self.engine(spell)?.unwrap_or_default())
            .warm_start(self.warm_start)
            .presolve(!self.no_presolve);
        if let Some(tie_break) = self.tie_break {
            solver = solver.tie_break(tie_break);
        }
        if let Some(walks) = self.attempts {
            solver = solver.attempts(walks);
        }
        Ok(match &self.solver_cmd {
            Some(command) => solver.solver_command(command.clone()),
            None => solver.solver(self.solver.unwrap_or_default()),
        })
    }

    /// Gives `solver` only the settings that shape a formula.
    pub fn shape_formula(&self, solver: Solver) -> Solver {
        let encoding = self.encoding.unwrap_or_default();
        solver
            .encoding(encoding)
            .amo(self.amo.unwrap_or(encoding.default_amo()))
            .break_symmetry(self.break_symmetry.unwrap_or(encoding.default_symmetry_breaking()))
    }

    /// The engine that the choices name or imply. It fails if they do not go together.
    pub fn engine(&self, spell: Spell) -> Result<Option<Engine>, String> {
        let for_sat = (self.encoding.map(|_| "encoding"))
            .or(self.amo.map(|_| "amo"))
            .or(self.break_symmetry.map(|_| "break-symmetry"))
            .or(self.solver.map(|_| "solver"))
            .or(self.solver_cmd.as_ref().map(|_| "solver-cmd"));
        let for_walks = self.tie_break.map(|_| "tie-break").or(self.attempts.map(|_| "attempts"));
        let named = |engine: Engine| spell("engine", Some(engine.name()));
        let clash = |choice, engines: String, other: String| {
            Err(format!("{} is for {engines}, and does not go with {other}", spell(choice, None)))
        };
        match (for_walks, self.engine, for_sat.or(self.warm_start.then_some("warm-start"))) {
            (None, ..) | (_, Some(Engine::Warnsdorff), _) => {}
            (Some(_), None, None) => return Ok(Some(Engine::Warnsdorff)),
            (Some(choice), None, Some(other)) => return clash(choice, named(Engine::Warnsdorff), spell(other, None)),
            (Some(choice), Some(other), _) => return clash(choice, named(Engine::Warnsdorff), named(other)),
        }
        match (self.engine, for_sat) {
            (None, _) => Ok((for_sat.is_some() || self.warm_start).then_some(Engine::Sat)),
            (Some(Engine::Sat), _) | (Some(Engine::Cp), None) => Ok(self.engine),
            (Some(other), Some(choice)) => clash(choice, named(Engine::Sat), named(other)),
            (Some(other), None) if self.warm_start => {
                clash("warm-start", format!("{} or cp", named(Engine::Sat)), named(other))
            }
            (Some(_), None) => Ok(self.engine),
        }
    }
}
