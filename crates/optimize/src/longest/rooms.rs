//! The search of a floor plan, as a member of the portfolio: ever wider beams look for an itinerary, and a long path is
//! made to follow it.

use fastrand::Rng;
use ktour_graph::Graph;
use ktour_problem::Vertex;
use ktour_solve::Options;

use super::cycle::{self, End, Subgraph};
use super::floor_plan::FloorPlan;
use super::itinerary::{Beam, Choice, Program};
use crate::incumbent::{Abort, Context};
use crate::instance::{Instance, NONE};

const FIRST_WIDTH: u64 = 16;

/// The most memory that a beam may take.
const MAX_BYTES: u64 = 1 << 29;

/// The attempts to follow one itinerary.
const ATTEMPTS: usize = 2;

pub(crate) struct RoomSearch<'a> {
    context: &'a Context<'a>,
    rng: Rng,
    memory: u64,
    stage: Stage<'a>,
    /// The work that has been granted and not yet done.
    credit: i64,
}

enum Stage<'a> {
    Unplanned,
    /// This many searches have been made.
    Searching(Box<Program<'a>>, u32),
    Over,
}

impl<'a> RoomSearch<'a> {
    pub fn new(context: &'a Context<'a>, options: &Options) -> Self {
        Self {
            context,
            rng: Rng::with_seed(options.seed),
            memory: (options.memory / 8).min(MAX_BYTES),
            stage: Stage::Unplanned,
            credit: 0,
        }
    }

    /// Searches until it has done all the work granted so far, and `work` more.
    pub fn run(&mut self, work: u64) -> Result<(), Abort> {
        self.credit = self.credit.saturating_add_unsigned(work);
        while self.credit > 0 {
            self.stage = match std::mem::replace(&mut self.stage, Stage::Over) {
                Stage::Unplanned => self.plan()?,
                Stage::Searching(program, round) => self.search(program, round)?,
                Stage::Over => break,
            };
        }
        Ok(())
    }

    fn plan(&mut self) -> Result<Stage<'a>, Abort> {
        let Context { instance, stop, .. } = self.context;
        Ok(FloorPlan::new(instance, stop)?.map_or(Stage::Over, |plan| {
            let order = plan.order(&mut self.rng);
            Stage::Searching(Box::new(Program::new(instance, plan, &order)), 0)
        }))
    }

    fn search(&mut self, program: Box<Program<'a>>, round: u32) -> Result<Stage<'a>, Abort> {
        let (context, Context { instance, stop, .. }) = (self.context, self.context);
        let width = FIRST_WIDTH << (round / 2);
        if width * program.bytes_per_state() > self.memory {
            return Ok(Stage::Over);
        }
        // Each width is tried twice. An open component may come to cost a square or so, or else a good part of a room.
        let floors = program.plan.rooms.iter().map(|room| room.floor.len()).filter(|&len| len > 0).count();
        let caution = if round.is_multiple_of(2) { 1.1 } else { instance.count as f32 / floors.max(1) as f32 / 5.0 };
        let found = program.search(&Beam { width: width as usize, caution, ceiling: context.cost() }, stop)?;
        self.credit -= found.work as i64;
        // A path of one square is in no room.
        context.raise_bound(found.bound.min(i64::from(instance.count) - i64::from(!instance.is_closed)))?;
        if let Some((loss, itinerary)) = found.best.as_ref().filter(|_| cycle::keeps_rules(instance)) {
            for _ in (0..ATTEMPTS).take_while(|_| context.cost() > *loss) {
                subgraph(instance, &program.plan, itinerary, &mut self.rng).offer(context, &mut self.rng)?;
                self.credit -= 100 * i64::from(instance.count);
            }
        }
        let is_settled = found.bound >= context.cost();
        Ok(if is_settled { Stage::Over } else { Stage::Searching(program, round + 1) })
    }
}

/// The rooms and doors of an itinerary. A door that is crossed becomes a path of three vertices with forced edges, each
/// end of which has the door's edges in one room. Any cycle through them all then follows the itinerary.
fn subgraph(instance: &Instance, plan: &FloorPlan, itinerary: &[Choice], rng: &mut Rng) -> Subgraph {
    // Each vertex as a square, a place among that square's vertices, and the room whose edges it has.
    let mut vertices = Vec::new();
    for &choice in itinerary {
        match choice {
            Choice::Within { door, room } | Choice::End { door, room } => {
                vertices.push((plan.doors[door].square, 0, room as u32))
            }
            Choice::Across { door, rooms: [near, far] } => {
                vertices.extend(
                    (0..)
                        .zip([near as u32, NONE, far as u32])
                        .map(|(place, room)| (plan.doors[door].square, place, room)),
                );
            }
            Choice::Enter { room, .. } => {
                vertices.extend(plan.rooms[room].floor.iter().map(|&square| (square, 0, room as u32)))
            }
        }
    }
    vertices.sort_unstable();
    let vertex_in = |square: Vertex, room: u32| {
        let first = vertices.partition_point(|vertex| vertex.0 < square);
        let own = vertices[first..].iter().take_while(|vertex| vertex.0 == square);
        own.zip(first as Vertex..).find(|(vertex, _)| vertex.2 == room).map(|(_, own)| own)
    };
    let edge = |from: Vertex, slot: usize| {
        vertex_in(from, plan.slot_rooms[slot]).zip(vertex_in(plan.graph.target(slot), plan.slot_rooms[slot]))
    };
    let is_ascending = |&(a, b): &(Vertex, Vertex)| a < b;
    let mut forced: Vec<_> =
        (0..).zip(&vertices).filter(|(_, vertex)| vertex.1 > 0).map(|(own, _)| (own - 1, own)).collect();
    let moves = plan.graph.vertices().flat_map(|from| plan.graph.slots(from).filter_map(move |slot| edge(from, slot)));
    let graph = Graph::from_edges(vertices.len(), moves.filter(is_ascending).chain(forced.iter().copied()));
    let given = instance.forced.iter().filter(|&&(from, _)| from < instance.count);
    forced.extend(given.filter_map(|&(from, to)| edge(from, plan.graph.slot(from, to)?)).filter(is_ascending));
    let mut subgraph =
        Subgraph { graph, squares: vertices.iter().map(|vertex| vertex.0).collect(), forced, required: Vec::new() };
    if let Ok(ends) = ends(instance, plan, itinerary, &subgraph).try_into() {
        subgraph.open(instance, ends, rng);
    }
    subgraph
}

/// The ends of an itinerary, which are two or none.
fn ends(instance: &Instance, plan: &FloorPlan, itinerary: &[Choice], subgraph: &Subgraph) -> Vec<End> {
    let among = |squares: &[Vertex], colour| End {
        choices: subgraph.places(squares.iter().copied().filter(|&square| instance.colour(square) == colour)),
        colour,
    };
    let mut found = Vec::new();
    for &choice in itinerary {
        match choice {
            Choice::End { door, .. } => {
                found.push(among(&[plan.doors[door].square], instance.colour(plan.doors[door].square)))
            }
            Choice::Enter { room, ends } => {
                found.extend(ends.iter().map(|&colour| among(&plan.rooms[room].floor, colour)))
            }
            Choice::Within { .. } | Choice::Across { .. } => {}
        }
    }
    found
}
