//! The stored form of a *group*: the states of one pattern that have a count. Each *entry* is the key of a pairing and
//! its count.
//!
//! A group is two words of header and then its entries, in one of two layouts.
//!
//! * *Packed*, if each key and each count fits a word. The header is [`PACKED`] plus the bits in a count, and then the
//!   number of entries. They are a stream of bits, as few for each as the group needs, with a spare word at the end.
//! * *In limbs*. The header is the number of 32-bit limbs in a count, and then the scale. An entry is the words of its
//!   key and the limbs of its count, the lowest first.

use super::pairing::{key_words, pairings};

const PACKED: u32 = 1 << 31;

#[derive(Clone, Copy)]
pub(super) struct Group<'a> {
    /// The number of path ends in the pattern.
    pub ends: usize,
    /// The number of entries.
    pub len: usize,
    pub limbs: usize,
    /// How many low limbs of every count are left out, and taken as zero. It is 0 unless counts are rounded.
    pub scale: usize,
    /// The bits in a count, if the group is packed.
    count_bits: Option<u32>,
    entries: &'a [u32],
}

impl<'a> Group<'a> {
    #[inline]
    pub fn read(words: &'a [u32], ends: usize) -> Self {
        let (format, second, entries) = (words[0], words[1] as usize, &words[2..]);
        if format >= PACKED {
            return Self { ends, len: second, limbs: 1, scale: 0, count_bits: Some(format - PACKED), entries };
        }
        let limbs = format as usize;
        Self { ends, len: entries.len() / (key_words(ends) + limbs), limbs, scale: second, count_bits: None, entries }
    }

    #[inline]
    pub fn is_packed(self) -> bool {
        self.count_bits.is_some()
    }

    /// Shows `visit` the words of each key and the limbs of its count.
    #[inline]
    pub fn each_entry(self, mut visit: impl FnMut(&[u32], &[u32])) {
        if self.is_packed() {
            return self.each_packed_entry(|key, count| visit(&[key], &[count]));
        }
        let key = key_words(self.ends);
        self.entries.chunks_exact(key + self.limbs).for_each(|entry| visit(&entry[..key], &entry[key..]));
    }

    /// [`Group::each_entry`] for a group that is known to be packed.
    #[inline]
    pub fn each_packed_entry(self, mut visit: impl FnMut(u32, u32)) {
        let (key_bits, count_bits) = (key_bits(self.ends), self.count_bits.expect("the group is packed"));
        let bits_from = |bit: usize| {
            let pair = &self.entries[bit / 32..bit / 32 + 2];
            (u64::from(pair[0]) | u64::from(pair[1]) << 32) >> (bit % 32)
        };
        let [key_mask, count_mask] = [key_bits, count_bits].map(|bits| (1 << bits) - 1);
        let width = (key_bits + count_bits) as usize;
        for entry in 0..self.len {
            let key = bits_from(entry * width);
            let count = if width <= 32 { key >> key_bits } else { bits_from(entry * width + key_bits as usize) };
            visit((key & key_mask) as u32, (count & count_mask) as u32);
        }
    }
}

/// The bits in a key of one word.
#[inline]
fn key_bits(ends: usize) -> u32 {
    pairings(ends).next_power_of_two().ilog2()
}

/// Appends a packed group. Each key is one word, and each count has at most `count_bits` bits, from 1 to 32.
#[inline]
pub(super) fn write_packed(
    entries: impl ExactSizeIterator<Item = (u32, u32)>,
    ends: usize,
    count_bits: u32,
    out: &mut Vec<u32>,
) {
    let (key_bits, start) = (key_bits(ends), out.len() + 2);
    out.extend([PACKED + count_bits, entries.len() as u32]);
    out.resize(start + (entries.len() * (key_bits + count_bits) as usize).div_ceil(32) + 1, 0);
    let stream = &mut out[start..];
    // The word that is being filled is stored after every field, which is quicker than asking whether it is full.
    let (mut word, mut pending, mut filled) = (0, 0u64, 0);
    let mut put = |field: u32, bits: u32| {
        pending |= u64::from(field) << filled;
        filled += bits;
        stream[word] = pending as u32;
        word += filled as usize / 32;
        pending >>= filled & 32;
        filled %= 32;
    };
    for (key, count) in entries {
        if key_bits + count_bits <= 32 {
            put(key | count << key_bits, key_bits + count_bits);
        } else {
            put(key, key_bits);
            put(count, count_bits);
        }
    }
    put(0, 0);
}

/// Appends a group whose `entries` have `limbs` limbs each, without the high limbs that are zero in all of them.
pub(super) fn write(entries: &[u32], ends: usize, limbs: usize, scale: usize, out: &mut Vec<u32>) {
    let key = key_words(ends);
    let entries = entries.chunks_exact(key + limbs);
    let used = (1..=limbs).rfind(|used| entries.clone().any(|entry| entry[key + used - 1] != 0)).unwrap_or(0);
    if (key, used, scale) == (1, 1, 0) {
        let count_bits = entries.clone().fold(0, |all, entry| all | entry[1]).ilog2() + 1;
        return write_packed(entries.map(|entry| (entry[0], entry[1])), ends, count_bits, out);
    }
    out.extend([used as u32, scale as u32]);
    entries.for_each(|entry| out.extend(&entry[..key + used]));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn entries_of_every_width_come_back() {
        let mut rng = fastrand::Rng::with_seed(1);
        for (ends, bits) in (0..=20).step_by(2).flat_map(|ends| (1..=40).map(move |bits| (ends, bits))) {
            let (len, mut words, mut back) = (rng.usize(..70), Vec::new(), Vec::new());
            let entry = |_| (rng.u32(..pairings(ends) as u32), rng.u64(1..1 << bits));
            let entries: Vec<_> = (0..len).map(entry).collect();
            let limbs: Vec<_> = entries.iter().flat_map(|&(key, sum)| [key, sum as u32, (sum >> 32) as u32]).collect();
            write(&limbs, ends, 2, 0, &mut words);
            let value = |count: &[u32]| count.iter().rfold(0, |high, &limb| high << 32 | u64::from(limb));
            Group::read(&words, ends).each_entry(|key, count| back.push((key[0], value(count))));
            assert_eq!(back, entries);
        }
    }
}
