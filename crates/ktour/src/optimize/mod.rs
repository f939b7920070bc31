//! Best tours and longest paths.
