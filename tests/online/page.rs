//! The web page's files, as the server hands them out.

use std::{
    io::{Read, Write},
    net::TcpStream,
    time::Duration,
};

use hypertac::system::net::has_page;

use crate::support::{Running, assert_mentions, http};

fn get(server: &Running, path: &str, headers: &str) -> String {
    http(
        server.address,
        format!("GET {path} HTTP/1.1\r\nHost: <b>\r\n{headers}\r\n"),
    )
}

#[test]
fn every_room_has_the_same_page_with_nothing_of_the_request_in_it() {
    let server = Running::new();
    let body = |path: &str| {
        get(&server, path, "")
            .split_once("\r\n\r\n")
            .unwrap()
            .1
            .to_owned()
    };
    assert_mentions(
        &body("/"),
        if has_page() {
            "app/start.js"
        } else {
            "scripts/web"
        },
    );
    assert_eq!(
        [body("/calm-otter?from=chat"), body("/%3Cscript%3E%22")],
        [body("/"), body("/")]
    );
    assert_mentions(
        &get(&server, "/room", ""),
        "Content-Security-Policy: default-src 'self'",
    );
    for (path, proper) in [
        ("/Calm%20Otter/", "/calm-otter"),
        ("//example.org", "/example.org"),
        ("/a%0D%0Ab:c", "/a-b%3Ac"),
    ] {
        assert_mentions(
            &get(&server, path, ""),
            &format!("\r\nLocation: {proper}\r\n"),
        );
    }
    assert!(get(&server, "/app/../../Cargo.toml", "").starts_with("HTTP/1.1 404"));
}

#[test]
fn a_cached_page_is_not_sent_again() {
    let server = Running::new();
    let first = get(&server, "/", "");
    let tag = first
        .lines()
        .find_map(|line| line.strip_prefix("Etag: "))
        .unwrap();
    let again = get(&server, "/room", &format!("If-None-Match: {tag}\r\n"));
    assert!(
        again.starts_with("HTTP/1.1 304") && again.ends_with("\r\n\r\n"),
        "{again}"
    );
    let among_others = format!("If-None-Match: \"old\", {tag}\r\n");
    assert!(get(&server, "/", &among_others).starts_with("HTTP/1.1 304"));
    assert!(get(&server, "/", "If-None-Match: \"old\"\r\n").starts_with("HTTP/1.1 200"));
}

#[test]
#[ignore = "needs the page that scripts/web builds"]
fn the_game_comes_gzipped_or_plain_however_slowly_it_is_taken() {
    let server = Running::with(|limits| limits.handshake = Duration::from_millis(300));
    let [gzipped, plain] = ["gzip, deflate", "identity"].map(|accepted| {
        let mut stream = TcpStream::connect(server.address).unwrap();
        let mut response = Vec::new();
        write!(
            stream,
            "GET /app/hypertac_bg.wasm HTTP/1.1\r\nAccept-Encoding: {accepted}\r\n\r\n"
        )
        .unwrap();
        std::thread::sleep(Duration::from_millis(600));
        stream.read_to_end(&mut response).unwrap();
        let blank_line = response.windows(4).position(|gap| gap == b"\r\n\r\n");
        let body = response.split_off(blank_line.unwrap() + 4);
        assert_mentions(
            &String::from_utf8(response).unwrap(),
            "Content-Type: application/wasm",
        );
        body
    });
    let mut unzipped = Vec::new();
    flate2::read::GzDecoder::new(&gzipped[..])
        .read_to_end(&mut unzipped)
        .unwrap();
    assert!(plain.starts_with(b"\0asm") && unzipped == plain && gzipped.len() < 3_200_000);
}
