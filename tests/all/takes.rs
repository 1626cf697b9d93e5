use crate::support::*;

const CLEAN: &str = "format = 1\nsketch = \"snake\"\nseed = 7\nframes = 90\n\n[params]\nspeed = 60.0\nlength = 12\ntrapped = \"restart\"\n
[[event]]\nframe = 10\npress = [0.25, 0.5]\n\n[[event]]\nframe = 40\nset = { appetite = 1.0 }\n";

#[test]
fn untidy_takes_read_like_the_clean_one() {
    let folder = Folder::new();
    let expected = folder.trace_of(CLEAN);
    let events: Vec<&str> = CLEAN.split("[[event]]").collect();
    let (heading, params) = events[0].split_once("[params]").unwrap();
    let utf16 = "\u{feff}".encode_utf16().chain(CLEAN.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let untidy: [Vec<u8>; 11] = [
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")).into(),
        CLEAN.to_uppercase().into(),
        CLEAN.replace(".0", "").replace("12", "12.0").into(),
        [events[0], events[2], events[1]].join("[[event]]").into(),
        CLEAN.trim_end().into(),
        format!("{CLEAN}\0\0\0").into(),
        utf16,
        [b"# Caf\xe9 \x1b\x7f\0\n", CLEAN.as_bytes(), b"# \x01\xff\n"].concat(),
        CLEAN.replace("[[event]]", "  [[ Event ]] # next").into(),
        format!("{}[[event]]{}[params]{}[[event]]{}", heading, events[1], params, events[2]).into(),
        CLEAN.replace("set = { appetite = 1.0 }", "[event.set]\nappetite = 1").into(),
    ];
    for text in untidy {
        folder.write("TAKE.TOML", &text);
        assert_eq!(folder.trace("TAKE.TOML"), expected, "{}", String::from_utf8_lossy(&text));
    }
}

#[test]
fn a_take_cut_anywhere_in_its_last_events_still_opens() {
    let folder = Folder::new();
    let start = "sketch = \"snake\"\nseed = 1\n\n[[event]]\nframe = 20\n";
    let rest = "\n[[event]]\nframe = 21\nbutton = \"right\"\npress = [0.5, 0.5]\n\n[[event]]\nframe = 22\nset = { map = { text = '''\n▶..\n...\n''' } }\n";
    for cut in 0..=rest.len() {
        folder.write("cut.toml", [start.as_bytes(), &rest.as_bytes()[..cut]].concat());
        let trace = folder.trace("cut.toml");
        assert!(
            (21..=23).contains(&trace.len()) && trace.iter().all(|frame| cells(&frame["apples"]).is_empty()),
            "cut at {cut}"
        );
    }
    folder.write("cut.toml", format!("{start}\n[[event]]\nframe = 21\npress = [0."));
    refused(
        &folder.command(PROGRAM, "render cut.toml -o cut.jsonl").output().unwrap(),
        0,
        "dropped an incomplete last event",
    );
}

#[test]
fn a_take_lasts_through_its_last_event_or_ten_seconds() {
    let folder = Folder::new();
    assert_eq!(folder.trace_of("sketch = 'snake'").len(), 600);
    assert_eq!(folder.trace_of(&format!("sketch = 'snake'\n{}", event(41, ""))).len(), 42);
}

#[test]
fn every_export_that_carries_a_take_brings_the_piece_back() {
    let folder = Folder::new();
    // Enough events for numbered PNGs to keep some beside them.
    let moves: String =
        (0..3000).map(|at| event(at / 40, &format!("pointer = [0.5, {}]", at as f64 / 3000.0))).collect();
    let expected = folder.trace_of(&format!("{CLEAN}{moves}"));
    folder.run("render typed.toml --size 64x48 -o a.png -o a.svg -o a.toml -o frames/");
    folder.run("render typed.toml --plot -o plot.svg");
    for source in ["a.png", "a.svg", "a.toml", "plot.svg", "frames/000089.png"] {
        assert_eq!(folder.trace(source), expected, "{source}");
    }
    assert_eq!(folder.trace("frames/000030.png"), expected[..31]);
    folder.run("render frames/000089.png -o b.toml");
    assert_eq!(folder.text("b.toml"), folder.text("a.toml"));
    assert_ne!(folder.trace("a.png --seed 8"), expected);
}

#[test]
fn a_picked_seed_is_printed_and_gives_the_same_run() {
    let folder = Folder::new();
    let said =
        String::from_utf8(folder.command(PROGRAM, "render snake -o first.jsonl").output().unwrap().stderr).unwrap();
    assert_eq!(folder.trace(&format!("snake --{}", said.trim())), folder.json_lines("first.jsonl"));
}

#[test]
fn a_written_take_lists_every_parameter() {
    let folder = Folder::new();
    for sketch in folder.sketches() {
        folder.run(&format!("render {} --frames 1 -o take.toml --force", sketch["name"].as_str().unwrap()));
        let take: toml::Table = folder.text("take.toml").parse().unwrap();
        let params = sketch["params"].as_array().unwrap();
        assert_eq!(take["params"].as_table().unwrap().len(), params.len());
        assert!(
            params
                .iter()
                .all(|param| take["params"].get(param["name"].as_str().unwrap()).is_some() && param["help"] != "")
        );
    }
}

#[test]
fn a_long_string_may_look_like_events() {
    let folder = Folder::new();
    let words = "a\n[[event]]\nframe = 3\n[[event]]\nb";
    folder.write(
        "a.toml",
        format!("sketch = 'fill'\nparams.text = '''{words}'''\n{}{}", event(1, ""), event(4, "key = 'x'")),
    );
    folder.run("render a.toml -o b.toml");
    let take: toml::Table = folder.text("b.toml").parse().unwrap();
    assert!(take["params"]["text"].as_str() == Some(words) && take["frames"].as_integer() == Some(5));
}

#[test]
fn any_text_is_a_seed() {
    let folder = Folder::new();
    let of = |seed: &str| folder.trace(&format!("snake --frames 90 --seed {seed}"));
    // The SHA-256 of "hello" begins 2cf24dba.
    assert_eq!(of("hello"), of(&0x2cf2_4dba_u32.to_string()));
    assert_eq!(of("hello"), folder.trace_of("sketch = 'snake'\nseed = 'hello'\nframes = 90"));
    assert!(of("007") == of("7") && of("-7") != of("7"));
}

#[test]
fn a_seed_that_looks_like_several_is_said_to_be_one() {
    let folder = Folder::new();
    for (seed, is_warned) in [("7,41", true), ("1..3", true), ("7", false), ("rain,snow", false)] {
        let arguments = format!("render snake --seed {seed} --frames 1 -o a.jsonl --force");
        let output = folder.command(PROGRAM, &arguments).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stderr).contains("is one text"), is_warned, "{seed}");
        succeeded(output);
    }
}

