//! The table of bindings as WebAssembly's exports. `web/engine/calls.js` makes a function of each.
//!
//! A call that has only numbers passes them at once, and any other pushes its arguments first. Either returns its
//! number, or else `NaN`, and the reply is then asked for.

use std::cell::RefCell;
use std::mem::ManuallyDrop;
use std::rc::Rc;
use std::sync::LazyLock;

use serde_json::json;
use wasm_bindgen::prelude::*;

use super::{Live, collect_garbage};
use crate::error::{Error, Fault, Result};
use crate::math::point;
use crate::p5::bindings::{self, Function, Method, Reply, Value};
use crate::p5::host::{Handle, Host};
use crate::p5::libraries::Library;
use crate::p5::modules;
use crate::params::Choice;

thread_local! {
    static CALLS: RefCell<Calls> = const { RefCell::new(Calls { live: None, values: Vec::new(), reply: Ok(Reply::This) }) };
}

struct Calls {
    /// The run whose frame is under way.
    live: Option<Rc<Live>>,
    values: Vec<Value>,
    reply: Result<Reply>,
}

enum Entry {
    Function(&'static Function),
    Method(&'static Method),
}

/// Each with the object that it goes in.
static TABLE: LazyLock<Vec<(&str, Entry)>> = LazyLock::new(|| {
    let groups = [("standard", bindings::STANDARD), ("maths", &[bindings::MATHS]), ("host", bindings::FUNCTIONS)];
    let mut table = Vec::new();
    for (group, functions) in groups {
        table.extend(functions.iter().copied().flatten().map(|function| (group, Entry::Function(function))));
    }
    table.extend(bindings::METHODS.iter().copied().flatten().map(|method| ("layer", Entry::Method(method))));
    table
});

/// What [`take_reply`] will give.
#[wasm_bindgen]
pub enum Replied {
    This,
    Plain,
    Item,
    /// These are asked for one by one, which is quicker than making a typed array.
    Numbers,
    Bytes,
    Json,
    /// Its handle, and how many bytes it has.
    Layer,
    /// A handle for them.
    Methods,
    Failure,
    Refusal,
    /// These two are to be seen to first.
    Marks,
    Warnings,
}

pub fn serving<T>(live: &Rc<Live>, work: impl FnOnce() -> T) -> T {
    CALLS.with_borrow_mut(|calls| calls.live = Some(Rc::clone(live)));
    let done = work();
    CALLS.with_borrow_mut(|calls| (calls.live, calls.values) = (None, Vec::new()));
    done
}

fn out_of_turn() -> Error {
    Error::new("a sketch can run only during its frames")
}

fn with_host<T>(work: impl FnOnce(&Host) -> Result<T>) -> std::result::Result<T, JsError> {
    let live = CALLS.with_borrow(|calls| calls.live.clone()).ok_or_else(out_of_turn)?;
    Ok(work(&live.host)?)
}

impl Calls {
    #[inline]
    fn call(&mut self, layer: f64, index: usize, values: &[Value]) -> f64 {
        let reply = match (&self.live, TABLE.get(index)) {
            (Some(live), Some((_, Entry::Function(function)))) => function.call(&live.host, values),
            (Some(live), Some((_, Entry::Method(method))))
                if let Some(layer) = live.host.layer(Handle(layer as u64)) =>
            {
                method.call(&mut layer.borrow_mut(), values)
            }
            _ => Err(out_of_turn()),
        };
        match reply {
            Ok(Reply::Number(number)) if !number.is_nan() && !self.has_warnings() => number,
            Err(_) if self.has_made_room() => self.call_again(layer, index, values),
            reply => {
                self.reply = reply;
                f64::NAN
            }
        }
    }

    #[cold]
    fn call_again(&mut self, layer: f64, index: usize, values: &[Value]) -> f64 {
        self.call(layer, index, values)
    }

    #[cold]
    fn has_made_room(&self) -> bool {
        let Some(live) = self.live.as_ref().filter(|live| live.desk().wants_room.take()) else { return false };
        let before = live.desk().live_pixels.get();
        collect_garbage();
        live.desk().live_pixels.get() < before
    }

    #[inline]
    fn has_warnings(&self) -> bool {
        self.live.as_ref().is_some_and(|live| !live.desk().warnings.borrow().is_empty())
    }
}

/// Each binding's group, name and kinds of argument, in the order of their indices.
#[wasm_bindgen(js_name = bindingTable)]
pub fn binding_table() -> String {
    let described = |(group, entry): &(&str, Entry)| match entry {
        Entry::Function(own) => json!({ "group": group, "name": own.name(), "kinds": own.kinds() }),
        Entry::Method(own) => json!({ "group": group, "name": own.name(), "kinds": own.kinds() }),
    };
    json!(TABLE.iter().map(described).collect::<Vec<_>>()).to_string()
}

#[wasm_bindgen(js_name = callWithNumbers)]
#[expect(clippy::too_many_arguments, reason = "a list would have to be copied")]
pub fn call_with_numbers(
    layer: f64,
    index: usize,
    count: usize,
    a: f64,
    b: f64,
    c: f64,
    d: f64,
    e: f64,
    f: f64,
) -> f64 {
    // Numbers own nothing.
    let values = ManuallyDrop::new([a, b, c, d, e, f].map(Value::Number));
    CALLS.with_borrow_mut(|calls| calls.call(layer, index, &values[..count.min(values.len())]))
}

/// With the last so many. Reading an argument may run a script's getter, which may make a call of its own.
#[wasm_bindgen(js_name = callWithPushed)]
pub fn call_with_pushed(layer: f64, index: usize, count: usize) -> f64 {
    CALLS.with_borrow_mut(|calls| {
        let mut values = std::mem::take(&mut calls.values);
        let first = values.len().saturating_sub(count);
        let number = calls.call(layer, index, &values[first..]);
        values.truncate(first);
        calls.values = values;
        number
    })
}

/// A sketch may ask for these two at every pixel, and the table would take longer than they do.
#[wasm_bindgen]
pub fn sine(radians: f64) -> f64 {
    libm::sin(radians)
}

#[wasm_bindgen]
pub fn cosine(radians: f64) -> f64 {
    libm::cos(radians)
}

fn push(value: Value) {
    CALLS.with_borrow_mut(|calls| calls.values.push(value));
}

#[wasm_bindgen(js_name = pushNumber)]
pub fn push_number(number: f64) {
    push(Value::Number(number));
}

#[wasm_bindgen(js_name = pushText)]
pub fn push_text(text: String) {
    push(Value::Text(text));
}

#[wasm_bindgen(js_name = pushFlag)]
pub fn push_flag(flag: bool) {
    push(Value::Flag(flag));
}

#[wasm_bindgen(js_name = pushBytes)]
pub fn push_bytes(bytes: Vec<u8>) {
    push(Value::Bytes(bytes));
}

#[wasm_bindgen(js_name = pushNothing)]
pub fn push_nothing(is_null: bool) {
    push(if is_null { Value::Null } else { Value::Missing });
}

#[wasm_bindgen(js_name = pushColor)]
pub fn push_color(red: f64, green: f64, blue: f64, alpha: f64) {
    push(Value::Color([red, green, blue, alpha]));
}

#[wasm_bindgen(js_name = pushVector)]
pub fn push_vector(x: f64, y: f64) {
    push(Value::Vector(point(x, y)));
}

/// Of a list, for `Kind::NumberOrList`.
#[wasm_bindgen(js_name = pushLength)]
pub fn push_length(length: f64) {
    push(Value::List(vec![Value::Number(length)]));
}

/// Makes one object of the last so many, which are as `js/values.js` describes it.
#[wasm_bindgen(js_name = gatherParts)]
pub fn gather_parts(count: usize) {
    CALLS.with_borrow_mut(|Calls { live, values, .. }| {
        let parts = values.split_off(values.len().saturating_sub(count));
        values.push(Value::of_parts(parts, |handle| live.as_ref()?.host.layer(handle)));
    });
}

/// The last was to be a number, and makes none.
#[wasm_bindgen(js_name = markAsNoNumber)]
pub fn mark_as_no_number() {
    CALLS.with_borrow_mut(|calls| {
        if let Some(last) = calls.values.last_mut() {
            *last = Value::Other(last.described(), f64::NAN);
        }
    });
}

#[wasm_bindgen]
pub fn replied() -> Replied {
    CALLS.with_borrow(|calls| match &calls.reply {
        _ if calls.has_warnings() => Replied::Warnings,
        _ if calls.live.as_ref().is_some_and(|live| !live.waiting.marks.borrow().is_empty()) => Replied::Marks,
        Ok(Reply::This) => Replied::This,
        Ok(Reply::Number(_) | Reply::Text(_)) => Replied::Plain,
        Ok(Reply::Item(_)) => Replied::Item,
        Ok(Reply::Numbers(_)) => Replied::Numbers,
        Ok(Reply::Bytes(_)) => Replied::Bytes,
        Ok(Reply::Json(_)) => Replied::Json,
        Ok(Reply::Layer(_)) => Replied::Layer,
        Ok(Reply::Methods(_)) => Replied::Methods,
        Err(error) if error.fault == Fault::Usage => Replied::Refusal,
        Err(_) => Replied::Failure,
    })
}

fn with_numbers<T>(read: impl FnOnce(&[f64]) -> T) -> T {
    CALLS.with_borrow(|calls| read(if let Ok(Reply::Numbers(numbers)) = &calls.reply { numbers } else { &[] }))
}

#[wasm_bindgen(js_name = replyLength)]
pub fn reply_length() -> usize {
    with_numbers(<[f64]>::len)
}

#[wasm_bindgen(js_name = replyNumber)]
pub fn reply_number(place: usize) -> f64 {
    with_numbers(|numbers| numbers.get(place).copied().unwrap_or(f64::NAN))
}

#[wasm_bindgen(js_name = takeReply)]
pub fn take_reply() -> std::result::Result<JsValue, JsError> {
    Ok(match CALLS.with_borrow_mut(|calls| std::mem::replace(&mut calls.reply, Ok(Reply::This))) {
        Ok(Reply::This | Reply::Numbers(_)) => JsValue::UNDEFINED,
        Ok(Reply::Number(number)) => number.into(),
        Ok(Reply::Item(index)) => index.into(),
        Ok(Reply::Text(text)) => text.into(),
        Ok(Reply::Bytes(bytes)) => bytes.into(),
        Ok(Reply::Json(json)) => json.to_string().into(),
        Ok(Reply::Layer(layer)) => {
            let bytes = 4.0 * layer.size.area() as f64 * layer.density() * layer.density();
            with_host(|host| Ok(vec![host.keep(Rc::new(RefCell::new(*layer))).0 as f64, bytes]))?.into()
        }
        Ok(Reply::Methods(layer)) => with_host(|host| Ok(host.keep(layer).0 as f64))?.into(),
        Err(error) => error.to_string().into(),
    })
}

#[wasm_bindgen(js_name = placeWarnings)]
pub fn place_warnings(stack: &str) -> std::result::Result<(), JsError> {
    with_host(|host| {
        host.place_warnings(stack);
        Ok(())
    })
}

/// Whether the frame has taken too long, or must end for another reason.
#[wasm_bindgen(js_name = mustStop)]
pub fn must_stop() -> bool {
    CALLS.with_borrow(|calls| calls.live.as_ref().is_none_or(|live| live.desk().may_go_on().is_err()))
}

#[wasm_bindgen(js_name = standIn)]
pub fn stand_in(library: &str) -> std::result::Result<(), JsError> {
    with_host(|host| {
        Library::named(library).into_iter().for_each(|library| host.stand_in(library));
        Ok(())
    })
}

/// The module that `name` means in the module `from`.
#[wasm_bindgen(js_name = findModule)]
pub fn find_module(from: &str, name: &str) -> std::result::Result<String, JsError> {
    with_host(|host| host.find_module(from, name))
}

#[wasm_bindgen(js_name = readModule)]
pub fn read_module(name: &str) -> std::result::Result<String, JsError> {
    with_host(|host| host.program().bundle.code(name))
}

/// `None` for a sketch's own file.
#[wasm_bindgen(js_name = scriptAsModule)]
pub fn script_as_module(name: &str, script: &str) -> Option<String> {
    modules::as_module(name, script)
}
