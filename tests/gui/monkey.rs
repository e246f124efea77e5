//! Random use, with the computer playing.

use egui::{Event, Key, Modifiers, PointerButton, Role, pos2, vec2};
use egui_kittest::kittest::{NodeT, Queryable};
use hypertac::{app::Launch, rules::Position};

use crate::driver::{Driver, WIDE};

/// These reach outside the test: to the network, the system's dialogs, or the graphics driver.
const OUT_OF_BOUNDS: [&str; 6] = [
    "Online",
    "Open…",
    "Save as…",
    "Export a picture…",
    "Print a worksheet…",
    "Quit",
];

#[rustfmt::skip]
const KEYS: [Key; 28] = [
    Key::ArrowLeft, Key::ArrowRight, Key::ArrowUp, Key::ArrowDown, Key::W, Key::A, Key::D, Key::Space, Key::Space,
    Key::Enter, Key::OpenBracket, Key::CloseBracket, Key::Home, Key::R, Key::T, Key::H, Key::U, Key::P, Key::F1,
    Key::Escape, Key::Escape, Key::Escape, Key::Plus, Key::Minus, Key::M, Key::V, Key::X, Key::O,
];

fn act(driver: &mut Driver, random: &mut fastrand::Rng) {
    let screen = driver.harness.ctx.content_rect();
    let mut anywhere = || {
        pos2(
            random.f32() * screen.width(),
            random.f32() * screen.height(),
        )
    };
    let path = [anywhere(), anywhere(), anywhere()];
    let is_allowed = |driver: &Driver, at| {
        !OUT_OF_BOUNDS.iter().any(|name| {
            driver
                .harness
                .query_all_by_label(name)
                .any(|node| node.rect().expand(8.0).contains(at))
        })
    };
    let target = match random.u8(..20) {
        0..6 if driver.mode().hides_board() => return driver.keys(&[Key::Enter]),
        0..6 => {
            let cells: Vec<_> = driver.mode().position().board().playable_cells().collect();
            driver.centre(&driver.mode().cell_name(random.choice(cells).unwrap()))
        }
        6..12 => {
            let is_control = |role| {
                matches!(
                    role,
                    Role::Button | Role::RadioButton | Role::CheckBox | Role::Slider
                )
            };
            let controls: Vec<_> = driver
                .harness
                .query_all_by(|node| is_control(node.role()))
                .collect();
            random
                .choice(controls)
                .filter(|node| !node.accesskit_node().is_disabled())
                .map_or(path[0], |node| node.rect().center())
        }
        12..16 => return driver.keys(&[random.choice(KEYS).unwrap()]),
        16 => {
            return driver.keys_with(
                Modifiers::COMMAND,
                &[random
                    .choice([Key::Z, Key::Y, Key::N, Key::L, Key::P])
                    .unwrap()],
            );
        }
        17 => return driver.drag(&path, PointerButton::Secondary, Modifiers::NONE),
        18 => return driver.send(Event::WindowFocused(random.bool())),
        _ => {
            driver.harness.set_size(if random.bool() {
                WIDE
            } else {
                vec2(1.0 + 1500.0 * random.f32(), 1.0 + 1000.0 * random.f32())
            });
            return driver.harness.run_steps(2);
        }
    };
    if is_allowed(driver, target) {
        driver.click_at(target);
    }
}

#[test]
fn the_game_stays_legal_and_saved_whatever_is_done() {
    let mut positions = std::collections::HashSet::new();
    for seed in 0..3 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut driver = Driver::new(Launch {
            controllers: [None, "computer:3".parse().ok()],
            ..Launch::default()
        });
        for step in 0..500 {
            act(&mut driver, &mut random);
            if step % 25 == 0 && driver.shows("Thinking…") && driver.dialog().is_none() {
                let ply = driver.table().game.step();
                let what = format!("the computer: seed {seed}, step {step}\n{}", driver.saved());
                // The move may have been made since the screen was laid out.
                driver.wait_until(&what, |driver| {
                    driver.table().game.step() != ply || !driver.shows("Thinking…")
                });
            }
            let table = &driver.table().game;
            let saved = driver.saved();
            let replayed = Position::from_moves(table.position().board(), table.position().moves());
            assert_eq!(
                replayed.as_ref(),
                Ok(saved.position()),
                "seed {seed}, step {step}"
            );
            assert_eq!(saved.outcome(), table.outcome());
            positions.insert(saved.position().moves().to_vec());
        }
    }
    assert!(
        positions.len() > 40,
        "only {} positions were reached",
        positions.len()
    );
}
