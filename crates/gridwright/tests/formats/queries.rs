use gridwright::formats::{Frame, QueryReader};
use gridwright::route::Query;
use gridwright::{Grid, Heading, Pos};

use crate::assert_refused;

fn grid() -> Grid {
    Grid::from_walls(8, 4, |_| false).unwrap()
}

/// Each row as `sx,sy>gx,gy`, or as its error.
pub fn rows(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let rows = QueryReader::new(&grid()).routes(bytes.as_ref()).unwrap();
    let describe = |query: Query| format!("{}>{}", query.start(), query.goal());
    rows.iter().map(|row| row.value().map_or_else(|error| error.to_string(), describe)).collect()
}

/// Each has the same two queries.
pub const TABLES: [&str; 12] = [
    "0,1,2,3\n4,0,5,1",
    "sep=;\n0;1;2;3;\n;;;\n4;0;5;1;\n",
    "0\t1\t2\t3\n\n4\t0\t5\t1\n",
    "  0 1   2 3\n# a remark\n4\t0 5 1\n",
    "0.0,1.000e+00,2,3\n4,0,5,1\n",
    "# sx sy gx gy\n0 1 2 3\n4 0 5 1\n",
    "Orders of 3 May, night shift, dock 4, by hand\n\nSX,SY,GX,GY\n0,1,2,3\n,,,\n4,0,5,1\n",
    "gy;note;Start X;start_y;GoalX\n3;\"a;\n\"\"b\"\"\";0;1;2,0\n1;;4;0;5\n",
    ",sx,sy,gx,gy,\n#1,0,1,2,3,\n#2,4,0,5,1,\n",
    "\"sx\", \"sy\", \"gx\", \"gy\"\n\"0\", \"1\", \"2\", \"3\"\n\"sx\",sy,gx,gy\n4,0,5,1\n",
    "version 1.0\n0\tmy map.map\t8\t4\t0\t1\t2\t3\t2.83\n\n1 m 8 4 4 0 5 1 1.41\n",
    "0 m.map 8 4 0 1 2 3 2.83\n1 m.map 8 4 4 0 5 1 1.41\n",
];

#[test]
fn tables_as_people_save_them() {
    for table in TABLES {
        assert_eq!(rows(table), ["0,1>2,3", "4,0>5,1"], "{table}");
    }
}

#[test]
fn a_bad_row_has_an_error_of_its_own() {
    let table =
        "x,1,2,3\n0,1,2\n0,1,2,3\n-1,1,2,3\n0.5,1,2,3\n0,,2,3\n9,0,1,2,3\n#N/A,#N/A,#N/A,#N/A\n";
    let expected = [
        "line 1: \"x\" is not a number",
        "line 2: expected 4 cells, sx,sy,gx,gy, but found 3",
        "0,1>2,3",
        "line 4: \"-1\" is not a column or row, which count 0, 1, 2...",
        "line 5: \"0.5\" is not a column or row, which count 0, 1, 2...",
        "line 6: this row has no sy",
        "line 7: expected 4 cells, sx,sy,gx,gy, but found 5; other columns need a header",
        "line 8: \"#N/A\" is not a number",
    ];
    assert_eq!(rows(table), expected);
    assert_eq!(
        rows("sx,sy,gx,gy\n0,5,1,2,3"),
        ["line 2: this row has 5 cells, but the header names 4"]
    );
    assert!(rows("version 1\n0 m 8 4 0 1 2 3")[0].starts_with("line 2: expected 9 fields"));
}

#[test]
fn a_fault_of_the_whole_file_is_refused() {
    let read = |text: &str| QueryReader::new(&grid()).routes(text.as_bytes());
    assert_refused(read("r1,c1,r2,c2\n0,1,2,3\n"), "line 1: the header has no column sx");
    assert_refused(read("sx,sy,gx\n0,1,2\n"), "line 1: the header has no column gy");
    assert_refused(read("sx,sy,gx,gy,SX\n0,1,2,3,4\n"), "names the column \"SX\" twice");
    assert_refused(read("sx,sy,gx,gy\n\"0,1,2,3\n0,1,2,3\n"), "line 2: a quote is never closed");
    assert_refused(
        read("version 1\n0 m 4 8 0 1 2 3 2\n"),
        "for a map of 4 × 8, but the map is 8 × 4",
    );
    assert_refused(read("\n"), "the file is empty");
    assert_refused(read(&"?\n".repeat(100_001)), "more than 100000 rows cannot be read");
}

#[test]
fn a_row_overrides_the_default_headings() {
    let reader = QueryReader::new(&grid()).facing(Heading::E).arrive(Heading::W);
    let rows =
        reader.routes(b"sx,sy,gx,gy,facing,arrive\n0,0,1,1,n,\n0,0,1,1,,S\n0,0,1,1,up").unwrap();
    let query = Query::new((0, 0), (1, 1));
    assert_eq!(rows[0].value().unwrap(), query.facing(Heading::N).arrive(Heading::W));
    assert_eq!(rows[1].value().unwrap(), query.facing(Heading::E).arrive(Heading::S));
    assert_refused(rows[2].value(), "line 4: \"up\" is not a heading");
}

#[test]
fn goals_in_cells_and_in_metres() {
    let goals = |reader: QueryReader, text: &str| -> Vec<Pos> {
        reader.goals(text.as_bytes()).unwrap().iter().map(|row| row.value().unwrap()).collect()
    };
    let cells = QueryReader::new(&grid());
    assert_eq!(goals(cells, "1,2\n3,0\n"), [Pos::new(1, 2), Pos::new(3, 0)]);
    assert_eq!(goals(cells, "My docks\nname,Y,X\nnorth,2,1\n"), [Pos::new(1, 2)]);
    let metres = cells.metres(Frame::new(&grid(), [-1.0, -1.0, 0.0], 0.5).unwrap());
    assert_eq!(goals(metres, "x;y\n-0,25;0,75\n"), [Pos::new(1, 0)]);
    assert_refused(metres.routes(b"version 1\n"), "gives cells, not metres");
}
