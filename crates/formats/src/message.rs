//! Messages for users. A message refers to a setting by type, so that each front end can spell it in its own way.

use std::borrow::Cow;
use std::fmt;
use std::ops::Deref;

/// Something that the caller chooses, and that a [`Message`] can refer to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Setting {
    /// The board or graph that a tour, a proof or a formula is checked against.
    Board,
    /// Whether the tour must be closed.
    Closed,
    /// The first square.
    Start,
    /// The last square.
    End,
    /// The piece.
    Piece,
    /// Which edges of the board are glued.
    Wrap,
    /// The symmetry of the drawing.
    Invariant,
    /// A move that the tour must not make.
    Avoid,
    /// Whether a graph's edges are arcs.
    Directed,
    /// Where rows and columns are counted from.
    Origin,
    /// The character that marks a hole.
    Hole,
    /// The kind of board file.
    Input,
    /// Whether a path may leave squares out.
    Partial,
    /// The format that an answer is written in.
    Format,
    /// The memory limit.
    Memory,
    /// A move that the tour must make.
    Use,
    /// The squares that the tour begins with.
    Begin,
    /// The squares that the tour visits in order.
    Through,
    /// Whether the tour must be magic.
    Magic,
    /// Whether no two moves may cross.
    Uncrossed,
    /// Whether a grid's numbers give only an order.
    Ordered,
    /// How many layers a board's rows are.
    Layers,
}

impl Setting {
    /// The name of the method or argument that sets it.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// A reference to this setting with a value.
    pub(crate) fn set_to(self, value: impl ToString) -> Message {
        Message(vec![Part::Setting(self, Some(value.to_string()))])
    }
}

/// An error or a note in words. `Display` shows a setting as `` `piece = king` ``, and [`Message::worded`] in any way.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Message(Vec<Part>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Part {
    Text(Cow<'static, str>),
    Setting(Setting, Option<String>),
}

/// Joins strings, settings and other messages into one [`Message`].
macro_rules! message {
    ($($part:expr),+ $(,)?) => { $crate::message::Message::default()$(.followed_by($part))+ };
}
pub(crate) use message;

impl Message {
    /// The text, in which `spell` has written each setting, with its value if the message gives one.
    pub fn worded(&self, spell: impl Fn(Setting, Option<&str>) -> String) -> String {
        let words = self.0.iter().map(|part| match part {
            Part::Text(text) => Cow::Borrowed(&**text),
            Part::Setting(setting, value) => spell(*setting, value.as_deref()).into(),
        });
        words.collect()
    }

    /// This message with `more` after it.
    #[doc(hidden)]
    #[must_use]
    pub fn followed_by(mut self, more: impl Into<Self>) -> Self {
        self.0.extend(more.into().0);
        self
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(|setting, value| match value {
            Some(value) => format!("`{} = {value}`", setting.name()),
            None => format!("`{}`", setting.name()),
        }))
    }
}

impl From<&'static str> for Message {
    fn from(text: &'static str) -> Self {
        Self(vec![Part::Text(text.into())])
    }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        Self(vec![Part::Text(text.into())])
    }
}

impl From<Setting> for Message {
    fn from(setting: Setting) -> Self {
        Self(vec![Part::Setting(setting, None)])
    }
}

/// The notes that tell the user how an unusual file was read.
#[derive(Clone, Debug, Default)]
pub(crate) struct Notes(pub Vec<Message>);

impl Notes {
    pub fn add(&mut self, note: impl Into<Message>) {
        self.0.push(note.into());
    }

    pub fn add_if(&mut self, applies: bool, note: impl Into<Message>) {
        self.0.extend(applies.then(|| note.into()));
    }

    pub fn append(&mut self, more: Self) {
        self.0.extend(more.0);
    }
}

impl Deref for Notes {
    type Target = [Message];

    fn deref(&self) -> &[Message] {
        &self.0
    }
}

/// Such as "1 hole" or "3 holes".
pub fn counted(count: u64, noun: &str) -> String {
    match (count, noun) {
        (1, _) => format!("1 {noun}"),
        (_, "vertex") => format!("{count} vertices"),
        _ => format!("{count} {noun}s"),
    }
}
