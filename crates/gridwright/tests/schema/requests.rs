use std::f64::consts::FRAC_PI_2;
use std::io::ErrorKind;
use std::path::PathBuf;

use gridwright::formats::{Frame, Resolver};
use gridwright::route::{Query, Router};
use gridwright::schema::{
    CheckRequest, FieldRequest, MapRequest, MatrixRequest, Notation, RouteRequest, Site, Source,
    from_json,
};
use gridwright::{Error, Grid, Heading, Pos};
use serde_json::{Value, json, to_value};

const FILES: [(&str, &str); 5] = [
    (
        "maps/floor.yaml",
        "image: floor.pgm\nresolution: 0.5\norigin: [1, 2, 0]\nnegate: 0\noccupied_thresh: 0.6\nfree_thresh: 0.2\n",
    ),
    ("maps/floor.pgm", "P2 3 2 1 1 1 1 0 0 1"),
    ("yard.txt", "S..\n##E\n"),
    (
        "level.tmx",
        r#"<map orientation="orthogonal" width="3" height="1" tilewidth="8" tileheight="8"><objectgroup name="things"><object id="1" type="Hero" x="0" y="0" width="8" height="8"/><object id="2" type="Stairs" x="16" y="0" width="8" height="8"/></objectgroup></map>"#,
    ),
    (
        "game.toml",
        "version = 1\nrule = [{ class = 'Hero', is = 'start' }, { class = 'Stairs', is = 'exit' }]\n",
    ),
];

fn files() -> Resolver {
    Resolver::new(|path| {
        let file = FILES.iter().find(|(name, _)| path.as_os_str() == *name);
        Ok(file.ok_or(ErrorKind::NotFound)?.1.into())
    })
}

fn open(name: &str, options: &str) -> Result<Site, Error> {
    let map = Source::File(PathBuf::from(name));
    from_json::<MapRequest>(options)?.open(&map, &files(), Notation::ColumnRow)
}

fn route(site: &Site, options: &str) -> Result<Value, Error> {
    let result = from_json::<RouteRequest>(options)?.on(site)?.run(&mut Router::new())?;
    Ok(to_value(result).unwrap())
}

fn in_camel_case(error: Error) -> String {
    error.spelled(|name| {
        let mut words = name.split('_');
        let first = words.next().unwrap().to_owned();
        words.fold(first, |name, word| name + &word[..1].to_uppercase() + &word[1..])
    })
}

