//! Solves each distinct block once, and cuts its path into runs of moves at its detours.
//!
//! Points here are relative to the block's top left square, and may lie just outside the block.

use std::collections::HashMap;

use fastrand::Rng;
use ktour_graph::Circuit;
use ktour_problem::{Board, Problem, Square};
use ktour_stop::{Stop, Stopped};

use super::layout::{Layout, Point, Side};
use crate::Halt;
use crate::presolve::{Journal, propagate};
use crate::repair::{Factor, Joiner, complete};

const LEAPS: [Point; 8] = [[-2, -1], [-2, 1], [-1, -2], [-1, 2], [1, -2], [1, 2], [2, -1], [2, 1]];

/// The squares of a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Shape {
    size: Point,
    /// In a half of four rows, the colour of its squares in the outer rows.
    half: Option<i64>,
}

impl Shape {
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
pub(super) struct Key {
    shape: Shape,
    ends: [Option<Point>; 2],
    closed: bool,
    detours: [bool; 4],
    /// The side by which the chain goes on, and the colour of the square that it leaves from.
    onward: Option<(Side, i64)>,
}

impl Key {
    pub fn new(layout: &Layout, place: Point, ends: [Option<Point>; 2], half: Option<i64>, closed: bool) -> Self {
        let origin = layout.origin(place);
        let local = |colour: i64| (colour + origin[0] + origin[1]) % 2;
        Self {
            shape: Shape { size: layout.size(place), half: half.map(local) },
            ends: ends.map(|end| end.map(|[row, col]| [row - origin[0], col - origin[1]])),
            closed,
            detours: Side::ALL.map(|side| layout.has_detour(place, side)),
            onward: layout.onward(place).map(|side| (side, local(layout.last_colour))),
        }
    }
}

/// A block's path: a run, then a detour and a run by turns. The runs include the moves into the next block and back.
pub(super) struct Plan {
    pub first: Point,
    pub last: Point,
    pub runs: Vec<u32>,
    /// The side of each detour, and its first and last square.
    pub detours: Vec<(Side, [Point; 2])>,
}

/// The blocks solved so far in one attempt.
pub(super) struct Blocks {
    known: HashMap<Key, usize>,
    plans: Vec<Plan>,
    runs: Vec<Vec<[i8; 2]>>,
    /// Picks the port of each side, so that blocks alike get ports alike and the distinct ones stay few.
    dice: [usize; 4],
    rng: Rng,
}

impl Blocks {
    pub fn new(mut rng: Rng) -> Self {
        Self { known: HashMap::new(), plans: Vec::new(), runs: Vec::new(), dice: [(); 4].map(|()| rng.usize(..)), rng }
    }

    pub fn get(&self, plan: usize) -> &Plan {
        &self.plans[plan]
    }

    pub fn add_run(&mut self, run: Vec<[i8; 2]>) -> u32 {
        self.runs.push(run);
        self.runs.len() as u32 - 1
    }

    pub fn into_runs(self) -> Vec<Vec<[i8; 2]>> {
        self.runs
    }

    /// The number of a block's plan, unless repair finds it no path.
    pub fn plan(&mut self, key: Key, stop: &Stop) -> Result<Option<usize>, Stopped> {
        if let Some(&plan) = self.known.get(&key) {
            return Ok(Some(plan));
        }
        let plan = self.solve(key, stop);
        stop.check()?;
        Ok(plan.map(|plan| {
            self.plans.push(plan);
            *self.known.entry(key).or_insert(self.plans.len() - 1)
        }))
    }

    fn pick<T: Copy>(&self, side: Side, choices: &[T]) -> Option<T> {
        Some(choices[self.dice[2 * side.axis + usize::from(side.far)].checked_rem(choices.len())?])
    }

    /// Two moves out of a side whose first squares are a move apart.
    fn detour_port(&self, shape: Shape, side: Side) -> Option<[[Point; 2]; 2]> {
        let exits = shape.exits(side);
        let pairs = exits.iter().flat_map(|&a| exits.iter().map(move |&b| [a, b]));
        let fits = |[a, b]: &[[Point; 2]; 2]| LEAPS.contains(&[b[0][0] - a[0][0], b[0][1] - a[0][1]]);
        self.pick(side, &pairs.filter(fits).collect::<Vec<_>>())
    }

    fn solve(&mut self, mut key: Key, stop: &Stop) -> Option<Plan> {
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
        let mut path = path_through(key, &forced, &mut self.rng, stop)?;
        path.extend(beyond);
        let mut plan = Plan { first: path[0], last: path[path.len() - 1], runs: Vec::new(), detours: Vec::new() };
        let step = |from: Point, to: Point| [0, 1].map(|axis| (to[axis] - from[axis]) as i8);
        let mut run = Vec::new();
        for pair in path.windows(2) {
            let mut both_ways = ports.iter().flat_map(|&(side, [a, b])| [(side, a, b), (side, b, a)]);
            let Some((side, out, back)) = both_ways.find(|(_, out, back)| [out[0], back[0]] == pair) else {
                run.push(step(pair[0], pair[1]));
                continue;
            };
            run.push(step(out[0], out[1]));
            plan.runs.push(self.add_run(std::mem::replace(&mut run, vec![step(back[1], back[0])])));
            plan.detours.push((side, [out[1], back[1]]));
        }
        plan.runs.push(self.add_run(run));
        (plan.detours.len() == ports.len()).then_some(plan)
    }
}

/// A tour of a block that makes the `forced` moves, in either direction. `None` may also mean a stop.
fn path_through(key: Key, forced: &[[Point; 2]], rng: &mut Rng, stop: &Stop) -> Option<Vec<Point>> {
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
        if !complete(&circuit, &mut factor, legend.inside(), rng, stop)? {
            return Ok(None);
        }
        let mut joiner = Joiner::new(&circuit.graph, factor, rng.fork(), stop)?;
        Ok(joiner.run(20_000 + 5 * circuit.graph.len() as u64, stop)?.then(|| joiner.into_factor()))
    };
    let factor = repair().ok()??;
    Some(legend.squares_of(factor.subtour(0).collect()).map(point).collect())
}
