//! A scene as SVG.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Write as _};
use std::io::{self, Write};

use base64::Engine;

use crate::scene::{BASELINE_DROP, DASH, MARKER_OUTLINE};
use crate::{Anchor, Cells, Scene, Shape, png};

/// Displays text escaped for XML and HTML, in an element or an attribute.
pub(crate) struct Escaped<'a>(pub &'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|c| match c {
            '<' | '>' | '&' | '"' | '\'' => write!(f, "&#{};", u32::from(c)),
            // XML has no way to write these.
            '\0'..' ' | '\u{fffe}' | '\u{ffff}' => f.write_char(char::REPLACEMENT_CHARACTER),
            _ => f.write_char(c),
        })
    }
}

/// A length to a hundredth of a pixel.
pub(crate) struct Px(pub f32);

impl Display for Px {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        ((f64::from(self.0) * 100.0).round() / 100.0).fmt(f)
    }
}

impl Scene {
    /// Writes the scene as SVG.
    pub fn write_svg(&self, out: &mut dyn Write) -> io::Result<()> {
        self.open_svg(out)?;
        writeln!(out, "</svg>")
    }

    /// Writes the scene as an ornament for a line of HTML. It has no paper and no title, and screen readers skip it.
    pub fn write_svg_icon(&self, out: &mut dyn Write) -> io::Result<()> {
        let [width, height] = self.size;
        write!(out, r#"<svg width="{width}" height="{height}" aria-hidden="true" stroke-linecap="round">"#)?;
        self.shapes.iter().try_for_each(|shape| write_shape(out, shape))?;
        write!(out, "</svg>")
    }

    /// Writes everything but the closing tag.
    pub(crate) fn open_svg(&self, out: &mut dyn Write) -> io::Result<()> {
        let [width, height] = self.size;
        writeln!(
            out,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} \
             {height}\" role=\"img\" font-family=\"DejaVu Sans,Verdana,sans-serif\" stroke-linecap=\"round\" \
             stroke-linejoin=\"round\">\n<title>{}</title>\n<rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>",
            Escaped(&self.title)
        )?;
        self.shapes.iter().try_for_each(|shape| write_shape(out, shape))
    }
}

pub(crate) fn write_shape(out: &mut dyn Write, shape: &Shape) -> io::Result<()> {
    match *shape {
        Shape::Cells(ref cells) => write_cells(out, cells),
        Shape::Group { ref class, ref shapes } => {
            writeln!(out, r#"<g class="{}">"#, Escaped(class))?;
            shapes.iter().try_for_each(|shape| write_shape(out, shape))?;
            writeln!(out, "</g>")
        }
        Shape::Rect { at, size, radius, colour } => {
            let [x, y, width, height, radius] = [at[0], at[1], size[0], size[1], radius].map(Px);
            writeln!(out, r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}" fill="{colour}"/>"#)
        }
        Shape::Disc { centre: [x, y], radius, colour } => {
            writeln!(out, r#"<circle cx="{}" cy="{}" r="{}" fill="{colour}"/>"#, Px(x), Px(y), Px(radius))
        }
        Shape::Lines { ref strokes, width, colour, dashed } => {
            write!(out, r#"<path fill="none" stroke="{colour}" stroke-width="{}" "#, Px(width))?;
            if dashed {
                write!(out, r#"stroke-dasharray="{} {}" "#, Px(DASH[0] * width), Px(DASH[1] * width))?;
            }
            write!(out, "d=\"")?;
            let mut pen = None;
            for &[from, to] in strokes {
                if pen.replace(to) != Some(from) {
                    write!(out, "M{} {}", Px(from[0]), Px(from[1]))?;
                }
                write!(out, "l{} {}", Px(to[0] - from[0]), Px(to[1] - from[1]))?;
            }
            writeln!(out, "\"/>")
        }
        Shape::Label { at: [x, y], anchor, size, colour, ref text } => {
            let anchor = match anchor {
                Anchor::Left => "start",
                Anchor::Middle => "middle",
                Anchor::Right => "end",
            };
            let ([x, y, size], text) = ([x, y + BASELINE_DROP * size, size].map(Px), Escaped(text));
            writeln!(
                out,
                r#"<text x="{x}" y="{y}" font-size="{size}" text-anchor="{anchor}" fill="{colour}">{text}</text>"#
            )
        }
        Shape::TurnedLabel { centre, degrees, size, colour, ref text } => {
            write!(out, r#"<g transform="rotate({} {} {})">"#, Px(degrees), Px(centre[0]), Px(centre[1]))?;
            write_shape(out, &Shape::Label { at: centre, anchor: Anchor::Middle, size, colour, text: text.clone() })?;
            writeln!(out, "</g>")
        }
        Shape::Marker { centre, ref corners, colour, fill, ref tip } => {
            write!(out, r#"<path d="M{} {}m"#, Px(centre[0]), Px(centre[1]))?;
            let mut pen = [0.0; 2];
            for &corner in corners {
                write!(out, "{} {} ", Px(corner[0] - pen[0]), Px(corner[1] - pen[1]))?;
                pen = corner;
            }
            write!(out, r#"z" fill="{fill}" fill-opacity=".8" stroke="{colour}" stroke-width="{MARKER_OUTLINE}">"#)?;
            tip.iter().try_for_each(|tip| write!(out, "<title>{}</title>", Escaped(tip)))?;
            writeln!(out, "</path>")
        }
    }
}

fn write_cells(out: &mut dyn Write, cells: &Cells) -> io::Result<()> {
    let (rows, cols) = (cells.rows(), cells.cols);
    let [x, y, width, height] = [cells.at[0], cells.at[1], cells.size[0], cells.size[1]].map(Px);
    let place = format!(r#"x="{x}" y="{y}" width="{width}" height="{height}" preserveAspectRatio="none""#);
    if cells.colours.len() > Cells::MOST_AS_SHAPES {
        let (bytes, mut image): (Vec<_>, _) = (cells.colours.iter().flat_map(|colour| colour.0).collect(), Vec::new());
        png::encode(&mut image, [cols as u32, rows as u32], &bytes)?;
        let data = base64::engine::general_purpose::STANDARD.encode(image);
        return writeln!(
            out,
            r#"<image {place} style="image-rendering:pixelated" href="data:image/png;base64,{data}"/>"#
        );
    }
    let mut outlines = BTreeMap::<_, String>::new();
    for ([row, col], len, colour) in cells.runs() {
        *outlines.entry(colour).or_default() += &format!("M{col} {row}h{len}v1h-{len}z");
    }
    writeln!(out, r#"<svg {place} viewBox="0 0 {cols} {rows}" shape-rendering="crispEdges">"#)?;
    outlines.iter().try_for_each(|(colour, outline)| writeln!(out, r#"<path fill="{colour}" d="{outline}"/>"#))?;
    writeln!(out, "</svg>")
}
