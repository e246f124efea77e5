//! Lines by kind and direction, and the argument that counts them.

use std::collections::HashSet;

use hypertac::{
    modes::exhibit::{Exhibit, Topic},
    record::parse_cell,
    rules::{Board, Shape},
    view::families::{ends_in_shell, families, places_with_shell},
};

use super::board;

#[test]
fn the_kinds_of_line_have_their_known_counts() {
    for (shape, counts) in [
        ("3x3", &[6, 2][..]),
        ("3x3x3", &[27, 18, 4]),
        ("4x4x4", &[48, 24, 4]),
        ("3x3x3x3", &[108, 108, 48, 8]),
        ("4x4x4x4", &[256, 192, 64, 8]),
    ] {
        let exhibit = Exhibit::new(board(shape, "classic"));
        assert_eq!(exhibit.counts_by_kind(), counts, "{shape}");
    }
    let banned = Exhibit::new(board("3x3x3x3", "no-centre"));
    assert_eq!(banned.counts_by_kind(), [104, 96, 32, 0]);
}

#[test]
fn a_cell_shows_just_its_own_lines() {
    let board = Board::default();
    for (name, count) in [
        ("2222", 40),
        ("1111", 15),
        ("2221", 14),
        ("2111", 8),
        ("2211", 7),
    ] {
        let cell = parse_cell(board.shape(), name).unwrap();
        let exhibit = Exhibit {
            cell,
            ..Exhibit::new(board)
        }
        .about(Topic::Through);
        let lines = exhibit.shown_lines();
        assert_eq!(
            (lines.len(), exhibit.counts_by_cell()[cell.index()]),
            (count, count)
        );
        assert!(
            lines
                .iter()
                .all(|&line| board.cells_of(line).contains(&cell))
        );
    }
}

#[test]
fn stepping_through_the_directions_shows_every_line_once() {
    for board in Shape::all().map(Board::classic) {
        let directions = (3_usize.pow(board.shape().dimensions() as u32) - 1) / 2;
        assert_eq!(families(board).len(), directions);
        let mut exhibit = Exhibit::new(board);
        let mut seen = Vec::new();
        for _ in 0..directions {
            seen.extend(exhibit.shown_lines());
            exhibit.advance(1);
        }
        assert_eq!(exhibit.step, Some(0));
        assert_eq!(seen.len(), board.line_count());
        assert!(board.lines().all(|line| seen.contains(&line)));
    }
}

#[test]
fn the_lines_meet_every_cell_of_the_shell_exactly_once() {
    for board in Shape::all().map(Board::classic) {
        let width = board.shape().width() as i32;
        let places = places_with_shell(board.shape());
        let shell: HashSet<_> = places
            .filter(|it| it.min_element() < 0 || it.max_element() == width)
            .collect();
        let ends: Vec<_> = board
            .lines()
            .flat_map(|line| ends_in_shell(board, line))
            .collect();
        assert_eq!(ends.len(), shell.len(), "{}", board.shape());
        assert_eq!(HashSet::from_iter(ends), shell, "{}", board.shape());
    }
}
