//! The page with no network, no room in storage or no eyes on it, and what passes between it and
//! the window, in real Chromium.

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    net::{TcpListener, TcpStream},
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    thread,
};

use base64::prelude::{BASE64_STANDARD, Engine};
use hypertac::app::Launch;
use serde_json::json;

use crate::{
    backup,
    browser::SMALL,
    chromium::{Chromium, LAN, Page},
    display::{serve, wait_for},
    driver::Driver,
    messages,
};

const FILL_STORAGE: &str = "for (let size = 1 << 22, n = 0; size; ) \
    try { localStorage[n++] = 'x'.repeat(size) } catch { size >>= 1 }";
const NOTE_COPIES: &str = "const put = DataTransfer.prototype.setData; \
    DataTransfer.prototype.setData = function (kind, text) { put.call(this, kind, window.copied = text) }";

/// Serves `web/dist` under `/games/`, as GitHub Pages would. The counter is the release, and 0 is down.
fn static_host() -> (u16, Arc<AtomicUsize>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    let release = Arc::new(AtomicUsize::new(1));
    let current = Arc::clone(&release);
    thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            let release = current.load(Relaxed);
            thread::spawn(move || answer(stream, release));
        }
    });
    (port, release)
}

fn answer(mut stream: TcpStream, release: usize) -> Option<()> {
    let lines = BufReader::new(&stream).lines().map_while(Result::ok);
    let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
    let name = head.first()?.split(' ').nth(1)?.strip_prefix("/games/")?;
    let name = if name.is_empty() { "index.html" } else { name };
    let mut body = fs::read(format!("web/dist/{name}"))
        .ok()
        .filter(|_| release > 0)?;
    if ["index.html", "service-worker.js"].contains(&name) {
        let text = String::from_utf8(body).ok()?;
        let text = text.replace("<html", &format!("<html data-release={release}"));
        body = text
            .replace("RELEASE = \"", &format!("RELEASE = \"{release}"))
            .into();
    }
    let kind = match name.rsplit('.').next()? {
        "html" => "text/html",
        "js" => "text/javascript",
        "svg" => "image/svg+xml",
        _ => "application/octet-stream",
    };
    let length = body.len();
    write!(stream, "HTTP/1.1 200 OK\r\nContent-Type: {kind}\r\nContent-Length: {length}\r\nConnection: close\r\n\r\n").ok()?;
    stream.write_all(&body).ok()
}

fn wait_until_installed(page: &Page) {
    page.until(
        "navigator.serviceWorker.getRegistration().then((it) => it?.active?.state == 'activated')",
    );
}

#[test]
#[ignore = "needs Chromium and the page that scripts/web builds"]
fn the_engine_works_after_the_host_has_quit_and_an_installed_room_starts_without_it() {
    let (server, port) = serve();
    let browser = Chromium::start("");
    let [plain, secure] = [browser.tab(SMALL), browser.tab(SMALL)];
    plain.run_first(
        r#"localStorage['hypertac/current.htac'] ??= '[OPlayer "computer:5"] 1. 2222 1111'"#,
    );
    plain.open(&format!("{LAN}:{port}/"));
    secure.open(&format!("http://127.0.0.1:{port}/"));
    wait_until_installed(&secure);
    drop(server);

    plain.press("1211", false);
    plain.wait_for_moves("current", "2222 1111 1211 3233");
    plain.press("h", false);
    plain.hears("forced win in 2");
    secure.open(&format!("http://127.0.0.1:{port}/some-room"));
    secure.sees("Cannot reach");
    secure.press("r", false);
    secure.hears("to move");
    assert!(!secure.shows("Cannot reach"));
}

