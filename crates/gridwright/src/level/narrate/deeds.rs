//! The choices of a witness, in the words of the game.

use crate::Heading;
use crate::level::report::Deed;
use crate::level::{Report, Thing, ThingKind, Witness};
use crate::wording::key_called;

/// A verb as an order and as a gerund.
type Verb = [&'static str; 2];

const TAKE: Verb = ["take", "taking"];

impl Report {
    /// Such as "push the block at 2,2 south", and "pushing the block at 2,2 south".
    pub(super) fn deed(&self, witness: &Witness, index: usize) -> [String; 2] {
        let (verb, rest) = self.verb_and_rest(&witness.choices[index], witness.deeds.get(index));
        verb.map(|verb| format!("{verb} {rest}"))
    }

    fn verb_and_rest(&self, choice: &Thing, deed: Option<&Deed>) -> (Verb, String) {
        let (it, at) = (self.mention(choice), self.place(choice.at));
        let way = deed.map_or("", |deed| compass_word(deed.heading));
        let landing = deed.and_then(|deed| deed.landing);
        let to = landing.map_or(String::new(), |pos| format!(" to {}", self.place(pos)));
        match (choice.kind, &choice.key) {
            (ThingKind::Door, Some(key)) if self.outline.spent_keys.contains(key) => {
                (["spend", "spending"], format!("{} on {it}", key_called(key)))
            }
            (ThingKind::Door, _) => (["open", "opening"], it),
            (ThingKind::Block, _) => (["push", "pushing"], format!("{it} {way}")),
            (ThingKind::Ice | ThingKind::Crumble, _) if landing == Some(choice.at) => {
                (["step", "stepping"], format!("{way} onto {it}"))
            }
            (ThingKind::Ice, _) => (["slide", "sliding"], format!("{way} over {it}{to}")),
            (ThingKind::Crumble | ThingKind::Plate, _) => {
                (["step", "stepping"], format!("{way} off {it}"))
            }
            (ThingKind::Switch | ThingKind::Button, _) => (["press", "pressing"], it),
            (ThingKind::Gate, _) => (["go", "going"], format!("{way} through {it}")),
            (ThingKind::Ledge, _) if landing.is_some_and(|pos| pos.y > choice.at.y) => {
                (["drop", "dropping"], format!("from {it}{to}"))
            }
            (ThingKind::Ledge, _) => (["jump", "jumping"], format!("from {at}{to}")),
            (ThingKind::Floor, _) => (["step", "stepping"], format!("{way} to {at}")),
            _ => (TAKE, it),
        }
    }
}

fn compass_word(heading: Heading) -> &'static str {
    ["north", "east", "south", "west"][heading as usize / 2]
}
