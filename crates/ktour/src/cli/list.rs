//! `ktour list`
//!
//! The search spells its tours into a queue, and the main thread writes them out as they come. So a limit holds even
//! while the search is stuck, and never cuts a tour short.

use std::io::{self, Write};
use std::num::NonZeroU64;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

use anyhow::{Context, bail};
use ktour_count::Halt;
use ktour_formats::json::{self, Cost, SCHEMA};
use ktour_formats::{Answer, Format};
use ktour_problem::{Problem, SerialProblem};
use ktour_solve::Options;
use ktour_stop::{Stop, Stopped};
use ktour_verify::Tour;

use super::count::SubjectArgs;
use super::limits::LimitArgs;
use super::output::{Output, has_extension, require_text_name};
use super::picture::Medium;
use super::problem::ProblemArgs;
use super::supervisor::Supervisor;
use super::values::choice;
use super::{Exit, interrupt, remark};

pub const EXAMPLES: &str = "\
Examples:
  ktour list 5 --start 1,1                   every tour from a corner, one a line
  ktour list 20 --limit 3 --format grid      the first few, at once
  ktour list 6 --closed --up-to-symmetry     the smallest of each class
  ktour list 6 --closed --sample 5 --seed 1  drawn uniformly at random
  ktour list 10 --closed --invariant rot90 --limit 100 -o tours.jsonl";

/// The formats in which tours can follow one another.
const FORMATS: &[Format] = &[Format::List, Format::Grid, Format::Algebraic, Format::Json];

/// The bytes in the queue at which the search waits for the writer.
const BACKLOG: usize = 1 << 20;

/// How long a tour may wait in the queue.
const LATENCY: Duration = Duration::from_millis(5);

#[derive(clap::Args)]
#[command(mut_arg("seed", |seed| seed.help("Decides every random choice [default: 0; for --sample drawn, and reported]")))]
pub struct Args {
    #[command(flatten)]
    subject: SubjectArgs,
    /// Stop after this many tours
    #[arg(long, value_name = "N", value_parser = super::values::positive::<NonZeroU64>)]
    limit: Option<NonZeroU64>,
    /// Draw this many tours uniformly at random, each on its own, so that one may repeat
    #[arg(long, value_name = "N", value_parser = super::values::positive::<NonZeroU64>)]
    sample: Option<NonZeroU64>,
    /// How to write each tour [default: by the extension of -o, else list]
    #[arg(long, value_parser = choice(FORMATS, Format::name))]
    format: Option<Format>,
    /// Write the tours to this file, compressed if its name ends in .gz
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    problem: ProblemArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

impl Args {
    pub fn wants_json(&self) -> bool {
        self.format() == Format::Json
    }

    fn format(&self) -> Format {
        let ends_in = |extension| self.output.as_ref().is_some_and(|path| has_extension(path, extension));
        let named = FORMATS.iter().copied().find(|format| ends_in(format.name()));
        self.format.or(named).unwrap_or(if ends_in("jsonl") { Format::Json } else { Format::List })
    }