#[test]
#[ignore = "needs Chromium and the page that scripts/web builds"]
fn on_a_static_host_it_installs_starts_offline_and_updates_between_games() {
    let (port, release) = static_host();
    let browser = Chromium::start("");
    let page = browser.tab(SMALL);
    page.open(&format!("http://127.0.0.1:{port}/games/"));
    wait_until_installed(&page);
    assert_eq!(
        page.call("Page.getInstallabilityErrors", json!({}))["installabilityErrors"],
        json!([])
    );
    release.store(0, Relaxed);
    page.reload();
    page.press("2222", false);
    page.wait_for_moves("current", "2222");

    release.store(2, Relaxed);
    page.eval("navigator.serviceWorker.ready.then((it) => it.update()).then(() => {})");
    page.until("navigator.serviceWorker.ready.then((it) => !!it.waiting)");
    page.press("1111", false);
    page.wait_for_moves("current", "2222 1111");
    assert_eq!(page.eval("document.documentElement.dataset.release"), "1");
    page.press("r", false);
    page.until("document.documentElement.dataset.release == 2");
    page.until("caches.keys().then((names) => names.length == 1)");
}

#[test]
#[ignore = "needs Chromium and the page that scripts/web builds"]
fn a_class_gets_in_and_a_failed_load_says_so() {
    let (_server, port) = serve();
    // Each pupil's browser has six connections for files, and a socket.
    let _class: Vec<TcpStream> = (0..35 * 7)
        .map(|_| TcpStream::connect(("127.0.0.1", port)).unwrap())
        .collect();
    let mut probe = TcpStream::connect(("127.0.0.1", port)).unwrap();
    probe
        .write_all(b"GET / HTTP/1.1\r\nHost: x\r\n\r\n")
        .unwrap();
    assert_eq!(
        BufReader::new(probe).lines().next().unwrap().unwrap(),
        "HTTP/1.1 200 OK"
    );

    let browser = Chromium::start("");
    let page = browser.tab(SMALL);
    for blocked in ["*bridge.js", "*.wasm", "*start.js"] {
        page.open_blank();
        page.call("Network.setBlockedURLs", json!({"urls": [blocked]}));
        page.call("Page.navigate", json!({"url": format!("{LAN}:{port}/")}));
        page.until("document.body.innerText.includes('could not be loaded')");
    }
}

