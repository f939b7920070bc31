//! Tells a graph from a grid where they look alike: both may be rows of numbers, or lists in brackets.

use std::collections::HashSet;

use super::{grid, map};
use crate::graph::line::{Edge, content, size, tuple_length};
use crate::graph::matrix::Matrix;
use crate::graph::{edges, table};
use crate::text::{SAMPLE, sample};
use crate::{ProblemSpec, ReadErrorKind, size_line, text};

fn has_geometry(spec: &ProblemSpec) -> bool {
    spec.piece.is_some() || spec.wrap.is_some() || spec.invariant.is_some()
}

/// Whether the caller gives a setting that suits only a board.
fn expects_board(spec: &ProblemSpec) -> bool {
    has_geometry(spec) || spec.hole.is_some()
}

/// Whether text that has the shape of a graph may be read as one: the caller says so, or it is no board.
pub(super) fn is_no_board(text: &str, spec: &ProblemSpec) -> bool {
    spec.declares_graph()
        || !expects_board(spec)
            && grid::read(text, &spec.clone().hole(None)).is_err_and(|error| error.kind() != ReadErrorKind::Ambiguous)
}

/// Whether the text is an adjacency matrix. Plain rows of whole numbers are one only if the caller says it is a graph.
pub(super) fn is_matrix(text: &str, spec: &ProblemSpec) -> bool {
    let may_be_graph = spec.declares_graph() || !expects_board(spec);
    may_be_graph
        && !table::has_headings(text)
        && Matrix::read(text).is_ok_and(|matrix| {
            matrix.is_likely()
                && (spec.declares_graph()
                    || matrix.is_unlike_a_board() && grid::read(text, &spec.clone().hole(None)).is_err())
        })
}

/// Whether most lines contain a letter, and either read as an edge or have an arrow.
pub(super) fn resembles_edges(text: &str) -> bool {
    let has_link = |line: &str| ["->", "<-", " -- "].iter().any(|link| line.contains(link));
    let is_like = |line: &&str| line.contains(char::is_alphabetic) && (has_link(line) || Edge::guess(line).is_some());
    2 * sample(text, None).filter(is_like).count() >= sample(text, None).count().max(1)
}

/// Whether the lines are names in rows of unlike lengths or in rows of words, and no two start with the same name.
pub(super) fn resembles_lists(text: &str) -> bool {
    let (mut heads, mut lengths) = (HashSet::new(), HashSet::new());
    let is_list = |(_, line): (usize, &str)| {
        lengths.insert(line.split_whitespace().count());
        line.chars().all(|c| c.is_alphanumeric() || c.is_whitespace())
            && heads.insert(line.split_whitespace().next().map(String::from))
    };
    let is_word = |name: &String| name.len() > 1 && name.chars().all(char::is_alphabetic);
    content(text).take(SAMPLE).all(is_list)
        && (lengths.len() > 2 || lengths.iter().all(|&length| length > 2) && heads.iter().flatten().all(is_word))
}

/// Whether most lines are two names, and the text as a whole is not more likely a grid.
pub(super) fn is_edge_list(text: &str, spec: &ProblemSpec) -> bool {
    if table::has_headings(text) || counts_weighted_edges(text) {
        return true;
    }
    let is_mark = |name: &str| name.chars().all(|c| !c.is_alphanumeric() || Some(c) == spec.hole);
    let is_number = |name: &str| text::number(name).is_some() || name == "-1";
    let has_one_line = content(text).nth(1).is_none();
    let is_row = |name: &str| {
        name.contains(['[', ']', '|']) && !name.contains(char::is_alphabetic)
            || name.split([' ', ',']).nth(2).is_some_and(is_number) && tuple_length(name) != Some(name.len())
            || has_one_line && name.starts_with('(') && name.contains(' ')
    };
    let (mut lines, mut fit, mut has_marks, mut has_words, mut has_heading) = (0, 0, false, false, false);
    let head = edges::head_length(text);
    for (_, line) in content(text).skip(head).take(SAMPLE) {
        lines += 1;
        let Some(Edge { ends, weight, .. }) = Edge::guess(line) else { continue };
        if line.starts_with(['[', '{']) || ends.iter().any(|end| is_mark(end) || is_row(end)) {
            has_marks = true;
            continue;
        }
        // A self-loop is no evidence, because a row of a map with two equal marks looks the same.
        if ends[0] == ends[1] && weight.is_empty() {
            lines -= 1;
            continue;
        }
        let is_numeric = ends.iter().all(|end| is_number(end));
        has_words |= !is_numeric && (lines > 1 || !map::is_title(line));
        has_heading |= weight.eq_ignore_ascii_case("weight");
        fit +=
            usize::from(weight.is_empty() || has_heading || !(is_numeric && is_number(&weight)) && ends[0] != ends[1]);
    }
    // A row of a grid may start with a hole, `#`, which would make the line a comment in an edge list.
    let starts_with_hole = |line: &str| {
        let cells: Vec<_> = text::words(line).take(3).collect();
        matches!(cells[..], ["#", cell] if is_number(cell) || is_mark(cell) && cell.len() == 1)
    };
    let (is_sized, is_board) = (is_sized_grid(text), expects_board(spec));
    let is_grid = has_marks
        || (has_geometry(spec) || fit < lines || head > 0 && is_sized) && could_be_clues(text)
        || is_board && (head > 0 || is_sized || fit < lines)
        || is_sized && fit < lines
        || sample(text, None).any(starts_with_hole);
    2 * fit > lines && (has_words || !is_grid)
}

/// Whether the first line counts the edges below it, each with a weight. A grid of three columns has 3 in its size.
fn counts_weighted_edges(text: &str) -> bool {
    let mut lines = content(text).map(|(_, line)| line);
    let Some((count, Some(promised))) = lines.next().and_then(size) else { return false };
    let is_weighted = |line| Edge::guess(line).is_some_and(|edge| !edge.weight.is_empty());
    count != 3
        && promised != 3
        && content(text).skip(1).take(SAMPLE).all(|(_, line)| is_weighted(line))
        && lines.count() as u64 == promised
}

/// Whether the first line is the size of a grid that stands below it, to judge by the first row and the number of rows.
fn is_sized_grid(text: &str) -> bool {
    let mut lines = text::lines(text).map(|(_, line)| line).filter(|line| !text::is_comment(line, None));
    let Some(((first, second), row)) = lines.next().and_then(size).zip(lines.next()) else { return false };
    let cols = text::words(row).count() as u64;
    let sides = [first, second.unwrap_or(first)];
    sides.contains(&cols) && size_line::fits(&sides, lines.count() as u64 + 1, cols)
}

/// Whether the text below any size line is all numbers, and none that is a clue is repeated.
pub(super) fn could_be_clues(text: &str) -> bool {
    let mut seen = HashSet::new();
    let lines = content(text).skip(usize::from(is_sized_grid(text)));
    let mut words = lines.flat_map(|(_, line)| text::words(line));
    words.all(|word| word == "-1" || text::number(word).is_some_and(|number| number == 0 || seen.insert(number)))
}
