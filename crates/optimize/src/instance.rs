//! A problem and a goal as a graph with whole-number costs.
//!
//! The graph is the problem's [`MoveGraph`]. An open problem has one more vertex, the *outside*, which is adjacent to
//! every square and joins the two ends, so that every answer is a cycle. A [`Circuit`] would not serve, because it
//! drops the ends that a whole tour cannot have, and a shorter path may need them.

use ktour_graph::{Circuit, Crossings, Graph, MoveGraph, Numbering, Segment, UNREACHED};
use ktour_graph::{distances, forced_moves, required_moves};
use ktour_problem::{Network, Problem, Rule, Square, Vertex};
use ktour_solve::SolveError;
use ktour_stop::Bytes;
use ktour_verify::{Objective, Tour};

use crate::geometry::{ANY, Heading, LENGTH_SCALE, LeapTable, gcd};

/// Stands for a missing vertex, or any other missing index.
pub(crate) const NONE: u32 = u32::MAX;

/// The cost of a turn. It is large so that Lagrangian multipliers can be fractions of it.
const TURN: i64 = 1 << 16;

/// What to look for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// The tour with the least value of this objective.
    Minimize(Objective),
    /// The path with the most squares that keeps every other rule. For a closed problem it is a cycle.
    Longest,
}

pub(crate) struct Instance {
    pub problem: Problem,
    pub goal: Goal,
    pub graph: Graph,
    numbering: Numbering,
    /// The number of squares, which is also the outside's vertex.
    pub count: Vertex,
    pub is_closed: bool,
    pub is_directed: bool,
    pub start: Option<Vertex>,
    pub end: Option<Vertex>,
    /// The edges that every answer has, each listed from both its ends, in ascending order.
    pub forced: Vec<(Vertex, Vertex)>,
    /// The forced edges whose direction is given too, in ascending order.
    pub arcs: Vec<(Vertex, Vertex)>,
    /// Each clue's step and square, in the order of the steps.
    pub clues: Vec<(usize, Vertex)>,
    /// The squares to be visited in this order.
    pub order: Vec<Vertex>,
    /// It is present if no two moves may cross.
    crossings: Option<Crossings>,
    /// Where the symmetry of the drawing takes each vertex, or [`NONE`] for a hole. It is empty if there is no
    /// symmetry.
    pub image: Vec<Vertex>,
    /// It is present if the goal depends on the headings or the lengths of moves.
    leaps: Option<LeapTable>,
    /// The distinct costs of a move, in ascending order. It is empty without `leaps`.
    pub move_costs: Vec<i64>,
    /// The cost of one turn, crossing, step or square. For distance, it is the least gap between two move costs.
    pub unit: i64,
    /// The squares' colours, if the graph is bipartite and a longest path or clues make that matter.
    pub colours: Option<Vec<bool>>,
    /// The cost of every answer modulo 2, if the goal is a longest path and the colours of its ends decide that.
    parity: Option<i64>,
}

impl Instance {
    /// Fails unless the graph, and a search on each of `threads`, fit in `memory` bytes.
    pub fn admit(problem: &Problem, threads: usize, memory: u64) -> Result<(), SolveError> {
        let (slots, squares) = (Circuit::slot_bound(problem), problem.square_count());
        let bytes = 6 * slots + (150 + 100 * threads as u128) * u128::from(squares);
        let limit = match () {
            () if bytes > memory.into() => format!("the memory limit is {}", Bytes(memory.into())),
            () if slots > (Graph::MAX_SLOTS / 2).into() => "its moves are numbered in 31 bits".into(),
            () => return Ok(()),
        };
        Err(SolveError::TooLarge(format!(
            "a board of {squares} squares is too large to optimise: it would take about {} of memory, and {limit}",
            Bytes(bytes)
        )))
    }

