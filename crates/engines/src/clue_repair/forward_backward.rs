//! The forward-backward algorithm, which sums over all the walks through a trellis that never step straight back.
//!
//! A walk's weight is the product of its nodes' weights. Messages travel along moves, so that a square can leave out of
//! its message to a neighbour what came from that neighbour.

use std::array;

use ktour_graph::Graph;
use ktour_problem::Vertex;

use super::stretch::Stretch;
use super::trellis::{Node, Trellis};

/// The most moves that a square may have. A square's messages then fit in vector registers.
pub(super) const MAX_DEGREE: usize = 8;

/// A message for each move of a square.
type Messages = [f32; MAX_DEGREE];

/// Every node receives at least this much, which avoids division by zero and slow subnormal numbers.
const LEAK: f32 = 1e-15;

pub(super) struct ForwardBackward {
    /// For each move of each square, where the message that comes along it lies in the flattened `sent`.
    sources: Vec<[u32; MAX_DEGREE]>,
    /// The messages from the squares of the layer last visited. All the others are zero, and so is one more entry.
    sent: Vec<Messages>,
    /// The messages that each node has received from the layer before.
    received: Vec<Messages>,
    /// The messages that the nodes of one layer are about to send, before they are normalised.
    outgoing: Vec<Messages>,
}

#[inline]
fn sum(messages: &Messages) -> f32 {
    let half: [f32; 4] = array::from_fn(|at| messages[at] + messages[at + 4]);
    (half[0] + half[2]) + (half[1] + half[3])
}

impl ForwardBackward {
    /// No square of the graph may have more than [`MAX_DEGREE`] moves.
    pub fn new(graph: &Graph) -> Self {
        let source = |vertex: Vertex, index: usize| {
            let &other = graph.neighbours(vertex).get(index)?;
            Some(other as usize * MAX_DEGREE + graph.adjacent_to(other).position(|back| back == vertex)?)
        };
        let of_square =
            |vertex| array::from_fn(|index| source(vertex, index).unwrap_or(graph.len() * MAX_DEGREE) as u32);
        let (sources, sent) = (graph.vertices().map(of_square).collect(), vec![Messages::default(); graph.len() + 1]);
        Self { sources, sent, received: Vec::new(), outgoing: Vec::new() }
    }

    /// Replaces the weight of each node with the share of the walks' total weight that passes through it.
    pub fn marginalise(&mut self, stretch: &Stretch, trellis: &Trellis, weights: &mut [f32]) {
        self.received.resize(self.received.len().max(weights.len()), Messages::default());
        let start = [Node { vertex: stretch.from, belief: 1.0 }];
        let mut senders = self.announce(&[], &start);
        for layer in 0..trellis.len() {
            let (nodes, span, mut total) = (trellis.layer(layer), trellis.span(layer), 0.0);
            self.outgoing.resize(self.outgoing.len().max(nodes.len()), Messages::default());
            let inputs = nodes.iter().zip(&weights[span.clone()]);
            for (((node, weight), received), outgoing) in inputs.zip(&mut self.received[span]).zip(&mut self.outgoing) {
                *received = receive(&self.sources, &self.sent, node.vertex);
                let arriving = sum(received) + LEAK;
                *outgoing = received.map(|back| (arriving - back) * weight);
                total += arriving * weight;
            }
            senders = self.send(senders, nodes, total);
        }

        let goal = stretch.to.map(|vertex| Node { vertex, belief: 1.0 });
        senders = self.announce(senders, goal.as_slice());
        for layer in (0..trellis.len()).rev() {
            let (nodes, span, mut total, mut through_all) = (trellis.layer(layer), trellis.span(layer), 0.0, 0.0);
            let (weights, floor) = (&mut weights[span.clone()], if senders.is_empty() { 1.0 } else { LEAK });
            let inputs = nodes.iter().zip(&self.received[span]);
            for (((node, received), weight), outgoing) in inputs.zip(&mut *weights).zip(&mut self.outgoing) {
                let returned = receive(&self.sources, &self.sent, node.vertex);
                let leaving = sum(&returned) + floor;
                *outgoing = returned.map(|back| (leaving - back) * *weight);
                total += leaving * *weight;
                *weight = sum(&array::from_fn(|at| received[at] * outgoing[at])) + LEAK * LEAK;
                through_all += *weight;
            }
            let scale = through_all.recip();
            weights.iter_mut().for_each(|weight| *weight *= scale);
            senders = self.send(senders, nodes, total);
        }
        self.announce(senders, &[]);
    }

    /// Withdraws the messages of the `old` nodes, and has each of the `clues` send 1 along every move.
    fn announce<'n>(&mut self, old: &[Node], clues: &'n [Node]) -> &'n [Node] {
        old.iter().for_each(|node| self.sent[node.vertex as usize] = Messages::default());
        clues.iter().for_each(|node| self.sent[node.vertex as usize] = [1.0; MAX_DEGREE]);
        clues
    }

    /// Replaces the messages of the `old` nodes with the outgoing ones of the `new`, divided by `total`.
    #[inline]
    fn send<'n>(&mut self, old: &[Node], new: &'n [Node], total: f32) -> &'n [Node] {
        self.announce(old, &[]);
        let scale = total.recip();
        for (node, outgoing) in new.iter().zip(&self.outgoing) {
            self.sent[node.vertex as usize] = outgoing.map(|message| message * scale);
        }
        new
    }
}

#[inline]
fn receive(sources: &[[u32; MAX_DEGREE]], sent: &[Messages], vertex: Vertex) -> Messages {
    sources[vertex as usize].map(|source| sent.as_flattened()[source as usize])
}
