//! The library for the page. Its worker sends a request as JSON, and gets JSON or the bytes of a file back.
//!
//! `page/protocol.ts` has the same requests and replies as types. A problem travels in its stored form, and a square as
//! its cell: its index on the board, row by row. An error is a sentence for the user.

mod command;
mod download;
mod open;
mod play;
mod progress;
mod puzzle;
mod question;
mod solve;

use ktour::io::BoardKind;
use ktour::puzzle::Level;
use ktour::{Encoding, Engine};
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::question::{Question, Reply, error_text};

#[derive(Deserialize)]
#[serde(tag = "task", rename_all = "lowercase")]
enum Request {
    Choices,
    Describe(Question),
    Solve(Question),
    Moves(Question),
    Puzzle(puzzle::Recipe),
    Check(Question),
    Hint(Question),
}

/// Answers a request.
#[wasm_bindgen]
pub fn ask(request: &str) -> Result<String, String> {
    let reply = match serde_json::from_str(request).map_err(error_text)? {
        Request::Choices => Ok(choices()),
        Request::Describe(question) => describe(&question),
        Request::Solve(question) => solve::solve(&question),
        Request::Moves(question) => play::moves(&question),
        Request::Puzzle(recipe) => puzzle::make(&recipe),
        Request::Check(question) => puzzle::check(&question),
        Request::Hint(question) => puzzle::hint(&question),
    };
    reply.map(|reply| reply.to_string())
}

/// Reads a board, a tour or both, as the program does with the flags in `request`.
#[wasm_bindgen]
pub fn open(request: &str, board: Option<Vec<u8>>, tour: Option<Vec<u8>>) -> Result<String, String> {
    let settings = serde_json::from_str(request).map_err(error_text)?;
    open::open(&settings, board.as_deref(), tour.as_deref()).map(|reply| reply.to_string())
}

/// Makes the file that `request` names.
#[wasm_bindgen]
pub fn download(request: &str) -> Result<Vec<u8>, String> {
    download::download(&serde_json::from_str(request).map_err(error_text)?)
}

/// The names in the page's menus.
fn choices() -> Value {
    fn names<T: Copy>(all: &[T], name: fn(T) -> &'static str) -> Vec<&'static str> {
        all.iter().copied().map(name).collect()
    }
    json!({
        "engines": names(Engine::ALL, Engine::name),
        "encodings": names(Encoding::ALL, Encoding::name),
        "inputs": names(BoardKind::ALL, BoardKind::name),
        "levels": names(Level::ALL, Level::name),
    })
}

/// What can be said of a problem without a search.
fn describe(question: &Question) -> Reply {
    let problem = question.problem()?;
    let numbers = problem.known_steps().into_iter().map(|(step, square)| (question::cell(&problem, square), step));
    let commands = command::commands(&problem, question)?;
    Ok(json!({
        "words": ktour::io::describe(&problem),
        "squares": problem.square_count(),
        "leaps": problem.domain().piece().map_or(&[][..], |piece| piece.leaps()),
        "numbers": Vec::from_iter(numbers),
        "command": commands.solve,
        "check": commands.check,
        "file": commands.file,
    }))
}
