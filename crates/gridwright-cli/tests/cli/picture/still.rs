//! Reads a still picture as a person does: finds a cell by the coordinates, and looks at it.

use std::io::Cursor;

use roxmltree::{Document, Node};

use crate::support::Scratch;

pub type Colour = [u8; 3];

/// One result as an SVG, which says where the words are, and as a PNG of twice its size.
pub struct Still {
    texts: Vec<Text>,
    /// For each board, the middle of cell 0,0 and the size of a cell.
    boards: Vec<([f64; 2], [f64; 2])>,
    width: usize,
    samples: Vec<u8>,
}

struct Text {
    words: String,
    middle: [f64; 2],
}

impl Still {
    pub fn draw(files: &Scratch, line: &str) -> Self {
        let [svg, png] = ["svg", "png"].map(|ending| draw(files, line, ending));
        Self::read(&String::from_utf8(svg).unwrap(), &png)
    }

    pub fn read(svg: &str, png: &[u8]) -> Self {
        let document = Document::parse(svg).unwrap();
        let mut reader = png::Decoder::new(Cursor::new(png)).read_info().unwrap();
        let mut samples = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut samples).unwrap();
        let size = ["width", "height"].map(|side| 2.0 * number(document.root_element(), side));
        assert_eq!([frame.width, frame.height].map(f64::from), size);

        let texts = || document.descendants().filter(|node| node.has_tag_name("text"));
        let boards = texts()
            .filter(|node| node.text() == Some("x") && node.attribute("text-anchor") == Some("end"))
            .map(|name_of_axis| board(name_of_axis.parent().unwrap()))
            .collect();
        let text = |node: Node| Text { words: node.text().unwrap().into(), middle: middle(node) };
        Self { texts: texts().map(text).collect(), boards, width: frame.width as usize, samples }
    }

    /// Where the middle of a cell is on the sheet.
    pub fn place(&self, board: usize, x: f64, y: f64) -> [f64; 2] {
        let (origin, pitch) = self.boards[board];
        [origin[0] + x * pitch[0], origin[1] + y * pitch[1]]
    }

    pub fn colour(&self, board: usize, x: f64, y: f64) -> Colour {
        let [x, y] = self.place(board, x, y).map(|place| (2.0 * place) as usize);
        self.samples[3 * (y * self.width + x)..][..3].try_into().unwrap()
    }

    /// The colour just inside a cell's bottom left corner, which no mark covers.
    pub fn ground(&self, board: usize, x: u32, y: u32) -> Colour {
        self.colour(board, f64::from(x) - 0.46, f64::from(y) + 0.46)
    }

    /// What is written in a cell.
    pub fn label(&self, board: usize, x: u32, y: u32) -> String {
        let (place, pitch) = (self.place(board, x.into(), y.into()), self.boards[board].1);
        let within =
            |text: &&Text| (0..2).all(|i| (text.middle[i] - place[i]).abs() < pitch[i] / 2.0);
        self.texts.iter().filter(within).map(|text| text.words.as_str()).collect()
    }

    pub fn board_count(&self) -> usize {
        self.boards.len()
    }

    fn words(&self) -> String {
        self.texts.iter().map(|text| text.words.as_str()).collect::<Vec<_>>().join(" ")
    }

    #[track_caller]
    pub fn assert_says(&self, phrases: &[&str]) {
        let all = self.words();
        for phrase in phrases {
            assert!(all.contains(phrase), "{phrase:?} is not in {all:?}");
        }
    }

    #[track_caller]
    pub fn assert_omits(&self, phrases: &[&str]) {
        let all = self.words();
        for phrase in phrases {
            assert!(!all.contains(phrase), "{phrase:?} is in {all:?}");
        }
    }
}

/// Runs a command line with `--picture`, and returns the file.
pub fn draw(files: &Scratch, line: &str, ending: &str) -> Vec<u8> {
    let run = files.run(&format!("{line} --picture picture.{ending}"));
    assert_ne!(run.code, 2, "{}", run.stderr);
    files.read(&format!("picture.{ending}"))
}

fn number(node: Node, attribute: &str) -> f64 {
    node.attribute(attribute).unwrap().parse().unwrap()
}

fn middle(text: Node) -> [f64; 2] {
    let mut middle = [number(text, "x"), number(text, "y") - 0.36 * number(text, "font-size")];
    for transform in text.ancestors().filter_map(|node| node.attribute("transform")) {
        let shifts = transform.trim_start_matches("translate(").trim_end_matches(')').split(' ');
        middle.iter_mut().zip(shifts).for_each(|(at, by)| *at += by.parse::<f64>().unwrap());
    }
    middle
}

/// From the first and the last number along each of its axes.
fn board(axes: Node) -> ([f64; 2], [f64; 2]) {
    let [x, y] = [(0, "middle"), (1, "end")].map(|(axis, anchor)| {
        let labels = axes.children().filter(|node| node.attribute("text-anchor") == Some(anchor));
        let ticks: Vec<(f64, f64)> = labels
            .filter_map(|node| Some((node.text()?.parse().ok()?, middle(node)[axis])))
            .collect();
        let [(0.0, origin), .., (last, end)] = ticks[..] else { panic!("an axis has {ticks:?}") };
        (origin, (end - origin) / last)
    });
    ([x.0, y.0], [x.1, y.1])
}
