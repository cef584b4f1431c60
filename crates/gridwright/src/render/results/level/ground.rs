//! Ice, pits and the like, which are painted on the floor since a level may have thousands.

use crate::level::{Ground, Level, ThingKind};
use crate::render::results::palette::{CRUMBLE, CUT_OFF, FLOOR, HAZARD, ICE, PIT, TIMBER};
use crate::render::scene::{Colour, Mosaic, Paint, Pattern, Scene, Swatch, Symbol, cells};

struct Kind {
    ground: Ground,
    meaning: &'static str,
    /// Without one, the floor shows through.
    colour: Option<Colour>,
    pattern: Pattern,
}

fn kinds() -> [Kind; 6] {
    let kind = |ground, meaning, own, (symbol, colour), distant| Kind {
        ground,
        meaning,
        colour: own,
        pattern: Pattern { symbol, colour, distant },
    };
    let cracks = (Symbol::Cracks, CRUMBLE.mix(PIT, 0.45));
    let glow = HAZARD.pale().mix(FLOOR, 0.4);
    [
        kind(Ground::Ice, "Ice", Some(ICE), (Symbol::Glints, Colour::WHITE), ICE),
        kind(Ground::Crumble, "Crumbling floor", Some(CRUMBLE), cracks, CRUMBLE),
        kind(Ground::Pit, "Pit", None, (Symbol::Pit, PIT), PIT),
        kind(Ground::Hazard, "Hazard", Some(glow), (Symbol::Spikes, HAZARD), HAZARD),
        kind(Ground::Ladder, "Ladder", None, (Symbol::Ladder, TIMBER), TIMBER),
        kind(Ground::Platform, "Platform", None, (Symbol::Platform, TIMBER), TIMBER),
    ]
}

pub(super) fn is_ground(kind: ThingKind) -> bool {
    use ThingKind::{Crumble, Hazard, Ice, Ladder, Pit, Platform};
    matches!(kind, Ice | Crumble | Pit | Hazard | Ladder | Platform)
}

/// A cell keeps its sphere in its name, and its hatching.
pub(super) fn paint(level: &Level, mosaic: &mut Mosaic, scene: &mut Scene) {
    let kinds = kinds();
    let mut places = kinds.each_ref().map(|_| Vec::new());
    for pos in cells(level.width(), level.height()) {
        let ground = level.tile(level.cell(pos)).ground;
        if let Some(kind) = kinds.iter().position(|kind| kind.ground == ground) {
            places[kind].push(pos);
        }
    }
    for (kind, places) in kinds.into_iter().zip(places).filter(|(_, places)| !places.is_empty()) {
        let name = kind.meaning.to_lowercase();
        mosaic.repaint(places, |under| Paint {
            colour: match kind.colour {
                Some(own) if under.colour == CUT_OFF => own.with_opacity(0.74),
                own => own.unwrap_or(under.colour),
            },
            name: if under.colour == FLOOR {
                name.clone()
            } else {
                format!("{name}, {}", under.name)
            },
            from: if kind.colour.is_some() { 0 } else { under.from },
            pattern: Some(kind.pattern),
        });
        scene.explain(Swatch::Pattern(kind.colour.unwrap_or(FLOOR), kind.pattern), kind.meaning);
    }
}
