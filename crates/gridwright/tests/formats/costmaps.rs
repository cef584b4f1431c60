//! Nav2's costmap: unknown space, masks, inflation, and the pixel rules of each release.

use gridwright::formats::{MapFile, MapReader, Nav2};
use gridwright::{Grid, Pos, Result};
use png::{BitDepth, ColorType};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::{among, assert_refused, drawn, images};

const TRINARY: &str =
    "resolution: 0.05\norigin: [0, 0, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n";

fn raw() -> String {
    format!("{TRINARY}mode: raw\n")
}

/// An image of one row.
fn row(greys: &[u8]) -> Vec<u8> {
    image(greys.len(), greys)
}

fn image(width: usize, greys: &[u8]) -> Vec<u8> {
    [format!("P5 {width} {} 255\n", greys.len() / width).as_bytes(), greys].concat()
}

/// Loads the first of these, each a name, the keys of its YAML file and its image.
fn load(
    layers: &[(&str, &str, &[u8])],
    options: impl Fn(MapReader) -> MapReader,
) -> Result<MapFile> {
    let files = layers.iter().flat_map(|&(name, keys, image)| {
        let yaml = format!("image: {name}.image\n{keys}");
        [(name.to_owned(), yaml.into_bytes()), (format!("{name}.image"), image.to_vec())]
    });
    let files: Vec<_> = files.collect();
    let files: Vec<_> = files.iter().map(|(name, bytes)| (&**name, &**bytes)).collect();
    options(among(&files)).load(layers[0].0)
}

fn weights(grid: &Grid) -> Vec<f64> {
    let cells = (0..grid.height()).flat_map(|y| (0..grid.width()).map(move |x| Pos::new(x, y)));
    cells.map(|cell| grid.weight(cell)).collect()
}

#[test]
fn unknown_space_is_widened_unless_it_is_open() {
    let map = row(&[255, 255, 150, 255, 255, 255, 0]);
    let walls = |unknown| {
        let options = |reader: MapReader| reader.radius(0.05).unknown(unknown);
        drawn(load(&[("map", TRINARY, &map)], options).unwrap().grid())
    };
    assert_eq!([walls(false), walls(true)], [".###.##", ".....##"]);
}

#[test]
fn humble_takes_the_mean_of_the_channels() {
    let walls = |keys: &str, image: &[u8]| {
        [Nav2::Jazzy, Nav2::Humble].map(|release| {
            drawn(load(&[("map", keys, image)], |reader| reader.nav2(release)).unwrap().grid())
        })
    };
    // White that is a little clear, then clear; and opaque 200, which is free only with its alpha.
    let greys = [255, 200, 255, 0, 200, 255];
    let with_alpha = images::png(3, ColorType::GrayscaleAlpha, BitDepth::Eight, &greys);
    assert_eq!(walls(TRINARY, &with_alpha), ["###", ".#."]);
    assert_eq!(walls(TRINARY, &row(&[200])), ["#", "#"]);
    assert_eq!(walls(&format!("{TRINARY}mode: scale"), &with_alpha), ["##.", "##."]);
    let colours = images::png(2, ColorType::Rgb, BitDepth::Eight, &[255, 255, 0, 0, 255, 0]);
    assert_eq!(walls(TRINARY, &colours), [".#", "##"]);
    assert_eq!(walls(&raw(), &colours), ["##", "#."]);
    assert_eq!(walls(&TRINARY.replace("0.196", "0"), &row(&[255])), [".", "#"]);

    let layers = [("map", TRINARY, &*row(&[255, 255])), ("mask", TRINARY, &colours)];
    let masked = |release| load(&layers, |reader| reader.keepout("mask").nav2(release)).unwrap();
    assert_eq!(
        [Nav2::Jazzy, Nav2::Humble].map(|release| drawn(masked(release).grid())),
        ["..", ".#"]
    );
    assert_eq!("ROS1".parse::<Nav2>().unwrap().to_string(), "humble");
    assert_refused("foxy".parse::<Nav2>(), "choose from jazzy");
}

#[test]
fn keepout_masks_add_up() {
    let layers = [
        ("map", TRINARY, &*row(&[255; 3])),
        ("left", TRINARY, &row(&[0])),
        ("right", TRINARY, &row(&[255, 255, 0])),
    ];
    let map = load(&layers, |reader| reader.keepout("left").keepout("right")).unwrap();
    assert_eq!((&*drawn(map.grid()), map.linked_files().len()), ("#.#", 5));
    assert!(map.warnings().is_empty() && !map.grid().is_weighted());
}

