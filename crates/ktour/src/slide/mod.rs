//! Sliding-block puzzles.
