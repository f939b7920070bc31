//! Divides the cycles of a circuit into *cubes*, as in cube-and-conquer: each is a few edges that are forced or banned.
//!
//! The shards begin together, with the empty cube. It is split on an edge, the shards are divided between the halves in
//! proportion to their estimated cycles, and so on until each shard is alone. The edge is chosen to make the shares
//! even and the dynamic program small.
//!
//! A class must lie within one shard. So where symmetries merge tours, a cube is split on a whole orbit of edges, and a
//! shard has every image of each of its cubes. The images of a cube are then equal to it or contradict it.

use ktour_problem::{Problem, Vertex};
use ktour_stop::{Shard, Stop, Stopped};

use super::marginals::marginals;
use crate::canonical::group;
use crate::circuit::{Edge, IndexedCircuit, VertexMap};
use crate::fold::Fold;
use crate::frontier::Order;
use crate::propagate::{Decision, EdgeStates};
use crate::restriction::Restriction;
use crate::rules;
use crate::task::{Task, UpTo};

/// The number of edges that are tried for one split is this over the edges of the circuit, and at least one.
const TRIAL_WORK: usize = 100_000;

/// The cycles of one shard: those of some disjoint cubes that meet the fold's restriction, and their copies.
pub(crate) struct Part {
    pub fold: Fold,
    /// The symmetries map the cubes of one orbit to each other, so any one can stand for them all.
    pub orbits: Vec<Vec<Vec<Decision>>>,
}

impl Part {
    pub fn whole(fold: Fold) -> Self {
        Self { fold, orbits: vec![vec![Vec::new()]] }
    }

    pub fn new(task: Task, circuit: &IndexedCircuit, shard: Shard) -> Result<Self, Stopped> {
        if shard == Shard::WHOLE {
            return Ok(Self::whole(Fold::default()));
        }
        // The whole count is folded, so a shard would cost more than the whole if it were not. But the copies of a cube
        // are only some of its images, and so are not whole classes up to symmetry.
        let fold = if task.up_to == UpTo::Reversal { Fold::new(circuit) } else { Fold::default() };
        let restriction = match &Restriction::all_of(circuit)[..] {
            [only] if task.problem.invariant().is_some() => only.clone(),
            _ => fold.restriction(),
        };
        let Some(states) = EdgeStates::new(circuit, &restriction) else { return Ok(Self { fold, orbits: Vec::new() }) };
        let order = Order::can_compare(circuit).then(|| Order::new(circuit, &restriction, &states, task.stop));
        let order = order.transpose()?.flatten();
        let mut maps = circuit.symmetry_maps(&group(task.problem, task.up_to));
        let merges_reverses = merges_reverses(task.problem, circuit);
        maps.extend(merges_reverses.then(|| circuit.vertex_map(|square| square, true)));
        task.stop.report("dividing among shards", 0, None);
        let orbits = Splitter { circuit, states, order, maps, stop: task.stop }.share_of(shard)?;
        let decisions = |orbit: &CubeOrbit| orbit.cubes.iter().filter_map(|cube| cube.decisions(circuit)).collect();
        let part = Self { fold, orbits: orbits.iter().map(decisions).collect() };
        // Reversal is no symmetry of a directed graph that has a one-way arc.
        Ok(if merges_reverses { part.without_orbits() } else { part })
    }

    /// The same part, with every cube standing for itself alone.
    pub fn without_orbits(self) -> Self {
        Self { orbits: self.orbits.into_iter().flatten().map(|cube| vec![cube]).collect(), ..self }
    }
}

/// Whether a tour and its reverse are one class, but two cycles of the circuit.
fn merges_reverses(problem: &Problem, circuit: &IndexedCircuit) -> bool {
    circuit.legend.is_directed() && !rules::fix_direction(problem)
}

/// Pairs of vertices in ascending order, each with whether the cycle joins them. A pair need not be an edge, since the
/// reverse of an arc may be missing.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Cube(Vec<([Vertex; 2], bool)>);

