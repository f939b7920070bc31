//! Finds a round trip through the towns of a road map: `cargo run --example graph`.

#![expect(clippy::print_stdout, reason = "this is a program")]

use ktour::{Network, Outcome, Problem};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let towns = ["Aa", "Bee", "Cea", "Dee", "Ey"].map(String::from).to_vec();
    let roads = Network::undirected(5, &[(0, 1), (0, 2), (1, 3), (1, 2), (2, 4), (3, 4)])?.with_names(towns)?;
    let problem = Problem::on_network(roads.clone()).closed(true).start(Network::square(0)).build()?;
    match ktour::solve(&problem)? {
        Outcome::Found(solution) => {
            let towns = solution.tour().squares().filter_map(|square| roads.vertex_at(square));
            towns.for_each(|town| println!("{}", roads.name(town)));
        }
        Outcome::Impossible(reason) | Outcome::Unknown(reason) => println!("{reason}"),
    }
    Ok(())
}
