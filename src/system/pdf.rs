//! Pages of SVG as one PDF, with their text kept as text in embedded fonts.

use anyhow::{Context, Result, anyhow};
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
        let mut page = document.start_page_with(PageSettings::new(size));
        let drawn = page.surface().draw_svg(&tree, size, SvgSettings::default());
        drawn.context("a page could not be drawn")?;
    }
    (document.finish()).map_err(|why| anyhow!("the PDF could not be made: {why:?}"))
}
