// From 4D to the screen. Picking does the same sums in src/view, so every number comes from the
// uniform. See `Lens` and `Projection` there.

struct Frame {
    turn: mat4x4f,
    lens: mat4x4f,
    margin: mat4x4f,
    rigid: mat4x4f,
    // In the eye's space: from a tile's centre to two of its sides, and from its bottom to its top.
    tile_right: vec4f,
    tile_front: vec4f,
    tile_up: vec4f,
    piece_plane: vec4f,
    // 1 on the axis that runs from cube to cube, and on the axis that colour shows.
    slicing: vec4f,
    last_axis: vec4f,
    // How much of the open, the closed and the flat picture there is.
    blend: vec3f,
    wholeness: f32,
    ground: vec3f,
    fog: f32,
    backdrop: vec3f,
    // How much of the eight outer cubes shows.
    outer_glass: f32,
    // One over the eye's distance: along w, then in depth.
    perspective: vec2f,
    // Lengths are in pixels from here on.
    viewport: vec2f,
    origin: vec2f,
    scale: f32,
    piece_radius: f32,
    standing: f32,
    cell_pitch: f32,
    move_progress: f32,
    win_progress: f32,
    dimming: f32,
    pixels_per_point: f32,
    gloss: f32,
    // How dark a shadow may be.
    shade: f32,
    on_rods: f32,
}

@group(0) @binding(0) var<uniform> frame: Frame;

struct Projected {
    position: vec2f,
    // Where it is once 4D has become 3D. Greater z is nearer.
    in_3d: vec3f,
    magnification: f32,
}

// For a point in the eye's space. It shrinks what is far along w, then what is far in depth.
fn to_screen(seen: vec4f) -> Projected {
    let along_w = 1.0 / (1.0 - seen.w * frame.perspective.x);
    let in_3d = seen.xyz * along_w;
    let in_depth = 1.0 / (1.0 - in_3d.z * frame.perspective.y);
    let position = frame.origin + in_3d.xy * vec2f(1.0, -1.0) * (in_depth * frame.scale);
    return Projected(position, in_3d, along_w * in_depth);
}

// For a point of the glass, which stands clear of the tiles.
fn glass_to_screen(point: vec4f) -> Projected {
    return to_screen(frame.lens * point + frame.margin * point);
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
