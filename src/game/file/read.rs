//! From a file's tags and comments to a game.

use super::{
    clocks, facts,
    heading::{Heading, Termination, named},
    lines::{
        CHOICES, CLOCKS_COMMAND, FULL_GAME, FULL_TERMINATION, OPENING, PLAYED_CLOCKS, PLAYED_GAME,
        PLAYED_SWAP, PLAYED_TERMINATION, SWAP, SWAP_COMMAND, TERMINATION, WrittenLine,
        command_value,
    },
};
use crate::{
    game::{Game, GameInfo, MoveNotes, Setup, line::Line},
    record::{NodeId, Record},
    rules::Position,
};

pub fn read(record: &Record) -> (Game, GameInfo, Heading) {
    // Tags about the view of the game are taken out of this as they are understood.
    let mut record = record.clone();
    let mut game = read_line_in_play(&mut record);
    let words = match read_played_line(&mut record, &mut game) {
        Some(words) => words,
        None => record.tag(TERMINATION).map(str::to_owned),
    };
    let info = facts::read_info(&mut record, &game);

    let played = game.played_line();
    let termination = Termination {
        moves: game.tree.moves_to(played.end),
        result: played.result,
        words,
    };
    let tags = record.tags();
    let heading = Heading {
        tags: tags.map(|(name, it)| (name.into(), it.into())).collect(),
        termination: Some(termination),
    };
    (game, info, heading)
}

fn read_line_in_play(record: &mut Record) -> Game {
    let shown = record.position().clone();
    let full = read_full_game(record);
    let is_looking_back = full.is_some();
    if is_looking_back {
        record.remove_tag(FULL_GAME);
        record.rename_tag(FULL_TERMINATION, TERMINATION);
    }
    let written = full.unwrap_or_else(|| WrittenLine {
        position: shown.clone(),
        declared: record.outcome(),
        comments: Vec::new(),
    });

    let mut tree = record.tree().map(|node, comments| MoveNotes {
        mark: record.mark(node),
        ..read_notes(comments)
    });
    let end = tree.add_line(NodeId::ROOT, written.position.moves());
    let path = tree.path(end);
    for (moves, comment) in &written.comments {
        tree[path[*moves]].comments.push(comment.clone());
    }

    let setup = read_setup(record, &written.position);
    let clocks = clocks::read(record, setup.initial_time(), is_looking_back);
    let line = Line {
        end,
        result: written.result(record.tag(TERMINATION)),
        choice: None,
        left: clocks.left,
    };
    let choice = named(&CHOICES, record.tag(SWAP)).flatten();
    let mut game = Game::from_tree(setup, tree, line).with_choice(choice);
    game.set_clock_history(&clocks.history);
    if is_looking_back {
        game.seek(shown.moves().len());
    }
    game
}

/// It is ignored unless it goes on from the file's own moves.
fn read_full_game(record: &Record) -> Option<WrittenLine> {
    let shown = record.position();
    let full = WrittenLine::parse(shown.start(), record.tag(FULL_GAME)?)?;
    let goes_on = record.outcome().is_none() && full.position.moves().starts_with(shown.moves());
    goes_on.then_some(full)
}

/// Returns the words for how that line ended, if the tags name one.
fn read_played_line(record: &mut Record, game: &mut Game) -> Option<Option<String>> {
    let written = WrittenLine::parse(game.setup.start(), record.tag(PLAYED_GAME)?)?;
    let end = game.tree.find(written.position.moves())?;
    if !game.follows_opening(end) {
        return None;
    }
    let words = record.tag(PLAYED_TERMINATION).map(str::to_owned);
    let choice = named(&CHOICES, record.tag(PLAYED_SWAP)).flatten();
    let left = record.tag(PLAYED_CLOCKS).and_then(clocks::parse_pair);
    game.played = Some(Line {
        end,
        result: written.result(words.as_deref()),
        choice: game.settled_choice(end, choice),
        left: left.unwrap_or(game.time_at(end)),
    });
    for name in [PLAYED_GAME, PLAYED_TERMINATION, PLAYED_SWAP, PLAYED_CLOCKS] {
        record.remove_tag(name);
    }
    Some(words)
}

fn read_setup(record: &Record, position: &Position) -> Setup {
    let has_swap = named(&CHOICES, record.tag(SWAP)).is_some();
    let plain = Setup::from_start(position)
        .with_clock(clocks::read_control(record))
        .with_swap(has_swap);
    let count: Option<usize> = record.tag(OPENING).and_then(|it| it.parse().ok());
    match count.and_then(|count| position.moves().get(..count)) {
        Some(opening) => plain.clone().with_opening(opening).unwrap_or(plain),
        None => plain,
    }
}

fn read_notes(comments: &[String]) -> MoveNotes {
    let mut notes = MoveNotes::default();
    for comment in comments {
        if let Some(time) = command_value(CLOCKS_COMMAND, comment).and_then(clocks::parse_pair) {
            notes.clocks = Some(time);
        } else if let Some(choice) = named(&CHOICES, command_value(SWAP_COMMAND, comment)) {
            notes.choice = choice;
        } else {
            notes.comments.push(comment.clone());
        }
    }
    notes
}
