//! Plain lists of edges: two names a line, perhaps with a weight.

use std::borrow::Cow;

use super::StatedGraph;
use super::naming::{Naming, plain_number};
use crate::{Cause, ReadError, text};

pub(super) const WEIGHTS: &str = "the number after each edge is taken for a weight, and ignored";

/// In the order that they are tried. The blank stands for any run of white space.
const SEPARATORS: [&str; 9] = ["<->", "->", "→", "--", " - ", "\t", ";", ",", " "];

const HEADINGS: [[&str; 2]; 5] =
    [["source", "target"], ["from", "to"], ["src", "dst"], ["source", "destination"], ["node1", "node2"]];

/// One line of the list.
pub(crate) struct Edge<'a> {
    pub ends: [Cow<'a, str>; 2],
    /// Empty if there is none.
    pub weight: Cow<'a, str>,
    separator: &'static str,
}

impl<'a> Edge<'a> {
    /// Reads a line by the separator that suits it best.
    pub fn guess(line: &'a str) -> Option<Self> {
        let readings = SEPARATORS.into_iter().filter_map(|separator| Self::split(line, separator));
        readings.min_by_key(|edge| !edge.weight.is_empty() && !edge.separator.ends_with(['>', '→', '-']))
    }

    #[inline]
    fn split(line: &'a str, separator: &'static str) -> Option<Self> {
        let (from, rest) = field(line, separator)?;
        let (to, rest) = field(rest, separator)?;
        let rest = rest.trim_ascii();
        // NetworkX writes an edge's attributes in braces.
        let is_fit = rest.is_empty()
            || rest.trim_matches('"').parse::<f64>().is_ok_and(f64::is_finite)
            || rest.starts_with('{') && rest.ends_with('}')
            || rest.eq_ignore_ascii_case("weight");
        let weight = if rest == "{}" { "" } else { rest }.into();
        // Only a table's separators show where a name with blanks ends.
        let has_stray = |name: &str| match separator {
            "\t" | ";" | "," => false,
            " " => name.ends_with([',', ';', ':']) || ["->", "--", "-", "→", "<-"].contains(&name),
            _ => {
                name.ends_with([',', ';', ']'])
                    || name.rsplit_once(' ').is_some_and(|last| last.1.parse::<f64>().is_ok())
            }
        };
        let is_bare = |name: &Cow<str>| has_stray(name) && !line.contains('"');
        (is_fit && !is_bare(&from) && !is_bare(&to)).then_some(Self { ends: [from, to], weight, separator })
    }
}

/// The name that `text` starts with, and what follows its separator.
#[inline]
fn field<'a>(text: &'a str, separator: &str) -> Option<(Cow<'a, str>, &'a str)> {
    let text = text.trim_ascii_start();
    if text.starts_with('"') {
        let (name, rest) = text::quoted(text)?;
        let after = rest.trim_start();
        if after.len() == rest.len() && !after.is_empty() && separator.trim().is_empty() {
            return None;
        }
        let rest = if after.is_empty() { after } else { after.strip_prefix(separator.trim())? };
        return Some((name, rest)).filter(|(name, _)| !name.is_empty());
    }
    let (name, rest) = match separator {
        " " => text.split_at(text.bytes().position(|byte| byte.is_ascii_whitespace()).unwrap_or(text.len())),
        _ => text.split_once(separator).unwrap_or((text, "")),
    };
    (!name.is_empty()).then(|| (name.trim_ascii_end().into(), rest))
}

/// The lines that are neither blank nor comments, without a comment at their end.
pub(crate) fn content(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text::lines(text).map(|(line, content)| (line, content.trim_ascii_start()));
    // A spreadsheet writes its empty rows as separators, and may name the separator first.
    let is_padding = |content: &str| content.starts_with("sep=") || content.bytes().all(|byte| b",;".contains(&byte));
    let lines = lines.filter(move |(_, content)| !is_padding(content));
    lines.filter(|(_, content)| !content.starts_with(['#', '%']) && !content.starts_with("//")).map(
        |(line, content)| {
            let follows_blank = |at: &usize| content[..*at].ends_with([' ', '\t']) && !content[*at..].contains('"');
            let comment = content.find('#').filter(follows_blank).filter(|&at| Edge::guess(&content[..at]).is_some());
            (line, comment.map_or(content, |at| content[..at].trim_end()))
        },
    )
}

