//! Adds up the counts of one pattern from the patterns before it. This is where a count spends its time.
//!
//! Limbs are summed in 64 bits and carried only at the end, and each group is stored in as few limbs as it needs.

use ktour_stop::Stopped;
use rustc_hash::FxHashMap;

use super::layer::{Group, Layer};
use super::limits::Limits;
use super::pairing::{key_words, pairings};
use super::patterns::SourceFinder;
use super::splice::Splice;
use super::transition::{LOW, Pattern, Transition};

/// Up to this many path ends, arrays indexed by key stay in the cache. Larger groups are sorted instead.
const TABLE_ENDS: usize = 14;

/// A *place* is an index into the sums: a key plus `FIRST`, or `SUBTOUR` if the new edges close a subtour. `UNKNOWN`
/// marks an entry of a table that has not been computed yet.
const UNKNOWN: u32 = 0;
const SUBTOUR: u32 = 1;
const FIRST: u32 = 2;

/// A splice, with a memo of the place that it takes each key to.
struct CachedSplice {
    splice: Splice,
    /// Indexed by key. It is made only once the splice has been used enough to repay it.
    table: Vec<u32>,
    uses: usize,
}

impl CachedSplice {
    #[inline]
    fn place(&mut self, key: &[u32]) -> u32 {
        match self.table.get(key[0] as usize) {
            Some(&place) if place != UNKNOWN => place,
            _ => self.compute_place(key),
        }
    }

    #[cold]
    fn compute_place(&mut self, key: &[u32]) -> u32 {
        let mut image = [0];
        let place = if self.splice.apply(key, &mut image) { image[0] + FIRST } else { SUBTOUR };
        if let Some(entry) = self.table.get_mut(key[0] as usize) {
            *entry = place;
        }
        place
    }
}

/// One thread's tables and scratch space.
#[derive(Default)]
pub(super) struct Accumulator {
    splices: Vec<CachedSplice>,
    by_splice: FxHashMap<Splice, usize>,
    /// The splices of the current transition, by the choice and by the part of the pattern that the splice depends on.
    by_shape: FxHashMap<(usize, u64), usize>,
    cache_bytes: usize,
    cache_limit: usize,
    /// The running sums of one group, by place. They are all zero between groups.
    sums: Vec<u64>,
    /// The places whose sums are in use.
    touched: Vec<u32>,
    entries: Vec<u32>,
}

impl Accumulator {
    pub fn new(cache_limit: usize) -> Self {
        Self { cache_limit, ..Self::default() }
    }

    pub fn begin_transition(&mut self) {
        self.by_shape.clear();
    }

    /// Fills `words` with the groups of the patterns `targets`, and returns where each begins.
    pub fn chunk(
        &mut self,
        (transition, layer): (&Transition, &Layer),
        targets: &[Pattern],
        words: &mut Vec<u32>,
        limits: &Limits,
    ) -> Result<Vec<usize>, Stopped> {
        let (mut finder, mut sources, mut starts) =
            (SourceFinder::new(transition, &layer.patterns), Vec::new(), vec![0]);
        words.clear();
        for target in targets.iter().map(|&next| transition.in_own_slots(next)) {
            if self.cache_bytes > self.cache_limit {
                *self = Self::new(self.cache_limit);
            }
            sources.clear();
            let (mut limbs, mut size) = (0, 0);
            for (choice, index) in finder.sources(target) {
                let source = layer.patterns[index];
                let group = layer.group(index, transition.ends(source));
                if !group.words.is_empty() {
                    (limbs, size) = (limbs.max(group.limbs), size + group.words.len());
                    sources.push((self.cached_splice(transition, choice, source, group), group));
                }
            }
            if size > 1 << 14 {
                limits.check(size_of::<u32>() * (words.len() + 4 * size))?;
            }
            match transition.ends(target) {
                ends if ends > TABLE_ENDS => self.by_sorting(&sources, key_words(ends), limbs, words),
                ends if limbs == 1 && sources.iter().all(|source| key_words(source.1.ends) == 1) => {
                    self.small_counts(&sources, ends, words);
                }
                ends => self.large_counts(&sources, ends, limbs, words),
            }
            starts.push(words.len());
        }
        Ok(starts)
    }

    /// The index of the splice that a choice makes in the pattern `source`.
    fn cached_splice(&mut self, transition: &Transition, choice: usize, source: Pattern, group: Group) -> usize {
        let (delta, ends) = (transition.choices[choice].delta, source & LOW);
        let mut shape = ends;
        if transition.is_plain {
            // The new edges touch at most three vertices, and only their ranks among the path ends matter.
            let mut touched = (delta | delta >> 1) & LOW;
            shape = group.ends as u64;
            while touched != 0 {
                let slot = touched & touched.wrapping_neg();
                shape = shape << 8 | u64::from((ends & (slot - 1)).count_ones()) << 1 | u64::from(ends & slot != 0);
                touched ^= slot;
            }
        }
        let shape = shape << 1 | u64::from(transition.full == Some(source + delta));
        let index = *self.by_shape.entry((choice, shape)).or_insert_with(|| {
            self.cache_bytes += 16;
            *self.by_splice.entry(Splice::new(transition, source, &transition.choices[choice])).or_insert_with_key(
                |splice| {
                    self.cache_bytes += 256;
                    self.splices.push(CachedSplice { splice: splice.clone(), table: Vec::new(), uses: 0 });
                    self.splices.len() - 1
                },
            )
        });
        let cached = &mut self.splices[index];
        if cached.table.is_empty() && group.ends <= TABLE_ENDS {
            cached.uses += group.words.len();
            let len = pairings(group.ends);
            if cached.uses > len / 8 && self.cache_bytes + size_of::<u32>() * len < self.cache_limit / 4 * 3 {
                self.cache_bytes += size_of::<u32>() * len;
                cached.table = vec![UNKNOWN; len];
            }
        }
        index
    }

