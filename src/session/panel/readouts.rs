//! A sketch's numbers, bars, curves and colour wheel, scaled to be drawn.

use super::widgets::{Bar, Control, Emphasis, Row, Widget};
use crate::sketch::{Readout, Readouts};

/// More bars than this are a histogram, with no room for figures.
const MOST_LABELLED_BARS: usize = 6;

pub fn rows(readouts: &Readouts) -> Vec<Row> {
    let numbered = readouts.0.iter().enumerate();
    numbered.map(|(place, (label, readout))| Row { key: format!("readout {place}"), ..row(label, readout) }).collect()
}

fn row(label: &str, readout: &Readout) -> Row {
    match readout {
        Readout::Text(text) => Row::new(label, "", vec![Control::words(label, text, Emphasis::Plain).wide()]),
        Readout::Bars(bars) => Row::wide(label, vec![bar_chart(label, bars)]),
        Readout::Curves(curves) => Row::wide(label, vec![curve_chart(label, curves)]),
        Readout::Wheel(colors, arrow) => {
            let wheel =
                Widget::Wheel { colors: colors.iter().map(|color| color.rgb).collect(), arrow: [arrow.x, arrow.y] };
            Row::new(label, "", vec![Control::new(label, wheel)])
        }
    }
}

fn bar_chart(label: &str, bars: &[(String, f64, f64)]) -> Control {
    let tallest = bars.iter().map(|&(_, seen, expected)| seen.max(expected)).fold(1e-9, f64::max);
    let bar = |&(ref name, seen, expected): &(String, f64, f64)| Bar {
        name: name.clone(),
        seen: height(seen / tallest),
        expected: height(expected / tallest),
        figures: (bars.len() <= MOST_LABELLED_BARS).then(|| [format!("{seen:.3}"), format!("{expected:.3}")]),
    };
    let title = format!("{label}: seen (bar) and expected (line)");
    Control::new(label, Widget::Bars { title, bars: bars.iter().map(bar).collect() }).wide()
}

fn curve_chart(label: &str, curves: &[Vec<f64>]) -> Control {
    let low = curves.iter().flatten().copied().fold(0.0, f64::min);
    let high = curves.iter().flatten().copied().fold(0.0, f64::max);
    let scaled = |curve: &Vec<f64>| curve.iter().map(|value| height((value - low) / (high - low))).collect();
    let title = format!("{label}, up to {high:.1}");
    Control::new(label, Widget::Curves { title, curves: curves.iter().map(scaled).collect() }).wide()
}

/// A sketch may give a figure that is no number, which JSON could not carry.
fn height(share: f64) -> f32 {
    if share.is_nan() { 0.0 } else { share.clamp(0.0, 1.0) as f32 }
}
