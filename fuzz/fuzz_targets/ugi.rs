#![no_main]

use hypertac::{
    engine::ugi::{Setting, UgiRequest, read},
    rules::{Board, Position},
};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut position = Position::new(Board::default());
    for line in String::from_utf8_lossy(bytes).lines() {
        let board = position.board();
        let start = |shape, rules| Position::new(Board::new(shape, rules).unwrap_or(board));
        match read(line, board) {
            Ok(Some(UgiRequest::Set(Setting::Board(shape)))) => {
                position = start(shape, board.rules())
            }
            Ok(Some(UgiRequest::Set(Setting::Rules(rules)))) => {
                position = start(board.shape(), rules)
            }
            Ok(Some(UgiRequest::Position(new))) => position = new,
            Ok(Some(UgiRequest::Go(go))) => _ = go.time(&position),
            Ok(_) => {}
            Err(error) => assert!(!error.to_string().contains(char::is_control), "{error:?}"),
        }
    }
});
