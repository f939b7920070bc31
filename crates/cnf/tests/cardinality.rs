//! Every cardinality encoding against its truth table.

use ktour_cnf::{AtMostOne, Formula, Lit, Sink, Size, at_most_one, at_most_one_size, exactly_one};

/// `count` new variables, every third one negated.
fn inputs(sink: &mut impl Sink, count: usize) -> Vec<Lit> {
    (0..count).map(|place| if place % 3 == 1 { !sink.fresh() } else { sink.fresh() }).collect()
}

/// Unit propagation. False on a conflict.
fn propagate(formula: &Formula, values: &mut [Option<bool>]) -> bool {
    loop {
        let mut changed = false;
        for clause in formula.clauses() {
            let mut open = clause.iter().filter(|lit| values[lit.index()] != Some(!lit.is_positive()));
            match (open.next(), open.next()) {
                (None, _) => return false,
                (Some(unit), None) => changed |= values[unit.index()].replace(unit.is_positive()).is_none(),
                _ => {}
            }
        }
        if !changed {
            return true;
        }
    }
}

fn extends(formula: &Formula, mut values: Vec<Option<bool>>) -> bool {
    propagate(formula, &mut values)
        && values.iter().position(Option::is_none).is_none_or(|free| {
            [false, true].into_iter().any(|value| {
                values[free] = Some(value);
                extends(formula, values.clone())
            })
        })
}

fn assert_truth_table(name: &str, encode: impl Fn(&mut Formula, &[Lit]), allowed: impl Fn(u32) -> bool) {
    for count in 0..=12 {
        let mut formula = Formula::default();
        let lits = inputs(&mut formula, count);
        encode(&mut formula, &lits);
        for row in 0..1u32 << count {
            let mut values = vec![None; formula.variable_count()];
            for (place, lit) in lits.iter().enumerate() {
                values[lit.index()] = Some((row >> place & 1 == 1) == lit.is_positive());
            }
            assert_eq!(extends(&formula, values), allowed(row.count_ones()), "{name} of {count}, row {row:b}");
        }
    }
}

#[test]
fn encodings_match_their_truth_tables() {
    for &amo in AtMostOne::ALL {
        assert_truth_table(&format!("{amo:?} at most"), |sink, lits| at_most_one(sink, lits, amo), |n| n <= 1);
        assert_truth_table(&format!("{amo:?} exactly"), |sink, lits| exactly_one(sink, lits, amo), |n| n == 1);
    }
}

#[test]
fn one_true_literal_propagates_to_all_the_others() {
    for (amo, count) in AtMostOne::ALL.iter().copied().flat_map(|amo| [17, 26, 50].map(|count| (amo, count))) {
        let mut formula = Formula::default();
        let lits = inputs(&mut formula, count);
        at_most_one(&mut formula, &lits, amo);
        for chosen in &lits {
            let mut values = vec![None; formula.variable_count()];
            values[chosen.index()] = Some(chosen.is_positive());
            assert!(propagate(&formula, &mut values));
            assert!(lits.iter().all(|lit| values[lit.index()] == Some((lit == chosen) == lit.is_positive())));
            assert!(extends(&formula, values), "{amo:?} of {count}");
        }
    }
}

#[test]
fn sizes_are_exact_and_never_overflow() {
    for &amo in AtMostOne::ALL {
        for count in 0..150 {
            let mut size = Size::default();
            let lits = inputs(&mut size, count);
            at_most_one(&mut size, &lits, amo);
            assert_eq!(
                size,
                Size::of_variables(count as u128) + at_most_one_size(count as u64, amo),
                "{amo:?} of {count}"
            );
        }
        assert_eq!((at_most_one_size(u64::MAX, amo) * u128::MAX).clauses, u128::MAX);
    }
}
