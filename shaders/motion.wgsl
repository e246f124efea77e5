// How primitives move as a piece lands, and as a game ends. See `Motion` in src/view/scene.

// The share of a move's time that its piece takes to come down.
const TOUCHDOWN = 0.62;

// From 1 to 0, as under gravity, with one small bounce.
fn still_to_fall() -> f32 {
    let time = frame.move_progress / TOUCHDOWN;
    let falling = 1.0 - time * time;
    let bouncing = 0.7 * (time - 1.0) * max(1.0 / TOUCHDOWN - time, 0.0);
    return select(falling, bouncing, time > 1.0);
}

fn since_touchdown() -> f32 {
    return saturate((frame.move_progress - TOUCHDOWN) / (1.0 - TOUCHDOWN));
}

// How far the game's ending has got through this primitive's part of it.
fn through_span(primitive: Primitive) -> f32 {
    let length = max(primitive.span.y - primitive.span.x, 1e-3);
    return saturate((frame.win_progress - primitive.span.x) / length);
}

fn if_moving(primitive: Primitive, motion: u32, moved: f32, otherwise: f32) -> f32 {
    return select(otherwise, moved, primitive.motion == motion);
}

// From 0 up to 1 and back, for a piece on a winning line.
fn jump(primitive: Primitive) -> f32 {
    let time = through_span(primitive);
    return 4.0 * time * (1.0 - time) * primitive.height * sign(primitive.span.y);
}

// A factor on its size.
fn growth(primitive: Primitive) -> f32 {
    var size = 1.0 + 0.3 * jump(primitive);
    size = if_moving(primitive, MOTION_POP, saturate(frame.move_progress / TOUCHDOWN), size);
    size = if_moving(primitive, MOTION_LAND, size + 0.25 * still_to_fall(), size);
    size = if_moving(primitive, MOTION_RIPPLE, 1.0 + 1.1 * sqrt(since_touchdown()), size);
    return if_moving(primitive, MOTION_FLASH, 1.0 + 1.3 * sqrt(through_span(primitive)), size);
}

// A factor on its opacity.
fn fading(primitive: Primitive) -> f32 {
    let time = through_span(primitive);
    let has_begun = saturate(40.0 * time);
    let ripple = since_touchdown();
    var left = 1.0;
    left = if_moving(primitive, MOTION_LAND, saturate(0.55 + 3.0 * frame.move_progress), left);
    left = if_moving(primitive, MOTION_RIPPLE, sign(ripple) * (1.0 - ripple), left);
    left = if_moving(primitive, MOTION_SWEEP, saturate(4.0 * time), left);
    left = if_moving(primitive, MOTION_COUNT, has_begun, left);
    left = if_moving(primitive, MOTION_FLASH, has_begun * (1.0 - time), left);
    return if_moving(primitive, MOTION_BURST, has_begun * (1.0 - time * time), left);
}

// How far it is from its cell on the screen, in piece radii.
fn displacement(primitive: Primitive) -> vec2f {
    let time = through_span(primitive);
    let left = 1.0 - time;
    let thrown = primitive.nudge * (1.0 - left * left * left) + vec2f(0.0, 1.6 * time * time);
    let dropping = if_moving(primitive, MOTION_LAND, 1.5 * still_to_fall(), 0.0);
    let raised = primitive.height * frame.standing + dropping + 0.9 * jump(primitive);
    return select(primitive.nudge, thrown, primitive.motion == MOTION_BURST) - vec2f(0.0, raised);
}

// How far up its rod a bead still is.
fn up_the_rod(primitive: Primitive) -> vec4f {
    let height = if_moving(primitive, MOTION_FALL, primitive.fall * still_to_fall(), 0.0);
    return vec4f(0.0, 0.0, height, 0.0);
}
