//! A problem and a goal as a graph with whole-number costs.
//!
//! The squares are its first vertices. An open problem has one more, the *outside*, which joins the two ends, so that
//! every answer is a ring.

use std::collections::HashMap;

use ktour_graph::Circuit;
use ktour_graph::{Graph, MoveGraph, Numbering};
use ktour_problem::{Problem, Square, Vertex};
use ktour_solve::SolveError;
use ktour_stop::Bytes;
use ktour_verify::Objective;

use crate::Goal;
use crate::segment::Segment;

/// In place of a vertex, or of any other index.
pub(crate) const NONE: u32 = u32::MAX;

/// The cost of a turn. It is large so that the prices of a relaxation can be fractions of it.
const TURN: i64 = 1 << 16;

/// The cost of a unit of length.
const LENGTH: f64 = (1u64 << 31) as f64;

/// The directions in which a move may point, a bit for each. Opposite directions are 32 bits apart.
pub(crate) type Heading = u64;

/// The heading that makes no turn with any other.
pub(crate) const ANY: Heading = Heading::MAX;

/// Whether a path turns at a square that these two moves lead away from.
#[inline]
pub(crate) fn turns(a: Heading, b: Heading) -> bool {
    a & b.rotate_left(32) == 0
}

pub(crate) struct Space {
    pub problem: Problem,
    pub goal: Goal,
    pub graph: Graph,
    numbering: Numbering,
    /// The number of squares, which is also the outside's vertex.
    pub count: Vertex,
    pub start: Option<Vertex>,
    pub end: Option<Vertex>,
    /// The edges that every answer has, from both their ends, ascending.
    pub forced: Vec<(Vertex, Vertex)>,
    /// Those of them whose direction is given too, ascending.
    pub arcs: Vec<(Vertex, Vertex)>,
    /// The squares that clues put on steps, by step.
    pub clues: Vec<(usize, Vertex)>,
    /// Where the invariant takes each vertex, or [`NONE`] for a hole. It is empty if there is no invariant.
    pub image: Vec<Vertex>,
    /// The heading and the even cost of the move that covers each offset, where the goal depends on them.
    leaps: HashMap<[i64; 2], (Heading, i64)>,
    /// The least step between the costs of two moves, turns, crossings or squares.
    pub grain: i64,
    /// The squares' colours, if every move changes colour and a longest path or clues make that matter.
    pub colours: Option<Vec<bool>>,
    /// For a longest path whose colours alternate and whose ends' colours are known, its cost modulo 2.
    parity: Option<i64>,
}

