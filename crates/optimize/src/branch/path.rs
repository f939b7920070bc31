//! A path that grows and shrinks at one end. It refuses a step that breaks a rule, or that leaves a clue out of reach.

use ktour_problem::Vertex;

use crate::instance::{Goal, Instance, NONE};

/// Clues prune by distance only if the table of distances from all of them has at most this many entries.
const MAX_DISTANCES: usize = 1 << 22;

pub(super) struct PartialPath<'a> {
    instance: &'a Instance,
    pub squares: Vec<Vertex>,
    /// The squares on the path, and any that are barred from it.
    pub taken: Vec<bool>,
    /// How many of each square's neighbours are not taken.
    pub free: Vec<u32>,
    /// For each square, the far ends of the edges that the answer must have: forced edges, the moves made, and their
    /// images.
    drawn: Vec<[Vertex; 2]>,
    /// Those edges in the order in which they were drawn, for undoing.
    drawn_log: Vec<(Vertex, Vertex)>,
    /// The length of the log before each step.
    marks: Vec<usize>,
    /// Whether the forced moves fit together, and so do the clues.
    is_consistent: bool,
    /// The step that a clue gives each square, or 0.
    due: Vec<u32>,
    /// For each square, the one before it in the order, or [`NONE`].
    earlier: Vec<Vertex>,
    /// For each clue, how far each square is from it.
    distances: Vec<Vec<u32>>,
}

impl<'a> PartialPath<'a> {
    pub fn new(instance: &'a Instance) -> Self {
        let count = instance.count as usize;
        let clues = if count * instance.clues.len() <= MAX_DISTANCES { &instance.clues[..] } else { &[] };
        let mut path = Self {
            instance,
            squares: Vec::new(),
            taken: vec![false; count],
            free: (0..instance.count).map(|square| instance.around(square).len() as u32).collect(),
            drawn: vec![[NONE; 2]; count],
            drawn_log: Vec::new(),
            marks: Vec::new(),
            is_consistent: true,
            due: vec![0; count],
            earlier: vec![NONE; count],
            distances: clues.iter().map(|&(_, square)| instance.distances_to(square)).collect(),
        };
        instance.clues.iter().for_each(|&(step, square)| path.due[square as usize] = step as u32);
        instance.order.windows(2).for_each(|pair| path.earlier[pair[1] as usize] = pair[0]);
        let mut moves = instance.forced.iter().filter(|&&(a, b)| a < b && b < instance.count);
        path.is_consistent = moves.all(|&(a, b)| instance.graph.adjacent(a, b) && path.draw(a, b));
        // No two given moves leave one square, or enter one.
        let mut heads: Vec<_> = instance.arcs.iter().map(|arc| arc.1).collect();
        heads.sort_unstable();
        path.is_consistent &= instance.arcs.is_sorted_by(|a, b| a.0 < b.0) && heads.is_sorted_by(|a, b| a < b);
        path.is_consistent &=
            instance.clues.iter().zip(1..).all(|(&(step, square), next)| path.can_meet(next, step, square));
        path
    }

    /// Whether a path that is at `square` on `step` is near enough to the clue with this index, and on the right colour
    /// for it. An index past the last clue is always met.
    fn can_meet(&self, clue: usize, step: usize, square: Vertex) -> bool {
        let Some(&(due, target)) = self.instance.clues.get(clue) else { return true };
        let distance = self.distances.get(clue).map_or((square != target).into(), |from| from[square as usize]);
        let fits =
            |colours: &Vec<bool>| (colours[square as usize] == colours[target as usize]) == (due % 2 == step % 2);
        distance as usize <= due - step && self.instance.colours.as_ref().is_none_or(fits)
    }

