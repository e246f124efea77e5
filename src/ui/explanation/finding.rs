//! Works out what a move does. The mover is "us", and the opponent "them".

use crate::{
    rules::{Cell, Flat, Line, Player, Position},
    view::insight::{Threat, live_lines, threats},
};

/// What a move does, and the lines that show it.
pub(super) struct Finding {
    pub effect: Effect,
    pub lines: Vec<(Player, Line)>,
}

#[derive(Clone, Copy)]
pub(super) enum Effect {
    Wins(Line),
    /// They can now win at this cell, even if the move `blocks` another of their lines.
    LeavesWin {
        at: Cell,
        blocks: bool,
    },
    Attacks {
        attack: Attack,
        blocks: bool,
    },
    /// It is the only safe move, because it blocks this line.
    Blocks(Line),
    /// Every other move would bring a win within their reach.
    OnlySafeMove,
    /// It is the only defence, and sends them to this flat board.
    DefendsBySending(Flat),
    /// It is the only defence, and cuts this many of their lines, perhaps none.
    DefendsByCutting(usize),
    /// It cuts this many of their fullest lines.
    Spoils(usize),
    /// In lines. One of the two at least is not 0.
    Scores {
        scored: usize,
        denied: usize,
    },
    CompletesLosingLine,
    CompletesNoLine,
    /// It leaves a line of ours lacking only one cell.
    Prepares,
    /// It lies on this many live lines, all of them empty.
    LiesOn(usize),
    /// In lines. One of the two at least is not 0.
    Builds {
        built: usize,
        cut: usize,
    },
}

/// How a move leaves them one safe reply, or none.
#[derive(Clone, Copy)]
pub(super) enum Attack {
    /// A threat that can be blocked.
    Threat(Cell),
    /// A threat whose block brings another within reach.
    StackedThreat(Cell),
    TwoThreats(Cell, Cell),
    /// The first two of three or more.
    ManyThreats(Cell, Cell),
    OneSafeReply(Cell),
    NoSafeReply,
}

pub(super) struct Move<'a> {
    before: &'a Position,
    after: Position,
    cell: Cell,
    us: Player,
    them: Player,
    /// After the move.
    threats: Vec<Threat>,
}

impl<'a> Move<'a> {
    pub(super) fn new(before: &'a Position, cell: Cell) -> Self {
        let mut after = before.clone();
        _ = after.play(cell);
        Self {
            before,
            threats: threats(&after),
            after,
            cell,
            us: before.turn(),
            them: before.turn().opponent(),
        }
    }

    pub(super) fn win(&self) -> Option<Finding> {
        let lines = self.lines_completed_by(self.us);
        let &(_, line) = lines.first()?;
        Some(Finding {
            effect: Effect::Wins(line),
            lines,
        })
    }

    /// A move that leaves them a win on the spot.
    pub(super) fn gift(&self, reply: Option<Cell>) -> Option<Finding> {
        let threats = self.playable_threats(self.them);
        let answered = threats.iter().find(|threat| Some(threat.cell) == reply);
        let threat = *answered.or(threats.first())?;
        Some(Finding {
            effect: Effect::LeavesWin {
                at: threat.cell,
                blocks: self.is_block(),
            },
            lines: lines_of(&[threat]),
        })
    }

    pub(super) fn attack(&self) -> Option<Finding> {
        let replies = Choices::in_position(&self.after, &self.threats);
        if replies.punishments.is_empty() {
            return None;
        }
        // Where their reply decides where we may play, no threat of ours is a direct one.
        let direct = if self.sends_to_flat() {
            Vec::new()
        } else {
            self.playable_threats(self.us)
        };
        let mut cells: Vec<Cell> = direct.iter().map(|threat| threat.cell).collect();
        cells.dedup();
        let attack = match (replies.safe.as_slice(), cells.as_slice()) {
            ([], []) => Attack::NoSafeReply,
            ([], &[cell]) => Attack::StackedThreat(cell),
            ([], &[first, second]) => Attack::TwoThreats(first, second),
            ([], &[first, second, ..]) => Attack::ManyThreats(first, second),
            (&[reply], []) => Attack::OneSafeReply(reply),
            ([_], &[cell, ..]) => Attack::Threat(cell),
            _ => return None,
        };
        Some(Finding {
            effect: Effect::Attacks {
                attack,
                blocks: self.is_block(),
            },
            lines: lines_of(&[direct, replies.punishments].concat()),
        })
    }

    /// The only move that does not lose at once.
    pub(super) fn parry(&self) -> Option<Finding> {
        let choices = Choices::in_position(self.before, &threats(self.before));
        if choices.safe != [self.cell] || choices.punishments.is_empty() {
            return None;
        }
        if self.is_block() {
            let lines = self.lines_completed_by(self.them);
            let &(_, line) = lines.first()?;
            return Some(Finding {
                effect: Effect::Blocks(line),
                lines,
            });
        }
        Some(Finding {
            effect: Effect::OnlySafeMove,
            lines: lines_of(&choices.punishments),
        })
    }

