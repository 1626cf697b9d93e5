//! What passes between a script and Rust, whichever engine runs it.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::{Context, Result, excerpt, fail};
use crate::math::{Point, point};
use crate::p5::color::Rgba;
use crate::p5::host::Handle;
use crate::p5::layer::{Layer, SharedLayer};

/// How an engine reads an argument. Whatever the kind, one that is undefined is [`Value::Missing`].
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Kind {
    /// As JavaScript would make a number of it. If that gives none, it is read as `Any`, so that a warning can name it.
    Number,
    /// The same, but that a list gives its length, as the only item of a list.
    NumberOrList,
    Text,
    Flag,
    /// From a `Uint8Array`.
    Bytes,
    /// As it is, or for an object as `js/values.js` describes it.
    Any,
    /// The same, where a vector may stand for two numbers.
    Place,
    /// The same, for this and all that follow.
    Rest,
}

pub enum Value {
    Missing,
    Null,
    Number(f64),
    Flag(bool),
    Text(String),
    Bytes(Vec<u8>),
    Color(Rgba),
    Vector(Point),
    /// Its first few items.
    List(Vec<Value>),
    Layer(SharedLayer),
    Font(usize),
    /// What it is, and what number it makes.
    Other(String, f64),
}

impl Value {
    /// From what `js/values.js` says of an object: what it is, and then its parts.
    pub fn of_parts(mut parts: Vec<Self>, layer: impl Fn(Handle) -> Option<SharedLayer>) -> Self {
        let number = |index: usize| parts.get(index).map_or(f64::NAN, Self::number);
        let Some(Self::Text(what)) = parts.first() else { return Self::Other("an object".into(), f64::NAN) };
        match what.as_str() {
            "color" => Self::Color([1, 2, 3, 4].map(number)),
            "vector" => Self::Vector(point(number(1), number(2))),
            "layer" => layer(Handle(number(1) as u64)).map_or(Self::Null, Self::Layer),
            "font" => Self::Font(number(1) as usize),
            "list" => Self::List(parts.split_off(1)),
            other => Self::Other(other.into(), number(1)),
        }
    }

    #[inline]
    pub fn number(&self) -> f64 {
        match self {
            Self::Number(number) | Self::Other(_, number) => *number,
            Self::Null => 0.0,
            Self::Flag(flag) => f64::from(*flag),
            Self::Text(text) => match text.trim() {
                "" => 0.0,
                text if let Some(digits) = text.strip_prefix("0x") => {
                    u32::from_str_radix(digits, 16).map_or(f64::NAN, f64::from)
                }
                text => text.parse().unwrap_or(f64::NAN),
            },
            Self::List(items) if items.len() < 2 => items.first().map_or(0.0, Self::number),
            _ => f64::NAN,
        }
    }

    /// Unless it is undefined.
    #[inline]
    pub fn maybe(&self) -> Option<f64> {
        (!matches!(self, Self::Missing)).then(|| self.number())
    }

    /// A vector, or else the first of two numbers.
    #[inline]
    pub fn with_y(&self, y: f64) -> Point {
        if let Self::Vector(at) = self { *at } else { point(self.number(), y) }
    }

    pub fn described(&self) -> String {
        match self {
            Self::Missing => "undefined".into(),
            Self::Null => "null".into(),
            Self::Number(number) => number.to_string(),
            Self::Flag(flag) => flag.to_string(),
            Self::Text(text) => format!("the text \"{}\"", excerpt(text)),
            Self::Bytes(_) | Self::List(_) => "a list".into(),
            Self::Color(_) => "a colour".into(),
            Self::Vector(_) => "a vector".into(),
            Self::Layer(_) => "a picture".into(),
            Self::Font(_) => "a font".into(),
            Self::Other(what, _) => excerpt(what),
        }
    }
}

/// What a binding's parameter can be.
pub trait Argument<'a>: Sized {
    const KIND: Kind;
    const IS_NEEDED: bool = true;

    /// From the values that start with its own.
    fn read(values: &'a [Value]) -> Result<Self>;
}

impl Argument<'_> for f64 {
    const KIND: Kind = Kind::Number;

    #[inline]
    fn read(values: &[Value]) -> Result<Self> {
        Ok(values.first().map_or(f64::NAN, Value::number))
    }
}

impl Argument<'_> for bool {
    const KIND: Kind = Kind::Flag;
    const IS_NEEDED: bool = false;

    fn read(values: &[Value]) -> Result<Self> {
        Ok(matches!(values, [Value::Flag(true), ..]))
    }
}

