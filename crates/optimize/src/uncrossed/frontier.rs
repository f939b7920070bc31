//! The sweep over the cells, and all that the moves made so far mean for those still to be chosen.
//!
//! The cells are numbered row by row, along the shorter side. At each cell the sweep chooses the moves that lead from
//! it to later cells. Those can meet only moves from the next few cells, the *window*, which has a bit for each.

use ktour_graph::Segment;
use ktour_problem::{RuleKind, Square, Vertex};

use crate::instance::Instance;

pub(super) const WINDOW: usize = u32::BITS as usize;

/// The most moves that lead from a cell to later ones.
const DIRECTIONS: usize = 4;

/// The rules that the sweep keeps. The move graph lacks the avoided moves, and the others force moves.
const RULES: &[RuleKind] = &[RuleKind::Uncrossed, RuleKind::AvoidedMoves, RuleKind::UsedMoves, RuleKind::Beginning];

/// A set of directions, with a bit for each.
pub(super) type Choice = u8;

pub(super) struct Sweep {
    /// How many cells ahead each direction leads. One that the piece lacks has no moves.
    reach: [usize; DIRECTIONS],
    cells: Vec<Cell>,
    /// The ends of the path that are not given.
    free_ends: u32,
}

#[derive(Clone, Copy, Default)]
struct Cell {
    vertex: Option<Vertex>,
    moves: [Option<Segment>; DIRECTIONS],
    /// The moves that the path must make.
    forced: Choice,
    is_given_end: bool,
}

/// The state of the window.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Frontier {
    /// For each direction, the cells from which that move can still be made.
    live: [u32; DIRECTIONS],
    /// The cells that have one move, or are a given end and have none. Each needs one more, or must be an end.
    loose: u32,
    /// How many more ends the path may have.
    ends: u32,
}

impl std::hash::Hash for Frontier {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        let [a, b, c, d] = self.live;
        for [high, low] in [[a, b], [c, d], [self.ends, self.loose]] {
            hasher.write_u64(u64::from(high) << 32 | u64::from(low));
        }
    }
}

impl Frontier {
    /// A guess at how many more moves will fit, in sixteenths, up to a constant. The weights were tuned on the knight's
    /// boards of side 10 to 12.
    pub fn promise(&self) -> i32 {
        let live: u32 = self.live.iter().map(|cells| cells.count_ones()).sum();
        2 * live as i32 - 4 * self.loose.count_ones() as i32 + 8 * self.ends as i32
    }
}

impl Sweep {
    /// `None` if the board is too wide for the window, or the piece or the rules ask for more than the sweep can do.
    pub fn new(instance: &Instance) -> Option<Self> {
        let (problem, board) = (&instance.problem, instance.problem.board());
        let given = Vec::from_iter(instance.start.into_iter().chain(instance.end));
        // A cycle passes a given square only if a forced move says so.
        let is_passed = |&square: &Vertex| instance.graph.adjacent_to(square).any(|to| instance.is_forced(square, to));
        (problem.rule_outside(RULES).is_none() && (!instance.is_closed || given.iter().all(is_passed))).then_some(())?;
        let given = if instance.is_closed { Vec::new() } else { given };
        // A leaper moves alike on the transposed board.
        let width = board.rows().min(board.cols());
        let square = |row, col| if width == board.cols() { Square::new(row, col) } else { Square::new(col, row) };
        let leaps = problem
            .moves()
            .offsets()
            .iter()
            .map(|&[a, b]| if width == board.cols() { [a, b] } else { [b, a] })
            .collect::<Vec<_>>();
        let leaps = Vec::from_iter(leaps.into_iter().filter(|&leap| leap > [0, 0]));
        let reach = |[down, across]: [i64; 2]| (down * width as i64 + across) as usize;
        (leaps.len() <= DIRECTIONS && leaps.iter().all(|&leap| reach(leap) < WINDOW)).then_some(())?;
        let cell = |index: u64| {
            let (row, col) = (index / width, index % width);
            let (from, vertex) = (square(row, col), instance.vertex(square(row, col)));
            let target = |direction: usize| {
                let [down, across] = *leaps.get(direction)?;
                let to = square(row.checked_add_signed(down)?, col.checked_add_signed(across)?);
                Some((to, vertex?, instance.vertex(to)?)).filter(|&(_, a, b)| instance.graph.adjacent(a, b))
            };
            let moves = std::array::from_fn(|direction| target(direction).map(|(to, ..)| Segment::new(from, to)));
            let is_forced = |direction| target(direction).is_some_and(|(_, a, b)| instance.is_forced(a, b));
            let forced = (0..DIRECTIONS).map(|direction| Choice::from(is_forced(direction)) << direction).sum();
            Cell { vertex, moves, forced, is_given_end: vertex.is_some_and(|vertex| given.contains(&vertex)) }
        };
        Some(Self {
            reach: std::array::from_fn(|direction| leaps.get(direction).map_or(0, |&leap| reach(leap))),
            cells: (0..board.rows() * board.cols()).map(cell).collect(),
            free_ends: if instance.is_closed { 0 } else { 2 - given.len() as u32 },
        })
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }

