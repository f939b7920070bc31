//! Scenes as the pages of a PDF. Text stays text, in a subset of the built-in font.

use std::collections::BTreeMap;
use std::io::{self, Write};

use flate2::Compression;
use flate2::write::ZlibEncoder;
use pdf_writer::types::{CidFontType, FontFlags, LineCapStyle, LineJoinStyle, SystemInfo, UnicodeCmap};
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref, Str, TextStr};
use subsetter::GlyphRemapper;
use tiny_skia::{Path, PathBuilder, PathSegment};

use crate::font::{FACE, exact_width, glyphs};
use crate::png::{polygon, rounded};
use crate::scene::{BASELINE_DROP, DASH, MARKER_OUTLINE};
use crate::{Cells, Colour, Point, Scene, Shape};

/// The font's name within a page, and its own. The prefix says that it is a subset.
const FONT: Name = Name(b"F");
const FONT_NAME: Name = Name(b"KTOURS+DejaVuSans");

/// Text is coded by the numbers of its glyphs.
const IDENTITY: SystemInfo = SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

impl Scene {
    /// Writes a PDF of one page, which has a point for each pixel.
    pub fn write_pdf(&self, out: &mut dyn Write) -> io::Result<()> {
        write(out, &self.title, std::slice::from_ref(self))
    }
}

pub(crate) fn write(out: &mut dyn Write, title: &str, pages: &[Scene]) -> io::Result<()> {
    let mut document =
        Document { pdf: Pdf::new(), next: Ref::new(1), subset: GlyphRemapper::new(), used: BTreeMap::new() };
    let [catalog, tree, font, info] = [(); 4].map(|()| document.next.bump());
    let pages = pages.iter().map(|scene| document.add_page(scene, tree, font)).collect::<io::Result<Vec<_>>>()?;
    document.add_font(font)?;
    document.pdf.catalog(catalog).pages(tree);
    document.pdf.pages(tree).count(pages.len() as i32).kids(pages);
    document.pdf.document_info(info).title(TextStr(title)).producer(TextStr("ktour"));
    out.write_all(&document.pdf.finish())
}

struct Document {
    pdf: Pdf,
    next: Ref,
    subset: GlyphRemapper,
    /// The character and the advance of each glyph in the subset.
    used: BTreeMap<u16, (char, f32)>,
}

/// A page that is being drawn, with the images that it refers to.
struct Canvas {
    content: Content,
    images: Vec<(String, Ref)>,
}

fn deflate(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes)?;
    encoder.finish()
}

impl Document {
    fn add_stream(&mut self, bytes: &[u8]) -> io::Result<Ref> {
        let id = self.next.bump();
        self.pdf.stream(id, &deflate(bytes)?).filter(Filter::FlateDecode);
        Ok(id)
    }

    fn add_page(&mut self, scene: &Scene, tree: Ref, font: Ref) -> io::Result<Ref> {
        let ([width, height], mut content) = (scene.size.map(|side| side as f32), Content::new());
        // A scene measures from the top.
        content.transform([1.0, 0.0, 0.0, -1.0, 0.0, height]);
        content.set_line_cap(LineCapStyle::RoundCap).set_line_join(LineJoinStyle::RoundJoin);
        let mut canvas = Canvas { content, images: Vec::new() };
        scene.shapes.iter().try_for_each(|shape| self.draw(&mut canvas, shape))?;
        let (stream, id) = (self.add_stream(&canvas.content.finish())?, self.next.bump());
        let mut page = self.pdf.page(id);
        page.parent(tree).media_box(Rect::new(0.0, 0.0, width, height)).contents(stream);
        let mut resources = page.resources();
        resources.fonts().pair(FONT, font);
        resources.x_objects().pairs(canvas.images.iter().map(|(name, image)| (Name(name.as_bytes()), *image)));
        Ok(id)
    }

    fn draw(&mut self, canvas: &mut Canvas, shape: &Shape) -> io::Result<()> {
        match *shape {
            Shape::Cells(ref cells) => self.draw_cells(canvas, cells)?,
            Shape::Group { ref shapes, .. } => shapes.iter().try_for_each(|shape| self.draw(canvas, shape))?,
            Shape::Rect { at, size, radius, colour } => canvas.fill(rounded(at, size, radius), colour),
            Shape::Disc { centre: [x, y], radius, colour } => {
                canvas.fill(PathBuilder::from_circle(x, y, radius), colour)
            }
            Shape::Lines { ref strokes, width, colour, dashed } => canvas.stroke(strokes, width, colour, dashed),
            Shape::Label { at, anchor, size, colour, ref text } => {
                self.draw_text(canvas.ink(colour), text, size, at, anchor.share(), 0.0);
            }
            Shape::TurnedLabel { centre, degrees, size, colour, ref text } => {
                self.draw_text(canvas.ink(colour), text, size, centre, 0.5, degrees);
            }
            Shape::Marker { centre, ref corners, colour, fill, .. } => {
                let edge = polygon(centre, corners);
                let pen = tiny_skia::Stroke { width: MARKER_OUTLINE, ..tiny_skia::Stroke::default() };
                canvas.fill(edge.clone(), fill);
                canvas.fill(edge.and_then(|edge| edge.stroke(&pen, 1.0)), colour);
            }
        }
        Ok(())
    }

