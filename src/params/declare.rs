//! Declaring parameters: once, for the slider, the flag, the take, the range check and the help.

use std::ops::RangeInclusive;

use super::Choice;
use super::asset::{Asset, FileKind};
use super::param::{Given, Kind, Param, PlotFact, Value};
use crate::error::{Error, Result, fail, unknown};
use crate::math::{Bounds, Point};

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

pub(crate) use params;

/// A struct of parameters. Only [`params!`](crate::params) implements it.
pub trait Params: Clone + Send + 'static {
    #[doc(hidden)]
    fn declare(all: &mut Declarations);
    #[doc(hidden)]
    fn read(values: &mut Values<'_>) -> Option<Self>;
}

/// Where [`Params::declare`] puts the parameters.
#[derive(Default)]
pub struct Declarations {
    params: Vec<Param>,
    /// The first slip in a declaration. `params!` has no way to report it, so it waits for start-up.
    slip: Option<Error>,
    /// The heading that the next parameter comes under.
    section: Option<String>,
}

impl Declarations {
    /// The parameters of `T`, unless they could not be told apart in a take.
    pub(crate) fn of<T: Params>() -> Result<Vec<Param>> {
        let Self { mut params, slip, .. } = group::<T>().declarations;
        slip.map_or(Ok(()), Err)?;
        for (index, Param { name, .. }) in params.iter().enumerate() {
            if params[..index].iter().any(|earlier| earlier.name.eq_ignore_ascii_case(name)) {
                fail!(
                    "two parameters are named `{name}`; give one of their groups a prefix: group().prefix(\"other\")"
                );
            }
        }
        let names: Vec<String> = params.iter().map(|param| param.name.clone()).collect();
        let stray = params
            .iter_mut()
            .flat_map(|param| param.showing.conditions())
            .find(|condition| !names.contains(&condition.name));
        stray.map_or(Ok(()), |condition| {
            Err(Error::new(format!("in a condition: {}", unknown("parameter", &condition.name, &names))))
        })?;
        Ok(params)
    }
}

/// Where [`Params::read`] gets their values, in the same order.
pub struct Values<'a>(pub(crate) std::slice::Iter<'a, Value>);

