//! Every place that a piece can take, and positions packed into words.
//!
//! Pieces that move alike, and that the goal does not tell apart, are one *class*. A class of several has a bit for
//! each of its spots, so that swapping two of them changes nothing. A class of one has a field with its spot's
//! number. Either way a move is two exclusive ors.

use std::collections::HashMap;
use std::ops::Range;

use crate::puzzle::add;
use crate::{Block, Cell, Puzzle, Rules};

/// The index of a spot.
pub(crate) type SpotId = u32;

/// Where a step leads that leaves the floor.
pub(crate) const NOWHERE: SpotId = SpotId::MAX;

/// A place that a piece of some class could reach if it were alone.
pub(crate) struct Spot {
    pub first: Cell,
    /// A bit for each floor cell that it covers.
    pub cover: [u64; 4],
    /// Where each of the class's steps leads.
    pub links: Vec<SpotId>,
}

pub(crate) struct Class {
    /// Indices into the puzzle's pieces. They begin on the first of the spots, in order.
    pub members: Vec<usize>,
    pub spots: Range<SpotId>,
    /// The spots that the goal wants taken.
    pub goals: Vec<SpotId>,
}

struct Field {
    word: usize,
    shift: u32,
    mask: u64,
    base: SpotId,
}

pub(crate) struct Layout {
    pub classes: Vec<Class>,
    /// Those of the classes of several come first, and the index of each is its bit.
    pub spots: Vec<Spot>,
    /// Words in a position.
    pub width: usize,
    /// For each spot, the word and the bits that say it is taken.
    codes: Vec<(usize, u64)>,
    /// For each word that has bits of the classes of several, those bits.
    crowds: Vec<u64>,
    fields: Vec<Field>,
    /// For each word, the bits that the goal cares about and their values.
    goal: Vec<(u64, u64)>,
}

fn sort_into_classes(puzzle: &Puzzle) -> Vec<Vec<usize>> {
    let kind = |piece: &Block| {
        // No car can take another's place, and a field is shorter than a bit a spot.
        let told_apart = puzzle.rules == Rules::Cars || puzzle.goal.iter().any(|place| place.name == piece.name);
        (told_apart.then_some(piece.name), piece.shape())
    };
    let mut classes: Vec<Vec<usize>> = Vec::new();
    for (index, piece) in puzzle.pieces.iter().enumerate() {
        match classes.iter_mut().find(|class| kind(&puzzle.pieces[class[0]]) == kind(piece)) {
            Some(class) => class.push(index),
            None => classes.push(vec![index]),
        }
    }
    classes.sort_by_key(|class| class.len() == 1);
    classes
}

impl Layout {
    /// Fails with the name of a piece that could not reach its goal even if it were alone.
    pub fn new(puzzle: &Puzzle) -> Result<Self, char> {
        let floor = puzzle.floor();
        let (mut classes, mut spots) = (Vec::new(), Vec::new());
        for members in sort_into_classes(puzzle) {
            classes.push(explore(puzzle, &floor, members, &mut spots)?);
        }
        let crowded = classes.iter().filter(|class| class.members.len() > 1).map(|class| class.spots.len()).sum();
        let mut codes: Vec<(usize, u64)> = (0..crowded).map(|bit| (bit / 64, 1 << (bit % 64))).collect();
        let crowds: Vec<u64> = codes.chunks(64).map(|word| u64::MAX >> (64 - word.len())).collect();
        let (mut used, mut fields): (Vec<u32>, _) = (crowds.iter().map(|bits| bits.count_ones()).collect(), Vec::new());
        let mut cared = vec![0; crowded];
        cared.iter_mut().zip(&codes).for_each(|(cared, code)| *cared = code.1);
        for class in classes.iter().filter(|class| class.members.len() == 1) {
            let bits = class.spots.len().next_power_of_two().ilog2().max(1);
            let word = used.iter().position(|used| used + bits <= 64).unwrap_or(used.len());
            used.resize(used.len().max(word + 1), 0);
            let field = Field { word, shift: used[word], mask: (1 << bits) - 1, base: class.spots.start };
            used[word] += bits;
            codes.extend((0..class.spots.len() as u64).map(|number| (word, number << field.shift)));
            cared.resize(codes.len(), field.mask << field.shift);
            fields.push(field);
        }
        let mut goal = vec![(0, 0); used.len()];
        for &spot in classes.iter().flat_map(|class| &class.goals) {
            let (word, bits) = codes[spot as usize];
            goal[word] = (goal[word].0 | cared[spot as usize], goal[word].1 | bits);
        }
        Ok(Self { classes, spots, width: used.len(), codes, crowds, fields, goal })
    }

