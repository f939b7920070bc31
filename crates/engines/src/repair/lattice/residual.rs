//! A maximum 2-matching of a small tile, by Dinic's blocking flows (1970) with a bit-parallel breadth-first search.
//!
//! In the *residual graph*, an unchosen move is an arc from its even square (a *taker*) to its odd one (a *giver*), and
//! a chosen move is an arc the other way. A path from a deficient taker to a deficient giver is augmenting, and
//! flipping it reverses its arcs. The arcs of each direction are a set of bits, so a layer of the search takes a few
//! shifts for every 64 cells. On a knight's tile this is about twice as fast as `push_relabel`, but its time and memory
//! grow with the cells times the depth of the search.

use ktour_graph::Vertex;

use super::cells::{CellGraph, MAX_MOVES};
use crate::bits::bits;
use crate::repair::adjacency::Adjacency;
use crate::repair::factor::Factor;

/// The most cells of a tile for which this method pays.
const MAX_CELLS: usize = 1 << 14;

/// A 2-matching of a tile, with its residual graph. A set of cells is a slice of words, with a bit for each cell.
#[derive(Clone)]
pub(super) struct Residual {
    factor: Factor,
    /// How far a move in each direction changes a cell's number. Directions that the piece lacks have 0.
    offsets: [i32; MAX_MOVES],
    /// The last direction. The opposite of a direction is as far from the last as it is from the first.
    last: usize,
    /// For each cell, a bit for each direction in which there is a neighbour with an arc to the cell.
    arcs: Vec<u8>,
    /// The same, as a set of cells for each direction.
    heads: Vec<u64>,
    givers: Vec<u64>,
    deficient: Vec<u64>,
}

impl Residual {
    /// Whether the tile is small enough, and every move changes colour and has an opposite. Some do not, on a board
    /// that wraps within a move or two.
    pub fn suits(tile: &CellGraph) -> bool {
        let is_plain = |(&[down, across], back): (&[i64; 2], _)| (down + across) % 2 != 0 && back == &[-down, -across];
        tile.vertex_count() <= MAX_CELLS && tile.leaps().iter().zip(tile.leaps().iter().rev()).all(is_plain)
    }

    /// The residual graph of `factor`, which has no pinned edges, in a tile that [suits](Residual::suits).
    pub fn new(tile: &CellGraph, factor: Factor) -> Self {
        let (len, flat) = (tile.vertex_count(), tile.flat_offsets(tile.cols));
        let offsets = std::array::from_fn(|direction| flat.get(direction).map_or(0, |&offset| offset as i32));
        let sets = |count: usize| vec![0; count * len.div_ceil(64)];
        let (arcs, heads, givers, deficient) = (vec![0; len], sets(flat.len()), sets(1), sets(1));
        let mut residual = Self { factor, offsets, last: flat.len().saturating_sub(1), arcs, heads, givers, deficient };
        for vertex in tile.vertices() {
            let is_giver = tile.colour(vertex);
            put(&mut residual.givers, vertex as usize, is_giver);
            residual.note_degree(vertex);
            for direction in bits(tile.moves(vertex)) {
                let is_chosen = residual.factor.uses(vertex, residual.neighbour(vertex, direction));
                residual.put_arc(vertex, direction, is_chosen != is_giver);
            }
        }
        residual
    }

    /// Gives up the edges at a vertex that has these `moves`, and pins it to `mates` instead. If it is then full, it
    /// loses all its arcs. A mate within the tile must be pinned to it in turn.
    pub fn pin(&mut self, vertex: Vertex, moves: u8, mates: [Vertex; 2]) {
        let is_giver = has(&self.givers, vertex as usize);
        for mate in self.factor.mates(vertex) {
            self.factor.unlink(vertex, mate);
            put(&mut self.deficient, mate as usize, true);
        }
        self.factor.pin_to(vertex, mates);
        self.note_degree(vertex);
        for direction in bits(moves) {
            let (other, back) = (self.neighbour(vertex, direction), self.last - direction);
            let exists = (self.arcs[vertex as usize] >> direction | self.arcs[other as usize] >> back) & 1 == 1;
            let stays = exists & (self.factor.lacks(vertex) > 0) & (mates[0] != other);
            self.put_arc(vertex, direction, stays & is_giver);
            self.put_arc(other, back, stays & !is_giver);
        }
    }

