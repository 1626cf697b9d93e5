//! What a script tells whoever plays it, and its files.

use std::sync::atomic::Ordering::Relaxed;

use serde_json::json;

use super::value::Json;
use super::{Function, bindings};
use crate::error::{Context, Result, fail};
use crate::io::files;
use crate::p5::desk::{Lesson, Rules};
use crate::p5::faults::{Place, Thrown};
use crate::p5::host::Host;
use crate::p5::layer::SharedLayer;
use crate::p5::report::{Control, Outline};
use crate::p5::{assets, html};
use crate::sketch::{AskedExport, Saved, ScriptRequest, Traits};

const MOST_PRINTED: usize = 10_000;
const LONGEST_PRINTED: usize = 100_000;
/// In one frame.
const MOST_SAVES: usize = 16;
const MOST_LOADED: usize = 10_000;
/// No other ending is ever given to what a script saves.
const TEXT_ENDINGS: [&str; 7] = ["txt", "json", "csv", "tsv", "xml", "svg", "gcode"];

/// Returns its number.
pub fn keep<T>(loaded: &mut Vec<T>, one: T) -> Result<f64> {
    if loaded.len() == MOST_LOADED {
        fail!("this sketch loads too often: the limit is {MOST_LOADED} sounds, and as many fonts");
    }
    loaded.push(one);
    Ok((loaded.len() - 1) as f64)
}

fn save(host: &Host, name: &str, saved: Saved) -> Result<()> {
    host.desk.may_go_on()?;
    if let Saved::File(bytes, _) = &saved {
        host.desk.charge(bytes.len() / 64)?;
    }
    let requests = &mut host.report.borrow_mut().requests;
    if requests.iter().filter(|request| matches!(request, ScriptRequest::Save(..))).count() < MOST_SAVES {
        requests.push(ScriptRequest::Save(name.into(), saved));
    }
    Ok(())
}

fn xml(node: roxmltree::Node<'_, '_>, depth: usize) -> Result<serde_json::Value> {
    if depth > 200 {
        fail!("this XML is nested too deeply: the limit is 200");
    }
    let attributes: serde_json::Map<_, _> =
        node.attributes().map(|one| (one.name().into(), one.value().into())).collect();
    let part = |child: roxmltree::Node<'_, '_>| {
        if child.is_element() { xml(child, depth + 1) } else { Ok(child.text().into()) }
    };
    let parts = node.children().filter(|child| child.is_element() || child.is_text()).map(part);
    Ok(json!({ "name": node.tag_name().name(), "attributes": attributes, "parts": parts.collect::<Result<Vec<_>>>()? }))
}

pub const FUNCTIONS: &[Function] = bindings!(
    fn use_degrees(host: &Host, is_on: bool) {
        host.desk.in_degrees.set(is_on);
    }
    /// The probe of an old take ends here, so whatever the script goes on to do cannot fail it.
    fn outline(host: &Host, canvas: &SharedLayer, controls: Json<Vec<Control>>, description: &str) -> Result<()> {
        let (canvas, description) = (canvas.borrow(), description.chars().take(300).collect());
        let outline = Outline { canvas: canvas.size, density: canvas.density(), controls: controls.0, description };
        host.report.borrow_mut().outline = Some(outline);
        if host.desk.rules == Rules::Old { host.desk.learn(Lesson::Outline) } else { Ok(()) }
    }
    fn start_again_as_second_version(host: &Host) -> Result<()> {
        host.desk.learn(Lesson::IsSecondVersion)
    }
    fn listen_to_keys(host: &Host) {
        host.program().listens_to_keys.store(true, Relaxed);
    }
    fn end_frame(host: &Host, frame_count: f64, goes_on: bool) {
        let mut report = host.report.borrow_mut();
        (report.frame_count, report.goes_on) = (frame_count as u64, goes_on);
    }
    fn print(host: &Host, line: &str) -> Result<()> {
        if host.report.borrow().printed.len() < MOST_PRINTED {
            let line = line.chars().take(LONGEST_PRINTED).collect::<String>();
            host.desk.charge(line.len() / 10)?;
            host.report.borrow_mut().printed.push(line);
        }
        Ok(())
    }
    fn warn(host: &Host, warning: &str) {
        host.desk.warn(&warning.chars().filter(|letter| !letter.is_control()).take(400).collect::<String>());
    }
    /// Says whether the script may go on.
    fn survive(host: &Host, thrown: Json<Thrown>) -> bool {
        let may_go_on = host.desk.fatal.borrow().is_none();
        if may_go_on {
            host.survive(&thrown.0);
        }
        may_go_on
    }
    /// The script's file and line in a stack, what that line says, and the same as far as the call.
    fn place_in(host: &Host, stack: &str) -> serde_json::Value {
        let Some(place) = Place::in_stack(stack) else { return json!(["", "", ""]) };
        let code = place.code(host.program());
        json!([place.to_string(), place.excerpt(&code), place.up_to_call(&code)])
    }
    fn readouts(host: &Host, readouts: Json<Vec<(String, String)>>) {
        host.report.borrow_mut().readouts = Some(readouts.0);
    }
    fn traits(host: &Host, traits: Json<Vec<(String, String)>>) {
        host.report.borrow_mut().traits = Some(Traits::of(&traits.0));
    }
    fn read_text(host: &Host, address: &str) -> Result<String> {
        Ok(files::text(assets::data(&host.program().bundle, address)?.bytes()).into())
    }
    fn read_bytes(host: &Host, address: &str) -> Result<Vec<u8>> {
        Ok(assets::data(&host.program().bundle, address)?.bytes().into())
    }
    fn decode_text(_host: &Host, bytes: &[u8]) -> String {
        files::text(bytes).into()
    }
    fn encode_text(_host: &Host, text: &str) -> Vec<u8> {
        text.into()
    }
    fn parse_xml(_host: &Host, text: &str) -> Result<serde_json::Value> {
        let options = roxmltree::ParsingOptions { allow_dtd: true, nodes_limit: 1_000_000, ..Default::default() };
        xml(roxmltree::Document::parse_with_options(text, options).context(|| "this XML is broken")?.root_element(), 0)
    }
    fn parse_html(_host: &Host, text: &str) -> serde_json::Value {
        json!(html::elements(text))
    }
    fn save_export(host: &Host, name: &str, asked: Json<AskedExport>) -> Result<()> {
        save(host, name, Saved::Export(asked.0))
    }
    fn save_text(host: &Host, name: &str, text: &str) -> Result<()> {
        let ending = TEXT_ENDINGS.into_iter().find(|&known| known == files::ending(name.as_ref())).unwrap_or("txt");
        save(host, name, Saved::File(text.into(), ending))
    }
    fn save_picture(host: &Host, name: &str, picture: &SharedLayer) -> Result<()> {
        save(host, name, Saved::File(picture.borrow_mut().as_png()?, "png"))
    }
);
