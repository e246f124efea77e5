//! Variations in round brackets.

use hypertac::{
    record::{MAX_NESTING, NodeId, Record, Tree, parse_cell},
    rules::{Board, Cell, Position, Shape},
};

use super::{assert_refused, lines, moves, read};

fn cells(names: &str) -> Vec<Cell> {
    let cell = |name| parse_cell(Shape::default(), name).unwrap();
    names.split_whitespace().map(cell).collect()
}

/// What is written below the tags.
fn move_text(record: &Record) -> String {
    let text = record.to_string();
    let (_, moves) = text.split_once("\n\n").unwrap();
    moves.trim_end().replace('\n', " ")
}

#[test]
fn a_variation_replaces_the_move_before_it() {
    let text = "1. 2222 (1. 1111 2222) (1. 1112) 1... 3333 2. 1211 (2. 1212 1213 (2... 1221) \
                3. 1222) 2... 3233 *";
    let record = read(text);
    assert_eq!(moves(&record), "2222 3333 1211 3233");
    let expected = [
        "2222 3333 1211 3233",
        "2222 3333 1212 1213 1222",
        "2222 3333 1212 1221",
        "1111 2222",
        "1112",
    ];
    assert_eq!(lines(&record), expected);
    assert_eq!(move_text(&record), text);
    assert!(record.to_string().starts_with("[Format \"1\"]"));
}

#[test]
fn a_variation_is_read_however_it_is_written() {
    for text in [
        "2222 1111 (1112 3333) 1211",
        "2222 1111(1112, 3333!)1211",
        "1. 2222 1111 ( 1...1112 2.3333 ) 2. 1211",
        "1. 2222 1111 (1… 1112 $1 2. 3333 *) 2. 1211",
        "1. 2222 1111 (1. ... 1112 2. 3333) 2. 1211",
        "1. 2222 1111\n  (1... 1112\n% 3131\n   2. 3333)\n2. 1211",
        "> 1. 2222 1111 (1... 1112\n> 2. 3333) 2. 1211",
        "1. 2222 2. 1111 (2. 1112 3. 3333) 3. 1211",
        "X: 2222 O: 1111 (O: 1112 X: 3333) X: 1211",
        "(2,2,2,2) (1,1,1,1) ((1,1,1,2) (3,3,3,3)) (1,2,1,1)",
        "2,2,2,2 1,1,1,1 (1,1,1,2 3,3,3,3) 1,2,1,1",
        "2222 1111 (1112) (1112 3333) 1211",
        "2222 1111 （1112 3333） 1211",
    ] {
        let expected = ["2222 1111 1211", "2222 1112 3333"];
        assert_eq!(lines(&read(text)), expected, "{text}");
    }
    let one_move = read("2222 1111 (1112) 1211");
    assert_eq!(lines(&one_move), ["2222 1111 1211", "2222 1112"]);
}

#[test]
fn comments_stay_with_their_moves() {
    let record = read(
        "{start} 1. 2222 1111 {a} ({b} 1... 1112 {c :-)} (too slow) 2. 3333 ; so what\n1-0) {f} *",
    );
    assert_eq!(
        move_text(&record),
        "{start} 1. 2222 1111 {a} {f} (1... 1112 {b} {c :-)} {(too slow)} 2. 3333 {so what} {1-0}) *"
    );
}

#[test]
fn the_main_line_may_stop_before_the_tree_does() {
    let mut tree: Tree<Vec<String>> = Tree::default();
    for line in ["2222 1111 1211", "2222 1111 1212", "2222 1112", "3333"] {
        tree.add_line(NodeId::ROOT, &cells(line));
    }
    let noted = tree.find(&cells("2222 1111")).unwrap();
    tree[noted].push("once".to_owned());

    for (end, text) in [
        (
            "2222 1111",
            "1. 2222 (1. 3333) 1... 1111 {once} (1... 1111 2. 1211 (2. 1212)) (1... 1112) *",
        ),
        (
            "",
            "(1. 2222 1111 {once} (1... 1112) 2. 1211 (2. 1212)) (1. 3333) *",
        ),
    ] {
        let node = tree.find(&cells(end)).unwrap();
        let start = Position::new(Board::default());
        let record = Record::from_tree(&start, tree.clone(), node).unwrap();
        assert_eq!(move_text(&record), text);
        assert_eq!(moves(&read(text)), end);
        assert_eq!(read(text), record);
    }
}

#[test]
fn a_fault_in_a_numbered_variation_is_refused() {
    assert_refused("2222 1111\n(1... 2222)", 2, "2222", "occupied by X");
    assert_refused("2222 (1. 1111\n4444)", 2, "4444", "off the board");
    assert_refused("2222 (1. 1111 1112 (1... 1111))", 1, "1111", "occupied");
    assert_refused("2222 (1. 1111 1112 4. 1113)", 1, "4.", "misnumbered");
    assert_refused("2222 (1. 1111\n(1. 1112) *", 1, "(1. 1111", "no closing");
}

fn largest_board() -> Board {
    Board::new("5^4".parse().unwrap(), "most-lines".parse().unwrap()).unwrap()
}

#[test]
fn the_deepest_tree_that_can_be_played_is_read_back() {
    let board = largest_board();
    let all: Vec<Cell> = board.playable_cells().collect();
    // At every move, the line that goes on is the second choice.
    let mut tree = Tree::default();
    let mut node = NodeId::ROOT;
    for pair in all.windows(2) {
        tree.add(node, pair[1]);
        node = tree.add(node, pair[0]);
    }
    let record = Record::from_tree(&Position::new(board), tree, NodeId::ROOT).unwrap();
    let text = record.to_string();
    assert!(text.contains(&")".repeat(all.len() - 1)));
    assert_eq!(read(&text), record);
}

#[test]
fn deeper_brackets_are_refused() {
    let nested = |depth| format!("2222 {}{}", "(1. 1111 ".repeat(depth), ")".repeat(depth));
    assert_eq!(lines(&read(&nested(MAX_NESTING))), ["2222", "1111"]);
    assert_refused(&nested(MAX_NESTING + 1), 1, "(", "625 deep");
}

#[test]
fn forty_of_the_longest_games_with_their_clocks_fit_in_one_file() {
    let board = largest_board();
    let mut line: Vec<Cell> = board.playable_cells().collect();
    let mut tree: Tree<Vec<String>> = Tree::default();
    for _ in 0..40 {
        tree.add_line(NodeId::ROOT, &line);
        line.rotate_left(1);
    }
    let tree = tree.map(|_, _| vec!["[%clocks 3599.9/3599.9]".to_owned()]);
    assert_eq!(tree.nodes().len(), 25_001);
    let end = tree.end_of_line(NodeId::ROOT);
    let record = Record::from_tree(&Position::new(board), tree, end).unwrap();
    assert!(Record::from_bytes(record.to_string().as_bytes()) == Ok(record));
}
