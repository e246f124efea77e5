//! Every file of the engine's in `assets/` is built in, parses, and is read whole.

use std::{fs, path::Path};

use hypertac::{
    engine::{
        book::Book, ladder::Ladder, openings, proof::Strategy, puzzles, swap::FirstMoves, tools,
    },
    rules::Board,
};

use crate::board;

/// Fails unless the engine holds all that the file says.
fn check(folder: &str, board: Board, text: &str) {
    let written = match folder {
        "books" => Book::built_in(board).unwrap().to_string(),
        "ladders" => Ladder::built_in(board).unwrap().to_string(),
        "openings" => openings::built_in(board).unwrap().to_string(),
        "strategies" => Strategy::built_in(board).unwrap().to_string(),
        "swaps" => FirstMoves::built_in(board).unwrap().to_string(),
        "puzzles" => return check_puzzles(board, text),
        "networks" => tools::built_in_network(board).unwrap(),
        _ => panic!("assets/{folder} has no check"),
    };
    assert!(written == text, "{folder}, {board:?}");
}

fn check_puzzles(board: Board, text: &str) {
    let rows = text.lines().skip(2);
    let listed: Vec<&str> = rows.map(|row| row.split(' ').next().unwrap()).collect();
    let puzzles = puzzles::all().iter().filter(|it| it.board() == board);
    let built_in: Vec<&str> = puzzles.map(|it| it.id.as_str()).collect();
    assert_eq!(built_in, listed, "{board:?}");
}

#[test]
fn every_asset_is_built_in_and_parses() {
    let mut checked = 0;
    for folder in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("assets")).unwrap() {
        let folder = folder.unwrap();
        let name = folder.file_name().into_string().unwrap();
        if !folder.path().is_dir() || name == "fonts" {
            continue;
        }
        for file in fs::read_dir(folder.path()).unwrap() {
            let text = fs::read_to_string(file.unwrap().path()).unwrap();
            let header: Vec<&str> = text.split_whitespace().take(5).collect();
            check(&name, board(header[3], header[4]), &text);
            checked += 1;
        }
    }
    assert!(checked > 0);
}
