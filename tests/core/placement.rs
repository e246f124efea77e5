//! Relay and gravity: which moves are legal, and what is said of the others.

use hypertac::{
    record::{Record, cell_name, parse_cell},
    rules::{Board, IllegalMove, Placement, Position, Rules},
};

fn position(shape: &str, rules: &str, moves: &str) -> Position {
    let board = Board::new(shape.parse().unwrap(), rules.parse().unwrap()).unwrap();
    Record::from_moves(board, moves).unwrap().position().clone()
}

fn refusal(position: &Position, name: &str) -> IllegalMove {
    position
        .check(parse_cell(position.board().shape(), name).unwrap())
        .unwrap_err()
}

fn sequences(position: &mut Position, depth: u32) -> u64 {
    let moves: Vec<_> = position.legal_moves().collect();
    let onward = |&cell| {
        position.play(cell).unwrap();
        (sequences(position, depth - 1), position.undo()).0
    };
    if depth == 1 {
        moves.len() as u64
    } else {
        moves.iter().map(onward).sum()
    }
}

#[test]
fn the_moves_are_those_that_a_separate_program_counts() {
    let rows = include_str!("../vectors/counts-relay-gravity.tsv")
        .lines()
        .skip(1);
    let rows = rows
        .map(|row| row.split('\t').collect::<Vec<_>>())
        .filter(|row| row[3].len() <= 6);
    let agreed = rows.map(|row| {
        let counted = sequences(&mut position(row[0], row[1], ""), row[2].parse().unwrap());
        assert_eq!(counted.to_string(), row[3], "{row:?}");
    });
    assert_eq!(agreed.count(), 6);
}

#[test]
fn relay_names_the_board_and_frees_the_move_when_it_has_no_playable_cell() {
    let sent = position("3^4", "relay", "3121");
    let names: Vec<_> = sent
        .legal_moves()
        .map(|cell| cell_name(sent.board().shape(), cell))
        .collect();
    assert!(
        names.len() == 9 && names.iter().all(|name| name.ends_with("31")),
        "{names:?}"
    );
    assert_eq!(
        refusal(&sent, "1113").to_string(),
        "the last move sent play to the flat board z=3 w=1"
    );

    // Each move into board 22 is answered by sending back to it, until only its centre is left.
    let around = ["11", "21", "31", "12", "32", "13", "23", "33"]
        .map(|xy| format!("{xy}22 22{xy}"))
        .join(" ");
    assert_eq!(
        position("3^4", "most-lines,relay", &around)
            .legal_moves()
            .count(),
        1
    );
    assert_eq!(
        position("3^4", "most-lines,relay,no-centre", &around)
            .legal_moves()
            .count(),
        80 - 16
    );
}

#[test]
fn under_gravity_a_piece_rests_on_the_floor_or_on_another() {
    let stacked = position("4^4", "gravity", "1112 1122");
    assert_eq!(stacked.legal_moves().count(), 64);
    assert!(
        stacked
            .check(parse_cell(stacked.board().shape(), "1132").unwrap())
            .is_ok()
    );
    assert_eq!(
        [refusal(&stacked, "1142"), refusal(&stacked, "1121")],
        [IllegalMove::Unsupported; 2]
    );
}

#[test]
fn rules_that_make_no_sense_are_refused_with_the_reason() {
    for (shape, rules, reason) in [
        (
            "3^4",
            "gravity,relay",
            "relay and gravity do not go together",
        ),
        ("3^3", "no-centre, Gravity", "above the banned cell"),
        ("3^3", "relay", "needs a 4D board"),
        ("3^2", "gravity", "needs a z axis"),
    ] {
        let error = format!("[Board \"{shape}\"]\n[Rules \"{rules}\"]")
            .parse::<Record>()
            .unwrap_err()
            .to_string();
        assert!(error.contains(reason), "{error}");
    }
}

#[test]
fn only_a_game_under_the_new_rules_needs_format_2() {
    for (rules, written, format) in [
        ("classic,relay", "relay", 2),
        ("no-centre,RELAY,misere", "misere,relay,no-centre", 2),
        ("gravity;most-lines", "most-lines,gravity", 2),
        ("no-centre", "classic,no-centre", 1),
    ] {
        let record = Record::new(position("3^4", rules, "1111"));
        let text = record.to_string();
        assert!(
            text.starts_with(&format!("[Format \"{format}\"]"))
                && text.contains(&format!("\"{written}\""))
        );
        assert_eq!(text.parse(), Ok(record));
    }
    assert_eq!(
        "gravity".parse(),
        Ok(Rules::default().with_placement(Placement::Gravity))
    );
}
