//! Where a reader puts the byte that it makes of each pixel.

use crate::Pos;
use crate::formats::cells::pack_row;
use crate::grid::BitRows;

pub(in crate::formats) trait Plane {
    fn new(width: u32, height: u32) -> Self;
    fn put_row(&mut self, y: u32, bytes: &[u8]);
    fn put(&mut self, pos: Pos, byte: u8);
}

/// Keeps only whether each byte is 1, in an eighth of the memory.
impl Plane for BitRows {
    fn new(width: u32, height: u32) -> Self {
        Self::new(width, height)
    }

    fn put_row(&mut self, y: u32, bytes: &[u8]) {
        pack_row(bytes, self.row_mut(y), |byte| byte == 1);
    }

    fn put(&mut self, pos: Pos, byte: u8) {
        self.set(pos, byte == 1);
    }
}

#[cfg(feature = "ros")]
pub(in crate::formats) struct ByteRows {
    width: usize,
    bytes: Vec<u8>,
}

#[cfg(feature = "ros")]
impl ByteRows {
    /// The width and the height.
    pub(in crate::formats) fn size(&self) -> (u32, u32) {
        (self.width as u32, (self.bytes.len() / self.width) as u32)
    }

    #[inline]
    pub(in crate::formats) fn row(&self, y: u32) -> &[u8] {
        &self.bytes[y as usize * self.width..][..self.width]
    }
}

#[cfg(feature = "ros")]
impl Plane for ByteRows {
    fn new(width: u32, height: u32) -> Self {
        Self { width: width as usize, bytes: vec![0; width as usize * height as usize] }
    }

    fn put_row(&mut self, y: u32, bytes: &[u8]) {
        self.bytes[y as usize * self.width..][..self.width].copy_from_slice(bytes);
    }

    fn put(&mut self, Pos { x, y }: Pos, byte: u8) {
        self.bytes[y as usize * self.width + x as usize] = byte;
    }
}
