//! An evening for two: setting a game up, each player's aids, names, and the match.

use std::{collections::HashSet, fs};

use egui::{Event, Key, Modifiers, Pos2, Rect, vec2};
use hypertac::{
    app::Launch,
    engine::openings::fair_starts,
    game::{PlayerAids, Score, Table},
    modes::catalogue::RELAY,
    record::Record,
    rules::Player,
};

use crate::driver::{Driver, WIDE, game, new_home};

const WON: &str = "2222 1111 1211 3131 3233";

fn click_all(driver: &mut Driver, names: &[&str]) {
    for name in names {
        driver.click(name);
    }
}

/// Ann plays X, and Bo O.
fn begin(choices: &[&str]) -> Driver {
    let mut driver = Driver::new(Launch::default());
    driver.click("New game…");
    driver.type_into("X's name", "Ann");
    driver.type_into("O's name", "Bo");
    click_all(&mut driver, choices);
    driver.click("Start");
    driver.settle();
    driver
}

/// Ann has won the first game, and Bo is to begin the second.
fn in_a_match() -> Driver {
    let mut driver = begin(&[]);
    driver.play(WON);
    driver.click("Rematch");
    driver.settle();
    driver
}

#[test]
fn presets_players_and_the_clock_are_in_sight_and_the_rest_is_under_custom() {
    for size in [WIDE, vec2(380.0, 700.0)] {
        let mut driver = Driver::open(new_home(), Launch::default(), size, 1.0);
        driver.keys(&[Key::N]);
        let foot = driver.rect_of("Start").top();
        let body = Rect::from_min_max(Pos2::ZERO, Pos2::new(size.x, foot));
        for name in ["Relay", "Plain 3x3", "O: Computer", "Clock: 5 min"] {
            assert!(body.contains_rect(driver.rect_of(name)), "{name} at {size}");
        }
        assert!(!driver.shows("Width:") && !driver.shows("Fair start"));
        let tab = driver.rect_of("Game: Custom");
        click_all(&mut driver, &["Game: Custom", "Width: 5 wide"]);
        assert_eq!(driver.rect_of("Game: Custom"), tab);
        driver.click("Start");
        driver.keys(&[Key::N]);
        assert!(
            driver.shows("Width: 5 wide"),
            "a custom game opens on its own tab"
        );
    }
}

#[test]
fn aids_follow_the_person_through_a_relaunch_and_a_rematch() {
    let mut driver = begin(&["X's aids: Threats", "X's aids: Lines"]);
    driver.send(Event::PointerMoved(driver.centre("2222")));
    assert!(!driver.marks().threats && driver.marks().probe.is_none());
    driver.play("2222");
    driver.send(Event::PointerMoved(driver.centre("1111")));
    assert!(driver.marks().threats && driver.marks().probe.is_some());
    assert!(driver.shows("Threats are marked only on Bo's turns"));
    let text = fs::read_to_string(driver.path("current.htac")).unwrap();
    assert!(text.contains("[XAids \"none\"]") && !text.contains("OAids"));
    assert_eq!(
        driver.saved().tag("Format"),
        begin(&[]).saved().tag("Format")
    );

    let mut driver = driver.relaunch();
    driver.play("1111");
    assert!(!driver.marks().threats);
    driver.play("1211 3131 3233");
    driver.click("Rematch");
    assert!(driver.shows("Bo to move") && driver.marks().threats);
    assert_eq!(driver.saved().tag("OAids"), Some("none"));
}

#[test]
fn aids_and_names_follow_the_person_through_the_swap() {
    let mut driver = begin(&["Relay", "X's aids: Threats"]);
    driver.play("1321");
    driver.click("Play as X");
    let mut driver = driver.relaunch();
    assert!(driver.shows("Ann to move") && !driver.marks().threats);
    driver.play("2213");
    assert!(driver.marks().threats);
    driver.click("Moves and aids");
    assert!(driver.shows("Move 1: Ann 1321") && driver.shows("Move 1: Ann 2213"));
    let first = driver.mode().position().moves()[0];
    assert!(
        driver
            .mode()
            .describe_cell(first, driver.services())
            .starts_with("1321, Bo")
    );
}

#[test]
fn the_threats_switch_always_says_whether_anything_is_marked() {
    let mut driver = begin(&["X's aids: Threats", "O's aids: Threats"]).with_drawers();
    assert!(!driver.services().settings.show_threats && !driver.marks().threats);
    driver.click("Threats");
    assert!(driver.marks().threats);

    let mut driver = begin(&["O's aids: Threats"]).with_drawers();
    driver.click("Threats");
    assert!(!driver.marks().threats);
    driver.click("Threats");
    assert!(driver.marks().threats);
    driver.play("2222");
    assert!(!driver.marks().threats);

    // The form begins from what the switch has left them with.
    click_all(
        &mut driver,
        &["Threats", "New game…", "O's aids: Threats", "Start"],
    );
    let aids = Player::BOTH.map(|side| driver.table().player(side).aids.threats);
    assert_eq!(aids, [false, true]);
    assert!(driver.services().settings.show_threats);
}

#[test]
fn a_tag_of_aids_is_read_in_any_spelling_and_one_that_is_not_understood_is_kept() {
    let record: Record = "[XAids \"Threats , LINES\"] [OAids \"x-ray\"] 2222"
        .parse()
        .unwrap();
    let table = Table::open(&record);
    assert_eq!(
        Player::BOTH.map(|side| table.player(side).aids),
        [PlayerAids::ALL; 2]
    );
    assert_eq!(table.record().tag("OAids"), Some("x-ray"));
}

