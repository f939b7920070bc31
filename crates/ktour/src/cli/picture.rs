//! The picture formats, and each kind of answer as a picture.

use std::path::Path;

use ktour_draw::picture::{Block, Slide, TooLarge};
use ktour_draw::{Film, Scene};
use ktour_formats::proof::describe;
use ktour_problem::{Problem, Square};
use ktour_slide::{Puzzle, Rules, Solution};
use ktour_solve::{SolveError, Witness};

use super::output::{Output, has_extension};
use super::remark;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    Svg,
    Png,
    Html,
}

impl Medium {
    pub const ALL: &'static [Self] = &[Self::Svg, Self::Png, Self::Html];

    /// The name that `--format` takes, which is also the extension that picks it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Svg => "svg",
            Self::Png => "png",
            Self::Html => "html",
        }
    }

    pub fn of_file(path: &Path) -> Option<Self> {
        Self::ALL.iter().copied().find(|medium| has_extension(path, medium.name()))
    }

    /// Fails now if the picture could not go to `output`.
    pub fn suit(self, output: &Output) -> anyhow::Result<()> {
        let is_garbled = self == Self::Png && output.terminal_width().is_some();
        anyhow::ensure!(!is_garbled, "a PNG would garble the terminal; add -o FILE.png, or pipe it");
        Ok(())
    }

    /// Fails if a path of so many squares cannot be drawn.
    pub fn admit(self, squares: u64) -> Result<(), SolveError> {
        TooLarge::test(squares, self == Self::Html).map_err(|limit| SolveError::TooLarge(limit.to_string()))
    }

    pub fn write(self, output: Output, scene: &Scene) -> anyhow::Result<()> {
        output.write_buffered(|out| match self {
            Self::Svg => scene.write_svg(out),
            Self::Png => scene.write_png(out),
            Self::Html => scene.write_html(out),
        })
    }

    /// A page plays the film, and a still picture shows how it begins.
    pub fn write_film(self, output: Output, film: &Film) -> anyhow::Result<()> {
        if self == Self::Html {
            return output.write_buffered(|out| film.write_html(out));
        }
        let mut opening = film.backdrop.clone();
        opening.shapes.extend(film.actors.concat());
        self.write(output, &opening)
    }

    pub fn write_path(self, output: Output, path: &ktour_draw::picture::Path) -> anyhow::Result<()> {
        self.admit(path.len)?;
        if self == Self::Html { self.write_film(output, &path.film()) } else { self.write(output, &path.scene()) }
    }

    /// For an answer that has nothing to draw. Its words go to stderr too, where they are seen at once.
    pub fn write_notice(self, output: Output, words: &str) -> anyhow::Result<()> {
        self.write(output, &ktour_draw::picture::notice(words)).map(|()| remark(format_args!("{words}")))
    }

    /// [`Medium::write_notice`] under the problem, with what the words speak of marked on it.
    pub fn write_exhibit(
        self,
        output: Output,
        problem: &Problem,
        exhibit: &Witness,
        words: &str,
    ) -> anyhow::Result<()> {
        let groups: Vec<_> = exhibit.groups.iter().map(|(what, squares)| (*what, &squares[..])).collect();
        let scene = ktour_draw::picture::witness(
            problem,
            ktour_draw::picture::Witness { groups: &groups, forced: &exhibit.forced, ties: &exhibit.ties },
            words,
        );
        self.write(output, &scene).map(|()| remark(format_args!("{words}")))
    }
}

/// What a valid path of `len` squares is, in words.
pub fn path_caption(problem: &Problem, len: u64) -> String {
    let (total, mut words) = (problem.square_count(), describe(problem));
    words[..1].make_ascii_uppercase();
    if len < total { format!("{}, through {len} of {total}", words.replacen(" tour", " path", 1)) } else { words }
}

pub fn heat_map(table: &ktour_reach::Table) -> Scene {
    let (problem, distance) = (table.problem(), |square: Square| table.get(square).map(u64::from));
    let from = problem.name(table.from());
    let moves = if problem.network().is_some() { "Moves".into() } else { format!("Moves of a {}", problem.piece()) };
    ktour_draw::picture::heat_map(problem, table.from(), &distance, &format!("{moves} from {from}"))
}

/// A sliding puzzle, with its solution if it has one.
pub fn sliding(puzzle: &Puzzle, solution: Option<&Solution>, caption: &str) -> Film {
    let cell = |at: &ktour_slide::Cell| at.map(|part| part as usize);
    let look = |piece: &ktour_slide::Block| match puzzle.rules() {
        Rules::Leapers(_) => vec![[piece.name as i32; 2]],
        _ => piece.cells.iter().map(|at| [0, 1].map(|axis| at[axis] - piece.cells[0][axis])).collect(),
    };
    let mut looks: Vec<_> = puzzle.pieces().iter().map(look).collect();
    looks.sort_unstable();
    looks.dedup();
    let block = |piece: &ktour_slide::Block| Block {
        name: piece.name.into(),
        cells: piece.cells.iter().map(cell).collect(),
        kind: looks.binary_search(&look(piece)).unwrap_or(0),
    };
    let moves = solution.map_or(&[][..], Solution::moves);
    let slide = |(number, made): (usize, &ktour_slide::Move)| Slide {
        block: made.piece,
        route: made.path.iter().skip(1).map(cell).collect(),
        caption: format!("move {number} of {}: {}", moves.len(), ktour_slide::text::words(puzzle, made)),
    };
    let goal = puzzle.goal().iter().flat_map(|place| place.cells.iter().map(|at| (cell(at), place.name.into())));
    ktour_draw::picture::blocks(
        cell(&puzzle.size()),
        &puzzle.walls().iter().map(cell).collect::<Vec<_>>(),
        &goal.collect::<Vec<_>>(),
        &puzzle.pieces().iter().map(block).collect::<Vec<_>>(),
        &(1..).zip(moves).map(slide).collect::<Vec<_>>(),
        caption,
    )
}
