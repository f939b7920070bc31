//! Reads the squares that a setting names: one, a move, or a list.

use ktour_problem::notation::{self, SquareError};
use ktour_problem::{Board, Network, Problem, Square};

use super::settings::ProblemSpec;
use crate::graph::line::tuple_spellings;
use crate::message::{Setting, message};
use crate::{BoardFile, Cause, TourReader};

impl ProblemSpec {
    /// The squares that `text` lists: names with blanks between them, or else any form of a tour.
    ///
    /// `bare` is the problem on `file` with no demands, which the list need not be a path of.
    pub(super) fn squares(
        &self,
        setting: Setting,
        text: &str,
        file: &BoardFile,
        bare: &Problem,
    ) -> Result<Vec<Square>, Cause> {
        let (board, network, words) = (bare.board(), bare.network(), || text.split_whitespace());
        let named = words().map(|name| self.square(setting, name, board, network)).collect::<Result<Vec<_>, _>>();
        // A lone number that is off the board may be the last step of a grid of one row.
        let is_misplaced = |name: &str| {
            let fault = notation::parse(name, board, self.origin.unwrap_or_default());
            network.is_none() && name.contains(',') && matches!(fault, Err(SquareError::OffBoard { .. }))
        };
        let is_one_line = !text.trim().contains('\n');
        if is_one_line && (named.is_ok() || words().any(is_misplaced)) {
            return named;
        }
        let domain = Self { piece: bare.domain().piece().cloned(), wrap: Some(bare.domain().wrap()), ..Self::new() };
        let spec = domain.directed(self.directed).origin(self.origin).hole(self.hole);
        let tour = TourReader::new(&spec).board(&file.without_rules()).partial(true).read(text.as_bytes());
        match tour.map_err(|error| error.message()).and_then(|tour| tour.all_squares().map_err(|fault| fault.message()))
        {
            Ok(squares) => Ok(squares),
            Err(fault) => named.map_err(|_| Cause::malformed(message![setting, ": ", fault])),
        }
    }

    /// The two squares in `A-B`. The name of a vertex may have a hyphen too, so each hyphen is tried as the divider.
    pub(super) fn square_pair(
        &self,
        setting: Setting,
        text: &str,
        board: &Board,
        network: Option<&Network>,
    ) -> Result<(Square, Square), Cause> {
        let square = |name| self.square(setting, name, board, network);
        let split_at = |(at, _)| Ok((square(&text[..at])?, square(&text[at + 1..])?));
        let (mut pairs, mut faults): (Vec<_>, Vec<_>) = text.match_indices('-').map(split_at).partition(Result::is_ok);
        let malformed = |fault| Err(Cause::malformed(message![setting, format!(": {text:?} {fault}")]));
        match (pairs.len(), faults.len()) {
            (1, _) => pairs.remove(0),
            (0, 1) => faults.remove(0),
            (0, _) => malformed("is not two squares or vertices joined by a hyphen, such as b1-c3"),
            _ => malformed("can be split into the names of two vertices in more than one way"),
        }
    }

    /// The square or vertex that `name`, the value of `setting`, stands for.
    pub(super) fn square(
        &self,
        setting: Setting,
        name: &str,
        board: &Board,
        network: Option<&Network>,
    ) -> Result<Square, Cause> {
        let square = match network {
            Some(network) => (network.vertex(name).or_else(|| loosely_named(network, name)).map(Network::square))
                .ok_or_else(|| format!("the graph has no vertex named {name:?}")),
            None => notation::parse(name, board, self.origin.unwrap_or_default()).map_err(|error| error.to_string()),
        };
        square.map_err(|fault| Cause::malformed(message![setting, ": ", fault]))
    }
}

/// The vertex that `name` stands for, but for blanks round it. A tuple may also lack its blanks or its parentheses.
fn loosely_named(network: &Network, name: &str) -> Option<u32> {
    let name = name.trim();
    network.vertex(name).or_else(|| tuple_spellings(name).iter().find_map(|tuple| network.vertex(tuple)))
}
