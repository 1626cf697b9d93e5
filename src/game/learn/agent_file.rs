//! Trained agents as TOML.

use std::collections::HashMap;

use super::q::{Table, View};
use super::utility::Weights;
use crate::error::{Result, fail, unknown};
use crate::game::agents::Contestant;
use crate::io::{Document, Node};

const FORMAT: i64 = 1;

/// `None` for an agent that has nothing to keep.
pub fn text(agent: &Contestant) -> Option<String> {
    let (kind, heading, lines): (_, _, String) = match agent {
        Contestant::Bred(weights) => (
            "utility",
            "[weights]",
            Weights::NAMES.iter().zip(weights.0).map(|(name, weight)| format!("{name} = {weight:?}\n")).collect(),
        ),
        Contestant::Q(table) => {
            let learned = table.0.iter().enumerate().filter(|(_, row)| **row != [0.0; 3]);
            let heading = "# room_straight-left-right_apple = the worth of going [straight, left, right]\n[table]";
            ("q", heading, learned.map(|(view, row)| format!("{} = {row:?}\n", View(view).name())).collect())
        }
        _ => return None,
    };
    Some(format!("format = {FORMAT}\nagent = \"{kind}\"\n\n{heading}\n{lines}"))
}

pub fn read(text: &str) -> Result<Contestant> {
    let document = Document::parse(text)?;
    let root = document.versioned(FORMAT)?;
    let Some(kind) = root.get("agent") else {
        fail!("this is not an agent: it has no line such as agent = \"utility\"")
    };
    match kind.string()?.to_lowercase().as_str() {
        "utility" => read_weights(root.only(&["format", "agent", "weights", "training"])?.need("weights")?),
        "q" => read_table(root.only(&["format", "agent", "table", "training"])?.need("table")?),
        other => Err(kind.error(unknown("kind of agent", other, ["utility", "q"]))),
    }
}

fn read_weights(node: Node) -> Result<Contestant> {
    let (node, mut weights) = (node.only(&Weights::NAMES)?, [0.0; 6]);
    for (weight, name) in weights.iter_mut().zip(Weights::NAMES) {
        *weight = node.need(name)?.within(-Weights::LARGEST..=Weights::LARGEST)?;
    }
    Ok(Contestant::Bred(Weights(weights)))
}

fn read_table(node: Node) -> Result<Contestant> {
    let rows: HashMap<String, usize> = (0..View::COUNT).map(|row| (View(row).name(), row)).collect();
    let mut table = Table::default();
    for entry in node.entries()? {
        let row = rows
            .get(&entry.name.to_lowercase())
            .ok_or_else(|| entry.error(format!("`{}` is no view of the board", entry.name)))?;
        let worth = entry.items()?.into_iter().map(Node::number).collect::<Result<Vec<_>>>()?;
        table.0[*row] = worth.try_into().map_err(|_| entry.must_be("three numbers"))?;
    }
    Ok(Contestant::Q(table.into()))
}
