//! Compares the caller's settings with a problem that a file carries, and states a problem as settings.

use std::collections::HashSet;

use ktour_problem::{Domain, Invariant, Network, Origin, Piece, Problem, Rule, Square, Wrap, notation};

use super::settings::{ProblemSpec, agree, contradiction};
use crate::message::{Setting, message};
use crate::{BoardFile, Cause, ReadError, ReadErrorKind};

impl ProblemSpec {
    /// A `stored` problem, with the further demands of these settings and of a board's `file`.
    ///
    /// # Errors
    /// If they would change the stored problem, and not only add to it.
    pub fn tighten(&self, stored: &Problem, file: Option<&BoardFile>) -> Result<Problem, ReadError> {
        let (board, network) = (stored.board(), stored.network());
        let shaped = file.map(|file| file.shaped(self.layers, self.ordered)).transpose()?;
        let file = shaped.as_deref();
        if self.layers.is_some_and(|layers| Some(layers) != board.layers()) {
            return Err(contradiction(Setting::Layers, Setting::Layers, describe_domain(stored, None)).into());
        } else if file.is_some_and(|file| !file.has_domain_of(stored)) {
            return Err(contradiction(Setting::Board, Setting::Board, describe_domain(stored, file)).into());
        } else if self.directed && !network.is_some_and(Network::is_directed) {
            return Err(contradiction(Setting::Directed, Setting::Directed, describe_domain(stored, None)).into());
        }
        let mut file = file.cloned().unwrap_or_else(|| board.clone().into());
        agree_on_geometry(self.piece.as_ref(), self.wrap, self.invariant, stored)?;
        agree_on_geometry(file.piece.as_ref(), file.wrap, file.invariant, stored).map_err(|cause| {
            let how = message![Setting::Board, " with ", cause.message()];
            Cause::Worded(ReadErrorKind::Contradiction(Setting::Board), how)
        })?;
        for (setting, name, fixed) in
            [(Setting::Start, &self.start, stored.start()), (Setting::End, &self.end, stored.end())]
        {
            if let (Some(name), Some(fixed)) = (name, fixed) {
                let given = self.square(setting, name, board, network)?;
                agree(setting, Some(stored.name(given)), Some(stored.name(fixed)))?;
            }
        }
        let sets = [
            (Setting::Avoid, &self.avoid, stored.avoided_moves(), "an avoided move"),
            (Setting::Use, &self.used, stored.used_moves(), "a move to use"),
        ];
        for (setting, texts, stored_moves, what) in sets {
            let given = texts.iter().map(|text| self.square_pair(setting, text, board, network));
            let given = given.collect::<Result<HashSet<_>, _>>()?;
            let is_left_out = |&&(a, b): &&(Square, Square)| !given.contains(&(a, b)) && !given.contains(&(b, a));
            if let Some(&(a, b)) = stored_moves.iter().find(is_left_out).filter(|_| !given.is_empty()) {
                let stored_move = format!("{what} between {} and {} as well", stored.name(a), stored.name(b));
                return Err(contradiction(setting, setting, stored_move).into());
            }
        }
        file.closed |= stored.is_closed();
        let tighter =
            self.add_demands(stored.to_builder(), &file, network).map_err(|error| error.moved_to(None, None))?;
        if !tighter.beginning().starts_with(stored.beginning()) {
            return Err(contradiction(Setting::Begin, Setting::Begin, "another beginning").into());
        } else if !stored.order().is_empty() && tighter.order() != stored.order() {
            let setting = if file.order.is_empty() { Setting::Through } else { Setting::Board };
            return Err(contradiction(setting, setting, "another order of squares").into());
        }
        Ok(tighter)
    }

