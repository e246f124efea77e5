//! Whatever record can be built is written, and read back the same.

use fastrand::Rng;
use hypertac::{
    record::{NodeId, Record, Tree},
    rules::{Board, Cell, Diagram, Goal, Outcome, Placement, Player, Position, Rules, Shape},
};
use proptest::{prelude::*, test_runner::RngSeed};

/// Each of these means something outside a comment.
const COMMENT_WORDS: [&str; 16] = [
    "[%clocks 1/2]",
    "%",
    "(",
    ")",
    "{",
    "}",
    ";",
    "\n",
    "1-0",
    "*",
    "2222",
    "1,2",
    "1.",
    "[X \"Ada\"]",
    "wrote:",
    "“Zoë”…",
];

fn random_board(random: &mut Rng) -> Board {
    let shapes: Vec<Shape> = Shape::all().collect();
    loop {
        let rules = Rules::new(*random.choice(Goal::ALL).unwrap())
            .with_placement(*random.choice(Placement::ALL).unwrap())
            .with_no_centre(random.bool());
        if let Ok(board) = Board::new(*random.choice(&shapes).unwrap(), rules) {
            return board;
        }
    }
}

/// Up to `count` more moves.
fn play_on(random: &mut Rng, position: &mut Position, count: usize) {
    for _ in 0..count {
        let legal: Vec<Cell> = position.legal_moves().collect();
        let Some(cell) = random.choice(legal) else {
            return;
        };
        position.play(cell).unwrap();
    }
}

/// The cells come from play, so that they rest on something under gravity. Their sides are random.
fn random_diagram(random: &mut Rng, board: Board) -> Position {
    loop {
        let mut played = Position::new(board);
        let count = random.usize(..12);
        play_on(random, &mut played, count);
        let mut diagram = Diagram {
            to_move: random.choice(Player::BOTH).unwrap(),
            flat: played.sent_to().filter(|_| random.bool()),
            ..Diagram::default()
        };
        for &cell in played.moves() {
            if random.bool() {
                diagram.x.push(cell);
            } else {
                diagram.o.push(cell);
            }
        }
        if let Ok(position) = Position::from_diagram(board, &diagram) {
            return position;
        }
    }
}

fn random_node(random: &mut Rng, tree: &Tree<Vec<String>>) -> NodeId {
    random.choice(tree.nodes()).unwrap()
}

fn random_comment(random: &mut Rng) -> String {
    let mut comment = String::new();
    for _ in 0..random.usize(..4) {
        comment += random.choice(COMMENT_WORDS).unwrap();
    }
    comment
}

fn random_record(seed: u64) -> Record {
    let random = &mut Rng::with_seed(seed);
    let board = random_board(random);
    let start = if random.bool() {
        random_diagram(random, board)
    } else {
        Position::new(board)
    };

    let mut tree: Tree<Vec<String>> = Tree::default();
    for _ in 0..random.usize(..12) {
        let mut position = start.clone();
        for cell in tree.moves_to(random_node(random, &tree)) {
            position.play(cell).unwrap();
        }
        let count = random.choice([1, 2, 5, 30]).unwrap();
        play_on(random, &mut position, count);
        tree.add_line(NodeId::ROOT, position.moves());
    }
    for _ in 0..random.usize(..12) {
        let node = random_node(random, &tree);
        tree[node].push(random_comment(random));
    }

    let any = random_node(random, &tree);
    let ends = [NodeId::ROOT, any, tree.end_of_line(any)];
    let mut record = Record::from_tree(&start, tree, random.choice(ends).unwrap()).unwrap();
    if random.bool() {
        let outcomes = [
            Outcome::Draw,
            Outcome::Win(Player::X),
            Outcome::Win(Player::O),
        ];
        record.declare(random.choice(outcomes).unwrap());
    }
    record
}

/// One game from the empty board, with nothing but its moves.
fn random_game(seed: u64) -> Record {
    let random = &mut Rng::with_seed(seed);
    let mut position = Position::new(random_board(random));
    let count = random.usize(..2 * position.board().playable_count());
    play_on(random, &mut position, count);
    Record::new(position)
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_tree_from_any_diagram_is_read_back(seed: u64) {
        let record = random_record(seed);
        let text = record.to_string();
        prop_assert!(Record::from_bytes(text.as_bytes()) == Ok(record), "{}", text);
    }

    #[test]
    fn any_game_with_any_names_is_read_back(
        seed: u64,
        plain in "(?s).{0,40}",
        awkward in r#"["\\\[\]{}“”'\n\r\x00 u0-9>%\u{2028}\u{feff}]{0,16}"#,
    ) {
        let mut record = random_game(seed);
        record.set_tag("X", &plain);
        record.set_tag("Unknown_tag", &awkward);
        prop_assert_eq!(Record::from_bytes(record.to_string().as_bytes()), Ok(record));
    }

    #[test]
    fn files_joined_end_to_end_are_read_one_by_one(seeds: [u64; 3]) {
        let records = seeds.map(random_record);
        let text: String = records.iter().map(Record::to_string).collect();
        for (number, record) in (1..).zip(records) {
            let read = Record::nth_from_bytes(text.as_bytes(), number.try_into().unwrap());
            prop_assert!(read == Ok(record), "game {} of {}", number, text);
        }
    }

    #[test]
    fn a_damaged_file_is_refused_or_keeps_every_untouched_move(
        seed: u64,
        at: prop::sample::Index,
        byte: u8,
    ) {
        // At the start of a line, this asks for the whole line to be skipped.
        prop_assume!(byte != b'%');
        let record = random_game(seed);
        let mut bytes = record.to_string().into_bytes();
        *at.get_mut(&mut bytes) = byte;
        if let Ok(read) = Record::from_bytes(&bytes) {
            prop_assert!(read.position().moves().len() + 1 >= record.position().moves().len());
            prop_assert_eq!(read.to_string().parse(), Ok(read));
        }
    }
}
