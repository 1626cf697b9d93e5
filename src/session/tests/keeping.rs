//! Whatever happens to the take's file, all that the user did ends up in a file that is named.

use super::*;

const TAKE: &str = "here/e.toml";

fn open_with_take(source: &str, home: &Memory) -> Session {
    open_in(source, Folders { take: Some(TAKE.into()), ..folders(home) })
}

fn presses(home: &Memory, path: impl AsRef<Path>) -> usize {
    let events = open(path.as_ref(), home).timeline.take.events;
    events.iter().filter(|event| matches!(event.action, Action::Press(..))).count()
}

fn edit(home: &Memory, change: impl Fn(String) -> String) {
    put(home, TAKE.as_ref(), &change(get(home, TAKE.as_ref())));
}

impl Session {
    fn clicks(&mut self, count: usize) {
        for _ in 0..count {
            self.click();
            self.play(25);
        }
    }

    fn quit(self) -> Vec<PathBuf> {
        let saved = |news| match news {
            News::Saved(path) => Some(path),
            News::Trouble(error) => panic!("{error}"),
            News::Note(_) | News::Unchanged(_) => None,
        };
        self.close().into_iter().filter_map(saved).collect()
    }
}

#[test]
fn a_comment_added_to_the_live_take_changes_nothing() {
    let home = Memory::default();
    let mut session = open_with_take("scribble", &home);
    session.clicks(2);
    edit(&home, |text| format!("# mine\n{}", text.trim_end()));
    session.clicks(5);
    assert_eq!(session.quit(), [Path::new(TAKE)]);
    assert!(presses(&home, TAKE) == 7 && get(&home, TAKE.as_ref()).starts_with("# mine"));
    assert_eq!(home.list("here".as_ref()).len(), 1);
}

#[test]
fn an_edit_to_the_live_take_is_played_and_goes_on() {
    let home = Memory::default();
    let mut session = open_with_take("scribble", &home);
    session.clicks(2);
    let before = session.play(0);
    edit(&home, |text| text.replace("step = 40.0", "step = 9 # mine"));
    session.clicks(5);
    let after = session.play(0);
    assert_eq!(session.quit(), [Path::new(TAKE)]);
    assert!(presses(&home, TAKE) == 7 && get(&home, TAKE.as_ref()).contains("step = 9 # mine"));
    assert_eq!(open(TAKE, &home).play(175), after);
    assert_eq!(open("here/e-2.toml", &home).play(50), before);
}

#[test]
fn an_edit_that_cannot_be_added_to_is_left_alone() {
    for line in ["frames = 50\n", "broken = = \n"] {
        let home = Memory::default();
        let mut session = open_with_take("scribble", &home);
        session.clicks(2);
        edit(&home, |text| line.to_owned() + &text);
        let theirs = get(&home, TAKE.as_ref());
        session.clicks(5);
        session.take_news();
        assert_eq!(presses(&home, &session.quit()[0]), 7);
        assert_eq!(get(&home, TAKE.as_ref()), theirs);
    }
}

#[test]
fn two_windows_on_one_file_each_keep_their_take() {
    for (second_source, inherited) in [("scribble", 0), (TAKE, 2)] {
        let home = Memory::default();
        let mut first = open_with_take("scribble", &home);
        first.clicks(2);
        let mut second = open_with_take(second_source, &home);
        second.play(50);
        for _ in 0..3 {
            first.clicks(1);
            second.clicks(1);
        }
        assert_eq!([first, second].map(|session| presses(&home, &session.quit()[0])), [5, inherited + 3]);
    }
}

#[test]
fn a_full_disk_is_shown_while_it_lasts_and_loses_nothing() {
    let home = Memory::default();
    let mut session = open_with_take("scribble", &home);
    session.clicks(1);
    home.fill(&["here"]);
    session.clicks(2);
    session.look_around();
    assert!(session.status().is_unsaved);
    session.type_in(Field::Seed, 5);
    session.clicks(4);
    assert!(session.status().is_unsaved);
    home.fill(&[]);
    session.look_around();
    assert!(!session.status().is_unsaved);
    assert_eq!(session.quit().iter().map(|path| presses(&home, path)).collect::<Vec<_>>(), [3, 4]);
}

