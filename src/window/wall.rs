//! The wall of seeds, in place of the canvas. Its pictures are drawn on every core.

use std::collections::HashMap;
use std::sync::Arc;
use std::thread::JoinHandle;

use nannou::prelude::egui::{
    self, Align, Button, Label, Layout, Margin, RichText, ScrollArea, TextureHandle, Ui, Vec2, vec2,
};

use super::requests::Requests;
use super::theme;
use super::thumbnails::{in_rows, show_picture, texture_of};
use crate::error::{Error, Result};
use crate::export::sheet::Thumbnail;
use crate::io::Progress;
use crate::session::messages::Choosing;
use crate::session::panel::{SeedCard, WallView};

const NARROWEST: f32 = 150.0;

#[derive(Default)]
pub struct WallPictures {
    plan_number: u32,
    /// `None` if it failed.
    done: HashMap<u32, Option<TextureHandle>>,
    drawing: HashMap<u32, Drawing>,
}

struct Drawing {
    thread: JoinHandle<Result<Thumbnail>>,
    progress: Arc<Progress>,
}

impl Drop for WallPictures {
    fn drop(&mut self) {
        self.rest();
    }
}

impl WallPictures {
    pub fn is_busy(&self) -> bool {
        !self.drawing.is_empty()
    }

    /// Calls off those that are being drawn.
    pub fn rest(&mut self) {
        self.drawing.drain().for_each(|(_, drawing)| drawing.progress.cancel());
    }

    pub fn show(&mut self, ui: &mut Ui, view: &WallView, requests: &mut Requests) {
        if std::mem::replace(&mut self.plan_number, view.plan_number) != view.plan_number {
            self.rest();
            self.done.clear();
        }
        self.collect(ui, requests);
        self.start_more(view);
        let shape = view.plan.take.shape().as_point();
        let shape = vec2(1.0, (shape.y / shape.x).clamp(0.4, 1.5) as f32);
        egui::CentralPanel::default().frame(theme::frame(Margin::same(16))).show_inside(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                ui.add_space(3.0);
                in_rows(ui, &view.cards, NARROWEST, |ui, card, side| self.show_card(ui, card, shape * side, requests));
            });
        });
    }

    fn collect(&mut self, ui: &Ui, requests: &mut Requests) {
        for (seed, drawing) in self.drawing.extract_if(|_, drawing| drawing.thread.is_finished()) {
            let drawn = drawing.thread.join().unwrap_or_else(|_| Err(Error::new("it crashed")));
            self.done.insert(seed, drawn.as_ref().ok().map(|picture| texture_of(ui.ctx(), picture)));
            let trouble = drawn.as_ref().err().map(Error::to_string);
            let traits = drawn.map(|picture| picture.traits.0).unwrap_or_default();
            requests.commands.push(Choosing::Seen { plan: self.plan_number, seed, traits, trouble }.into());
        }
    }

    fn start_more(&mut self, view: &WallView) {
        for &seed in view.wanted.iter().filter(|seed| !self.done.contains_key(seed)) {
            if self.drawing.len() >= rayon::current_num_threads() {
                break;
            }
            self.drawing.entry(seed).or_insert_with(|| {
                let (plan, progress) = (Arc::clone(&view.plan), Arc::<Progress>::default());
                let own = Arc::clone(&progress);
                Drawing { thread: std::thread::spawn(move || plan.picture(seed, &own)), progress }
            });
        }
    }

    fn show_card(&self, ui: &mut Ui, card: &SeedCard, size: Vec2, requests: &mut Requests) {
        let &SeedCard { seed, is_open, is_starred, .. } = card;
        if show_picture(ui, size, is_open, &format!("open seed {seed}"), || self.done.get(&seed)?.as_ref()).clicked() {
            requests.commands.push(Choosing::Open { seed }.into());
        }
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.horizontal(|ui| {
            ui.label(seed.to_string());
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let (text, color) = if is_starred { ("★", theme::GOLD) } else { ("☆", theme::QUIET) };
                let star = ui.add(Button::new(RichText::new(text).size(16.0).color(color)).frame(false));
                ui.ctx().accesskit_node_builder(star.id, |node| node.set_label(format!("star seed {seed}")));
                if star.clicked() {
                    requests.commands.push(Choosing::Star { seed, is_on: !is_starred }.into());
                }
            });
        });
        for line in &card.lines {
            ui.add(Label::new(theme::words(line)).truncate());
        }
    }
}
