//! Any mode's board as a picture.

use super::{activity::Activity, forms::ExportForm, services::Services, wording::caption};
use crate::{
    platform::FileKind,
    ui::{figures::Figure, picture::Shot},
    view::{Marks, View},
};

const STILL_HEIGHT: u32 = 1600;
/// An SVG is drawn at any size, and this is the one that it first opens at.
const SVG_HEIGHT: u32 = 600;
const FILM_HEIGHT: u32 = 640;

impl dyn Activity {
    /// With its size in pixels. A film is of the whole line, so it leaves out all that is about one
    /// position.
    pub fn portrait(&self, form: ExportForm, services: &Services) -> (Shot, [u32; 2]) {
        let is_film = form.kind == FileKind::Gif;
        let mut framing = services.board.camera.framing(services.settings.optics());
        if !form.has_labels {
            framing.label_height = 0.0;
        }
        let position = if is_film {
            self.record().position().clone()
        } else {
            self.position().clone()
        };
        let mut shot = Shot::still(position, self.marks_to_export(form, services), framing);
        shot.figure = self.figure(services).filter(|_| !is_film);
        // A line that the engine is showing is not what the players played.
        if let Some(table) = self.table().filter(|_| form.has_names)
            && (is_film || *table.game.position() == shot.position)
        {
            shot.caption = Some(caption(table, is_film));
        }

        let board = &services.board;
        let tenths = match (&shot.figure, board.camera.view(), board.shape.dimensions()) {
            (Some(Figure::Section(_)), ..) => [18, 10],
            (Some(Figure::Shell(_)), ..) => [10, 10],
            (None, View::Whole | View::Cubes, 4) => [14, 10],
            (None, View::Flat, 3) => [16, 7],
            _ => [10, 10],
        };
        let height = match form.kind {
            FileKind::Gif => FILM_HEIGHT,
            FileKind::Svg => SVG_HEIGHT,
            _ => STILL_HEIGHT,
        };
        (shot, tenths.map(|tenths| tenths * height / 10))
    }

    /// Never those that follow the pointer.
    fn marks_to_export(&self, form: ExportForm, services: &Services) -> Marks {
        let shown = self.marks(services);
        let of_any_position = Marks {
            theme: form.theme.unwrap_or(shown.theme),
            style: shown.style,
            focus: shown.focus,
            threats: shown.threats && form.has_marks,
            ..Marks::default()
        };
        if form.kind == FileKind::Gif {
            return of_any_position;
        }
        let drawn = Marks {
            drawings: shown.drawings,
            exhibited: shown.exhibited,
            heat: shown.heat,
            numbers: shown.numbers,
            ..of_any_position
        };
        if !form.has_marks {
            return drawn;
        }
        Marks {
            beacons: shown.beacons,
            region: shown.region,
            fault: shown.fault,
            reasons: shown.reasons,
            arrows: shown.arrows,
            values: shown.values,
            ..drawn
        }
    }
}
