#![no_main]

use hypertac::protocol::{find_letters, find_position, page_in, position_word};

libfuzzer_sys::fuzz_target!(|text: &str| {
    _ = page_in(text);
    if let Some(Ok(position)) = find_position(text) {
        assert_eq!(find_position(&position_word(&position)), Some(Ok(position)));
    }
    for letter in find_letters(text).into_iter().flatten() {
        assert_eq!(find_letters(&letter.to_string()), Ok(vec![letter]));
    }
});
