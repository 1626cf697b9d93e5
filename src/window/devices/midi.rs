//! Keeping every MIDI device connected, as they come and go.

use std::collections::BTreeMap;
use std::sync::Weak;
use std::time::Duration;

use midir::{MidiInput, MidiInputConnection};

use super::{Shared, lock};
use crate::io::tell;

const LOOK_AGAIN: Duration = Duration::from_millis(250);
/// What other programs see us as.
const NAME: &str = "wanderbook";

/// A device that is plugged in again may have another id.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Port {
    name: String,
    id: String,
}

/// The system's MIDI, or a test's.
trait Ports {
    type Connection;

    fn list(&mut self) -> Vec<Port>;
    fn connect(&mut self, port: &Port) -> Option<Self::Connection>;
}

/// Connects to the ports that have `wanted` in their names, and lets go of those that are gone. Returns what to tell the user.
fn keep_up<P: Ports>(connected: &mut BTreeMap<Port, P::Connection>, ports: &mut P, wanted: &str) -> Vec<String> {
    let mut present = ports.list();
    present.retain(|port| port.name.to_lowercase().contains(&wanted.to_lowercase()));
    let gone = connected.extract_if(.., |port, _| !present.contains(port));
    let mut news: Vec<String> = gone.map(|(port, _)| format!("MIDI: {} is unplugged", port.name)).collect();
    for port in present {
        if !connected.contains_key(&port)
            && let Some(connection) = ports.connect(&port)
        {
            news.push(format!("MIDI: {} is plugged in", port.name));
            connected.insert(port, connection);
        }
    }
    news
}

struct SystemPorts {
    /// It only lists them, since each connection uses one up.
    lister: Option<MidiInput>,
    shared: Weak<Shared>,
}

impl Ports for SystemPorts {
    type Connection = MidiInputConnection<()>;

    fn list(&mut self) -> Vec<Port> {
        self.lister = self.lister.take().or_else(|| MidiInput::new(NAME).ok());
        let Some(lister) = &self.lister else { return Vec::new() };
        lister
            .ports()
            .iter()
            .filter_map(|port| Some(Port { name: lister.port_name(port).ok()?, id: port.id() }))
            .collect()
    }

    fn connect(&mut self, port: &Port) -> Option<Self::Connection> {
        let (input, shared) = (MidiInput::new(NAME).ok()?, self.shared.clone());
        let receive = move |_: u64, bytes: &[u8], _: &mut ()| {
            if let Some(shared) = shared.upgrade() {
                lock(&shared.arrivals).add_midi(bytes);
            }
        };
        let port = input.find_port_by_id(&port.id)?;
        input.connect(&port, NAME, receive, ()).ok()
    }
}

pub fn start(wanted: String, shared: Weak<Shared>) {
    std::thread::spawn(move || {
        // ALSA would print a line each time that it finds no MIDI.
        #[cfg(target_os = "linux")]
        let _complaints = alsa::Output::local_error_handler();
        let (mut ports, mut connected) = (SystemPorts { lister: None, shared: shared.clone() }, BTreeMap::new());
        let mut has_looked = false;
        while let Some(shared) = shared.upgrade() {
            if lock(&shared.wiring).has_midi {
                keep_up(&mut connected, &mut ports, &wanted).into_iter().for_each(tell);
                if !std::mem::replace(&mut has_looked, true) && connected.is_empty() {
                    tell(absence(&wanted, &ports.list()));
                }
            } else {
                connected.clear();
            }
            lock(&shared.arrivals).devices = Some(connected.keys().map(|port| port.name.clone()).collect());
            drop(shared);
            std::thread::sleep(LOOK_AGAIN);
        }
    });
}

fn absence(wanted: &str, others: &[Port]) -> String {
    let called = if wanted.is_empty() { String::new() } else { format!(" with `{wanted}` in its name") };
    let others: String = others.iter().map(|port| format!("\n  there is {}", port.name)).collect();
    format!("warning: no MIDI device{called} can be used yet; one that is plugged in later is picked up{others}")
}

#[cfg(test)]
mod tests {
    use std::rc::Rc;

    use super::*;

    /// Each connection holds a copy of `alive`.
    #[derive(Default)]
    struct Desk {
        plugged: Vec<(&'static str, &'static str)>,
        is_busy: bool,
        alive: Rc<()>,
    }

    impl Ports for Desk {
        type Connection = Rc<()>;

        fn list(&mut self) -> Vec<Port> {
            self.plugged.iter().map(|&(name, id)| Port { name: name.into(), id: id.into() }).collect()
        }

        fn connect(&mut self, _: &Port) -> Option<Rc<()>> {
            (!self.is_busy).then(|| Rc::clone(&self.alive))
        }
    }

    #[test]
    fn a_device_that_comes_back_is_picked_up_again() {
        let (mut desk, mut connected) = (Desk::default(), BTreeMap::new());
        let mut look = |plugged: &[_], is_busy| {
            (desk.plugged, desk.is_busy) = (plugged.into(), is_busy);
            (keep_up(&mut connected, &mut desk, "KNOB").join("; "), Rc::strong_count(&desk.alive) - 1)
        };
        assert_eq!(look(&[("Piano", "20:0")], false), ("".into(), 0));
        assert_eq!(look(&[("Piano", "20:0"), ("Knobs", "24:0")], false), ("MIDI: Knobs is plugged in".into(), 1));
        assert_eq!(look(&[("Knobs", "24:0")], false), ("".into(), 1));
        assert_eq!(look(&[], false), ("MIDI: Knobs is unplugged".into(), 0));
        assert_eq!(look(&[("Knobs", "24:0")], true), ("".into(), 0));
        assert_eq!(look(&[("Knobs", "24:0")], false).1, 1);
        assert_eq!(
            look(&[("Knobs", "28:0")], false),
            ("MIDI: Knobs is unplugged; MIDI: Knobs is plugged in".into(), 1)
        );
    }
}
