//! `ktour generate`

use std::path::PathBuf;

use anyhow::Context;
use ktour::generate::RandomBoard;
use ktour::io::parse_size;

use super::interrupt;
use super::output::{Output, require_text_name};
use super::process::Exit;

pub const EXAMPLES: &str = "\
Examples:
  ktour generate 50 --holes 5 --seed 1 -o board.txt        a 50x50 map less 5% of its squares
  ktour generate 20x30 --holes 10 | ktour solve - --closed  make one and solve it";

#[derive(clap::Args)]
pub struct Args {
    /// A size: 8, or 5x6 as rows by columns
    #[arg(allow_negative_numbers = true)]
    size: String,
    /// The share of the squares to remove
    #[arg(long, value_name = "PERCENT", value_parser = percent, allow_negative_numbers = true)]
    holes: f64,
    /// Decides where the holes fall
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Write the map to this file, compressed if its name ends in .gz
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

fn percent(text: &str) -> Result<f64, &'static str> {
    text.strip_suffix('%').unwrap_or(text).parse().map_err(|_| "give a percentage, such as 5 or 0.5")
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    interrupt::watch(|| {})?;
    let size = parse_size(&args.size).with_context(|| format!("{:?} is not a size such as 8 or 5x6", args.size))??;
    args.output.iter().try_for_each(|path| require_text_name(path, &["json"]))?;
    let output = Output::open(args.output.as_deref())?;
    let board = RandomBoard::new(&size, args.holes, args.seed)?;
    output.write(|out| out.write_all(board.map().as_bytes()))?;
    Ok(Exit::Yes)
}
