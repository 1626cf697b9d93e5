//! The few things that a panel is made of.

use std::ops::RangeInclusive;
use std::path::Path;

use serde::Serialize;

use crate::error::{Error, Result, excerpt, without_flags};
use crate::math::clusters::Rgb;
use crate::session::gallery::Subject;
use crate::session::messages::{Command, Field, News, Refusal};

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Row {
    /// It tells the row from its neighbours, while they come and go.
    pub key: String,
    /// Without one, the controls have the panel's whole width.
    pub label: Option<String>,
    /// What `-p` calls the parameter, if the label says otherwise.
    pub param_name: Option<String>,
    pub help: String,
    pub lines: Vec<Vec<Control>>,
    /// Why what was last entered in it would not do.
    pub trouble: Option<String>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Control {
    /// What a screen reader calls it. No two on a line have the same.
    pub name: String,
    /// If it is empty, the row's help serves.
    pub help: String,
    /// Whether it takes the room that the others on its line leave.
    pub is_wide: bool,
    pub widget: Widget,
    /// What was typed in it and would not do. It is left there to be mended.
    pub refused: Option<String>,
}

/// One that has a `field` answers a change with `Command::Enter`.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Widget {
    Words(Words),
    /// One with no deed cannot be pressed.
    Button {
        text: String,
        emphasis: Emphasis,
        deed: Option<Deed>,
    },
    /// Its text counts once the user leaves it or presses Enter. Enter then also gives the command `on_enter`.
    Text {
        field: Field,
        text: String,
        hint: String,
        on_enter: Option<Command>,
    },
    /// Dragging it by one point changes it by `speed`.
    Number {
        field: Field,
        number: f64,
        range: [f64; 2],
        is_whole: bool,
        speed: f64,
    },
    /// It stands at one of the stops from 0 to `last_stop`, and enters that stop's number.
    Slider {
        field: Field,
        stop: u32,
        last_stop: u32,
        value_text: String,
    },
    /// `text` says what is chosen, which may be none of the items.
    Menu {
        field: Field,
        text: String,
        look: MenuLook,
        items: Vec<MenuItem>,
    },
    /// It enters `true` or `false`.
    Toggle {
        field: Field,
        is_on: bool,
        text: String,
    },
    /// `color` is `#rrggbb`, or `#rrggbbaa` if it may have an opacity.
    Color {
        field: Field,
        color: String,
        has_opacity: bool,
    },
    Progress {
        text: String,
        share: f64,
    },
    Bars {
        title: String,
        bars: Vec<Bar>,
    },
    /// Each point is a height from 0 to 1.
    Curves {
        title: String,
        curves: Vec<Vec<f32>>,
    },
    /// Colours round the rim, clockwise from the right, and an arrow whose length is at most 1.
    Wheel {
        colors: Vec<Rgb>,
        arrow: [f64; 2],
    },
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Words {
    pub text: String,
    pub emphasis: Emphasis,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Emphasis {
    Plain,
    Quiet,
    Accent,
    Alarm,
}

/// What a button does. All but the first are things that only a front end can do.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Deed {
    Command {
        command: Command,
    },
    /// The file's path is entered in the field, or without one it is opened. With no endings, any file will do.
    PickFile {
        field: Option<Field>,
        #[cfg_attr(test, ts(as = "Vec<String>"))]
        endings: &'static [&'static str],
    },
    /// Records from the microphone, for the parameter with this index.
    Listen {
        index: usize,
    },
    CopyText {
        text: String,
    },
    CopyLink,
    Download,
    DownloadStarred,
    Gallery,
    Help,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum MenuLook {
    List,
    /// Its items have pictures, for a front end that can draw them.
    Cards,
    /// Only a little wave shows until it is opened.
    Wave,
    /// The same, but lit.
    LitWave,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct MenuItem {
    pub text: String,
    /// What choosing it enters.
    pub value: String,
    /// Why it cannot be chosen just now.
    pub obstacle: Option<&'static str>,
    /// A palette's, to be shown beside its name.
    #[serde(skip)]
    pub colors: Vec<Rgb>,
    #[serde(skip)]
    pub picture: Option<Subject>,
}

/// Heights are from 0 to 1.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Bar {
    pub name: String,
    pub seen: f32,
    pub expected: f32,
    /// The two as figures, if there is room for them.
    pub figures: Option<[String; 2]>,
}

impl Row {
    pub fn new(label: &str, help: &str, controls: Vec<Control>) -> Self {
        Self { label: Some(label.into()), help: help.into(), ..Self::wide(label, controls) }
    }

    /// A row with no label.
    pub fn wide(key: &str, controls: Vec<Control>) -> Self {
        Self {
            key: key.into(),
            label: None,
            param_name: None,
            help: String::new(),
            lines: vec![controls],
            trouble: None,
        }
    }

    /// It is none of this row's business unless it has the field.
    pub fn show(&mut self, Refusal { field, text, error }: &Refusal) {
        for control in self.lines.iter_mut().flatten().filter(|control| control.widget.field() == Some(*field)) {
            self.trouble = Some(without_flags(&error.to_string()));
            control.refused = Some(text.clone());
        }
    }
}

impl Widget {
    fn field(&self) -> Option<Field> {
        match *self {
            Self::Text { field, .. }
            | Self::Number { field, .. }
            | Self::Slider { field, .. }
            | Self::Menu { field, .. }
            | Self::Toggle { field, .. }
            | Self::Color { field, .. } => Some(field),
            Self::Button { deed: Some(Deed::PickFile { field, .. }), .. } => field,
            Self::Button { deed: Some(Deed::Command { command: Command::Enter { field, .. } }), .. } => Some(field),
            _ => None,
        }
    }
}

impl Control {
    pub fn new(name: &str, widget: Widget) -> Self {
        Self { name: name.into(), help: String::new(), is_wide: false, widget, refused: None }
    }

    pub fn words(name: &str, text: impl Into<String>, emphasis: Emphasis) -> Self {
        Self::new(name, Widget::Words(Words { text: text.into(), emphasis }))
    }

    /// A quiet word beside a control, such as its unit.
    pub fn note(text: &str) -> Self {
        Self::words(text, text, Emphasis::Quiet)
    }

    pub fn button(text: &str, deed: impl Into<Option<Deed>>) -> Self {
        Self::strong_button(text, Emphasis::Plain, deed)
    }

    pub fn strong_button(text: &str, emphasis: Emphasis, deed: impl Into<Option<Deed>>) -> Self {
        Self::new(text, Widget::Button { text: text.into(), emphasis, deed: deed.into() })
    }

    pub fn text(name: &str, field: Field, text: impl ToString, hint: &str) -> Self {
        Self::new(name, Widget::Text { field, text: text.to_string(), hint: hint.into(), on_enter: None }).wide()
    }

    /// A drag of about 300 points goes across the `usual` numbers.
    pub fn number(name: &str, field: Field, number: f64, numbers: &Numbers) -> Self {
        let Numbers { range, usual, is_whole } = numbers;
        let (range, speed) = ([*range.start(), *range.end()], (usual.end() - usual.start()) / 300.0);
        Self::new(name, Widget::Number { field, number: five_figures(number), range, is_whole: *is_whole, speed })
    }

    pub fn menu(name: &str, field: Field, text: impl ToString, look: MenuLook, items: Vec<MenuItem>) -> Self {
        let menu = Self::new(name, Widget::Menu { field, text: text.to_string(), look, items });
        Self { is_wide: matches!(look, MenuLook::List | MenuLook::Cards), ..menu }
    }

    /// A menu whose items enter their own text.
    pub fn list<S: AsRef<str>>(name: &str, field: Field, text: &str, items: impl IntoIterator<Item = S>) -> Self {
        let items = items.into_iter().map(|item| MenuItem::new(item.as_ref(), item.as_ref()));
        Self::menu(name, field, text, MenuLook::List, items.collect())
    }

    pub fn toggle(name: &str, field: Field, is_on: bool, text: &str) -> Self {
        Self::new(name, Widget::Toggle { field, is_on, text: text.into() })
    }

    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: help.into(), ..self }
    }

    pub fn wide(self) -> Self {
        Self { is_wide: true, ..self }
    }
}

