//! Finds the patterns of each layer that lie on some 2-factor. The patterns of a layer are kept in ascending order.

use std::sync::Arc;

use ktour_stop::Stopped;

use super::limits::{Charged, Limits};
use super::transition::{EdgeChoice, Pattern, Transition};

/// On a long board the lists of patterns repeat. A list that equals one of this many before it shares its storage.
const PERIOD: usize = 128;

pub(super) type Patterns = Arc<Charged<Pattern>>;

/// The patterns before each transition, and after the last, on the ways from the empty pattern to `goals`.
///
/// The layers are grown from both ends until they meet, always on the side that has fewer patterns, since either side
/// alone would mostly find dead ends. Two passes outwards from the middle then drop the patterns that lead nowhere.
pub(super) fn between(
    transitions: &[Transition],
    goals: Vec<Pattern>,
    limits: &Limits,
) -> Result<Vec<Patterns>, Stopped> {
    let store = |patterns: Vec<Pattern>, others: &[Patterns]| {
        let equal = others.iter().rev().take(PERIOD).find(|other| other[..] == patterns[..]).cloned();
        equal.map_or_else(|| limits.charge(patterns).map(Arc::new), Ok)
    };
    let report = |done: usize| limits.stop.report("pruning", done as u64, Some(2 * transitions.len() as u64));
    let (mut early, mut late) = (vec![store(vec![0], &[])?], vec![store(goals, &[])?]);
    for done in 0..transitions.len() {
        report(done);
        let (front, back) = (&early[early.len() - 1], &late[late.len() - 1]);
        if front.len() <= back.len() {
            let transition = &transitions[early.len() - 1];
            let mut next = spread(transition, front, |source, choice| transition.forward(source, choice), limits)?;
            next.iter_mut().for_each(|target| *target = transition.in_next_slots(*target));
            early.push(store(next, &early)?);
        } else {
            let transition = &transitions[transitions.len() - late.len()];
            let targets = limits.charge(back.iter().map(|&next| transition.in_own_slots(next)).collect())?;
            let sources = spread(transition, &targets, |target, choice| transition.backward(target, choice), limits)?;
            late.push(store(sources, &late)?);
        }
    }
    let middle = early.len() - 1;
    let mut layers = Vec::new();
    if let Some((front, back)) = early.pop().zip(late.pop()) {
        let mut cursor = Cursor::default();
        let in_both = front.iter().copied().filter(|&pattern| cursor.find(&back, pattern).is_some());
        layers.push(store(in_both.collect(), &[])?);
    }
    while let Some(sources) = early.pop() {
        report(transitions.len() + layers.len());
        let (transition, mut useful) = (&transitions[early.len()], vec![false; sources.len()]);
        let mut finder = SourceFinder::new(transition, &sources);
        for (turn, &next) in layers[layers.len() - 1].iter().enumerate() {
            limits.stop.check_at(turn)?;
            finder.sources(transition.in_own_slots(next)).for_each(|(_, source)| useful[source] = true);
        }
        let kept = sources.iter().zip(useful).filter_map(|(&source, useful)| useful.then_some(source));
        layers.push(store(kept.collect(), &layers)?);
    }
    layers.reverse();
    for (transition, targets) in transitions[middle..].iter().zip(late.into_iter().rev()) {
        report(transitions.len() + layers.len());
        let (mut finder, mut kept) = (SourceFinder::new(transition, &layers[layers.len() - 1]), Vec::new());
        for (turn, &next) in targets.iter().enumerate() {
            limits.stop.check_at(turn)?;
            kept.extend(finder.sources(transition.in_own_slots(next)).next().map(|_| next));
        }
        layers.push(store(kept, &layers)?);
    }
    Ok(layers)
}

/// The images of `patterns` under all the choices. Those of one choice are ascending, so they are merged.
fn spread(
    transition: &Transition,
    patterns: &[Pattern],
    image: impl Fn(Pattern, &EdgeChoice) -> Option<Pattern>,
    limits: &Limits,
) -> Result<Vec<Pattern>, Stopped> {
    let (mut all, mut images, mut merged) = (Vec::new(), Vec::new(), Vec::new());
    for choice in &transition.choices {
        limits.check(size_of::<Pattern>() * 2 * (all.len() + patterns.len()))?;
        images.clear();
        images.extend(patterns.iter().filter_map(|&pattern| image(pattern, choice)));
        merged.clear();
        merged.reserve_exact(all.len() + images.len());
        let (mut old, mut new) = (0, 0);
        while let (Some(&a), Some(&b)) = (all.get(old), images.get(new)) {
            merged.push(Pattern::min(a, b));
            old += usize::from(a <= b);
            new += usize::from(b <= a);
        }
        merged.extend(&all[old..]);
        merged.extend(&images[new..]);
        std::mem::swap(&mut all, &mut merged);
    }
    Ok(all)
}

/// Looks up ascending patterns in an ascending list.
#[derive(Clone, Default)]
struct Cursor(usize);

impl Cursor {
    #[inline]
    fn find(&mut self, patterns: &[Pattern], wanted: Pattern) -> Option<usize> {
        const NEAR: usize = 32;
        if patterns.get(self.0 + NEAR).is_some_and(|&ahead| ahead < wanted) {
            self.0 += patterns[self.0..].partition_point(|&pattern| pattern < wanted);
        }
        while *patterns.get(self.0)? < wanted {
            self.0 += 1;
        }
        (patterns[self.0] == wanted).then_some(self.0)
    }
}

/// Finds the patterns that lead to each of some ascending targets.
pub(super) struct SourceFinder<'a> {
    transition: &'a Transition,
    sources: &'a [Pattern],
    cursors: Vec<Cursor>,
}

impl<'a> SourceFinder<'a> {
    pub fn new(transition: &'a Transition, sources: &'a [Pattern]) -> Self {
        Self { transition, sources, cursors: vec![Cursor::default(); transition.choices.len()] }
    }

    /// The index of each choice that leads to `target`, with that of its source.
    #[inline]
    pub fn sources(&mut self, target: Pattern) -> impl Iterator<Item = (usize, usize)> {
        let Self { transition, sources, .. } = *self;
        let choices = transition.choices.iter().zip(&mut self.cursors).enumerate();
        choices.filter_map(move |(index, (choice, cursor))| {
            Some((index, cursor.find(sources, transition.backward(target, choice)?)?))
        })
    }
}
