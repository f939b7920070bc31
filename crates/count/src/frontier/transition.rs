//! A transition finishes one node: which edges it may choose, and what they do to a pattern.
//!
//! A pattern has two bits, a *slot*, for the degree of each node that a transition involves. The sooner a node is
//! finished the higher its slot is, so the node being finished has the highest. A choice of edges adds a constant to a
//! pattern, and so keeps a sorted list of patterns sorted.

use ktour_stop::{Stop, Stopped};

use super::quotient::{DegreeRange, EdgeOrbit, Quotient};
use crate::circuit::{Edge, IndexedCircuit};

pub(super) type Pattern = u64;

/// The most slots that a pattern has room for. The reason given for a problem that is too wide states this figure.
pub(super) const MAX_WIDTH: usize = 32;

/// The most vertices in all the slots.
pub(super) const MAX_POINTS: usize = 128;

/// The low bit of every slot.
pub(super) const LOW: Pattern = Pattern::MAX / 3;

pub(super) struct Transition {
    pub choices: Vec<EdgeChoice>,
    /// The number of vertices in each slot. These vertices, numbered from the lowest slot up, are called *points*.
    pub sizes: Vec<u8>,
    /// Whether every slot is one vertex.
    pub is_plain: bool,
    /// The pattern of a finished cycle, if every unfinished node has a slot.
    pub full: Option<Pattern>,
    /// The degrees that each slot may have before the transition, and after it.
    before: DegreeBounds,
    after: DegreeBounds,
    /// For each slot that the next transition adds, in ascending order, a mask of the bits below it.
    fresh: Vec<Pattern>,
}

/// One set of edges that the node being finished may take.
#[derive(Clone)]
pub(super) struct EdgeChoice {
    /// What they add to each slot.
    pub delta: Pattern,
    /// What they multiply a count by.
    pub weight: u32,
    /// Each edge, with the points at its ends.
    pub edges: Vec<(Edge, [u8; 2])>,
}

/// For each degree, the low bits of the slots that cannot have it.
#[derive(Default)]
struct DegreeBounds([Pattern; 3]);

impl DegreeBounds {
    fn new(nodes: &[usize], done: &[DegreeRange], quotient: &Quotient) -> Self {
        let mut bounds = Self::default();
        for (slot, &node) in nodes.iter().enumerate() {
            let degrees = done[node].degrees(quotient.degree_ranges[node]);
            let too_few = |degree| degree + quotient.degree_ranges[node].most - done[node].most < 2;
            for degree in (0..3).filter(|degree| !degrees.contains(degree) || too_few(*degree)) {
                bounds.0[degree as usize] |= 1 << (2 * slot);
            }
        }
        bounds
    }

    #[inline]
    fn allow(&self, pattern: Pattern) -> bool {
        let [none, one, two] = self.0;
        !(pattern | pattern >> 1) & none | pattern & one | pattern >> 1 & two == 0
    }
}

/// Whether no slot of the sum would pass two.
#[inline]
fn can_add(a: Pattern, b: Pattern) -> bool {
    (a >> 1 & (b | b >> 1) | b >> 1 & a) & LOW == 0
}

impl Transition {
    /// The pattern after a choice, still in this transition's slots.
    #[inline]
    pub fn forward(&self, source: Pattern, choice: &EdgeChoice) -> Option<Pattern> {
        let target = source.wrapping_add(choice.delta);
        (can_add(source, choice.delta) & self.after.allow(target)).then_some(target)
    }

    /// The inverse of [`Transition::forward`].
    #[inline]
    pub fn backward(&self, target: Pattern, choice: &EdgeChoice) -> Option<Pattern> {
        let source = target.wrapping_sub(choice.delta);
        (can_add(2 * LOW - target, choice.delta) & self.before.allow(source)).then_some(source)
    }

    /// The pattern in which the node being finished has degree two, and all others none.
    pub fn finished(&self) -> Pattern {
        2 << (2 * (self.sizes.len() - 1))
    }

    /// Drops the slot of the finished node, and inserts the empty slots that the next transition adds.
    #[inline]
    pub fn in_next_slots(&self, target: Pattern) -> Pattern {
        self.fresh.iter().fold(target - self.finished(), |pattern, low| (pattern & !low) << 2 | pattern & low)
    }

