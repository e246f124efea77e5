//! The study board: branches, notes, the engine's lines and the known moves.

use egui::{Event, Key, Modifiers, MouseWheelUnit, PointerButton, vec2};
use egui_kittest::kittest::Queryable;
use hypertac::{
    app::Launch,
    modes::{Dialog, FileAction, Mode, forms::LibraryFilter, study::StudyBoard},
    record::{Record, cell_name},
};

use crate::driver::{Driver, game, move_names, new_home};

pub const SCORE_FOUR: &str = "[Board \"4x4x4\"]\n[Rules \"gravity\"]\n";

pub fn studying(text: &str) -> Driver {
    let mut driver = Driver::new(game(text));
    driver.keys(&[Key::B]);
    driver
}

pub fn board(driver: &Driver) -> &StudyBoard {
    let Mode::Study(board) = driver.mode() else {
        panic!("no study is open")
    };
    board
}

pub fn shown(driver: &Driver) -> String {
    move_names(&Record::new(driver.mode().position().clone()))
}

pub fn tree(driver: &Driver) -> String {
    let text = driver.mode().record().to_string();
    text.split_once("\n\n").unwrap().1.trim().replace('\n', " ")
}

pub fn click_containing(driver: &mut Driver, text: &str) {
    driver.harness.run_steps(4);
    let mut found = driver.harness.query_all_by_label_contains(text);
    found.next().expect(text).click();
    drop(found);
    driver.harness.run_steps(4);
}

fn wheel(driver: &mut Driver, lines: f32, modifiers: Modifiers) {
    driver.send(Event::MouseWheel {
        unit: MouseWheelUnit::Line,
        delta: vec2(0.0, lines),
        phase: egui::TouchPhase::Move,
        source: egui::MouseWheelSource::Trackpad,
        modifiers,
    });
    driver.harness.step();
}

#[test]
fn either_side_is_played_and_the_keys_and_the_wheel_walk_the_tree() {
    let mut driver = studying("[OPlayer \"computer:3\"] 2222 1111 1211");
    driver.keys(&[Key::ArrowLeft, Key::ArrowLeft]);
    driver.play("1112 3333");
    assert_eq!(tree(&driver), "1. 2222 1111 (1... 1112 2. 3333) 2. 1211 *");

    for (key, moves) in [
        (Key::ArrowUp, "2222 1111"),
        (Key::ArrowDown, "2222 1112"),
        (Key::ArrowDown, "2222 1112"),
        (Key::PageDown, "2222 1112 3333"),
        (Key::PageUp, ""),
        (Key::ArrowRight, "2222"),
    ] {
        driver.keys(&[key]);
        assert_eq!(shown(&driver), moves, "{key:?}");
    }
    let zoom = driver.projection().piece_radius;
    wheel(&mut driver, -1.0, Modifiers::NONE);
    assert_eq!(shown(&driver), "2222 1111");
    assert_eq!(driver.projection().piece_radius, zoom);
    wheel(&mut driver, 1.0, Modifiers::COMMAND);
    driver.pass(1);
    assert_eq!(shown(&driver), "2222 1111");
    assert!(driver.projection().piece_radius > zoom);

    driver.click("Branch move 2: X 3333");
    wheel(&mut driver, 1.0, Modifiers::NONE);
    assert_eq!(shown(&driver), "2222 1112");
    // The game is as it was.
    assert_eq!(driver.saved().tree().nodes().len(), 4);
}

#[test]
fn a_deleted_branch_stays_deleted_and_undo_brings_it_back() {
    let mut driver = studying("2222 1111 (1112 3333) 1211");
    driver.click("Branch move 1: O 1112");
    driver.click("Main line");
    assert_eq!(tree(&driver), "1. 2222 1112 (1... 1111 2. 1211) 2. 3333 *");
    driver.click("Delete");
    assert_eq!(
        (&*tree(&driver), &*shown(&driver)),
        ("1. 2222 1111 2. 1211 *", "2222")
    );
    driver.click("Undo");
    assert_eq!(shown(&driver), "2222 1112");
    assert_eq!(driver.library(), ["2222 1112 3333"]);
    driver.click("Redo");

    // The same game leads to the same study.
    driver.click("Leave the study");
    driver.keys(&[Key::B]);
    assert_eq!(tree(&driver), "1. 2222 1111 2. 1211 *");
    assert_eq!(driver.library().len(), 1);
}

