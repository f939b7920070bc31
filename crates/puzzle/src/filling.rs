//! A partly filled grid, and the squares that each of its missing numbers can reach. Steps count from 0.

use ktour_graph::{Graph, MoveGraph};
use ktour_problem::{Problem, Vertex};

#[derive(Clone)]
pub(crate) struct Filling<'a> {
    pub graph: &'a Graph,
    is_closed: bool,
    /// The square of each step, and the step of each square.
    squares: Vec<Option<Vertex>>,
    steps: Vec<Option<usize>>,
}

/// A step on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Placement {
    pub step: usize,
    pub square: Vertex,
}

/// A run of missing numbers, with the placed ones before and after it. An open tour may have none on a side.
#[derive(Clone, Copy)]
pub(crate) struct Stretch {
    first: usize,
    pub len: usize,
    pub ends: [Option<Placement>; 2],
}

/// Where the missing numbers can go, by walks over empty squares from the placed ones.
pub(crate) struct Candidates {
    /// For each step, its squares. A placed step has none.
    pub squares: Vec<Vec<Vertex>>,
    /// For each square, how many steps it can take, and one of them.
    pub steps: Vec<(u32, usize)>,
    /// The shortest come first.
    pub stretches: Vec<Stretch>,
}

impl Stretch {
    /// Its steps, in a tour of `total`.
    pub fn steps(self, total: usize) -> impl DoubleEndedIterator<Item = usize> {
        (self.first..self.first + self.len).map(move |step| step % total)
    }
}

impl<'a> Filling<'a> {
    /// The numbers that the problem fixes.
    pub fn new(problem: &Problem, moves: &'a MoveGraph) -> Self {
        let (graph, is_closed) = (&moves.graph, problem.is_closed());
        let mut filling = Self { graph, is_closed, squares: vec![None; graph.len()], steps: vec![None; graph.len()] };
        for (step, square) in problem.known_steps() {
            let square = moves.squares.vertex(square).expect("a clue is on a square");
            filling.place(Placement { step: step as usize - 1, square });
        }
        filling
    }

    pub fn len(&self) -> usize {
        self.squares.len()
    }

    pub fn place(&mut self, Placement { step, square }: Placement) {
        (self.squares[step], self.steps[square as usize]) = (Some(square), Some(step));
    }

    pub fn placed(&self, step: usize) -> Option<Placement> {
        self.squares[step].map(|square| Placement { step, square })
    }

    pub fn step_on(&self, square: Vertex) -> Option<usize> {
        self.steps[square as usize]
    }

    pub fn missing(&self) -> impl Iterator<Item = usize> {
        (0..self.len()).filter(|&step| self.squares[step].is_none())
    }

    pub fn empty_squares(&self) -> impl Iterator<Item = Vertex> {
        self.graph.vertices().filter(|&square| self.step_on(square).is_none())
    }

    /// The steps before and after one, as far as the tour has them.
    pub fn beside(&self, step: usize) -> [Option<usize>; 2] {
        let last = self.len() - 1;
        let around = |step| Some(step).filter(|_| self.is_closed);
        [step.checked_sub(1).or(around(last)), (step < last).then_some(step + 1).or(around(0))]
    }

    /// The missing steps that have only one step beside them.
    pub fn loose_ends(&self) -> impl Iterator<Item = usize> {
        [0, self.len() - 1].into_iter().filter(|&step| !self.is_closed && self.squares[step].is_none())
    }

    /// The missing step that has the fewest squares.
    pub fn likeliest_guess(&self) -> Option<usize> {
        let candidates = self.candidates();
        self.missing().min_by_key(|&step| candidates.squares[step].len())
    }

    fn stretches(&self) -> Vec<Stretch> {
        let placed_beside = |step, side: usize| self.beside(step)[side].and_then(|other| self.placed(other));
        let is_first = |&step: &usize| self.beside(step)[0].is_none_or(|before| self.squares[before].is_some());
        let stretch = |first: usize| {
            let onward = |&step: &usize| self.beside(step)[1].filter(|&next| self.squares[next].is_none());
            let (len, last) = (1..).zip(std::iter::successors(Some(first), onward)).last().unwrap_or((1, first));
            Stretch { first, len, ends: [placed_beside(first, 0), placed_beside(last, 1)] }
        };
        let mut all = Vec::from_iter(self.missing().filter(is_first).map(stretch));
        if self.is_closed && self.missing().count() == self.len() {
            all.push(Stretch { first: 0, len: self.len(), ends: [None; 2] });
        }
        all.sort_by_key(|stretch| stretch.len);
        all
    }

    /// Walks each stretch from one end, and then back from the other to drop the squares that lead nowhere.
    pub fn candidates(&self) -> Candidates {
        let (mut squares, stretches) = (vec![Vec::new(); self.len()], self.stretches());
        let (mut marks, mut mark) = (vec![0; self.len()], 0);
        for stretch in &stretches {
            let (mut order, mut ends) = (Vec::from_iter(stretch.steps(self.len())), stretch.ends);
            if ends[0].is_none() {
                order.reverse();
                ends.reverse();
            }
            let mut from = ends[0].map_or_else(|| self.empty_squares().collect(), |end| vec![end.square]);
            for &step in &order {
                mark += 1;
                let onward = from.iter().flat_map(|&square| self.graph.adjacent_to(square));
                let is_new = |&to: &Vertex| std::mem::replace(&mut marks[to as usize], mark) != mark;
                from = onward.filter(|&to| self.step_on(to).is_none()).filter(is_new).collect();
                squares[step].clone_from(&from);
            }
            let Some(end) = ends[1] else { continue };
            from = vec![end.square];
            for &step in order.iter().rev() {
                mark += 1;
                from.iter().flat_map(|&square| self.graph.adjacent_to(square)).for_each(|to| marks[to as usize] = mark);
                squares[step].retain(|&square| marks[square as usize] == mark);
                from.clone_from(&squares[step]);
            }
        }
        let mut steps = vec![(0, 0); self.len()];
        for (step, own) in squares.iter().enumerate() {
            own.iter().for_each(|&square| steps[square as usize] = (steps[square as usize].0 + 1, step));
        }
        Candidates { squares, steps, stretches }
    }
}
