//! What is done in a pause shows at once, and is in all that is then saved.

use super::*;

fn paused_after(frames: u64, home: &Memory) -> Session {
    let mut session = open("scribble", home);
    session.play(frames);
    session.obey(Command::TogglePause);
    session
}

#[test]
fn all_the_changes_of_one_pause_are_one_frame_which_replays() {
    let home = Memory::default();
    let mut session = paused_after(10, &home);
    let mut pictures = vec![session.pixels()];
    session.obey(Gesture::Pointer([0.3, 0.3]).into());
    session.tick(Instant::now());
    assert_eq!(session.status().position, 10, "a pointer that passes over is no change");

    let changes: [fn(&mut Session); 4] = [
        |session| session.set_number(0, 80.0),
        |session| session.obey(Gesture::Press([0.1, 0.9], MouseButton::Left).into()),
        |session| session.set_number(0, 5.0),
        |session| session.set_number(1, 70.0),
    ];
    for change in changes {
        change(&mut session);
        session.tick_until_still();
        let picture = session.pixels();
        assert!(!pictures.contains(&picture) && session.status().position == 11 && session.status().is_paused);
        pictures.push(picture);
    }
    assert!(session.timeline.take.events.iter().all(|event| event.frame == 10));
    assert_eq!(open(session.file(), &home).play(11), session.play(0));
}

#[test]
fn a_drag_shows_before_the_button_comes_up() {
    let mut session = paused_after(10, &Memory::default());
    session.obey(Gesture::Press([0.1, 0.9], MouseButton::Left).into());
    session.tick_until_still();
    session.obey(Gesture::Pointer([0.8, 0.2]).into());
    session.tick_until_still();
    assert_eq!(session.timeline.take.events_at(10).last().unwrap().action, Action::Pointer(point(0.8, 0.2)));
    assert_eq!(session.status().length, 11);
}

#[test]
fn what_is_saved_or_linked_at_once_has_the_change() {
    let home = Memory::default();
    let mut session = paused_after(10, &home);
    session.click();
    let (take, length) = session.hand_out();
    assert!(take.text(length).contains("press"));
    session.set_number(0, 7.0);
    session.obey(Command::SavePicture);
    let end = session.play(0).0;
    session.close();
    let mut saved = open(&home.list("saved".as_ref())[0], &home);
    assert_eq!(
        (saved.timeline.length, saved.play(11).0, saved.timeline.values()[0].to_string()),
        (11, end, "7".into())
    );
}

#[test]
fn a_take_that_opens_paused_shows_its_first_frame_and_a_change_there_branches() {
    let home = Memory::default();
    let mut first = open("scribble", &home);
    first.click();
    first.play(70);
    let (setup, opening) = ready(first.file(), folders(&home));
    let mut session = Session::new(setup, Opening { paused: true, ..opening }).unwrap();
    session.tick_until_still();
    assert_eq!((session.status().position, session.status().length), (1, 61));
    session.set_number(0, 7.0);
    session.tick_until_still();
    assert_eq!((session.status().position, session.status().length), (2, 2));
}

#[test]
fn a_recording_goes_one_frame_on_for_each_change() {
    let mut session = open("scribble", &Memory::default());
    session.play(5);
    session.obey(Command::TogglePause);
    session.obey(Command::ToggleRecording);
    for _ in 0..3 {
        session.click();
        session.tick_until_still();
    }
    assert_eq!(session.status().position, 8);
}