impl Cube {
    fn with(&self, more: impl Iterator<Item = ([Vertex; 2], bool)>) -> Self {
        let mut all: Vec<_> = self.0.iter().copied().chain(more).collect();
        all.sort_unstable();
        Self(all)
    }

    fn image(&self, map: &VertexMap) -> Self {
        Self::default().with(self.0.iter().map(|&(pair, take)| (pair_image(pair, map), take)))
    }

    /// Its edges with their values, or `None` if it takes a pair that is no edge.
    fn decisions(&self, circuit: &IndexedCircuit) -> Option<Vec<Decision>> {
        let decision = |&([a, b], take): &([Vertex; 2], bool)| match circuit.edge(a, b) {
            Some(edge) => Some(Some((edge, take))),
            None => take.then_some(None),
        };
        self.0.iter().filter_map(decision).collect()
    }
}

fn pair_image(pair: [Vertex; 2], map: &VertexMap) -> [Vertex; 2] {
    let [a, b] = pair.map(|vertex| map[vertex as usize]);
    [a.min(b), a.max(b)]
}

/// The images of a cube that propagation does not rule out. There is at least one.
struct CubeOrbit {
    cubes: Vec<Cube>,
    /// The estimated cycles in all of them, relative to the other orbits of the same split.
    mass: f64,
}

struct Splitter<'a> {
    circuit: &'a IndexedCircuit,
    states: EdgeStates<'a>,
    /// The order of the dynamic program, where its size can guide the splits.
    order: Option<Order<'a>>,
    /// The maps between the cycles of a class, the identity among them.
    maps: Vec<VertexMap>,
    stop: &'a Stop,
}

