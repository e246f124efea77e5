//! Pages to print: blank boards to play on, or puzzles with their answers overleaf.

use std::sync::Arc;

use egui::{Align2, Id, Painter, Pos2, Rect, text::LayoutJob, vec2};
use glam::Vec2;

use super::{caption, svg};
use crate::{
    engine::{
        Level,
        puzzles::{self, Puzzle},
    },
    record::{
        cell_name,
        note::{Drawing, Ink},
    },
    render::BoardDrawing,
    rules::{Board, Cell, Player, Position},
    ui::{
        rule_words,
        widgets::{Medium, colour, paint_board_in, regular, strong},
    },
    view::{
        Arrows, Camera, Detail, Effects, Framing, Marks, Optics, Palette, Preset, Projection,
        Scene, Theme, View,
    },
};

/// In points, as is every length here. No printer needs more.
const MARGIN: f32 = 40.0;
const GUTTER: f32 = 14.0;
/// Over each board, for a task or an answer.
const WORDS_HEIGHT: f32 = 26.0;
/// A board with more cells than this needs more of the page, or a pencil would not fit in one.
const SMALL_BOARD: usize = 81;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Paper {
    #[default]
    A4,
    Letter,
}

impl Paper {
    pub const ALL: [Self; 2] = [Self::A4, Self::Letter];

