//! Parses the name of a format or of a kind of file.

/// A name that is not one of those on offer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{found:?} is not one of {known}")]
pub struct UnknownName {
    found: String,
    known: String,
}

/// The one of `all` whose `name` is `text`.
pub(crate) fn by_name<T: Copy>(all: &[T], name: fn(T) -> &'static str, text: &str) -> Result<T, UnknownName> {
    let known = || all.iter().map(|&choice| name(choice)).collect::<Vec<_>>().join(", ");
    all.iter()
        .copied()
        .find(|&choice| name(choice) == text)
        .ok_or_else(|| UnknownName { found: text.into(), known: known() })
}
