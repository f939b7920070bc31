//! Packs positions into words.
//!
//! A *placement* is a place that a piece could reach if it were alone. Pieces that move alike, and that the goal does
//! not tell apart, form one *class*. A class of several pieces is stored as a bit set of its placements, so that
//! swapping two of them changes nothing. A class of one piece is stored as a bit field with its placement's number.
//! Either way, a move is two exclusive ors.

use std::collections::HashMap;
use std::ops::Range;

use crate::puzzle::{Block, Cell, Movement, Puzzle, add};

/// The index of a placement.
pub(crate) type PlacementId = u32;

/// Stands for no placement, as when a step leaves the floor.
pub(crate) const NOWHERE: PlacementId = PlacementId::MAX;

/// A bit for each floor cell.
pub(crate) type Cells = [u64; 4];

pub(crate) fn count(cells: Cells) -> u32 {
    cells.iter().map(|word| word.count_ones()).sum()
}

#[inline]
pub(crate) fn combine(a: Cells, b: Cells, operation: impl Fn(u64, u64) -> u64) -> Cells {
    std::array::from_fn(|word| operation(a[word], b[word]))
}

pub(crate) struct Placement {
    /// Where the first cell of the piece is.
    pub first: Cell,
    pub cover: Cells,
    /// Where each of the class's steps leads.
    pub links: Vec<PlacementId>,
}

pub(crate) struct Class {
    /// Indices into the puzzle's pieces. At the start they take the first of the class's placements, in this order.
    pub members: Vec<usize>,
    pub placements: Range<PlacementId>,
    /// The placements that the goal wants taken.
    pub goals: Vec<PlacementId>,
}

struct Field {
    word: usize,
    shift: u32,
    mask: u64,
    base: PlacementId,
}

pub(crate) struct StateEncoding {
    pub classes: Vec<Class>,
    /// The placements that are stored in bit sets come first, and the index of each is that of its bit.
    pub placements: Vec<Placement>,
    /// Words in a position.
    pub width: usize,
    /// For each placement, the word and the bits that say it is taken.
    codes: Vec<(usize, u64)>,
    /// For each word that holds part of the bit sets, the mask of that part.
    set_masks: Vec<u64>,
    fields: Vec<Field>,
    /// For each word, the bits that the goal cares about and their values.
    goal: Vec<(u64, u64)>,
}

/// The members of each class, with the classes of several pieces first.
fn sort_into_classes(puzzle: &Puzzle) -> Vec<Vec<usize>> {
    let kind = |piece: &Block| {
        // No car can take another's place, so each gets a bit field, which is shorter than a bit set.
        let told_apart = puzzle.movement == Movement::Cars || puzzle.goal.iter().any(|place| place.name == piece.name);
        (told_apart.then_some(piece.name), piece.shape())
    };
    let mut classes: Vec<Vec<usize>> = Vec::new();
    for (index, piece) in puzzle.pieces.iter().enumerate() {
        match classes.iter_mut().find(|class| kind(&puzzle.pieces[class[0]]) == kind(piece)) {
            Some(class) => class.push(index),
            None => classes.push(vec![index]),
        }
    }
    let (single, several): (Vec<_>, _) = classes.into_iter().partition(|class| class.len() == 1);
    [several, single].concat()
}

impl StateEncoding {
    /// Fails with the name of a piece that could not reach its goal even if it were alone.
    pub fn new(puzzle: &Puzzle) -> Result<Self, char> {
        let floor = puzzle.floor();
        let (mut classes, mut placements) = (Vec::new(), Vec::new());
        for members in sort_into_classes(puzzle) {
            classes.push(explore(puzzle, &floor, members, &mut placements)?);
        }
        let set_bits = classes.iter().filter(|class| class.members.len() > 1).map(|class| class.placements.len()).sum();
        let mut codes: Vec<(usize, u64)> = (0..set_bits).map(|bit| (bit / 64, 1 << (bit % 64))).collect();
        let set_masks: Vec<u64> = codes.chunks(64).map(|word| u64::MAX >> (64 - word.len())).collect();
        let (mut used, mut fields): (Vec<u32>, _) =
            (set_masks.iter().map(|bits| bits.count_ones()).collect(), Vec::new());
        // For each placement, the bits that must be read to tell whether it is taken.
        let mut cared: Vec<u64> = codes.iter().map(|code| code.1).collect();
        for class in classes.iter().filter(|class| class.members.len() == 1) {
            let bits = class.placements.len().next_power_of_two().ilog2().max(1);
            let word = used.iter().position(|used| used + bits <= 64).unwrap_or(used.len());
            used.resize(used.len().max(word + 1), 0);
            let field = Field { word, shift: used[word], mask: (1 << bits) - 1, base: class.placements.start };
            used[word] += bits;
            codes.extend((0..class.placements.len() as u64).map(|number| (word, number << field.shift)));
            cared.resize(codes.len(), field.mask << field.shift);
            fields.push(field);
        }
        let mut goal = vec![(0, 0); used.len()];
        for &placement in classes.iter().flat_map(|class| &class.goals) {
            let (word, bits) = codes[placement as usize];
            goal[word] = (goal[word].0 | cared[placement as usize], goal[word].1 | bits);
        }
        Ok(Self { classes, placements, width: used.len(), codes, set_masks, fields, goal })
    }

