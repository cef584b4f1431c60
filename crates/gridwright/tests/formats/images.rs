use png::{BitDepth, ColorType};

use crate::{assert_map_refused, walls};

pub fn png(width: u32, colour: ColorType, depth: BitDepth, row: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, 1);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    if colour == ColorType::Indexed {
        encoder.set_palette(&[0, 0, 0, 0, 0, 0, 255, 255, 255]);
        encoder.set_trns(&[0]);
    }
    encoder.write_header().unwrap().write_image_data(row).unwrap();
    bytes
}

#[test]
fn pixels_darker_than_half_on_white_are_walls() {
    use {BitDepth::*, ColorType::*};
    assert_eq!(walls(png(4, Grayscale, Eight, &[0, 127, 128, 255])), "##..");
    assert_eq!(walls(png(2, Grayscale, Sixteen, &[0x7F, 0xFF, 0x80, 0])), "#.");
    assert_eq!(walls(png(3, Grayscale, One, &[0b0100_0000])), "#.#");
    assert_eq!(walls(png(3, GrayscaleAlpha, Eight, &[0, 0, 0, 127, 0, 128])), "..#");
    assert_eq!(walls(png(3, Rgb, Eight, &[255, 0, 0, 0, 255, 0, 0, 0, 255])), "#.#");
    assert_eq!(walls(png(2, Rgba, Eight, &[0, 0, 0, 255, 0, 0, 0, 0])), "#.");
    assert_eq!(walls(png(3, Indexed, Eight, &[0, 1, 2])), ".#.");
}

#[test]
fn an_interlaced_png_has_its_pixels_in_place() {
    // Walls where x + 2y divides by 3, in 11 × 9 pixels.
    let bytes = std::fs::read(crate::parsers::in_repository("fuzz/seeds/arrays/interlaced.png"));
    let row = |y| (0..11).map(|x| if (x + 2 * y) % 3 == 0 { '#' } else { '.' }).collect::<String>();
    assert_eq!(walls(bytes.unwrap()), (0..9).map(row).collect::<Vec<_>>().join("/"));
}

#[test]
fn pgm_in_text_and_in_bytes() {
    assert_eq!(walls("P2\n# made by hand\n3 1 # size\n1000\n499 500\n1000\n"), "#..");
    assert_eq!(walls(b"P5\n3 1\n255\n\n \xFF"), "##.");
    assert_eq!(walls(b"P5\r\n2 1\r\n255\r\n\xFF\0"), ".#");
    assert_eq!(walls(b"P5 2 1 65535\n\x7F\xFF\x80\0"), "#.");
}

#[test]
fn a_damaged_image_is_refused() {
    let whole = png(4, ColorType::Grayscale, BitDepth::Eight, &[0; 4]);
    assert_map_refused(&whole[..whole.len() - 25], "the PNG image is damaged");
    let mut ragged = Vec::new();
    let mut encoder = png::Encoder::new(&mut ragged, 1, 1);
    encoder.set_color(ColorType::Indexed);
    encoder.set_palette(&[0; 14]);
    encoder.write_header().unwrap().write_image_data(&[0]).unwrap();
    assert_map_refused(ragged, "its palette");
    assert_map_refused(b"P5\n2 2\n255\n\0\0\0", "is 2 × 2, but ends early");
    assert_map_refused("P2\n2 1\n9\n0 10\n", "no grey from 0 to 9 for the pixel 1,0");
    assert_map_refused("P2\n2 1\n9\n0 1 2\n", "has more pixels");
    assert_map_refused("P2\n2 1\n0\n0 0\n", "a greatest grey of 1 to 65535");
    assert_map_refused("P5\n900000 900000\n255\n", "over the limit");
}

/// Eight bits to a pixel, with a palette of greys.
pub fn bmp(rows: &[&[u8]]) -> Vec<u8> {
    let (width, height) = (rows[0].len(), rows.len());
    let start = 54 + 1024;
    let stride = width.next_multiple_of(4);
    let planes_and_bits = 1 | 8 << 16;
    let header =
        [start + stride * height, 0, start, 40, width, height, planes_and_bits, 0, 0, 0, 0, 0, 0];
    let mut bytes = b"BM".to_vec();
    bytes.extend(header.iter().flat_map(|&field| (field as u32).to_le_bytes()));
    bytes.extend((0..=255).flat_map(|grey| [grey, grey, grey, 0]));
    for row in rows.iter().rev() {
        bytes.extend(row.iter().chain(&[0; 3]).take(stride));
    }
    bytes
}

#[test]
fn bmp_is_stored_from_the_bottom_up() {
    let whole = bmp(&[&[0, 127, 128], &[255, 255, 0]]);
    assert_eq!(walls(&whole), "##./..#");
    assert_map_refused(&whole[..whole.len() - 4], "the image cannot be read");
    let mut huge = whole;
    huge[18..26].copy_from_slice(&[0xFF, 0xFF, 0, 0, 0xFF, 0xFF, 0, 0]);
    assert_map_refused(huge, "over the limit");
}

#[test]
fn the_rest_of_netpbm() {
    assert_eq!(walls("P1\n# a remark\n3 2\n100\n0 0 1\n"), "#../..#");
    assert_eq!(walls(b"P4\n3 2\n\x80\x20"), "#../..#");
    assert_eq!(walls("P3 3 1 9  9 0 0  0 9 0  0 0 9"), "#.#");
    assert_eq!(walls(b"P6 2 1 255\n\x7F\x7F\x7F\x80\x80\x80"), "#.");
    assert_eq!(walls(b"P6 2 1 65535\n\x7F\xFF\x7F\xFF\x7F\xFF\x80\0\x80\0\x80\0"), "#.");
    let pam = "P7\nWIDTH 2\nHEIGHT 1\nDEPTH 2\nMAXVAL 3\nTUPLTYPE GRAYSCALE_ALPHA\nENDHDR\n";
    assert_eq!(walls(format!("{pam}\0\x03\0\x01")), "#.");
    assert_map_refused(b"P4\r\n8 1\r\n\xFF", "longer than its header says");
    assert_map_refused("P6 16000 16000 65535\n", "it ends early");
}

#[test]
fn pgm_rounds_a_half_up_and_may_have_remarks_anywhere() {
    for white in (2..=1000).step_by(2) {
        let half = white / 2;
        assert_eq!(walls(format!("P2 2 1# size\n{white}\n{} # dark\n{half}", half - 1)), "#.");
    }
}
