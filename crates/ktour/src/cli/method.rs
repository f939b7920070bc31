//! The flags that choose an engine, and shape its formula.

use std::num::NonZeroU64;

use anyhow::bail;
use ktour::{AtMostOne, Encoding, Engine, SatSolver, Solver, SolverCommand, SymmetryBreaking, TieBreak};

use super::values::{choice, positive};

#[derive(clap::Args)]
#[command(next_help_heading = "Formula")]
pub struct FormulaArgs {
    /// The SAT encoding; edge is for solve alone [default: step]
    #[arg(long, value_parser = choice(Encoding::ALL, Encoding::name))]
    encoding: Option<Encoding>,
    /// The at-most-one encoding [default: commander, or pairwise for textbook]
    #[arg(long, value_parser = choice(AtMostOne::ALL, AtMostOne::name))]
    amo: Option<AtMostOne>,
    /// How far to rule out mirror images, rotations and reversals [default: fast, or none for textbook]
    #[arg(long, value_name = "HOW", value_parser = choice(SymmetryBreaking::ALL, SymmetryBreaking::name))]
    break_symmetry: Option<SymmetryBreaking>,
}

impl FormulaArgs {
    /// A flag that was given and that only clauses can honour.
    pub fn clausal_flag(&self) -> Option<&'static str> {
        self.encoding.map(|_| "--encoding").or(self.amo.map(|_| "--amo"))
    }

    /// Whether the flags ask for symmetry breaking.
    pub fn breaks_symmetry(&self) -> bool {
        self.break_symmetry.is_some_and(|how| how != SymmetryBreaking::None)
    }

    /// Gives `solver` the settings that the flags name.
    pub fn configure(&self, solver: Solver) -> Solver {
        let encoding = self.encoding.unwrap_or_default();
        solver
            .encoding(encoding)
            .amo(self.amo.unwrap_or(encoding.default_amo()))
            .break_symmetry(self.break_symmetry.unwrap_or(encoding.default_symmetry_breaking()))
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Method")]
pub struct MethodArgs {
    /// The method of search [default: the one that another flag is for, else auto]
    #[arg(long, value_parser = choice(Engine::ALL, Engine::name))]
    engine: Option<Engine>,
    /// A built-in SAT solver [default: batsat]
    #[arg(long, value_parser = choice(SatSolver::ALL, SatSolver::name))]
    solver: Option<SatSolver>,
    /// An outside SAT solver, such as 'cadical -q' or 'minisat {cnf} {out}'; {seed} is the seed
    #[arg(long, value_name = "COMMAND", conflicts_with = "solver")]
    solver_cmd: Option<SolverCommand>,
    /// Guide sat or cp by a Warnsdorff walk
    #[arg(long)]
    warm_start: bool,
    /// How warnsdorff breaks ties [default: roth and random in turn]
    #[arg(long, value_name = "RULE", value_parser = choice(TieBreak::ALL, TieBreak::name))]
    tie_break: Option<TieBreak>,
    /// The walks after which warnsdorff gives up, and shows the longest [default: up to 20000, by the board's size]
    #[arg(long, value_name = "N", value_parser = positive::<NonZeroU64>)]
    attempts: Option<NonZeroU64>,
    /// Skip the obstruction tests that come before any engine
    #[arg(long)]
    no_presolve: bool,
    #[command(flatten)]
    formula: FormulaArgs,
}

impl MethodArgs {
    /// Gives `solver` the settings that the flags name or imply. It fails if they do not go together.
    pub fn configure(&self, solver: Solver) -> anyhow::Result<Solver> {
        let mut solver = (self.formula.configure(solver))
            .engine(self.engine()?.unwrap_or_default())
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

    /// Fails unless the flags leave the search to a built-in solver, on a formula that `encode` can write.
    pub fn admit_drat(&self) -> anyhow::Result<()> {
        match self.engine()? {
            _ if self.formula.encoding == Some(Encoding::Edge) => {
                bail!(
                    "--drat does not go with --encoding edge, which no file can hold; use --proof and 'ktour check --export'"
                )
            }
            None | Some(Engine::Sat) => Ok(()),
            Some(other) => bail!("--drat is for --engine sat, and does not go with --engine {other}"),
        }
    }

    /// Whether the search starts a child process.
    pub fn runs_a_program(&self) -> bool {
        self.solver_cmd.is_some()
    }

    /// The engine that the flags name or imply.
    fn engine(&self) -> anyhow::Result<Option<Engine>> {
        let sat_flag = (self.formula.clausal_flag())
            .or(self.formula.break_symmetry.map(|_| "--break-symmetry"))
            .or(self.solver.map(|_| "--solver"))
            .or(self.solver_cmd.as_ref().map(|_| "--solver-cmd"));
        let walk_flag = self.tie_break.map(|_| "--tie-break").or(self.attempts.map(|_| "--attempts"));
        match (walk_flag, self.engine, sat_flag.or(self.warm_start.then_some("--warm-start"))) {
            (None, ..) | (_, Some(Engine::Warnsdorff), _) => {}
            (Some(_), None, None) => return Ok(Some(Engine::Warnsdorff)),
            (Some(flag), None, Some(other)) => bail!("{flag} is for --engine warnsdorff, and does not go with {other}"),
            (Some(flag), Some(other), _) => {
                bail!("{flag} is for --engine warnsdorff, and does not go with --engine {other}")
            }
        }
        match (self.engine, sat_flag) {
            (None, _) => Ok((sat_flag.is_some() || self.warm_start).then_some(Engine::Sat)),
            (Some(Engine::Sat), _) | (Some(Engine::Cp), None) => Ok(self.engine),
            (Some(other), Some(flag)) => bail!("{flag} is for --engine sat, and does not go with --engine {other}"),
            (Some(other), None) if self.warm_start => {
                bail!("--warm-start is for --engine sat or cp, and does not go with --engine {other}")
            }
            (Some(_), None) => Ok(self.engine),
        }
    }
}
