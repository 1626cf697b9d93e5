//! All that our JavaScript asks of Rust but for drawing. `js/types.d.ts` gives the types.

use std::rc::Rc;

use rquickjs::{Ctx, Object};
use serde_json::{Value as Json, json};

use super::call::{Call, Reply, borrow, function};
use super::define::Outline;
use super::faults::Place;
use super::host::Host;
use super::layer::{self, Layer, Role};
use super::runner::Purpose;
use super::waves::Wave;
use super::{assets, maths};
use crate::error::{Context, Result, fail, unknown};
use crate::io::files;
use crate::params::Choice;
use crate::sketch::{Saved, ScriptRequest};
use crate::sound::{Hold, Note};

pub type Native = (&'static str, fn(&Call) -> Result<Reply>);

const MOST_PRINTED: usize = 10_000;
const LONGEST_PRINTED: usize = 100_000;
/// In one frame.
const MOST_NOTES: usize = 512;
const MOST_SAVES: usize = 16;
const MOST_LOADED: usize = 10_000;
/// No other ending is ever given to what a script saves.
const TEXT_ENDINGS: [&str; 7] = ["txt", "json", "csv", "tsv", "xml", "svg", "gcode"];

/// Leaves them in a global, which `js/host.js` takes away.
pub fn install(ctx: &Ctx<'_>, host: &Rc<Host>, facts: &Json) -> rquickjs::Result<()> {
    let fill = |object: &Object<'_>, natives: &[&[Native]]| -> rquickjs::Result<()> {
        natives
            .iter()
            .copied()
            .flatten()
            .try_for_each(|&(name, native)| object.set(name, function(object.ctx(), host, native)?))
    };
    let (all, numbers) = (Object::new(ctx.clone())?, Object::new(ctx.clone())?);
    fill(&ctx.globals().get("Math")?, &maths::STANDARD)?;
    fill(&numbers, &[maths::NATIVES])?;
    fill(&all, &[NATIVES, layer::PICTURE_NATIVES, layer::FONT_NATIVES])?;
    all.set("maths", numbers)?;
    all.set("facts", ctx.json_parse(facts.to_string())?)?;
    ctx.globals().set("wanderbookHost", all)
}

const NATIVES: &[Native] = &[
    ("useDegrees", |call| {
        call.host.maths.in_degrees.set(call.is_true(0));
        Ok(Reply::This)
    }),
    ("newCanvas", |call| Layer::shared(call, call.point(0), Role::Canvas).map(Reply::Layer)),
    ("newLayer", |call| Layer::shared(call, call.point(0), Role::Buffer).map(Reply::Layer)),
    ("methods", |call| call.layer(0).map(Reply::Methods)),
    ("outline", outline),
    ("print", |call| {
        let line = call.text(0).chars().take(LONGEST_PRINTED).collect::<String>();
        if call.host.report.borrow().printed.len() < MOST_PRINTED {
            call.host.charge(line.len() / 10)?;
            call.host.report.borrow_mut().printed.push(line);
        }
        Ok(Reply::This)
    }),
    ("warn", |call| {
        call.warn(&call.text(0).chars().filter(|letter| !letter.is_control()).take(400).collect::<String>());
        Ok(Reply::This)
    }),
    ("here", |call| {
        let Some(place) = Place::now(call.ctx()) else { return Ok(Reply::Json(json!(["", "", ""]))) };
        let code = place.code(call.host);
        Ok(Reply::Json(json!([place.to_string(), place.excerpt(&code), place.up_to_call(&code)])))
    }),
    ("readouts", |call| {
        let readouts = call.json(0)?;
        call.host.report.borrow_mut().readouts = Some(readouts);
        Ok(Reply::This)
    }),
    ("readText", |call| {
        Ok(Reply::Text(files::text(assets::data(&call.host.program.bundle, &call.text(0))?.bytes()).into()))
    }),
    ("readBytes", |call| Ok(Reply::Bytes(assets::data(&call.host.program.bundle, &call.text(0))?.bytes().into()))),
    ("parseXml", |call| {
        let (text, options) =
            (call.text(0), roxmltree::ParsingOptions { allow_dtd: true, nodes_limit: 1_000_000, ..Default::default() });
        let document = roxmltree::Document::parse_with_options(&text, options).context(|| "this XML is broken")?;
        xml(document.root_element(), 0).map(Reply::Json)
    }),
    ("saveCanvas", |call| save(call, if call.is_true(1) { Saved::ThisFrame } else { Saved::LastFrame })),
    ("saveText", |call| {
        let ending =
            TEXT_ENDINGS.into_iter().find(|&known| known == files::ending(call.text(0).as_ref())).unwrap_or("txt");
        save(call, Saved::File(call.text(1).into(), ending))
    }),
    ("savePicture", |call| {
        let mut png = Vec::new();
        borrow(&call.layer(1)?)?
            .pixels
            .image()?
            .write_with_encoder(image::codecs::png::PngEncoder::new(&mut png))
            .context(|| "cannot make a PNG")?;
        save(call, Saved::File(png, "png"))
    }),
    ("loadSound", |call| {
        let channels =
            call.host.program.assets.sound(&call.host.program.bundle, &call.text(0), call.host.start.format)?;
        let (samples, rate) = (channels[0].samples().len() as f64, f64::from(channels[0].sample_rate().get()));
        let count = channels.len() as f64;
        Ok(Reply::Numbers(vec![keep(&mut call.host.sounds.borrow_mut(), channels)?, samples, rate, count]))
    }),
    ("holdSound", hold_sound),
    ("holdWave", |call| {
        let name = call.text(1);
        let wave = Wave::named(&name).ok_or_else(|| unknown("wave", &name, Wave::NAMES))?;
        let frequency = call.number(2);
        let (sound, rate) = call.host.waves.borrow_mut().at(wave, frequency);
        let hold = Hold {
            id: (call.number(0) as u32).wrapping_mul(2),
            position: None,
            repeats: Some(0.0..sound.samples().len() as f64),
        };
        play(call, Note { sound, rate, gain: call.number(3), pan: call.number(4), hold: Some(hold) });
        Ok(Reply::This)
    }),
];

