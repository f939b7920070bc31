//! One line of an edge list.

use std::borrow::Cow;

use crate::text;

/// In the order that they are tried. The blank stands for any run of white space.
const SEPARATORS: [&str; 15] =
    ["<-->", "<->", "↔", "-->", "->", "=>", "→", "--", " - ", " – ", " — ", "\t", ";", ",", " "];

/// Common headings of the two columns, in lower case and without blanks or `_`.
const TAILS: [&str; 7] = ["source", "from", "src", "origin", "start", "fromnode", "sourceid"];
const HEADS: [&str; 8] = ["target", "to", "dst", "dest", "destination", "end", "tonode", "targetid"];

pub(crate) struct Edge<'a> {
    pub ends: [Cow<'a, str>; 2],
    /// Empty if there is none.
    pub weight: Cow<'a, str>,
    pub(super) separator: &'static str,
}

impl<'a> Edge<'a> {
    /// Reads a line by the separator that suits it best.
    pub fn guess(line: &'a str) -> Option<Self> {
        let readings = SEPARATORS.into_iter().filter_map(|separator| Self::split(line, separator));
        readings.min_by_key(|edge| !edge.weight.is_empty() && !edge.separator.ends_with(['>', '→', '-']))
    }

    #[inline]
    pub(super) fn split(line: &'a str, separator: &'static str) -> Option<Self> {
        let is_link = !matches!(separator, "\t" | ";" | "," | " ");
        // Graphviz ends an edge with a semicolon.
        let line = unbracketed(line.strip_suffix(';').filter(|_| is_link).unwrap_or(line));
        let (from, rest) = field(line, separator)?;
        let (to, rest) = field(rest, separator)?;
        let rest = rest.trim_ascii();
        // NetworkX writes an edge's attributes in braces.
        let is_well_formed = rest.is_empty()
            || rest.trim_matches('"').parse::<f64>().is_ok_and(f64::is_finite)
            || rest.starts_with('{') && rest.ends_with('}')
            || rest.eq_ignore_ascii_case("weight")
            || !is_link && separator != " " && are_headings(&from, &to);
        let weight = if rest == "{}" { "" } else { rest }.into();
        // Stray punctuation in an unquoted name shows that the line has a different separator.
        let has_stray = |name: &str| match separator {
            "\t" | ";" => false,
            "," => name.starts_with(['(', '[']) && !name.contains([')', ']']),
            " " => name.ends_with([',', ';', ':']) || ["->", "--", "-", "→", "<-"].contains(&name),
            _ => {
                let is_weight = |word: &str| word.trim_matches(['(', ')']).parse::<f64>().is_ok();
                name.ends_with([',', ';', ']', '-', '<'])
                    || name.starts_with('>')
                    || ["->", "--", "→", ": "].iter().any(|part| name.contains(part))
                    || name.rsplit_once(' ').is_some_and(|last| is_weight(last.1))
            }
        };
        let is_suspect = |name: &Cow<str>| has_stray(name) && !line.contains('"');
        (is_well_formed && !is_suspect(&from) && !is_suspect(&to)).then_some(Self {
            ends: [from, to],
            weight,
            separator,
        })
    }

    /// Whether it leads from its first end to its second only.
    pub(super) fn is_arrow(&self) -> bool {
        matches!(self.separator, "-->" | "->" | "=>" | "→")
    }

    /// Whether it heads the columns of a spreadsheet.
    pub fn is_heading(&self) -> bool {
        self.is_tabular() && are_headings(&self.ends[0], &self.ends[1])
    }

    /// Whether it is a row of a spreadsheet.
    pub(super) fn is_tabular(&self) -> bool {
        matches!(self.separator, "\t" | ";" | ",")
    }
}

/// Whether these are usual names for the columns of an edge's tail and head.
pub(super) fn are_headings(from: &str, to: &str) -> bool {
    let [from, to] = [from, to].map(|name| name.to_lowercase().replace([' ', '_'], ""));
    TAILS.contains(&&*from) && HEADS.contains(&&*to) || from == "node1" && to == "node2"
}

/// What is inside a pair such as `(1, 2),`. Any other line is left as it is.
#[inline]
fn unbracketed(line: &str) -> &str {
    let inner =
        line.strip_prefix(['(', '[', '{']).and_then(|rest| rest.trim_end_matches(',').strip_suffix([')', ']', '}']));
    inner.filter(|inner| !inner.contains(['(', '[', '{', ')', ']', '}'])).unwrap_or(line)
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
