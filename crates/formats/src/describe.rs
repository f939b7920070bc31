//! A problem in words, for verdicts and captions.

use ktour_problem::{Domain, Problem, Rule, Seam};

use crate::message::counted;

/// A problem in words, such as "closed knight tour of the 5x5 board". Every rule is named.
pub fn describe(problem: &Problem) -> String {
    let is_directed = problem.network().is_some_and(|network| network.is_directed());
    let (graph, edge) = if is_directed { ("directed graph", "arc") } else { ("graph", "edge") };
    let unit = if problem.network().is_some() { "vertex" } else { "square" };
    let (mut kind, mut listed) = (String::new(), Vec::new());
    for rule in problem.rules() {
        match rule {
            Rule::GivenMoves(moves) => listed.push(counted(moves.len() as u64, "given move")),
            Rule::AvoidedMoves(moves) => listed.push(counted(moves.len() as u64, "avoided move")),
            Rule::Clues(clues) => listed.push(counted(clues.len() as u64, "clue")),
            Rule::UsedMoves(moves) => listed.push(counted(moves.len() as u64, "move") + " to use"),
            Rule::Beginning(path) => listed.push(format!("a beginning of {}", counted(path.len() as u64, unit))),
            Rule::Order(squares) => listed.push(counted(squares.len() as u64, unit) + " in order"),
            Rule::Invariant(invariant) => kind += &format!("{invariant}-symmetric "),
            Rule::Magic => kind += "magic ",
            Rule::Uncrossed => kind += "uncrossed ",
            Rule::FixedEdges(edges) => listed.push(counted(edges.len() as u64, &format!("fixed {edge}"))),
        }
    }
    let rules = if listed.is_empty() { String::new() } else { format!(" with {}", listed.join(" and ")) };
    let [from, to] = [("from", problem.start()), ("to", problem.end())]
        .map(|(word, end)| end.map(|end| format!(" {word} {}", problem.name(end))).unwrap_or_default());
    match problem.domain() {
        Domain::Graph(network) => format!(
            "Hamiltonian {}{from}{to}{rules} in the {graph} of {} and {}",
            if problem.is_closed() { "cycle" } else { "path" },
            counted(network.vertex_count(), "vertex"),
            counted(network.edges().count() as u64, edge),
        ),
        Domain::Grid(_) | Domain::Cuboid(_) => {
            let shape = problem.grid().map_or("box", |grid| match grid.seams() {
                [Seam::Open, Seam::Open] => "board",
                [Seam::Open, Seam::Straight] => "cylinder (columns wrap)",
                [Seam::Straight, Seam::Open] => "cylinder (rows wrap)",
                [Seam::Straight, Seam::Straight] => "torus",
                [Seam::Open, Seam::Twisted] | [Seam::Twisted, Seam::Open] => "Möbius strip",
                [_, Seam::Twisted] | [Seam::Twisted, _] => "Klein bottle",
            });
            let (board, closed) = (problem.board(), if problem.is_closed() { "closed " } else { "" });
            let piece = problem.domain().piece().expect("a board has a piece");
            let (size, holes) = (board.size(), with_holes(board.holes().len()));
            format!("{closed}{kind}{piece} tour{from}{to}{rules} of the {size} {shape}{holes}")
        }
    }
}

/// Such as " with 3 holes", or nothing if there are none.
pub(crate) fn with_holes(count: usize) -> String {
    if count == 0 { String::new() } else { format!(" with {}", counted(count as u64, "hole")) }
}

#[cfg(test)]
mod tests {
    use ktour_problem::{Board, Invariant, Network, Square};

    use super::*;

    #[test]
    fn a_description_names_every_rule() {
        let board = Problem::builder(Board::new(8, 8).unwrap());
        let graph = |directed| Problem::on_network(Network::new(3, &[(0, 1), (1, 2)], &[(0, 1)], directed).unwrap());
        let cases = [
            (board.clone().invariant(Invariant::Rot90), "rot90-symmetric knight tour of the 8x8 board"),
            (board.clue(9, Square::new(0, 0)), "knight tour with 1 clue of the 8x8 board"),
            (graph(false).closed(true), "Hamiltonian cycle with 1 fixed edge in the graph of 3 vertices and 2 edges"),
            (graph(true), "Hamiltonian path with 1 fixed arc in the directed graph of 3 vertices and 2 arcs"),
        ];
        for (builder, words) in cases {
            assert_eq!(describe(&builder.build().unwrap()), words);
        }
    }
}
