//! The commands that open the window.

use anyhow::Result;

use super::game::GameArgs;
use crate::{
    app::Launch,
    game::{Controller, Setup},
    protocol::{Invitation, find_letters, find_position, has_letter},
    rules::{Board, Rules, Shape},
    system::window,
    view::View,
};

#[derive(Debug, clap::Args)]
pub(super) struct PlayArgs {
    #[command(flatten)]
    game: GameArgs,
    /// The view to open in [default: the last one used]
    #[arg(long, value_enum, ignore_case = true)]
    view: Option<View>,
    /// Who plays X: human, or computer:1 to computer:5
    #[arg(long, value_name = "WHO")]
    x: Option<Controller>,
    /// Who plays O: human, or computer:1 to computer:5
    #[arg(long, value_name = "WHO")]
    o: Option<Controller>,
    /// Begin with the swap: one player makes the first move, and the other chooses a side
    #[arg(long, conflicts_with_all = ["file", "moves"])]
    swap: bool,
}

pub(super) fn run(args: &PlayArgs) -> Result<()> {
    let mut launch = Launch {
        view: args.view,
        controllers: [args.x, args.o],
        may_introduce: true,
        ..Launch::default()
    };
    if args.game.has_moves() {
        launch.game = Some(args.game.load()?);
    } else if args.game.is_given() || args.swap {
        let board = args.game.load()?.position().board();
        launch.setup = Some(Setup::new(board).with_swap(args.swap));
    }
    window::run(launch)
}

#[derive(Debug, clap::Args)]
pub(super) struct JoinArgs {
    /// An invitation, like http://HOST:PORT/ROOM; an address, then a room code; a message; or a puzzle
    #[arg(value_name = "INVITATION", required = true)]
    words: Vec<String>,
    /// The board, if the room does not exist yet
    #[arg(long, value_name = "B", default_value_t)]
    board: Shape,
    /// The rules, if the room does not exist yet
    #[arg(long, value_name = "R", default_value_t)]
    rules: Rules,
    /// Begin each game with the swap, if the room does not exist yet
    #[arg(long)]
    swap: bool,
}

pub(super) fn join(args: &JoinArgs) -> Result<()> {
    let text = args.words.join(" ");
    if has_letter(&text) || find_position(&text).transpose()?.is_some() {
        if has_letter(&text) {
            find_letters(&text)?;
        }
        return window::run(Launch {
            message: Some(text),
            ..Launch::default()
        });
    }
    let invitation: Invitation = text.parse()?;
    let setup = Setup::new(Board::new(args.board, args.rules)?).with_swap(args.swap);
    window::run(Launch {
        join: Some((invitation, Some(setup))),
        ..Launch::default()
    })
}
