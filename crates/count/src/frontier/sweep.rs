//! Runs the dynamic program. Each layer is computed from the one before, on several threads, and the old layer is freed
//! while the new one grows.

use std::collections::VecDeque;
use std::sync::Mutex;

use ktour_stop::{Stopped, threads};
use num_bigint::BigUint;

use super::accumulate::Accumulator;
use super::group::{self, Group};
use super::layer::{CHUNK, Chunk, Layer};
use super::limits::Limits;
use super::order::Order;
use super::patterns::{self, Patterns};
use super::quotient::Quotient;
use super::transition::{Pattern, Transition, transitions};
use crate::propagate::EdgeStates;
use crate::task::{Abort, Task};

/// How many chunks each thread fills before more of the old layer is freed.
const WAVE: usize = 128;

/// The fewest chunks that repay a thread.
const MIN_CHUNKS_PER_THREAD: usize = 4;

/// The most bytes in one thread's tables.
const MAX_TABLE_BYTES: u64 = 256 << 20;

/// The transitions that count the Hamiltonian cycles of a circuit that meet a restriction.
pub(crate) struct FrontierProgram<'a> {
    pub(super) task: Task<'a>,
    pub(super) transitions: Vec<Transition>,
}

impl<'a> FrontierProgram<'a> {
    pub fn new(task: Task<'a>, order: &Order, states: &EdgeStates) -> Result<Self, Abort> {
        let quotient = Quotient::new(order.circuit, order.restriction, states);
        let transitions = transitions(order.circuit, &quotient, &order.nodes, task.stop)?.ok_or(Abort::TooWide)?;
        Ok(Self { task, transitions })
    }

    pub fn count(&self) -> Result<BigUint, Stopped> {
        Ok(sweep(self.task, &self.transitions, vec![0], Purpose::Count)?.total())
    }
}

/// The last layers of a sweep, in order.
pub(super) struct KeptLayers(pub VecDeque<Layer>);

impl KeptLayers {
    /// The number of cycles, which is the count of the empty pattern after the last transition.
    pub fn total(&self) -> BigUint {
        let mut total = BigUint::ZERO;
        if let Some(group) = self.last_group() {
            group.each_entry(|_, count| total += BigUint::from_slice(count) << (32 * group.scale));
        }
        total
    }

    pub fn last_group(&self) -> Option<Group<'_>> {
        self.0.back().filter(|last| !last.patterns.is_empty()).map(|last| last.group(0, 0))
    }
}

/// What a sweep is for.
#[derive(Clone, Copy)]
pub(super) enum Purpose {
    /// Counts are exact, and only the last layer is kept.
    Count,
    /// Counts are rounded up to this many limbs. The layer before the last is kept too, and as many earlier ones as fit
    /// in an eighth of the memory.
    Traceback { precision: usize },
}

/// Counts the ways through `transitions` to each state of the patterns `goals`.
pub(super) fn sweep(
    Task { options, stop, .. }: Task,
    transitions: &[Transition],
    goals: Vec<Pattern>,
    purpose: Purpose,
) -> Result<KeptLayers, Stopped> {
    let (keep, precision) = match purpose {
        Purpose::Count => (None, usize::MAX),
        Purpose::Traceback { precision } => (Some(options.memory / 8), precision),
    };
    let limits = Limits::new(options.memory, stop);
    let all = patterns::between(transitions, goals, &limits)?;
    let (mut done, total) = (0, all[1..].iter().map(|patterns| patterns.len() as u64).sum());
    let widest = all.iter().map(|patterns| patterns.len()).max().unwrap_or(0);
    let threads = (widest / (MIN_CHUNKS_PER_THREAD * CHUNK)).clamp(1, options.threads.get());
    let tables = (options.memory / 16 / threads as u64).min(MAX_TABLE_BYTES) as usize;
    let mut accumulators: Vec<_> = (0..threads).map(|_| Accumulator::new(tables, precision)).collect();
    let mut all = all.into_iter();
    // The first layer has one state: the key 0, with a count of 1.
    let mut words = Vec::new();
    group::write(&[0, 1], 0, 1, 0, &mut words);
    let empty_pairing_once = Chunk { starts: limits.charge(vec![0, words.len()])?, words: limits.charge(words)? };
    let first = all.next().expect("there is a layer before the first transition");
    let mut layer = Layer { patterns: first, chunks: vec![Some(empty_pairing_once)] };
    let (mut kept, mut kept_bytes) = (VecDeque::<Layer>::new(), 0);
    for (now, (transition, targets)) in transitions.iter().zip(all).enumerate() {
        kept_bytes += layer.bytes();
        while kept_bytes > keep.unwrap_or(0)
            && let Some(oldest) = kept.pop_front()
        {
            kept_bytes -= oldest.bytes();
        }
        let keeps = keep.is_some_and(|room| kept_bytes <= room || now + 1 == transitions.len());
        accumulators.iter_mut().for_each(Accumulator::begin_transition);
        let mut chunks = Vec::new();
        for wave in targets.chunks(WAVE * CHUNK * threads) {
            if !keeps {
                free_before(transition, &mut layer, transition.in_own_slots(wave[0]));
            }
            stop.report("counting", done, Some(total));
            chunks.extend(fill_chunks((transition, &layer), wave, &mut accumulators, &limits)?);
            done += wave.len() as u64;
        }
        let old = std::mem::replace(&mut layer, Layer { patterns: Patterns::clone(&targets), chunks });
        if keeps { kept.push_back(old) } else { kept_bytes = 0 }
    }
    kept.push_back(layer);
    Ok(KeptLayers(kept))
}

/// Frees the chunks that lead to no pattern from `target` on.
fn free_before(transition: &Transition, layer: &mut Layer, target: Pattern) {
    let (lowest, beyond) = (u128::from(target), u128::from(transition.finished()) / 2 * 3);
    for (chunk, patterns) in layer.chunks.iter_mut().zip(layer.patterns.chunks(CHUNK)) {
        let (first, last) = (u128::from(patterns[0]), u128::from(patterns[patterns.len() - 1]));
        let mut deltas = transition.choices.iter().map(|choice| u128::from(choice.delta));
        chunk.take_if(|_| !deltas.any(|delta| last + delta >= lowest && first + delta < beyond));
    }
}

/// Computes the counts of the patterns `targets`. The threads take chunks from a shared queue.
fn fill_chunks(
    from: (&Transition, &Layer),
    targets: &[Pattern],
    accumulators: &mut [Accumulator],
    limits: &Limits,
) -> Result<Vec<Option<Chunk>>, Stopped> {
    let mut chunks: Vec<_> = targets.chunks(CHUNK).map(|_| None).collect();
    let workers = (chunks.len() / MIN_CHUNKS_PER_THREAD).max(1);
    let jobs = Mutex::new(targets.chunks(CHUNK).zip(&mut chunks));
    let work = |accumulator: &mut Accumulator| {
        let (mut words, next) = (Vec::new(), || jobs.lock().ok()?.next());
        while let Some((targets, chunk)) = next() {
            let starts = accumulator.chunk(from, targets, &mut words, limits)?;
            *chunk = Some(Chunk { words: limits.charge(words.clone())?, starts: limits.charge(starts)? });
        }
        Ok(())
    };
    threads::each(accumulators.iter_mut().take(workers), work).into_iter().collect::<Result<(), Stopped>>()?;
    Ok(chunks)
}
