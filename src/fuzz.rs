//! Every reader is given good files with bytes changed at random. `WANDERBOOK_CASES` asks for more of them.

use std::path::Path;
use std::sync::Arc;

use crate::error::Result;
use crate::export::machine::Machine;
use crate::export::{Job, Output, Rendering};
use crate::game::agents::Contestant;
use crate::grid::Map;
use crate::io::memory::Memory;
use crate::io::{Disk, Existing, Photo, Storage};
use crate::params::{Asset, Loader, color_list, place};
use crate::prelude::*;
use crate::sketch::{Catalog, Definition, Font, Picture, Text, color};
use crate::sound::{Song, Sound};
use crate::take::{Take, embedded, link, parcel, parse, seeds};
use crate::worm::level::Level;

/// What is likeliest to matter to a reader of text.
const TOKENS: &str = "0 -1 1e308 -1e-320 nan inf 4294967296 99999999999999999999 0x7f [ ] [[ ]] { } = , . ' \" ''' \\ \
    \\u0000 # \n \r \t \0 \u{feff} \u{7f} é ▶ ┃ 🐍 < > & true [[event]] S o";

fn mutated(good: &[u8], random: &mut Random) -> Vec<u8> {
    let (mut bytes, tokens) = (good.to_vec(), TOKENS.split(' ').collect::<Vec<_>>());
    for _ in 0..=random.below(4) {
        // Headers are at the start.
        let reach = if random.chance(0.3) { bytes.len().min(200) } else { bytes.len() };
        let start = random.below(reach + 1);
        let part = start..bytes.len().min(start + random.below(5));
        match random.below(12) {
            0 => bytes.truncate(start),
            1 => drop(bytes.drain(part)),
            2 => {
                let (from, length) = (random.below(good.len()), random.below(60));
                bytes.splice(part, good[from..].iter().take(length).copied());
            }
            3 => bytes[part].fill(random.pick(&[0, 0x7f, 0xff]).unwrap()),
            4 | 5 => bytes[part].fill_with(|| random.below(256) as u8),
            6..9 => drop(bytes.splice(part, random.pick(&tokens).unwrap().bytes())),
            _ => {
                if let Some(digit) = bytes[start..].iter_mut().find(|byte| byte.is_ascii_digit()) {
                    *digit = b'0' + random.below(10) as u8;
                }
            }
        }
    }
    bytes
}

/// `read` may refuse a file, but not a good one, and must never panic.
fn fuzz(files: &[Vec<u8>], read: impl Fn(&[u8]) -> Result<()>) {
    files.iter().for_each(|good| read(good).unwrap());
    for case in 0..std::env::var("WANDERBOOK_CASES").map_or(1000, |cases| cases.parse().unwrap()) {
        let bytes = mutated(&files[case % files.len()], &mut Random::new(case as u64));
        let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| read(&bytes)));
        assert!(outcome.is_ok(), "case {case}: {}", bytes.escape_ascii());
    }
}

/// Whatever is read must also survive being kept in a take.
fn fuzz_asset<T: Asset>(files: &[Vec<u8>]) {
    fuzz(files, |bytes| {
        if let Some(text) = T::decode(bytes)?.embedded() {
            assert_eq!(T::decode(text.as_bytes()).unwrap().embedded(), Some(text));
        }
        Ok(())
    });
}

fn files(folder: &str, beginning: &str) -> Vec<Vec<u8>> {
    let mut paths: Vec<_> = Path::new(folder).read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.file_name().unwrap().to_string_lossy().starts_with(beginning));
    paths.sort();
    paths.iter().map(|path| std::fs::read(path).unwrap()).collect()
}

#[test]
fn mazes() {
    let dialects = [
        "type octile\nheight 3\nwidth 4\nmap\n.@..\n..T.\n....\n",
        "┏━━━━┓\n┃▶.a+┃\n┃.┃..┃\n┗━━━━┛\n",
        "o---o---o\n| S   G |\no---o   o\n",
    ];
    let all = [files("levels/mazes", "c"), files("tests/fixtures/media", "spot"), dialects.map(Vec::from).into()];
    fuzz_asset::<Map>(&all.concat());
}

