//! Tours as a list of vertices, by name or in TSPLIB's form.

use std::borrow::Cow;

use ktour_problem::{Network, Problem, Square};

use super::unverified::UnverifiedTour;
use super::verdict::InvalidTour;
use crate::graph::line::{tuple_length, tuple_spellings};
use crate::json::{self, PROBLEM_TAG};
use crate::message::{Setting, message};
use crate::tsplib::{self, Nodes};
use crate::{BoardFile, Cause, ProblemSpec, ReadError, text};

/// A tour with no vertices yet. A list of vertices implies no graph, so the file or the caller must give one.
pub(super) fn empty_tour(
    stored: Option<&Problem>,
    board_file: Option<&BoardFile>,
    spec: &ProblemSpec,
) -> Result<UnverifiedTour, ReadError> {
    let no_graph = || Cause::malformed(message!["this tour lists vertices; name their graph with ", Setting::Board]);
    Ok(UnverifiedTour::on_known_board(stored, board_file, spec)?.ok_or_else(no_graph)?)
}

/// Fills an empty tour with the square that `find` gives for each name.
fn fill(
    mut tour: UnverifiedTour,
    names: &[Cow<str>],
    find: &dyn Fn(&str) -> Option<Square>,
) -> Result<UnverifiedTour, ReadError> {
    if names.iter().any(|name| !name.is_ascii() && name.contains(char::REPLACEMENT_CHARACTER)) {
        return Err(Cause::Undecodable.into());
    }
    tour.squares = names.iter().map_while(|name| find(name)).collect();
    if let Some(name) = names.get(tour.squares.len()) {
        let wanted = if tour.problem.network().is_none() { "a square of the board" } else { "a vertex of the graph" };
        let reason = format!("{:?} is not {wanted}", text::excerpt(name));
        tour.fault = Some(InvalidTour::at_step(tour.squares.len() as u64 + 1, "off-board", reason));
    } else if names.is_empty() {
        return Err(Cause::no_tour("the list is empty").into());
    } else {
        tour.close_if_it_returns()?;
    }
    Ok(tour)
}

/// Fills an empty tour with the graph's vertices that have these names.
pub(super) fn from_names(empty: UnverifiedTour, names: &[Cow<str>]) -> Result<UnverifiedTour, ReadError> {
    let problem = empty.problem.clone();
    let network =
        problem.network().ok_or_else(|| Cause::malformed("this tour lists vertices, but its problem is on a board"))?;
    fill(empty, names, &|name| network.vertex(name).map(Network::square))
}

/// Reads a list of names. Punctuation is part of a name if the graph has a vertex of that name.
pub(super) fn from_list(
    text: &str,
    board_file: Option<&BoardFile>,
    spec: &ProblemSpec,
) -> Result<UnverifiedTour, ReadError> {
    let (empty, mut has_title) = (empty_tour(None, board_file, spec)?, false);
    let is_vertex = |name: &str| empty.problem.network().is_some_and(|network| network.vertex(name).is_some());
    let mut names = Vec::new();
    for (line, content) in text::lines(text) {
        let content = content.trim_start();
        let parts: Vec<_> = content.split([',', ';', '\t']).map(str::trim).collect();
        if is_vertex(content) {
            names.push(content.into());
        } else if !content.contains('"') && parts.iter().all(|part| is_vertex(part)) {
            names.extend(parts.into_iter().map(Cow::from));
        } else if !content.starts_with(['#', '%']) {
            let is_first = names.is_empty();
            let is_label = |label: &str| {
                is_first && text::is_prose(label) && !label.contains('"') && !label.split_whitespace().any(is_vertex)
            };
            let label = content
                .split_once([':', '='])
                .filter(|(label, rest)| is_label(label) && (rest.is_empty() || rest.starts_with(' ')));
            has_title |= label.is_some();
            split(label.map_or(content, |parts| parts.1), &is_vertex, &mut names)
                .map_err(|cause| cause.on_line(line))?;
        }
    }
    let mut tour = from_names(empty, &names)?;
    tour.notes.add_if(has_title, "the label before the list is ignored");
    Ok(tour)
}

