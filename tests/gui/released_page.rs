//! All that the page of a released commit stored in a browser opens whole.

use hypertac::game::Table;
use serde_json::{Value, json};

use crate::{
    chromium::{Chromium, LAN},
    display::{serve, wait_for},
    driver::WIDE,
    released::{clocks, describe},
};

#[test]
#[ignore = "needs Chromium and the page that scripts/web builds"]
fn what_the_page_of_9745e42_stored_opens_whole() {
    const UNFINISHED: &str =
        "4x4x4 classic, Player 1 v Computer (level 1): 111 311 322 314 433 312";
    // A second tab filed its copy of the first tab's game, and was closed on a game of its own.
    const LIBRARY: [&str; 3] = [
        "3x3 classic, Player 1 v Computer (level 1): 22 11 13 31 21 23 32 12 33, drawn",
        UNFINISHED,
        "3x3 classic, Player 1 v Player 2: 22 11 33",
    ];

    let fixture = include_str!("../fixtures/page-9745e42.json");
    let (_server, port) = serve();
    let browser = Chromium::start("");
    let page = browser.tab(WIDE);
    let source = format!("if (!localStorage.length) Object.assign(localStorage, {fixture})");
    let script = json!({"source": source});
    page.call("Page.addScriptToEvaluateOnNewDocument", script);
    let stored_game = |name: &str| Table::restore(&page.stored(name).parse().unwrap());
    let library = || {
        let names = page.eval("Object.keys(localStorage).sort()");
        let mut games = Vec::new();
        for name in names.as_array().unwrap() {
            if let Some(file) = name.as_str().unwrap().strip_prefix("hypertac/games/") {
                games.push(describe(&stored_game(&format!("games/{file}"))));
            }
        }
        games.sort_unstable();
        games
    };
    let mut expected = LIBRARY;
    expected.sort_unstable();

    page.open(&format!("{LAN}:{port}/"));
    wait_for("the second tab's game to be filed", || {
        page.stored("current-2.htac").is_empty()
    });
    page.reload();
    assert_eq!(library(), expected);
    let table = stored_game("current.htac");
    assert_eq!(describe(&table), UNFINISHED);
    assert_eq!(table.game.step(), 4);
    assert_eq!(clocks(&table), [3077, 3136]);

    // Only the game's owner may move, so this shows that the old lease has been taken over.
    page.press("433", false);
    wait_for("the move", || stored_game("current.htac").game.step() > 4);
    assert_eq!(
        stored_game("current.htac").game.moves()[..5],
        table.game.moves()[..5]
    );

    page.press("r", false);
    page.confirm();
    page.wait_for_moves("current", "");
    assert_eq!(library().len(), LIBRARY.len(), "{:#?}", library());

    // The training dialog reads the journal. What cannot be read is renamed.
    page.press("p", false);
    let fixture: Value = serde_json::from_str(fixture).unwrap();
    for name in ["settings.toml", "records/20261229-175135-8db3ecf9-0.json"] {
        assert_eq!(page.stored(name), fixture[format!("hypertac/{name}")]);
    }
    let is_any_damaged = "Object.keys(localStorage).some(name => name.includes('damaged'))";
    assert_eq!(page.eval(is_any_damaged), false);
}