    /// The cells that some piece could cover.
    pub fn floor(&self) -> Cells {
        self.placements.iter().fold([0; 4], |all, own| combine(all, own.cover, |a, b| a | b))
    }

    /// How many of those are empty in any position.
    pub fn empty_cells(&self) -> u32 {
        let covered =
            |class: &Class| count(self.placements[class.placements.start as usize].cover) * class.members.len() as u32;
        count(self.floor()) - self.classes.iter().map(covered).sum::<u32>()
    }

    /// The position at the start.
    pub fn start(&self) -> Vec<u64> {
        let mut key = vec![0; self.width];
        for class in &self.classes {
            class.placements.clone().take(class.members.len()).for_each(|placement| self.toggle(&mut key, placement));
        }
        key
    }

    /// Puts a piece on the placement, or takes it off.
    #[inline]
    pub fn toggle(&self, key: &mut [u64], placement: PlacementId) {
        let (word, bits) = self.codes[placement as usize];
        key[word] ^= bits;
    }

    /// What [`StateEncoding::toggle`] would flip in one word.
    #[inline]
    pub fn bits(&self, placement: PlacementId, word: usize) -> u64 {
        let (own, bits) = self.codes[placement as usize];
        bits * u64::from(own == word)
    }

    /// Lists the placements that are taken in rising order, which is class by class.
    #[inline]
    pub fn unpack(&self, key: &[u64], taken: &mut Vec<PlacementId>) {
        taken.clear();
        for (word, (bits, mask)) in (0..).zip(key.iter().zip(&self.set_masks)) {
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

    /// Where the piece that moves from one position to the next begins and ends.
    pub fn ends_of_move(&self, before: &[u64], after: &[u64]) -> [Cell; 2] {
        let mut taken = [Vec::new(), Vec::new()];
        [before, after].iter().zip(&mut taken).for_each(|(key, taken)| self.unpack(key, taken));
        [0, 1].map(|side| {
            let own = taken[side].iter().find(|placement| taken[1 - side].binary_search(placement).is_err());
            self.placements[*own.expect("a move changes the position") as usize].first
        })
    }

    /// The puzzle that starts from this position.
    pub fn starting_at(&self, puzzle: &Puzzle, key: &[u64]) -> Puzzle {
        let (mut posed, mut taken) = (puzzle.clone(), Vec::new());
        self.unpack(key, &mut taken);
        for (&piece, placement) in self.classes.iter().flat_map(|class| &class.members).zip(taken) {
            posed.pieces[piece] = puzzle.pieces[piece].moved_to(self.placements[placement as usize].first);
        }
        // A file lists the pieces in this order, so the puzzle keeps its solution once it is stored.
        posed.pieces.sort_unstable_by_key(|piece| piece.cells[0]);
        posed
    }
}

/// Appends the placements of a class, numbering them as it reaches them, or names a piece whose goal is not among them.
fn explore(
    puzzle: &Puzzle,
    floor: &[Cell],
    members: Vec<usize>,
    placements: &mut Vec<Placement>,
) -> Result<Class, char> {
    let model = &puzzle.pieces[members[0]];
    let (shape, steps, base) = (model.shape(), puzzle.steps(model), placements.len());
    let mut known = HashMap::new();
    let mut placement_at = |first: Cell, placements: &mut Vec<Placement>| {
        *known.entry(first).or_insert_with(|| {
            let mut cover = [0; 4];
            for &cell in &shape {
                let Ok(bit) = floor.binary_search(&add(first, cell)) else { return NOWHERE };
                cover[bit / 64] |= 1 << (bit % 64);
            }
            placements.push(Placement { first, cover, links: Vec::new() });
            placements.len() as PlacementId - 1
        })
    };
    for &member in &members {
        placement_at(puzzle.pieces[member].cells[0], placements);
    }
    let mut next = base;
    while let Some(first) = placements.get(next).map(|placement| placement.first) {
        placements[next].links = steps.iter().map(|&step| placement_at(add(first, step), placements)).collect();
        next += 1;
    }
    let range = base as PlacementId..placements.len() as PlacementId;
    let wanted = puzzle.goal.iter().filter(|place| place.name == model.name);
    let find = |place: &Block| {
        range.clone().find(|&placement| placements[placement as usize].first == place.cells[0]).ok_or(model.name)
    };
    Ok(Class { goals: wanted.map(find).collect::<Result<_, _>>()?, members, placements: range })
}
