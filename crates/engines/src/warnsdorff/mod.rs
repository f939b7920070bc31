//! Warnsdorff's rule (1823): always move to the square with the fewest onward moves.
//!
//! Ties go to the square farthest from the centre (Arnd Roth's rule), and then at random. A walk may come to a
//! dead end, so the rule can find a tour but never rule one out. Walks keep to arcs, given moves and clues, and take
//! a fixed edge when they meet one. They make no effort to draw a symmetric figure.

pub mod engine;

use fastrand::Rng;
use ktour_graph::Legend;
use ktour_graph::{Graph, MoveGraph};
use ktour_problem::{Problem, Square, Vertex};
use ktour_stop::{Stop, Stopped};
use ktour_verify::Tour;

/// Walks are tried until they have taken about this many steps in all.
const STEPS: usize = 4_000_000;

/// A guide is the longest of at most this many walks.
const GUIDES: usize = 16;

/// A legal walk that another engine starts from. It may end short of a tour, and need not close.
#[derive(Clone, Debug)]
pub struct Guide {
    /// The vertices of the move graph, in the order walked. There is at least one.
    pub walk: Vec<Vertex>,
    /// Whether it runs from the tour's end towards its start.
    pub backward: bool,
}

impl Guide {
    /// The longest of a few walks. `moves` is the move graph of `problem`.
    ///
    /// A walk works inwards from the rim. For a closed tour it therefore begins near the centre, whatever the start,
    /// so that its two ends lie close together.
    pub fn new(problem: &Problem, moves: &MoveGraph, seed: u64, stop: &Stop) -> Result<Self, Stopped> {
        let mut walker = Walker::new(problem, moves, seed);
        if problem.is_closed() && problem.clues().is_empty() {
            walker.begin_at_centre();
        }
        let mut walk = Vec::new();
        for _ in 0..GUIDES {
            walk = std::cmp::max_by_key(walker.walk(true, stop)?, walk, Vec::len);
            if walk.len() == moves.graph.len() {
                break;
            }
        }
        Ok(Self { walk, backward: walker.backward })
    }

    /// The moves walked, as edges of the problem's exact circuit.
    pub fn edges(&self, legend: &Legend) -> Vec<(Vertex, Vertex)> {
        let edge = |from, to| if legend.is_directed() { (2 * from + 1, 2 * to) } else { (from, to) };
        self.walk
            .windows(2)
            .map(|pair| if self.backward { edge(pair[1], pair[0]) } else { edge(pair[0], pair[1]) })
            .collect()
    }
}

/// Makes walks on one problem.
#[derive(Debug)]
pub struct Walker<'a> {
    problem: &'a Problem,
    moves: &'a MoveGraph,
    /// The squares where a walk may begin.
    firsts: Vec<Vertex>,
    /// The square that is kept for the last step.
    last: Option<Vertex>,
    /// Whether walks run from the end, because only that is given.
    backward: bool,
    /// Sorted by the first square, and again, turned round, by the second.
    given: [Vec<(Vertex, Vertex)>; 2],
    /// The clues, as the number of squares walked before each and its vertex, ascending.
    clues: Vec<(usize, Vertex)>,
    /// Whether each vertex has a clue. It is empty if none has.
    clued: Vec<bool>,
    /// A graph's fixed edges, if it has any.
    fixed: Option<Graph>,
    walks: usize,
    rng: Rng,
}

impl<'a> Walker<'a> {
    /// Prepares to walk. `moves` is the move graph of `problem`.
    pub fn new(problem: &'a Problem, moves: &'a MoveGraph, seed: u64) -> Self {
        let vertex = |square| moves.squares.vertex(square);
        let (start, end) = (problem.start().and_then(vertex), problem.end().and_then(vertex));
        let backward = start.is_none() && end.is_some();
        let (first, last) = if backward { (end, None) } else { (start, end) };
        let forward: Vec<_> = problem.given_moves().iter().filter_map(|&(a, b)| vertex(a).zip(vertex(b))).collect();
        let mut reverse: Vec<_> = forward.iter().map(|&(a, b)| (b, a)).collect();
        reverse.sort_unstable();
        let given = if backward { [reverse, forward] } else { [forward, reverse] };
        let before = |step: u64| (if backward { problem.square_count() - step } else { step - 1 }) as usize;
        let mut clues: Vec<_> =
            problem.clues().iter().filter_map(|&(step, at)| Some((before(step), vertex(at)?))).collect();
        clues.sort_unstable();
        let mut clued = vec![false; if clues.is_empty() { 0 } else { moves.graph.len() }];
        clues.iter().for_each(|&(_, vertex)| clued[vertex as usize] = true);
        let fixed = Some(problem.fixed_edges()).filter(|fixed| !fixed.is_empty());
        let fixed = fixed.map(|fixed| Graph::from_edges(moves.graph.len(), fixed.iter().copied()));
        let firsts = first.map_or_else(|| likely_firsts(problem, moves), |first| vec![first]);
        Self { problem, moves, firsts, last, backward, given, clues, clued, fixed, walks: 0, rng: Rng::with_seed(seed) }
    }

    /// Tries walks until one is a tour, or the effort allowed is spent.
    pub fn find_tour(&mut self, stop: &Stop) -> Result<Option<Vec<Square>>, Stopped> {
        // A step in a dense graph costs as much as many on a board.
        let crowding = self.problem.network().map_or(0, |network| network.degree_sum() / 8);
        let tries = (STEPS / self.moves.graph.len().max(crowding)).clamp(8, 20_000) as u64;
        for done in 0..tries {
            stop.report("walking", done, Some(tries));
            // Roth's rule leaves few ties, so every other walk does without it, to differ more from those before.
            let walk = self.walk(done.is_multiple_of(2), stop)?;
            if self.is_tour(&walk) {
                return Ok(Some(self.squares(walk)));
            }
        }
        Ok(None)
    }

