//! Every file of the engine's in `assets/` is built in, parses, and is read whole.

use std::{fs, path::Path};

use hypertac::{
    engine::{ladder::Ladder, openings, proof::Strategy, puzzles, swap::FirstMoves},
    rules::{Board, Position},
};

use crate::{board, engine, nodes};

/// Fails unless the engine holds all that the file says.
fn check(folder: &str, board: Board, text: &str) {
    let written = match folder {
        "ladders" => Ladder::built_in(board).unwrap().to_string(),
        "openings" => openings::built_in(board).unwrap().to_string(),
        "strategies" => Strategy::built_in(board).unwrap().to_string(),
        "swaps" => FirstMoves::built_in(board).unwrap().to_string(),
        "puzzles" => return check_puzzles(board, text),
        "networks" => return check_network(board),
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

/// Any search of its board reads a network, and would panic if it did not parse. The sums over the
/// lines are level on the empty board, so a lead with no nodes to search comes from the network.
fn check_network(board: Board) {
    let analysis = engine().analyse(&Position::new(board), nodes(0));
    assert!(analysis.score > 0.0, "{board:?}");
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
