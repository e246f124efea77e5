#![no_main]

use hypertac::protocol::Invitation;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (address, code) = text.split_once('\n').unwrap_or((text, ""));
    for invitation in [text.parse(), Invitation::from_parts(address, code)]
        .into_iter()
        .flatten()
    {
        assert_eq!(invitation.to_string().parse(), Ok(invitation));
    }
});
