//! The table of all that a script can ask of Rust: each name, its arguments, and what it calls.
//!
//! A name is the function's here, as JavaScript would spell it. Those of layers that begin with `_` are for `js/` alone.

mod colors;
mod context;
mod maths;
mod pictures;
mod shapes;
mod sound;
mod style;
mod system;
mod text;
mod value;
mod walkers;

pub use self::maths::{MATHS, STANDARD};
pub use self::value::{Answer, Argument, Kind, Reply, Value};
use super::desk::Desk;
use super::host::Host;
use super::layer::Layer;
use crate::error::Result;

pub struct Binding<Body> {
    spelling: &'static str,
    params: &'static [Param],
    body: Body,
}

pub struct Param {
    name: &'static str,
    kind: Kind,
    is_needed: bool,
}

/// Of a canvas, a buffer or an image.
pub type Method = Binding<fn(&mut Layer, &[Value]) -> Result<Reply>>;
pub type Function = Binding<fn(&Host, &[Value]) -> Result<Reply>>;

pub const METHODS: &[&[Method]] =
    &[colors::METHODS, context::METHODS, pictures::METHODS, shapes::METHODS, style::METHODS, text::METHODS];
/// `js/types.d.ts` has them as `Host`.
pub const FUNCTIONS: &[&[Function]] =
    &[pictures::FUNCTIONS, sound::FUNCTIONS, system::FUNCTIONS, text::FUNCTIONS, walkers::FUNCTIONS];

/// Makes a table of functions, each of which takes a layer or the host and then [`Argument`]s.
macro_rules! bindings {
    ($($(#[$meta:meta])* fn $name:ident($on:ident: $receiver:ty $(, $param:ident: $kind:ty)* $(,)?) $(-> $answer:ty)? $body:block)*) => {
        &[$($crate::p5::bindings::Binding {
            spelling: stringify!($name),
            params: &[$($crate::p5::bindings::Param {
                name: stringify!($param),
                kind: <$kind as $crate::p5::bindings::Argument>::KIND,
                is_needed: <$kind as $crate::p5::bindings::Argument>::IS_NEEDED,
            }),*],
            body: |on: $receiver, _values: &[$crate::p5::bindings::Value]| {
                $(#[$meta])*
                #[allow(clippy::too_many_arguments, reason = "they are p5's")]
                fn $name($on: $receiver $(, $param: $kind)*) $(-> $answer)? $body
                // A parameter may have the function's name.
                let (function, mut _rest) = ($name, _values);
                $(let $param = $crate::p5::bindings::Argument::read(_rest)?; _rest = _rest.get(1..).unwrap_or_default();)*
                $crate::p5::bindings::Answer::reply(function(on $(, $param)*))
            },
        }),*]
    };
}
use bindings;

impl<Body> Binding<Body> {
    pub fn name(&self) -> String {
        let (mark, words) = self.spelling.split_at(usize::from(self.spelling.starts_with('_')));
        let capitalised = |word: &str| word[..1].to_uppercase() + &word[1..];
        let mut words = words.split('_');
        format!("{mark}{}{}", words.next().unwrap_or_default(), words.map(capitalised).collect::<String>())
    }

    #[cfg(any(target_family = "wasm", test))]
    pub fn kinds(&self) -> Vec<Kind> {
        self.params.iter().map(|param| param.kind).collect()
    }

    /// How the engine is to read an argument, unless it has no use.
    #[inline]
    pub fn kind(&self, index: usize) -> Option<Kind> {
        let rest = || self.params.last().filter(|last| last.kind == Kind::Rest);
        self.params.get(index).or_else(rest).map(|param| param.kind)
    }
}

impl Function {
    #[inline]
    pub fn call(&self, host: &Host, values: &[Value]) -> Result<Reply> {
        (self.body)(host, values)
    }
}

impl Method {
    #[inline]
    pub fn call(&self, layer: &mut Layer, values: &[Value]) -> Result<Reply> {
        let is_sound = |value: &Value| matches!(value, Value::Number(number) if !number.is_nan());
        let is_short = self.params.get(values.len()).is_some_and(|next| next.is_needed);
        if is_short || !values.iter().all(is_sound) {
            self.check(&layer.desk, values);
        }
        (self.body)(layer, values)
    }

    /// A browser draws nothing for these slips, and says nothing.
    fn check(&self, desk: &Desk, values: &[Value]) {
        if self.spelling.starts_with('_') {
            return;
        }
        for (index, Param { name, kind, is_needed }) in self.params.iter().enumerate() {
            let slip = match (values.get(index), kind) {
                // It stands for the numbers after it too.
                (Some(Value::Vector(_) | Value::List(_)), Kind::Place) => return,
                (None, _) if *is_needed => "missing".into(),
                (Some(Value::Missing), _) if *is_needed => "undefined".into(),
                (Some(value), Kind::Number | Kind::Place) if value.maybe().is_some_and(f64::is_nan) => {
                    value.described()
                }
                _ => continue,
            };
            return desk.warn(&format!("`{}` needs `{name}`, which is {slip}", self.name()));
        }
    }
}
