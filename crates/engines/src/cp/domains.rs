//! The domains of the step variables, a bitset for each square, with their trail and the all-different constraint.

use std::ops::Range;

use ktour_problem::Vertex;
use ktour_stop::{Stop, Stopped};

use super::edges::Conflict;

pub(super) struct StepDomains {
    /// The words in a square's domain.
    width: usize,
    words: Vec<u64>,
    /// For each domain, the range of words outside which it was empty at the root.
    spans: Vec<Range<usize>>,
    sizes: Vec<u32>,
    /// For each step, the squares that can have it. This is empty until the first fixed point, because most values
    /// are removed before that, and need be neither counted nor trailed.
    candidates: Vec<StepCandidates>,
    /// Each removal: the square, the index of the word, and the bits removed.
    trail: Vec<(Vertex, u32, u64)>,
    /// The queues of all-different: squares with one step left, and steps with at most one square left.
    fixed_squares: Vec<Vertex>,
    scarce_steps: Vec<u32>,
    changed: Vec<Vertex>,
}

/// A step, counted from 0, on a square.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    pub step: usize,
    pub vertex: Vertex,
}

/// The squares that a step may fall on.
#[derive(Clone, Copy, Default)]
struct StepCandidates {
    count: u32,
    /// The exclusive or of the squares, which is the square itself once only one is left.
    xor: Vertex,
}

impl StepCandidates {
    /// Adds a square with `change` 1, or removes it with -1.
    #[inline]
    fn toggle(&mut self, vertex: Vertex, change: i32) {
        *self = Self { count: self.count.wrapping_add_signed(change), xor: self.xor ^ vertex };
    }
}

/// The steps that word number `index` of a domain holds.
fn bits(index: usize, word: u64) -> impl Iterator<Item = usize> {
    crate::bits::bits(word).map(move |bit| 64 * index + bit)
}

impl StepDomains {
    /// The domains of `len` squares, of which `clues` fix some. With `colours`, each other square gets only the steps of
    /// its own parity.
    pub fn new(len: usize, clues: &[(usize, Vertex)], colours: Option<&[bool]>, stop: &Stop) -> Result<Self, Stopped> {
        const EVEN: u64 = 0x5555_5555_5555_5555;
        let width = len.div_ceil(64);
        let mut unclued = vec![u64::MAX; width];
        unclued[width - 1] >>= 64 * width - len;
        let mut given = vec![None; len];
        for &(step, vertex) in clues {
            unclued[step / 64] &= !(1 << (step % 64));
            given[vertex as usize] = Some(step);
        }
        let parity = |vertex: usize| match colours.zip(clues.first()) {
            Some((colours, &(step, at))) if (colours[vertex] == colours[at as usize]) == (step % 2 == 0) => EVEN,
            Some(_) => !EVEN,
            None => u64::MAX,
        };
        let (mut words, mut spans, mut sizes) = (vec![0; len * width], Vec::new(), Vec::new());
        for (vertex, row) in words.chunks_mut(width).enumerate() {
            stop.check_at(vertex * 64)?;
            let span = given[vertex].map_or(0..width, |step| step / 64..step / 64 + 1);
            for index in span.clone() {
                row[index] = given[vertex].map_or(unclued[index] & parity(vertex), |step| 1 << (step % 64));
            }
            sizes.push(row[span.clone()].iter().map(|word| word.count_ones()).sum());
            spans.push(span);
        }
        let (candidates, trail, fixed_squares, scarce_steps, changed) = Default::default();
        Ok(Self { width, words, spans, sizes, candidates, trail, fixed_squares, scarce_steps, changed })
    }

    /// The number of squares, and of steps.
    pub fn len(&self) -> usize {
        self.sizes.len()
    }

    #[inline]
    pub fn size(&self, vertex: Vertex) -> u32 {
        self.sizes[vertex as usize]
    }

    #[inline]
    pub fn span(&self, vertex: Vertex) -> Range<usize> {
        self.spans[vertex as usize].clone()
    }

    #[inline]
    pub fn word(&self, vertex: Vertex, index: usize) -> u64 {
        self.words[vertex as usize * self.width + index]
    }

