// Every tile, piece, pane and line is one quad, which its fragments shape, light and smooth.
//
// Meshes with multisampling were rejected: they triple the frame time in software, and a modelled X
// stops being an X when seen edge on. A depth buffer was rejected too, since smooth edges are
// translucent. So were instances, which a software driver shades four vertices at a time. Instead
// the primitives rest in a texture, and each frame sends only their corners' indices, back to
// front.
//
// The FORM_, MOTION_ and size constants are prepended from the Rust definitions.

@group(0) @binding(1) var primitives: texture_2d<f32>;

// See `Primitive` in src/view/scene.
struct Primitive {
    start: vec4f,
    end: vec4f,
    start_offset: vec4f,
    end_offset: vec4f,
    colour: vec4f,
    rim: vec4f,
    closed: vec4f,
    neighbours: vec2f,
    // How much of its size it has now, as tiles give way to rods.
    footing: f32,
    presence: vec3f,
    dimming: f32,
    radius: f32,
    thickness: f32,
    solidity: f32,
    blur: f32,
    gaps: vec2f,
    span: vec2f,
    form: u32,
    motion: u32,
    height: f32,
    fall: f32,
    nudge: vec2f,
}

fn load(vertex: u32) -> Primitive {
    let index = vertex / 4u;
    let at = vec2u(index % PRIMITIVES_PER_ROW * PRIMITIVE_TEXELS, index / PRIMITIVES_PER_ROW);
    let setting = texel(at, 7u);
    let visibility = texel(at, 8u);
    let size = texel(at, 9u);
    let spans = texel(at, 10u);
    let kind = texel(at, 11u);
    return Primitive(
        texel(at, 0u), texel(at, 1u),
        texel(at, 2u), texel(at, 3u),
        texel(at, 4u), texel(at, 5u), texel(at, 6u),
        setting.xy, mix(setting.z, setting.w, frame.on_rods),
        visibility.xyz, visibility.w,
        size.x, size.y, size.z, size.w,
        spans.xy, spans.zw,
        u32(kind.x), u32(kind.y), kind.z, kind.w,
        texel(at, 12u).xy,
    );
}

fn texel(at: vec2u, column: u32) -> vec4f {
    return textureLoad(primitives, at + vec2u(column, 0u), 0);
}

fn corner(vertex: u32) -> vec2f {
    return vec2f(f32(vertex & 1u), f32((vertex >> 1u) & 1u)) * 2.0 - 1.0;
}

// What is fainter than this gets no area, and so costs nothing.
const FAINTEST = 0.004;

fn opacity(primitive: Primitive) -> f32 {
    let presence = dot(primitive.presence, frame.blend) * saturate(8.0 * primitive.footing);
    return primitive.colour.a * presence * fading(primitive);
}

// How much is left while the board is dimmed behind a line.
fn undimmed(primitive: Primitive) -> f32 {
    return 1.0 - primitive.dimming * frame.dimming;
}

// A piece's radius there, in pixels.
fn unit_at(projected: Projected) -> f32 {
    return frame.piece_radius * projected.magnification;
}
