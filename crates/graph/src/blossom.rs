//! Edmonds's blossom algorithm (1965), which finds an augmenting path for a 2-matching in any graph.
//!
//! It searches Tutte's gadget graph (1954), whose perfect matchings are the 2-factors. That graph has a *copy* of a
//! vertex for each edge that the vertex may choose, and a *half* for each end of an edge. A half adjoins the copies of
//! its vertex and the other half of its edge. The halves of a chosen edge are matched to copies, and those of an
//! unchosen edge to each other. Neither the gadget graph nor its matching is stored.
//!
//! This costs several times as much as the search of [`AlternatingTree`](crate::AlternatingTree), so it is for the cases
//! which that one leaves undecided.

use ktour_problem::Vertex;
use ktour_stop::{Stop, Stopped};

use crate::alternating::TwoMatching;
use crate::graph::Graph;

/// Two sets of vertices, each ascending, that violate Tutte's condition, so that there is no 2-factor.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TutteBarrier {
    /// The vertices that cannot all get their edges.
    pub needy: Vec<Vertex>,
    /// The vertices that give them all that they have.
    pub supply: Vec<Vertex>,
}

/// An augmenting path from `root`, which lacks an edge, in the form of [`Augmentation::Found`](crate::Augmentation).
pub fn augment_with_blossoms(
    graph: &Graph,
    matching: &impl TwoMatching,
    root: Vertex,
    stop: &Stop,
) -> Result<Result<Vec<Vertex>, TutteBarrier>, Stopped> {
    let gadget = GadgetGraph { graph, matching };
    let len = 2 * graph.len() + graph.slot_count();
    let [parents, bases, visits] = [(); 3].map(|()| vec![0; len]);
    let mut tree = BlossomTree { gadget, labels: vec![UNLABELLED; len], parents, bases, visits, even: Vec::new() };
    tree.label_even(2 * root as Node + matching.releasable(root).count());
    let (mut popped, mut neighbours) = (0, Vec::new());
    while let Some(&node) = tree.even.get(popped) {
        stop.check_at(popped)?;
        popped += 1;
        tree.gadget.list_neighbours(node, &mut neighbours);
        for &other in &neighbours {
            let label = tree.labels[other];
            match label {
                UNLABELLED => {
                    (tree.labels[other], tree.parents[other]) = (ODD, node);
                    let Some(mate) = tree.gadget.mate(other) else { return Ok(Ok(tree.path_to(other))) };
                    tree.label_even(mate);
                }
                EVEN if tree.base(node) != tree.base(other) => tree.contract_blossom(node, other),
                _ => {}
            }
        }
    }
    Ok(Err(tree.barrier()))
}

/// A vertex of the gadget graph. The copies of vertex `v` are `2v` and `2v + 1`, and the halves follow, by slot.
type Node = usize;

struct GadgetGraph<'a, M> {
    graph: &'a Graph,
    matching: &'a M,
}

impl<M: TwoMatching> GadgetGraph<'_, M> {
    /// The node's vertex, and for a half the vertex at the other end of its edge.
    fn locate(&self, node: Node) -> (Vertex, Option<Vertex>) {
        match node.checked_sub(2 * self.graph.len()) {
            Some(slot) => (self.graph.source(slot), Some(self.graph.target(slot))),
            None => ((node / 2) as Vertex, None),
        }
    }

    fn half(&self, from: Vertex, to: Vertex) -> Node {
        2 * self.graph.len() + self.graph.slot(from, to).expect("a 2-matching has only edges of its graph")
    }

    /// The matched copies come first, in the order of the vertex's mates.
    fn copies(&self, vertex: Vertex) -> std::ops::Range<Node> {
        let first = 2 * vertex as Node;
        first..first + self.matching.releasable(vertex).count() + self.matching.lacks(vertex)
    }

    fn halves(&self, vertex: Vertex) -> impl Iterator<Item = Node> {
        self.matching.unchosen(vertex).chain(self.matching.releasable(vertex)).map(move |to| self.half(vertex, to))
    }

    fn list_neighbours(&self, node: Node, out: &mut Vec<Node>) {
        out.clear();
        match self.locate(node) {
            (vertex, None) => out.extend(self.halves(vertex)),
            (from, Some(to)) => out.extend(self.copies(from).chain([self.half(to, from)])),
        }
    }

    fn mate(&self, node: Node) -> Option<Node> {
        match self.locate(node) {
            (vertex, None) => self.matching.releasable(vertex).nth(node % 2).map(|to| self.half(vertex, to)),
            (from, Some(to)) => Some(match self.matching.releasable(from).position(|mate| mate == to) {
                Some(copy) => 2 * from as Node + copy,
                None => self.half(to, from),
            }),
        }
    }
}

