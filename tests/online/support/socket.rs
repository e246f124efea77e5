//! A bare WebSocket client, for saying exactly what a test wants said.

use std::{
    io::{Read, Write},
    net::{SocketAddr, TcpStream},
};

use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::{
    self, ClientRequestBuilder, Error, HandshakeError, Message, WebSocket,
};

use super::PATIENCE;

pub struct Socket(pub WebSocket<TcpStream>);

impl Socket {
    /// The error is the HTTP status of a refusal.
    pub fn open(server: SocketAddr, path: &str, headers: &[(&str, &str)]) -> Result<Self, u16> {
        let mut request =
            ClientRequestBuilder::new(format!("ws://{server}/{path}").parse().unwrap());
        for &(name, value) in headers {
            request = request.with_header(name, value);
        }
        match tungstenite::client(request, dial(server)) {
            Ok((socket, _)) => Ok(Self(socket)),
            Err(HandshakeError::Failure(Error::Http(response))) => Err(response.status().as_u16()),
            Err(error) => panic!("{error}"),
        }
    }

    pub fn web_game(server: SocketAddr, path: &str) -> Self {
        Self::open(server, path, &[]).unwrap()
    }

    /// X and O in a new room, as the web game gets them there.
    pub fn web_game_pair(server: SocketAddr, path: &str, dimension: u8) -> [Self; 2] {
        let mut x = Self::web_game(server, path);
        assert_eq!([x.read(), x.read()], [json!(["first"]), json!(["side", 0])]);
        x.send(&json!(["reset", dimension]));
        let empty = json!({"dimension": dimension, "pieces": [], "cur_piece": 0});
        assert_eq!(x.board(), empty);
        let mut o = Self::web_game(server, path);
        assert_eq!((o.board(), o.read()), (empty, json!(["side", 1])));
        [x, o]
    }

    /// Plays these cells in turn, and returns the board that both then see.
    pub fn put_pieces(pair: &mut [Self; 2], cells: &[u32]) -> Value {
        let mut board = Value::Null;
        for (turn, &cell) in cells.iter().enumerate() {
            let side = turn % 2;
            pair[side].send(&json!(["put_piece", cell]));
            board = pair[0].board();
            assert_eq!(board["pieces"][cell as usize], side);
            assert_eq!(pair[1].board(), board);
        }
        board
    }

    pub fn hypertac(server: SocketAddr, path: &str) -> Self {
        Self::open(server, path, &[("Sec-WebSocket-Protocol", "hypertac.v1")]).unwrap()
    }

    /// Returns the `seat` and `state` messages too.
    pub fn hello(server: SocketAddr, path: &str, token: &Value) -> (Self, Value, Value) {
        let mut socket = Self::hypertac(server, path);
        socket.send(&json!({"type": "hello", "token": token, "create": {"rules": "most-lines"}}));
        let seat = socket.read();
        let state = socket.read();
        (socket, seat, state)
    }

    pub fn send(&mut self, message: &Value) {
        self.0.send(Message::text(message.to_string())).unwrap();
    }

    /// `None` once the connection has ended.
    pub fn try_read(&mut self) -> Option<Value> {
        loop {
            if let Message::Text(text) = self.0.read().ok()? {
                return Some(serde_json::from_str(&text).unwrap());
            }
        }
    }

    #[track_caller]
    pub fn read(&mut self) -> Value {
        self.try_read().expect("another message")
    }

    #[track_caller]
    pub fn read_until(&mut self, wanted: impl Fn(&Value) -> bool) -> Value {
        std::iter::from_fn(|| self.try_read())
            .find(wanted)
            .expect("the message awaited")
    }

    /// The next message, which must be one of the web game's boards.
    #[track_caller]
    pub fn board(&mut self) -> Value {
        let message = self.read();
        assert_eq!(message[0], "board");
        serde_json::from_str(message[1].as_str().unwrap()).unwrap()
    }

    /// Reads up to the close frame, and returns its status and reason.
    pub fn close_frame(&mut self) -> (u16, String) {
        loop {
            if let Message::Close(Some(frame)) = self.0.read().unwrap() {
                return (frame.code.into(), frame.reason.to_string());
            }
        }
    }
}

fn dial(server: SocketAddr) -> TcpStream {
    let stream = TcpStream::connect(server).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream.set_write_timeout(Some(PATIENCE)).unwrap();
    stream.set_nodelay(true).unwrap();
    stream
}

/// Everything that the server says to these bytes before it hangs up.
pub fn http(server: SocketAddr, request: impl AsRef<[u8]>) -> String {
    let mut stream = dial(server);
    let mut response = String::new();
    stream.write_all(request.as_ref()).unwrap();
    stream.read_to_string(&mut response).unwrap();
    response
}
