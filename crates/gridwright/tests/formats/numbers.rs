use gridwright::Pos;
use gridwright::formats::MapReader;

use crate::{assert_map_refused, assert_refused, walls};

#[track_caller]
fn weights(bytes: impl AsRef<[u8]>) -> Vec<f64> {
    let grid = MapReader::new().weights(true).read(bytes.as_ref()).unwrap().into_grid();
    let cells = (0..grid.height()).flat_map(|y| (0..grid.width()).map(move |x| Pos::new(x, y)));
    cells.map(|cell| grid.weight(cell)).collect()
}

#[test]
fn tables_in_every_dialect() {
    for board in [
        "001\n100",
        "0 0 1\n1  0 0 \n",
        "0,0,1\n1,0,0\n",
        "0, 0, 1,\n1, 0, 0,\n",
        "0,0,1;\n1,0,0;\n",
        "0;0;1\n;;\n1;0;0\n",
        "sep=;\n0,0;0,0;1,0\n1,0;0,0;0,0\n",
        "0\t0\t1\n1\t0\t0\n",
        "0,\t0,\t1\n1,\t0,\t0\n",
        "\"0\",\"0\",\"1\"\n\"1\",\"0\",\"0\"\n",
        "0.0 0.0 1.0\n1.0 -0.0 0.0\n",
        "# my maze (v2)\n0.000e+00 0.000e+00 1.000e+00\n1.000e+00 0.000e+00 0.000e+00\n",
        "FALSE,FALSE,TRUE\nTRUE,FALSE,FALSE\n",
    ] {
        assert_eq!(walls(board), "..#/#..", "{board}");
    }
}

#[test]
fn literals_of_many_languages() {
    for board in [
        "[[0,0,1],[1,0,0]]",
        "[\n  [0, 0, 1],\n  [1, 0, 0],\n]\n",
        "[[\"0\",\"0\",\"1\"],['1','0','0']]",
        "{\"board\": [[false, false, true], [true, false, false]]}",
        "board = [[0, 0, 1],  # top\n         [1, 0, 0]]",
        "((0, 0, 1), (1, 0, 0))",
        "print(solution([[0,0,1],[1,0,0]]))",
        "np.array([[0., 0., 1.], [1., 0., 0.]], dtype=np.float32)",
        "[[0 0 1]\n [1 0 0]]",
        "[0, 0, 1]\n[1, 0, 0]\n",
        "[0 0 1; 1 0 0]",
        "{{0,0,1},{1,0,0}}",
        "{0,0,1},\n{1,0,0}",
        "int[][] board = new int[][] { {0,0,1}, /* bottom */ {1,0,0} };",
        "new int[][]{new int[]{0,0,1}, new int[]{1,0,0}}",
        "int 보드[2][3] = {{0,0,1},{1,0,0}}; // 경주로",
        "std::vector<std::vector<int>> board{{0,0,1},{1,0,0}};",
        "val board = arrayOf(intArrayOf(0,0,1), intArrayOf(1,0,0))",
        "let board = vec![vec![0,0,1], vec![1,0,0]];",
    ] {
        assert_eq!(walls(board), "..#/#..", "{board}");
    }
    assert_eq!(walls("[[0]]"), ".");
    assert_eq!(walls("[[0,1]]"), ".#");
}

#[test]
fn what_could_mean_something_else_is_refused() {
    for (board, cause) in [
        ("[[0]*3]*3", "column 5: expected a row"),
        ("1 - np.array([[0,1]])", "column 1: expected a list of rows"),
        ("np.array([[0,1],[1,1]]).T", "expected nothing after the board"),
        ("[[0,1]] [[1,0]]", "expected nothing after the board"),
        ("[[[0,1]],[[1,0]]]", "nested deeper"),
        ("[0,1,1,0]", "one flat list"),
        ("[[0,1],[1,0]", "found the end of the text"),
        ("[[0,1],[1]]", "column 8: this row has 1 cell but the first has 2"),
        ("[[0,,1]]", "column 5: expected a number"),
        ("[[null,1]]", "\"null\" is not a number"),
        ("[[0 ... 1]]", "cells left out"),
        ("[[0],[]]", "no cells"),
        ("0,1;1,0", "several rows, or one row"),
        ("0,,1\n0,0,1", "line 1, column 3: this cell is empty"),
        ("#N/A,0,1,0\n0,0,1,0\n1,0,0,0", "line 1, column 1: \"#N/A\" is not a number"),
        ("0 1\n0,1", "line 2, column 1: this row is not separated as the first is"),
        ("010\n01\n", "line 2, column 1: this row has 2 cells"),
        ("00\n02\n", "line 2, column 2: 2 is neither 0 (open) nor 1 (a wall); if the numbers"),
    ] {
        assert_map_refused(board, cause);
    }
}

