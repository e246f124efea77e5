// egui's triangles. Their positions arrive in clip space, and their colours premultiplied.

@group(0) @binding(0) var atlas: texture_2d<f32>;

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) colour: vec4f,
}

@vertex
fn place_glyph(@location(0) position: vec2f, @location(1) uv: vec2f, @location(2) colour: vec4f) -> Fragment {
    return Fragment(vec4f(position, 0.0, 1.0), uv * vec2f(textureDimensions(atlas)), colour);
}

// Glyphs are rasterised at the screen's own scale and placed on whole pixels, so they need no
// filtering.
@fragment
fn shade_glyph(in: Fragment) -> @location(0) vec4f {
    return in.colour * textureLoad(atlas, vec2u(in.uv), 0);
}

@vertex
fn place_fill(@location(0) position: vec2f, @location(1) uv: vec2f, @location(2) colour: vec4f) -> Fragment {
    return Fragment(vec4f(position, 0.0, 1.0), uv, colour);
}

// `uv` is 0 for a plain fill. In a rounded corner it is the offset from the corner's centre, in
// radii.
@fragment
fn shade_fill(in: Fragment) -> @location(0) vec4f {
    return in.colour * saturate((1.0 - length(in.uv)) / max(abs(dpdx(in.uv.x)), 1e-6) + 0.5);
}
