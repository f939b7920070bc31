//! The ways in which a Hamiltonian cycle could run through a part.

use super::border::Border;
use super::trail::Trail;

/// A bit for each vertex of a border.
pub(crate) type Mask = u128;

/// Two borders that are joined have fewer vertices than this between them.
pub(crate) const PLACES: usize = Mask::BITS as usize;

/// Which vertices of a border have one edge, and so are the ends of paths, and which have two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Pattern {
    pub ones: Mask,
    pub twos: Mask,
}

impl Pattern {
    #[inline]
    pub fn degree(self, place: usize) -> usize {
        (self.ones >> place & 1 | (self.twos >> place & 1) << 1) as usize
    }

    /// The sum on the vertices of `border`. None may get more than two.
    #[inline]
    pub fn plus(self, other: Self, border: Mask) -> Self {
        Self { ones: self.ones ^ other.ones, twos: (self.twos | other.twos | self.ones & other.ones) & border }
    }
}

/// The places of the set bits, ascending.
#[inline]
pub(crate) fn bits(mut mask: Mask) -> impl Iterator<Item = usize> {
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
    first_mate: usize,
    first_row: u32,
    pub rows: u32,
}

/// A row is a set of paths in the part that gives two edges to each vertex not on the border.
#[derive(Debug, Default)]
pub(crate) struct Table {
    pub border: Border,
    pub groups: Vec<Group>,
    /// For each row and each of its ends in turn, the place in the border of the other end of that path.
    mates: Vec<u8>,
    pub trails: Vec<Trail>,
}

impl Table {
    pub fn new(border: Border) -> Self {
        Self { border, ..Self::default() }
    }

    /// The table of the part that is one edge.
    pub fn of_edge(edge: usize, border: Border) -> Self {
        let mut table = Self::new(border);
        for (degree, ones, mates, trail) in [(0, 0, &[][..], Trail::EMPTY), (1, 0b11, &[1, 0], Trail::edge(edge))] {
            if table.border.posts.iter().all(|post| post.degrees().contains(&degree)) {
                table.push(Pattern { ones, twos: 0 }, mates, trail);
            }
        }
        table
    }

    /// Adds a row. Those of one pattern must come together.
    #[inline]
    pub fn push(&mut self, pattern: Pattern, mates: &[u8], trail: Trail) {
        match self.groups.last_mut() {
            Some(group) if group.pattern == pattern => group.rows += 1,
            _ => {
                let (first_mate, first_row) = (self.mates.len(), self.trails.len() as u32);
                self.groups.push(Group { pattern, first_mate, first_row, rows: 1 });
            }
        }
        self.mates.extend_from_slice(mates);
        self.trails.push(trail);
    }

    /// The mates and the trail of each row of a group.
    #[inline]
    pub fn rows(&self, group: &Group) -> impl Iterator<Item = (&[u8], Trail)> {
        let (ends, mates) = (group.pattern.ones.count_ones() as usize, &self.mates[group.first_mate..]);
        let trails = &self.trails[group.first_row as usize..][..group.rows as usize];
        trails.iter().enumerate().map(move |(row, &trail)| (&mates[row * ends..][..ends], trail))
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.groups[..]) + self.mates.len() + size_of_val(&self.trails[..])
    }
}
