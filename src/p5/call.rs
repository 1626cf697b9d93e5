//! A call from a script into Rust: its arguments, as JavaScript would coerce them, and its reply.

use std::cell::RefCell;
use std::rc::Rc;

use rquickjs::function::{IntoJsFunc, ParamRequirement, Params};
use rquickjs::{ArrayBuffer, Coerced, Ctx, Exception, FromJs, Function, IntoJs, Object, Value};
use serde::de::DeserializeOwned;

use super::faults;
use super::host::Host;
use super::layer::Layer;
use crate::error::{Context, Error, Result, fail};
use crate::math::{Point, point};

pub type SharedLayer = Rc<RefCell<Layer>>;

pub struct Call<'a, 'js> {
    params: Params<'a, 'js>,
    pub host: &'a Rc<Host>,
}

pub enum Reply {
    /// What the function was called on, so that calls can be chained.
    This,
    Number(f64),
    /// Of the first argument, which is a list.
    Item(u32),
    Text(String),
    Numbers(Vec<f64>),
    Bytes(Vec<u8>),
    Json(serde_json::Value),
    /// A script holds a layer as a function that owns it.
    Layer(SharedLayer),
    /// The drawing functions of one.
    Methods(SharedLayer),
}

impl From<()> for Reply {
    fn from((): ()) -> Self {
        Self::This
    }
}

impl From<f64> for Reply {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

/// Anything that a script can call.
struct Native<F>(Rc<Host>, F);

impl<'js, F: Fn(&Call<'_, 'js>) -> Result<Reply>> IntoJsFunc<'js, ()> for Native<F> {
    fn param_requirements() -> ParamRequirement {
        ParamRequirement::any()
    }

    #[inline]
    fn call<'a>(&self, params: Params<'a, 'js>) -> rquickjs::Result<Value<'js>> {
        let call = Call { params, host: &self.0 };
        match self.1(&call) {
            Ok(reply) => call.reply(reply),
            Err(error) => Err(Exception::throw_message(call.ctx(), &error.to_string())),
        }
    }
}

pub fn function<'js>(
    ctx: &Ctx<'js>,
    host: &Rc<Host>,
    body: impl Fn(&Call<'_, 'js>) -> Result<Reply> + 'js,
) -> rquickjs::Result<Function<'js>> {
    Function::new(ctx.clone(), Native(Rc::clone(host), body))
}

/// A `valueOf` that throws, or a symbol, counts as no value at all.
fn coerced<'js, T>(value: Value<'js>) -> Option<T>
where
    Coerced<T>: FromJs<'js>,
{
    let ctx = value.ctx().clone();
    Coerced::from_js(&ctx, value).map(|coerced| coerced.0).map_err(|_| ctx.catch()).ok()
}

#[inline]
pub fn to_number(value: Value<'_>) -> f64 {
    value.as_number().or_else(|| coerced(value)).unwrap_or(f64::NAN)
}

pub fn to_text(value: Value<'_>) -> String {
    let ctx = value.ctx().clone();
    // Half of a surrogate pair is not UTF-8.
    let mended = |text: rquickjs::String<'_>| -> Option<String> {
        let mend: Function = text
            .ctx()
            .globals()
            .get::<_, Object>("String")
            .ok()?
            .get::<_, Object>("prototype")
            .ok()?
            .get("toWellFormed")
            .ok()?;
        mend.call((rquickjs::function::This(text),)).ok()
    };
    let text: Option<rquickjs::String> = coerced(value);
    text.and_then(|text| text.to_string().ok().or_else(|| mended(text))).unwrap_or_else(|| {
        ctx.catch();
        String::new()
    })
}

/// A property, or an item, unless it is undefined.
pub fn member<'js>(of: &Value<'js>, key: impl rquickjs::IntoAtom<'js>) -> Option<Value<'js>> {
    of.as_object()?.get::<_, Value>(key).map_err(|_| of.ctx().catch()).ok().filter(|value| !value.is_undefined())
}

