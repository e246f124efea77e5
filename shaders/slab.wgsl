// A tile or a block: the face that is most towards the eye, as a rounded rectangle, swept back to
// the opposite face.
//
// shape: half its size less the rounding, the rounding, and one over the bevel's width.
// bearing: the sweep, and one over it. rim: its colour, and its width if it is marked.
// light: which way the light comes from, and how lit each of the two walls is.

fn half_across(middle: vec4f, axis: vec4f) -> vec2f {
    return 0.5 * (to_screen(middle + axis).position - to_screen(middle - axis).position);
}

fn cross_2d(a: vec2f, b: vec2f) -> f32 {
    return a.x * b.y - a.y * b.x;
}

// For a face that looks this way. The top has the tile's own colour.
fn face_light(outwards: vec4f) -> f32 {
    let normal = normalize(outwards.xyz);
    let darkness = mix(0.62, 0.4, frame.blend.y) + 0.42 * normal.x;
    let upness = dot(normal, normalize(frame.tile_up.xyz));
    return 1.0 - darkness * frame.shade * (1.0 - upness);
}

// From a box's centre: to two sides of the face that is most towards the eye, and to that face.
fn facing_axes(right: vec4f, front: vec4f, up: vec4f, to_eye: vec3f) -> mat3x4f {
    let showing = abs(vec3f(
        dot(cross(front.xyz, up.xyz), to_eye),
        dot(cross(right.xyz, up.xyz), to_eye),
        dot(cross(right.xyz, front.xyz), to_eye),
    ));
    // A tile's rim belongs on its top, however low the eye is.
    let shows_top = frame.blend.y < 0.4 || showing.z > max(showing.x, showing.y);
    let shows_front = showing.y > showing.x;
    let out = select(select(right, front, shows_front), up, shows_top);
    return mat3x4f(
        select(front, right, shows_top || shows_front),
        select(up, front, shows_top),
        select(-out, out, dot(out.xyz, to_eye) > 0.0),
    );
}

fn place_slab(primitive: Primitive, corner: vec2f) -> SolidFragment {
    // A tile hangs below its cell, and a block is round it.
    let closedness = frame.blend.y;
    let size = mix(primitive.radius, primitive.closed.a, closedness) * primitive.footing;
    let up = 0.5 * frame.tile_up * size;
    let middle = frame.lens * primitive.start - up * (1.0 - closedness);
    let to_eye = vec3f(0.0, 0.0, 1.0) - to_screen(middle).in_3d * frame.perspective.y;
    let box = facing_axes(frame.tile_right * size, frame.tile_front * size, up, to_eye);
    let face = middle + box[2];
    let centre = to_screen(face);
    let right = half_across(face, box[0]);
    let front = half_across(face, box[1]);
    let back = to_screen(middle - box[2]).position - centre.position;

    // The slab's own axes are in pixels square to its edges, and point to the walls that show.
    let area = cross_2d(right, front);
    let whole = max(abs(area), 1e-3) / max(vec2f(length(front), length(right)), vec2f(1e-3));
    let swept = vec2f(cross_2d(back, front), cross_2d(right, back)) / area * whole;
    let facing = select(vec2f(1.0), vec2f(-1.0), swept < vec2f(0.0));
    let axes = mat2x2f(right * facing.x / whole.x, front * facing.y / whole.y);
    let sweep = max(abs(swept) * primitive.solidity, vec2f(1e-3));

    let least = min(whole.x, whole.y);
    let gap = clamp(0.05 * least, 0.5, 1.6 * frame.pixels_per_point);
    let half = max(whole - gap * primitive.solidity, vec2f(0.5));
    let rounding = min(max(0.15 * least, 3.6 * frame.pixels_per_point), 0.45 * min(half.x, half.y));
    let unit = unit_at(centre);
    let edge = max(primitive.blur * unit, 1.0);
    let alpha = opacity(primitive);
    let reach = corner * (half + 0.5 * edge) + sweep * step(vec2f(0.0), corner);
    let local = reach * step(FAINTEST, alpha);

    // The light falls off over the whole flat board, so that its tiles look like one surface.
    let on_board = (frame.turn * primitive.start).xz
        + local / whole * facing * 0.5 * frame.cell_pitch;
    let sheen = -dot(on_board, vec2f(0.25, 0.4)) * primitive.solidity * frame.gloss * 0.5;
    let rim_width = min(primitive.rim.a * frame.pixels_per_point, min(rounding - 0.3, 0.24 * least));
    let bevel = clamp(0.1 * least, 1.3, rounding);
    let towards_light = vec2f(dot(normalize(axes[0]), LIGHT.xy), dot(normalize(axes[1]), LIGHT.xy));
    let walls = vec2f(face_light(box[0] * facing.x), face_light(box[1] * facing.y));
    let colour = mix(primitive.colour.rgb, primitive.closed.rgb, closedness);
    return SolidFragment(
        to_clip(centre.position + displacement(primitive) * unit + axes * local),
        vec3f(local, face_light(box[2]) + sheen * (1.0 - closedness)),
        vec4f(receding(colour, primitive, centre), alpha),
        vec3f(f32(FORM_TILE), 1.0 / edge, primitive.solidity),
        vec4f(half - rounding, rounding, 1.0 / bevel),
        vec4f(sweep, 1.0 / sweep),
        vec4f(receding(primitive.rim.rgb, primitive, centre), select(-1e3, rim_width, rim_width > 0.0)),
        vec4f(towards_light / rounding, walls),
    );
}

