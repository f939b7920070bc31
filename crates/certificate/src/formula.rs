//! The pseudo-Boolean formula of a problem. Its models are exactly the tours, each as one sequence of squares.
//!
//! It is a single-commodity flow model (Gavish and Graves 1978), in which each move carries the number of the step that
//! it leaves. `docs/proofs.md` defines it, and `scripts/opb.py` writes the same bytes. The order of its variables and
//! constraints is a stored format, because certificates refer to both by number.

use std::io::{self, Write};
use std::ops::Range;

use ktour_cnf::Lit;
use ktour_graph::Crossings;
use ktour_problem::{Domain, Network, Problem, Rule, RuleKind, SerialProblem, Square, Vertex};
use ktour_stop::Stop;

use crate::linear::{Equation, Pol, Row, Side, Sum};

const VERSION: u32 = 1;

/// The most arcs, and the most squares. The file then has about 10 GB.
const MAX_MOVES: u64 = 1 << 23;

/// A problem is too large for the formula.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "a pseudo-Boolean formula is limited to {limit} moves, counting each direction and each pair that must not \
     cross, and this may have {moves}"
)]
pub struct TooManyMoves {
    /// An upper bound on its moves.
    pub moves: u128,
    /// The most that a formula may have.
    pub limit: u64,
}

/// The formula, with the meaning of its variables and the numbers of its rows.
///
/// Squares are numbered from 0 in reading order. An *arc* is a move in one direction, and an *edge* is a pair of
/// squares with an arc between them. Both are known by their places in ascending order.
#[derive(Clone, Debug)]
pub struct PbFormula {
    problem: Problem,
    squares: Vec<Square>,
    arcs: Vec<(Vertex, Vertex)>,
    /// For each square, the arcs that enter it.
    entering: Vec<Vec<usize>>,
    edges: Vec<(Vertex, Vertex)>,
}

