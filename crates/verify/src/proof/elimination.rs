//! Replays the dynamic program for bounded treewidth from its elimination order, by the plainest means.
//!
//! At first each edge is a *part* of the graph. Each vertex of the order in turn unites the parts that contain it. A
//! part keeps a table with a row for each way to choose paths in it, such that they use its forced edges and every
//! vertex can still reach exactly two edges. A Hamiltonian cycle would have a row in every part, up to the part in
//! which it closes. So if no cycle closes, there is none, whatever the order.

use std::collections::BTreeMap;

use ktour_problem::Vertex;
use ktour_stop::Stop;
use rustc_hash::{FxHashMap, FxHashSet};

use super::edge_states::{EdgeState, EdgeStates};
use super::error::{ProofError, rejected};

/// The most unfinished vertices in a part.
const MAX_BORDER: usize = 120;

/// The most bytes in the rows of all parts at one time.
const MAX_BYTES: usize = 1 << 30;

/// The most rows, and pairs of rows, that a replay looks at.
const MAX_WORK: usize = 1 << 31;

/// For each unfinished vertex of a part: the place of the far end of its path, its own place if it has no edge, or
/// [`FULL`] if it has two.
type Row = Vec<u8>;

const FULL: u8 = u8::MAX;

fn degree(row: &[u8], place: usize) -> usize {
    if row[place] == FULL { 2 } else { usize::from(usize::from(row[place]) != place) }
}

struct Part {
    /// The unfinished vertices, each with the number of its edges that lie outside the part.
    border: BTreeMap<Vertex, usize>,
    /// The number of vertices that have all their edges in the part.
    finished: usize,
    /// The number of its edges that are forced.
    forced: usize,
    rows: Vec<Row>,
}

fn bytes(rows: usize, border: usize) -> usize {
    rows * (border + 64)
}

struct Replay<'a> {
    /// The neighbours of each vertex by live edges.
    neighbours: &'a [Vec<Vertex>],
    /// The number of forced edges.
    forced: usize,
    /// The index of the step in its proof.
    step: usize,
    work: usize,
    /// The bytes of the parts that unions have made and not yet used.
    held: usize,
    stop: &'a Stop,
}

/// Succeeds only if the live edges have no Hamiltonian cycle through the forced ones.
pub(super) fn check(states: &EdgeStates, order: &[Vertex], step: usize, stop: &Stop) -> Result<(), ProofError> {
    // The place of each vertex in the order.
    let mut turns: Vec<_> = (0..order.len()).collect();
    turns.sort_unstable_by_key(|&turn| order[turn]);
    if !turns.iter().map(|&turn| order[turn]).eq(states.graph().vertices()) {
        return Err(rejected(step, "an elimination order lists each vertex once"));
    }
    let neighbours = &states.all_neighbours();
    let mut replay = Replay { neighbours, forced: states.forced().len(), step, work: 0, held: 0, stop };
    // Each part waits for the turn of the first vertex on its border.
    let mut waiting: FxHashMap<usize, Vec<Part>> = FxHashMap::default();
    for (turn, &vertex) in order.iter().enumerate() {
        stop.report("checking the proof", turn as u64, Some(order.len() as u64));
        let mut parts = waiting.remove(&turn).unwrap_or_default();
        for &other in neighbours[vertex as usize].iter().filter(|&&other| turns[other as usize] > turn) {
            let border = [vertex, other].map(|end| (end, neighbours[end as usize].len() - 1)).into();
            let is_forced = states.state(vertex, other) == EdgeState::Forced;
            let rows = if is_forced { vec![vec![1, 0]] } else { vec![vec![1, 0], vec![0, 1]] };
            replay.held += bytes(rows.len(), 2);
            parts.push(Part { border, finished: 0, forced: is_forced.into(), rows });
        }
        parts.sort_by_key(|part| part.rows.len());
        let mut parts = parts.into_iter();
        let Some(first) = parts.next() else { continue };
        let union = parts.try_fold(first, |union, part| replay.unite(&union, &part))?;
        if union.rows.is_empty() {
            break;
        }
        let next = union.border.keys().map(|&vertex| turns[vertex as usize]).filter(|&next| next > turn).min();
        if let Some(next) = next {
            waiting.entry(next).or_default().push(union);
        }
    }
    Ok(())
}

