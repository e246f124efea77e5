//! Slow searches that know nothing but the rules.

use std::collections::HashMap;

use hypertac::{
    engine::Value,
    rules::{Board, Cell, Diagram, Outcome, Player, Position},
};

/// The empty cells of each line on which a player lacks this many pieces and the other has none.
fn gaps(position: &Position, player: Player, lacking: usize) -> Vec<Cell> {
    let board = position.board();
    let is_open = |&line: &_| {
        position.pieces_on(line, player) + lacking == board.shape().width()
            && position.pieces_on(line, player.opponent()) == 0
    };
    let cells = board
        .lines()
        .filter(is_open)
        .flat_map(|line| board.cells_of(line))
        .copied();
    let mut cells: Vec<Cell> = cells
        .filter(|&cell| position.owner(cell).is_none())
        .collect();
    cells.sort_unstable();
    cells.dedup();
    cells
}

pub fn completions(position: &Position, player: Player) -> Vec<Cell> {
    gaps(position, player, 1)
}

/// Whether the side to move has a run of threats of at most this many moves.
pub fn has_run(position: &mut Position, moves: usize) -> bool {
    let Some(us) = position.to_move().filter(|_| moves > 0) else {
        return false;
    };
    if !completions(position, us).is_empty() {
        return true;
    }
    let threats = if moves > 1 {
        gaps(position, us, 2)
    } else {
        Vec::new()
    };
    threats.into_iter().any(|threat| {
        position.play(threat).unwrap();
        let mut wins = completions(position, us.opponent()).is_empty();
        if wins {
            position.play(completions(position, us)[0]).unwrap();
            wins = has_run(position, moves - 1);
            position.undo();
        }
        position.undo();
        wins
    })
}

/// Whether these moves are a win for the side to move, in which the other side never has a choice.
pub fn is_run(position: &Position, line: &[Cell]) -> bool {
    let us = position.turn();
    let mut game = position.clone();
    for &cell in line {
        if game.turn() != us {
            let is_block = completions(&game, us).contains(&cell);
            let could_win = !completions(&game, us.opponent()).is_empty();
            if !is_block || could_win {
                return false;
            }
        }
        if game.play(cell).is_err() {
            return false;
        }
    }
    game.outcome() == Some(Outcome::Win(us))
}

/// Minimax to the end of the game.
#[derive(Default)]
pub struct Minimax(HashMap<Diagram, (Value, usize)>);

impl Minimax {
    /// The value for the side whose turn it is, and the plies left when the winner hurries and the
    /// loser delays.
    pub fn solve(&mut self, position: &mut Position) -> (Value, usize) {
        match position.outcome() {
            Some(Outcome::Draw) => return (Value::Draw, 0),
            Some(Outcome::Win(winner)) if winner == position.turn() => {
                return (Value::Win, 0);
            }
            Some(Outcome::Win(_)) => return (Value::Loss, 0),
            None => {}
        }
        let moves: Vec<Cell> = position.legal_moves().collect();
        let key = position.diagram();
        if !self.0.contains_key(&key) {
            let best = moves
                .into_iter()
                .map(|cell| self.of_move(position, cell))
                .max_by_key(|&(value, plies)| match value {
                    Value::Win => 1000 - plies as i32,
                    Value::Loss => plies as i32 - 1000,
                    _ => 0,
                });
            self.0.insert(key.clone(), best.unwrap());
        }
        self.0[&key]
    }

    pub fn of_move(&mut self, position: &mut Position, cell: Cell) -> (Value, usize) {
        position.play(cell).unwrap();
        let (value, plies) = self.solve(position);
        position.undo();
        (value.reversed(), plies + 1)
    }
}

/// Up to this many random moves, none of which ends the game.
pub fn unfinished_game(board: Board, moves: usize, seed: u64) -> Position {
    let mut cells: Vec<Cell> = board.playable_cells().collect();
    fastrand::Rng::with_seed(seed).shuffle(&mut cells);
    let mut position = Position::new(board);
    for cell in cells.repeat(2) {
        if position.moves().len() < moves
            && position.play(cell).is_ok()
            && position.outcome().is_some()
        {
            position.undo();
        }
    }
    position
}

/// Whether the side to move wins within this many plies, by the rules alone.
pub fn wins_within(position: &mut Position, plies: usize) -> bool {
    if plies == 0 {
        return false;
    }
    let us = position.turn();
    for cell in Vec::from_iter(position.legal_moves()) {
        position.play(cell).unwrap();
        let wins = match position.outcome() {
            Some(outcome) => outcome == Outcome::Win(us),
            None => loses_within(position, plies - 1),
        };
        position.undo();
        if wins {
            return true;
        }
    }
    false
}

pub fn loses_within(position: &mut Position, plies: usize) -> bool {
    if plies < 2 {
        return false;
    }
    for cell in Vec::from_iter(position.legal_moves()) {
        position.play(cell).unwrap();
        let loses = wins_within(position, plies - 1);
        position.undo();
        if !loses {
            return false;
        }
    }
    true
}
