//! Each square's distance from one square, as a colour and, where it fits, a number.

use crate::{Colour, Scene};
use ktour_problem::{Problem, Square};

use super::page::{disc, fitted, tile};
use super::path::start_mark;
use super::stage::{LIGHT, Stage};

/// The heat map of the moves from `from` to each square, where `distance` gives `None` for one out of reach.
pub fn heat_map(problem: &Problem, from: Square, distance: &dyn Fn(Square) -> Option<u64>, caption: &str) -> Scene {
    let reached = || problem.board().squares().filter_map(|square| Some((square, distance(square)?)));
    let (count, farthest) = reached().fold((0, 0), |(count, most), (_, moves)| (count + 1, moves.max(most)));
    let scale: Vec<_> = (0..=255).map(|band| Colour::scale(f64::from(band) / 255.0)).collect();
    let colour = |moves: u64| scale[(moves * 255 / farthest.max(1)) as usize];
    let mut stage = match problem.network() {
        Some(_) => Stage::new(problem, std::iter::empty()),
        None => Stage::board(problem, |stage, cells| {
            reached().for_each(|(square, moves)| stage.paint(cells, square, colour(moves)));
        }),
    };
    stage.page.shapes.extend(start_mark(stage.centre(from), stage.mark_radius()));
    let (is_graph, cell) = (problem.network().is_some(), stage.cell);
    for (square, moves) in reached().take_while(|_| is_graph || cell >= 18.0) {
        let (centre, ground) = (stage.centre(square), if square == from { Colour::WHITE } else { colour(moves) });
        stage.page.shapes.extend(is_graph.then(|| disc(centre, (0.32 * cell).max(2.0), ground)));
        let number = || fitted(centre, moves.to_string(), 0.42 * cell, 0.8 * cell, ground.contrast());
        stage.page.shapes.extend((cell >= 18.0).then(number));
    }
    stage.page.scale("0".into(), format!("{farthest} moves"));
    if count < problem.square_count() && !is_graph {
        let mark = |centre, half: f32| vec![tile(centre, half, Colour::INK), tile(centre, half - 1.0, LIGHT)];
        stage.page.key(mark, "out of reach");
    }
    stage.page.finish(caption)
}
