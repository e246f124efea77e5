//! Invitations and room codes, as people type and paste them.

use std::collections::HashSet;

use hypertac::protocol::{Invitation, RoomCode, random_bits};
use proptest::{prelude::*, test_runner::RngSeed};

use crate::support::assert_mentions;

#[test]
fn one_invitation_however_it_arrives() {
    for text in [
        "ws://192.168.1.5:8869/calm-amber-otter-427",
        "  WS://192.168.1.5:8869/Calm-Amber-Otter-427/\r\n",
        "192.168.1.5/calm-amber-otter-427",
        "192.168.1.5:8869 calm amber otter 427",
        "192.168.1.5, Calm  Amber\u{a0}Otter 427.",
        "ws:// 192.168.1.5 : 8869 / calm amber otter 427",
        "http://192.168.1.5:8869/calm%2Damber%20otter-427?from=chat",
        "Fancy a game? See https://example.org/rules, then join ws://192.168.1.5:8869/calm-amber-otter-427. Bye!",
        "See https://example.org/rules, then open http://192.168.1.5:8869/calm-amber-otter-427!",
        "Join me: <192.168.1.5:8869/calm–amber–otter–427> at 8",
        "“ws://192.168.1.5:8869/calm-amber-\u{200b}otter-427”",
        "[ws://192.168.1.5/calm-amber-otter-427](ws://192.168.1.5/calm-amber-otter-427)",
    ] {
        let read = text
            .parse::<Invitation>()
            .map(|invitation| invitation.to_string());
        assert_eq!(
            read.as_deref(),
            Ok("ws://192.168.1.5:8869/calm-amber-otter-427"),
            "{text}"
        );
    }
}

#[test]
fn schemes_and_ports_fill_each_other_in() {
    for (address, code, expected) in [
        (
            "wss://Play.Example.org",
            "Café 7",
            "wss://play.example.org:443/caf%C3%A9-7",
        ),
        ("play.example.org:443", "a", "wss://play.example.org:443/a"),
        (
            "https://play.example.org:8443/",
            "a",
            "wss://play.example.org:8443/a",
        ),
        ("laptop", " my room ", "ws://laptop:8869/my-room"),
        ("::1", "a", "ws://[::1]:8869/a"),
        ("[::1]:9000", "a", "ws://[::1]:9000/a"),
        ("localhost:9000/a", "", "ws://localhost:9000/a"),
        ("laptop", "ws://localhost:1/a", "ws://localhost:1/a"),
    ] {
        assert_eq!(
            Invitation::from_parts(address, code).unwrap().to_string(),
            expected
        );
        assert_eq!(
            expected.parse::<Invitation>().unwrap().to_string(),
            expected
        );
    }
}

#[test]
fn a_link_is_what_a_browser_would_show() {
    for link in [
        "http://192.168.1.5:8869/a",
        "http://example.org/a%2Bb",
        "https://example.org/game%21",
        "https://[::1]:80/a",
    ] {
        assert_eq!(link.parse::<Invitation>().unwrap().link(), link);
    }
    assert_eq!(
        "http://example.org/a"
            .parse::<Invitation>()
            .unwrap()
            .to_string(),
        "ws://example.org:80/a"
    );
}

#[test]
fn mistakes_are_named() {
    for (text, words) in [
        ("", "no server address"),
        ("calm-amber-otter-427", "no server address"),
        ("calm amber otter 427", "no server address"),
        ("ws:///room", "no server address"),
        ("ws://localhost:8869", "code is missing"),
        ("ws://localhost:8869/", "code is missing"),
        ("localhost:99999/room", "port"),
        ("localhost:http/room", "port"),
        ("192.168.1.500/room", "192.168.1.500"),
        ("ws://ada@localhost/room", "ada@localhost"),
        ("localhost/a/b", "'/'"),
        (&format!("localhost/{}", "a".repeat(65)), "at most 64"),
        (&"ws://".repeat(100_000), "too long"),
    ] {
        assert_mentions(&text.parse::<Invitation>().unwrap_err().to_string(), words);
    }
}

#[test]
fn fresh_codes_differ_and_survive_being_spoken() {
    assert!(
        (0..20)
            .map(|_| RoomCode::from_random(random_bits() as u64))
            .collect::<HashSet<_>>()
            .len()
            > 18
    );
    let codes: HashSet<RoomCode> = (0..32 * 32 * 64).map(RoomCode::from_random).collect();
    assert_eq!(codes.len(), 32 * 32 * 64);
    assert!(codes.iter().all(|code| code.as_str().ends_with("-100")));
    for code in codes.iter().take(500) {
        assert_eq!(
            code.as_str()
                .replace('-', " ")
                .to_uppercase()
                .parse()
                .as_ref(),
            Ok(code)
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn whatever_is_read_is_written_back_the_same(text in r"(wss?://|\PC{0,3})(a\.b|\[::1\]|[a-c.:\[\]1]{0,5})(:[0-9]{0,4})?[/ ]([a-zé_.%2 -]{0,8}|\PC{0,4})") {
        if let Ok(invitation) = text.parse::<Invitation>() {
            prop_assert_eq!(invitation.to_string().parse(), Ok(invitation));
        }
    }
}
