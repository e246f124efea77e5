//! Games that start from a diagram.

use hypertac::rules::{Outcome, Player};

use super::{assert_refused, lines, moves, names, read};

#[test]
fn a_set_up_is_read_however_it_is_written() {
    for tags in [
        "[SetupX \"1111 2111\"] [SetupO \"2222\"]",
        "[setupx \"2111, 1111.\"] [SETUPO \" 2222 \"] [SetupTurn \"x\"] [SetupBoard \"\"]",
        "[SetupX \"(1,1,1,1) (2, 1, 1, 1)\"] [SetupO \"2,2,2,2\"]",
        "[Format \"1\"] [SetUp \"1\"] [SetupX “1111;2111”] [SetupO ２２２２]",
    ] {
        let record = read(&format!("{tags}\n3111"));
        let setup = record.position().setup().unwrap();
        assert_eq!(names(&record, &setup.x), "1111 2111", "{tags}");
        assert_eq!(names(&record, &setup.o), "2222", "{tags}");
        assert_eq!(record.outcome(), Some(Outcome::Win(Player::X)), "{tags}");
        assert!(record.to_string().starts_with("[Format \"3\"]"), "{tags}");
    }
}

#[test]
fn a_game_that_o_begins_may_be_numbered_in_any_one_way() {
    for text in [
        "2222 1111 1211",
        "1... 2222 2. 1111 1211",
        "1. 2222 1111 2. 1211",
        "1. 2222 2. 1111 3. 1211",
        "O: 2222 X: 1111 O: 1211",
        "Move,X,O\n1,,2222\n2,1111,1211",
    ] {
        let record = read(&format!("[SetupTurn \"O\"]\n{text}"));
        assert_eq!(moves(&record), "2222 1111 1211", "{text}");
        assert_eq!(record.position().to_move(), Some(Player::X));
        assert!(record.to_string().ends_with("1... 2222 2. 1111 1211 *\n"));
    }
    let record = read("[SetupTurn \"O\"] 1... 2222 (1... 3333) 2. 1111 (2. 1112)");
    assert_eq!(lines(&record), ["2222 1111", "2222 1112", "3333"]);
}

#[test]
fn an_empty_set_up_needs_no_new_format() {
    let record = read("[Format \"3\"] [SetupX \"\"] [SetupTurn \"X\"] 2222");
    assert_eq!(record, read("2222"));
    assert!(record.to_string().starts_with("[Format \"1\"]"));
}

#[test]
fn a_fault_in_a_set_up_is_refused_at_its_tag() {
    for (text, line, quoted, reason) in [
        ("[SetupX \"1111 4111\"]", 1, "4111", "off the board"),
        ("[SetupX \"1111 centre\"]", 1, "centre", "not a cell"),
        ("[SetupX \"111 222\"]", 1, "111", "put [Board \"3x3x3\"]"),
        ("[SetupX \"1111\"]\n[SetupO \"1111\"]", 2, "SetupO", "twice"),
        (
            "[Rules \"no-centre\"]\n[SetupO \"2222\"]",
            2,
            "SetupO",
            "banned",
        ),
        (
            "[Rules \"gravity\"]\n[SetupX \"1121\"]",
            2,
            "SetupX",
            "below it",
        ),
        ("[SetupTurn \"white\"]", 1, "white", "X or O"),
        (
            "[SetupX \"1111\"]\n[SetupBoard \"31\"]",
            2,
            "SetupBoard",
            "never send",
        ),
        ("[Rules \"relay\"]\n[SetupBoard \"41\"]", 2, "41", "z and w"),
        (
            "[Rules \"relay\"] [SetupBoard \"31\"]\n1111",
            2,
            "1111",
            "z=3 w=1",
        ),
        ("[SetupO \"2222\"]\n2222", 2, "2222", "occupied by O"),
        ("[SetupTurn \"O\"]\nX: 2222", 2, "2222", "it is O's turn"),
        ("[SetupX \"1111 2111 3111\"]\n0-1", 2, "0-1", "result 1-0"),
        (
            "[Board \"3x3\"]\n[SetupX \"11 21 31\"] [SetupO \"12 22 32\"]",
            2,
            "SetupX",
            "both sides",
        ),
    ] {
        assert_refused(text, line, quoted, reason);
    }
}