#[test]
fn a_route_is_asked_and_answered_in_metres() {
    let site = open("maps/floor.yaml", r#"{"metres": true}"#).unwrap();
    let options = r#"{"from": [1.1, 2.9], "to": [2.4, 2.1], "turn": 0.5, "facing": "e", "reverse": "never", "actions": true}"#;
    assert_eq!(
        route(&site, options).unwrap(),
        json!({"from": [1.25, 2.75], "to": [2.25, 2.25], "cost": 3.5, "steps": 3, "turns": 1, "actions": "FFRF",
               "path": [[1.25, 2.75], [1.75, 2.75], [2.25, 2.75], [2.25, 2.25]], "end": [2.25, 2.25],
               "waypoints": [[1.25, 2.75], [2.25, 2.75], [2.25, 2.25]], "length": 1.5,
               "poses": [[1.25, 2.75, 0], [1.75, 2.75, 0], [2.25, 2.75, 0], [2.25, 2.25, -FRAC_PI_2]]})
    );
}

#[test]
fn an_option_that_repeats_is_one_value_or_a_list() {
    let site = open("yard.txt", "{}").unwrap();
    for (options, cost) in [
        (r#"{"to": null, "via": []}"#, 3),
        (r#"{"to": [1, 0], "via": [2, 0]}"#, 3),
        (r#"{"to": [[2, 1], [2, 0]], "via": [[1, 0], [0, 0]]}"#, 4),
    ] {
        assert_eq!(route(&site, options).unwrap()["cost"], cost, "{options}");
    }
    for masks in [r#""maps/floor.yaml""#, r#"["maps/floor.yaml", "maps/floor.yaml"]"#] {
        let options = format!(r#"{{"keepout": {masks}, "inflation": [1, 3], "nav2": "humble"}}"#);
        assert!(open("maps/floor.yaml", &options).unwrap().grid().is_weighted());
    }
}

#[test]
fn a_row_of_a_matrix_is_in_the_sites_notation() {
    let site = Site::new(open("yard.txt", "{}").unwrap().grid().clone(), Notation::RowColumn);
    let request: MatrixRequest = from_json(r#"{"step": 1.5, "max_cost": 3}"#).unwrap();
    let (job, stations) = (request.on(&site).unwrap(), [(0, 0), (1, 0), (2, 1)].map(Pos::from));
    let row =
        job.rows(&mut Router::new(), &job.groups(&stations, None), 2..3).next().unwrap().unwrap();
    assert_eq!(to_value(&row).unwrap(), json!({"from": [1, 2], "costs": [null, 3, 0]}));
    assert_eq!((row.to_f64()[0], row.to_u32().unwrap()), (f64::INFINITY, vec![u32::MAX, 3, 0]));
    let error = job.station(Pos::new(0, 1)).unwrap_err().to_string();
    assert_eq!(error, "the station (1, 0) is on a wall; a cell is (row, column)");
}

#[test]
fn a_field_goes_to_the_goals_that_the_map_marks() {
    let (site, mut router) = (open("yard.txt", "{}").unwrap(), Router::new());
    let request: FieldRequest = from_json(r#"{"turn": 5, "by_heading": true}"#).unwrap();
    let job = request.on(&site).unwrap();
    let goals = job.ends().unwrap();
    let field = job.answer(&mut router, &goals).unwrap();
    assert_eq!((job.shape(), field.len()), (vec![4, 2, 3], 24));
    assert_eq!(
        to_value(job.result(&goals, &field)).unwrap(),
        json!({"to": [[2, 1]], "reached": 4, "max": 8})
    );
}

#[test]
fn a_level_and_its_rules_come_through_the_resolver() {
    let options = r#"{"rules": "game.toml", "tour": true, "consume": "all", "holding": []}"#;
    let request: CheckRequest = from_json(options).unwrap();
    let file = Source::File("level.tmx".into()).levels(&request.reader(&files()).unwrap()).unwrap();
    let report = request.check().unwrap().run(file.levels()[0].as_ref().unwrap()).unwrap();
    let result = to_value(request.result(None, &report, &[], &Notation::RowColumn, true)).unwrap();
    assert_eq!(result["verdict"], "safe");
    assert_eq!(result["spheres"], json!([[{"what": "Stairs", "at": [0, 2], "kind": "exit"}]]));
    assert_eq!(result["tour"], json!({"steps": 2, "path": [[0, 0], [0, 1], [0, 2]]}));
}

#[test]
fn an_error_names_its_options_as_the_binding_spells_them() {
    let site = open("yard.txt", "{}").unwrap();
    for (options, names, message) in [
        (
            r#"{"min_run": 3, "max_run": 2}"#,
            &["min_run", "max_run"][..],
            "minRun is 3, which is more than maxRun, 2",
        ),
        (r#"{"max_run": 1.5}"#, &["max_run"], "maxRun is 1.5; it must be a whole number"),
        (r#"{"turn": 1, "fewest_turns": "yes"}"#, &["fewest_turns"], "fewestTurns is refused: "),
        (r#"{"turn": 1, "trun": 1}"#, &["trun"], "trun is not an option here"),
        (r#"{"reverse": "no"}"#, &["reverse"], "reverse is refused: write a cost, or never"),
        (r#"{"arrive": "SW"}"#, &["arrive", "diagonal"], "arrive SW needs diagonal"),
        (r#"{"size": 2, "footprint": 1}"#, &["size", "footprint"], "size cannot be combined with"),
        (r#"{"open_ends": true, "all_best": true}"#, &["all_best", "open_ends"], "allBest cannot"),
        (r#"{"via": 3}"#, &["via"], "via is refused: write one value, or a list of them"),
        (r#"{"to": [0, 1]}"#, &[], "the goal 0,1 is on a wall"),
        ("[]", &[], "the options are not a JSON object"),
    ] {
        let error = route(&site, options).unwrap_err();
        assert_eq!(error.options().collect::<Vec<_>>(), names, "{options}");
        assert!(in_camel_case(error.clone()).starts_with(message), "{error}");
    }
    // Text of the user's that looks like a flag is no option.
    let error = open("--level", "{}").unwrap_err();
    assert!(error.options().next().is_none() && in_camel_case(error).starts_with("--level: "));
}

#[test]
fn the_fast_encoder_writes_what_serde_does() {
    for (width, height) in [(3, 2), (2, 700), (100_001, 1)] {
        let grid = Grid::from_walls(width, height, |_| false).unwrap();
        let frames = [([-1.5, 0.0, 0.0], 1.0), ([1e6 / 7.0, -0.3, 0.0], 0.05)];
        let metres =
            frames.map(|(origin, size)| Notation::Metres(Frame::new(&grid, origin, size).unwrap()));
        for notation in [Notation::ColumnRow, Notation::RowColumn].into_iter().chain(metres) {
            let site = Site::new(grid.clone(), notation);
            let request: RouteRequest =
                from_json(r#"{"paths": true, "actions": true, "all_best": true, "turn": 0.5}"#)
                    .unwrap();
            let query = Query::new((width.saturating_sub(900), 0), (width - 1, height - 1));
            let job = request.on(&site).unwrap();
            let answer = |query| job.answer(&mut Router::new(), query, &[]).unwrap();
            let (on_the_spot, refusal) =
                (Query::new((0, 0), (0, 0)), job.refusal(None, "\"no\"".into()));
            let turned = Heading::FOUR.map(|heading| answer(on_the_spot.arrive(heading)));
            for result in [answer(query), answer(on_the_spot), refusal].into_iter().chain(turned) {
                let mut fast = Vec::new();
                result.write_json(&site, &mut fast).unwrap();
                assert!(fast == serde_json::to_vec(&result).unwrap(), "{width}, {notation:?}");
            }
        }
    }
}
