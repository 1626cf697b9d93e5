//! A plot as HP-GL.

use std::io::{self, Write};

use super::gcode::write_lines;
use super::placing::Placing;
use crate::error::checkpoint;
use crate::export::machine::Machine;
use crate::export::plot::Plot;
use crate::math::Point;

const UNITS_TO_A_MILLIMETRE: f64 = 40.0;
/// An old plotter's buffer is small.
const MOST_POINTS_IN_A_LINE: usize = 16;

pub fn write(plot: &Plot, machine: &Machine, placing: &Placing, out: &mut dyn Write) -> io::Result<()> {
    let in_units = |&at: &Point| {
        let at = placing.place(at) * UNITS_TO_A_MILLIMETRE;
        format!("{},{}", at.x.round() as i64, at.y.round() as i64)
    };
    let centimetres_a_second = (machine.draw_feed / 60.0).round().max(1.0) / 10.0;
    writeln!(out, "IN;PA;VS{centimetres_a_second};")?;
    write_lines(&machine.start, out)?;
    for layer in &plot.layers {
        writeln!(out, "SP{};", layer.pen)?;
        for stroke in &layer.strokes {
            checkpoint();
            let mut places: Vec<String> = stroke[1..].iter().map(in_units).collect();
            places.dedup();
            writeln!(out, "PU{};", in_units(&stroke[0]))?;
            places.chunks(MOST_POINTS_IN_A_LINE).try_for_each(|some| writeln!(out, "PD{};", some.join(",")))?;
        }
        writeln!(out, "PU;")?;
    }
    write_lines(&machine.end, out)?;
    writeln!(out, "SP0;")
}
