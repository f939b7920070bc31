//! What most requests hold: a problem, the method to use, and what the user has done on the board.

use std::fmt::Display;
use std::io;

use ktour::host::{Method, spell};
use ktour::io::{read_problem, write_problem};
use ktour::picture::{ImageFormat, Picture};
use ktour::{Problem, Solver, Square};
use serde::Deserialize;
use serde_json::Value;

/// The most cells or vertices. The page draws every one.
pub const MAX_CELLS: u64 = 1_000_000;

/// The memory that a search may be estimated to need. A module can have 4 GiB at most, and a phone gives it less.
const MEMORY: u64 = 1 << 30;

pub type Reply = Result<Value, String>;

pub fn error_text(error: impl Display) -> String {
    error.to_string()
}

#[derive(Deserialize)]
pub struct Question {
    problem: Value,
    pub engine: Option<String>,
    pub encoding: Option<String>,
    /// A tour that is known already, and is to be verified in place of a search.
    pub tour: Option<Vec<u64>>,
    /// The cells that the player has visited.
    #[serde(default)]
    pub path: Vec<u64>,
    /// The cells of a puzzle that have been filled in, each with its number.
    #[serde(default)]
    pub entries: Vec<(u64, u64)>,
}

impl Question {
    pub fn problem(&self) -> Result<Problem, String> {
        // The size of a graph is tested first, because reading one lists its vertices.
        admit(self.problem["graph"]["vertices"].as_u64().unwrap_or(0))?;
        let problem = read_problem(self.problem.to_string().as_bytes()).map_err(error_text)?;
        admit_problem(&problem).map(|()| problem)
    }

    pub fn solver(&self) -> Result<Solver, String> {
        let engine = self.engine.as_deref().map(str::parse).transpose().map_err(error_text)?;
        let encoding = self.encoding.as_deref().map(str::parse).transpose().map_err(error_text)?;
        Method { engine, encoding, ..Method::default() }.configure(Solver::new().memory(MEMORY), spell)
    }
}

/// Fails if the page cannot show so many cells or vertices.
pub fn admit(cells: u64) -> Result<(), String> {
    let fault = || format!("the page shows at most {MAX_CELLS} squares, and this has {cells}; use the ktour program");
    if cells <= MAX_CELLS { Ok(()) } else { Err(fault()) }
}

/// Fails if the page cannot show this problem, whose holes count as cells.
pub fn admit_problem(problem: &Problem) -> Result<(), String> {
    admit(problem.board().rows() * problem.board().cols())
}

pub fn cell(problem: &Problem, square: Square) -> Option<u64> {
    problem.board().index_of(square)
}

pub fn cells(problem: &Problem, squares: impl IntoIterator<Item = Square>) -> Vec<u64> {
    squares.into_iter().filter_map(|square| cell(problem, square)).collect()
}

pub fn squares(problem: &Problem, cells: &[u64]) -> Vec<Square> {
    cells.iter().map(|&cell| problem.board().square_at(cell)).collect()
}

pub fn written(write: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    write(&mut bytes).map_err(error_text).map(|()| bytes)
}

pub fn stored(problem: &Problem) -> Reply {
    serde_json::from_slice(&written(|out| write_problem(out, problem))?).map_err(error_text)
}

pub fn svg(picture: &Picture) -> Result<String, String> {
    let image = picture.render(ImageFormat::Svg).map_err(error_text)?;
    String::from_utf8(written(|out| image.write_svg(out))?).map_err(error_text)
}

/// The picture of a graph, which the page does not lay out itself. There is none for a board.
pub fn graph_picture(problem: &Problem, picture: Picture) -> Result<Option<String>, String> {
    problem.network().map(|_| svg(&picture.without_caption())).transpose()
}
