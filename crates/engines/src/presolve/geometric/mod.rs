//! Obstructions that follow from the problem's geometry, and need no graph.

pub use ktour_verify::proof::clues::find_apart;
pub use ktour_verify::proof::geometry::{holds, is_plain, shortened};

/// Why no drawing can have the symmetry that `problem` asks for, if that can be seen without search.
pub fn find_asymmetry(problem: &ktour_problem::Problem) -> Option<ktour_verify::proof::Asymmetry> {
    ktour_verify::proof::Asymmetry::find(problem)
}
