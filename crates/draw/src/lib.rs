//! Pictures as SVG, PNG and HTML.
//!
//! Internal to ktour: only what the `ktour` crate exports is stable.