    /// Flips augmenting paths until there is none, and gives the 2-matching.
    pub fn maximise(mut self) -> Factor {
        let words = self.givers.len();
        let margin = self.offsets.iter().map(|offset| offset.unsigned_abs() as usize / 64 + 1).max().unwrap_or(0);
        let mut layers = Layers { bits: Vec::new(), words, margin };
        let (mut path, mut sinks) = (Vec::new(), Vec::new());
        loop {
            self.search(&mut layers, &mut sinks);
            if sinks.is_empty() {
                return self.factor;
            }
            for &(sink, depth) in &sinks {
                while self.factor.lacks(sink) > 0 && self.trace_back(sink, depth, &mut layers, &mut path) {
                    self.flip(&path);
                    let (source, _) = path[depth];
                    layers.put(0, source, self.factor.lacks(source) > 0);
                }
            }
        }
    }

    /// Searches breadth-first from all deficient takers, and lists the deficient givers that it reaches with their
    /// depths.
    fn search(&self, layers: &mut Layers, sinks: &mut Vec<(Vertex, usize)>) {
        let Layers { words, margin, .. } = *layers;
        let side =
            |flip: u64| self.deficient.iter().zip(&self.givers).map(move |(lacks, gives)| lacks & (gives ^ flip));
        let mut seen: Vec<_> = side(u64::MAX).collect();
        let sink_count: u32 = side(0).map(u64::count_ones).sum();
        sinks.clear();
        layers.bits.clear();
        layers.bits.resize(words + 2 * margin, 0);
        layers.bits[margin..][..words].copy_from_slice(&seen);
        for depth in 1.. {
            if sinks.len() == sink_count as usize {
                return;
            }
            let start = layers.start(depth);
            layers.bits.resize(start + words + margin, 0);
            let (earlier, next) = layers.bits.split_at_mut(start);
            let next = &mut next[..words];
            for (&offset, heads) in self.offsets.iter().zip(self.heads.chunks_exact(words)) {
                let first = ((start - margin - words) * 64).wrapping_add_signed(offset as isize);
                let (tails, shift) = (&earlier[first / 64..][..=words], first % 64);
                for (word, next) in next.iter_mut().enumerate() {
                    *next |= (tails[word] >> shift | tails[word + 1] << 1 << (63 - shift)) & heads[word];
                }
            }
            let (mut reached, mut reached_sinks) = (0, 0);
            for ((next, seen), deficient) in next.iter_mut().zip(&mut seen).zip(&self.deficient) {
                *next &= !*seen;
                *seen |= *next;
                reached |= *next;
                reached_sinks |= *next & deficient;
            }
            if reached == 0 {
                return;
            } else if reached_sinks != 0 {
                for (word, (next, deficient)) in next.iter().zip(&self.deficient).enumerate() {
                    sinks.extend(bits(next & deficient).map(|bit| ((64 * word + bit) as Vertex, depth)));
                }
            }
        }
    }

    /// Looks depth-first for a path back through the layers, from `sink` to a deficient taker. Each vertex of the
    /// `path` comes with the direction of the next. Dead ends are taken out of their layers.
    fn trace_back(&self, sink: Vertex, depth: usize, layers: &mut Layers, path: &mut Vec<(Vertex, usize)>) -> bool {
        path.clear();
        let mut vertex = sink;
        while path.len() < depth {
            let own = depth - path.len();
            let place = 64 * layers.start(own - 1) + vertex as usize;
            let is_earlier =
                |&direction: &usize| has(&layers.bits, place.wrapping_add_signed(self.offsets[direction] as isize));
            if let Some(direction) = bits(self.arcs[vertex as usize]).find(is_earlier) {
                path.push((vertex, direction));
                vertex = self.neighbour(vertex, direction);
            } else {
                layers.put(own, vertex, false);
                let Some((later, _)) = path.pop() else { return false };
                vertex = later;
            }
        }
        path.push((vertex, 0));
        true
    }

