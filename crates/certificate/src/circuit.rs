//! The checker's graph in terms of the formula: a literal for each edge, and rows for its degrees and its cuts.
//!
//! The graph here has the checker's vertices, and some more edges: the avoided moves, and edges between the outside and
//! squares that cannot be ends. Unit propagation makes those false, so they weigh nothing in any sum of rows.

use std::io;

use ktour_cnf::Lit;
use ktour_problem::Vertex;

use crate::formula::PbFormula;
use crate::linear::Side::{AtLeast, AtMost};
use crate::linear::{Equation, Pol, Row, Side, Sum};
use crate::log::Log;

pub(crate) struct CircuitRows<'a> {
    formula: &'a PbFormula,
    is_directed: bool,
    /// For each vertex, its neighbours in ascending order, each with the literal of their edge.
    edges: Vec<Vec<(Vertex, Lit)>>,
    /// For each vertex, the equation that it has two edges.
    degrees: Vec<Equation>,
    /// In the plain form of an open tour, for each square: its edge to the outside, and the equation that being first
    /// and being last add up to that edge.
    ends: Vec<(Lit, Equation)>,
}

impl<'a> CircuitRows<'a> {
    /// The plain form, with one outside vertex if the tour is open. The problem must have two squares.
    pub fn plain(log: &mut Log, formula: &'a PbFormula) -> io::Result<Self> {
        log.comment("Each square has two edges.");
        let mut rows = Self::with_vertices(formula, false, formula.len());
        formula.edges().iter().enumerate().for_each(|(edge, &(a, b))| rows.join(a, b, formula.used(edge)));
        for vertex in formula.vertices() {
            log.poll()?;
            let end = formula.first(vertex).map(|first| {
                // No square is both first and last, because no flow enters the first, and n − 1 units enter the last.
                let both = Sum::of([first, formula.last(vertex)]);
                let inflow = formula.joint_capacity(formula.entering(vertex), formula.enters_once(vertex));
                log.weakened(inflow + formula.conservation(vertex)[AtMost], -both.clone() + 1);
                log.digit(both, 1)
            });
            let edges = rows.edges[vertex as usize].iter().filter_map(|&(other, _)| formula.edge(vertex, other));
            let links = Vec::from_iter(edges.map(|edge| formula.edge_rows(edge)).chain(end.map(|end| end.1)));
            rows.degrees.push(Equation::new(|side| {
                let moves = [formula.leaves_once(vertex)[side], formula.enters_once(vertex)[side]];
                log.pol(Pol::sum(moves.into_iter().chain(links.iter().map(|link| link[!side]))))
            }));
            rows.ends.extend(end);
        }
        if !formula.problem().is_closed() {
            rows.edges.push(Vec::new());
            formula.vertices().for_each(|end| rows.join(end, rows.inside(), rows.ends[end as usize].0));
            rows.degrees.push(Equation::new(|side| {
                let ends = Pol::sum(rows.ends.iter().map(|end| end.1[!side]));
                log.pol(ends + formula.one_first()[side] + formula.one_last()[side])
            }));
        }
        Ok(rows)
    }

    /// The directed form.
    pub fn directed(log: &mut Log, formula: &'a PbFormula) -> io::Result<Self> {
        log.comment("Each square has an entry and an exit, with two edges each.");
        let mut pairs = Vec::from_iter(formula.vertices().map(|at| [formula.enters_once(at), formula.leaves_once(at)]));
        pairs.extend((!formula.problem().is_closed()).then(|| [formula.one_last(), formula.one_first()]));
        let mut rows = Self::with_vertices(formula, true, 2 * pairs.len());
        for (arc, &(from, to)) in formula.arcs().iter().enumerate() {
            rows.join(exit(from), entry(to), formula.made(arc));
        }
        for (vertex, first) in formula.vertices().filter_map(|vertex| Some((vertex, formula.first(vertex)?))) {
            rows.join(exit(vertex), rows.inside(), formula.last(vertex));
            rows.join(entry(vertex), rows.inside() + 1, first);
        }
        for (square, pair) in (0..).zip(pairs) {
            log.poll()?;
            rows.add_forced_pair(log, entry(square), pair);
        }
        rows.edges.iter_mut().for_each(|edges| edges.sort_unstable());
        Ok(rows)
    }

