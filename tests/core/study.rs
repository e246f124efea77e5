//! Studies: notes and marks in files, branches, the library's copy, and the library's moves.

use hypertac::{
    game::{Study, Table},
    protocol::{BadPosition, find_position, position_word},
    record::{
        Mark, NodeId, Record, cell_name,
        note::{Drawing, Ink, Note},
        parse_cell,
    },
    rules::{Cell, Position},
    store::{
        library,
        played_moves::{PlayedMoves, plays_in},
        studies::{self, Filing},
    },
    system::disk::Folders,
};
use jiff::Timestamp;
use proptest::{prelude::*, test_runner::RngSeed};

const SCORE_FOUR: &str = "[Board \"4x4x4\"]\n[Rules \"gravity\"]\n";

fn table(text: &str) -> Table {
    Table::open(&text.parse().unwrap())
}

fn study(text: &str) -> Study {
    Study::of(&table(text))
}

fn reopened(study: &Study) -> Study {
    let (text, fits) = study.to_text();
    fits.unwrap();
    Study::of(&Table::open(&Record::from_bytes(text.as_bytes()).unwrap()))
}

fn cells(study: &Study, names: &str) -> Vec<Cell> {
    let shape = study.start().board().shape();
    let names = names.split_whitespace();
    names.map(|it| parse_cell(shape, it).unwrap()).collect()
}

fn node(study: &Study, names: &str) -> NodeId {
    study.tree().find(&cells(study, names)).unwrap()
}

fn move_text(study: &Study) -> String {
    let text = study.record().to_string();
    text.split_once("\n\n").unwrap().1.trim().replace('\n', " ")
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_note_comes_back_as_it_was_written(
        text in r#"(\PC|[{}()\[\]%&#;"\\ \n\r\t\x00\x1a\x{85}\x{2028}\x{feff}]|\[%csl G2222\]|\[%clocks 1/2\]|\[%result 1-0\]|&#125;|\n\n\[X "a"\]|1-0){0,12}"#,
    ) {
        let mut study = study("2222 1111 (1112) 1211");
        for place in ["", "2222", "2222 1112", "2222 1111 1211"] {
            study.annotate(node(&study, place)).note.text.clone_from(&text);
        }
        prop_assert_eq!(reopened(&study), study);
    }
}

#[test]
fn marks_are_read_however_they_are_written_and_a_game_keeps_them() {
    for text in [
        "1. 2222! 1111?? (1... 1112!?) 2. 1211?! 3131 3. 3233!!",
        "1. 2222 $1 1111 $4 (1... 1112 $5) 2. 1211$6 3131 $14 3. 3233#!!!",
        "(2,2,2,2)! (1,1,1,1) ?? (1... 1112!?) (1,2,1,1)?! (3,1,3,1) (3,2,3,3)!!",
    ] {
        let written = table(text).record().to_string();
        let expected = "1. 2222! 1111?? (1... 1112!?) 2. 1211?! 3131 3. 3233!! 1-0";
        assert!(written.contains(expected), "{written}");
    }
    let columns = study(&format!("{SCORE_FOUR}a1! d4?"));
    assert_eq!(move_text(&columns), "1. 111! 441? *");
}

#[test]
fn drawings_are_read_from_among_words_and_unknown_commands_are_kept() {
    let comments = ["so [%csl G2222, R1111] then [%eval 0.3] [%cal Y1111-3333] [%csl Ge4]".into()];
    let study = study("2222 1111");
    let note = Note::read(study.start().board().shape(), &comments);
    assert_eq!(note.text, "so then");
    let [centre, corner, far] = cells(&study, "2222 1111 3333")[..] else {
        unreachable!()
    };
    let drawings = [
        ([centre; 2], Ink::Green),
        ([corner; 2], Ink::Red),
        ([corner, far], Ink::Yellow),
    ];
    assert_eq!(
        note.drawings,
        drawings.map(|(ends, ink)| Drawing { ends, ink })
    );
    assert_eq!(note.commands, ["eval 0.3", "csl Ge4"]);
}

#[test]
fn the_fixture_opens_whole() {
    let text = include_str!("../fixtures/study-v1.htac");
    let study = study(text);
    assert_eq!(study.title(), "Where it was lost");
    let annotation = &study.tree()[node(&study, "111 441 411")];
    assert_eq!(annotation.mark, Some(Mark::Dubious));
    assert_eq!(annotation.note.text, "Too early {really}.\n四目 [%sic]");
    assert_eq!(annotation.note.drawings.len(), 2);
    assert_eq!(study.to_text().0, text);
}

#[test]
fn a_resignation_stays_with_its_move_whatever_becomes_of_the_main_line() {
    let mut study = study("[Termination \"time forfeit\"] 2222 1111 (1112 1113) 1211 0-1");
    let end = node(&study, "2222 1111 1211");
    study.add_line(end, &cells(&study, "3233"));
    assert_eq!(study.end(), end);
    assert_eq!(reopened(&study), study);

    study.make_main_line(node(&study, "2222 1112"));
    assert_eq!(study.record().outcome(), None);
    assert_eq!(study.record().tag("Termination"), None);
    let mut study = reopened(&study);
    study.promote(node(&study, "2222 1111 1211"));
    assert!(move_text(&study).ends_with("0-1"));
    assert_eq!(study.record().tag("Termination"), Some("time forfeit"));
}

