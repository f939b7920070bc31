//! Improves the incumbent by simulated annealing on one window after another, as in large neighbourhood search.
//!
//! The state is a [`CycleCover`]. It may have *defects*: subtours beyond the first, and given moves that are made
//! backwards. A cover without defects is a tour, and is offered as the new incumbent.

mod cover;
mod fields;
mod lines;
mod patch;
mod window;
mod worm;

use cover::CycleCover;
pub(crate) use cover::Sequencer;
use fastrand::Rng;
use fields::Tournament;
use ktour_verify::Objective;
use patch::Patch;
use worm::{Cooling, Worm};

use crate::incumbent::{Abort, Context};
use crate::instance::Goal;

/// Boards of at least this many squares start from parallel lines.
const MIN_SQUARES_FOR_LINES: u32 = 200;

pub(crate) struct Annealer<'a> {
    context: &'a Context<'a>,
    sequencer: Sequencer<'a>,
    rng: Rng,
    cover: Option<CycleCover>,
    /// The cost of the cover when it was last offered. It is `None` until a new cover has lost its defects.
    cost: Option<i64>,
    /// The penalty for a defect, in units of cost. It grows until no defect is left.
    defect_weight: f64,
    tournament: Option<Tournament<'a>>,
    /// The part of the work done that went to the tournament.
    done_on_fields: u64,
    /// The work allowed so far, and the work done.
    allowed: u64,
    done: u64,
}

impl<'a> Annealer<'a> {
    pub fn new(context: &'a Context<'a>, rng: Rng) -> Self {
        let sequencer = Sequencer::new(context.instance);
        Self {
            context,
            sequencer,
            rng,
            cover: None,
            cost: Some(i64::MAX),
            defect_weight: 1.0,
            tournament: None,
            done_on_fields: 0,
            allowed: 0,
            done: 0,
        }
    }

    /// Anneals for about `work` steps. It goes on from the incumbent if that is better than its own cover.
    pub fn run(&mut self, work: u64) -> Result<(), Abort> {
        let (context, instance) = (self.context, self.context.instance);
        let is_free = instance.goal != Goal::Longest && !self.sequencer.counts_steps() && instance.image.is_empty();
        if self.done == 0 && is_free && instance.count >= MIN_SQUARES_FOR_LINES {
            self.cover = lines::initial_cover(context, &mut self.sequencer, &mut self.rng)?;
            self.cost = self.cost.filter(|_| self.cover.is_none());
        }
        if self.done == 0 && is_free && instance.is(Objective::Turns) {
            self.tournament = Tournament::new(context);
        }
        self.follow_incumbent();
        self.allowed += if self.cover.is_some() { work } else { 0 };
        let (mut offered, mut is_better) = (self.done, false);
        while self.done < self.allowed && self.cover.is_some() {
            // The tournament gets two thirds of the work, but waits until a better cover has been offered.
            if !is_better && self.done_on_fields < self.done / 3 * 2 && self.tournament.is_some() {
                self.try_field()?;
                continue;
            }
            is_better |= self.anneal_window()?;
            // Verifying and measuring an offer is costly, so offers are spaced out.
            if is_better && (self.done >= self.allowed || self.done - offered > 200 * u64::from(instance.count)) {
                (offered, is_better) = (self.done, false);
                if let Some(path) = self.cover.as_ref().and_then(|cover| cover.path(&mut self.sequencer)) {
                    self.cost = context.offer(&path, "anneal")?.or(self.cost);
                }
            }
        }
        Ok(())
    }

    /// Goes on from the incumbent if that is better than the cover, unless the cover is still losing its defects.
    fn follow_incumbent(&mut self) {
        let context = self.context;
        if self.cost.is_some_and(|cost| context.cost() < cost) {
            self.cost = Some(context.cost());
            self.cover = context.incumbent_path().and_then(|path| CycleCover::of_path(context.instance, path));
        }
    }

    /// Makes one run of the tournament, and goes on from its best cover if that promises to beat the incumbent.
    fn try_field(&mut self) -> Result<(), Abort> {
        let Some(tournament) = &mut self.tournament else { return Ok(()) };
        let (work, best) = tournament.run(&mut self.sequencer, &mut self.rng)?;
        (self.done, self.done_on_fields) = (self.done + work, self.done_on_fields + work);
        if let Some(best) = best.filter(|best| best.score <= self.context.cost()) {
            self.cost = best.cover.path(&mut self.sequencer).map(|_| best.score);
            (self.cover, self.defect_weight) = (Some(best.cover), 1.0);
        }
        Ok(())
    }

    /// Anneals one window, and says whether the cover got better.
    fn anneal_window(&mut self) -> Result<bool, Abort> {
        let (Context { instance, stop, .. }, Some(cover)) = (self.context, &mut self.cover) else { return Ok(false) };
        stop.check()?;
        let count = f64::from(instance.count);
        let size = if self.sequencer.counts_steps() { count } else { 60.0 * 3f64.powf(self.rng.f64()) };
        let mut patch = Patch::new(instance, cover, window::choose(instance, cover, size as usize, &mut self.rng));
        // The longer the search has gone on, the more slowly it cools.
        let sweeps = (5.0 * (self.done as f64 / count).sqrt()).clamp(100.0, 50_000.0);
        let steps = (sweeps * patch.vertices.len() as f64) as u64;
        let (hot, cold) = match instance.goal {
            Goal::Minimize(Objective::EdgesLast) => (0.3 * count.sqrt() * self.rng.f64() + 0.5, 0.4),
            Goal::Minimize(Objective::Crossings) => (0.7, 0.33),
            Goal::Minimize(Objective::Turns) => (0.33, 0.14),
            Goal::Minimize(_) => (0.45, 0.2),
            Goal::Longest => (0.4, 0.15),
        };
        let unit = instance.unit as f64;
        let defect_weight = if self.cost.is_some() { 1e6 } else { self.defect_weight };
        // The cost of `edges-last` lies in the step numbers, which a worm does not see until it closes.
        let potential_scale = if instance.is(Objective::EdgesLast) { 0.0 } else { hot * unit };
        let cooling = Cooling {
            steps,
            hot: hot * unit,
            cold: cold * unit,
            potential_scale,
            defect_weight: (defect_weight * unit) as i64,
        };
        let annealed =
            Worm::new(&mut patch, &mut self.sequencer, instance.is_directed, &mut self.rng).anneal(&cooling, stop)?;
        self.done += steps + u64::from(instance.count);
        self.defect_weight = (self.defect_weight * (1.0 + 0.02 * patch.vertices.len() as f64 / count)).min(1e3);
        Ok(annealed.is_some_and(|annealed| {
            patch.write(&annealed.ports, cover);
            annealed.is_better
        }))
    }
}
