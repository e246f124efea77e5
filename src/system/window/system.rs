//! What the window needs from the system, checked first: winit panics when some of it is missing.

use anyhow::Result;
use winit::{
    event::WindowEvent,
    keyboard::{Key, KeyCode, NamedKey},
    window::{Icon, WindowAttributes},
};

#[cfg(target_os = "linux")]
pub(super) fn check() -> Result<()> {
    let is_set = |name: &str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let keyboard = ("libxkbcommon.so.0", "libxkbcommon0");
    let libraries: &[(&str, &str)] = if is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET") {
        &[keyboard, ("libwayland-client.so.0", "libwayland-client0")]
    } else if is_set("DISPLAY") {
        &[
            keyboard,
            ("libxkbcommon-x11.so.0", "libxkbcommon-x11-0"),
            ("libX11.so.6", "libx11-6"),
            ("libX11-xcb.so.1", "libx11-xcb1"),
            ("libXcursor.so.1", "libxcursor1"),
            ("libXi.so.6", "libxi6"),
        ]
    } else {
        anyhow::bail!(
            "there is no display: neither DISPLAY nor WAYLAND_DISPLAY is set. Start Hypertac from \
             a desktop, or use `hypertac show` or `hypertac render`, which need none"
        );
    };
    let mut files = Vec::new();
    let mut packages = Vec::new();
    for &(file, package) in libraries {
        // SAFETY: loading a library runs its initialisers, and winit is about to load this very
        // one.
        if unsafe { libloading::Library::new(file) }.is_err() {
            files.push(file);
            packages.push(package);
        }
    }
    anyhow::ensure!(
        files.is_empty(),
        "the window needs {}, which cannot be loaded. On Debian or Ubuntu: sudo apt install {}",
        files.join(" and "),
        packages.join(" "),
    );
    Ok(())
}

#[cfg(not(target_os = "linux"))]
pub(super) fn check() -> Result<()> {
    Ok(())
}

/// Ties the window to `hypertac.desktop`, on both X11 and Wayland.
pub(super) fn identified(attributes: WindowAttributes) -> WindowAttributes {
    #[cfg(target_os = "linux")]
    let attributes =
        winit::platform::x11::WindowAttributesExtX11::with_name(attributes, "hypertac", "hypertac");
    attributes
}

pub(super) fn is_paste(event: &WindowEvent, modifiers: egui::Modifiers) -> bool {
    let WindowEvent::KeyboardInput {
        event,
        is_synthetic: false,
        ..
    } = event
    else {
        return false;
    };
    if !event.state.is_pressed() {
        return false;
    }
    match &event.logical_key {
        Key::Character(text) if text.is_ascii() => {
            modifiers.command_only() && text.eq_ignore_ascii_case("v")
        }
        // A layout without Latin letters goes by where the key is.
        Key::Character(_) => modifiers.command_only() && event.physical_key == KeyCode::KeyV,
        Key::Named(NamedKey::Paste) => true,
        Key::Named(NamedKey::Insert) => modifiers.shift,
        _ => false,
    }
}

pub(super) fn icon() -> Icon {
    const DAMAGED: &str = "the built-in assets/icon.png is damaged";
    let file = std::io::Cursor::new(include_bytes!("../../../assets/icon.png"));
    let mut reader = png::Decoder::new(file).read_info().expect(DAMAGED);
    let mut rgba = vec![0; reader.output_buffer_size().expect(DAMAGED)];
    let info = reader.next_frame(&mut rgba).expect(DAMAGED);
    Icon::from_rgba(rgba, info.width, info.height).expect(DAMAGED)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_built_in_icon_is_read_without_a_panic() {
        super::icon();
    }
}
