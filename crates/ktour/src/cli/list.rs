//! `ktour list`
//!
//! The search formats its tours into a queue, and the main thread writes them out as they come. A limit therefore holds
//! even while the search is stuck, and never cuts a tour short.

use std::io::{self, Write};
use std::num::NonZeroU64;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread::{self, Thread};
use std::time::Duration;

use anyhow::{Context, bail};
use ktour::host::{self, Stop, threads};
use ktour::io::{Answer, AnswerWriter, Format, TourWriter};
use ktour::picture::{Booklet, ImageFormat, Picture};
use ktour::{Outcome, Problem, Solver, Stopped, Tour};

use super::count::{SubjectArgs, reason_with_hint, with_hint};
use super::interrupt;
use super::limits::LimitArgs;
use super::output::{Output, has_extension, require_text_name};
use super::picture::{self, BookletArgs, LookArgs, Medium};
use super::problem::ProblemArgs;
use super::process::{Exit, elapsed, remark};
use super::supervisor::{Supervisor, lock};
use super::values::{choice, positive};

pub const EXAMPLES: &str = "\
Examples:
  ktour list 5 --start 1,1                   every tour from a corner, one a line
  ktour list 20 --limit 3 --format grid      the first few, at once
  ktour list 6 --closed --up-to-symmetry     the smallest of each class
  ktour list 6 --closed --sample 5 --seed 1  drawn uniformly at random
  ktour list 6 --closed --shard 2/3          one of three disjoint parts
  ktour list 5 --up-to-symmetry --style lines -o tours.pdf
  ktour list 10 --closed --invariant rot90 --limit 100 -o tours.jsonl";

/// The formats in which tours can follow one another.
const FORMATS: &[Format] = &[Format::List, Format::Grid, Format::Algebraic, Format::Json];

/// The most tours on pages, and the most squares in all of them.
const MAX_DRAWN: usize = 2000;
const MAX_DRAWN_SQUARES: u64 = 2_000_000;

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
    #[arg(long, value_name = "N", value_parser = positive::<NonZeroU64>)]
    limit: Option<NonZeroU64>,
    /// Draw this many tours uniformly at random, each on its own, so that one may repeat
    #[arg(long, value_name = "N", value_parser = positive::<NonZeroU64>, conflicts_with = "shard")]
    sample: Option<NonZeroU64>,
    /// How to write each tour [default: by the extension of -o, else list]
    #[arg(long, value_parser = choice(FORMATS, Format::name))]
    format: Option<Format>,
    /// Write the tours to this file, compressed if its name ends in .gz; .pdf or .html draws them on pages
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    look: LookArgs,
    #[command(flatten)]
    booklet: BookletArgs,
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

    /// The medium of the pages, if the name of the file asks for them.
    fn pages(&self) -> Option<Medium> {
        let format = self.output.as_deref().and_then(picture::format_of).filter(|_| self.format.is_none());
        BookletArgs::require_pages(format.map(|format| self.look.in_format(format))).ok()
    }

    /// The most tours that are wanted.
    fn most(&self) -> Option<u64> {
        self.limit.into_iter().chain(self.sample).min().map(NonZeroU64::get)
    }

    /// Shows `visit` the tours or the sample, until it breaks.
    fn each_tour(
        &self,
        solver: &Solver,
        problem: &Problem,
        visit: impl FnMut(Tour) -> ControlFlow<()>,
    ) -> anyhow::Result<Outcome<u64>> {
        let (up_to, shard) = (self.subject.up_to(), self.subject.shard.unwrap_or_default());
        let outcome = match self.sample {
            Some(amount) => solver.sample(problem, up_to, amount.get(), visit),
            None => solver.tours_of_shard(problem, up_to, shard, visit),
        };
        outcome.map_err(with_hint)
    }

    /// Fails if the name of the file promises a format that holds only one tour, or none.
    fn check_extension(&self) -> anyhow::Result<()> {
        let (None, Some(path)) = (self.format, &self.output) else { return Ok(()) };
        let others = Format::ALL.iter().filter(|format| !FORMATS.contains(format));
        let mut single =
            others.flat_map(|format| format.extensions()).chain(ImageFormat::ALL.iter().map(|image| image.name()));
        if let Some(extension) = single.find(|extension| has_extension(path, extension)) {
            bail!(
                "a .{extension} file holds one tour; end the name in .txt, .jsonl or .pdf, or name a format with --format"
            );
        }
        require_text_name(path, &[])
    }
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    if let Some(medium) = args.pages() {
        return draw(args, medium);
    }
    args.check_extension()?;
    args.look.refuse()?;
    anyhow::ensure!(!args.booklet.is_given(), "--paper and --title are for pages, such as -o FILE.pdf makes");
    let (format, seed) = (args.format(), args.sample.map(|_| args.limits.seed_or_drawn()));
    let shard = args.subject.shard;
    let solver = seed.into_iter().fold(args.limits.solver(), Solver::seed);
    let supervisor = Supervisor::new(solver, args.limits.timeout)?;
    let output = Output::open(args.output.as_deref())?;
    let (queue, stop) = (Arc::new(Queue { bytes: Mutex::default(), writer: thread::current() }), supervisor.stop());
    // On a terminal, a progress line would be drawn among the tours.
    let lister = Lister { args, seed, queue: Arc::clone(&queue), shows_progress: output.terminal_width().is_none() };
    let writer = thread::current();
    let search = move || {
        let outcome = supervisor.supervise(move |solver| lister.run(solver));
        writer.unpark();
        anyhow::Ok(outcome?.unwrap_or_else(|stopped| Outcome::Unknown(stopped.into())))
    };
    let search = threads::spawn(None, search).context("cannot start the search")?;
    // If the reader goes away, it has had all the tours that it wants, and this result stands.
    let mut result = Ok(Exit::Yes);
    let written = output.write(|out| {
        queue.drain(out, || search.is_finished())?;
        let (exit, answer) = match search.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)) {
            _ if interrupt::happened() => return Err(io::ErrorKind::Interrupted.into()),
            Ok(Outcome::Found(_)) => return Ok(()),
            Ok(Outcome::Impossible(why)) => (Exit::No, Answer::None { code: why.code(), reason: why.to_string() }),
            Ok(Outcome::Unknown(why)) => {
                (Exit::Unknown, Answer::Unknown { code: why.code(), reason: reason_with_hint(&why) })
            }
            Err(error) => {
                // The search's error is the one to report. Failing the write leaves an old file as it was.
                result = Err(error);
                return Err(io::ErrorKind::Other.into());
            }
        };
        result = Ok(exit);
        AnswerWriter::new(format).shard(shard).seconds(elapsed()).write(out, &answer)
    });
    stop.raise(Stopped::Cancelled);
    let exit = result?;
    written.map(|()| exit)
}

