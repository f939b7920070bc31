//! Counting, listing and sampling tours.
