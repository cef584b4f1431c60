//! Numbers and lists, as they are written for people.

/// With a fraction cut to six digits, and a power of ten when extreme. It has no commas, which
/// would make it look like a position.
#[cfg(any(test, feature = "render"))]
pub(crate) fn number(value: f64) -> String {
    if value != 0.0 && !(1e-4..1e16).contains(&value) {
        return format!("{value:.2e}").replace(".00e", "e");
    }
    let decimals = if value == 0.0 { 0 } else { (5 - value.log10().floor() as i32).max(0) };
    let digits = format!("{value:.*}", decimals as usize);
    if decimals == 0 { digits } else { digits.trim_end_matches('0').trim_end_matches('.').into() }
}

/// Such as "1 step" or "12 steps".
pub fn counted(how_many: usize, noun: &str) -> String {
    format!("{how_many} {noun}{}", if how_many == 1 { "" } else { "s" })
}

/// Such as "key a", but "small key" rather than "key small key".
pub(crate) fn key_called(name: &str) -> String {
    let mut words = name.split(|letter: char| !letter.is_alphabetic());
    let says_key = name.contains("Key") || words.any(|word| word.eq_ignore_ascii_case("key"));
    if says_key { name.into() } else { format!("key {name}") }
}

/// With one space for each run of white space.
pub(crate) fn on_one_line(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}

/// The first `most` of `items` and a count of the rest, such as "a; b; and 3 more".
pub(crate) fn some_of(mut items: impl Iterator<Item = String>, most: usize, gap: &str) -> String {
    let listed = items.by_ref().take(most).collect::<Vec<_>>().join(gap);
    match items.count() {
        0 => listed,
        rest => format!("{listed}{gap}and {rest} more"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_well() {
        let values =
            [0.0, 100.0, 1234567.0, 0.1 + 0.2, 1_414.213_562, 9007199254740992.0, 1e-9, 2.5e20];
        let written =
            ["0", "100", "1234567", "0.3", "1414.21", "9007199254740992", "1e-9", "2.50e20"];
        assert_eq!(values.map(number), written);
    }
}
