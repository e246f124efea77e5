//! A real Chromium, driven through its DevTools protocol.

use std::{
    cell::RefCell,
    fs,
    net::TcpStream,
    os::unix::{fs::MetadataExt, process::CommandExt},
    process::{Child, Command, Stdio},
    time::Duration,
};

use egui::{Pos2, Rect, Vec2};
use hypertac::record::Record;
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio_tungstenite::tungstenite::{self, Message, WebSocket};

use crate::{display::wait_for, driver::move_names};

/// Not a secure context, like an address on a home network.
pub const LAN: &str = "http://lan.test";
pub const WEBGPU: &str = "--enable-unsafe-webgpu --enable-features=Vulkan --use-vulkan=swiftshader \
    --use-angle=swiftshader --use-webgpu-adapter=swiftshader";
const FLAGS: &str = "--headless --remote-debugging-port=0 --no-first-run --disable-background-networking --mute-audio \
    --disable-component-update --disable-sync --no-proxy-server --enable-unsafe-swiftshader";

pub struct Chromium {
    child: Child,
    pub profile: TempDir,
    socket: RefCell<WebSocket<TcpStream>>,
    /// All that it has reported unasked.
    pub events: RefCell<Vec<Value>>,
}

pub struct Page<'a> {
    browser: &'a Chromium,
    session: Value,
    is_phone: bool,
}

impl Chromium {
    pub fn start(flags: &str) -> Self {
        let profile = tempfile::tempdir().unwrap();
        let mut command = Command::new("chromium");
        let is_root = profile.path().metadata().unwrap().uid() == 0;
        command.args(
            FLAGS
                .split_whitespace()
                .chain(flags.split_whitespace())
                .chain(is_root.then_some("--no-sandbox")),
        );
        command
            .arg("--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
        command
            .arg(format!("--user-data-dir={}", profile.path().display()))
            .stderr(Stdio::null())
            .process_group(0);
        let child = command.spawn().expect("chromium is installed");
        let address =
            || fs::read_to_string(profile.path().join("DevToolsActivePort")).unwrap_or_default();
        wait_for("Chromium", || address().contains("/devtools/"));
        let address = address();
        let (port, path) = address.split_once('\n').unwrap();
        let stream = TcpStream::connect(format!("127.0.0.1:{port}")).unwrap();
        stream
            .set_read_timeout(Some(Duration::from_secs(120)))
            .unwrap();
        let (socket, _) =
            tungstenite::client(format!("ws://127.0.0.1:{port}{path}"), stream).unwrap();
        Self {
            child,
            profile,
            socket: socket.into(),
            events: RefCell::default(),
        }
    }

    /// What its pages have thrown and not caught.
    pub fn exceptions(&self) -> Vec<Value> {
        let mut events = self.events.borrow().clone();
        events.retain(|event| event["method"] == "Runtime.exceptionThrown");
        events
    }

    pub fn call(&self, method: &str, params: Value) -> Value {
        self.exchange(json!({"id": 1, "method": method, "params": params}))
    }

    fn exchange(&self, request: Value) -> Value {
        let mut socket = self.socket.borrow_mut();
        socket.send(Message::text(request.to_string())).unwrap();
        loop {
            match serde_json::from_str::<Value>(socket.read().unwrap().to_text().unwrap()).unwrap()
            {
                reply if reply["id"] == 1 => return reply["result"].clone(),
                event => self.events.borrow_mut().push(event),
            }
        }
    }

    /// An empty tab in a window of its own. One less than 500 points wide is a phone's.
    pub fn tab(&self, size: Vec2) -> Page<'_> {
        let target = self.call(
            "Target.createTarget",
            json!({"url": "about:blank", "newWindow": true}),
        );
        let attached = self.call(
            "Target.attachToTarget",
            json!({"targetId": target["targetId"], "flatten": true}),
        );
        let is_phone = size.min_elem() < 500.0;
        let page = Page {
            browser: self,
            session: attached["sessionId"].clone(),
            is_phone,
        };
        page.resize(size);
        page.call(
            "Emulation.setTouchEmulationEnabled",
            json!({"enabled": is_phone, "maxTouchPoints": 5}),
        );
        page.call(
            "Emulation.setFocusEmulationEnabled",
            json!({"enabled": true}),
        );
        for method in ["Page.enable", "Network.enable", "Runtime.enable"] {
            page.call(method, json!({}));
        }
        page
    }
}

