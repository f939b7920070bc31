//! Internal to ktour: the engines that need no SAT solver.
