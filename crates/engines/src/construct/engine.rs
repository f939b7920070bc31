//! The `construct` engine behind the common interface.