#[test]
fn notes_marks_and_drawings_outlast_a_kill_and_open_in_another_program() {
    let mut driver = studying("2222 1111");
    driver.type_into("Title", "Corners");
    driver.type_into("Note", "b1 {é} [%csl G1111] 22");
    driver.keys(&[Key::B, Key::ArrowLeft]);
    driver.click("Mark: ?!");
    driver.drag(
        &[driver.centre("3333")],
        PointerButton::Secondary,
        Modifiers::NONE,
    );
    driver.click("Tool: Line");
    driver.click("Ink: Red");
    driver.play("1111 3111");
    let expected =
        "1. 2222 1111?! {b1 {é&#125; &#91;%csl G1111] 22} {[%csl G3333]} {[%cal R1111-3111]} *";
    assert_eq!(tree(&driver), expected);
    let file = driver.mode().record().to_string();

    let driver = driver.relaunch();
    assert_eq!((&*tree(&driver), &*shown(&driver)), (expected, "2222 1111"));
    let elsewhere = Driver::new(game(&file));
    assert!(elsewhere.holds("b1 {é} [%csl G1111] 22") && elsewhere.holds("Corners"));
    assert_eq!(elsewhere.marks().drawings.len(), 2);
}

#[test]
fn looking_adds_nothing_to_the_library_and_a_study_is_found_there_by_its_title() {
    let mut driver = studying("2222 1111 1211 3131 3233");
    driver.keys(&[Key::ArrowLeft]);
    let mut driver = driver.relaunch();
    assert_eq!(shown(&driver), "2222 1111 1211 3131");
    assert_eq!(driver.library().len(), 0);

    driver.type_into("Title", "A quick win");
    driver.click("Leave the study");
    driver.perform(Dialog::Library(LibraryFilter::default()));
    driver.type_into("Player", "quick");
    driver.click("Open Study: A quick win");
    assert_eq!(board(&driver).notebook.study().title(), "A quick win");
}

#[test]
fn two_windows_on_one_study_lose_nothing() {
    let text = "2222 1111 1211 3131 3233";
    let mut first = studying(text);
    let mut second = Driver::open(first.home.clone(), game(text), crate::driver::WIDE, 1.0);
    second.keys(&[Key::B]);
    first.type_into("Note", "one");
    second.type_into("Note", "two");
    second.send(Event::Text("!".into()));
    assert!(second.shows("goes on as a copy"));
    let files = std::fs::read_dir(first.path("games")).unwrap();
    let texts: Vec<String> = files
        .map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap())
        .collect();
    assert_eq!(texts.iter().filter(|it| it.contains("study")).count(), 2);
    assert!(texts.concat().contains("{one}") && texts.concat().contains("{two!}"));
}

#[test]
fn a_best_line_plays_out_as_ghosts_and_becomes_a_branch_in_one_step() {
    let mut driver = studying("1111");
    driver.wait_until("the lines", |it| {
        it.shows("These results are proven") && !board(it).lines.is_thinking()
    });
    let line = board(&driver).lines.best().unwrap().lines[0].moves.clone();
    let row = driver
        .harness
        .get_by_label_contains("Line: 2222, O wins in 5")
        .rect();
    driver.send(Event::PointerMoved(row.center()));
    driver.harness.step();
    assert_eq!(driver.marks().ghosts.len(), 1);
    driver.pass(4);
    let ghosts: Vec<_> = driver
        .marks()
        .ghosts
        .iter()
        .map(|&(cell, _)| cell)
        .collect();
    assert_eq!(ghosts, line);
    assert_eq!(shown(&driver), "1111");

    driver.click("Add line 1 as a branch");
    assert_eq!(shown(&driver), "1111 2222");
    assert!(tree(&driver).ends_with("0-1"));
    driver.click("Undo");
    assert_eq!(tree(&driver), "1. 1111 *");
}

#[test]
fn a_reviews_better_move_becomes_a_branch_from_the_game_and_in_the_study() {
    let text = "[Board \"3x3\"] 22 21 11 33 13 12 31";
    let mut driver = Driver::new(game(text));
    driver.click("Review the game");
    driver.wait_until("the review", |it| it.shows("Add it to a study"));
    driver.click("Add it to a study");
    let from_game = tree(&driver);
    assert!(
        from_game.starts_with("1. 22 21?? {") && from_game.contains("(1... "),
        "{from_game}"
    );

    let mut driver = studying(text);
    driver.click("Review the main line");
    driver.wait_until("the review", |it| it.shows("A losing move"));
    let plot = driver.rect_of("Plot of who stood better");
    driver.click_at(plot.left_center() + vec2(2.0, 0.0));
    driver.harness.run_steps(3);
    assert_eq!(shown(&driver), "");
    driver.click("Add the better line at ply 2");
    assert_eq!(tree(&driver), from_game);
}

