// From 4D to the screen. Picking does the same sums in src/view, so every number comes from the uniform.

struct Frame {
    rotation: mat4x4f,
    // How much of each axis still counts inside the lens; an unfolded axis shifts whole slices instead.
    kept: vec4f,
    // For each layer: its shift when the layer is along z (xy), and when it is along w (zw).
    shifts: array<vec4f, MAX_WIDTH>,
    // How much of the whole, cube and flat views is in the picture.
    blend: vec3f,
    last_layer: f32,
    ground: vec3f,
    fog: f32,
    glow: vec3f,
    dimming: f32,
    // One over the eye's distance: along w, then along z.
    perspective: vec2f,
    // Lengths are in pixels from here on.
    viewport: vec2f,
    origin: vec2f,
    scale: f32,
    piece_radius: f32,
    move_progress: f32,
    win_progress: f32,
    pixels_per_point: f32,
    gloss: f32,
}

@group(0) @binding(0) var<uniform> frame: Frame;

struct Projected {
    position: vec2f,
    // Greater is nearer.
    depth: f32,
    magnification: f32,
}

// Rotates in 4D, shrinks what is far along w, then applies ordinary 3D perspective.
fn through_lens(point: vec4f) -> Projected {
    let turned = frame.rotation * point;
    let along_w = 1.0 / (1.0 - turned.w * frame.perspective.x);
    let in_3d = turned.xyz * along_w;
    let along_z = 1.0 / (1.0 - in_3d.z * frame.perspective.y);
    return Projected(in_3d.xy * along_z, in_3d.z, along_w * along_z);
}

// `offset` is a step away from `cell` that stays four-dimensional however far the board is unfolded.
fn to_screen(cell: vec4f, offset: vec4f) -> Projected {
    let layer = vec2u(round((cell.zw + 1.0) * 0.5 * frame.last_layer));
    var projected = through_lens(cell * frame.kept + offset);
    let on_plane = projected.position + frame.shifts[layer.x].xy + frame.shifts[layer.y].zw;
    projected.position = frame.origin + on_plane * vec2f(1.0, -1.0) * frame.scale;
    return projected;
}

fn to_clip(pixel: vec2f) -> vec4f {
    return vec4f((pixel / frame.viewport * 2.0 - 1.0) * vec2f(1.0, -1.0), 0.0, 1.0);
}
