//! The `treewidth` engine behind the common interface.
