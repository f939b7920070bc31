//! Looks for the longest single path or cycle among the sets of moves in a [`Diagram`].
//!
//! A state is a node of the diagram, with the way in which the fragments of the path pair up its loose cells. Those are
//! the *mates* of Knuth's Simpath. The diagram's bounds prune the states, and rank them when a layer is too wide.

use ktour_graph::Graph;
use ktour_problem::Vertex;
use rustc_hash::FxHashMap;

use super::beam;
use super::diagram::Diagram;
use super::frontier::{Choice, Sweep, WINDOW};
use crate::incumbent::{Abort, Context};

/// The mate of a cell that is no end of a fragment, and of one whose fragment begins at an end of the path.
const NONE: u8 = u8::MAX;
const END: u8 = u8::MAX - 1;

/// For each cell of the window, the other end of its fragment. A cell is known by its number modulo [`WINDOW`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Mates([u8; WINDOW]);

/// What the choice at a cell has done to the fragments.
#[derive(PartialEq, Eq)]
enum Joined {
    Nothing,
    Cycle,
    Path,
}

impl Mates {
    /// Makes the moves from a cell, and then takes it out of the window.
    fn pass(&mut self, cell: usize, targets: impl Iterator<Item = usize>) -> Joined {
        let (own, mut joined) = ((cell % WINDOW) as u8, Joined::Nothing);
        for target in targets.map(|target| (target % WINDOW) as u8) {
            let [a, b] = [own, target].map(|end| self.take(end).unwrap_or(end));
            joined = if a == target { Joined::Cycle } else { self.pair(a, b) };
        }
        self.take(own).map_or(joined, |mate| self.pair(mate, END))
    }

    fn take(&mut self, cell: u8) -> Option<u8> {
        Some(std::mem::replace(&mut self.0[usize::from(cell)], NONE)).filter(|&mate| mate != NONE)
    }

    fn pair(&mut self, a: u8, b: u8) -> Joined {
        for (cell, mate) in [(a, b), (b, a)].into_iter().filter(|&(cell, _)| cell != END) {
            self.0[usize::from(cell)] = mate;
        }
        if [a, b] == [END; 2] { Joined::Path } else { Joined::Nothing }
    }

    /// Takes a new cell into the window.
    fn enter(&mut self, sweep: &Sweep, cell: usize) {
        self.0[cell % WINDOW] = if sweep.is_given_end(cell) { END } else { NONE };
    }

    fn loose_cells(&self) -> i32 {
        self.0.iter().filter(|&&mate| mate != NONE).count() as i32
    }
}

#[derive(Clone, Copy)]
struct State {
    node: u32,
    mates: Mates,
    moves: i32,
    /// The most moves that the diagram has below the node.
    below: i32,
    origin: Origin,
}

/// The state of the layer before, and the choice that was made there.
#[derive(Clone, Copy, Default)]
struct Origin(u32, Choice);

