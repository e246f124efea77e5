//! What a move does, in words and in lines on the board. It needs no search.

use std::cmp::Reverse;

use crate::{
    record::cell_name,
    rules::{Cell, Goal, Line, Placement, Player, Position},
    view::insight::{LiveLine, Threat, in_reading_order, live_lines, threats},
};

const MOST_LINES: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub struct Explanation {
    /// The end of a sentence about the move: "141 *threatens 142, so O must block*".
    pub words: String,
    /// What to look for, without saying where.
    pub idea: &'static str,
    pub lines: Vec<(Player, Line)>,
}

impl Explanation {
    /// The move must be legal.
    pub fn of(position: &Position, cell: Cell) -> Self {
        let step = MoveInQuestion::new(position, cell);
        let found = match position.board().rules().goal() {
            Goal::Classic => step
                .win()
                .or_else(|| step.gift())
                .or_else(|| step.attack())
                .or_else(|| step.parry()),
            Goal::MostLines => step.score(),
            Goal::Misere => Some(step.misere()),
        };
        found.unwrap_or_else(|| step.groundwork())
    }

    /// For a move that a search has shown to stop a win. Under relay and gravity, it must be the
    /// only one that does.
    pub fn of_defence(position: &Position, cell: Cell) -> Self {
        let step = MoveInQuestion::new(position, cell);
        let found = step
            .parry()
            .or_else(|| step.attack())
            .or_else(|| step.escape())
            .or_else(|| step.spoiler());
        found.unwrap_or_else(|| step.groundwork())
    }

    /// "X's 141 threatens 142, so O must block."
    pub fn sentence(&self, position: &Position, cell: Cell) -> String {
        let mover = Player::at_ply(position.moves().len());
        format!(
            "{mover}'s {} {}.",
            cell_name(position.board().shape(), cell),
            self.words
        )
    }
}

struct MoveInQuestion<'a> {
    before: &'a Position,
    after: Position,
    cell: Cell,
    us: Player,
    them: Player,
    /// After the move.
    threats: Vec<Threat>,
}

impl<'a> MoveInQuestion<'a> {
    fn new(before: &'a Position, cell: Cell) -> Self {
        let (mut after, us) = (before.clone(), Player::at_ply(before.moves().len()));
        _ = after.play(cell);
        Self {
            before,
            threats: threats(&after),
            after,
            cell,
            us,
            them: us.opponent(),
        }
    }

    fn win(&self) -> Option<Explanation> {
        let lines = self.lines_lacking(self.us, 1);
        let words = format!("wins, with the line {}", self.ends_of(lines.first()?.1));
        explained(
            words,
            "You can win now. Look for a line that lacks one piece.",
            lines,
        )
    }

    fn gift(&self) -> Option<Explanation> {
        let threat = self.playable(self.them).into_iter().next()?;
        let (them, at) = (self.them, self.name(threat.cell));
        let words = match self.parried() {
            true => format!("blocks one line, but {them} wins at {at}"),
            false => format!("leaves {them} a win at {at}"),
        };
        explained(
            words,
            "Nothing can stop your opponent now.",
            vec![(them, threat.line)],
        )
    }

