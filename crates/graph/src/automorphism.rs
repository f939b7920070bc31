//! Automorphisms of a graph with coloured vertices, by individualisation and colour refinement (McKay 1981).
//!
//! The search never backtracks, so it may miss some. Colours are hashes, so each result is confirmed edge by edge.

use ktour_problem::Vertex;
use ktour_stop::{Stop, Stopped};

use crate::graph::Graph;

/// Other images are tried for this many of the vertices that the first path fixes.
const BRANCHING_LEVELS: usize = 4;

impl Graph {
    /// At most `most` automorphisms that keep the `colours`, each as the image of every vertex. The identity is left
    /// out. The search ends once it has looked at about `budget` edges.
    pub fn automorphisms(
        &self,
        colours: &[u64],
        most: usize,
        budget: u64,
        stop: &Stop,
    ) -> Result<Vec<Vec<Vertex>>, Stopped> {
        let mut refiner = Refiner { graph: self, work_left: budget, stop };
        let mut own = colours.to_vec();
        refiner.refine(&mut own)?;
        // The first path fixes one vertex after another, until every vertex has a colour of its own.
        let (mut path, mut levels) = (Vec::new(), Vec::new());
        while let Some(&vertex) = smallest_cell(&own).first() {
            if refiner.work_left == 0 {
                return Ok(Vec::new());
            }
            levels.extend((levels.len() < BRANCHING_LEVELS).then(|| own.clone()));
            let cell = own[vertex as usize];
            own[vertex as usize] = mix(!cell);
            path.push((cell, refiner.refine(&mut own)?));
        }
        let mut generators = Vec::new();
        for (level, before) in levels.iter().enumerate() {
            for &image in &smallest_cell(before)[1..] {
                if refiner.work_left == 0 || generators.len() == most {
                    break;
                }
                let Some(other) = refiner.follow(&path[level..], before.clone(), image)? else { continue };
                let mut map = vec![0; self.len()];
                by_colour(&own).into_iter().zip(by_colour(&other)).for_each(|(from, to)| map[from as usize] = to);
                let keeps_colours = (0..self.len()).all(|vertex| colours[vertex] == colours[map[vertex] as usize]);
                if keeps_colours && self.edges().all(|(a, b)| self.adjacent(map[a as usize], map[b as usize])) {
                    generators.push(map);
                }
            }
        }
        Ok(products(self.vertices().collect(), &generators, most))
    }
}

/// The first `most` members of the group of the `generators`, by the length of their product, without the `identity`.
fn products(identity: Vec<Vertex>, generators: &[Vec<Vertex>], most: usize) -> Vec<Vec<Vertex>> {
    let (mut group, mut next) = (vec![identity], 0);
    while next < group.len() && group.len() <= most {
        for generator in generators {
            let product = group[next].iter().map(|&image| generator[image as usize]).collect();
            if !group.contains(&product) {
                group.push(product);
            }
        }
        next += 1;
    }
    group.into_iter().skip(1).take(most).collect()
}

struct Refiner<'a> {
    graph: &'a Graph,
    work_left: u64,
    stop: &'a Stop,
}

impl Refiner<'_> {
    /// Mixes the colours of each vertex's neighbours into its own, and returns a hash of all the new colours.
    fn round(&mut self, colours: &mut Vec<u64>) -> Result<u64, Stopped> {
        self.stop.check()?;
        self.work_left = self.work_left.saturating_sub((self.graph.len() + self.graph.slot_count()) as u64);
        let around = |vertex| self.graph.adjacent_to(vertex).map(|other| colours[other as usize]);
        let renewed = |vertex| mix(around(vertex).fold(mix(colours[vertex as usize]), u64::wrapping_add));
        *colours = self.graph.vertices().map(renewed).collect();
        Ok(colours.iter().copied().fold(0, u64::wrapping_add))
    }

    /// Makes rounds until one splits no cell, and returns the hash of each.
    fn refine(&mut self, colours: &mut Vec<u64>) -> Result<Vec<u64>, Stopped> {
        let (mut trace, mut cells) = (Vec::new(), 0);
        loop {
            trace.push(self.round(colours)?);
            let distinct = colours.iter().collect::<rustc_hash::FxHashSet<_>>().len();
            if std::mem::replace(&mut cells, distinct) == distinct || self.work_left == 0 {
                return Ok(trace);
            }
        }
    }

    /// Repeats the first `path` with `image` in place of its first vertex. It fails as soon as the two differ.
    fn follow(
        &mut self,
        path: &[(u64, Vec<u64>)],
        mut colours: Vec<u64>,
        image: Vertex,
    ) -> Result<Option<Vec<u64>>, Stopped> {
        let mut given = Some(image as usize);
        for (cell, trace) in path {
            let vertex = given.take().or_else(|| colours.iter().position(|colour| colour == cell));
            let Some(vertex) = vertex else { return Ok(None) };
            colours[vertex] = mix(!cell);
            for &hash in trace {
                if self.work_left == 0 || self.round(&mut colours)? != hash {
                    return Ok(None);
                }
            }
        }
        Ok(Some(colours))
    }
}

/// The vertices in the order of their colours.
fn by_colour(colours: &[u64]) -> Vec<Vertex> {
    let mut vertices: Vec<_> = (0..colours.len() as Vertex).collect();
    vertices.sort_by_key(|&vertex| colours[vertex as usize]);
    vertices
}

/// The smallest set of two or more vertices that share a colour. It is empty if all colours differ.
fn smallest_cell(colours: &[u64]) -> Vec<Vertex> {
    let vertices = by_colour(colours);
    let cells = vertices.chunk_by(|&a, &b| colours[a as usize] == colours[b as usize]);
    cells.filter(|cell| cell.len() > 1).min_by_key(|cell| cell.len()).unwrap_or_default().to_vec()
}

/// A hash of one word.
#[inline]
fn mix(word: u64) -> u64 {
    fastrand::Rng::with_seed(word).u64(..)
}