    /// `share` of the text lies before the point about which it is turned.
    fn draw_text(&mut self, content: &mut Content, text: &str, size: f32, [x, y]: Point, share: f32, degrees: f32) {
        let mut codes = Vec::new();
        for (character, (glyph, advance)) in text.chars().zip(glyphs(text)) {
            let code = self.subset.remap(glyph.0);
            self.used.insert(code, (character, advance));
            codes.extend(code.to_be_bytes());
        }
        let ((sine, cosine), back, down) =
            (degrees.to_radians().sin_cos(), share * exact_width(text, size), BASELINE_DROP * size);
        let origin = [x - back * cosine - down * sine, y - back * sine + down * cosine];
        content.begin_text().set_font(FONT, size).set_text_matrix([cosine, sine, sine, -cosine, origin[0], origin[1]]);
        content.show(Str(&codes)).end_text();
    }

    /// Many cells go in as an image. A few are rectangles, since some viewers blur an image that they enlarge.
    fn draw_cells(&mut self, canvas: &mut Canvas, cells: &Cells) -> io::Result<()> {
        let ([x, y], [width, height], rows) = (cells.at, cells.size, cells.rows());
        if cells.colours.len() <= Cells::MOST_AS_SHAPES {
            let [wide, high] = [width / cells.cols as f32, height / rows as f32];
            for ([row, col], len, colour) in cells.runs() {
                let [left, top] = [x + col as f32 * wide, y + row as f32 * high];
                canvas.ink(colour).rect(left, top, len as f32 * wide, high).fill_nonzero();
            }
            return Ok(());
        }
        let (id, bytes) =
            (self.next.bump(), deflate(&Vec::from_iter(cells.colours.iter().flat_map(|colour| colour.0)))?);
        let mut image = self.pdf.image_xobject(id, &bytes);
        image.width(cells.cols as i32).height(rows as i32).bits_per_component(8).filter(Filter::FlateDecode);
        image.color_space().device_rgb();
        let name = format!("I{}", id.get());
        canvas.content.save_state().transform([width, 0.0, 0.0, -height, x, y + height]);
        canvas.content.x_object(Name(name.as_bytes())).restore_state();
        canvas.images.push((name, id));
        Ok(())
    }

    /// Embeds the glyphs that the pages use, with the characters that they stand for.
    fn add_font(&mut self, id: Ref) -> io::Result<()> {
        let file = subsetter::subset(dejavu::sans::regular(), 0, &self.subset).map_err(io::Error::other)?;
        let mut characters = UnicodeCmap::new(Name(b"Custom"), IDENTITY);
        self.used.iter().for_each(|(&code, &(character, _))| characters.pair(code, character));
        let (file, characters) = (self.add_stream(&file)?, self.add_stream(&characters.finish())?);
        let [descendant, descriptor] = [(); 2].map(|()| self.next.bump());
        let mut font = self.pdf.type0_font(id);
        font.base_font(FONT_NAME)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(descendant)
            .to_unicode(characters);
        font.finish();
        let mut font = self.pdf.cid_font(descendant);
        font.subtype(CidFontType::Type2).base_font(FONT_NAME).system_info(IDENTITY).font_descriptor(descriptor);
        let mut widths = font.cid_to_gid_map_predefined(Name(b"Identity")).widths();
        self.used.iter().for_each(|(&code, &(_, advance))| _ = widths.same(code, code, 1000.0 * advance));
        widths.finish();
        font.finish();
        let (units, bounds) =
            (|length: i16| f32::from(length) * 1000.0 / f32::from(FACE.units_per_em()), FACE.global_bounding_box());
        let bounds = Rect::new(units(bounds.x_min), units(bounds.y_min), units(bounds.x_max), units(bounds.y_max));
        let mut about = self.pdf.font_descriptor(descriptor);
        about.name(FONT_NAME).flags(FontFlags::SYMBOLIC).bbox(bounds).italic_angle(0.0).stem_v(80.0).font_file2(file);
        about.ascent(units(FACE.ascender())).descent(units(FACE.descender())).cap_height(2000.0 * BASELINE_DROP);
        Ok(())
    }
}

impl Canvas {
    /// The content, with this colour set for filling.
    fn ink(&mut self, colour: Colour) -> &mut Content {
        let [red, green, blue] = colour.0.map(|part| f32::from(part) / 255.0);
        self.content.set_fill_rgb(red, green, blue)
    }

    fn fill(&mut self, outline: Option<Path>, colour: Colour) {
        let (Some(outline), content) = (outline, self.ink(colour)) else { return };
        let mut pen = tiny_skia::Point::zero();
        for segment in outline.segments() {
            (_, pen) = match segment {
                PathSegment::MoveTo(to) => (content.move_to(to.x, to.y), to),
                PathSegment::LineTo(to) => (content.line_to(to.x, to.y), to),
                PathSegment::CubicTo(a, b, to) => (content.cubic_to(a.x, a.y, b.x, b.y, to.x, to.y), to),
                // PDF has only cubic curves.
                PathSegment::QuadTo(by, to) => {
                    let [a, b] = [pen, to].map(|end| [(end.x + 2.0 * by.x) / 3.0, (end.y + 2.0 * by.y) / 3.0]);
                    (content.cubic_to(a[0], a[1], b[0], b[1], to.x, to.y), to)
                }
                PathSegment::Close => (content.close_path(), pen),
            };
        }
        content.fill_nonzero();
    }

    fn stroke(&mut self, strokes: &[[Point; 2]], width: f32, colour: Colour, dashed: bool) {
        if strokes.is_empty() {
            return;
        }
        let [red, green, blue] = colour.0.map(|part| f32::from(part) / 255.0);
        let dashes = DASH.map(|part| part * width).into_iter().filter(|_| dashed);
        self.content.set_stroke_rgb(red, green, blue).set_line_width(width).set_dash_pattern(dashes, 0.0);
        strokes.iter().for_each(|[from, to]| _ = self.content.move_to(from[0], from[1]).line_to(to[0], to[1]));
        self.content.stroke();
    }
}