    pub fn vertex(&self, cell: usize) -> Option<Vertex> {
        self.cells[cell].vertex
    }

    pub fn is_given_end(&self, cell: usize) -> bool {
        self.cells.get(cell).is_some_and(|cell| cell.is_given_end)
    }

    /// The cells that the moves of a choice lead to.
    pub fn targets(&self, cell: usize, choice: Choice) -> impl Iterator<Item = usize> {
        (0..DIRECTIONS)
            .filter(move |direction| choice >> direction & 1 == 1)
            .map(move |direction| cell + self.reach[direction])
    }

    /// The frontier before the first cell.
    pub fn start(&self) -> Frontier {
        let empty = Frontier { ends: self.free_ends, ..Frontier::default() };
        (0..WINDOW).fold(empty, |frontier, cell| self.cells.get(cell).copied().unwrap_or_default().enter(frontier))
    }

    /// The transitions at a cell.
    pub fn step(&self, cell: usize) -> Step {
        let window = || (0..WINDOW).filter_map(|ahead| Some((ahead, self.cells.get(cell + ahead)?)));
        let crossed = |own: Option<Segment>, direction: usize| {
            let crosses = |other: &Cell| own.zip(other.moves[direction]).is_some_and(|(own, other)| own.crosses(other));
            window().fold(0, |cells, (ahead, other)| cells | u32::from(crosses(other)) << ahead)
        };
        Step {
            reach: self.reach,
            forced: self.cells[cell].forced,
            crossed: self.cells[cell].moves.map(|own| std::array::from_fn(|direction| crossed(own, direction))),
            entering: self.cells.get(cell + WINDOW).copied().unwrap_or_default(),
        }
    }
}

impl Cell {
    /// Moves the window on, so that this cell is its last.
    #[inline]
    fn enter(&self, Frontier { live, loose, ends }: Frontier) -> Frontier {
        let shift = |cells: u32, is_member: bool| cells >> 1 | u32::from(is_member) << (WINDOW - 1);
        let live = std::array::from_fn(|direction| shift(live[direction], self.moves[direction].is_some()));
        Frontier { live, loose: shift(loose, self.is_given_end), ends }
    }
}

/// How frontiers change at one cell.
pub(super) struct Step {
    reach: [usize; DIRECTIONS],
    forced: Choice,
    /// For each move from the cell, the moves of the window that cross it.
    crossed: [[u32; DIRECTIONS]; DIRECTIONS],
    entering: Cell,
}

impl Step {
    /// Shows `visit` each choice at the cell that does not plainly fail, with the frontier after it.
    #[inline]
    pub fn each_choice(&self, frontier: Frontier, mut visit: impl FnMut(Choice, Frontier)) {
        let open =
            (0..DIRECTIONS).fold(0, |open, direction| open | (frontier.live[direction] as Choice & 1) << direction);
        let subsets = std::iter::successors(Some(open), |&subset| (subset != 0).then(|| (subset - 1) & open));
        for choice in subsets {
            let degree = (frontier.loose & 1) + choice.count_ones();
            if degree > 2 || degree % 2 > frontier.ends || choice & self.forced != self.forced {
                continue;
            }
            let mut next = Frontier { ends: frontier.ends - degree % 2, ..frontier };
            (0..DIRECTIONS)
                .filter(|direction| choice >> direction & 1 == 1)
                .for_each(|it| self.make_move(&mut next, it));
            if let Some(next) = self.settle(self.entering.enter(next)) {
                visit(choice, next);
            }
        }
    }

    #[inline]
    fn make_move(&self, frontier: &mut Frontier, direction: usize) {
        let target = 1 << self.reach[direction];
        frontier.live = std::array::from_fn(|other| frontier.live[other] & !self.crossed[direction][other]);
        self.close(frontier, frontier.loose & target);
        frontier.loose ^= target;
    }

    /// Rules out every move to or from these cells.
    #[inline]
    fn close(&self, frontier: &mut Frontier, cells: u32) {
        frontier.live = std::array::from_fn(|it| frontier.live[it] & !(cells | cells >> self.reach[it]));
    }

    /// Fails if more loose cells are stranded than there are ends. Once no end is left, it closes the cells that a path
    /// could enter but not leave, so that more frontiers are alike.
    #[inline]
    fn settle(&self, mut frontier: Frontier) -> Option<Frontier> {
        loop {
            let moves = (0..DIRECTIONS).flat_map(|it| [frontier.live[it], frontier.live[it] << self.reach[it]]);
            let (one, two) = moves.fold((0, 0), |(one, two), cells| (one | cells, two | one & cells));
            let spare_ends = frontier.ends.checked_sub((frontier.loose & !one).count_ones())?;
            let dead_ends = one & !two & !frontier.loose;
            if spare_ends > 0 || dead_ends == 0 {
                return Some(frontier);
            }
            self.close(&mut frontier, dead_ends);
        }
    }
}
