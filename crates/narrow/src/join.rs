//! The table of the union of two parts.
//!
//! Degrees are matched first, pattern with pattern. The matches are then taken by the pattern that they give, so that
//! the work on each can end as soon as it has all the pairings that it could need.

use ktour_stop::{Stop, Stopped};

use crate::border::Meeting;
use crate::pairing::{MAX_ENDS, Pairing, Sieve};
use crate::table::{Group, Pattern, Table, bits};
use crate::trail::{Trail, Trails};

/// Why a join gave no table.
pub(crate) enum Halt {
    /// These edges are a Hamiltonian cycle.
    Cycle(Trail),
    OutOfWork,
    TooLarge,
    Stopped(Stopped),
}

/// What a join may use.
pub(crate) struct Meter<'a> {
    pub spent: u64,
    pub allowed: u64,
    pub bytes: usize,
    /// When `stop` is next looked at.
    pub poll_at: u64,
    pub stop: &'a Stop,
}

impl Meter<'_> {
    #[inline]
    fn charge(&mut self, work: usize, bytes_held: usize) -> Result<(), Halt> {
        self.spent += work as u64;
        if self.spent >= self.poll_at {
            self.poll_at = self.spent + (1 << 14);
            self.stop.check().map_err(Halt::Stopped)?;
        }
        if bytes_held > self.bytes {
            return Err(Halt::TooLarge);
        }
        if self.spent > self.allowed { Err(Halt::OutOfWork) } else { Ok(()) }
    }
}

/// A table with its patterns moved to the places that its vertices have among the meetings.
struct Side<'a> {
    table: &'a Table,
    patterns: Vec<Pattern>,
    /// The new place of each vertex of its border.
    places: [u8; 64],
}

impl<'a> Side<'a> {
    fn new(table: &'a Table, side: usize, meetings: &[Meeting]) -> Self {
        let mut places = [0; 64];
        for (new, meeting) in meetings.iter().enumerate() {
            meeting.places[side].inspect(|&old| places[old] = new as u8);
        }
        let moved = |mask| bits(mask).fold(0, |moved, old| moved | 1 << places[old]);
        let pattern = |Group { pattern, .. }: &Group| Pattern { ones: moved(pattern.ones), twos: moved(pattern.twos) };
        Self { table, patterns: table.groups.iter().map(pattern).collect(), places }
    }
}

/// A group of either side, whose degrees fit.
#[derive(Clone, Copy)]
struct Match {
    /// Their sum on the new border: the ones in the lower half, and the twos in the upper.
    sum: u64,
    groups: [u32; 2],
}

const NONE: u32 = u32::MAX;

/// Finds the matches through a trie of the second side's degrees at the shared vertices.
fn matches(sides: [&Side; 2], meetings: &[Meeting], width: usize, meter: &mut Meter) -> Result<Vec<Match>, Halt> {
    let shared = meetings.iter().enumerate().filter(|(_, meeting)| meeting.places.iter().all(Option::is_some));
    let mut shared: Vec<_> = shared.map(|(place, meeting)| (place, meeting.post.degrees())).collect();
    // The finished vertices leave no choice, so they come first.
    shared.reverse();
    // The first link of a leaf begins a list of groups.
    let (mut trie, mut next_group) = (vec![[NONE; 3]], Vec::with_capacity(sides[1].patterns.len()));
    for (group, pattern) in sides[1].patterns.iter().enumerate() {
        let mut node = 0;
        for degree in shared.iter().map(|(place, _)| pattern.degree(*place)) {
            if trie[node][degree] == NONE {
                trie[node][degree] = trie.len() as u32;
                trie.push([NONE; 3]);
            }
            node = trie[node][degree] as usize;
        }
        next_group.push(std::mem::replace(&mut trie[node][0], group as u32));
        meter.charge(1, size_of_val(&trie[..]))?;
    }
    let (mut matches, mut waiting, border) = (Vec::new(), Vec::new(), (1 << width) - 1);
    for (first, pattern) in sides[0].patterns.iter().enumerate() {
        let (mut steps, before) = (0, matches.len());
        waiting.push((0, 0));
        while let Some((node, depth)) = waiting.pop() {
            steps += 1;
            let links: [u32; 3] = trie[node as usize];
            if let Some((place, degrees)) = shared.get(depth) {
                let own = pattern.degree(*place) as i32;
                let fitting = (own..).zip(links).filter(|(sum, link)| *link != NONE && degrees.contains(sum));
                waiting.extend(fitting.map(|(_, link)| (link, depth + 1)));
                continue;
            }
            let mut second = links[0];
            while second != NONE {
                let sum = pattern.plus(sides[1].patterns[second as usize]);
                matches.push(Match { sum: sum.ones | (sum.twos & border) << 32, groups: [first as u32, second] });
                second = next_group[second as usize];
            }
        }
        meter.charge(1 + steps / 4 + matches.len() - before, size_of_val(&matches[..]) + size_of_val(&trie[..]))?;
    }
    matches.sort_unstable_by_key(|found| found.sum);
    Ok(matches)
}

