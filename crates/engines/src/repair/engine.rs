//! The `repair` engine behind the common interface.
