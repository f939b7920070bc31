//! A meet in the middle for a knight on a board of four lines.
//!
//! From the two outer lines a knight can only move to the two inner ones. So a tour has two *halves* (Flye
//! Sainte-Marie 1877). One covers the outer squares of one colour and the inner squares of the other, the second covers
//! the rest, and a single move between inner squares links them. Count each square's steps from that link. The tour is
//! magic just if, in every row and column, these counts add up to the same in both halves.
//!
//! The halves from one end of a link are therefore hashed by their sums, and those from the other end are looked up.
//! That takes about the square root of the time that going through the tours would.

use fastrand::Rng;
use ktour_graph::MoveGraph;
use ktour_problem::{Piece, Problem, Square, Vertex};
use ktour_stop::Stopped;
use rustc_hash::{FxHashMap, FxHashSet};

use super::visitor::{Cutoff, Visitor};

/// A set of squares takes one word of this many bits.
type Squares = u128;

/// What a hash and a dead end take in their tables, at most.
const BYTES_PER_ENTRY: u64 = 96;

/// A vertex is the index of its square. A task is an inner square of the first half, with the links from it.
pub(super) struct Halves<'a> {
    moves: &'a MoveGraph,
    /// For each square, its neighbours in its own half.
    neighbours: Vec<Squares>,
    halves: [Squares; 2],
    inner: Squares,
    /// The weight of a square is a random number for its row, plus one for its column.
    weights: Vec<u64>,
    memory: u64,
}

fn members(mut set: Squares) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then_some(set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}

impl<'a> Halves<'a> {
    /// `None` unless the problem is a knight's on a flat board with a side of four.
    pub fn new(problem: &Problem, moves: &'a MoveGraph, memory: u64) -> Option<Self> {
        let grid = problem.grid().filter(|grid| grid.is_flat() && *grid.piece() == Piece::default())?;
        let (board, mut rng) = (grid.board(), Rng::with_seed(0));
        ((board.rows() == 4 || board.cols() == 4) && board.square_count() <= Squares::BITS.into()).then_some(())?;
        let is_inner = |at: Square| matches!(if board.rows() == 4 { at.row() } else { at.col() }, 1 | 2);
        let select = |test: &dyn Fn(Square) -> bool| {
            board.squares().enumerate().fold(0, |set, (vertex, at)| set | Squares::from(test(at)) << vertex)
        };
        let halves = [0, 1].map(|half| select(&|at| (at.row() + at.col() + u64::from(is_inner(at))) % 2 == half));
        let within_half = |vertex: Vertex| {
            let all = moves.graph.adjacent_to(vertex).fold(0, |set: Squares, other| set | 1 << other);
            all & halves[(halves[1] >> vertex & 1) as usize]
        };
        let [rows, cols] = [board.rows(), board.cols()].map(|len| Vec::from_iter((0..len).map(|_| rng.u64(..))));
        let weights = board.squares().map(|at| rows[at.row() as usize].wrapping_add(cols[at.col() as usize])).collect();
        let neighbours = moves.graph.vertices().map(within_half).collect();
        Some(Self { moves, neighbours, halves, inner: select(&is_inner), weights, memory })
    }

    pub fn tasks(&self) -> usize {
        (self.halves[0] & self.inner).count_ones() as usize
    }

    pub fn run(&self, task: usize, visitor: &mut Visitor) -> Result<(), Cutoff> {
        let near = members(self.halves[0] & self.inner).nth(task).expect("there is a task for each inner square");
        if !visitor.is_own_subtree() {
            return Ok(());
        }
        let (mut hashes, mut matches) = (FxHashSet::default(), FxHashMap::<u64, Vec<Vec<usize>>>::default());
        self.each_half(near, visitor, &mut |_, hash, _| {
            hashes.insert(hash);
            self.afford(hashes.len())
        })?;
        for far in self.moves.graph.adjacent_to(near as Vertex).filter(|far| self.halves[1] >> far & 1 == 1) {
            self.each_half(far as usize, visitor, &mut |_, hash, half| {
                if hashes.contains(&hash) {
                    matches.entry(hash).or_default().push(half.to_vec());
                }
                Ok(())
            })?;
        }
        if matches.is_empty() {
            return Ok(());
        }
        // Matches are rare, so it is cheaper to find their first halves again than to store them all.
        self.each_half(near, visitor, &mut |visitor, hash, first| {
            matches.get(&hash).into_iter().flatten().try_for_each(|second| {
                let mut tour =
                    Vec::from_iter(first.iter().rev().chain(second).map(|&at| self.moves.squares.square(at as Vertex)));
                visitor.offer(&tour)?;
                tour.reverse();
                visitor.offer(&tour)
            })
        })
    }

    fn afford(&self, entries: usize) -> Result<(), Cutoff> {
        if entries as u64 * BYTES_PER_ENTRY <= self.memory { Ok(()) } else { Err(Stopped::Memory(self.memory).into()) }
    }

    /// Shows `found` each path from `link` through all of its half, with the hash of its sums.
    fn each_half(&self, link: usize, visitor: &mut Visitor, found: &mut OnHalf) -> Result<(), Cutoff> {
        let free = self.halves[(self.halves[1] >> link & 1) as usize] & !(1 << link);
        let mut walk = HalfWalk { halves: self, visitor, found, path: vec![link], dead_ends: FxHashSet::default() };
        walk.extend(free, 0).map(drop)
    }
}

type OnHalf<'a> = dyn FnMut(&mut Visitor, u64, &[usize]) -> Result<(), Cutoff> + 'a;

struct HalfWalk<'a, 'v, 'f> {
    halves: &'a Halves<'a>,
    visitor: &'a mut Visitor<'v>,
    found: &'a mut OnHalf<'f>,
    path: Vec<usize>,
    /// Sets of free squares, each with a head from which no path covers them.
    dead_ends: FxHashSet<(Squares, usize)>,
}

impl HalfWalk<'_, '_, '_> {
    /// Goes on through the `free` squares, and says whether any path covers them.
    fn extend(&mut self, free: Squares, hash: u64) -> Result<bool, Cutoff> {
        self.visitor.count_node()?;
        let (Halves { neighbours, weights, inner, .. }, head) = (self.halves, self.path[self.path.len() - 1]);
        if free == 0 {
            return (self.found)(self.visitor, hash, &self.path).map(|()| true);
        }
        // A half ends on an outer square. So an inner square with one way on must come next, as must any with none.
        let ways = |square: usize| (neighbours[square] & free).count_ones();
        let is_urgent = |&next: &usize| ways(next) < 1 + (inner >> next & 1) as u32;
        let onward = members(neighbours[head] & free).find(is_urgent).map_or(neighbours[head] & free, |next| 1 << next);
        let branches = onward.count_ones() > 1;
        if branches && self.dead_ends.contains(&(free, head)) {
            return Ok(false);
        }
        let mut is_fruitful = false;
        for next in members(onward) {
            let hash = hash.wrapping_add(weights[next].wrapping_mul(self.path.len() as u64));
            self.path.push(next);
            is_fruitful |= self.extend(free & !(1 << next), hash)?;
            self.path.pop();
        }
        if branches && !is_fruitful {
            self.dead_ends.insert((free, head));
            self.halves.afford(self.dead_ends.len())?;
        }
        Ok(is_fruitful)
    }
}
