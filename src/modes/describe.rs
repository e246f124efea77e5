//! What any mode's board shows and says of itself: marks for the eye, and words for tags and screen
//! readers.

use super::{activity::Activity, services::Services, wording};
use crate::{
    game::Names,
    record::cell_name,
    rules::{Cell, IllegalMove, Player},
    view::{
        BoardView, Marks,
        insight::{destination, gains, handed_over, has_lines_to_show, threats},
    },
};

impl dyn Activity {
    /// Whose piece a click would place, or why none would be placed.
    pub fn mover(&self, cell: Cell) -> Result<Player, String> {
        self.accepts_moves()?;
        let mover = self.position().check(cell);
        mover.map_err(|why| {
            let name = self.cell_name(cell);
            match why {
                IllegalMove::Occupied(owner) => {
                    let owner = self.name_of(owner);
                    format!("Cannot play {name}: that cell is already occupied by {owner}.")
                }
                _ => format!("Cannot play {name}: {why}."),
            }
        })
    }

    /// Of whoever holds a side on the board.
    pub fn name_of(&self, side: Player) -> String {
        let step = self.position().moves().len();
        self.names_at(step).of(side).to_owned()
    }

    /// Of whoever made a move, counted from 0.
    pub fn name_of_mover(&self, ply: usize) -> String {
        let side = self.position().mover_at(ply);
        self.names_at(ply).of(side).to_owned()
    }

    fn names_at(&self, step: usize) -> Names {
        let table = self.table();
        table.map_or_else(Names::sides, |table| Names::at(table, step))
    }

    /// The cell that is meant by pointing at this one: under gravity, where a piece would land in
    /// its column.
    pub fn aim(&self, pointed: Cell) -> Cell {
        match self.position().landing(pointed) {
            Some(landing) if self.position().to_move().is_some() && !self.picks_cells() => landing,
            _ => pointed,
        }
    }

    /// The cell that the player has in mind. Resting on the move just made should show it landing.
    pub fn aimed(&self, board: &BoardView) -> Option<Cell> {
        let attended = board.attended().map(|cell| self.aim(cell));
        board.pending.or(board.just_played).or(attended)
    }

    pub fn marks(&self, services: &Services) -> Marks {
        let board = &services.board;
        let settings = &services.settings;
        let attended = self.aimed(board);
        let screen = settings.aids();
        let aids = self.table().map_or(screen, |table| table.aids(screen));
        let mut marks = Marks {
            theme: settings.theme,
            style: settings.piece_style,
            cursor: board.shows_cursor.then_some(board.cursor),
            ghost: attended.and_then(|cell| Some((cell, self.mover(cell).ok()?))),
            pointed: attended,
            probe: attended.filter(|_| aids.lines),
            candidates: board.candidates().collect(),
            threats: aids.threats,
            focus: board.focus,
            counted: board.counted,
            ..Marks::default()
        };
        self.mark(&mut marks);
        // Nothing should compete with the move just made, or with a winning line.
        if marks.probe.is_some()
            && (board.just_played.is_some() || has_lines_to_show(self.position()))
        {
            marks.probe = None;
        }
        marks
    }

    pub fn cell_name(&self, cell: Cell) -> String {
        cell_name(self.position().board().shape(), cell)
    }

    /// What follows a cell's name on its tag.
    pub fn cell_note(&self, cell: Cell, services: &Services) -> Option<String> {
        let shows_threats = self.marks(services).threats;
        let mut note = self.note(cell);
        if note.is_none() && shows_threats {
            note = self.scores_at(cell).or_else(|| self.win_handed_over(cell));
        }
        let note = note.or_else(|| self.where_it_sends(cell).filter(|_| !self.picks_cells()));
        let again = match self.mover(cell) {
            _ if services.board.pending != Some(cell) => return note,
            _ if self.picks_cells() => "again to choose",
            Ok(_) => "again to place",
            Err(_) => return note,
        };
        Some(match note {
            Some(note) => format!("{note}; {again}"),
            None => again.to_owned(),
        })
    }

    /// "2222, Ann" or "2221, empty, completes a line for Bo".
    pub fn describe_cell(&self, cell: Cell, services: &Services) -> String {
        let position = self.position();
        let contents = match position.owner(cell) {
            Some(owner) => self.name_of(owner),
            None if position.board().banned() == Some(cell) => "banned".to_owned(),
            None => "empty".to_owned(),
        };
        let mut words = vec![self.cell_name(cell), contents];
        if self.marks(services).threats {
            let threats = threats(position);
            for side in Player::BOTH {
                if threats
                    .iter()
                    .any(|it| it.cell == cell && it.player == side)
                {
                    words.push(format!("completes a line for {}", self.name_of(side)));
                }
            }
        }
        words.extend(self.cell_note(cell, services));
        words.join(", ")
    }

    /// The last move, and what follows from it.
    pub fn describe_turn(&self) -> String {
        let position = self.position();
        let mut sentences = Vec::new();
        if let Some(&last) = position.moves().last() {
            let mover = self.name_of_mover(position.moves().len() - 1);
            sentences.push(format!("{mover} played {}.", self.cell_name(last)));
        }
        let (_, headline) = self.headline();
        sentences.push(headline + ".");
        if let Some(table) = self.table().filter(|table| table.game.is_at_end()) {
            sentences.extend(wording::ending(table));
        }
        sentences.join(" ")
    }

    /// "+2 for Ann, +1 for Bo", where lines are counted.
    fn scores_at(&self, cell: Cell) -> Option<String> {
        let position = self.position();
        if !position.board().rules().goal().counts_lines() || position.check(cell).is_err() {
            return None;
        }
        let mut words = Vec::new();
        for (side, gain) in Player::BOTH.into_iter().zip(gains(position, cell)) {
            if gain > 0 {
                words.push(format!("+{gain} for {}", self.name_of(side)));
            }
        }
        (!words.is_empty()).then(|| words.join(", "))
    }

    fn win_handed_over(&self, cell: Cell) -> Option<String> {
        let position = self.position();
        let opponent = self.name_of(position.check(cell).ok()?.opponent());
        let threat = handed_over(position, &threats(position), cell)?;
        let name = self.cell_name(threat.cell);
        Some(format!("lets {opponent} win at {name}"))
    }

    fn where_it_sends(&self, cell: Cell) -> Option<String> {
        let position = self.position();
        let opponent = self.name_of(position.check(cell).ok()?.opponent());
        let flat = destination(position, cell)?;
        let name = position.board().shape().name_of(flat);
        Some(format!("sends {opponent} to {name}"))
    }
}
