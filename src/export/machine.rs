//! A pen plotter: the language that it reads, its bed, and its words for lifting the pen.

use std::path::Path;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::paper_size::PaperSize;
use crate::error::{Context, Result, fail, unknown};
use crate::io::{Document, MEGABYTE, Node, Storage, files};
use crate::math::{Point, point};
use crate::params::{Choice, choices};

const BUILT_IN: [(&str, &str); 4] = [
    ("grbl-servo", include_str!("../../plotters/grbl-servo.toml")),
    ("grbl-z", include_str!("../../plotters/grbl-z.toml")),
    ("marlin", include_str!("../../plotters/marlin.toml")),
    ("hp7475a", include_str!("../../plotters/hp7475a.toml")),
];
const KEYS: &str =
    "format like language pens bed offset paper origin draw_feed travel_feed start pen_up pen_down change_pen end";

choices! {
    #[derive(Serialize, Deserialize)]
    pub enum Language { Gcode = "gcode", Hpgl = "hpgl" }
}

choices! {
    /// The place on the bed that is 0, 0. Numbers grow away from a corner, and from the centre to the right and up.
    #[derive(Serialize, Deserialize)]
    pub enum Origin {
        BottomLeft = "bottom left",
        TopLeft = "top left",
        BottomRight = "bottom right",
        TopRight = "top right",
        Centre = "centre",
    }
}

/// In millimetres.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub struct Bed {
    pub size: [f64; 2],
    /// From the origin to the same place on the paper.
    pub offset: [f64; 2],
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Machine {
    /// It is safe in a comment.
    pub name: String,
    pub language: Language,
    /// How many it holds, if it changes them by itself.
    pub pens: Option<usize>,
    pub origin: Origin,
    bed: Bed,
    /// For the papers that it holds in some other way.
    beds: Vec<(PaperSize, Bed)>,
    /// In millimetres a minute.
    pub draw_feed: f64,
    pub travel_feed: f64,
    /// Lines in its own language.
    pub start: String,
    pub pen_up: String,
    pub pen_down: String,
    pub change_pen: String,
    pub end: String,
}

impl Machine {
    /// Those that are built in, and read this language. The panel asks in every frame.
    pub fn names(language: Language) -> Vec<&'static str> {
        static ALL: LazyLock<Vec<Machine>> =
            LazyLock::new(|| BUILT_IN.iter().flat_map(|(name, text)| Machine::parse(name, text)).collect());
        ALL.iter().filter(|machine| machine.language == language).map(|machine| &*machine.name).collect()
    }

    pub fn usual(language: Language) -> Result<Self> {
        Self::built_in(Self::names(language)[0])
    }

    /// A built-in one's name, or a file.
    pub fn open(name: &str, storage: &dyn Storage) -> Result<Self> {
        let path = Path::new(name);
        match Self::built_in(name) {
            Err(_) if name.contains(['.', '/', '\\']) || storage.stamp(path).is_some() => {
                let text = storage.read_text(path, MEGABYTE)?;
                Self::parse(&files::stem(path), &text).context(|| format!("the plotter {name}"))
            }
            built_in => built_in,
        }
    }

    fn built_in(name: &str) -> Result<Self> {
        let found = BUILT_IN.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        let (name, text) = found.ok_or_else(|| unknown("plotter", name, BUILT_IN.map(|(name, _)| name)))?;
        Self::parse(name, text)
    }

    fn parse(name: &str, text: &str) -> Result<Self> {
        let document = Document::parse(text)?;
        let root = document.versioned(1)?.only(&KEYS.split(' ').collect::<Vec<_>>())?;
        let mut machine = match root.get("like") {
            Some(like) => Self::built_in(like.string()?).map_err(|error| like.error(error))?,
            None => Self::blank(root)?,
        };
        machine.name = files::plain_name(name, "plotter");
        if root.get("bed").or(root.get("offset")).is_some() {
            (machine.bed, machine.beds) = (read_bed(root, machine.bed)?, Vec::new());
        }
        for node in root.entries()? {
            match node.name.to_lowercase().as_str() {
                "language" => machine.language = one_of(node)?,
                "origin" => machine.origin = one_of(node)?,
                "pens" => machine.pens = Some(node.whole(1..=32)? as usize),
                "draw_feed" => machine.draw_feed = node.within(1.0..=1e6)?,
                "travel_feed" => machine.travel_feed = node.within(1.0..=1e6)?,
                "start" => machine.start = commands(node)?,
                "pen_up" => machine.pen_up = commands(node)?,
                "pen_down" => machine.pen_down = commands(node)?,
                "change_pen" => machine.change_pen = commands(node)?,
                "end" => machine.end = commands(node)?,
                "paper" => {
                    for paper in node.entries()? {
                        let size = paper.name.parse().map_err(|error| paper.error(error))?;
                        machine.beds.push((size, read_bed(paper.only(&["bed", "offset"])?, machine.bed)?));
                    }
                }
                _ => {}
            }
        }
        if machine.language == Language::Gcode
            && [&machine.pen_up, &machine.pen_down].iter().any(|own| own.trim().is_empty())
        {
            fail!("it needs `pen_up` and `pen_down`, or else `like` with the name of a plotter that has them");
        }
        Ok(machine)
    }

    /// One that is like no other must say how large it is.
    fn blank(root: Node) -> Result<Self> {
        root.need("bed")?;
        let (name, start, pen_up, pen_down, end) = Default::default();
        Ok(Self {
            name,
            language: Language::Gcode,
            pens: None,
            origin: Origin::BottomLeft,
            bed: Bed::default(),
            beds: Vec::new(),
            draw_feed: 1800.0,
            travel_feed: 6000.0,
            start,
            pen_up,
            pen_down,
            change_pen: "M0".into(),
            end,
        })
    }

    /// With a `sheet` of this size on it, either way round.
    pub fn bed(&self, sheet: Point) -> Bed {
        let is_it = |paper: &PaperSize| [sheet, point(sheet.y, sheet.x)].iter().any(|own| own.distance(paper.0) < 1.0);
        self.beds.iter().rev().find(|(paper, _)| is_it(paper)).map_or(self.bed, |&(_, bed)| bed)
    }
}

fn commands(node: Node) -> Result<String> {
    let text = node.string()?;
    if text.contains("\\n") {
        return Err(node.error("`\\n` breaks a line only between double quotes"));
    }
    Ok(text.into())
}

fn one_of<C: Choice>(node: Node) -> Result<C> {
    let word = node.string()?.replace(['-', '_'], " ").replace("center", "centre").replace("g code", "gcode");
    C::named(&word).ok_or_else(|| node.error(unknown(&format!("`{}`", node.name), &word, C::NAMES)))
}

fn read_bed(table: Node, usual: Bed) -> Result<Bed> {
    let pair = |name: &str, least: f64, usual: [f64; 2]| {
        let Some(node) = table.get(name) else { return Ok(usual) };
        let [x, y] = node.pair()?.map(|part| part.within(least..=100_000.0));
        Result::Ok([x?, y?])
    };
    Ok(Bed { size: pair("bed", 1.0, usual.size)?, offset: pair("offset", -100_000.0, usual.offset)? })
}
