//! Pictures as SVG, and worksheets, as other programs read them.

use std::{fs, path::Path, process::Command};

use assert_cmd::cargo::cargo_bin_cmd;
use hypertac::{
    engine::Level,
    modes::{
        Dialog, FileAction,
        catalogue::GAME_PRESETS,
        forms::{ExportForm, WorksheetForm},
    },
    platform::{Destination, FileKind},
    ui::picture::has_puzzles,
};
use usvg::roxmltree::Document;

use crate::{
    driver::{Driver, game, new_home},
    explore::exploring,
};

fn texts(svg: &str) -> Vec<String> {
    let document = Document::parse(svg).unwrap();
    let texts = document.descendants().filter(|it| it.has_tag_name("text"));
    texts.map(|it| it.text().unwrap().to_owned()).collect()
}

fn rendered(game: &str, flags: &str) -> String {
    let home = new_home();
    let out = home.path().join("board.svg");
    let mut command = cargo_bin_cmd!();
    command
        .args(["render", "-", "--out"])
        .arg(&out)
        .args(flags.split_whitespace());
    command.write_stdin(game).assert().success();
    fs::read_to_string(out).unwrap()
}

fn exported(driver: &mut Driver) -> String {
    let path = driver.path("picture.svg");
    _ = fs::remove_file(&path);
    driver.perform(FileAction::Transfer(
        FileKind::Svg,
        Destination::Known(path.clone()),
    ));
    driver.wait_until("the picture", |_| path.exists());
    driver.pass(1);
    fs::read_to_string(path).unwrap()
}

