//! The finishing of one node: which edges it may choose, and what they do to a pattern.
//!
//! A pattern has two bits, a *slot*, for the degree of each node that a step involves. The sooner a node is finished
//! the higher its slot, so the step's own is the highest. A choice adds a constant, and so keeps patterns in order.

use ktour_stop::{Stop, Stopped};

use super::quotient::{Bundle, Load, Quotient};
use crate::web::{Edge, Web};

pub(super) type Pattern = u64;

/// The most slots.
pub(crate) const MAX_WIDTH: usize = 32;

/// The most vertices in all the slots.
pub(super) const MAX_POINTS: usize = 128;

/// The low bit of every slot.
pub(super) const LOW: Pattern = Pattern::MAX / 3;

pub(super) struct Step {
    pub choices: Vec<Choice>,
    /// The number of vertices in each slot. Counted on through the slots they are the step's *points*.
    pub sizes: Vec<u8>,
    /// Whether every slot is one vertex.
    pub is_plain: bool,
    /// The pattern of a finished cycle, if every unfinished node has a slot.
    pub full: Option<Pattern>,
    before: Bounds,
    after: Bounds,
    /// For each slot that is new in the next step, ascending, the bits below it.
    fresh: Vec<Pattern>,
}

/// Some edges from the step's node.
#[derive(Clone, Default)]
pub(super) struct Choice {
    /// What they add to each slot.
    pub delta: Pattern,
    pub edges: Vec<(Edge, [u8; 2])>,
}

/// For each degree, the low bits of the slots that cannot have it.
#[derive(Default)]
struct Bounds([Pattern; 3]);

impl Bounds {
    fn new(nodes: &[usize], done: &[Load], quotient: &Quotient) -> Self {
        let mut bounds = Self::default();
        for (slot, &node) in nodes.iter().enumerate() {
            let degrees = done[node].degrees(quotient.loads[node]);
            let too_few = |degree| degree + quotient.loads[node].most - done[node].most < 2;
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

impl Step {
    /// The pattern after a choice, still in this step's slots.
    #[inline]
    pub fn forward(&self, source: Pattern, choice: &Choice) -> Option<Pattern> {
        let target = source.wrapping_add(choice.delta);
        (can_add(source, choice.delta) & self.after.allow(target)).then_some(target)
    }

    /// The inverse of [`Step::forward`].
    #[inline]
    pub fn backward(&self, target: Pattern, choice: &Choice) -> Option<Pattern> {
        let source = target.wrapping_sub(choice.delta);
        (can_add(2 * LOW - target, choice.delta) & self.before.allow(source)).then_some(source)
    }

    /// The step's own node at degree two.
    pub fn finished(&self) -> Pattern {
        2 << (2 * (self.sizes.len() - 1))
    }

    /// From this step's slots to the next one's.
    #[inline]
    pub fn hand_on(&self, target: Pattern) -> Pattern {
        self.fresh.iter().fold(target - self.finished(), |pattern, low| (pattern & !low) << 2 | pattern & low)
    }

    /// The inverse of [`Step::hand_on`].
    #[inline]
    pub fn take_back(&self, next: Pattern) -> Pattern {
        self.fresh.iter().rfold(next, |pattern, low| pattern >> 2 & !low | pattern & low) + self.finished()
    }

    /// The number of ends of paths.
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

/// The steps of an order that is within [`MAX_WIDTH`], unless one has too many points.
pub(super) fn steps(
    web: &Web,
    quotient: &Quotient,
    order: &[usize],
    stop: &Stop,
) -> Result<Option<Vec<Step>>, Stopped> {
    let mut turn = vec![0; order.len()];
    order.iter().enumerate().for_each(|(place, &node)| turn[node] = place);
    let (mut steps, mut nodes) = (Vec::<Step>::new(), Vec::new());
    let mut done = vec![Load::default(); order.len()];
    for (now, &node) in order.iter().enumerate() {
        stop.check_at(now)?;
        let onward: Vec<_> = quotient.bundles[node].iter().filter(|bundle| turn[bundle.other] >= now).collect();
        nodes.extend(onward.iter().map(|bundle| bundle.other).chain([node]));
        nodes.sort_unstable_by_key(|&node| std::cmp::Reverse(turn[node]));
        nodes.dedup();
        let sizes: Vec<_> = nodes.iter().map(|&node| quotient.members[node].len() as u8).collect();
        let points: Vec<_> = nodes.iter().flat_map(|&node| &quotient.members[node]).collect();
        if points.len() > MAX_POINTS {
            return Ok(None);
        }
        if let Some(last) = steps.last_mut() {
            last.fresh = (0..nodes.len())
                .filter(|&slot| done[nodes[slot]].most == 0)
                .map(|slot| (1 << (2 * slot)) - 1)
                .collect();
        }
        let before = Bounds::new(&nodes, &done, quotient);
        for bundle in &onward {
            done[node].add(bundle.here, bundle.forced);
            done[bundle.other].add(bundle.there, bundle.forced);
        }
        let single = |bundle: &Bundle| {
            let shift = |node| 2 * nodes.iter().take_while(|&&other| other != node).count();
            let point = |vertex| points.iter().take_while(|&&&other| other != vertex).count() as u8;
            Choice {
                delta: Pattern::from(bundle.here) << shift(node) | Pattern::from(bundle.there) << shift(bundle.other),
                edges: bundle.edges.iter().map(|&edge| (edge, web.ends[edge as usize].map(point))).collect(),
            }
        };
        let mut choices = vec![Choice::default()];
        for bundle in &onward {
            let one = single(bundle);
            let roomy = choices.iter().filter(|choice| can_add(choice.delta, one.delta));
            let with = |choice: &Choice| Choice {
                delta: choice.delta + one.delta,
                edges: [&choice.edges[..], &one.edges].concat(),
            };
            let longer: Vec<_> = roomy.map(with).collect();
            if bundle.forced {
                choices.clear();
            }
            choices.extend(longer);
        }
        let full = (nodes.len() == order.len() - now).then(|| (2 * LOW) >> (2 * (MAX_WIDTH - nodes.len())));
        let (after, is_plain) = (Bounds::new(&nodes, &done, quotient), points.len() == nodes.len());
        steps.push(Step { choices, sizes, is_plain, full, before, after, fresh: Vec::new() });
        nodes.pop();
    }
    Ok(Some(steps))
}
