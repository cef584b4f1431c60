//! Each building, coloured by the round in which a cell is reached.

use super::Buildings;
use crate::judge::picture::{Drawn, Trace, wrong_kind};
use crate::level::ThingKind;
use crate::render::Picture;
use crate::render::results::level::{self, Reach};
use crate::render::scene::Scene;
use crate::wording::counted;
use crate::{Interrupt, Result};

impl Drawn for Buildings {
    fn picture(&self, interrupt: &Interrupt) -> Result<Picture> {
        let mut pictures = Vec::new();
        for (case, level) in (1..=Picture::MAX_SIDE_BY_SIDE).zip(&self.0) {
            let documents = counted(level.treasures_in_spheres(interrupt)?, "document");
            let picture = Picture::reach(level, interrupt)?.titled(format!("Case {case}"));
            pictures.push(picture.summarised(format!("{documents} within reach.")));
        }
        let (shown, all) = (pictures.len(), self.0.len());
        Ok(match all {
            1 => pictures.remove(0),
            _ if shown == all => Picture::side_by_side(pictures),
            _ => {
                Picture::side_by_side(pictures).noted(format!("The first {shown} of {all} cases."))
            }
        })
    }

    fn size(&self, case: usize) -> (u32, u32) {
        (self.0[case].width(), self.0[case].height())
    }

    fn beside(&self, case: usize, trace: Option<&Trace>, interrupt: &Interrupt) -> Result<Scene> {
        let level = &self.0[case];
        let Picture(mut scene) = Picture::reach(level, interrupt)?;
        if let Some(trace) = trace {
            let Trace::Reach { cells, .. } = trace else { return Err(wrong_kind()) };
            let (cells, spheres) = (cells.iter().copied().collect(), level.spheres(interrupt)?);
            let mut panel = level::panel(level, Reach::Cells(&cells), &[], &mut scene);
            for treasure in
                level.things().iter().filter(|thing| thing.kind() == ThingKind::Treasure)
            {
                let meaning = match (spheres.of_thing(treasure), cells.contains(&treasure.at())) {
                    (Some(_), false) => "Missed",
                    (None, true) => "Counted, but out of reach",
                    _ => continue,
                };
                level::ring(&mut panel, &mut scene, treasure.at(), meaning, meaning.to_lowercase());
            }
            scene.add(panel);
        }
        Ok(scene)
    }
}
