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
    /// A .png or .svg for the position, or a .gif that plays through the game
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
    /// Leave out the players' names and the result
    #[arg(long)]
    no_names: bool,
    /// Leave out the labels of the axes
    #[arg(long)]
    no_labels: bool,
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

#[derive(Clone, Copy)]
enum Format {
    Png,
    Svg,
    Gif(Animation),
}

fn format_asked_for(args: &RenderArgs) -> Result<Format> {
    let extension = args.out.extension().unwrap_or_default();
    match extension.to_ascii_lowercase().to_str() {
        Some("gif") if args.unfold => Ok(Format::Gif(Animation::Unfolding)),
        Some("gif") => Ok(Format::Gif(Animation::Game)),
        _ if args.unfold => bail!("--unfold makes an animation, so --out must end in .gif"),
        Some("png") => Ok(Format::Png),
        Some("svg") => Ok(Format::Svg),
        _ => bail!(
            "cannot tell the format of {}: --out must end in .png, .svg or .gif",
            args.out.display()
        ),
    }
}

pub(super) fn run(args: &RenderArgs) -> Result<()> {
    let format = format_asked_for(args)?;
    let record = args.game.load()?;
    let position = record.position().clone();
    let table = Table::open(&record);
    let has_names = table.names_players();
    let caption =
        Some(caption(&table, false)).filter(|caption| has_names || caption.result.is_some());
    let shape = position.board().shape();
    let mut framing = camera_asked_for(args, position.board())?.framing(Optics::default());
    if args.no_labels {
        framing.label_height = 0.0;
    }
    let marks = Marks {
        theme: args.theme,
        style: args.pieces,
        ..Marks::default()
    };
    let shot = Shot {
        caption: caption.filter(|_| !args.no_names),
        ..Shot::still(position, marks, framing)
    };
    match format {
        Format::Svg => write_atomically(&args.out, shot.to_svg(args.size).as_bytes())?,
        Format::Png => {
            let image = studio(args.size)?.take(&shot)?;
            write_with(&args.out, |out| write_png(&image, out))?;
        }
        Format::Gif(animation) => {
            let (mut studio, bar) = (studio(args.size)?, ProgressBar::new(100));
            let progress = |share: f32| {
                bar.set_position((100.0 * share) as u64);
                true
            };
            write_with(&args.out, |out| {
                write_gif(&mut studio, &shot, animation, out, progress)
            })?;
        }
    }
    if let Some(path) = &args.cells {
        let centres = shot.centres(args.size).into_iter();
        let centres: BTreeMap<String, [f32; 2]> = centres
            .map(|(cell, centre)| (cell_name(shape, cell), centre.into()))
            .collect();
        write_atomically(path, (serde_json::to_string(&centres)? + "\n").as_bytes())?;
    }
    Ok(())
}

fn studio(size: [u32; 2]) -> Result<Studio> {
    // Mesa looks for a Wayland display, and without this prints an error that matters to nobody.
    if cfg!(target_os = "linux")
        && std::env::var_os("XDG_RUNTIME_DIR").is_none_or(|dir| dir.is_empty())
    {
        // SAFETY: no other thread has been started.
        unsafe { std::env::set_var("XDG_RUNTIME_DIR", "/nonexistent") };
    }
    Studio::new(&Gpu::headless()?, size)
}
