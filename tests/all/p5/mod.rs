//! p5.js sketches.

mod beside_p5;
mod exports;
mod faults;
mod learning;
mod libraries;
mod limits;
mod pixels;
mod sound;
mod sources;
mod takes;
mod walkers;

use crate::support::*;

impl Folder {
    /// All that a SOURCE prints. It may be followed by flags.
    fn printed(&self, source: &str) -> Vec<String> {
        let lines = |frame: serde_json::Value| serde_json::from_value::<Vec<String>>(frame["printed"].clone()).unwrap();
        self.trace(source).into_iter().flat_map(lines).collect()
    }

    /// What rendering a SOURCE says, which must succeed.
    fn warnings(&self, source: &str) -> String {
        self.remarks(&format!("render {source} --seed 7 -o warned.png --force"))
    }

    /// A page with these scripts, and then `sketch.js` with this code.
    fn write_page(&self, addresses: &[&str], code: &str) {
        let scripts =
            addresses.iter().chain(&["sketch.js"]).map(|address| format!("<script src='{address}'></script>\n"));
        self.write("index.html", scripts.collect::<String>());
        self.write("sketch.js", code);
    }

    fn printed_by(&self, code: &str, flags: &str) -> Vec<String> {
        self.write("sketch.js", code);
        self.printed(&format!("sketch.js --seed 7 {flags}"))
    }

    #[track_caller]
    fn refuses_script(&self, code: &str, because: &str) {
        self.write("sketch.js", code);
        self.refuses("render sketch.js --frames 3 -o never.png", 1, because);
        assert!(!self.path("never.png").exists());
    }

    /// A take of `sketch.js` with these events.
    fn take_with(&self, frames: u64, events: &[(u64, &str)]) -> &'static str {
        self.run(&format!("render sketch.js --seed 7 --frames {frames} -o take.toml --force"));
        let events: String = events.iter().map(|(frame, body)| event(*frame, body)).collect();
        self.write("take.toml", self.text("take.toml") + &events);
        "take.toml"
    }

    fn make_folder(&self, name: &str) {
        std::fs::create_dir_all(self.path(name)).unwrap();
    }

    fn write_photo(&self, name: &str) {
        let pixel = |x: u32, y: u32| {
            image::Rgb([4 * x as u8, 4 * y as u8, if (x / 15 + y / 15).is_multiple_of(2) { 230 } else { 20 }])
        };
        image::RgbImage::from_fn(64, 64, pixel).write_with_encoder(self.png(name)).unwrap();
    }
}