// The labels of a node. All tables start as zeros, so the system gives them memory only where the search goes.
const UNLABELLED: u8 = 0;
const EVEN: u8 = 1;
const ODD: u8 = 2;

/// An alternating tree whose odd cycles, the *blossoms*, are contracted into their bases.
struct BlossomTree<'a, M> {
    gadget: GadgetGraph<'a, M>,
    labels: Vec<u8>,
    /// The node that follows on an alternating path to the root which leaves this one by an unmatched edge.
    parents: Vec<Node>,
    /// Union-find over the blossoms: one more than a node that is nearer to the base, or 0 at the base.
    bases: Vec<Node>,
    /// The number of the latest search for a common ancestor that passed each base.
    visits: Vec<usize>,
    /// The even nodes, in the order in which they are scanned.
    even: Vec<Node>,
}

impl<M: TwoMatching> BlossomTree<'_, M> {
    fn label_even(&mut self, node: Node) {
        self.labels[node] = EVEN;
        self.even.push(node);
    }

    fn base(&mut self, mut node: Node) -> Node {
        while let Some(nearer) = self.bases[node].checked_sub(1) {
            if self.bases[nearer] != 0 {
                self.bases[node] = self.bases[nearer];
            }
            node = nearer;
        }
        node
    }

    /// The base at which the paths from two even nodes to the root meet. The two are climbed in turn.
    fn common_ancestor(&mut self, a: Node, b: Node) -> Node {
        // Each blossom makes an odd node even, so no two searches have the same number.
        let (visit, mut climbers) = (self.even.len(), [Some(a), Some(b)]);
        loop {
            if let Some(base) = climbers[0].map(|node| self.base(node)) {
                if std::mem::replace(&mut self.visits[base], visit) == visit {
                    return base;
                }
                climbers[0] = self.gadget.mate(base).map(|mate| self.parents[mate]);
            }
            climbers.reverse();
        }
    }

    fn contract_blossom(&mut self, a: Node, b: Node) {
        let base = self.common_ancestor(a, b);
        let mut absorbed = Vec::new();
        for (mut node, mut across) in [(a, b), (b, a)] {
            while self.base(node) != base {
                let mate = self.gadget.mate(node).expect("only the root is unmatched");
                self.parents[node] = across;
                if self.labels[mate] == ODD {
                    self.label_even(mate);
                }
                absorbed.extend([node, mate]);
                (node, across) = (self.parents[mate], mate);
            }
        }
        for node in absorbed {
            if self.bases[node] == 0 {
                self.bases[node] = base + 1;
            }
        }
    }

    /// The vertices along the path from the root to the unmatched node `last`.
    fn path_to(&self, last: Node) -> Vec<Vertex> {
        let odd = std::iter::successors(Some(last), |&node| self.gadget.mate(self.parents[node]));
        let nodes = odd.flat_map(|node| [node, self.parents[node]]);
        let mut path: Vec<_> = nodes.map(|node| self.gadget.locate(node).0).collect();
        path.dedup();
        path.reverse();
        path
    }

    /// The barrier that the odd nodes of a finished tree stand for.
    fn barrier(&self) -> TutteBarrier {
        let (gadget, mut needy, mut supply) = (&self.gadget, Vec::new(), Vec::new());
        for vertex in gadget.graph.vertices() {
            let has_even_half = || gadget.halves(vertex).any(|half| self.labels[half] == EVEN);
            match gadget.copies(vertex).map(|copy| self.labels[copy]).max() {
                Some(EVEN) if !has_even_half() => needy.push(vertex),
                Some(ODD) | None if has_even_half() => supply.push(vertex),
                _ => {}
            }
        }
        TutteBarrier { needy, supply }
    }
}
