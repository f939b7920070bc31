//! A problem as a formula for an outside solver, and its answer back as a tour.