#[test]
#[ignore = "needs Chromium and the page that scripts/web builds"]
fn with_storage_full_a_new_tab_stays_and_opens_a_game_that_was_set_aside() {
    let (_server, port) = serve();
    let browser = Chromium::start("");
    let page = browser.tab(SMALL);
    page.call(
        "Page.navigate",
        json!({"url": format!("{LAN}:{port}/health")}),
    );
    page.until("document.body?.innerText.trim() == 'ok'");
    page.eval("localStorage['hypertac/current.lock'] = '0123456789abcdef 0'");
    page.eval(r#"localStorage['hypertac/current.kept-1.htac'] = '[X "Ann"] [O "Bo"] 1. 2222 1111 2. 1211'"#);
    page.eval(FILL_STORAGE);
    page.open(&format!("{LAN}:{port}/"));
    page.eval("window.isSame = true");
    page.press("2222", false);
    page.sees("storage is full");
    page.press("l", true);
    page.choose("Replay Ann  v  Bo");
    page.sees("Bo to move");
    assert_eq!(page.eval("window.isSame"), true);
}

#[test]
#[ignore = "needs Chromium and the page that scripts/web builds"]
fn a_screen_reader_finds_and_presses_the_controls_and_ctrl_c_copies() {
    let (_server, port) = serve();
    let browser = Chromium::start("");
    let page = browser.tab(SMALL);
    page.run_first(NOTE_COPIES);
    page.open(&format!("{LAN}:{port}/"));
    page.activate("Menu");
    page.activate("Settings");
    page.activate("Theme: Light");
    page.eval("{ const it = document.querySelector('[aria-label=\"Piece size\"]'); it.value = 1.5; it.dispatchEvent(new Event('input')) }");
    wait_for("the settings", || {
        let settings = page.stored("settings.toml");
        settings.contains("theme = \"light\"") && settings.contains("piece_size = 1.5")
    });
    let tree = page.call("Accessibility.getFullAXTree", json!({}));
    for (role, name) in [
        ("button", "Close"),
        ("radio", "Theme: Light"),
        ("switch", "Sound"),
        ("slider", "Piece size"),
    ] {
        let mut nodes = tree["nodes"].as_array().unwrap().iter();
        assert!(
            nodes.any(|it| it["role"]["value"] == role && it["name"]["value"] == name),
            "{name}"
        );
    }
    page.activate("Close");

    page.press("2222", false);
    let key = json!({"type": "keyDown", "key": "c", "code": "KeyC", "modifiers": 2, "commands": ["copy"]});
    page.call("Input.dispatchKeyEvent", key);
    page.until("window.copied?.includes('1. 2222')");
    assert_eq!(browser.exceptions(), [] as [serde_json::Value; 0]);
}

#[test]
#[ignore = "needs Chromium and the page that scripts/web builds"]
fn messages_and_a_backup_pass_between_the_window_and_the_page() {
    let (_server, port) = serve();
    let browser = Chromium::start("");
    let page = browser.tab(SMALL);
    page.run_first(NOTE_COPIES);
    let mut ada = Driver::new(Launch::default());
    messages::begin(&mut ada, &["Game: Tesseract"]);
    ada.play("2222");
    page.open(&format!("{LAN}:{port}/#{}", messages::copy(&mut ada)));
    page.hears("Ada played 2222");
    page.take_in();
    page.press("1111", false);
    page.choose("Copy the message");
    page.until("!!window.copied");
    let reply = page.eval("copied").as_str().unwrap().to_owned();
    messages::paste(&mut ada, &reply);
    ada.play("1211");
    // Her answer is a link too, and it is opened in the tab that is there.
    page.open(&messages::copy(&mut ada));
    page.hears("Ada played 1211");

    let file = fs::read_to_string(backup::VERSION_1).unwrap();
    page.eval(&format!(
        "HTMLInputElement.prototype.click = function () {{
            const chosen = new DataTransfer();
            chosen.items.add(new File([{}], 'backup.json'));
            this.files = chosen.files;
            this.onchange();
        }}",
        json!(file)
    ));
    page.activate("Menu");
    page.activate("Import a backup…");
    page.sees("Imported: 1 game, 1 result");
    page.activate("Leave");
    page.press("222211111211", false);
    page.activate("Moves and aids");
    page.activate("Resign");
    page.activate("Resign the game");
    page.activate("Rematch");

    let downloads = browser.profile.path().join("downloads");
    browser.call(
        "Browser.setDownloadBehavior",
        json!({"behavior": "allow", "downloadPath": downloads}),
    );
    page.sees("This browser may erase your games");
    page.activate("Back up");
    let find = || {
        let mut paths = fs::read_dir(&downloads).ok()?.flatten().map(|it| it.path());
        paths.find(|it| it.extension().is_some_and(|ending| ending == "json"))
    };
    wait_for("the download", || find().is_some());
    let mut window = Driver::new(Launch::default());
    backup::import(
        &mut window,
        &find().unwrap(),
        "Imported: 2 games, 1 result, 2 solved puzzles, 2 games by message",
    );
    assert!(!page.shows("This browser may erase your games"));
}

#[test]
#[ignore = "needs Chromium and the page that scripts/web builds"]
fn a_worksheet_prints_as_two_pages_through_the_browser() {
    let (_server, port) = serve();
    let browser = Chromium::start("");
    let page = browser.tab(SMALL);
    page.run_first("window.print = () => window.hasPrinted = true");
    page.open(&format!("{LAN}:{port}/"));
    for name in ["Menu", "Print a worksheet…", "Worksheet: Puzzles", "Print"] {
        page.activate(name);
    }
    page.until("window.hasPrinted === true");
    page.until("document.getElementById('pages').textContent.includes('Answers')");
    let printed = page.call("Page.printToPDF", json!({"preferCSSPageSize": true}));
    let pdf = BASE64_STANDARD
        .decode(printed["data"].as_str().unwrap())
        .unwrap();
    assert_eq!(
        String::from_utf8_lossy(&pdf)
            .matches("/Type /Page\n")
            .count(),
        2
    );
}
