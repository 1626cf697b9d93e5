//! The devices of a live set. Each has a thread, which leaves what it gets for the session to take.

mod midi;
mod osc;
mod room;

use std::net::UdpSocket;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

use super::lock;
use crate::error::Result;
use crate::session::Wiring;
use crate::session::live::Arrivals;

/// The threads end soon after the last copy is dropped.
#[derive(Clone)]
pub struct Devices(Arc<Shared>);

struct Shared {
    arrivals: Mutex<Arrivals>,
    wiring: Mutex<Wiring>,
    /// Whether any sketch has played yet. Until then, the room is not listened to.
    has_begun: AtomicBool,
}

impl Devices {
    /// With a `midi_name`, only the MIDI devices that have it in their names are used.
    pub fn open(mut wiring: Wiring, midi_name: String) -> Result<Self> {
        let socket = wiring.osc.map(osc::bind).transpose()?;
        wiring.osc = socket.as_ref().map(UdpSocket::local_addr).transpose()?;
        let shared = Arc::new(Shared { arrivals: Mutex::default(), wiring: wiring.into(), has_begun: false.into() });
        if let Some(socket) = socket {
            osc::start(socket, Arc::downgrade(&shared))?;
        }
        midi::start(midi_name, Arc::downgrade(&shared));
        room::start(Arc::downgrade(&shared));
        Ok(Self(shared))
    }

    pub fn wiring(&self) -> Wiring {
        *lock(&self.0.wiring)
    }

    pub fn rewire(&self, wiring: Wiring) {
        *lock(&self.0.wiring) = wiring;
    }

    /// What has come since the last call.
    pub fn take_arrivals(&self) -> Arrivals {
        self.0.has_begun.store(true, Relaxed);
        std::mem::take(&mut lock(&self.0.arrivals))
    }
}