#[test]
fn levels() {
    fuzz_asset::<Level>(&files("levels/worm", ""));
}

#[test]
fn agents() {
    fuzz_asset::<Contestant>(&files("agents", ""));
}

#[test]
fn pictures() {
    fuzz(&files("tests/fixtures/media", "spot"), |bytes| {
        let photo = Photo::decode(bytes, 4096)?;
        Picture::decode(bytes)?;
        let copy = Photo::without_metadata(bytes).unwrap();
        assert!(Photo::decode(&copy.0, 4096) == Ok(photo) && Photo::without_metadata(&copy.0) == Ok(copy));
        Ok(())
    });
}

#[test]
fn fonts() {
    fuzz(&files("fonts", "Comfortaa"), |bytes| {
        let font = Font::decode(bytes)?;
        drop(Text::new("AV fi é\nжук", 20.0).font(&font).wrap(40.0).path(Point::default()));
        font.check("é")
    });
}

#[test]
fn sounds() {
    fuzz_asset::<Sound>(&files("tests/fixtures/media", "wood"));
}

#[test]
fn songs() {
    fuzz_asset::<Song>(&files("tests/fixtures/media", "wood"));
}

#[test]
fn palettes() {
    let lists = [
        "GIMP Palette\nName: own\nColumns: 2\n#\n 16  24  32\tnight\n242 170  76\tamber\n",
        "; Paint.NET\nFF101820\nFFF2AA4C\n",
        "['#101820', rgb(242 170 76 / 50%), hsl(10deg, 80%, 50%), teal, #abc]",
    ];
    fuzz(&[lists.map(Vec::from).into(), files("tests/fixtures/media", "spot.png")].concat(), |bytes| {
        let colors = color_list::in_file(bytes)?;
        assert_eq!(color_list::parse(&color_list::text(&colors)).unwrap(), colors);
        Ok(())
    });
}

#[test]
fn a_sound_cannot_ask_for_all_memory() {
    let mut m4a = files("tests/fixtures/media", "wood.m4a").remove(0);
    let table = m4a.windows(4).position(|tag| tag == b"stsc").unwrap();
    m4a[table + 8..][..4].fill(0xff);
    assert!(Sound::decode(&m4a).unwrap_err().to_string().contains("broken"));
}

params! {
    #[expect(dead_code, reason = "they are only read from takes and written back")]
    struct EveryKind {
        count: usize = number(3, 1..=90),
        share: f64 = number(0.5, -1.0..=1.0),
        on: bool = toggle(true),
        word: String = text(""),
        ink: Color = color(Color::WHITE),
        wind: Point = place(point(0.0, 0.0), Bounds::around(point(0.0, 0.0), point(4.0, 4.0))),
        palette: Palette = choice(Palette::Night),
        map: Map = file("open"),
    }
}

#[derive(Clone)]
struct Blank;

impl Sketch for Blank {
    type Params = EveryKind;
    const NAME: &str = "blank";

    fn new(_: &EveryKind, _: &mut Frame) -> Self {
        Self
    }

    fn update(&mut self, _: &EveryKind, _: &mut Frame) {}
}

const TAKE: &str = "format = 1\nsketch = 'blank'\nseed = 7\nframes = 50\nsize = [16, 9]\n\
    [params]\ncount = 12\nshare = -0.25\non = false\nword = \"a <b> & 'c' \\\" é\"\npalette = 'ink'\n\
    ink = 'rgb(1 2 3 / 50%)'\nwind = [1, -0.5]\n\
    map = { text = '''\n.#..\n.S..\n''' }\n\
    [[event]]\nframe = 30\npress = [0.25, 0.5]\nbutton = 'right'\n\
    [[event]]\nframe = 4\nset = { word = 'two', map = 'box' }\npointer = [1, 0]\n\
    [[event]]\nframe = 41\nkey = 'up'\nkey_up = '\"'\nwheel = [0, -1.5]\n";

