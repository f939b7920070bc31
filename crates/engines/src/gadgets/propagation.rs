//! A contracted graph as a table constraint for each gadget, and propagation of those and of subtours.
//!
//! A set of crossings at one gadget is a word, with a bit for each.

use crate::bits::bits;

/// A gadget has at most this many crossings.
pub(super) const MAX_CROSSINGS: usize = u64::BITS as usize;

/// One of the two ends of a crossing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct HalfEdge {
    pub gadget: u16,
    pub bit: u8,
}

impl HalfEdge {
    pub fn new(gadget: usize, bit: usize) -> Self {
        Self { gadget: gadget as u16, bit: bit as u8 }
    }

    pub fn mask(self) -> u64 {
        1 << self.bit
    }
}

/// The ways to cross one gadget.
#[derive(Clone, Debug)]
pub(super) struct Table {
    /// A cycle uses one crossing from each side of one of these. The two sides are disjoint.
    pub passes: Vec<[u64; 2]>,
    /// The crossings that exist. None of them leads back to this gadget.
    pub crossings: u64,
    /// The other end of each crossing.
    pub twins: [HalfEdge; MAX_CROSSINGS],
}

/// What is known at one gadget.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cell {
    /// The crossings that have not been removed. They include the used ones.
    live: u64,
    pub used: u64,
    /// If the gadget ends a path of used crossings, the other end. A gadget with none is its own.
    far: u16,
    is_queued: bool,
}

impl Cell {
    /// The crossings that are neither used nor removed.
    pub fn undecided(&self) -> u64 {
        self.live & !self.used
    }
}

/// A node of the search tree.
#[derive(Clone, Debug)]
pub(super) struct State {
    pub cells: Vec<Cell>,
    /// The number of crossings removed so far.
    pub removed: u32,
    /// The number of crossings that a cycle still lacks.
    pub lacking: u32,
}

impl State {
    /// Makes this a copy of a state of the same tables, without allocating.
    pub fn copy_from(&mut self, other: &Self) {
        self.cells.copy_from_slice(&other.cells);
        (self.removed, self.lacking) = (other.removed, other.lacking);
    }
}

/// Propagates decisions. Each method gives `None` at a contradiction, and its state is then of no further use.
pub(super) struct Propagator<'a> {
    pub tables: &'a [Table],
    queue: Vec<u16>,
    /// The number of gadgets revised.
    pub work: u64,
}

impl<'a> Propagator<'a> {
    pub fn new(tables: &'a [Table]) -> Self {
        Self { tables, queue: Vec::new(), work: 0 }
    }

    /// The state before any decision.
    pub fn root(&mut self) -> Option<State> {
        self.queue = (0..self.tables.len() as u16).collect();
        let cell = |(table, &far): (&Table, _)| Cell { live: table.crossings, used: 0, far, is_queued: true };
        let cells = self.tables.iter().zip(&self.queue).map(cell).collect();
        let mut state = State { cells, removed: 0, lacking: self.tables.len() as u32 };
        self.propagate(&mut state).map(|()| state)
    }

    /// Uses or removes an undecided crossing, and draws the consequences.
    pub fn decide(&mut self, state: &mut State, half: HalfEdge, is_used: bool) -> Option<()> {
        self.queue.clear();
        if is_used {
            self.join(state, half)?;
        } else {
            self.remove(state, half.gadget.into(), half.mask());
            self.enqueue(state, half.gadget);
        }
        self.propagate(state)
    }

    fn propagate(&mut self, state: &mut State) -> Option<()> {
        let mut next = 0;
        while let Some(&gadget) = self.queue.get(next) {
            next += 1;
            self.work += 1;
            self.revise(state, gadget.into())?;
        }
        Some(())
    }

    #[inline]
    fn enqueue(&mut self, state: &mut State, gadget: u16) {
        if !std::mem::replace(&mut state.cells[usize::from(gadget)].is_queued, true) {
            self.queue.push(gadget);
        }
    }

    /// Removes the crossings of a gadget that no pass supports, and uses those that every pass needs.
    #[inline]
    fn revise(&mut self, state: &mut State, gadget: usize) -> Option<()> {
        let (table, cell) = (&self.tables[gadget], &mut state.cells[gadget]);
        cell.is_queued = false;
        let Cell { live, used, far, .. } = *cell;
        let all_if = |condition: bool| u64::from(condition).wrapping_neg();
        let if_single = |set: u64| set & all_if(set & set.wrapping_sub(1) == 0);
        let (mut supported, mut needed) = (0, u64::MAX);
        if used == 0 {
            for &[a, b] in &table.passes {
                let (a, b) = (a & live, b & live);
                let is_open = all_if((a != 0) & (b != 0));
                supported |= (a | b) & is_open;
                needed &= if_single(a) | if_single(b) | !is_open;
            }
        } else {
            let (first, second) = (used & used.wrapping_neg(), used & (used - 1));
            for &[a, b] in &table.passes {
                supported |= b & all_if(a & first != 0) | a & all_if(b & first != 0);
            }
            supported &= if second == 0 { live } else { second };
            if second == 0 && state.lacking > 1 {
                let closing = bits(supported).map(|bit| u64::from(table.twins[bit].gadget == far) << bit);
                supported &= !closing.sum::<u64>();
            }
            needed = if_single(supported);
        }
        if supported == 0 {
            return None;
        }
        self.remove(state, gadget, live & !used & !supported);
        bits(needed & !used).try_for_each(|bit| self.join(state, HalfEdge::new(gadget, bit)))
    }

    /// Removes undecided crossings of a gadget, and queues the gadgets across them.
    #[inline]
    fn remove(&mut self, state: &mut State, gadget: usize, crossings: u64) {
        state.cells[gadget].live &= !crossings;
        for bit in bits(crossings) {
            let twin = self.tables[gadget].twins[bit];
            state.cells[usize::from(twin.gadget)].live &= !twin.mask();
            state.removed += 1;
            self.enqueue(state, twin.gadget);
        }
    }

    /// Uses an undecided crossing, which joins two paths or closes the cycle.
    #[inline]
    fn join(&mut self, state: &mut State, half: HalfEdge) -> Option<()> {
        let twin = self.tables[usize::from(half.gadget)].twins[usize::from(half.bit)];
        let [own, other] = [half, twin].map(|end| state.cells[usize::from(end.gadget)]);
        let is_full = |cell: Cell| cell.used & cell.used.wrapping_sub(1) != 0;
        if is_full(own) || is_full(other) || own.far == twin.gadget && state.lacking > 1 {
            return None;
        }
        state.lacking -= 1;
        for (end, far, beyond) in [(half, own.far, other.far), (twin, other.far, own.far)] {
            state.cells[usize::from(end.gadget)].used |= end.mask();
            state.cells[usize::from(far)].far = beyond;
            self.enqueue(state, end.gadget);
            self.enqueue(state, far);
        }
        Some(())
    }
}
