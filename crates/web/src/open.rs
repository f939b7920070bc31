//! Reads a board as `ktour solve` does, or a tour as `ktour verify` does, with the same messages.

use std::fmt::Display;
use std::num::NonZeroU64;
use std::str::FromStr;

use ktour::Origin;
use ktour::host::with_flags;
use ktour::io::{BoardFile, Message, ProblemSpec, ReadError, TourReader, parse_size};
use ktour::picture::Picture;
use serde::Deserialize;
use serde_json::json;

use crate::question::{Reply, admit, admit_problem, cells, error_text, stored, svg};

/// The names of the files, and the program's flags that say how to read them.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Settings {
    board_name: String,
    tour_name: String,
    input: Option<String>,
    hole: Option<String>,
    layers: Option<String>,
    origin: Option<String>,
    piece: Option<String>,
    wrap: Option<String>,
    closed: bool,
    directed: bool,
    ordered: bool,
    partial: bool,
}

impl Settings {
    fn spec(&self) -> Result<ProblemSpec, String> {
        fn parse<T: FromStr<Err: Display>>(flag: &str, text: &Option<String>) -> Result<Option<T>, String> {
            text.as_deref().map(str::parse).transpose().map_err(|error| format!("--{flag}: {error}"))
        }
        let origin = |text: &str| if text == "0" { Origin::Zero } else { Origin::One };
        Ok(ProblemSpec::new()
            .input(parse("input", &self.input)?)
            .hole(parse::<char>("hole", &self.hole)?)
            .layers(parse::<NonZeroU64>("layers", &self.layers)?.map(u64::from))
            .origin(self.origin.as_deref().map(origin))
            .piece(parse("piece", &self.piece)?)
            .wrap(parse("wrap", &self.wrap)?)
            .closed(self.closed)
            .directed(self.directed)
            .ordered(self.ordered))
    }

    fn board(&self, content: &[u8], spec: &ProblemSpec) -> Result<BoardFile, String> {
        let is_typed = self.input.is_none() && self.board_name == TYPED_BOARD;
        let size = str::from_utf8(content).ok().filter(|_| is_typed).and_then(|text| parse_size(text.trim()));
        let file =
            size.map_or_else(|| BoardFile::read_named(content, &self.board_name, spec), |size| size.map(Into::into));
        let file = file.map_err(|error| fault(&self.board_name, &error))?;
        admit(file.vertex_count().unwrap_or(0)).map(|()| file)
    }
}

/// What the page calls a board that is typed or pasted. Only that can be a size.
const TYPED_BOARD: &str = "Board";

fn fault(name: &str, error: &ReadError) -> String {
    format!("{name}: {}", with_flags(&error.message()))
}

pub fn open(settings: &Settings, board: Option<&[u8]>, tour: Option<&[u8]>) -> Reply {
    let spec = settings.spec()?;
    let board = board.map(|content| settings.board(content, &spec)).transpose()?;
    let notes = |more: &[Message]| Vec::from_iter(board.iter().flat_map(BoardFile::notes).chain(more).map(with_flags));
    let Some(tour) = tour else {
        let file = board.as_ref().ok_or("give a board, a tour or both")?;
        let problem = spec.problem(file).map_err(|error| fault(&settings.board_name, &error))?;
        admit_problem(&problem)?;
        return Ok(json!({"problem": stored(&problem)?, "notes": notes(file.note_on(&problem).as_slice())}));
    };
    let name = |error: &ReadError| if error.is_in_board_file() { &settings.board_name } else { &settings.tour_name };
    let reader = TourReader::new(&spec).board(board.as_ref()).partial(settings.partial);
    let tour = reader.read(tour).map_err(|error| fault(name(&error), &error))?;
    admit_problem(tour.problem())?;
    let verdict = tour.verify();
    let mut reply = json!({"problem": stored(tour.problem())?, "notes": notes(verdict.notes())});
    reply["verdict"] = with_flags(&verdict.message()).into();
    if !verdict.is_valid() {
        reply["picture"] = svg(&Picture::unverified(&tour, &verdict).without_caption())?.into();
        return Ok(reply);
    }
    let path = tour.to_tour().map_err(error_text)?;
    reply[if path.is_partial() { "path" } else { "tour" }] = cells(path.problem(), path.squares()).into();
    Ok(reply)
}
