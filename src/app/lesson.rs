//! Running the tutorial.

use super::App;
use crate::{
    rules::Cell,
    sound::Cue,
    state::{Activity, Dialog, GameForm, Lesson, LessonAction, Tab, Task},
    view::Preset,
};

impl App {
    pub(super) fn run_lesson(&mut self, action: LessonAction) {
        match (action, &self.state.activity) {
            (LessonAction::Start(index), _) => self.start_lesson(index),
            (LessonAction::Hint, Activity::Lesson(lesson)) => {
                let answer = lesson.answers().next();
                answer.into_iter().for_each(|cell| self.point_to(cell));
            }
            (LessonAction::Hint, _) => {}
        }
    }

    pub(super) fn answer_lesson(&mut self, cell: Cell) {
        let Activity::Lesson(lesson) = &mut self.state.activity else { return };
        let step = lesson.step();
        match lesson.try_move(cell) {
            Ok(()) => {
                self.show_move();
                self.state.stage.camera.set_view(step.views[1]);
                self.state.announcement = format!("Well done. {}", step.praise);
            }
            Err(why) => self.refuse(why),
        }
    }

    pub(super) fn turned_through_w(&mut self, radians: f32) {
        if let Activity::Lesson(lesson) = &mut self.state.activity
            && !lesson.is_done
        {
            lesson.turn_through_w(radians);
            if lesson.is_done {
                self.state.announcement = format!("Well done. {}", lesson.step().praise);
                self.sound(Cue::Win);
            }
        }
    }

    fn start_lesson(&mut self, index: usize) {
        let Some(lesson) = Lesson::new(index) else {
            self.return_to_game();
            self.state.dialog = Some(Dialog::NewGame(GameForm::like(self.state.table.setup())));
            return;
        };
        if !self.make_room_for_local_play() {
            return;
        }
        self.configure(|settings| settings.offer_tutorial = false);
        let step = lesson.step();
        self.begin(Activity::Lesson(lesson), step.views[0]);
        self.state.stage.camera.go_to_preset(Preset::Default);
        self.state.tab = if step.task == Task::TurnThroughW { Tab::View } else { Tab::Game };
        self.state.announcement = format!("{}. {}", step.title, step.prompt);
    }
}
