//! A problem, together with the Python objects that its vertices stand for.

use std::hash::{DefaultHasher, Hash, Hasher};

use ktour::io::{describe, read_problem, write_problem};
use ktour::{Network, Origin, Square};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyInt, PyList, PyString, PyTuple};
use pyo3::{PyTraverseError, PyVisit};

use crate::errors::{bad_type, bad_value, naming, unreadable};
use crate::fields::text;
use crate::keywords::DEFAULTS;
use crate::squares::{self, Located, each};

/// The bytes that a square takes in a list: the pointer, the tuple and its two numbers.
pub const SQUARE_BYTES: u64 = 136;

/// Fails if `count` objects of so many bytes would not fit in this machine's memory.
pub fn admit_objects(count: u64, bytes: u64, what: &str) -> PyResult<()> {
    if count.saturating_mul(bytes) <= DEFAULTS.memory_limit() {
        return Ok(());
    }
    let fault =
        format!("{count} {what} do not fit in memory as Python objects; the ktour command can write them to a file");
    Err(PyMemoryError::new_err(fault))
}

/// A graph's own objects.
pub struct Nodes {
    by_vertex: Py<PyTuple>,
    vertex_of: Py<PyDict>,
}

impl Nodes {
    pub fn new(nodes: Bound<'_, PyTuple>) -> PyResult<Self> {
        let (py, vertex_of) = (nodes.py(), PyDict::new(nodes.py()));
        for (vertex, node) in nodes.iter().enumerate() {
            vertex_of.set_item(node, vertex).map_err(|error| naming(py, "board", error))?;
        }
        Ok(Self { by_vertex: nodes.unbind(), vertex_of: vertex_of.unbind() })
    }

    /// The vertices of a graph from a file: its numbers if all its names are numbers, and else the names.
    fn named_in(py: Python<'_>, network: &Network) -> PyResult<Self> {
        admit_objects(network.vertex_count(), SQUARE_BYTES, "vertices")?;
        let node = |vertex| {
            let name = network.name(vertex);
            match name.parse::<u64>().ok().filter(|_| network.is_numeric()) {
                Some(number) => PyInt::new(py, number).into_any(),
                None => PyString::new(py, &name).into_any(),
            }
        };
        Self::new(PyTuple::new(py, (0..network.vertex_count() as u32).map(node))?)
    }

    pub fn vertex(&self, node: &Bound<'_, PyAny>) -> PyResult<Option<u32>> {
        self.vertex_of.bind(node.py()).get_item(node)?.map(|vertex| vertex.extract()).transpose()
    }

    fn clone_ref(&self, py: Python<'_>) -> Self {
        Self { by_vertex: self.by_vertex.clone_ref(py), vertex_of: self.vertex_of.clone_ref(py) }
    }
}

/// A problem. It has nodes just if it is on a graph.
#[pyclass(frozen, module = "ktour._native")]
pub struct Problem {
    pub inner: ktour::Problem,
    nodes: Option<Nodes>,
}

impl Problem {
    /// A problem on a graph, whose vertices stand for `nodes`.
    pub fn with_nodes(inner: ktour::Problem, nodes: Nodes) -> Self {
        Self { inner, nodes: Some(nodes) }
    }

    /// A problem that was read from a file. Its messages will count from 0.
    pub fn stored(py: Python<'_>, problem: &ktour::Problem) -> PyResult<Self> {
        let inner = with_origin("board", problem, Origin::Zero)?;
        Ok(Self { nodes: inner.network().map(|network| Nodes::named_in(py, network)).transpose()?, inner })
    }

    /// Another problem on the same board or graph.
    pub fn sibling(&self, py: Python<'_>, inner: ktour::Problem) -> Self {
        Self { inner, nodes: self.nodes.as_ref().map(|nodes| nodes.clone_ref(py)) }
    }

    /// The cell or the vertex that `value`, the argument `name`, stands for.
    pub fn locate(&self, name: &str, value: &Bound<'_, PyAny>) -> PyResult<Located> {
        let Some(nodes) = &self.nodes else { return squares::locate(name, self.inner.board(), value) };
        let vertex = nodes.vertex(value).map_err(|error| naming(value.py(), name, error))?;
        Ok(vertex.map(Network::square).ok_or_else(|| format!("{value:?} is not a node of the graph")))
    }

    /// [`Problem::locate`] for a value that must stand for one.
    pub fn square(&self, name: &str, value: &Bound<'_, PyAny>) -> PyResult<Square> {
        self.locate(name, value)?.map_err(|fault| bad_value(name, fault))
    }

