//! A path that grows and shrinks at one end, and refuses steps that can lead to no answer.

use ktour_problem::Vertex;

use crate::Goal;
use crate::space::{NONE, Space};

/// Clues prune by distance only while a table of them all takes no more entries than this.
const TABLE: usize = 1 << 22;

pub(crate) struct Walk<'a> {
    space: &'a Space,
    pub path: Vec<Vertex>,
    /// The squares on the path, and any that are barred from it.
    pub taken: Vec<bool>,
    /// How many of each square's neighbours are not taken.
    pub free: Vec<u32>,
    /// The moves that the answer is known to have: forced ones, those made, and their images.
    drawn: Vec<[Vertex; 2]>,
    drawn_log: Vec<(Vertex, Vertex)>,
    /// The length of the log before each step.
    marks: Vec<usize>,
    /// Whether the forced moves fit together, and so do the clues.
    is_sound: bool,
    /// The step that a clue gives each square, or 0.
    due: Vec<u32>,
    /// For each clue, how far each square is from it.
    distances: Vec<Vec<u32>>,
}

impl<'a> Walk<'a> {
    pub fn new(space: &'a Space) -> Self {
        let count = space.count as usize;
        let clues = if count * space.clues.len() <= TABLE { &space.clues[..] } else { &[] };
        let mut walk = Self {
            space,
            path: Vec::new(),
            taken: vec![false; count],
            free: (0..space.count).map(|square| space.around(square).len() as u32).collect(),
            drawn: vec![[NONE; 2]; count],
            drawn_log: Vec::new(),
            marks: Vec::new(),
            is_sound: true,
            due: vec![0; count],
            distances: clues.iter().map(|&(_, square)| distances_to(space, square)).collect(),
        };
        space.clues.iter().for_each(|&(step, square)| walk.due[square as usize] = step as u32);
        let mut moves = space.forced.iter().filter(|&&(a, b)| a < b && b < space.count);
        walk.is_sound = moves.all(|&(a, b)| space.graph.adjacent(a, b) && walk.draw(a, b));
        // No two given moves leave one square, or enter one.
        let mut heads: Vec<_> = space.arcs.iter().map(|arc| arc.1).collect();
        heads.sort_unstable();
        walk.is_sound &= space.arcs.is_sorted_by(|a, b| a.0 < b.0) && heads.is_sorted_by(|a, b| a < b);
        walk.is_sound &= space.clues.iter().zip(1..).all(|(&(step, square), next)| walk.can_meet(next, step, square));
        walk
    }

    /// Whether a path that is at `square` on `step` is near enough to a clue, and on the right colour. Past the last clue, it is.
    fn can_meet(&self, clue: usize, step: usize, square: Vertex) -> bool {
        let Some(&(due, target)) = self.space.clues.get(clue) else { return true };
        let distance = self.distances.get(clue).map_or((square != target).into(), |from| from[square as usize]);
        let fits =
            |colours: &Vec<bool>| (colours[square as usize] == colours[target as usize]) == (due % 2 == step % 2);
        distance as usize <= due - step && self.space.colours.as_ref().is_none_or(fits)
    }

    /// Notes a move and its images, and says whether they all fit.
    fn draw(&mut self, mut a: Vertex, mut b: Vertex) -> bool {
        while !self.drawn[a as usize].contains(&b) {
            if self.drawn[a as usize][1] != NONE || self.drawn[b as usize][1] != NONE {
                return false;
            }
            for (end, other) in [(a, b), (b, a)] {
                let mates = &mut self.drawn[end as usize];
                mates[usize::from(mates[0] != NONE)] = other;
            }
            self.drawn_log.push((a, b));
            if !self.space.image.is_empty() {
                (a, b) = (self.space.image[a as usize], self.space.image[b as usize]);
                if a == NONE || b == NONE {
                    return false;
                }
            }
        }
        true
    }

    fn erase_to(&mut self, mark: usize) {
        for (a, b) in self.drawn_log.drain(mark..).rev() {
            for end in [a, b] {
                let mates = &mut self.drawn[end as usize];
                mates[usize::from(mates[1] != NONE)] = NONE;
            }
        }
    }

