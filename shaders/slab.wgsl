// A tile or a block: the face that is most towards the eye, as a rounded rectangle, swept back to
// the opposite face.
//
// shape: half its size less the rounding, and the two numbers that `inside` takes.
// bearing: the sweep, and one over it. light: which way it comes from, and how lit each wall is.
// rim: its colour, and how far in it reaches if it is marked.
// more: the sweep over its squared length, one over the bevel's width, and the groove's darkness.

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
    let unit = unit_at(centre);
    let edge = max(primitive.blur * unit, 1.0);
    let usual_rounding = max(0.15 * least, 3.6 * frame.pixels_per_point);
    let rounding = max(min(usual_rounding, 0.45 * min(half.x, half.y)), select(0.0, edge, edge > 1.0));
    let curve = vec2f(0.5 * rounding, 0.5 / rounding) / edge;
    let alpha = opacity(primitive);
    let reach = corner * (half + 0.5 * edge) + sweep * step(vec2f(0.0), corner);
    let local = reach * step(FAINTEST, alpha);

    // The light falls off over the whole flat board, so that its tiles look like one surface.
    let on_board = (frame.turn * primitive.start).xz
        + local / whole * facing * 0.5 * frame.cell_pitch;
    let sheen = -dot(on_board, vec2f(0.25, 0.4)) * primitive.solidity * frame.gloss * 0.5;
    let rim_width = min(primitive.rim.a * frame.pixels_per_point, min(0.7 * rounding, 0.24 * least));
    let rim_reach = select(-1e3, inside(vec2f(rounding - rim_width, 0.0), curve), rim_width > 0.0);
    let bevel = clamp(0.075 * least, 1.1, 0.48 * rounding);
    let towards_light = vec2f(dot(normalize(axes[0]), LIGHT.xy), dot(normalize(axes[1]), LIGHT.xy));
    let walls = vec2f(face_light(box[0] * facing.x), face_light(box[1] * facing.y));
    let colour = mix(primitive.colour.rgb, primitive.closed.rgb, closedness);
    return SolidFragment(
        to_clip(centre.position + displacement(primitive) * unit + axes * local),
        vec3f(local, face_light(box[2]) + sheen * (1.0 - closedness)),
        vec4f(receding(colour, primitive, centre), alpha),
        vec2f(f32(FORM_TILE), primitive.solidity),
        vec4f(half - rounding, curve),
        vec4f(sweep, 1.0 / sweep),
        vec4f(receding(primitive.rim.rgb, primitive, centre), rim_reach),
        vec4f(0.4 * towards_light / rounding, walls),
        vec4f(sweep / dot(sweep, sweep), 1.4 / bevel, 1.05 * frame.shade * frame.blend.x),
    );
}

fn shade_slab(in: SolidFragment) -> vec4f {
    let local = in.local.xy;
    let half = in.shape.xy;
    let sweep = in.bearing.xy;

    // How far back the rectangle comes nearest: where it first reaches this pixel, or beside the
    // walls, where its outermost corner passes.
    let reaching = (local - half) * in.bearing.zw;
    let is_side = reaching.x > reaching.y;
    let outermost = select(vec2f(-half.x, half.y), vec2f(half.x, -half.y), is_side);
    let passing = dot(local - outermost, in.more.xy);
    let back = saturate(min(select(reaching.y, reaching.x, is_side), passing));
    let covered = inside(max(abs(local - back * sweep) - half, vec2f(0.0)), in.shape.zw);

    let away = local - clamp(local, -half, half);
    let on_face = inside(away, in.shape.zw);
    let bevel = saturate(1.4 - on_face * in.more.z) * (0.66 + dot(away, in.light.xy));
    let marked = saturate(in.rim.w - on_face + 0.5);

    // As in thick glass, the colour is strongest in the walls. Their first pixels are dark: those
    // are all that shows between two tiles, and make the groove.
    let groove = in.more.w * saturate(2.0 + 0.4 * on_face);
    let wall = select(in.light.w, in.light.z, is_side) * (1.0 - 0.3 * back) * (1.0 - groove);
    let facing = saturate(on_face + 0.5);
    let edging = mix(0.72, max(bevel, marked), facing);
    let colour = mix(in.colour.rgb, in.rim.rgb, edging) * mix(wall, in.local.z, facing);
    return vec4f(colour, 1.0) * saturate(covered + 0.5);
}
