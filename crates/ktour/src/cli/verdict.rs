//! The output flags of the commands whose result is a verdict.

use std::path::PathBuf;

use super::output::{Output, has_extension};

#[derive(clap::Args)]
pub struct VerdictArgs {
    /// How to write the verdict [default: by the extension of -o, else text]
    #[arg(long)]
    format: Option<Format>,
    /// Write the verdict to this file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

impl VerdictArgs {
    pub fn wants_json(&self) -> bool {
        let by_extension = self.output.as_ref().is_some_and(|path| has_extension(path, "json"));
        self.format.map_or(by_extension, |format| format == Format::Json)
    }

    pub fn open(&self) -> anyhow::Result<Output> {
        Output::open(self.output.as_deref())
    }
}
