//! `ktour bench`

mod methods;
mod progress;

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, ensure};
use ktour::Stopped;
use ktour::count::Shard;
use ktour::host::Stop;
use ktour_bench::{Benchmark, Experiment, Limits, Program, SetReader};

use self::methods::MethodLists;
use self::progress::Progress;
use super::output::Output;
use super::problem::ProblemArgs;
use super::process::{Exit, remark};
use super::{input, interrupt, values};

pub const EXAMPLES: &str = "\
Examples:
  ktour bench 5..8 --encoding step,binary --solver varisat,splr -o out  4 boards, 2 encodings, 2 solvers
  ktour bench holes --engine repair,cp --seeds 3 --jobs 2 -o holes      the set in instances/holes.toml
  ktour bench boards/ --closed --solver-cmd 'cadical -q' -o cadical     a folder, and an outside solver
  ktour bench squares --shard 2/3 -o out/2                              a third of the runs";

pub const EXIT_CODES: &str = "The same command again resumes.\n\n\
    Exit codes: 0 every run is recorded, 1 answers conflict, 2 bad usage or input, 130 interrupted.";

#[derive(clap::Args)]
pub struct Args {
    /// A manifest or its name in instances/, a folder of board or graph files, or a range of sizes such as 6..12
    set: PathBuf,
    /// The folder whose runs.jsonl takes the results
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// Where the manifest's board files are [default: beside it]
    #[arg(long, value_name = "DIR")]
    folder: Option<PathBuf>,
    /// Run everything with this many seeds
    #[arg(long, value_name = "N", default_value = "1", value_parser = values::positive::<NonZeroU64>)]
    seeds: NonZeroU64,
    /// The first seed
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How many runs at once
    #[arg(long, value_name = "N", default_value = "1", value_parser = values::positive::<NonZeroUsize>)]
    jobs: NonZeroUsize,
    /// Make only part I of N of the runs, I from 1
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: Shard,
    /// How to write the closing summary
    #[arg(long, value_parser = ["text", "json"], default_value = "text")]
    format: String,
    #[command(flatten)]
    problem: ProblemArgs,
    #[command(flatten)]
    methods: MethodLists,
    #[command(flatten)]
    limits: RunLimits,
}

// No default depends on the machine, so that shards from different ones can be merged.
#[derive(clap::Args)]
#[command(next_help_heading = "Limits of each run")]
struct RunLimits {
    /// Wall-clock time, encoding included
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds, default_value = "60")]
    #[arg(allow_negative_numbers = true)]
    timeout: Duration,
    /// Resident memory, such as 512M or 8G
    #[arg(long, value_name = "SIZE", value_parser = values::bytes, default_value = "4G")]
    memory: u64,
    /// The most threads to search on
    #[arg(long, value_name = "N", default_value = "1", value_parser = values::positive::<NonZeroUsize>)]
    threads: NonZeroUsize,
}

impl Args {
    pub fn wants_json(&self) -> bool {
        self.format == "json"
    }

    fn experiment(&self) -> anyhow::Result<Experiment> {
        let RunLimits { timeout, memory, threads } = self.limits;
        let last_seed = self.seed.checked_add(self.seeds.get() - 1).context("--seed and --seeds pass 64 bits")?;
        let reader = SetReader { spec: self.problem.spec(), folder: self.folder.clone() };
        Ok(Experiment {
            configs: self.methods.configs()?,
            instances: reader.read(&self.set)?,
            seeds: self.seed..=last_seed,
            shard: self.shard,
            limits: Limits { timeout: timeout.as_secs_f64(), memory, threads: threads.get() },
        })
    }
}

pub fn run(args: Args, program: Option<Program>) -> anyhow::Result<Exit> {
    let stop = Stop::never();
    let raised = stop.clone();
    interrupt::watch(move || raised.raise(Stopped::Cancelled))?;
    ensure!(args.output.as_os_str() != "-", "-o names a folder, so it cannot be -; give one such as -o out");
    let experiment = args.experiment()?;
    input::remark_on_set(&experiment.instances);
    args.methods.check_commands(args.seeds.get())?;
    let benchmark = Benchmark::open(&experiment, &args.output)?;
    let (planned, pending) = (benchmark.planned(), benchmark.pending());
    if pending < planned {
        remark(format_args!("note: {} of {planned} runs are already recorded", planned - pending));
    }
    for version in benchmark.other_versions() {
        remark(format_args!("warning: the folder holds runs of ktour {}", version.escape_debug()));
    }
    let _hold = interrupt::Hold::new();
    let mut progress = Progress::new(planned, pending);
    let program = program.map_or_else(Program::current, Ok).context("cannot find the file of this program")?;
    let summary = benchmark.run(&program, args.jobs, &stop, &mut |record| progress.advance(record));
    drop(progress);
    let summary = summary?;
    for conflict in &summary.conflicts {
        remark(format_args!("error: conflict on {conflict}"));
    }
    if interrupt::happened() {
        remark(format_args!("interrupted after {summary}; the same command goes on from here"));
        return Ok(Exit::Interrupted);
    }
    Output::open(None)?
        .write(|out| if args.wants_json() { summary.envelope().write(out) } else { writeln!(out, "{summary}") })?;
    Ok(if summary.conflicts.is_empty() { Exit::Yes } else { Exit::No })
}
