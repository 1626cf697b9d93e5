//! How the panel shows a parameter: what it is called, where it stands, and when it applies.

use super::{Declared, Param, Value};

/// That another parameter has one of some values, or none of them.
#[derive(Debug, Clone)]
pub struct Condition {
    pub name: String,
    values: Vec<String>,
    is_among: bool,
}

#[derive(Debug, Clone, Default)]
pub struct Showing {
    pub section: Option<String>,
    /// It applies if in each of these lists one condition holds.
    pub rules: Vec<Vec<Condition>>,
    /// Help in place of its own.
    pub helps: Vec<(Condition, String)>,
}

impl Condition {
    fn new(name: &str, values: &[&str], is_among: bool) -> Self {
        Self { name: name.into(), values: values.iter().map(|&value| value.into()).collect(), is_among }
    }

    fn holds(&self, params: &[Param], values: &[Value]) -> bool {
        let other = params.iter().zip(values).find(|(param, _)| param.name == self.name);
        other.is_none_or(|(_, value)| self.values.contains(&value.to_string()) == self.is_among)
    }
}

impl Showing {
    pub fn conditions(&mut self) -> impl Iterator<Item = &mut Condition> {
        self.rules.iter_mut().flatten().chain(self.helps.iter_mut().map(|(condition, _)| condition))
    }
}

impl Param {
    pub fn title(&self) -> String {
        self.label.clone().unwrap_or_else(|| self.name.replace('_', " "))
    }

    /// Whether it makes any difference while all the sketch's `params` have these `values`.
    pub fn applies(&self, params: &[Param], values: &[Value]) -> bool {
        self.showing.rules.iter().all(|rule| rule.iter().any(|condition| condition.holds(params, values)))
    }

    pub fn help_for(&self, params: &[Param], values: &[Value]) -> &str {
        self.showing
            .helps
            .iter()
            .find(|(condition, _)| condition.holds(params, values))
            .map_or(&self.help, |(_, help)| help)
    }
}

/// How it is shown in the panel. None of these changes a take.
///
/// ```
/// use wanderbook::prelude::*;
///
/// params! {
///     pub struct Settings {
///         windy: bool = toggle(false).section("weather"),
///         gust: f64 = number(1.0, 0.0..=9.0).label("strength of gusts").when("windy", &["true"]),
///     }
/// }
/// ```
impl<T> Declared<T> {
    /// What the panel calls it, if not by its name.
    pub fn label(self, label: &str) -> Self {
        self.each(|param| param.label = Some(label.into()))
    }

    /// Puts it, and the parameters after it, under a heading that folds. A [`group`](crate::group) may have its own.
    pub fn section(mut self, title: &str) -> Self {
        self.section = Some(title.into());
        self
    }

    /// Shows it only while the parameter `name` has one of these values, written as on the command line.
    pub fn when(self, name: &str, values: &[&str]) -> Self {
        self.each(|param| param.showing.rules.push(vec![Condition::new(name, values, true)]))
    }

    /// The same while it has none of them.
    pub fn unless(self, name: &str, values: &[&str]) -> Self {
        self.each(|param| param.showing.rules.push(vec![Condition::new(name, values, false)]))
    }

    /// Makes the last two conditions alternatives: `.when(…).unless(…).either()`.
    pub fn either(self) -> Self {
        self.each(|param| {
            let rules = &mut param.showing.rules;
            let both = rules.split_off(rules.len().saturating_sub(2)).concat();
            rules.extend((!both.is_empty()).then_some(both));
        })
    }

    /// Other help, for while the parameter `name` has this value.
    pub fn help_when(self, name: &str, value: &str, help: &str) -> Self {
        self.each(|param| param.showing.helps.push((Condition::new(name, &[value], true), help.into())))
    }
}
