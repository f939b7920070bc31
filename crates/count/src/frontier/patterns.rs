//! The patterns between the steps that lie on some 2-factor, each layer in ascending order.

use std::sync::Arc;

use ktour_stop::{Stop, Stopped};

use super::layer::{Held, Meter};
use super::step::{Choice, Pattern, Step};

/// On a long board the layers repeat, and one that is like any of so many before it is stored once.
const PERIOD: usize = 128;

pub(super) type Patterns = Arc<Held<Pattern>>;

/// The patterns before each step, and after the last, on the ways from the empty pattern to `goals`.
///
/// They are grown from both ends, the smaller side first, since either side alone would mostly find dead ends.
pub(super) fn between(
    steps: &[Step],
    goals: Vec<Pattern>,
    meter: &Meter,
    stop: &Stop,
) -> Result<Vec<Patterns>, Stopped> {
    let store = |patterns: Vec<Pattern>, others: &[Patterns]| match others
        .iter()
        .rev()
        .take(PERIOD)
        .find(|other| ****other == patterns[..])
    {
        Some(same) => Ok(Arc::clone(same)),
        None => meter.hold(patterns).map(Arc::new),
    };
    let report = |done: usize| stop.report("pruning", done as u64, Some(2 * steps.len() as u64));
    let (mut early, mut late) = (vec![store(vec![0], &[])?], vec![store(goals, &[])?]);
    for done in 0..steps.len() {
        report(done);
        let (front, back) = (&early[early.len() - 1], &late[late.len() - 1]);
        if front.len() <= back.len() {
            let step = &steps[early.len() - 1];
            let mut next = spread(step, front, |source, choice| step.forward(source, choice), meter, stop)?;
            next.iter_mut().for_each(|target| *target = step.hand_on(*target));
            early.push(store(next, &early)?);
        } else {
            let step = &steps[steps.len() - late.len()];
            let targets = meter.hold(back.iter().map(|&next| step.take_back(next)).collect())?;
            let sources = spread(step, &targets, |target, choice| step.backward(target, choice), meter, stop)?;
            late.push(store(sources, &late)?);
        }
    }
    let middle = early.len() - 1;
    let mut layers = Vec::new();
    if let Some((front, back)) = early.pop().zip(late.pop()) {
        let mut cursor = Cursor::default();
        layers.push(store(
            front.iter().copied().filter(|&pattern| cursor.find(&back, pattern).is_some()).collect(),
            &[],
        )?);
    }
    while let Some(sources) = early.pop() {
        report(steps.len() + layers.len());
        let (step, mut useful) = (&steps[early.len()], vec![false; sources.len()]);
        let mut finder = Finder::new(step, &sources);
        for (turn, &next) in layers[layers.len() - 1].iter().enumerate() {
            stop.check_at(turn)?;
            finder.sources(step.take_back(next)).for_each(|(_, source)| useful[source] = true);
        }
        let kept = sources.iter().zip(useful).filter_map(|(&source, useful)| useful.then_some(source));
        layers.push(store(kept.collect(), &layers)?);
    }
    layers.reverse();
    for (step, targets) in steps[middle..].iter().zip(late.into_iter().rev()) {
        report(steps.len() + layers.len());
        let (mut finder, mut kept) = (Finder::new(step, &layers[layers.len() - 1]), Vec::new());
        for (turn, &next) in targets.iter().enumerate() {
            stop.check_at(turn)?;
            kept.extend(finder.sources(step.take_back(next)).next().map(|_| next));
        }
        layers.push(store(kept, &layers)?);
    }
    Ok(layers)
}

/// The images of `patterns` under all the choices. Those of one choice are ascending, so they are merged.
fn spread(
    step: &Step,
    patterns: &[Pattern],
    image: impl Fn(Pattern, &Choice) -> Option<Pattern>,
    meter: &Meter,
    stop: &Stop,
) -> Result<Vec<Pattern>, Stopped> {
    let (mut all, mut images, mut merged) = (Vec::new(), Vec::new(), Vec::new());
    for choice in &step.choices {
        stop.check()?;
        meter.afford(size_of::<Pattern>() * 2 * (all.len() + patterns.len()))?;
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
pub(super) struct Finder<'a> {
    step: &'a Step,
    sources: &'a [Pattern],
    cursors: Vec<Cursor>,
}

impl<'a> Finder<'a> {
    pub fn new(step: &'a Step, sources: &'a [Pattern]) -> Self {
        Self { step, sources, cursors: vec![Cursor::default(); step.choices.len()] }
    }

    /// The index of each choice that leads to `target`, with that of its source.
    #[inline]
    pub fn sources(&mut self, target: Pattern) -> impl Iterator<Item = (usize, usize)> {
        let Self { step, sources, .. } = *self;
        let choices = step.choices.iter().zip(&mut self.cursors).enumerate();
        choices.filter_map(move |(index, (choice, cursor))| {
            Some((index, cursor.find(sources, step.backward(target, choice)?)?))
        })
    }
}
