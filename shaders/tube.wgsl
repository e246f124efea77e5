// Pieces, beads, rods and markers: all that lies within some distance of a simple skeleton.
//
// shape: half its length, its radius, and the two numbers that `inside` takes.
// bearing: the matrix from its own axes to the screen, in half thicknesses.
// rim: its casing's colour and strength. light: one over the casing's width, and its gloss.

fn on_tile(offset: vec4f) -> vec4f {
    return frame.tile_right * offset.x + frame.tile_front * offset.y;
}

// 0 for a side of a frame that a framed tile lies against. A turn parts them, and the side appears.
fn exposure(side: Primitive) -> f32 {
    let outwards = normalize(on_tile(side.start_offset + side.end_offset)) * frame.rigid;
    let has_next = side.neighbours % 2.0;
    let has_previous = step(vec2f(2.0), side.neighbours);
    let joined = max(outwards.xy * has_next, -outwards.xy * has_previous);
    return 1.0 - smoothstep(0.99, 0.9995, max(joined.x, joined.y));
}

fn place_tube(primitive: Primitive, corner: vec2f) -> SolidFragment {
    let is_frame = primitive.form == FORM_FRAME;
    let falling = frame.lens * up_the_rod(primitive);
    let to_start = select(falling, on_tile(primitive.start_offset), is_frame);
    let to_end = select(falling, on_tile(primitive.end_offset), is_frame);
    let start = to_screen(frame.lens * primitive.start + to_start);
    let end = to_screen(frame.lens * primitive.end + to_end);
    let units = vec2f(unit_at(start), unit_at(end));
    let grown = growth(primitive);
    let wire = units * select(grown, 0.0, is_frame);
    let first = start.position + around_centre(primitive.start_offset) * wire.x;
    let last = end.position + around_centre(primitive.end_offset) * wire.y;
    let span = distance(first, last);
    let along = select(vec2f(1.0, 0.0), (last - first) / span, span > 1e-3);
    let gaps = primitive.gaps * units;
    let half_length = 0.5 * max(span - gaps.x - gaps.y, 0.0);
    let usual_unit = 0.5 * (units.x + units.y);
    let middle = first + along * (gaps.x + half_length) + displacement(primitive) * usual_unit;

    // Letters and markers lean back on their tile. Balls and rods look the same from every side.
    let is_round = primitive.form == FORM_BALL || primitive.form == FORM_ROD || is_frame;
    let bearing = select(frame.piece_plane, vec4f(along, -along.y, along.x), is_round);
    let axes = mat2x2f(bearing.xy, bearing.zw);

    let unit = usual_unit * grown * primitive.footing;
    let radius = primitive.radius * unit;
    // Thin strokes stop thickening on very large boards, where they would look clumsy.
    let is_stroke = primitive.thickness < 0.102 && primitive.solidity == 0.0;
    let stroke_unit = select(unit, min(unit, 30.0 * frame.pixels_per_point), is_stroke);
    let thickness = max(primitive.thickness * stroke_unit, 0.6);
    let edge = max(primitive.blur * unit, 1.0);
    // A ground-coloured casing parts a solid from what is behind it.
    let casing = min(0.25 * thickness, 1.2 * frame.pixels_per_point) * primitive.solidity;
    let alpha = opacity(primitive) * select(1.0, exposure(primitive), is_frame);
    // A blur has faded out by here.
    let outermost = sqrt(thickness * (thickness + edge));
    let beyond_skeleton = (outermost + casing) / length(bearing.zw);
    let half = vec2f(half_length, 0.0) + radius + beyond_skeleton;
    let local = corner * half * step(FAINTEST, alpha);
    return SolidFragment(
        to_clip(middle + axes * local),
        vec3f(local, 1.0),
        vec4f(receding(primitive.colour.rgb, primitive, start), alpha),
        vec2f(f32(primitive.form), primitive.solidity),
        vec4f(half_length, radius, vec2f(0.5 * thickness / edge)),
        bearing / thickness,
        vec4f(frame.ground, 1.0) * 0.6 * primitive.solidity,
        vec4f(1.0 / (casing + 0.5), 1.9 * frame.gloss * undimmed(primitive), 0.0, 0.0),
        vec4f(0.0),
    );
}

// The vector to `p` from the nearest point of the form's skeleton. A ball is a ring with no radius,
// and a rod is a ball with some length.
fn from_skeleton(p: vec2f, half_length: f32, radius: f32, form: f32) -> vec2f {
    let q = vec2f(max(abs(p.x) - half_length, 0.0), abs(p.y));
    var away = q * (1.0 - radius * inverseSqrt(dot(q, q) + 1e-4));
    away = select(away, q - min(0.5 * (q.x + q.y), radius), form == f32(FORM_CROSS));
    away = select(away, vec2f(0.5 * (q.x + q.y - radius)), form == f32(FORM_DIAMOND));
    let bracket = vec2f(max(q.x, q.y) - radius, max(0.5 * radius - min(q.x, q.y), 0.0));
    away = select(away, bracket, form == f32(FORM_BRACKETS));
    // The greatest of the distances from its three sides. It is flat, so the direction does not
    // matter.
    let beyond = max(p.y, 0.866 * q.x - 0.5 * p.y) - 0.5 * radius;
    away = select(away, vec2f(beyond, 0.0), form == f32(FORM_TRIANGLE));
    return select(away, -away, p < vec2f(0.0));
}

// Halfway between the light and the eye, where a glossy surface shows the light itself.
const GLINT = vec3f(-0.228, -0.315, 0.921);

fn shade_tube(in: SolidFragment) -> vec4f {
    let own = from_skeleton(in.local.xy, in.shape.x, in.shape.y, in.kind.x);
    let slope = in.bearing.xy * own.x + in.bearing.zw * own.y;
    let within = inside(slope, in.shape.zw);

    // Nearly a unit vector, without a root.
    let steepness = min(dot(slope, slope), 1.0);
    let normal = vec3f(slope, 1.0 - steepness * (0.48 + 0.4 * steepness));
    // In shade a colour deepens, as in glazed pottery, and the tile throws a little light back.
    let lit = saturate(0.4 + 0.82 * dot(normal, LIGHT));
    let bounce = max(dot(slope, -LIGHT.xy) * 1.3 - 0.63, 0.0);
    let shade = (1.0 - lit - bounce) * in.kind.y;
    let glaze = in.colour.rgb * (1.0 - shade * (0.7 - 0.42 * in.colour.rgb));
    // To the 32nd power, without the cost of `pow`.
    var glint = saturate(dot(normal, GLINT));
    glint *= glint;
    glint *= glint;
    glint *= glint;
    glint *= glint;
    glint *= glint;
    let colour = mix(glaze, vec3f(1.0), glint * in.light.y * in.kind.y);

    let body = saturate(within + 0.5);
    let casing = saturate(within * in.light.x + 1.0);
    return mix(in.rim * casing, vec4f(colour, 1.0), body);
}
