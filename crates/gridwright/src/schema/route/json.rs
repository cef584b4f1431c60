//! A result as JSON, with its long lists written from ready-made text.

use std::io;
use std::sync::LazyLock;

use serde::{Serialize, Serializer};

use super::RouteResult;
use super::result::yaw;
use crate::route::Route;
use crate::schema::Site;
use crate::{Heading, Pos};

/// What follows the position in a pose, for each heading.
static YAWS: LazyLock<[String; 8]> =
    LazyLock::new(|| Heading::EIGHT.map(|heading| format!(",{}],", yaw(Some(heading)))));

impl RouteResult {
    /// Writes what it serializes as, several times faster if that has a path.
    pub fn write_json(&self, site: &Site, out: &mut Vec<u8>) -> io::Result<()> {
        let cells = |cells: &[Pos]| {
            Verbatim::list(12 * cells.len(), |json| site.json_labels().write(json, cells))
        };
        let poses = |route: &Route, _| {
            Verbatim::list(36 * route.steps(), |json| write_poses(site, route, json))
        };
        let mut serializer = serde_json::Serializer::with_formatter(out, CopyBytes);
        Ok(self.row(cells, poses).serialize(&mut serializer)?)
    }
}

fn write_poses(site: &Site, route: &Route, json: &mut Vec<u8>) {
    let (labels, yaws) = (site.json_labels(), &*YAWS);
    for (cell, heading) in route.path().zip(route.headings()) {
        labels.write_one(json, cell);
        json.truncate(json.len() - "],".len());
        json.extend_from_slice(yaws[heading.unwrap_or(Heading::E) as usize].as_bytes());
    }
}

/// JSON that is written already. It passes through [`CopyBytes`] without being parsed again.
struct Verbatim(Vec<u8>);

impl Verbatim {
    /// `items` ends each item with a comma.
    fn list(capacity: usize, items: impl FnOnce(&mut Vec<u8>)) -> Self {
        let mut json = Vec::with_capacity(capacity);
        json.push(b'[');
        items(&mut json);
        json.pop_if(|last| *last == b',');
        json.push(b']');
        Self(json)
    }
}

impl Serialize for Verbatim {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(&self.0)
    }
}

struct CopyBytes;

impl serde_json::ser::Formatter for CopyBytes {
    fn write_byte_array<W: io::Write + ?Sized>(
        &mut self,
        out: &mut W,
        json: &[u8],
    ) -> io::Result<()> {
        out.write_all(json)
    }
}
