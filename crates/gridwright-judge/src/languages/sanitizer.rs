//! Reading what the sanitizers of a C or C++ compiler have to say.

use regex_lite::Regex;

use crate::process::Launch;

/// Calls that are given the end of an array, as in `fill(&a[0][0], &a[N][0], 0)`, and never read it.
const RANGE_CALL: &str =
    r"\b(?:fill|fill_n|sort|copy|reverse|memset|memcpy|m(?:in|ax)_element)\s*\(";

/// A build with sanitizers.
pub struct Sanitized {
    pub launch: Launch,
    pub copy_name: &'static str,
    pub source: String,
}

/// An access out of bounds.
#[derive(Clone)]
pub struct Fault {
    pub what: String,
    /// The line's number and its text.
    pub line: Option<(usize, String)>,
}

impl Sanitized {
    /// Running out of stack or memory is left out, since the sanitizers need more of both.
    pub fn fault(&self, stderr: &str) -> Option<Fault> {
        let place = Regex::new(&format!(r"{}:(\d+)", regex_lite::escape(self.copy_name))).ok()?;
        let first_line = |report: &str| {
            let number: usize = place.captures(report)?[1].parse().ok()?;
            Some((number, self.source.lines().nth(number.checked_sub(1)?)?.trim().to_owned()))
        };
        let range_call = Regex::new(RANGE_CALL).ok()?;
        let is_read =
            |fault: &Fault| fault.line.as_ref().is_none_or(|(_, text)| !range_call.is_match(text));

        let mut bad_indices = stderr.lines().filter_map(|report| {
            let what = report.split_once("runtime error: ")?.1.to_owned();
            Some(Fault { what, line: first_line(report) })
        });
        if let Some(fault) = bad_indices.find(is_read) {
            return Some(fault);
        }

        let report = &stderr[stderr.find("AddressSanitizer: ")?..];
        let fault = |what: &str| Fault { what: what.into(), line: first_line(report) };
        let kind = report.split_whitespace().nth(1)?;
        let access = if report.contains("WRITE") { "a write" } else { "a read" };
        if stderr.contains("size()' failed") {
            Some(fault("an index outside a container")).filter(is_read)
        } else if stderr.contains("empty()' failed") {
            Some(fault("an element taken from an empty container"))
        } else if kind.contains("-buffer-") {
            Some(fault(&format!("{access} outside an array")))
        } else if kind.contains("use-after") {
            Some(fault(&format!("{access} of memory that was given back")))
        } else if kind == "SEGV" {
            // With no line, it may be the sanitizer itself that cannot start.
            Some(fault(&format!("{access} at a wild address"))).filter(|it| it.line.is_some())
        } else {
            None
        }
    }
}