    /// The settings of a `stored` problem that neither these nor the board's `file` state. The three must
    /// [agree](ProblemSpec::tighten).
    #[doc(hidden)]
    pub fn unstated(&self, stored: &Problem, file: &BoardFile) -> Vec<(Setting, Option<String>)> {
        let has_clue = |step| file.clues.iter().any(|clue| clue.step == step);
        let stated_by_file = [
            (Setting::Closed, file.closed),
            (Setting::Start, has_clue(1) || self.begin.is_some()),
            (Setting::Through, !file.order.is_empty()),
            (Setting::End, has_clue(stored.square_count())),
            (Setting::Piece, file.piece.is_some()),
            (Setting::Wrap, file.wrap.is_some()),
            (Setting::Invariant, file.invariant.is_some()),
            (Setting::Directed, file.graph.as_ref().is_some_and(|graph| graph.has_arcs)),
        ];
        let by_flags = self.settings().into_iter().map(|(setting, _)| setting);
        let stated: Vec<_> = by_flags.chain(stated_by_file.into_iter().filter(|it| it.1).map(|it| it.0)).collect();
        let name = |square: Square| match stored.network() {
            Some(network) => network.name(square.col() as u32),
            None => notation::coordinates(square, stored.board(), self.origin.unwrap_or_default()),
        };
        let mut settings = spec_of(stored, &name).origin(None).settings();
        settings.retain(|(setting, _)| !stated.contains(setting));
        settings
    }

    /// A `stored` problem, which these settings and a board's `file` may repeat but not add to.
    #[doc(hidden)]
    pub fn confirm(&self, stored: &Problem, file: Option<&BoardFile>) -> Result<Problem, ReadError> {
        let asked = self.clone().origin(self.origin.or(Some(stored.origin()))).tighten(stored, file)?;
        let added_rule = asked.rules().iter().find(|rule| !stored.rules().contains(rule));
        let (setting, stored_instead) = match added_rule {
            _ if asked.is_closed() != stored.is_closed() => (Setting::Closed, "a tour that need not be closed"),
            _ if asked.start() != stored.start() => (Setting::Start, "no start"),
            _ if asked.end() != stored.end() => (Setting::End, "no end"),
            Some(Rule::Invariant(_)) => (Setting::Invariant, "no symmetry"),
            Some(Rule::AvoidedMoves(_)) => (Setting::Avoid, "fewer avoided moves"),
            Some(Rule::UsedMoves(_)) => (Setting::Use, "fewer moves to use"),
            Some(Rule::Beginning(_)) => (Setting::Begin, "a shorter beginning"),
            Some(Rule::Order(_)) => (Setting::Through, "no order of squares"),
            Some(Rule::Magic) => (Setting::Magic, "a tour that need not be magic"),
            Some(Rule::Uncrossed) => (Setting::Uncrossed, "a tour that may cross itself"),
            Some(Rule::GivenMoves(_)) => (Setting::Board, "other given moves"),
            Some(Rule::Clues(_)) => (Setting::Board, "other clues"),
            Some(Rule::FixedEdges(_)) => (Setting::Board, "other fixed edges"),
            None => return Ok(asked),
        };
        Err(contradiction(setting, setting, stored_instead).into())
    }

    /// These settings with the origin that a file stores, which they must not contradict.
    pub(crate) fn with_stored_origin(&self, stored: Option<Origin>) -> Result<Self, Cause> {
        agree(Setting::Origin, self.origin.map(Origin::first), stored.map(Origin::first))?;
        Ok(self.clone().origin(stored.or(self.origin)))
    }
}

/// The settings that state `problem` on its board, with each square named by `name`. Defaults are left out.
pub(crate) fn spec_of(problem: &Problem, name: &dyn Fn(Square) -> String) -> ProblemSpec {
    let mut spec = ProblemSpec {
        closed: problem.is_closed(),
        start: problem.start().filter(|_| problem.beginning().is_empty()).map(name),
        end: problem.end().map(name),
        origin: Some(problem.origin()).filter(|&origin| origin != Origin::default()),
        ..ProblemSpec::new()
    };
    let pair = |&(a, b): &(Square, Square)| name(a) + "-" + &name(b);
    let list = |squares: &[Square]| Some(Vec::from_iter(squares.iter().copied().map(name)).join(" "));
    for rule in problem.rules() {
        match rule {
            Rule::Invariant(invariant) => spec.invariant = Some(*invariant),
            Rule::AvoidedMoves(moves) => spec = spec.avoid(moves.iter().map(pair)),
            Rule::UsedMoves(moves) => spec = spec.use_moves(moves.iter().map(pair)),
            Rule::Beginning(path) => spec.begin = list(path),
            Rule::Order(squares) => spec.through = list(squares),
            Rule::Magic => spec.magic = true,
            Rule::Uncrossed => spec.uncrossed = true,
            // The board's file states these.
            Rule::GivenMoves(_) | Rule::Clues(_) | Rule::FixedEdges(_) => {}
        }
    }
    match problem.domain() {
        Domain::Graph(network) => spec.directed(network.is_directed()),
        Domain::Grid(_) | Domain::Cuboid(_) => spec
            .piece(problem.domain().piece().cloned().filter(|piece| *piece != Piece::default()))
            .wrap(Some(problem.domain().wrap()).filter(|&wrap| wrap != Wrap::None)),
    }
}

