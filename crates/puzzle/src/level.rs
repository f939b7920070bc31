//! How hard a puzzle is.

/// The weakest kind of deduction that numbers every square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    /// Again and again, a number next to one that is placed has only one square to go to.
    Easy,
    /// That gets stuck, but keeping each square's possible numbers and moves does not.
    Medium,
    /// That gets stuck too, so something has to be tried.
    Hard,
}

impl Level {
    /// Every level, easiest first.
    pub const ALL: &[Self] = &[Self::Easy, Self::Medium, Self::Hard];

    /// The name that `--level` takes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
        }
    }
}
