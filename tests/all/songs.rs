//! Songs as programs really write them. ffmpeg makes each one, and says what is in it.

use crate::support::*;

impl Folder {
    /// A tone of this many seconds. `how` ends with the file's name.
    fn write_tone(&self, seconds: u32, how: &str) -> Vec<u8> {
        self.tool("ffmpeg", &format!("-y -f lavfi -i aevalsrc=0.9*sin(440*2*PI*t):s=48000:d={seconds} {how}"))
    }

    /// The left side of a take that has only this song.
    fn heard(&self, song: &str, format: u32) -> Vec<f64> {
        let take = format!("format = {format}\nsketch = 'flight'\nseed = 1\nsong = '{song}'\n");
        self.write("take.toml", take + "[params]\nvolume = 0\nwalkers = 1");
        self.run("render take.toml -o heard.wav --force");
        let mut wav = hound::WavReader::open(self.path("heard.wav")).unwrap();
        wav.samples::<i16>().step_by(2).map(|sample| f64::from(sample.unwrap()) / 32768.0).collect()
    }
}

fn seconds(samples: &[f64]) -> f64 {
    samples.len() as f64 / 48_000.0
}

fn decibels(samples: &[f64]) -> f64 {
    10.0 * (samples.iter().map(|sample| sample * sample).sum::<f64>() / samples.len() as f64).log10()
}

#[test]
fn a_song_is_as_loud_as_it_came() {
    let folder = Folder::new();
    folder.write_tone(1, "song.wav");
    let level = decibels(&folder.heard("song.wav", 3)[4800..43_200]);
    assert!((level - 20.0 * (0.9 / 2_f64.sqrt()).log10()).abs() < 0.05, "{level} dB");
}

#[test]
fn what_was_written_to_a_pipe_is_heard_as_the_file_is() {
    let folder = Folder::new();
    for ending in ["wav", "flac", "ogg"] {
        let (file, piped) = (format!("file.{ending}"), format!("piped.{ending}"));
        folder.write_tone(1, &file);
        folder.write(&piped, folder.write_tone(1, &format!("-f {ending} -")));
        assert!(folder.heard(&piped, 3) == folder.heard(&file, 3), "{ending}");
        folder.run(&format!("render snake -p sound={piped} --frames 10 -o note.wav --force"));
    }
}

#[test]
fn joined_files_are_heard_to_the_end_but_not_in_older_takes() {
    let folder = Folder::new();
    for (ending, second) in [("ogg", ""), ("ogg", "-ar 22050 -ac 2"), ("mp3", ""), ("mp3", "-ar 22050 -q:a 4")] {
        let [one, two, both] = ["one", "two", "both"].map(|name| format!("{name}.{ending}"));
        folder.write_tone(2, &one);
        folder.write_tone(1, &format!("{second} {two}"));
        folder.write(&both, [folder.bytes(&one), folder.bytes(&two)].concat());
        let heard = folder.heard(&both, 3);
        assert!((seconds(&heard) - 3.0).abs() < 0.05, "{both} {second}: {} s", seconds(&heard));
        assert!(decibels(&heard[120_000..140_000]) > -9.0, "{both} {second}");
        assert!(seconds(&folder.heard(&both, 2)) < 2.1, "{both} {second}");
    }
}

#[test]
fn every_format_starts_on_time_but_an_m4a_in_an_older_take() {
    let folder = Folder::new();
    let onset = |samples: Vec<f64>| samples.iter().position(|sample| sample.abs() > 0.4).unwrap();
    for song in ["song.wav", "song.flac", "song.ogg", "song.mp3", "song.m4a"] {
        folder.write_tone(1, &format!("-af adelay=250 {song}"));
        let at = onset(folder.heard(song, 3));
        assert!(at.abs_diff(12_008) < 48, "{song} starts at {at}");
    }
    assert!(onset(folder.heard("song.m4a", 2)).abs_diff(12_008 + 1024) < 48);
}