impl<'js> Call<'_, 'js> {
    pub fn ctx(&self) -> &Ctx<'js> {
        self.params.ctx()
    }

    #[inline]
    pub fn count(&self) -> usize {
        self.params.len()
    }

    /// Unless it is undefined.
    #[inline]
    pub fn value(&self, index: usize) -> Option<Value<'js>> {
        self.params.arg(index).filter(|value| !value.is_undefined())
    }

    #[inline]
    pub fn maybe(&self, index: usize) -> Option<f64> {
        self.value(index).map(to_number)
    }

    #[inline]
    pub fn number(&self, index: usize) -> f64 {
        self.maybe(index).unwrap_or(f64::NAN)
    }

    #[inline]
    pub fn point(&self, index: usize) -> Point {
        point(self.number(index), self.number(index + 1))
    }

    /// Two numbers, or a vector.
    #[inline]
    pub fn place(&self) -> Point {
        match self.value(0).filter(Value::is_object) {
            Some(vector) => {
                let [x, y] = ["x", "y"].map(|axis| member(&vector, axis).map_or(f64::NAN, to_number));
                point(x, y)
            }
            None => self.point(0),
        }
    }

    pub fn text(&self, index: usize) -> String {
        self.value(index).map(to_text).unwrap_or_default()
    }

    pub fn is_true(&self, index: usize) -> bool {
        self.value(index).and_then(coerced).unwrap_or(false)
    }

    /// An argument that our own JavaScript has written as JSON.
    pub fn json<T: DeserializeOwned>(&self, index: usize) -> Result<T> {
        serde_json::from_str(&self.text(index)).context(|| "a value is not of the kind that is needed here")
    }

    /// An image, a graphics buffer or a canvas.
    pub fn layer(&self, index: usize) -> Result<SharedLayer> {
        let owner = self.value(index).and_then(|picture| member(&picture, "_layer")).and_then(Value::into_function);
        self.host.passed.take();
        if owner.is_some_and(|owner| owner.call::<_, ()>(()).is_err()) {
            self.ctx().catch();
        }
        let Some(layer) = self.host.passed.take() else {
            let found = self.value(index).map_or("undefined", |value| value.type_name());
            fail!("a picture is needed here, and this is {found}; was it loaded in `preload`?")
        };
        Ok(layer)
    }

    /// Each warning is given once, with the script's line.
    pub fn warn(&self, warning: &str) {
        self.host.warn(warning, || faults::here(self.ctx()));
    }

    fn reply(&self, reply: Reply) -> rquickjs::Result<Value<'js>> {
        let ctx = self.ctx();
        match reply {
            Reply::This => Ok(self.params.this()),
            Reply::Number(number) => Ok(Value::new_number(ctx.clone(), number)),
            Reply::Item(index) => self.value(0).and_then(|list| member(&list, index)).into_js(ctx),
            Reply::Text(text) => text.into_js(ctx),
            Reply::Numbers(numbers) => numbers.into_js(ctx),
            Reply::Bytes(bytes) => ArrayBuffer::new_copy(ctx.clone(), bytes)?.into_js(ctx),
            Reply::Json(json) => ctx.json_parse(json.to_string()),
            Reply::Layer(layer) => {
                let pass = move |call: &Call| {
                    call.host.passed.set(Some(Rc::clone(&layer)));
                    Ok(Reply::This)
                };
                function(ctx, self.host, pass)?.into_js(ctx)
            }
            Reply::Methods(layer) => {
                let methods = Object::new(ctx.clone())?;
                for &(name, method) in super::layer::METHODS.iter().copied().flatten() {
                    let layer = Rc::clone(&layer);
                    methods.set(name, function(ctx, self.host, move |call| method(&mut *borrow(&layer)?, call))?)?;
                }
                methods.into_js(ctx)
            }
        }
    }
}

/// It is in use only if an argument's own `valueOf` or getter draws.
#[inline]
pub fn borrow(layer: &SharedLayer) -> Result<std::cell::RefMut<'_, Layer>> {
    layer.try_borrow_mut().map_err(|_| Error::new("a canvas cannot be drawn on while its arguments are being read"))
}
