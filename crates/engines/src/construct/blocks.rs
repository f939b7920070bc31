//! Solves each distinct block once, and cuts its path into runs of moves at its detours.
//!
//! Points here are relative to the block's top left square, and may lie just outside the block.

use std::collections::HashMap;

use fastrand::Rng;
use ktour_graph::Circuit;
use ktour_problem::{Board, Problem, Square};
use ktour_stop::{Stop, Stopped};

use super::layout::{Layout, Point, Side};
use crate::halt::Halt;
use crate::presolve::{Journal, propagate};
use crate::repair::{Factor, Joiner, complete_factor};

/// The knight's moves.
const LEAPS: [Point; 8] = [[-2, -1], [-2, 1], [-1, -2], [-1, 2], [1, -2], [1, 2], [2, -1], [2, 1]];

/// The squares of a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Shape {
    size: Point,
    /// In a half of four rows, the colour of its squares in the outer rows.
    half: Option<i64>,
}

impl Shape {
    /// A half has the outer squares of one colour and the inner squares of the other. Rows 0 and 3 are the outer ones.
    fn is_in_half(self, [row, col]: Point) -> bool {
        self.half.is_none_or(|outer| ((row + col).rem_euclid(2) == outer) == (row % 3 == 0))
    }

    fn holds(self, point: Point) -> bool {
        (0..2).all(|axis| (0..self.size[axis]).contains(&point[axis])) && self.is_in_half(point)
    }

    /// The moves out of the block near the middle of a side.
    fn exits(self, side: Side) -> Vec<[Point; 2]> {
        let (axis, other) = (side.axis, 1 - side.axis);
        let inner = if side.far { self.size[axis] - 2 } else { 0 };
        let middle = self.size[other] / 2;
        let near = (inner..inner + 2)
            .flat_map(|a| (middle - 3..middle + 3).map(move |b| if axis == 0 { [a, b] } else { [b, a] }));
        let moves = near
            .filter(|&from| self.holds(from))
            .flat_map(|from| LEAPS.map(|leap| [from, [from[0] + leap[0], from[1] + leap[1]]]));
        let leaves =
            |to: Point| !(0..self.size[axis]).contains(&to[axis]) && (0..self.size[other]).contains(&to[other]);
        moves.filter(|&[_, to]| leaves(to) && self.is_in_half(to)).collect()
    }
}

/// Everything that decides a block's path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct BlockKey {
    shape: Shape,
    ends: [Option<Point>; 2],
    closed: bool,
    /// Which of [`Side::ALL`] have a detour.
    detours: [bool; 4],
    /// The side by which the chain goes on, and the colour of the square that it leaves from.
    onward: Option<(Side, i64)>,
}

impl BlockKey {
    pub fn new(layout: &Layout, block: Point, ends: [Option<Point>; 2], half: Option<i64>, closed: bool) -> Self {
        let origin = layout.origin(block);
        let local = |colour: i64| (colour + origin[0] + origin[1]) % 2;
        Self {
            shape: Shape { size: layout.size(block), half: half.map(local) },
            ends: ends.map(|end| end.map(|[row, col]| [row - origin[0], col - origin[1]])),
            closed,
            detours: Side::ALL.map(|side| layout.has_detour(block, side)),
            onward: layout.onward(block).map(|side| (side, local(layout.last_colour))),
        }
    }
}

/// A block's path: runs of moves, with a detour between each two. The runs include the moves out of the block and back.
pub(super) struct BlockPath {
    pub first: Point,
    /// On the chain this is the first square of the next block, if there is one.
    pub last: Point,
    pub runs: Vec<u32>,
    /// The side of each detour, and its first and last square.
    pub detours: Vec<(Side, [Point; 2])>,
}

/// The blocks solved so far in one attempt.
pub(super) struct BlockLibrary {
    solved: HashMap<BlockKey, usize>,
    paths: Vec<BlockPath>,
    runs: Vec<Vec<[i8; 2]>>,
    /// A random number for each side that picks its port. Like blocks thus get like ports, and few blocks are distinct.
    port_choices: [usize; 4],
    rng: Rng,
}

impl BlockLibrary {
    pub fn new(mut rng: Rng) -> Self {
        Self {
            solved: HashMap::new(),
            paths: Vec::new(),
            runs: Vec::new(),
            port_choices: [(); 4].map(|()| rng.usize(..)),
            rng,
        }
    }

    pub fn path(&self, number: usize) -> &BlockPath {
        &self.paths[number]
    }

    pub fn add_run(&mut self, run: Vec<[i8; 2]>) -> u32 {
        self.runs.push(run);
        self.runs.len() as u32 - 1
    }

    pub fn into_runs(self) -> Vec<Vec<[i8; 2]>> {
        self.runs
    }

