//! Binary numbers in clauses. A number is its bits, the lowest first.

use ktour_cnf::{Lit, Sink, Size};

/// How many bits the numbers up to `most` take. It is at least one.
pub(crate) fn width(most: u128) -> usize {
    most.max(1).ilog2() as usize + 1
}

pub(crate) fn fresh(width: usize, sink: &mut (impl Sink + ?Sized)) -> Vec<Lit> {
    (0..width).map(|_| sink.fresh()).collect()
}

/// Adds that `number` is `value`, which fits in its bits, or else one of `unless` holds.
pub(crate) fn require_value(number: &[Lit], value: u128, unless: &[Lit], sink: &mut (impl Sink + ?Sized)) {
    for (place, &bit) in number.iter().enumerate() {
        sink.add(&[unless, &[if value >> place & 1 == 1 { bit } else { !bit }]].concat());
    }
}

/// Adds that two numbers are equal, or else one of `unless` holds. The second may have more bits.
pub(crate) fn require_equal(short: &[Lit], long: &[Lit], unless: &[Lit], sink: &mut (impl Sink + ?Sized)) {
    for (&a, &b) in short.iter().zip(long) {
        sink.add(&[unless, &[!a, b]].concat());
        sink.add(&[unless, &[a, !b]].concat());
    }
    require_value(&long[short.len()..], 0, unless, sink);
}

/// The sum of two numbers, by a ripple-carry adder. It has one bit more than the longer of them.
pub(crate) fn add(a: &[Lit], b: &[Lit], sink: &mut (impl Sink + ?Sized)) -> Vec<Lit> {
    let (mut sum, mut carry) = (Vec::new(), None);
    for place in 0..a.len().max(b.len()) {
        let inputs = Vec::from_iter(a.get(place).into_iter().chain(b.get(place)).copied().chain(carry));
        let outputs = fresh(2, sink);
        for values in 0..1u32 << inputs.len() {
            let differs = (0..).zip(&inputs).map(|(input, &bit)| if values >> input & 1 == 1 { !bit } else { bit });
            require_value(&outputs, values.count_ones().into(), &Vec::from_iter(differs), sink);
        }
        sum.push(outputs[0]);
        carry = Some(outputs[1]);
    }
    sum.into_iter().chain(carry).collect()
}

/// An upper bound on what [`add`] writes for numbers of this width.
pub(crate) fn adder_size(width: usize) -> Size {
    (Size::of_variables(2) + Size::of_clause(4) * 16) * width as u128
}
