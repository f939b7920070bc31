//! The Luby sequence, which sets the work between the restarts of a search.

/// Term `index`, from 1, of 1, 1, 2, 1, 1, 2, 4, … (Luby, Sinclair and Zuckerman 1993).
pub(crate) fn luby(mut index: u64) -> u64 {
    while !(index + 1).is_power_of_two() {
        index -= (1 << index.ilog2()) - 1;
    }
    index.div_ceil(2)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_restart_sequence_is_lubys() {
        assert_eq!((1..=15).map(super::luby).collect::<Vec<_>>(), [1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8]);
    }
}