    fn with_vertices(formula: &'a PbFormula, is_directed: bool, count: usize) -> Self {
        Self { formula, is_directed, edges: vec![Vec::new(); count], degrees: Vec::new(), ends: Vec::new() }
    }

    fn join(&mut self, a: Vertex, b: Vertex, edge: Lit) {
        self.edges[a as usize].push((b, edge));
        self.edges[b as usize].push((a, edge));
    }

    /// Joins `first` and the next vertex by a forced edge. The equations say that each has one other edge.
    fn add_forced_pair(&mut self, log: &mut Log, first: Vertex, one_other: [Equation; 2]) {
        let (edge, is_true) = log.truth();
        self.join(first, first + 1, edge);
        let forced = |side| if side == AtLeast { is_true.into() } else { Pol::axiom(!edge) };
        self.degrees.extend(one_other.map(|other| Equation::new(|side| log.pol(forced(side) + other[side]))));
    }

    /// Splits the outside of the plain form in two. The first part adjoins the squares that `starts` marks, and the
    /// second the rest. Those must be the two colours of the board, [counted](Self::count_colours) and equal in number.
    pub fn split_outside(&mut self, log: &mut Log, starts: &[bool]) {
        let (outside, two_ends) = (self.inside(), self.degrees.pop().expect("an open tour has an outside"));
        self.edges.iter_mut().for_each(|edges| _ = edges.pop());
        self.edges.splice(outside as usize.., [Vec::new(), Vec::new()]);
        for (square, &starts) in (0..).zip(starts) {
            self.join(square, outside + Vertex::from(!starts), self.ends[square as usize].0);
        }
        let some = [0, 1].map(|part| log.clause(self.edges[outside as usize + part].iter().map(|edge| edge.1)));
        let one = [0, 1].map(|part| {
            Equation::new(|side| {
                if side == AtLeast { some[part] } else { log.pol(Pol::sum([two_ends[side], some[1 - part]])) }
            })
        });
        self.add_forced_pair(log, outside, one);
    }

    /// Counts the edges between two colours of squares from either side, in the plain form with its outside unsplit.
    /// Unit propagation then tells which colours the ends have, or meets a conflict if no tour can alternate them.
    pub fn count_colours(&self, log: &mut Log, colours: &[bool]) {
        log.comment("Every move changes colour.");
        for balance in self.balance(log, &Vec::from_iter(self.formula.vertices()), |square| colours[square as usize]) {
            if let Some(outside) = self.degrees.get(self.inside() as usize) {
                log.pol(Pol::sum([balance, outside[AtMost]]));
            }
        }
    }

    /// The two rows which say that the degrees in `set` of one colour, less those of the other, are what they must be.
    pub fn balance(&self, log: &mut Log, set: &[Vertex], colour: impl Fn(Vertex) -> bool) -> [Row; 2] {
        [1, -1].map(|sign| log.pol(self.weigh(set.iter().map(|&at| (at, if colour(at) { sign } else { -sign })))))
    }

    /// The first outside vertex.
    pub fn inside(&self) -> Vertex {
        (self.formula.len() as Vertex) << u8::from(self.is_directed)
    }

    /// The literal of an edge of the checker's graph.
    pub fn edge(&self, a: Vertex, b: Vertex) -> Lit {
        let edges = &self.edges[a as usize];
        edges[edges.binary_search_by_key(&b, |edge| edge.0).expect("the checker's graph has no other edges")].1
    }

    pub fn degree(&self, vertex: Vertex) -> Equation {
        self.degrees[vertex as usize]
    }

