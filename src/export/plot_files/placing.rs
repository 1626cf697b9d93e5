//! How the sheet lies on a machine's bed.

use std::fmt::{self, Display};

use crate::error::{Result, fail};
use crate::export::machine::{Machine, Origin};
use crate::export::plot::Plot;
use crate::math::{Bounds, Point, point};
use crate::params::Choice;

/// In millimetres. It is less than any file's numbers can tell.
const SLACK: f64 = 4e-4;

pub struct Placing<'a> {
    machine: &'a Machine,
    /// As it lies.
    sheet: Point,
    /// Whether its top lies to the left.
    is_turned: bool,
    offset: Point,
}

impl<'a> Placing<'a> {
    /// Refuses a plot that the machine cannot draw.
    pub fn of(plot: &Plot, machine: &'a Machine) -> Result<Self> {
        let (bed, name) = (machine.bed(plot.sheet), &machine.name);
        let (room, turned) = (point(bed.size[0], bed.size[1]), point(plot.sheet.y, plot.sheet.x));
        let overhang = |sheet: Point| (sheet.x - room.x).max(0.0) + (sheet.y - room.y).max(0.0);
        let is_turned = overhang(turned) < overhang(plot.sheet) - SLACK;
        let sheet = if is_turned { turned } else { plot.sheet };
        let placing = Self { machine, sheet, is_turned, offset: point(bed.offset[0], bed.offset[1]) };

        let corner = if machine.origin == Origin::Centre { room / -2.0 } else { Point::default() };
        let places = plot.layers.iter().flat_map(|layer| &layer.strokes).flatten();
        let (reach, ink) = (Bounds::new(corner, room), Bounds::holding(places.map(|&at| placing.place(at))));
        if ![ink.min, ink.max].iter().all(|&corner| reach.inset(-SLACK).contains(corner)) {
            let span =
                |Bounds { min, max }| format!("x {:.1} to {:.1} and y {:.1} to {:.1} mm", min.x, max.x, min.y, max.y);
            fail!(
                "the plot would leave the bed of {name}: it needs {}, and the bed has {}; give a smaller --paper, a wider --margin, or your own --plotter",
                span(ink),
                span(reach)
            );
        }
        if let Some((most, layer)) = machine.pens.zip(plot.layers.last()).filter(|(most, layer)| layer.pen > *most) {
            fail!("this plot needs pen {}, and {name} holds only {most}", layer.pen);
        }
        Ok(placing)
    }

    /// From the sheet's millimetres, which start at its top left, to the machine's.
    pub fn place(&self, at: Point) -> Point {
        let Point { x, y } = if self.is_turned { point(at.y, self.sheet.y - at.x) } else { at };
        let (from_right, from_bottom) = (self.sheet.x - x, self.sheet.y - y);
        let own = match self.machine.origin {
            Origin::TopLeft => point(x, y),
            Origin::BottomLeft => point(x, from_bottom),
            Origin::TopRight => point(from_right, y),
            Origin::BottomRight => point(from_right, from_bottom),
            Origin::Centre => point(x, from_bottom) - self.sheet / 2.0,
        };
        own + self.offset
    }
}

impl Display for Placing<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Machine { name, origin, .. }, Point { x, y }) = (self.machine, self.sheet);
        let turned = if self.is_turned { ", with the picture's top to the left" } else { "" };
        write!(out, "for {name}, lay the paper {x} mm across and {y} mm deep at the bed's {}{turned}", origin.name())
    }
}
