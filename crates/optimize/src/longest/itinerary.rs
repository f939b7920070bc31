//! The best way through a floor plan, by dynamic programming over a frontier of open rooms.
//!
//! An *itinerary* says how a path uses each door, and in which rooms it ends. It ignores the moves within a room, and
//! keeps three facts that hold for every path:
//!
//! * The rooms in which it has edges are connected by the doors that it crosses.
//! * Its edges in a room have an even number of ends.
//! * If squares have colours, half of those ends have each. That fixes the colour sum of the floor that it covers.
//!
//! The least loss of any itinerary is therefore a lower bound on the squares that a path leaves out. When there are too
//! many states the search keeps only the most promising, as a beam search, and the bound allows for those that it
//! drops. Its states hold components and colour sums, not the pairings of path ends that the dynamic programs for
//! counting and for treewidth keep.

use ktour_stop::{Stop, Stopped};
use rustc_hash::FxHashMap;

use super::floor_plan::FloorPlan;
use crate::instance::Instance;

/// One decision of an itinerary. A door that is left out has none, and nor has a room.
#[derive(Clone, Copy)]
pub(super) enum Choice {
    /// Both of a door's edges are in this room.
    Within { door: usize, room: usize },
    /// A door has an edge in each of two rooms.
    Across { door: usize, rooms: [usize; 2] },
    /// A door is an end of the path, and its edge is in this room.
    End { door: usize, room: usize },
    /// The path has edges in a room, and ends of these colours on its floor.
    Enter { room: usize, ends: &'static [i32] },
}

#[derive(Clone, Copy)]
enum PlanStep {
    Door(usize),
    /// A room is settled after its last door.
    Room(usize),
}

/// What is known of an open room.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct OpenRoom {
    /// Zero if the path has no edge there yet, and otherwise the same for rooms that it has connected.
    component: u16,
    /// The sum of the colours at the doors' ends of those edges. Without colours, the parity of their number.
    balance: i16,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct State {
    frontier: Box<[OpenRoom]>,
    /// How many of the path's free ends are yet to be placed.
    free_ends: usize,
}

impl State {
    /// Puts the room at `place` in a component, if it is in none, and returns that.
    fn enter(&mut self, place: usize) -> u16 {
        let fresh = self.components() + 1;
        let component = &mut self.frontier[place].component;
        *component = if *component == 0 { fresh } else { *component };
        *component
    }

    fn components(&self) -> u16 {
        self.frontier.iter().map(|room| room.component).max().unwrap_or(0)
    }

    /// Numbers the components in the order of their first rooms, so that equal states compare equal.
    fn normalise(&mut self, names: &mut Vec<u16>) {
        names.clear();
        names.resize(usize::from(self.components()) + 1, 0);
        let mut count = 0;
        for room in self.frontier.iter_mut().filter(|room| room.component > 0) {
            let name = &mut names[usize::from(room.component)];
            if *name == 0 {
                count += 1;
                *name = count;
            }
            room.component = *name;
        }
    }
}

/// How a state was reached: the index of the state before it, and that of the choice among those of the step.
#[derive(Clone, Copy)]
struct Origin {
    state: u32,
    choice: u32,
}

/// The least loss with which a state has been reached, and how.
type Way = (i64, Origin);

/// The limits of one search.
pub(super) struct Beam {
    /// The most states that are kept after a step.
    pub width: usize,
    /// What each component and each placed end count against a state, in squares, when states must be dropped.
    pub caution: f32,
    /// Only itineraries that lose fewer squares than this are of interest.
    pub ceiling: i64,
}

pub(super) struct Found {
    /// The best itinerary below the ceiling, with its loss.
    pub best: Option<(i64, Vec<Choice>)>,
    /// No path of two squares or more loses fewer than this.
    pub bound: i64,
    pub work: u64,
}

/// The steps of the dynamic program.
pub(super) struct Program<'a> {
    instance: &'a Instance,
    pub plan: FloorPlan,
    steps: Vec<PlanStep>,
    /// Each room's place in the frontier while it is open, and the number of places.
    places: Vec<usize>,
    frontier_len: usize,
}