fn split<'a>(mut rest: &'a str, is_vertex: &dyn Fn(&str) -> bool, names: &mut Vec<Cow<'a, str>>) -> Result<(), Cause> {
    let separates = |c: char| c.is_whitespace() || ",;[]{}()'→>".contains(c);
    loop {
        rest = rest.trim_start();
        let Some(first) = rest.chars().next() else { return Ok(()) };
        if first == '"' {
            let (name, after) = text::quoted(rest).ok_or_else(|| Cause::expected("a closing quote", ""))?;
            names.push(name);
            rest = after;
            continue;
        }
        let tuple = tuple_length(rest).map(|len| rest.split_at(len));
        if let Some((name, after)) =
            tuple.and_then(|(typed, after)| Some((tuple_spellings(typed).into_iter().find(|it| is_vertex(it))?, after)))
        {
            names.push(name.into());
            rest = after;
            continue;
        }
        // A whole list may have no blanks, so looking further ahead would take quadratic time.
        let word = &rest[..rest.floor_char_boundary(256)];
        let word = word.split(char::is_whitespace).next().unwrap_or_default();
        if is_vertex(word) {
            names.push(word.into());
            rest = &rest[word.len()..];
        } else if separates(first) {
            rest = &rest[first.len_utf8()..];
        } else {
            let (word, after) = rest.split_at(rest.find(separates).unwrap_or(rest.len()));
            let name = if after.starts_with('>') { word.trim_end_matches(['-', '=']) } else { word };
            if is_vertex(name) || name.starts_with('-') && name.contains(|c| c != '-') {
                names.push(name.into());
            } else {
                names.extend(name.split('-').filter(|part| !part.is_empty()).map(Cow::from));
            }
            rest = after;
        }
    }
}

pub(super) fn from_tsplib(
    text: &str,
    board_file: Option<&BoardFile>,
    spec: &ProblemSpec,
) -> Result<UnverifiedTour, ReadError> {
    let (mut lines, mut stored, mut dimension) = (text::lines(text), None, None);
    let last = text.lines().count();
    let section = loop {
        let (line, content) = lines.next().ok_or_else(|| Cause::CutShort("TOUR_SECTION").on_line(last))?;
        match tsplib::keyword(content).as_ref().map(|(key, value)| (&**key, *value)) {
            Some(("TOUR_SECTION", value)) => break (line, value),
            Some(("TYPE", kind)) if !kind.eq_ignore_ascii_case("TOUR") => {
                return Err(Cause::expected("the TYPE TOUR", kind).on_line(line));
            }
            Some(("DIMENSION", value)) => dimension = text::number(value),
            Some(("COMMENT", value)) if value.starts_with(PROBLEM_TAG) => {
                stored = Some(
                    json::parse_problem(&value[PROBLEM_TAG.len()..])
                        .map_err(|error| error.moved_to(Some(line), None))?,
                );
            }
            Some(("NAME" | "TYPE" | "COMMENT", _)) => {}
            _ => return Err(Cause::expected("TOUR_SECTION", content).on_line(line)),
        }
    };
    let lines = [section].into_iter().chain(lines);
    let mut words = lines.flat_map(|(line, content)| content.split_ascii_whitespace().map(move |word| (line, word)));
    let (is_end, mut names) = (|word: &str| word == "-1" || word == "EOF", Vec::new());
    loop {
        match words.next().ok_or_else(|| Cause::CutShort("the -1 that ends the tour").on_line(last))? {
            (_, word) if is_end(word) => break,
            (_, word) => names.push(Cow::from(word)),
        }
    }
    if let Some((line, word)) = words.find(|(_, word)| !is_end(word)) {
        return Err(Cause::expected("one tour, and then EOF", word).on_line(line));
    }
    let empty = empty_tour(stored.as_ref(), board_file, spec)?;
    let has_words = names.iter().any(|name| text::number(name).is_none());
    let mut tour = if empty.problem.network().is_some_and(|network| network.is_numeric() || has_words) {
        from_names(empty, &names)
    } else {
        let board = empty.problem.board().clone();
        let nodes = Nodes::new(&board);
        fill(empty, &names, &|name| nodes.square(text::number(name)?))
    }?;
    if dimension.is_some_and(|dimension| ![names.len(), tour.squares.len()].contains(&(dimension as usize))) {
        tour.notes.add("DIMENSION is not the length of the tour, which is judged as it is listed");
    }
    Ok(tour)
}
