//! Pages of SVG as one PDF, with their text kept as text in embedded fonts.

use anyhow::{Context, Result, anyhow, bail};
use krilla::{Document, geom::Size, metadata::Metadata, page::PageSettings};
use krilla_svg::{SurfaceExt, SvgSettings};

use crate::ui::{picture::Worksheet, widgets::TEXT_FONTS};

pub fn worksheet(sheet: &Worksheet) -> Result<Vec<u8>> {
    let mut options = usvg::Options::default();
    for font in TEXT_FONTS {
        options.fontdb_mut().load_font_data(font.to_vec());
    }
    // For a title in a script that those lack.
    options.fontdb_mut().load_system_fonts();

    let paper = sheet.paper.page();
    let size = Size::from_wh(paper.width(), paper.height()).context("the paper has no size")?;
    let mut document = Document::new();
    document.set_metadata(Metadata::new().title(sheet.title.clone()));
    for svg in sheet.to_svg() {
        let tree = usvg::Tree::from_str(&svg, &options)?;
        if let Some(text) = unset_text(tree.root()) {
            bail!("“{text}” could not be set in this computer's fonts, and would be left blank");
        }
        let mut page = document.start_page_with(PageSettings::new(size));
        let drawn = page.surface().draw_svg(&tree, size, SvgSettings::default());
        drawn.context("a page could not be drawn")?;
    }
    (document.finish()).map_err(|why| anyhow!("the PDF could not be made: {why:?}"))
}

/// The first letter for which no glyph was found.
fn unset_text(group: &usvg::Group) -> Option<&str> {
    group.children().iter().find_map(|node| match node {
        usvg::Node::Group(group) => unset_text(group),
        usvg::Node::Text(text) => {
            let mut glyphs = text.layouted().iter().flat_map(|it| &it.positioned_glyphs);
            Some(glyphs.find(|glyph| glyph.id.0 == 0)?.text.as_str())
        }
        _ => None,
    })
}
