//! A set of positions that grows as they are expanded, for the searches that keep every position that they meet.

use ktour_stop::Stopped;

use super::Space;
use super::encoding::{NOWHERE, PlacementId};
use super::movegen::{MoveGenerator, PackedMove, move_generator};
use super::table::{CAPACITY, TranspositionTable, hash};

/// What the table and a search take for a position, beside its key.
const BYTES_PER_POSITION: usize = 80;

/// The positions of a solution, from the start to the goal.
pub(crate) type Route = Vec<Vec<u64>>;

/// Positions are numbered in the order in which they were added.
pub(super) struct Explored<'a> {
    space: Space<'a>,
    table: TranspositionTable,
    generator: Box<dyn MoveGenerator>,
    taken: Vec<PlacementId>,
    child: Vec<u64>,
    expanded: usize,
}

/// A position that one move leads to.
pub(super) struct Child<'a> {
    pub number: usize,
    pub is_new: bool,
    pub key: &'a [u64],
    pub mv: PackedMove,
    /// The placements of its parent.
    pub before: &'a [PlacementId],
}

impl<'a> Explored<'a> {
    pub fn new<'k>(space: Space<'a>, roots: impl ExactSizeIterator<Item = &'k Vec<u64>>) -> Self {
        let (encoding, mut table) = (space.encoding, TranspositionTable::new(space.encoding.width));
        table.rebuild_index(roots.len());
        roots.for_each(|root| _ = table.insert(root, hash(root)));
        Self {
            space,
            table,
            generator: move_generator(encoding, space.metric),
            taken: Vec::new(),
            child: Vec::new(),
            expanded: 0,
        }
    }

    pub fn len(&self) -> usize {
        self.table.len()
    }

    pub fn key(&self, number: usize) -> &[u64] {
        self.table.key(number)
    }

    /// Adds the children of a position, and shows `visit` each of them, new or not.
    #[inline]
    pub fn expand(&mut self, parent: usize, mut visit: impl FnMut(Child)) -> Result<(), Stopped> {
        let Self { space: Space { encoding, limits, .. }, table, generator, taken, child, expanded } = self;
        *expanded += 1;
        limits.stop.check_at(*expanded)?;
        encoding.unpack(table.key(parent), taken);
        let moves = generator.moves(taken, NOWHERE);
        if !table.has_room(moves.len()) {
            let expected = table.len() + moves.len();
            let bytes = 3 * expected * (8 * encoding.width + BYTES_PER_POSITION);
            if expected > CAPACITY || bytes as u64 > limits.memory {
                return Err(Stopped::Memory(limits.memory));
            }
            table.rebuild_index(expected);
        }
        for &mv in moves {
            child.clear();
            child.extend_from_slice(table.key(parent));
            encoding.toggle(child, mv.from);
            encoding.toggle(child, mv.to);
            let (len, number) = (table.len(), table.intern(child, hash(child)));
            visit(Child { number, is_new: number == len, key: child, mv, before: taken });
        }
        Ok(())
    }
}