const MOVING: &str = "format = 2\nsketch = 'blank'\nseed = 7\nframes = 50\n\
    [params]\npalette = '#101820, #f2aa4c'\n\
    [motion]\ncount = 'sine 2..8 4s +1s'\nshare = 'keys 0s:0.1 250ms:-1 1:17:0.5'\n\
    [[event]]\nframe = 9\nmove = { count = 'x 90..1', share = 'noise -1..1 0.5s' }\n";

const LIVE: &str = "format = 3\nsketch = 'blank'\nseed = 7\nframes = 50\nbpm = 93.5\nsong_from = 4\n\
    [motion]\ncount = 'cc 21 2..8'\nshare = 'saw 0..1 2bars +1beat'\n\
    [[event]]\nframe = 1\nturn = { cc21 = 64, note3 = 0, \"/a/1\" = 0.25 }\n\
    [[event]]\nframe = 2\nheard = [1, 20, 255, 0]\n\
    [[event]]\nframe = 3\nnote = [60, 99]\nbpm = 124\nbeat = 8\nblack = true\nheard = []\n\
    [[event]]\nframe = 9\nmove = { count = 'osc /a/1 90..1', share = 'glide -1..1 2s' }\n";

fn take_in(bytes: &[u8]) -> Result<Take> {
    let catalog = Catalog::of(vec![Definition::of::<Blank>()?.into()]);
    Ok(parse(&catalog, &embedded::take_text(bytes)?, &mut Loader::new(&Disk))?.take)
}

#[test]
fn takes_and_the_pictures_that_carry_them() {
    let folder = tempfile::tempdir().unwrap();
    let paths = ["a.png", "a.svg", "a.pdf", "a.jpg"].map(|name| folder.path().join(name));
    let outputs = paths.iter().map(|path| Output::new(path).unwrap()).collect();
    let job = Job::new(take_in(TAKE.as_bytes()).unwrap(), outputs, Arc::new(Disk));
    Rendering::start(job, Arc::default()).unwrap().run().unwrap();
    let [png, svg, pdf, jpeg] = paths.map(|path| std::fs::read(path).unwrap());

    fuzz(
        &[TAKE.into(), png, TAKE.into(), svg, MOVING.into(), pdf, MOVING.into(), jpeg, LIVE.into(), LIVE.into()],
        |bytes| {
            let take = take_in(bytes)?;
            let text = take.text(take.length());
            for written in [text.clone(), embedded::svg_metadata(&take, take.length())] {
                let again = take_in(written.as_bytes()).unwrap();
                assert_eq!(again.text(again.length()), text);
            }
            Ok(())
        },
    );
}

#[test]
fn a_damaged_link_is_never_another_take() {
    let take = take_in(MOVING.as_bytes()).unwrap();
    fuzz(&[link::packed_in(&take.link("", 50).unwrap()).unwrap().into()], |bytes| {
        if let Ok(read) = take_in(link::unpack(&String::from_utf8_lossy(bytes))?.as_bytes()) {
            assert_eq!(read.text(50), take.text(50));
        }
        Ok(())
    });
}

#[test]
fn pages_and_zips() {
    let files = [(parcel::TAKE.into(), TAKE.into()), ("wanderbook-1.wav".into(), vec![7; 99])].into();
    for (name, file) in [("a.html", parcel::element(&files).unwrap().into()), ("a.zip", parcel::zip(&files).unwrap())] {
        fuzz(&[file], |bytes| {
            let (home, path) = (Memory::default(), Path::new(name));
            home.write(path, bytes, Existing::Keep)?;
            parcel::unpack(path, &home).map(drop)
        });
    }
}

#[test]
fn plotters_and_lists_of_seeds() {
    let holding = |name: &str, bytes: &[u8]| {
        let home = Memory::default();
        home.write(Path::new(name), bytes, Existing::Keep).map(|()| home)
    };
    fuzz(&files("plotters", ""), |bytes| Machine::open("own.toml", &holding("own.toml", bytes)?).map(drop));
    for name in ["seeds.txt", "seeds.csv"] {
        fuzz(&["seed,a\n7,\"b\"\n39\nhello\n".into()], |bytes| {
            seeds::parse(&format!("@{name}"), &holding(name, bytes)?).map(drop)
        });
    }
}
