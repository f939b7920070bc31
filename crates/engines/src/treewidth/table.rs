//! The table of a node: its partial solutions, grouped by the degrees that they give the separator.

use super::edge_sets::EdgeSet;
use super::separator::Separator;

/// A bit for each vertex of a separator or a bag.
pub(super) type Mask = u128;

/// A bag has fewer vertices than this.
pub(super) const MAX_BAG: usize = Mask::BITS as usize;

/// The degree of each vertex in a partial solution. The vertices of degree 1 are the ends of its paths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Degrees {
    pub ones: Mask,
    pub twos: Mask,
}

impl Degrees {
    #[inline]
    pub fn degree(self, place: usize) -> usize {
        (self.ones >> place & 1 | (self.twos >> place & 1) << 1) as usize
    }

    /// The sum, restricted to the vertices of `separator`. The two must be compatible, so that no degree passes 2.
    #[inline]
    pub fn plus(self, other: Self, separator: Mask) -> Self {
        Self { ones: self.ones ^ other.ones, twos: (self.twos | other.twos | self.ones & other.ones) & separator }
    }
}

/// The places of the set bits, ascending. It is [`crate::bits::bits`] for a mask of two words.
#[inline]
pub(super) fn bits(mut mask: Mask) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (mask != 0).then_some(mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        place
    })
}

/// The rows that have the same degrees. A group is never empty.
#[derive(Clone, Debug)]
pub(super) struct Group {
    pub degrees: Degrees,
    first_mate: usize,
    first_row: u32,
    pub rows: u32,
}

/// Each row is a partial solution: disjoint paths in the subgraph that give every forgotten vertex degree 2.
#[derive(Debug, Default)]
pub(super) struct Table {
    pub separator: Separator,
    pub groups: Vec<Group>,
    /// The matchings of the rows, end to end. For each path end in turn, this has the place of the path's other end.
    mates: Vec<u8>,
    pub edge_sets: Vec<EdgeSet>,
}

impl Table {
    pub fn new(separator: Separator) -> Self {
        Self { separator, ..Self::default() }
    }

    /// The table of a leaf. Its edge is either unused or used.
    pub fn of_edge(edge: usize, separator: Separator) -> Self {
        let mut table = Self::new(separator);
        for (degree, ones, mates, edge_set) in
            [(0, 0, &[][..], EdgeSet::EMPTY), (1, 0b11, &[1, 0], EdgeSet::edge(edge))]
        {
            if table.separator.terminals.iter().all(|terminal| terminal.feasible_degrees().contains(&degree)) {
                table.push(Degrees { ones, twos: 0 }, mates, edge_set);
            }
        }
        table
    }

    /// Adds a row. Rows with the same degrees must be added one after another.
    #[inline]
    pub fn push(&mut self, degrees: Degrees, mates: &[u8], edge_set: EdgeSet) {
        match self.groups.last_mut() {
            Some(group) if group.degrees == degrees => group.rows += 1,
            _ => {
                let (first_mate, first_row) = (self.mates.len(), self.edge_sets.len() as u32);
                self.groups.push(Group { degrees, first_mate, first_row, rows: 1 });
            }
        }
        self.mates.extend_from_slice(mates);
        self.edge_sets.push(edge_set);
    }

    /// The matching and the edges of each row of a group.
    #[inline]
    pub fn rows(&self, group: &Group) -> impl Iterator<Item = (&[u8], EdgeSet)> {
        let (ends, mates) = (group.degrees.ones.count_ones() as usize, &self.mates[group.first_mate..]);
        let edge_sets = &self.edge_sets[group.first_row as usize..][..group.rows as usize];
        edge_sets.iter().enumerate().map(move |(row, &edge_set)| (&mates[row * ends..][..ends], edge_set))
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.groups[..]) + self.mates.len() + size_of_val(&self.edge_sets[..])
    }
}
