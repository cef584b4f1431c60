use serde::Serialize;

/// What the frames of a replay stand for. With no chapters there is nothing to replay.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Timeline {
    chapters: Vec<Chapter>,
    /// What happens at some frames, in words.
    pub events: Vec<(u32, String)>,
    /// The frames that a still picture shows. With none it shows the board whole.
    pub stills: Vec<u32>,
}

/// A run of frames that count one thing, such as steps.
#[derive(Clone, Debug, Serialize)]
struct Chapter {
    unit: &'static str,
    first: u64,
    frames: u32,
}

impl Timeline {
    /// Appends `frames` frames that are numbered from `first`, and returns the first one's index.
    pub fn add_chapter(&mut self, unit: &'static str, first: u64, frames: u32) -> u32 {
        let start = self.frames();
        self.chapters.push(Chapter { unit, first, frames });
        start
    }

    pub fn add_event(&mut self, frame: u32, event: impl Into<String>) {
        self.events.push((frame, event.into()));
    }

    pub fn frames(&self) -> u32 {
        self.chapters.iter().map(|chapter| chapter.frames).sum()
    }

    /// Such as "Tick 12".
    pub fn name_of(&self, mut frame: u32) -> String {
        for chapter in &self.chapters {
            if frame < chapter.frames {
                return format!("{} {}", chapter.unit, chapter.first + u64::from(frame));
            }
            frame -= chapter.frames;
        }
        String::new()
    }

    pub fn events_at(&self, frame: u32) -> impl Iterator<Item = &str> {
        self.events.iter().filter(move |(at, _)| *at == frame).map(|(_, event)| event.as_str())
    }
}
