//! From a game to a file's tags and comments.

use super::{
    clocks, facts,
    heading::{Heading, name_of, named, set_tag},
    lines::{
        CHOICES, CLOCKS_COMMAND, FULL_GAME, FULL_TERMINATION, OPENING, PLAYED_CLOCKS, PLAYED_GAME,
        PLAYED_SWAP, PLAYED_TERMINATION, SWAP, SWAP_COMMAND, TERMINATION, command_text,
        ending_text, line_text,
    },
};
use crate::{
    game::{Game, GameInfo, line::Line},
    record::{NodeId, Record},
};

/// The file's own moves end at the game's present step.
pub fn write(game: &Game, info: &GameInfo, heading: &Heading) -> Record {
    let mut record = moves_of(game);
    for (name, value) in &heading.tags {
        record.set_tag(name, value);
    }
    facts::write_info(&mut record, info, game);
    if game.first_step() > 0 {
        record.set_tag(OPENING, &game.first_step().to_string());
    }
    if game.setup.has_swap() && named(&CHOICES, record.tag(SWAP)) != Some(game.choice()) {
        set_tag(&mut record, SWAP, name_of(&CHOICES, &game.choice()));
    }
    set_tag(
        &mut record,
        TERMINATION,
        termination(game, game.line, heading),
    );
    clocks::write(&mut record, game);

    if !game.is_at_end() {
        record.set_tag(FULL_GAME, &text_of(game, game.line));
        if game.result().is_some() {
            record.rename_tag(TERMINATION, FULL_TERMINATION);
        }
    } else if let Some(outcome) = game.outcome() {
        record.declare(outcome);
    }
    if let Some(played) = game.played {
        write_played_line(&mut record, game, played, heading);
    }
    record
}

fn moves_of(game: &Game) -> Record {
    let in_play = game.path();
    let mut tree = game.tree.map(|node, notes| {
        let mut comments = notes.comments.clone();
        if !in_play.contains(&node) {
            comments.extend(commands(game, node));
        }
        comments
    });
    tree.promote(game.line.end);
    let record = Record::from_tree(game.position(), tree, game.node());
    let mut record = record.expect("these moves have been played");
    for node in game.tree.nodes() {
        record.set_mark(node, game.tree[node].mark);
    }
    record
}

/// What the tags do not say of a move outside the line in play.
fn commands(game: &Game, node: NodeId) -> Vec<String> {
    let notes = &game.tree[node];
    let mut commands = Vec::new();
    if let Some(time) = notes.clocks.filter(|_| game.setup.clock().is_some()) {
        commands.push(command_text(CLOCKS_COMMAND, &clocks::pair_text(time)));
    }
    if notes.choice.is_some()
        && let Some(choice) = name_of(&CHOICES, &notes.choice)
    {
        commands.push(command_text(SWAP_COMMAND, choice));
    }
    commands
}

fn write_played_line(record: &mut Record, game: &Game, played: Line, heading: &Heading) {
    record.set_tag(PLAYED_GAME, &text_of(game, played));
    set_tag(
        record,
        PLAYED_TERMINATION,
        termination(game, played, heading),
    );
    if game.setup.has_swap() {
        set_tag(record, PLAYED_SWAP, name_of(&CHOICES, &played.choice));
    }
    if game.setup.clock().is_some() {
        record.set_tag(PLAYED_CLOCKS, &clocks::pair_text(played.left));
    }
}

fn text_of(game: &Game, line: Line) -> String {
    let shape = game.setup.board().shape();
    line_text(shape, &game.tree.moves_to(line.end), line.result)
}

fn termination(game: &Game, line: Line, heading: &Heading) -> Option<String> {
    match &heading.termination {
        Some(own) if own.result == line.result && own.moves == game.tree.moves_to(line.end) => {
            own.words.clone()
        }
        _ => ending_text(line.result).map(str::to_owned),
    }
}
