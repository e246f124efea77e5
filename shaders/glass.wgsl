// The panes of the cubes, and the light behind the board. Both cover much of the screen, so each
// fragment does little.

struct PaneFragment {
    @builtin(position) clip: vec4f,
    // From -1 to 1 across the pane.
    @location(0) local: vec2f,
    @location(1) colour: vec4f,
    // How wide a pixel is, in the same units, and how bright the pane's own border is.
    @location(2) @interpolate(flat) border: vec3f,
}

// In the closed view the six cubes round the inner one are drawn this much smaller, so that each is
// a thing of its own.
const PARTING = 0.1;

// Closed, the outer cube lies over all the others, and the front and back ones over most. So those
// are faint, and the inner one is strong.
fn strength_when_closed(cube: vec4f) -> f32 {
    let place = frame.turn * cube;
    let outermost = 1.0 - 0.88 * saturate(place.w) + 0.7 * saturate(-place.w);
    return 1.35 * outermost * (1.0 - 0.72 * place.z * place.z);
}

@vertex
fn place_pane(@builtin(vertex_index) vertex: u32) -> PaneFragment {
    let primitive = load(vertex);
    let cube = primitive.end;
    let outwards = primitive.start - cube;
    let axis = 1.0 - abs(outwards) - primitive.start_offset - primitive.end_offset;
    // The same sums as `glazing` in src/render/order.rs.
    let slicing = dot(axis, frame.slicing);
    let is_outer = step(0.99, abs(dot(cube, axis)));
    let side_by_side = slicing * (1.0 - frame.blend.y * frame.wholeness);
    let shown = max(side_by_side, is_outer * frame.outer_glass);

    let size = 1.0 - PARTING * frame.blend.y * (1.0 - slicing) * (1.0 - 0.7 * frame.slicing);
    let middle = cube + outwards * size;
    let u = primitive.start_offset * size;
    let v = primitive.end_offset * size;
    let local = corner(vertex);
    let point = middle + u * local.x + v * local.y;
    let projected = glass_to_screen(point);

    let centre = glass_to_screen(middle);
    let along_u = glass_to_screen(middle + u);
    let along_v = glass_to_screen(middle + v);
    let normal = normalize(cross(along_u.in_3d - centre.in_3d, along_v.in_3d - centre.in_3d));
    let to_eye = vec3f(0.0, 0.0, 1.0) - centre.in_3d * frame.perspective.y;
    let from_cube = centre.in_3d - glass_to_screen(cube).in_3d;
    let is_near = dot(normal, to_eye) * dot(normal, from_cube) > 0.0;
    // Glass that is seen at a slant reflects more.
    let slant = 1.0 - abs(normal.z);
    let body = mix(0.75, 1.5, slant) * select(1.0, 0.35, is_near);
    let sides = mat2x2f(along_u.position - centre.position, along_v.position - centre.position);
    let pixel = vec2f(length(sides[1]), length(sides[0])) / max(abs(determinant(sides)), 1e-3);

    let layer = 0.5 + 0.5 * dot(point, frame.last_axis);
    let by_layer = mix(primitive.colour.rgb, primitive.closed.rgb, layer);
    let tint = mix(by_layer, primitive.rim.rgb, primitive.rim.a * (1.0 - side_by_side));
    let strength = mix(strength_when_closed(cube), 1.0, side_by_side);
    let alpha = opacity(primitive) * undimmed(primitive) * shown * strength;
    // On a dark ground glass adds light, and on a light one it takes some away.
    let hiding = mix(0.45, 1.0, frame.ground.g);
    return PaneFragment(
        to_clip(projected.position) / projected.magnification,
        local,
        vec4f(tint, hiding) * alpha * body,
        vec3f(1.0 / pixel, 0.14 * frame.blend.y * (1.0 - slicing) / body),
    );
}

@fragment
fn shade_pane(in: PaneFragment) -> @location(0) vec4f {
    // A pane is clearest in the middle, and gathers light towards its edges.
    let squares = in.local * in.local;
    let fourths = squares * squares;
    let glow = 0.045 + 0.06 * dot(fourths, fourths);
    let inside = (1.0 - abs(in.local)) * in.border.xy;
    let from_edge = min(inside.x, inside.y);
    let border = in.border.z * saturate(1.0 + frame.pixels_per_point - from_edge);
    return in.colour * ((glow + border) * saturate(from_edge));
}

struct BackdropFragment {
    @builtin(position) clip: vec4f,
    @location(0) local: vec2f,
}

@vertex
fn place_backdrop(@builtin(vertex_index) vertex: u32) -> BackdropFragment {
    return BackdropFragment(vec4f(corner(vertex), 0.0, 1.0), corner(vertex));
}

// It fades to nothing at the board's border, where the panels begin.
@fragment
fn shade_backdrop(in: BackdropFragment) -> @location(0) vec4f {
    let left = 1.0 - in.local * in.local;
    let light = left.x * left.y;
    return vec4f(frame.backdrop, 1.0) * (light * light * (3.0 - 2.0 * light));
}
