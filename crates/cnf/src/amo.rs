//! At most one of some literals is true, in five encodings.
//!
//! In each, unit propagation alone falsifies the other literals once one is true. A literal listed twice counts
//! twice. The auxiliary variables are not always determined by the literals, so count models over the literals only.

use crate::{Lit, Sink, Size};

/// Up to this many literals, no encoding beats a clause for each pair.
const FEW: usize = 4;

/// The literals under one commander.
const GROUP: usize = 3;

named_choice! {
    /// How an encoding says that at most one of n literals is true.
    AtMostOne, "at-most-one encoding" {
        /// A clause for each pair: n²/2 clauses and no new variable.
        Pairwise = "pairwise",
        /// A chain of variables that say "one of the literals so far" (Sinz 2005): 3n clauses, n variables.
        Sequential = "sequential",
        /// Groups of three under a commander, recursively (Klieber and Kwon 2007): 3n clauses, n/2 variables.
        #[default]
        Commander = "commander",
        /// The literals in a grid, with at most one row and one column (Chen 2010): 2n clauses, 2√n variables.
        Product = "product",
        /// Each literal spells its place in binary (Frisch and others 2005): n log n clauses, log n variables.
        Bitwise = "bitwise",
    }
}

/// Exactly what [`at_most_one`] adds for `count` literals.
pub fn at_most_one_size(count: u64, amo: AtMostOne) -> Size {
    let (n, pair) = (u128::from(count), Size::of_clause(2));
    let size = |count| at_most_one_size(count, amo);
    match if count <= FEW as u64 { AtMostOne::Pairwise } else { amo } {
        AtMostOne::Pairwise => pair * (n * n.saturating_sub(1) / 2),
        AtMostOne::Sequential => Size::of_variables(n - 2) + pair * (3 * n - 5),
        AtMostOne::Commander => {
            let (group, commanders) = (GROUP as u64, count.div_ceil(GROUP as u64));
            let within = size(group) * (count / group).into() + size(count % group);
            Size::of_variables(commanders.into()) + within + pair * n + size(commanders)
        }
        AtMostOne::Product => {
            let (rows, cols) = grid(count);
            Size::of_variables((rows + cols).into()) + pair * (2 * n) + size(rows) + size(cols)
        }
        AtMostOne::Bitwise => (Size::of_variables(1) + pair * n) * bits(count).into(),
    }
}

/// Adds clauses that allow at most one of `lits` to be true.
pub fn at_most_one(sink: &mut (impl Sink + ?Sized), lits: &[Lit], amo: AtMostOne) {
    match if lits.len() <= FEW { AtMostOne::Pairwise } else { amo } {
        AtMostOne::Pairwise => pairwise(sink, lits),
        AtMostOne::Sequential => sequential(sink, lits),
        AtMostOne::Commander => commander(sink, lits),
        AtMostOne::Product => product(sink, lits),
        AtMostOne::Bitwise => bitwise(sink, lits),
    }
}

/// Adds clauses that make exactly one of `lits` true.
pub fn exactly_one(sink: &mut (impl Sink + ?Sized), lits: &[Lit], amo: AtMostOne) {
    sink.add(lits);
    at_most_one(sink, lits, amo);
}

fn pairwise(sink: &mut (impl Sink + ?Sized), lits: &[Lit]) {
    for (place, &a) in lits.iter().enumerate() {
        lits[..place].iter().for_each(|&b| sink.add(&[!b, !a]));
    }
}

fn sequential(sink: &mut (impl Sink + ?Sized), lits: &[Lit]) {
    let &[mut before, ref middle @ .., last] = lits else { return };
    for &lit in middle {
        let so_far = sink.fresh();
        sink.add(&[!before, !lit]);
        sink.add(&[!before, so_far]);
        sink.add(&[!lit, so_far]);
        before = so_far;
    }
    sink.add(&[!before, !last]);
}

fn commander(sink: &mut (impl Sink + ?Sized), lits: &[Lit]) {
    let commanders = fresh(sink, lits.len().div_ceil(GROUP) as u64);
    for (group, &commander) in lits.chunks(GROUP).zip(&commanders) {
        pairwise(sink, group);
        group.iter().for_each(|&lit| sink.add(&[!lit, commander]));
    }
    at_most_one(sink, &commanders, AtMostOne::Commander);
}

fn product(sink: &mut (impl Sink + ?Sized), lits: &[Lit]) {
    let (rows, cols) = grid(lits.len() as u64);
    let (rows, cols) = (fresh(sink, rows), fresh(sink, cols));
    for (line, &row) in lits.chunks(cols.len()).zip(&rows) {
        for (&lit, &col) in line.iter().zip(&cols) {
            sink.add(&[!lit, row]);
            sink.add(&[!lit, col]);
        }
    }
    at_most_one(sink, &rows, AtMostOne::Product);
    at_most_one(sink, &cols, AtMostOne::Product);
}

fn bitwise(sink: &mut (impl Sink + ?Sized), lits: &[Lit]) {
    let digits = fresh(sink, bits(lits.len() as u64).into());
    for (place, &lit) in lits.iter().enumerate() {
        for (power, &digit) in digits.iter().enumerate() {
            sink.add(&[!lit, if place >> power & 1 == 1 { digit } else { !digit }]);
        }
    }
}

fn fresh(sink: &mut (impl Sink + ?Sized), count: u64) -> Vec<Lit> {
    (0..count).map(|_| sink.fresh()).collect()
}

/// The rows and columns of a nearly square grid with room for `count`, which is at least 2.
fn grid(count: u64) -> (u64, u64) {
    let cols = (count - 1).isqrt() + 1;
    (count.div_ceil(cols), cols)
}

/// The binary digits that tell `count` places apart, where there are at least 2.
fn bits(count: u64) -> u32 {
    (count - 1).ilog2() + 1
}
