//! Internal to ktour: boards and tours as text.
