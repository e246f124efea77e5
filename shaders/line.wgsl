// The board's edges, winning lines, and the strokes of wireframe pieces.

struct LineFragment {
    @builtin(position) clip: vec4f,
    // In pixels from the middle. x runs along the line.
    @location(0) local: vec2f,
    @location(1) @interpolate(flat) colour: vec4f,
    // Half the length, half the thickness, and the same with the casing that parts it from what it
    // crosses.
    @location(2) @interpolate(flat) shape: vec3f,
}

// Closed up, the tesseract's 32 edges are firm. Opened, the tiles show the boards, and the rest
// only tie them together.
fn edge_opacity(primitive: Primitive) -> f32 {
    let along = 0.5 * (primitive.end - primitive.start);
    // 1 on each axis of the board on which the edge lies between the two faces.
    let board_axes = abs(frame.up + frame.across + sign(frame.right + frame.front));
    let inner = vec4f(abs(primitive.start) < vec4f(0.99)) * board_axes;
    let is_outer = 1.0 - dot(inner, vec4f(1.0));
    let is_upright = abs(dot(along, frame.up));
    let is_across = abs(dot(along, frame.across));
    let within_cubes = is_upright * 0.55 * (is_outer + abs(dot(inner, frame.across)));
    let between_cubes = is_across * 0.42 * is_outer;
    let among_tiles = within_cubes + between_cubes;
    let among_beads = 0.9 * is_outer + inner.w * mix(0.9, 0.16, frame.blend.x);
    return mix(among_beads, among_tiles, frame.tiling) * mix(1.0, frame.blend.x, along.w);
}

@vertex
fn place_line(@builtin(vertex_index) vertex: u32) -> LineFragment {
    let primitive = load(vertex);
    let is_edge = primitive.form == FORM_EDGE;
    let overhang = abs(frame.right + frame.front) * frame.tiling * f32(is_edge);
    let start = to_screen(primitive.start * (1.0 + overhang));
    let end = to_screen(primitive.end * (1.0 + overhang));
    let units = vec2f(unit_at(start), unit_at(end)) * growth(primitive);
    let first = start.position + around_centre(primitive.start_offset) * units.x
        + standing(primitive, units.x);
    let last = end.position + around_centre(primitive.end_offset) * units.y
        + standing(primitive, units.y);

    let span = distance(first, last);
    let along = select(vec2f(1.0, 0.0), (last - first) / span, span > 1e-3);
    // Between neighbours there is little room, and the line must still show.
    let gaps = min(primitive.gaps * units, vec2f(0.42 * span));
    let half = 0.5 * (span - gaps.x - gaps.y) * swept(primitive);
    let usual = min(0.5 * (units.x + units.y), 26.0 * frame.pixels_per_point);
    let wanted = select(
        max(primitive.thickness * usual, 0.75 * primitive.solidity * frame.pixels_per_point),
        mix(0.95, 0.5, frame.tiling) * min(frame.pixels_per_point, 0.25 * usual),
        is_edge,
    );
    let shown = opacity(primitive) * select(1.0, edge_opacity(primitive), is_edge);
    // A stroke finer than a pixel is drawn a pixel wide, and fainter.
    let alpha = saturate(shown * saturate(2.0 * wanted));
    let thickness = max(wanted, 0.5);
    let cased = thickness + 1.3 * frame.pixels_per_point * primitive.solidity;
    // What cannot be seen gets no area, and so costs nothing.
    let local = corner(vertex) * (vec2f(half, 0.0) + cased + 0.5) * step(0.004, alpha);
    let pixel = first + along * (gaps.x + half + local.x) + vec2f(-along.y, along.x) * local.y;
    let colour = vec4f(fogged(primitive, 0.5 * (start.depth + end.depth)), alpha);
    return LineFragment(to_clip(pixel), local, colour, vec3f(half, thickness + 0.5, cased + 0.5));
}

@fragment
fn shade_line(in: LineFragment) -> @location(0) vec4f {
    let reach = length(vec2f(max(abs(in.local.x) - in.shape.x, 0.0), in.local.y));
    let body = saturate(in.shape.y - reach);
    let casing = 0.8 * (saturate(in.shape.z - reach) - body);
    return vec4f(in.colour.rgb * body + frame.ground * casing, body + casing) * in.colour.a;
}