    /// Fails if the name of the file promises a format that holds only one tour, or none.
    fn check_extension(&self) -> anyhow::Result<()> {
        let (None, Some(path)) = (self.format, &self.output) else { return Ok(()) };
        let others = Format::ALL.iter().filter(|format| !FORMATS.contains(format));
        let mut single =
            others.flat_map(|format| format.extensions()).chain(Medium::ALL.iter().map(|medium| medium.name()));
        if let Some(extension) = single.find(|extension| has_extension(path, extension)) {
            bail!("a .{extension} file holds one tour; end the name in .txt or .jsonl, or name a format with --format");
        }
        require_text_name(path, &[])
    }
}

pub fn run(args: Args, started: Instant) -> anyhow::Result<Exit> {
    args.check_extension()?;
    let (mut options, format) = (args.limits.options(), args.format());
    if args.sample.is_some() {
        options.seed = args.limits.seed_or_drawn();
    }
    let supervisor = Supervisor::start(started, args.limits.timeout, options.memory)?;
    let output = Output::open(args.output.as_deref())?;
    let (queue, stop) = (Arc::new(Queue { bytes: Mutex::default(), writer: thread::current() }), supervisor.stop());
    // A progress line would be drawn among the tours.
    let lister = Lister { args, options, queue: Arc::clone(&queue), shows_progress: output.terminal_width().is_none() };
    let writer = thread::current();
    let search = move || {
        let end = supervisor.run(move |stop| lister.run(stop));
        writer.unpark();
        end
    };
    let search = thread::Builder::new().spawn(search).context("cannot start the search")?;
    // A reader that goes away has had all that it wants.
    let mut end = Ok(Exit::Yes);
    let written = output.write(|out| {
        queue.drain(out, || search.is_finished())?;
        let listed = search.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        let halt = listed.map(|listed| listed.unwrap_or_else(|stopped| Err(stopped.into())).err());
        let (exit, answer) = match halt {
            _ if interrupt::happened() => return Err(io::ErrorKind::Interrupted.into()),
            Ok(None) => return Ok(()),
            Ok(Some(Halt::Impossible(why))) => (Exit::No, Answer::None { code: why.code, reason: why.text }),
            Ok(Some(Halt::Unknown(why))) => (Exit::Unknown, Answer::Unknown { code: why.code, reason: why.text }),
            Ok(Some(Halt::Failed(error))) => return Err(abandon(&mut end, error.into())),
            Err(error) => return Err(abandon(&mut end, error)),
        };
        end = Ok(exit);
        answer.write(out, format, None, Cost { seconds: started.elapsed().as_secs_f64(), encoded: None })
    });
    stop.raise(Stopped::Cancelled);
    let exit = end?;
    written.map(|()| exit)
}

/// Keeps the search's error, and gives one that makes the output leave an old file as it was.
fn abandon(end: &mut anyhow::Result<Exit>, error: anyhow::Error) -> io::Error {
    *end = Err(error);
    io::ErrorKind::Other.into()
}

/// Whole tours on their way to the output.
struct Queue {
    bytes: Mutex<Vec<u8>>,
    writer: Thread,
}

impl Queue {
    fn lock(&self) -> MutexGuard<'_, Vec<u8>> {
        self.bytes.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn push(&self, tour: &[u8], stop: &Stop) {
        while self.lock().len() > BACKLOG && stop.check().is_ok() {
            self.writer.unpark();
            thread::sleep(LATENCY / 5);
        }
        self.lock().extend(tour);
    }

    fn drain(&self, out: &mut dyn Write, is_over: impl Fn() -> bool) -> io::Result<()> {
        let mut taken = Vec::new();
        loop {
            let was_over = is_over();
            std::mem::swap(&mut taken, &mut self.lock());
            out.write_all(&taken)?;
            if was_over {
                return Ok(());
            }
            taken.clear();
            thread::park_timeout(LATENCY);
        }
    }
}

struct Lister {
    args: Args,
    options: Options,
    queue: Arc<Queue>,
    shows_progress: bool,
}

impl Lister {
    fn run(&self, stop: &Stop) -> anyhow::Result<Result<(), Halt>> {
        let Self { args, options, .. } = self;
        let (problem, format) = (args.problem.problem(&args.subject.board)?, args.format());
        if problem.network().is_some() {
            format.admit(&problem, options.memory)?;
        }
        let most = args.limit.into_iter().chain(args.sample).min().map(NonZeroU64::get);
        let (mut head, mut text, mut listed, mut spelt) = (None, Vec::new(), 0, Ok(()));
        let mut visit = |tour: Tour| {
            if listed == 0 && args.sample.is_some() && format != Format::Json {
                remark(format_args!("seed {}", options.seed));
            }
            text.clear();
            spelt = if format == Format::Json {
                text.extend(head.get_or_insert_with(|| self.json_head(&problem)).as_bytes());
                json::write_steps(&mut text, &tour).map(|()| text.extend(b"}\n"))
            } else {
                text.extend((listed > 0 && format == Format::Grid && problem.network().is_none()).then_some(b'\n'));
                Answer::Found { tour: &tour, engine: "" }.write(&mut text, format, None, Cost::default())
            };
            self.queue.push(&text, stop);
            listed += 1;
            if self.shows_progress {
                stop.report("listing", listed, most);
            }
            if spelt.is_err() || Some(listed) == most { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let end = match args.sample {
            Some(amount) => {
                ktour_count::sample(&problem, args.subject.merge(), amount.get(), options, stop, &mut visit)
            }
            None => ktour_count::list(&problem, args.subject.merge(), options, stop, &mut visit),
        };
        spelt?;
        Ok(end)
    }

    /// All of a line that comes before its tour. It carries the problem, so that `verify` can read any line alone.
    fn json_head(&self, problem: &Problem) -> String {
        let seed = self.args.sample.map(|_| format!("\"seed\":{},", self.options.seed)).unwrap_or_default();
        let (origin, problem) = (problem.origin().first(), serde_json::json!(SerialProblem::of(problem)));
        format!("{{\"schema\":{SCHEMA},{seed}\"origin\":{origin},\"problem\":{problem},\"tour\":")
    }
}
