// Tiles: rounded slabs in the plane of their board. They cover much of the screen, so each fragment
// does little.

struct TileFragment {
    @builtin(position) clip: vec4f,
    // From the middle, in pixels measured square to the edges.
    @location(0) local: vec2f,
    @location(1) @interpolate(flat) fill: vec4f,
    // The rim's colour and width.
    @location(2) @interpolate(flat) rim: vec4f,
    // Half the size less the rounding, the rounding, and where the front face begins.
    @location(3) @interpolate(flat) shape: vec4f,
    // How dark the shadow is, one over its squared radius, and how dark the front face is.
    @location(4) @interpolate(flat) shading: vec3f,
}

fn half_across(middle: vec4f, axis: vec4f) -> vec2f {
    return 0.5 * (to_screen(middle + axis).position - to_screen(middle - axis).position);
}

@vertex
fn place_tile(@builtin(vertex_index) vertex: u32) -> TileFragment {
    let primitive = load(vertex);
    let centre = to_screen(primitive.start);
    let right = half_across(primitive.start, frame.right);
    let front = half_across(primitive.start, frame.front);
    let area = max(abs(right.x * front.y - right.y * front.x), 1e-3);
    let whole = area / max(vec2f(length(front), length(right)), vec2f(1e-3));
    let least = min(whole.x, whole.y);
    let gap = clamp(0.05 * least, 0.5, 2.5 * frame.pixels_per_point);
    let half = max(whole - gap, vec2f(0.5)) * mix(0.2, 1.0, frame.tiling);
    let local = corner(vertex) * (half + 0.5);
    let pixel = centre.position + right * local.x / whole.x + front * local.y / whole.y;

    let rounding = min(max(0.24 * least, 4.0 * frame.pixels_per_point), min(half.x, half.y));
    let rim = min(primitive.thickness * frame.pixels_per_point, min(rounding - 0.5, 0.22 * least));
    let tilt = 1.0 - frame.blend.z;
    let face = min(0.14 * least, 5.0 * frame.pixels_per_point) * tilt;
    // A marked rim runs all the way round.
    let face_shade = select(0.8, 0.25, primitive.thickness > 2.0) * frame.shade * tilt;
    let shadow = 1.3 * unit_at(centre);
    return TileFragment(
        to_clip(pixel),
        local,
        vec4f(primitive.colour.rgb, strength(primitive) * saturate(4.0 * frame.tiling)),
        vec4f(primitive.rim.rgb, rim),
        vec4f(half - rounding, rounding, half.y - face),
        vec3f(primitive.solidity * frame.shade, 1.0 / (shadow * shadow), face_shade),
    );
}

@fragment
fn shade_tile(in: TileFragment) -> @location(0) vec4f {
    let outside = length(max(abs(in.local) - in.shape.xy, vec2f(0.0))) - in.shape.z;
    let shadow = in.shading.x * saturate(1.0 - dot(in.local, in.local) * in.shading.y);
    let face = in.shading.z * saturate(in.local.y - in.shape.w + 0.5);
    let on_rim = saturate(outside + in.rim.w + 0.5);
    let colour = mix(in.fill.rgb * (1.0 - shadow), in.rim.rgb, on_rim) * (1.0 - face);
    return vec4f(colour, 1.0) * (in.fill.a * saturate(0.5 - outside));
}