impl Splitter<'_> {
    /// Follows the splits that lead to one shard.
    fn share_of(&mut self, shard: Shard) -> Result<Vec<CubeOrbit>, Stopped> {
        let mut orbits = vec![CubeOrbit { cubes: vec![Cube::default()], mass: 1.0 }];
        let (mut index, mut shards) = (shard.number() - 1, shard.count());
        while shards > 1 && !orbits.is_empty() {
            if let [only] = &orbits[..] {
                match self.best_split(&only.cubes[0], shards)? {
                    Some(children) => orbits = children,
                    None => break,
                }
            } else {
                let division = Division::new(&orbits, shards);
                let is_second = index >= division.shards[0];
                index -= if is_second { division.shards[0] } else { 0 };
                shards = division.shards[usize::from(is_second)];
                let mut sides = division.is_second.into_iter();
                orbits.retain(|_| sides.next() == Some(is_second));
            }
        }
        // What cannot be split goes to the first of its shards.
        Ok(if index == 0 { orbits } else { Vec::new() })
    }

    /// The children of a cube that suit this many shards best, or `None` if it has no undecided edge.
    fn best_split(&mut self, cube: &Cube, shards: usize) -> Result<Option<Vec<CubeOrbit>>, Stopped> {
        let (circuit, stop) = (self.circuit, self.stop);
        let decisions = cube.decisions(circuit).expect("a cube of an orbit takes only edges");
        let survey = self.states.supposing(&decisions, |states| (states.undecided(), marginals(circuit, states, stop)));
        let (mut edges, marginals) = survey.expect("propagation does not rule out a cube of an orbit");
        let marginals = marginals?;
        let doubt = |edge: &Edge| (marginals[*edge as usize] - 0.5).abs();
        edges.sort_by(|a, b| doubt(a).total_cmp(&doubt(b)));
        let (mut best, mut tried) = (None, Vec::new());
        for edge in edges.into_iter().take((TRIAL_WORK / circuit.ends.len()).max(1)) {
            stop.check()?;
            let pairs = self.orbit_of(edge, cube);
            if tried.contains(&pairs) {
                continue;
            }
            let children = self.children(cube, &pairs, &marginals);
            let cost = self.cost(&children, shards);
            if best.as_ref().is_none_or(|(least, _)| cost < *least) {
                best = Some((cost, children));
            }
            tried.push(pairs);
        }
        Ok(best.map(|(_, children)| children))
    }

    /// The maps that take a cube to itself.
    fn stabiliser(&self, cube: &Cube) -> impl Iterator<Item = &VertexMap> {
        self.maps.iter().filter(move |map| cube.image(map) == *cube)
    }

    /// The images of an edge under the stabiliser of a cube.
    fn orbit_of(&self, edge: Edge, cube: &Cube) -> Vec<[Vertex; 2]> {
        let ends = self.circuit.ends[edge as usize];
        let mut pairs: Vec<_> = self.stabiliser(cube).map(|map| pair_image(ends, map)).collect();
        pairs.sort_unstable();
        pairs.dedup();
        pairs
    }

    /// The orbits of the cubes that add a value for each of `pairs`, the largest first.
    fn children(&mut self, cube: &Cube, pairs: &[[Vertex; 2]], marginals: &[f64]) -> Vec<CubeOrbit> {
        let (circuit, mut children) = (self.circuit, Vec::new());
        for bits in 0..1u32 << pairs.len() {
            let values = pairs.iter().enumerate().map(|(bit, &pair)| (pair, bits >> bit & 1 == 1));
            let child = cube.with(values.clone());
            if self.stabiliser(cube).any(|map| child.image(map) < child) {
                continue;
            }
            let mut cubes = Vec::new();
            for image in self.maps.iter().map(|map| child.image(map)) {
                let decisions = image.decisions(circuit).filter(|_| !cubes.contains(&image));
                cubes.extend(decisions.and_then(|decisions| self.states.supposing(&decisions, |_| image)));
            }
            let probability = |([a, b], take): ([Vertex; 2], bool)| {
                circuit.edge(a, b).map(|edge| marginals[edge as usize]).map(|p| if take { p } else { 1.0 - p })
            };
            let mass = cubes.len() as f64 * values.filter_map(probability).product::<f64>();
            children.extend((!cubes.is_empty()).then_some(CubeOrbit { cubes, mass }));
        }
        children.sort_by(|a, b| b.mass.total_cmp(&a.mass));
        children
    }

    /// An estimate of the work of the busiest shard after a split, for comparison with other splits.
    fn cost(&mut self, children: &[CubeOrbit], shards: usize) -> f64 {
        let (mut sum, mut squares) = (0.0, 0.0);
        for child in children {
            let sized = |order: &Order| {
                self.states.supposing(&child.cubes[0].decisions(self.circuit)?, |states| order.size(states))
            };
            let size = self.order.as_ref().and_then(sized).unwrap_or(1.0);
            (sum, squares) = (sum + size, squares + size * size);
        }
        // A shard with several cubes pays for each. A cube with several shards gets cheaper by about their square root.
        let work = f64::max(sum / shards as f64, (squares / shards as f64).sqrt());
        match children.len() {
            0 => 0.0,
            1 => f64::MAX,
            _ => work * Division::new(children, shards).imbalance,
        }
    }
}

/// Two or more orbits and two or more shards, each divided into two sides.
struct Division {
    /// The side of each orbit.
    is_second: Vec<bool>,
    shards: [usize; 2],
    /// The most mass for each shard on either side, over the mean.
    imbalance: f64,
}

impl Division {
    /// The orbits must be in descending order of mass. Each goes to the side that it leaves less full.
    fn new(orbits: &[CubeOrbit], shards: usize) -> Self {
        let (room, mut masses) = ([shards.div_ceil(2) as f64, (shards / 2) as f64], [0.0; 2]);
        let place = |(index, orbit): (usize, &CubeOrbit)| {
            let [first, second] = [0, 1].map(|side| (masses[side] + orbit.mass) / room[side]);
            let is_second = index == 1 || index > 1 && second < first;
            masses[usize::from(is_second)] += orbit.mass;
            is_second
        };
        let is_second = orbits.iter().enumerate().map(place).collect();
        let mean = (masses[0] + masses[1]) / shards as f64;
        let first = ((masses[0] / mean).round() as usize).clamp(1, shards - 1);
        let imbalance = f64::max(masses[0] / first as f64, masses[1] / (shards - first) as f64) / mean;
        Self { is_second, shards: [first, shards - first], imbalance }
    }
}
