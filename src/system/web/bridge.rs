//! The functions of `web/app/bridge.js`.

use js_sys::{Array, Function, Promise};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./bridge.js")]
extern "C" {
    pub fn reveal();
    pub fn fail(why: &str);
    pub fn reload();
    pub fn seconds() -> f64;
    pub fn pause(ms: u32) -> Promise;
    pub fn every(ms: u32, callback: &Function);
    pub fn listen(event: &str, callback: &Function);
    #[wasm_bindgen(js_name = isHidden)]
    pub fn is_hidden() -> bool;
    #[wasm_bindgen(js_name = hasFingers)]
    pub fn has_fingers() -> bool;
    pub fn announce(text: &str);
    #[wasm_bindgen(js_name = whileHidden)]
    pub fn while_hidden(callback: &Function);
    #[wasm_bindgen(js_name = callPlayer)]
    pub fn call_player(is_calling: bool);
    #[wasm_bindgen(js_name = mayEraseStorage)]
    pub fn may_erase_storage() -> bool;
    #[wasm_bindgen(js_name = updateIfReady)]
    pub fn update_if_ready();
    #[wasm_bindgen(js_name = onUpdate)]
    pub fn on_update(callback: &Function);
    #[wasm_bindgen(js_name = showControls)]
    pub fn show_controls(json: &str);
    #[wasm_bindgen(js_name = onControl)]
    pub fn on_control(callback: &Function);
    #[wasm_bindgen(js_name = takeControlRequest)]
    pub fn take_control_request() -> Option<String>;
    #[wasm_bindgen(js_name = toggleFullScreen)]
    pub fn toggle_full_screen();

    #[wasm_bindgen(js_name = isServed)]
    pub fn is_served() -> bool;
    pub fn address(part: &str) -> String;
    #[wasm_bindgen(js_name = setAddress, catch)]
    pub fn set_address(url: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(js_name = seatCookie, catch)]
    pub fn seat_cookie() -> Result<Option<String>, JsValue>;
    #[wasm_bindgen(js_name = setSeatCookie, catch)]
    pub fn set_seat_cookie(value: &str) -> Result<(), JsValue>;

    #[wasm_bindgen(catch)]
    pub fn read(is_for_tab: bool, name: &str) -> Result<Option<String>, JsValue>;
    #[wasm_bindgen(catch)]
    pub fn write(is_for_tab: bool, name: &str, text: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(catch)]
    pub fn remove(is_for_tab: bool, name: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(catch)]
    pub fn names() -> Result<Vec<String>, JsValue>;

    pub fn copy(text: &str);
    #[wasm_bindgen(js_name = askForText)]
    pub fn ask_for_text(question: &str) -> Promise;
    #[wasm_bindgen(js_name = chooseFile)]
    pub fn choose_file(most_bytes: usize) -> Promise;
    pub fn download(name: &str, bytes: &[u8]);
    #[wasm_bindgen(js_name = printPages)]
    pub fn print(svg_pages: &str, paper: &str);
    pub fn play(samples: &[f32], sample_rate: u32);

    pub type Inbox;
    #[wasm_bindgen(method, js_name = take)]
    fn take_entry(this: &Inbox) -> Option<Array>;
    #[wasm_bindgen(method)]
    pub fn send(this: &Inbox, text: &str);
    #[wasm_bindgen(method)]
    pub fn end(this: &Inbox);
    #[wasm_bindgen(js_name = openSocket, catch)]
    pub fn open_socket(url: &str, protocol: &str, wake: &Function) -> Result<Inbox, JsValue>;
    #[wasm_bindgen(js_name = startWorker, catch)]
    pub fn start_worker(wake: &Function) -> Result<Inbox, JsValue>;
    pub fn reply(text: &str);
}

impl Inbox {
    /// The next text, or `None` in its place if the source has ended, and when it came.
    pub fn take(&self) -> Option<(Option<String>, f64)> {
        self.take_entry().map(|entry| {
            (
                entry.get(0).as_string(),
                entry.get(1).as_f64().unwrap_or_default(),
            )
        })
    }
}

/// It lives as long as the page.
pub fn callback(work: impl FnMut() + 'static) -> Function {
    Closure::<dyn FnMut()>::new(work)
        .into_js_value()
        .unchecked_into()
}
