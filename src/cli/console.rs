//! Windows opens no console for the game, so that none appears beside its window. Commands still need one.

use windows_sys::Win32::System::Console::{ATTACH_PARENT_PROCESS, AttachConsole};

/// Returns whether the program was started from a console.
pub(super) fn attach() -> bool {
    // SAFETY: the call takes no pointers, and fails harmlessly when there is no console.
    unsafe { AttachConsole(ATTACH_PARENT_PROCESS) != 0 }
}

pub(super) fn show_error(message: &str) {
    rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error).set_title("Hypertac").set_description(message).show();
}
