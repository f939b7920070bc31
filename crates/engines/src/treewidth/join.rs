//! The table of the union of two parts.
//!
//! Degrees are matched first, pattern with pattern. The matches are then taken by the pattern that they give, so that
//! the work on each can end as soon as it has all the pairings that it could need.

use super::border::Meeting;
use super::matches::Matches;
use super::meter::{Halt, Meter};
use super::pairing::Sieve;
use super::table::{Group, PLACES, Pattern, Table, bits};
use super::trail::Trails;

/// A table, with the places that its vertices have among the meetings.
struct Side<'a> {
    table: &'a Table,
    places: [u8; PLACES],
    /// Those of its groups, moved to these places.
    patterns: Vec<Pattern>,
}

impl<'a> Side<'a> {
    fn new(table: &'a Table, side: usize, meetings: &[Meeting]) -> Self {
        let mut places = [0; PLACES];
        for (new, meeting) in meetings.iter().enumerate() {
            meeting.places[side].inspect(|&old| places[old] = new as u8);
        }
        let moved = |mask| bits(mask).fold(0, |moved, old| moved | 1 << places[old]);
        let pattern = |Group { pattern, .. }: &Group| Pattern { ones: moved(pattern.ones), twos: moved(pattern.twos) };
        Self { table, patterns: table.groups.iter().map(pattern).collect(), places }
    }

    /// Adds the paths of a row to those in `far`, which gives the far end from each end, and a vertex with no edge
    /// itself. Returns the number of cycles that this closes.
    #[inline]
    fn link(&self, far: &mut [u8; PLACES], group: &Group, mates: &[u8]) -> usize {
        let (mut cycles, index) = (0, |place: u8| usize::from(place) % PLACES);
        for (end, &mate) in bits(group.pattern.ones).zip(mates).filter(|&(end, &mate)| end < mate.into()) {
            let (a, b) = (self.places[end % PLACES], self.places[index(mate)]);
            let (far_a, far_b) = (far[index(a)], far[index(b)]);
            cycles += usize::from(far_a == b);
            far[index(far_a)] = far_b;
            far[index(far_b)] = far_a;
        }
        cycles
    }
}

/// Joins two tables of a graph with so many vertices. A cycle may close only if it passes through all of them.
pub(crate) fn join(
    mut tables: [&Table; 2],
    vertices: usize,
    sieve: &mut Sieve,
    trails: &mut Trails,
    meter: &mut Meter,
) -> Result<Table, Halt> {
    tables.sort_by_key(|table| std::cmp::Reverse(table.groups.len()));
    let meetings = tables[0].border.meetings(&tables[1].border);
    if meetings.len() >= PLACES {
        return Err(Halt::TooLarge);
    }
    let mut union = Table::new(tables[0].border.union(&tables[1].border));
    let width = union.border.posts.len();
    let complete = (union.border.finished + width == vertices).then_some(Pattern { ones: 0, twos: (1 << width) - 1 });
    meter.charge((tables[0].groups.len() + tables[1].groups.len()) * (meetings.len() / 12), 0)?;
    let [first, second] = [0, 1].map(|side| Side::new(tables[side], side, &meetings));
    let matches = Matches::find([&first.patterns, &second.patterns], &meetings, width, meter)?;
    let held = matches.bytes() + size_of_val(&first.patterns[..]) + size_of_val(&second.patterns[..]);
    let (unlinked, old_trails) = (std::array::from_fn(|place| place as u8), trails.bytes());
    let (mut ends, mut mates) = (Vec::new(), Vec::new());
    for (pattern, alike) in matches.by_sum() {
        ends.clear();
        bits(pattern.ones).for_each(|place| ends.push(place as u8));
        mates.resize(ends.len(), 0);
        sieve.restart(&ends);
        'matches: for [a, b] in alike {
            let (a, b) = (&first.table.groups[a as usize], &second.table.groups[b as usize]);
            for (a_mates, a_trail) in first.table.rows(a) {
                let bytes = held + union.bytes() + sieve.bytes() + trails.bytes() - old_trails;
                meter.charge(b.rows as usize * (1 + ends.len() / 16), bytes)?;
                let mut half = unlinked;
                first.link(&mut half, a, a_mates);
                for (b_mates, b_trail) in second.table.rows(b) {
                    let mut far = half;
                    match second.link(&mut far, b, b_mates) {
                        0 => {}
                        1 if complete == Some(pattern) => return Err(Halt::Cycle(trails.unite(a_trail, b_trail))),
                        _ => continue,
                    }
                    mates.iter_mut().zip(&ends).for_each(|(mate, &end)| *mate = far[usize::from(end) % PLACES]);
                    if sieve.admits(&mates) {
                        union.push(pattern, &mates, trails.unite(a_trail, b_trail));
                        if sieve.is_full() {
                            break 'matches;
                        }
                    }
                }
            }
        }
    }
    Ok(union)
}
