//! Internal to ktour: literals, clause sinks and cardinality encodings.
