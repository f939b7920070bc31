//! The `cp` engine behind the common interface.
