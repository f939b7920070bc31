//! The division of a grid into tiles.

use std::ops::Range;

use ktour_graph::Vertex;

use super::cells::CellGraph;

/// The side of a tile for a knight. Smaller tiles are matched faster, but leave more vertices deficient.
const SIDE: u32 = 40;

/// Bands of rows and of columns, which differ in width by at most one line. Tiles are numbered row by row.
pub(super) struct Tiling {
    pub rows: Vec<Range<u32>>,
    pub cols: Vec<Range<u32>>,
    /// The band of each row, and of each column.
    bands: [Vec<u32>; 2],
    /// A tile without holes of each size that occurs.
    pub blanks: Vec<CellGraph>,
}

impl Tiling {
    pub fn new(graph: &CellGraph) -> Self {
        let side = SIDE.max(graph.reach().saturating_mul(12));
        let divide = |len: u32| -> Vec<_> {
            let count = u64::from((len / side).max(1));
            let border = |band: u64| (band * u64::from(len) / count) as u32;
            (0..count).map(|band| border(band)..border(band + 1)).collect()
        };
        let (rows, cols) = (divide(graph.rows), divide(graph.cols));
        let band_of_each = |bands: &Vec<Range<u32>>| {
            (0..).zip(bands).flat_map(|(band, lines)| lines.clone().map(move |_| band)).collect()
        };
        let widths = |len: u32, count: usize| len / count as u32..=len.div_ceil(count as u32);
        let sizes = widths(graph.rows, rows.len())
            .flat_map(|height| widths(graph.cols, cols.len()).map(move |width| (height, width)));
        let blanks = sizes.map(|(height, width)| graph.blank_tile(height, width)).collect();
        Self { bands: [&rows, &cols].map(band_of_each), rows, cols, blanks }
    }

    /// The tile of a cell.
    #[inline]
    pub fn tile_of(&self, vertex: Vertex) -> usize {
        let ([of_row, of_col], width) = (&self.bands, self.bands[1].len() as u32);
        of_row[(vertex / width) as usize] as usize * self.cols.len() + of_col[(vertex % width) as usize] as usize
    }

    /// Which of the blanks has the size of this tile.
    pub fn shape(&self, rows: &Range<u32>, cols: &Range<u32>) -> usize {
        let fits = |blank: &CellGraph| (blank.rows as usize, blank.cols as usize) == (rows.len(), cols.len());
        self.blanks.iter().position(fits).expect("every size has a blank")
    }

    /// The vertices of each band of rows.
    pub fn blocks(&self) -> Vec<Range<Vertex>> {
        let width = self.bands[1].len() as u32;
        self.rows.iter().map(|rows| rows.start * width..rows.end * width).collect()
    }
}
