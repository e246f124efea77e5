//! What is drawn for a position, and what is said of it.

use hypertac::{
    record::{Record, parse_cell},
    rules::{Board, Cell, Diagram, Player, Position, Shape},
    ui::{
        explanation::Explanation,
        picture::{Animation, Shot},
    },
    view::{
        Camera, Form, Marks, Motion, Optics, Preset, Primitive, Scene, View, insight, lattice_point,
    },
};

use super::board;

fn after(board: Board, moves: &str) -> Position {
    Record::from_moves(board, moves).unwrap().position().clone()
}

fn cell(board: Board, name: &str) -> Cell {
    parse_cell(board.shape(), name).unwrap()
}

fn with_aids() -> Marks {
    Marks {
        threats: true,
        ..Marks::default()
    }
}

fn count(scene: &Scene, form: Form) -> usize {
    let primitives = scene.primitives.iter();
    let is_counted = |part: &&Primitive| part.form() == form && part.blur == 0.0;
    primitives.filter(is_counted).count()
}

/// Two Os in a row on 3x3, with no X and O to move.
fn o_about_to_win() -> Position {
    let board = board("3x3", "classic");
    let diagram = Diagram {
        o: vec![cell(board, "11"), cell(board, "21")],
        to_move: Player::O,
        ..Diagram::default()
    };
    Position::from_diagram(board, &diagram).unwrap()
}

#[test]
fn pointing_at_the_centre_draws_only_the_lines_that_matter() {
    let marks = Marks {
        probe: Shape::default().centre(),
        ..Marks::default()
    };
    for (moves, lines) in [
        ("", 0),
        ("1111 2111", 2),
        ("1111 2111 1211 1121 3112 2213 1313 1132", 4),
    ] {
        let scene = Scene::new(&after(Board::default(), moves), &marks);
        assert_eq!(count(&scene, Form::Segment), 2 * lines, "{moves}");
    }
}

#[test]
fn a_crowded_contest_marks_only_each_sides_best_cells_with_what_they_score() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut position = Position::new(board("3^4", "most-lines,no-centre"));
    while let Some(mover) = position.to_move() {
        let gain = |cell: Cell| {
            let mut after = position.clone();
            after.play(cell).unwrap();
            after.score(mover) - position.score(mover)
        };
        let scene = Scene::new(&position, &with_aids());
        assert!(scene.scores.len() <= 6);
        assert_eq!(count(&scene, Form::Diamond), 0);
        let mut best_shown = 0;
        for &(cell, gains) in &scene.scores {
            assert_eq!(gains[mover.index()], gain(cell));
            best_shown = best_shown.max(gain(cell));
        }
        assert_eq!(position.legal_moves().map(gain).max(), Some(best_shown));

        let moves: Vec<Cell> = position.legal_moves().collect();
        position.play(random.choice(moves).unwrap()).unwrap();
    }
}

#[test]
fn only_lines_that_can_still_be_completed_are_live() {
    let board = Board::default();
    let position = after(board, "1111 2222 1211 2111");
    let live = insight::live_lines(&position, cell(board, "1111"));
    assert_eq!(live.count(), 15 - 2);
    let threats: Vec<String> = insight::threats(&position)
        .iter()
        .map(|threat| {
            format!(
                "{}: {}",
                threat.player,
                insight::explain(board, threat.line)
            )
        })
        .collect();
    assert_eq!(
        threats,
        [
            "X: x stays, y rises, z stays, w stays",
            "O: x stays, y rises, z rises, w rises",
        ]
    );
}

#[test]
fn a_set_up_is_drawn_as_the_game_that_leads_to_it_but_for_the_last_move() {
    for (rules, moves) in [
        ("classic", "1111 2222 1211 2111 3333"),
        ("misere", "1111 2222 1211 2111 3333"),
        ("most-lines", "1111 2222 1211 2111 3333"),
        ("gravity", "1111 1121 1211 2111 3313"),
        ("relay", "1211 1112 2111 1121 3311"),
    ] {
        let board = board("3^4", rules);
        let game = after(board, moves);
        let set_up = Position::from_diagram(board, &game.diagram()).unwrap();
        let last_move = lattice_point(board.shape(), game.moves()[4]);
        let elsewhere = |position: &Position| -> Vec<Primitive> {
            let mut primitives = Scene::new(position, &with_aids()).primitives;
            primitives.retain(|part| part.cells[0] != last_move);
            primitives
        };
        assert!(elsewhere(&set_up) == elsewhere(&game), "{rules}");

        let scene = Scene::new(&set_up, &with_aids());
        assert_eq!(count(&scene, Form::Cross), 3, "{rules}");
        let is_arriving = |part: &Primitive| part.motion() != Motion::Still;
        assert!(!scene.primitives.iter().any(is_arriving), "{rules}");
    }
}

#[test]
fn a_move_after_a_set_up_is_explained_for_the_side_that_plays_it() {
    let position = o_about_to_win();
    let winner = cell(position.board(), "31");
    assert_eq!(
        Explanation::of(&position, winner).sentence(&position, winner),
        "O's 31 wins, with the line from 11 to 31."
    );
}

#[test]
fn a_games_animation_begins_at_its_set_up() {
    let start = o_about_to_win();
    let board = start.board();
    let mut end = start.clone();
    end.play(cell(board, "31")).unwrap();
    let framing = Camera::for_board(board, View::Flat, Preset::Default).framing(Optics::default());
    let last = Shot::still(end.clone(), Marks::default(), framing);
    let frames = Animation::Game.frames(&last).unwrap();
    assert_eq!(frames[0].0.position, start);
    assert_eq!(frames[1].0.position, end);
}

/// How much the piece on a cell fades while the pointer rests.
fn fading(scene: &Scene, board: Board, name: &str) -> f32 {
    let point = lattice_point(board.shape(), cell(board, name));
    let mut parts = scene.primitives.iter();
    let piece = parts.find(|part| part.cells[0] == point && part.height == 1.0);
    piece.unwrap().dimming
}

#[test]
fn resting_on_a_cell_fades_no_piece_of_a_threat() {
    for rules in ["gravity", "classic"] {
        let board = board("4^4", rules);
        let position = after(board, "1111 1412 4413 2412 2314 3412");
        let probing = |threats: bool| Marks {
            probe: Some(cell(board, "2111")),
            threats,
            ..Marks::default()
        };
        let scene = Scene::new(&position, &probing(true));
        assert!(scene.is_probed && fading(&scene, board, "2314") > 0.0);
        for name in ["1412", "2412", "3412"] {
            assert_eq!(fading(&scene, board, name), 0.0, "{rules} {name}");
        }
        // Without the aid, what stays bright must not give the threat away.
        let scene = Scene::new(&position, &probing(false));
        assert_eq!(fading(&scene, board, "2314"), fading(&scene, board, "1412"));
        assert_eq!(fading(&scene, board, "1412"), 0.0);
    }
}

#[test]
fn relays_frame_is_on_just_the_tiles_of_the_board_to_play_in() {
    let board = board("3^4", "relay");
    let position = after(board, "3212 1332");
    let scene = Scene::new(&position, &Marks::default());
    let sides = scene
        .primitives
        .iter()
        .filter(|it| it.form() == Form::Frame);
    let mut framed: Vec<_> = sides.map(|side| side.cells[0]).collect();
    framed.dedup();
    let legal = position.legal_moves();
    let legal: Vec<_> = legal.map(|it| lattice_point(board.shape(), it)).collect();
    assert_eq!((framed.len(), &framed), (9, &legal));
}
