//! How a run searches.

use serde::{Deserialize, Serialize};

/// A method of search. Its parts are names, as the command line has them, so that the runs of another version of ktour
/// can be read too. A part that does not apply to the engine is `None`.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Config {
    /// The engine.
    pub engine: String,
    /// The SAT encoding.
    pub encoding: Option<String>,
    /// The at-most-one encoding.
    pub amo: Option<String>,
    /// The symmetry breaking.
    pub symmetry: Option<String>,
    /// A built-in solver.
    pub solver: Option<String>,
    /// An outside solver's command line, in place of `solver`.
    pub solver_cmd: Option<String>,
    /// Whether a Warnsdorff walk guides the search.
    pub warm_start: bool,
    /// Whether presolve runs first.
    pub presolve: bool,
}

impl Config {
    /// The flags that make `ktour solve` search this way. Each value is joined to its flag, so that none can be taken for a flag.
    pub(crate) fn arguments(&self) -> Vec<String> {
        let values = [
            ("engine", Some(&self.engine)),
            ("encoding", self.encoding.as_ref()),
            ("amo", self.amo.as_ref()),
            ("break-symmetry", self.symmetry.as_ref()),
            ("solver", self.solver.as_ref()),
            ("solver-cmd", self.solver_cmd.as_ref()),
        ];
        let switches = [self.warm_start.then_some("--warm-start"), (!self.presolve).then_some("--no-presolve")];
        let values = values.into_iter().filter_map(|(flag, value)| Some(format!("--{flag}={}", value?)));
        values.chain(switches.into_iter().flatten().map(String::from)).collect()
    }

    /// A short name that no other configuration has, such as `repair` or `step/commander/fast/batsat+warm`.
    pub fn label(&self) -> String {
        self.label_with(|_| true)
    }

    /// The label, with only the [`Self::parts`] at the places that `keep` accepts.
    pub(crate) fn label_with(&self, keep: impl Fn(usize) -> bool) -> String {
        let parts = self.parts().into_iter().enumerate().filter_map(|(at, part)| part.filter(|_| keep(at)));
        let (words, switches): (Vec<_>, Vec<_>) = parts.partition(|part| !part.starts_with(['+', '-']));
        words.join("/") + &switches.concat()
    }

    /// The parts of the label. Each has the same place in every configuration.
    pub(crate) fn parts(&self) -> [Option<String>; 8] {
        let command = self.solver_cmd.as_ref().map(|command| format!("'{command}'"));
        let engine = (self.engine != "sat" || self.encoding.is_none()).then(|| self.engine.clone());
        // Presolve is part of `auto`, and an addition to any other engine.
        let presolve = match (self.engine == "auto", self.presolve) {
            (true, false) => Some("-presolve".into()),
            (false, true) => Some("+presolve".into()),
            _ => None,
        };
        let Self { encoding, amo, symmetry, solver, warm_start, .. } = self.clone();
        [engine, encoding, amo, symmetry, solver, command, warm_start.then(|| "+warm".into()), presolve]
    }
}