/// Gathers the tours, and draws them on pages. At a limit, or without a tour, the file holds only the verdict.
fn draw(args: Args, medium: Medium) -> anyhow::Result<Exit> {
    let (seed, booklet) = (args.sample.map(|_| args.limits.seed_or_drawn()), args.booklet.clone());
    let supervisor = Supervisor::new(seed.into_iter().fold(args.limits.solver(), Solver::seed), args.limits.timeout)?;
    let output = Output::open(args.output.as_deref())?;
    let gathered = supervisor.supervise(move |solver| {
        let (problem, mut tours) = (args.problem.problem(&args.subject.board)?, Vec::new());
        let room = MAX_DRAWN.min((MAX_DRAWN_SQUARES / problem.square_count()) as usize);
        let outcome = args.each_tour(solver, &problem, |tour| {
            tours.push(tour);
            if tours.len() > room || args.most() == Some(tours.len() as u64) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        })?;
        anyhow::ensure!(tours.len() <= room, "pages hold at most {room} of these tours; add --limit or --sample");
        Ok((outcome, tours))
    })?;
    let (exit, words) = match gathered.unwrap_or_else(|stopped| (Outcome::Unknown(stopped.into()), Vec::new())) {
        (Outcome::Found(_), tours) => {
            seed.into_iter().for_each(|seed| remark(format_args!("seed {seed}")));
            return booklet.write(medium, output, Booklet::of_tours(&tours)).map(|()| Exit::Yes);
        }
        (Outcome::Impossible(why), _) => (Exit::No, format!("no solution: {why}")),
        (Outcome::Unknown(why), _) => (Exit::Unknown, format!("unknown: {}", reason_with_hint(&why))),
    };
    picture::write_remarked(medium, output, Picture::notice(words)).map(|()| exit)
}

/// Whole tours on their way to the output.
struct Queue {
    bytes: Mutex<Vec<u8>>,
    writer: Thread,
}

impl Queue {
    fn lock(&self) -> MutexGuard<'_, Vec<u8>> {
        lock(&self.bytes)
    }

    fn push(&self, tour: &[u8], stop: &Stop) {
        while self.lock().len() > BACKLOG && stop.check().is_ok() {
            self.writer.unpark();
            threads::sleep(LATENCY / 5);
        }
        self.lock().extend_from_slice(tour);
    }

    /// Writes what comes, until the search is over and the queue is empty.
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

/// The search's side of the queue.
struct Lister {
    args: Args,
    /// The seed of a sample.
    seed: Option<u64>,
    queue: Arc<Queue>,
    shows_progress: bool,
}

impl Lister {
    fn run(&self, solver: &Solver) -> anyhow::Result<Outcome<u64>> {
        let (args, stop) = (&self.args, host::stop(solver));
        let (problem, format) = (args.problem.problem(&args.subject.board)?, args.format());
        if problem.network().is_some() {
            format.admit(&problem, solver.memory_limit())?;
        }
        let most = args.most();
        let mut writer = TourWriter::new(format, &problem).seed(self.seed).shard(args.subject.shard);
        if let Some(shard) = args.subject.shard.filter(|_| format != Format::Json) {
            remark(format_args!("shard {shard}"));
        }
        let (mut text, mut listed, mut formatted) = (Vec::new(), 0, Ok(()));
        let visit = |tour: Tour| {
            if let Some(seed) = self.seed.filter(|_| listed == 0 && format != Format::Json) {
                remark(format_args!("seed {seed}"));
            }
            text.clear();
            formatted = writer.write(&mut text, &tour);
            self.queue.push(&text, &stop);
            listed += 1;
            if self.shows_progress {
                stop.report("listing", listed, most);
            }
            if formatted.is_err() || Some(listed) == most { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let outcome = args.each_tour(solver, &problem, visit);
        formatted?;
        outcome
    }
}