fn shade_slab(in: SolidFragment) -> vec4f {
    let local = in.local.xy;
    let half = in.shape.xy;
    let rounding = in.shape.z;
    let sweep = in.bearing.xy;

    // How far down the sweep the square comes nearest: where it first reaches this pixel, or beside
    // the walls, where its outermost corner passes.
    let reaching = (local - half) * in.bearing.zw;
    let outermost = half * select(vec2f(-1.0, 1.0), vec2f(1.0, -1.0), cross_2d(local, sweep) > 0.0);
    let passing = dot(local - outermost, sweep) / dot(sweep, sweep);
    let down = saturate(min(max(reaching.x, reaching.y), passing));
    let inside = rounding - length(max(abs(local - down * sweep) - half, vec2f(0.0)));

    let away = max(abs(local) - half, vec2f(0.0));
    let inside_top = rounding - length(away);
    let towards_light = dot(select(away, -away, local < vec2f(0.0)), in.light.xy);
    let bevel = saturate(1.4 - 1.4 * inside_top * in.shape.w) * (0.66 + 0.4 * towards_light);
    let marked = saturate(in.rim.w - inside_top + 0.5);
    let top = mix(in.colour.rgb * in.local.z, in.rim.rgb, max(bevel, marked) * in.kind.z);

    let is_side = saturate(0.5 + 0.25 * cross_2d(local - half, sweep) / (sweep.x + sweep.y));
    let lit = mix(in.light.w, in.light.z, is_side) * (1.0 - 0.6 * frame.shade * down);
    // As in thick glass, the colour is strongest in the edge.
    let glowing = mix(in.colour.rgb, in.rim.rgb, 0.72) * lit;
    // Its first pixels are dark. They are all that shows between two tiles, and make the groove.
    let groove = saturate(2.2 + 0.55 * inside_top / frame.pixels_per_point) * frame.blend.x;
    let wall = glowing * (1.0 - 1.05 * frame.shade * groove);
    let colour = mix(wall, top, max(coverage(inside_top, 1.0), 1.0 - in.kind.z));

    // A shadow is smeared further in than the rounding goes.
    let beyond = abs(local) - half - rounding;
    let shadow = coverage(-beyond.x, in.kind.y) * coverage(-beyond.y, in.kind.y);
    return vec4f(colour, 1.0) * select(coverage(inside, 1.0), shadow, in.kind.y < 1.0);
}
