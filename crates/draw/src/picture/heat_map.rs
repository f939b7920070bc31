//! Each square's distance from one square, as a colour and, where it fits, a number.

use ktour_reach::Distances;

use super::diagram::Diagram;
use super::look::Look;
use super::marks::{LIGHT, disc, fitted, start_mark, tile};
use crate::{Colour, Scene};

/// A table of distances as a heat map.
pub fn heat_map(distances: &Distances, look: Look, caption: &str) -> Scene {
    let (problem, from) = (distances.problem(), distances.source());
    let reached = || problem.board().squares().filter_map(|square| Some((square, u64::from(distances.get(square)?))));
    let (count, farthest) = reached().fold((0, 0), |(count, most), (_, moves)| (count + 1, moves.max(most)));
    let scale = Colour::bands(256);
    let colour = |moves: u64| scale[(moves * 255 / farthest.max(1)) as usize];
    let mut diagram = Diagram::new(problem, look, std::iter::empty(), |diagram, cells| {
        reached().for_each(|(square, moves)| diagram.paint(cells, square, colour(moves)));
    });
    diagram.page.shapes.extend(start_mark(diagram.centre(from), diagram.mark_radius()));
    let (is_graph, cell) = (diagram.is_graph(), diagram.cell);
    for (square, moves) in reached().take_while(|_| is_graph || cell >= 18.0) {
        let (centre, ground) = (diagram.centre(square), if square == from { Colour::WHITE } else { colour(moves) });
        diagram.page.shapes.extend(is_graph.then(|| disc(centre, (0.32 * cell).max(2.0), ground)));
        let number = || fitted(centre, moves.to_string(), 0.42 * cell, 0.8 * cell, ground.contrast());
        diagram.page.shapes.extend((cell >= 18.0).then(number));
    }
    diagram.page.scale("0".into(), format!("{farthest} moves"));
    if count < problem.square_count() && !is_graph {
        let mark = |centre, half: f32| vec![tile(centre, half, Colour::INK), tile(centre, half - 1.0, LIGHT)];
        diagram.page.key(mark, "out of reach");
    }
    diagram.page.finish(caption)
}