#[test]
fn reviews_replays_and_the_library_use_the_names() {
    let text = "[Board \"3x3\"] [X \"Ann\"] [O \"Bo\"] 22 21 11 33 13 12";
    let mut driver = Driver::new(game(text));
    driver.play("31");
    assert_eq!(
        driver.services().notices.announcement(),
        "Ann played 31. Ann wins."
    );
    driver.click("Review the game");
    driver.wait_until("the review", |it| {
        it.shows("Bo's move 1, 21, was the losing move")
    });
    assert!(driver.shows("allows Ann a win in 3") && driver.shows("Ann above, Bo below"));
    driver.click("Show it");
    assert!(driver.shows("Replay: Bo's move 1") && !driver.shows("O's") && !driver.shows("X's"));
    driver.keys_with(Modifiers::COMMAND, &[Key::L]);
    driver.wait_until("the list", |driver| driver.shows("Ann won"));
}

#[test]
fn a_match_goes_on_through_a_restart_another_game_and_a_change_of_sides() {
    let mut driver = in_a_match();
    driver.play("2222");
    driver.keys(&[Key::R]);
    assert!(driver.moves().is_empty() && driver.shows("Ann leads Bo by 1–0"));
    driver.play(WON);
    driver.keys(&[Key::R]);
    assert!(driver.shows("are level at 1–1") && driver.shows("Bo to move"));
    driver.settle();
    driver.play(WON);
    click_all(&mut driver, &["Another game…", "Change sides", "Start"]);
    let driver = driver.relaunch();
    assert!(driver.shows("Bo leads Ann by 2–1") && driver.shows("Ann to move"));
    assert_eq!(driver.table().game.setup().board(), RELAY.board());
}

#[test]
fn a_match_never_ends_without_a_word() {
    let ways: [fn(&mut Driver); 4] = [
        |it| click_all(it, &["New game…", "Match: Start from 0–0", "Start"]),
        |it| {
            click_all(it, &["New game…", "O: Computer"]);
            assert!(it.shows("That match ends here"));
            it.click("Start");
        },
        |it| click_all(it, &["Train", "Train: Ladder", "Play Scout"]),
        |it| it.send(Event::Paste("1111".into())),
    ];
    for way in ways {
        let mut driver = in_a_match();
        way(&mut driver);
        driver.harness.step();
        assert!(driver.shows("Ann leads Bo by 1–0. The match ends here."));
        assert_eq!(driver.table().info.players.earlier, Score::default());
    }
}

#[test]
fn a_rematch_by_key_needs_a_finished_game() {
    let mut driver = begin(&[]);
    driver.play("2222");
    driver.keys_with(Modifiers::SHIFT, &[Key::R]);
    assert_eq!(driver.moves(), "2222");
    driver.play("1111 1211 3131 3233");
    driver.keys_with(Modifiers::SHIFT, &[Key::R]);
    assert!(driver.shows("Bo to move") && driver.shows("Ann leads Bo by 1–0"));
}

#[test]
fn every_opening_is_dealt_before_any_comes_again_across_relaunches() {
    let mut driver = begin(&["Contest"]);
    let count = fair_starts(driver.table().game.setup().board()).len();
    let mut dealt = vec![driver.moves()];
    while dealt.len() < count + 2 {
        match dealt.len() % 6 {
            0 => driver = driver.relaunch(),
            3 => driver.keys(&[Key::N, Key::Escape]),
            _ => {}
        }
        if dealt.len() % 2 == 0 {
            driver.keys(&[Key::R]);
        } else {
            driver.keys(&[Key::N, Key::Enter]);
        }
        dealt.push(driver.moves());
    }
    assert_eq!(dealt[..count].iter().collect::<HashSet<_>>().len(), count);
    assert_eq!(dealt[count..], dealt[..2]);
}

#[test]
fn the_first_format_of_dealt_openings_is_read_and_a_damaged_one_is_set_aside() {
    let mut driver = Driver::new(Launch::default());
    fs::copy(
        "tests/fixtures/openings-v1.json",
        driver.path("openings.json"),
    )
    .unwrap();
    click_all(&mut driver, &["New game…", "Contest", "Start"]);
    for _ in 0..28 {
        driver.keys(&[Key::R]);
    }
    assert_eq!(driver.moves(), "2312 3212 2131 3131");

    fs::write(driver.path("openings.json"), "{").unwrap();
    driver.keys(&[Key::N, Key::Enter]);
    assert!(driver.shows("openings.damaged-1.json"));
    assert_eq!(driver.moves(), "3323 3331 3132 1231");
}

#[test]
fn rematches_play_each_opening_from_both_sides_and_then_take_another() {
    let mut driver = begin(&["Contest"]);
    driver.click("Moves and aids");
    let mut openings = Vec::new();
    for _ in 0..4 {
        openings.push(driver.moves());
        let cell = driver.mode().position().legal_moves().next().unwrap();
        driver.play(&driver.mode().cell_name(cell));
        click_all(&mut driver, &["Resign", "Resign the game", "Rematch"]);
    }
    assert_eq!((&openings[0], &openings[2]), (&openings[1], &openings[3]));
    assert_ne!(openings[0], openings[2]);
}
