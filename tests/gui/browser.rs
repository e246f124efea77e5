//! The page in real Chromium. A `Driver` of the same size says where things are on it.

use std::fs;

use egui::{Vec2, vec2};
use hypertac::{app::Launch, modes::Mode};
use serde_json::json;

use crate::{
    chromium::{Chromium, LAN, WEBGPU},
    display::{Display, serve, wait_for, wait_for_moves},
    driver::{Driver, WIDE, game, move_names, new_home, read_game},
};

const WON: [&str; 5] = ["2222", "1111", "1211", "3131", "3233"];
pub const SMALL: Vec2 = vec2(800.0, 560.0);

fn layout(size: Vec2) -> Driver {
    Driver::open(new_home(), Launch::default(), size, 1.0)
}

#[test]
#[ignore = "needs Chromium, Xvfb, a graphics adapter and the page that scripts/web builds"]
fn a_window_and_a_page_play_a_whole_game_across_a_reload() {
    let display = Display::start();
    let home = tempfile::tempdir().unwrap();
    let browser = Chromium::start("");
    let _host = display.open(&mut display.command(home.path()));
    display.xdotool("key c sleep 1 key Return");
    let ticket = || {
        serde_json::from_slice::<serde_json::Value>(
            &fs::read(home.path().join("current.room.json")).ok()?,
        )
        .ok()
    };
    wait_for("the room", || ticket().is_some());
    let invitation = ticket().unwrap()["invitation"].as_str().unwrap().to_owned();
    let page = browser.tab(SMALL);
    page.open(&format!("{LAN}:{}", invitation.rsplit_once(':').unwrap().1));
    assert_eq!(page.eval("isSecureContext"), false);
    page.sees("If this is your own link");
    page.choose("Take the free seat");
    page.sees("Host to move");

    let layouts = [WIDE, SMALL].map(layout);
    for (ply, cell) in WON.into_iter().enumerate() {
        match ply {
            0 | 2 | 4 => display.click(&layouts[0], cell, 1.0),
            1 => page.click(layouts[1].centre(cell)),
            _ => {
                page.reload();
                page.until("document.cookie.includes('hypertac-seat')");
                wait_for("the seat", || {
                    page.press(cell, false);
                    page.stored("current.htac").contains(cell)
                });
            }
        }
        wait_for_moves(home.path(), &WON[..=ply].join(" "));
        page.wait_for_moves("current", &WON[..=ply].join(" "));
    }
    page.hears("Host wins");
    assert!(page.colours() > 500);
    for event in browser
        .events
        .borrow()
        .iter()
        .filter(|event| event["method"] == "Network.requestWillBeSent")
    {
        assert!(
            event["params"]["request"]["url"]
                .as_str()
                .unwrap()
                .trim_start_matches("blob:")
                .starts_with(LAN),
            "{event}"
        );
    }
}

#[test]
#[ignore = "needs Chromium and the page that scripts/web builds"]
fn a_game_is_played_by_touch_on_a_phone_either_way_up() {
    let (_server, port) = serve();
    let browser = Chromium::start("");
    for size in [vec2(360.0, 640.0), vec2(740.0, 340.0)] {
        let page = browser.tab(size);
        let layout = layout(size);
        page.open(&format!("{LAN}:{port}/"));
        let middle = layout.centre("2222");
        let apart = vec2(0.0, 30.0);
        page.touch(&[&[middle], &[middle + apart], &[middle + 2.0 * apart]]);
        page.touch(&[
            &[middle, middle + apart],
            &[middle, middle + 2.0 * apart],
            &[middle, middle + 3.0 * apart],
        ]);
        page.tap(layout.rect_of("Turn in xw").center());
        page.hears("Turned a quarter in the xw plane");
        page.reload();
        for (ply, cell) in WON.into_iter().enumerate() {
            page.tap(layout.centre(cell));
            page.hears(&format!("{cell}, empty"));
            page.wait_for_moves("current", &WON[..ply].join(" "));
            page.tap(layout.centre(cell));
        }
        page.hears("Player 1 wins");
        page.press("r", false);
        page.open_blank();
    }
}

