//! Internal to ktour: the planner and the SAT loops.
