//! The parts that panels are made of. They know nothing of the app's state, and every control has
//! an accessible name.

mod appearing;
mod arrange;
mod arrows;
mod board;
mod button;
mod card;
mod choice;
pub mod icons;
mod piece;
mod polygon;
mod qr;
mod shown;
mod slider;
mod style;
mod text;
mod vector;

pub use appearing::scroll_here_on_appearing;
pub use arrange::{body, body_area, halves, share_of_row};
pub use board::{Medium, board_id, paint_board, paint_board_in};
pub use button::{Button, with_command};
pub use card::{card, progress_bar};
pub use choice::{choice_menu, named_switch, segmented, switch};
pub use piece::{paint_piece, piece};
pub use polygon::{on_screen, polygon};
pub use qr::qr_code;
pub use shown::{ShownButton, take_shown_buttons};
pub use slider::Slider;
pub use style::{
    CARD_CORNER, CORNER, TEXT_FONTS, apply_style, button_height, chosen_fill, colour,
    install_fonts, is_for_fingers, regular, strong,
};
pub use text::{caption, for_hand, remark, text_area, text_field, tinted, title};
