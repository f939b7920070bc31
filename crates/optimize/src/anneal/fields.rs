//! Few turns on a large board: the interior is filled with straight lines, and only the rim is annealed.
//!
//! The lines need not be parallel. Two leaps split the squares into classes that neither leap can leave, such as the
//! five of the knight's (1, 2) and (2, -1), and each class may follow either. Such a choice is a *field*. Fields differ
//! in how many turns the rim needs, and annealing cannot get from one to another. So they compete by successive halving
//! (Jamieson and Talwalkar 2016): all get a short run, the better half a run twice as long, and so on.

use fastrand::Rng;
use ktour_engines::Halt;
use ktour_engines::repair::{Factor, complete_factor};
use ktour_graph::{Circuit, UnionFind, distances};
use ktour_problem::Vertex;

use super::cover::{CycleCover, Sequencer};
use super::patch::Patch;
use super::worm::{Cooling, Worm};
use crate::geometry::turns;
use crate::incumbent::{Abort, Context};
use crate::instance::Instance;

/// On a longer rim, counting the subtours after each worm would take most of the time.
const MAX_RIM: usize = 4000;

/// Only so many classes choose their leap freely. The others follow one of them.
const FREE_CLASSES: usize = 5;

const MAX_FIELDS: usize = 128;

/// The length of a run in the first round of the first tournament, in steps for each square of the rim.
const FIRST_SWEEPS: u64 = 200;

/// The turns that it is likely to take to join a subtour to the rest.
const DEFECT_TURNS: f64 = 1.5;

#[derive(Clone, Copy)]
struct Field {
    /// Two indices into the piece's offsets.
    leaps: [usize; 2],
    /// A bit for each class, which says which leap it follows.
    choices: u32,
}

/// A cover that a field gave, and its cost with the penalty for its defects.
pub(super) struct Entry {
    pub cover: CycleCover,
    pub score: i64,
}

/// One tournament of fields after another, each with runs twice as long as the last.
pub(super) struct Tournament<'a> {
    context: &'a Context<'a>,
    circuit: Circuit,
    /// The squares within a move of one that lacks a move, and the outside. They are ascending, as is the interior.
    rim: Vec<Vertex>,
    interior: Vec<Vertex>,
    /// The fields that have yet to run in this round, and those that have run, with their scores.
    waiting: Vec<Field>,
    scored: Vec<(i64, Field)>,
    /// The length of a run in this round, and in the first round of the next tournament.
    sweeps: u64,
    next_sweeps: u64,
    best: Option<Entry>,
}

impl<'a> Tournament<'a> {
    /// It is `None` unless the board has an interior, and a rim of moderate length.
    pub fn new(context: &'a Context<'a>) -> Option<Self> {
        let instance = context.instance;
        let most = instance.problem.moves().offsets().len();
        let cramped = (0..instance.count).filter(|&square| instance.around(square).len() < most);
        let depths = distances(instance.count as usize, cramped, |square| instance.around(square).iter().copied());
        let is_deep = |vertex: &Vertex| depths.get(*vertex as usize).is_some_and(|&depth| depth > 1);
        let (interior, rim): (Vec<_>, Vec<_>) = instance.graph.vertices().partition(is_deep);
        (!interior.is_empty() && (2..=MAX_RIM).contains(&rim.len())).then(|| Self {
            context,
            circuit: Circuit::plain(&instance.problem).0,
            rim,
            interior,
            waiting: Vec::new(),
            scored: Vec::new(),
            sweeps: 0,
            next_sweeps: FIRST_SWEEPS,
            best: None,
        })
    }

    /// Runs one field, and offers its tour if it gives a good one. Returns the work done, and after the last run of a
    /// round its best entry.
    pub fn run(&mut self, sequencer: &mut Sequencer, rng: &mut Rng) -> Result<(u64, Option<Entry>), Abort> {
        if self.waiting.is_empty() {
            self.next_round(rng);
        }
        let field = self.waiting.pop().expect("a round has a field");
        let steps = self.sweeps * self.rim.len() as u64;
        let entry = self.anneal_rim(field, steps, sequencer, rng)?;
        self.scored.push((entry.as_ref().map_or(i64::MAX, |entry| entry.score), field));
        let work = entry.as_ref().map_or(0, |_| steps) + 10 * u64::from(self.context.instance.count);
        if let Some(entry) = entry {
            if entry.score < self.context.cost()
                && let Some(path) = entry.cover.path(sequencer)
            {
                self.context.offer(&path, "anneal")?;
            }
            self.best = self.best.take().filter(|best| best.score < entry.score).or(Some(entry));
        }
        Ok((work, self.best.take_if(|_| self.waiting.is_empty())))
    }

