//! The vertices that a part shares with the rest of the graph, and how many edges a cycle can give each in the part.

use std::f64::consts::SQRT_2;
use std::ops::RangeInclusive;

use ktour_problem::Vertex;

/// A count of edges at a vertex.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Edges {
    pub all: i32,
    pub forced: i32,
}

/// A vertex of a part.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Post {
    pub vertex: Vertex,
    pub inside: Edges,
    pub total: Edges,
}

impl Post {
    /// The numbers of edges in the part that leave the rest of the graph able to make up two.
    pub fn degrees(&self) -> RangeInclusive<i32> {
        let Self { inside, total, .. } = self;
        inside.forced.max(2 - (total.all - inside.all))..=inside.all.min(2 - (total.forced - inside.forced))
    }

    fn is_finished(&self) -> bool {
        self.inside.all == self.total.all
    }

    fn plus(mut self, other: &Self) -> Self {
        self.inside.all += other.inside.all;
        self.inside.forced += other.inside.forced;
        self
    }
}

/// Every two ends of paths double the pairings that a table keeps.
fn weight(degree: i32) -> f64 {
    if degree == 1 { SQRT_2 } else { 1.0 }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Border {
    /// By ascending vertex.
    pub posts: Vec<Post>,
    /// How many more vertices the part has.
    pub finished: usize,
}

/// A vertex of either of two parts.
pub(crate) struct Meeting {
    /// As a vertex of their union.
    pub post: Post,
    /// Its place in the border of each.
    pub places: [Option<usize>; 2],
}

impl Border {
    /// The vertices of both borders, ascending.
    fn meet<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Meeting> + 'a {
        let (mut i, mut j) = (0, 0);
        std::iter::from_fn(move || {
            let (post, places) = match (self.posts.get(i), other.posts.get(j)) {
                (Some(a), Some(b)) if a.vertex == b.vertex => (a.plus(b), [Some(i), Some(j)]),
                (Some(a), b) if b.is_none_or(|b| a.vertex < b.vertex) => (*a, [Some(i), None]),
                (_, b) => (*b?, [None, Some(j)]),
            };
            i += usize::from(places[0].is_some());
            j += usize::from(places[1].is_some());
            Some(Meeting { post, places })
        })
    }

    /// The vertices of both borders: first the border of the union, in its order, and then those that it finishes.
    pub fn meetings(&self, other: &Self) -> Vec<Meeting> {
        let mut meetings: Vec<_> = self.meet(other).collect();
        meetings.sort_by_key(|meeting| meeting.post.is_finished());
        meetings
    }

    pub fn union(&self, other: &Self) -> Self {
        let mut union = Self { posts: Vec::new(), finished: self.finished + other.finished };
        for Meeting { post, .. } in self.meet(other) {
            if post.is_finished() { union.finished += 1 } else { union.posts.push(post) }
        }
        union
    }

    /// In proportion to the most rows that the part's table can have.
    pub fn size(&self) -> f64 {
        self.posts.iter().map(|post| post.degrees().map(weight).sum::<f64>()).product()
    }

    /// In proportion to the most pairs of rows that fit together in a join of the two tables.
    pub fn join_size(&self, other: &Self) -> f64 {
        let ways = |Meeting { post, places }| {
            let [Some(i), Some(j)] = places else { return post.degrees().map(weight).sum::<f64>() };
            let pairs = self.posts[i].degrees().flat_map(|a| other.posts[j].degrees().map(move |b| (a, b)));
            pairs.filter(|(a, b)| post.degrees().contains(&(a + b))).map(|(a, b)| weight(a) * weight(b)).sum()
        };
        self.meet(other).map(ways).product()
    }
}
