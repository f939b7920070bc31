//! At most two, and at least two, of some literals are true. A literal listed twice counts twice.

use crate::{Lit, Sink};

/// Up to this many literals the clauses are direct, with no new variable. Above it a counter keeps the size linear.
const DIRECT: usize = 10;

/// Adds clauses that allow at most two of `lits` to be true.
pub fn at_most_two(sink: &mut (impl Sink + ?Sized), lits: &[Lit]) {
    if lits.len() <= DIRECT {
        for (third, &c) in lits.iter().enumerate() {
            for (second, &b) in lits[..third].iter().enumerate() {
                lits[..second].iter().for_each(|&a| sink.add(&[!a, !b, !c]));
            }
        }
        return;
    }
    // `one` and `two` are forced true once that many of the literals so far are.
    let (mut one, mut two) = (lits[0], None::<Lit>);
    for &lit in &lits[1..] {
        let (next_one, next_two) = (sink.fresh(), sink.fresh());
        sink.add(&[!lit, next_one]);
        sink.add(&[!one, next_one]);
        sink.add(&[!one, !lit, next_two]);
        if let Some(two) = two {
            sink.add(&[!two, next_two]);
            sink.add(&[!two, !lit]);
        }
        (one, two) = (next_one, Some(next_two));
    }
}

/// Adds clauses that make at least two of `lits` true. With fewer than two literals they cannot be satisfied.
pub fn at_least_two(sink: &mut (impl Sink + ?Sized), lits: &[Lit]) {
    if lits.is_empty() {
        return sink.add(&[]);
    }
    if lits.len() <= DIRECT {
        return (0..lits.len()).for_each(|left_out| sink.add(&[&lits[..left_out], &lits[left_out + 1..]].concat()));
    }
    // `one` and `two` can be true only once that many of the literals so far are.
    let (mut one, mut two) = (lits[0], None);
    for &lit in &lits[1..] {
        let (next_one, next_two) = (sink.fresh(), sink.fresh());
        sink.add(&[!next_one, one, lit]);
        sink.add(&[!next_two, one]);
        match two {
            Some(two) => sink.add(&[!next_two, two, lit]),
            None => sink.add(&[!next_two, lit]),
        }
        (one, two) = (next_one, Some(next_two));
    }
    sink.add(two.as_slice());
}
