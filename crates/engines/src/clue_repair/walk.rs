//! The router's state: a walk that makes only legal moves and meets the clues in order.
//!
//! Each stretch is a doubly linked list of visits, so its length can change. The walk is a tour once it has no
//! [`Fault`].

use fastrand::Rng;
use ktour_graph::Graph;
use ktour_problem::Vertex;

use super::stretch::Outline;

/// One visit of the walk to a square. The two ends of each stretch are visits too, and are never removed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Visit(u32);

/// A direction along a stretch.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Before,
    After,
}

impl Side {
    pub fn random(rng: &mut Rng) -> Self {
        if rng.bool() { Self::Before } else { Self::After }
    }

    #[inline]
    pub fn opposite(self) -> Self {
        if self == Self::Before { Self::After } else { Self::Before }
    }
}

/// What keeps the walk from being a tour.
#[derive(Clone, Copy)]
pub(super) enum Fault {
    /// This square has no visit.
    Missed(Vertex),
    /// This square has several.
    Shared(Vertex),
    /// The stretch of this index is too long or too short.
    Length(usize),
}

#[derive(Clone, Copy)]
struct Link {
    /// The square, which is [`FREE_END`] at an end that has no clue.
    vertex: Vertex,
    /// The visit on each side. Beyond an end there is only that end itself.
    sides: [Visit; 2],
    stretch: u32,
    /// Its place among the members of the stretch.
    rank: u32,
}

const FREE_END: Vertex = Vertex::MAX;

/// An entry in the journal.
enum Change {
    Inserted(Visit),
    Removed { after: Visit, vertex: Vertex },
}

pub(super) struct ElasticWalk<'a> {
    pub graph: &'a Graph,
    pub outline: Outline,
    /// The ends of stretch `s` come first, at `2s` and `2s + 1`.
    links: Vec<Link>,
    /// The removed visits. The last is used again first, so a rollback gives each visit its old name.
    spare: Vec<Visit>,
    /// The visits to each square, oldest first.
    visits: Vec<Vec<Visit>>,
    /// The visits of each stretch, without its ends, in no order.
    members: Vec<Vec<Visit>>,
    /// Every square and stretch that has a fault, and perhaps others. Stretches are numbered after the squares.
    suspects: Vec<u32>,
    is_suspect: Vec<bool>,
    /// The changes since the checkpoint, and the squares that they may have left shared.
    journal: Vec<Change>,
    newly_shared: Vec<Vertex>,
}

impl<'a> ElasticWalk<'a> {
    /// A walk whose stretches are empty. Their ends need not be a move apart, so each must be routed first.
    pub fn new(graph: &'a Graph, outline: Outline) -> Self {
        let (mut links, mut visits) = (Vec::new(), vec![Vec::new(); graph.len()]);
        for (index, stretch) in (0..).zip(&outline.stretches) {
            let sides = [Visit(2 * index), Visit(2 * index + 1)];
            for (visit, end) in sides.into_iter().zip([Some(stretch.from), stretch.to]) {
                links.push(Link { vertex: end.unwrap_or(FREE_END), sides, stretch: index, rank: 0 });
                end.into_iter().for_each(|clue| visits[clue as usize].push(visit));
            }
        }
        let (members, count) = (vec![Vec::new(); outline.stretches.len()], graph.len() + outline.stretches.len());
        let suspects = (0..count as u32).filter(|&at| outline.is_clue.get(at as usize) != Some(&true)).collect();
        let (spare, journal, newly_shared) = Default::default();
        let is_suspect = vec![true; count];
        Self { graph, outline, links, spare, visits, members, suspects, is_suspect, journal, newly_shared }
    }

    /// The square of a visit, unless it is a free end.
    #[inline]
    pub fn vertex(&self, visit: Visit) -> Option<Vertex> {
        Some(self.links[visit.0 as usize].vertex).filter(|&vertex| vertex != FREE_END)
    }

    #[inline]
    pub fn beside(&self, visit: Visit, side: Side) -> Visit {
        self.links[visit.0 as usize].sides[side as usize]
    }

    #[inline]
    pub fn stretch(&self, visit: Visit) -> usize {
        self.links[visit.0 as usize].stretch as usize
    }

    #[inline]
    pub fn is_end(&self, visit: Visit) -> bool {
        (visit.0 as usize) < 2 * self.members.len()
    }

    /// The end at the clue that a stretch leaves.
    pub fn start(&self, stretch: usize) -> Visit {
        Visit(2 * stretch as u32)
    }

