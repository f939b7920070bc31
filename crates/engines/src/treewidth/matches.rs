//! The pairs of groups, one from either of two tables, whose degrees fit together.

use rustc_hash::FxHashMap;

use super::border::Meeting;
use super::meter::{Halt, Meter};
use super::table::Pattern;

const NONE: u32 = u32::MAX;

/// The matches, listed by the pattern that they add up to.
#[derive(Default)]
pub(crate) struct Matches {
    /// Each pattern, with the head of its list.
    sums: Vec<(Pattern, u32)>,
    /// Two groups, and the next link of the list.
    links: Vec<([u32; 2], u32)>,
}

impl Matches {
    /// Searches a trie of the second side's degrees at the shared vertices. The patterns are over `meetings`, of
    /// which the first `width` are the new border.
    pub fn find(sides: [&[Pattern]; 2], meetings: &[Meeting], width: usize, meter: &mut Meter) -> Result<Self, Halt> {
        let shared = meetings.iter().enumerate().filter(|(_, meeting)| meeting.places.iter().all(Option::is_some));
        // The finished vertices leave no choice, so they come first.
        let shared: Vec<_> = shared.map(|(place, meeting)| (place, meeting.post.degrees())).rev().collect();
        // The first link of a leaf begins a list of groups.
        let (mut trie, mut next_group) = (vec![[NONE; 3]], Vec::with_capacity(sides[1].len()));
        for (group, pattern) in sides[1].iter().enumerate() {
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
        let held = size_of_val(&trie[..]) + size_of_val(sides[0]) + size_of_val(sides[1]);
        let (mut found, mut waiting) = (Self::default(), Vec::new());
        let mut numbers = FxHashMap::with_capacity_and_hasher(sides[0].len(), rustc_hash::FxBuildHasher);
        for (first, pattern) in sides[0].iter().enumerate() {
            let (mut steps, before) = (0, found.links.len());
            waiting.push((0, 0));
            while let Some((node, depth)) = waiting.pop() {
                steps += 1;
                let children: [u32; 3] = trie[node as usize];
                if let Some((place, degrees)) = shared.get(depth) {
                    let sums = pattern.degree(*place) as i32..;
                    let fitting = sums.zip(children).filter(|(sum, child)| *child != NONE && degrees.contains(sum));
                    fitting.for_each(|(_, child)| waiting.push((child, depth + 1)));
                    continue;
                }
                let mut second = children[0];
                while second != NONE {
                    let sum = pattern.plus(sides[1][second as usize], (1 << width) - 1);
                    let number = *numbers.entry(sum).or_insert_with(|| {
                        found.sums.push((sum, NONE));
                        found.sums.len() - 1
                    });
                    let next = std::mem::replace(&mut found.sums[number].1, found.links.len() as u32);
                    found.links.push(([first as u32, second], next));
                    second = next_group[second as usize];
                }
            }
            let bytes = held + found.bytes() + numbers.len() * size_of::<(Pattern, usize)>();
            meter.charge(1 + steps / 4 + found.links.len() - before, bytes)?;
        }
        Ok(found)
    }

    /// Each pattern that some match gives, with those matches.
    pub fn by_sum(&self) -> impl Iterator<Item = (Pattern, impl Iterator<Item = [u32; 2]>)> {
        let link = |index: u32| self.links.get(index as usize);
        let list = move |head| std::iter::successors(link(head), move |last| link(last.1)).map(|link| link.0);
        self.sums.iter().map(move |&(pattern, head)| (pattern, list(head)))
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.sums[..]) + size_of_val(&self.links[..])
    }
}
