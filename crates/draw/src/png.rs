//! A scene as PNG.

use std::io::{self, Write};

use tiny_skia::{FillRule, LineCap, Paint, Path, PathBuilder, Pixmap, Rect, Stroke, StrokeDash, Transform};

use crate::scene::{BASELINE_DROP, DASH, MARKER_OUTLINE};
use crate::{Cells, Colour, Point, Scene, Shape, font};

/// Strokes are drawn this many at a time, since the time to fill a path grows faster than its length.
const BATCH: usize = 32;

/// A larger image is compressed for speed and not for size.
const CAREFUL_PIXELS: usize = 2_000_000;

impl Scene {
    /// Writes the scene as PNG.
    pub fn write_png(&self, out: &mut dyn Write) -> io::Result<()> {
        let [width, height] = self.size;
        let mut pixmap = Pixmap::new(width, height).ok_or_else(|| io::Error::other("the picture has no size"))?;
        pixmap.fill(tiny_skia::Color::WHITE);
        self.shapes.iter().for_each(|shape| draw(&mut pixmap, shape));
        let mut bytes = pixmap.take();
        let pixels = bytes.len() / 4;
        (0..pixels).for_each(|pixel| bytes.copy_within(4 * pixel..4 * pixel + 3, 3 * pixel));
        encode(out, self.size, &bytes[..3 * pixels])
    }
}

/// Writes pixels of three bytes, row by row.
pub(crate) fn encode(out: &mut dyn Write, [width, height]: [u32; 2], bytes: &[u8]) -> io::Result<()> {
    let mut encoder = png::Encoder::new(out, width, height);
    encoder.set_color(png::ColorType::Rgb);
    if bytes.len() / 3 > CAREFUL_PIXELS {
        encoder.set_compression(png::Compression::Fast);
    }
    let mut writer = encoder.write_header()?;
    writer.write_image_data(bytes)?;
    Ok(writer.finish()?)
}

fn paint(Colour([red, green, blue]): Colour) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, u8::MAX);
    paint
}

fn draw(pixmap: &mut Pixmap, shape: &Shape) {
    let (outline, colour) = match *shape {
        Shape::Cells(ref cells) => return draw_cells(pixmap, cells),
        Shape::Group { ref shapes, .. } => return shapes.iter().for_each(|shape| draw(pixmap, shape)),
        Shape::Lines { ref strokes, width, colour, dashed } => {
            let dash = StrokeDash::new(DASH.map(|part| part * width).to_vec(), 0.0).filter(|_| dashed);
            let stroke = Stroke { width, line_cap: LineCap::Round, dash, ..Stroke::default() };
            for path in strokes.chunks(BATCH).filter_map(lines) {
                pixmap.stroke_path(&path, &paint(colour), &stroke, Transform::identity(), None);
            }
            return;
        }
        Shape::Rect { at, size, radius, colour } => (rounded(at, size, radius), colour),
        Shape::Disc { centre: [x, y], radius, colour } => (PathBuilder::from_circle(x, y, radius), colour),
        Shape::Label { at: [x, y], anchor, size, colour, ref text } => {
            let share = anchor.share();
            (font::outline(text, size, [x - share * font::exact_width(text, size), y + BASELINE_DROP * size]), colour)
        }
        Shape::TurnedLabel { centre: [x, y], degrees, size, colour, ref text } => {
            let level = font::outline(text, size, [x - font::exact_width(text, size) / 2.0, y + BASELINE_DROP * size]);
            (level.and_then(|level| level.transform(Transform::from_rotate_at(degrees, x, y))), colour)
        }
        Shape::Marker { centre, ref corners, colour, fill, .. } => {
            let Some(edge) = polygon(centre, corners) else { return };
            pixmap.fill_path(&edge, &paint(fill), FillRule::Winding, Transform::identity(), None);
            (edge.stroke(&Stroke { width: MARKER_OUTLINE, ..Stroke::default() }, 1.0), colour)
        }
    };
    if let Some(outline) = outline {
        pixmap.fill_path(&outline, &paint(colour), FillRule::Winding, Transform::identity(), None);
    }
}

