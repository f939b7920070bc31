//! `ktour count`

use std::time::Instant;

use super::Exit;

pub const EXAMPLES: &str = "";

#[derive(clap::Args)]
pub struct Args {}

impl Args {
    pub fn wants_json(&self) -> bool {
        false
    }
}

pub fn run(_: Args, _: Instant) -> anyhow::Result<Exit> {
    anyhow::bail!("this command is not built yet")
}
