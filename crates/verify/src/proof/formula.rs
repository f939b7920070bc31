//! The edge formula that a clausal proof refutes: a variable for each live edge, and exactly two at each vertex.
//!
//! It is a relaxation. Every tour is a model, but so is any cover by subtours that no cut excludes. It may also
//! constrain only a set of vertices, the *window*. The order of its variables and the meaning of its clauses are part
//! of the proof format. The engines write the same formula with their own code.

use ktour_cnf::{Formula, Lit, Sink};
use ktour_problem::{Square, Vertex};
use ktour_stop::{Stop, Stopped};
use rustc_hash::FxHashMap;

use super::asymmetry::Symmetry;
use super::edge_states::EdgeStates;
use super::graph::{Edge, edge};

/// Up to this many edges, a degree constraint is spelt out subset by subset, with no auxiliary variables.
pub const MAX_DIRECT: usize = 10;

/// The variables of the live edges that touch a window.
#[derive(Default)]
pub(super) struct Variables {
    /// The edge of each variable, in order.
    pub edges: Vec<Edge>,
    by_edge: FxHashMap<Edge, Lit>,
}

impl Variables {
    /// Numbers the edges as they are met: by ascending vertex of the window, and then by ascending neighbour.
    pub fn new(states: &EdgeStates, window: &[Vertex]) -> Self {
        let mut variables = Self::default();
        for &a in window {
            for b in states.neighbours(a) {
                variables.by_edge.entry(edge(a, b)).or_insert_with(|| {
                    variables.edges.push(edge(a, b));
                    Lit::positive(variables.edges.len() - 1)
                });
            }
        }
        variables
    }

    pub fn get(&self, a: Vertex, b: Vertex) -> Option<Lit> {
        self.by_edge.get(&edge(a, b)).copied()
    }
}

pub(super) struct EdgeFormula<'a> {
    pub states: &'a EdgeStates<'a>,
    pub variables: Variables,
    pub formula: Formula,
    /// How many clauses, from the first, speak only of forced edges and degrees.
    pub degree_clauses: usize,
    /// The squares that each step may be on, once the numbering has been added.
    pub candidates: Vec<Vec<Vertex>>,
    /// A 2-colouring of the graph as it was before any deduction.
    colours: Option<Vec<bool>>,
}

impl<'a> EdgeFormula<'a> {
    /// The formula without cuts: the forced edges, the degrees in the window, and the symmetry of the drawing.
    pub fn new(states: &'a EdgeStates<'a>, window: &[Vertex], stop: &Stop) -> Result<Self, Stopped> {
        let (variables, mut formula) = (Variables::new(states, window), Formula::default());
        variables.edges.iter().for_each(|_| _ = formula.fresh());
        states.forced().iter().filter_map(|&(a, b)| variables.get(a, b)).for_each(|forced| formula.add(&[forced]));
        for &a in window {
            stop.check()?;
            let edges: Vec<_> = states.neighbours(a).into_iter().filter_map(|b| variables.get(a, b)).collect();
            exactly_two(&mut formula, &edges);
        }
        let (degree_clauses, colours) = (formula.clause_count(), states.graph().components(&[], |_, _| true).colours);
        let mut edges = Self { states, variables, formula, degree_clauses, candidates: Vec::new(), colours };
        if let Some(symmetry) = Symmetry::of(states.graph().problem()) {
            edges.add_symmetry(&symmetry);
        }
        Ok(edges)
    }