    /// As CSS has it too.
    pub fn name(self) -> &'static str {
        match self {
            Self::A4 => "A4",
            Self::Letter => "Letter",
        }
    }

    pub fn page(self) -> Rect {
        let size = match self {
            Self::A4 => vec2(595.28, 841.89),
            Self::Letter => vec2(612.0, 792.0),
        };
        Rect::from_min_size(Pos2::ZERO, size)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contents {
    Boards,
    /// Each level has a fifth of the board's puzzles, by difficulty. The seed chooses among them.
    Puzzles {
        level: Level,
        seed: u64,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Worksheet {
    pub board: Board,
    pub contents: Contents,
    pub paper: Paper,
    pub title: String,
}

pub fn has_puzzles(board: Board) -> bool {
    puzzles::all().iter().any(|puzzle| puzzle.board() == board)
}

impl Worksheet {
    pub fn page_count(&self) -> usize {
        match self.contents {
            Contents::Boards => 1,
            Contents::Puzzles { .. } => 2,
        }
    }

    /// One document for each page.
    pub fn to_svg(&self) -> Vec<String> {
        let page = self.paper.page();
        let size = [page.width(), page.height()].map(|side| format!("{side}pt"));
        let document = |index: usize| {
            svg::document(page, &size, palette().ground, |painter| {
                self.paint(painter, index)
            })
        };
        (0..self.page_count()).map(document).collect()
    }

    /// The easiest first.
    pub fn puzzles(&self) -> Vec<&'static Puzzle> {
        let Contents::Puzzles { level, seed } = self.contents else {
            return Vec::new();
        };
        let all = puzzles::all().iter();
        let mut own: Vec<&Puzzle> = all.filter(|it| it.board() == self.board).collect();
        let by_difficulty = |puzzle: &&'static Puzzle| (puzzle.difficulty, &puzzle.id);
        own.sort_unstable_by_key(by_difficulty);
        let bound = |level: u8| own.len() * usize::from(level) / Level::ALL.len();
        let mut pool = own[bound(level.number() - 1)..bound(level.number())].to_vec();

        let mut random = fastrand::Rng::with_seed(seed);
        let mut chosen = Vec::new();
        while chosen.len() < self.grid().iter().product() && !pool.is_empty() {
            chosen.push(pool.swap_remove(random.u32(..pool.len() as u32) as usize));
        }
        chosen.sort_unstable_by_key(by_difficulty);
        chosen
    }

    /// The page with this index, where [`Paper::page`] is.
    pub fn paint(&self, painter: &Painter, index: usize) {
        let is_answers = index > 0;
        let mut slots = self.slots(self.paint_heading(painter, is_answers));
        if self.contents == Contents::Boards {
            for slot in slots {
                let (words, board) = slot.split_top_bottom_at_y(slot.top() + WORDS_HEIGHT);
                paint_blanks(painter, words, &Player::BOTH.map(|side| side.to_string()));
                paint_board(painter, board, &Position::new(self.board), &[]);
            }
            return;
        }
        for ((number, puzzle), slot) in (1..).zip(self.puzzles()).zip(&mut slots) {
            let problem = &puzzle.problem;
            let solution = is_answers.then(|| problem.solution()).flatten();
            let words = match &solution {
                Some(moves) => in_words(&problem.position, moves),
                None => problem.task(),
            };
            let text = format!("{number}.  {words}");
            let written = paint_words(painter, slot, text, 9.5);
            let board = slot.with_min_y(written.max(slot.top() + WORDS_HEIGHT));
            paint_board(
                painter,
                board,
                &problem.position,
                &solution.unwrap_or_default(),
            );
        }
    }

    /// Returns the rest of the page.
    fn paint_heading(&self, painter: &Painter, is_answers: bool) -> Rect {
        let body = self.paper.page().shrink(MARGIN);
        let (top, body) = body.split_top_bottom_at_y(body.top() + 28.0);
        let (left, right) = top.split_left_right_at_fraction(0.66);
        caption::write(painter, left, &self.title, 18.0, palette().text);
        let words = if is_answers {
            "Answers. The moves are numbered in order. A puzzle may have other solutions too."
                .into()
        } else {
            self.rules()
        };
        if !is_answers && self.contents != Contents::Boards {
            paint_blanks(painter, right, &["Name".to_owned()]);
        }
        body.with_min_y(paint_words(painter, body, words, 9.5) + GUTTER)
    }

    fn rules(&self) -> String {
        let (shape, rules) = (self.board.shape(), self.board.rules());
        let width = shape.width();
        let mut sentences = vec![format!("A line is {width} cells in a straight row.")];
        if shape.dimensions() > 2 {
            let across = "It may lie on one flat board, or take one cell from each of several, in \
                          equal steps.";
            sentences.push(across.to_owned());
        }
        sentences.push(rule_words::goal(rules.goal()).explanation.to_owned());
        if rules.placement().restricts_moves() {
            let placement = rule_words::placement(rules.placement());
            sentences.push(placement.explanation.to_owned());
        }
        if rules.placement().pieces_fall() {
            sentences.push("The bottom is z1.".to_owned());
        }
        if rules.no_centre() {
            sentences.push("Nobody may play the centre.".to_owned());
        }
        if self.contents != Contents::Boards {
            sentences.push("The last move has a thick rim.".to_owned());
        }
        sentences.join(" ")
    }

    /// Columns and rows of boards.
    fn grid(&self) -> [usize; 2] {
        let shape = self.board.shape();
        match (shape.dimensions(), shape.width()) {
            (2, _) => [3, 4],
            (3, _) => [1, 5],
            _ if shape.cell_count() <= SMALL_BOARD => [2, 3],
            (_, 4) => [1, 2],
            _ => [1, 1],
        }
    }

    fn slots(&self, body: Rect) -> impl Iterator<Item = Rect> + use<> {
        let [columns, rows] = self.grid();
        let step = (body.size() + vec2(GUTTER, GUTTER)) / vec2(columns as f32, rows as f32);
        (0..columns * rows).map(move |index| {
            let place = vec2((index % columns) as f32, (index / columns) as f32);
            Rect::from_min_size(body.min + step * place, step - vec2(GUTTER, GUTTER))
        })
    }
}

fn palette() -> &'static Palette {
    Theme::Print.palette()
}

fn with_movers(position: &Position, moves: &[Cell]) -> Vec<(Cell, Player)> {
    let movers = [position.turn(), position.turn().opponent()];
    moves
        .iter()
        .copied()
        .zip(movers.into_iter().cycle())
        .collect()
}

/// "X 2222, O 1111, X 1211"
fn in_words(position: &Position, moves: &[Cell]) -> String {
    let named = with_movers(position, moves).into_iter();
    let shape = position.board().shape();
    let named = named.map(|(cell, mover)| format!("{mover}\u{a0}{}", cell_name(shape, cell)));
    Vec::from_iter(named).join(", ")
}

/// From the top of the area. Returns where they end.
fn paint_words(painter: &Painter, area: Rect, text: String, size: f32) -> f32 {
    let ink = colour(palette().text);
    // Another program may set them in a wider font.
    let job = LayoutJob::simple(text, regular(size), ink, 0.95 * area.width());
    let words = painter.layout_job(job);
    let bottom = area.top() + words.size().y;
    painter.galley(area.min, words, ink);
    bottom
}

/// Side by side, each with a rule to write on.
fn paint_blanks(painter: &Painter, area: Rect, labels: &[String]) {
    let width = area.width() / labels.len() as f32;
    let (ink, baseline) = (colour(palette().muted), area.center().y + 6.0);
    for (index, label) in labels.iter().enumerate() {
        let start = egui::pos2(area.left() + width * index as f32, baseline);
        let written = painter.text(start, Align2::LEFT_BOTTOM, label, strong(9.5), ink);
        painter.hline(
            written.right() + 4.0..=start.x + width - 8.0,
            baseline,
            (0.5, ink),
        );
    }
}

/// Those that the last of these moves completes.
fn lines_made_by(position: &Position, moves: &[Cell]) -> Vec<Drawing> {
    let (board, mut after) = (position.board(), position.clone());
    for &cell in moves {
        after.play(cell).expect("a solution's moves are legal");
    }
    let made = after.completed_lines(position.turn());
    let made = made.map(|line| board.cells_of(line));
    made.filter(|cells| moves.last().is_some_and(|last| cells.contains(last)))
        .map(|cells| Drawing {
            ends: [cells[0], cells[cells.len() - 1]],
            ink: Ink::default(),
        })
        .collect()
}

/// As flat boards, with the moves of a solution numbered on it.
fn paint_board(painter: &Painter, rect: Rect, position: &Position, solution: &[Cell]) {
    let marks = Marks {
        theme: Theme::Print,
        drawings: lines_made_by(position, solution),
        arrows: Arrows {
            moves: with_movers(position, solution),
            is_bare: true,
            from: None,
        },
        ..Marks::default()
    };
    let camera = Camera::for_board(position.board(), View::Flat, Preset::Default);
    let framing = Framing {
        label_height: 10.0,
        ..camera.framing(Optics::default())
    };
    let drawing = BoardDrawing {
        id: Id::NULL,
        rect,
        scene: Arc::new(Scene::new(position, &marks)),
        projection: Projection::new(&framing, Vec2::new(rect.width(), rect.height())),
        palette: palette(),
        effects: Effects::default(),
        detail: Detail::Plain,
    };
    paint_board_in(Medium::Vector, painter, drawing);
}
