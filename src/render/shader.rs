//! Assembles the board's shader, taking its constants from the Rust definitions so that the two
//! cannot differ.

use crate::view::{Form, Motion, Primitive};

pub(super) const PRIMITIVE_TEXELS: u32 = (size_of::<Primitive>() / size_of::<[f32; 4]>()) as u32;
pub(super) const PRIMITIVES_PER_ROW: u32 = 128;

pub(super) fn source() -> String {
    let mut constants = String::new();
    let mut define = |name: &str, value: u32| {
        constants.push_str(&format!("const {} = {value}u;\n", name.to_uppercase()));
    };
    define("PRIMITIVE_TEXELS", PRIMITIVE_TEXELS);
    define("PRIMITIVES_PER_ROW", PRIMITIVES_PER_ROW);
    for form in Form::ALL {
        define(&format!("FORM_{form:?}"), form as u32);
    }
    for motion in Motion::ALL {
        define(&format!("MOTION_{motion:?}"), motion as u32);
    }
    let parts = [
        include_str!("../../shaders/projection.wgsl"),
        include_str!("../../shaders/primitive.wgsl"),
        include_str!("../../shaders/motion.wgsl"),
        include_str!("../../shaders/solid.wgsl"),
        include_str!("../../shaders/slab.wgsl"),
        include_str!("../../shaders/tube.wgsl"),
        include_str!("../../shaders/line.wgsl"),
        include_str!("../../shaders/glass.wgsl"),
    ];
    constants + &parts.concat()
}

#[cfg(test)]
mod tests {
    use wgpu::naga::{self, valid};

    fn validated(source: &str) -> naga::Module {
        let module = naga::front::wgsl::parse_str(source).unwrap();
        valid::Validator::new(valid::ValidationFlags::all(), valid::Capabilities::empty())
            .validate(&module)
            .unwrap();
        module
    }

    #[test]
    fn the_shaders_are_valid_and_the_uniform_matches_ours() {
        validated(include_str!("../../shaders/panel.wgsl"));
        let module = validated(&super::source());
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
