//! Makes a problem of a size, an array, a file or a graph, and of the keywords that state demands.

use std::collections::HashSet;
use std::io::ErrorKind;
use std::path::PathBuf;

use ktour::host;
use ktour::io::{BoardFile, BoardKind, ProblemSpec, ReadError, ReadErrorKind, parse_size};
use ktour::{Board, Invariant, Network, Origin, ProblemError, Wrap};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString, PyTuple};

use crate::errors::{bad_type, bad_value, naming, search_failed, unreadable, with_keywords};
use crate::keywords::{DEFAULTS, Keywords, convert, number};
use crate::problem::{Nodes, Problem};
use crate::{squares, worker};

/// A file, or its content. Text is content if it has a line break, and bytes always are.
pub enum Input {
    Path(PathBuf),
    Content(Vec<u8>),
}

impl Input {
    pub fn of(name: &str, value: &Bound<'_, PyAny>) -> PyResult<Self> {
        if let Ok(bytes) = value.cast::<PyBytes>() {
            Ok(Self::Content(bytes.as_bytes().into()))
        } else if value.cast::<PyString>().is_ok_and(|text| text.to_string_lossy().contains(['\n', '\r'])) {
            Ok(Self::Content(convert::<String>(name, value)?.into()))
        } else {
            value.extract().map(Self::Path).map_err(|_| bad_type(name, "a path, text or bytes", value))
        }
    }

    /// The error in reading this as the argument `name`.
    pub fn unreadable(&self, name: &str, error: ReadError) -> PyErr {
        match self {
            Self::Path(path) if error.kind() == ReadErrorKind::Io(ErrorKind::NotFound) => {
                let size = if name == "board" { "no size such as 8 or 5x6, and " } else { "" };
                bad_value(
                    name,
                    format_args!(
                        "{path:?} is {size}no file; text is read as a file's content only if it has a line break"
                    ),
                )
            }
            Self::Path(path) => unreadable(&format!("{name}: {}", path.display()), error),
            Self::Content(_) => unreadable(name, error),
        }
    }

    /// The text of the argument `name`, which has at most `limit` bytes.
    pub fn text(&self, name: &str, limit: u64) -> PyResult<String> {
        match self {
            Self::Path(path) => host::read_text_file(path, limit),
            Self::Content(bytes) => host::read_text(&bytes[..], limit),
        }
        .map_err(|error| self.unreadable(name, error))
    }
}

/// The keywords that say what a board is, and how to read its file.
pub fn board_spec(keywords: &Keywords<'_>) -> PyResult<ProblemSpec> {
    Ok(ProblemSpec::new()
        .piece(keywords.piece()?)
        .wrap(keywords.choice("wrap", Wrap::ALL, Wrap::name)?)
        .layers(keywords.positive("layers")?.map(u64::from))
        .directed(keywords.switch("directed")?)
        .hole(keywords.value::<char>("hole")?)
        .input(keywords.choice("input", BoardKind::ALL, BoardKind::name)?)
        .ordered(keywords.switch("ordered")?))
}

/// Reads a size, a file, or a pair of the sides and perhaps a byte for each cell, which is 0 for a hole.
pub fn board_file(source: &Bound<'_, PyAny>, spec: &ProblemSpec, keywords: &Keywords<'_>) -> PyResult<BoardFile> {
    let holes = keywords.take("holes")?;
    let size = source.cast::<PyString>().ok().and_then(|text| parse_size(&text.to_string_lossy()));
    let board = match size {
        Some(size) => size.map_err(|error| unreadable("board", error))?,
        None if source.is_instance_of::<PyTuple>() => board_of_cells(source)?,
        None if holes.is_some() => {
            return Err(bad_value("holes", "this goes with a size or an array, not with a file"));
        }
        None => return read_file(source, spec.clone()),
    };
    let Some(holes) = holes else { return Ok(board.into()) };
    if holes.is_instance_of::<PyTuple>() && holes.get_item(0).is_ok_and(|first| first.hasattr("ndim").unwrap_or(false))
    {
        return Err(bad_value(
            "holes",
            "a tuple of arrays may hold the rows and the columns; use numpy.argwhere, or a list",
        ));
    }
    let hole =
        |value: &Bound<'_, PyAny>| squares::locate("holes", &board, value)?.map_err(|fault| bad_value("holes", fault));
    let holes = squares::each("holes", &holes, hole)?;
    board.with_holes(holes).map(BoardFile::from).map_err(|error| bad_value("holes", error))
}

