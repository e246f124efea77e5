//! Assembles the board's shader, taking its constants from the Rust definitions so that the two
//! cannot differ.

use crate::view::{Form, Motion, Primitive};

pub(super) const PRIMITIVE_TEXELS: u32 = (size_of::<Primitive>() / size_of::<[f32; 4]>()) as u32;
pub(super) const PRIMITIVES_PER_ROW: u32 = 128;

pub(super) fn source() -> String {
    let sizes = [
        ("PRIMITIVE_TEXELS".to_owned(), PRIMITIVE_TEXELS),
        ("PRIMITIVES_PER_ROW".to_owned(), PRIMITIVES_PER_ROW),
    ];
    let forms = Form::ALL.map(|form| (format!("FORM_{form:?}"), form as u32));
    let motions = Motion::ALL.map(|motion| (format!("MOTION_{motion:?}"), motion as u32));
    let constants = sizes.into_iter().chain(forms).chain(motions);
    let constants: String = constants
        .map(|(name, value)| format!("const {} = {value}u;\n", name.to_uppercase()))
        .collect();
    let parts = [
        include_str!("../../shaders/projection.wgsl"),
        include_str!("../../shaders/primitive.wgsl"),
        include_str!("../../shaders/tile.wgsl"),
        include_str!("../../shaders/mark.wgsl"),
        include_str!("../../shaders/line.wgsl"),
    ];
    constants + &parts.concat()
}

#[cfg(test)]
mod tests {
    use wgpu::naga::{self, valid};

    #[test]
    fn the_shaders_are_valid_and_the_uniform_matches_ours() {
        let [module, _] =
            [&super::source(), include_str!("../../shaders/panel.wgsl")].map(|source| {
                let module = naga::front::wgsl::parse_str(source).unwrap();
                valid::Validator::new(valid::ValidationFlags::all(), valid::Capabilities::empty())
                    .validate(&module)
                    .unwrap();
                module
            });
        let (_, frame) = module
            .types
            .iter()
            .find(|(_, ty)| ty.name.as_deref() == Some("Frame"))
            .unwrap();
        assert_eq!(
            frame.inner.size(module.to_ctx()) as usize,
            size_of::<crate::render::uniform::FrameUniform>()
        );
    }
}
