//! The files that the page offers.

use std::time::Duration;

use ktour::io::{Answer, AnswerWriter, Format, write_clues};
use ktour::picture::Picture;
use ktour::{Engine, Outcome, Problem, Solver, Tour};
use serde::Deserialize;

use crate::command::BoardText;
use crate::progress::MonitoredSolver;
use crate::question::{Question, error_text, squares, svg, written};

/// The largest formula, by estimate. The module and the page each hold a copy.
const MAX_DIMACS_BYTES: u128 = 400 << 20;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Svg,
    Json,
    Dimacs,
    Proof,
    /// The file that the command line reads.
    Board,
    /// A puzzle as text.
    Clues,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct FileRequest {
    kind: Kind,
    #[serde(flatten)]
    question: Question,
    /// The engine that found the question's tour.
    found_by: Option<String>,
    /// The time that the page's search took.
    #[serde(default)]
    seconds: f64,
}

pub fn download(request: &FileRequest) -> Result<Vec<u8>, String> {
    let (problem, solver) = (request.question.problem()?, MonitoredSolver::new(request.question.solver()?).solver);
    match request.kind {
        Kind::Svg | Kind::Json => answer(request, &problem, &solver),
        Kind::Dimacs if solver.estimate_formula(&problem).map_err(error_text)?.bytes() > MAX_DIMACS_BYTES => {
            Err("this formula is too large for the page; choose a smaller encoding such as crt, or use ktour encode"
                .into())
        }
        Kind::Dimacs => {
            solver.encode(&problem).map_err(error_text).and_then(|formula| written(|out| formula.write(out)))
        }
        Kind::Proof => match solver.proof(true).solve(&problem).map_err(error_text)? {
            Outcome::Impossible(reason) => {
                reason.proof().map_or(Err(error_text(&reason)), |proof| written(|out| proof.write(out)))
            }
            Outcome::Unknown(reason) => Err(error_text(reason)),
            Outcome::Found(_) => Err("there is a tour, so there is nothing to prove".into()),
        },
        Kind::Board => Ok(BoardText::of(&problem).text.into()),
        Kind::Clues => written(|out| write_clues(out, &problem)),
    }
}

/// The answer as a picture or as JSON. Only a tour comes with the question, so any other answer is found again.
fn answer(request: &FileRequest, problem: &Problem, solver: &Solver) -> Result<Vec<u8>, String> {
    let write = |picture: Picture, answer: Answer, engine: Option<Engine>| match request.kind {
        Kind::Svg => svg(&picture).map(String::into_bytes),
        _ => written(|out| {
            AnswerWriter::new(Format::Json)
                .seconds(Duration::try_from_secs_f64(request.seconds).unwrap_or_default())
                .problem(problem)
                .engine(engine.map(Engine::name))
                .write(out, &answer)
        }),
    };
    if let Some(cells) = &request.question.tour {
        let tour = &Tour::verify(problem, squares(problem, cells)).map_err(error_text)?;
        return write(
            Picture::tour(tour),
            Answer::Found { tour, engine: request.found_by.as_deref().unwrap_or("given") },
            None,
        );
    }
    let outcome = solver.solve(problem).map_err(error_text)?;
    let (picture, engine) = match &outcome {
        Outcome::Found(solution) => (Picture::tour(solution.tour()), None),
        Outcome::Impossible(reason) => (Picture::infeasible(problem, reason), reason.engine()),
        Outcome::Unknown(reason) => {
            (reason.walk().map_or(Picture::problem(problem), |walk| Picture::walk(problem, walk)), None)
        }
    };
    write(picture, ktour::io::answer(&outcome), engine)
}