pub(crate) fn polygon([x, y]: Point, corners: &[Point]) -> Option<Path> {
    let (mut path, ([right, down], rest)) = (PathBuilder::new(), corners.split_first()?);
    path.move_to(x + right, y + down);
    rest.iter().for_each(|[right, down]| path.line_to(x + right, y + down));
    path.close();
    path.finish()
}

fn lines(strokes: &[[Point; 2]]) -> Option<Path> {
    let mut path = PathBuilder::new();
    for &[from, to] in strokes {
        path.move_to(from[0], from[1]);
        path.line_to(to[0], to[1]);
    }
    path.finish()
}

/// A rounded rectangle, made of two crossed rectangles and a disc in each corner.
pub(crate) fn rounded([x, y]: Point, [width, height]: Point, radius: f32) -> Option<Path> {
    let mut path = PathBuilder::new();
    path.push_rect(Rect::from_xywh(x + radius, y, width - 2.0 * radius, height)?);
    path.push_rect(Rect::from_xywh(x, y + radius, width, height - 2.0 * radius)?);
    for across in [radius, width - radius].into_iter().filter(|_| radius > 0.0) {
        path.push_circle(x + across, y + radius, radius);
        path.push_circle(x + across, y + height - radius, radius);
    }
    path.finish()
}

/// Each pixel takes the cell at its centre.
fn draw_cells(pixmap: &mut Pixmap, cells: &Cells) {
    let spread = |axis: usize, count: usize, limit: u32| {
        let (from, length) = (f64::from(cells.at[axis]), f64::from(cells.size[axis]));
        let cell = move |pixel: usize| (((pixel as f64 + 0.5 - from) / length * count as f64) as usize).min(count - 1);
        (from.round() as usize..((from + length).round() as usize).min(limit as usize)).map(move |at| (at, cell(at)))
    };
    let across: Vec<_> = spread(0, cells.cols, pixmap.width()).collect();
    let width = pixmap.width() as usize;
    for (y, row) in spread(1, cells.rows(), pixmap.height()) {
        let line = &mut pixmap.data_mut()[4 * y * width..];
        for &(x, col) in &across {
            line[4 * x..4 * x + 3].copy_from_slice(&cells.colours[row * cells.cols + col].0);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_shape_colours_the_pixels_that_it_covers() {
        let [a, b, c, d, e] = [0x102030, 0x405060, 0x708090, 0xa0b0c0, 0xd0e0f0].map(Colour::hex);
        let mut shapes = vec![
            Shape::Cells(Cells { at: [0.0; 2], size: [20.0, 10.0], cols: 2, colours: vec![a, b] }),
            Shape::Disc { centre: [30.0, 5.0], radius: 4.0, colour: c },
            Shape::Rect { at: [0.0, 10.0], size: [10.0; 2], radius: 4.0, colour: d },
            Shape::Lines { strokes: vec![[[15.0, 15.0], [35.0, 15.0]]], width: 4.0, colour: e, dashed: false },
        ];
        let (corners, text) = (vec![[-4.0, -4.0], [4.0, -4.0], [4.0, 4.0], [-4.0, 4.0]], "████".into());
        shapes.push(Shape::Marker { centre: [10.0, 35.0], corners, colour: a, fill: b, tip: None });
        shapes.push(Shape::TurnedLabel { centre: [30.0, 40.0], degrees: -90.0, size: 10.0, colour: c, text });
        let mut file = Vec::new();
        Scene { size: [40, 60], title: String::new(), shapes }.write_png(&mut file).unwrap();
        let mut bytes = vec![0; 40 * 60 * 3];
        png::Decoder::new(io::Cursor::new(file)).read_info().unwrap().next_frame(&mut bytes).unwrap();
        let white = Colour::WHITE;
        for (x, y, colour) in [
            (9, 5, a),
            (10, 5, b),
            (30, 5, c),
            (2, 12, d),
            (0, 19, white),
            (25, 15, e),
            (25, 11, white),
            (10, 35, b),
            (30, 28, c),
            (38, 40, white),
        ] {
            assert_eq!(bytes[3 * (40 * y + x)..][..3], colour.0, "{x},{y}");
        }
    }
}