impl<'a> Argument<'a> for &'a str {
    const KIND: Kind = Kind::Text;

    fn read(values: &'a [Value]) -> Result<Self> {
        Ok(if let [Value::Text(text), ..] = values { text } else { "" })
    }
}

impl<'a> Argument<'a> for &'a [u8] {
    const KIND: Kind = Kind::Bytes;

    fn read(values: &'a [Value]) -> Result<Self> {
        Ok(if let [Value::Bytes(bytes), ..] = values { bytes } else { &[] })
    }
}

impl<'a> Argument<'a> for &'a Value {
    const KIND: Kind = Kind::Any;

    #[inline]
    fn read(values: &'a [Value]) -> Result<Self> {
        Ok(values.first().unwrap_or(&Value::Missing))
    }
}

impl<'a> Argument<'a> for &'a [Value] {
    const KIND: Kind = Kind::Rest;
    const IS_NEEDED: bool = false;

    #[inline]
    fn read(values: &'a [Value]) -> Result<Self> {
        Ok(values)
    }
}

impl<'a> Argument<'a> for &'a SharedLayer {
    const KIND: Kind = Kind::Any;
    const IS_NEEDED: bool = false;

    fn read(values: &'a [Value]) -> Result<Self> {
        match <&Value>::read(values)? {
            Value::Layer(layer) => Ok(layer),
            Value::Missing => fail!("a picture is needed here, and this is undefined; was it loaded first?"),
            other => fail!("a picture is needed here, and this is {}", other.described()),
        }
    }
}

impl<'a, T: Argument<'a>> Argument<'a> for Option<T> {
    const KIND: Kind = T::KIND;
    const IS_NEEDED: bool = false;

    #[inline]
    fn read(values: &'a [Value]) -> Result<Self> {
        if matches!(values, [] | [Value::Missing, ..]) { Ok(None) } else { T::read(values).map(Some) }
    }
}

/// A number, or a vector or a list that stands for it and for those after it.
pub struct Place<'a>(pub &'a Value);

impl<'a> Argument<'a> for Place<'a> {
    const KIND: Kind = Kind::Place;

    #[inline]
    fn read(values: &'a [Value]) -> Result<Self> {
        Argument::read(values).map(Self)
    }
}

/// What `random` chooses below, or among.
pub enum Bound {
    Number(f64),
    Length(f64),
}

impl Argument<'_> for Bound {
    const KIND: Kind = Kind::NumberOrList;

    #[inline]
    fn read(values: &[Value]) -> Result<Self> {
        f64::read(values).map(if matches!(values, [Value::List(_), ..]) { Self::Length } else { Self::Number })
    }
}

/// What our own JavaScript has written as JSON.
pub struct Json<T>(pub T);

impl<T: DeserializeOwned> Argument<'_> for Json<T> {
    const KIND: Kind = Kind::Text;

    fn read(values: &[Value]) -> Result<Self> {
        serde_json::from_str(<&str>::read(values)?)
            .map(Self)
            .context(|| "a value is not of the kind that is needed here")
    }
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
    /// A new one. The script gets something with a `handle`, and the layer lives for as long as that does.
    Layer(Box<Layer>),
    /// Each of [`METHODS`](super::METHODS), for this one.
    Methods(SharedLayer),
}

/// What a binding can return.
pub trait Answer {
    fn reply(self) -> Result<Reply>;
}

macro_rules! answers {
    ($($kind:ty: $make:expr),* $(,)?) => {
        $(impl Answer for $kind {
            #[inline]
            fn reply(self) -> Result<Reply> {
                Ok($make(self))
            }
        })*
    };
}

answers! {
    (): |()| Reply::This,
    Reply: std::convert::identity,
    f64: Reply::Number,
    bool: |flag: bool| Reply::Json(flag.into()),
    String: Reply::Text,
    &str: |text: &str| Reply::Text(text.into()),
    Vec<f64>: Reply::Numbers,
    [f64; 4]: |numbers: [f64; 4]| Reply::Numbers(numbers.into()),
    Vec<u8>: Reply::Bytes,
    serde_json::Value: Reply::Json,
    Layer: |layer: Layer| Reply::Layer(layer.into()),
}

impl<T: Answer> Answer for Result<T> {
    #[inline]
    fn reply(self) -> Result<Reply> {
        self?.reply()
    }
}

/// p5's settings give their value when they are given none.
impl<T: Answer> Answer for Option<T> {
    #[inline]
    fn reply(self) -> Result<Reply> {
        self.map_or(Ok(Reply::This), T::reply)
    }
}
