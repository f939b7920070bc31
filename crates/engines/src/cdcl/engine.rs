//! The `cdcl` engine behind the common interface.