    /// A move that leaves the opponent one safe reply, or none.
    fn attack(&self) -> Option<Explanation> {
        let (them, direct) = (self.them, self.playable(self.us));
        let (safe, punishments) = safe_moves(&self.after, &self.threats);
        let is_relay = self.before.board().rules().placement() == Placement::Relay;
        let at = |threat: &Threat| self.name(threat.cell);
        let second = direct.iter().find(|other| other.cell != direct[0].cell);
        let (words, idea) = match (&safe[..], direct.first().filter(|_| !is_relay), second) {
            _ if punishments.is_empty() => return None,
            ([], Some(first), Some(second))
                if direct
                    .iter()
                    .any(|it| ![first.cell, second.cell].contains(&it.cell)) =>
            {
                (
                    format!(
                        "threatens {}, {} and more, and {them} can block only one",
                        at(first),
                        at(second)
                    ),
                    "One move makes several threats at once.",
                )
            }
            ([], Some(first), Some(second)) => (
                format!(
                    "threatens both {} and {}, and {them} can block only one",
                    at(first),
                    at(second)
                ),
                "One move makes two threats at once.",
            ),
            ([], Some(first), None) => (
                format!(
                    "threatens {}, and a block there opens the cell above",
                    at(first)
                ),
                "Make one threat on top of another.",
            ),
            ([], ..) => (
                format!("leaves {them} only moves that hand over a win"),
                "Leave your opponent no safe move.",
            ),
            ([_], Some(first), _) => (
                format!("threatens {}, so {them} must block", at(first)),
                "Make a threat that must be blocked.",
            ),
            ([only], ..) => (
                format!("leaves {them} just one safe move, {}", self.name(*only)),
                "Leave your opponent just one safe move.",
            ),
            _ => return None,
        };
        let lines = if is_relay { Vec::new() } else { direct }
            .into_iter()
            .chain(punishments)
            .map(|it| (it.player, it.line));
        let words = if self.parried() {
            format!("blocks a line, and {words}")
        } else {
            words
        };
        explained(words, idea, lines.collect())
    }

    /// The only move that does not lose at once.
    fn parry(&self) -> Option<Explanation> {
        let (safe, punishments) = safe_moves(self.before, &threats(self.before));
        let (them, lines) = (self.them, self.lines_lacking(self.them, 1));
        if safe != [self.cell] || punishments.is_empty() {
            None
        } else if self.parried() {
            let words = format!("blocks {them}'s line {}", self.ends_of(lines[0].1));
            explained(
                words,
                "Your opponent threatens to win. Find the line.",
                lines,
            )
        } else {
            let lines = punishments
                .iter()
                .map(|threat| (them, threat.line))
                .collect();
            explained(
                format!("is the only move that does not hand {them} a win"),
                "All but one of your moves hand over a win.",
                lines,
            )
        }
    }

    /// Where not every cell can be played, a defence works by what it keeps out of reach.
    fn escape(&self) -> Option<Explanation> {
        let (them, board) = (self.them, self.before.board());
        let (how, lines) = match (board.rules().placement(), self.after.sent_to()) {
            (Placement::Free, _) => return None,
            (_, Some(flat)) => {
                let waiting = self
                    .threats
                    .iter()
                    .filter(|it| it.player == them)
                    .map(|it| (them, it.line));
                (
                    format!(": it sends {them} to board {}", board.shape().name_of(flat)),
                    waiting.collect(),
                )
            }
            _ => self
                .spoiler()
                .map(|it| (format!(": it {}", it.words), it.lines))
                .unwrap_or_default(),
        };
        let idea = "See what your opponent can reach after each of your moves.";
        explained(
            format!("is the only move that leaves {them} no quick win{how}"),
            idea,
            lines,
        )
    }

    fn spoiler(&self) -> Option<Explanation> {
        let lines = self.fullest_lines(self.them);
        let words = format!(
            "cuts {} that {} was building on",
            count_lines(lines.len()),
            self.them
        );
        explained(words, "Get in the way of your opponent's lines.", lines)
            .filter(|it| !it.lines.is_empty())
    }

    fn score(&self) -> Option<Explanation> {
        let (ours, theirs) = (
            self.lines_lacking(self.us, 1),
            self.lines_lacking(self.them, 1),
        );
        let denies = format!("denies {} {}", self.them, count_lines(theirs.len()));
        let (words, idea) = match (ours.len(), theirs.len()) {
            (0, 0) => return None,
            (0, _) => (denies, "Take a cell on which your opponent would score."),
            (lines, 0) => (
                format!("scores {}", count_lines(lines)),
                "There is a cell to score on.",
            ),
            (lines, _) => (
                format!("scores {} and {denies}", count_lines(lines)),
                "Score where your opponent would too.",
            ),
        };
        explained(words, idea, [ours, theirs].concat())
    }

    fn misere(&self) -> Explanation {
        let lines = self.lines_lacking(self.us, 1);
        let words = if lines.is_empty() {
            "completes no line"
        } else {
            "completes a line, which loses"
        };
        Explanation {
            words: words.to_owned(),
            idea: "Keep off your own lines.",
            lines,
        }
    }

