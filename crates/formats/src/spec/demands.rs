//! Makes a problem of a board's file and the caller's settings.

use ktour_problem::{Network, Problem, ProblemBuilder, ProblemError, Rule};

use super::settings::{ProblemSpec, agree};
use crate::message::{Setting, message};
use crate::{BoardFile, Cause, ReadError};

impl ProblemSpec {
    /// The problem that these settings state on a board.
    ///
    /// # Errors
    /// If a setting contradicts the file, or the problem is ill formed. A line in the error is one of the board's file.
    pub fn problem(&self, file: &BoardFile) -> Result<Problem, ReadError> {
        let file = &*file.shaped(self.layers, self.ordered)?;
        agree(Setting::Piece, self.piece.as_ref(), file.piece.as_ref())?;
        agree(Setting::Wrap, self.wrap, file.wrap)?;
        let network = file.graph.as_ref().map(|graph| graph.network(self.directed)).transpose()?;
        let builder = match &network {
            Some(network) => Problem::on_network(network.clone()),
            None if self.directed => {
                return Err(Cause::malformed(message![Setting::Directed, " is for graphs, and this is a board"]).into());
            }
            None => Problem::builder(file.board.clone()),
        };
        let builder = builder
            .piece(self.piece.clone().or(file.piece.clone()).unwrap_or_default())
            .wrap(self.wrap.or(file.wrap).unwrap_or_default());
        self.add_demands(builder, file, network.as_deref())
    }

    /// Adds the ends and the rules that these settings and `file` state, and builds the problem.
    pub(super) fn add_demands(
        &self,
        builder: ProblemBuilder,
        file: &BoardFile,
        network: Option<&Network>,
    ) -> Result<Problem, ReadError> {
        // The other settings are part of the domain, or say how to read the file.
        let Self { closed, start, end, invariant, avoid, used, begin, through, magic, uncrossed, origin, .. } = self;
        agree(Setting::Invariant, *invariant, file.invariant)?;
        let mut builder = builder.closed(*closed || file.closed).origin(origin.unwrap_or_default());
        if let Some(name) = start {
            builder = builder.start(self.square(Setting::Start, name, &file.board, network)?);
        }
        if let Some(name) = end {
            builder = builder.end(self.square(Setting::End, name, &file.board, network)?);
        }
        if let Some(invariant) = invariant.or(file.invariant) {
            builder = builder.invariant(invariant);
        }
        for text in avoid {
            let (a, b) = self.square_pair(Setting::Avoid, text, &file.board, network)?;
            builder = builder.avoid(a, b);
        }
        for text in used {
            let (a, b) = self.square_pair(Setting::Use, text, &file.board, network)?;
            builder = builder.use_move(a, b);
        }
        if let Some(text) = begin {
            let squares = self.squares(Setting::Begin, text, file, &builder.to_bare()?)?;
            builder = builder.begin(squares);
        }
        let order = match through {
            Some(_) if !file.order.is_empty() => {
                let fault =
                    message!["give either ", Setting::Through, " or ", Setting::Ordered, ", as each states an order"];
                return Err(Cause::ambiguous(fault).into());
            }
            Some(text) => self.squares(Setting::Through, text, file, &builder.to_bare()?)?,
            None => file.order.clone(),
        };
        let rules = [
            (!order.is_empty()).then_some(Rule::Order(order)),
            magic.then_some(Rule::Magic),
            uncrossed.then_some(Rule::Uncrossed),
        ];
        let builder = rules.into_iter().flatten().fold(builder, ProblemBuilder::rule);
        let builder = file.given.iter().fold(builder, |builder, given| builder.given_move(given.from, given.to));
        let builder = file.clues.iter().fold(builder, |builder, clue| builder.clue(clue.step, clue.square));
        builder.build().map_err(|error| {
            let line = match error {
                ProblemError::BadGivenMove { position, .. } => file.given.get(position).map(|given| given.line),
                ProblemError::BadClue { step, .. } => {
                    file.clues.iter().find(|clue| clue.step == step).map(|clue| clue.line)
                }
                _ => None,
            };
            ReadError::from(error).moved_to(line, None)
        })
    }
}
