//! Certificates that need no trust in ktour: a problem as a pseudo-Boolean formula, and a proof that VeriPB checks.
//!
//! Nothing here has to be trusted. `scripts/opb.py` writes the same `formula`, and a mistake in the translation can only
//! make VeriPB reject it. `translate` walks through the steps of a checked proof, and hands each kind to one module:
//!
//! | Steps | Translated by | Into |
//! |---|---|---|
//! | Every step about the checker's graph | `circuit` | rows for its degrees and cuts |
//! | Deductions and obstructions | `counting` | sums of those rows |
//! | A clausal proof | `clausal` | a derivation of each clause, and then the lemmas |
//! | Clues | `numbering`, on top of `positions` | a variable for each step and square |
//! | A symmetric drawing | `symmetry`, on top of `action` | a count for each way in which it could act on those steps |
//!
//! A *row* is a constraint in VeriPB's database, as in a linear program, and has nothing to do with the rows of a board.
//! The translation keeps one invariant: whatever the checker has forced or dropped follows by unit propagation from the
//! rows derived so far. Most steps therefore only add one row, and the proof ends when propagation meets a conflict.
//!
//! Internal to ktour: only what the `ktour` crate exports is stable.

mod action;
mod circuit;
mod clausal;
mod counting;
mod formula;
mod linear;
mod log;
mod numbering;
mod positions;
mod symmetry;
mod translate;

pub use formula::{PbFormula, TooManyMoves};
pub use translate::{Translation, TranslationError, is_translatable};