    pub fn new(problem: &Problem, goal: Goal) -> Result<Self, SolveError> {
        let MoveGraph { mut graph, squares: numbering } = MoveGraph::new(problem);
        let count = graph.len() as Vertex;
        let vertex = |square| numbering.vertex(square).expect("a problem names only squares of its board");
        let (start, end) = (problem.start().map(vertex), problem.end().map(vertex));
        let mut arcs: Vec<_> = required_moves(problem).into_iter().map(|(a, b)| (vertex(a), vertex(b))).collect();
        arcs.sort_unstable();
        let (mut forced, mut clues, mut image) = (arcs.clone(), Vec::new(), Vec::new());
        let (mut order, mut crossings) = (Vec::new(), None);
        forced.extend(forced_moves(problem).into_iter().map(|(a, b)| (vertex(a), vertex(b))));
        for rule in problem.rules() {
            match rule {
                // The move graph already lacks these.
                Rule::AvoidedMoves(_) => {}
                // These are among the arcs and the forced edges.
                Rule::GivenMoves(_) | Rule::FixedEdges(_) | Rule::UsedMoves(_) | Rule::Beginning(_) => {}
                Rule::Order(squares) => order = squares.iter().copied().map(vertex).collect(),
                Rule::Uncrossed => crossings = Some(Crossings::new(problem)),
                Rule::Magic => unreachable!("magic tours are not admitted"),
                Rule::Clues(all) => clues = all.iter().map(|&(step, square)| (step as usize, vertex(square))).collect(),
                Rule::Invariant(invariant) => {
                    image = numbering.images(*invariant).map(|image| image.unwrap_or(NONE)).chain([count]).collect();
                }
            }
        }
        let colours = (goal == Goal::Longest || !clues.is_empty()).then(|| graph.two_colouring()).flatten();
        let has_ends = problem.is_closed() || start.and(end).is_some();
        let parity = colours.as_ref().filter(|_| goal == Goal::Longest && has_ends).map(|colours| {
            let is_odd = start.zip(end).is_some_and(|(a, b)| colours[a as usize] == colours[b as usize]);
            (i64::from(count) + i64::from(is_odd && !problem.is_closed())) % 2
        });
        if !problem.is_closed() {
            graph.add_vertex(&Vec::from_iter(0..count));
            forced.extend(start.into_iter().chain(end).map(|square| (square, count)));
        }
        forced = forced.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]).collect();
        forced.sort_unstable();
        forced.dedup();
        let leaps = match (goal, problem.grid()) {
            (Goal::Minimize(Objective::Turns), Some(grid)) => Some(LeapTable::of_headings(grid)?),
            (Goal::Minimize(Objective::Distance), Some(grid)) => Some(LeapTable::of_lengths(grid)?),
            _ => None,
        };
        let move_costs = leaps.as_ref().map_or(Vec::new(), LeapTable::costs);
        let least_gap = move_costs.windows(2).map(|pair| pair[1] - pair[0]).min();
        let unit = if leaps.is_some() { least_gap.unwrap_or(TURN) } else { 1 };
        Ok(Self {
            problem: problem.clone(),
            goal,
            graph,
            numbering,
            count,
            is_closed: problem.is_closed(),
            is_directed: problem.network().is_some_and(Network::is_directed),
            start,
            end,
            forced,
            arcs,
            clues,
            order,
            crossings,
            image,
            leaps,
            move_costs,
            unit,
            colours,
            parity,
        })
    }

    pub fn is(&self, objective: Objective) -> bool {
        self.goal == Goal::Minimize(objective)
    }

    /// Whether an edge may be walked this way.
    pub fn leads(&self, from: Vertex, to: Vertex) -> bool {
        !self.is_directed
            || from.max(to) == self.count
            || self.problem.network().is_some_and(|network| network.leads(from, to))
    }

    /// The neighbours of a square, without the outside.
    pub fn around(&self, square: Vertex) -> &[Vertex] {
        let all = self.graph.neighbours(square);
        &all[..all.len() - usize::from(!self.is_closed)]
    }

    /// The graph without the outside.
    pub fn move_graph(&self) -> Graph {
        Graph::from_rows(self.count as usize, self.graph.slot_count(), |square, row| row.extend(self.around(square)))
    }

    /// A square's colour as 1 or -1, or 0 if the squares have none.
    pub fn colour(&self, square: Vertex) -> i32 {
        self.colours.as_ref().map_or(0, |colours| if colours[square as usize] { 1 } else { -1 })
    }

    /// The sum of the colours of some squares.
    pub fn excess(&self, squares: &[Vertex]) -> i32 {
        squares.iter().map(|&square| self.colour(square)).sum()
    }

    /// Whether the answer is a path with an end that is not given.
    pub fn has_free_end(&self) -> bool {
        !self.is_closed && self.start.and(self.end).is_none()
    }

    pub fn square(&self, vertex: Vertex) -> Square {
        self.numbering.square(vertex)
    }

    pub fn vertex(&self, square: Square) -> Option<Vertex> {
        self.numbering.vertex(square)
    }

    pub fn vertices_of(&self, tour: &Tour) -> Vec<Vertex> {
        tour.squares().filter_map(|square| self.vertex(square)).collect()
    }

    pub fn is_forced(&self, a: Vertex, b: Vertex) -> bool {
        self.forced.binary_search(&(a, b)).is_ok()
    }

    pub fn is_arc(&self, from: Vertex, to: Vertex) -> bool {
        self.arcs.binary_search(&(from, to)).is_ok()
    }

    /// The squares that no path may leave out. Some may be named twice.
    pub fn required(&self) -> impl Iterator<Item = Vertex> {
        let named = self.forced.iter().map(|edge| edge.0).chain(self.clues.iter().map(|clue| clue.1));
        named.chain(self.order.iter().copied()).chain(self.start).chain(self.end).filter(|&vertex| vertex < self.count)
    }

    /// The fewest moves from each square to `target`, or [`UNREACHED`].
    pub fn distances_to(&self, target: Vertex) -> Vec<u32> {
        let predecessors = |to| self.around(to).iter().copied().filter(move |&from| self.leads(from, to));
        distances(self.count as usize, [target], predecessors)
    }

    /// A shortest path from `start` to the target of `distances`, or just `start` if there is none.
    pub fn shortest_path(&self, start: Vertex, distances: &[u32]) -> Vec<Vertex> {
        let nearer = |&at: &Vertex| {
            let wanted = distances[at as usize].checked_sub(1).filter(|_| distances[at as usize] != UNREACHED)?;
            self.around(at).iter().copied().find(|&next| distances[next as usize] == wanted && self.leads(at, next))
        };
        std::iter::successors(Some(start), nearer).collect()
    }

    /// For `edges-last`, whether each square is in neither the first nor the last row or column.
    pub fn inner_squares(&self) -> Option<Vec<bool>> {
        let board = self.problem.grid().filter(|_| self.is(Objective::EdgesLast))?.board();
        let is_inner =
            |at: Square| (1..board.rows() - 1).contains(&at.row()) && (1..board.cols() - 1).contains(&at.col());
        Some(board.squares().map(is_inner).collect())
    }

    /// The most moves that any square has.
    pub fn max_degree(&self) -> usize {
        (0..self.count).map(|square| self.around(square).len()).max().unwrap_or(0)
    }

    /// The heading and the cost of an edge.
    pub fn leap(&self, from: Vertex, to: Vertex) -> (Heading, i64) {
        let leaps = self.leaps.as_ref().filter(|_| from.max(to) < self.count);
        leaps.map_or((ANY, 0), |leaps| leaps.get(self.square(from), self.square(to)))
    }

    /// The line of an edge, if crossings count and it is a move.
    pub fn segment(&self, a: Vertex, b: Vertex) -> Option<Segment> {
        (self.is(Objective::Crossings) && a.max(b) < self.count).then(|| Segment::new(self.square(a), self.square(b)))
    }

    /// The pairs of squares whose moves are ruled out by the move from `a` to `b`, because they would cross it.
    pub fn crossed_by(&self, a: Vertex, b: Vertex) -> impl Iterator<Item = (Vertex, Vertex)> {
        let pairs = self.crossings.iter().flat_map(move |crossings| crossings.of(self.square(a), self.square(b)));
        pairs.filter_map(|(c, d)| self.vertex(c).zip(self.vertex(d)))
    }

    /// The cost of a path whose value the verifier has measured.
    pub fn cost(&self, path: &[Vertex], value: f64) -> i64 {
        match self.goal {
            Goal::Longest => i64::from(self.count) - value as i64,
            Goal::Minimize(Objective::Distance) => {
                let moves = path.iter().zip(path[1..].iter().chain(&path[..self.is_closed.into()]));
                moves.map(|(&a, &b)| self.leap(a, b).1).sum()
            }
            Goal::Minimize(_) => value as i64 * self.unit,
        }
    }

    /// The value that a cost stands for.
    pub fn value(&self, cost: i64) -> f64 {
        match self.goal {
            Goal::Longest => (i64::from(self.count) - cost) as f64,
            Goal::Minimize(Objective::Distance) => cost as f64 / LENGTH_SCALE,
            Goal::Minimize(_) => (cost / self.unit) as f64,
        }
    }

    /// Rounds a lower bound up to the next cost that an answer can have, given its parity or the costs of its moves.
    pub fn round_up(&self, bound: i64) -> i64 {
        if let Some(parity) = self.parity {
            return bound + (bound + parity) % 2;
        }
        let shortest = self.move_costs.first().copied().unwrap_or(0);
        let least = shortest * (i64::from(self.count) - i64::from(!self.is_closed));
        let step = self.move_costs.iter().map(|cost| cost - shortest).reduce(gcd).filter(|&step| step > 0);
        let step = step.unwrap_or(self.unit);
        least + ((bound - least).max(0) + step - 1) / step * step
    }
}
