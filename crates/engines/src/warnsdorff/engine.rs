//! The `warnsdorff` engine behind the common interface.