#[test]
fn a_cell_at_half_speed_weighs_double() {
    let slowed = |keys: &str, mask: &[u8]| {
        let layers = [
            ("map", TRINARY, &*row(&[255, 255, 255, 255, 255, 0, 255])),
            ("mask", keys, &row(mask)),
        ];
        weights(load(&layers, |reader| reader.speed("mask")).unwrap().grid())
    };
    let mask = [0, 50, 20, 100, 255, 50];
    assert_eq!(slowed(&raw(), &mask), [1.0, 2.0, 1.25, 1.0, 1.0, 0.0, 1.0]);
    let inverted = format!("{}base: 0\n\u{200B}multiplier: 1.0", raw());
    assert_eq!(slowed(&inverted, &mask), [1.0, 2.0, 5.0, 1.0, 1.0, 0.0, 1.0]);
    let scale = TRINARY.replace("0.65", "1").replace("0.196", "0") + "mode: scale";
    assert_eq!(slowed(&scale, &[254, 127, 64])[..3], [1.0, 2.0, 4.0]);
    assert_eq!(slowed(&format!("{TRINARY}multiplier: -0.75"), &[255, 0])[..2], [1.0, 4.0]);
}

#[test]
fn a_mask_of_the_wrong_kind_is_named() {
    let (far, raw) = (TRINARY.replace("[0,", "[9,"), raw());
    let layers = [
        ("map", TRINARY, &*row(&[255, 255])),
        ("zone", TRINARY, &row(&[0, 255])),
        ("slow", &raw, &row(&[50, 0])),
        ("blank", &raw, &row(&[0, 0, 50])),
        ("far", &far, &row(&[0])),
        ("broken", "resolution: 1", &[]),
        ("text", "", b"..#\n"),
    ];
    let keepout = |mask| load(&layers, |reader| reader.keepout(mask));
    let speed = |mask| load(&layers, |reader| reader.speed(mask));
    assert_refused(speed("zone"), "zone: this mask's mode is trinary");
    assert_refused(speed("slow.image"), "slow.image: --speed takes a mask's YAML file");
    assert_refused(keepout("text.image"), "text.image: --keepout takes a mask's YAML file");
    assert_refused(keepout("broken"), "missing field `origin`");
    assert_refused(speed("absent"), "absent: cannot be read");
    for (read, warning) in [
        (keepout("far"), "the mask far does not overlap the map"),
        (keepout("slow"), "the mask slow has partly occupied cells"),
        (speed("blank"), "the mask blank limits the speed nowhere"),
    ] {
        assert!(read.unwrap().warnings().concat().starts_with(warning), "{warning}");
    }
}

#[test]
fn inflation_has_the_cost_of_nav2_at_the_price_of_navfn() {
    let map = row(&[0, 255, 255, 255, 255, 255, 255, 150]);
    let inflated = |radius, scaling| {
        load(&[("map", TRINARY, &map)], |reader| reader.radius(0.05).inflation(radius, scaling))
    };
    // 252 e^(-10 d) at 0.05, 0.1 and 0.15 m beyond the inscribed radius is 152, 92 and 56.
    // The cut-off of 0.16 m rounds up to 4 cells. Unknown space is widened, but has no cost.
    let expected = [0.0, 0.0, 171.0, 123.0, 94.0, 50.0, 0.0, 0.0].map(|price| price / 50.0);
    assert_eq!(weights(inflated(0.16, 10.0).unwrap().grid()), expected);
    assert_eq!(weights(inflated(0.2, 10.0).unwrap().grid()), expected);
    assert_eq!(weights(inflated(1e308, 0.0).unwrap().grid())[2..6], [5.02; 4]);
    assert_eq!(weights(inflated(1e308, 1e308).unwrap().grid())[2..6], [1.0; 4]);
    assert_refused(inflated(-1.0, 3.0), "--inflation is -1,3; give a radius");
    assert_refused(inflated(1.0, f64::NAN), "--inflation is 1,NaN");
}

/// A costmap whose weights come from measuring every pair of cells. Lengths are in centimetres.
struct Plain {
    width: usize,
    /// In per cent, with 255 for unknown.
    occupancy: Vec<u8>,
    own_weights: Vec<f64>,
    keepout: Vec<u8>,
    speed: Vec<u8>,
    opens_unknown: bool,
    radius: usize,
    cutoff: usize,
}

