//! Placements: which moves are legal, and what is said of the others.

use hypertac::{
    record::{Record, cell_name, parse_cell},
    rules::{Goal, IllegalMove, Placement, Position, Rules},
};

use crate::rules::{every_board, position, random_move, sequences};

fn refusal(position: &Position, name: &str) -> IllegalMove {
    position
        .check(parse_cell(position.board().shape(), name).unwrap())
        .unwrap_err()
}

#[test]
fn the_moves_are_those_that_a_separate_program_counts() {
    let mut counted = 0;
    for row in include_str!("../vectors/counts-relay-gravity.tsv")
        .lines()
        .skip(1)
    {
        let fields: Vec<&str> = row.split('\t').collect();
        let expected: u64 = fields[3].parse().unwrap();
        if expected < 1_000_000 {
            let mut start = position(fields[0], fields[1], "");
            let depth = fields[2].parse().unwrap();
            assert_eq!(sequences(&mut start, depth), expected, "{row}");
            counted += 1;
        }
    }
    assert_eq!(counted, 6);
}

#[test]
fn no_placement_leaves_a_player_without_a_move() {
    let mut random = fastrand::Rng::with_seed(1);
    for board in every_board() {
        let mut game = Position::new(board);
        while let Some(cell) = random_move(&game, &mut random) {
            game.play(cell).unwrap();
        }
        assert!(game.outcome().is_some(), "{board:?}");
    }
}

/// An older program must refuse what it does not know, and not mistake it for something else.
#[test]
fn a_rule_that_the_first_format_lacks_needs_a_later_format_and_a_feature() {
    let first_goals = [Goal::Classic, Goal::MostLines, Goal::Misere];
    for board in every_board() {
        let rules = board.rules();
        let is_later = !first_goals.contains(&rules.goal()) || rules.placement() != Placement::Free;
        assert_eq!(rules.file_format() > 1, is_later, "{rules}");
        assert_eq!(rules.features().count() > 0, is_later, "{rules}");
    }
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
        ("3^4", "gravity,relay", "do not go together"),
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
fn only_a_game_under_relay_or_gravity_needs_format_2() {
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
