//! Checks a path from its coordinates, sharing no table of moves with a search.

use crate::space::square;
use crate::walk::Walk;
use crate::{MAX_PATH, Place, Space};

pub(crate) fn check(space: &Space, from: Place, to: Place, walk: &Walk) -> Result<(), String> {
    if walk.moves > MAX_PATH {
        return Ok(());
    }
    if walk.path.len() as u128 != walk.moves + 1 || walk.path.first() != Some(&from) || walk.path.last() != Some(&to) {
        return Err("it has the wrong length or the wrong ends".into());
    }
    match walk.path.windows(2).find(|pair| !is_move(space, pair[0], pair[1])) {
        Some(pair) => Err(format!("{} to {} is no move", space.name(pair[0]), space.name(pair[1]))),
        None => Ok(()),
    }
}

fn is_move(space: &Space, from: Place, to: Place) -> bool {
    let round = match space {
        Space::Infinite(_) => [None, None],
        Space::Finite(problem) if !problem.board().contains(square(to)) => return false,
        Space::Finite(problem) => {
            let (board, wrap) = (problem.board(), problem.wrap());
            [wrap.rows().then_some(board.rows()), wrap.cols().then_some(board.cols())]
        }
    };
    if let Some(network) = space.network() {
        return network.leads(from[1] as u32, to[1] as u32);
    }
    let spans = |axis: usize, leap: u32| {
        let (gap, leap) = (to[axis] - from[axis], i128::from(leap));
        match round[axis].map(i128::from) {
            Some(side) => (gap - leap) % side == 0 || (gap + leap) % side == 0,
            None => gap.abs() == leap,
        }
    };
    from != to && space.piece().leaps().iter().any(|&(a, b)| spans(0, a) && spans(1, b) || spans(0, b) && spans(1, a))
}
