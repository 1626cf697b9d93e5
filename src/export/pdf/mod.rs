//! The last frame as a PDF of one page, at its true size, with lines and shapes kept as such.

mod marks;
mod resources;

use std::io::Write;

use pdf_writer::{Filter, Finish as _, Name, Rect, TextStr};

use self::marks::Writer;
use super::Export;
use super::job::Job;
use super::paper_size::MILLIMETRES_PER_INCH;
use super::shot::Shot;
use super::vector::{self, Drawing, Step};
use crate::error::{Result, checkpoint};
use crate::math::Point;
use crate::sketch::Surface;
use crate::take::embedded::{deflated, xmp_element};

const POINTS_PER_INCH: f64 = 72.0;
/// As in an SVG.
const USUAL_PIXELS_PER_INCH: u32 = 96;

pub struct Pdf {
    /// In points.
    size: Point,
    drawing: Drawing,
}

impl Pdf {
    pub fn new(job: &Job) -> Self {
        let by_pixels = job.size.as_point() / job.dpi.unwrap_or(USUAL_PIXELS_PER_INCH).into();
        let inches = job.paper.map_or(by_pixels, |paper| paper.0 / MILLIMETRES_PER_INCH);
        Self { size: inches * POINTS_PER_INCH, drawing: Drawing::default() }
    }
}

impl Export for Pdf {
    fn paper(&mut self) -> Option<&mut dyn Surface> {
        Some(&mut self.drawing)
    }

    fn check(&self) -> Result<()> {
        self.drawing.check()
    }

    fn finish(mut self: Box<Self>, last: &mut Shot, out: &mut dyn Write) -> Result<()> {
        self.drawing.add_stage(last)?;
        let (canvas, background) = (last.take.canvas(), last.player.sketch.background());
        let mut writer = Writer::new(canvas, vector::page(canvas, self.size), self.size, background);
        for step in self.drawing.steps(Some(background)) {
            checkpoint();
            match step {
                Step::Veil(left) => writer.cover(1.0 - left),
                Step::Mark(mark, strength) => writer.write(mark, strength),
            }
        }
        let (content, mut resources) = writer.finish();
        let [catalog, pages, page, contents, metadata, info] = [(); 6].map(|()| resources.next());
        let names = resources.write_names();
        let mut file = resources.file;
        file.catalog(catalog).pages(pages).metadata(metadata);
        file.pages(pages).kids([page]).count(1);
        let mut only = file.page(page);
        only.parent(pages).media_box(Rect::new(0.0, 0.0, self.size.x as f32, self.size.y as f32)).contents(contents);
        only.pair(Name(b"Resources"), names);
        // Otherwise a reader may blend in the printer's colours.
        only.group().transparency().color_space().device_rgb();
        only.finish();
        file.stream(contents, &deflated(&content)).filter(Filter::FlateDecode);
        let title = format!("{} {}", last.take.sketch.name, last.take.seed);
        file.document_info(info).title(TextStr(&title)).producer(TextStr("wanderbook"));
        file.metadata(metadata, xmp_packet(&last.take.text(last.player.played)).as_bytes());
        Ok(out.write_all(&file.finish())?)
    }
}

fn xmp_packet(take: &str) -> String {
    format!(
        r#"<?xpacket begin="" id="W5M0MpCehiHzreSzNTczkc9d"?>
<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description rdf:about="">{}</rdf:Description>
</rdf:RDF></x:xmpmeta>
<?xpacket end="w"?>"#,
        xmp_element(take)
    )
}
