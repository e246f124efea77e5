//! History, seats and clocks.

use std::time::Duration;

use hypertac::{
    game::{Contestant, Controller, Ending, Game, GameInfo, Score, Series, Setup, Table},
    record::{Record, parse_cell},
    rules::{Board, Outcome, Player},
};

pub const PEOPLE: [Controller; 2] = [Controller::Human; 2];

pub fn at(seconds: u64) -> Duration {
    Duration::from_secs(seconds)
}

/// Each move takes ten seconds.
pub fn table(setup: Setup, controllers: [Controller; 2], moves: &str) -> Table {
    let seats = Player::BOTH
        .map(|side| Contestant::new(["Ada", "Bo"][side.index()], controllers[side.index()], side));
    let mut table = Table::new(Game::new(setup), GameInfo::new(Series::new(seats)));
    for (ply, name) in (0..).zip(moves.split_whitespace()) {
        table
            .game
            .play(parse_cell(Default::default(), name).unwrap(), at(10 * ply))
            .unwrap();
        table.game.start_clock(at(10 * ply));
    }
    table
}

pub fn timed() -> Setup {
    Setup::default().with_clock("60+2".parse().ok())
}

pub fn seconds(table: &Table) -> [u64; 2] {
    table
        .game
        .time_left(Duration::ZERO)
        .unwrap()
        .map(|left| left.as_secs())
}

pub fn reopened(table: &Table) -> Table {
    Table::restore(&table.snapshot().to_string().parse().unwrap())
}

#[test]
fn the_first_format_restores_seats_clocks_and_score() {
    let record: Record = include_str!("../fixtures/game-v1.htac").parse().unwrap();
    let table = Table::restore(&record);
    assert_eq!(
        Player::BOTH.map(|side| table.controller(side)),
        [Controller::Human, "computer:3".parse().unwrap()]
    );
    assert_eq!(table.game.setup().opening().len(), 2);
    assert_eq!(
        table.info.players.earlier,
        Score {
            wins: [2, 1],
            draws: 1
        }
    );
    assert_eq!(
        (seconds(&table), table.game.result().unwrap().1),
        ([287, 304], Ending::Resignation)
    );
    assert_eq!(table.snapshot(), record);
}

#[test]
fn a_game_saved_while_looking_back_reads_whole() {
    let record: Record = include_str!("../fixtures/game-v1-undone.htac")
        .parse()
        .unwrap();
    let mut table = Table::restore(&record);
    assert_eq!((table.game.step(), seconds(&table)), (2, [60, 52]));
    assert_eq!(table.snapshot().position(), record.position());
    assert_eq!(reopened(&table).game, table.game);
    table.game.seek(5);
    assert_eq!(
        (table.game.result(), seconds(&table)),
        (Some((Outcome::Win(Player::O), Ending::Time)), [0, 44])
    );
    assert_eq!(
        Vec::from_iter(table.record().comments_after(3)),
        ["a \"threat\""]
    );
}

#[test]
fn a_resignation_is_one_step_to_undo_and_redo() {
    let mut table = table(Setup::default(), PEOPLE, "2222 1111");
    table.game.forfeit(Player::X, Ending::Resignation, at(0));
    table.game.seek(table.undo_step().unwrap());
    assert_eq!(
        (table.game.to_move(), table.game.position().moves().len()),
        (Some(Player::X), 2)
    );
    assert_eq!(
        (
            table.snapshot().tag("Termination"),
            table.snapshot().outcome()
        ),
        (None, None)
    );
    let mut table = reopened(&table);
    table.game.seek(table.redo_step().unwrap());
    assert_eq!(
        (table.game.outcome(), table.redo_step()),
        (Some(Outcome::Win(Player::O)), None)
    );
    assert_eq!(table.snapshot().tag("Termination"), Some("resignation"));
}

#[test]
fn undo_against_the_computer_returns_to_the_persons_turn() {
    let against = |moves| {
        table(
            Setup::default(),
            [Controller::Human, "computer:1".parse().unwrap()],
            moves,
        )
    };
    assert_eq!(against("2222 1111 1211 3233").undo_step(), Some(2));
    assert_eq!(against("2222 1111 1211").undo_step(), Some(2));
    let mut swapped = against("").rematch();
    swapped.game.play(Default::default(), at(0)).unwrap();
    assert_eq!(swapped.undo_step(), None);
}

#[test]
fn clocks_start_with_the_first_move_gain_the_increment_and_end_the_game() {
    let mut waiting = table(timed(), PEOPLE, "");
    waiting.game.start_clock(at(0));
    assert!(!waiting.game.drop_flag(at(100)));

    let mut table = table(timed(), PEOPLE, "2222 1111");
    assert_eq!(seconds(&table), [60, 52]);
    assert!(!table.game.drop_flag(at(69)) && table.game.drop_flag(at(70)));
    assert_eq!(
        table.game.result(),
        Some((Outcome::Win(Player::O), Ending::Time))
    );
    table.game.seek(table.undo_step().unwrap());
    assert_eq!(seconds(&table), [60, 52]);
}