    /// Lets a closed tour begin anywhere. The move from a given end to a given start becomes a given move.
    fn begin_at_centre(&mut self) {
        if std::mem::take(&mut self.backward) {
            self.given.reverse();
        }
        if let Some(last) = self.last.take() {
            for (given, closing) in self.given.iter_mut().zip([(last, self.firsts[0]), (self.firsts[0], last)]) {
                given.insert(given.partition_point(|&other| other < closing), closing);
            }
        }
        let mut firsts: Vec<_> = self.moves.graph.vertices().collect();
        firsts.sort_by_cached_key(|&vertex| -self.nearness(vertex));
        firsts.truncate(GUIDES);
        self.rng.shuffle(&mut firsts);
        self.firsts = firsts;
    }

    fn squares(&self, mut walk: Vec<Vertex>) -> Vec<Square> {
        if self.backward {
            walk.reverse();
        }
        walk.into_iter().map(|vertex| self.moves.squares.square(vertex)).collect()
    }

    fn is_tour(&self, walk: &[Vertex]) -> bool {
        let (first, last) = (walk[0], walk[walk.len() - 1]);
        let closes = || walk.len() >= 3 && self.moves.graph.adjacent(last, first) && self.allows(last, first);
        let keeps_rules = || Tour::verify(self.problem, self.squares(walk.to_vec())).is_ok();
        walk.len() == self.moves.graph.len()
            && (!self.problem.is_closed() || closes())
            && ((self.problem.grid().is_some() && self.problem.rules().is_empty()) || keeps_rules())
    }

    /// Whether a walk can take the edge in this direction.
    #[inline]
    fn leads(&self, from: Vertex, to: Vertex) -> bool {
        let (from, to) = if self.backward { (to, from) } else { (from, to) };
        self.problem.network().is_none_or(|network| !network.is_directed() || network.leads(from, to))
    }

    /// Whether the given moves and the direction of an arc leave this move open.
    fn allows(&self, from: Vertex, to: Vertex) -> bool {
        let agrees = |given: &[(Vertex, Vertex)], key, other| {
            given[given.partition_point(|m| m.0 < key)..].iter().take_while(|m| m.0 == key).all(|m| m.1 == other)
        };
        self.leads(from, to) && agrees(&self.given[0], from, to) && agrees(&self.given[1], to, from)
    }

    fn walk(&mut self, outward: bool, stop: &Stop) -> Result<Vec<Vertex>, Stopped> {
        const VISITED: u32 = u32::MAX;
        let graph = &self.moves.graph;
        let exits = |from| graph.neighbours(from).iter().filter(|&&to| self.leads(from, to)).count() as u32;
        let mut onward: Vec<_> = graph.vertices().map(exits).collect();
        let first = self.firsts[if self.walks == 0 { 0 } else { self.rng.usize(..self.firsts.len()) }];
        // A closed tour has to end next to where it began, so one such square is kept back.
        let closing = self.problem.is_closed().then(|| self.rng.choice(graph.neighbours(first)).copied()).flatten();
        let last = self.last.or(closing);
        self.walks += 1;
        let mut walk = Vec::with_capacity(graph.len());
        let mut next = Some(first);
        while let Some(at) = next {
            stop.check_at(walk.len())?;
            walk.push(at);
            onward[at as usize] = VISITED;
            let clue = self.clues.binary_search_by_key(&walk.len(), |clue| clue.0).ok().map(|at| self.clues[at].1);
            let mut mates = self.fixed.iter().flat_map(|fixed| fixed.neighbours(at)).copied();
            let due = clue
                .or_else(|| mates.find(|&to| onward[to as usize] != VISITED && Some(to) != last && self.leads(at, to)));
            let mut best = None;
            for &to in graph.neighbours(at) {
                if onward[to as usize] == VISITED {
                    continue;
                }
                onward[to as usize] -= u32::from(self.leads(to, at));
                let in_turn = due.map_or(self.clued.get(to as usize) != Some(&true), |due| due == to);
                if in_turn && (Some(to) != last || walk.len() + 1 == graph.len()) && self.allows(at, to) {
                    let nearness = if outward { self.nearness(to) } else { 0 };
                    let rank = (onward[to as usize], nearness, self.rng.u32(..), to);
                    best = Some(best.map_or(rank, |best| rank.min(best)));
                }
            }
            next = best.map(|(.., to)| to);
        }
        Ok(walk)
    }

    /// Less for a square farther from the centre.
    fn nearness(&self, vertex: Vertex) -> i128 {
        if self.problem.network().is_some() {
            return 0;
        }
        let (square, board) = (self.moves.squares.square(vertex), self.problem.board());
        let offset = |at: u64, side: u64| i128::from((2 * at + 1).abs_diff(side)).pow(2);
        -offset(square.row(), board.rows()) - offset(square.col(), board.cols())
    }
}

/// The squares of the commoner colour, where there is one, with those that have the fewest ways in first.
fn likely_firsts(problem: &Problem, moves: &MoveGraph) -> Vec<Vertex> {
    let mut firsts: Vec<_> = moves.graph.vertices().collect();
    if let Some(colours) = moves.graph.two_colouring().filter(|colours| colours.len() % 2 == 1) {
        let commoner = 2 * colours.iter().filter(|&&colour| colour).count() > colours.len();
        firsts.retain(|&vertex| colours[vertex as usize] == commoner);
    }
    let leads = |from, to| problem.network().is_none_or(|network| network.leads(from, to));
    firsts.sort_by_cached_key(|&to| moves.graph.neighbours(to).iter().filter(|&&from| leads(from, to)).count());
    firsts
}
