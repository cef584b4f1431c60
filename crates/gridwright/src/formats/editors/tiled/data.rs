//! The tile ids of a layer, in each of Tiled's encodings.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::schema::{Data, Layer};
use crate::formats::quoted;

/// Exactly `count` ids, or what is wrong. Never unpacks more than `count` would take.
pub(super) fn decode(data: Data, layer: &Layer, count: usize) -> Result<Vec<u32>, String> {
    let ids = match (data, layer.encoding.as_deref().unwrap_or_default()) {
        (Data::Numbers(ids), _) => ids,
        (Data::Text(text), "csv") => (text.split(|c: char| c == ',' || c.is_whitespace()))
            .filter(|word| !word.is_empty())
            .map(|word| word.parse().map_err(|_| format!("{} is not a tile id", quoted(word))))
            .collect::<Result<_, _>>()?,
        (Data::Text(mut text), "base64" | "") => {
            text.retain(|c| !c.is_whitespace());
            let packed = STANDARD.decode(text).map_err(|_| "its data is not base64")?;
            unpack(&packed, &layer.compression, count)?
        }
        (_, other) => return Err(format!("its encoding, {}, is not csv or base64", quoted(other))),
    };
    match ids.len() {
        found if found == count => Ok(ids),
        found if found < count => {
            Err(format!("its size asks for {count} tiles, but its data ends after {found}"))
        }
        _ => Err(format!("its data holds more than the {count} tiles that its size asks for")),
    }
}

fn unpack(packed: &[u8], compression: &str, count: usize) -> Result<Vec<u32>, String> {
    let damaged =
        |error: &dyn std::fmt::Display| format!("its {compression} data is damaged: {error}");
    let reader: Box<dyn Read> = match compression {
        "" => Box::new(packed),
        "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(packed)),
        "gzip" => Box::new(flate2::bufread::GzDecoder::new(packed)),
        "zstd" => Box::new(
            ruzstd::decoding::StreamingDecoder::new(packed).map_err(|error| damaged(&error))?,
        ),
        other => {
            return Err(format!("its compression, {}, is not gzip, zlib or zstd", quoted(other)));
        }
    };
    let mut bytes = Vec::new();
    reader.take(4 * (count as u64 + 1)).read_to_end(&mut bytes).map_err(|error| damaged(&error))?;
    match bytes.as_chunks() {
        (ids, []) => Ok(ids.iter().map(|&id| u32::from_le_bytes(id)).collect()),
        _ => Err("its data ends in the middle of a tile".into()),
    }
}
