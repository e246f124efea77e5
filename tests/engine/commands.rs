//! `hypertac analyse`, `hypertac review` and `hypertac prove`.

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::{Value, json};

/// Whether it succeeded, and what it wrote to standard output and standard error.
fn run(args: &[&str]) -> (bool, String, String) {
    let output = cargo_bin_cmd!("hypertac").args(args).output().unwrap();
    (
        output.status.success(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

#[test]
fn analyse_prints_json() {
    let fields = |args: &[&str]| {
        let object: Value = serde_json::from_str(&run(&[args, &["--json"]].concat()).1).unwrap();
        assert!(object["nodes"].is_u64());
        json!([object["value"], object["plies"], object["best"]])
    };
    assert_eq!(
        fields(&["analyse", "--time", "600"]),
        json!(["win", 7, "2222"])
    );
    assert_eq!(
        fields(&["analyze", "--board", "3x3", "--moves", "11 12 21 22 31"]),
        json!(["loss", 0, null])
    );
    assert_eq!(
        fields(&["analyse", "--board", "5x5x5", "--time", "0"]),
        json!(["unknown", null, "333"])
    );
}

#[test]
fn review_gives_a_verdict_or_null_for_each_move() {
    let args = [
        "review",
        "--board",
        "3x3",
        "--moves",
        "22 21 23 32 13 33 31",
    ];
    let object: Value = serde_json::from_str(&run(&[&args[..], &["--json"]].concat()).1).unwrap();
    let moves = object["moves"].as_array().unwrap();
    let verdicts: Vec<&Value> = moves.iter().map(|it| &it["verdict"]).collect();
    assert_eq!(
        json!(verdicts),
        json!([null, "losing", "missed_win", "losing", null, null, null])
    );
    assert_eq!(moves[1]["cell"], "21");
    assert!(moves[1]["better"].is_string());
    let punishment = moves[1]["punishment"].as_array().unwrap();
    let sentence = format!(
        "a win in 3, starting at {}",
        punishment[0].as_str().unwrap()
    );
    assert!(punishment.len() == 5 && run(&args).1.contains(&sentence));
}

#[test]
fn review_says_when_there_is_nothing_to_mend() {
    let (succeeded, said, _) = run(&[
        "review",
        "--board",
        "3x3",
        "--moves",
        "22 11 33 13 12 32 21 23 31",
    ]);
    assert!(
        succeeded && said.starts_with("Best play is a draw"),
        "{said}"
    );
}

#[test]
fn analyse_speaks_plainly() {
    assert!(
        run(&["analyse"])
            .1
            .starts_with("X to move. X wins in 4.\nBest move: 2222\n")
    );
    assert!(
        run(&["analyse", "--moves", "2222"])
            .1
            .starts_with("O to move. X wins in 3.\n")
    );
    for time in ["--time=-1", "--time=nan", "--time=inf", "--time=soon"] {
        let (succeeded, _, errors) = run(&["analyse", time]);
        assert!(
            !succeeded && errors.contains("number of seconds"),
            "{errors}"
        );
    }
}

#[test]
fn prove_succeeds_only_if_x_always_wins() {
    let (succeeded, report, progress) = run(&["prove", "--board", "3x3x3", "--rules", "no-centre"]);
    assert!(
        succeeded && report.starts_with("Proven: X wins 3x3x3") && report.contains("25  defences"),
        "{report}"
    );
    assert!(progress.contains("1 of 1 entries"), "{progress}");

    let (succeeded, _, errors) = run(&["prove", "--board", "3x3"]);
    assert!(
        !succeeded && errors.contains("no winning strategy is built in for 3x3"),
        "{errors}"
    );

    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "hypertac strategy 1 3x3x3 classic\n- - 111\n").unwrap();
    let (succeeded, _, errors) = run(&["prove", "--strategy", file.path().to_str().unwrap()]);
    assert!(
        !succeeded && errors.contains("not proven") && errors.contains("\"111 "),
        "{errors}"
    );
}

#[test]
#[ignore = "solves every puzzle"]
fn every_puzzle_is_proven() {
    let (is_proven, output, errors) = run(&["prove", "--puzzles"]);
    assert!(is_proven && output.starts_with("Proven: all 3"), "{errors}");
}
