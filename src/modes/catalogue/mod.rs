//! What there is to choose from: the named games, the courses and the strategy lessons.

mod courses;
mod demonstrations;
mod presets;
mod topics;

pub use courses::{COURSES, Course, RELAY_COURSE, Step, TUTORIAL, Task};
pub use demonstrations::{DEMONSTRATIONS, Demonstration, Prediction};
pub use presets::{Fairness, GAME_PRESETS, GamePreset, RELAY};
pub use topics::{TOPICS, Topic};
