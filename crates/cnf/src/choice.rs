//! Settings that a user chooses by name. The crates that build on this one declare theirs in the same way.

/// Declares a choice whose values have fixed names, for `Display`, `FromStr` and a list of them all.
#[macro_export]
macro_rules! named_choice {
    ($(#[$doc:meta])* $name:ident, $what:literal { $($(#[$about:meta])* $value:ident = $text:literal,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$about])* $value,)+
        }

        impl $name {
            /// Every value. Later versions may add more.
            pub const ALL: &'static [Self] = &[$(Self::$value),+];

            /// The name that the command line and JSON use.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$value => $text,)+
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::UnknownChoice;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                let unknown = || $crate::UnknownChoice::new($what, text, &[$($text),+]);
                Self::ALL.iter().copied().find(|value| value.name() == text).ok_or_else(unknown)
            }
        }
    };
}

/// Text that names no engine, encoding, solver or other choice.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown {what} {given:?}: use {}", known.join(", "))]
pub struct UnknownChoice {
    what: &'static str,
    given: String,
    known: &'static [&'static str],
}

impl UnknownChoice {
    /// For `named_choice!`. It is no part of the stable interface.
    #[doc(hidden)]
    pub fn new(what: &'static str, given: &str, known: &'static [&'static str]) -> Self {
        Self { what, given: given.into(), known }
    }
}
