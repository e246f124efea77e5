//! History, seats and clocks.

use std::time::Duration;

use hypertac::{
    record::{Record, parse_cell},
    rules::{Board, Outcome, Player},
    table::{Forfeit, MatchScore, Seat, Setup, Table},
};

fn table(setup: Setup, moves: &str) -> Table {
    let mut table = Table::new(setup.record());
    moves.split_whitespace().for_each(|name| table.play(parse_cell(setup.board.shape(), name).unwrap()).unwrap());
    table
}

fn timed() -> Setup {
    Setup { time: Some("60+2".parse().unwrap()), ..Setup::new(Board::default()) }
}

fn seconds(table: &Table) -> [u64; 2] {
    table.clocks().unwrap().remaining.map(|left| left.as_secs())
}

#[test]
fn the_first_format_restores_seats_clocks_and_score() {
    let table = Table::new(include_str!("../fixtures/game-v1.htac").parse().unwrap());
    assert_eq!(table.setup().seats, [Seat::Human, "computer:3".parse().unwrap()]);
    assert_eq!(table.setup().opening.len(), 2);
    assert_eq!(table.setup().score, MatchScore { wins: [2, 1], draws: 1 });
    assert_eq!((seconds(&table), table.forfeit()), ([287, 304], Some(Forfeit::Resignation)));
}

#[test]
fn a_resignation_is_one_step_to_undo_and_redo() {
    let mut table = table(Setup::new(Board::default()), "2222 1111");
    table.concede(Player::X, Forfeit::Resignation);
    table.seek(table.undo_step().unwrap());
    assert_eq!((table.to_move(), table.position().moves().len()), (Some(Player::X), 2));
    assert_eq!(table.record().tag("Termination"), None);
    table.seek(table.redo_step().unwrap());
    assert_eq!((table.outcome(), table.redo_step()), (Some(Outcome::Win(Player::O)), None));
}

#[test]
fn undo_against_the_computer_returns_to_the_persons_turn() {
    let setup = Setup { seats: [Seat::Human, "computer:1".parse().unwrap()], ..Setup::new(Board::default()) };
    assert_eq!(table(setup.clone(), "2222 1111 1211 3233").undo_step(), Some(2));
    assert_eq!(table(setup.clone(), "2222 1111 1211").undo_step(), Some(2));
    assert_eq!(table(setup.rematch(None), "2222").undo_step(), None);
}

#[test]
fn clocks_start_with_the_first_move_gain_the_increment_and_end_the_game() {
    let mut waiting = table(timed(), "");
    assert!(!waiting.elapse(Duration::from_secs(100)));

    let mut table = table(timed(), "2222");
    table.elapse(Duration::from_secs(10));
    table.play(Board::default().shape().cell(0).unwrap()).unwrap();
    assert_eq!(seconds(&table), [60, 52]);
    let mut reopened = Table::new(table.record().to_string().parse::<Record>().unwrap());
    reopened.seek(1);
    assert_eq!(seconds(&reopened), [60, 52]);

    assert!(table.elapse(Duration::from_secs(60)));
    assert_eq!((table.outcome(), table.forfeit()), (Some(Outcome::Win(Player::O)), Some(Forfeit::Time)));
    table.seek(table.undo_step().unwrap());
    assert_eq!(seconds(&table), [60, 52]);
}

#[test]
fn a_rematch_swaps_sides_and_keeps_the_opening_and_the_score() {
    let opening = Record::from_moves(Board::default(), "1111 1123").unwrap().position().moves().to_vec();
    let setup = Setup { names: ["Ada".into(), "Bo".into()], opening, ..Setup::new(Board::default()) };
    let second = Table::new(setup.clone().rematch(Some(Outcome::Win(Player::X))).record());
    assert_eq!(second.setup().names, ["Bo", "Ada"]);
    assert_eq!(second.setup().score.wins, [0, 1]);
    assert_eq!((second.position().moves(), second.undo_step()), (&setup.opening[..], None));
}
