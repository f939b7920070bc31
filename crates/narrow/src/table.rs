//! The ways in which a Hamiltonian cycle could run through a part.

use std::ops::Range;

use crate::border::Border;
use crate::pairing::Pairing;
use crate::trail::Trail;

/// Which vertices of a border have one edge, and so are the ends of paths, and which have two. A bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pattern {
    pub ones: u64,
    pub twos: u64,
}

impl Pattern {
    #[inline]
    pub fn degree(self, place: usize) -> usize {
        (self.ones >> place & 1 | (self.twos >> place & 1) << 1) as usize
    }

    /// No vertex may get more than two.
    #[inline]
    pub fn plus(self, other: Self) -> Self {
        Self { ones: self.ones ^ other.ones, twos: self.twos | other.twos | self.ones & other.ones }
    }
}

/// The places of the set bits, ascending.
#[inline]
pub(crate) fn bits(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (mask != 0).then_some(mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        place
    })
}

/// The rows that have one pattern. There is at least one.
#[derive(Clone, Debug)]
pub(crate) struct Group {
    pub pattern: Pattern,
    pub rows: Range<u32>,
}

/// A row is a set of paths in the part that gives two edges to each vertex not on the border.
#[derive(Debug, Default)]
pub(crate) struct Table {
    pub border: Border,
    pub groups: Vec<Group>,
    pub pairings: Vec<Pairing>,
    pub trails: Vec<Trail>,
}

impl Table {
    /// The table of the part that is one edge.
    pub fn of_edge(edge: usize, border: Border) -> Self {
        let mut table = Self { border, ..Self::default() };
        let unused = (0, Pattern::default(), Pairing::default(), Trail::EMPTY);
        let used = (1, Pattern { ones: 0b11, twos: 0 }, Pairing::default().with_pair(0, 1), Trail::edge(edge));
        for (degree, pattern, pairing, trail) in [unused, used] {
            if table.border.posts.iter().all(|post| post.degrees().contains(&degree)) {
                table.pairings.push(pairing);
                table.trails.push(trail);
                table.close_group(pattern);
            }
        }
        table
    }

    /// Makes a group of the rows added since the last one, if there are any.
    pub fn close_group(&mut self, pattern: Pattern) {
        let rows = self.groups.last().map_or(0, |group| group.rows.end)..self.pairings.len() as u32;
        if !rows.is_empty() {
            self.groups.push(Group { pattern, rows });
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.groups[..]) + size_of_val(&self.pairings[..]) + size_of_val(&self.trails[..])
    }
}
