//! Looking at a take changes nothing, and only what was only watched is tidied away.

use super::*;
use crate::io::checksum;
use crate::session::shelf::{Change, Shelf};

fn takes(home: &Memory) -> Vec<PathBuf> {
    home.list("data/takes".as_ref())
}

fn clicked(home: &Memory) -> PathBuf {
    let mut session = open("scribble", home);
    session.play(5);
    session.click();
    session.play(56);
    session.file()
}

fn watch_many(home: &Memory) {
    (0..30).for_each(|_| drop(open("scribble", home).play(2)));
}

fn listed(home: &Memory) -> Vec<(&'static str, Vec<String>)> {
    let groups = Shelf::new(&folders(home)).groups().into_iter();
    groups.map(|group| (group.heading, group.cards.into_iter().map(|card| card.title).collect())).collect()
}

#[test]
fn only_untouched_runs_are_tidied() {
    let home = Memory::default();
    let [edited, starred, named] = [(); 3].map(|()| open("scribble", &home).file());
    put(&home, &edited, &get(&home, &edited).replace("40.0", "41.0"));
    Shelf::new(&folders(&home)).change(&starred, Change::Star).unwrap();
    Shelf::new(&folders(&home)).change(&named, Change::Rename("mine".into())).unwrap();
    let mut linked = open("scribble", &home);
    linked.hand_out();
    // A released version left this, when a script was saved after a click.
    let text = "sketch = 'scribble'\n\n[[event]]\nframe = 3\npress = [0.5, 0.5]\n\n# Window 1\n# Live from here.\n";
    let version =
        PathBuf::from(format!("data/takes/2020-01-01-120000-scribble-1.idle-{}.toml", checksum(text.as_bytes())));
    put(&home, &version, text);
    let kept = [clicked(&home), edited, starred, named, linked.file(), version];

    watch_many(&home);
    assert!(kept.iter().all(|path| home.stamp(path).is_some()));
    assert_eq!(takes(&home).len(), kept.len() + 21);
}

#[test]
fn a_run_that_is_open_is_not_tidied() {
    let home = Memory::default();
    let as_page = |_| {
        let (setup, opening) = ready("scribble", folders(&home));
        Session::new(Setup { front_end: FrontEnd::Page, ..setup }, opening).unwrap().file()
    };
    let all: Vec<PathBuf> = (0..25).map(as_page).collect();
    assert_eq!(takes(&home).len(), 25, "a page's session cannot know what is open in another");
    Shelf::new(&folders(&home)).tidy(&all[..1]);
    assert!(takes(&home).len() == 21 && home.stamp(&all[0]).is_some() && home.stamp(&all[1]).is_none());
}

#[test]
fn looking_writes_nothing_and_a_touch_makes_a_take_of_its_own() {
    let home = Memory::default();
    let path = clicked(&home);
    let text = get(&home, &path);
    let mut looking = open(&path, &home);
    looking.play(30);
    looking.obey(Command::SavePicture);
    looking.obey(Gesture::Pointer([0.4, 0.4]).into());
    looking.play(200);
    looking.obey(Command::Seek { frames: 3 });
    assert_eq!(looking.close().last(), Some(&News::Unchanged(path.clone())));
    assert_eq!(takes(&home), [path.as_path()]);

    let [mut after_the_end, mut in_the_past] = [100, 20].map(|frames| {
        let mut session = open(&path, &home);
        session.play(frames);
        session
    });
    for session in [&mut after_the_end, &mut in_the_past] {
        session.click();
        let (end, length) = (session.play(9), session.timeline.length);
        session.save_take();
        assert_eq!(open(session.file(), &home).play(length), end);
    }
    assert!(takes(&home).len() == 3 && get(&home, &path) == text);
}

#[test]
fn a_page_that_is_reloaded_goes_on_in_the_same_file() {
    let home = Memory::default();
    let reload = |path: PathBuf| {
        let (setup, opening) = ready(&path, folders(&home));
        let opening = Opening { at: opening.take.frames.unwrap(), arrival: Arrival::Resumed(path), ..opening };
        let mut session = Session::new(Setup { front_end: FrontEnd::Page, ..setup }, opening).unwrap();
        session.play(70);
        session
    };
    let mut first = open("scribble", &home);
    first.play(70);
    let mut session = reload(reload(first.file()).file());
    assert_eq!(listed(&home)[0].0, "only watched");
    session.click();
    let last = reload(session.file());
    assert!(takes(&home) == [last.file()] && listed(&home)[0].0 == "your takes" && last.timeline.acts.0.len() == 1);
}

#[test]
fn every_change_can_be_undone_and_none_touches_the_take() {
    let home = Memory::default();
    let (path, folders) = (clicked(&home), folders(&home));
    let (shelf, stamp, before) = (Shelf::new(&folders), home.stamp(&path), listed(&home));
    let title = before[0].1[0].as_str();
    for (change, heading, title) in [
        (Change::Rename(" <b>../é ".into()), "your takes", "<b>../é"),
        (Change::Star, "starred", title),
        (Change::Forget, "forgotten", title),
    ] {
        let undo = shelf.change(&path, change).unwrap().undo.unwrap();
        assert_eq!(listed(&home), [(heading, vec![title.into()])]);
        shelf.change(&path, undo).unwrap();
        assert_eq!((&listed(&home), home.stamp(&path)), (&before, stamp));
    }
}

#[test]
fn a_copy_goes_with_the_last_take_that_names_it_and_the_forgotten_go_after_a_month() {
    let home = Memory::default();
    let (folders, copy) = (folders(&home), Path::new("data/takes/wanderbook-0123456789abcdef.wav"));
    let [one, other] = ["one", "other"].map(|name| PathBuf::from(format!("data/takes/{name}.toml")));
    for path in [&one, &other, copy] {
        put(&home, path, "song = 'wanderbook-0123456789abcdef.wav'");
    }
    let shelf = Shelf::new(&folders);
    shelf.change(&one, Change::Delete).unwrap();
    shelf.change(&other, Change::Forget).unwrap();
    shelf.tidy(&[]);
    assert_eq!(takes(&home), [&other, copy]);
    let days_ago = |days: i64| format!("{{\"forgotten\": {}}}", chrono::Local::now().timestamp() - days * 86_400);
    for (days, left) in [(29, 2), (31, 0)] {
        put(&home, "data/notes/other.json".as_ref(), &days_ago(days));
        shelf.tidy(&[]);
        assert_eq!(takes(&home).len(), left);
    }
    assert!(home.list("data/notes".as_ref()).is_empty() && shelf.change(&other, Change::Star).is_err());
}
