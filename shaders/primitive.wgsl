// Every tile, mark and line is one quad, shaped and smoothed per fragment by its distance from a
// skeleton.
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
    presence: vec3f,
    dimming: f32,
    radius: f32,
    thickness: f32,
    solidity: f32,
    gaps: vec2f,
    sweep: vec2f,
    form: u32,
    motion: u32,
    haze: f32,
    height: f32,
}

fn load(vertex: u32) -> Primitive {
    let index = vertex / 4u;
    let at = vec2u(index % PRIMITIVES_PER_ROW * PRIMITIVE_TEXELS, index / PRIMITIVES_PER_ROW);
    let visibility = texel(at, 6u);
    let size = texel(at, 7u);
    let spans = texel(at, 8u);
    let kind = texel(at, 9u);
    let fall = select(0.0, spans.z * still_to_fall(), u32(kind.y) == MOTION_FALL);
    let raised = vec4f(0.0, 0.0, fall, 0.0);
    return Primitive(
        texel(at, 0u) + raised, texel(at, 1u) + raised,
        texel(at, 2u), texel(at, 3u),
        texel(at, 4u), texel(at, 5u),
        visibility.xyz, visibility.w,
        size.x, size.y, size.z,
        spans.xy, spans.zw,
        u32(kind.x), u32(kind.y), kind.z, kind.w,
    );
}

// From 1 to 0, as under gravity, with one small bounce.
fn still_to_fall() -> f32 {
    let time = frame.move_progress / 0.75;
    let falling = 1.0 - time * time;
    let bouncing = 1.2 * (time - 1.0) * max(1.0 / 0.75 - time, 0.0);
    return select(falling, bouncing, time > 1.0);
}

fn texel(at: vec2u, column: u32) -> vec4f {
    return textureLoad(primitives, at + vec2u(column, 0u), 0);
}

fn corner(vertex: u32) -> vec2f {
    return vec2f(f32(vertex & 1u), f32((vertex >> 1u) & 1u)) * 2.0 - 1.0;
}

// How far the win's sweep has passed this primitive.
fn swept(primitive: Primitive) -> f32 {
    let span = max(primitive.sweep.y - primitive.sweep.x, 1e-3);
    let share = saturate((frame.win_progress - primitive.sweep.x) / span);
    return select(1.0, share, primitive.motion == MOTION_SWEEP);
}

fn growth(primitive: Primitive) -> f32 {
    // It overshoots a little, then settles.
    let left = saturate(frame.move_progress * 1.8) - 1.0;
    let spring = 1.0 + left * left * (3.2 * left + 2.2);
    let ripple = 1.0 + 1.6 * sqrt(frame.move_progress);
    let size = select(1.0, spring, primitive.motion == MOTION_POP);
    return select(size, ripple, primitive.motion == MOTION_RIPPLE);
}

// Without its presence, which a tile shows by its size.
fn strength(primitive: Primitive) -> f32 {
    let fading = select(1.0, 1.0 - frame.move_progress, primitive.motion == MOTION_RIPPLE);
    let undimmed = 1.0 - primitive.dimming * frame.dimming;
    return primitive.colour.a * fading * saturate(4.0 * swept(primitive)) * undimmed;
}

fn opacity(primitive: Primitive) -> f32 {
    let presence = primitive.presence;
    let by_tiling = mix(presence.y, presence.x, frame.tiling);
    return strength(primitive) * by_tiling * mix(1.0, presence.z, frame.blend.z);
}

// A piece's radius there, in pixels.
fn unit_at(projected: Projected) -> f32 {
    return frame.piece_radius * projected.magnification;
}

// How far a piece is drawn above its cell. Seen from straight above, it is not.
fn standing(primitive: Primitive, unit: f32) -> vec2f {
    return vec2f(0.0, -primitive.height * unit * frame.tiling * (1.0 - frame.blend.z));
}

// Tiles show depth by themselves, so only beads need the fog.
fn fogged(primitive: Primitive, depth: f32) -> vec3f {
    let farness = saturate(0.4 - 0.32 * depth) * (1.0 - frame.tiling);
    return mix(primitive.colour.rgb, frame.ground, farness * frame.fog * primitive.haze);
}
