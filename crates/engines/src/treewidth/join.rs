//! The join: the table of a node, from the tables of its two children.
//!
//! It first finds the pairs of groups whose degrees are compatible. It then takes all the pairs that give the same
//! degrees together, and glues their paths. That can stop as soon as the matchings found have full rank.

use super::budget::{Budget, Interrupt};
use super::compatible::CompatiblePairs;
use super::edge_sets::EdgeSets;
use super::rank::RankReducer;
use super::separator::BagVertex;
use super::table::{Degrees, Group, MAX_BAG, Table, bits};

/// A child's table, translated to the bag.
struct Child<'a> {
    table: &'a Table,
    /// The place in the bag of each vertex of the child's separator.
    places: [u8; MAX_BAG],
    /// The degrees of each of its groups, by places in the bag.
    degrees: Vec<Degrees>,
}

impl<'a> Child<'a> {
    fn new(table: &'a Table, side: usize, bag: &[BagVertex]) -> Self {
        let mut places = [0; MAX_BAG];
        for (new, member) in bag.iter().enumerate() {
            member.places[side].inspect(|&old| places[old] = new as u8);
        }
        let moved = |mask| bits(mask).fold(0, |moved, old| moved | 1 << places[old]);
        let in_bag = |Group { degrees, .. }: &Group| Degrees { ones: moved(degrees.ones), twos: moved(degrees.twos) };
        Self { table, degrees: table.groups.iter().map(in_bag).collect(), places }
    }

    /// Glues the paths of a row to those in `other_end`, and returns the number of cycles that this closes.
    /// `other_end` maps each end of a path to its other end, and a vertex of degree 0 to itself.
    #[inline]
    fn glue_paths(&self, other_end: &mut [u8; MAX_BAG], group: &Group, mates: &[u8]) -> usize {
        let (mut cycles, index) = (0, |place: u8| usize::from(place) % MAX_BAG);
        for (end, &mate) in bits(group.degrees.ones).zip(mates).filter(|&(end, &mate)| end < mate.into()) {
            let (a, b) = (self.places[end % MAX_BAG], self.places[index(mate)]);
            let (end_a, end_b) = (other_end[index(a)], other_end[index(b)]);
            cycles += usize::from(end_a == b);
            other_end[index(end_a)] = end_b;
            other_end[index(end_b)] = end_a;
        }
        cycles
    }
}

/// Joins two tables. A pair of rows that closes a cycle is dropped as a subtour, unless the cycle passes through all
/// the `vertices` of the graph.
pub(super) fn join(
    mut tables: [&Table; 2],
    vertices: usize,
    reducer: &mut RankReducer,
    edge_sets: &mut EdgeSets,
    budget: &mut Budget,
) -> Result<Table, Interrupt> {
    tables.sort_by_key(|table| std::cmp::Reverse(table.groups.len()));
    let bag = tables[0].separator.bag(&tables[1].separator);
    if bag.len() >= MAX_BAG {
        return Err(Interrupt::TooLarge);
    }
    let mut joined = Table::new(tables[0].separator.union(&tables[1].separator));
    let separator_len = joined.separator.terminals.len();
    // A Hamiltonian cycle needs a subgraph that has every vertex, and gives each of them degree 2.
    let hamiltonian = (joined.separator.forgotten + separator_len == vertices)
        .then_some(Degrees { ones: 0, twos: (1 << separator_len) - 1 });
    budget.charge((tables[0].groups.len() + tables[1].groups.len()) * (bag.len() / 12), 0)?;
    let [first, second] = [0, 1].map(|side| Child::new(tables[side], side, &bag));
    let pairs = CompatiblePairs::find([&first.degrees, &second.degrees], &bag, separator_len, budget)?;
    let held = pairs.bytes() + size_of_val(&first.degrees[..]) + size_of_val(&second.degrees[..]);
    let (unlinked, old_set_bytes) = (std::array::from_fn(|place| place as u8), edge_sets.bytes());
    let (mut ends, mut mates) = (Vec::new(), Vec::new());
    for (degrees, alike) in pairs.by_degrees() {
        ends.clear();
        bits(degrees.ones).for_each(|place| ends.push(place as u8));
        mates.resize(ends.len(), 0);
        reducer.restart(&ends);
        'pairs: for [a, b] in alike {
            let (a, b) = (&first.table.groups[a as usize], &second.table.groups[b as usize]);
            for (a_mates, a_edges) in first.table.rows(a) {
                let bytes = held + joined.bytes() + reducer.bytes() + edge_sets.bytes() - old_set_bytes;
                budget.charge(b.rows as usize * (1 + ends.len() / 16), bytes)?;
                let mut first_paths = unlinked;
                first.glue_paths(&mut first_paths, a, a_mates);
                for (b_mates, b_edges) in second.table.rows(b) {
                    let mut other_end = first_paths;
                    match second.glue_paths(&mut other_end, b, b_mates) {
                        0 => {}
                        1 if hamiltonian == Some(degrees) => {
                            return Err(Interrupt::Cycle(edge_sets.union(a_edges, b_edges)));
                        }
                        _ => continue,
                    }
                    mates.iter_mut().zip(&ends).for_each(|(mate, &end)| *mate = other_end[usize::from(end) % MAX_BAG]);
                    if reducer.keeps(&mates) {
                        joined.push(degrees, &mates, edge_sets.union(a_edges, b_edges));
                        if reducer.is_full() {
                            break 'pairs;
                        }
                    }
                }
            }
        }
    }
    Ok(joined)
}
