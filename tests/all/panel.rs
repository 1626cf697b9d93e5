//! The panel's newer parts, in the real window.

use crate::motion::write_song;
use crate::screen::*;
use crate::support::*;

const SNAKE: &str = "snake --seed 1 --size 1280x720";

/// The session plays before the window has drawn it, and the readouts then push the groups down.
fn wait_for_group(window: &Window, at: u32) {
    window.wait_to_see("a group's name", "1280x720", 20, |x, y, [red, green, _]| {
        (974..1012).contains(&x) && y.abs_diff(at) < 6 && red < 120 && green > 160
    });
}

fn open_snake(folder: &Folder) -> Window<'_> {
    let window = Window::open(folder, SNAKE, 1.0);
    wait_for_group(&window, 409);
    window
}

/// Folds `look`, unfolds `sound`, and clicks `mic`.
fn record(window: &Window) {
    window.act("mousemove 992 408, click 1");
    wait_for_group(window, 457);
    window.act("mousemove 992 455, click 1, sleep 2, mousemove 1240 479, click 1");
}

#[test]
fn a_song_is_picked_a_slider_follows_it_and_a_marked_clip_is_saved() {
    let folder = Folder::new();
    write_song(&folder, "song.wav");
    let mut window = open_snake(&folder);
    window.act("mousemove 1244 160, click 1");
    // The dialog dims what is behind it.
    window.wait_to_see("the dialog", "1280x720", 5000, |x, y, [red, ..]| {
        (320..900).contains(&x) && (135..165).contains(&y) && red > 50
    });
    window.act("mousemove 530 240, click 1, mousemove 920 568, click 1");
    wait_until("the song is in the take", || window.take().contains("song = \"wanderbook-"));
    window.act("mousemove 1251 253, click 1, mousemove 1190 442, click 1");
    wait_until("so is the motion", || window.take().contains("move = { speed = \"bass 10..35\" }"));
    // The trace is the last in the menu of what to save.
    window.act("key bracketleft, key bracketright, mousemove 1020 697, click 1, mousemove 1000 668, click 1, mousemove 1122 697, click 1");
    wait_until("it is saved", || folder.list("saved").iter().any(|name| name.ends_with(".jsonl")));
    window.quit();
    let (clip, whole) = (folder.json_lines(&format!("saved/{}", folder.list("saved")[0])), folder.trace("take.toml"));
    let first = clip[0]["frame"].as_u64().unwrap() as usize;
    assert!(first > 0 && first + clip.len() < whole.len() && clip == whole[first..first + clip.len()]);
}

#[test]
fn the_microphone_gives_the_sample_and_its_absence_is_told() {
    let folder = Folder::new();
    let mut window = open_snake(&folder);
    record(&window);
    wait_until("it says so", || folder.text("said").contains("there is no microphone"));
    window.quit();
    drop(window);

    std::fs::remove_file(folder.path("take.toml")).unwrap();
    folder.tool("ffmpeg", "-f lavfi -i sine=330:d=60 -ac 2 -f f32le mic.raw");
    let device = "type file slave.pcm { type null } file \"/dev/null\" infile \"mic.raw\" format raw";
    folder.write("alsa.conf", format!("pcm.!default {{ type asym capture.pcm {{ {device} }} }}"));
    let mut window = open_snake(&folder);
    record(&window);
    wait_until("the recording is in the take", || window.take().contains("set = { sound = \"wanderbook-"));
    window.quit();
    let name = folder.list("").into_iter().find(|name| name.starts_with("wanderbook-")).unwrap();
    let mut recording = hound::WavReader::open(folder.path(&name)).unwrap();
    assert_eq!(recording.duration(), 3 * recording.spec().sample_rate);
    // ffmpeg's tone has an eighth of full scale, shared between two channels.
    assert!(recording.samples::<i16>().map(Result::unwrap).max().unwrap().abs_diff(2896) < 20);
}

#[test]
fn on_the_full_screen_a_bare_sketch_has_the_screens_shape_and_no_panel() {
    let folder = Folder::new();
    let mut window = Window::open(&folder, "tangle --fullscreen -p palette=ink", 1.0);
    assert!(window.take().contains("size = [1900, 1400]"));
    window.wait_to_see("paper in the far corner", "1900x1400", 100, |x, y, [red, ..]| {
        x >= 1890 && y >= 1390 && red > 230
    });
    window.quit();
}
