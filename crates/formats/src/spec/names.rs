//! Reads the squares that a setting names: one, a move, or a list.

use ktour_problem::notation;
use ktour_problem::{Board, Network, Problem, Square};

use super::settings::ProblemSpec;
use crate::graph::line::tuple_spellings;
use crate::message::{Setting, message};
use crate::{BoardFile, Cause, ReadErrorKind, TourReader, text};

impl ProblemSpec {
    /// The squares that `text` lists: one line of their names, or else any form of a tour.
    ///
    /// `bare` is the problem on `file` with no demands, which the list need not be a path of.
    pub(super) fn squares(
        &self,
        setting: Setting,
        text: &str,
        file: &BoardFile,
        bare: &Problem,
    ) -> Result<Vec<Square>, Cause> {
        let (board, network, text) = (bare.board(), bare.network(), without_comments(text, self.hole));
        let name_all = |names: &[String]| -> Result<Vec<_>, _> {
            names.iter().map(|name| self.square(setting, name, board, network)).collect()
        };
        let (words, lines) = (Vec::from_iter(text.split_whitespace().map(String::from)), text::lines(&text).count());
        if lines == 0 {
            return Err(Cause::malformed(message![setting, " names no square"]));
        }
        if let Some(names) = coordinates(&text, board).filter(|_| lines == 1 && network.is_none()) {
            return name_all(&names);
        }
        match name_all(&words) {
            Ok(squares) if lines == 1 => Ok(squares),
            // On several lines, bare numbers are indices only if each has a line to itself.
            Ok(squares)
                if network.is_some() || lines == words.len() || words.iter().all(|it| text::number(it).is_none()) =>
            {
                Ok(self.read_as_tour(setting, &text, file, bare).unwrap_or(squares))
            }
            _ => self.read_as_tour(setting, &text, file, bare),
        }
    }

    fn read_as_tour(
        &self,
        setting: Setting,
        text: &str,
        file: &BoardFile,
        bare: &Problem,
    ) -> Result<Vec<Square>, Cause> {
        let domain = Self { piece: bare.domain().piece().cloned(), wrap: Some(bare.domain().wrap()), ..Self::new() };
        // A stored tour has its own origin. That of any other list is not guessed, since nothing could tell of the guess.
        let origin = if is_stored(text) { self.origin } else { Some(self.origin.unwrap_or_default()) };
        let spec = domain.directed(self.directed).origin(origin).hole(self.hole);
        let tour = TourReader::new(&spec).board(&file.without_rules()).partial(true).read(text.as_bytes());
        let squares = tour.map_err(|error| match error.kind() {
            ReadErrorKind::Contradiction(Setting::Board) => "the file is about another board".into(),
            _ => error.message(),
        });
        let squares = squares.and_then(|tour| tour.all_squares().map_err(|fault| fault.message()));
        squares.map_err(|fault| Cause::malformed(message![setting, ": ", fault]))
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

/// Whether this is JSON or the moves format.
fn is_stored(text: &str) -> bool {
    text.trim_start().starts_with("{\"")
}

/// The text with its comments blanked. A player may also strike moves out with `#`, which in a grid would be a hole.
fn without_comments(text: &str, hole: Option<char>) -> String {
    let is_struck_out = |line: &str| {
        let rest =
            line.trim_start().strip_prefix('#').filter(|rest| !rest.trim_start().starts_with([',', ';', '|', '#']));
        rest.is_some_and(|rest| rest.contains(|mark: char| mark.is_alphabetic() || mark == ','))
    };
    let is_stored = is_stored(text);
    let kept = |line| if !is_stored && (text::is_comment(line, hole) || is_struck_out(line)) { "" } else { line };
    Vec::from_iter(text.lines().map(kept)).join("\n")
}

/// The names in a line such as `1,2 3,4` or `1, 2; 3, 4`, if each has as many coordinates as the board has.
fn coordinates(line: &str, board: &Board) -> Option<Vec<String>> {
    let (closed_up, axes) = (Vec::from_iter(line.split(',').map(str::trim)).join(","), 2 + board.layers().iter().len());
    let names = Vec::from_iter(closed_up.replace(';', " ").split_whitespace().map(String::from));
    let fits = |name: &String| name.split(',').count() == axes && name.split(',').all(|it| text::number(it).is_some());
    names.iter().all(fits).then_some(names)
}

/// The vertex that `name` stands for, but for blanks round it. A tuple may also lack its blanks or its parentheses.
fn loosely_named(network: &Network, name: &str) -> Option<u32> {
    let name = name.trim();
    network.vertex(name).or_else(|| tuple_spellings(name).iter().find_map(|tuple| network.vertex(tuple)))
}
