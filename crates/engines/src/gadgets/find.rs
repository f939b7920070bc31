//! Looks for gadgets. A beam search grows sets from a seed, one unit at a time, and keeps those with the most edges
//! inside them. Those are tested.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use fastrand::Rng;
use ktour_graph::Vertex;
use ktour_stop::{Stop, Stopped};

use super::passes::{Gadget, Units};

/// The fewest and the most units in a gadget that is worth contracting.
const MIN_UNITS: usize = 4;
pub(super) const MAX_UNITS: usize = 16;

/// A unit with more open edges than this is in no gadget.
const MAX_DEGREE: usize = 12;

/// The number of sets of each size that a search keeps.
const BEAM: usize = 48;
const NARROW_BEAM: usize = 8;

/// The search ends once this many seeds have failed, and one more for every so many gadgets found.
const SPARE_FAILURES: usize = 6;
const GADGETS_PER_FAILURE: usize = 4;

/// Disjoint gadgets that each have at most a quarter of all the units.
pub(super) fn find_gadgets(units: &Units, rng: &mut Rng, stop: &Stop) -> Result<Vec<Gadget>, Stopped> {
    let is_sparse = |unit| units.ends(unit).map(|end| units.open.neighbours(end).len()).sum::<usize>() <= MAX_DEGREE;
    // The size of the gadget that has each unit. One that is smaller than the largest may be a piece of a gadget that
    // was missed, so later searches may still take its units.
    let (mut sizes, mut largest) = (vec![0; units.far.len()], 1);
    let (mut seeds, mut gadgets, mut failures) = (units.all.clone(), Vec::new(), 0);
    rng.shuffle(&mut seeds);
    for seed in seeds {
        stop.check()?;
        if failures > SPARE_FAILURES + gadgets.len() / GADGETS_PER_FAILURE {
            break;
        }
        if sizes[seed as usize] > 0 || !is_sparse(seed) {
            continue;
        }
        let grow = |sizes_wanted, width| {
            grow(units, seed, sizes_wanted, width, |unit| sizes[unit as usize] < largest && is_sparse(unit))
        };
        // Gadgets are mostly alike, so a cheap search for one as large as the largest comes first.
        let another = grow(largest..=largest, NARROW_BEAM).or_else(|| grow(largest..=largest, BEAM));
        let Some(gadget) = another.or_else(|| grow(MIN_UNITS..=MAX_UNITS.min(units.all.len() / 4), BEAM)) else {
            failures += 1;
            continue;
        };
        gadget.units.iter().for_each(|&unit| sizes[unit as usize] = gadget.units.len().max(sizes[unit as usize]));
        largest = largest.max(gadget.units.len());
        gadgets.push(gadget);
    }
    gadgets.sort_by_key(|gadget| Reverse(gadget.units.len()));
    let mut is_taken = vec![false; units.far.len()];
    gadgets.retain(|gadget| {
        let is_disjoint = gadget.units.iter().all(|&unit| !is_taken[unit as usize]);
        gadget.units.iter().for_each(|&unit| is_taken[unit as usize] |= is_disjoint);
        is_disjoint
    });
    Ok(gadgets)
}

/// The largest gadget of one of these `sizes` among the dense sets of free units that have `seed`.
fn grow(
    units: &Units,
    seed: Vertex,
    sizes: RangeInclusive<usize>,
    width: usize,
    is_free: impl Fn(Vertex) -> bool,
) -> Option<Gadget> {
    // Each set is ascending, and comes with the number of its inner edges.
    let (mut beam, mut largest) = (vec![(0, vec![seed])], None);
    for size in 2..=*sizes.end() {
        let mut growths = Vec::new();
        for (inner, set) in &beam {
            let mut around: Vec<_> = set.iter().flat_map(|&unit| units.neighbours(unit)).collect();
            around.retain(|unit| !set.contains(unit) && is_free(*unit));
            around.sort_unstable();
            growths.extend(around.chunk_by(|a, b| a == b).map(|edges| (inner + edges.len(), set, edges[0])));
        }
        growths.sort_by_key(|&(inner, ..)| Reverse(inner));
        let mut larger: Vec<(usize, Vec<Vertex>)> = Vec::new();
        for (inner, set, unit) in growths {
            let (lower, higher) = set.split_at(set.partition_point(|&member| member < unit));
            let grown = (inner, [lower, &[unit], higher].concat());
            if !larger.contains(&grown) {
                larger.push(grown);
            }
            if larger.len() == width {
                break;
            }
        }
        beam = larger;
        if sizes.contains(&size) {
            largest = beam.iter().find_map(|(_, set)| Gadget::test(units, set)).or(largest);
        }
    }
    largest
}