#[test]
fn known_moves_join_the_book_and_the_library_and_follow_an_import() {
    let mut driver = studying(SCORE_FOUR);
    assert!(driver.shows("Known: 111 or 3 alike") && driver.shows("The book's guess"));
    let games = ["111 221 1-0", "441 331 0-1", "411 141 1-0", "221 111 1-0"];
    let games: String = games.map(|it| format!("{SCORE_FOUR}{it}\n\n")).concat();
    driver.perform(FileAction::Paste(games));
    driver.click("Import all 4");
    driver.click("Close");
    assert!(driver.shows("3 games, X 67%") && driver.shows("1 game, X 100%"));
    click_containing(&mut driver, "Known: 111");
    assert_eq!(shown(&driver), "111");
    assert!(driver.shows("2 games, O 50%"));
}

#[test]
fn a_published_game_pasted_by_its_columns_stays_on_the_study_board() {
    let mut driver = studying(SCORE_FOUR);
    driver.perform(FileAction::Paste("0 15 3 12 0".into()));
    let position = board(&driver).notebook.position();
    let last = cell_name(position.board().shape(), position.moves()[4]);
    assert_eq!(last, "112");
}

#[test]
fn every_part_is_within_reach_on_a_phone() {
    for size in crate::in_view::PHONES {
        let mut driver = Driver::open(new_home(), game("2222 1111"), size, 1.0);
        driver.keys(&[Key::B]);
        let screen = egui::Rect::from_min_size(egui::Pos2::ZERO, size);
        for (tab, first) in [
            ("Moves", "Move 1: X 2222"),
            ("Note", "Mark: !!"),
            ("Lines", "Add line 1 as a branch"),
            ("Book", "X is proven to win from here."),
            ("More", "Leave the study"),
        ] {
            driver.click(&format!("Study: {tab}"));
            driver.wait_until(first, |it| it.shows(first));
            for name in [first, "Previous move", "Study: More"] {
                let rect = driver.rect_of(name);
                assert!(screen.contains_rect(rect), "{name} at {size}: {rect}");
            }
        }
    }
    assert!(!Driver::new(Launch::default()).shows("Study"));
}

#[test]
fn a_pasted_game_keeps_its_study_when_it_is_played_on() {
    let mut driver = studying("[Board \"4x4x4\"] 111 222 333");
    driver.type_into("Note", "Too slow");
    driver.click("Leave the study");
    driver.play("444 414");
    let mut driver = driver.relaunch();
    driver.keys(&[Key::B]);
    assert_eq!(tree(&driver), "1. 111 222 2. 333 {Too slow} 444 3. 414 *");
}

#[test]
fn a_note_that_is_too_long_is_refused_and_not_cut() {
    let mut driver = studying("2222");
    driver.type_into("Note", "Kept");
    driver.send(Event::Paste("long ".repeat(4_001)));
    driver.harness.run_steps(3);
    assert!(driver.shows("A note holds at most 20,000 characters"));
    assert_eq!(tree(&driver), "1. 2222 {Kept} *");
}

#[test]
fn a_note_keeps_the_keyboard_when_a_phone_is_turned() {
    let mut driver = Driver::open(new_home(), game("2222"), vec2(360.0, 640.0), 1.0);
    driver.keys(&[Key::B]);
    driver.click("Study: Note");
    driver.type_into("Note", "On a");
    driver.harness.set_size(vec2(640.0, 360.0));
    driver.harness.run_steps(4);
    driver.send(Event::Text(" phone".to_owned()));
    driver.harness.run_steps(3);
    assert_eq!(tree(&driver), "1. 2222 {On a phone} *");
}

#[test]
fn a_study_that_was_deleted_does_not_claim_to_be_in_the_library() {
    let mut driver = studying("2222");
    driver.play("1111");
    assert!(driver.shows("In your library"));
    driver.perform(Dialog::Library(LibraryFilter::default()));
    driver.wait_until("its row", |it| it.shows("Study: 2222 1111"));
    std::fs::remove_dir_all(driver.path("games")).unwrap();
    driver.keys(&[Key::Escape]);
    driver.wait_until("the truth", |it| it.shows("A change adds it"));
}
