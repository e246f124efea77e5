//! `hypertac worksheet`: pages to print.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};

use crate::{
    engine::Level,
    modes::{catalogue::GAME_PRESETS, forms::WorksheetForm},
    rules::{Board, Rules, Shape},
    system::{disk::write_atomically, pdf},
    ui::picture::{Paper, has_puzzles},
};

#[derive(Debug, clap::Args)]
pub(super) struct WorksheetArgs {
    /// The PDF to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// 3 to 5 cells wide in 2 to 4 dimensions, like 4x4x4
    #[arg(long, value_name = "B", default_value_t)]
    board: Shape,
    /// As in a game file, like gravity
    #[arg(long, value_name = "R", default_value_t)]
    rules: Rules,
    /// Puzzles of this level, from 1 to 5, with their answers overleaf [default: blank boards]
    #[arg(long, value_name = "LEVEL")]
    puzzles: Option<Level>,
    /// Another number gives other puzzles
    #[arg(long, value_name = "N", default_value_t = 0, requires = "puzzles")]
    seed: u64,
    /// The size of the paper
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    paper: Paper,
    /// The heading [default: the game's name]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
}

pub(super) fn run(args: &WorksheetArgs) -> Result<()> {
    let extension = args.out.extension().unwrap_or_default();
    ensure!(
        extension.eq_ignore_ascii_case("pdf"),
        "--out must end in .pdf"
    );
    let board = Board::new(args.board, args.rules)?;
    if args.puzzles.is_some() && !has_puzzles(board) {
        let boards = GAME_PRESETS.iter().map(|preset| preset.board());
        let boards = boards.filter(|&board| has_puzzles(board));
        let names: Vec<String> = boards
            .map(|it| format!("{} {}", it.shape(), it.rules()))
            .collect();
        bail!("there are puzzles only for {}", names.join(", "));
    }
    let plain = WorksheetForm::new(board);
    let form = WorksheetForm {
        has_puzzles: args.puzzles.is_some(),
        level: args.puzzles.unwrap_or(plain.level),
        seed: args.seed,
        paper: args.paper,
        title: args.title.clone().unwrap_or_default(),
        ..plain
    };
    write_atomically(&args.out, &pdf::worksheet(&form.worksheet())?)
}
