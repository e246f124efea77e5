//! Panics that a library raises where it should fail, and that are caught.

use std::{
    cell::Cell,
    panic::{self, AssertUnwindSafe},
    sync::Once,
};

thread_local! {
    static IS_EXPECTED: Cell<bool> = const { Cell::new(false) };
}

/// Whether a panic on this thread is about to be caught.
pub fn is_expected() -> bool {
    IS_EXPECTED.get()
}

/// `None` if the work panicked, of which nothing is then printed.
pub fn without_crash_report<T>(work: impl FnOnce() -> T) -> Option<T> {
    static QUIETED: Once = Once::new();
    QUIETED.call_once(|| {
        let print = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if is_expected() {
                log::debug!("{info}")
            } else {
                print(info)
            }
        }));
    });
    let was_expected = IS_EXPECTED.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    IS_EXPECTED.set(was_expected);
    result.ok()
}
