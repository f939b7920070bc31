//! Makes each layer of counts from the one before, on threads, and frees the old one as it goes.

use std::collections::VecDeque;
use std::sync::Mutex;

use ktour_solve::Options;
use ktour_stop::{Stop, Stopped};
use num_bigint::BigUint;

use super::gather::Gatherer;
use super::layer::{CHUNK, Chunk, Layer, Meter};
use super::patterns::{self, Patterns};
use super::step::{Pattern, Step};

/// The chunks that are made between two rounds of freeing, for each thread.
const WAVE: usize = 128;

/// The fewest chunks that repay a thread.
const SHARE: usize = 4;

/// The most bytes in one thread's tables.
const TABLES: u64 = 256 << 20;

/// The last layers of a sweep, in order.
pub(super) struct Tail(pub VecDeque<Layer>);

impl Tail {
    /// The count of the empty pattern after the last step of a plan.
    pub fn total(&self) -> BigUint {
        let last = self.0.back().filter(|last| !last.patterns.is_empty());
        last.iter().flat_map(|last| last.group(0, 0).entries()).map(|(_, count)| BigUint::from_slice(count)).sum()
    }
}

/// Counts the ways through `steps` to each state of the patterns `goals`. With `keep`, the layer before the last is
/// returned too, and as many earlier ones as fit in that many bytes.
pub(super) fn sweep(
    steps: &[Step],
    goals: Vec<Pattern>,
    keep: Option<u64>,
    options: &Options,
    stop: &Stop,
) -> Result<Tail, Stopped> {
    let meter = Meter::new(options.memory);
    let all = patterns::between(steps, goals, &meter, stop)?;
    let (mut done, total) = (0, all[1..].iter().map(|patterns| patterns.len() as u64).sum());
    let threads = options
        .threads
        .get()
        .min(all.iter().map(|patterns| patterns.len()).max().unwrap_or(0) / (SHARE * CHUNK))
        .max(1);
    let tables = (options.memory / 16 / threads as u64).min(TABLES) as usize;
    let mut gatherers: Vec<_> = (0..threads).map(|_| Gatherer::new(tables)).collect();
    let mut all = all.into_iter();
    let empty_pairing_once = Chunk { words: meter.hold(vec![1, 0, 1])?, starts: meter.hold(vec![0, 3])? };
    let first = all.next().expect("there is a layer before the first step");
    let mut layer = Layer { patterns: first, chunks: vec![Some(empty_pairing_once)] };
    let (mut kept, mut kept_bytes) = (VecDeque::<Layer>::new(), 0);
    for (now, (step, targets)) in steps.iter().zip(all).enumerate() {
        kept_bytes += layer.bytes();
        while kept_bytes > keep.unwrap_or(0)
            && let Some(oldest) = kept.pop_front()
        {
            kept_bytes -= oldest.bytes();
        }
        let keeps = keep.is_some_and(|room| kept_bytes <= room || now + 1 == steps.len());
        gatherers.iter_mut().for_each(Gatherer::begin_step);
        let mut chunks = Vec::new();
        for wave in targets.chunks(WAVE * CHUNK * threads) {
            if !keeps {
                free_before(step, &mut layer, step.take_back(wave[0]));
            }
            stop.report("counting", done, Some(total));
            chunks.extend(gather((step, &layer), wave, &mut gatherers, &meter, stop)?);
            done += wave.len() as u64;
        }
        let old = std::mem::replace(&mut layer, Layer { patterns: Patterns::clone(&targets), chunks });
        if keeps { kept.push_back(old) } else { kept_bytes = 0 }
    }
    kept.push_back(layer);
    Ok(Tail(kept))
}

/// Frees the chunks that lead to no pattern from `target` on.
fn free_before(step: &Step, layer: &mut Layer, target: Pattern) {
    let (lowest, beyond) = (u128::from(target), u128::from(step.finished()) / 2 * 3);
    for (chunk, patterns) in layer.chunks.iter_mut().zip(layer.patterns.chunks(CHUNK)) {
        let (first, last) = (u128::from(patterns[0]), u128::from(patterns[patterns.len() - 1]));
        let mut deltas = step.choices.iter().map(|choice| u128::from(choice.delta));
        chunk.take_if(|_| !deltas.any(|delta| last + delta >= lowest && first + delta < beyond));
    }
}

fn gather(
    from: (&Step, &Layer),
    targets: &[Pattern],
    gatherers: &mut [Gatherer],
    meter: &Meter,
    stop: &Stop,
) -> Result<Vec<Option<Chunk>>, Stopped> {
    let mut chunks: Vec<_> = targets.chunks(CHUNK).map(|_| None).collect();
    let helpers = (chunks.len() / SHARE).saturating_sub(1);
    let jobs = Mutex::new(targets.chunks(CHUNK).zip(&mut chunks));
    let work = |gatherer: &mut Gatherer| {
        let (mut words, next) = (Vec::new(), || jobs.lock().ok()?.next());
        while let Some((targets, chunk)) = next() {
            stop.check()?;
            let starts = gatherer.chunk(from, targets, &mut words, meter, stop)?;
            *chunk = Some(Chunk { words: meter.hold(words.clone())?, starts: meter.hold(starts)? });
        }
        Ok(())
    };
    let (own, others) = gatherers.split_at_mut(1);
    std::thread::scope(|scope| {
        // The jobs of a thread that cannot be started fall to the others.
        let start = |gatherer| std::thread::Builder::new().spawn_scoped(scope, || work(gatherer)).ok();
        let started: Vec<_> = others.iter_mut().take(helpers).filter_map(start).collect();
        work(&mut own[0])?;
        started
            .into_iter()
            .try_for_each(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })?;
    Ok(chunks)
}
