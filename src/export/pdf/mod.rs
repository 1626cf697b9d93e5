//! The last frame as a PDF of one page, at its true size, with lines and shapes kept as such.

mod marks;
mod page;
mod resources;

use std::io::Write;

use pdf_writer::{Filter, Finish as _, Name, TextStr};

use self::marks::Writer;
use self::page::{MOST_UNITS, Page};
use super::Export;
use super::job::Job;
use super::shot::Shot;
use super::vector::{Drawing, Step};
use crate::error::{Result, checkpoint};
use crate::sketch::Surface;
use crate::take::embedded::{deflated, xmp_packet};

pub struct Pdf {
    page: Page,
    drawing: Drawing,
}

impl Pdf {
    pub fn new(job: &Job) -> Self {
        Self { page: Page::new(job.framing(), job.trimming.has_marks), drawing: Drawing::default() }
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
        let background = last.player.sketch.background();
        let mut writer = Writer::new(&self.page, background);
        for step in self.drawing.steps(Some(background)) {
            checkpoint();
            match step {
                Step::Veil(left) => writer.cover(1.0 - left),
                Step::Mark(mark, strength) => writer.write(mark, strength),
            }
        }
        let (content, mut resources) = writer.finish();
        let [catalog, pages, page, contents, metadata, info] = [(); 6].map(|()| resources.next());
        let (names, srgb) = (resources.write_names(), resources.srgb);
        let mut file = resources.file;
        file.catalog(catalog).pages(pages).metadata(metadata);
        file.pages(pages).kids([page]).count(1);
        let mut only = file.page(page);
        only.parent(pages).media_box(self.page.rect(self.page.media)).contents(contents);
        only.bleed_box(self.page.rect(self.page.framing.page())).trim_box(self.page.rect(self.page.framing.trim));
        if self.page.unit > 1.0 {
            let unit = self.page.unit;
            only.user_unit(unit as f32);
            last.warnings.push(format!(
                "Acrobat opens no page of over {MOST_UNITS} points, so this one counts in units of {unit} points, and a \
                reader that knows no such units shows it smaller; --paper or a higher --dpi makes a smaller page"
            ));
        }
        only.pair(Name(b"Resources"), names);
        // Otherwise a reader may blend in the printer's colours.
        only.group().transparency().pair(Name(b"CS"), srgb);
        only.finish();
        file.stream(contents, &deflated(&content)).filter(Filter::FlateDecode);
        let title = format!("{} {}", last.take.sketch.name, last.take.seed);
        file.document_info(info).title(TextStr(&title)).producer(TextStr("wanderbook"));
        file.metadata(metadata, xmp_packet(&last.take.text(last.player.played)).as_bytes());
        Ok(out.write_all(&file.finish())?)
    }
}
