//! A lower bound from the pieces that are in the way of the *lead*, which is the largest piece that has a goal.
//!
//! A *corridor* is a minimal set of cells that the lead could sweep on its way to its goal. Each piece in the corridor
//! must move. So must the lead, and since one move covers only cells that are empty, a long corridor takes it several.
//! The bound is the least total over all corridors. It is the blocking heuristic of Rush Hour, for a piece that can turn
//! corners.

use std::collections::VecDeque;

use super::encoding::{Cells, Class, NOWHERE, PlacementId, StateEncoding, combine, count};

/// The corridors from a placement are listed only if there are at most this many.
const MAX_CORRIDORS: usize = 2048;

/// The most bytes for all tables, and the most comparisons of two corridors while they are listed.
const MAX_BYTES: usize = 32 << 20;
const MAX_COMPARISONS: usize = 30_000_000;

/// Rows are padded to a multiple of this, so that loops over them are vectorised whole.
const LANES: usize = 32;

pub(super) struct Corridors {
    /// The first placement of the lead.
    first: PlacementId,
    /// For each placement of the lead, a row for each placement of any piece, with what that piece adds to the bound in
    /// each corridor. The moves that a piece would need even alone are not in it.
    tables: Vec<Vec<u8>>,
    placements: usize,
}

fn is_within(a: Cells, b: Cells) -> bool {
    combine(a, b, |a, b| a & !b) == [0; 4]
}

impl Corridors {
    /// `costs` are the moves that each placement needs alone. There are no corridors without a lead of several cells, or
    /// if they are too many.
    pub fn new(encoding: &StateEncoding, costs: &[u32]) -> Option<Self> {
        let cover = |placement: PlacementId| encoding.placements[placement as usize].cover;
        let size = |class: &Class| count(cover(class.placements.start));
        let leads = encoding.classes.iter().filter(|class| class.members.len() == 1 && class.goals.len() == 1);
        let lead = leads.max_by_key(|class| size(class)).filter(|class| size(class) > 1)?;
        let empty = encoding.empty_cells();
        let (first, placements) = (lead.placements.start, encoding.placements.len());
        let all = list(encoding, first, lead.placements.len(), lead.goals[0])?;
        let width = |corridors: &Vec<Cells>| corridors.len().next_multiple_of(LANES);
        (all.iter().map(width).sum::<usize>() * placements <= MAX_BYTES).then_some(())?;
        let table = |(own, corridors): (PlacementId, &Vec<Cells>)| {
            let adds = |placement: PlacementId, corridor: Cells| match costs[placement as usize] {
                alone if placement == own => {
                    (count(corridor) - size(lead)).div_ceil(empty.max(1)).saturating_sub(alone)
                }
                0 => u32::from(combine(corridor, cover(placement), |a, b| a & b) != [0; 4]),
                _ => 0,
            };
            // The padding repeats corridors, which leaves the least total as it is.
            let row = |at| corridors.iter().cycle().take(width(corridors)).map(move |&cells| adds(at, cells) as u8);
            (0..placements as PlacementId).flat_map(row).collect()
        };
        Some(Self { first, tables: (first..).zip(&all).map(table).collect(), placements })
    }

    #[inline]
    pub fn is_lead(&self, placement: PlacementId) -> bool {
        (placement.wrapping_sub(self.first) as usize) < self.tables.len()
    }

    #[inline]
    fn row(&self, lead: PlacementId, placement: PlacementId) -> &[u8] {
        let table = &self.tables[(lead - self.first) as usize];
        let width = table.len() / self.placements;
        &table[placement as usize * width..][..width]
    }

    /// Works out the total of each corridor for the position that has these placements.
    #[inline]
    pub fn add_up(&self, taken: impl Iterator<Item = PlacementId> + Clone, totals: &mut Totals) {
        totals.lead = taken.clone().find(|&placement| self.is_lead(placement)).expect("a position has every piece");
        totals.each.clear();
        totals.each.resize(self.row(totals.lead, 0).len(), 0);
        for placement in taken {
            let row = self.row(totals.lead, placement);
            totals.each.iter_mut().zip(row).for_each(|(total, &more)| *total = total.saturating_add(more));
        }
        totals.least = totals.each.iter().fold(u8::MAX, |least, &total| least.min(total)).into();
    }

    /// The least total after a move of another piece than the lead.
    #[inline]
    pub fn least_after(&self, totals: &Totals, from: PlacementId, to: PlacementId) -> u32 {
        let changes = self.row(totals.lead, from).iter().zip(self.row(totals.lead, to));
        let after = totals.each.iter().zip(changes).map(|(total, (less, more))| (total - less).saturating_add(*more));
        after.fold(u8::MAX, u8::min).into()
    }
}

/// The totals of one position.
#[derive(Default)]
pub(super) struct Totals {
    lead: PlacementId,
    each: Vec<u8>,
    pub least: u32,
}

/// The corridors from each of the lead's placements, by a search back from its goal that drops each superset.
fn list(encoding: &StateEncoding, first: PlacementId, len: usize, goal: PlacementId) -> Option<Vec<Vec<Cells>>> {
    let (mut all, mut comparisons) = (vec![Vec::new(); len], 0);
    let mut queue = VecDeque::from([(goal, [0; 4])]);
    while let Some((at, ahead)) = queue.pop_front() {
        let (placement, known) = (&encoding.placements[at as usize], &mut all[(at - first) as usize]);
        let swept = combine(ahead, placement.cover, |a, b| a | b);
        comparisons += known.len();
        if known.iter().any(|&other| is_within(other, swept)) {
            continue;
        }
        known.retain(|&other| !is_within(swept, other));
        known.push(swept);
        (known.len() <= MAX_CORRIDORS && comparisons <= MAX_COMPARISONS).then_some(())?;
        queue.extend(placement.links.iter().filter(|&&link| link != NOWHERE).map(|&link| (link, swept)));
    }
    Some(all)
}
