//! The command line of an outside solver.

use std::str::FromStr;

/// A program and its arguments, such as `minisat {cnf} {out}`.
///
/// The text is split into words with a shell's quotes and backslashes, but no shell runs and nothing is expanded. In
/// an argument, `{cnf}` stands for the formula's file, `{out}` for a file that takes the answer, and `{seed}` for
/// the seed. Without `{cnf}` the formula's file is the last argument.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SolverCommand {
    text: String,
    program: String,
    arguments: Vec<String>,
}

/// Why text is no command.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CommandError {
    /// It has no first word.
    #[error("the solver command names no program; give one such as 'cadical -q'")]
    Empty,
    /// It ends inside quotes or after a backslash.
    #[error("the solver command has a quote that is not closed, or ends in a backslash")]
    Unfinished,
}

impl FromStr for SolverCommand {
    type Err = CommandError;

    fn from_str(text: &str) -> Result<Self, CommandError> {
        let mut words = shlex::split(text).ok_or(CommandError::Unfinished)?.into_iter();
        let program = words.next().filter(|program| !program.is_empty()).ok_or(CommandError::Empty)?;
        Ok(Self { text: text.into(), program, arguments: words.collect() })
    }
}

impl std::fmt::Display for SolverCommand {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(&self.text)
    }
}

impl SolverCommand {
    /// The first word.
    pub fn program(&self) -> &str {
        &self.program
    }

    /// Whether some argument holds this placeholder.
    pub(crate) fn mentions(&self, placeholder: &str) -> bool {
        self.arguments.iter().any(|argument| argument.contains(placeholder))
    }

    /// The arguments, with the placeholders filled in.
    pub(crate) fn arguments(&self, cnf: &str, out: &str, seed: u64) -> Vec<String> {
        let fill = |word: &String| {
            let word = word.replace("{seed}", &seed.to_string());
            word.split("{cnf}").map(|part| part.replace("{out}", out)).collect::<Vec<_>>().join(cnf)
        };
        self.arguments.iter().map(fill).chain((!self.mentions("{cnf}")).then(|| cnf.into())).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_split_as_by_a_shell_and_never_expanded() {
        let arguments = |text: &str| text.parse::<SolverCommand>().map(|command| command.arguments("a b", "o", 7));
        assert_eq!(arguments(r#"x 'p q' "$HOME" r\ s ; *"#).unwrap(), ["p q", "$HOME", "r s", ";", "*", "a b"]);
        assert_eq!(arguments("x --seed={seed} {cnf} {out}").unwrap(), ["--seed=7", "a b", "o"]);
        assert_eq!(arguments("x 'p"), Err(CommandError::Unfinished));
        assert_eq!(arguments(" "), Err(CommandError::Empty));
        assert_eq!(arguments("'' x"), Err(CommandError::Empty));
    }
}
