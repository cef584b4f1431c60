//! Text from a stream, in whole lines, as soon as they have arrived.

use std::io::{self, BufRead, BufReader, Read};

use super::text::{decode_text, utf16_mark};
use crate::{Error, Result};

/// The most that is taken at once. A pipe gives what it has, without waiting for more.
const BUFFER_BYTES: usize = 1 << 20;
/// The most that may wait for the end of its row.
pub(super) const MAX_WAITING_BYTES: usize = 1 << 22;

const FENCE: &str = "```";

/// Decodes and tidies a stream piece by piece, as [`decode_text`] does a whole file.
pub(super) struct Lines<R> {
    input: BufReader<R>,
    /// What has come of a line that has not ended.
    waiting: Vec<u8>,
    lines_given: usize,
    /// The byte-order mark that goes with the text if it is UTF-16, or else empty.
    mark: Option<&'static [u8]>,
    /// Whether the last line ended in CR, to which an LF may still belong.
    after_return: bool,
    is_fenced: Option<bool>,
    has_ended: bool,
}

impl<R: Read> Lines<R> {
    pub(super) fn new(input: R) -> Self {
        Self {
            input: BufReader::with_capacity(BUFFER_BYTES, input),
            waiting: Vec::new(),
            lines_given: 0,
            mark: None,
            after_return: false,
            is_fenced: None,
            has_ended: false,
        }
    }

    pub(super) fn has_ended(&self) -> bool {
        self.has_ended
    }

    /// Waits for a line to end, and gives all that have. At the end of the stream, gives the rest.
    pub(super) fn next(&mut self) -> Result<String> {
        let (end, ends_in_return) = loop {
            self.receive()?;
            match self.last_line_end() {
                _ if self.has_ended => break (self.waiting.len(), false),
                Some(end) => break end,
                None if self.waiting.len() > MAX_WAITING_BYTES => {
                    return Err(row_too_long(self.lines_given + 1));
                }
                None => {}
            }
        };
        let mark = self.mark.filter(|mark| !self.waiting.starts_with(mark)).unwrap_or_default();
        let after_return = std::mem::replace(&mut self.after_return, ends_in_return);
        let skips_a_line = after_return && self.characters().next() == Some(b'\n'.into());
        let bytes: Vec<u8> = mark.iter().copied().chain(self.waiting.drain(..end)).collect();
        let text = decode_text(&bytes).map_err(|error| match error.line() {
            Some(line) => error.at_line(self.lines_given + line - usize::from(skips_a_line)),
            None => error,
        })?;
        let text =
            self.without_fence(text.strip_prefix('\n').filter(|_| skips_a_line).unwrap_or(&text));
        self.lines_given += text.bytes().filter(|&byte| byte == b'\n').count();
        Ok(text)
    }

    fn receive(&mut self) -> Result<()> {
        match self.input.fill_buf() {
            Ok(bytes) => {
                let count = bytes.len();
                self.waiting.extend_from_slice(bytes);
                self.input.consume(count);
                self.has_ended = count == 0;
            }
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(Error::unreadable(&error)),
        }
        if self.mark.is_none() && self.waiting.len() >= 4 {
            self.mark = Some(utf16_mark(&self.waiting));
        }
        Ok(())
    }

    /// The waiting bytes, or pairs of them in UTF-16.
    fn characters(&self) -> impl DoubleEndedIterator<Item = u16> + ExactSizeIterator {
        let mark = self.mark.unwrap_or_default();
        self.waiting.chunks_exact(mark.len().max(1)).map(move |unit| match *unit {
            [high, low] if mark[0] == 0xFE => u16::from_be_bytes([high, low]),
            [low, high] => u16::from_le_bytes([low, high]),
            _ => unit[0].into(),
        })
    }

    /// How many of the waiting bytes are whole lines, and whether the last of them ends in CR.
    fn last_line_end(&self) -> Option<(usize, bool)> {
        let size = self.mark?.len().max(1);
        let [feed, carriage_return] = [b'\n', b'\r'].map(u16::from);
        let mut characters = self.characters().enumerate();
        let (index, last) = characters.rfind(|&(_, c)| c == feed || c == carriage_return)?;
        Some(((index + 1) * size, last == carriage_return))
    }

    /// The end of a Markdown code fence cannot be waited for, so its start alone counts.
    fn without_fence(&mut self, text: &str) -> String {
        let content = text.trim_ascii_start();
        if content.is_empty() || !*self.is_fenced.get_or_insert(content.starts_with(FENCE)) {
            return text.into();
        }
        let lines = text.split('\n').map(|line| line.split(FENCE).next().unwrap_or_default());
        lines.collect::<Vec<_>>().join("\n")
    }
}

pub(super) fn row_too_long(line: usize) -> Error {
    let cause = format!("a row of a stream is limited to {MAX_WAITING_BYTES} bytes");
    Error::too_large(cause).at_line(line)
}
