//! `hypertac render`: the board as a picture.

use std::{collections::BTreeMap, path::PathBuf};

use anyhow::{Result, bail, ensure};
use indicatif::ProgressBar;

use super::game::GameArgs;
use crate::{
    game::Table,
    modes::wording::caption,
    record::cell_name,
    render::Gpu,
    rules::Board,
    system::disk::{write_atomically, write_with},
    ui::picture::{Animation, Shot, Studio, write_gif, write_png},
    view::{Axes, Camera, Marks, Optics, PieceStyle, Plane, Preset, Theme, View},
};

const SIDES: std::ops::RangeInclusive<u32> = 16..=8192;

#[derive(Debug, clap::Args)]
pub(super) struct RenderArgs {
    #[command(flatten)]
    game: GameArgs,
    /// A .png for the position, or a .gif that plays through the game
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// How far to unfold the board
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    view: View,
    /// In pixels, from 16 to 8192 a side
    #[arg(long, value_name = "WxH", default_value = "800x800", value_parser = parse_size)]
    size: [u32; 2],
    /// The angle to see it from
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    preset: Preset,
    /// Turn the board in one of its planes, like xw=35. It may be repeated
    #[arg(long, value_name = "PLANE=DEGREES", value_parser = parse_turn)]
    turn: Vec<Turn>,
    /// The colours
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    theme: Theme,
    /// The style of the pieces
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    pieces: PieceStyle,
    /// Make the GIF show the board unfolding, instead of the moves
    #[arg(long)]
    unfold: bool,
    /// Also write each playable cell's centre, in pixels from the top left, as JSON
    #[arg(long, value_name = "FILE")]
    cells: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug)]
struct Turn {
    plane: Plane,
    degrees: f64,
}

fn parse_turn(text: &str) -> Result<Turn, String> {
    let Some((name, degrees)) = text.split_once('=') else {
        return Err("a turn is written like xw=35".to_owned());
    };
    let is_named = |plane: &Plane| plane.name().eq_ignore_ascii_case(name.trim());
    let Some(plane) = Plane::ALL.into_iter().find(is_named) else {
        return Err("the planes are xy, xz, yz, xw, yw and zw".to_owned());
    };
    match degrees.trim().trim_end_matches('°').parse::<f64>() {
        Ok(degrees) if degrees.is_finite() => Ok(Turn { plane, degrees }),
        _ => Err("the angle is a number of degrees, like 35 or -22.5".to_owned()),
    }
}

fn camera_asked_for(args: &RenderArgs, board: Board) -> Result<Camera> {
    let mut camera = Camera::for_board(board, args.view, args.preset);
    for &Turn { plane, degrees } in &args.turn {
        let shape = board.shape();
        let name = plane.name();
        ensure!(
            camera.can_turn(plane),
            "a {shape} board cannot be turned in {name}"
        );
        camera.turn(Axes::Board, plane, (degrees % 360.0).to_radians() as f32);
    }
    Ok(camera)
}

fn parse_size(text: &str) -> Result<[u32; 2], String> {
    let side = |part: &str| part.trim().parse().ok().filter(|side| SIDES.contains(side));
    if let Some((width, height)) = text.split_once(['x', 'X', '×'])
        && let (Some(width), Some(height)) = (side(width), side(height))
    {
        return Ok([width, height]);
    }
    Err(format!(
        "a size is written like 800x600, with sides from {} to {}",
        SIDES.start(),
        SIDES.end()
    ))
}

/// `None` for a still picture.
fn animation_asked_for(args: &RenderArgs) -> Result<Option<Animation>> {
    let extension = args.out.extension().unwrap_or_default();
    match extension.to_ascii_lowercase().to_str() {
        Some("gif") if args.unfold => Ok(Some(Animation::Unfolding)),
        Some("gif") => Ok(Some(Animation::Game)),
        _ if args.unfold => bail!("--unfold makes an animation, so --out must end in .gif"),
        Some("png") => Ok(None),
        _ => bail!(
            "cannot tell the format of {}: --out must end in .png or .gif",
            args.out.display()
        ),
    }
}

pub(super) fn run(args: &RenderArgs) -> Result<()> {
    let animation = animation_asked_for(args)?;
    let record = args.game.load()?;
    let position = record.position().clone();
    let table = Table::open(&record);
    let has_names = table.names_players();
    let caption =
        Some(caption(&table, false)).filter(|caption| has_names || caption.result.is_some());
    let shape = position.board().shape();
    let framing = camera_asked_for(args, position.board())?.framing(Optics::default());
    let marks = Marks {
        theme: args.theme,
        style: args.pieces,
        ..Marks::default()
    };
    let shot = Shot {
        caption,
        ..Shot::still(position, marks, framing)
    };
    // Mesa looks for a Wayland display, and without this prints an error that matters to nobody.
    if cfg!(target_os = "linux")
        && std::env::var_os("XDG_RUNTIME_DIR").is_none_or(|dir| dir.is_empty())
    {
        // SAFETY: no other thread has been started.
        unsafe { std::env::set_var("XDG_RUNTIME_DIR", "/nonexistent") };
    }
    let mut studio = Studio::new(&Gpu::headless()?, args.size)?;
    write_with(&args.out, |out| match animation {
        None => write_png(&studio.take(&shot)?, out),
        Some(animation) => {
            let bar = ProgressBar::new(100);
            write_gif(&mut studio, &shot, animation, out, |share| {
                bar.set_position((100.0 * share) as u64);
                true
            })
        }
    })?;
    if let Some(path) = &args.cells {
        let centres: BTreeMap<String, [f32; 2]> = studio
            .centres(&shot)
            .map(|(cell, centre)| (cell_name(shape, cell), centre.into()))
            .collect();
        write_atomically(path, (serde_json::to_string(&centres)? + "\n").as_bytes())?;
    }
    Ok(())
}