    /// The number of a block's path, or `None` if repair finds none.
    pub fn path_for(&mut self, key: BlockKey, stop: &Stop) -> Result<Option<usize>, Stopped> {
        if let Some(&number) = self.solved.get(&key) {
            return Ok(Some(number));
        }
        let path = self.solve(key, stop);
        stop.check()?;
        let Some(path) = path else { return Ok(None) };
        self.solved.insert(key, self.paths.len());
        self.paths.push(path);
        Ok(Some(self.paths.len() - 1))
    }

    fn pick<T: Copy>(&self, side: Side, choices: &[T]) -> Option<T> {
        Some(choices[self.port_choices[2 * side.axis + usize::from(side.far)].checked_rem(choices.len())?])
    }

    /// The port of a detour: two moves out through a side, from squares that are a move apart.
    fn detour_port(&self, shape: Shape, side: Side) -> Option<[[Point; 2]; 2]> {
        let exits = shape.exits(side);
        let pairs = exits.iter().flat_map(|&a| exits.iter().map(move |&b| [a, b]));
        let fits = |[a, b]: &[[Point; 2]; 2]| LEAPS.contains(&[b[0][0] - a[0][0], b[0][1] - a[0][1]]);
        self.pick(side, &pairs.filter(fits).collect::<Vec<_>>())
    }

    /// Picks the ports, finds a path that makes the move which each detour replaces, and cuts the path at those moves.
    fn solve(&mut self, mut key: BlockKey, stop: &Stop) -> Option<BlockPath> {
        let sides = Side::ALL.into_iter().zip(key.detours).filter(|&(_, detour)| detour);
        let ports =
            sides.map(|(side, _)| Some((side, self.detour_port(key.shape, side)?))).collect::<Option<Vec<_>>>()?;
        let mut beyond = None;
        if let Some((side, colour)) = key.onward {
            let mut exits = key.shape.exits(side);
            exits.retain(|[from, _]| (from[0] + from[1]) % 2 == colour);
            let [from, to] = self.pick(side, &exits)?;
            (key.ends[1], beyond) = (Some(from), Some(to));
        }
        let forced: Vec<_> = ports.iter().map(|(_, [a, b])| [a[0], b[0]]).collect();
        let mut squares = path_through(key, &forced, &mut self.rng, stop)?;
        squares.extend(beyond);
        let mut path =
            BlockPath { first: squares[0], last: squares[squares.len() - 1], runs: Vec::new(), detours: Vec::new() };
        let step = |from: Point, to: Point| [0, 1].map(|axis| (to[axis] - from[axis]) as i8);
        let mut run = Vec::new();
        for pair in squares.windows(2) {
            let mut both_ways = ports.iter().flat_map(|&(side, [a, b])| [(side, a, b), (side, b, a)]);
            let Some((side, out, back)) = both_ways.find(|(_, out, back)| [out[0], back[0]] == pair) else {
                run.push(step(pair[0], pair[1]));
                continue;
            };
            run.push(step(out[0], out[1]));
            path.runs.push(self.add_run(std::mem::replace(&mut run, vec![step(back[1], back[0])])));
            path.detours.push((side, [out[1], back[1]]));
        }
        path.runs.push(self.add_run(run));
        (path.detours.len() == ports.len()).then_some(path)
    }
}

/// A tour of a block that makes the `forced` moves, in either direction. `None` may also mean a stop.
fn path_through(key: BlockKey, forced: &[[Point; 2]], rng: &mut Rng, stop: &Stop) -> Option<Vec<Point>> {
    let square = |[row, col]: Point| Square::new(row as u64, col as u64);
    let point = |square: Square| [square.row() as i64, square.col() as i64];
    let board = Board::new(key.shape.size[0] as u64, key.shape.size[1] as u64).ok()?;
    let holes: Vec<_> = board.squares().filter(|&cell| !key.shape.holds(point(cell))).collect();
    let mut problem = Problem::builder(board.with_holes(holes).ok()?).closed(key.closed);
    if let Some(start) = key.ends[0] {
        problem = problem.start(square(start));
    }
    if let Some(end) = key.ends[1] {
        problem = problem.end(square(end));
    }
    let (mut circuit, legend) = Circuit::plain(&problem.build().ok()?);
    for [a, b] in forced.iter().map(|edge| edge.map(|end| legend.vertex(square(end)))) {
        circuit.forced.push((a.min(b), a.max(b)));
    }
    let mut repair = || -> Result<Option<Factor>, Halt> {
        propagate(&mut circuit, &mut Journal::default(), stop)?;
        let mut factor = Factor::new(&circuit);
        complete_factor(&circuit, &mut factor, legend.inside(), rng, stop)?;
        let mut joiner = Joiner::new(&circuit.graph, factor, rng.fork(), stop)?;
        Ok(joiner.run(20_000 + 5 * circuit.graph.len() as u64, stop)?.then(|| joiner.into_factor()))
    };
    let factor = repair().ok()??;
    Some(legend.squares_of(factor.subtour(0).collect()).map(point).collect())
}