/// A sum, with its relation to 0.
type Constraint = (Sum, &'static str);

impl PbFormula {
    /// Fails at once if the problem is too large.
    fn admit(problem: &Problem) -> Result<(), TooManyMoves> {
        let squares = u128::from(problem.square_count());
        let crossings = if problem.is_uncrossed() { Crossings::bound(problem) } else { 0 };
        let moves = squares.max(match problem.domain() {
            Domain::Grid(_) | Domain::Cuboid(_) => squares * problem.moves().max_degree() as u128 * (1 + crossings / 4),
            Domain::Graph(network) => network.degree_sum() as u128,
        });
        if moves > MAX_MOVES.into() { Err(TooManyMoves { moves, limit: MAX_MOVES }) } else { Ok(()) }
    }

    /// Lists the moves of a problem.
    pub fn new(problem: &Problem) -> Result<Self, TooManyMoves> {
        Self::admit(problem)?;
        let (squares, moves) = (Vec::from_iter(problem.board().squares()), problem.moves());
        let mut arcs = Vec::new();
        for (from, &square) in (0..).zip(&squares) {
            let reached = moves.from(square).filter_map(|to| squares.binary_search(&to).ok());
            arcs.extend(reached.map(|to| (from, to as Vertex)));
        }
        arcs.sort_unstable();
        let mut entering = vec![Vec::new(); squares.len()];
        arcs.iter().enumerate().for_each(|(arc, &(_, to))| entering[to as usize].push(arc));
        let mut edges: Vec<_> = arcs.iter().map(|&(a, b)| (a.min(b), a.max(b))).collect();
        edges.sort_unstable();
        edges.dedup();
        Ok(Self { problem: problem.clone(), squares, arcs, entering, edges })
    }

    /// The problem.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// The number of variables.
    pub fn variable_count(&self) -> usize {
        self.first_flow_variable() + self.arcs.len() * self.bits()
    }

    /// The number of constraints, of which an equation is one.
    pub fn constraint_count(&self) -> usize {
        self.equation_count() + self.arcs.len() + self.rules().len()
    }

    /// The variable of each move, with the square that it leaves and the one that it enters.
    pub fn moves(&self) -> impl Iterator<Item = (Lit, Square, Square)> {
        self.arcs.iter().enumerate().map(|(arc, &(from, to))| (self.made(arc), self.square(from), self.square(to)))
    }

    /// Writes the formula in the OPB format. At a limit it fails with an error that holds the cause.
    pub fn write(&self, out: &mut dyn Write, stop: &Stop) -> io::Result<()> {
        let (variables, constraints) = (self.variable_count(), self.constraint_count());
        let problem = serde_json::to_string(&SerialProblem::of(&self.problem))?;
        let mut text =
            format!("* #variable= {variables} #constraint= {constraints}\n* ktour-opb {VERSION} {problem}\n");
        for (done, (sum, relation)) in (0..).zip(self.constraints()) {
            sum.write(relation, &mut text);
            text.push_str(" ;\n");
            if text.len() >= 1 << 16 {
                stop.check().map_err(io::Error::other)?;
                stop.report("writing the formula", done, Some(constraints as u64));
                out.write_all(std::mem::take(&mut text).as_bytes())?;
            }
        }
        out.write_all(text.as_bytes())
    }

    fn constraints(&self) -> impl Iterator<Item = Constraint> {
        let (count, is_open) = (self.len() as i64, !self.problem.is_closed());
        let made = |arcs: &mut dyn Iterator<Item = usize>| Sum::of(arcs.map(|arc| self.made(arc)));
        let edges =
            self.edges.iter().enumerate().map(move |(edge, &(a, b))| {
                made(&mut self.arc(a, b).into_iter().chain(self.arc(b, a))) - self.used(edge)
            });
        let squares = self.vertices().flat_map(move |at| {
            [
                made(&mut self.leaving(at)) + Sum::of(is_open.then(|| self.last(at))) - 1,
                made(&mut self.entering(at)) + Sum::of(self.first(at)) - 1,
                self.flow(self.leaving(at)) - self.flow(self.entering(at)) + Sum::from(self.last(at)) * count - 1,
            ]
        });
        let one_last = Sum::of(self.vertices().map(|at| self.last(at))) - 1;
        let one_first = is_open.then(|| Sum::of(self.vertices().filter_map(|at| self.first(at))) - 1);
        let equations = edges.chain(squares).chain([one_last]).chain(one_first).map(|sum| (sum, "="));
        let capacities =
            (0..self.arcs.len()).map(move |arc| Sum::from(self.made(arc)) * (count - 1) - self.flow([arc]));
        equations.chain(capacities.map(|sum| (sum, ">="))).chain(self.rules())
    }

    /// The constraints of the ends and the rules.
    fn rules(&self) -> Vec<Constraint> {
        self.rules_before(None)
    }

    /// The same, as far as they come before those of the rule of this kind.
    fn rules_before(&self, kind: Option<RuleKind>) -> Vec<Constraint> {
        let number = |square| self.vertex(square).expect("a rule names only squares");
        let position = |at| self.flow(self.entering(number(at)));
        let at_step = |step: u64, at| (position(at) - (step as i64 - 1), "=");
        let made = |a, b| Sum::of(self.arc(number(a), number(b)).map(|arc| self.made(arc)));
        let used = |a, b| Sum::of(self.edge(number(a), number(b)).map(|edge| self.used(edge)));
        let mut all = Vec::from_iter(self.problem.start().map(|start| at_step(1, start)));
        all.extend(self.problem.end().map(|end| (Sum::from(self.last(number(end))) - 1, "=")));
        for rule in self.problem.rules().iter().take_while(|rule| Some(rule.kind()) != kind) {
            match rule {
                Rule::GivenMoves(moves) => all.extend(moves.iter().map(|&(a, b)| (made(a, b) - 1, "="))),
                Rule::Clues(clues) => all.extend(clues.iter().map(|&(step, at)| at_step(step, at))),
                Rule::Invariant(_) => all.extend(self.edges.iter().enumerate().map(|(edge, &(a, b))| {
                    let image = self.image(a).zip(self.image(b)).and_then(|(a, b)| self.edge(a, b));
                    (Sum::of(image.map(|image| self.used(image))) - self.used(edge), ">=")
                })),
                Rule::FixedEdges(edges) => all.extend(edges.iter().map(|&(a, b)| {
                    let (a, b) = (Network::square(a), Network::square(b));
                    let is_arc = self.problem.network().is_some_and(Network::is_directed);
                    (if is_arc { made(a, b) } else { used(a, b) } - 1, "=")
                })),
                Rule::AvoidedMoves(moves) => all.extend(moves.iter().map(|&(a, b)| (used(a, b), "="))),
                Rule::UsedMoves(moves) => all.extend(moves.iter().map(|&(a, b)| (used(a, b) - 1, "="))),
                Rule::Beginning(path) => all.extend(path.windows(2).map(|pair| (made(pair[0], pair[1]) - 1, "="))),
                Rule::Order(squares) => {
                    all.extend(squares.windows(2).map(|pair| (position(pair[1]) - position(pair[0]) - 1, ">=")));
                }
                Rule::Magic => all.extend(self.lines().map(|line| {
                    let twice_wanted = line.len() * (self.len() - 1);
                    (self.flow(line.into_iter().flat_map(|at| self.entering(at))) * 2 - twice_wanted as i64, "=")
                })),
                Rule::Uncrossed => {
                    all.extend(
                        self.crossings().into_iter().map(|pair| (-Sum::of(pair.map(|it| self.used(it))) + 1, ">=")),
                    );
                }
            }
        }
        all
    }

    /// The rows and then the columns of a full rectangle.
    fn lines(&self) -> impl Iterator<Item = Vec<Vertex>> {
        let (rows, cols) = (self.problem.board().rows() as Vertex, self.problem.board().cols() as Vertex);
        let row = move |row| (row * cols..(row + 1) * cols).collect();
        (0..rows).map(row).chain((0..cols).map(move |col| (0..rows).map(|row| row * cols + col).collect()))
    }

    /// The pairs of edges that cross, ascending.
    fn crossings(&self) -> Vec<[usize; 2]> {
        let (crossings, mut pairs) = (Crossings::new(&self.problem), Vec::new());
        for (edge, &(a, b)) in self.edges.iter().enumerate() {
            let others = crossings.of(self.square(a), self.square(b));
            let others = others.filter_map(|(c, d)| self.edge(self.vertex(c)?, self.vertex(d)?));
            pairs.extend(others.filter(|&other| edge < other).map(|other| [edge, other]));
        }
        pairs.sort_unstable();
        pairs
    }
}

/// The squares, arcs and edges.
impl PbFormula {
    /// The number of squares.
    pub(crate) fn len(&self) -> usize {
        self.squares.len()
    }

    pub(crate) fn vertices(&self) -> Range<Vertex> {
        0..self.len() as Vertex
    }

    pub(crate) fn square(&self, vertex: Vertex) -> Square {
        self.squares[vertex as usize]
    }

    pub(crate) fn vertex(&self, square: Square) -> Option<Vertex> {
        self.squares.binary_search(&square).ok().map(|vertex| vertex as Vertex)
    }

    /// Where the symmetry of the drawing takes a square, if there is a symmetry and that is no hole.
    pub(crate) fn image(&self, vertex: Vertex) -> Option<Vertex> {
        self.vertex(self.problem.invariant()?.apply(self.square(vertex), self.problem.board()))
    }

    pub(crate) fn arcs(&self) -> &[(Vertex, Vertex)] {
        &self.arcs
    }

    pub(crate) fn arc(&self, from: Vertex, to: Vertex) -> Option<usize> {
        self.arcs.binary_search(&(from, to)).ok()
    }

    pub(crate) fn leaving(&self, from: Vertex) -> Range<usize> {
        self.arcs.partition_point(|arc| arc.0 < from)..self.arcs.partition_point(|arc| arc.0 <= from)
    }

    pub(crate) fn entering(&self, to: Vertex) -> impl Iterator<Item = usize> + Clone {
        self.entering[to as usize].iter().copied()
    }

    pub(crate) fn edges(&self) -> &[(Vertex, Vertex)] {
        &self.edges
    }

    pub(crate) fn edge(&self, a: Vertex, b: Vertex) -> Option<usize> {
        self.edges.binary_search(&(a.min(b), a.max(b))).ok()
    }
}

/// The variables, in their order.
impl PbFormula {
    /// The tour moves along this arc.
    pub(crate) fn made(&self, arc: usize) -> Lit {
        Lit::positive(arc)
    }

    /// The tour moves along this edge, in either direction.
    pub(crate) fn used(&self, edge: usize) -> Lit {
        Lit::positive(self.arcs.len() + edge)
    }

    /// This square is the last.
    pub(crate) fn last(&self, vertex: Vertex) -> Lit {
        Lit::positive(self.arcs.len() + self.edges.len() + vertex as usize)
    }

    /// This square is the first. Only an open tour has these variables.
    pub(crate) fn first(&self, vertex: Vertex) -> Option<Lit> {
        (!self.problem.is_closed()).then(|| Lit::positive(self.last(vertex).index() + self.len()))
    }

    /// What these arcs carry together.
    pub(crate) fn flow(&self, arcs: impl IntoIterator<Item = usize>) -> Sum {
        let bits = |arc| (0..self.bits()).map(move |bit| self.first_flow_variable() + arc * self.bits() + bit);
        arcs.into_iter().fold(Sum::default(), |sum, arc| sum + Sum::binary(bits(arc).map(Lit::positive)))
    }

    /// The bits of a flow, which is below the number of squares.
    pub(crate) fn bits(&self) -> usize {
        self.len().next_power_of_two().ilog2() as usize
    }

    fn first_flow_variable(&self) -> usize {
        self.arcs.len() + self.edges.len() + self.len() * if self.problem.is_closed() { 1 } else { 2 }
    }
}

/// The rows, in their order. VeriPB reads an equation as two rows.
impl PbFormula {
    /// The arcs of this edge that are made, less the edge if it is used, are 0.
    pub(crate) fn edge_rows(&self, edge: usize) -> Equation {
        equation(edge)
    }

    /// The tour leaves this square once, or is open and ends there.
    pub(crate) fn leaves_once(&self, vertex: Vertex) -> Equation {
        equation(self.edges.len() + 3 * vertex as usize)
    }

    /// The tour enters this square once, or is open and starts there.
    pub(crate) fn enters_once(&self, vertex: Vertex) -> Equation {
        equation(self.edges.len() + 3 * vertex as usize + 1)
    }

    /// The flow out of this square, less the flow into it, plus the number of squares if it is the last, is 1.
    pub(crate) fn conservation(&self, vertex: Vertex) -> Equation {
        equation(self.edges.len() + 3 * vertex as usize + 2)
    }

    /// One square is the last.
    pub(crate) fn one_last(&self) -> Equation {
        equation(self.edges.len() + 3 * self.len())
    }

    /// One square of an open tour is the first.
    pub(crate) fn one_first(&self) -> Equation {
        equation(self.edges.len() + 3 * self.len() + 1)
    }

    /// This arc carries nothing unless it is made, and then less than the number of squares.
    pub(crate) fn capacity(&self, arc: usize) -> Row {
        Row(2 * self.equation_count() + arc + 1)
    }

    /// Some arcs at a square carry less than the number of squares together, and nothing unless one of them is made. The
    /// equation says that the tour takes them, or another way, `once`.
    pub(crate) fn joint_capacity(&self, arcs: impl Iterator<Item = usize>, once: Equation) -> Pol {
        Pol::sum(arcs.map(|arc| self.capacity(arc))) + Pol::from(once[Side::AtMost]) * (self.len() as u64 - 1)
    }

    /// For each two squares that follow each other in the problem's order, that more flow enters the second.
    pub(crate) fn order_rows(&self) -> impl Iterator<Item = ([Vertex; 2], Row)> {
        let pairs =
            self.problem.order().windows(2).filter_map(|pair| Some([self.vertex(pair[0])?, self.vertex(pair[1])?]));
        pairs.zip((self.rows_before(Some(RuleKind::Order)) + 1..).map(Row))
    }

    /// The number of rows.
    pub(crate) fn row_count(&self) -> usize {
        self.rows_before(None)
    }

    fn rows_before(&self, kind: Option<RuleKind>) -> usize {
        let rules = self.rules_before(kind).iter().map(|rule| if rule.1 == "=" { 2 } else { 1 }).sum::<usize>();
        2 * self.equation_count() + self.arcs.len() + rules
    }

    /// The equations that come before the capacities.
    fn equation_count(&self) -> usize {
        self.edges.len() + 3 * self.len() + if self.problem.is_closed() { 1 } else { 2 }
    }
}

fn equation(index: usize) -> Equation {
    Equation::new(|side| Row(2 * index + 1 + side as usize))
}
