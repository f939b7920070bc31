//! The choice of a reader for a board's file: one table of kinds, extensions, signatures and readers.

use std::ffi::OsStr;
use std::io::Read;
use std::path::Path;

use super::file::{BoardFile, BoardKind};
use super::{asp, clues, foreign, frame, graph_lines, grid, layers, lookalike, map};
use crate::decode::{self, BOARD_LIMIT};
use crate::graph::line::{Edge, content};
use crate::graph::{
    adjacency, dimacs, dot, edges, facts, gml, graphml, hcp, literal, matrix, matrix_market, node_link,
};
use crate::message::{Setting, message};
use crate::{Cause, ProblemSpec, ReadError, ReadErrorKind, tsplib};

/// How well a text fits a format.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fit {
    No,
    /// It may be in this format or in another, so the reader is chosen only if the file has one of its extensions.
    Possible,
    /// As `Possible`, but a board that has such an extension is still read as a board.
    UnlessBoard,
    Sure,
}

impl From<bool> for Fit {
    fn from(is_sure: bool) -> Self {
        if is_sure { Self::Sure } else { Self::No }
    }
}

/// A format, and how to recognise and read it.
struct Reader {
    kind: BoardKind,
    /// In lower case. They never overrule the content: they only choose among the formats that it may be in.
    extensions: &'static [&'static str],
    signature: fn(&str, &ProblemSpec) -> Fit,
    read: Parser,
}

impl Reader {
    fn has_extension(&self, extension: Option<&str>) -> bool {
        extension.is_some_and(|extension| self.extensions.contains(&extension))
    }
}

type Parser = fn(&str, &ProblemSpec) -> Result<BoardFile, ReadError>;

const EDGE_EXTENSIONS: &[&str] = &["edgelist", "edges"];

/// The first row that fits is chosen, so formats that name themselves come first. Text that fits none is a grid.
const READERS: &[Reader] = &[
    Reader {
        kind: BoardKind::Clues,
        extensions: &[],
        signature: |text, _| clues::header(text).is_some().into(),
        read: |text, spec| clues::parse(text, spec),
    },
    Reader {
        kind: BoardKind::Map,
        extensions: &[],
        signature: |text, spec| frame::strip(text, spec.hole).is_some().into(),
        read: read_map,
    },
    Reader {
        kind: BoardKind::Hcp,
        extensions: &["hcp"],
        signature: |text, _| tsplib::starts(text).into(),
        read: |text, _| BoardFile::of_graph(hcp::parse(text)?),
    },
    Reader {
        kind: BoardKind::Dimacs,
        extensions: &["col", "clq", "dimacs", "gr"],
        signature: |text, _| dimacs::starts(text).into(),
        read: |text, _| BoardFile::of_graph(dimacs::parse(text)?),
    },
    Reader {
        kind: BoardKind::Mtx,
        extensions: &["mtx", "mm"],
        signature: |text, _| matrix_market::starts(text).into(),
        read: |text, _| BoardFile::of_graph(matrix_market::parse(text)?),
    },
    Reader {
        kind: BoardKind::Graphml,
        extensions: &["graphml"],
        signature: |text, _| graphml::starts(text).into(),
        read: |text, _| BoardFile::of_graph(graphml::parse(text)?),
    },
    Reader {
        kind: BoardKind::Dot,
        extensions: &["dot", "gv"],
        signature: |text, _| dot::starts(text).into(),
        read: |text, _| BoardFile::of_graph(dot::parse(text)?),
    },
    Reader {
        kind: BoardKind::Gml,
        extensions: &["gml"],
        signature: |text, _| gml::starts(text).into(),
        read: |text, _| BoardFile::of_graph(gml::parse(text)?),
    },
    Reader {
        kind: BoardKind::NodeLink,
        extensions: &[],
        signature: |text, _| node_link::starts(text).into(),
        read: |text, _| BoardFile::of_graph(node_link::parse(text)?),
    },
    Reader { kind: BoardKind::Asp, extensions: &["lp", "asp"], signature: fit_facts, read: read_facts },
    graph6_family(BoardKind::Graph6),
    graph6_family(BoardKind::Sparse6),
    graph6_family(BoardKind::Digraph6),
    Reader {
        kind: BoardKind::Matrix,
        extensions: &[],
        signature: |text, spec| lookalike::is_matrix(text, spec).into(),
        read: |text, spec| BoardFile::of_graph(matrix::parse(text, spec)?),
    },
    Reader { kind: BoardKind::Pairs, extensions: &[], signature: fit_pairs, read: read_pairs },
    Reader {
        kind: BoardKind::Adjlist,
        extensions: &["adjlist"],
        signature: fit_lists,
        read: |text, spec| BoardFile::of_graph(adjacency::parse(text, spec)?),
    },
    Reader { kind: BoardKind::Edges, extensions: EDGE_EXTENSIONS, signature: fit_edges, read: read_edges },
    // The signature of `Edges` covers a size line wherever the text can tell.
    Reader { kind: BoardKind::SizedEdges, extensions: &[], signature: |_, _| Fit::No, read: read_edges },
];