    /// Adds that a move is used only if its image is.
    ///
    /// In the directed form the image keeps its direction if the symmetry shifts the tour, and is reversed if it
    /// reflects the tour. Where both are possible, the image of the first given move tells which it is.
    fn add_symmetry(&mut self, symmetry: &Symmetry) {
        let (states, variables, graph) = (self.states, &self.variables, self.states.graph());
        // The live edge that is the image of a move.
        let image = |from: Square, to: Square| {
            let (a, b) = (graph.exit(symmetry.image(from)?), graph.entry(symmetry.image(to)?));
            states.neighbours(a).contains(&b).then_some((a, b))
        };
        let (shifts, reflects) =
            if graph.is_directed() { (symmetry.may_shift(), symmetry.may_reflect()) } else { (true, false) };
        let first_given = graph.problem().given_moves().first().filter(|_| shifts && reflects);
        let is_shift = first_given.and_then(|&(from, to)| image(from, to)).and_then(|(a, b)| variables.get(a, b));
        for (index, &(a, b)) in variables.edges.iter().enumerate() {
            let (exit, entry) = if graph.is_directed() && a % 2 == 0 { (b, a) } else { (a, b) };
            let Some((from, to)) = graph.square(exit).zip(graph.square(entry)).filter(|(from, to)| from != to) else {
                continue;
            };
            // Adds that the move is unused, one of the `images` is used, or `unless` holds. An image outside the window
            // is unconstrained, so it gives no clause.
            let mut require = |images: &[Option<Edge>], unless: Option<Lit>| {
                let images = images.iter().flatten().map(|&(a, b)| variables.get(a, b));
                let Some(mut clause) = images.collect::<Option<Vec<_>>>() else { return };
                for lit in unless.into_iter().chain([!Lit::positive(index)]) {
                    clause.extend(Some(lit).filter(|lit| !clause.contains(lit)));
                }
                if clause.iter().all(|&lit| !clause.contains(&!lit)) {
                    self.formula.add(&clause);
                }
            };
            let (shifted, reflected) = (image(from, to).filter(|_| shifts), image(to, from).filter(|_| reflects));
            require(&[shifted, reflected], None);
            if let Some(is_shift) = is_shift {
                require(&[shifted], Some(!is_shift));
                require(&[reflected], Some(is_shift));
            }
        }
    }

    /// Adds that a tour enters `set` and leaves it. It fails unless `set` is some of the vertices but not all, in
    /// ascending order, and every live edge that leaves it has a variable.
    pub fn add_cut(&mut self, set: &[Vertex]) -> Option<()> {
        let graph = self.states.graph();
        (graph.require_set(set).is_ok() && (1..graph.len()).contains(&set.len())).then_some(())?;
        let colour = |vertex: Vertex| self.colours.as_ref().is_some_and(|colours| colours[vertex as usize]);
        let mut by_colour = [Vec::new(), Vec::new()];
        for &a in set {
            for b in self.states.neighbours(a).into_iter().filter(|b| set.binary_search(b).is_err()) {
                by_colour[usize::from(colour(a))].push(self.variables.get(a, b)?);
            }
        }
        let leaving = by_colour.concat();
        if 2 * set.iter().filter(|&&vertex| colour(vertex)).count() == set.len() {
            // Each edge within the set has one end of either colour, so equally many edges leave from either colour.
            by_colour.iter().for_each(|edges| self.formula.add(edges));
        } else if leaving.len() <= 2 * MAX_DIRECT {
            at_least_two(&mut self.formula, &leaving);
        } else {
            self.formula.add(&leaving);
        }
        Some(())
    }
}

/// Whichever edge is left out, one of the others is used.
fn at_least_two(formula: &mut Formula, edges: &[Lit]) {
    if edges.is_empty() {
        formula.add(&[]);
    }
    for left_out in 0..edges.len() {
        formula.add(&[&edges[..left_out], &edges[left_out + 1..]].concat());
    }
}

fn exactly_two(formula: &mut Formula, edges: &[Lit]) {
    if edges.len() <= MAX_DIRECT {
        at_least_two(formula, edges);
        for (i, &a) in edges.iter().enumerate() {
            for (j, &b) in edges.iter().enumerate().skip(i + 1) {
                edges[j + 1..].iter().for_each(|&c| formula.add(&[!a, !b, !c]));
            }
        }
        return;
    }
    // A sequential counter: after each edge, `one` and `two` say whether at least so many edges have been used.
    let (mut one, mut two) = (edges[0], formula.fresh());
    formula.add(&[!two]);
    for &edge in &edges[1..] {
        let (now_one, now_two) = (formula.fresh(), formula.fresh());
        formula.add(&[!one, now_one]);
        formula.add(&[!edge, now_one]);
        formula.add(&[!now_one, one, edge]);
        formula.add(&[!two, now_two]);
        formula.add(&[!one, !edge, now_two]);
        formula.add(&[!now_two, two, edge]);
        formula.add(&[!now_two, one]);
        formula.add(&[!two, !edge]);
        (one, two) = (now_one, now_two);
    }
    formula.add(&[two]);
}
