//! Queries from a stream give the rows of the whole file, each as soon as it is there.

use std::cell::Cell;
use std::io::{self, Read};

use gridwright::Grid;
use gridwright::formats::QueryReader;

use crate::assert_refused;
use crate::saved::as_people_save;

fn reader() -> QueryReader {
    QueryReader::new(&Grid::from_walls(8, 4, |_| false).unwrap())
}

/// Gives a few bytes at a time, and counts them.
struct Drip<'a> {
    bytes: &'a [u8],
    size: usize,
    given: &'a Cell<usize>,
}

impl Read for Drip<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = (&self.bytes[self.given.get()..]).read(&mut buffer[..self.size])?;
        self.given.set(self.given.get() + count);
        Ok(count)
    }
}

#[test]
fn a_stream_in_any_pieces_reads_as_the_whole_file() {
    let others = [
        "x,1,2,3\n0,1,2\n0,1,2,3\n-1,1,2,3\n#N/A\n",
        "0,1,2\n\nhello\n",
        "sx,sy,gx,gy,facing\n0,1,2,3,n\n0,1,2,3,up\n",
        "sx,sy,gx,gy\n",
        "Tour:경로\nsx,sy,gx,gy\n0,1,2,3\n",
        "r1,c1,r2,c2\n0,1,2,3\n",
        "sx,sy,gx,gy\n\"0,1,2,3\n0,1,2,3\n",
        "version 1\n\n0 m 4 8 0 1 2 3 2\n",
        "\n",
    ];
    for (how, bytes) in crate::queries::TABLES.into_iter().chain(others).flat_map(as_people_save) {
        let whole = reader().routes(&bytes);
        for size in [1, 2, 3, 7, 1000] {
            let given = &Cell::new(0);
            let stream = reader().routes_from(Drip { bytes: &bytes, size, given });
            let rows = stream.collect::<Result<Vec<_>, _>>().map(|batches| batches.concat());
            let text = bytes.escape_ascii();
            assert_eq!(format!("{rows:?}"), format!("{whole:?}"), "{how} by {size}: {text}");
        }
    }
}

#[test]
fn a_row_comes_as_soon_as_its_line_ends() {
    for pieces in [
        ["0,1,2\n", "0,1,2,3\n", "hello\n"],
        ["My orders\nsx sy gx gy\r\n0 1 2 3\r", "\n\r\n# a remark\r\n4 0 5 1\r", "?\n"],
        ["sx,sy,gx,gy,note\n0,1,2,3,\"two\nlines\"\n", "4,0,5,1\n", "4,0,5,1"],
        ["version 1\n0 m 8 4 0 1 2 3 2\n", "oops\n", "0 m 8 4 0 1 2 3 2\n"],
    ] {
        let (text, given) = (pieces.concat(), Cell::new(0));
        let mut stream =
            reader().routes_from(Drip { bytes: text.as_bytes(), size: 1, given: &given });
        for piece in pieces {
            let before = given.get();
            assert_eq!(stream.next().unwrap().unwrap().len(), 1);
            assert_eq!(&text[before..given.get()], piece);
        }
        assert!(stream.next().is_none());
    }
}

#[test]
fn a_fault_of_the_stream_comes_last() {
    let mut stream = reader().routes_from(&b"0,1,2,3\n4,0,5,1\n\"0,1\n"[..]);
    assert_eq!(stream.next().unwrap().unwrap().len(), 2);
    assert_refused(stream.next().unwrap(), "line 3: a quote is never closed");
    assert!(stream.next().is_none());

    let last =
        |start: &[u8], then| reader().routes_from(start.chain(io::repeat(then))).last().unwrap();
    assert_refused(last(b"0,1,2,3\n", b'0'), "line 2: a row of a stream is limited to");
    assert_refused(last(b"0,1,2,3\n\"", b'\n'), "line 2: a row of a stream is limited to");
    let undecodable = b"0,1,2,3\n".chain(&b"\n\xFF\xFF\n"[..]);
    assert_refused(reader().routes_from(undecodable).last().unwrap(), "line 3: this is not text");
}
