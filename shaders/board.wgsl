// Every mark and line is one instanced quad, shaped and smoothed per fragment by its distance from a skeleton.
//
// Meshes with multisampling were rejected: they triple the frame time in software, and a modelled X stops being an X
// when seen edge on. A depth buffer was rejected too, since smooth edges are translucent. Instead the primitives rest
// in a texture, and each frame sends only their indices, back to front.
//
// The FORM_, MOTION_ and size constants are prepended from the Rust definitions.

@group(0) @binding(1) var primitives: texture_2d<f32>;

// See `Primitive` in src/view/scene.
struct Primitive {
    start: vec4f,
    end: vec4f,
    start_offset: vec4f,
    end_offset: vec4f,
    colour: vec4f,
    presence: vec3f,
    dimming: f32,
    radius: vec2f,
    thickness: f32,
    solidity: f32,
    gaps: vec2f,
    sweep: vec2f,
    form: u32,
    motion: u32,
    haze: f32,
}

fn load(index: u32) -> Primitive {
    let at = vec2u(index % PRIMITIVES_PER_ROW * PRIMITIVE_TEXELS, index / PRIMITIVES_PER_ROW);
    let visibility = texel(at, 5u);
    let size = texel(at, 6u);
    let spans = texel(at, 7u);
    let kind = texel(at, 8u);
    return Primitive(
        texel(at, 0u), texel(at, 1u), texel(at, 2u), texel(at, 3u), texel(at, 4u),
        visibility.xyz, visibility.w, size.xy, size.z, size.w, spans.xy, spans.zw, u32(kind.x), u32(kind.y), kind.w,
    );
}

fn texel(at: vec2u, column: u32) -> vec4f {
    return textureLoad(primitives, at + vec2u(column, 0u), 0);
}

struct Fragment {
    @builtin(position) clip: vec4f,
    // In pixels from the primitive's middle. For a segment, x runs along it.
    @location(0) local: vec2f,
    @location(1) @interpolate(flat) colour: vec4f,
    // Radius (or half length), half thickness, solidity and form.
    @location(2) @interpolate(flat) shape: vec4f,
    // One over the half thickness, the squared radius and the edge's width: divisions are dear per fragment.
    @location(3) @interpolate(flat) reciprocal: vec3f,
}

fn corner(vertex: u32) -> vec2f {
    return vec2f(f32(vertex & 1u), f32(vertex >> 1u)) * 2.0 - 1.0;
}

// Overshoots a little, then settles.
fn spring(progress: f32) -> f32 {
    let left = progress - 1.0;
    return 1.0 + left * left * (3.2 * left + 2.2);
}

// Full perspective would make the far pieces too small to read.
fn size_at(projected: Projected) -> f32 {
    return frame.piece_radius * pow(projected.magnification, 0.8);
}

fn opacity(primitive: Primitive) -> f32 {
    return primitive.colour.a * dot(primitive.presence, frame.blend) * (1.0 - primitive.dimming * frame.dimming);
}

// The width of the ground-coloured edge that parts a solid from what is behind it.
fn edge_width(thickness: f32) -> f32 {
    return 0.4 * thickness;
}

@vertex
fn place_mark(@builtin(vertex_index) vertex: u32, @location(0) index: u32) -> Fragment {
    let primitive = load(index);
    let swept = saturate((frame.win_progress - primitive.sweep.x) / max(primitive.sweep.y - primitive.sweep.x, 1e-3));
    var alpha = opacity(primitive);
    var growth = 1.0;
    if primitive.motion == MOTION_POP {
        growth = spring(saturate(frame.move_progress * 1.8));
    } else if primitive.motion == MOTION_RIPPLE {
        growth = 1.0 + 1.6 * sqrt(frame.move_progress);
        alpha *= 1.0 - frame.move_progress;
    } else if primitive.motion == MOTION_SWEEP {
        alpha *= saturate(swept * 4.0);
    }

    let offset_scale = growth * frame.piece_radius / frame.scale;
    let start = to_screen(primitive.start, primitive.start_offset * offset_scale);
    let end = to_screen(primitive.end, primitive.end_offset * offset_scale);
    let unit = 0.5 * (size_at(start) + size_at(end)) * growth;
    var middle = start.position;
    var along = vec2f(1.0, 0.0);
    var radius = mix(primitive.radius.x, primitive.radius.y, frame.blend.z) * unit;
    // Strokes stop thickening on very large boards, where they would look clumsy.
    var thickness = primitive.thickness * mix(min(unit, 24.0 * frame.pixels_per_point), unit, primitive.solidity);

    if primitive.form == FORM_SEGMENT {
        let span = distance(start.position, end.position);
        along = select(along, (end.position - start.position) / span, span > 1e-3);
        let first = primitive.gaps.x * size_at(start);
        let room = span - first - primitive.gaps.y * size_at(end);
        radius = 0.5 * max(room, 0.0) * select(1.0, swept, primitive.motion == MOTION_SWEEP);
        middle += along * (first + radius);
        alpha *= step(0.0, room);
    } else if primitive.form == FORM_BALL {
        thickness = radius;
        radius = 0.0;
    }

    // A stroke finer than a pixel is drawn a pixel wide, and fainter.
    alpha *= select(saturate(thickness * 2.0 + 0.3), 1.0, primitive.form == FORM_GLOW);
    thickness = max(thickness, 0.5);
    let border = thickness + edge_width(thickness) * primitive.solidity + 0.5;
    let extent = border + vec2f(radius, select(radius, 0.0, primitive.form == FORM_SEGMENT));
    // What cannot be seen gets no area, and so costs nothing.
    let local = corner(vertex) * extent * step(0.004, alpha);
    let pixel = middle + along * local.x + vec2f(-along.y, along.x) * local.y;

    let farness = saturate(0.4 - 0.16 * (start.depth + end.depth)) * (1.0 - frame.blend.z);
    let colour = mix(primitive.colour.rgb, frame.ground, farness * frame.fog * primitive.haze);
    // Lighting is in screen space, so a segment's normal must not flip with its direction.
    let facing = select(1.0, -1.0, along.x < 0.0);
    let shape = vec4f(radius, thickness, primitive.solidity, f32(primitive.form));
    let reciprocal = 1.0 / vec3f(thickness, max(radius * radius, 1.0), edge_width(thickness) + 0.5);
    return Fragment(to_clip(pixel), local * facing, vec4f(colour, saturate(alpha)), shape, reciprocal);
}