    fn next_round(&mut self, rng: &mut Rng) {
        self.scored.sort_by_key(|&(score, _)| score);
        self.scored.truncate(self.scored.len() / 2);
        // The most promising field runs first.
        self.waiting = self.scored.drain(..).rev().map(|(_, field)| field).collect();
        self.sweeps *= 2;
        if self.waiting.len() < 2 {
            self.waiting = fields(self.context.instance, &self.interior, rng);
            self.sweeps = self.next_sweeps;
            self.next_sweeps = (2 * self.sweeps).min(1 << 16);
        }
    }

    /// The best cover that a run meets, unless the field leaves the rim no cover at all.
    fn anneal_rim(
        &self,
        field: Field,
        steps: u64,
        sequencer: &mut Sequencer,
        rng: &mut Rng,
    ) -> Result<Option<Entry>, Abort> {
        let Context { instance, stop, .. } = self.context;
        let mut factor = Factor::with_pinned(&self.circuit, &lines(instance, &self.interior, field), []);
        if Halt::unless_refuted(complete_factor(&self.circuit, &mut factor, instance.count, rng, stop))?.is_none() {
            return Ok(None);
        }
        let mut cover = CycleCover::of_factor(instance, &factor);
        let turns_at = |&at: &Vertex| {
            let [a, b] = cover.0[at as usize].map(|mate| instance.leap(at, mate).0);
            turns(a, b)
        };
        let cost = (0..instance.count).filter(turns_at).count() as i64 * instance.unit;
        let (mut patch, unit) = (Patch::new(instance, &cover, self.rim.clone()), instance.unit as f64);
        let (hot, cold) = (0.3 * unit, 0.12 * unit);
        let cooling = Cooling { steps, hot, cold, potential_scale: hot, defect_weight: (DEFECT_TURNS * unit) as i64 };
        Ok(Worm::new(&mut patch, sequencer, false, rng).anneal(&cooling, stop)?.map(|annealed| {
            patch.write(&annealed.ports, &mut cover);
            Entry { cover, score: cost + annealed.score }
        }))
    }
}

/// All the fields of one or two leaps in random order, or a sample if they are too many.
fn fields(instance: &Instance, interior: &[Vertex], rng: &mut Rng) -> Vec<Field> {
    let moves = instance.problem.moves();
    let mut leaps: Vec<_> = (0..moves.offsets().len()).filter(|&leap| moves.offsets()[leap] > [0, 0]).collect();
    rng.shuffle(&mut leaps);
    leaps.truncate(8);
    let mut fields = Vec::new();
    for (place, &first) in leaps.iter().enumerate() {
        fields.push(Field { leaps: [first; 2], choices: 0 });
        for leaps in leaps[..place].iter().map(|&second| [first, second]) {
            let count = classes(instance, interior, leaps).into_iter().max().map_or(0, |last| last + 1);
            fields.extend((1..(1 << count) - 1).map(|choices| Field { leaps, choices }));
        }
    }
    rng.shuffle(&mut fields);
    fields.truncate(MAX_FIELDS);
    fields
}

/// The class of each square of the interior, as a number below [`FREE_CLASSES`].
fn classes(instance: &Instance, interior: &[Vertex], leaps: [usize; 2]) -> Vec<usize> {
    let (moves, mut sets) = (instance.problem.moves(), UnionFind::new(instance.count as usize));
    for (from, leap) in (0..instance.count).flat_map(|from| leaps.map(|leap| (from, leap))) {
        if let Some(to) = moves.leap(instance.square(from), leap).and_then(|to| instance.vertex(to)) {
            sets.union(from, to);
        }
    }
    let roots: Vec<_> = interior.iter().map(|&square| sets.find(square)).collect();
    let mut distinct = roots.clone();
    distinct.sort_unstable();
    distinct.dedup();
    roots.iter().map(|root| distinct.partition_point(|other| other < root) % FREE_CLASSES).collect()
}

/// The moves that a field makes at the squares of the interior.
fn lines(instance: &Instance, interior: &[Vertex], field: Field) -> Vec<(Vertex, Vertex)> {
    let moves = instance.problem.moves();
    let both_ways = field.leaps.map(|leap| {
        let back = moves.offsets()[leap].map(|gap| -gap);
        [Some(leap), moves.offsets().iter().position(|&offset| offset == back)]
    });
    let mut lines = Vec::new();
    for (&from, class) in interior.iter().zip(classes(instance, interior, field.leaps)) {
        let leaps = both_ways[field.choices as usize >> class & 1].into_iter().flatten();
        let ends = leaps.filter_map(|leap| instance.vertex(moves.leap(instance.square(from), leap)?));
        lines.extend(ends.map(|to| (from, to)));
    }
    lines
}
