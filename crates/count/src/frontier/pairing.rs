//! Pairings of the ends of paths, packed into *keys*.
//!
//! A key is a number in a mixed radix. Its first digit is the mate of the last end. That pair is then removed, and the
//! end before the last is renumbered to fill the gap, which leaves a pairing of two ends fewer for the other digits. A
//! key of one word is therefore the rank of its pairing among all pairings, and can index an array.

use super::transition::MAX_POINTS;

/// The mate of each end.
pub(super) type Mates = [u8; MAX_POINTS];

/// The most ends whose key is one word. Each further word holds four digits.
const ONE_WORD: usize = 20;

pub(super) fn key_words(ends: usize) -> usize {
    1 + ends.saturating_sub(ONE_WORD).div_ceil(8)
}

/// The number of pairings of at most [`ONE_WORD`] ends.
#[inline]
pub(super) fn pairings(ends: usize) -> usize {
    [1, 1, 3, 15, 105, 945, 10_395, 135_135, 2_027_025, 34_459_425, 654_729_075][ends / 2]
}

/// Packs a pairing into `key`. It overwrites `mates` as it goes.
pub(super) fn pack(mates: &mut Mates, ends: usize, key: &mut [u32]) {
    key.fill(0);
    for last in (0..ends / 2).rev().map(|pair| 2 * pair + 1) {
        let (digit, moved) = (mates[last], mates[last - 1]);
        mates[usize::from(digit)] = moved;
        mates[usize::from(moved)] = digit;
        let word = &mut key[key_words(last + 1) - 1];
        *word = *word * last as u32 + u32::from(digit);
    }
}

pub(super) fn unpack(key: &[u32], ends: usize, mates: &mut Mates) {
    let (mut word, mut rest) = (0, key[0]);
    for last in (1..ends).step_by(2) {
        if key_words(last + 1) - 1 > word {
            word += 1;
            rest = key[word];
        }
        let digit = (rest % last as u32) as usize;
        rest /= last as u32;
        if digit != last - 1 {
            let moved = mates[digit];
            (mates[last - 1], mates[usize::from(moved)]) = (moved, last as u8 - 1);
        }
        (mates[digit], mates[last]) = (last as u8, digit as u8);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pairing_of_any_size_comes_back_from_its_key() {
        let mut rng = fastrand::Rng::with_seed(1);
        for ends in (0..=MAX_POINTS).step_by(2).flat_map(|ends| [ends; 20]) {
            let (mut shuffled, mut mates) = ((0..ends as u8).collect::<Vec<_>>(), [0; MAX_POINTS]);
            rng.shuffle(&mut shuffled);
            (0..ends).for_each(|place| mates[usize::from(shuffled[place])] = shuffled[place ^ 1]);
            let (mut key, mut back) = (vec![0; key_words(ends)], [0; MAX_POINTS]);
            pack(&mut mates.clone(), ends, &mut key);
            unpack(&key, ends, &mut back);
            assert_eq!(back, mates);
            assert!(ends > ONE_WORD || (key[0] as usize) < pairings(ends));
        }
    }
}
