//! OSC over UDP. A message can only turn a knob, and nothing is ever sent back.

use std::net::{SocketAddr, UdpSocket};
use std::sync::Weak;
use std::time::Duration;

use rosc::{OscPacket, OscType};

use super::{Shared, lock};
use crate::error::{Context, Result};
use crate::io::tell;
use crate::params::Knob;
use crate::session::live::Arrivals;

/// In bytes. Bundles can lie in bundles, and the stack must hold as many as fit.
const LARGEST_PACKET: usize = 8192;
const STACK_BYTES: usize = 32 << 20;
/// How often it looks whether it is still wanted.
const LOOK_UP: Duration = Duration::from_millis(200);

pub fn bind(address: SocketAddr) -> Result<UdpSocket> {
    UdpSocket::bind(address).context(|| format!("cannot receive OSC at {address}"))
}

pub fn start(socket: UdpSocket, shared: Weak<Shared>) -> Result<()> {
    socket.set_read_timeout(Some(LOOK_UP))?;
    tell(format_args!("receiving OSC at {}", socket.local_addr()?));
    let receive = move || {
        let mut packet = [0; LARGEST_PACKET + 1];
        while let Some(shared) = shared.upgrade() {
            if let Ok(length @ ..=LARGEST_PACKET) = socket.recv(&mut packet)
                && let Ok((_, packet)) = rosc::decoder::decode_udp(&packet[..length])
            {
                add(packet, &mut lock(&shared.arrivals));
            }
        }
    };
    std::thread::Builder::new().stack_size(STACK_BYTES).spawn(receive)?;
    Ok(())
}

/// A bundle counts at once, whatever time it names.
fn add(packet: OscPacket, arrivals: &mut Arrivals) {
    let message = match packet {
        OscPacket::Bundle(bundle) => return bundle.content.into_iter().for_each(|packet| add(packet, arrivals)),
        OscPacket::Message(message) => message,
    };
    let value = match message.args.first() {
        Some(&OscType::Float(value)) => value.into(),
        Some(&OscType::Double(value)) => value,
        Some(&OscType::Int(value)) => value.into(),
        Some(&OscType::Long(value)) => value as f64,
        Some(&OscType::Bool(is_on)) => is_on.into(),
        None | Some(OscType::Inf) => 1.0,
        Some(_) => return,
    };
    if let Some(knob) = Knob::at_address(&message.addr) {
        arrivals.add_turn(knob, value);
    }
}
