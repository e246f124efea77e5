//! Whatever is painted, as an SVG document. Text stays text.

use std::fmt::{self, Write};

use egui::{
    Color32, Painter, Pos2, Rect, Shape, Stroke,
    epaint::{ColorMode, PathStroke, TextShape},
    vec2,
};

use crate::{
    render::add_system_fonts,
    ui::widgets::{colour, install_fonts, strong},
    view::Colour,
};

/// The first is the app's own. The others are much like it, and most systems have one.
const FONTS: &str = "Inter, Helvetica, Arial, sans-serif";
/// A label this short is placed by its middle, and so stays on its mark in any font.
const LONGEST_CENTRED: usize = 4;

/// `size` is the document's width and height, each with its unit.
pub(super) fn document(
    page: Rect,
    [width, height]: &[String; 2],
    ground: Colour,
    paint: impl Fn(&Painter),
) -> String {
    let ctx = egui::Context::default();
    install_fonts(&ctx);
    add_system_fonts(&ctx);
    let input = egui::RawInput {
        screen_rect: Some(page),
        ..Default::default()
    };
    let mut output = ctx.run_ui(input, |ui| {
        ui.painter().rect_filled(page, 0, colour(ground));
        paint(ui.painter());
    });
    output.textures_delta.clear();

    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {:.2} {:.2}\" font-family=\"{FONTS}\" stroke-linecap=\"round\" \
         stroke-linejoin=\"round\">\n",
        page.width(),
        page.height()
    );
    for clipped in output.shapes.chunk_by(|a, b| a.clip_rect == b.clip_rect) {
        let shapes = clipped.iter().map(|it| &it.shape);
        write_clipped(&mut svg, clipped[0].clip_rect, page, shapes)
            .expect("a string takes any text");
    }
    svg + "</svg>\n"
}

/// An inner `svg` element clips what is in it.
fn write_clipped<'a>(
    out: &mut String,
    clip: Rect,
    page: Rect,
    mut shapes: impl Iterator<Item = &'a Shape>,
) -> fmt::Result {
    if clip.contains_rect(page) {
        return shapes.try_for_each(|shape| write_shape(out, shape));
    }
    let (
        Pos2 { x, y },
        egui::Vec2 {
            x: width,
            y: height,
        },
    ) = (clip.min, clip.size());
    writeln!(
        out,
        "<svg x=\"{x:.2}\" y=\"{y:.2}\" width=\"{width:.2}\" height=\"{height:.2}\" \
         viewBox=\"{x:.2} {y:.2} {width:.2} {height:.2}\">"
    )?;
    shapes.try_for_each(|shape| write_shape(out, shape))?;
    writeln!(out, "</svg>")
}

fn write_shape(out: &mut String, shape: &Shape) -> fmt::Result {
    let clear = Color32::TRANSPARENT;
    match shape {
        Shape::Vec(shapes) => shapes.iter().try_for_each(|it| write_shape(out, it)),
        Shape::Circle(it) => ellipse(
            out,
            it.center,
            vec2(it.radius, it.radius),
            it.fill,
            it.stroke,
        ),
        Shape::Ellipse(it) => ellipse(out, it.center, it.radius, it.fill, it.stroke),
        Shape::LineSegment { points, stroke } => path(out, "L", points, false, clear, *stroke),
        Shape::Path(it) => path(out, "L", &it.points, it.closed, it.fill, solid(&it.stroke)),
        Shape::QuadraticBezier(it) => path(out, "Q", &it.points, false, clear, solid(&it.stroke)),
        // The only meshes in a picture are polygons, whose vertices go round them.
        Shape::Mesh(mesh) => {
            let corners: Vec<Pos2> = mesh.vertices.iter().map(|it| it.pos).collect();
            let fill = mesh.vertices.first().map_or(clear, |it| it.color);
            path(out, "L", &corners, true, fill, Stroke::NONE)
        }
        Shape::Rect(it) => writeln!(
            out,
            "<rect x=\"{:.2}\" y=\"{:.2}\" width=\"{:.2}\" height=\"{:.2}\" rx=\"{}\"{}/>",
            it.rect.left(),
            it.rect.top(),
            it.rect.width(),
            it.rect.height(),
            it.corner_radius.nw,
            Paint(it.fill, it.stroke)
        ),
        Shape::Text(it) => text(out, it),
        _ => Ok(()),
    }
}

