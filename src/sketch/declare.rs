//! Declaring parameters: once, for the slider, the flag, the take, the range check and the help.

use std::ops::RangeInclusive;

use super::asset::{Asset, FileKind};
use super::param::{Given, Kind, Param, Value};

/// Declares a sketch's parameters as a struct. A field's doc comment is its help.
///
/// ```
/// use wanderbook::prelude::*;
///
/// params! {
///     pub struct Settings {
///         /// Steps a second.
///         speed: f64 = number(60.0, 0.0..=6000.0).slider(0.0..=600.0),
///         /// How many walk.
///         walkers: usize = number(10, 1..=1000).restarts(),
///         /// The colours.
///         palette: Palette = choice(Palette::Ink),
///         voice: Voice = group(),
///     }
/// }
/// ```
#[macro_export]
macro_rules! params {
    (
        $(#[$meta:meta])*
        $visibility:vis struct $name:ident {
            $($(#[doc = $help:literal])* $field_visibility:vis $field:ident: $kind:ty = $declared:expr),* $(,)?
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone)]
        $visibility struct $name {
            $($(#[doc = $help])* $field_visibility $field: $kind,)*
        }

        impl $crate::Params for $name {
            fn declare(_all: &mut $crate::internals::Declarations) {
                $($crate::Declared::<$kind>::add($declared, stringify!($field), concat!($($help),*), _all);)*
            }

            fn read(_values: &mut $crate::internals::Values<'_>) -> ::std::option::Option<Self> {
                Some(Self { $($field: $crate::Declared::<$kind>::read($declared, _values)?,)* })
            }
        }
    };
}

/// Declares an enum that can be a parameter, with the name that users type for each variant.
///
/// ```
/// wanderbook::choices! {
///     pub enum Edge { Wrap = "wrap", Bounce = "bounce" }
/// }
/// ```
#[macro_export]
macro_rules! choices {
    (
        $(#[$meta:meta])*
        $visibility:vis enum $name:ident { $($(#[$variant_meta:meta])* $variant:ident = $word:literal),+ $(,)? }
    ) => {
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        $visibility enum $name { $($(#[$variant_meta])* $variant,)+ }

        impl $crate::Choice for $name {
            const ALL: &[Self] = &[$(Self::$variant),+];
            const NAMES: &[&str] = &[$($word),+];

            fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }
        }
    };
}

/// A struct of parameters. Only [`params!`](crate::params) implements it.
pub trait Params: Clone + Send + 'static {
    #[doc(hidden)]
    fn declare(all: &mut Declarations);
    #[doc(hidden)]
    fn read(values: &mut Values<'_>) -> Option<Self>;
}

/// An enum whose variants have names. Only [`choices!`](crate::choices) implements it.
pub trait Choice: Copy + 'static {
    /// Every variant.
    const ALL: &[Self];
    /// Their names, in the same order.
    const NAMES: &[&str];

    /// This variant's name.
    fn name(self) -> &'static str;

    /// The variant with this name, in any letter case.
    fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|variant| variant.name().eq_ignore_ascii_case(name))
    }
}

/// Where [`Params::declare`] puts the parameters.
#[derive(Default)]
pub struct Declarations(pub(crate) Vec<Param>);

/// Where [`Params::read`] gets their values, in the same order.
pub struct Values<'a>(pub(crate) std::slice::Iter<'a, Value>);

/// The range and default of a field of type `T` in [`params!`](crate::params).
#[must_use]
pub struct Declared<T> {
    params: Vec<Param>,
    read: fn(&mut Values<'_>) -> Option<T>,
}

impl<T> Declared<T> {
    fn one(kind: Kind, default: Given, read: fn(&mut Values<'_>) -> Option<T>) -> Self {
        Self { params: vec![Param { name: "", help: "", kind, default, restarts: false }], read }
    }

    /// Changing this parameter starts the sketch over, on clean paper.
    pub fn restarts(mut self) -> Self {
        self.params.iter_mut().for_each(|param| param.restarts = true);
        self
    }

    /// Gives one parameter of a [`group`] another default, written as on the command line.
    pub fn with(mut self, name: &str, default: &str) -> Self {
        for param in self.params.iter_mut().filter(|param| param.name == name) {
            param.default = Given::Text(default.into());
        }
        self
    }

    #[doc(hidden)]
    pub fn add(self, name: &'static str, help: &'static str, all: &mut Declarations) {
        let named =
            |param: Param| if param.name.is_empty() { Param { name, help: help.trim(), ..param } } else { param };
        all.0.extend(self.params.into_iter().map(named));
    }

    #[doc(hidden)]
    pub fn read(self, values: &mut Values<'_>) -> Option<T> {
        (self.read)(values)
    }
}

impl<T: Number> Declared<T> {
    /// The slider covers only this part of the range. The rest can be typed.
    pub fn slider(mut self, part: RangeInclusive<T>) -> Self {
        if let Kind::Number { slider, .. } = &mut self.params[0].kind {
            *slider = part.start().to_real()..=part.end().to_real();
        }
        self
    }

    /// The slider gives as much room to 1–10 as to 10–100.
    pub fn logarithmic(mut self) -> Self {
        if let Kind::Number { logarithmic, .. } = &mut self.params[0].kind {
            *logarithmic = true;
        }
        self
    }
}

/// The types that [`number`] works for.
pub trait Number: Copy {
    const WHOLE: bool;
    fn to_real(self) -> f64;
    fn from_real(real: f64) -> Self;
}

macro_rules! numbers {
    ($($kind:ty: $whole:literal),*) => {$(
        impl Number for $kind {
            const WHOLE: bool = $whole;
            fn to_real(self) -> f64 {
                self as f64
            }
            fn from_real(real: f64) -> Self {
                real as Self
            }
        }
    )*};
}
numbers!(f64: false, i32: true, u32: true, usize: true);

/// A number within `range`, shown as a slider. It may be an `f64`, `i32`, `u32` or `usize`.
pub fn number<T: Number>(default: T, range: RangeInclusive<T>) -> Declared<T> {
    let range = range.start().to_real()..=range.end().to_real();
    let kind = Kind::Number { whole: T::WHOLE, slider: range.clone(), range, logarithmic: false };
    Declared::one(kind, Given::Number(default.to_real()), |values| match values.0.next()? {
        Value::Number(number) => Some(T::from_real(*number)),
        _ => None,
    })
}

/// On or off.
pub fn toggle(default: bool) -> Declared<bool> {
    Declared::one(Kind::Toggle, Given::Toggle(default), |values| Some(values.0.next()? == &Value::Toggle(true)))
}

/// One variant of an enum declared with [`choices!`](crate::choices).
pub fn choice<T: Choice>(default: T) -> Declared<T> {
    Declared::one(Kind::Choice(T::NAMES), Given::Text(default.name().into()), |values| {
        T::named(&values.0.next()?.to_string())
    })
}

/// A short text.
pub fn text(default: &str) -> Declared<String> {
    Declared::one(Kind::Text, Given::Text(default.into()), |values| Some(values.0.next()?.to_string()))
}

/// A [`Sound`](crate::Sound) or a [`Map`](crate::grid::Map): built in by name, or the user's own file.
///
/// The file is read and checked before the first frame, and the take keeps a copy of it.
pub fn file<T: Asset>(default: &str) -> Declared<T> {
    Declared::one(Kind::File(FileKind::of::<T>()), Given::Text(default.into()), |values| match values.0.next()? {
        Value::File(file) => file.content.downcast_ref().cloned(),
        _ => None,
    })
}

/// All the parameters of another [`params!`](crate::params) struct, such as [`Voice`](crate::Voice).
pub fn group<T: Params>() -> Declared<T> {
    let mut all = Declarations::default();
    T::declare(&mut all);
    Declared { params: all.0, read: T::read }
}