    /// The inverse of [`Transition::in_next_slots`].
    #[inline]
    pub fn in_own_slots(&self, next: Pattern) -> Pattern {
        self.fresh.iter().rfold(next, |pattern, low| pattern >> 2 & !low | pattern & low) + self.finished()
    }

    /// The number of path ends, which are the vertices of degree one.
    #[inline]
    pub fn ends(&self, pattern: Pattern) -> usize {
        if self.is_plain {
            return (pattern & LOW).count_ones() as usize;
        }
        self.sizes
            .iter()
            .enumerate()
            .map(|(slot, &size)| (pattern >> (2 * slot) & 1) as usize * usize::from(size))
            .sum()
    }
}

/// The transitions of an order that is within [`MAX_WIDTH`], or `None` if one of them has too many points.
pub(super) fn transitions(
    circuit: &IndexedCircuit,
    quotient: &Quotient,
    order: &[usize],
    stop: &Stop,
) -> Result<Option<Vec<Transition>>, Stopped> {
    let mut turn = vec![0; order.len()];
    order.iter().enumerate().for_each(|(place, &node)| turn[node] = place);
    let (mut transitions, mut nodes) = (Vec::<Transition>::new(), Vec::new());
    let mut done = vec![DegreeRange::default(); order.len()];
    for (now, &node) in order.iter().enumerate() {
        stop.check_at(now)?;
        let onward: Vec<_> = quotient.edge_orbits[node].iter().filter(|orbit| turn[orbit.other] >= now).collect();
        nodes.extend(onward.iter().map(|orbit| orbit.other).chain([node]));
        nodes.sort_unstable_by_key(|&node| std::cmp::Reverse(turn[node]));
        nodes.dedup();
        let sizes: Vec<_> = nodes.iter().map(|&node| quotient.members[node].len() as u8).collect();
        let points: Vec<_> = nodes.iter().flat_map(|&node| &quotient.members[node]).collect();
        if points.len() > MAX_POINTS {
            return Ok(None);
        }
        if let Some(last) = transitions.last_mut() {
            last.fresh = (0..nodes.len())
                .filter(|&slot| done[nodes[slot]].most == 0)
                .map(|slot| (1 << (2 * slot)) - 1)
                .collect();
        }
        let before = DegreeBounds::new(&nodes, &done, quotient);
        for orbit in &onward {
            done[node].add(orbit.here, orbit.forced);
            done[orbit.other].add(orbit.there, orbit.forced);
        }
        let single = |orbit: &EdgeOrbit| {
            let shift = |node| 2 * nodes.iter().take_while(|&&other| other != node).count();
            let point = |vertex| points.iter().take_while(|&&&other| other != vertex).count() as u8;
            EdgeChoice {
                delta: Pattern::from(orbit.here) << shift(node) | Pattern::from(orbit.there) << shift(orbit.other),
                weight: orbit.weight,
                edges: orbit.edges.iter().map(|&edge| (edge, circuit.ends[edge as usize].map(point))).collect(),
            }
        };
        let mut choices = vec![EdgeChoice { delta: 0, weight: 1, edges: Vec::new() }];
        for orbit in &onward {
            let one = single(orbit);
            let roomy = choices.iter().filter(|choice| can_add(choice.delta, one.delta));
            let with = |choice: &EdgeChoice| EdgeChoice {
                delta: choice.delta + one.delta,
                weight: choice.weight * one.weight,
                edges: [&choice.edges[..], &one.edges].concat(),
            };
            let longer: Vec<_> = roomy.map(with).collect();
            if orbit.forced {
                choices.clear();
            }
            choices.extend(longer);
        }
        let full = (nodes.len() == order.len() - now).then(|| (2 * LOW) >> (2 * (MAX_WIDTH - nodes.len())));
        let (after, is_plain) = (DegreeBounds::new(&nodes, &done, quotient), points.len() == nodes.len());
        transitions.push(Transition { choices, sizes, is_plain, full, before, after, fresh: Vec::new() });
        nodes.pop();
    }
    Ok(Some(transitions))
}