    fn groundwork(&self) -> Explanation {
        let idea = "The best move here is a quiet one, which forces nothing yet.";
        let is_new = |it: &&Threat| {
            it.player == self.us && self.before.board().cells_of(it.line).contains(&self.cell)
        };
        let (ours, theirs) = (self.fullest_lines(self.us), self.fullest_lines(self.them));
        let (words, lines) = match (self.threats.iter().find(is_new), ours.len(), theirs.len()) {
            (Some(threat), ..) => (
                format!("prepares a line at {}", self.name(threat.cell)),
                vec![(self.us, threat.line)],
            ),
            (None, 0, 0) => (
                format!(
                    "lies on {}",
                    count_lines(live_lines(self.before, self.cell).count())
                ),
                ours,
            ),
            (None, built, 0) => (format!("builds on {}", count_lines(built)), ours),
            (None, 0, cut) => (
                format!("cuts {} of {}'s", count_lines(cut), self.them),
                theirs,
            ),
            (None, built, cut) => (
                format!(
                    "builds on {} and cuts {cut} of {}'s",
                    count_lines(built),
                    self.them
                ),
                [ours, theirs].concat(),
            ),
        };
        Explanation {
            words,
            idea,
            lines: lines.into_iter().take(MOST_LINES).collect(),
        }
    }

    /// Whether it takes a cell on which the opponent would have won next. In Relay that depends on
    /// the cell itself.
    fn parried(&self) -> bool {
        self.before.board().rules().placement() != Placement::Relay
            && !self.lines_lacking(self.them, 1).is_empty()
    }

    fn playable(&self, side: Player) -> Vec<Threat> {
        self.threats
            .iter()
            .copied()
            .filter(|it| it.player == side && self.after.check(it.cell).is_ok())
            .collect()
    }

    /// Through the cell, before the move.
    fn lines_lacking(&self, side: Player, lacking: usize) -> Vec<(Player, Line)> {
        let width = self.before.board().shape().width();
        let is_one = |live: &LiveLine| live.owner == Some(side) && live.pieces + lacking == width;
        live_lines(self.before, self.cell)
            .filter(is_one)
            .map(|live| (side, live.line))
            .collect()
    }

    fn fullest_lines(&self, side: Player) -> Vec<(Player, Line)> {
        let own = live_lines(self.before, self.cell).filter(|live| live.owner == Some(side));
        let fullest = own.min_by_key(|live| Reverse(live.pieces));
        fullest.map_or(Vec::new(), |live| {
            self.lines_lacking(side, self.before.board().shape().width() - live.pieces)
        })
    }

    fn name(&self, cell: Cell) -> String {
        cell_name(self.before.board().shape(), cell)
    }

    fn ends_of(&self, line: Line) -> String {
        let cells = in_reading_order(self.before.board(), line);
        format!(
            "from {} to {}",
            self.name(cells[0]),
            self.name(cells[cells.len() - 1])
        )
    }
}

fn explained(words: String, idea: &'static str, lines: Vec<(Player, Line)>) -> Option<Explanation> {
    let is_first = |&(index, line): &(usize, &(Player, Line))| !lines[..index].contains(line);
    let lines = lines
        .iter()
        .enumerate()
        .filter(is_first)
        .map(|(_, line)| *line)
        .take(MOST_LINES)
        .collect();
    Some(Explanation { words, idea, lines })
}

/// The moves after which the other side cannot complete a line, and how it would after each of the
/// rest.
fn safe_moves(position: &Position, threats: &[Threat]) -> (Vec<Cell>, Vec<Threat>) {
    let (mut safe, mut punishments, mut game) = (Vec::new(), Vec::new(), position.clone());
    for cell in position.legal_moves() {
        _ = game.play(cell);
        match threats
            .iter()
            .find(|threat| game.check(threat.cell) == Ok(threat.player))
        {
            Some(threat) => punishments.push(*threat),
            None => safe.push(cell),
        }
        game.undo();
    }
    (safe, punishments)
}

fn count_lines(count: usize) -> String {
    if count == 1 {
        "a line".to_owned()
    } else {
        format!("{count} lines")
    }
}