/// Each line of these formats says which it is in, so they share a reader.
const fn graph6_family(kind: BoardKind) -> Reader {
    Reader {
        kind,
        extensions: graph_lines::EXTENSIONS,
        signature: |text, spec| match graph_lines::may_start(text) {
            true if !graph_lines::starts(text, spec) => Fit::Possible,
            is_sure => is_sure.into(),
        },
        read: graph_lines::read_only,
    }
}

impl BoardFile {
    /// Reads a map, a clue grid, ASP facts or a graph. Unless `spec` gives the [kind](ProblemSpec::input), it is
    /// detected from the content, with the help of any settings that suit only one kind.
    ///
    /// # Errors
    /// If the input cannot be read, is none of those, or can be read in two ways.
    pub fn read(input: impl Read, spec: &ProblemSpec) -> Result<Self, ReadError> {
        Self::parse(&decode::read_text(input, BOARD_LIMIT)?, None, spec)
    }

    /// [`BoardFile::read`] from a file. Where the content fits several formats, the file's extension may choose one.
    ///
    /// # Errors
    /// As for [`BoardFile::read`].
    pub fn open(path: impl AsRef<Path>, spec: &ProblemSpec) -> Result<Self, ReadError> {
        let path = path.as_ref();
        Self::parse(&decode::read_text_file(path, BOARD_LIMIT)?, extension(path).as_deref(), spec)
    }

    /// [`BoardFile::open`] for the content of a file that has this name.
    #[doc(hidden)]
    pub fn read_named(input: impl Read, name: &str, spec: &ProblemSpec) -> Result<Self, ReadError> {
        Self::parse(&decode::read_text(input, BOARD_LIMIT)?, extension(Path::new(name)).as_deref(), spec)
    }

    pub(super) fn parse(text: &str, extension: Option<&str>, spec: &ProblemSpec) -> Result<Self, ReadError> {
        let read =
            |text: &str| Ok(Self::parse_flat(text, extension, spec)?.shaped(spec.layers, spec.ordered)?.into_owned());
        match (spec.layers, spec.ordered) {
            (Some(_), _) => layers::read(text, spec.hole, &read),
            (None, true) => read(text),
            (None, false) => Self::parse_flat(text, extension, spec),
        }
    }

    fn parse_flat(text: &str, extension: Option<&str>, spec: &ProblemSpec) -> Result<Self, ReadError> {
        let file = match choose(text, extension, spec) {
            Some(read) => read(text, spec),
            // The reader that the file's name suggests can say best what is wrong with it.
            None => read_grid(text, spec).map(|file| file.noting_edges(text, extension)).map_err(|error| {
                let is_unexplained = error.kind() == ReadErrorKind::Malformed && foreign::named_refusal(text).is_none();
                suggested(extension).filter(|_| is_unexplained).and_then(|read| read(text, spec).err()).unwrap_or(error)
            }),
        };
        file.map_err(|error| decode::blame_encoding(error, text))
    }

    /// Notes that this file is read as a grid, if its name or its round brackets suggest a list of edges.
    fn noting_edges(mut self, text: &str, extension: Option<&str>) -> Self {
        let has_tuples = literal::starts_pairs(text) && text.contains("[(");
        if has_tuples || extension.is_some_and(|extension| EDGE_EXTENSIONS.contains(&extension)) {
            let graph = Setting::Input.set_to(BoardKind::Graph);
            self.notes.add(message!["the rows are read as a grid; if they are edges, give ", graph]);
        }
        self
    }
}

/// The extension in lower case. That of a compressed file is the one before `.gz`.
pub(super) fn extension(path: &Path) -> Option<String> {
    let name = path.file_name().map(OsStr::to_string_lossy)?.to_ascii_lowercase();
    Some(name.strip_suffix(".gz").unwrap_or(&name).rsplit_once('.')?.1.into())
}

fn choose(text: &str, extension: Option<&str>, spec: &ProblemSpec) -> Option<Parser> {
    let fits = |reader: &&Reader| match (reader.signature)(text, spec) {
        Fit::No => false,
        Fit::Possible => reader.has_extension(extension),
        Fit::UnlessBoard => reader.has_extension(extension) && lookalike::is_no_board(text, spec),
        Fit::Sure => true,
    };
    let mut readers = READERS.iter();
    let reader = match spec.input {
        None => readers.find(fits),
        Some(BoardKind::Graph) => readers.filter(|reader| reader.kind.can_be_graph()).find(fits),
        Some(kind) => readers.find(|reader| reader.kind == kind),
    };
    reader.map(|reader| reader.read)
}