#[test]
fn a_branch_is_promoted_one_place_and_deleted_with_all_that_follows() {
    let mut study = study("2222 1111 (1112 1113! {a}) (1121 3333) 1211");
    study.promote(node(&study, "2222 1121 3333"));
    assert_eq!(
        move_text(&study),
        "1. 2222 1111 (1... 1121 2. 3333) (1... 1112 2. 1113! {a}) 2. 1211 *"
    );
    study.delete(node(&study, "2222 1111"));
    assert_eq!(
        move_text(&study),
        "1. 2222 1121 (1... 1112 2. 1113! {a}) 2. 3333 *"
    );
}

#[test]
fn a_study_is_not_its_game_and_claims_no_room_rating_or_clock() {
    let tags =
        "[Id \"a\"] [X \"Ann\"] [Room \"r\"] [Round \"1\"] [Rated \"yes\"] [TimeControl \"60+0\"]";
    let game = table(&format!("{tags} 2222 1111 1-0"));
    let record = Study::of(&game).record();
    let names: Vec<&str> = record.tags().map(|(name, _)| name).collect();
    assert_eq!(names, ["X", "Origin", "Id"]);
    assert_ne!(Table::open(&record).key(), game.key());
}

#[test]
fn the_librarys_copy_is_replaced_only_by_a_window_that_has_seen_all_of_it() {
    let home = tempfile::tempdir().unwrap();
    let (storage, now) = (Folders::under(home.path()), Timestamp::UNIX_EPOCH);
    let original = study("2222 1111 (1112) 1211");
    let (mut first, mut second) = (Filing::new(&original), Filing::new(&original));

    let mut pruned = original.clone();
    first.save(&storage, &pruned, now).unwrap();
    pruned.delete(node(&pruned, "2222 1112"));
    pruned.annotate(NodeId::ROOT).note.text = "mine".into();
    first.save(&storage, &pruned, now).unwrap();
    assert_eq!(studies::load(&storage, original.id()), Some(pruned.clone()));

    let mut other = original.clone();
    other.annotate(NodeId::ROOT).note.text = "theirs".into();
    second.save(&storage, &other, now).unwrap();
    assert_eq!(library::list(&storage).len(), 2);
    assert_eq!(studies::load(&storage, original.id()), Some(pruned));
    let copy = studies::load(&storage, second.id()).unwrap();
    assert_eq!(copy.tree(), other.tree());
}

#[test]
fn the_librarys_games_are_counted_turned_mirrored_and_transposed() {
    let mut played = PlayedMoves::default();
    for game in [
        "111 221 411 331 1-0",
        "441 331 141 221 0-1",
        "411 221 111 321 1/2-1/2",
        "[Origin \"study\"] 111 221 411 331 1-0",
    ] {
        played.add(&plays_in(&table(&format!("{SCORE_FOUR}{game}"))).unwrap());
    }
    assert_eq!(plays_in(&table(&format!("{SCORE_FOUR}111 221"))), None);

    let results = |text: &str| -> Vec<String> {
        let position = table(text).game.position().clone();
        let shape = position.board().shape();
        let tallies = shape.cells().zip(played.results(&position));
        let seen = tallies.filter(|(_, tally)| tally.games() > 0);
        seen.map(|(cell, it)| {
            format!(
                "{} +{} ={} -{}",
                cell_name(shape, cell),
                it.wins,
                it.draws,
                it.losses
            )
        })
        .collect()
    };
    // O is to move, so X's win is a loss.
    let expected = ["321 +0 =1 -0", "331 +1 =0 -1"];
    assert_eq!(results(&format!("{SCORE_FOUR}111 221 411")), expected);
    let mirrored = ["221 +0 =1 -0", "231 +1 =0 -1"];
    assert_eq!(results(&format!("{SCORE_FOUR}411 321 111")), mirrored);
    assert_eq!(results("[Board \"4x4x4\"] 111 221 411"), [""; 0]);
}

#[test]
fn a_shared_position_survives_mail_and_damage_is_named() {
    let text = "[Rules \"relay\"] [SetupX \"1111\"] [SetupO \"2222 3131\"] [SetupTurn \"O\"] 1211";
    let position = table(text).game.position().clone();
    let word = position_word(&position);
    let (head, tail) = word.split_at(20);
    let mailed = format!(
        "Try this!\n> https://example.org/#{head}\n> {}.",
        tail.to_uppercase()
    );
    let found: Position = find_position(&mailed).unwrap().unwrap();
    assert_eq!(
        (found.board(), found.diagram()),
        (position.board(), position.diagram())
    );

    assert_eq!(find_position(head), Some(Err(BadPosition::Damaged)));
    assert_eq!(find_position("htacp2aaaa"), Some(Err(BadPosition::Newer)));
    assert_eq!(find_position("1. 2222 1111"), None);
}

#[test]
fn the_fixture_of_a_shared_position_opens() {
    let position = find_position(include_str!("../fixtures/position-v1.txt"));
    let expected = table(&format!("{SCORE_FOUR}111 441 211 431 311"))
        .game
        .position()
        .diagram();
    assert_eq!(position.unwrap().unwrap().diagram(), expected);
}
