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
        "board": "3x3x3x3", "rules": "classic", "moves": ["2222", "1111", "1211", "3131", "3233"], "to_move": null,
        "result": "X", "line_count": 272, "lines": { "X": [["1211", "2222", "3233"]], "O": [] },
        "legal_moves": [],
    });
    assert_eq!(shown, expected);
}

#[test]
fn show_prints_slices_with_their_coordinates() {
    let expected = "3x3x3, classic,no-centre\n\n     z=1       z=2       z=3\ny=3  . . .     . . .     . O .\n\
                    y=2  . . .     . # .     . . .\ny=1  X . .     . . .     . . .\n  x= 1 2 3     1 2 3     1 2 3\n\n\
                    Last move: 233\nX to move.\n";
    assert_eq!(
        show(
            &[
                "--board",
                "3^3",
                "--rules",
                "no-center",
                "--moves",
                "111 233"
            ],
            ""
        ),
        expected
    );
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
        (&["show", "/dev/zero"], "1 MiB"),
        #[cfg(feature = "gui")]
        (&["render", "--out", "x.jpg"], ".png or .gif"),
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
    let command = || std::process::Command::new(env!("CARGO_BIN_EXE_hypertac"));
    for (arguments, code) in [
        (&["show", "\u{1b}]0;title\u{7}.htac"][..], 1),
        (&["show", "a", "\u{9b}2J\u{1b}c"], 2),
    ] {
        let said = String::from_utf8(
            command()
                .args(arguments)
                .env("CLICOLOR_FORCE", "1")
                .output()
                .unwrap()
                .stderr,
        )
        .unwrap();
        assert!(
            said.len() > 20 && !said.contains(|c: char| c.is_control() && c != '\n'),
            "{said:?}"
        );
        let unheard = std::io::pipe().unwrap().1;
        assert_eq!(
            command()
                .args(arguments)
                .stderr(unheard)
                .status()
                .unwrap()
                .code(),
            Some(code)
        );
    }
}
