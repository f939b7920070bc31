//! A manifest: instances in TOML, each with its expected answer and where that comes from.

use std::collections::BTreeMap;
use std::error::Error;
use std::path::Path;

use ktour_formats::{Flags, parse_size, text};
use ktour_problem::Square;
use serde::Deserialize;

use crate::instance::{Source, digest};
use crate::{BenchError, Instance, SetReader, Status};

const VERSION: u32 = 1;

/// Unknown keys are refused: a misspelt rule must not be dropped silently.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Manifest {
    #[serde(rename = "schema")]
    _schema: u32,
    /// The grounds for the answers, by the names that the entries use.
    #[serde(default)]
    sources: BTreeMap<String, String>,
    instances: Vec<toml::Spanned<Entry>>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Expect {
    Found,
    None,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    name: Option<String>,
    size: Option<String>,
    file: Option<String>,
    holes: Option<f64>,
    seed: Option<u64>,
    #[serde(default)]
    closed: bool,
    start: Option<String>,
    end: Option<String>,
    piece: Option<String>,
    wrap: Option<String>,
    invariant: Option<String>,
    #[serde(default)]
    directed: bool,
    expect: Option<Expect>,
    source: Option<String>,
}

pub(crate) fn read(path: &Path, reader: &SetReader) -> Result<Vec<Instance>, BenchError> {
    #[derive(Deserialize)]
    struct Versioned {
        schema: u32,
    }
    let text = text::read_file(path, text::BOARD_LIMIT).map_err(|cause| BenchError::set(path, cause))?;
    let line = |offset: usize| 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
    let is_toml = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"));
    let hint = if is_toml { "" } else { "; if this is a board, put it in a folder and name the folder" };
    let malformed = |error: toml::de::Error| {
        let line = line(error.span().map_or(0, |span| span.start));
        BenchError::set(path, format!("line {line}: not a manifest: {}{hint}", error.message()))
    };
    let found = toml::from_str::<Versioned>(&text).map_err(malformed)?.schema;
    if found != VERSION {
        return Err(BenchError::set(path, format!("the manifest has version {found}, and this ktour reads {VERSION}")));
    }
    let Manifest { sources, instances, .. } = toml::from_str(&text).map_err(malformed)?;
    let folder = reader.folder.as_deref().or(path.parent()).unwrap_or(path);
    let instance = |(index, entry): (usize, toml::Spanned<Entry>)| {
        let (start, entry) = (entry.span().start, entry.into_inner());
        let name = entry.name.clone().or(entry.file.clone()).or(entry.size.clone()).unwrap_or_default();
        let place = |cause: Box<dyn Error>| match cause.downcast::<BenchError>() {
            Ok(named) => BenchError::set(path, format!("line {}: {named}", line(start))),
            Err(cause) => {
                BenchError::set(path, format!("line {}: instance {} ({name:?}): {cause}", line(start), index + 1))
            }
        };
        entry.check(&sources).and_then(|()| entry.instance(name.clone(), folder, reader)).map_err(place)
    };
    instances.into_iter().enumerate().map(instance).collect()
}

impl Entry {
    fn check(&self, sources: &BTreeMap<String, String>) -> Result<(), Box<dyn Error>> {
        match (&self.name, &self.source) {
            (Some(name), _) if name.trim().is_empty() => Err("the name is empty".into()),
            (_, Some(source)) if !sources.contains_key(source) => Err(format!("[sources] has no {source:?}").into()),
            _ => Ok(()),
        }
    }

    fn source(&self, folder: &Path, reader: &SetReader) -> Result<Source, Box<dyn Error>> {
        let size =
            |size: &str| Ok::<_, Box<dyn Error>>(parse_size(size).ok_or("size must be such as \"8\" or \"5x6\"")??);
        Ok(match (&self.size, &self.file, self.holes, self.seed) {
            (Some(text), None, None, None) => Source::Size(size(text)?),
            (Some(text), None, Some(percent), seed) => {
                Source::Generated { size: size(text)?, percent, seed: seed.unwrap_or(0) }
            }
            (None, Some(file), None, None) => match std::path::absolute(folder.join(file))? {
                path if path.is_file() => Source::File(path, reader.input),
                path => Err(format!("there is no file {}; name the boards' folder with --folder", path.display()))?,
            },
            _ => Err("give a size, a size with holes and a seed, or a file")?,
        })
    }

    /// The user's flags may add to the problem, but not contradict it.
    fn instance(&self, name: String, folder: &Path, reader: &SetReader) -> Result<Instance, Box<dyn Error>> {
        let (source, given) = (self.source(folder, reader)?, &reader.flags);
        let own = Flags {
            closed: self.closed,
            start: self.start.clone(),
            end: self.end.clone(),
            piece: self.piece.as_deref().map(str::parse).transpose()?,
            wrap: self.wrap.as_deref().map(str::parse).transpose()?,
            invariant: self.invariant.as_deref().map(str::parse).transpose()?,
            directed: self.directed,
            hole: given.hole,
            ..Flags::default()
        };
        let stated = source.problem(&own)?;
        // An index means the same square under any --origin.
        let index = |square: Option<Square>| match stated.network() {
            Some(network) => Some(network.name(network.vertex_at(square?)?)),
            None => Some(stated.board().index_of(square?)?.to_string()),
        };
        let flags = Flags {
            closed: given.closed || own.closed,
            start: given.start.clone().or(index(stated.start())),
            end: given.end.clone().or(index(stated.end())),
            piece: given.piece.clone().or(own.piece.clone()),
            wrap: given.wrap.or(own.wrap),
            invariant: given.invariant.or(own.invariant),
            directed: given.directed || own.directed,
            ..given.clone()
        };
        let mut instance = Instance::new(name, source, flags)?;
        if instance.digest == digest(&stated) {
            instance.expected = self.expect.map(|expect| match expect {
                Expect::Found => Status::Found,
                Expect::None => Status::None,
            });
            return Ok(instance);
        }
        let asked = instance.problem()?;
        let changes = [
            ("--start", own.start.is_some() && asked.start() != stated.start()),
            ("--end", own.end.is_some() && asked.end() != stated.end()),
            ("--piece", own.piece.is_some() && asked.piece() != stated.piece()),
            ("--wrap", own.wrap.is_some() && asked.wrap() != stated.wrap()),
            ("--invariant", own.invariant.is_some() && asked.invariant() != stated.invariant()),
        ];
        match changes.into_iter().find(|change| change.1) {
            Some((flag, _)) => Err(format!("{flag} contradicts the manifest").into()),
            None => Ok(instance),
        }
    }
}
