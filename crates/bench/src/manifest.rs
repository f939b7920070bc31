//! A manifest: instances in TOML, each with its expected answer and where that comes from.

use std::collections::BTreeMap;
use std::path::Path;

use ktour_formats::{BOARD_LIMIT, Message, ProblemSpec, parse_size, read_text_file, spec};
use serde::Deserialize;

use crate::error::{BenchError, plain};
use crate::instance::{Instance, Source, digest};
use crate::record::Status;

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
    avoid: Vec<String>,
    #[serde(default)]
    directed: bool,
    expect: Option<Expect>,
    source: Option<String>,
}

/// Reads the instances, with the settings of `spec` added to each. Their files are in `folder`, or beside the manifest.
pub(crate) fn read(path: &Path, folder: Option<&Path>, spec: &ProblemSpec) -> Result<Vec<Instance>, BenchError> {
    #[derive(Deserialize)]
    struct Versioned {
        schema: u32,
    }
    let text = read_text_file(path, BOARD_LIMIT).map_err(|cause| BenchError::set(path, cause.message()))?;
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
    let folder = folder.or(path.parent()).unwrap_or(path);
    let instance = |(index, entry): (usize, toml::Spanned<Entry>)| {
        let (start, entry) = (entry.span().start, entry.into_inner());
        let name = entry.name.clone().or(entry.file.clone()).or(entry.size.clone()).unwrap_or_default();
        let build = || {
            let (source, spec, own_digest) = (entry.resolve(&sources, folder, spec))
                .map_err(|error| error.within(format!("instance {} ({name:?})", index + 1)))?;
            let mut instance = Instance::new(name, source, spec)?;
            instance.expected = entry.expect.filter(|_| instance.digest == own_digest).map(|expect| match expect {
                Expect::Found => Status::Found,
                Expect::None => Status::None,
            });
            Ok(instance)
        };
        build().map_err(|error: BenchError| error.within(format!("{}: line {}", path.display(), line(start))))
    };
    instances.into_iter().enumerate().map(instance).collect()
}

impl Entry {
    /// The entry's board, its settings with `added` on top, and the digest of the problem that it states by itself.
    fn resolve(
        &self,
        sources: &BTreeMap<String, String>,
        folder: &Path,
        added: &ProblemSpec,
    ) -> Result<(Source, ProblemSpec, String), BenchError> {
        if self.name.as_ref().is_some_and(|name| name.trim().is_empty()) {
            return Err(BenchError::BadSet("the name is empty".into()));
        } else if let Some(source) = self.source.as_ref().filter(|source| !sources.contains_key(*source)) {
            return Err(BenchError::BadSet(format!("[sources] has no {source:?}").into()));
        }
        let source = self.board(folder).map_err(BenchError::BadSet)?;
        if let Source::File(path) = &source
            && !path.is_file()
        {
            return Err(BenchError::MissingBoard(format!("there is no file {}", path.display()).into()));
        }
        let own = self.settings(spec::file_settings(added)).map_err(BenchError::BadSet)?;
        let (problem, _) = source.read(&own).map_err(BenchError::BadSet)?;
        let combined = spec::combine(&own, &problem, added)
            .map_err(|setting| BenchError::BadSet(Message::from(setting).followed_by(" contradicts the manifest")))?;
        Ok((source, combined, digest(&problem)))
    }

    fn board(&self, folder: &Path) -> Result<Source, Message> {
        let size = |size: &str| parse_size(size).ok_or("size must be such as \"8\" or \"5x6\"")?.map_err(plain);
        Ok(match (&self.size, &self.file, self.holes, self.seed) {
            (Some(text), None, None, None) => Source::Size(size(text)?),
            (Some(text), None, Some(percent), seed) => {
                Source::Generated { size: size(text)?, percent, seed: seed.unwrap_or(0) }
            }
            (None, Some(file), None, None) => Source::File(std::path::absolute(folder.join(file)).map_err(plain)?),
            _ => Err("give a size, a size with holes and a seed, or a file")?,
        })
    }

    /// Adds the entry's own settings to `spec`.
    fn settings(&self, spec: ProblemSpec) -> Result<ProblemSpec, Message> {
        Ok(spec
            .closed(self.closed)
            .start(self.start.as_deref())
            .end(self.end.as_deref())
            .piece(self.piece.as_deref().map(str::parse).transpose().map_err(plain)?)
            .wrap(self.wrap.as_deref().map(str::parse).transpose().map_err(plain)?)
            .invariant(self.invariant.as_deref().map(str::parse).transpose().map_err(plain)?)
            .avoid(&self.avoid)
            .directed(self.directed))
    }
}