    /// Flips an augmenting path, as [`Residual::trace_back`] gives it.
    fn flip(&mut self, path: &[(Vertex, usize)]) {
        for arc in path.windows(2) {
            let [(head, direction), (tail, _)] = [arc[0], arc[1]];
            self.put_arc(head, direction, false);
            self.put_arc(tail, self.last - direction, true);
        }
        path[1..].chunks_exact(2).for_each(|edge| self.factor.unlink(edge[0].0, edge[1].0));
        path.chunks_exact(2).for_each(|edge| self.factor.link(edge[0].0, edge[1].0));
        self.note_degree(path[0].0);
        self.note_degree(path[path.len() - 1].0);
    }

    #[inline]
    fn neighbour(&self, vertex: Vertex, direction: usize) -> Vertex {
        vertex.wrapping_add_signed(self.offsets[direction])
    }

    /// Adds or removes the arc to `head` from its neighbour in `direction`.
    #[inline]
    fn put_arc(&mut self, head: Vertex, direction: usize, exists: bool) {
        let arcs = &mut self.arcs[head as usize];
        *arcs = *arcs & !(1 << direction) | u8::from(exists) << direction;
        put(&mut self.heads, 64 * direction * self.givers.len() + head as usize, exists);
    }

    #[inline]
    fn note_degree(&mut self, vertex: Vertex) {
        put(&mut self.deficient, vertex as usize, self.factor.lacks(vertex) > 0);
    }
}

/// The cells at each depth of a search, as one set after another.
struct Layers {
    bits: Vec<u64>,
    /// The length of a set.
    words: usize,
    /// The empty words on each side of a set, which no move leads beyond.
    margin: usize,
}

impl Layers {
    /// The first word of a layer.
    #[inline]
    fn start(&self, depth: usize) -> usize {
        self.margin + depth * (self.words + self.margin)
    }

    #[inline]
    fn put(&mut self, depth: usize, vertex: Vertex, is_member: bool) {
        let place = 64 * self.start(depth) + vertex as usize;
        put(&mut self.bits, place, is_member);
    }
}

#[inline]
fn has(set: &[u64], at: usize) -> bool {
    set[at / 64] >> (at % 64) & 1 == 1
}

#[inline]
fn put(set: &mut [u64], at: usize, is_member: bool) {
    set[at / 64] = set[at / 64] & !(1 << (at % 64)) | u64::from(is_member) << (at % 64);
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use ktour_problem::{Board, Problem, Square};
    use ktour_stop::Stop;

    use super::*;
    use crate::repair::{greedy, push_relabel};

    #[test]
    fn it_matches_as_many_edges_as_push_relabel() {
        let (mut rng, stop) = (Rng::with_seed(0), Stop::never());
        for piece in ["knight", "wazir", "zebra"].repeat(30) {
            let (rows, cols) = (rng.u64(4..24), rng.u64(4..70));
            let holes = (0..rng.u64(..rows * cols / 3)).map(|_| Square::new(rng.u64(..rows), rng.u64(..cols)));
            let board = Board::new(rows, cols).unwrap().with_holes(holes).unwrap();
            let problem = Problem::builder(board).piece(piece.parse().unwrap()).build().unwrap();
            let tile = CellGraph::new(problem.grid().unwrap(), &stop).unwrap();
            let (blank, end) = (tile.blank_tile(tile.rows, tile.cols), tile.vertices().end);
            let [mut start, mut expected] = [(); 2].map(|()| Factor::empty(tile.vertex_count()));
            greedy::fill(&blank, &mut start, end, &mut rng, &stop).unwrap();
            let mut residual = Residual::new(&blank, start);
            for hole in problem.board().holes().map(|hole| tile.vertex(hole)) {
                residual.pin(hole, blank.moves(hole), [hole; 2]);
                expected.remove(hole);
            }
            let colours: Vec<_> = tile.vertices().map(|vertex| tile.colour(vertex)).collect();
            push_relabel::maximise(&tile, &mut expected, &colours, end, &stop).unwrap();
            let found = residual.maximise();
            assert!(found.edges().all(|(a, b)| tile.has_edge(a, b) && found.uses(b, a)));
            assert!(tile.vertices().all(|vertex| found.mates(vertex).nth(1) != Some(found.mates[vertex as usize][0])));
            assert_eq!(found.edges().count(), expected.edges().count());
        }
    }
}
