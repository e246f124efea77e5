//! Games under gravity, written by their columns.

use hypertac::{
    record::{Choice, Notation, Record},
    rules::{Board, Position, Shape},
};

use super::{assert_refused, lines, moves, read};

const SCORE_FOUR: &str = "[Board \"4x4x4\"]\n[Rules \"gravity\"]\n\n";

fn score_four(moves: &str) -> String {
    format!("{SCORE_FOUR}{moves}")
}

fn notations(moves: &str) -> Vec<Notation> {
    let error = score_four(moves).parse::<Record>().expect_err(moves);
    error.readings().iter().map(|it| it.notation).collect()
}

fn chosen(text: &str, notation: Notation) -> Result<String, String> {
    let (game, notation) = (None, Some(notation));
    let record = Record::from_bytes_with(text.as_bytes(), Choice { game, notation });
    record.map(|it| moves(&it)).map_err(|it| it.to_string())
}

#[test]
fn every_way_to_write_one_game_reads_alike() {
    for written in [
        "11 44 14 41 11",
        "1. 11 44 2. 14 41 3. 11 *",
        "1,1 4,4 1,4 4,1 1,1",
        "(1,1) (4,4) (1,4) (4,1) (1,1)",
        "111 44 14 411 11",
        "a1 d4 a4 d1 a1",
        "1.A1 D4! 2.A4 D1? 3.A1",
        "Move,X,O\n1,a1,d4\n2,a4,d1\n3,a1",
        "0 15 12 3 0",
        "0, 15, 12, 3, 0",
        "1. 0 15 2. 12 3 3. 0",
        "0\n15\n12\n3\n0\n",
        "Game 1 of the final\n1,16,13,4,1\nBest wishes",
        "X: 1 O: 16 X: 13 O: 4 X: 1",
        "1,1,1 4,4,1 1,4,1 4,1,1 1,1,2",
        "1 1 1\n4 4 1\n1 4 1\n4 1 1\n1 1 2",
    ] {
        let record = read(&score_four(written));
        assert_eq!(moves(&record), "111 441 141 411 112", "{written}");
        assert!(record.to_string().contains("1. 111 441"), "{written}");
    }
}

#[test]
fn random_games_are_read_back_from_their_columns() {
    let mut seed: usize = 7;
    for shape in Shape::all().filter(|it| it.dimensions() > 2) {
        let board = Board::new(shape, "gravity".parse().unwrap()).unwrap();
        let width = shape.width();
        let mut position = Position::new(board);
        let mut written = [const { Vec::new() }; 4];
        while position.outcome().is_none() {
            seed = seed.wrapping_mul(1_103_515_245).wrapping_add(12_345);
            let legal: Vec<_> = position.legal_moves().collect();
            let cell = legal[(seed >> 16) % legal.len()];
            let [x, y, _, w] = shape.coords(cell);
            let number = x + width * (y + width * w);
            let rest = format!("{}{}", y + 1, w + 1)[..shape.dimensions() - 2].to_owned();
            let ply = position.moves().len();
            let label = match ply % 2 {
                0 if width == 4 => format!("{}. ", ply / 2 + 1),
                _ => String::new(),
            };
            written[0].push(format!("{label}{}{rest}", x + 1));
            written[1].push(format!("{label}{}{rest}", &"abcde"[x..=x]));
            written[2].push(format!("{label}{number}"));
            written[3].push(format!("{label}{}", number + 1));
            position.play(cell).unwrap();
        }
        use Notation::{Coordinates, FromOne, FromZero, Letters};
        for (words, notation) in written
            .iter()
            .zip([Coordinates, Letters, FromZero, FromOne])
        {
            let text = words.join(" ");
            let record = Record::from_moves_in(board, &text, Some(notation));
            assert_eq!(
                record.as_ref().map(Record::position),
                Ok(&position),
                "{text}"
            );
            // Without the choice it is the same game, or a question that offers that game.
            match Record::from_moves(board, &text) {
                Ok(record) => assert_eq!(record.position(), &position, "{text}"),
                Err(error) => {
                    let mut readings = error.readings().iter();
                    assert!(
                        readings.any(|it| it.record.position() == &position),
                        "{text}"
                    );
                }
            }
        }
    }
}

#[test]
fn two_legal_readings_are_never_guessed_between() {
    use Notation::{Cells, Coordinates, FromOne, FromZero};
    assert_eq!(notations("5 6 10"), [FromZero, FromOne]);
    assert_eq!(notations("1. 5 6 2. 7 8"), [FromZero, FromOne]);
    assert_eq!(notations("1 1 1 2 2 1"), [Cells, FromZero, FromOne]);
    assert_eq!(notations("11 14"), [Coordinates, FromZero, FromOne]);

    let text = score_four("1 1 1 2 2 1");
    assert_eq!(chosen(&text, FromZero).unwrap(), "211 212 213 311 312 214");
    assert_eq!(chosen(&text, FromOne).unwrap(), "111 112 113 211 212 114");
    assert_eq!(chosen(&text, Cells).unwrap(), "111 221");
    assert_eq!(chosen(&score_four("a1 d4"), FromZero).unwrap(), "111 441");
    let refusal = chosen(&score_four("1 0"), FromOne).unwrap_err();
    assert!(refusal.contains("no such column"), "{refusal}");
}

#[test]
fn variations_and_comments_go_with_columns() {
    for written in [
        "1. a1 {a corner} d4 (1... a1 2. b1) 2. a4",
        "1. 0 {a corner} 15 (1... 0 2. 1) 2. 12",
        "11 {a corner} 44 (11 21) 14",
    ] {
        let record = read(&score_four(written));
        assert_eq!(lines(&record), ["111 441 141", "111 112 211"], "{written}");
        assert!(record.comments_after(1).eq(["a corner"]), "{written}");
    }
}

#[test]
fn a_slip_is_named_in_the_notation_that_was_meant() {
    for (written, line, quoted, reason) in [
        ("a1 a1 a1\na1 a1", 5, "a1", "this column is full"),
        ("a1 d4 e1", 4, "e1", "off the board"),
        ("11 44 15", 4, "15", "off the board"),
        ("0 15 12 16", 4, "16", "from 0, they run to 15"),
        ("111 441 113", 4, "113", "below"),
        ("1,1,1 2,2,0", 4, "2,2,0", "counted from 1"),
        (
            "Moves: 11 44\n14 41",
            4,
            "Moves",
            "columns as well as words",
        ),
        ("0 15\n12 resigns", 5, "resigns", "columns as well as words"),
    ] {
        assert_refused(&score_four(written), line, quoted, reason);
    }
    assert_refused("a1 d4 a4", 1, "a1", "[Board \"4x4x4\"] [Rules \"gravity\"]");
    assert_refused("[Board \"4x4x4\"]\n11 44", 2, "11", "3 coordinates");
}

#[test]
fn a_second_game_with_no_result_before_it_is_named_as_the_cause() {
    let text = "[Board \"4x4x4\"] [Rules \"gravity\"]\n0 15 0 15 0 15 0\n0 5 12\n";
    let error = text.parse::<Record>().unwrap_err().to_string();
    assert!(
        error.starts_with("line 3") && error.contains("put a result or * after each game"),
        "{error}"
    );
}
