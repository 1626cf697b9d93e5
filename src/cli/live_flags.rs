//! The flags of `run` for playing live.

use std::net::{Ipv4Addr, SocketAddr};

use super::source_flags::number_in;
use crate::error::{Error, Result};
use crate::session::Wiring;

#[derive(Default, clap::Args)]
#[command(next_help_heading = "Playing live")]
pub struct LiveFlags {
    /// Take knobs and notes from every MIDI device, or from those with NAME in their names
    #[arg(long, value_name = "NAME", num_args = 0..=1, default_missing_value = "")]
    pub midi: Option<String>,
    /// Take knobs from OSC messages to this UDP port, from this computer only; 0.0.0.0:PORT lets in the whole network
    #[arg(long, value_name = "PORT", value_parser = parse_port)]
    osc: Option<SocketAddr>,
    /// Follow the sound card's input, as --song follows a file
    #[arg(long)]
    pub listen: bool,
    /// How many times louder the input is made [default: 1]
    #[arg(long, value_name = "N", requires = "listen", allow_negative_numbers = true, value_parser = number_in(Wiring::GAINS))]
    gain: Option<f64>,
    /// What is left of the input's level a frame later [default: 0.8]
    #[arg(long, value_name = "N", requires = "listen", allow_negative_numbers = true, value_parser = number_in(Wiring::SMOOTHINGS))]
    smoothing: Option<f64>,
    /// Keep the input's sound as the take's song, and not only its levels
    #[arg(long, requires = "listen", conflicts_with = "song")]
    keep_sound: bool,
    /// Show only the piece in a second window, on the screen with this number or name [default: the second]
    #[arg(long, value_name = "SCREEN", num_args = 0..=1, default_missing_value = "", conflicts_with = "fullscreen")]
    pub output: Option<String>,
}

impl LiveFlags {
    pub fn wiring(&self) -> Wiring {
        Wiring {
            has_midi: self.midi.is_some(),
            osc: self.osc,
            listens: self.listen,
            gain: self.gain.unwrap_or(Wiring::NONE.gain),
            smoothing: self.smoothing.unwrap_or(Wiring::NONE.smoothing),
            keeps_sound: self.keep_sound,
            has_projector: self.output.is_some(),
        }
    }
}

fn parse_port(text: &str) -> Result<SocketAddr> {
    let on_loopback = text.trim_start_matches("localhost:").parse().map(|port: u16| (Ipv4Addr::LOCALHOST, port).into());
    on_loopback.or_else(|_| text.parse()).map_err(|_| {
        Error::usage("give a port up to 65535, such as 9000, or an address and a port, such as 0.0.0.0:9000")
    })
}