/// The new place of each end of a group, in the order of its pairings.
#[inline]
fn ends_of(group: &Group, places: &[u8; 64]) -> ([u8; MAX_ENDS], usize) {
    let mut ends = [0; MAX_ENDS];
    ends.iter_mut().zip(bits(group.pattern.ones)).for_each(|(end, old)| *end = places[old]);
    (ends, group.pattern.ones.count_ones() as usize)
}

/// Adds the paths of `pairing` to those in `mates`, where a vertex with no edge is its own mate. Returns the number
/// of cycles that this closes.
#[inline]
fn link(mates: &mut [u8; 64], ends: &[u8], pairing: Pairing) -> usize {
    let mut cycles = 0;
    for (end, &a) in ends.iter().enumerate().filter(|&(end, _)| end < pairing.mate(end)) {
        let b = ends[pairing.mate(end)];
        let (far_a, far_b) = (mates[a as usize % 64], mates[b as usize % 64]);
        cycles += usize::from(far_a == b);
        mates[far_a as usize % 64] = far_b;
        mates[far_b as usize % 64] = far_a;
    }
    cycles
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
    let mut union = Table { border: tables[0].border.union(&tables[1].border), ..Table::default() };
    let width = union.border.posts.len();
    let complete = (union.border.finished + width == vertices).then_some(Pattern { ones: 0, twos: (1 << width) - 1 });
    let [first, second] = [0, 1].map(|side| Side::new(tables[side], side, &meetings));
    let matches = matches([&first, &second], &meetings, width, meter)?;
    let (unlinked, old_trails) = (std::array::from_fn(|place| place as u8), trails.bytes());
    for alike in matches.chunk_by(|a, b| a.sum == b.sum) {
        let pattern = Pattern { ones: alike[0].sum & u64::from(u32::MAX), twos: alike[0].sum >> 32 };
        let end_count = pattern.ones.count_ones() as usize;
        if end_count > MAX_ENDS {
            return Err(Halt::TooLarge);
        }
        let mut numbers = [0_u8; 64];
        bits(pattern.ones).enumerate().for_each(|(end, place)| numbers[place] = end as u8);
        let held = size_of_val(&matches[..]) + union.bytes() + trails.bytes() - old_trails;
        sieve.restart(end_count);
        'matches: for found in alike {
            let (a, b) =
                (&first.table.groups[found.groups[0] as usize], &second.table.groups[found.groups[1] as usize]);
            let ((a_ends, a_count), (b_ends, b_count)) = (ends_of(a, &first.places), ends_of(b, &second.places));
            for a_row in a.rows.start as usize..a.rows.end as usize {
                meter.charge(b.rows.len(), held)?;
                let mut half = unlinked;
                link(&mut half, &a_ends[..a_count], first.table.pairings[a_row]);
                for b_row in b.rows.start as usize..b.rows.end as usize {
                    let mut mates = half;
                    let cycles = link(&mut mates, &b_ends[..b_count], second.table.pairings[b_row]);
                    let mut trail = || trails.unite(first.table.trails[a_row], second.table.trails[b_row]);
                    if cycles == 1 && complete == Some(pattern) {
                        return Err(Halt::Cycle(trail()));
                    } else if cycles > 0 {
                        continue;
                    }
                    let pairing = bits(pattern.ones).enumerate().fold(Pairing::default(), |pairing, (end, place)| {
                        pairing.with_mate(end, numbers[mates[place] as usize % 64].into())
                    });
                    if sieve.admits(pairing) {
                        union.pairings.push(pairing);
                        union.trails.push(trail());
                        if sieve.is_full() {
                            break 'matches;
                        }
                    }
                }
            }
        }
        union.close_group(pattern);
    }
    Ok(union)
}
