use image::{Rgb, RgbImage};
use proptest::prelude::*;
use wanderbook::{Choice, Color, Palette};

use crate::support::*;

const KEPT: &str = r##"palette = "#102030, #ff6347, #008080""##;

fn take_with(folder: &Folder, palette: &str) -> String {
    let mut command = folder.command(PROGRAM, "render tangle --seed 1 --frames 1 -o a.toml --force -p");
    succeeded(command.arg(format!("palette={palette}")).output().unwrap());
    folder.text("a.toml")
}

#[test]
fn colours_are_the_same_however_they_come_and_the_take_holds_them() {
    let folder = Folder::new();
    let gimp =
        "GIMP Palette\nName: Über 1 2 3\nColumns: 4\n# 9 9 9\n 16  32  48\tdeep\n255 99 71 tomato red\n0 128 128\n";
    folder.write("a.gpl", gimp);
    folder.write("windows.GPL", format!("\u{feff}{}", gimp.replace('\n', "\r\n")));
    folder.write(
        "wide.hex",
        "\u{feff}102030\r\nFF6347\r\n008080".encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    );
    for given in [
        "#102030,#ff6347,#008080",
        "102030 Tomato  teal ",
        "rgb(16, 32, 48), rgb(255 99 71 / 0.5); hsl(180 100% 25.1%)",
        "['#102030', \"#ff6347\", '#008080']",
        "https://coolors.co/palette/102030-ff6347-008080?ref=a-b",
        "coolors.co/102030-ff6347-008080",
        "FF102030 FFff6347 ff008080",
        "a.gpl",
        "windows.GPL",
        "wide.hex",
    ] {
        assert!(take_with(&folder, given).contains(KEPT), "{given}");
    }
    assert_eq!(folder.picture("a.toml --size 50").get_pixel(0, 0).0, [16, 32, 48]);
    folder.write("list.toml", "sketch = 'tangle'\nparams = { palette = ['102030', 'tomato', 'teal'] }");
    folder.run("render list.toml --frames 1 -o b.toml");
    assert!(folder.text("b.toml").contains(KEPT));
}

#[test]
fn a_picture_gives_its_colours_with_the_commonest_as_background() {
    let folder = Folder::new();
    let stripes = [[255, 99, 71], [16, 32, 48], [16, 32, 48], [16, 32, 48], [0, 128, 128]];
    RgbImage::from_fn(500, 40, |x, _| Rgb(stripes[x as usize / 100])).write_with_encoder(folder.png("a.png")).unwrap();
    assert!(take_with(&folder, "a.png").contains(r##""#102030, #008080, #ff6347""##));
    assert_eq!(folder.list(""), ["a.png", "a.toml"], "the take needs no copy of it");
}

#[test]
fn what_is_no_palette_is_refused_with_the_reason() {
    let folder = Folder::new();
    folder.write("bad.gpl", "GIMP Palette\n1 2 3\n4 500 6\n");
    folder.write("long.hex", "102030\n".repeat(257));
    RgbImage::new(4, 4).write_with_encoder(folder.png("flat.png")).unwrap();
    for (given, status, because) in [
        ("nigth", 2, "did you mean `night`"),
        ("teal", 2, "at least one more"),
        ("250,240,230,120,160,200", 2, "rgb(250 240 230)"),
        ("teal,#12345", 2, "`#12345` is not a colour"),
        ("https://coolors.co/palettes/trending", 2, "no colours in it"),
        ("gone.gpl", 1, "gone.gpl is missing"),
        ("bad.gpl", 1, "`4 500 6`"),
        ("long.hex", 1, "at most 256"),
        ("flat.png", 1, "fewer than two"),
    ] {
        folder.refuses(&format!("render snake -p palette={given} -o a.png"), status, because);
    }
}

#[test]
fn chance_can_colour_its_drift_from_the_palette() {
    let folder = Folder::new();
    let has_green = |flags: &str| {
        let picture =
            folder.picture(&format!("chance --seed 1 --frames 200 --size 200 -p palette=000,f00,00f {flags}"));
        picture.pixels().any(|pixel| pixel[1] > 0)
    };
    assert!(has_green("") && !has_green("-p color=palette"));
}

#[test]
fn the_named_palettes_are_as_they_were_released() {
    const PAPER: Color = Palette::Ink.background();
    assert_eq!((PAPER, Palette::ALL.len(), Palette::named("RISO")), (Color::hex(0xf4eee0), 6, Some(Palette::Riso)));
    assert!(Palette::ALL.iter().map(|palette| palette.name()).eq(Palette::NAMES.iter().copied()));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn ink_and_accent_always_show(colors in prop::collection::vec(0..0x100_0000_u32, 2..5)) {
        let palette: Palette = colors.iter().map(|color| format!("{color:06x} ")).collect::<String>().parse().unwrap();
        let light = |color: Color| {
            let [r, g, b] = color.to_rgb8().map(|level| f64::from(level) / 255.0).map(|v| if v <= 0.04045 { v / 12.92 } else { ((v + 0.055) / 1.055).powf(2.4) });
            0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05
        };
        let contrast = |color| (light(color) / light(palette.background())).ln().abs().exp();
        prop_assert!(contrast(palette.ink()) >= 4.5 && contrast(palette.accent()) >= 2.999);
    }
}