#[test]
fn a_sheet_carries_its_first_picture() {
    let folder = Folder::new();
    folder.run("sheet snake --vary seed=4,hello --vary speed=30,40 --frames 50 --size 40 -o sheet.png");
    assert_eq!(folder.trace("sheet.png"), folder.trace("snake --seed 4 -p speed=30 --frames 50"));
}

/// Pillow keeps one text for each keyword, and writes it as Latin-1 if it can.
#[test]
fn a_take_in_a_png_survives_other_programs() {
    let folder = Folder::new();
    let (fill, game) = ("sketch = 'fill'\nparams.text = 'café ж'", "sketch = 'game'\nparams.map.text = '..▶..'");
    for (count, sketch) in [(0, fill), (0, game), (2000, fill), (30_000, fill)] {
        let moves: String =
            (0..count).map(|at| event(0, &format!("pointer = [0.5, {}]", f64::from(at) / 1e5))).collect();
        folder.write("a.toml", format!("seed = 1\nframes = 1\n{sketch}\n{moves}"));
        folder.run("render a.toml --size 32 -o a.png -o whole.toml --force");
        folder.tool("convert", "a.png -resize 50% magick.png");

        let info = png::Decoder::new(std::io::Cursor::new(folder.bytes("a.png"))).read_info().unwrap();
        let plain = info.info().uncompressed_latin1_text.iter().map(|chunk| chunk.text.clone());
        let texts: Vec<String> =
            plain.chain(info.info().compressed_latin1_text.iter().map(|chunk| chunk.get_text().unwrap())).collect();
        let [only] = &texts[..] else { panic!("it must be one chunk") };
        let mut latin = png::Encoder::new(std::fs::File::create(folder.path("latin.png")).unwrap(), 1, 1);
        latin.add_text_chunk("wanderbook".into(), only.clone()).unwrap();
        latin.write_header().unwrap().write_image_data(&[0]).unwrap();

        for edited in ["magick.png", "latin.png"] {
            folder.run(&format!("render {edited} -o back.toml --force"));
            assert!(folder.text("back.toml") == folder.text("whole.toml"), "{edited} with {count} events");
        }
    }
}
