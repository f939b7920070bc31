//! Clue puzzles.