fn board_of_cells(source: &Bound<'_, PyAny>) -> PyResult<Board> {
    let (sides, cells): (Bound<'_, PyAny>, &[u8]) = source.extract()?;
    let board = match squares::each("board", &sides, |side| number("board", side))?[..] {
        [rows, cols] => Board::new(rows, cols),
        [layers, rows, cols] => Board::cuboid(layers, rows, cols),
        _ => return Err(bad_value("board", "a board has rows and columns, and a box has layers before them")),
    };
    let with_holes = |board: Board| {
        let holes = (0..).zip(cells).filter(|(_, cell)| **cell == 0).map(|(index, _)| board.square_at(index));
        board.clone().with_holes(holes)
    };
    board.and_then(with_holes).map_err(|error| bad_value("board", error))
}

fn read_file(source: &Bound<'_, PyAny>, spec: ProblemSpec) -> PyResult<BoardFile> {
    let input = Input::of("board", source)?;
    worker::run(source.py(), DEFAULTS.clone(), move |solver| {
        let file = match &input {
            Input::Path(path) => BoardFile::open(path, &spec),
            Input::Content(bytes) => BoardFile::read(&bytes[..], &spec),
        };
        let file = file.map_err(|error| input.unreadable("board", error))?;
        // Two lines can declare more vertices than there is room to list.
        file.vertex_count().map_or(Ok(()), |count| host::admit_vertices(solver, count)).map_err(search_failed)?;
        Ok(file)
    })
}

/// The problem that a board states, with the notes on how it was read.
#[pyfunction]
pub fn read_board(
    source: &Bound<'_, PyAny>,
    seeks_tour: bool,
    keywords: Keywords<'_>,
) -> PyResult<(Problem, Vec<String>)> {
    let spec = board_spec(&keywords)?.closed(keywords.has("closed")).origin(Origin::Zero);
    let file = board_file(source, &spec, &keywords)?;
    let problem = worker::guarded(|| spec.problem(&file).map_err(|error| unreadable("board", error)))?;
    let question = file.note_on(&problem).filter(|_| seeks_tour);
    let notes = file.notes().iter().chain(&question).map(with_keywords).collect();
    Ok((Problem::stored(source.py(), &problem)?, notes))
}

/// Any Hamiltonian path of the graph in which each pair of `adjacency` is a node and its successors.
#[pyfunction]
pub fn graph_problem(nodes: Bound<'_, PyTuple>, adjacency: &Bound<'_, PyAny>, directed: bool) -> PyResult<Problem> {
    let (py, objects, mut edges) = (nodes.py(), Nodes::new(nodes.clone())?, Vec::new());
    let vertex = |node: &Bound<'_, PyAny>| {
        let vertex = objects.vertex(node).map_err(|error| naming(py, "board", error))?;
        vertex.ok_or_else(|| bad_value("board", format_args!("{node:?} has an edge, but is not a node of the graph")))
    };
    for row in adjacency.try_iter()? {
        py.check_signals()?;
        let (node, successors): (Bound<'_, PyAny>, Bound<'_, PyAny>) = row?.extract()?;
        let from = vertex(&node)?;
        for successor in successors.try_iter()? {
            edges.push((from, vertex(&successor?)?));
        }
    }
    let build = if directed { Network::directed } else { Network::undirected };
    let network = build(nodes.len() as u64, &edges).map_err(|error| bad_value("board", error))?;
    let network = network.with_names(names_of(&nodes)?).map_err(|error| bad_value("board", error))?;
    let problem =
        ktour::Problem::on_network(network).origin(Origin::Zero).build().map_err(|error| ill_formed(error, "board"))?;
    Ok(Problem::with_nodes(problem, objects))
}

/// What messages and pictures call the nodes. If two print alike, every name has the node's index as well.
fn names_of(nodes: &Bound<'_, PyTuple>) -> PyResult<Vec<String>> {
    // The readers take a replacement character for damage, so a stored problem must not have one.
    let names = nodes
        .iter()
        .map(|node| Ok(node.str()?.to_string_lossy().replace(char::REPLACEMENT_CHARACTER, "?")))
        .collect::<PyResult<Vec<_>>>()?;
    if HashSet::<&String>::from_iter(&names).len() == names.len() {
        return Ok(names);
    }
    Ok(names.iter().enumerate().map(|(index, name)| format!("{name}#{index}")).collect())
}