fn solid(stroke: &PathStroke) -> Stroke {
    match stroke.color {
        ColorMode::Solid(ink) => Stroke::new(stroke.width, ink),
        ColorMode::UV(_) => Stroke::NONE,
    }
}

fn ellipse(
    out: &mut String,
    Pos2 { x, y }: Pos2,
    radius: egui::Vec2,
    fill: Color32,
    stroke: Stroke,
) -> fmt::Result {
    // egui strokes outside the radius, and SVG astride it.
    let egui::Vec2 { x: rx, y: ry } = radius + egui::Vec2::splat(stroke.width / 2.0);
    let paint = Paint(fill, stroke);
    writeln!(
        out,
        "<ellipse cx=\"{x:.2}\" cy=\"{y:.2}\" rx=\"{rx:.2}\" ry=\"{ry:.2}\"{paint}/>"
    )
}

/// `command` leads from the first point through the rest.
fn path(
    out: &mut String,
    command: &str,
    points: &[Pos2],
    is_closed: bool,
    fill: Color32,
    stroke: Stroke,
) -> fmt::Result {
    write!(out, "<path d=\"")?;
    let commands = ["M", command].into_iter().chain(std::iter::repeat(" "));
    for (Pos2 { x, y }, command) in points.iter().zip(commands) {
        write!(out, "{command}{x:.2} {y:.2}")?;
    }
    let end = if is_closed { "Z" } else { "" };
    writeln!(out, "{end}\"{}/>", Paint(fill, stroke))
}

fn text(out: &mut String, shape: &TextShape) -> fmt::Result {
    let galley = &shape.galley;
    let Some(format) = galley.job.sections.first().map(|it| &it.format) else {
        return Ok(());
    };
    let ink = match format.color {
        Color32::PLACEHOLDER => shape.fallback_color,
        ink => ink,
    };
    let paint = Paint(ink.gamma_multiply(shape.opacity_factor), Stroke::NONE);
    let size = format.font_id.size;
    let weight = if format.font_id == strong(size) {
        600
    } else {
        400
    };
    for row in &galley.rows {
        let Some(first) = row.glyphs.first() else {
            continue;
        };
        // Shaping may have joined or reordered the glyphs, so the text itself is better than they are.
        let is_whole = galley.rows.len() == 1 && !galley.elided;
        let words = if is_whole {
            galley.text().to_owned()
        } else {
            row.text()
        };
        let Pos2 { mut x, y } = shape.pos + row.pos.to_vec2() + first.pos.to_vec2();
        let is_centred = galley.job.halign == egui::Align::Center
            || (is_whole && words.len() <= LONGEST_CENTRED);
        let anchor = if is_centred { "middle" } else { "start" };
        if is_centred {
            x = shape.pos.x + row.rect().center().x;
        }
        writeln!(
            out,
            "<text x=\"{x:.2}\" y=\"{y:.2}\" font-size=\"{size}\" font-weight=\"{weight}\" \
             text-anchor=\"{anchor}\"{paint}>{}</text>",
            escaped(&words)
        )?;
    }
    Ok(())
}

/// XML has no way at all to hold a control character.
fn escaped(text: &str) -> String {
    let text = text.replace(
        |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'),
        " ",
    );
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}

/// A fill and a stroke, displayed as attributes.
struct Paint(Color32, Stroke);

impl fmt::Display for Paint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(fill, stroke) = *self;
        let mut attribute = |name: &str, ink: Color32| {
            let [r, g, b, alpha] = ink.to_srgba_unmultiplied();
            match alpha {
                0 => write!(f, " {name}=\"none\""),
                u8::MAX => write!(f, " {name}=\"#{r:02x}{g:02x}{b:02x}\""),
                _ => {
                    let opacity = f32::from(alpha) / 255.0;
                    write!(
                        f,
                        " {name}=\"#{r:02x}{g:02x}{b:02x}\" {name}-opacity=\"{opacity:.2}\""
                    )
                }
            }
        };
        attribute("fill", fill)?;
        if !stroke.is_empty() {
            attribute("stroke", stroke.color)?;
            write!(f, " stroke-width=\"{:.2}\"", stroke.width)?;
        }
        Ok(())
    }
}
