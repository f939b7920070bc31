//! The report as GitHub's Markdown.

use std::ffi::OsStr;

use super::document::{Block, Cell, TITLE};
use super::escape::{link, markdown};
use super::ranking::Report;

/// The names of the plots' files, which lie beside the Markdown.
#[derive(Clone, Copy, Debug)]
pub struct PlotFiles<'a> {
    /// The cactus plot.
    pub cactus: &'a OsStr,
    /// The scatter plot, if there is one.
    pub scatter: Option<&'a OsStr>,
}

impl Report<'_> {
    /// The tables, with links to the plots if they have files.
    pub fn markdown(&self, plots: Option<PlotFiles>) -> String {
        let image = |what: &str, file: &OsStr| format!("![{what} plot]({})\n", link(file.as_encoded_bytes()));
        let mut parts = vec![format!("# {TITLE}\n")];
        for block in self.blocks() {
            match block {
                Block::Heading(text) => parts.push(format!("## {text}\n")),
                Block::Text(text) => parts.push(markdown(&text) + "\n"),
                Block::Alarm(title, items) => {
                    let items: String = items.iter().map(|item| format!("> - {}\n", markdown(item))).collect();
                    parts.push(format!("> **{title}**\n>\n{items}"));
                }
                Block::Table(head, rows) => parts.push(table(&head, &rows)),
                Block::Plots => {
                    parts.extend(plots.map(|files| image("Cactus", files.cactus)));
                    parts.extend(plots.and_then(|files| files.scatter).map(|file| image("Scatter", file)));
                }
            }
        }
        parts.join("\n")
    }
}

/// Pads the columns, so that the table can also be read in a terminal.
fn table(head: &[String], rows: &[Vec<Cell>]) -> String {
    /// One long name does not widen every line.
    const MOST_PADDING: usize = 48;
    let cell = |cell: &Cell| if cell.bold { format!("**{}**", markdown(&cell.text)) } else { markdown(&cell.text) };
    let mut lines: Vec<Vec<_>> = vec![head.iter().map(|text| markdown(text)).collect()];
    lines.extend(rows.iter().map(|row| row.iter().map(cell).collect()));
    let width = |column: usize| lines.iter().map(|line| line[column].chars().count()).fold(3, usize::max);
    let widths: Vec<_> = (0..head.len()).map(|column| width(column).min(MOST_PADDING)).collect();
    let rule = widths.iter().enumerate().map(|(at, width)| "-".repeat(width - 1) + if at < 2 { "-" } else { ":" });
    lines.insert(1, rule.collect());
    let pad = |(at, text): (usize, &String)| {
        if at < 2 { format!("| {text:<0$} ", widths[at]) } else { format!("| {text:>0$} ", widths[at]) }
    };
    lines.iter().map(|line| line.iter().enumerate().map(pad).collect::<String>() + "|\n").collect()
}
