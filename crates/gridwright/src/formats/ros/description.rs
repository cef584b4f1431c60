//! The YAML file that says how to read a ROS map's image.

use serde::{Deserialize, Deserializer, de};
use serde_json::Value;
use serde_saphyr::{DuplicateKeyPolicy, MergeKeyPolicy, MessageFormatter, NonFiniteFloatPolicy};

use crate::formats::image::Pixel;
use crate::formats::text::{quoted, stand_in, tidy, without_stand_ins};
use crate::{Error, Result};

/// The occupancy of a wall, in per cent.
pub(super) const OCCUPIED: u8 = 100;

const MAX_BYTES: usize = 1 << 20;

#[derive(Clone, Copy, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "lowercase")]
enum Mode {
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

#[derive(Deserialize)]
#[serde(transparent)]
pub(super) struct Number(#[serde(deserialize_with = "number")] pub(super) f64);

impl Description {
    pub(super) fn parse(text: &str) -> Result<Self> {
        if text.len() > MAX_BYTES {
            return Err(Error::too_large(format!(
                "a ROS map's YAML is limited to {MAX_BYTES} bytes"
            )));
        }
        let mut description = from_yaml(text)?;
        description.image = without_stand_ins(description.image);
        if description.image.is_empty() {
            return Err(Error::invalid("the key \"image\" needs a file name"));
        }
        // Pasting can hide a key behind an invisible character. Only this one would not be missed.
        description.mode = description.mode.or_else(|| from_yaml(&tidy(text)).ok()?.mode);
        Ok(description)
    }

    /// In per cent, or `None` for unknown.
    pub(super) fn occupancy(&self, Pixel { grey, alpha }: Pixel) -> Option<u8> {
        if self.mode == Some(Mode::Raw) {
            return (grey <= OCCUPIED).then_some(grey);
        }
        let share = f64::from(if self.negate { grey } else { 255 - grey }) / 255.0;
        let (free, occupied) = (self.free_thresh.0, self.occupied_thresh.0);
        if alpha < 255 {
            None
        } else if share <= free {
            Some(0)
        } else if share >= occupied {
            Some(OCCUPIED)
        } else {
            let between = (share - free) / (occupied - free);
            (self.mode == Some(Mode::Scale)).then(|| (between * 100.0).round() as u8)
        }
    }
}

/// As in Nav2, other keys may hold anything or be repeated, and only the first document counts.
fn from_yaml(text: &str) -> Result<Description> {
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
