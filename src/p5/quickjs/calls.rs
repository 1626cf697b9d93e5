//! The table of bindings as QuickJS's functions, and their arguments and replies as its values.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use base64::prelude::{BASE64_STANDARD, Engine};
use rquickjs::function::{IntoJsFunc, ParamRequirement, Params, This};
use rquickjs::{ArrayBuffer, Coerced, Ctx, Exception, FromJs, Function, IntoJs, Object};

use crate::error::{Error, Fault, Result};
use crate::p5::bindings::{self, Binding, Kind, Reply, Value};
use crate::p5::host::{Handle, Host};
use crate::p5::layer::SharedLayer;

type JsValue<'js> = rquickjs::Value<'js>;

/// Leaves them in a global, which `js/host.js` takes away.
pub fn install(ctx: &Ctx<'_>, host: &Rc<Host>) -> rquickjs::Result<()> {
    let fill = |object: &Object<'_>, tables: &[&'static [bindings::Function]]| {
        let mut all = tables.iter().copied().flatten();
        all.try_for_each(|binding| add(object, host, binding, |binding, host, values| binding.call(host, values)))
    };
    let (all, maths) = (Object::new(ctx.clone())?, Object::new(ctx.clone())?);
    fill(&ctx.globals().get("Math")?, bindings::STANDARD)?;
    fill(&maths, &[bindings::MATHS])?;
    fill(&all, bindings::FUNCTIONS)?;
    all.set("maths", maths)?;
    all.set("facts", ctx.json_parse(host.plan.facts().to_string())?)?;
    ctx.globals().set("wanderbookHost", all)
}

fn add<Body>(
    object: &Object<'_>,
    host: &Rc<Host>,
    binding: &'static Binding<Body>,
    call: impl Fn(&Binding<Body>, &Host, &[Value]) -> Result<Reply> + 'static,
) -> rquickjs::Result<()> {
    let native = Native { host: Rc::clone(host), binding, call, spare: Cell::default() };
    object.set(binding.name(), Function::new(object.ctx().clone(), native)?)
}

struct Native<Body: 'static, Call> {
    host: Rc<Host>,
    binding: &'static Binding<Body>,
    call: Call,
    /// Room for the arguments, so that a call allocates nothing.
    spare: Cell<Vec<Value>>,
}

impl<'js, Body, Call: Fn(&Binding<Body>, &Host, &[Value]) -> Result<Reply>> IntoJsFunc<'js, ()> for Native<Body, Call> {
    fn param_requirements() -> ParamRequirement {
        ParamRequirement::any()
    }

    #[inline]
    fn call<'a>(&self, params: Params<'a, 'js>) -> rquickjs::Result<JsValue<'js>> {
        let (Self { host, binding, .. }, mut values) = (self, self.spare.take());
        for index in 0..params.len() {
            let (Some(kind), Some(given)) = (binding.kind(index), params.arg(index)) else { break };
            values.push(read(host, given, kind));
        }
        let mut outcome = (self.call)(binding, host, &values);
        if outcome.is_err() && host.desk.wants_room.take() {
            params.ctx().run_gc();
            outcome = (self.call)(binding, host, &values);
        }
        values.clear();
        self.spare.set(values);
        if !host.desk.warnings.borrow().is_empty() {
            host.place_warnings(&Exception::from_message(params.ctx().clone(), "")?.stack().unwrap_or_default());
        }
        outcome.map_or_else(|error| Err(throw(params.ctx(), &error)), |reply| give(host, &params, reply))
    }
}

pub fn throw(ctx: &Ctx<'_>, error: &Error) -> rquickjs::Error {
    let made = Exception::from_message(ctx.clone(), &error.to_string());
    let marked = made.and_then(|own| own.prop("isRefusal", error.fault == Fault::Usage).map(|()| own));
    marked.map_or_else(|failure| failure, Exception::throw)
}

/// A `valueOf` that throws, or a symbol, counts as no value at all.
fn coerced<'js, T>(value: JsValue<'js>) -> Option<T>
where
    Coerced<T>: FromJs<'js>,
{
    let ctx = value.ctx().clone();
    Coerced::from_js(&ctx, value).map(|coerced| coerced.0).map_err(|_| ctx.catch()).ok()
}

/// What one of the language's own methods makes of a value.
fn converted(value: JsValue<'_>, class: &str, method: &str) -> Option<String> {
    let ctx = value.ctx().clone();
    let call = || {
        let methods: Object = ctx.globals().get::<_, Object>(class)?.get("prototype")?;
        methods.get::<_, Function>(method)?.call((This(value),))
    };
    call().map_err(|_: rquickjs::Error| ctx.catch()).ok()
}

