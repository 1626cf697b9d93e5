//! A plot as G-code, in millimetres and absolute places.

use std::io::{self, Write};

use super::placing::Placing;
use crate::error::checkpoint;
use crate::export::machine::Machine;
use crate::export::plot::{Layer, Plot};
use crate::export::svg::Short;

pub fn write(plot: &Plot, machine: &Machine, placing: &Placing, title: &str, out: &mut dyn Write) -> io::Result<()> {
    let Machine { draw_feed, travel_feed, .. } = machine;
    writeln!(out, "; wanderbook: {title}\nG21\nG90")?;
    write_lines(&machine.start, out)?;
    write_lines(&machine.pen_up, out)?;
    for (place, Layer { pen, color, strokes }) in plot.layers.iter().enumerate() {
        writeln!(out, "; pen {pen}: {color}")?;
        if place > 0 {
            let filled_in = machine.change_pen.replace("{pen}", &pen.to_string()).replace("{color}", &color.css());
            write_lines(&filled_in, out)?;
        }
        for stroke in strokes {
            checkpoint();
            for (step, at) in stroke.iter().map(|&at| placing.place(at)).enumerate() {
                let (x, y) = (Short(at.x), Short(at.y));
                match step {
                    0 => {
                        writeln!(out, "G0 X{x} Y{y} F{travel_feed}")?;
                        write_lines(&machine.pen_down, out)?;
                    }
                    1 => writeln!(out, "G1 X{x} Y{y} F{draw_feed}")?,
                    _ => writeln!(out, "G1 X{x} Y{y}")?,
                }
            }
            write_lines(&machine.pen_up, out)?;
        }
    }
    write_lines(&machine.end, out)
}

pub fn write_lines(lines: &str, out: &mut dyn Write) -> io::Result<()> {
    lines.lines().map(str::trim).filter(|line| !line.is_empty()).try_for_each(|line| writeln!(out, "{line}"))
}
