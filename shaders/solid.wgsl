// Tiles, and all that stands on them. They share one pipeline, so that one sorted list can put any
// of them in front of any other.

// Towards the one light, with y down the screen.
const LIGHT = vec3f(-0.42, -0.58, 0.7);

struct SolidFragment {
    @builtin(position) clip: vec4f,
    // From the middle, in pixels along the solid's own axes, and then how well lit it is there.
    @location(0) local: vec3f,
    @location(1) @interpolate(flat) colour: vec4f,
    // Its form and its solidity.
    @location(2) @interpolate(flat) kind: vec2f,
    // The rest mean one thing to a slab and another to a tube.
    @location(3) @interpolate(flat) shape: vec4f,
    @location(4) @interpolate(flat) bearing: vec4f,
    @location(5) @interpolate(flat) rim: vec4f,
    @location(6) @interpolate(flat) light: vec4f,
    @location(7) @interpolate(flat) more: vec4f,
}

@vertex
fn place_solid(@builtin(vertex_index) vertex: u32) -> SolidFragment {
    let primitive = load(vertex);
    if primitive.form == FORM_TILE {
        return place_slab(primitive, corner(vertex));
    }
    return place_tube(primitive, corner(vertex));
}

@fragment
fn shade_solid(in: SolidFragment) -> @location(0) vec4f {
    if in.kind.x == f32(FORM_TILE) {
        return shade_slab(in) * in.colour.a;
    }
    return shade_tube(in) * in.colour.a;
}

// A solid sinks towards the ground's colour, and does not turn transparent: when it is dimmed, and
// when it is far off in the closed view.
fn receding(colour: vec3f, primitive: Primitive, at: Projected) -> vec3f {
    let fog = frame.fog * frame.blend.y * primitive.solidity;
    let farness = saturate(0.35 - 0.3 * at.in_3d.z) * fog;
    let left = undimmed(primitive) * (1.0 - farness);
    return mix(frame.ground, colour, select(left, 1.0, primitive.blur > 0.0));
}

// How far inside a round outline a point is, given the vector to it from the outline's centre. It
// is exact only at the outline, but needs no root, which a software driver would feel. For a radius
// r and an edge e pixels wide, `curve` is r / 2e and 1 / 2re.
fn inside(away: vec2f, curve: vec2f) -> f32 {
    return curve.x - curve.y * dot(away, away);
}
