//! A page that plays a scene frame by frame, and needs nothing outside itself.
//!
//! The page holds every frame's marks as SVG. The script only shows and hides them, and moves the actors.

use std::io::{self, Write};

use crate::svg::{Escaped, Px, write_shape};
use crate::{Point, Scene, Shape};

/// Marks that appear one frame after another, and actors that move, over a backdrop.
#[derive(Clone, Debug)]
pub struct Film {
    /// What every frame shows.
    pub backdrop: Scene,
    /// The shapes of each actor, where it stands before any frame moves it.
    pub actors: Vec<Vec<Shape>>,
    /// The frames, of which there is at least one.
    pub frames: Vec<Frame>,
    /// Whether the page opens on the last frame, and not on the first.
    pub opens_at_end: bool,
}

/// What one step changes.
#[derive(Clone, Debug, Default)]
pub struct Frame {
    /// The step in words.
    pub caption: String,
    /// The shapes that appear and then stay. The lines of all frames are drawn under their other shapes.
    pub marks: Vec<Shape>,
    /// The actor that moves.
    pub actor: usize,
    /// The offsets from its initial position that the actor passes through. It stays at the last.
    pub route: Vec<Point>,
}

/// Writes a page up to the opening of its `main` element.
pub(crate) fn open_document(out: &mut dyn Write, title: &str, style: &str) -> io::Result<()> {
    writeln!(
        out,
        "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<meta name=\"viewport\" \
         content=\"width=device-width,initial-scale=1\">\n<title>{}</title>\n<style>\n{style}</style>\n<main>",
        Escaped(title)
    )
}

impl Scene {
    /// Writes a page that shows the scene.
    pub fn write_html(&self, out: &mut dyn Write) -> io::Result<()> {
        self.open_html(out)?;
        writeln!(out, "</svg>\n</main>\n</html>")
    }

    fn open_html(&self, out: &mut dyn Write) -> io::Result<()> {
        open_document(out, &self.title, include_str!("player.css"))?;
        self.open_svg(out)
    }
}

impl Film {
    /// A still picture of how the film begins.
    pub fn opening(mut self) -> Scene {
        self.backdrop.shapes.extend(self.actors.into_iter().flatten());
        self.backdrop
    }

    /// Writes the page.
    pub fn write_html(&self, out: &mut dyn Write) -> io::Result<()> {
        self.backdrop.open_html(out)?;
        for (layer, of_lines) in [("lines", true), ("marks", false)] {
            writeln!(out, "<g id=\"{layer}\">")?;
            for frame in &self.frames {
                let marks = frame.marks.iter().filter(|mark| matches!(mark, Shape::Lines { .. }) == of_lines);
                write_group(out, &if of_lines { frame.attributes() } else { String::new() }, marks)?;
            }
            writeln!(out, "</g>")?;
        }
        writeln!(out, "<g id=\"actors\">")?;
        self.actors.iter().try_for_each(|shapes| write_group(out, "", shapes.iter()))?;
        let last = self.frames.len() - 1;
        let controls = include_str!("player.html")
            .replace("LAST", &last.to_string())
            .replace("FIRST", &if self.opens_at_end { last } else { 0 }.to_string());
        writeln!(out, "</g>\n</svg>\n{controls}</main>\n<script>\n{}</script>\n</html>", include_str!("player.js"))
    }
}

impl Frame {
    fn attributes(&self) -> String {
        let route: Vec<_> = self.route.iter().map(|&[x, y]| format!("{},{}", Px(x), Px(y))).collect();
        let (caption, actor) = (Escaped(&self.caption), self.actor);
        format!(r#" data-say="{caption}" data-actor="{actor}" data-route="{}""#, route.join(" "))
    }
}

fn write_group<'a>(out: &mut dyn Write, attributes: &str, shapes: impl Iterator<Item = &'a Shape>) -> io::Result<()> {
    write!(out, "<g{attributes}>")?;
    for shape in shapes {
        write_shape(out, shape)?;
    }
    write!(out, "</g>")
}
