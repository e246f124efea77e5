#![no_main]

use hypertac::record::Record;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match Record::from_bytes(bytes) {
        Ok(record) => {
            let written = record.to_string();
            assert_eq!(
                Record::from_bytes(written.as_bytes()).ok(),
                Some(record),
                "written as {written:?}"
            );
        }
        Err(error) => assert!(!error.to_string().is_empty()),
    }
});