    /// The position at the start.
    pub fn start(&self) -> Vec<u64> {
        let mut key = vec![0; self.width];
        for class in &self.classes {
            class.spots.clone().take(class.members.len()).for_each(|spot| self.toggle(&mut key, spot));
        }
        key
    }

    /// Puts a piece on the spot, or takes it off.
    #[inline]
    pub fn toggle(&self, key: &mut [u64], spot: SpotId) {
        let (word, bits) = self.codes[spot as usize];
        key[word] ^= bits;
    }

    /// What [`Layout::toggle`] would flip in one word.
    #[inline]
    pub fn bits(&self, spot: SpotId, word: usize) -> u64 {
        let (own, bits) = self.codes[spot as usize];
        bits * u64::from(own == word)
    }

    /// Lists the spots that are taken in rising order, which is class by class.
    #[inline]
    pub fn unpack(&self, key: &[u64], taken: &mut Vec<SpotId>) {
        taken.clear();
        for (word, (bits, mask)) in (0..).zip(key.iter().zip(&self.crowds)) {
            let mut bits = bits & mask;
            while bits != 0 {
                taken.push(word * 64 + bits.trailing_zeros());
                bits &= bits - 1;
            }
        }
        taken.extend(self.fields.iter().map(|field| field.base + (key[field.word] >> field.shift & field.mask) as u32));
    }

    #[inline]
    pub fn is_goal(&self, key: &[u64]) -> bool {
        key.iter().zip(&self.goal).all(|(word, (cared, wanted))| word & cared == *wanted)
    }

    /// The puzzle that starts from this position.
    pub fn pose(&self, puzzle: &Puzzle, key: &[u64]) -> Puzzle {
        let (mut posed, mut taken) = (puzzle.clone(), Vec::new());
        self.unpack(key, &mut taken);
        for (&piece, spot) in self.classes.iter().flat_map(|class| &class.members).zip(taken) {
            posed.pieces[piece] = puzzle.pieces[piece].moved_to(self.spots[spot as usize].first);
        }
        // The order in which a file would give them, so that the puzzle has the same solution once it is stored.
        posed.pieces.sort_by_key(|piece| piece.cells[0]);
        posed
    }
}

/// Appends the spots of a class.
fn explore(puzzle: &Puzzle, floor: &[Cell], members: Vec<usize>, spots: &mut Vec<Spot>) -> Result<Class, char> {
    let model = &puzzle.pieces[members[0]];
    let (shape, steps, base) = (model.shape(), puzzle.steps(model), spots.len());
    let mut known = HashMap::new();
    let mut spot_at = |first: Cell, spots: &mut Vec<Spot>| {
        *known.entry(first).or_insert_with(|| {
            let mut cover = [0; 4];
            for &cell in &shape {
                let Ok(bit) = floor.binary_search(&add(first, cell)) else { return NOWHERE };
                cover[bit / 64] |= 1 << (bit % 64);
            }
            spots.push(Spot { first, cover, links: Vec::new() });
            spots.len() as SpotId - 1
        })
    };
    for &member in &members {
        spot_at(puzzle.pieces[member].cells[0], spots);
    }
    let mut next = base;
    while let Some(first) = spots.get(next).map(|spot| spot.first) {
        spots[next].links = steps.iter().map(|&step| spot_at(add(first, step), spots)).collect();
        next += 1;
    }
    let range = base as SpotId..spots.len() as SpotId;
    let wanted = puzzle.goal.iter().filter(|place| place.name == model.name);
    let find =
        |place: &Block| range.clone().find(|&spot| spots[spot as usize].first == place.cells[0]).ok_or(model.name);
    Ok(Class { goals: wanted.map(find).collect::<Result<_, _>>()?, members, spots: range })
}