impl Deed {
    pub fn of(command: Command) -> Self {
        Self::Command { command }
    }
}

impl MenuItem {
    pub fn new(text: impl ToString, value: impl ToString) -> Self {
        Self { text: text.to_string(), value: value.to_string(), obstacle: None, colors: Vec::new(), picture: None }
    }
}

/// What a field for a number takes.
pub struct Numbers {
    pub range: RangeInclusive<f64>,
    pub usual: RangeInclusive<f64>,
    pub is_whole: bool,
}

impl Numbers {
    pub const fn within(range: RangeInclusive<f64>) -> Self {
        Self { usual: *range.start()..=*range.end(), range, is_whole: false }
    }

    pub fn read(&self, text: &str) -> Result<f64> {
        let suits = |number: &f64| self.range.contains(number) && (!self.is_whole || number.fract() == 0.0);
        text.trim().parse().ok().filter(suits).ok_or_else(|| {
            let (kind, least, most) = (if self.is_whole { "whole " } else { "" }, self.range.start(), self.range.end());
            Error::usage(format!("give a {kind}number from {least} to {most}, not `{}`", excerpt(text)))
        })
    }
}

/// As many as fit in a field, with at most four after the point. A larger number keeps all that are before it.
pub fn five_figures(number: f64) -> f64 {
    let parts = 10_f64.powi(4 - number.abs().log10().clamp(0.0, 4.0) as i32);
    (number * parts).round() / parts + 0.0
}

impl From<&News> for Words {
    fn from(news: &News) -> Self {
        let (text, emphasis) = match news {
            News::Note(note) => (note.clone(), Emphasis::Plain),
            News::Saved(path) => {
                let name = path.file_name().unwrap_or_default();
                let folder = path.parent().and_then(Path::file_name).map(|folder| format!(" in {}/", folder.display()));
                (format!("saved {}{}", name.display(), folder.unwrap_or_default()), Emphasis::Plain)
            }
            News::Unchanged(_) => ("that take is as it was".into(), Emphasis::Quiet),
            News::Trouble(error) => (error.to_string(), Emphasis::Alarm),
        };
        Self { text: without_flags(&text), emphasis }
    }
}
