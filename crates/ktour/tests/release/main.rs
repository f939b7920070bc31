//! The two promises: what was written against a release keeps working, and what was stored with one keeps opening.
//!
//! These tests and their fixtures are never edited to suit a change. A new release adds its own.

#![expect(clippy::unwrap_used, reason = "a failure in a helper is a failed test")]

mod api;
mod stored;
