//! The report as one page, which has no script and loads nothing.

use super::document::{Block, Cell, TITLE};
use super::escape::xml;
use super::ranking::Report;

const HEAD: &str = r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
body { font: 15px/1.5 system-ui, sans-serif; color: #1a1a1a; background: #fff; max-width: 72em; margin: 2em auto; padding: 0 1em }
.wide { overflow-x: auto }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: .25em .7em; text-align: right; white-space: nowrap; border-bottom: 1px solid #ddd }
th { border-bottom: 2px solid #1a1a1a }
tr > :nth-child(-n+2) { text-align: left }
figure { margin: 1.5em 0; break-inside: avoid }
svg { max-width: 100%; height: auto }
.alarm { border: 3px solid #b00020; background: #fdecee; padding: 1em }
</style>
"#;

impl Report<'_> {
    /// The tables and the plots.
    pub fn html(&self) -> String {
        let body: String = self.blocks().into_iter().map(|block| self.element(block)).collect();
        format!("{HEAD}<title>{TITLE}</title>\n</head>\n<body>\n<h1>{TITLE}</h1>\n{body}</body>\n</html>\n")
    }

    fn element(&self, block: Block) -> String {
        match block {
            Block::Heading(text) => format!("<h2>{text}</h2>\n"),
            Block::Text(text) => format!("<p>{}</p>\n", xml(&text)),
            Block::Alarm(title, items) => {
                let items: String = items.iter().map(|item| format!("<li>{}</li>\n", xml(item))).collect();
                format!("<div class=\"alarm\" role=\"alert\"><strong>{title}</strong><ul>\n{items}</ul></div>\n")
            }
            Block::Table(head, rows) => {
                let head: String = head.iter().map(|text| format!("<th scope=\"col\">{}</th>", xml(text))).collect();
                let row = |row: &Vec<Cell>| format!("<tr>{}</tr>\n", row.iter().map(cell).collect::<String>());
                let rows: String = rows.iter().map(row).collect();
                format!(
                    "<div class=\"wide\"><table>\n<thead><tr>{head}</tr></thead>\n<tbody>\n{rows}</tbody></table></div>\n"
                )
            }
            Block::Plots => {
                let plots = [self.cactus()].into_iter().chain(self.scatter());
                plots.map(|svg| format!("<figure>\n{svg}</figure>\n")).collect()
            }
        }
    }
}

fn cell(cell: &Cell) -> String {
    let text = xml(&cell.text);
    if cell.bold { format!("<td><strong>{text}</strong></td>") } else { format!("<td>{text}</td>") }
}
