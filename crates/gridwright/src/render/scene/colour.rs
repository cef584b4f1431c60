use serde::Serialize;

/// Red, green, blue and opacity, in sRGB.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub(crate) struct Colour(pub [u8; 4]);

impl Colour {
    pub const WHITE: Self = Self::hex(0xffffff);
    /// Text and outlines.
    pub const INK: Self = Self::hex(0x1b2330);
    /// Text of the second rank.
    pub const MUTED: Self = Self::hex(0x5a6575);

    pub const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red, green, blue, 255])
    }

    pub const fn with_opacity(self, opacity: f64) -> Self {
        let [red, green, blue, _] = self.0;
        Self([red, green, blue, (opacity * 255.0) as u8])
    }

    pub fn is_opaque(self) -> bool {
        self.0[3] == 255
    }

    /// `share` of the way from this colour to `other`.
    pub fn mix(self, other: Self, share: f64) -> Self {
        Self(std::array::from_fn(|channel| {
            let (from, to) = (f64::from(self.0[channel]), f64::from(other.0[channel]));
            (from + (to - from) * share).round() as u8
        }))
    }

    /// For something of the same kind that matters less.
    pub fn pale(self) -> Self {
        self.mix(Self::WHITE, 0.7)
    }

    /// `share` of the way along evenly spaced `stops`.
    pub fn along(stops: &[Self], share: f64) -> Self {
        let place = share * (stops.len() - 1) as f64;
        let below = (place as usize).min(stops.len() - 2);
        stops[below].mix(stops[below + 1], place - below as f64)
    }

    /// The colour of text that is written on this one.
    pub fn ink(self) -> Self {
        let [red, green, blue, _] = self.0.map(f64::from);
        if 0.3 * red + 0.59 * green + 0.11 * blue > 140.0 { Self::INK } else { Self::WHITE }
    }
}
