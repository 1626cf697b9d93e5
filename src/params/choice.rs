//! Enums whose variants have names that users type.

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
pub(crate) use choices;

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

    #[doc(hidden)]
    fn declared(self) -> super::Declared<Self> {
        super::declare::one_of(self)
    }
}