impl Drop for Chromium {
    fn drop(&mut self) {
        _ = Command::new("sh")
            .args(["-c", &format!("kill -KILL -{}", self.child.id())])
            .status();
        _ = self.child.wait();
    }
}

impl Page<'_> {
    pub fn call(&self, method: &str, params: Value) -> Value {
        self.browser.exchange(
            json!({"id": 1, "sessionId": self.session, "method": method, "params": params}),
        )
    }

    pub fn resize(&self, size: Vec2) {
        let metrics = json!({"width": size.x as u32, "height": size.y as u32, "deviceScaleFactor": 1 + u8::from(self.is_phone), "mobile": self.is_phone});
        self.call("Emulation.setDeviceMetricsOverride", metrics);
    }

    /// In every page that this tab opens from now on.
    pub fn run_first(&self, source: &str) {
        self.call(
            "Page.addScriptToEvaluateOnNewDocument",
            json!({"source": source}),
        );
    }

    /// Where the first control or text is for which `test` holds of its `words`.
    fn locate(&self, test: &str) -> Option<Rect> {
        let found = self.eval(&format!(
            "[...document.getElementById('controls').children]
                .find((it) => ((words) => {test})(it.ariaLabel ?? it.textContent))
                ?.getBoundingClientRect().toJSON()"
        ));
        let number = |name: &str| found[name].as_f64().map(|it| it as f32);
        Some(Rect::from_x_y_ranges(
            number("left")?..=number("right")?,
            number("top")?..=number("bottom")?,
        ))
    }

    pub fn shows(&self, text: &str) -> bool {
        self.locate(&format!("words.includes({text:?})")).is_some()
    }

    /// Waits until it is shown, and returns where.
    pub fn sees(&self, text: &str) -> Rect {
        wait_for(text, || self.shows(text));
        self.locate(&format!("words.includes({text:?})"))
            .unwrap_or(Rect::NOTHING)
    }

    /// Waits for the control with this very name.
    pub fn rect_of(&self, name: &str) -> Rect {
        let test = format!("words == {name:?}");
        wait_for(name, || self.locate(&test).is_some());
        self.frames();
        self.locate(&test).unwrap()
    }

    /// Clicks or taps it, once there has been time to see it.
    pub fn choose(&self, name: &str) {
        self.rect_of(name);
        self.take_in();
        let at = self.rect_of(name).center();
        if self.is_phone {
            self.tap(at)
        } else {
            self.click(at)
        }
    }

    /// Presses it as a screen reader does, wherever it is.
    pub fn activate(&self, name: &str) {
        self.rect_of(name);
        self.eval(&format!(
            "document.querySelector({:?}).click()",
            format!("[aria-label={name:?}]")
        ));
        self.frames();
    }

    pub fn eval(&self, expression: &str) -> Value {
        let params = json!({"expression": expression, "returnByValue": true, "awaitPromise": true});
        self.call("Runtime.evaluate", params)["result"]["value"].clone()
    }

    pub fn until(&self, condition: &str) {
        wait_for(condition, || self.eval(condition) == true);
    }

    /// Returns once the game has been drawn.
    pub fn open(&self, url: &str) {
        self.eval("window.isOld = true");
        self.call("Page.navigate", json!({"url": url}));
        self.until("!window.isOld && document.getElementById('cover').hidden");
        // A key that means nothing, to skip a first visit's introduction.
        self.press("g", false);
        self.frames();
    }

    pub fn open_blank(&self) {
        self.call("Page.navigate", json!({"url": "about:blank"}));
        self.until("location.href == 'about:blank'");
    }

    pub fn reload(&self) {
        self.open(self.eval("location.href").as_str().unwrap());
    }

    pub fn frames(&self) {
        self.eval("(async () => { for (let n = 0; n < 4; n++) await new Promise(requestAnimationFrame) })()");
    }

    pub fn stored(&self, name: &str) -> String {
        self.eval(&format!("localStorage['hypertac/{name}']"))
            .as_str()
            .unwrap_or_default()
            .to_owned()
    }

    pub fn wait_for_moves(&self, slot: &str, moves: &str) {
        let game = || self.stored(&format!("{slot}.htac")).parse::<Record>();
        wait_for(moves, || {
            game().is_ok_and(|record| move_names(&record) == moves)
        });
        self.frames();
    }

    /// Waits until a screen reader is told this.
    pub fn hears(&self, words: &str) {
        self.until(&format!(
            "document.getElementById('announcer').textContent.includes({words:?})"
        ));
    }

    pub fn click(&self, at: Pos2) {
        for kind in ["mouseMoved", "mousePressed", "mouseReleased"] {
            let button = if kind == "mouseMoved" { "none" } else { "left" };
            self.call(
                "Input.dispatchMouseEvent",
                json!({"type": kind, "x": at.x, "y": at.y, "button": button}),
            );
        }
        self.frames();
    }

    /// Each step is where every finger is.
    pub fn touch(&self, steps: &[&[Pos2]]) {
        for (index, fingers) in steps.iter().copied().chain([&[][..]]).enumerate() {
            let kind = if index == 0 {
                "touchStart"
            } else {
                ["touchMove", "touchEnd"][usize::from(fingers.is_empty())]
            };
            let points: Vec<Value> = fingers
                .iter()
                .zip(0..)
                .map(|(at, id)| json!({"x": at.x, "y": at.y, "id": id}))
                .collect();
            self.call(
                "Input.dispatchTouchEvent",
                json!({"type": kind, "touchPoints": points}),
            );
            self.frames();
        }
    }

    /// With no frame between down and up, which on a slow machine would make it a long press.
    pub fn tap(&self, at: Pos2) {
        self.call(
            "Input.dispatchTouchEvent",
            json!({"type": "touchStart", "touchPoints": [{"x": at.x, "y": at.y}]}),
        );
        self.call(
            "Input.dispatchTouchEvent",
            json!({"type": "touchEnd", "touchPoints": []}),
        );
        self.frames();
    }

    /// Letters and digits, with Ctrl if `is_command`.
    pub fn press(&self, keys: &str, is_command: bool) {
        for key in keys.chars() {
            let code = format!(
                "{}{}",
                if key.is_ascii_digit() { "Digit" } else { "Key" },
                key.to_ascii_uppercase()
            );
            self.strike(&key.to_string(), &code, is_command);
        }
        self.frames();
    }

    /// Waits until what has just appeared counts as seen. A press on it is dropped until then.
    pub fn take_in(&self) {
        std::thread::sleep(Duration::from_millis(600));
    }

    /// Presses Enter in a dialog that has just opened.
    pub fn confirm(&self) {
        self.take_in();
        self.strike("Enter", "Enter", false);
        self.frames();
    }

    /// One key, down and up.
    fn strike(&self, key: &str, code: &str, is_command: bool) {
        for kind in ["keyDown", "keyUp"] {
            let event = json!({"type": kind, "key": key, "code": code, "modifiers": 2 * u8::from(is_command)});
            self.call("Input.dispatchKeyEvent", event);
        }
    }

    /// How many different colours the page shows.
    pub fn colours(&self) -> usize {
        use base64::Engine;
        let shot = self.call("Page.captureScreenshot", json!({}));
        let file = base64::prelude::BASE64_STANDARD
            .decode(shot["data"].as_str().unwrap())
            .unwrap();
        let mut reader = png::Decoder::new(std::io::Cursor::new(file))
            .read_info()
            .unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        let samples = reader.next_frame(&mut pixels).unwrap().color_type.samples();
        pixels
            .chunks(samples)
            .collect::<std::collections::HashSet<_>>()
            .len()
    }
}
