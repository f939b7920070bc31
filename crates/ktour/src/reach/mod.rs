//! Distances between squares.
