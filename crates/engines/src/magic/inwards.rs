//! Backtracking that numbers the squares from both ends of the tour towards its middle.
//!
//! The steps that are left then form an ever narrower range around the mean, so a line whose sum has strayed is soon
//! seen to be lost. A task is a pair of ends. Only one pair of each orbit under the problem's symmetries is searched,
//! and its tours are mapped to the others.

use ktour_graph::{MoveGraph, distances};
use ktour_problem::{Piece, Problem, Square, Symmetry, Vertex};

use super::sums::Sums;
use super::visitor::{Cutoff, Visitor};

/// Shards take the subtrees in turn once this many steps are placed.
const SHARD_DEPTH: usize = 10;

/// The tours to look among.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Family {
    All,
    /// The knight's moves within a block of 4×4 form two squares and two diamonds. In these tours, each run of four
    /// steps goes round one of them. Most of the magic tours that were found by hand are of this kind.
    SquaresAndDiamonds,
}

impl Family {
    pub fn suits(self, problem: &Problem) -> bool {
        let has_blocks = problem.board().rows().is_multiple_of(4) && problem.board().cols().is_multiple_of(4);
        self == Self::All || has_blocks && problem.domain().piece() == Some(&Piece::default())
    }

    /// A name for the set of squares that a run of four steps through `square` must keep to.
    fn run_of(self, square: Square) -> [u64; 3] {
        const CYCLES: [[u64; 4]; 4] = [[0, 1, 2, 3], [2, 3, 0, 1], [1, 0, 3, 2], [3, 2, 1, 0]];
        let (row, col) = (square.row(), square.col());
        if self == Self::All { [0; 3] } else { [row / 4, col / 4, CYCLES[row as usize % 4][col as usize % 4]] }
    }
}

/// Steps count from 0, and a vertex is the index of its square.
pub(super) struct Inwards<'a> {
    problem: &'a Problem,
    moves: &'a MoveGraph,
    /// For each square, the first square that a run of four steps may share with it.
    runs: Vec<usize>,
    colours: Option<Vec<bool>>,
    distances: Vec<Vec<u32>>,
    /// The square that each step must be on, and the step that each square must have, where the problem says so.
    due_squares: Vec<Option<Vertex>>,
    due_steps: Vec<Option<usize>>,
    group: Vec<Symmetry>,
    ends: Vec<[Vertex; 2]>,
}

impl<'a> Inwards<'a> {
    pub fn new(problem: &'a Problem, moves: &'a MoveGraph, family: Family) -> Self {
        let (graph, len) = (&moves.graph, moves.graph.len());
        let names = Vec::from_iter(problem.board().squares().map(|square| family.run_of(square)));
        let (mut due_squares, mut due_steps) = (vec![None; len], vec![None; len]);
        for (step, square) in problem.known_steps().into_iter().chain((1..).zip(problem.beginning().iter().copied())) {
            let (step, vertex) = (step as usize - 1, moves.squares.vertex(square).expect("a rule names only squares"));
            (due_squares[step], due_steps[vertex as usize]) = (Some(vertex), Some(step));
        }
        let mut search = Self {
            problem,
            moves,
            runs: names.iter().map(|own| names.iter().take_while(|&other| other != own).count()).collect(),
            colours: graph.two_colouring().filter(|_| graph.is_connected()),
            distances: graph.vertices().map(|from| distances(len, [from], |at| graph.adjacent_to(at))).collect(),
            due_squares,
            due_steps,
            group: Symmetry::all_of(problem),
            ends: Vec::new(),
        };
        let pairs = graph.vertices().flat_map(|first| graph.vertices().map(move |last| [first, last]));
        search.ends = pairs.filter(|&ends| search.may_be_ends(ends)).collect();
        search
    }

    fn may_be_ends(&self, [first, last]: [Vertex; 2]) -> bool {
        let (len, pair) = (self.runs.len(), (self.moves.squares.square(first), self.moves.squares.square(last)));
        let alternates = |colours: &Vec<bool>| (colours[first as usize] == colours[last as usize]) == (len % 2 == 1);
        (first == last) == (len == 1)
            && self.is_in_turn(first, 0)
            && self.is_in_turn(last, len - 1)
            && self.colours.as_ref().is_none_or(alternates)
            && (!self.problem.is_closed() || self.moves.graph.adjacent(first, last))
            && self.group.iter().all(|symmetry| pair <= symmetry.apply_to_pair(pair))
    }

