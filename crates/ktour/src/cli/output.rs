//! Where a result goes: standard output, a stream, or a regular file, which is written whole or not at all.

use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use ktour::host::{Content, write_buffered, write_gzip};

use super::draft::Draft;
use super::interrupt;
use super::progress::{self, Metered};

/// As many symbolic links as Linux follows.
const MAX_LINKS: usize = 40;

/// A destination that is known to be writable. If its name ends in `.gz`, the result is compressed.
pub struct Output {
    name: String,
    target: Target,
    gzip: bool,
}

enum Target {
    Stdout,
    /// A device, a pipe or an open descriptor, which must not be replaced.
    Stream(File),
    /// A regular file, with its links resolved. It may not exist yet.
    File(PathBuf),
}

impl Output {
    /// Fails now if the result could not be written, so that no search is wasted.
    pub fn open(path: Option<&Path>) -> anyhow::Result<Self> {
        let Some(path) = path.filter(|path| !matches!(path.to_str(), Some("-" | "/dev/stdout"))) else {
            return Ok(Self { name: "standard output".into(), target: Target::Stdout, gzip: false });
        };
        let name = path.display().to_string();
        Ok(Self {
            target: Target::open(path).with_context(|| format!("cannot write {name}"))?,
            name,
            gzip: is_gzip(path),
        })
    }

    /// Whether writing both would mix or lose one of them.
    pub fn is_same_as(&self, other: &Self) -> bool {
        match (&self.target, &other.target) {
            (Target::Stdout, Target::Stdout) => true,
            (Target::File(own), Target::File(other)) => real_path(own) == real_path(other),
            _ => false,
        }
    }

    /// Whether this would replace the file at `path`.
    pub fn replaces(&self, path: &Path) -> bool {
        matches!(&self.target, Target::File(own) if path.canonicalize().is_ok_and(|path| Some(path) == real_path(own)))
    }

    /// The width of the terminal, if the result goes to standard output and that is one.
    pub fn terminal_width(&self) -> Option<u64> {
        let width = || console::Term::stdout().size().1.into();
        (matches!(self.target, Target::Stdout) && io::stdout().is_terminal()).then(width)
    }

    /// [`Output::write`] with a progress bar, for content of about `size` bytes.
    pub fn write_long(
        self,
        size: Option<u64>,
        content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> anyhow::Result<()> {
        // A bar would be drawn into the result.
        let on_screen = self.terminal_width().is_some() || matches!(&self.target, Target::Stream(s) if s.is_terminal());
        let stage = if on_screen { "" } else { progress::WRITING };
        progress::show_during(|reports| self.write(|out| content(&mut Metered::new(out, reports, stage, size))))
    }

    /// [`Output::write_long`] for content that comes in many small pieces.
    pub fn write_buffered(self, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> anyhow::Result<()> {
        self.write_long(None, |out| write_buffered(out, Box::new(content)))
    }

    /// Writes the result. A reader that has gone away is no error.
    pub fn write(self, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> anyhow::Result<()> {
        self.write_boxed(Box::new(content))
    }

    fn write_boxed(self, content: Content) -> anyhow::Result<()> {
        let content: Content = if self.gzip { Box::new(|out| write_gzip(out, content)) } else { content };
        let written = match self.target {
            // The lock is not held between writes, since a panic on another thread may need it for its report.
            Target::Stdout => content(&mut io::stdout()).and_then(|()| io::stdout().flush()),
            Target::Stream(mut stream) => content(&mut stream),
            Target::File(path) => replace(vec![(&path, content)]),
        };
        match written {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
            _ => written.with_context(|| format!("cannot write {}", self.name)),
        }
    }
}

impl Target {
    fn open(path: &Path) -> io::Result<Self> {
        let existing = match OpenOptions::new().append(true).open(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            opened => Some(opened?),
        };
        match (existing, resolve(path)?) {
            (Some(file), resolved) if resolved.is_none() || !file.metadata()?.is_file() => Ok(Self::Stream(file)),
            (_, None) => Err(ErrorKind::NotFound.into()),
            (_, Some(path)) => {
                // This only tests the folder. A draft that was kept during the search could outlive a killed process.
                Draft::create(&path)?;
                Ok(Self::File(path))
            }
        }
    }
}

/// The path of a file that need not exist, without links or `..` in its folder.
fn real_path(path: &Path) -> Option<PathBuf> {
    Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
}

/// Follows symbolic links, dangling ones too. A path to an open descriptor, or to no file name, gives `None`.
fn resolve(path: &Path) -> io::Result<Option<PathBuf>> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        let Some(folder) = path.parent() else { break };
        let folder = folder.canonicalize()?;
        if folder.starts_with("/proc") || folder == Path::new("/dev/fd") || path.to_string_lossy().ends_with('/') {
            break;
        }
        match fs::read_link(&path) {
            Ok(link) => path = folder.join(link),
            Err(_) => return Ok(Some(path)),
        }
    }
    Ok(None)
}

/// Writes a draft for each path, and puts them all in place, unless the writing fails or is interrupted.
fn replace(files: Vec<(&Path, Content)>) -> io::Result<()> {
    let mut drafts = Vec::new();
    for (path, content) in files {
        let mut draft = Draft::create(path)?;
        fs::metadata(path).map_or(Ok(()), |old| draft.file.set_permissions(old.permissions()))?;
        content(&mut draft.file)?;
        drafts.push(draft);
    }
    Draft::finish(&drafts, || !interrupt::happened())
}

/// Writes results that belong together, so that either all the files are new or none is. None is compressed.
pub fn write_together(outputs: Vec<Output>, contents: Vec<Content>) -> anyhow::Result<()> {
    let (mut paths, mut pending) = (Vec::new(), Vec::new());
    for (output, content) in outputs.into_iter().zip(contents) {
        match output.target {
            Target::File(path) => {
                paths.push(path);
                pending.push(content);
            }
            Target::Stdout | Target::Stream(_) => output.write_boxed(content)?,
        }
    }
    Ok(replace(paths.iter().map(PathBuf::as_path).zip(pending).collect())?)
}

fn is_gzip(path: &Path) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case("gz"))
}

/// Fails if the name of a file that is to hold text promises a picture, a document or one of the `others`.
pub fn require_text_name(path: &Path, others: &[&str]) -> anyhow::Result<()> {
    let mut foreign = ["svg", "png", "html", "jpg", "jpeg", "gif", "pdf", "csv", "xlsx"].iter().chain(others);
    match foreign.find(|extension| has_extension(path, extension)) {
        Some(extension) => {
            anyhow::bail!("there is no format for a .{extension} file here; give {} another extension", path.display())
        }
        None => Ok(()),
    }
}

/// Whether the name ends in `extension`, perhaps followed by `.gz`.
pub fn has_extension(path: &Path, extension: &str) -> bool {
    let path = path.file_stem().filter(|_| is_gzip(path)).map_or(path, Path::new);
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}
