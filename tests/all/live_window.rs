//! A live set in the real window: OSC from liblo, sound from a file, and the projector.

use std::net::UdpSocket;

use crate::screen::*;
use crate::support::*;

/// The system chose it.
fn port_of(folder: &Folder) -> String {
    let said = folder.text("said");
    said.split_once("receiving OSC at 127.0.0.1:").unwrap().1.lines().next().unwrap().into()
}

fn start<'a>(folder: &'a Folder, arguments: &str, motion: &str) -> Window<'a> {
    let mut command = folder.command(PROGRAM, &format!("run {arguments} --seed 1 --take take.toml --move"));
    Window::start(folder, command.arg(motion).env("WINIT_X11_SCALE_FACTOR", "1")).playing()
}

#[test]
fn osc_moves_a_number_through_floods_and_bad_packets() {
    let folder = Folder::new();
    let mut window = start(&folder, "flight -p walkers=9 --size 400x400 --osc 0 --midi", "step=osc /fader1 1..9");
    let (port, socket) = (port_of(&folder), UdpSocket::bind("127.0.0.1:0").unwrap());
    // A full buffer drops packets, so it is sent until it arrives.
    let send = |arguments: &str, value: &str| {
        wait_until(arguments, || {
            folder.tool("oscsend", &format!("osc.udp://127.0.0.1:{port} /fader1 {arguments}"));
            window.take().contains(&format!("turn = {{ \"/fader1\" = {value} }}"))
        });
    };
    send("f 0.25", "0.25");

    let message = |address: &str, value: f32| {
        let padded = format!("{address:\0<width$}", width = address.len() / 4 * 4 + 4);
        [padded.as_bytes(), b",f\0\0", &value.to_be_bytes()].concat()
    };
    let in_a_bundle =
        |inner: Vec<u8>| [&b"#bundle\0\0\0\0\0\0\0\0\x01"[..], &(inner.len() as u32).to_be_bytes(), &inner].concat();
    let nested = |depth: usize, value: f32| (0..depth).fold(message("/fader1", value), |inner, _| in_a_bundle(inner));
    let mut packets = vec![vec![], nested(3000, 0.9), message("/fader1", f32::NAN), message(&"/a".repeat(900), 1.0)];
    let mut random = wanderbook::Random::new(1);
    for number in 0..20_000 {
        let mut damaged = nested(number % 3, 0.5);
        damaged.truncate(1 + random.below(damaged.len()));
        let place = random.below(damaged.len());
        damaged[place] = random.bits() as u8;
        packets.extend([damaged, message(&format!("/other/{number}"), 1.0), message("/fader1", 0.5)]);
    }
    let address = format!("127.0.0.1:{port}");
    packets.iter().for_each(|packet| assert_eq!(socket.send_to(packet, &address).unwrap(), packet.len()));
    wait_until("a deep bundle counts", || {
        socket.send_to(&nested(400, 0.125), &address).is_ok() && window.take().contains("= 0.125")
    });
    send("d 0.75", "0.75");
    send("i 900", "1");
    let taken = folder.command(PROGRAM, &format!("run flight --osc {port}")).env("DISPLAY", ":none").output().unwrap();
    refused(&taken, 1, "cannot receive OSC");
    window.quit();

    let trace = folder.trace("take.toml");
    let steps: Vec<f64> = trace.iter().map(|line| line["moving"]["step"].as_f64().unwrap()).collect();
    assert!(steps.contains(&7.0) && steps.ends_with(&[9.0]) && steps.iter().all(|step| (1.0..=9.0).contains(step)));
    assert!(window.take().matches("turn =").count() < trace.len() && !window.take().contains("/other"));
    assert!(!folder.text("said").contains("panic") && !folder.text("said").contains("ALSA"), "{}", folder.text("said"));
}

#[test]
fn the_room_is_heard_from_a_file_device_and_kept_if_asked() {
    let folder = Folder::new();
    // Both sides of a low tone, which is silent for its first second.
    let tone = (0..12_000_000).map(|at| if at < 96_000 { 0.0 } else { 0.1 * (0.01 * (at / 2 % 62_832) as f32).sin() });
    folder.write("room.raw", tone.flat_map(f32::to_le_bytes).collect::<Vec<u8>>());
    let device = format!(
        "type file slave.pcm {{ type null }} file \"/dev/null\" infile {:?} format raw",
        folder.path("room.raw")
    );
    folder.write("alsa.conf", format!("pcm.!default {{ type asym capture.pcm {{ {device} }} }}"));
    let mut window =
        start(&folder, "flight -p walkers=9 --size 400x400 --listen --gain 2 --keep-sound", "step=bass 1..9");
    wait_until("it has listened for a while", || window.take().contains("frame = 180"));
    window.quit();

    let trace = folder.trace("take.toml");
    let step = |frame: usize| trace[frame]["moving"]["step"].as_f64().unwrap();
    // The tone's root mean square, with the gain, is 0.14. The bass is full at 0.3.
    assert!(step(0) == 1.0 && (step(175) - 4.8).abs() < 0.4, "{} and {}", step(0), step(175));
    folder.run("render take.toml -p volume=0 -o kept.wav");
    let loudest = hound::WavReader::open(folder.path("kept.wav")).unwrap().samples::<i16>().map(Result::unwrap).max();
    assert!((2500..3400).contains(&loudest.unwrap()) && folder.list("wanderbook-saved").is_empty(), "{loudest:?}");
}

#[test]
fn the_projector_shows_only_the_piece_and_takes_the_keys() {
    let folder = Folder::new();
    let mut window = Window::open(&folder, "snake --seed 1 -p look=plain --output", 1.0);
    let controls = window.id.clone();
    window.xdotool(&format!("windowmove {controls} 0 550"));
    window.find("^wanderbook.output");
    window.act("key space");
    wait_until("it is paused", || {
        let [before, after] = [(); 2].map(|()| (window.act("sleep 0.3"), window.screenshot("960x540")).1);
        before == after
    });
    let shown = window.screenshot("960x540");
    let paused = window.take().len();
    window.act("key s");
    wait_until("the picture is saved", || folder.text("printed").contains(".png"));
    let (mean, most) = difference(&shown, &folder.image(folder.text("printed").trim()));
    assert!(mean < 0.1 && most <= 4, "the projector is {mean} from the export, and at most {most}");

    window.act("key space, key b");
    window.wait_to_see("it is black", "960x540", 960 * 540, |_, _, pixel| pixel == [0; 3]);
    window.id = controls;
    window.quit();
    assert!(window.take()[paused..].contains("black = true"));
}
