//! Tours as a list of vertices, by name or in TSPLIB's form.

use std::borrow::Cow;

use ktour_problem::{Network, Problem, Square};

use super::{BoardSource, BoardTaken, Claim, Invalid};
use crate::text::{self, PROBLEM_TAG};
use crate::tsplib::{self, Nodes};
use crate::{Cause, Flags, ReadError, StatedBoard, json};

/// The problem that a file carries, or else that of `--board`.
pub(super) fn problem(
    stated: Option<&StatedBoard>,
    stored: Option<&Problem>,
    flags: &Flags,
) -> Result<(Problem, BoardSource), ReadError> {
    match (stored, stated) {
        (Some(stored), _) => Ok((flags.tighten(stored, stated)?, BoardSource::File)),
        (None, Some(stated)) => Ok((flags.problem(stated)?, BoardSource::Flag)),
        (None, None) => Err(Cause::Ambiguous("this tour lists vertices; name their graph with --board").into()),
    }
}

/// The claim that `names` make, each being the square that `find` gives.
fn claim(
    (problem, source): (Problem, BoardSource),
    names: &[Cow<str>],
    find: &dyn Fn(&str) -> Option<Square>,
) -> Result<Claim, ReadError> {
    let mut claim = Claim::new(problem.clone(), BoardTaken::of(&problem, source));
    claim.squares = names.iter().map_while(|name| find(name)).collect();
    if let Some(name) = names.get(claim.squares.len()) {
        let step = claim.squares.len() as u64 + 1;
        let whole = if problem.network().is_some() { "a vertex of the graph" } else { "a square of the board" };
        let reason = format!("step {step}: {:?} is not {whole}", text::excerpt(name));
        claim.flaw = Some(Invalid { code: "off-board", step: Some(step), reason });
    } else if names.is_empty() {
        return Err(Cause::NoTour("the list is empty".into()).into());
    } else {
        claim.close_if_it_returns()?;
    }
    Ok(claim)
}

/// Names from a JSON answer.
pub(super) fn from_names(posed: (Problem, BoardSource), names: &[Cow<str>]) -> Result<Claim, ReadError> {
    let problem = posed.0.clone();
    let network =
        problem.network().ok_or(Cause::Ambiguous("this tour lists vertices, but its problem is on a board"))?;
    claim(posed, names, &|name| network.vertex(name).map(Network::square))
}

/// A list of names. The graph shows which punctuation is part of a name.
pub(super) fn from_list(text: &str, stated: Option<&StatedBoard>, flags: &Flags) -> Result<Claim, ReadError> {
    let (posed, mut has_title) = (problem(stated, None, flags)?, false);
    let is_vertex = |name: &str| posed.0.network().is_some_and(|network| network.vertex(name).is_some());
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
    let mut claim = from_names(posed, &names)?;
    claim.remarks.extend(has_title.then_some("the label before the list is ignored"));
    Ok(claim)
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
        // Bounded, since a whole list may be one word.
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

pub(super) fn from_tsplib(text: &str, stated: Option<&StatedBoard>, flags: &Flags) -> Result<Claim, ReadError> {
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
                stored = Some(json::read_problem(&value[PROBLEM_TAG.len()..]).map_err(|cause| cause.on_line(line))?);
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
    let posed = problem(stated, stored.as_ref(), flags)?;
    let has_words = names.iter().any(|name| text::number(name).is_none());
    let mut claim = if posed.0.network().is_some_and(|network| network.is_numeric() || has_words) {
        from_names(posed, &names)
    } else {
        let board = posed.0.board().clone();
        let nodes = Nodes::new(&board);
        claim(posed, &names, &|name| nodes.square(text::number(name)?))
    }?;
    if dimension.is_some_and(|dimension| ![names.len(), claim.squares.len()].contains(&(dimension as usize))) {
        claim.remarks.push("DIMENSION is not the length of the tour, which is judged as it is listed");
    }
    Ok(claim)
}
