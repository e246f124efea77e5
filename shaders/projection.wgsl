// From 4D to the screen. Picking does the same sums in src/view, so every number comes from the
// uniform.

struct Frame {
    // The player's turn, the stretch, the orbit and the 4D eye's step to the side.
    lens: mat4x4f,
    // The turn and the orbit alone.
    rigid: mat4x4f,
    // How much of each axis still counts inside the lens; an unfolded axis shifts whole slices
    // instead.
    kept: vec4f,
    // The shift for a step along z (xy), and along w (zw).
    shifts: vec4f,
    // The axes that span a flat board, each half a tile long, and those from board to board and
    // from cube to cube.
    right: vec4f,
    front: vec4f,
    up: vec4f,
    across: vec4f,
    // How much of the whole, cube and flat views is in the picture.
    blend: vec3f,
    // 1 where cells are tiles, and 0 where they are beads.
    tiling: f32,
    ground: vec3f,
    fog: f32,
    // One over the eye's distance: along w, then along z.
    perspective: vec2f,
    // Lengths are in pixels from here on.
    viewport: vec2f,
    origin: vec2f,
    scale: f32,
    piece_radius: f32,
    move_progress: f32,
    win_progress: f32,
    dimming: f32,
    pixels_per_point: f32,
    gloss: f32,
    // How dark a shadow may be.
    shade: f32,
}

@group(0) @binding(0) var<uniform> frame: Frame;

struct Projected {
    position: vec2f,
    // Greater is nearer.
    depth: f32,
    magnification: f32,
}

// Turns in 4D, shrinks what is far along w, then applies ordinary 3D perspective.
fn through_lens(point: vec4f) -> Projected {
    let turned = frame.lens * point;
    let along_w = 1.0 / (1.0 - turned.w * frame.perspective.x);
    let in_3d = turned.xyz * along_w;
    let along_z = 1.0 / (1.0 - in_3d.z * frame.perspective.y);
    return Projected(in_3d.xy * along_z, in_3d.z, along_w * along_z);
}

fn to_screen(point: vec4f) -> Projected {
    var projected = through_lens(point * frame.kept);
    let on_plane = projected.position + frame.shifts.xy * point.z + frame.shifts.zw * point.w;
    projected.position = frame.origin + on_plane * vec2f(1.0, -1.0) * frame.scale;
    return projected;
}

// A point of a small 4D object, in the object's radii from its centre. It turns with the board, but
// is not stretched.
fn around_centre(offset: vec4f) -> vec2f {
    let turned = frame.rigid * offset;
    return turned.xy * vec2f(1.0, -1.0) / (1.0 - 0.3 * turned.w);
}

fn to_clip(pixel: vec2f) -> vec4f {
    return vec4f((pixel / frame.viewport * 2.0 - 1.0) * vec2f(1.0, -1.0), 0.0, 1.0);
}
