//! `hypertac show`, and how commands fail.

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::{Value, json};

fn show(args: &[&str], input: &str) -> String {
    let output = cargo_bin_cmd!()
        .arg("show")
        .args(args)
        .write_stdin(input)
        .assert()
        .success();
    String::from_utf8(output.get_output().stdout.clone()).unwrap()
}

#[test]
fn show_json_has_the_promised_fields() {
    let shown: Value =
        serde_json::from_str(&show(&["-", "--json"], "1. 2222 1111 2. 1211 3131 3. 3233")).unwrap();
    let expected = json!({
        "board": "3x3x3x3",
        "rules": "classic",
        "setup": { "X": [], "O": [] },
        "moves": ["2222", "1111", "1211", "3131", "3233"],
        "variations": [],
        "to_move": null,
        "result": "X",
        "line_count": 272,
        "lines": { "X": [["1211", "2222", "3233"]], "O": [] },
        "legal_moves": [],
    });
    assert_eq!(shown, expected);
}

#[test]
fn show_prints_slices_with_their_coordinates() {
    let expected = "\
3x3x3, classic,no-centre

     z=1       z=2       z=3
y=3  . . .     . . .     . O .
y=2  . . .     . # .     . . .
y=1  X . .     . . .     . . .
  x= 1 2 3     1 2 3     1 2 3

Last move: 233
X to move.
";
    let args = ["--board=3^3", "--rules=no-center", "--moves=111 233"];
    assert_eq!(show(&args, ""), expected);
}

#[test]
fn show_json_gives_the_set_up_and_every_variation() {
    let text = show(&["-", "--json"], include_str!("../fixtures/game-v3.htac"));
    let shown: Value = serde_json::from_str(&text).unwrap();
    let setup = json!({ "X": ["1111", "2111", "3212"], "O": ["2222"] });
    assert_eq!(shown["setup"], setup);
    assert_eq!(shown["moves"], json!(["1332", "2213"]));
    let variations = json!([["1332", "2213", "3322"], ["1132", "3111"]]);
    assert_eq!(shown["variations"], variations);
    assert_eq!(shown["to_move"], "O");
}

#[test]
fn show_draws_a_set_up_and_says_whose_turn_it_is() {
    let file = r#"[Board "3x3"] [SetupX "11 21"] [SetupO "33"] [SetupTurn "O"]"#;
    let expected = "\
3x3, classic

y=3  . . O
y=2  . . .
y=1  X X .
  x= 1 2 3

Set up for X: 11 21
Set up for O: 33
O to move.
";
    assert_eq!(show(&["-"], file), expected);
}

#[test]
fn columns_that_can_be_read_in_two_ways_need_the_option() {
    let game = ["--board", "4x4x4", "--rules", "gravity", "--moves", "5 6"];
    let run = cargo_bin_cmd!().arg("show").args(game).assert().failure();
    let message = String::from_utf8_lossy(&run.get_output().stderr);
    assert!(
        message.contains("columns from 0 (221 321), or columns from 1 (121 221)"),
        "{message}"
    );
    assert!(message.contains("--columns 0 or --columns 1"), "{message}");
    let shown = show(&[&game[..], &["--columns", "1"]].concat(), "");
    assert!(shown.contains("Last move: 221"), "{shown}");
}

#[test]
fn a_files_games_are_listed_past_a_bad_one() {
    let file = "[X \"Ada\"] 1111 1112 0-1\n1111 1111 *\n[Board \"3x3\"]\n22 *\n";
    let run = cargo_bin_cmd!()
        .args(["list", "-"])
        .write_stdin(file)
        .assert();
    run.failure().stdout(
        "1\tAda\t?\t?\t3x3x3x3\tclassic\t2\t0-1\n\
         2\tnot read: game 2, line 2, at '1111': that cell is already occupied by X\n\
         3\t?\t?\t?\t3x3\tclassic\t1\t*\n",
    );
}

#[test]
fn one_of_several_games_must_be_chosen() {
    let file = "1111 1112 0-1\n[Board \"3x3\"]\n22 *\n";
    assert!(show(&["-", "--game", "1"], file).ends_with("Last move: 1112\nO wins.\n"));
    assert!(show(&["-", "--game", "2"], file).ends_with("Last move: 22\nO to move.\n"));
    for (args, cause) in [
        (&["show", "-"][..], "2 games; choose one with --game N"),
        (&["show", "-", "--game", "3"], "the last is game 2"),
        (&["show", "-", "--game", "0"], "--game"),
        (&["show", "--game", "1"], "GAME"),
        (
            &["show", "--moves", "2222", "--game", "1"],
            "cannot be used with",
        ),
    ] {
        let run = cargo_bin_cmd!()
            .args(args)
            .write_stdin(file)
            .assert()
            .failure();
        let message = String::from_utf8_lossy(&run.get_output().stderr);
        assert!(message.contains(cause), "{args:?}: {message}");
    }
}

#[test]
fn errors_name_their_cause_on_standard_error() {
    for (args, cause) in [
        (&["show", "missing.htac"][..], "missing.htac"),
        (&["show", "--moves", "2222 2222"], "occupied"),
        (&["show", "--moves", "hello"], "hello"),
        (&["show", "--board", "7x7"], "3 to 5"),
        (
            &["show", "--board", "4x4", "--rules", "no-centre"],
            "odd width",
        ),
        (
            &["show", "game.htac", "--moves", "2222"],
            "cannot be used with",
        ),
        #[cfg(unix)]
        (&["show", "/dev/zero"], "32 MiB"),
        #[cfg(feature = "gui")]
        (&["render", "--out", "x.jpg"], ".png, .svg or .gif"),
        #[cfg(feature = "gui")]
        (&["render", "--out", "x.png", "--size", "0x0"], "800x600"),
        #[cfg(feature = "gui")]
        (&["--x", "computer:6"], "computer:5"),
        #[cfg(all(feature = "gui", target_os = "linux"))]
        (&[], "no display"),
    ] {
        let output = cargo_bin_cmd!()
            .args(args)
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY")
            .output()
            .unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            !output.status.success() && output.stdout.is_empty(),
            "{args:?}"
        );
        assert!(
            message.contains(cause) && !message.contains("panicked"),
            "{args:?}: {message}"
        );
    }
}

#[cfg(unix)]
#[test]
fn an_error_needs_no_listener_and_carries_no_escape_code() {
    for (args, code) in [
        (&["show", "\u{1b}]0;title\u{7}.htac"][..], 1),
        (&["show", "a", "\u{9b}2J\u{1b}c"], 2),
    ] {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_hypertac"));
        command.args(args).env("CLICOLOR_FORCE", "1");
        let said = String::from_utf8(command.output().unwrap().stderr).unwrap();
        let has_control = said.contains(|c: char| c.is_control() && c != '\n');
        assert!(said.len() > 20 && !has_control, "{said:?}");

        let (listener, pipe) = std::io::pipe().unwrap();
        drop(listener);
        assert_eq!(command.stderr(pipe).status().unwrap().code(), Some(code));
    }
}