    #[inline]
    fn is_in_turn(&self, square: Vertex, step: usize) -> bool {
        self.due_squares[step].map_or(self.due_steps[square as usize].is_none(), |due| due == square)
    }

    pub fn tasks(&self) -> usize {
        self.ends.len()
    }

    pub fn run(&self, task: usize, visitor: &mut Visitor) -> Result<(), Cutoff> {
        let ([first, last], graph) = (self.ends[task], &self.moves.graph);
        let is_odd = self.colours.as_ref().map(|all| Vec::from_iter(all.iter().map(|&own| own != all[first as usize])));
        let pair = (self.moves.squares.square(first), self.moves.squares.square(last));
        let mut images = self.group.clone();
        images.sort_by_key(|symmetry| symmetry.apply_to_pair(pair));
        images.dedup_by_key(|symmetry| symmetry.apply_to_pair(pair));
        let mut tree = Tree {
            search: self,
            visitor,
            images,
            sums: Sums::new(self.problem.board(), is_odd.as_deref()),
            path: vec![first; graph.len()],
            is_taken: vec![false; graph.len()],
            ways: graph.vertices().map(|square| graph.neighbours(square).len() as u32).collect(),
        };
        if !tree.sums.parities_fit() {
            return Ok(());
        }
        tree.take(first, 0);
        if first != last {
            tree.take(last, graph.len() - 1);
        }
        tree.extend(0, graph.len() - 1)
    }
}

/// The search from one pair of ends.
struct Tree<'a, 'v> {
    search: &'a Inwards<'a>,
    visitor: &'a mut Visitor<'v>,
    /// A symmetry for each image of the pair.
    images: Vec<Symmetry>,
    sums: Sums,
    path: Vec<Vertex>,
    is_taken: Vec<bool>,
    /// For each square, how many of its neighbours are free or are one of the two heads.
    ways: Vec<u32>,
}

impl Tree<'_, '_> {
    #[inline]
    fn take(&mut self, square: Vertex, step: usize) {
        (self.path[step], self.is_taken[square as usize]) = (square, true);
        self.sums.change(square, step, 1);
    }

    /// Goes on from a path that has the steps up to `low` and those from `high` on. Their squares are its *heads*.
    fn extend(&mut self, low: usize, high: usize) -> Result<(), Cutoff> {
        self.visitor.count_node()?;
        let (search, placed) = (self.search, low + 1 + self.path.len() - high);
        let [from_low, from_high] = [low, high].map(|step| &search.distances[self.path[step] as usize]);
        let is_in_reach = |square: Vertex, step: i32| {
            from_low[square as usize] as usize <= step as usize - low
                && from_high[square as usize] as usize <= high - step as usize
        };
        if !self.sums.are_feasible(low as i32 + 1..=high as i32 - 1, is_in_reach) {
            return Ok(());
        }
        if placed == SHARD_DEPTH.min(self.path.len().max(2)) && !self.visitor.is_own_subtree() {
            return Ok(());
        }
        if low + 1 >= high {
            return self.offer_images();
        }
        let is_low = placed.is_multiple_of(2);
        let (from, step) = if is_low { (low, low + 1) } else { (high, high - 1) };
        let (head, stays_in_run) = (self.path[from] as usize, from / 4 == step / 4);
        let around = search.moves.graph.neighbours(head as Vertex);
        // A free square needs two ways, so one that is left with fewer must be visited now.
        let mut urgent = 0;
        for &next in around {
            self.ways[next as usize] -= 1;
            urgent += u32::from(self.ways[next as usize] < 2 && !self.is_taken[next as usize]);
        }
        for &next in around {
            let may_go = !self.is_taken[next as usize]
                && urgent == u32::from(self.ways[next as usize] < 2)
                && (!stays_in_run || search.runs[next as usize] == search.runs[head])
                && search.is_in_turn(next, step);
            if may_go {
                self.take(next, step);
                if is_low { self.extend(step, high) } else { self.extend(low, step) }?;
                self.is_taken[next as usize] = false;
                self.sums.change(next, step, -1);
            }
        }
        around.iter().for_each(|&next| self.ways[next as usize] += 1);
        Ok(())
    }

    fn offer_images(&mut self) -> Result<(), Cutoff> {
        for symmetry in &self.images {
            let squares = self.path.iter().map(|&vertex| symmetry.apply(self.search.moves.squares.square(vertex)));
            self.visitor.offer(&if symmetry.reverses() { squares.rev().collect() } else { Vec::from_iter(squares) })?;
        }
        Ok(())
    }
}
