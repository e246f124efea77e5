//! A file of each format opens whole, and is written back unchanged.

use hypertac::rules::{Outcome, Player};

use super::{lines, moves, names, read};

#[test]
fn format_1() {
    let text = include_str!("../../fixtures/game-v1.htac");
    let record = read(text);
    assert_eq!(moves(&record), "2222 1111 1211 3233");
    assert_eq!(record.tag("x"), Some("Zoë \"Z\" [O'Hara]"));
    assert_eq!(record.outcome(), Some(Outcome::Win(Player::O)));
    assert!(record.comments_after(1).eq(["the centre"]));
    assert_eq!(record.to_string(), text);
}

#[test]
fn format_1_with_a_variation_that_was_saved_as_a_comment() {
    let text = "[Format \"1\"]\n[Board \"3x3x3x3\"]\n[Rules \"classic\"]\n[Result \"*\"]\n\n\
                1. 2222 1111 {(1... 1112 or so (1... 1113) 2. 1211)} 2. 1211 *\n";
    let record = read(text);
    assert_eq!(lines(&record), ["2222 1111 1211"]);
    assert_eq!(record.to_string(), text);
}

#[test]
fn format_2() {
    let text = include_str!("../../fixtures/game-v2.htac");
    let record = read(text);
    assert_eq!(record.position().board().rules().to_string(), "relay");
    assert_eq!(moves(&record), "3212 1332 2213");
    assert_eq!(record.to_string(), text);
}

#[test]
fn format_3() {
    let text = include_str!("../../fixtures/game-v3.htac");
    let record = read(text);
    let setup = record.position().setup().unwrap();
    let shape = record.position().board().shape();
    assert_eq!(names(&record, &setup.x), "1111 2111 3212");
    assert_eq!(names(&record, &setup.o), "2222");
    assert_eq!(setup.to_move, Player::O);
    assert_eq!(setup.flat, shape.flat_at(2, 1));
    assert_eq!(moves(&record), "1332 2213");
    assert_eq!(lines(&record), ["1332 2213 3322", "1132 3111"]);
    assert!(record.comments_after(2).eq(["[%clocks 58.5/60.0]"]));
    assert_eq!(record.to_string(), text);
}
