//! Files that a player opens, saves or exports.

use std::path::PathBuf;

use crate::{
    record::{ReadError, Record},
    store::Backup,
    ui::picture::{Shot, Worksheet},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    OpenGame,
    SaveGame,
    SaveGames,
    Png,
    Svg,
    Gif,
    /// A page prints it instead.
    Worksheet,
    SaveBackup,
    OpenBackup,
}

impl FileKind {
    pub fn title(self) -> &'static str {
        match self {
            Self::OpenGame => "Open a game",
            Self::SaveGame => "Save the game as",
            Self::SaveGames => "Export the games as",
            Self::Png => "Export the view as PNG",
            Self::Svg => "Export the view as SVG",
            Self::Worksheet => "Save the worksheet as",
            Self::Gif => "Export the game as GIF",
            Self::SaveBackup => "Back up everything",
            Self::OpenBackup => "Import a backup",
        }
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::OpenGame | Self::SaveGame | Self::SaveGames => "htac",
            Self::Png => "png",
            Self::Svg => "svg",
            Self::Gif => "gif",
            Self::Worksheet => "pdf",
            Self::SaveBackup | Self::OpenBackup => "json",
        }
    }

    pub fn is_opening(self) -> bool {
        matches!(self, Self::OpenGame | Self::OpenBackup)
    }

    pub fn is_picture(self) -> bool {
        matches!(self, Self::Png | Self::Svg | Self::Gif | Self::Worksheet)
    }

    pub fn suggested_name(self, now: &jiff::ZonedDateTime) -> String {
        let what = match self {
            Self::SaveBackup => "backup-",
            Self::SaveGames => "games-",
            Self::Worksheet => "worksheet-",
            _ => "",
        };
        format!(
            "hypertac-{what}{}.{}",
            now.strftime("%Y-%m-%d-%H%M"),
            self.extension()
        )
    }
}

#[derive(Clone, Debug)]
pub enum Destination {
    /// In the system's own dialog.
    Ask,
    Typed(PathPrompt),
    Known(PathBuf),
}

/// Stands in where the system has no file dialog.
#[derive(Clone, Debug, PartialEq)]
pub struct PathPrompt {
    pub kind: FileKind,
    pub path: String,
    /// The player has been told that the file exists.
    pub would_replace: bool,
}

pub struct Transfer {
    pub kind: FileKind,
    pub destination: Destination,
    pub suggested_name: String,
    /// What a game's file or a backup is to hold.
    pub text: String,
    pub shot: Shot,
    pub size: [u32; 2],
    pub worksheet: Option<Worksheet>,
}

pub enum Transferred {
    /// How far an export has got, from 0 to 1. Every other report is the last.
    Progress(f32),
    /// The transfer is to be asked for again, since the game may have gone on meanwhile.
    Chosen(PathBuf),
    Opened(Vec<Result<Record, ReadError>>),
    OpenedBackup(Box<Backup>),
    /// With where.
    Written(String),
    Prompt(PathPrompt),
    Cancelled,
    Failed(anyhow::Error),
}