/// The reader that the extension suggests for text that fits no signature, and so is probably damaged.
fn suggested(extension: Option<&str>) -> Option<Parser> {
    READERS.iter().find(|reader| reader.has_extension(extension)).map(|reader| reader.read)
}

fn read_map(text: &str, spec: &ProblemSpec) -> Result<BoardFile, ReadError> {
    let Some(bare) = frame::strip(text, spec.hole).filter(|_| clues::header(text).is_none()) else {
        return grid::read_map(text, spec.hole);
    };
    let mut file = map::parse(&bare, spec.hole)?;
    file.notes.add("the border, labels or size round the map are ignored: it is read as it lies");
    Ok(file)
}

/// Reads what fits no row. A refusal names any flag that would have the text read as a graph.
fn read_grid(text: &str, spec: &ProblemSpec) -> Result<BoardFile, ReadError> {
    if let Some(error) = foreign::refusal(text) {
        return Err(error);
    }
    grid::read(text, spec).map_err(|error| {
        let graph = if matrix::resembles(text) {
            Some(("an adjacency matrix", BoardKind::Matrix))
        } else if literal::starts_pairs(text) {
            Some(("a list of edges", BoardKind::Pairs))
        } else if lookalike::resembles_lists(text) {
            Some(("a vertex and its neighbours on each line", BoardKind::Adjlist))
        } else {
            let is_clue = matches!(*error.cause, Cause::BadClue(..));
            (!is_clue && lookalike::resembles_edges(text)).then_some(("a list of edges", BoardKind::Graph))
        };
        match graph {
            Some((what, kind)) => {
                error.with_hint(message!["; if this is ", what, ", give ", Setting::Input.set_to(kind)])
            }
            None => error,
        }
    })
}

fn fit_facts(text: &str, spec: &ProblemSpec) -> Fit {
    let is_graph = facts::first_predicate(text).is_some_and(|name| facts::is_of_graph(name) || spec.input.is_some());
    (is_graph || spec.input.is_none() && asp::has_facts(text)).into()
}

fn read_facts(text: &str, spec: &ProblemSpec) -> Result<BoardFile, ReadError> {
    if spec.input == Some(BoardKind::Graph) || facts::first_predicate(text).is_some_and(facts::is_of_graph) {
        BoardFile::of_graph(facts::parse(text, spec.directed)?)
    } else {
        asp::parse(text)
    }
}

fn fit_pairs(text: &str, spec: &ProblemSpec) -> Fit {
    // Triples that are no board may be one with a mistake in it, which the grid's reader can point to.
    let has_shape = literal::starts_pairs(text) && (spec.declares_graph() || !literal::starts_triples(text));
    (has_shape && lookalike::is_no_board(text, spec)).into()
}

fn read_pairs(text: &str, spec: &ProblemSpec) -> Result<BoardFile, ReadError> {
    if spec.input != Some(BoardKind::Pairs) && literal::starts_triples(text) {
        let doubt =
            "each three numbers may be an edge and its weight, or a vertex's neighbours; if they are edges, give ";
        return Err(Cause::ambiguous(message![doubt, Setting::Input.set_to(BoardKind::Pairs)]).into());
    }
    BoardFile::of_graph(literal::parse_pairs(text)?)
}

fn fit_lists(text: &str, spec: &ProblemSpec) -> Fit {
    let has_shape = literal::starts_dictionary(text) || adjacency::has_colons(text);
    if has_shape && lookalike::is_no_board(text, spec) || adjacency::has_links(text) {
        Fit::Sure
    } else {
        Fit::UnlessBoard
    }
}

fn fit_edges(text: &str, spec: &ProblemSpec) -> Fit {
    let is_foreign = foreign::refusal(text).is_some();
    let is_pair = || content(text).next().is_some_and(|(_, line)| !line.contains(':') && Edge::guess(line).is_some());
    match (is_foreign, spec.declares_graph()) {
        // The edge `{"a", "b"}` starts as JSON does.
        (true, is_declared) => (is_declared && text.trim_start().starts_with("{\"") && is_pair()).into(),
        (false, is_declared) if is_declared || lookalike::is_edge_list(text, spec) => Fit::Sure,
        (false, _) => Fit::UnlessBoard,
    }
}

fn read_edges(text: &str, spec: &ProblemSpec) -> Result<BoardFile, ReadError> {
    let mut graph = edges::parse(text, spec)?;
    if !spec.declares_graph() && lookalike::could_be_clues(text) {
        let clues = Setting::Input.set_to(BoardKind::Clues);
        graph.notes.add(message!["two numbers a line are read as edges; for a clue grid give ", clues]);
    }
    BoardFile::of_graph(graph)
}
