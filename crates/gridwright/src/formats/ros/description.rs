//! The YAML file that says how to read a ROS map's image.

use serde::{Deserialize, Deserializer, de};
use serde_json::Value;
use serde_saphyr::{DuplicateKeyPolicy, MergeKeyPolicy, MessageFormatter, NonFiniteFloatPolicy};

use crate::formats::Nav2;
use crate::formats::image::Pixel;
use crate::formats::text::{quoted, stand_in, tidy, without_stand_ins};
use crate::{Error, Result};

/// The occupancy of a wall, in per cent.
pub(super) const OCCUPIED: u8 = 100;
pub(super) const UNKNOWN: u8 = 255;

const MAX_BYTES: usize = 1 << 20;

#[derive(Clone, Copy, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "lowercase")]
pub(super) enum Mode {
    Trinary,
    Scale,
    Raw,
}

#[derive(Deserialize)]
pub(super) struct Description {
    pub(super) image: String,
    pub(super) resolution: Number,
    pub(super) origin: [Number; 3],
    #[serde(deserialize_with = "truth")]
    negate: bool,
    occupied_thresh: Number,
    free_thresh: Number,
    #[serde(default, deserialize_with = "mode")]
    mode: Option<Mode>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(transparent)]
pub(super) struct Number(#[serde(deserialize_with = "number")] pub(super) f64);

impl Description {
    pub(super) fn parse(text: &str) -> Result<Self> {
        if text.len() > MAX_BYTES {
            return Err(Error::too_large(format!(
                "a ROS map's YAML is limited to {MAX_BYTES} bytes"
            )));
        }
        let mut description: Self = from_yaml(text)?;
        description.image = without_stand_ins(description.image);
        if description.image.is_empty() {
            return Err(Error::invalid("the key \"image\" needs a file name"));
        }
        // Pasting can hide a key behind an invisible character. Only this one would not be missed.
        description.mode = description.mode.or_else(|| from_yaml::<Self>(&tidy(text)).ok()?.mode);
        Ok(description)
    }

    pub(super) fn mode(&self) -> Mode {
        self.mode.unwrap_or(Mode::Trinary)
    }

    /// In per cent, or `UNKNOWN`, as `map_io.cpp` of that release has it.
    pub(super) fn occupancy(&self, pixel: Pixel, release: Nav2) -> u8 {
        let known = match release {
            Nav2::Jazzy => self.by_brightness(pixel),
            Nav2::Humble => self.by_mean(pixel),
        };
        known.filter(|&share| share <= OCCUPIED).unwrap_or(UNKNOWN)
    }

    fn by_brightness(&self, pixel: Pixel) -> Option<u8> {
        let grey = pixel.brightness();
        let share = f64::from(if self.negate { grey } else { 255 - grey }) / 255.0;
        match self.mode() {
            Mode::Raw => Some(grey),
            _ if pixel.opacity() < 255 => None,
            _ if share <= self.free_thresh.0 => Some(0),
            _ if share >= self.occupied_thresh.0 => Some(OCCUPIED),
            Mode::Scale => Some(self.between_thresholds(share).round() as u8),
            Mode::Trinary => None,
        }
    }

    fn by_mean(&self, pixel: Pixel) -> Option<u8> {
        let alpha = pixel.alpha.filter(|_| self.mode() == Mode::Trinary);
        let sum: f64 = pixel.colour.into_iter().chain(alpha).map(f64::from).sum();
        let shade = sum / (255.0 * if alpha.is_some() { 4.0 } else { 3.0 });
        let share = if self.negate { shade } else { 1.0 - shade };
        match self.mode() {
            Mode::Raw => Some((shade * 255.0).round() as u8),
            Mode::Scale if pixel.opacity() < 255 => None,
            _ if share > self.occupied_thresh.0 => Some(OCCUPIED),
            _ if share < self.free_thresh.0 => Some(0),
            Mode::Scale => Some(self.between_thresholds(share).round_ties_even() as u8),
            Mode::Trinary => None,
        }
    }

    /// In per cent of the way from free to occupied.
    fn between_thresholds(&self, share: f64) -> f64 {
        (share - self.free_thresh.0) / (self.occupied_thresh.0 - self.free_thresh.0) * 100.0
    }
}

/// How a speed mask's occupancy becomes a limit in per cent. Nav2 has these two as parameters of
/// its filter, and ignores them in the mask's YAML.
#[derive(Deserialize)]
#[serde(default)]
pub(super) struct SpeedScale {
    pub(super) base: Number,
    pub(super) multiplier: Number,
}

impl Default for SpeedScale {
    /// Darker is slower, as in the masks and the parameters that come with Nav2.
    fn default() -> Self {
        Self { base: Number(100.0), multiplier: Number(-1.0) }
    }
}

impl SpeedScale {
    /// It holds no names, so tidying loses nothing, and finds a key behind an invisible character.
    pub(super) fn parse(text: &str) -> Result<Self> {
        from_yaml(&tidy(text)).or_else(|_| from_yaml(text))
    }
}

/// As in Nav2, other keys may hold anything or be repeated, and only the first document counts.
fn from_yaml<T: de::DeserializeOwned>(text: &str) -> Result<T> {
    let text: String = text.chars().map(|c| stand_in(c).unwrap_or(c)).collect();
    let read = |policy| {
        let options = serde_saphyr::options! {
            duplicate_keys: policy,
            merge_keys: MergeKeyPolicy::AsOrdinary,
            non_finite_float_policy: NonFiniteFloatPolicy::PassThrough,
            null_as_string: true,
            reject_tagged_field_names: false,
        };
        serde_saphyr::read_with_options(&mut text.as_bytes(), options).next().transpose()
    };
    // Only the strict policy says where a key is repeated.
    let first = read(DuplicateKeyPolicy::PassThrough).or_else(|_| read(DuplicateKeyPolicy::Error));
    let refuse = |error: serde_saphyr::Error| {
        let cause = serde_saphyr::UserMessageFormatter.format_message(error.original_error());
        let cause = cause.replace(char::is_control, " ");
        let refusal = Error::invalid(format!("this is not valid YAML for a ROS map: {cause}"));
        match error.location() {
            Some(place) => refusal.at(place.line() as usize, place.column() as usize),
            None => refusal,
        }
    };
    first.map_err(refuse)?.ok_or_else(|| Error::invalid("the YAML is empty"))
}

/// Goes by a value's text in lower case, since Nav2 takes `'0.5'` for a number and `2` for true.
fn loosely<'de, D: Deserializer<'de>, T>(
    from: D,
    expected: &str,
    parse: fn(&str) -> Option<T>,
) -> Result<T, D::Error> {
    let value = Value::deserialize(from)?;
    let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    parse(&text.to_ascii_lowercase())
        .ok_or_else(|| de::Error::custom(format!("{} is not {expected}", quoted(&text))))
}

fn number<'de, D: Deserializer<'de>>(from: D) -> Result<f64, D::Error> {
    loosely(from, "a number", |text| text.parse().ok().filter(|number: &f64| number.is_finite()))
}

fn truth<'de, D: Deserializer<'de>>(from: D) -> Result<bool, D::Error> {
    loosely(from, "0 or 1", |text| match text {
        "true" | "yes" | "y" | "on" => Some(true),
        "false" | "no" | "n" | "off" => Some(false),
        _ => text.parse().ok().filter(|n: &f64| n.fract() == 0.0).map(|whole| whole != 0.0),
    })
}

fn mode<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Mode>, D::Error> {
    loosely(from, "trinary, scale or raw", |text| Mode::deserialize(Value::from(text)).ok())
        .map(Some)
}