#[test]
#[ignore = "needs Chromium and the page that scripts/web builds"]
fn the_engine_answers_from_a_worker_and_files_are_downloaded_on_both_graphics_apis() {
    let (_server, port) = serve();
    for (flags, context) in [("", "webgl2"), (WEBGPU, "webgpu")] {
        let browser = Chromium::start(flags);
        let page = browser.tab(SMALL);
        let downloads = browser.profile.path().join("downloads");
        browser.call(
            "Browser.setDownloadBehavior",
            json!({"behavior": "allow", "downloadPath": downloads}),
        );
        let saved =
            r#"localStorage['hypertac/current.htac'] ??= '[OPlayer "computer:5"] 1. 2222 1111'"#;
        page.call(
            "Page.addScriptToEvaluateOnNewDocument",
            json!({"source": saved}),
        );
        page.open(&format!("http://127.0.0.1:{port}/"));
        assert_eq!(
            page.eval(&format!(
                "!!document.querySelector('canvas').getContext('{context}')"
            )),
            true
        );
        assert!(page.colours() > 500);
        page.press("1211", false);
        page.wait_for_moves("current", "2222 1111 1211 3233");
        page.press("h", false);
        page.hears("forced win in 2");

        page.press("s", true);
        let mut menu = Driver::open(new_home(), game("2222"), SMALL, 1.0);
        page.click(menu.rect_of("Menu").center());
        menu.click("Menu");
        page.click(menu.rect_of("Export a picture…").center());
        page.choose("Export");
        let find = |ending: &str| {
            fs::read_dir(&downloads)
                .ok()?
                .flatten()
                .map(|it| it.path())
                .find(|it| it.extension().unwrap() == ending)
        };
        wait_for("the downloads", || find("htac").and(find("png")).is_some());
        assert_eq!(
            move_names(&read_game(&find("htac").unwrap()).unwrap()),
            "2222 1111 1211 3233"
        );
        assert!(fs::metadata(find("png").unwrap()).unwrap().len() > 50_000);

        page.press("p", false);
        menu.keys(&[egui::Key::Escape, egui::Key::P]);
        // The button opens under the pointer.
        page.take_in();
        page.click(menu.rect_of("Start today's puzzle").center());
        menu.click("Start today's puzzle");
        let Mode::Puzzle(attempt) = menu.mode() else {
            panic!("no puzzle is open")
        };
        for (step, cell) in attempt
            .exercise
            .problem
            .solution()
            .unwrap()
            .into_iter()
            .enumerate()
        {
            let name = menu.mode().cell_name(cell);
            if step % 2 == 0 {
                page.press(&name, false)
            } else {
                page.hears(&format!("played {name}"))
            }
        }
        wait_for("the puzzle to be solved", || {
            !page.stored("puzzles.json").is_empty()
        });
        page.until(
            "Object.keys(localStorage).some(key => localStorage[key].includes('daily_puzzle'))",
        );
    }
}

#[test]
#[ignore = "needs Chromium and the page that scripts/web builds"]
fn two_tabs_keep_their_own_games_and_storage_that_fails_says_so() {
    let (_server, port) = serve();
    let browser = Chromium::start("");
    let tabs = [browser.tab(SMALL), browser.tab(SMALL)];
    tabs[0].open(&format!("{LAN}:{port}/"));
    tabs[0].press("1111", false);
    tabs[0].wait_for_moves("current", "1111");
    tabs[1].open(&format!("{LAN}:{port}/"));
    tabs[1].press("2222", false);
    tabs[1].hears("being played in another window");
    tabs[1].press("r", false);
    tabs[1].press("2222", false);
    tabs[1].wait_for_moves("current-2", "2222");
    tabs[0].press("3333", false);
    tabs[0].open_blank();
    tabs[1].reload();
    tabs[1].press("1112", false);
    tabs[1].wait_for_moves("current-2", "2222 1112");
    tabs[1].wait_for_moves("current", "1111 3333");

    tabs[1].eval(
        "for (let size = 1 << 22, n = 0; size; ) try { localStorage[n++] = 'x'.repeat(size) } catch { size >>= 1 }",
    );
    tabs[1].press("1113", false);
    tabs[1].hears("storage is full");

    let forbid = "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('', 'SecurityError') } })";
    tabs[0].call(
        "Page.addScriptToEvaluateOnNewDocument",
        json!({"source": forbid}),
    );
    tabs[0].open(&format!("{LAN}:{port}/"));
    tabs[0].hears("does not let the page store anything");
    tabs[0].press("2222", false);
    tabs[0].hears("Player 1 played 2222");
}

#[test]
#[ignore = "needs Chromium and the page that scripts/web builds"]
fn a_browser_without_webgl_is_told_so() {
    let (_server, port) = serve();
    let browser = Chromium::start("--disable-3d-apis");
    let page = browser.tab(SMALL);
    page.call("Page.navigate", json!({"url": format!("{LAN}:{port}/")}));
    page.until("document.body.innerText.includes('WebGL 2 is missing')");
}
