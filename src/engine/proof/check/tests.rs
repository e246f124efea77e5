//! The checker against an adviser that lies.

use super::*;
use crate::record::parse_cell;

struct Liar {
    run: Option<Vec<Cell>>,
}

impl Adviser for Liar {
    fn run(&mut self, _: &Position, _: bool) -> Option<Vec<Cell>> {
        self.run.clone()
    }

    fn symmetry(&mut self, _: &[Cell], _: &[Cell]) -> Option<usize> {
        Some(0)
    }
}

fn board() -> Board {
    Board::classic("3x3".parse().unwrap())
}

fn cells(names: &str) -> Vec<Cell> {
    names
        .split(' ')
        .map(|name| parse_cell(board().shape(), name).unwrap())
        .collect()
}

fn checker(symmetry: &str) -> Result<Checker<'static>, Flaw> {
    Checker::new(board(), HashSet::from([&[][..]]), vec![cells(symmetry)])
}

const IDENTITY: &str = "11 21 31 12 22 32 13 23 33";

#[test]
fn a_false_run_is_refused() {
    // The first defence tried against 22 is 11.
    for (run, reason) in [
        (None, "X has no entry, and no run of threats was found"),
        (Some("21 31 23"), "a move in a run is not a threat"),
        (Some("21 23"), "a run does not end in a win"),
        (Some("11"), "the next move is illegal"),
        (Some("13 31 12 32 33"), "O wins in the middle of a run"),
    ] {
        let found = checker(IDENTITY).unwrap().check_entry(
            &[],
            cells("22")[0],
            &mut Liar {
                run: run.map(cells),
            },
        );
        assert_eq!(found.unwrap_err().reason, reason);
    }
}

#[test]
fn a_false_symmetry_is_refused() {
    assert!(checker("31 21 11 32 22 12 33 23 13").is_ok());
    for images in [
        "21 11 31 12 22 32 13 23 33",
        "11 11 11 11 11 11 11 11 11",
        "11 21 31",
    ] {
        assert!(checker(images).is_err(), "{images}");
    }
}
