//! The choice of the states that a beam search keeps.

/// The indices of the `width` best scores, or of all if there are no more, ascending. Ties go to the earlier ones.
pub(super) fn best(scores: &[i32], width: usize) -> Vec<u32> {
    if scores.len() <= width {
        return (0..scores.len() as u32).collect();
    }
    let least = *scores.to_vec().select_nth_unstable_by(width - 1, |a, b| b.cmp(a)).1;
    let mut ties = width - scores.iter().filter(|&&score| score > least).count();
    let mut is_kept = |score: i32| {
        let takes_tie = score == least && ties > 0;
        ties -= usize::from(takes_tie);
        score > least || takes_tie
    };
    (0..).zip(scores).filter(|&(_, &score)| is_kept(score)).map(|(index, _)| index).collect()
}
