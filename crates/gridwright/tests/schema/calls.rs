//! Whole commands, from options by name to JSON, with files that are in memory.
#![cfg(feature = "render")]

use gridwright::Result;
use gridwright::formats::Resolver;
use gridwright::judge::Problem;
use gridwright::schema::{
    Call, CheckRequest, FleetControl, Options, OrderResult, Reply, Site, Source, StatusEntry,
    StepperRequest, from_json,
};
use serde_json::{Value, json, to_value};

pub fn text(text: &str) -> Source {
    Source::Content { name: None, bytes: text.into() }
}

/// Makes a call that draws, and whose files are the `given` ones and else the examples.
pub fn call<T>(
    options: Value,
    given: &[(&str, &str)],
    ask: impl FnOnce(&Call<'_>) -> Result<T>,
) -> Result<T, String> {
    let given = Vec::from_iter(given.iter().map(|&(name, text)| [name, text].map(str::to_owned)));
    let files =
        Resolver::new(move |path| match given.iter().find(|it| path.as_os_str() == &*it[0]) {
            Some([_, text]) => Ok(text.clone().into()),
            None => std::fs::read(std::path::Path::new("../../examples").join(path)),
        });
    let control = FleetControl { records: true, ..FleetControl::default() };
    let options = &Options::from_json(&options.to_string()).unwrap();
    ask(&Call { options, files, control }).map_err(|error| error.spelled(str::to_uppercase))
}

pub fn file(path: &str) -> Source {
    Source::File(path.into())
}

pub fn drawn(reply: Reply) -> Value {
    assert!(reply.picture.unwrap().to_svg().contains("<svg"));
    serde_json::from_str(&reply.json).unwrap()
}

#[test]
fn levels_are_checked_singly_or_each() {
    let one = call(json!({"consume": "all"}), &[], |it| it.check(&text("$A@aA>")));
    assert_eq!(drawn(one.unwrap())["verdict"], "softlock");

    let pack = [("two.xsb", "#####\n#@$.#\n#####\n\n#####\n#@.$#\n#####\n")];
    let each = drawn(call(json!({}), &pack, |it| it.check_each(&file("two.xsb"))).unwrap());
    assert_eq!([&each[0]["verdict"], &each[1]["verdict"]], ["safe", "unfinishable"]);
    assert_eq!(
        call(json!({}), &pack, |it| it.check(&file("two.xsb"))).unwrap_err(),
        r#"two.xsb: there are 2 levels; check each, or choose with LEVEL one of "1", "2""#
    );
}

#[test]
fn a_problem_is_solved_and_a_fleet_is_planned() {
    let board = text("[[0,0,0],[0,0,0],[0,0,0]]");
    let solved = call(json!({}), &[], |it| it.solve("racetrack".parse::<Problem>()?, &board));
    assert_eq!(drawn(solved.unwrap())["output"], "900\n");

    let (map, robots) = (text("....\n"), json!({"robots": [[[0, 0], [3, 0]]]}));
    let site = call(json!({}), &[], |it| it.load(&map)).unwrap();
    let on_site = call(robots.clone(), &[], |it| it.fleet(&site));
    let on_file = call(robots, &[], |it| it.fleet_on_file(&map));
    assert_eq!([on_site, on_file].map(|reply| drawn(reply.unwrap())["cost"].clone()), [3, 3]);
}

#[test]
fn a_trace_has_every_tick() {
    let run = |options| call(options, &[], |it| it.simulate(&file("judge/sharks-cycle.in")));
    let result = drawn(run(json!({"ticks": 2, "trace": true})).unwrap());
    let ticks = result["trace"].as_array().unwrap().iter().map(|it| it["tick"].clone());
    assert_eq!(Vec::from_iter(ticks), [0, 1, 2]);
    let whole = drawn(run(json!({})).unwrap());
    assert!(whole["period"].as_u64() > Some(0) && whole.get("trace").is_none(), "{whole}");
}

#[test]
fn an_option_at_fault_is_named() {
    let fault = |text| {
        let options = Options::from_json(text);
        let request = options.and_then(|it| it.lacking(&["tour"])?.read::<CheckRequest>());
        request.unwrap_err().spelled(str::to_uppercase)
    };
    assert_eq!(fault(r#"{"strict": true, "turn": 5}"#), "TURN is not an option here");
    assert_eq!(fault(r#"{"tour": true}"#), "TOUR is not an option here");
    assert!(fault(r#"{"level": "a", "seconds": "x"}"#).starts_with("SECONDS is refused"));
    assert!(fault("[]").starts_with("the options are not a JSON object"));
}

#[test]
fn a_stepper_takes_robots_and_gives_orders_as_data() {
    let (site, control) =
        (Site::of_text("...\n", &Default::default()).unwrap(), FleetControl::default());
    let stepper = |options| from_json::<StepperRequest>(options)?.on(&site, &control);
    let status = |entry: Value| serde_json::from_value::<StatusEntry>(entry).unwrap().on(&site);
    let robot = status(json!({"id": 7, "at": [2, 0], "goal": [0, 0]})).unwrap();
    for (options, at) in [("{}", [1, 0]), (r#"{"rotate": true, "seed": 3}"#, [2, 0])] {
        let step = stepper(options).unwrap().step(&[robot]).unwrap();
        let order = to_value(OrderResult::new(&step.orders()[0], site.notation())).unwrap();
        assert_eq!((&order["id"], &order["at"]), (&json!(7), &json!(at)));
    }
    assert!(status(json!({"id": 7, "at": [3, 0]})).unwrap_err().to_string().contains("robot 7"));
    assert!(stepper(r#"{"tick_ms": -1}"#).is_err_and(|it| it.options().eq(["tick_ms"])));
}
