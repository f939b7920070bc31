//! What a choice of edges does to the pairings of one pattern.

use super::pairing::{pack, unpack};
use super::transition::{EdgeChoice, MAX_POINTS, Pattern, Transition};

/// How new edges link the old ends with each other and with the new ends. Many patterns and transitions share a splice.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Splice {
    /// A pairing of the old ends and, numbered after them, the new.
    links: Vec<u8>,
    /// The number of old ends.
    old: usize,
    /// How many cycles must close through the old ends: one if these edges complete the tour, and otherwise none. It is
    /// negative if the new edges alone close a subtour.
    cycles: i32,
}

impl Splice {
    pub fn new(transition: &Transition, source: Pattern, choice: &EdgeChoice) -> Self {
        let ends = |pattern: Pattern| {
            let slots =
                transition.sizes.iter().enumerate().flat_map(|(slot, &size)| std::iter::repeat_n(slot, size.into()));
            slots.enumerate().filter(move |(_, slot)| pattern >> (2 * slot) & 1 == 1).map(|(point, _)| point)
        };
        let target = source + choice.delta;
        // `far` gives the other end of each path. The old pairing is not known here, so each old end gets a path of its
        // own, to a placeholder that is numbered after all the points.
        let mut far: [u8; 2 * MAX_POINTS] = std::array::from_fn(|point| point as u8);
        let mut outer = Vec::new();
        for (placeholder, point) in (MAX_POINTS..).zip(ends(source)) {
            far.swap(placeholder, point);
            outer.push(placeholder);
        }
        let mut cycles = i32::from(transition.full == Some(target) && !choice.edges.is_empty());
        for &(_, [a, b]) in &choice.edges {
            let (from, to) = (far[usize::from(a)], far[usize::from(b)]);
            cycles -= i32::from(from == b);
            (far[usize::from(from)], far[usize::from(to)]) = (to, from);
        }
        let (old, mut number) = (outer.len(), [0; 2 * MAX_POINTS]);
        outer.extend(ends(target));
        outer.iter().enumerate().for_each(|(place, &end)| number[end] = place as u8);
        Self { links: outer.iter().map(|&end| number[usize::from(far[end])]).collect(), old, cycles }
    }

    /// Writes the key that `key` becomes, and returns `false` if a subtour would close.
    pub fn apply(&self, key: &[u32], image: &mut [u32]) -> bool {
        let (old, new) = (self.old, self.links.len() - self.old);
        let (mut mates, mut joined) = ([0; MAX_POINTS], [0; MAX_POINTS]);
        unpack(key, old, &mut mates);
        let onward = |end: usize| usize::from(self.links[usize::from(mates[end])]);
        if self.cycles == 1 {
            image[0] = 0;
            let next = |&end: &usize| Some(onward(end)).filter(|&end| end != 0);
            return old > 0 && 2 * std::iter::successors(Some(0), next).count() == old;
        }
        // Each path is walked from both its ends, so each old end is entered once unless it lies on a cycle.
        let mut entered = 0;
        for (mate, &link) in joined.iter_mut().zip(&self.links[old..]) {
            let mut end = usize::from(link);
            while end < old {
                entered += 1;
                end = onward(end);
            }
            *mate = (end - old) as u8;
        }
        pack(&mut joined, new, image);
        self.cycles == 0 && entered == old
    }
}