impl<'a> Program<'a> {
    /// It takes the doors in the given order.
    pub fn new(instance: &'a Instance, plan: FloorPlan, order: &[usize]) -> Self {
        let mut left: Vec<_> = plan.rooms.iter().map(|room| room.doors.len()).collect();
        let mut steps: Vec<_> = (0..left.len()).filter(|&room| left[room] == 0).map(PlanStep::Room).collect();
        let (mut places, mut vacant, mut frontier_len) = (vec![0; left.len()], vec![0], 1);
        for &door in order {
            steps.push(PlanStep::Door(door));
            for &(room, _) in
                plan.doors[door].rooms.iter().filter(|&&(room, _)| left[room] == plan.rooms[room].doors.len())
            {
                places[room] = vacant.pop().unwrap_or(frontier_len);
                frontier_len = frontier_len.max(places[room] + 1);
            }
            for &(room, _) in &plan.doors[door].rooms {
                left[room] -= 1;
                if left[room] == 0 {
                    steps.push(PlanStep::Room(room));
                    vacant.push(places[room]);
                }
            }
        }
        Self { instance, plan, steps, places, frontier_len }
    }

    /// About the memory that a search takes for each state of its width.
    pub fn bytes_per_state(&self) -> u64 {
        (size_of::<Origin>() * self.steps.len() + 20 * (100 + size_of::<OpenRoom>() * self.frontier_len)) as u64
    }

    fn state_work(&self) -> u64 {
        2 + self.frontier_len as u64 / 8
    }

    /// Runs the program, keeping no more states than fit in the beam.
    pub fn search(&self, beam: &Beam, stop: &Stop) -> Result<Found, Stopped> {
        let instance = self.instance;
        let free_ends = if instance.is_closed { 0 } else { 2 - instance.start.iter().chain(&instance.end).count() };
        let is_required = |step: &PlanStep| matches!(*step, PlanStep::Door(door) if self.plan.doors[door].is_required);
        let last_required = self.steps.iter().rposition(is_required).unwrap_or(0);
        let mut undecided: i64 = self.steps.iter().map(|&step| self.size(step)).sum();
        let empty = State { frontier: vec![OpenRoom::default(); self.frontier_len].into(), free_ends };
        let mut states = vec![(empty, i64::from(instance.count) - undecided)];
        let (mut history, mut names) = (Vec::<Vec<Origin>>::new(), Vec::new());
        let (mut ceiling, mut least_dropped, mut last, mut work) = (beam.ceiling, i64::MAX, None, 0);
        for (index, &step) in self.steps.iter().enumerate() {
            undecided -= self.size(step);
            let (choices, mut next) = (self.choices(step), FxHashMap::<State, Way>::default());
            next.reserve(2 * states.len());
            for (place, (before, lost)) in states.iter().enumerate() {
                stop.check_at(place)?;
                for (number, &choice) in choices.iter().enumerate() {
                    let Some((mut state, loss, is_finished)) = self.apply(before, step, choice) else { continue };
                    let (loss, origin) = (lost + loss, Origin { state: place as u32, choice: number as u32 });
                    work += self.state_work();
                    if is_finished {
                        let is_whole = state.components() == 0 && state.free_ends == 0 && index >= last_required;
                        if is_whole && loss + undecided < ceiling {
                            (ceiling, last) = (loss + undecided, Some((index, origin)));
                        }
                    } else if loss < ceiling {
                        state.normalise(&mut names);
                        let known = next.entry(state).or_insert((loss, origin));
                        *known = if loss < known.0 { (loss, origin) } else { *known };
                    }
                }
            }
            let (kept, least) = narrow(next, beam);
            least_dropped = least_dropped.min(least);
            history.push(kept.iter().map(|&(_, (_, origin))| origin).collect());
            states = kept.into_iter().map(|(state, (loss, _))| (state, loss)).collect();
        }
        let best = last.map(|(index, origin)| (ceiling, self.trace_back(&history[..index], origin)));
        Ok(Found { best, bound: ceiling.min(least_dropped), work })
    }

    /// The choices that led to `origin`, which belongs to the step after those of `history`.
    fn trace_back(&self, history: &[Vec<Origin>], mut origin: Origin) -> Vec<Choice> {
        let mut itinerary = Vec::from_iter(self.choices(self.steps[history.len()])[origin.choice as usize]);
        for (origins, &step) in history.iter().zip(&self.steps).rev() {
            origin = origins[origin.state as usize];
            itinerary.extend(self.choices(step)[origin.choice as usize]);
        }
        itinerary
    }

    /// The number of squares that a step decides.
    fn size(&self, step: PlanStep) -> i64 {
        match step {
            PlanStep::Door(_) => 1,
            PlanStep::Room(room) => self.plan.rooms[room].floor.len() as i64,
        }
    }