    /// A list of squares. On a board it may be text, such as `a1 b3 c5`.
    pub fn squares(&self, name: &str, value: &Bound<'_, PyAny>) -> PyResult<Vec<Square>> {
        let is_text = self.nodes.is_none() && value.is_instance_of::<PyString>();
        let items = if is_text { value.call_method0("split")? } else { value.clone() };
        each(name, &items, |item| self.square(name, item))
    }

    /// A list of moves, each a pair of squares. On a board one may be text, such as `b1-c3`.
    pub fn moves(&self, name: &str, value: &Bound<'_, PyAny>) -> PyResult<Vec<(Square, Square)>> {
        each(name, value, |pair| {
            let is_text = self.nodes.is_none() && pair.is_instance_of::<PyString>();
            let ends = if is_text { pair.call_method1("split", ("-",))? } else { pair.clone() };
            let refusal = || bad_type(name, "a list of moves, each a pair of squares or nodes", pair);
            match ends.len() {
                Ok(2) => Ok(<[_; 2]>::try_from(self.squares(name, &ends)?).map_err(|_| refusal())?.into()),
                _ => Err(refusal()),
            }
        })
    }

    /// What Python calls a square: its coordinates, or its node.
    pub fn object<'py>(&self, py: Python<'py>, square: Square) -> PyResult<Bound<'py, PyAny>> {
        match &self.nodes {
            Some(nodes) => nodes.by_vertex.bind(py).get_item(square.col() as usize),
            None => squares::to_tuple(py, self.inner.board(), square).map(Bound::into_any),
        }
    }

    pub fn list<'py>(&self, py: Python<'py>, squares: impl Iterator<Item = Square>) -> PyResult<Bound<'py, PyList>> {
        let list = PyList::empty(py);
        for square in squares {
            py.check_signals()?;
            list.append(self.object(py, square)?)?;
        }
        Ok(list)
    }

    pub fn tour<'py>(&self, py: Python<'py>, tour: &ktour::Tour) -> PyResult<Bound<'py, PyList>> {
        admit_objects(tour.len(), SQUARE_BYTES, "squares")?;
        self.list(py, tour.squares())
    }
}

/// The problem of the argument `name`, with messages that count from `origin`.
pub fn with_origin(name: &str, problem: &ktour::Problem, origin: Origin) -> PyResult<ktour::Problem> {
    if problem.origin() == origin {
        return Ok(problem.clone());
    }
    problem.to_builder().origin(origin).build().map_err(|error| bad_value(name, error))
}

/// The stored form of a problem. Two problems ask the same question just if these are equal.
pub fn json_of(problem: &ktour::Problem) -> PyResult<String> {
    text(|out| write_problem(out, problem))
}

#[pymethods]
impl Problem {
    /// Restores a pickle.
    #[new]
    fn new(py: Python<'_>, json: &str, nodes: Option<Bound<'_, PyTuple>>) -> PyResult<Self> {
        let problem = read_problem(json.as_bytes()).map_err(|error| unreadable("json", error))?;
        match nodes {
            Some(nodes) => Ok(Self::with_nodes(with_origin("board", &problem, Origin::Zero)?, Nodes::new(nodes)?)),
            None => Self::stored(py, &problem),
        }
    }

    fn __getnewargs__(&self, py: Python<'_>) -> PyResult<(String, Option<Py<PyTuple>>)> {
        Ok((json_of(&self.inner)?, self.nodes.as_ref().map(|nodes| nodes.by_vertex.clone_ref(py))))
    }

    #[getter]
    fn closed(&self) -> bool {
        self.inner.is_closed()
    }

    #[getter]
    fn square_count(&self) -> u64 {
        self.inner.square_count()
    }

    fn __str__(&self) -> String {
        describe(&self.inner)
    }

    fn __eq__(&self, py: Python<'_>, other: &Self) -> PyResult<bool> {
        let nodes = self.nodes.as_ref().zip(other.nodes.as_ref());
        let same_nodes = nodes.map_or(Ok(true), |(own, other)| own.by_vertex.bind(py).eq(&other.by_vertex))?;
        Ok(same_nodes && json_of(&self.inner)? == json_of(&other.inner)?)
    }

    fn __hash__(&self) -> PyResult<u64> {
        let mut hasher = DefaultHasher::new();
        json_of(&self.inner)?.hash(&mut hasher);
        Ok(hasher.finish())
    }

    /// Lets Python collect a cycle that runs through a node.
    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        self.nodes.iter().try_for_each(|nodes| visit.call(&nodes.by_vertex).and_then(|()| visit.call(&nodes.vertex_of)))
    }
}
