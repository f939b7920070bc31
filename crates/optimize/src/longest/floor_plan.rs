//! A graph as rooms and doors.
//!
//! They are those of [`Graph::rooms`], but a square that the rules require counts as a door too. Every other square is on
//! the *floor* of its one room.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fastrand::Rng;
use ktour_graph::{Graph, Rooms};
use ktour_problem::Vertex;
use ktour_stop::{Stop, Stopped};

use crate::instance::Instance;

/// No plan has more doors than this. A search of so many would keep too few states to be of use.
const MAX_DOORS: usize = 15_000;

/// The orders of the doors that are tried.
const ORDERS: usize = 16;

#[derive(Default)]
pub(super) struct Room {
    pub floor: Vec<Vertex>,
    /// The sum of the floor's colours.
    pub excess: i32,
    /// The indices of its doors.
    pub doors: Vec<usize>,
}

pub(super) struct Door {
    pub square: Vertex,
    /// Each of its rooms, and whether it has more than one edge there.
    pub rooms: Vec<(usize, bool)>,
    pub is_required: bool,
}

pub(super) struct FloorPlan {
    pub graph: Graph,
    /// The room of the edge in each slot.
    pub slot_rooms: Vec<u32>,
    pub rooms: Vec<Room>,
    pub doors: Vec<Door>,
}

impl FloorPlan {
    /// It is `None` if there is only one room, or there are too many doors or edges.
    pub fn new(instance: &Instance, stop: &Stop) -> Result<Option<Self>, Stopped> {
        let graph = instance.move_graph();
        let Some(Rooms { of_slots: slot_rooms, count }) = graph.rooms(stop)? else { return Ok(None) };
        let (mut rooms, mut doors) = (Vec::from_iter((0..count).map(|_| Room::default())), Vec::new());
        let (mut required, mut own) = (Vec::from_iter(instance.required()), Vec::new());
        required.sort_unstable();
        for square in graph.vertices() {
            own.clear();
            own.extend(slot_rooms[graph.slots(square)].iter().map(|&room| room as usize));
            own.sort_unstable();
            let is_required = required.binary_search(&square).is_ok();
            if is_required || own.first() != own.last() {
                let own: Vec<_> = own.chunk_by(|a, b| a == b).map(|edges| (edges[0], edges.len() > 1)).collect();
                own.iter().for_each(|&(room, _)| rooms[room].doors.push(doors.len()));
                doors.push(Door { square, rooms: own, is_required });
            } else if let Some(&room) = own.first() {
                rooms[room].floor.push(square);
                rooms[room].excess += instance.colour(square);
            }
            if doors.len() > MAX_DOORS {
                return Ok(None);
            }
        }
        Ok((count > 1).then_some(Self { graph, slot_rooms, rooms, doors }))
    }

    /// An order of the doors in which few rooms are *open* at a time, with some of their doors passed and some to come.
    pub fn order(&self, rng: &mut Rng) -> Vec<usize> {
        let orders = (0..ORDERS).map(|attempt| self.greedy_order(rng.usize(..=self.doors.len()), attempt % 2 == 0));
        orders.min_by_key(|&(strain, _)| strain).map_or(Vec::new(), |(_, order)| order)
    }

    /// Always takes a door that opens the fewest rooms and closes the most. Of equals it takes the newest if
    /// `is_depth_first`, which suits trees, and else the oldest, which suits grids. With the order comes a measure of
    /// how many rooms it keeps open.
    fn greedy_order(&self, first: usize, is_depth_first: bool) -> (u64, Vec<usize>) {
        // The doors of a room are ranked again only when it opens, and when it has this few left.
        const FEW: usize = 4;
        let mut left: Vec<_> = self.rooms.iter().map(|room| room.doors.len()).collect();
        let (mut order, mut is_passed, mut heap) = (Vec::new(), vec![false; self.doors.len()], BinaryHeap::new());
        let mut seeds = (first..self.doors.len()).chain(0..first);
        let (mut open, mut strain) = (0u64, 0u64);
        while let Some(door) = heap.pop().map(|Reverse((_, _, _, door))| door).or_else(|| seeds.next()) {
            if std::mem::replace(&mut is_passed[door], true) {
                continue;
            }
            order.push(door);
            self.doors[door].rooms.iter().for_each(|&(room, _)| left[room] -= 1);
            for &(room, _) in &self.doors[door].rooms {
                let is_new = left[room] + 1 == self.rooms[room].doors.len();
                open = open + u64::from(is_new) - u64::from(left[room] == 0);
                // A door's rank only improves, so its older entries come out of the heap after it has been passed.
                for &next in self.rooms[room].doors.iter().take_while(|_| is_new || left[room] <= FEW) {
                    let rooms =
                        self.doors[next].rooms.iter().map(|&(room, _)| (left[room], self.rooms[room].doors.len()));
                    let growth: i64 =
                        rooms.clone().map(|(left, all)| i64::from(left == all) - i64::from(left == 1)).sum();
                    let fewest = rooms.filter(|(left, all)| left < all).map(|(left, _)| left).min();
                    let age = if is_depth_first { usize::MAX - order.len() } else { order.len() };
                    heap.push(Reverse((growth, fewest, age, next)));
                }
            }
            strain = strain.saturating_add(open.saturating_pow(4));
        }
        (strain, order)
    }
}
