//! A bit for each square at each step, with a trail, and the rule that a step has one square and a square one step.

use std::ops::Range;

use ktour_problem::Vertex;
use ktour_stop::{Stop, Stopped};

use super::store::Conflict;

pub(super) struct Domains {
    /// The words in a square's domain.
    width: usize,
    words: Vec<u64>,
    /// The words of each domain outside which it is empty for good.
    spans: Vec<Range<usize>>,
    sizes: Vec<u32>,
    /// Empty until the first fixed point. Most bits go before that, and are neither tallied nor trailed one by one.
    holders: Vec<Holders>,
    /// A square, one of its words, and the bits that it lost.
    trail: Vec<(Vertex, u32, u64)>,
    /// The squares that are down to one step, and the steps that are down to one square or none.
    settled: Vec<Vertex>,
    scarce: Vec<u32>,
    changed: Vec<Vertex>,
}

/// The squares that a step may fall on.
#[derive(Clone, Copy, Default)]
struct Holders {
    count: u32,
    /// Their exclusive or, which names the last one left.
    mixed: Vertex,
}

fn bits(index: usize, word: u64) -> impl Iterator<Item = usize> {
    let nonzero = |word: u64| Some(word).filter(|&word| word != 0);
    std::iter::successors(nonzero(word), move |word| nonzero(word & (word - 1)))
        .map(move |word| 64 * index + word.trailing_zeros() as usize)
}

impl Domains {
    /// `len` squares, of which `clues` have their steps. With `colours`, each other square has every second step.
    pub fn new(len: usize, clues: &[(usize, Vertex)], colours: Option<&[bool]>, stop: &Stop) -> Result<Self, Stopped> {
        const EVEN: u64 = 0x5555_5555_5555_5555;
        let width = len.div_ceil(64);
        let mut free = vec![u64::MAX; width];
        free[width - 1] >>= 64 * width - len;
        let mut given = vec![None; len];
        for &(step, vertex) in clues {
            free[step / 64] &= !(1 << (step % 64));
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
                row[index] = given[vertex].map_or(free[index] & parity(vertex), |step| 1 << (step % 64));
            }
            sizes.push(row[span.clone()].iter().map(|word| word.count_ones()).sum());
            spans.push(span);
        }
        let (holders, trail, settled, scarce, changed) = Default::default();
        Ok(Self { width, words, spans, sizes, holders, trail, settled, scarce, changed })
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

    /// Of the steps in one word, those that `vertex` can come just before, and just after. A vertex past the squares
    /// is the outside of an open tour, which comes before the first step and after the last.
    #[inline]
    pub fn beside(&self, vertex: Vertex, index: usize, closed: bool) -> (u64, u64) {
        let (is_first, is_last, top) = (index == 0, index + 1 == self.width, (self.len() - 1) % 64);
        let Some(row) = self.words.get(vertex as usize * self.width..(vertex as usize + 1) * self.width) else {
            return (u64::from(is_first), u64::from(is_last) << top);
        };
        let lower = if is_first { row[self.width - 1] >> top & u64::from(closed) } else { row[index - 1] >> 63 };
        let higher = if is_last { (row[0] & u64::from(closed)) << top } else { row[index + 1] << 63 };
        (row[index] << 1 | lower, row[index] >> 1 | higher)
    }

    /// Takes the steps of `mask` from one word, and says whether it had any.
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
        if !self.holders.is_empty() {
            self.trail.push((vertex, index as u32, lost));
            self.settled.extend((*size == 1).then_some(vertex));
            for step in bits(index, lost) {
                let holders = &mut self.holders[step];
                *holders = Holders { count: holders.count - 1, mixed: holders.mixed ^ vertex };
                if holders.count == 1 {
                    self.scarce.push(step as u32);
                }
            }
        }
        if *size == 0 { Err(Conflict(vertex)) } else { Ok(true) }
    }

    /// A square that has lost steps since it was last returned.
    #[inline]
    pub fn pop_changed(&mut self) -> Option<Vertex> {
        self.changed.pop()
    }

    /// Begins to tally and to trail, and says whether it had not yet.
    pub fn start_tally(&mut self) -> Result<bool, Conflict> {
        if !self.holders.is_empty() {
            return Ok(false);
        }
        let mut holders = vec![Holders::default(); self.len()];
        for vertex in 0..self.len() as Vertex {
            let (Some(first), old) = (self.steps(vertex).next(), self.span(vertex)) else {
                return Err(Conflict(vertex));
            };
            let mut last = old.start;
            for step in self.steps(vertex) {
                holders[step] = Holders { count: holders[step].count + 1, mixed: holders[step].mixed ^ vertex };
                last = step / 64;
            }
            self.spans[vertex as usize] = first / 64..last + 1;
            self.settled.extend((self.size(vertex) == 1).then_some(vertex));
        }
        self.scarce.extend((0..).zip(&holders).filter(|(_, holders)| holders.count <= 1).map(|(step, _)| step));
        self.holders = holders;
        Ok(true)
    }

    /// A step that only one square can take is its own, and a square's only step is no other's.
    #[inline]
    pub fn all_different(&mut self) -> Result<(), Conflict> {
        loop {
            if let Some(step) = self.scarce.pop() {
                let (Holders { count, mixed: owner }, step) = (self.holders[step as usize], step as usize);
                if count == 0 {
                    return Err(Conflict(self.trail.last().map_or(0, |change| change.0)));
                }
                for index in self.span(owner) {
                    self.remove(owner, index, !(u64::from(index == step / 64) << (step % 64)))?;
                }
            } else if let Some(owner) = self.settled.pop() {
                let step = self.steps(owner).next().ok_or(Conflict(owner))?;
                for other in (0..self.len() as Vertex).filter(|&other| other != owner) {
                    if self.holders[step].count == 1 {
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

    pub fn undo(&mut self, mark: usize) {
        self.settled.clear();
        self.scarce.clear();
        self.changed.clear();
        for (vertex, index, lost) in self.trail.drain(mark..) {
            self.words[vertex as usize * self.width + index as usize] |= lost;
            self.sizes[vertex as usize] += lost.count_ones();
            for step in bits(index as usize, lost) {
                let holders = &mut self.holders[step];
                *holders = Holders { count: holders.count + 1, mixed: holders.mixed ^ vertex };
            }
        }
    }
}
