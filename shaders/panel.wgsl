// egui's triangles. Their positions arrive in clip space, and their colours premultiplied.

@group(0) @binding(0) var atlas: texture_2d<f32>;

struct Vertex {
    @location(0) position: vec2f,
    @location(1) uv: vec2f,
    @location(2) colour: vec4f,
}

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) colour: vec4f,
}

@vertex
fn place_glyph(in: Vertex) -> Fragment {
    let texel = in.uv * vec2f(textureDimensions(atlas));
    return Fragment(vec4f(in.position, 0.0, 1.0), texel, in.colour);
}

// Glyphs are rasterised at the screen's own scale and placed on whole pixels, so they need no
// filtering.
@fragment
fn shade_glyph(in: Fragment) -> @location(0) vec4f {
    return in.colour * textureLoad(atlas, vec2u(in.uv), 0);
}

@vertex
fn place_fill(in: Vertex) -> Fragment {
    return Fragment(vec4f(in.position, 0.0, 1.0), in.uv, in.colour);
}

// `uv` is 0 for a plain fill. In a rounded corner it is the offset from the corner's centre, in
// radii.
@fragment
fn shade_fill(in: Fragment) -> @location(0) vec4f {
    return in.colour * saturate((1.0 - length(in.uv)) / max(abs(dpdx(in.uv.x)), 1e-6) + 0.5);
}
