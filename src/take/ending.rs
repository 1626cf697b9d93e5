//! Finding the frame at which a piece is complete.

use super::{MOST_FRAMES, Player, Take};
use crate::error::{Error, Result, fail};
use crate::io::Progress;
use crate::math::{FRAMES_PER_SECOND, time};
use crate::sketch::{Ending, Length, Unseen};

/// After the take's last event.
const MOST_MINUTES: u64 = 60;

pub fn parse_length(text: &str) -> Result<Length> {
    match time::frames(text) {
        Some(frames @ 1..=MOST_FRAMES) => Ok(Length::Frames(frames)),
        _ if text.eq_ignore_ascii_case("done") => Ok(Length::UntilDone),
        _ => Err(Error::usage(format!("give a count from 1 to {MOST_FRAMES}, a time such as 10s or 1:17, or `done`"))),
    }
}

impl Take {
    /// How many frames there are until the sketch says that it is finished, or `None` if it never will.
    pub fn frames_until_done(&self, progress: &Progress) -> Result<Option<u64>> {
        let (mut player, last_event) = (Player::new(self)?, self.events.last().map_or(0, |event| event.frame));
        while player.played <= last_event + MOST_MINUTES * 60 * FRAMES_PER_SECOND {
            progress.guard(|| player.advance(self, &mut Unseen))?;
            progress.check()?;
            match player.sketch.ending()? {
                Ending::Reached if player.played > last_event => return Ok(Some(player.played)),
                Ending::Never if player.played > last_event => return Ok(None),
                _ => {}
            }
        }
        fail!(
            "{} has not finished after {MOST_MINUTES} minutes; make it faster, or give --frames a number",
            self.sketch.name
        )
    }

    /// How many frames to render: as many as were `asked` for, or else its own, or else its song's, or as its `preset` says.
    pub fn frames_for(&self, asked: Option<Length>, preset: Option<Length>, progress: &Progress) -> Result<u64> {
        match asked.or(self.frames.map(Length::Frames)).or(preset.filter(|_| self.song.is_none())) {
            Some(Length::Frames(frames)) => Ok(frames),
            Some(Length::UntilDone) => match self.frames_until_done(progress)? {
                None if asked.is_some() => {
                    fail!("as it is set, {} never finishes; give --frames a number or a time", self.sketch.name)
                }
                frames => Ok(frames.unwrap_or(self.length())),
            },
            None => Ok(self.length()),
        }
    }
}
