//! p5.sound, measured in the exported WAV.

use std::ops::Range;

use crate::support::*;

struct Heard(Vec<[f64; 2]>);

impl Heard {
    fn of(folder: &Folder, source: &str) -> Self {
        folder.run(&format!("render {source} -o heard.wav --force"));
        let samples: Vec<f64> = hound::WavReader::open(folder.path("heard.wav"))
            .unwrap()
            .samples::<i16>()
            .map(|sample| f64::from(sample.unwrap()) / 32767.0)
            .collect();
        Self(samples.as_chunks().0.into())
    }

    fn frames(&self, frames: Range<usize>) -> &[[f64; 2]] {
        &self.0[800 * frames.start..800 * frames.end]
    }

    fn pitch(&self, frames: Range<usize>) -> f64 {
        let rises = self.frames(frames.clone()).windows(2).filter(|pair| pair[0][0] < 0.0 && pair[1][0] >= 0.0).count();
        rises as f64 * 60.0 / frames.len() as f64
    }

    fn peak(&self, frames: Range<usize>, side: usize) -> f64 {
        self.frames(frames).iter().fold(0.0, |peak, sample| peak.max(sample[side].abs()))
    }

    /// A click is a jump that a low note could not make.
    fn greatest_step(&self) -> f64 {
        self.0.windows(2).fold(0.0, |most, pair| most.max((pair[1][0] - pair[0][0]).abs()))
    }
}

#[test]
fn a_samples_rate_follows_the_mouse_and_it_loops_pans_and_stops() {
    let folder = Folder::new();
    folder.tool("ffmpeg", "-f lavfi -i aevalsrc=0.5*sin(2*PI*200*t):d=0.25 tone.wav");
    let code = "function preload() { tone = loadSound('tone.wav'); }
        function setup() { createCanvas(100, 100); tone.loop(); }
        function draw() {
            tone.rate(map(mouseY, 0, height, 1, 3));
            if (frameCount == 121) { tone.setVolume(0.5); tone.pan(-1); }
            if (frameCount == 151) tone.stop();
            if (frameCount == 171) tone.play();
        }";
    folder.write("sketch.js", code);
    let heard = Heard::of(&folder, folder.take_with(200, &[(60, "pointer = [0.5, 0.5]")]));
    assert!((heard.pitch(5..60) - 200.0).abs() < 2.0 && (heard.pitch(65..120) - 400.0).abs() < 2.0);
    assert!((heard.peak(125..150, 0) / heard.peak(65..120, 0) - 0.5).abs() < 0.01);
    assert_eq!([heard.peak(125..150, 1), heard.peak(152..170, 0), heard.peak(180..200, 0)], [0.0; 3]);
    assert!(heard.peak(170..177, 0) > 0.2 && heard.greatest_step() < 0.03);
}

#[test]
fn an_oscillator_has_its_pitch_and_its_envelope() {
    let folder = Folder::new();
    for wave in ["sine", "triangle", "sawtooth", "square"] {
        let code = format!(
            "function setup() {{ voice = new p5.Oscillator('{wave}'); shape = new p5.Envelope(); shape.setADSR(0.5, 0.25, 0.5, 0.25);
                voice.amp(shape); voice.freq(midiToFreq(57)); voice.start(); }}
            function draw() {{ if (frameCount == 11) shape.play(voice, 0, 0.5); }}"
        );
        folder.write("sketch.js", code);
        let heard = Heard::of(&folder, "sketch.js --frames 120");
        assert!((heard.pitch(15..95) - 220.0).abs() < 2.0, "{wave}");
        let levels =
            [0..10, 24..25, 39..40, 60..80, 102..120].map(|frames| heard.peak(frames, 0) / heard.peak(0..120, 0));
        assert!(
            levels.iter().zip([0.0, 0.5, 1.0, 0.5, 0.0]).all(|(level, wanted)| (level - wanted).abs() < 0.04),
            "{wave}: {levels:?}"
        );
    }
}
