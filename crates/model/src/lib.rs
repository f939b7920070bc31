//! Internal to ktour: tour problems as formulas.