impl Replay<'_> {
    /// Counts one unit of work, and fails at a limit.
    fn count(&mut self, new_bytes: usize) -> Result<(), ProofError> {
        self.work += 1;
        self.stop.check_at(self.work)?;
        if self.work > MAX_WORK || self.held + new_bytes > MAX_BYTES { Err(ProofError::TooWide) } else { Ok(()) }
    }

    /// Joins the tables of two parts that have no edge in common.
    fn unite(&mut self, a: &Part, b: &Part) -> Result<Part, ProofError> {
        let mut border = a.border.clone();
        for (&vertex, &outside) in &b.border {
            let inside = self.neighbours[vertex as usize].len() - outside;
            border.entry(vertex).and_modify(|outside| *outside -= inside).or_insert(outside);
        }
        // Finished vertices come last, so that a row is cut down to the new border by truncating it.
        let entries = border.iter().map(|(&vertex, &outside)| (vertex, outside));
        let (mut all, done): (Vec<_>, Vec<_>) = entries.partition(|&(_, outside)| outside > 0);
        all.extend(done);
        border.retain(|_, outside| *outside > 0);
        if border.len() > MAX_BORDER {
            return Err(ProofError::TooWide);
        }
        let finished = a.finished + b.finished + all.len() - border.len();
        let forced = a.forced + b.forced;
        let may_close = finished + border.len() == self.neighbours.len() && forced == self.forced;
        let is_shared = |vertex| a.border.contains_key(vertex) && b.border.contains_key(vertex);
        let shared: Vec<_> = (0..all.len()).filter(|&place| is_shared(&all[place].0)).collect();
        let allowed = |place: usize, degree: usize| degree <= 2 && degree + all[place].1 >= 2;
        let [firsts, seconds] = [a, b].map(|part| by_degrees(part, &all, &shared));
        let mut rows = FxHashSet::default();
        for ((own, firsts), (other, seconds)) in firsts.iter().flat_map(|x| seconds.iter().map(move |y| (x, y))) {
            self.count(0)?;
            if !shared.iter().enumerate().all(|(index, &place)| allowed(place, own[index] + other[index])) {
                continue;
            }
            for (first, second) in firsts.iter().flat_map(|x| seconds.iter().map(move |y| (x, y))) {
                self.count(bytes(rows.len(), border.len()))?;
                let (mut row, cycles) = overlay(first, second);
                if cycles == 1 && may_close && row.iter().all(|&code| code == FULL) {
                    return Err(rejected(self.step, "the elimination finds a cycle through every vertex"));
                }
                if cycles == 0 && (0..row.len()).all(|place| allowed(place, degree(&row, place))) {
                    row.truncate(border.len());
                    rows.insert(row);
                }
            }
        }
        self.held += bytes(rows.len(), border.len());
        self.held -= bytes(a.rows.len(), a.border.len()) + bytes(b.rows.len(), b.border.len());
        Ok(Part { border, finished, forced, rows: rows.into_iter().collect() })
    }
}

/// The rows of a part, written over `all` the vertices of a union, and grouped by their degrees at the `shared` places.
fn by_degrees(part: &Part, all: &[(Vertex, usize)], shared: &[usize]) -> Vec<(Vec<usize>, Vec<Row>)> {
    let places: Vec<_> =
        part.border.keys().filter_map(|&own| all.iter().position(|&(vertex, _)| vertex == own)).collect();
    let mut groups: FxHashMap<_, Vec<_>> = FxHashMap::default();
    for old in &part.rows {
        let mut row: Row = (0..all.len() as u8).collect();
        for (&code, &place) in old.iter().zip(&places) {
            row[place] = if code == FULL { FULL } else { places[usize::from(code)] as u8 };
        }
        groups.entry(shared.iter().map(|&place| degree(&row, place)).collect()).or_default().push(row);
    }
    groups.into_iter().collect()
}

/// The paths of both rows together, and the number of cycles that they close. No vertex may get over two edges.
fn overlay(first: &Row, second: &Row) -> (Row, usize) {
    let (mut row, mut cycles) = (first.clone(), 0);
    for (a, &code) in second.iter().enumerate() {
        let b = usize::from(code);
        if code == FULL {
            row[a] = FULL;
        } else if a < b {
            let (far_a, far_b) = (row[a], row[b]);
            (row[a], row[b]) = (FULL, FULL);
            if usize::from(far_a) == b {
                cycles += 1;
            } else {
                (row[usize::from(far_a)], row[usize::from(far_b)]) = (far_b, far_a);
            }
        }
    }
    (row, cycles)
}