/// Offers each better path that a beam of this `width` finds. With an exact diagram, it raises the bound too. It
/// says whether it saw every path.
pub(super) fn search(context: &Context, sweep: &Sweep, diagram: &Diagram, width: usize) -> Result<bool, Abort> {
    let instance = context.instance;
    let (goal, squares_less_moves) = if instance.is_closed { (Joined::Cycle, 0) } else { (Joined::Path, 1) };
    let cost = |moves: i32| i64::from(instance.count) - i64::from(moves) - squares_less_moves;
    let mut mates = Mates([NONE; WINDOW]);
    (0..WINDOW).for_each(|cell| mates.enter(sweep, cell));
    let mut states = vec![State { node: 0, mates, moves: 0, below: 0, origin: Origin::default() }];
    let (mut history, mut numbers) = (Vec::<Vec<Origin>>::new(), FxHashMap::default());
    // The least cost that a dropped state could have led to.
    let mut least_dropped = i64::MAX;
    for cell in 0..sweep.len() {
        context.stop.report("joining uncrossed paths", cell as u64, Some(sweep.len() as u64));
        let mut next = Vec::<State>::new();
        numbers.clear();
        for (index, state) in (0..).zip(&states) {
            context.stop.check_at(index as usize)?;
            for (choice, node, below) in diagram.arcs(cell, state.node) {
                let (moves, mut mates) = (state.moves + choice.count_ones() as i32, state.mates);
                if instance.round_up(cost(moves + below)) >= context.cost() {
                    continue;
                }
                let (joined, origin) = (mates.pass(cell, sweep.targets(cell, choice)), Origin(index, choice));
                if joined == Joined::Nothing {
                    mates.enter(sweep, cell + WINDOW);
                    let (state, number) = (State { node, mates, moves, below, origin }, next.len());
                    match next.get_mut(*numbers.entry((node, mates)).or_insert(number)) {
                        Some(known) => *known = std::cmp::max_by_key(state, *known, |state| state.moves),
                        None => next.push(state),
                    }
                } else if joined == goal && moves > 0 && mates.loose_cells() == 0 && cost(moves) < context.cost() {
                    offer(context, trace_back(context, sweep, &history, origin))?;
                }
            }
        }
        let score = |state: &State| 64 * (state.moves + state.below) - state.mates.loose_cells();
        states = beam::best(&Vec::from_iter(next.iter().map(score)), width)
            .into_iter()
            .map(|at| next[at as usize])
            .collect();
        if states.len() < next.len() {
            let worst_kept = states.iter().map(|state| cost(state.moves + state.below)).max();
            least_dropped = least_dropped.min(worst_kept.unwrap_or(0));
        }
        history.push(states.iter().map(|state| state.origin).collect());
    }
    if diagram.is_exact() {
        // The sweep finds no path without a move.
        let lone_square =
            if instance.is_closed || instance.start.and(instance.end).is_some() { i64::MAX } else { cost(0) };
        context.raise_bound(least_dropped.min(context.cost()).min(lone_square))?;
    }
    context.stop.check()?;
    Ok(diagram.is_exact() && least_dropped == i64::MAX)
}

/// Offers a path. A cycle is offered in both directions, each turned to the given start or end.
fn offer(context: &Context, mut path: Vec<Vertex>) -> Result<(), Abort> {
    let instance = context.instance;
    if instance.is_closed {
        let place = |path: &[Vertex], given: Option<Vertex>| path.iter().position(|&square| Some(square) == given);
        let turn = |path: &mut [Vertex]| {
            path.rotate_left(place(path, instance.start).or(place(path, instance.end).map(|end| end + 1)).unwrap_or(0));
        };
        turn(&mut path);
        context.offer(&path, "exact")?;
        path.reverse();
        turn(&mut path);
    }
    Ok(context.offer(&path, "exact").map(drop)?)
}

/// The path whose last choice, at the cell after those of `history`, is that of `last`.
fn trace_back(context: &Context, sweep: &Sweep, history: &[Vec<Origin>], last: Origin) -> Vec<Vertex> {
    let (instance, mut origin, mut edges) = (context.instance, last, Vec::new());
    for cell in (0..=history.len()).rev() {
        edges.extend(sweep.targets(cell, origin.1).filter_map(|target| sweep.vertex(cell).zip(sweep.vertex(target))));
        origin = cell.checked_sub(1).map_or(origin, |before| history[before][origin.0 as usize]);
    }
    let drawing = Graph::from_edges(instance.count as usize, edges.iter().copied());
    let is_first = |&square: &Vertex| drawing.neighbours(square).len() == 1 && Some(square) != instance.end;
    let first =
        instance.start.filter(|_| !instance.is_closed).or(drawing.vertices().find(is_first)).unwrap_or(edges[0].0);
    let onward = |&(before, at): &(Vertex, Vertex)| {
        drawing.adjacent_to(at).find(|&next| next != before && next != first).map(|next| (at, next))
    };
    std::iter::successors(Some((first, first)), onward).map(|(_, at)| at).collect()
}