pub fn to_text(value: JsValue<'_>) -> String {
    let text: Option<rquickjs::String> = coerced(value);
    // Half of a surrogate pair is not UTF-8.
    text.and_then(|text| text.to_string().ok().or_else(|| converted(text.into(), "String", "toWellFormed")))
        .unwrap_or_default()
}

#[inline]
fn read(host: &Host, given: JsValue<'_>, kind: Kind) -> Value {
    match (given.as_number(), kind) {
        (Some(number), Kind::Number | Kind::NumberOrList | Kind::Any | Kind::Place | Kind::Rest) => {
            Value::Number(number)
        }
        _ => read_slowly(host, given, kind),
    }
}

fn read_slowly(host: &Host, given: JsValue<'_>, kind: Kind) -> Value {
    match kind {
        _ if given.is_undefined() => Value::Missing,
        Kind::NumberOrList if let Some(list) = given.as_array() => {
            Value::List(vec![Value::Number(list.as_object().get("length").unwrap_or(0.0))])
        }
        Kind::Number | Kind::NumberOrList => {
            let number = coerced(given.clone()).filter(|number: &f64| !number.is_nan());
            number.map_or_else(|| Value::Other(as_it_is(host, given).described(), f64::NAN), Value::Number)
        }
        Kind::Text => Value::Text(to_text(given)),
        Kind::Flag => Value::Flag(coerced(given).unwrap_or(false)),
        // There is no safe way to borrow its bytes, and this is the quickest way round.
        Kind::Bytes => {
            let text = converted(given, "Uint8Array", "toBase64").unwrap_or_default();
            Value::Bytes(BASE64_STANDARD.decode(text).unwrap_or_default())
        }
        Kind::Any | Kind::Place | Kind::Rest => as_it_is(host, given),
    }
}

fn primitive(given: JsValue<'_>) -> Value {
    match (given.as_number(), given.as_bool()) {
        (Some(number), _) => Value::Number(number),
        (_, Some(flag)) => Value::Flag(flag),
        _ if given.is_string() => Value::Text(to_text(given)),
        _ if given.is_null() => Value::Null,
        _ if given.is_undefined() => Value::Missing,
        _ => Value::Other(format!("a {}", given.type_name()), f64::NAN),
    }
}

fn as_it_is(host: &Host, given: JsValue<'_>) -> Value {
    if !given.is_object() {
        return primitive(given);
    }
    let ctx = given.ctx().clone();
    // The only function that the context keeps is `plain`, of `js/values.js`.
    let plain = ctx.userdata::<Function>().map(|plain| plain.clone());
    let parts = plain.and_then(|plain| plain.call::<_, Vec<JsValue>>((given,)).map_err(|_| ctx.catch()).ok());
    Value::of_parts(parts.unwrap_or_default().into_iter().map(primitive).collect(), |handle| host.layer(handle))
}

/// Lets go of a layer once the script has.
struct Owner(Rc<Host>, Handle);

impl Drop for Owner {
    fn drop(&mut self) {
        self.0.let_go(self.1);
    }
}

#[inline]
fn give<'js>(host: &Rc<Host>, params: &Params<'_, 'js>, reply: Reply) -> rquickjs::Result<JsValue<'js>> {
    let ctx = params.ctx();
    match reply {
        Reply::This => Ok(params.this()),
        Reply::Number(number) => Ok(JsValue::new_number(ctx.clone(), number)),
        Reply::Item(index) => params
            .arg(0)
            .and_then(JsValue::into_object)
            .map(|list| list.get::<_, JsValue>(index))
            .transpose()?
            .into_js(ctx),
        Reply::Text(text) => text.into_js(ctx),
        Reply::Numbers(numbers) => numbers.into_js(ctx),
        Reply::Bytes(bytes) => ArrayBuffer::new_copy(ctx.clone(), bytes)?.into_js(ctx),
        Reply::Json(json) => ctx.json_parse(json.to_string()),
        Reply::Layer(layer) => {
            let handle = host.keep(Rc::new(RefCell::new(*layer)));
            let owner = Owner(Rc::clone(host), handle);
            let keeper = Function::new(ctx.clone(), move || _ = &owner)?;
            keeper.set("handle", handle.0 as f64)?;
            keeper.into_js(ctx)
        }
        Reply::Methods(layer) => methods(ctx, host, &layer)?.into_js(ctx),
    }
}

fn methods<'js>(ctx: &Ctx<'js>, host: &Rc<Host>, layer: &SharedLayer) -> rquickjs::Result<Object<'js>> {
    let methods = Object::new(ctx.clone())?;
    for method in bindings::METHODS.iter().copied().flatten() {
        let layer = Rc::clone(layer);
        add(&methods, host, method, move |method, _, values| method.call(&mut layer.borrow_mut(), values))?;
    }
    Ok(methods)
}
