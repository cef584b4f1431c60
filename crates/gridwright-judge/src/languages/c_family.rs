//! C and C++: one build that is timed, and one with sanitizers that finds stray reads.

use anyhow::bail;

use super::{Built, Language, Refusal, Sanitized, Source, Workshop};

/// Headers that some compilers bring in unasked, so that people forget them, each with the signs
/// of its use. Adding them all would clash with common names of variables, such as `map` and `y1`.
const C_HEADERS: &[(&str, &str)] = &[
    ("limits.h", r"U?(?:INT|LL?ONG|SHRT)_M(?:AX|IN)"),
    ("math.h", r"(?:sqrt|pow|floor|ceil|fabs|fmin|fmax)\s*\("),
    ("stdbool.h", r"bool\b"),
    ("stdint.h", r"u?int\d+_t|INT\d+_M"),
    ("stdio.h", r"(?:printf|scanf|getchar|puts|freopen)\s*\("),
    ("stdlib.h", r"(?:abs|exit|[mc]alloc|qsort)\s*\("),
    ("ctype.h", r"(?:is|to)(?:upper|lower|alpha)\s*\("),
    ("string.h", r"(?:mem(?:set|cpy)|str(?:len|cpy|cmp))\s*\("),
];
const CPP_HEADERS: &[(&str, &str)] = &[
    ("algorithm", r"(?:sort|fill|reverse|m(?:in|ax)_element)\s*\(|m(?:in|ax)\s*\(\s*\{"),
    ("array", r"array\s*<"),
    ("bitset", r"bitset\s*<"),
    ("deque", r"deque\s*<"),
    ("functional", r"(?:function|greater)\s*<"),
    ("iostream", r"c(?:in|out)\b"),
    ("limits", r"numeric_limits"),
    ("map", r"map\s*<\s*[a-z]"),
    ("numeric", r"(?:accumulate|iota)\s*\("),
    ("queue", r"(?:priority_)?queue\s*<"),
    ("set", r"set\s*<\s*[a-z]"),
    ("sstream", r"[io]?stringstream"),
    ("stack", r"stack\s*<"),
    ("string", r"string\b"),
    ("tuple", r"tuple\s*<|tie\s*\("),
    ("unordered_map", r"unordered_map"),
    ("unordered_set", r"unordered_set"),
    ("vector", r"vector\s*<"),
];

const PLAIN: &[&str] = &["-O2", "-o", "plain"];
const SANITIZED: &[&str] =
    &["-O0", "-g1", "-fsanitize=address,bounds", "-D_GLIBCXX_ASSERTIONS", "-o", "sanitized"];

struct Dialect {
    tools: &'static [&'static str],
    copy_name: &'static str,
    headers: &'static [&'static [(&'static str, &'static str)]],
    driver: &'static str,
    /// The first is the usual one.
    standards: &'static [&'static str],
}

const C: Dialect = Dialect {
    tools: &["gcc", "clang", "cc"],
    copy_name: "solution.c",
    headers: &[C_HEADERS],
    driver: include_str!("drivers/driver.c"),
    standards: &["-std=gnu11"],
};

const CPP: Dialect = Dialect {
    tools: &["g++", "clang++", "c++"],
    copy_name: "solution.cpp",
    headers: &[C_HEADERS, CPP_HEADERS],
    driver: include_str!("drivers/driver.cpp"),
    // Older code may use names, such as `visit` and `size`, that C++17 took for itself.
    standards: &["-std=gnu++17", "-std=gnu++14", "-std=gnu++20"],
};

pub fn build(workshop: &mut Workshop, mut source: Source) -> anyhow::Result<Built> {
    let dialect = if source.language == Language::C { C } else { CPP };
    let function = source.find_outermost(r"\b(solution\s*\([^)]*board[^)]*\))");
    let function = function.or(source.find_outermost(r"\b(solution\s*\([^)]*[*<\[][^)]*\))"));
    let parameters = function.map(|signature| signature.matches(',').count() + 1);
    let has_driver =
        workshop.wants_function && (parameters.is_some() || !source.has(r"\bmain\s*\("));
    let (mut every_header, mut used_headers) = (String::new(), String::new());
    for (name, signs) in dialect.headers.concat() {
        let include = format!("#include <{name}>\n");
        every_header += &include;
        used_headers += if source.has(&format!(r"\b(?:{signs})")) { &include } else { "" };
    }
    if has_driver {
        source.replace(r"\b(main)\s*\(", "unused_main");
        let parameters = parameters.unwrap_or(3);
        source.text += &format!("\n#define GRIDWRIGHT_PARAMETERS {parameters}\n{}", dialect.driver);
    }
    workshop.write_copy(dialect.copy_name, &source.text)?;
    let scratch = &workshop.scratch;
    scratch.write("forgotten.h", &used_headers)?;
    // Only GCC's library has this header.
    std::fs::create_dir(scratch.path().join("bits"))?;
    scratch.write("bits/stdc++.h", &every_header)?;

    let compile = |(standard, add_headers): (&str, bool), flags: &[&str]| {
        workshop.compile(dialect.tools, |launch| {
            launch
                .env("LC_ALL", "C")
                .args([standard, "-w", "-DONLINE_JUDGE", "-idirafter", "."])
                .args(if add_headers { &["-include", "forgotten.h"][..] } else { &[] })
                .args(flags)
                .args([dialect.copy_name, "-lm", "-pthread"])
        })
    };
    let mut attempt = (dialect.standards[0], false);
    let mut notes = Vec::new();
    if let Err(error) = compile(attempt, PLAIN) {
        let refusal: Refusal = error.downcast()?;
        let mut others = dialect.standards.iter().map(|&standard| (standard, true));
        let Some(other) = others.find(|&it| compile(it, PLAIN).is_ok()) else { bail!(refusal) };
        attempt = other;
        let error = refusal.0.lines().find_map(|line| line.split_once("error: "));
        let is_usual = attempt.0 == dialect.standards[0];
        notes.push(format!(
            "It compiled only with {}, so a judge may refuse it. As it stands: {}.",
            if is_usual { "forgotten headers added" } else { attempt.0 },
            error.map_or("it is refused", |(_, error)| error)
        ));
    }

    let program = |name| workshop.launch(scratch.path().join(name));
    let mut built = Built::new(program("plain"), has_driver);
    if compile(attempt, SANITIZED).is_ok() {
        let options = "detect_leaks=0:handle_abort=1:alloc_dealloc_mismatch=0:color=never";
        let launch = program("sanitized").env("ASAN_OPTIONS", options);
        let (copy_name, source) = (dialect.copy_name, source.text);
        built.sanitized = Some(Sanitized { launch, copy_name, source });
    } else {
        notes.push("The compiler has no sanitizers, so stray reads may go unseen.".into());
    }
    built.notes = notes;
    Ok(built)
}
