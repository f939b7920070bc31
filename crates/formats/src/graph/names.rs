//! Numbers the vertices of an edge list in the order of their names, so that the order of the lines does not matter.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use super::file::GraphFile;
use crate::text;

/// Numbers below this are looked up in a table, which is several times as quick as hashing.
const TABLE: u64 = 1 << 24;

#[derive(Default)]
pub(super) struct VertexNames<'a> {
    /// In order of first appearance.
    names: Vec<Cow<'a, str>>,
    /// One more than the place of each small number in `names`, or 0.
    by_number: Vec<u32>,
    by_name: HashMap<Cow<'a, str>, u32>,
}

/// The number that `name` stands for, if it is written without leading zeros.
#[inline]
pub(super) fn plain_number(name: &str) -> Option<u64> {
    text::number(name).filter(|_| name.len() < 19 && (name.len() == 1 || !name.starts_with('0')))
}

impl<'a> VertexNames<'a> {
    #[inline]
    pub fn vertex(&mut self, name: Cow<'a, str>) -> u32 {
        let slot = match plain_number(&name) {
            Some(number @ ..TABLE) => {
                if self.by_number.len() <= number as usize {
                    self.by_number.resize(number as usize + 1, 0);
                }
                &mut self.by_number[number as usize]
            }
            _ => self.by_name.entry(name.clone()).or_default(),
        };
        if *slot == 0 {
            self.names.push(name);
            *slot = self.names.len() as u32;
        }
        *slot - 1
    }

    pub fn names(&self) -> &[Cow<'a, str>] {
        &self.names
    }

    pub fn into_graph(self, mut edges: Vec<(u32, u32)>) -> GraphFile {
        let key = |(name, met)| (plain_number(name).unwrap_or(u64::MAX), name, met);
        let mut order: Vec<(u64, &str, usize)> = self.names.iter().map(|name| &**name).zip(0..).map(key).collect();
        order.sort_unstable();
        let mut vertices = vec![0; order.len()];
        order.iter().zip(0..).for_each(|(entry, vertex)| vertices[entry.2] = vertex);
        edges.iter_mut().for_each(|edge| *edge = (vertices[edge.0 as usize], vertices[edge.1 as usize]));
        let mut graph = GraphFile { count: order.len() as u64, edges, ..GraphFile::default() };
        if order.iter().zip(1..).any(|(entry, number)| entry.0 != number) {
            graph.names = order.iter().map(|entry| entry.1.into()).collect();
        }
        let mut seen = HashSet::new();
        if !graph.names.iter().all(|name| seen.insert(name.trim_start_matches('0').to_lowercase())) {
            graph.notes.add("names that differ only in case or in leading zeros are read as different vertices");
        }
        if let [(low, ..), .., (high, ..)] = order[..]
            && high != u64::MAX
            && high - low >= graph.count
        {
            graph.notes.add("the vertices' numbers have gaps; a number that no line names is no vertex");
        }
        graph
    }
}
