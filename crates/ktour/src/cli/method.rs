//! The flags that choose an engine, and shape its formula.

use std::num::NonZeroU64;

use anyhow::bail;
use ktour::host::Method;
use ktour::{AtMostOne, Encoding, Engine, SatSolver, Solver, SolverCommand, SymmetryBreaking, TieBreak};

use super::input::spell;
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
        self.method().shape_formula(solver)
    }

    fn method(&self) -> Method {
        let Self { encoding, amo, break_symmetry } = *self;
        Method { encoding, amo, break_symmetry, ..Method::default() }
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
        self.method().configure(solver, spell).map_err(anyhow::Error::msg)
    }

    /// Fails unless the flags leave the search to a built-in solver, on a formula that `encode` can write.
    pub fn admit_drat(&self) -> anyhow::Result<()> {
        match self.method().engine(spell).map_err(anyhow::Error::msg)? {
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

    fn method(&self) -> Method {
        let Self { engine, solver, ref solver_cmd, warm_start, tie_break, attempts, no_presolve, ref formula } = *self;
        let solver_cmd = solver_cmd.clone();
        Method { engine, solver, solver_cmd, warm_start, tie_break, attempts, no_presolve, ..formula.method() }
    }
}