const SCALING: f64 = 3.0;

impl Plain {
    fn random(random: &mut Pcg64) -> Self {
        let width = random.random_range(1..90);
        let area = width * random.random_range(1..14);
        let density = *[0.0, 0.01, 0.05, 0.3].choose(random).unwrap();
        let mut scattered = |values: &[u8]| -> Vec<u8> {
            let cell =
                |_| if random.random_bool(density) { *values.choose(random).unwrap() } else { 0 };
            (0..area).map(cell).collect()
        };
        Self {
            width,
            occupancy: scattered(&[100, 100, 255, 60]),
            own_weights: vec![1.0; area],
            keepout: scattered(&[100, 255]),
            speed: scattered(&[75, 50]),
            opens_unknown: random.random(),
            radius: random.random_range(0..20),
            cutoff: *[0, 5, 12, 30, 55, 9000].choose(random).unwrap(),
        }
    }

    fn load(&self) -> Grid {
        let [map, keepout, speed] =
            [&self.occupancy, &self.keepout, &self.speed].map(|greys| image(self.width, greys));
        let raw = raw();
        let layers = [("map", &*raw, &*map), ("keepout", &raw, &keepout), ("speed", &raw, &speed)];
        let options = |reader: MapReader| {
            let reader = reader.keepout("keepout").speed("speed").unknown(self.opens_unknown);
            reader.radius(self.radius as f64 / 100.0).inflation(self.cutoff as f64 / 100.0, SCALING)
        };
        load(&layers, options).unwrap().into_grid()
    }

    fn weights(&self) -> Vec<f64> {
        let cells = || 0..self.occupancy.len();
        let all = |share| cells().filter(move |&cell| self.occupancy[cell] == share);
        let obstacles: Vec<_> = all(100).collect();
        let walls: Vec<_> = all(100).chain(all(255).filter(|_| !self.opens_unknown)).collect();
        let weight = |cell: usize| {
            let squared = |other: &usize| {
                let across = (cell % self.width).abs_diff(other % self.width);
                25 * (across.pow(2) + (cell / self.width).abs_diff(other / self.width).pow(2))
            };
            if self.keepout[cell] == 100
                || walls.iter().any(|wall| squared(wall) <= self.radius.pow(2))
            {
                return 0.0;
            }
            let within = |&squared: &usize| squared <= self.cutoff.next_multiple_of(5).pow(2);
            let cost = obstacles.iter().map(squared).min().filter(within).map_or(0, |squared| {
                let metres = ((squared as f64).sqrt() - self.radius as f64) / 100.0;
                (252.0 * (-SCALING * metres).exp()) as u32
            });
            let per_cent = 100 - self.speed[cell];
            f64::from(50 + cost * 4 / 5) / 50.0 * f64::from(100 / per_cent) * self.own_weights[cell]
        };
        cells().map(weight).collect()
    }
}

#[test]
fn an_edited_costmap_equals_one_measured_afresh() {
    for seed in 0..150 {
        let mut random = Pcg64::seed_from_u64(seed);
        let mut plain = Plain::random(&mut random);
        let mut grid = plain.load();
        assert_eq!(weights(&grid), plain.weights(), "seed {seed}");
        for round in 0..6 {
            let edits = (0..*[1, 1, 3, 40].choose(&mut random).unwrap()).map(|_| {
                // Half of the edits go to the next cell that is not free, since those are few.
                let (area, first) = (plain.occupancy.len(), random.random::<u32>() as usize);
                let mut cells = (0..area).map(|later| (first + later) % area);
                let taken =
                    cells.find(|&cell| plain.occupancy[cell] > 0).filter(|_| random.random());
                let cell = taken.unwrap_or(first % area);
                let weight = *[0.0, 1.0, 1.0, 2.5].choose(&mut random).unwrap();
                plain.occupancy[cell] = if weight == 0.0 { 100 } else { 0 };
                plain.own_weights[cell] = weight;
                (Pos::new((cell % plain.width) as u32, (cell / plain.width) as u32), weight)
            });
            grid.set_weights(edits.collect::<Vec<_>>()).unwrap();
            assert_eq!(weights(&grid), plain.weights(), "seed {seed}, round {round}");
        }
    }
}
