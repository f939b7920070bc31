//! The library's messages with each setting written as the program's flag. The page shows the same words.

use ktour_formats::{Message, Setting};

/// A message of the library, with each setting written as its flag.
pub fn with_flags(message: &Message) -> String {
    message.worded(flag)
}

/// A setting as its flag.
pub fn flag(setting: Setting, value: Option<&str>) -> String {
    spell(setting.name(), value)
}

/// The flag of this name, with its value if it has one.
pub fn spell(name: &str, value: Option<&str>) -> String {
    match value {
        Some(value) => format!("--{name} {value}"),
        None => format!("--{name}"),
    }
}
