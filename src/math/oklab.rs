//! Björn Ottosson's Oklab. The `color` crate's would take its powers from the platform, and so not replay.

const TO_CONES: [[f64; 3]; 3] = [
    [0.412_221_470_8, 0.536_332_536_3, 0.051_445_992_9],
    [0.211_903_498_2, 0.680_699_545_1, 0.107_396_956_6],
    [0.088_302_461_9, 0.281_718_837_6, 0.629_978_700_5],
];
const FROM_CONES: [[f64; 3]; 3] = [
    [4.076_741_662_1, -3.307_711_591_3, 0.230_969_929_2],
    [-1.268_438_004_6, 2.609_757_401_1, -0.341_319_396_5],
    [-0.004_196_086_3, -0.703_418_614_7, 1.707_614_701_0],
];

const TO_LAB: [[f64; 3]; 3] = [
    [0.210_454_255_3, 0.793_617_785_0, -0.004_072_046_8],
    [1.977_998_495_1, -2.428_592_205_0, 0.450_593_709_9],
    [0.025_904_037_1, 0.782_771_766_2, -0.808_675_766_0],
];

/// Lightness from 0 to 1, then green to red, then blue to yellow. Equal distances look about equally different.
pub fn lab(rgb: [u8; 3]) -> [f64; 3] {
    times(TO_LAB, times(TO_CONES, rgb.map(linear)).map(libm::cbrt))
}

/// How far it is from grey: 0.1 is a clear colour, and 0.3 the most vivid.
pub fn chroma(rgb: [u8; 3]) -> f64 {
    let [_, red, yellow] = lab(rgb);
    libm::hypot(red, yellow)
}

/// As the web's accessibility rules measure it, from 1 for none to 21 for black on white.
pub fn contrast(one: [u8; 3], other: [u8; 3]) -> f64 {
    let [one, other] =
        [one, other].map(|rgb| rgb.map(linear)).map(|[r, g, b]| 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05);
    one.max(other) / one.min(other)
}

/// Oklab is linear in the cube roots of the cones' responses, so it is enough to mix those.
pub fn mix(from: [u8; 3], to: [u8; 3], amount: f64) -> [u8; 3] {
    let [from, to] = [from, to].map(|rgb| times(TO_CONES, rgb.map(linear)).map(libm::cbrt));
    let mixed = [0, 1, 2].map(|cone| from[cone] + (to[cone] - from[cone]) * amount);
    times(FROM_CONES, mixed.map(|root| root * root * root)).map(level)
}

fn times(matrix: [[f64; 3]; 3], column: [f64; 3]) -> [f64; 3] {
    matrix.map(|row| row[0] * column[0] + row[1] * column[1] + row[2] * column[2])
}

fn linear(level: u8) -> f64 {
    let share = f64::from(level) / 255.0;
    if share <= 0.040_45 { share / 12.92 } else { libm::pow((share + 0.055) / 1.055, 2.4) }
}

fn level(light: f64) -> u8 {
    let share = if light <= 0.003_130_8 { 12.92 * light } else { 1.055 * libm::pow(light, 1.0 / 2.4) - 0.055 };
    (255.0 * share + 0.5) as u8
}