    /// Steps to a square that is not taken, if the rules allow it.
    pub fn push(&mut self, to: Vertex) -> bool {
        let (space, step, mark) = (self.space, self.path.len() + 1, self.drawn_log.len());
        let next_clue = space.clues.partition_point(|clue| clue.0 < step);
        let is_in_time = self.can_meet(next_clue, step, to) && [0, step].contains(&(self.due[to as usize] as usize));
        let may_move = |walk: &mut Self, from| {
            let given = space.arcs.get(space.arcs.partition_point(|arc| arc.0 < from)).filter(|arc| arc.0 == from);
            let keeps_arcs = given.is_none_or(|arc| arc.1 == to) && !space.is_arc(to, from);
            Some(from) != space.end && space.leads(from, to) && keeps_arcs && walk.draw(from, to)
        };
        if !self.is_sound || !is_in_time || !self.path.last().copied().is_none_or(|from| may_move(self, from)) {
            self.erase_to(mark);
            return false;
        }
        self.marks.push(mark);
        self.path.push(to);
        self.set_taken(to, true);
        true
    }

    pub fn pop(&mut self) {
        if let Some((last, mark)) = self.path.pop().zip(self.marks.pop()) {
            self.set_taken(last, false);
            self.erase_to(mark);
        }
    }

    pub fn set_taken(&mut self, square: Vertex, taken: bool) {
        self.taken[square as usize] = taken;
        for &other in self.space.around(square) {
            let free = &mut self.free[other as usize];
            *free = if taken { *free - 1 } else { *free + 1 };
        }
    }

    /// Appends the squares that may come next, those with the fewest onward moves last.
    pub fn list_steps(&self, steps: &mut Vec<Vertex>) {
        let (Some(&last), from) = (self.path.last(), steps.len()) else { return };
        steps.extend(self.space.around(last).iter().filter(|&&next| !self.taken[next as usize]));
        if self.space.goal != Goal::Longest {
            // A square with one onward move is passed through now or never.
            let may_be_last = |next| match self.space.end {
                Some(end) => end == next,
                None => !self.space.is_closed() || self.space.graph.adjacent(next, self.path[0]),
            };
            let is_urgent = |next: &Vertex| self.free[*next as usize] < 2 && !may_be_last(*next);
            if let Some(next) = steps[from..].iter().copied().find(is_urgent) {
                steps.truncate(from);
                steps.push(next);
            }
        }
        // A path that must stop at a dead end, or at its given end, had better put that off.
        let is_final = |next: Vertex| self.free[next as usize] == 0 || Some(next) == self.space.end;
        let rank = |next: Vertex| (self.space.goal == Goal::Longest && is_final(next), self.free[next as usize]);
        steps[from..].sort_by_key(|&next| std::cmp::Reverse(rank(next)));
    }

    /// Whether the path may be an answer as it is. The verifier has the last word.
    pub fn may_end(&self) -> bool {
        let (space, len) = (self.space, self.path.len());
        let (first, last) = (self.path[0], self.path[len - 1]);
        let closes = || len >= 3 && space.graph.adjacent(last, first) && space.leads(last, first);
        let is_drawn = space.is_closed() && self.drawn[last as usize].contains(&first);
        space.end.is_none_or(|end| end == last)
            && (!space.is_closed() || closes())
            && self.drawn_log.len() < len + usize::from(is_drawn)
            && space.clues.last().is_none_or(|clue| clue.0 <= len)
    }
}

/// The fewest moves from each square to `target`, or [`NONE`].
pub(crate) fn distances_to(space: &Space, target: Vertex) -> Vec<u32> {
    let (mut distances, mut queue) = (vec![NONE; space.count as usize], std::collections::VecDeque::from([target]));
    distances[target as usize] = 0;
    while let Some(to) = queue.pop_front() {
        for &from in space.around(to) {
            if distances[from as usize] == NONE && space.leads(from, to) {
                distances[from as usize] = distances[to as usize] + 1;
                queue.push_back(from);
            }
        }
    }
    distances
}
