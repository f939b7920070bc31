//! The checker. It plays the moves cell by cell, and shares nothing with the search but the puzzle.

use crate::puzzle::gap;
use crate::{Block, Cell, Metric, Puzzle, Rules};

/// One piece's way, between two positions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    /// Its index in [`Puzzle::pieces`].
    pub piece: usize,
    /// Where its first cell is, before the move and after each step or the leap.
    pub path: Vec<Cell>,
}

/// Moves that were replayed, and that solve their puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    start: Vec<Block>,
    moves: Vec<Move>,
}

impl Solution {
    /// Accepts moves that are legal, that each count as one, and that end on the goal. The error names the fault.
    pub fn replay(puzzle: &Puzzle, metric: Metric, moves: Vec<Move>) -> Result<Self, String> {
        let mut pieces = puzzle.pieces.clone();
        for (number, each) in (1..).zip(&moves) {
            play(puzzle, metric, &mut pieces, each).map_err(|fault| format!("move {number} {fault}"))?;
        }
        match puzzle.goal.iter().find(|place| !pieces.contains(place)) {
            Some(place) => Err(format!("{} does not end on its goal", place.name)),
            None => Ok(Self { start: puzzle.pieces.clone(), moves }),
        }
    }

    /// The moves, in order.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The pieces at the start and after each move, always in the order of [`Puzzle::pieces`].
    pub fn positions(&self) -> impl Iterator<Item = Vec<Block>> + '_ {
        let mut moves = self.moves.iter();
        std::iter::successors(Some(self.start.clone()), move |before| {
            let (Move { piece, path }, mut after) = (moves.next()?, before.clone());
            after[*piece] = before[*piece].moved_to(*path.last()?);
            Some(after)
        })
    }
}

fn play(puzzle: &Puzzle, metric: Metric, pieces: &mut [Block], each: &Move) -> Result<(), &'static str> {
    let piece = pieces.get(each.piece).filter(|piece| each.path.first() == piece.cells.first());
    let piece = piece.ok_or("does not begin where its piece is")?.clone();
    let on_tray = |cell: &Cell| (0..2).all(|axis| (0..puzzle.size[axis]).contains(&cell[axis]));
    if !each.path.iter().all(on_tray) {
        return Err("leaves the tray");
    }
    let steps: Vec<_> = each.path.windows(2).map(|pair| gap(pair[0], pair[1])).collect();
    let is_one = match (&puzzle.rules, metric) {
        (Rules::Leapers(_), _) | (_, Metric::Steps) => steps.len() == 1,
        (_, Metric::Slides) => steps.first().is_some_and(|first| steps.iter().all(|step| step == first)),
        (_, Metric::Moves) => !steps.is_empty(),
    };
    if !is_one {
        return Err("does not count as one");
    }
    for (step, &at) in steps.iter().zip(&each.path[1..]) {
        let [down, across] = step.map(i32::unsigned_abs);
        let is_legal = match &puzzle.rules {
            Rules::Blocks => down + across == 1,
            Rules::Cars => gap(piece.cells[0], piece.cells[1]) == step.map(i32::abs),
            Rules::Leapers(leaper) => leaper.leaps().contains(&(down.min(across), down.max(across))),
        };
        if !is_legal {
            return Err("has a step that its piece cannot make");
        }
        pieces[each.piece] = piece.moved_to(at);
        let is_clear = |cell: &Cell| pieces.iter().filter(|piece| piece.cells.contains(cell)).count() == 1;
        if !pieces[each.piece].cells.iter().all(|cell| on_tray(cell) && !puzzle.walls.contains(cell) && is_clear(cell))
        {
            return Err("runs into a wall or a piece");
        }
    }
    Ok(())
}