/// The settings of `base`, which state `problem`, with those of `added` on top. It fails with the first setting to
/// which the two give different values.
pub fn combine(base: &ProblemSpec, problem: &Problem, added: &ProblemSpec) -> Result<ProblemSpec, Setting> {
    fn either<T: Clone + PartialEq>(setting: Setting, a: &Option<T>, b: &Option<T>) -> Result<Option<T>, Setting> {
        if a.is_some() && b.is_some() && a != b { Err(setting) } else { Ok(a.clone().or(b.clone())) }
    }
    let (board, network) = (problem.board(), problem.network());
    // An index means the same square under any origin.
    let index = |square: Square| match network {
        Some(network) => network.vertex_at(square).map(|vertex| network.name(vertex)),
        None => board.index_of(square).map(|index| index.to_string()),
    };
    let end = |setting, in_base: &Option<String>, fixed: Option<Square>, name: &Option<String>| match name {
        None => Ok(fixed.and_then(index)),
        Some(name) => match added.square(setting, name, board, network) {
            Ok(square) if in_base.is_some() && Some(square) != fixed => Err(setting),
            _ => Ok(Some(name.clone())),
        },
    };
    let moves = |own: &[(Square, Square)], more: &[String]| {
        own.iter().filter_map(|&(a, b)| Some(index(a)? + "-" + &index(b)?)).chain(more.iter().cloned()).collect()
    };
    let list = |setting, in_base: &Option<String>, own: &[Square], more: &Option<String>| match (in_base, more) {
        (Some(_), None) => Ok(Some(Vec::from_iter(own.iter().copied().filter_map(index)).join(" "))),
        _ => either(setting, in_base, more),
    };
    Ok(ProblemSpec {
        closed: base.closed || added.closed,
        start: end(Setting::Start, &base.start, problem.start(), &added.start)?,
        end: end(Setting::End, &base.end, problem.end(), &added.end)?,
        piece: either(Setting::Piece, &base.piece, &added.piece)?,
        wrap: either(Setting::Wrap, &base.wrap, &added.wrap)?,
        invariant: either(Setting::Invariant, &base.invariant, &added.invariant)?,
        avoid: moves(problem.avoided_moves(), &added.avoid),
        used: moves(problem.used_moves(), &added.used),
        begin: list(Setting::Begin, &base.begin, problem.beginning(), &added.begin)?,
        through: list(Setting::Through, &base.through, problem.order(), &added.through)?,
        magic: base.magic || added.magic,
        uncrossed: base.uncrossed || added.uncrossed,
        ordered: base.ordered || added.ordered,
        layers: either(Setting::Layers, &base.layers, &added.layers)?,
        directed: base.directed || added.directed,
        origin: added.origin,
        hole: added.hole,
        input: added.input,
    })
}

/// [`agree`] for the piece, the wrap and the symmetry. A graph counts as having the default piece and wrap.
fn agree_on_geometry(
    piece: Option<&Piece>,
    wrap: Option<Wrap>,
    invariant: Option<Invariant>,
    stored: &Problem,
) -> Result<(), Cause> {
    agree(Setting::Piece, piece, Some(stored.domain().piece().unwrap_or(&Piece::default())))?;
    agree(Setting::Wrap, wrap, Some(stored.domain().wrap()))?;
    agree(Setting::Invariant, invariant, stored.invariant())
}

/// The board or graph of `problem`, in words that tell it apart from that of `other`.
fn describe_domain(problem: &Problem, other: Option<&BoardFile>) -> String {
    let size = problem.board().size();
    let (domain, difference) = match problem.domain() {
        Domain::Graph(network) => {
            let kind = if network.is_directed() { "a directed" } else { "an undirected" };
            (format!("{kind} graph of {} vertices", network.vertex_count()), " with other edges or names")
        }
        Domain::Grid(_) | Domain::Cuboid(_) => (format!("a board of {size}"), " with other holes"),
    };
    let looks_alike =
        other.is_some_and(|other| other.board.size() == size && other.graph.is_some() == problem.network().is_some());
    domain + if looks_alike { difference } else { "" }
}
