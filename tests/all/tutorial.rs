//! The tutorial's steps, as it prints them. The last has a test of its own.

#![expect(dead_code, reason = "each step has its `main`")]

#[path = "../../examples/tutorial/step_1.rs"]
mod step_1;
#[path = "../../examples/tutorial/step_2.rs"]
mod step_2;
#[path = "../../examples/tutorial/step_3.rs"]
mod step_3;

use wanderbook::{Figure, Run, point};

#[test]
fn the_first_step_shows_a_grid_with_its_middle_marked() {
    let mut run = Run::new::<step_1::Slither>(1).unwrap();
    run.skip(1).unwrap();
    let marks = run.stage().unwrap();
    assert_eq!((marks.len(), marks[256].figure()), (257, &Figure::Circle(point(569.25, 569.25), 20.0)));
}

#[test]
fn the_second_step_walks_without_meeting_itself() {
    let mut longest = 0;
    for seed in 0..20 {
        let mut run = Run::new::<step_2::Slither>(seed).unwrap();
        run.skip(600).unwrap();
        let body = run.stage().unwrap()[256].outline().remove(0);
        assert!(body.iter().enumerate().all(|(at, joint)| !body[..at].contains(joint)));
        longest = longest.max(body.len());
    }
    assert_eq!(longest, 20);
}
