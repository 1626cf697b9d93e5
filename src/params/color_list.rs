//! The user's own colours, however they have them: typed, pasted from a site, in a palette file, or in a picture.

use std::collections::BTreeMap;
use std::path::Path;

use super::{Loader, css_color};
use crate::error::{Context, Error, Result, excerpt, fail, unknown};
use crate::io::{MEGABYTE, Photo, files, foreign};
use crate::math::clusters::{Rgb, clusters};

pub const MOST_COLORS: usize = 256;
/// Those by which a dropped file is known for a palette.
pub const ENDINGS: [&str; 10] = ["gpl", "hex", "png", "jpg", "jpeg", "gif", "bmp", "webp", "tif", "tiff"];
const MOST_PICTURE_BYTES: u64 = 256 * MEGABYTE;
const MOST_TEXT_BYTES: usize = 1 << 20;
const FROM_A_PICTURE: usize = 6;
const SAMPLES_A_SIDE: u32 = 128;

/// As a take keeps them.
pub fn text(colors: &[Rgb]) -> String {
    let each: Vec<_> = colors.iter().map(|&[red, green, blue]| css_color::text([red, green, blue, u8::MAX])).collect();
    each.join(", ")
}

/// The colours that `given` lists, or that the file which it names holds. `names` are what else it might have meant.
pub fn read(given: &str, names: &[&str], loader: &Loader) -> Result<Vec<Rgb>> {
    let given = given.trim();
    let is_word = !given.contains(|letter: char| !letter.is_alphanumeric());
    let is_file = || {
        loader.has(given)
            || Path::new(given)
                .extension()
                .is_some_and(|ending| ending.to_string_lossy().chars().all(char::is_alphabetic))
    };
    match (given.split_once("coolors.co/"), parse(given)) {
        (Some((_, address)), _) => in_address(address),
        (_, Ok(colors)) => Ok(colors),
        _ if given.contains("://") => {
            fail!("only an address at coolors.co has its colours in it; for any other, paste the colours")
        }
        _ if !given.is_empty() && is_file() => {
            let bytes = loader.read("palette", given, MOST_PICTURE_BYTES)?;
            in_file(&bytes).context(|| format!("palette {given}"))
        }
        _ if is_word && css_color::parse(given).is_none() => Err(unknown("`palette` value", given, names)),
        (_, Err(error)) => Err(Error::usage(error)),
    }
}

/// A palette, as a list.
pub fn parse(list: &str) -> Result<Vec<Rgb>> {
    counted(listed(list)?.into_iter().map(Ok))
}

/// Colours as CSS writes them, with anything between them that a list in any language has.
pub fn listed(list: &str) -> Result<Vec<Rgb>> {
    let mut depth = 0;
    let is_between = |letter: char| {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        depth <= 0 && (letter.is_whitespace() || ",;-[]\"'".contains(letter))
    };
    let mut words: Vec<&str> = list.split(is_between).filter(|word| !word.is_empty()).take(MOST_COLORS + 1).collect();
    if words.len().is_multiple_of(3)
        && !words.is_empty()
        && words.iter().all(|word| word.len() <= 3 && word.parse::<u8>().is_ok())
    {
        fail!(
            "write levels of red, green and blue as rgb({} {} {}), or hexadecimal colours with #",
            words[0],
            words[1],
            words[2]
        );
    }
    // Paint.NET and Android put the opacity first.
    let is_opaque = |digits: Option<&str>| digits.is_some_and(|digits| digits.eq_ignore_ascii_case("ff"));
    if words.iter().all(|word| word.len() == 8 && is_opaque(word.get(..2)))
        && !words.iter().all(|word| is_opaque(word.get(6..)))
    {
        words.iter_mut().for_each(|word| *word = &word[2..]);
    }
    words.into_iter().map(color).collect()
}

fn color(word: &str) -> Result<Rgb> {
    match css_color::parse(word.strip_prefix("0x").unwrap_or(word)) {
        Some([red, green, blue, _]) => Ok([red, green, blue]),
        None => fail!("`{}` is not a colour, such as #f2aa4c or teal", excerpt(word)),
    }
}

fn counted(colors: impl Iterator<Item = Result<Rgb>>) -> Result<Vec<Rgb>> {
    let colors = colors.take(MOST_COLORS + 1).collect::<Result<Vec<_>>>()?;
    match colors.len() {
        ..2 => fail!("a palette needs a background, and at least one more colour"),
        2..=MOST_COLORS => Ok(colors),
        _ => fail!("a palette has at most {MOST_COLORS} colours"),
    }
}

fn in_address(address: &str) -> Result<Vec<Rgb>> {
    let found = address.split(['/', '?', '#']).find_map(|part| parse(part).ok());
    found.ok_or_else(|| Error::usage("this address has no colours in it; one that has ends like /264653-2a9d8f-e9c46a"))
}

pub fn in_file(bytes: &[u8]) -> Result<Vec<Rgb>> {
    if Photo::recognises(bytes) {
        return in_picture(bytes);
    }
    foreign::refuse(bytes)?;
    if bytes.len() > MOST_TEXT_BYTES {
        fail!("this is no picture, and too large for a list of colours");
    }
    let text = files::text(bytes);
    let mut lines = text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty()).peekable();
    if lines.next_if(|first| first.eq_ignore_ascii_case("GIMP Palette")).is_none() {
        return parse(
            &lines.filter(|line| !line.starts_with(';') && !line.starts_with("//")).collect::<Vec<_>>().join(" "),
        );
    }
    let is_heading = |line: &str| ["#", "Name:", "Columns:", "Channels:"].iter().any(|start| line.starts_with(start));
    let levels = |line: &str| match line.split_whitespace().take(3).map(str::parse).collect::<Vec<_>>()[..] {
        [Ok(red), Ok(green), Ok(blue)] => Ok([red, green, blue]),
        _ => fail!("`{}` is not three numbers from 0 to 255", excerpt(line)),
    };
    counted(lines.filter(|line| !is_heading(line)).map(levels))
}

/// The background is the colour that clearly has most room, or else the lightest or the darkest. The rest run away from it.
fn in_picture(bytes: &[u8]) -> Result<Vec<Rgb>> {
    let picture = Photo::checked_colors(bytes)?;
    let step = |side: u32| side.div_ceil(SAMPLES_A_SIDE) as usize;
    let mut counts = BTreeMap::new();
    // Averaging would make up colours along the edges of swatches.
    for row in picture.rows().step_by(step(picture.height())) {
        for pixel in row.step_by(step(picture.width())).filter(|pixel| pixel[3] >= 128) {
            *counts.entry([pixel[0], pixel[1], pixel[2]]).or_default() += 1.0;
        }
    }
    let mut colors = clusters(&counts, FROM_A_PICTURE);
    let [(_, lightest), .., (_, darkest)] = colors[..] else { fail!("this picture has fewer than two colours") };
    if darkest > lightest {
        colors.reverse();
    }
    let total: f64 = counts.values().sum();
    let background = colors.iter().position(|&(_, weight)| weight > 0.4 * total).unwrap_or(0);
    colors[..=background].rotate_right(1);
    Ok(colors.into_iter().map(|(rgb, _)| rgb).collect())
}
