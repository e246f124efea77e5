//! Pairs of players who play random games as fast as the server answers, and check what it says.

use std::net::SocketAddr;

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use futures_util::{SinkExt, StreamExt, TryStreamExt, future::try_join_all, stream};
use hypertac::{
    protocol::{Dialect, SUBPROTOCOL},
    record::cell_name,
    rules::{Board, Cell, Player, Position},
};
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio_tungstenite::{
    WebSocketStream, client_async_with_config,
    tungstenite::{ClientRequestBuilder, Message, Utf8Bytes, protocol::WebSocketConfig},
};

const RESET: &str = r#"["reset",2]"#;

type Socket = WebSocketStream<TcpStream>;

pub struct Table {
    /// X, then O.
    players: [Socket; 2],
    /// The index of the player who begins this game.
    starter: usize,
    dialect: Dialect,
    revision: u64,
    rng: Rng,
}

impl Table {
    pub async fn open_many(
        server: SocketAddr,
        dialect: Dialect,
        count: usize,
    ) -> Result<Vec<Self>> {
        stream::iter(0..count)
            .map(|room| Self::open(server, dialect, room))
            .buffered(50)
            .try_collect()
            .await
    }

    /// Plays this many games at every table at once. Returns the tables, and how many messages they
    /// sent.
    pub async fn play_all(tables: Vec<Self>, games: usize) -> Result<(Vec<Self>, usize)> {
        let play = |mut table: Self| async move {
            let mut messages = 0;
            for _ in 0..games {
                messages += table.play_game().await?;
            }
            Ok((table, messages))
        };
        let played =
            try_join_all(tables.into_iter().map(|table| tokio::spawn(play(table)))).await?;
        let (tables, messages): (Vec<Self>, Vec<usize>) =
            played.into_iter().collect::<Result<_>>()?;
        Ok((tables, messages.iter().sum()))
    }

    async fn open(server: SocketAddr, dialect: Dialect, room: usize) -> Result<Self> {
        let enter = async || -> Result<Socket> {
            let stream = TcpStream::connect(server).await?;
            stream.set_nodelay(true)?;
            let mut request =
                ClientRequestBuilder::new(format!("ws://{server}/room-{room}").parse()?);
            if dialect == Dialect::Hypertac {
                request = request.with_sub_protocol(SUBPROTOCOL);
            }
            let config = WebSocketConfig::default().read_buffer_size(1024);
            let (mut socket, _) = client_async_with_config(request, stream, Some(config)).await?;
            if dialect == Dialect::Hypertac {
                socket
                    .send(Message::text(
                        r#"{"type":"hello","name":"Player","create":{}}"#,
                    ))
                    .await?;
            }
            // Both protocols greet with two messages.
            read(&mut socket).await?;
            read(&mut socket).await?;
            Ok(socket)
        };
        let players = [enter().await?, enter().await?];
        let mut table = Self {
            players,
            starter: 0,
            dialect,
            revision: 0,
            rng: Rng::with_seed(room as u64),
        };
        match dialect {
            Dialect::WebGame(_) => table.exchange(0, RESET.to_owned()).await?,
            Dialect::Hypertac => read(&mut table.players[0]).await?,
        };
        Ok(table)
    }

    async fn play_game(&mut self) -> Result<usize> {
        let mut position = Position::new(Board::default());
        let shape = position.board().shape();
        let mut cells: Vec<Cell> = shape.cells().collect();
        self.rng.shuffle(&mut cells);
        let mut state = Utf8Bytes::default();
        while let Some(player) = position.to_move()
            && let Some(cell) = cells.pop()
        {
            position.play(cell)?;
            let request = match self.dialect {
                Dialect::WebGame(_) => format!(r#"["put_piece",{}]"#, cell.index()),
                Dialect::Hypertac => {
                    format!(
                        r#"{{"type":"move","revision":{},"cell":"{}"}}"#,
                        self.revision,
                        cell_name(shape, cell)
                    )
                }
            };
            state = self.exchange(self.index_of(player), request).await?;
            self.revision += 1;
        }
        self.check(&state, &position)?;
        Ok(position.moves().len() + self.start_again().await?)
    }

    fn index_of(&self, player: Player) -> usize {
        match player {
            Player::X => self.starter,
            Player::O => 1 - self.starter,
        }
    }

    /// Returns how many messages it took.
    async fn start_again(&mut self) -> Result<usize> {
        if self.dialect == Dialect::WebGame(0) {
            // The original server keeps the turn through a reset, so there O may begin.
            let board = self.exchange(0, RESET.to_owned()).await?;
            let is_os_turn = board.ends_with(r#"1}"]"#);
            self.starter = if is_os_turn { 1 } else { 0 };
            return Ok(1);
        }
        let offer =
            json!({"type": "offer", "kind": "rematch", "revision": self.revision}).to_string();
        self.exchange(0, offer.clone()).await?;
        self.players[1].send(Message::text(offer)).await?;
        for player in &mut self.players {
            let _seat = read(player).await?;
            let _state = read(player).await?;
        }
        self.players.swap(0, 1);
        self.revision += 1;
        Ok(2)
    }

    /// Sends from one player, and returns what both are then told.
    async fn exchange(&mut self, from: usize, request: String) -> Result<Utf8Bytes> {
        self.players[from].send(Message::text(request)).await?;
        let told = [
            read(&mut self.players[from]).await?,
            read(&mut self.players[1 - from]).await?,
        ];
        ensure!(
            told[0] == told[1],
            "the players were told different things: {told:?}"
        );
        Ok(told[0].clone())
    }

    fn check(&self, state: &str, position: &Position) -> Result<()> {
        let message: Value = serde_json::from_str(state)?;
        let shape = position.board().shape();
        let is_right = match self.dialect {
            Dialect::WebGame(_) => {
                let board: Value =
                    serde_json::from_str(message[1].as_str().context("not a board")?)?;
                let owner = |cell| {
                    position
                        .owner(cell)
                        .map(|player| self.index_of(player) as u64)
                };
                shape
                    .cells()
                    .all(|cell| board["pieces"][cell.index()].as_u64() == owner(cell))
            }
            Dialect::Hypertac => {
                message["moves"]
                    == Value::from_iter(position.moves().iter().map(|&cell| cell_name(shape, cell)))
            }
        };
        ensure!(is_right, "the game ended as {state}");
        Ok(())
    }
}

async fn read(socket: &mut Socket) -> Result<Utf8Bytes> {
    loop {
        if let Message::Text(text) = socket.next().await.context("the server hung up")?? {
            return Ok(text);
        }
    }
}