pub(super) fn parse(text: &str, is_declared: bool) -> Result<StatedGraph, ReadError> {
    const WANTED: &str = "an edge: two names, split as on the first line";
    let bad = |line, content: &str| {
        Cause::Expected { wanted: WANTED, found: format!("{:?}", text::excerpt(content)) }.on_line(line)
    };
    let mut lines = content(text);
    let (first_line, first) = lines.next().ok_or(Cause::Ambiguous("the file lists no edges"))?;
    let first = Edge::guess(first).ok_or_else(|| bad(first_line, first))?;
    let separator = first.separator;
    let (mut naming, mut edges, mut remarks) = (Naming::default(), Vec::new(), Vec::new());
    let (mut has_weights, mut has_bare, is_garbled) = (None, false, text.contains('\u{fffd}'));
    for (line, content) in lines {
        let has_blanks_instead = separator == "\t" && !content.contains('\t');
        let edge = Edge::split(content, if has_blanks_instead { " " } else { separator });
        let Edge { ends: [from, to], weight, .. } = edge.ok_or_else(|| bad(line, content))?;
        if is_garbled && (from.contains('\u{fffd}') || to.contains('\u{fffd}')) {
            return Err(Cause::Ambiguous("a name is not in UTF-8 or UTF-16").on_line(line));
        }
        has_bare |= weight.is_empty();
        has_weights = has_weights.or((!weight.is_empty() && !weight.starts_with('{')).then_some((line, content)));
        edges.push((naming.vertex(from), naming.vertex(to)));
    }
    let is_heading = |words: &[&str; 2]| {
        let is_unused = |end: &Cow<str>| !naming.names().contains(end);
        words.iter().zip(&first.ends).all(|(word, end)| end.eq_ignore_ascii_case(word) && is_unused(end))
    };
    let counts = counts(&first, &naming, edges.len(), is_declared, &mut remarks);
    if let Some(vertices) = counts.map_err(|cause| cause.on_line(first_line))? {
        vertices.for_each(|number| _ = naming.vertex(number.to_string().into()));
    } else if !edges.is_empty() && HEADINGS.iter().any(is_heading) {
        remarks.push("the first line is read as the columns' headings");
    } else if !edges.is_empty() && HEADINGS.iter().any(|&[from, to]| is_heading(&[to, from])) {
        edges.iter_mut().for_each(|edge| *edge = (edge.1, edge.0));
        remarks.push("the first line is read as the columns' headings, so each edge starts in the second column");
    } else {
        has_bare |= first.weight.is_empty();
        let is_weighted = !first.weight.is_empty() && !first.weight.starts_with('{');
        has_weights = has_weights.or(content(text).next().filter(|_| is_weighted));
        let [from, to] = first.ends;
        edges.push((naming.vertex(from), naming.vertex(to)));
    }
    match has_weights {
        // It may be a vertex with two neighbours.
        Some((line, content)) if has_bare => return Err(bad(line, content)),
        weights => remarks.extend(weights.map(|_| WEIGHTS)),
    }
    let mut graph = naming.into_graph(edges);
    graph.has_arcs = matches!(separator, "->" | "→");
    graph.remarks.extend(graph.has_arcs.then_some("the edges are arrows, so the graph is read as directed"));
    graph.remarks.extend(remarks);
    Ok(graph)
}

/// The vertices' numbers, if the first line is no edge but counts the vertices and the `edges` after it.
fn counts(
    first: &Edge,
    naming: &Naming,
    edges: usize,
    is_declared: bool,
    remarks: &mut Vec<&'static str>,
) -> Result<Option<std::ops::Range<u64>>, Cause> {
    let [Some(count), Some(promised)] = first.ends.each_ref().map(|end| plain_number(end)) else { return Ok(None) };
    if promised != edges as u64 || edges == 0 || !first.weight.is_empty() || count > 2 * promised + 1 {
        return Ok(None);
    }
    let numbers: Option<Vec<_>> = naming.names().iter().map(|name| plain_number(name)).collect();
    let Some(numbers) = numbers else { return Ok(None) };
    let low = u64::from(!numbers.contains(&0));
    if numbers.iter().any(|&number| number >= low + count) {
        return Ok(None);
    }
    if promised > low + count + 1 {
        remarks.push("the first line is read as the numbers of vertices and edges");
        Ok(Some(low..low + count))
    } else if is_declared || numbers.contains(&count) && numbers.contains(&promised) {
        remarks.push("the first line is read as an edge; if it counts the vertices and edges, put 'p' before it");
        Ok(None)
    } else {
        Err(Cause::Ambiguous(
            "this line may be an edge, or count the vertices and edges; give --input graph if it is an edge, and \
             otherwise remove it",
        ))
    }
}
