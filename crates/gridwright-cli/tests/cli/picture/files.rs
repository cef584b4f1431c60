//! The files themselves: their form, their size, the names in them, and when none is written.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::still::{Still, draw};
use crate::data::outside_data;
use crate::support::{Run, Scratch, repository};

const ENDINGS: [&str; 3] = ["png", "svg", "html"];

/// Every way to get a picture, on the files of [`inputs`].
const COMMANDS: &[&str] = &[
    "route warehouse.txt",
    "route warehouse.txt --queries orders.csv",
    "field warehouse.txt --out table.npy",
    "field warehouse.txt --each stations.csv --out table.npy",
    "check vault.txt --consume all --tour",
    "simulate sharks.in",
    "solve sharks sharks.in",
    "solve racetrack racetrack.in",
    "solve keys keys.in",
    "solve monkey monkey.in",
    #[cfg(unix)]
    "stress racetrack wrong.py --seed 1 --out failures",
];

fn inputs() -> Scratch {
    let files = Scratch::with(&[("wrong.py", "def solution(board):\n    return 900\n")]);
    for folder in ["maps", "levels", "judge"] {
        for file in std::fs::read_dir(repository().join("examples").join(folder)).unwrap() {
            let path = file.unwrap().path();
            if path.is_file() {
                std::fs::copy(&path, files.path("").join(path.file_name().unwrap())).unwrap();
            }
        }
    }
    files
}

fn text(files: &Scratch, line: &str, ending: &str) -> String {
    String::from_utf8(draw(files, line, ending)).unwrap()
}

#[test]
fn every_command_draws_in_every_form() {
    for line in COMMANDS {
        let files = inputs();
        let page = text(&files, line, "html");
        assert!(page.starts_with("<!doctype html>") && page.contains("<li><svg"), "{line}");
        let addresses = page.replace("http://www.w3.org/2000/svg", "").matches("://").count();
        assert_eq!(addresses, 0, "{line}");
        // Two runs of `stress` against the clock need not find the same input.
        if line.starts_with("stress") {
            roxmltree::Document::parse(&text(&files, line, "svg")).unwrap();
            assert!(draw(&files, line, "png").starts_with(b"\x89PNG"));
        } else {
            assert!(Still::draw(&files, line).board_count() > 0, "{line}");
            assert_eq!(text(&files, line, "html"), page, "{line}");
        }
    }
}

#[test]
fn a_file_that_cannot_be_written_is_refused_before_any_result() {
    let files = inputs();
    std::fs::create_dir(files.path("folder.png")).unwrap();
    let before = files.file_names();
    for line in COMMANDS {
        for (name, cause) in [
            ("picture.gif", "picture.gif: the name of a picture must end in .png, .svg or .html"),
            ("picture", "must end in"),
            ("absent/picture.png", "absent/picture.png: its folder cannot be written to"),
            ("wrong.py/picture.svg", "its folder cannot be written to"),
            ("folder.png", "not an ordinary file"),
        ] {
            files.run(&format!("{line} --picture {name}")).assert_refused(cause);
            assert_eq!(files.file_names(), before, "{line} --picture {name}");
        }
    }
}

#[test]
fn a_picture_never_replaces_the_image_of_a_tileset() {
    let files = inputs();
    std::fs::copy(repository().join("examples/rules/game.toml"), files.path("game.toml")).unwrap();
    let (names, image) = (files.file_names(), files.read("tiles.png"));
    for line in [
        "check crypt.tmx",
        "check vault.txt crypt.tmx vault.txt",
        "route crypt.tmx --from 1,1 --to 2,1",
        "route crypt.tmx --queries orders.csv",
        "field crypt.tmx --to 1,1 --out table.npy",
    ] {
        let run = files.run(&format!("{line} --rules game.toml --picture ./tiles.png"));
        run.assert_refused("tiles.png: this is also an input");
        assert!(files.read("tiles.png") == image && files.file_names() == names, "{line}");
    }
}

#[test]
#[cfg(unix)]
fn names_from_files_stay_text() {
    let name = "<img src=x onerror=alert(1)>&amp;\"'@@data@@]]> 경주로\u{1b}";
    let shown = name.replace('\u{1b}', "\u{fffd}");
    let key = "</script><img src=x>";
    let rules = format!(
        "version = 1\n[[rule]]\nclass = 'Start'\nis = 'start'\n\
         [[rule]]\nclass = 'Key'\nis = 'key'\nkey = '{key}'\n"
    );
    let tiled = r#"<map orientation="orthogonal" width="3" height="2" tilewidth="8" tileheight="8">
        <objectgroup name="things"><object id="1" type="Start" x="4" y="4"/>
        <object id="2" type="Key" x="20" y="4"/></objectgroup></map>"#;
    let fork = "#.←@.>#\n";
    let files = Scratch::with(&[(name, fork), ("level.tmx", tiled), ("rules.toml", &rules)]);
    // As the title, as a caption, above a pair of boards, and in the legend.
    for (args, expected) in [
        (&[name][..], shown.as_str()),
        (&[name, name], &shown),
        (&[name, name, "--tour"], &shown),
        (&["level.tmx", "--rules", "rules.toml"], key),
    ] {
        let [svg, page] = ["picture.svg", "picture.html"].map(|picture| {
            let mut command = files.command(&format!("check --picture {picture}"));
            let run = Run::from(command.args(args).output().unwrap());
            assert_ne!(run.code, 2, "{}", run.stderr);
            String::from_utf8(files.read(picture)).unwrap()
        });
        let document = roxmltree::Document::parse(&svg).unwrap();
        let lines = document.descendants().filter(|node| node.has_tag_name("text"));
        let words = lines.filter_map(|line| line.text()).collect::<Vec<_>>().join(" ");
        assert!(words.contains(expected), "{args:?}: {words}");
        assert!(!svg.contains("<img") && !page.contains("<img"), "{args:?}");
        assert!(page.contains("&#60;img src=x"), "{args:?}");
        assert_eq!(page.matches("</script>").count(), 2, "{args:?}");
    }
}