// The vector to `p` from the nearest point of the form's skeleton.
fn from_skeleton(p: vec2f, radius: f32, form: u32) -> vec2f {
    let q = abs(p);
    var away = vec2f(max(q.x - radius, 0.0), q.y);
    if form == FORM_CROSS {
        away = q - min(0.5 * (q.x + q.y), radius);
    } else if form == FORM_RING {
        away = q * (1.0 - radius * inverseSqrt(dot(q, q) + 1e-4));
    } else if form == FORM_DIAMOND {
        away = vec2f(0.5 * (q.x + q.y - radius));
    } else if form == FORM_FRAME || form == FORM_BRACKETS {
        let inner = q - 0.65 * radius;
        let outline = length(max(inner, vec2f(0.0))) + min(max(inner.x, inner.y), 0.0) - 0.35 * radius;
        away = vec2f(outline, select(0.0, max(0.45 * radius - min(q.x, q.y), 0.0), form == FORM_BRACKETS));
    }
    return select(away, -away, p < vec2f(0.0));
}

const LIGHT = vec3f(-0.42, -0.56, 0.71);
const HALFWAY = vec3f(-0.227, -0.303, 0.926);

@fragment
fn shade_mark(in: Fragment) -> @location(0) vec4f {
    let radius = in.shape.x;
    let thickness = in.shape.y;
    let solidity = in.shape.z;
    let form = u32(in.shape.w);
    let away = from_skeleton(in.local, radius, form);
    let reach = length(away);

    let slope = away * in.reciprocal.x;
    let normal = vec3f(slope, sqrt(max(1.0 - dot(slope, slope), 0.0)));
    var shine = saturate(dot(normal, HALFWAY));
    shine *= shine;
    shine *= shine;
    shine *= shine;
    shine *= shine;
    let lit = in.colour.rgb * (0.68 + 0.4 * saturate(dot(normal, LIGHT))) + frame.gloss * shine * shine;
    let colour = mix(in.colour.rgb, min(lit, vec3f(1.0)), solidity);

    let falloff = saturate(1.0 - dot(in.local, in.local) * in.reciprocal.y);
    let body = select(saturate(thickness + 0.5 - reach), falloff * falloff * falloff, form == FORM_GLOW);
    let edge = 0.8 * solidity * saturate((thickness - reach) * in.reciprocal.z + 1.0) * (1.0 - body);
    return vec4f(colour * body + frame.ground * edge, body + edge) * in.colour.a;
}

// Tiles and shelves cover much of the screen, so they get a shader that does next to nothing.
@vertex
fn place_tile(@builtin(vertex_index) vertex: u32, @location(0) index: u32) -> Fragment {
    let primitive = load(index);
    if primitive.form == FORM_SHELF {
        // Lattice lines run along its edges, so they need no smoothing.
        let at = select(primitive.start, primitive.end, vec4(corner(vertex) > vec2f(0.0), false, false));
        let colour = vec4f(primitive.colour.rgb, 1.0) * opacity(primitive);
        return Fragment(to_clip(to_screen(at, vec4f(0.0)).position), vec2f(0.0), colour, vec4f(2.0, 1.0, 0.0, 0.0), vec3f());
    }
    let half = primitive.radius.y * frame.scale / frame.last_layer * frame.blend.z;
    let local = corner(vertex) * (half + 0.5);
    let pixel = to_screen(primitive.start, vec4f(0.0)).position + local;
    let colour = vec4f(primitive.colour.rgb, 1.0) * opacity(primitive) * frame.blend.z;
    return Fragment(to_clip(pixel), local, colour, vec4f(half, 0.24 * half, 0.0, 0.0), vec3f());
}

@fragment
fn shade_tile(in: Fragment) -> @location(0) vec4f {
    let rounding = in.shape.y;
    return in.colour * saturate(rounding + 0.5 - length(max(abs(in.local) - in.shape.x + rounding, vec2f(0.0))));
}

struct Backdrop {
    @builtin(position) clip: vec4f,
    @location(0) place: vec2f,
}

@vertex
fn place_backdrop(@builtin(vertex_index) vertex: u32) -> Backdrop {
    // In software every pixel counts, so the glow is kept small, and smaller where the whole board hides most of it.
    return Backdrop(vec4f(mix(0.74, 0.36, frame.blend.x) * corner(vertex), 0.0, 1.0), corner(vertex));
}

@fragment
fn shade_backdrop(in: Backdrop) -> @location(0) vec4f {
    let light = saturate(1.0 - dot(in.place, in.place));
    // Half a level of ordered noise hides the bands in so gentle a gradient.
    let noise = (fract(dot(in.clip.xy, vec2f(0.7549, 0.5698))) - 0.5) * 0.99 / 255.0;
    return vec4f(mix(frame.ground, frame.glow, light * light * (2.0 - light)) + noise, 1.0);
}
