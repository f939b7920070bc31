//! Adds up the counts of one pattern from the patterns before it. This is where a count spends its time.
//!
//! Limbs are summed in 64 bits and carried only at the end, and each group is stored in as few bits as it needs.

use ktour_stop::Stopped;
use rustc_hash::FxHashMap;

use super::group::{self, Group};
use super::layer::Layer;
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

/// A group that leads to the pattern being summed.
#[derive(Clone, Copy)]
struct Source<'a> {
    /// The index of its splice.
    cached: usize,
    weight: u64,
    group: Group<'a>,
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
    /// The most limbs of a count that are added. Lower ones are rounded up.
    precision: usize,
    /// The running sums of one group, by place. They are all zero between groups.
    sums: Vec<u64>,
    /// The places whose sums are in use.
    touched: Vec<u32>,
    entries: Vec<u32>,
}

impl Accumulator {
    pub fn new(cache_limit: usize, precision: usize) -> Self {
        Self { cache_limit, precision, ..Self::default() }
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
                *self = Self::new(self.cache_limit, self.precision);
            }
            sources.clear();
            let mut size = 0;
            for (choice, index) in finder.sources(target) {
                let source = layer.patterns[index];
                let group = layer.group(index, transition.ends(source));
                if group.len > 0 {
                    size += group.len * (key_words(group.ends) + group.limbs);
                    let cached = self.cached_splice(transition, choice, source, group);
                    sources.push(Source { cached, weight: transition.choices[choice].weight.into(), group });
                }
            }
            if size > 1 << 14 {
                limits.check(size_of::<u32>() * (words.len() + 6 * size))?;
            }
            match transition.ends(target) {
                ends if ends > TABLE_ENDS => self.by_sorting(&sources, ends, words),
                ends if sources.iter().all(|source| source.group.is_packed()) => {
                    self.small_counts(&sources, ends, words)
                }
                ends => self.large_counts(&sources, ends, words),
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
            cached.uses += group.len;
            let len = pairings(group.ends);
            if cached.uses > len / 16 && self.cache_bytes + size_of::<u32>() * len < self.cache_limit / 4 * 3 {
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
    fn small_counts(&mut self, sources: &[Source], ends: usize, out: &mut Vec<u32>) {
        self.make_room(ends, 1);
        let (sums, touched) = (&mut self.sums[..], &mut self.touched[..]);
        let (mut len, mut bits) = (0, 1);
        sums[SUBTOUR as usize] = 1;
        for &Source { cached, weight, group } in sources {
            let cached = &mut self.splices[cached];
            group.each_packed_entry(|key, count| {
                let place = cached.place(&[key]);
                let sum = &mut sums[place as usize];
                touched[len] = place;
                len += usize::from(*sum == 0);
                *sum += weight * u64::from(count);
                bits |= if place == SUBTOUR { 0 } else { *sum };
            });
        }
        sums[SUBTOUR as usize] = 0;
        let entries = touched[..len].iter().map(|&place| (place - FIRST, std::mem::take(&mut sums[place as usize])));
        if bits >> 32 == 0 {
            group::write_packed(entries.map(|(key, sum)| (key, sum as u32)), ends, bits.ilog2() + 1, out);
        } else {
            self.entries.clear();
            self.entries.extend(entries.flat_map(|(key, sum)| [key, sum as u32, (sum >> 32) as u32]));
            group::write(&self.entries, ends, 2, 0, out);
        }
    }

    /// Counts of several limbs, summed in an array that is indexed by key.
    fn large_counts(&mut self, sources: &[Source], ends: usize, out: &mut Vec<u32>) {
        let (scale, limbs) = self.scale_and_limbs(sources);
        // Any limb may be zero, so one more word marks a place as touched.
        let stride = limbs + 1;
        self.make_room(ends, stride);
        let mut len = 0;
        for source in sources {
            let cached = &mut self.splices[source.cached];
            source.group.each_entry(|key, count| {
                let place = cached.place(key);
                if place != SUBTOUR {
                    let sum = &mut self.sums[place as usize * stride..][..stride];
                    self.touched[len] = place;
                    len += usize::from(std::mem::replace(&mut sum[limbs], 1) == 0);
                    source.add(count, sum, scale);
                }
            });
        }
        self.entries.clear();
        for &place in &self.touched[..len] {
            let sum = &mut self.sums[place as usize * stride..][..stride];
            sum[limbs] = 0;
            self.entries.push(place - FIRST);
            carry(sum, &mut self.entries);
        }
        group::write(&self.entries, ends, stride, scale, out);
    }

    /// Patterns with too many pairings for an array. The terms are sorted by key, and equal keys are summed.
    fn by_sorting(&mut self, sources: &[Source], ends: usize, out: &mut Vec<u32>) {
        let (key_len, (scale, limbs)) = (key_words(ends), self.scale_and_limbs(sources));
        // A term is the first word of its key, where its key and count begin in `words`, and its source.
        let (mut words, mut image, mut terms) = (Vec::new(), vec![0; key_len], Vec::new());
        for source in sources {
            source.group.each_entry(|key, count| {
                if self.splices[source.cached].splice.apply(key, &mut image) {
                    terms.push((image[0], words.len(), source));
                    words.extend(image.iter().chain(count));
                }
            });
        }
        let key = |term: &(u32, usize, &Source)| &words[term.1..][..key_len];
        terms.sort_unstable_by(|a, b| a.0.cmp(&b.0).then_with(|| key(a).cmp(key(b))));
        let mut sum = vec![0; limbs + 1];
        self.entries.clear();
        for like in terms.chunk_by(|a, b| a.0 == b.0 && key(a) == key(b)) {
            for &(_, start, source) in like {
                source.add(&words[start + key_len..][..source.group.limbs], &mut sum, scale);
            }
            self.entries.extend(key(&like[0]));
            carry(&mut sum, &mut self.entries);
        }
        group::write(&self.entries, ends, limbs + 1, scale, out);
    }

    /// The scale at which to add these sources, and the limbs that the largest of them then has.
    fn scale_and_limbs(&self, sources: &[Source]) -> (usize, usize) {
        let top = sources.iter().map(|source| source.group.scale + source.group.limbs).max().unwrap_or(0);
        let exact = sources.iter().map(|source| source.group.scale).min().unwrap_or(0);
        let scale = exact.max(top.saturating_sub(self.precision));
        (scale, top - scale)
    }
}

impl Source<'_> {
    /// Adds one of its counts to a sum of this scale. What lies below that scale is rounded up.
    #[inline]
    fn add(&self, count: &[u32], sum: &mut [u64], scale: usize) {
        let (below, count) = count.split_at(scale.saturating_sub(self.group.scale).min(count.len()));
        sum[0] += self.weight * u64::from(below.iter().any(|&limb| limb != 0));
        let sum = &mut sum[self.group.scale.saturating_sub(scale)..];
        sum.iter_mut().zip(count).for_each(|(sum, &limb)| *sum += self.weight * u64::from(limb));
    }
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
