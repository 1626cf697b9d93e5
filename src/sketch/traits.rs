//! What sets one seed's piece apart from another's.

use crate::error::excerpt;

const MOST_TRAITS: usize = 64;
const MOST_SHOWN: usize = 8;
/// In letters.
const LONGEST: usize = 1000;

/// A piece's traits, such as its palette or how crowded it is. They show under its picture on the wall of seeds and on a
/// sheet, and go to a `.csv` export. A trait with a few possible values is the most use, since the wall filters by them.
///
/// ```
/// let mut traits = wanderbook::Traits::default();
/// traits.put("palette", "ember");
/// traits.put("arms", 5);
/// assert_eq!(traits.get("arms"), Some("5"));
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Traits(pub(crate) Vec<(String, String)>);

impl Traits {
    /// Adds a trait, or gives it another value. A piece can have 64.
    pub fn put(&mut self, name: &str, value: impl ToString) {
        let [name, value] = [name, &value.to_string()].map(|text| text.chars().take(LONGEST).collect::<String>());
        if let Some((_, old)) = self.0.iter_mut().find(|(own, _)| *own == name) {
            *old = value;
        } else if self.0.len() < MOST_TRAITS {
            self.0.push((name, value));
        }
    }

    /// The value of the trait with this name.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|(own, _)| own == name).map(|(_, value)| value.as_str())
    }

    /// As they show under a picture.
    pub(crate) fn lines(&self) -> impl Iterator<Item = String> {
        self.0.iter().take(MOST_SHOWN).map(|(name, value)| match value.parse::<f64>() {
            Ok(number) if value.split_once('.').is_some_and(|(_, digits)| digits.len() > 6) => {
                excerpt(&format!("{name}: {number:.3}"))
            }
            _ => excerpt(&format!("{name}: {value}")),
        })
    }

    pub(crate) fn of(pairs: &[(String, String)]) -> Self {
        let mut traits = Self::default();
        pairs.iter().for_each(|(name, value)| traits.put(name, value));
        traits
    }
}
