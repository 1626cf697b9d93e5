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

    /// The height of its sine of this frequency.
    fn strength(&self, hertz: f64, frames: Range<usize>) -> f64 {
        let (samples, turn) = (self.frames(frames), std::f64::consts::TAU * hertz / 48_000.0);
        let along =
            |wave: fn(f64) -> f64| (0..).zip(samples).map(|(at, own)| own[0] * wave(turn * f64::from(at))).sum::<f64>();
        2.0 * along(f64::sin).hypot(along(f64::cos)) / samples.len() as f64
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

/// A sawtooth of 200 Hz that goes only through this effect, and stops after half a second.
fn through(effect: &str) -> Heard {
    let (folder, voice) =
        (Folder::new(), "voice = new p5.Oscillator(200, 'sawtooth'); voice.amp(0.2); voice.start(); voice.stop(0.5);");
    folder.write("sketch.js", format!("function setup() {{ {voice} voice.disconnect(); {effect} }}"));
    Heard::of(&folder, "sketch.js --frames 180")
}

#[test]
fn a_filter_has_web_audios_response() {
    let plain = through("voice.connect()");
    // The cookbook's figures for a resonance of 1 dB, or of 1 for the band pass, at the cutoff and two octaves above.
    for (filter, wanted) in [("LowPass", [1.122, 0.0646]), ("HighPass", [1.122, 1.037]), ("BandPass", [1.0, 0.257])] {
        let heard = through(&format!("const own = new p5.{filter}(); own.freq(200); voice.connect(own);"));
        let gains = [200.0, 800.0].map(|hertz| heard.strength(hertz, 12..24) / plain.strength(hertz, 12..24));
        assert!(
            gains.iter().zip(wanted).all(|(gain, wanted)| (gain / wanted - 1.0).abs() < 0.02),
            "{filter}: {gains:?}"
        );
    }
    assert!(through("voice.connect(new p5.Compressor())").0 == plain.0);
}

#[test]
fn a_delay_echoes_and_a_reverb_dies_away_in_its_time() {
    let (plain, echoes) = (through("voice.connect()"), through("new p5.Delay().process(voice, 0.75, 0.5, 20000)"));
    let shares = [5..25, 50..70, 78..88, 95..115, 140..160]
        .map(|frames| echoes.strength(200.0, frames) / plain.strength(200.0, 5..25));
    assert!(
        shares.iter().zip([0.0, 1.0, 0.0, 0.5, 0.25]).all(|(share, wanted)| (share - wanted).abs() < 0.03),
        "{shares:?}"
    );
    for seconds in [1.0, 3.0] {
        let heard = through(&format!("new p5.Reverb().process(voice, {seconds})"));
        let decibels_a_second = 40.0 * (heard.peak(40..50, 0) / heard.peak(70..80, 0)).log10();
        assert!((0.6..1.6).contains(&(decibels_a_second * seconds / 60.0)), "{seconds}: {decibels_a_second}");
    }
}

#[test]
fn the_synths_play_their_notes_and_stop() {
    let folder = Folder::new();
    let code = "function setup() { new p5.MonoSynth().play('A3', 0.5, 0, 0.3);
        const chord = new p5.PolySynth(); chord.setADSR(0.01, 0, 1, 0.1); chord.play('E4', 0.3, 1, 0.5); chord.play(600, 0.3, 1, 0.5); }";
    folder.write("sketch.js", code);
    let heard = Heard::of(&folder, "sketch.js --frames 120");
    assert!((heard.pitch(2..18) - 220.0).abs() < 4.0 && heard.peak(45..58, 0) + heard.peak(100..120, 0) == 0.0);
    let [low, high, between] = [329.63, 600.0, 450.0].map(|hertz| heard.strength(hertz, 65..85));
    assert!((low / high - 1.0).abs() < 0.05 && low > 0.2 && between < 0.01, "{low} {high} {between}");
}

#[test]
fn a_sketch_hears_its_own_sound_and_the_song() {
    let folder = Folder::new();
    folder.tool("ffmpeg", "-f lavfi -i aevalsrc=0.5*sin(2*PI*3000*t)*gte(t\\,0.5):d=2 song.wav");
    let code = "function setup() {
            voice = new p5.Oscillator(750); voice.amp(0.01); voice.start(); voice.disconnect();
            own = new p5.FFT(0); own.setInput(voice); level = new p5.Amplitude(); level.setInput(voice);
            mic = new p5.AudioIn(); mic.start(); all = new p5.FFT(); peaks = new p5.PeakDetect(2950, 3050);
        }
        const top = (bytes) => bytes.indexOf(max(bytes));
        function draw() {
            all.analyze(); peaks.update(all);
            if (peaks.isDetected) print('peak', frameCount);
            if (frameCount == 50) print(top(own.analyze()), max(own.analyze()), level.getLevel().toFixed(4), mic.getLevel().toFixed(2), top(all.analyze('dB')));
        }";
    // A Blackman window leaves 0.21 of a sine's height, and 0.0021 is at -53.6 dB, which is 169 of 255 from -100 to -30.
    assert_eq!(folder.printed_by(code, "--frames 50 --song song.wav"), ["peak 32", "32 169 0.0071 0.35 128"]);
    assert!(folder.warnings("sketch.js --frames 9").contains("give one with --song"));
}
