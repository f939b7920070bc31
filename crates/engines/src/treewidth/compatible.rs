//! The pairs of groups, one from each child of a join, whose degrees add up to feasible degrees at every vertex.

use rustc_hash::FxHashMap;

use super::budget::{Budget, Interrupt};
use super::separator::BagVertex;
use super::table::Degrees;

const NONE: u32 = u32::MAX;

/// The compatible pairs, in one linked list for each sum of degrees.
#[derive(Default)]
pub(super) struct CompatiblePairs {
    /// Each sum, with the head of its list.
    sums: Vec<(Degrees, u32)>,
    /// Two groups, and the next link of the list.
    links: Vec<([u32; 2], u32)>,
}

impl CompatiblePairs {
    /// Puts the second child's degrees at the shared vertices in a trie, and searches it for each group of the first.
    /// The degrees are over `bag`, whose first `separator_len` vertices are the new separator.
    pub fn find(
        children: [&[Degrees]; 2],
        bag: &[BagVertex],
        separator_len: usize,
        budget: &mut Budget,
    ) -> Result<Self, Interrupt> {
        let shared = bag.iter().enumerate().filter(|(_, member)| member.places.iter().all(Option::is_some));
        // A forgotten vertex must reach degree 2 exactly, which prunes most, so those vertices come first.
        let shared: Vec<_> = shared.map(|(place, member)| (place, member.terminal.feasible_degrees())).rev().collect();
        // A leaf of the trie has no branches. Its first entry is the head of a list of groups, linked by `next_group`.
        let (mut trie, mut next_group) = (vec![[NONE; 3]], Vec::with_capacity(children[1].len()));
        for (group, degrees) in children[1].iter().enumerate() {
            let mut node = 0;
            for degree in shared.iter().map(|(place, _)| degrees.degree(*place)) {
                if trie[node][degree] == NONE {
                    trie[node][degree] = trie.len() as u32;
                    trie.push([NONE; 3]);
                }
                node = trie[node][degree] as usize;
            }
            next_group.push(std::mem::replace(&mut trie[node][0], group as u32));
            budget.charge(1, size_of_val(&trie[..]))?;
        }
        let held = size_of_val(&trie[..]) + size_of_val(children[0]) + size_of_val(children[1]);
        let (mut found, mut stack) = (Self::default(), Vec::new());
        let mut numbers = FxHashMap::with_capacity_and_hasher(children[0].len(), rustc_hash::FxBuildHasher);
        for (first, degrees) in children[0].iter().enumerate() {
            let (mut steps, before) = (0, found.links.len());
            stack.push((0, 0));
            while let Some((node, depth)) = stack.pop() {
                steps += 1;
                let branches: [u32; 3] = trie[node as usize];
                if let Some((place, feasible_degrees)) = shared.get(depth) {
                    let sums = degrees.degree(*place) as i32..;
                    let fitting =
                        sums.zip(branches).filter(|(sum, branch)| *branch != NONE && feasible_degrees.contains(sum));
                    fitting.for_each(|(_, branch)| stack.push((branch, depth + 1)));
                    continue;
                }
                let mut second = branches[0];
                while second != NONE {
                    let sum = degrees.plus(children[1][second as usize], (1 << separator_len) - 1);
                    let number = *numbers.entry(sum).or_insert_with(|| {
                        found.sums.push((sum, NONE));
                        found.sums.len() - 1
                    });
                    let next = std::mem::replace(&mut found.sums[number].1, found.links.len() as u32);
                    found.links.push(([first as u32, second], next));
                    second = next_group[second as usize];
                }
            }
            let bytes = held + found.bytes() + numbers.len() * size_of::<(Degrees, usize)>();
            budget.charge(1 + steps / 4 + found.links.len() - before, bytes)?;
        }
        Ok(found)
    }

    /// Each sum of degrees, with the pairs that give it.
    pub fn by_degrees(&self) -> impl Iterator<Item = (Degrees, impl Iterator<Item = [u32; 2]>)> {
        let link = |index: u32| self.links.get(index as usize);
        let list = move |head| std::iter::successors(link(head), move |last| link(last.1)).map(|link| link.0);
        self.sums.iter().map(move |&(degrees, head)| (degrees, list(head)))
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.sums[..]) + size_of_val(&self.links[..])
    }
}