/// `base` with the demands that the keywords add to it.
#[pyfunction]
pub fn add_demands(py: Python<'_>, base: &Problem, keywords: Keywords<'_>) -> PyResult<Problem> {
    let stated = &base.inner;
    let switch = |name, is_stated| keywords.value(name).map(|given| given.unwrap_or(is_stated));
    // These are the demands that some boards cannot have.
    let choosy = ["clues", "invariant", "magic", "uncrossed"].into_iter().find(|name| keywords.has(name));
    let mut builder = stated.to_builder().closed(switch("closed", stated.is_closed())?);
    if let Some(start) = keywords.take("start")? {
        builder = builder.start(base.square("start", &start)?);
    }
    if let Some(end) = keywords.take("end")? {
        builder = builder.end(base.square("end", &end)?);
    }
    if let Some(invariant) = keywords.choice("invariant", Invariant::ALL, Invariant::name)? {
        builder = builder.invariant(invariant);
    }
    if let Some(moves) = keywords.take("avoid")? {
        builder = base.moves("avoid", &moves)?.into_iter().fold(builder, |builder, (a, b)| builder.avoid(a, b));
    }
    if let Some(moves) = keywords.take("use")? {
        builder = base.moves("use", &moves)?.into_iter().fold(builder, |builder, (a, b)| builder.use_move(a, b));
    }
    if let Some(path) = keywords.take("begin")? {
        squares::require_order("begin", &path)?;
        builder = builder.begin(base.squares("begin", &path)?);
    }
    if let Some(order) = keywords.take("through")? {
        squares::require_order("through", &order)?;
        builder = builder.through(base.squares("through", &order)?);
    }
    if let Some(clues) = keywords.take("clues")? {
        let items = clues.call_method0("items").map_err(|_| bad_type("clues", "a dict from step to square", &clues))?;
        for item in items.try_iter()? {
            let (step, square): (Bound<'_, PyAny>, Bound<'_, PyAny>) = item?.extract()?;
            builder = builder.clue(number("clues", &step)?, base.square("clues", &square)?);
        }
    }
    let builder =
        builder.magic(switch("magic", stated.is_magic())?).uncrossed(switch("uncrossed", stated.is_uncrossed())?);
    let problem = builder.build().map_err(|error| ill_formed(error, choosy.unwrap_or("board")))?;
    match replaced_demand(stated, &problem) {
        Some(name) => Err(bad_value(name, "this contradicts the board, which states its own")),
        None => Ok(base.sibling(py, problem)),
    }
}

/// The keyword of a demand that `stated` makes and `problem` has changed.
fn replaced_demand(stated: &ktour::Problem, problem: &ktour::Problem) -> Option<&'static str> {
    let changes = [
        ("closed", stated.is_closed() && !problem.is_closed()),
        ("magic", stated.is_magic() && !problem.is_magic()),
        ("uncrossed", stated.is_uncrossed() && !problem.is_uncrossed()),
        ("start", stated.start().is_some() && stated.start() != problem.start()),
        ("end", stated.end().is_some() && stated.end() != problem.end()),
        ("invariant", stated.invariant().is_some() && stated.invariant() != problem.invariant()),
        ("begin", !problem.beginning().starts_with(stated.beginning())),
        ("through", !stated.order().is_empty() && stated.order() != problem.order()),
    ];
    changes.into_iter().find_map(|(name, is_changed)| is_changed.then_some(name))
}

/// Names the argument at fault, which is `otherwise` if the error does not tell.
fn ill_formed(error: ProblemError, otherwise: &str) -> PyErr {
    let name = match error {
        ProblemError::BadStart(_) => "start",
        ProblemError::BadEnd(_) | ProblemError::StartIsEnd(_) => "end",
        ProblemError::BadClue { .. } => "clues",
        ProblemError::NotSquare => "invariant",
        ProblemError::BadAvoidedMove(_) => "avoid",
        ProblemError::BadUsedMove(_) => "use",
        ProblemError::BadBeginning { .. } => "begin",
        ProblemError::BadOrder { .. } => "through",
        ProblemError::GivenMovesNeedClosed => "closed",
        _ => otherwise,
    };
    bad_value(name, error)
}