impl Space {
    /// Fails unless the graph, and a search on each of `threads`, fit in `memory` bytes.
    pub fn admit(problem: &Problem, threads: usize, memory: u64) -> Result<(), SolveError> {
        let (slots, squares) = (Circuit::slot_bound(problem), problem.square_count());
        let bytes = 6 * slots + (150 + 100 * threads as u128) * u128::from(squares);
        let limit = match () {
            () if bytes > memory.into() => format!("the limit is {} (--memory)", Bytes(memory.into())),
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
        let mut arcs: Vec<_> = problem.given_moves().iter().map(|&(a, b)| (vertex(a), vertex(b))).collect();
        let colours = (goal == Goal::Longest || !problem.clues().is_empty()).then(|| graph.two_colouring()).flatten();
        let has_ends = problem.is_closed() || start.and(end).is_some();
        let parity = colours.as_ref().filter(|_| goal == Goal::Longest && has_ends).map(|colours| {
            let is_odd = start.zip(end).is_some_and(|(a, b)| colours[a as usize] == colours[b as usize]);
            (i64::from(count) + i64::from(is_odd && !problem.is_closed())) % 2
        });
        let mut forced = problem.fixed_edges().to_vec();
        if problem.is_closed() {
            arcs.extend(end.zip(start));
        } else {
            graph.add_vertex(&Vec::from_iter(0..count));
            forced.extend(start.into_iter().chain(end).map(|square| (square, count)));
        }
        arcs.sort_unstable();
        arcs.dedup();
        forced = forced.iter().chain(&arcs).flat_map(|&(a, b)| [(a, b), (b, a)]).collect();
        forced.sort_unstable();
        forced.dedup();
        let image = problem.invariant().map_or(Vec::new(), |invariant| {
            let image = |v| numbering.vertex(invariant.apply(numbering.square(v), problem.board())).unwrap_or(NONE);
            (0..count).map(image).chain([count]).collect()
        });
        let clues = problem.clues().iter().map(|&(step, square)| (step as usize, vertex(square))).collect();
        let (problem, leaps, grain) = (problem.clone(), HashMap::new(), 1);
        let mut space = Self {
            problem,
            goal,
            graph,
            numbering,
            count,
            start,
            end,
            forced,
            arcs,
            clues,
            image,
            leaps,
            grain,
            colours,
            parity,
        };
        if space.is(Objective::Turns) || space.is(Objective::Distance) {
            space.price_leaps()?;
        }
        Ok(space)
    }

    fn price_leaps(&mut self) -> Result<(), SolveError> {
        let leaps = self.problem.piece().leaps().iter().flat_map(|&(a, b)| [[a, b], [b, a]]);
        let leaps = leaps.map(|leap| leap.map(i64::from)).flat_map(|[a, b]| [[a, b], [a, -b]]);
        let mut lines: Vec<[i64; 2]> = Vec::new();
        for [down, across] in leaps.filter(|&leap| leap > [0, 0]).collect::<Vec<_>>() {
            let divisor = gcd(down, across.abs());
            let line = [down / divisor, across / divisor];
            let bit = lines.iter().position(|&known| known == line).unwrap_or(lines.len());
            lines.extend((bit == lines.len()).then_some(line));
            let length = (down as f64).hypot(across as f64) * LENGTH;
            let (headings, cost) = match self.is(Objective::Turns) {
                true if bit < 32 => ([1 << bit, 1 << (bit + 32)], 0),
                false if length * f64::from(self.count) < 1e18 => ([ANY; 2], length as i64 & !1),
                _ => return Err(SolveError::TooLarge("the piece has too many or too long leaps to optimise".into())),
            };
            for (leap, heading) in [[down, across], [-down, -across]].into_iter().zip(headings) {
                let known = self.leaps.entry(self.reduced(leap)).or_insert((heading, cost));
                *known = (known.0 | heading, known.1.min(cost));
            }
        }
        let lengths = self.lengths();
        self.grain = lengths.windows(2).map(|pair| pair[1] - pair[0]).min().unwrap_or(TURN);
        Ok(())
    }

    fn reduced(&self, [down, across]: [i64; 2]) -> [i64; 2] {
        let (board, wrap) = (self.problem.board(), self.problem.wrap());
        let reduce = |gap: i64, side: u64, wraps| if wraps { gap.rem_euclid(side as i64) } else { gap };
        [reduce(down, board.rows(), wrap.rows()), reduce(across, board.cols(), wrap.cols())]
    }

    /// The distinct costs of a move, ascending.
    pub fn lengths(&self) -> Vec<i64> {
        let mut lengths: Vec<_> = self.leaps.values().map(|leap| leap.1).collect();
        lengths.sort_unstable();
        lengths.dedup();
        lengths
    }

    pub fn is(&self, objective: Objective) -> bool {
        self.goal == Goal::Least(objective)
    }

    pub fn is_closed(&self) -> bool {
        self.problem.is_closed()
    }

    pub fn is_directed(&self) -> bool {
        self.problem.network().is_some_and(|network| network.is_directed())
    }

    /// Whether an edge may be walked this way.
    pub fn leads(&self, from: Vertex, to: Vertex) -> bool {
        from == self.count
            || to == self.count
            || self.problem.network().is_none_or(|network| !network.is_directed() || network.leads(from, to))
    }

    /// The neighbours of a square, but for the outside.
    pub fn around(&self, square: Vertex) -> &[Vertex] {
        let all = self.graph.neighbours(square);
        &all[..all.len() - usize::from(!self.is_closed())]
    }

    pub fn square(&self, vertex: Vertex) -> Square {
        self.numbering.square(vertex)
    }

    pub fn vertex(&self, square: Square) -> Option<Vertex> {
        self.numbering.vertex(square)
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
        named.chain(self.start).chain(self.end).filter(|&vertex| vertex < self.count)
    }

    /// Whether a square is in neither the first nor the last row or column.
    pub fn is_inner(&self, vertex: Vertex) -> bool {
        let (at, board) = (self.square(vertex), self.problem.board());
        at.row() > 0 && at.col() > 0 && at.row() + 1 < board.rows() && at.col() + 1 < board.cols()
    }

    /// The heading and the cost of an edge.
    pub fn leap(&self, from: Vertex, to: Vertex) -> (Heading, i64) {
        if self.leaps.is_empty() || from.max(to) >= self.count {
            return (ANY, 0);
        }
        let (a, b) = (self.square(from), self.square(to));
        self.leaps[&self.reduced([b.row() as i64 - a.row() as i64, b.col() as i64 - a.col() as i64])]
    }

    /// The line of an edge, if crossings count and it is a move.
    pub fn segment(&self, a: Vertex, b: Vertex) -> Option<Segment> {
        (self.is(Objective::Crossings) && a.max(b) < self.count).then(|| Segment::new(self.square(a), self.square(b)))
    }

    /// The cost of a path whose value the measures have given.
    pub fn cost(&self, path: &[Vertex], value: f64) -> i64 {
        match self.goal {
            Goal::Longest => i64::from(self.count) - value as i64,
            Goal::Least(Objective::Distance) => {
                let moves = path.iter().zip(path[1..].iter().chain(&path[..self.is_closed().into()]));
                moves.map(|(&a, &b)| self.leap(a, b).1).sum()
            }
            Goal::Least(_) => value as i64 * self.grain,
        }
    }

    /// The value that a cost stands for. Lengths were rounded down, so a bound stays one.
    pub fn value(&self, cost: i64) -> f64 {
        match self.goal {
            Goal::Longest => (i64::from(self.count) - cost) as f64,
            Goal::Least(Objective::Distance) => cost as f64 / LENGTH,
            Goal::Least(_) => (cost / self.grain) as f64,
        }
    }

    /// The least cost from `bound` on that a tour could have, going by its colours or the costs of its moves.
    pub fn round_up(&self, bound: i64) -> i64 {
        if let Some(parity) = self.parity {
            return bound + (bound + parity) % 2;
        }
        let lengths = self.lengths();
        let shortest = lengths.first().copied().unwrap_or(0);
        let least = shortest * (i64::from(self.count) - i64::from(!self.is_closed()));
        let step = lengths.iter().map(|length| length - shortest).reduce(gcd).filter(|&step| step > 0);
        let step = step.unwrap_or(self.grain);
        least + ((bound - least).max(0) + step - 1) / step * step
    }
}

fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a } else { gcd(b, a % b) }
}