    /// The choices at a step, where `None` is to leave its squares out.
    fn choices(&self, step: PlanStep) -> Vec<Option<Choice>> {
        let (instance, mut choices) = (self.instance, Vec::new());
        match step {
            PlanStep::Room(room) => {
                let (floor, excess) = (self.plan.rooms[room].floor.len() as i32, self.plan.rooms[room].excess);
                let all: &[&[i32]] = match instance.colours {
                    _ if instance.is_closed => &[&[]],
                    Some(_) => &[&[], &[1], &[-1], &[1, 1], &[1, -1], &[-1, -1]],
                    None => &[&[], &[0], &[0, 0]],
                };
                // The floor must have squares enough of each colour.
                let fits = |ends: &[i32]| (excess - ends.iter().sum::<i32>()).abs() <= floor - ends.len() as i32;
                choices.extend(all.iter().filter(|ends| fits(ends)).map(|&ends| Some(Choice::Enter { room, ends })));
                choices.push(None);
            }
            PlanStep::Door(door) => {
                let own = &self.plan.doors[door];
                for (place, &(room, has_two_edges)) in own.rooms.iter().enumerate() {
                    choices.extend((!instance.is_closed).then_some(Some(Choice::End { door, room })));
                    if !self.is_given_end(door) {
                        choices.extend(has_two_edges.then_some(Some(Choice::Within { door, room })));
                        let across = |&(other, _): &(usize, bool)| Some(Choice::Across { door, rooms: [other, room] });
                        choices.extend(own.rooms[..place].iter().map(across));
                    }
                }
                choices.extend((!own.is_required).then_some(None));
            }
        }
        choices
    }

    fn is_given_end(&self, door: usize) -> bool {
        let instance = self.instance;
        !instance.is_closed && [instance.start, instance.end].contains(&Some(self.plan.doors[door].square))
    }

    /// The state after a choice, the squares that the choice loses, and whether it completes a component.
    fn apply(&self, before: &State, step: PlanStep, choice: Option<Choice>) -> Option<(State, i64, bool)> {
        let is_entered = |room: usize| before.frontier[self.places[room]].component > 0;
        let Some(choice) = choice else {
            // A door within reach of an entered floor gains a square, and its colour can lose no more than that.
            let may_skip = match step {
                PlanStep::Room(room) => !is_entered(room),
                PlanStep::Door(door) => !self.plan.doors[door].rooms.iter().any(|&(room, has_two_edges)| {
                    has_two_edges && is_entered(room) && !self.plan.rooms[room].floor.is_empty()
                }),
            };
            return may_skip.then(|| (before.clone(), self.size(step), false));
        };
        let ends = match choice {
            Choice::End { door, .. } => usize::from(!self.is_given_end(door)),
            Choice::Enter { ends, .. } => ends.len(),
            Choice::Within { .. } | Choice::Across { .. } => 0,
        };
        let mut state = State { free_ends: before.free_ends.checked_sub(ends)?, frontier: before.frontier.clone() };
        match choice {
            Choice::Within { door, room } => _ = self.add_edges(&mut state, door, room, 2),
            Choice::End { door, room } => _ = self.add_edges(&mut state, door, room, 1),
            Choice::Across { door, rooms } => {
                let [one, other] = rooms.map(|room| self.add_edges(&mut state, door, room, 1));
                state.frontier.iter_mut().filter(|room| room.component == other).for_each(|room| room.component = one);
            }
            Choice::Enter { room, ends } => {
                let component = state.enter(self.places[room]);
                let loss =
                    self.floor_loss(room, std::mem::take(&mut state.frontier[self.places[room]]).balance, ends)?;
                let is_finished = state.frontier.iter().all(|room| room.component != component);
                return Some((state, loss, is_finished));
            }
        }
        Some((state, 0, false))
    }

    /// Gives a door `count` edges in a room, and returns the room's component.
    fn add_edges(&self, state: &mut State, door: usize, room: usize, count: i16) -> u16 {
        let balance = &mut state.frontier[self.places[room]].balance;
        *balance = match self.instance.colour(self.plan.doors[door].square) {
            0 => (*balance + count) % 2,
            colour => *balance + colour as i16 * count,
        };
        state.enter(self.places[room])
    }

    /// The fewest squares that a path leaves out of a room's floor, unless it cannot have this balance and these ends.
    fn floor_loss(&self, room: usize, balance: i16, ends: &[i32]) -> Option<i64> {
        let room = &self.plan.rooms[room];
        if (i32::from(balance) + ends.len() as i32) % 2 != 0 {
            return None;
        }
        // The colours at the ends of the room's edges add up to zero. A floor square has two edges, unless it is an
        // end.
        let covered =
            if self.instance.colours.is_some() { (ends.iter().sum::<i32>() - i32::from(balance)) / 2 } else { 0 };
        (covered == 0 || !room.floor.is_empty()).then(|| (room.excess - covered).abs().into())
    }
}

