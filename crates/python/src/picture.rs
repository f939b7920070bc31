//! Pictures of problems, tours and obstructions, and tours as text.

use ktour::Origin;
use ktour::io::{self, Format};
use ktour::picture::{ImageFormat, Marks, Picture, Style};
use pyo3::prelude::*;

use crate::errors::{bad_value, with_keywords};
use crate::fields::text;
use crate::keywords::{DEFAULTS, Keywords};
use crate::problem::{Problem, with_origin};
use crate::{squares, verify, worker};

/// The keywords of a picture.
pub struct Look {
    format: ImageFormat,
    style: Option<Style>,
    caption: Option<String>,
    no_coordinates: bool,
    no_caption: bool,
}

impl Look {
    pub fn of(keywords: Keywords<'_>) -> PyResult<Self> {
        let look = Self {
            format: keywords.choice("format", ImageFormat::ALL, ImageFormat::name)?.unwrap_or_default(),
            style: keywords.choice("style", Style::ALL, Style::name)?,
            caption: keywords.value("caption")?,
            no_coordinates: keywords.switch("no_coordinates")?,
            no_caption: keywords.switch("no_caption")?,
        };
        keywords.finish().map(|()| look)
    }

    /// The bytes of the picture's file.
    pub fn render(self, mut picture: Picture<'_>) -> PyResult<Vec<u8>> {
        picture = self.style.into_iter().fold(picture, Picture::style);
        picture = self.caption.into_iter().fold(picture, Picture::caption);
        if self.no_coordinates {
            picture = picture.without_coordinates();
        }
        if self.no_caption {
            picture = picture.without_caption();
        }
        let mut bytes = Vec::new();
        picture.render(self.format).map_err(|error| bad_value("format", error))?.write(&mut bytes)?;
        Ok(bytes)
    }
}

/// The squares as a verified path. A list can have been changed since it was found.
fn verified(problem: &Problem, tour: &Bound<'_, PyAny>) -> PyResult<ktour::Tour> {
    let squares = problem.squares("tour", tour)?;
    let is_partial = (squares.len() as u64) < problem.inner.square_count();
    let rejected = |fault: io::InvalidTour| bad_value("tour", with_keywords(&fault.message()));
    tour.py().detach(|| worker::guarded(|| verify::check(&problem.inner, squares, is_partial).map_err(rejected)))
}

#[pyfunction]
pub fn draw_problem(py: Python<'_>, problem: &Problem, as_grid: bool, keywords: Keywords<'_>) -> PyResult<Vec<u8>> {
    let (look, inner) = (Look::of(keywords)?, problem.inner.clone());
    let picture = move |_: &_| look.render(if as_grid { Picture::clue_grid(&inner) } else { Picture::problem(&inner) });
    worker::run(py, DEFAULTS.clone(), picture)
}

#[pyfunction]
pub fn draw_tour(problem: &Problem, tour: &Bound<'_, PyAny>, keywords: Keywords<'_>) -> PyResult<Vec<u8>> {
    let (look, path) = (Look::of(keywords)?, verified(problem, tour)?);
    worker::run(tour.py(), DEFAULTS.clone(), move |_| look.render(Picture::tour(&path)))
}

/// `marks` are as [`Witness`](crate::solve::Witness) gives them.
#[pyfunction]
pub fn draw_obstruction(
    problem: &Problem,
    reason: String,
    marks: [Bound<'_, PyAny>; 3],
    keywords: Keywords<'_>,
) -> PyResult<Vec<u8>> {
    let (look, inner, [groups, forced, within]) = (Look::of(keywords)?, problem.inner.clone(), &marks);
    let group =
        |group: &Bound<'_, PyAny>| Ok((group.get_item(0)?.extract()?, problem.squares("groups", &group.get_item(1)?)?));
    let marks = Marks {
        groups: squares::each("groups", groups, group)?,
        forced_moves: problem.moves("forced_moves", forced)?,
        component_moves: problem.moves("component_moves", within)?,
    };
    worker::run(groups.py(), DEFAULTS.clone(), move |_| look.render(Picture::marked(&inner, &reason, &marks)))
}

/// A tour in the format that the keyword `format` names, or else in that of files with this `extension`.
#[pyfunction]
pub fn write_tour(
    problem: &Problem,
    tour: &Bound<'_, PyAny>,
    extension: &str,
    keywords: Keywords<'_>,
) -> PyResult<String> {
    let by_extension = Format::ALL.iter().copied().find(|format| format.extensions().any(|known| known == extension));
    let by_extension = by_extension.or(["", "txt"].contains(&extension).then_some(Format::Grid));
    let format = keywords.choice("format", Format::ALL, Format::name)?.or(by_extension);
    let format = format.ok_or_else(|| bad_value("path", format_args!("no format has the extension .{extension}")))?;
    keywords.finish()?;
    let unwritable = |error: io::Unwritable| bad_value("format", with_keywords(&error.message()));
    format.admit(&problem.inner, DEFAULTS.memory_limit()).map_err(unwritable)?;
    // A list does not say where it counts from, and readers take it to be from 1.
    let from_one = with_origin("tour", &problem.inner, Origin::One)?;
    let path = verified(&problem.sibling(tour.py(), from_one), tour)?;
    worker::run(tour.py(), DEFAULTS.clone(), move |_| text(|out| io::write_tour(out, &path, format)))
}
