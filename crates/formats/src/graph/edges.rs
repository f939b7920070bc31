//! Plain lists of edges: two names a line, perhaps with a weight.

use std::collections::HashSet;

use super::StatedGraph;
use super::line::{Edge, are_headings};
use super::naming::{Naming, plain_number};
use crate::{Cause, ReadError, text};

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

pub(super) fn parse(text: &str, is_declared: bool) -> Result<StatedGraph, ReadError> {
    const WANTED: &str = "an edge: two names and perhaps a weight, split as on the first line";
    let bad = |line, content: &str| {
        Cause::Expected { wanted: WANTED, found: format!("{:?}", text::excerpt(content)) }.on_line(line)
    };
    let mut lines = content(text);
    let (first_line, first) = lines.next().ok_or(Cause::Ambiguous("the file lists no edges"))?;
    let first = Edge::guess(first).ok_or_else(|| bad(first_line, first))?;
    let (separator, has_arcs) = (first.separator, first.is_arrow());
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
    if edges.is_empty() && first.is_heading() {
        return Err(Cause::Ambiguous("the file lists no edges").into());
    }
    if let Some(line) = hidden_edge(text, &naming, &first) {
        const HIDDEN: &str = "this line may be a comment or an edge; put its first name in quotes, or remove it";
        return Err(Cause::Ambiguous(HIDDEN).on_line(line));
    }
    // As an edge, a line of words that come nowhere else would be a part of its own, and rule out any tour.
    let is_word = |name: &str| name.contains(char::is_alphabetic);
    let [left, right] = &first.ends;
    let is_apart = !edges.is_empty()
        && left != right
        && first.ends.iter().all(|end| is_word(end) && !naming.names().contains(end));
    let counts = counts(&first, &naming, edges.len(), is_declared, &mut remarks);
    if let Some(vertices) = counts.map_err(|cause| cause.on_line(first_line))? {
        vertices.for_each(|number| _ = naming.vertex(number.to_string().into()));
    } else if is_apart && are_headings(right, left) {
        edges.iter_mut().for_each(|edge| *edge = (edge.1, edge.0));
        remarks.push("the first line is read as the columns' headings, so each edge starts in the second column");
    } else if is_apart && (are_headings(left, right) || !naming.names().iter().any(|name| is_word(name))) {
        remarks.push("the first line is read as the columns' headings");
    } else if is_apart && first.is_tabular() && !is_declared {
        const APART: &str = "this line may be the columns' headings, or an edge that meets no other; remove it if it \
                             is the headings, and otherwise give --input graph";
        return Err(Cause::Ambiguous(APART).on_line(first_line));
    } else {
        remarks.extend(is_apart.then_some("the first line is read as an edge; if it is a heading, remove it"));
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
    graph.has_arcs = has_arcs;
    graph.remarks.extend(graph.has_arcs.then_some("the edges are arrows, so the graph is read as directed"));
    graph.remarks.extend(remarks);
    Ok(graph)
}

/// The first comment that is also an edge from a vertex, whose name must then start as a comment does.
fn hidden_edge(text: &str, naming: &Naming, first: &Edge) -> Option<usize> {
    let names = naming.names().iter().chain(&first.ends);
    let marked: HashSet<_> = names.filter(|name| name.len() > 1 && is_comment(name)).collect();
    let lines = text::lines(text).take_while(|_| !marked.is_empty());
    let mut comments = lines.filter(|(_, line)| is_comment(line.trim_ascii_start()));
    let is_edge = |line| Edge::split(line, first.separator).is_some_and(|edge| marked.contains(&edge.ends[0]));
    comments.find(|(_, line)| is_edge(line)).map(|(line, _)| line)
}

fn is_comment(line: &str) -> bool {
    line.starts_with(['#', '%']) || line.starts_with("//")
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
