//! A game's tree: no move is dropped, and the first result stands.

use hypertac::{
    game::{Ending, Game, GameId, Origin, Rated, Setup, Status, Table},
    record::{Record, parse_cell},
    rules::{Board, Cell, Outcome, Player},
};

use crate::table::{PEOPLE, at, reopened, seconds, table, timed};

const WON: &str = "2222 1111 1211 3131 3233";
const X_WINS: Option<(Outcome, Ending)> = Some((Outcome::Win(Player::X), Ending::Board));

fn cells(names: &str) -> Vec<Cell> {
    let cell = |name| parse_cell(Default::default(), name).unwrap();
    names.split_whitespace().map(cell).collect()
}

fn play_from(game: &mut Game, step: usize, names: &str) {
    game.seek(step);
    for cell in cells(names) {
        game.play(cell, at(100)).unwrap();
    }
}

fn open(text: &str) -> Table {
    Table::open(&text.parse().unwrap())
}

#[test]
fn another_move_from_an_earlier_position_makes_a_branch_with_its_clocks() {
    let mut table = table(timed(), PEOPLE, "2222 1111 1211 3233");
    table.game.stop_clock(at(30));
    play_from(&mut table.game, 2, "3333");
    assert!(!table.game.is_variation());

    let mut table = reopened(&table);
    let old = table.game.tree().find(&cells("2222 1111 1211")).unwrap();
    table.game.go_to(old, at(100));
    assert_eq!(table.game.moves(), cells("2222 1111 1211 3233"));
    assert_eq!((table.game.step(), seconds(&table)), (3, [52, 52]));
    assert_eq!(table.as_played().game.moves(), cells("2222 1111 3333"));
}

#[test]
fn no_clock_runs_in_a_branch_until_it_is_played_on() {
    let mut game = table(timed(), PEOPLE, "2222 1111 1211").game;
    play_from(&mut game, 2, "3333");
    game.go_to(game.tree().find(&cells("2222 1111 1211")).unwrap(), at(100));
    game.start_clock(at(100));
    assert_eq!((game.running(), game.is_variation()), (None, true));

    game.play_on(at(100));
    game.start_clock(at(100));
    assert_eq!(
        (game.running(), game.is_variation()),
        (Some(Player::O), false)
    );
}

#[test]
fn a_variation_that_ends_the_other_way_changes_neither_the_result_nor_the_match_score() {
    let mut table = table(Setup::default(), PEOPLE, WON);
    play_from(&mut table.game, 4, "1112 2121");
    let table = reopened(&table);
    assert_eq!(table.game.outcome(), Some(Outcome::Win(Player::O)));
    assert_eq!(table.game.first_result(), X_WINS);
    assert_eq!(table.as_played().record().position().moves(), cells(WON));
    assert_eq!(table.rematch().info.players.earlier.wins, [0, 1]);
}

#[test]
fn a_variation_that_repeats_the_ending_is_the_game_again() {
    let mut game = table(Setup::default(), PEOPLE, WON).game;
    play_from(&mut game, 3, "3131");
    assert!(game.is_variation());
    play_from(&mut game, 4, "3233");
    assert_eq!((game.is_variation(), game.result()), (false, X_WINS));
}

#[test]
fn an_earlier_copy_defers_to_one_that_has_finished() {
    let finished = table(Setup::default(), PEOPLE, WON).game;
    let mut earlier = table(Setup::default(), PEOPLE, "2222 1111 3333").game;
    earlier.defer_to(&finished);
    assert_eq!((earlier.result(), earlier.first_result()), (None, X_WINS));
    assert_eq!(earlier.as_played().moves(), cells(WON));
}