    /// Where not every cell can be played, a defence works by what it keeps out of reach.
    pub(super) fn escape(&self) -> Option<Finding> {
        if !self.before.board().rules().placement().restricts_moves() {
            return None;
        }
        if let Some(flat) = self.after.sent_to() {
            let mut waiting = self.threats.clone();
            waiting.retain(|threat| threat.player == self.them);
            return Some(Finding {
                effect: Effect::DefendsBySending(flat),
                lines: lines_of(&waiting),
            });
        }
        let lines = self.fullest_lines(self.them);
        Some(Finding {
            effect: Effect::DefendsByCutting(lines.len()),
            lines,
        })
    }

    pub(super) fn spoiler(&self) -> Option<Finding> {
        let lines = self.fullest_lines(self.them);
        if lines.is_empty() {
            return None;
        }
        Some(Finding {
            effect: Effect::Spoils(lines.len()),
            lines,
        })
    }

    pub(super) fn score(&self) -> Option<Finding> {
        let ours = self.lines_completed_by(self.us);
        let theirs = self.lines_completed_by(self.them);
        if ours.is_empty() && theirs.is_empty() {
            return None;
        }
        Some(Finding {
            effect: Effect::Scores {
                scored: ours.len(),
                denied: theirs.len(),
            },
            lines: [ours, theirs].concat(),
        })
    }

    /// Where a line loses, all that matters is whether the move completes one.
    pub(super) fn losing_line(&self) -> Finding {
        let lines = self.lines_completed_by(self.us);
        let effect = if lines.is_empty() {
            Effect::CompletesNoLine
        } else {
            Effect::CompletesLosingLine
        };
        Finding { effect, lines }
    }

    /// What can be said of a move that forces nothing.
    pub(super) fn groundwork(&self) -> Finding {
        let board = self.before.board();
        let is_new = |threat: &Threat| {
            threat.player == self.us && board.cells_of(threat.line).contains(&self.cell)
        };
        if let Some(threat) = self.threats.iter().copied().find(is_new) {
            return Finding {
                effect: Effect::Prepares,
                lines: lines_of(&[threat]),
            };
        }
        let ours = self.fullest_lines(self.us);
        let theirs = self.fullest_lines(self.them);
        let effect = if ours.is_empty() && theirs.is_empty() {
            Effect::LiesOn(live_lines(self.before, self.cell).count())
        } else {
            Effect::Builds {
                built: ours.len(),
                cut: theirs.len(),
            }
        };
        Finding {
            effect,
            lines: [ours, theirs].concat(),
        }
    }

    fn sends_to_flat(&self) -> bool {
        self.before.board().rules().placement().sends_to_flat()
    }

    /// Whether it takes a cell on which they would have won next. That is never sure where the move
    /// itself decides where they may play.
    fn is_block(&self) -> bool {
        !self.sends_to_flat() && !self.lines_completed_by(self.them).is_empty()
    }

    /// A side's threats on cells that may be played after the move, in order of cell.
    fn playable_threats(&self, side: Player) -> Vec<Threat> {
        let mut threats = self.threats.clone();
        threats.retain(|threat| threat.player == side && self.after.check(threat.cell).is_ok());
        threats
    }

    /// The lines that a side would complete with a piece on the cell.
    fn lines_completed_by(&self, side: Player) -> Vec<(Player, Line)> {
        self.lines_holding(side, self.before.board().shape().width() - 1)
    }

    /// Of a side's live lines through the cell, those with the most pieces.
    fn fullest_lines(&self, side: Player) -> Vec<(Player, Line)> {
        let own = live_lines(self.before, self.cell).filter(|live| live.owner == Some(side));
        match own.map(|live| live.pieces).max() {
            Some(most) => self.lines_holding(side, most),
            None => Vec::new(),
        }
    }

    /// A side's live lines through the cell that held this many pieces before the move.
    fn lines_holding(&self, side: Player, pieces: usize) -> Vec<(Player, Line)> {
        live_lines(self.before, self.cell)
            .filter(|live| live.owner == Some(side) && live.pieces == pieces)
            .map(|live| (side, live.line))
            .collect()
    }
}

/// The legal moves of a position, by whether the other side can complete a line after them.
struct Choices {
    safe: Vec<Cell>,
    /// The win that follows each of the other moves.
    punishments: Vec<Threat>,
}

impl Choices {
    fn in_position(position: &Position, threats: &[Threat]) -> Self {
        let mut safe = Vec::new();
        let mut punishments = Vec::new();
        let mut game = position.clone();
        for cell in position.legal_moves() {
            _ = game.play(cell);
            let is_playable = |threat: &&Threat| game.check(threat.cell) == Ok(threat.player);
            match threats.iter().find(is_playable) {
                Some(&threat) => punishments.push(threat),
                None => safe.push(cell),
            }
            game.undo();
        }
        Self { safe, punishments }
    }
}

fn lines_of(threats: &[Threat]) -> Vec<(Player, Line)> {
    threats
        .iter()
        .map(|threat| (threat.player, threat.line))
        .collect()
}