fn poppler(program: &str, pdf: &Path, arguments: &[&str]) -> String {
    let output = Command::new(program)
        .arg(pdf)
        .args(arguments)
        .output()
        .unwrap();
    assert!(
        output.status.success() && output.stderr.is_empty(),
        "{output:?}"
    );
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn names_stay_text_in_any_script_and_built_in_ones_are_whole() {
    let name = "</text>&amp; 山田 שלום";
    let game = format!("[X \"{name}\"] [OPlayer \"computer:3\"] 2222 1111");
    for size in ["800x800", "320x320"] {
        let found = texts(&rendered(&game, &format!("--size {size}")));
        assert!(found.iter().any(|it| it == name), "{found:?}");
        assert!(
            found.iter().any(|it| it.ends_with("(level 3)")),
            "{found:?}"
        );
        assert!(found.iter().any(|it| it == "w3"));
    }
    assert_eq!(texts(&rendered(&game, "--no-names --no-labels")), [""; 0]);
}

#[test]
fn the_print_theme_has_no_colour_in_any_view() {
    for game in [
        "2222 1111 1211 3131 3233",
        "[Board \"4x4x4\"] [Rules \"gravity\"] 111 112",
    ] {
        for view in ["4d", "3-slice", "9-slice"] {
            let svg = rendered(game, &format!("--theme print --view {view}"));
            let colours: Vec<&str> = svg.split("=\"#").skip(1).map(|it| &it[..6]).collect();
            assert!(colours.len() > 50 && colours[0] == "ffffff");
            for colour in colours {
                assert!(
                    colour[..2] == colour[2..4] && colour[..2] == colour[4..],
                    "{colour}"
                );
            }
        }
    }
}

#[test]
fn an_export_gives_nothing_away_until_it_is_asked_to() {
    let mut driver = Driver::new(game("[X \"Ann\"] 2222 1111 1211"));
    assert!(driver.marks().threats);
    let portrait = |driver: &Driver| {
        let Some(Dialog::Export(form)) = driver.dialog() else {
            panic!("no export is being chosen")
        };
        driver.mode().portrait(*form, driver.services()).0
    };
    driver.perform(Dialog::Export(ExportForm::default()));
    driver.pass(1);
    assert!(driver.shows("Preview"));
    assert!(portrait(&driver).caption.is_none() && !portrait(&driver).marks.threats);
    driver.click("Names and result");
    driver.click("Threats and hints");
    assert_eq!(portrait(&driver).caption.unwrap().names[0], "Ann");
    assert!(portrait(&driver).marks.threats);
}

#[test]
fn a_section_and_the_shell_are_exported_with_their_words() {
    let mut driver = exploring(game("2222"));
    assert!(texts(&exported(&mut driver)).contains(&"27 along 1 axis".to_owned()));
    driver.click("Explore: Cut");
    let found = texts(&exported(&mut driver));
    assert!(
        found.iter().any(|it| it == "A truncated tetrahedron"),
        "{found:?}"
    );
    assert!(found.iter().any(|it| it == "w1"));
    driver.click("Explore: Why so many");
    assert!(
        texts(&exported(&mut driver))
            .iter()
            .any(|it| it.contains("544"))
    );
}

#[test]
fn a_picture_is_not_written_under_another_formats_name() {
    let mut driver = Driver::new(game("2222"));
    let path = driver.path("picture.png");
    driver.perform(FileAction::Transfer(
        FileKind::Svg,
        Destination::Known(path.clone()),
    ));
    driver.wait_until("the refusal", |it| it.shows("must end in .svg"));
    assert!(!path.exists());
}

#[test]
fn every_level_of_every_game_fills_a_page_and_has_its_answers_overleaf() {
    let boards = GAME_PRESETS.iter().map(|it| it.board());
    for board in boards.filter(|&board| has_puzzles(board)) {
        let mut hardest = 0;
        for level in Level::ALL {
            let form = WorksheetForm {
                has_puzzles: true,
                level,
                ..WorksheetForm::new(board)
            };
            let sheet = form.worksheet();
            let puzzles = sheet.puzzles();
            assert!(
                puzzles.len() >= 2 && puzzles[0].difficulty >= hardest,
                "{board:?} {level}"
            );
            hardest = puzzles.last().unwrap().difficulty;
            let pages = sheet.to_svg();
            let [front, back] = [&pages[0], &pages[1]].map(|page| texts(page));
            for (number, puzzle) in (1..).zip(puzzles) {
                let answer = format!("{number}.  {}\u{a0}", puzzle.problem.position.turn());
                let is_on = |page: &[String]| page.iter().any(|it| it.starts_with(&answer));
                assert!(is_on(&back) && !is_on(&front), "{}", puzzle.id);
            }
        }
    }
}

#[test]
#[ignore = "needs poppler-utils"]
fn a_worksheet_is_a_pdf_with_real_text_on_either_paper() {
    let home = new_home();
    let pdf = home.path().join("sheet.pdf");
    let title = "Zoë's (4Б) <Ωμέγα> \\";
    for (flags, pages, paper) in [
        ("--puzzles 2", 2, "(A4)"),
        ("--paper letter", 1, "(letter)"),
    ] {
        let mut command = cargo_bin_cmd!();
        command
            .args(["worksheet", "--title", title, "--out"])
            .arg(&pdf);
        command.args(flags.split(' ')).assert().success();
        let info = poppler("pdfinfo", &pdf, &[]);
        assert!(info.contains(paper), "{info}");
        let text = poppler("pdftotext", &pdf, &["-"]);
        assert_eq!(text.matches(title).count(), pages, "{text}");
        assert_eq!(text.contains("Answers"), pages == 2);
    }
}

#[test]
fn a_worksheet_that_cannot_be_made_says_why_and_writes_nothing() {
    let home = new_home();
    for (name, flags, cause) in [
        ("a.png", "--paper a4", "must end in .pdf"),
        (
            "a.pdf",
            "--board 5x5 --puzzles 1",
            "there are puzzles only for",
        ),
        // No font has a glyph for an unassigned character.
        ("a.pdf", "--title \u{378}", "would be left blank"),
    ] {
        let out = home.path().join(name);
        let mut command = cargo_bin_cmd!();
        command
            .args(["worksheet", "--out"])
            .arg(&out)
            .args(flags.split(' '));
        let stderr = command.assert().failure().get_output().stderr.clone();
        assert!(
            String::from_utf8(stderr).unwrap().contains(cause),
            "{flags}"
        );
        assert!(!out.exists());
    }
}