    pub fn steps(&self, vertex: Vertex) -> impl Iterator<Item = usize> + '_ {
        self.span(vertex).flat_map(move |index| bits(index, self.word(vertex, index)))
    }

    /// How many squares a step can fall on. Like the next two methods, this needs the first fixed point.
    #[inline]
    pub fn candidate_count(&self, step: usize) -> u32 {
        self.candidates[step].count
    }

    pub fn candidates(&self, step: usize) -> impl Iterator<Item = Vertex> + '_ {
        let has_step = move |&vertex: &Vertex| self.word(vertex, step / 64) >> (step % 64) & 1 == 1;
        (0..self.len() as Vertex).filter(has_step).take(self.candidate_count(step) as usize)
    }

    /// The square of a step, if only one is left.
    pub fn square(&self, step: usize) -> Option<Vertex> {
        Some(self.candidates[step]).filter(|candidates| candidates.count == 1).map(|candidates| candidates.xor)
    }

    /// The steps in one word that `vertex` can come just before, and just after. A vertex numbered after the squares
    /// is the outside of an open tour, which comes before the first step and after the last.
    #[inline]
    pub fn shifted(&self, vertex: Vertex, index: usize, closed: bool) -> (u64, u64) {
        let (is_first, is_last, top) = (index == 0, index + 1 == self.width, (self.len() - 1) % 64);
        let Some(row) = self.words.get(vertex as usize * self.width..(vertex as usize + 1) * self.width) else {
            return (u64::from(is_first), u64::from(is_last) << top);
        };
        let lower = if is_first { row[self.width - 1] >> top & u64::from(closed) } else { row[index - 1] >> 63 };
        let higher = if is_last { (row[0] & u64::from(closed)) << top } else { row[index + 1] << 63 };
        (row[index] << 1 | lower, row[index] >> 1 | higher)
    }

    /// Removes the steps of `mask` from one word of a domain, and returns whether it had any.
    #[inline]
    pub fn remove(&mut self, vertex: Vertex, index: usize, mask: u64) -> Result<bool, Conflict> {
        let word = &mut self.words[vertex as usize * self.width + index];
        let lost = *word & mask;
        if lost == 0 {
            return Ok(false);
        }
        *word ^= lost;
        let size = &mut self.sizes[vertex as usize];
        *size -= lost.count_ones();
        if self.changed.last() != Some(&vertex) {
            self.changed.push(vertex);
        }
        if !self.candidates.is_empty() {
            self.trail.push((vertex, index as u32, lost));
            self.fixed_squares.extend((*size == 1).then_some(vertex));
            for step in bits(index, lost) {
                let candidates = &mut self.candidates[step];
                candidates.toggle(vertex, -1);
                if candidates.count == 1 {
                    self.scarce_steps.push(step as u32);
                }
            }
        }
        if *size == 0 { Err(Conflict(vertex)) } else { Ok(true) }
    }

    /// Removes every other step from the square's domain.
    pub fn place(&mut self, Placement { step, vertex }: Placement) -> Result<(), Conflict> {
        let others = |index| !(u64::from(index == step / 64) << (step % 64));
        self.span(vertex).try_for_each(|index| self.remove(vertex, index, others(index)).map(drop))
    }

    /// Removes the step from the square's domain.
    pub fn forbid(&mut self, Placement { step, vertex }: Placement) -> Result<(), Conflict> {
        self.remove(vertex, step / 64, 1 << (step % 64)).map(drop)
    }

    /// A square that has lost steps since it was last returned.
    #[inline]
    pub fn pop_changed(&mut self) -> Option<Vertex> {
        self.changed.pop()
    }

    /// Starts to count each step's candidates and to trail removals. Returns `false` if that has started already.
    pub fn start_counting(&mut self) -> Result<bool, Conflict> {
        if !self.candidates.is_empty() {
            return Ok(false);
        }
        let mut candidates = vec![StepCandidates::default(); self.len()];
        for vertex in 0..self.len() as Vertex {
            let (Some(first), old) = (self.steps(vertex).next(), self.span(vertex)) else {
                return Err(Conflict(vertex));
            };
            let mut last = old.start;
            for step in self.steps(vertex) {
                candidates[step].toggle(vertex, 1);
                last = step / 64;
            }
            self.spans[vertex as usize] = first / 64..last + 1;
            self.fixed_squares.extend((self.size(vertex) == 1).then_some(vertex));
        }
        self.scarce_steps
            .extend((0..).zip(&candidates).filter(|(_, candidates)| candidates.count <= 1).map(|(step, _)| step));
        self.candidates = candidates;
        Ok(true)
    }

    /// Gives a step to its only candidate, and removes the step of a fixed square from the other domains.
    #[inline]
    pub fn all_different(&mut self) -> Result<(), Conflict> {
        loop {
            if let Some(step) = self.scarce_steps.pop() {
                let (StepCandidates { count, xor: owner }, step) = (self.candidates[step as usize], step as usize);
                if count == 0 {
                    return Err(Conflict(self.trail.last().map_or(0, |removal| removal.0)));
                }
                self.place(Placement { step, vertex: owner })?;
            } else if let Some(owner) = self.fixed_squares.pop() {
                let step = self.steps(owner).next().ok_or(Conflict(owner))?;
                for other in (0..self.len() as Vertex).filter(|&other| other != owner) {
                    if self.candidates[step].count == 1 {
                        break;
                    }
                    self.remove(other, step / 64, 1 << (step % 64))?;
                }
            } else {
                return Ok(());
            }
        }
    }

    pub fn trail_len(&self) -> usize {
        self.trail.len()
    }

    pub fn backtrack(&mut self, trail_len: usize) {
        self.fixed_squares.clear();
        self.scarce_steps.clear();
        self.changed.clear();
        for (vertex, index, lost) in self.trail.drain(trail_len..) {
            self.words[vertex as usize * self.width + index as usize] |= lost;
            self.sizes[vertex as usize] += lost.count_ones();
            bits(index as usize, lost).for_each(|step| self.candidates[step].toggle(vertex, 1));
        }
    }
}