    /// Draws an edge and its images. Returns `false` if a square would get a third edge, an image is on a hole,
    /// or a move crosses another that it must not.
    fn draw(&mut self, mut a: Vertex, mut b: Vertex) -> bool {
        while !self.drawn[a as usize].contains(&b) {
            let crosses = self.instance.crossed_by(a, b).any(|(c, d)| self.drawn[c as usize].contains(&d));
            if crosses || self.drawn[a as usize][1] != NONE || self.drawn[b as usize][1] != NONE {
                return false;
            }
            for (end, other) in [(a, b), (b, a)] {
                let mates = &mut self.drawn[end as usize];
                mates[usize::from(mates[0] != NONE)] = other;
            }
            self.drawn_log.push((a, b));
            if !self.instance.image.is_empty() {
                (a, b) = (self.instance.image[a as usize], self.instance.image[b as usize]);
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
        let (instance, step, mark) = (self.instance, self.squares.len() + 1, self.drawn_log.len());
        let next_clue = instance.clues.partition_point(|clue| clue.0 < step);
        let is_in_order = self.taken.get(self.earlier[to as usize] as usize) != Some(&false);
        let is_in_time =
            is_in_order && self.can_meet(next_clue, step, to) && [0, step].contains(&(self.due[to as usize] as usize));
        let may_move = |path: &mut Self, from| {
            let given =
                instance.arcs.get(instance.arcs.partition_point(|arc| arc.0 < from)).filter(|arc| arc.0 == from);
            let keeps_arcs = given.is_none_or(|arc| arc.1 == to) && !instance.is_arc(to, from);
            Some(from) != instance.end && instance.leads(from, to) && keeps_arcs && path.draw(from, to)
        };
        if !self.is_consistent || !is_in_time || !self.squares.last().copied().is_none_or(|from| may_move(self, from)) {
            self.erase_to(mark);
            return false;
        }
        self.marks.push(mark);
        self.squares.push(to);
        self.set_taken(to, true);
        true
    }

    pub fn pop(&mut self) {
        if let Some((last, mark)) = self.squares.pop().zip(self.marks.pop()) {
            self.set_taken(last, false);
            self.erase_to(mark);
        }
    }

    pub fn set_taken(&mut self, square: Vertex, taken: bool) {
        self.taken[square as usize] = taken;
        for &other in self.instance.around(square) {
            let free = &mut self.free[other as usize];
            *free = if taken { *free - 1 } else { *free + 1 };
        }
    }

    /// Appends the squares that may come next, those with the fewest onward moves last.
    pub fn list_candidates(&self, candidates: &mut Vec<Vertex>) {
        let (Some(&last), from) = (self.squares.last(), candidates.len()) else { return };
        candidates.extend(self.instance.around(last).iter().filter(|&&next| !self.taken[next as usize]));
        if self.instance.goal != Goal::Longest {
            // A neighbour with only one onward move must be visited next, unless it can be the last square.
            let may_be_last = |next| match self.instance.end {
                Some(end) => end == next,
                None => !self.instance.is_closed || self.instance.graph.adjacent(next, self.squares[0]),
            };
            let is_urgent = |next: &Vertex| self.free[*next as usize] < 2 && !may_be_last(*next);
            if let Some(next) = candidates[from..].iter().copied().find(is_urgent) {
                candidates.truncate(from);
                candidates.push(next);
            }
        }
        // The order is Warnsdorff's, except that a longest path tries last the squares at which it would have to stop.
        let is_final = |next: Vertex| self.free[next as usize] == 0 || Some(next) == self.instance.end;
        let rank = |next: Vertex| (self.instance.goal == Goal::Longest && is_final(next), self.free[next as usize]);
        candidates[from..].sort_by_key(|&next| std::cmp::Reverse(rank(next)));
    }

    /// Whether the path may be an answer as it is. The verifier still checks it.
    pub fn may_end(&self) -> bool {
        let (instance, len) = (self.instance, self.squares.len());
        let (first, last) = (self.squares[0], self.squares[len - 1]);
        let closes = || len >= 3 && instance.graph.adjacent(last, first) && instance.leads(last, first);
        let is_drawn = instance.is_closed && self.drawn[last as usize].contains(&first);
        instance.end.is_none_or(|end| end == last)
            && (!instance.is_closed || closes())
            && self.drawn_log.len() < len + usize::from(is_drawn)
            && instance.clues.last().is_none_or(|clue| clue.0 <= len)
            && instance.order.last().is_none_or(|&last| self.taken[last as usize])
    }
}