/// Returns its number.
pub fn keep<T>(loaded: &mut Vec<T>, one: T) -> Result<f64> {
    if loaded.len() == MOST_LOADED {
        fail!("this sketch loads too often: the limit is {MOST_LOADED} sounds, and as many fonts");
    }
    loaded.push(one);
    Ok((loaded.len() - 1) as f64)
}

/// A probe ends here, so whatever the script goes on to do is not waited for.
fn outline(call: &Call) -> Result<Reply> {
    let canvas = borrow(&call.layer(0)?)?.pixels.size;
    let outline = Outline { canvas, controls: call.json(1)?, description: call.text(2).chars().take(300).collect() };
    if call.host.purpose == Purpose::Probe {
        call.host.report.borrow_mut().outline = Some(outline);
        call.host.end_frame(Ok(()));
    }
    Ok(Reply::This)
}

fn save(call: &Call, saved: Saved) -> Result<Reply> {
    call.host.may_go_on()?;
    if let Saved::File(bytes, _) = &saved {
        call.host.charge(bytes.len() / 64)?;
    }
    let (name, requests) = (call.text(0), &mut call.host.report.borrow_mut().requests);
    if requests.len() < MOST_SAVES {
        requests.push(ScriptRequest::Save(name, saved));
    }
    Ok(Reply::This)
}

fn xml(node: roxmltree::Node<'_, '_>, depth: usize) -> Result<Json> {
    if depth > 200 {
        fail!("this XML is nested too deeply: the limit is 200");
    }
    let attributes: serde_json::Map<_, _> =
        node.attributes().map(|one| (one.name().into(), one.value().into())).collect();
    let part = |child: roxmltree::Node<'_, '_>| {
        if child.is_element() { xml(child, depth + 1) } else { Ok(child.text().into()) }
    };
    let parts =
        node.children().filter(|child| child.is_element() || child.is_text()).map(part).collect::<Result<Json>>()?;
    Ok(json!({ "name": node.tag_name().name(), "attributes": attributes, "parts": parts }))
}

fn play(call: &Call, note: Note) {
    let notes = &mut call.host.report.borrow_mut().notes;
    notes.extend((notes.len() < MOST_NOTES).then_some(note));
}

/// Each channel of a stereo sound is a note on its own side.
fn hold_sound(call: &Call) -> Result<Reply> {
    let [id, number, position, rate, gain, pan, from, to] = std::array::from_fn(|index| call.number(index));
    let channels = call.host.sounds.borrow().get(number as usize).cloned().unwrap_or_default();
    for (side, sound) in (0..).zip(channels.iter().cloned()) {
        let own_rate = f64::from(sound.sample_rate().get());
        let repeats =
            Some((from * own_rate).round()..(to * own_rate).round()).filter(|repeats| repeats.end > repeats.start);
        let hold = Some(Hold { id: (id as u32).wrapping_mul(2) + side, position: Some(position * own_rate), repeats });
        let home = 2.0 * f64::from(side) - 1.0;
        // Panning carries the far channel across, and leaves the near one.
        let pan = if channels.len() == 1 { pan } else { home * (1.0 + 2.0 * (home * pan).min(0.0)) };
        play(call, Note { sound, rate, gain, pan, hold });
    }
    Ok(Reply::This)
}
