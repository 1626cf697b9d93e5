use super::*;
use crate::session::clip::{Act, ClipEdge};

fn saved(home: &Memory, folder: &str) -> Vec<PathBuf> {
    let mut all = home.list(Path::new(folder));
    all.sort();
    all
}

#[test]
fn exports_and_recordings_keep_between_the_marks() {
    let home = Memory::default();
    let mut session = open("scribble", &home);
    session.play(20);
    session.obey(Command::MarkClip { edge: ClipEdge::Start, at: None });
    session.click();
    session.play(40);
    session.obey(Command::MarkClip { edge: ClipEdge::End, at: Some(25) });
    session.choose("trace");
    session.obey(Command::Save);
    session.obey(Command::ToggleRecording);
    session.play(30);
    assert!(!session.exports.is_recording() && *session.status().panel.transport.acts.0 == [(20, Act::Touch)]);
    session.close();

    let file = saved(&home, "saved").into_iter().find(|path| path.extension().is_some()).unwrap();
    let trace = home.read_text(&file, 1 << 20).unwrap();
    assert!(trace.lines().count() == 5 && trace.starts_with("{\"frame\":20,"));
    let folder = file.to_string_lossy().replace("000024.jsonl", "000020");
    let frames: Vec<String> = saved(&home, &folder).iter().map(|path| crate::io::files::stem(path)).collect();
    assert_eq!(frames, ["000020", "000021", "000022", "000023", "000024"]);
}

#[test]
fn a_motion_set_live_replays_survives_a_restart_and_stops_under_the_hand() {
    let home = Memory::default();
    let mut session = open("scribble", &home);
    session.play(10);
    for (field, text) in
        [(MotionField::Kind, "saw"), (MotionField::From, "30"), (MotionField::To, "70"), (MotionField::Period, "1")]
    {
        session.type_in(Field::Motion(0, field), text);
    }
    session.type_in(Field::Motion(1, MotionField::Kind), "saw");
    assert!(matches!(&session.take_news()[..], [News::Trouble(error)] if error.to_string().contains("restarts")));
    let (end, file) = (session.play(81), session.file());
    assert_eq!((&session.timeline.values()[0], &*session.shown("preset")), (&Value::Number(50.0), "defaults, changed"));
    session.type_in(Field::Seed, 2);
    session.play(11);
    session.set_number(0, 30.0);
    session.play(9);
    assert!(session.timeline.values()[0] == Value::Number(30.0) && session.timeline.motions().is_empty());
    assert_eq!(open(file, &home).play(91), end);
}

#[test]
fn a_long_sound_that_is_dropped_is_a_song_and_is_cued_from_where_the_take_is() {
    let (home, mut wav) = (Memory::default(), std::io::Cursor::new(Vec::new()));
    let spec =
        hound::WavSpec { channels: 1, sample_rate: 8000, bits_per_sample: 16, sample_format: hound::SampleFormat::Int };
    let mut writer = hound::WavWriter::new(&mut wav, spec).unwrap();
    (0..160_000).for_each(|at| writer.write_sample((at % 100) as i16 * 100).unwrap());
    writer.finalize().unwrap();
    home.write(Path::new("long.wav"), wav.get_ref(), Existing::Keep).unwrap();
    let mut session = open("scribble", &home);
    session.obey(Command::Open { path: "long.wav".into() });
    session.play(200);
    session.obey(Command::Seek { frames: 70 });
    session.play(0);
    let now = Instant::now();
    session.tick(now);
    session.obey(Command::TogglePause);
    session.tick(now + 2 * FRAME);
    assert!(session.take_beats().iter().map(|beat| beat.cue.as_ref().unwrap().1).eq([70]));
    assert_eq!(open(session.file(), &home).timeline.take.song().unwrap().frames(), 1200);
}