    fn make_room(&mut self, ends: usize, stride: usize) {
        let places = pairings(ends) + FIRST as usize;
        if self.sums.len() < places * stride || self.touched.len() < places {
            self.sums = vec![0; self.sums.len().max(places * stride)];
            self.touched = vec![0; self.touched.len().max(places)];
        }
    }

    /// The common case: every key and every count is one word.
    fn small_counts(&mut self, sources: &[(usize, Group)], ends: usize, out: &mut Vec<u32>) {
        self.make_room(ends, 1);
        let (sums, touched) = (&mut self.sums[..], &mut self.touched[..]);
        let (mut len, mut bits) = (0, 0);
        sums[SUBTOUR as usize] = 1;
        for &(cached, group) in sources {
            let cached = &mut self.splices[cached];
            for [key, count] in group.words.as_chunks().0 {
                let place = cached.place(std::slice::from_ref(key));
                let sum = &mut sums[place as usize];
                touched[len] = place;
                len += usize::from(*sum == 0);
                *sum += u64::from(*count);
                bits |= if place == SUBTOUR { 0 } else { *sum };
            }
        }
        sums[SUBTOUR as usize] = 0;
        let entries = touched[..len].iter().map(|&place| (place - FIRST, std::mem::take(&mut sums[place as usize])));
        if bits >> 32 == 0 {
            out.push(1);
            out.extend(entries.flat_map(|(key, sum)| [key, sum as u32]));
        } else {
            out.push(2);
            out.extend(entries.flat_map(|(key, sum)| [key, sum as u32, (sum >> 32) as u32]));
        }
    }

    /// Counts of several limbs, summed in an array that is indexed by key.
    fn large_counts(&mut self, sources: &[(usize, Group)], ends: usize, limbs: usize, out: &mut Vec<u32>) {
        // Any limb may be zero, so one more word marks a place as touched.
        let stride = limbs + 1;
        self.make_room(ends, stride);
        let mut len = 0;
        for &(cached, group) in sources {
            let cached = &mut self.splices[cached];
            for (key, count) in group.entries() {
                let place = cached.place(key);
                if place != SUBTOUR {
                    let sum = &mut self.sums[place as usize * stride..][..stride];
                    self.touched[len] = place;
                    len += usize::from(std::mem::replace(&mut sum[limbs], 1) == 0);
                    add(sum, count);
                }
            }
        }
        self.entries.clear();
        for &place in &self.touched[..len] {
            let sum = &mut self.sums[place as usize * stride..][..stride];
            sum[limbs] = 0;
            self.entries.push(place - FIRST);
            carry(sum, &mut self.entries);
        }
        trim(&self.entries, 1, stride, out);
    }

    /// Patterns with too many pairings for an array. The terms are sorted by key, and equal keys are summed.
    fn by_sorting(&mut self, sources: &[(usize, Group)], key_len: usize, limbs: usize, out: &mut Vec<u32>) {
        let (mut keys, mut image, mut terms) = (Vec::new(), vec![0; key_len], Vec::new());
        for &(cached, group) in sources {
            for (key, count) in group.entries() {
                if self.splices[cached].splice.apply(key, &mut image) {
                    terms.push((image[0], keys.len(), count));
                    keys.extend(&image[1..]);
                }
            }
        }
        let key = |term: &(u32, usize, &[u32])| (term.0, &keys[term.1..][..key_len - 1]);
        terms.sort_unstable_by(|a, b| a.0.cmp(&b.0).then_with(|| key(a).cmp(&key(b))));
        let mut sum = vec![0; limbs + 1];
        self.entries.clear();
        for like in terms.chunk_by(|a, b| key(a) == key(b)) {
            like.iter().for_each(|term| add(&mut sum, term.2));
            self.entries.push(like[0].0);
            self.entries.extend(key(&like[0]).1);
            carry(&mut sum, &mut self.entries);
        }
        trim(&self.entries, key_len, limbs + 1, out);
    }
}

#[inline]
fn add(sum: &mut [u64], count: &[u32]) {
    sum.iter_mut().zip(count).for_each(|(sum, &limb)| *sum += u64::from(limb));
}

/// Appends a sum to `out` as limbs, and resets it to zero. Its last word must be zero, to take the last carry.
#[inline]
fn carry(sum: &mut [u64], out: &mut Vec<u32>) {
    let mut over = 0;
    out.extend(sum.iter_mut().map(|word| {
        over = (over >> 32) + std::mem::take(word);
        over as u32
    }));
}

/// Writes entries as a group, without the high limbs that are zero in all of them.
fn trim(entries: &[u32], key_len: usize, limbs: usize, out: &mut Vec<u32>) {
    let entries = entries.chunks_exact(key_len + limbs);
    let used = (1..=limbs).rfind(|used| entries.clone().any(|entry| entry[key_len + used - 1] != 0)).unwrap_or(0);
    out.push(used as u32);
    entries.for_each(|entry| out.extend(&entry[..key_len + used]));
}
