//! Plain lists of edges: two names a line, perhaps with a weight.

use std::collections::HashSet;

use super::file::GraphFile;
use super::line::{Edge, are_headings};
use super::names::{VertexNames, plain_number};
use crate::error::{Cause, ReadError};
use crate::message::{Notes, Setting, message};
use crate::text;

pub(super) const WEIGHTS: &str = "the number after each edge is taken for a weight, and ignored";

/// The lines that are neither blank nor comments, without a comment at their end.
pub(crate) fn content(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text::lines(text).map(|(line, content)| (line, content.trim_ascii_start()));
    // A spreadsheet writes its empty rows as separators, and may name the separator first.
    let is_padding = |content: &str| content.starts_with("sep=") || content.bytes().all(|byte| b",;".contains(&byte));
    let lines = lines.filter(move |(_, content)| !is_padding(content));
    lines.filter(|(_, content)| !is_comment(content)).map(|(line, content)| {
        let follows_blank = |at: &usize| content[..*at].ends_with([' ', '\t']) && !content[*at..].contains('"');
        let comment = content.find('#').filter(follows_blank).filter(|&at| Edge::guess(&content[..at]).is_some());
        (line, comment.map_or(content, |at| content[..at].trim_end()))
    })
}

pub(super) fn parse(text: &str, is_declared: bool) -> Result<GraphFile, ReadError> {
    const WANTED: &str = "an edge: two names and perhaps a weight, split as on the first line";
    let bad = |line, content: &str| {
        Cause::malformed(format!("expected {WANTED}, found {:?}", text::excerpt(content))).on_line(line)
    };
    let mut lines = content(text);
    let (first_line, first) = lines.next().ok_or_else(|| Cause::malformed("the file lists no edges"))?;
    let first = Edge::guess(first).ok_or_else(|| bad(first_line, first))?;
    let (separator, has_arcs) = (first.separator, first.is_arrow());
    let (mut known, mut edges, mut notes) = (VertexNames::default(), Vec::new(), Notes::default());
    let (mut has_weights, mut has_bare, is_garbled) = (None, false, text.contains('\u{fffd}'));
    // Different undecodable bytes all become U+FFFD, which could make two names into one.
    let require_decoded =
        |from: &str, to: &str, line| match is_garbled && [from, to].iter().any(|name| name.contains('\u{fffd}')) {
            true => Err(Cause::Undecodable.on_line(line)),
            false => Ok(()),
        };
    for (line, content) in lines {
        let has_blanks_instead = separator == "\t" && !content.contains('\t');
        let edge = Edge::split(content, if has_blanks_instead { " " } else { separator });
        let Edge { ends: [from, to], weight, .. } = edge.ok_or_else(|| bad(line, content))?;
        require_decoded(&from, &to, line)?;
        has_bare |= weight.is_empty();
        has_weights = has_weights.or((!weight.is_empty() && !weight.starts_with('{')).then_some((line, content)));
        edges.push((known.vertex(from), known.vertex(to)));
    }
    if edges.is_empty() && first.is_heading() {
        return Err(Cause::malformed("the file lists no edges").into());
    }
    if let Some(line) = hidden_edge(text, &known, &first) {
        const HIDDEN: &str = "this line may be a comment or an edge; put its first name in quotes, or remove it";
        return Err(Cause::ambiguous(HIDDEN).on_line(line));
    }
    // The first line may be a heading. If its two words occur nowhere else, then as an edge it would be a component
    // of its own, which would rule out any tour.
    let is_word = |name: &str| name.contains(char::is_alphabetic);
    let [left, right] = &first.ends;
    let is_apart =
        !edges.is_empty() && left != right && first.ends.iter().all(|end| is_word(end) && !known.names().contains(end));
    let counts = counts(&first, &known, edges.len(), is_declared, &mut notes);
    if let Some(vertices) = counts.map_err(|cause| cause.on_line(first_line))? {
        vertices.for_each(|number| _ = known.vertex(number.to_string().into()));
    } else if is_apart && are_headings(right, left) {
        edges.iter_mut().for_each(|edge| *edge = (edge.1, edge.0));
        notes.add("the first line is read as the columns' headings, so each edge starts in the second column");
    } else if is_apart && (are_headings(left, right) || !known.names().iter().any(|name| is_word(name))) {
        notes.add("the first line is read as the columns' headings");
    } else if is_apart && first.is_tabular() && !is_declared {
        let doubt = "this line may be the columns' headings, or an edge that meets no other; remove it if it is the \
                     headings, and otherwise give ";
        return Err(Cause::Ambiguous(message![doubt, Setting::Input.set_to("graph")]).on_line(first_line));
    } else {
        notes.add_if(is_apart, "the first line is read as an edge; if it is a heading, remove it");
        has_bare |= first.weight.is_empty();
        let is_weighted = !first.weight.is_empty() && !first.weight.starts_with('{');
        has_weights = has_weights.or(content(text).next().filter(|_| is_weighted));
        let [from, to] = first.ends;
        require_decoded(&from, &to, first_line)?;
        edges.push((known.vertex(from), known.vertex(to)));
    }
    match has_weights {
        // Where other lines have no weight, a third number may be a second neighbour.
        Some((line, content)) if has_bare => return Err(bad(line, content)),
        weights => notes.add_if(weights.is_some(), WEIGHTS),
    }
    let mut graph = known.into_graph(edges);
    graph.has_arcs = has_arcs;
    graph.notes.add_if(graph.has_arcs, "the edges are arrows, so the graph is read as directed");
    graph.notes.append(notes);
    Ok(graph)
}

