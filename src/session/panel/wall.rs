//! The wall of seeds: its cards, and its rows in the panel.

use std::cmp::Reverse;
use std::sync::Arc;

use serde::Serialize;

use super::facts::Facts;
use super::widgets::{Control, Deed, Emphasis, MenuItem, MenuLook, Row, Words};
use crate::error::{excerpt, without_flags};
use crate::export::traits_table::Tally;
use crate::params::Choice;
use crate::session::messages::{Choosing, Field, WallField};
use crate::session::save_choices::SaveKind;
use crate::session::setup::FrontEnd;
use crate::session::wall::{Plan, Wall};

const MOST_FILTERS: usize = 12;
/// A trait with more values than this is a measurement, which a menu cannot serve.
const MOST_VALUES: usize = 30;
const ANY: &str = "any";

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct WallView {
    #[serde(skip)]
    pub plan: Arc<Plan>,
    /// When it changes, the pictures so far are out of date.
    pub plan_number: u32,
    /// The seeds that have yet to be drawn, the most wanted first.
    pub wanted: Vec<u32>,
    pub cards: Vec<SeedCard>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct SeedCard {
    pub seed: u32,
    pub lines: Vec<Words>,
    pub is_open: bool,
    pub is_starred: bool,
}

impl WallView {
    pub(super) fn of(Facts { wall, stars, timeline, .. }: &Facts) -> Option<Self> {
        let plan = wall.plan.clone().filter(|_| wall.is_open)?;
        let is_listed = |seed: &u32| !wall.shows_only_stars || stars.seeds.contains(seed);
        let mut wanted: Vec<u32> = wall.seeds.iter().copied().filter(|seed| !wall.seen.contains_key(seed)).collect();
        wanted.sort_by_key(|seed| !is_listed(seed));
        let card = |seed: u32| SeedCard {
            seed,
            lines: match wall.seen.get(&seed) {
                None => Vec::new(),
                Some(Err(trouble)) => vec![Words { text: excerpt(&without_flags(trouble)), emphasis: Emphasis::Alarm }],
                Some(Ok(traits)) => traits.lines().map(|text| Words { text, emphasis: Emphasis::Quiet }).collect(),
            },
            is_open: seed == timeline.take.seed,
            is_starred: stars.seeds.contains(&seed),
        };
        let shown = wall.seeds.iter().copied().filter(|seed| is_listed(seed) && wall.passes_filter(*seed));
        Some(Self { plan_number: plan.number, plan, wanted, cards: shown.map(card).collect() })
    }
}

/// The traits that have a menu, in order. One that is filtered by keeps its menu, even while no piece has it.
pub fn filtered_traits(wall: &Wall, tally: &Tally) -> Vec<String> {
    let few =
        tally.traits.iter().filter(|(name, counts)| counts.len() <= MOST_VALUES || wall.filter.contains_key(*name));
    let mut names: Vec<String> = few.take(MOST_FILTERS).map(|(name, _)| name.to_string()).collect();
    let others: Vec<String> = wall.filter.keys().filter(|name| !names.contains(name)).cloned().collect();
    names.extend(others);
    names
}

pub fn rows(facts: &Facts, view: &WallView) -> Vec<Row> {
    let (wall, tally) = (facts.wall, facts.wall.tally());
    let (all, drawn, shown) = (wall.seeds.len(), wall.seen.len(), view.cards.len());
    let count = if drawn < all { format!("{drawn} of {all} drawn") } else { format!("{shown} of {all} shown") };
    let more = Control::button("add 100", wall.has_room().then(|| Deed::of(Choosing::More.into()))).named("more seeds");
    let length = wall.length.as_ref().map_or("", |(text, _)| text);
    let length = Control::text("each piece's length", Field::Wall(WallField::Length), length, "as usual");
    let only =
        Control::toggle("only starred", Field::Wall(WallField::OnlyStars), wall.shows_only_stars, "only starred");
    let mut rows = vec![
        Row::new(
            "seeds",
            "They are those of `--seeds 100`.",
            vec![Control::words("seeds", count, Emphasis::Quiet).wide(), more],
        ),
        Row::new("runs for", "How long each piece plays: frames, a time such as 20s, or `done`.", vec![length]),
        Row::new("show", "", vec![only]),
        saving(facts, tally.pieces),
    ];
    rows.extend(
        filtered_traits(wall, &tally).iter().enumerate().map(|(place, name)| filter(place, name, wall, &tally)),
    );
    rows
}

fn filter(place: usize, name: &str, wall: &Wall, tally: &Tally) -> Row {
    let counts = tally.traits.iter().filter(|(own, _)| *own == name).flat_map(|(_, counts)| counts);
    let mut counts: Vec<(&str, usize)> = counts.map(|(value, count)| (*value, *count)).collect();
    counts.sort_by_key(|&(value, count)| (Reverse(count), value));
    let item = |(value, count): (&str, usize)| {
        let percent = 100.0 * count as f64 / tally.pieces as f64;
        MenuItem::new(format!("{} ({percent:.0}%)", excerpt(value)), format!("={value}"))
    };
    let items: Vec<MenuItem> = [MenuItem::new(ANY, "")].into_iter().chain(counts.into_iter().map(item)).collect();
    let text = wall.filter.get(name).map_or(ANY.into(), |value| {
        items.iter().find(|item| item.value.get(1..) == Some(value)).map_or(excerpt(value), |item| item.text.clone())
    });
    let (label, field) = (excerpt(name), Field::Wall(WallField::Filter(place)));
    let menu = Control::menu(&format!("the trait {label}"), field, text, MenuLook::List, items);
    Row { key: format!("trait {label}"), ..Row::new(&label, "Shows only the pieces that have this.", vec![menu]) }
}

fn saving(facts: &Facts, drawn: usize) -> Row {
    let (count, kind) = (facts.stars.seeds.len(), facts.exports.choices.kind);
    let deed = match facts.setup.front_end {
        FrontEnd::Window => Some(Deed::of(Choosing::SaveStarred.into())),
        FrontEnd::Page => (!matches!(kind, SaveKind::Video | SaveKind::Html)).then_some(Deed::DownloadStarred),
    };
    let starred = Control::button(&format!("{count} starred"), deed.filter(|_| count > 0))
        .named("save the starred")
        .help(format!("Saves each as {}, with the choices at the foot of the panel.", kind.name()));
    let traits =
        Control::button(&format!("traits of {drawn}"), (drawn > 0).then(|| Deed::of(Choosing::SaveTraits.into())))
            .named("save the traits")
            .help("Saves a table of all that have been drawn, with how rare each trait is.");
    Row::new("save", "", vec![starred, traits])
}