#[test]
fn every_step_of_a_game_is_saved_with_all_the_others_and_their_times() {
    let mut table = table(timed(), PEOPLE, "2222 1111 1211 3233 1112");
    table.game.stop_clock(at(45));
    let times = [[60, 60], [60, 60], [60, 52], [52, 52], [52, 44], [44, 39]];
    for saved_at in 0..=5 {
        table.game.seek(saved_at);
        assert_eq!(table.snapshot().position(), table.game.position());
        let mut reopened = reopened(&table);
        assert_eq!(reopened.game, table.game);
        for (step, time) in times.into_iter().enumerate() {
            reopened.game.seek(step);
            assert_eq!(seconds(&reopened), time, "step {step}, saved at {saved_at}");
        }
    }
}

#[test]
fn undone_moves_become_a_branch_once_another_program_has_played_others() {
    let mut table = table(Setup::default(), PEOPLE, "2222 1111 1211 3233");
    table.game.seek(1);
    let mut record = table.snapshot();
    record
        .play(parse_cell(Default::default(), "3333").unwrap())
        .unwrap();
    let table = Table::restore(&record);
    assert_eq!((table.game.last_step(), table.snapshot()), (2, record));
}

#[test]
fn playing_on_keeps_the_old_lines_comments_and_ending_with_that_line() {
    let mut table = Table::restore(
        &"[Termination \"adjourned\"] 2222 {good} 1111 {bad} 1-0"
            .parse()
            .unwrap(),
    );
    assert_eq!(table.snapshot().tag("Termination"), Some("adjourned"));
    table.game.seek(1);
    table
        .game
        .play(parse_cell(Default::default(), "3333").unwrap(), at(0))
        .unwrap();
    let record = table.snapshot();
    assert_eq!((record.tag("Termination"), record.outcome()), (None, None));
    let played = reopened(&table).as_played().record();
    assert_eq!(
        played,
        "[Termination \"adjourned\"] 2222 {good} 1111 {bad} (3333) 1-0"
            .parse()
            .unwrap()
    );
}

#[test]
fn a_rematch_swaps_sides_and_keeps_the_opening_and_the_score() {
    let opening = Record::from_moves(Board::default(), "1111 1123")
        .unwrap()
        .position()
        .moves()
        .to_vec();
    let mut first = table(Setup::default().with_opening(&opening).unwrap(), PEOPLE, "");
    first.game.forfeit(Player::O, Ending::Resignation, at(0));
    let second = reopened(&first.rematch());
    assert_eq!(
        second
            .info
            .players
            .seats
            .each_ref()
            .map(|seat| seat.name.as_str()),
        ["Bo", "Ada"]
    );
    assert_eq!(second.info.players.earlier.wins, [0, 1]);
    assert_eq!(
        (second.game.moves(), second.undo_step()),
        (&opening[..], None)
    );
}

fn names(table: &Table) -> [String; 2] {
    Player::BOTH.map(|side| table.player(side).full_name())
}

#[test]
fn the_second_format_holds_relay_and_the_side_that_was_chosen() {
    let record: Record = include_str!("../fixtures/game-v2.htac").parse().unwrap();
    let mut table = Table::restore(&record);
    assert_eq!(
        (names(&table), table.game.choice()),
        (
            ["Computer (level 3)", "Ada"].map(String::from),
            Some(Player::X)
        )
    );
    assert_eq!(
        (
            table.info.players.earlier.wins,
            table.snapshot().to_string().len()
        ),
        ([2, 0], record.to_string().len())
    );
    table.game.seek(0);
    assert_eq!(
        (names(&table), table.controller(Player::X)),
        (
            ["Ada", "Computer (level 3)"].map(String::from),
            Controller::Human
        )
    );
    assert_eq!(reopened(&table).game, table.game);
    assert_eq!(reopened(&table).info.players, table.info.players);
}

#[test]
fn taking_x_exchanges_names_clocks_and_the_score_and_undo_puts_them_back() {
    let mut table = table(timed().with_swap(true), PEOPLE, "1111");
    assert!(table.game.awaits_choice() && reopened(&table).game.awaits_choice());
    assert!(table.game.choose(Some(Player::X), at(7)));
    assert_eq!(
        (names(&table), seconds(&table), table.game.to_move()),
        (["Bo", "Ada"].map(String::from), [53, 60], Some(Player::O))
    );
    assert_eq!(
        (table.snapshot().tag("X"), table.snapshot().tag("Swap")),
        (Some("Bo"), Some("chose X"))
    );

    let mut resigned = reopened(&table);
    resigned.game.forfeit(Player::O, Ending::Resignation, at(7));
    let next = resigned.rematch();
    assert_eq!(
        (names(&next), next.info.players.earlier.wins),
        (["Bo", "Ada"].map(String::from), [1, 0])
    );

    assert!(table.game.choose(None, at(9)));
    assert_eq!(
        (names(&table), seconds(&table)),
        (["Ada", "Bo"].map(String::from), [60, 60])
    );
    table.game.choose(Some(Player::X), at(9));
    table.game.seek(0);
    table.game.play_on(at(9));
    assert_eq!(
        (table.game.choice(), table.snapshot().tag("X")),
        (None, Some("Ada"))
    );
}

#[test]
fn to_move_is_to_choose_o_and_there_is_no_choice_later() {
    let mut table = table(Setup::default().with_swap(true), PEOPLE, "1111 2222");
    assert!(!table.game.choose(Some(Player::X), at(0)));
    assert_eq!(
        (table.game.choice(), names(&table)),
        (Some(Player::O), ["Ada", "Bo"].map(String::from))
    );
}
