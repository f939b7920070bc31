//! `ktour decode`. A model must satisfy every clause of the file, and then its tour must pass the verifier.

use std::io::BufRead;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, bail, ensure};
use ktour_cnf::{Answer as Said, Assignment, dimacs};
use ktour_formats::formula::{Recipe, located};
use ktour_formats::{Answer, Cause, ReadError, json, text};
use ktour_model::{Model, ModelOptions, VERSION};
use ktour_problem::Problem;
use ktour_solve::{Engine, Options};
use ktour_stop::Stop;
use ktour_verify::Tour;

use super::answer::AnswerArgs;
use super::problem::ProblemArgs;
use super::supervisor::Supervisor;
use super::{Exit, encode, input};

pub const EXAMPLES: &str = "\
Examples:
  ktour encode 8 --closed -o tour.cnf
  cadical tour.cnf | ktour decode tour.cnf -                  a solver that prints its model
  minisat tour.cnf answer; ktour decode tour.cnf answer       one that writes it to a file";

#[derive(clap::Args)]
pub struct Args {
    /// A formula from 'ktour encode', or - for standard input
    cnf: PathBuf,
    /// The solver's output, or - for standard input
    #[arg(value_name = "ANSWER")]
    said: PathBuf,
    /// A size or a board file, which the formula must be about
    #[arg(long, allow_negative_numbers = true)]
    board: Option<PathBuf>,
    #[command(flatten)]
    answer: AnswerArgs,
    #[command(flatten)]
    problem: ProblemArgs,
}

fn bad_answer(text: String) -> super::failure::Failure {
    super::failure::Failure::new("bad-answer", text)
}

enum Decoded {
    Tour(Tour),
    Unsat,
    Unknown,
}

pub fn run(args: Args, started: Instant) -> anyhow::Result<Exit> {
    let piped = [&args.cnf, &args.said].into_iter().chain(&args.board).filter(|path| input::is_stdin(path));
    ensure!(piped.count() <= 1, "only one of CNF, ANSWER and --board can be -");
    let options = ktour::host::options(&ktour::Solver::new());
    let supervisor = Supervisor::start(started, None, options.memory)?;
    let output = args.answer.open()?;
    let (problem, decoded) = supervisor.run(move |stop| args.decode(options, stop))??;
    let answer = match &decoded {
        Decoded::Tour(tour) => Answer::Found { tour, engine: Engine::Sat.name() },
        Decoded::Unsat => Answer::None {
            code: json::SOLVER_UNSAT,
            reason: "the solver says that the formula is unsatisfiable (not verified; 'ktour solve --proof' gives a \
                     proof)"
                .into(),
        },
        Decoded::Unknown => Answer::Unknown { code: "solver-unknown", reason: "the solver gave up".into() },
    };
    output.write(&answer, Some(&problem), started)
}

impl Args {
    pub fn wants_json(&self) -> bool {
        self.answer.wants_json()
    }

    fn decode(&self, base: Options, stop: &Stop) -> anyhow::Result<(Problem, Decoded)> {
        let cnf = || input::name(&self.cnf);
        let file = input::open(&self.cnf).map_err(ReadError::from).with_context(cnf)?;
        let (recipe, clauses) = Recipe::read(file, VERSION).with_context(cnf)?;
        let shape = shape_of(&recipe, base).with_context(cnf)?;
        let board = self.board.as_deref().map(|board| self.problem.board(board)).transpose()?;
        let problem = self.problem.flags().confirm(&recipe.problem, board.as_ref()).with_context(cnf)?;
        let said = read_answer(&self.said, clauses.header().variables).with_context(|| input::name(&self.said))?;
        let assignment = match said {
            Said::Sat(assignment) => assignment,
            Said::Unsat => return Ok((problem, Decoded::Unsat)),
            Said::Unknown => return Ok((problem, Decoded::Unknown)),
        };
        if let Some(line) = first_false_clause(clauses, &assignment, stop).map_err(located).with_context(cnf)? {
            bail!(bad_answer(format!(
                "{}: the model does not satisfy the clause on line {line} of {}: it is cut short, wrong, or the answer \
                 to another formula",
                input::name(&self.said),
                cnf(),
            )));
        }
        stop.report("decoding", 0, None);
        let squares = Model::layout(&problem, &shape, stop)?.decode(&assignment);
        let tour = Tour::verify(&problem, squares).map_err(|fault| {
            bad_answer(format!("the model is no tour, so {} is not as 'ktour encode' wrote it: {fault}", cnf()))
        })?;
        Ok((problem, Decoded::Tour(tour)))
    }
}

fn shape_of(recipe: &Recipe, base: Options) -> anyhow::Result<ModelOptions> {
    let read = || {
        let (encoding, amo, symmetry) = (recipe.encoding.parse()?, recipe.amo.parse()?, recipe.symmetry.parse()?);
        encode::shape(&Options { encoding, amo, symmetry, ..base })
    };
    let shape = read().map_err(|error| ReadError::from(Cause::Json(error.to_string())))?;
    encode::check_size(&recipe.problem, &shape)?;
    Ok(shape)
}

fn read_answer(path: &Path, variables: usize) -> anyhow::Result<Said> {
    let text = input::read(path, text::ANSWER_LIMIT)?;
    Ok(Said::parse(text.as_bytes(), variables).map_err(|error| bad_answer(error.to_string()))?)
}

/// Its line. The file is read to its end even so, because damage to it is the better explanation.
fn first_false_clause(
    mut clauses: dimacs::Reader<impl BufRead>,
    assignment: &Assignment,
    stop: &Stop,
) -> Result<Option<u64>, dimacs::Error> {
    let (total, mut done, mut first) = (clauses.header().clauses, 0u64, None);
    while let Some(clause) = clauses.next_clause()? {
        if !clause.iter().any(|&lit| assignment.holds(lit)) {
            first.get_or_insert(clauses.line());
        }
        done += 1;
        if done.is_multiple_of(1 << 14) {
            stop.report("checking clauses", done, Some(total));
        }
    }
    Ok(first)
}