#[test]
fn a_game_from_a_diagram_knows_whose_turn_and_whose_clock_it_is() {
    let mut table = open(r#"[SetupX "2222 1111"] [SetupTurn "O"] [TimeControl "60+0"]"#);
    table.game.play(cells("3333")[0], at(0)).unwrap();
    table.game.start_clock(at(0));
    assert_eq!(table.game.running(), Some(Player::X));
    assert!(table.game.drop_flag(at(60)));
    let table = reopened(&table);
    assert_eq!(table.game.outcome(), Some(Outcome::Win(Player::O)));
    assert_eq!(table.game.position().piece_count(), 3);
}

#[test]
fn a_file_is_only_looked_at_and_gets_its_id_when_it_is_played_on() {
    let text = r#"[Event "Club"] [State "paused"] [X "Ann"] 2222"#;
    let mut tables = [open(text), open(text)];
    for table in &mut tables {
        assert_eq!((table.info.id, table.info.status), (None, Status::Viewing));
        table.take_over();
        assert_eq!(reopened(table).info, table.info);
        assert_eq!(table.info.origin, Origin::File);
    }
    assert_ne!(tables[0].info.id, tables[1].info.id);
}

#[test]
fn another_programs_id_and_tags_are_written_back_as_they_came() {
    let record: Record =
        r#"[id "club 7"] [State "Ohio"] [Round "3"] [Room "Hall"] [rated "YES"] 2222"#
            .parse()
            .unwrap();
    let mut table = Table::open(&record);
    table.take_over();
    assert_eq!(table.info.id, Some(GameId::of_text("club 7")));
    assert_eq!(table.info.rated, Rated::Yes);
    assert_eq!(table.record(), record);
}

#[test]
fn whatever_is_done_to_a_game_it_saves_whole_and_keeps_every_move_and_its_first_result() {
    let mut variations = 0;
    for seed in 0..60 {
        let mut random = fastrand::Rng::with_seed(seed);
        let board = Board::classic("3x3".parse().unwrap());
        let clock = "600+2".parse().ok().filter(|_| random.bool());
        let setup = Setup::new(board).with_clock(clock).with_swap(random.bool());
        let mut table = Table::between_people(setup);
        let mut lines: Vec<Vec<Cell>> = Vec::new();
        let mut first = None;
        for second in 0..60 {
            act(&mut table.game, &mut random, second);
            table.game.start_clock(at(second));
            table.game.stop_clock(at(second + 1));

            let read = reopened(&table);
            let facts = |table: &Table| {
                let mut game = table.game.clone();
                let played = game.as_played();
                game.seek(usize::MAX);
                let line = |it: &Game| (it.moves().to_vec(), it.result(), it.choice(), it.clocks());
                (
                    table.game.step(),
                    line(&game),
                    line(&played),
                    table.info.clone(),
                )
            };
            assert_eq!(facts(&read), facts(&table), "seed {seed}, step {second}");

            lines.push(table.game.moves().to_vec());
            assert!(lines.iter().all(|it| read.game.tree().find(it).is_some()));
            let played = read.game.as_played();
            let ending = played.result().map(|it| (it, played.moves().to_vec()));
            assert!(first.is_none() || first == ending, "seed {seed}");
            first = ending;
            variations += usize::from(table.game.is_variation());
            if random.bool() {
                table = read;
            }
        }
    }
    assert!(
        variations > 1000,
        "only {variations} steps were in a variation"
    );
}

fn act(game: &mut Game, random: &mut fastrand::Rng, second: u64) {
    let now = at(second);
    match random.u8(..16) {
        0..8 => {
            let legal: Vec<Cell> = game.position().legal_moves().collect();
            if let Some(cell) = random.choice(legal) {
                _ = game.play(cell, now);
            }
        }
        8..10 => game.seek(random.usize(..=game.last_step())),
        10..12 => game.go_to(random.choice(game.tree().nodes()).unwrap(), now),
        12 => game.play_on(now),
        13 => _ = game.choose(random.choice(Player::BOTH), now),
        14 => game.return_to_game(now),
        _ => game.forfeit(Player::X, Ending::Resignation, now),
    }
}