    /// The edges that leave a set, which is ascending. Each comes with its end inside the set and then the other.
    pub fn border(&self, set: &[Vertex]) -> impl Iterator<Item = (Vertex, Vertex, Lit)> {
        let edges = set.iter().flat_map(|&a| self.edges[a as usize].iter().map(move |&(b, edge)| (a, b, edge)));
        edges.filter(|(_, b, _)| set.binary_search(b).is_err())
    }

    /// The degrees of a set of vertices: at least 2 each if `weight` is 1, and at most 2 each if it is −1.
    pub fn degrees(&self, set: &[Vertex], weight: i64) -> Pol {
        self.weigh(set.iter().map(|&vertex| (vertex, weight)))
    }

    /// The edges, each weighing the sum of its ends, weigh at least twice the total of the vertices.
    pub fn weigh(&self, weights: impl IntoIterator<Item = (Vertex, i64)>) -> Pol {
        let side = |weight| if weight > 0 { AtLeast } else { AtMost };
        Pol::sum(
            weights.into_iter().map(|(at, weight)| Pol::from(self.degree(at)[side(weight)]) * weight.unsigned_abs()),
        )
    }

    /// The clause that some edge leaves `set`, which is ascending, and some of the vertices but not all.
    ///
    /// Were there none, no flow would enter or leave its squares, and yet each of them but the last adds one unit.
    pub fn one_leaves(&self, log: &mut Log, set: &[Vertex]) -> Row {
        let (formula, inside, border) = (self.formula, self.inside(), Vec::from_iter(self.border(set)));
        let clause = border.iter().map(|edge| edge.2);
        if border.iter().any(|&(a, b, _)| a.min(b) >= inside || self.is_directed && a / 2 == b / 2) {
            // One of these is the edge of a forced pair.
            return log.clause(clause);
        }
        // The flow is summed on the side without the outside, or else on the smaller one.
        let is_closed = formula.problem().is_closed();
        let is_turned = if is_closed { 2 * set.len() > self.edges.len() } else { set.last() >= Some(&inside) };
        let rest = || (0..inside).filter(|vertex| set.binary_search(vertex).is_err()).collect();
        let square = |vertex: Vertex| vertex >> u8::from(self.is_directed);
        let mut squares: Vec<_> = if is_turned { rest() } else { set.to_vec() }.into_iter().map(square).collect();
        squares.dedup();
        let sides = &Side::BOTH[..if is_closed { 2 } else { 1 }];
        let total = |&side: &Side| log.pol(Pol::sum(squares.iter().map(|&at| formula.conservation(at)[side])));
        let totals = Vec::from_iter(sides.iter().map(total));
        let mut reasons = Vec::new();
        for (a, b) in border.iter().map(|&(a, b, _)| (square(a.min(b)), square(a.max(b)))) {
            if b as usize >= formula.len() {
                reasons.extend(self.ends.get(a as usize).map(|end| end.1[AtMost]));
            } else {
                reasons.extend(formula.edge(a, b).map(|edge| formula.edge_rows(edge)[AtMost]));
                reasons.extend(formula.arc(a, b).into_iter().chain(formula.arc(b, a)).map(|arc| formula.capacity(arc)));
            }
        }
        let row = log.clause_from(clause, reasons.into_iter().chain(totals.iter().copied()));
        log.delete(totals);
        row
    }

    /// The row that two edges leave `set`.
    pub fn two_leave(&self, log: &mut Log, set: &[Vertex]) -> Row {
        let one = self.one_leaves(log, set);
        let two = log.pol(self.by_parity(set, one.into()));
        log.delete([one]);
        two
    }

    /// Strengthens a row by one, because an even number of edges leave `set`. The row must have each of those edges once,
    /// negated or not, and be tight only if an odd number of them are used.
    pub fn by_parity(&self, set: &[Vertex], row: Pol) -> Pol {
        (self.degrees(set, -1) + row) / 2 * 2 + self.degrees(set, 1)
    }
}

/// In the directed form, the vertex by which a tour enters a square.
fn entry(square: Vertex) -> Vertex {
    2 * square
}

/// The vertex by which it leaves one.
fn exit(square: Vertex) -> Vertex {
    2 * square + 1
}