    /// The visits on one side of `visit`, up to the end of its stretch and without that end.
    #[inline]
    pub fn onward(&self, visit: Visit, side: Side) -> impl Iterator<Item = Visit> + '_ {
        std::iter::successors(Some(self.beside(visit, side)), move |&at| Some(self.beside(at, side)))
            .take_while(|&at| !self.is_end(at))
    }

    /// The squares of a stretch in order.
    pub fn squares(&self, stretch: usize) -> impl Iterator<Item = Vertex> + '_ {
        self.onward(self.start(stretch), Side::After).filter_map(|visit| self.vertex(visit))
    }

    /// The visits to a square, oldest first. Those to a clue are the ends of stretches.
    #[inline]
    pub fn visits(&self, vertex: Vertex) -> &[Visit] {
        &self.visits[vertex as usize]
    }

    /// A visit of a stretch, which may be its start.
    pub fn random_visit(&self, stretch: usize, rng: &mut Rng) -> Visit {
        let members = &self.members[stretch];
        members.get(rng.usize(..=members.len())).copied().unwrap_or(self.start(stretch))
    }

    /// Whether `visit` may stand next to a visit to `vertex`.
    #[inline]
    pub fn can_join(&self, vertex: Vertex, visit: Visit) -> bool {
        self.vertex(visit).is_none_or(|other| self.graph.neighbours(vertex).contains(&other))
    }

    /// By how many steps a stretch is too long.
    #[inline]
    pub fn excess(&self, stretch: usize) -> i64 {
        self.members[stretch].len() as i64 - self.outline.stretches[stretch].len as i64
    }

    /// Adds a visit to `vertex`, which has no clue, on one side of `visit`.
    pub fn insert(&mut self, visit: Visit, side: Side, vertex: Vertex) -> Visit {
        let (stretch, other) = (self.stretch(visit), self.beside(visit, side));
        let new = self.spare.pop().unwrap_or(Visit(self.links.len() as u32));
        let link = Link { vertex, sides: [new; 2], stretch: stretch as u32, rank: self.members[stretch].len() as u32 };
        match self.links.get_mut(new.0 as usize) {
            Some(old) => *old = link,
            None => self.links.push(link),
        }
        self.connect(visit, side, new);
        self.connect(new, side, other);
        self.members[stretch].push(new);
        self.visits[vertex as usize].push(new);
        self.newly_shared.extend((self.visits(vertex).len() > 1).then_some(vertex));
        self.record(Change::Inserted(new), vertex, stretch);
        new
    }

    /// Removes a visit that is not an end.
    pub fn remove(&mut self, visit: Visit) {
        let Link { vertex, sides: [before, after], stretch, rank } = self.links[visit.0 as usize];
        self.connect(before, Side::After, after);
        let members = &mut self.members[stretch as usize];
        members.swap_remove(rank as usize);
        if let Some(moved) = members.get(rank as usize) {
            self.links[moved.0 as usize].rank = rank;
        }
        self.visits[vertex as usize].retain(|&other| other != visit);
        self.spare.push(visit);
        self.record(Change::Removed { after: before, vertex }, vertex, stretch as usize);
    }

    /// Removes all the visits of a stretch.
    pub fn rip_up(&mut self, stretch: usize) {
        while let Some(&visit) = self.members[stretch].last() {
            self.remove(visit);
        }
    }

    /// Reverses the visits from the one beside `pivot` up to `last`. This cannot be rolled back.
    pub fn reverse(&mut self, pivot: Visit, side: Side, last: Visit) {
        let (first, beyond) = (self.beside(pivot, side), self.beside(last, side));
        let mut at = first;
        while at != beyond {
            self.links[at.0 as usize].sides.reverse();
            at = self.beside(at, side.opposite());
        }
        self.connect(pivot, side, last);
        self.connect(first, side, beyond);
    }

    fn connect(&mut self, visit: Visit, side: Side, other: Visit) {
        self.links[visit.0 as usize].sides[side as usize] = other;
        self.links[other.0 as usize].sides[side.opposite() as usize] = visit;
    }

    fn record(&mut self, change: Change, vertex: Vertex, stretch: usize) {
        self.journal.push(change);
        for suspect in [vertex as usize, self.visits.len() + stretch] {
            if !std::mem::replace(&mut self.is_suspect[suspect], true) {
                self.suspects.push(suspect as u32);
            }
        }
    }

    /// Makes the walk as it stands the one that [`ElasticWalk::roll_back`] returns to.
    pub fn checkpoint(&mut self) {
        self.journal.clear();
        self.newly_shared.clear();
    }

    pub fn roll_back(&mut self) {
        for index in (0..self.journal.len()).rev() {
            match self.journal[index] {
                Change::Inserted(visit) => self.remove(visit),
                Change::Removed { after, vertex } => _ = self.insert(after, Side::After, vertex),
            }
        }
        self.checkpoint();
    }

    /// A random square that has gained a visit since the checkpoint, and is shared.
    pub fn random_newly_shared(&mut self, rng: &mut Rng) -> Option<Vertex> {
        self.newly_shared.retain(|&vertex| self.visits[vertex as usize].len() > 1);
        rng.choice(&self.newly_shared).copied()
    }

    /// A random fault, unless the walk is a tour.
    pub fn random_fault(&mut self, rng: &mut Rng) -> Option<Fault> {
        loop {
            let pick = rng.choice(0..self.suspects.len())?;
            let suspect = self.suspects[pick];
            match (suspect as usize).checked_sub(self.visits.len()) {
                Some(stretch) if self.excess(stretch) != 0 => return Some(Fault::Length(stretch)),
                None if self.visits(suspect).is_empty() => return Some(Fault::Missed(suspect)),
                None if self.visits(suspect).len() > 1 => return Some(Fault::Shared(suspect)),
                _ => self.is_suspect[self.suspects.swap_remove(pick) as usize] = false,
            }
        }
    }
}
