//! A file that is dropped is told by what it holds.

use super::*;

fn drop_on(session: &mut Session, path: &str) -> String {
    session.obey(Command::Open { path: path.into() });
    let troubles = session.take_news().into_iter().filter(|news| matches!(news, News::Trouble(_)));
    troubles.map(|news| crate::session::panel::Words::from(&news).text).collect()
}

#[test]
fn a_level_may_speak_of_sketches_and_a_broken_take_has_its_own_complaint() {
    let home = Memory::default();
    let mut session = open("sampler", &home);
    let level = "# sketch of a pond, for the worm sketch\nformat = 1\nsize = [60, 40]\nobstacles = []\n";
    put(&home, "pond.toml".as_ref(), &format!("{level}start = [6, 5]"));
    assert_eq!((drop_on(&mut session, "pond.toml"), session.shown("level")), ("".into(), "pond.toml".into()));
    put(&home, "bad.toml".as_ref(), &format!("{level}start = 'here'"));
    assert!(drop_on(&mut session, "bad.toml").contains("`start` must be a pair"));
    put(&home, "take.toml".as_ref(), "Sketch = 'sampler'\nseed = -1");
    assert!(drop_on(&mut session, "take.toml").contains("`seed` must be"));
}

#[test]
fn a_picture_whose_take_lacks_a_file_says_so_and_one_with_no_take_is_used() {
    let home = Memory::default();
    for (name, fixture) in [("wood.wav", "wood.wav"), ("photo.png", "spot.png")] {
        home.write(name.as_ref(), &std::fs::read(format!("tests/fixtures/media/{fixture}")).unwrap(), Existing::Keep)
            .unwrap();
    }
    let mut session = open("sampler", &home);
    assert_eq!(drop_on(&mut session, "wood.wav"), "");
    session.play(2);
    session.obey(Command::SavePicture);
    session.close();
    let (pictures, copies): (Vec<_>, Vec<_>) =
        home.list("saved".as_ref()).into_iter().partition(|path| path.extension().unwrap() == "png");
    home.remove(&copies[0]).unwrap();

    let mut session = open("sampler", &home);
    assert!(drop_on(&mut session, pictures[0].to_str().unwrap()).ends_with(".wav is missing"));
    assert_eq!(session.shown("palette"), "night");
    assert_eq!((drop_on(&mut session, "photo.png"), session.shown("palette")), ("".into(), "your own".into()));
}