/// Rows of single digits have a shortcut, which one odd byte anywhere must get past.
#[test]
fn a_regular_row_with_one_byte_changed_is_read_cell_by_cell() {
    for (fraction, separator) in [("", ","), ("", " "), (".0", ","), (".", ", "), (".00e+00", " ")]
    {
        let clean =
            ["1", "0", "7", "7", "2"].map(|digit| format!("{digit}{fraction}")).join(separator);
        for (at, byte) in (0..clean.len()).flat_map(|at| "015.e+x".chars().map(move |c| (at, c))) {
            let row = format!("{}{byte}{}", &clean[..at], &clean[at + 1..]);
            let words = row.split(separator.chars().next().unwrap());
            let cells: Option<Vec<f64>> = words.map(|word| word.trim().parse().ok()).collect();
            let board = format!("{clean}\n{row}");
            match cells.filter(|cells| cells.len() == 5 && !cells.contains(&f64::INFINITY)) {
                Some(cells) => assert_eq!(weights(&board)[5..], cells, "{row}"),
                None => {
                    assert!(MapReader::new().weights(true).read(board.as_bytes()).is_err(), "{row}")
                }
            }
        }
    }
}

#[test]
fn weights_keep_their_values() {
    assert_eq!(weights("19\n05\n"), [1.0, 9.0, 0.0, 5.0]);
    assert_eq!(weights("1,70000\n0.25,3\n"), [1.0, 70000.0, 0.25, 3.0]);
    assert_eq!(weights("2;1,5\n0;3\n"), [2.0, 1.5, 0.0, 3.0]);
    let read = |board: &str| MapReader::new().weights(true).read(board.as_bytes());
    assert_refused(read("1,-1"), "column 3: -1 is not a weight");
    assert_refused(read("1 inf"), "inf is not a weight");
    assert_refused(read("1,\"1,200.5\""), "column 3: this quoted cell holds a separator");
    assert_refused(read("1;1,200\n1;1"), "could mark decimals or thousands");
    assert_refused(read("2,5;1\n1.200;1"), "line 2, column 2: beside decimal commas");
}

pub fn npy(dtype: &str, by_columns: &str, shape: &str, data: &[u8]) -> Vec<u8> {
    let header =
        format!("{{'descr': {dtype}, 'fortran_order': {by_columns}, 'shape': {shape}, }}\n");
    [b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), data]
        .concat()
}

#[test]
fn npy_of_every_type_and_order() {
    let cells = [0u8, 2, 3, 1, 0, 5];
    let arrays = [
        ("'|u1'", cells.to_vec()),
        ("'|i1'", cells.to_vec()),
        ("'<u2'", cells.map(|c| u16::from(c).to_le_bytes()).concat()),
        ("'>i2'", cells.map(|c| i16::from(c).to_be_bytes()).concat()),
        ("'<i4'", cells.map(|c| i32::from(c).to_le_bytes()).concat()),
        ("'>u4'", cells.map(|c| u32::from(c).to_be_bytes()).concat()),
        ("'<i8'", cells.map(|c| i64::from(c).to_le_bytes()).concat()),
        ("'<u8'", cells.map(|c| u64::from(c).to_le_bytes()).concat()),
        ("'<f2'", [0u16, 0x4000, 0x4200, 0x3C00, 0, 0x4500].map(u16::to_le_bytes).concat()),
        ("'<f4'", cells.map(|c| f32::from(c).to_le_bytes()).concat()),
        ("'>f8'", cells.map(|c| f64::from(c).to_be_bytes()).concat()),
    ];
    for (dtype, data) in arrays {
        assert_eq!(
            weights(npy(dtype, "False", "(2, 3)", &data)),
            [0., 2., 3., 1., 0., 5.],
            "{dtype}"
        );
        assert_eq!(
            weights(npy(dtype, "True", "(2, 3)", &data)),
            [0., 3., 0., 2., 1., 5.],
            "{dtype}"
        );
    }
    assert_eq!(walls(npy("'|b1'", "False", "(2, 3)", &[0, 0, 1, 1, 0, 0])), "..#/#..");
}

#[test]
fn any_byte_but_zero_is_true() {
    let array = npy("'|b1'", "False", "(1, 4)", &[0, 1, 2, 255]);
    assert_eq!(walls(&array), ".###");
    assert_eq!(weights(array), [0., 1., 1., 1.]);
}

#[test]
fn a_bad_npy_is_refused() {
    assert_map_refused(npy("'|u1'", "False", "(2, 2)", &[0, 0, 0, 7]), "at the cell 1,1: 7 is");
    assert_map_refused(npy("'|u1'", "False", "(2, 2)", &[0; 3]), "takes 4 bytes, but 3 follow");
    assert_map_refused(npy("'|u1'", "False", "(4,)", &[0; 4]), "a map has two axes");
    assert_map_refused(npy("'|u1'", "False", "(1, 2, 2)", &[0; 4]), "a map has two axes");
    assert_map_refused(npy("'|O'", "False", "(2, 2)", &[]), "the array holds \"|O\"");
    assert_map_refused(npy("[('a', '<i4')]", "False", "(1, 1)", &[0; 4]), "the array holds");
    assert_map_refused(npy("'|u1'", "False", "(900000, 900000)", &[]), "over the limit");
    assert_map_refused(b"\x93NUMPY\x01\x00\xFF", "not a whole .npy file");
}
