#![no_main]

use std::num::NonZeroUsize;

use hypertac::{
    game::{Study, Table},
    record::Record,
};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let error = match Record::from_bytes(bytes) {
        Ok(record) => return check_round_trip(record),
        Err(error) => error,
    };
    let message = error.to_string();
    assert!(!message.contains(char::is_control), "{message:?}");

    for reading in error.readings() {
        check_round_trip(reading.record.clone());
    }

    // A file that is said to hold so many games holds no more.
    if let Some(count) = error.game_count().and_then(NonZeroUsize::new) {
        assert!(Record::nth_from_bytes(bytes, count.saturating_add(1)).is_err());
        for number in [NonZeroUsize::MIN, count] {
            if let Ok(record) = Record::nth_from_bytes(bytes, number) {
                check_round_trip(record);
            }
        }
    }
});

fn check_round_trip(record: Record) {
    let written = record.to_string();
    let read = Record::from_bytes(written.as_bytes());
    let study = Study::of(&Table::open(&record));
    assert_eq!(read, Ok(record), "written as {written:?}");

    let (written, _) = study.to_text();
    let read = Record::from_bytes(written.as_bytes()).expect(&written);
    let again = Study::of(&Table::open(&read));
    assert!(again.includes(&study) && study.includes(&again), "{written:?}");
}
