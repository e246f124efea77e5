// Pieces, beads and markers. They face the screen, and the solid ones are lit as if they were made
// of tubes.

struct MarkFragment {
    @builtin(position) clip: vec4f,
    // In pixels from the middle.
    @location(0) local: vec2f,
    @location(1) @interpolate(flat) colour: vec4f,
    // Radius, half thickness, solidity and form.
    @location(2) @interpolate(flat) shape: vec4f,
    // One over the half thickness, the squared radius and the edge's width: divisions are dear per
    // fragment.
    @location(3) @interpolate(flat) reciprocal: vec3f,
}

@vertex
fn place_mark(@builtin(vertex_index) vertex: u32) -> MarkFragment {
    let primitive = load(vertex);
    let centre = to_screen(primitive.start);
    let unit = unit_at(centre) * growth(primitive);
    let radius = primitive.radius * unit;
    // Strokes stop thickening on very large boards, where they would look clumsy.
    let capped_unit = min(unit, 24.0 * frame.pixels_per_point);
    let stroke = primitive.thickness * mix(capped_unit, unit, primitive.solidity);
    let thickness = max(stroke, 0.7);
    // A ground-coloured edge parts a solid from what is behind it.
    let edge = 0.4 * thickness;
    let alpha = opacity(primitive);
    let half = radius + thickness + edge * primitive.solidity + 0.5;
    // What cannot be seen gets no area, and so costs nothing.
    let local = corner(vertex) * half * step(0.004, alpha);
    return MarkFragment(
        to_clip(centre.position + standing(primitive, unit) + local),
        local,
        vec4f(fogged(primitive, centre.depth), alpha),
        vec4f(radius, thickness, primitive.solidity, f32(primitive.form)),
        1.0 / vec3f(thickness, max(radius * radius, 1.0), edge + 0.5),
    );
}

// The vector to `p` from the nearest point of the form's skeleton. A ball is a ring with no radius.
fn from_skeleton(p: vec2f, radius: f32, form: u32) -> vec2f {
    let q = abs(p);
    var away = q * (1.0 - radius * inverseSqrt(dot(q, q) + 1e-4));
    away = select(away, q - min(0.5 * (q.x + q.y), radius), form == FORM_CROSS);
    away = select(away, vec2f(0.5 * (q.x + q.y - radius)), form == FORM_DIAMOND);
    let bracket = vec2f(max(q.x, q.y) - radius, max(0.5 * radius - min(q.x, q.y), 0.0));
    away = select(away, bracket, form == FORM_BRACKETS);
    // The greatest of the distances from its three sides. It is flat, so the direction does not
    // matter.
    let beyond = max(p.y, 0.866 * q.x - 0.5 * p.y) - 0.5 * radius;
    away = select(away, vec2f(beyond, 0.0), form == FORM_TRIANGLE);
    return select(away, -away, p < vec2f(0.0));
}

const LIGHT = vec3f(-0.42, -0.56, 0.71);

@fragment
fn shade_mark(in: MarkFragment) -> @location(0) vec4f {
    let thickness = in.shape.y;
    let solidity = in.shape.z;
    let form = u32(in.shape.w);
    let away = from_skeleton(in.local, in.shape.x, form);
    let reach = length(away);

    let slope = away * in.reciprocal.x;
    let light = saturate(dot(vec3f(slope, sqrt(max(1.0 - dot(slope, slope), 0.0))), LIGHT));
    // To the 16th power, without the cost of `pow`.
    var shine = light * light;
    shine *= shine;
    shine *= shine;
    shine *= shine;
    let diffuse = in.colour.rgb * mix(1.0, 0.68 + 0.4 * light, solidity);
    let colour = min(diffuse + frame.gloss * shine * solidity, vec3f(1.0));

    let falloff = saturate(1.0 - dot(in.local, in.local) * in.reciprocal.y);
    let glow = falloff * falloff * falloff;
    let body = select(saturate(thickness + 0.5 - reach), glow, form == FORM_GLOW);
    let within_edge = saturate((thickness - reach) * in.reciprocal.z + 1.0);
    let edge = 0.8 * solidity * within_edge * (1.0 - body);
    return vec4f(colour * body + frame.ground * edge, body + edge) * in.colour.a;
}