/// The first line that reads both as a comment and as an edge, because a vertex's name starts with `#`, `%` or `//`.
fn hidden_edge(text: &str, known: &VertexNames, first: &Edge) -> Option<usize> {
    let names = known.names().iter().chain(&first.ends);
    let marked: HashSet<_> = names.filter(|name| name.len() > 1 && is_comment(name)).collect();
    let lines = text::lines(text).take_while(|_| !marked.is_empty());
    let mut comments = lines.filter(|(_, line)| is_comment(line.trim_ascii_start()));
    let is_edge = |line| Edge::split(line, first.separator).is_some_and(|edge| marked.contains(&edge.ends[0]));
    comments.find(|(_, line)| is_edge(line)).map(|(line, _)| line)
}

fn is_comment(line: &str) -> bool {
    line.starts_with(['#', '%']) || line.starts_with("//")
}

/// The range of the vertices' numbers, if the first line is not an edge but counts the vertices and the `edges`.
fn counts(
    first: &Edge,
    known: &VertexNames,
    edges: usize,
    is_declared: bool,
    notes: &mut Notes,
) -> Result<Option<std::ops::Range<u64>>, Cause> {
    let [Some(count), Some(promised)] = first.ends.each_ref().map(|end| plain_number(end)) else { return Ok(None) };
    if promised != edges as u64 || edges == 0 || !first.weight.is_empty() || count > 2 * promised + 1 {
        return Ok(None);
    }
    let numbers: Option<Vec<_>> = known.names().iter().map(|name| plain_number(name)).collect();
    let Some(numbers) = numbers else { return Ok(None) };
    let low = u64::from(!numbers.contains(&0));
    if numbers.iter().any(|&number| number >= low + count) {
        return Ok(None);
    }
    if promised > low + count + 1 {
        notes.add("the first line is read as the numbers of vertices and edges");
        Ok(Some(low..low + count))
    } else if is_declared || numbers.contains(&count) && numbers.contains(&promised) {
        notes.add("the first line is read as an edge; if it counts the vertices and edges, put 'p' before it");
        Ok(None)
    } else {
        let doubt = "this line may be an edge, or count the vertices and edges; give ";
        let graph = Setting::Input.set_to("graph");
        Err(Cause::Ambiguous(message![doubt, graph, " if it is an edge, and otherwise remove it"]))
    }
}