/// The range and default of a field of type `T` in [`params!`](crate::params).
#[must_use]
pub struct Declared<T> {
    declarations: Declarations,
    prefix: String,
    pub(super) section: Option<String>,
    read: fn(&mut Values<'_>) -> Option<T>,
}

impl<T> Declared<T> {
    pub(crate) fn one(kind: Kind, default: Given, read: fn(&mut Values<'_>) -> Option<T>) -> Self {
        Self {
            declarations: Declarations { params: vec![Param::new(kind, default)], ..Declarations::default() },
            prefix: String::new(),
            section: None,
            read,
        }
    }

    pub(super) fn each(mut self, change: impl FnMut(&mut Param)) -> Self {
        self.declarations.params.iter_mut().for_each(change);
        self
    }

    /// Changing this parameter starts the sketch over, on clean paper.
    pub fn restarts(self) -> Self {
        self.each(|param| param.restarts = true)
    }

    /// For a parameter that came after format 1: the value, written as on the command line, that gives a take of that
    /// format the moves it always had.
    pub fn in_format_1(self, value: &str) -> Self {
        self.each(|param| param.in_format_1 = Some(Given::Text(value.into())))
    }

    /// For a parameter that is new, or has a new default: the value, written as on the command line, that a take which
    /// does not list it has. Takes that were made before then stay as they were.
    pub fn formerly(self, value: &str) -> Self {
        self.each(|param| param.formerly = Some(Given::Text(value.into())))
    }

    pub(crate) fn in_plot(self, fact: PlotFact) -> Self {
        self.each(|param| param.in_plot = Some(fact))
    }

    /// Gives one parameter of a [`group`] another default, written as on the command line.
    ///
    /// `name` has no [`prefix`](Self::prefix). A name that the group lacks stops the program at start-up.
    pub fn with(mut self, name: &str, default: &str) -> Self {
        let Declarations { params, slip, .. } = &mut self.declarations;
        match params.iter_mut().find(|param| param.name == name) {
            Some(param) => param.default = Given::Text(default.into()),
            None => {
                let error = unknown("parameter", name, params.iter().map(|param| &param.name));
                slip.get_or_insert(Error::new(format!("in .with({name:?}, {default:?}): {error}")));
            }
        }
        self
    }

    /// Puts `prefix` and `_` before the names in a [`group`], so that a sketch can have two of one type.
    ///
    /// ```
    /// use wanderbook::prelude::*;
    ///
    /// params! {
    ///     pub struct Duet {
    ///         lead: Voice = group(),                                     // sound, scale, volume
    ///         bass: Voice = group().prefix("bass").with("sound", "wood"), // bass_sound, bass_scale, bass_volume
    ///     }
    /// }
    /// ```
    pub fn prefix(self, prefix: &str) -> Self {
        Self { prefix: format!("{prefix}_"), ..self }
    }

    #[doc(hidden)]
    pub fn add(self, field: &'static str, help: &'static str, all: &mut Declarations) {
        let own: Vec<String> = self.declarations.params.iter().map(|param| param.name.clone()).collect();
        all.section = self.section.or(all.section.take());
        for mut param in self.declarations.params {
            param.showing.section = param.showing.section.or(all.section.clone());
            let inner = param.showing.conditions().filter(|condition| own.contains(&condition.name));
            inner.for_each(|condition| condition.name.insert_str(0, &self.prefix));
            param.label = param.label.map(|label| self.prefix.replace('_', " ") + &label);
            if param.name.is_empty() {
                (param.name, param.help) = (field.trim_start_matches("r#").into(), help.trim().into());
            }
            param.name.insert_str(0, &self.prefix);
            all.params.push(param);
        }
        all.slip = all.slip.take().or(self.declarations.slip);
    }

    #[doc(hidden)]
    pub fn read(self, values: &mut Values<'_>) -> Option<T> {
        (self.read)(values)
    }
}

impl<T: Number> Declared<T> {
    /// The slider covers only this part of the range. The rest can be typed.
    pub fn slider(mut self, part: RangeInclusive<T>) -> Self {
        if let Kind::Number { slider, .. } = &mut self.declarations.params[0].kind {
            *slider = part.start().to_real()..=part.end().to_real();
        }
        self
    }

    /// The slider gives as much room to 1–10 as to 10–100.
    pub fn logarithmic(mut self) -> Self {
        if let Kind::Number { logarithmic, .. } = &mut self.declarations.params[0].kind {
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

/// A [`Point`] within some bounds. It is written `x,y` on the command line, and `[x, y]` in a take.
///
/// ```
/// use wanderbook::{color, place, prelude::*};
///
/// params! {
///     pub struct Settings {
///         wind: Point = place(point(0.2, 0.0), Bounds::around(point(0.0, 0.0), point(2.0, 2.0))),
///         ink: Color = color(Color::hex(0xf2aa4c)),
///     }
/// }
/// ```
pub fn place(default: Point, within: Bounds) -> Declared<Point> {
    Declared::one(Kind::Place(within), Given::Text(Value::Place(default).to_string()), |values| {
        match values.0.next()? {
            Value::Place(at) => Some(*at),
            _ => None,
        }
    })
}

/// On or off.
pub fn toggle(default: bool) -> Declared<bool> {
    Declared::one(Kind::Toggle, Given::Toggle(default), |values| Some(values.0.next()? == &Value::Toggle(true)))
}

/// One variant of an enum declared with [`choices!`](crate::choices), or a [`Palette`](crate::Palette).
pub fn choice<T: Choice>(default: T) -> Declared<T> {
    default.declared()
}

pub(super) fn one_of<T: Choice>(default: T) -> Declared<T> {
    Declared::one(
        Kind::Choice(T::NAMES.iter().map(|&name| name.into()).collect()),
        Given::Text(default.name().into()),
        |values| T::named(&values.0.next()?.to_string()),
    )
}

/// A short text.
pub fn text(default: &str) -> Declared<String> {
    Declared::one(Kind::Text, Given::Text(default.into()), |values| Some(values.0.next()?.to_string()))
}

/// A [`Sound`](crate::Sound), a [`Picture`](crate::Picture), a [`Font`](crate::Font) or a [`Map`](crate::grid::Map): built
/// in by name, or the user's own file.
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
    Declared { declarations: all, prefix: String::new(), section: None, read: T::read }
}
