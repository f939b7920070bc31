//! Every format, in and out.
#![expect(clippy::unwrap_used, reason = "in a test's helper, a panic is the failure")]

mod boards;
mod clues;
mod fuzz;
mod graphs;
mod properties;
mod streams;
mod tours;