#[test]
fn quitting_tries_the_data_folder_and_then_fails() {
    let unsaved = |full: &[&str]| {
        let home = Memory::default();
        let mut session = open_with_take("scribble", &home);
        home.fill(full);
        session.clicks(3);
        (session, home)
    };
    let (session, home) = unsaved(&["here"]);
    assert_eq!(session.quit(), [Path::new("data/takes/e.toml")]);
    assert_eq!(presses(&home, "data/takes/e.toml"), 3);
    assert!(matches!(unsaved(&["here", "data"]).0.close().last(), Some(News::Trouble(_))));
}

#[test]
fn a_take_that_is_renamed_is_written_again() {
    for is_named in [true, false] {
        let home = Memory::default();
        let mut session = if is_named { open_with_take("scribble", &home) } else { open("scribble", &home) };
        session.play(70);
        home.rename(&session.file(), "mine.toml".as_ref()).unwrap();
        session.clicks(2);
        assert_eq!(presses(&home, session.file()), 2);
        home.rename(&session.file(), "mine too.toml".as_ref()).unwrap();
        session.type_in(Field::Seed, 5);
        session.clicks(3);
        assert_eq!(presses(&home, &session.quit()[0]), 3);
    }
}

#[test]
fn a_take_can_go_on_in_its_own_file() {
    let press = "[[event]]\nframe = 3\npress = [0.5, 0.5]";
    for rest in [format!("seed = 4\n{press}"), format!("frames = 20\n{press}"), String::new()] {
        let home = Memory::default();
        put(&home, TAKE.as_ref(), &format!("# mine\nsketch = 'scribble'\nsize = [96, 96]\n{rest}"));
        let mut session = open_with_take(TAKE, &home);
        session.play(30);
        session.clicks(2);
        let end = session.play(0);
        assert_eq!(session.quit(), [Path::new(TAKE)]);
        assert_eq!(home.list("here".as_ref()).len(), 1, "{rest}");
        assert!(get(&home, TAKE.as_ref()).contains("# mine") && open(TAKE, &home).play(80) == end);
    }
}

#[test]
fn a_drag_under_way_is_kept_however_the_take_is_left() {
    for way in [None, Some(Command::Restart), Some(Command::Seek { frames: 5 })] {
        let home = Memory::default();
        let mut session = open("scribble", &home);
        session.obey(Gesture::Press([0.1, 0.1], MouseButton::Left).into());
        session.play(37);
        let file = session.file();
        session.obey(Gesture::Pointer([0.7, 0.2]).into());
        session.play(1);
        session.obey(Gesture::Pointer([0.9, 0.9]).into());
        match way {
            Some(command) => session.obey(command),
            None => drop(session.close()),
        }
        let again = open(file, &home).timeline;
        assert_eq!(
            again.take.events.last().unwrap(),
            &crate::take::Event { frame: 38, action: Action::Pointer(point(0.9, 0.9)) }
        );
    }
}

#[test]
fn a_copy_that_is_deleted_is_written_again_and_its_name_is_remembered() {
    let home = Memory::default();
    home.write("my wood.wav".as_ref(), &std::fs::read("tests/fixtures/media/wood.wav").unwrap(), Existing::Keep)
        .unwrap();
    let mut session = open_with_take("sampler", &home);
    session.obey(Command::Open { path: "my wood.wav".into() });
    session.play(2);
    let copy = home.list("here".as_ref()).into_iter().find(|path| path != TAKE).unwrap();
    home.remove(&copy).unwrap();
    session.look_around();
    let mut again = open(TAKE, &home);
    again.play(2);
    assert_eq!(again.shown("sound"), "my wood.wav");
    assert!(!again.hand_out().0.text(2).contains("my wood"), "what is handed to others has no name of the user's");
}