/// The states that fit in the beam, and the least loss of the others.
fn narrow(states: FxHashMap<State, Way>, beam: &Beam) -> (Vec<(State, Way)>, i64) {
    if states.len() <= beam.width {
        return (states.into_iter().collect(), i64::MAX);
    }
    // The state that has not begun is always kept, since the best path may lie wholly in the rooms to come.
    let rank = |state: &State, loss: i64| match state.components() {
        0 => f32::MIN,
        components => loss as f32 + beam.caution * (f32::from(components) - state.free_ends as f32),
    };
    let mut ranked: Vec<_> = states.into_iter().map(|(state, way)| (rank(&state, way.0), state, way)).collect();
    ranked.select_nth_unstable_by(beam.width, |a, b| a.0.total_cmp(&b.0));
    let least = ranked.drain(beam.width..).map(|(_, _, (loss, _))| loss).min().unwrap_or(i64::MAX);
    (ranked.into_iter().map(|(_, state, way)| (state, way)).collect(), least)
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use ktour_problem::{Board, Network, Problem, Vertex};

    use super::*;
    use crate::instance::Goal;

    /// A sparse graph, or a board with many holes, with any kind of ends.
    fn sparse_problem(rng: &mut Rng) -> Option<Problem> {
        let mut builder = if rng.bool() {
            let edges: Vec<_> =
                (0..rng.usize(8..22)).map(|_| (rng.u32(..12), rng.u32(..12))).filter(|(a, b)| a != b).collect();
            Problem::on_network(Network::undirected(12, &edges).ok()?)
        } else {
            let (piece, cols, odds) = if rng.bool() { ("wazir", 6, 5) } else { ("king", 4, 2) };
            let board = Board::new(4, cols).ok()?;
            let holes: Vec<_> = board.squares().filter(|_| rng.u8(..odds) == 0).collect();
            Problem::builder(board.with_holes(holes).ok()?).piece(piece.parse().ok()?)
        };
        let squares: Vec<_> = builder.clone().build().ok()?.board().squares().collect();
        builder = if rng.bool() { builder.start(*rng.choice(&squares)?) } else { builder };
        builder = if rng.u8(..4) == 0 { builder.end(*rng.choice(&squares)?) } else { builder };
        builder.closed(rng.u8(..3) == 0).build().ok()
    }

    /// The most squares, if they are two or more, of an answer that begins with `path`.
    fn longest(instance: &Instance, path: &mut Vec<Vertex>) -> usize {
        let (first, last) = (path[0], path[path.len() - 1]);
        let fits =
            if instance.is_closed { path.len() > 2 && instance.graph.adjacent(first, last) } else { path.len() > 1 };
        let mut most = if fits && instance.end.is_none_or(|end| end == last) { path.len() } else { 0 };
        for &next in instance.around(last) {
            if !path.contains(&next) {
                path.push(next);
                most = most.max(longest(instance, path));
                path.pop();
            }
        }
        most
    }

    #[test]
    fn the_bound_is_true_at_any_width_and_is_often_met() {
        let (mut rng, stop, mut tried, mut met) = (Rng::with_seed(1), Stop::never(), 0, 0);
        while tried < 1000 {
            let Some(problem) = sparse_problem(&mut rng) else { continue };
            let instance = Instance::new(&problem, Goal::Longest).unwrap();
            let Some(plan) = FloorPlan::new(&instance, &stop).unwrap() else { continue };
            let starts = instance.start.map_or(0..instance.count, |start| start..start + 1);
            let most = starts.map(|start| longest(&instance, &mut vec![start])).max().unwrap();
            let (order, count) = (plan.order(&mut rng), i64::from(instance.count));
            let program = Program::new(&instance, plan, &order);
            let bounds = [3, 100_000]
                .map(|width| program.search(&Beam { width, caution: 1.0, ceiling: count }, &stop).unwrap().bound);
            assert!(bounds[0] <= bounds[1] && bounds[1] <= count - most as i64, "{bounds:?} for {most} of {problem:?}");
            (tried, met) = (tried + 1, met + usize::from(bounds[1] == count - most as i64));
        }
        assert!(met > 700, "{met}");
    }
}
