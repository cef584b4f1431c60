//! Smoothed routes, checked by dense sampling that shares no code with the library's geometry.

mod cases;
mod examples;
mod sampling;

use cases::Case;

#[test]
fn smoothed_routes_keep_every_promise() {
    let effort: u64 = std::env::var("GRIDWRIGHT_TEST_EFFORT").map_or(1, |it| it.parse().unwrap());
    let (mut routes, mut shortened) = (0, 0);
    for seed in 0..1500 * effort {
        let case = Case::random(seed);
        let Some(route) = case.route() else { continue };
        let waypoints = case.map.smooth(&route);
        if let Err(fault) = sampling::check(&case, &route, &waypoints) {
            panic!("seed {seed}: {fault}\n{waypoints:?}\n{}\n{:?}", route.actions(), case.trip);
        }
        routes += 1;
        shortened +=
            u64::from(sampling::length(&waypoints) < sampling::length(&route.waypoints()) - 0.1);
    }
    assert!(routes > 500 * effort && shortened > routes / 3, "{shortened} of {routes}");
}