fn assert_under_two_megabytes(files: &Scratch, line: &str) {
    for ending in ENDINGS {
        let bytes = draw(files, line, ending).len();
        assert!(bytes < 2_000_000, "{line} as {ending} takes {bytes} bytes");
    }
}

#[test]
fn a_route_across_berlin_is_small() {
    let Some(map) = outside_data("maps/Berlin_0_1024.map") else { return };
    let files = Scratch::with(&[("city", &std::fs::read_to_string(map).unwrap())]);
    let line = "route city --from 19,3 --to 1005,1002 --turn 5";
    assert_eq!(files.run(line).code, 0);
    assert_under_two_megabytes(&files, line);
}

/// Scattered walls compress worse than any city.
#[test]
fn a_route_across_a_million_random_cells_is_small() {
    let mut random = Pcg32::seed_from_u64(1);
    let mut cell = |x, y| match (x, y) {
        (1024, _) => '\n',
        (..8, ..8) | (1016.., 1016..) => '.',
        _ if random.random_bool(0.25) => '#',
        _ => '.',
    };
    let map: String = (0..1024 * 1025).map(|index| cell(index % 1025, index / 1025)).collect();
    let files = Scratch::with(&[("map", &map)]);
    let line = "route map --from 0,0 --to 1023,1023";
    assert_eq!(files.run(line).code, 0);
    assert_under_two_megabytes(&files, line);
}

/// On the judge's largest board, with its longest scent.
fn random_sharks(sharks: usize) -> String {
    let mut random = Pcg32::seed_from_u64(1);
    let mut lines = |count, mut numbers: Vec<usize>| -> String {
        let mut line = |_| {
            numbers.shuffle(&mut random);
            let words: Vec<_> = numbers.iter().map(usize::to_string).collect();
            words.chunks(20).map(|row| row.join(" ") + "\n").collect::<String>()
        };
        (0..count).map(&mut line).collect()
    };
    let board = lines(1, (1..=400).map(|shark| if shark <= sharks { shark } else { 0 }).collect());
    let headings = lines(1, (0..sharks).map(|shark| 1 + shark % 4).collect());
    let preferences = lines(4 * sharks, vec![1, 2, 3, 4]);
    format!("20 {sharks} 1000\n{board}{}\n{preferences}", headings.trim().replace('\n', " "))
}

#[test]
fn a_thousand_ticks_of_the_judge_are_small_and_whole() {
    for sharks in [100, 400] {
        let files = Scratch::with(&[("input", &random_sharks(sharks))]);
        assert_under_two_megabytes(&files, "solve sharks input");
        let svg = String::from_utf8(files.read("picture.svg")).unwrap();
        assert!(svg.contains(">Tick 1000<") && !svg.contains("is cut"), "{sharks} sharks");
    }
}

#[test]
fn a_long_run_is_cut_and_says_so() {
    // Two sharks, in opposite corners of a wide board, whose scents outlast the run.
    let row = |first, last| format!("{first} {}{last}\n", "0 ".repeat(28));
    let board = row(1, 0) + &row(0, 0).repeat(28) + &row(0, 2);
    let (up_left, down_right) = ("1 3 2 4\n".repeat(4), "2 4 1 3\n".repeat(4));
    let files = Scratch::with(&[
        ("long", &format!("30 2 100000\n{board}1 2\n{up_left}{down_right}")),
        ("crowded", &random_sharks(300).replacen("20 300 1000", "20 300 100000", 1)),
    ]);
    for (input, ticks) in [("long", 10_000..=10_000), ("crowded", 3_333..=9_999)] {
        let line = format!("simulate {input} --ticks 12000");
        let svg = text(&files, &line, "svg");
        let last_still = svg.rsplit(">Tick ").next().unwrap().split('<').next().unwrap();
        assert!(ticks.contains(&last_still.parse().unwrap()), "{input}: {last_still}");
        let note = format!("The run is too long to show: it is cut at tick {last_still} of 12000.");
        assert!(svg.contains(&note) && text(&files, &line, "html").contains(&note), "{input}");
    }
}
