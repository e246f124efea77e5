// The edges of the glass, and winning lines.

struct LineFragment {
    @builtin(position) clip: vec4f,
    // In pixels from the middle. x runs along the line.
    @location(0) local: vec2f,
    @location(1) @interpolate(flat) colour: vec4f,
    // Half the length, half the thickness, and the same with the casing that parts it from what it
    // crosses.
    @location(2) @interpolate(flat) shape: vec3f,
}

// The edges of the cubes that stand side by side are firm, and the rest only tie them together.
// Closed up, the outer edges give way to struts.
fn edge_opacity(primitive: Primitive) -> f32 {
    let along = 0.5 * (primitive.end - primitive.start);
    // 1 on the axis, if there is one, on which the edge lies between the board's two ends.
    let is_between = abs(primitive.start) < vec4f(0.99);
    let inner = vec4f(is_between) * vec4f(1.0, 1.0, 1.0, frame.last_axis.w);
    let is_outer = 1.0 - dot(inner, vec4f(1.0));
    let in_a_cube = dot(1.0 - along, frame.slicing);
    let outer = mix(0.26 * frame.wholeness, 0.6, in_a_cube) * (1.0 - frame.blend.y);
    let within = mix(0.6, 0.3, frame.blend.y) * dot(inner, frame.slicing);
    return is_outer * outer + within;
}

// From 1 while a counted line is new, to 0 soon after.
fn freshness(primitive: Primitive) -> f32 {
    let since = saturate((frame.win_progress - primitive.span.y) / 0.08);
    return if_moving(primitive, MOTION_COUNT, 1.0 - since, 1.0);
}

@vertex
fn place_line(@builtin(vertex_index) vertex: u32) -> LineFragment {
    let primitive = load(vertex);
    let is_edge = primitive.form == FORM_EDGE;
    let lens = frame.lens + frame.margin * f32(is_edge);
    let start = to_screen(lens * primitive.start);
    let end = to_screen(lens * primitive.end);
    let units = vec2f(unit_at(start), unit_at(end));
    let first = start.position;
    let span = distance(first, end.position);
    let along = select(vec2f(1.0, 0.0), (end.position - first) / span, span > 1e-3);

    // Between neighbours there is little room, and the line must still show.
    let gaps = min(primitive.gaps * units, vec2f(0.3 * span));
    let drawn = select(1.0, through_span(primitive), primitive.motion != MOTION_STILL);
    let half = 0.5 * (span - gaps.x - gaps.y) * drawn;
    let usual = min(0.5 * (units.x + units.y), 26.0 * frame.pixels_per_point);
    let fresh = freshness(primitive);
    let wanted = select(
        max(primitive.thickness * mix(0.25, 1.0, fresh) * usual, 0.75 * frame.pixels_per_point),
        0.6 * min(frame.pixels_per_point, 0.25 * usual),
        is_edge,
    );
    let shown = opacity(primitive) * select(mix(0.75, 1.0, fresh), edge_opacity(primitive), is_edge);
    // A stroke finer than a pixel is drawn a pixel wide, and fainter.
    let alpha = saturate(shown * undimmed(primitive) * saturate(2.0 * wanted));
    let thickness = max(wanted, 0.5);
    let cased = thickness + 1.3 * frame.pixels_per_point * primitive.solidity * fresh;
    let local = corner(vertex) * (vec2f(half, 0.0) + cased + 0.5) * step(FAINTEST, alpha);
    let pixel = first + along * (gaps.x + half + local.x) + vec2f(-along.y, along.x) * local.y;
    let shape = vec3f(half, thickness + 0.5, cased + 0.5);
    return LineFragment(to_clip(pixel), local, vec4f(primitive.colour.rgb, alpha), shape);
}

@fragment
fn shade_line(in: LineFragment) -> @location(0) vec4f {
    let reach = length(vec2f(max(abs(in.local.x) - in.shape.x, 0.0), in.local.y));
    let body = saturate(in.shape.y - reach);
    let casing = 0.8 * (saturate(in.shape.z - reach) - body);
    return vec4f(in.colour.rgb * body + frame.ground * casing, body + casing) * in.colour.a;
}
