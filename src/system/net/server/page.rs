//! The game as a web page, which `scripts/web` builds and `build.rs` takes in. No request's text is
//! ever put into it.

use std::{
    hash::Hasher,
    io::Read,
    sync::{LazyLock, OnceLock},
};

use http_body_util::Full;
use hyper::{
    HeaderMap, Response, StatusCode,
    body::Bytes,
    header::{self, HeaderName, HeaderValue},
};

use crate::protocol::RoomCode;

/// Each file's path under `/app/`, and its bytes.
static GZIPPED: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/gzipped.rs"));
/// Without the page, this says how to get it.
const INDEX: &str = include_str!(concat!(env!("OUT_DIR"), "/index.html"));
const POLICY: &str = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; style-src 'unsafe-inline'; \
    connect-src 'self' ws: wss:; base-uri 'none'; frame-ancestors 'none'";
const MEDIA_TYPES: [(&str, &str); 3] = [
    (".js", "text/javascript; charset=utf-8"),
    (".wasm", "application/wasm"),
    (".svg", "image/svg+xml"),
];

pub(super) type Served = Response<Full<Bytes>>;

/// One tag for all the files, since they only work together.
static TAG: LazyLock<String> = LazyLock::new(|| {
    let mut hasher = fnv::FnvHasher::default();
    GZIPPED
        .iter()
        .map(|(_, bytes)| *bytes)
        .chain([INDEX.as_bytes()])
        .for_each(|bytes| hasher.write(bytes));
    format!("W/\"{:016x}\"", hasher.finish())
});

pub fn has_page() -> bool {
    !GZIPPED.is_empty()
}

pub(super) fn plain(status: StatusCode, text: &str) -> Served {
    let headers = [
        (header::CONTENT_TYPE, "text/plain; charset=utf-8"),
        (header::SEC_WEBSOCKET_VERSION, "13"),
    ];
    response(status, &headers, format!("{text}\n").into())
}

pub(super) fn serve(path: &str, request: &HeaderMap) -> Served {
    let mentions = |name: HeaderName, text: &str| {
        request
            .get_all(name)
            .iter()
            .any(|value| value.to_str().is_ok_and(|value| value.contains(text)))
    };
    let mut headers = vec![
        (header::ETAG, TAG.as_str()),
        (header::CACHE_CONTROL, "no-cache"),
        (header::VARY, "Accept-Encoding"),
    ];
    let file = GZIPPED
        .iter()
        .position(|(name, _)| path.strip_prefix("/app/") == Some(name));
    let body = match (
        file,
        RoomCode::from_path(path).map(|code| format!("/{}", code.to_path())),
    ) {
        (Some(index), _) => {
            let media_type = MEDIA_TYPES
                .iter()
                .find(|(ending, _)| path.ends_with(ending));
            headers.extend(media_type.map(|&(_, media_type)| (header::CONTENT_TYPE, media_type)));
            let takes_gzip = mentions(header::ACCEPT_ENCODING, "gzip");
            headers.extend(takes_gzip.then_some((header::CONTENT_ENCODING, "gzip")));
            if takes_gzip {
                GZIPPED[index].1
            } else {
                &unzipped()[index]
            }
        }
        // The page's files and its cookie are found by its address, so that has one spelling.
        (None, Ok(proper)) if proper != path => {
            return response(
                StatusCode::FOUND,
                &[(header::LOCATION, &proper)],
                Bytes::new(),
            );
        }
        (None, Err(why)) if path != "/" => return plain(StatusCode::NOT_FOUND, &why.to_string()),
        (None, _) => {
            headers.push((header::CONTENT_TYPE, "text/html; charset=utf-8"));
            INDEX.as_bytes()
        }
    };
    if mentions(header::IF_NONE_MATCH, TAG.trim_start_matches("W/")) {
        return response(StatusCode::NOT_MODIFIED, &headers, Bytes::new());
    }
    response(StatusCode::OK, &headers, Bytes::from_static(body))
}

/// Made once, so that asking for it again and again holds up no game.
fn unzipped() -> &'static [Vec<u8>] {
    static FILES: OnceLock<Vec<Vec<u8>>> = OnceLock::new();
    let unzip = |(_, gzipped): &(&str, &[u8])| {
        let mut bytes: Vec<u8> = Vec::new();
        flate2::read::GzDecoder::new(*gzipped)
            .read_to_end(&mut bytes)
            .expect("the build gzipped it");
        bytes
    };
    FILES.get_or_init(|| GZIPPED.iter().map(unzip).collect())
}

fn response(status: StatusCode, headers: &[(HeaderName, &str)], body: Bytes) -> Served {
    let always = [
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::REFERRER_POLICY, "no-referrer"),
    ];
    let mut response = Response::new(Full::new(body));
    *response.status_mut() = status;
    let valid = |(name, value): &(HeaderName, &str)| {
        Some((name.clone(), HeaderValue::from_str(value).ok()?))
    };
    response
        .headers_mut()
        .extend(headers.iter().chain(&always).filter_map(valid));
    response
}
