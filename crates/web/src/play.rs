//! The moves that a player can make next, with their Warnsdorff counts.

use std::collections::HashSet;

use ktour::picture::Picture;
use ktour::{Square, Tour};
use serde_json::{Value, json};

use crate::question::{Question, Reply, cell, error_text, graph_picture, squares};

/// Each unvisited square that is one move from the end of the path, with the number of such squares from there.
pub fn moves(question: &Question) -> Reply {
    let problem = question.problem()?;
    let path = squares(&problem, &question.path);
    let Some(&last) = path.last() else {
        return Ok(json!({"moves": [], "picture": graph_picture(&problem, Picture::problem(&problem))?}));
    };
    // The path may have come from a link. The problem's other demands are left to the search for the rest of it.
    let bare = problem.to_builder().to_bare().map_err(error_text)?;
    let walk = Tour::verify_partial(&bare, path.iter().copied()).map_err(error_text)?;
    let (visited, moves) = (HashSet::<Square>::from_iter(path), problem.moves());
    let onward = |from: Square| {
        let is_avoided = |to: Square| problem.avoided_moves().binary_search(&(from.min(to), from.max(to))).is_ok();
        let is_open = |&to: &Square| problem.board().contains(to) && !visited.contains(&to) && !is_avoided(to);
        Vec::from_iter(moves.from(from).filter(is_open))
    };
    let counted = onward(last).into_iter().map(|to| json!({"cell": cell(&problem, to), "onward": onward(to).len()}));
    Ok(json!({"moves": Value::from_iter(counted), "picture": graph_picture(&problem, Picture::tour(&walk))?}))
}
