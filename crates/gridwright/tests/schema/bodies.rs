//! One site that is asked about several bodies, with edits in between.

use gridwright::route::Router;
use gridwright::schema::{Notation, RouteRequest, Site, from_json};
use gridwright::{Grid, Interrupt};

/// A wall across the middle, with a door of one cell in row 2, and one of three in rows 5 to 7.
fn two_doors() -> Site {
    let grid = Grid::from_walls(7, 8, |cell| cell.x == 3 && [0, 1, 3, 4].contains(&cell.y));
    Site::new(grid.unwrap(), Notation::ColumnRow)
}

fn across(body: &str) -> RouteRequest {
    from_json(&format!(r#"{{"from": [1, 2], "to": [5, 2], {body}}}"#)).unwrap()
}

fn cost(site: &Site, request: &RouteRequest) -> Option<f64> {
    request.on(site).unwrap().run(&mut Router::new()).unwrap().route.map(|route| route.cost())
}

#[test]
fn every_body_that_is_kept_follows_an_edit() {
    let bodies = [r#""size": 1"#, r#""size": 2"#, r#""footprint": 1.5"#].map(across);
    let costs = |site: &Site| bodies.each_ref().map(|request| cost(site, request));
    let mut site = two_doors();
    assert_eq!(costs(&site), [Some(4.0), Some(10.0), Some(12.0)], "with nothing kept");
    for request in &bodies {
        site.optimize(&request.movement, None, &Interrupt::default()).unwrap();
    }
    let before = site.clone();
    site.edit(|map| map.close((3, 7))).unwrap();
    assert_eq!(costs(&site), [Some(4.0), Some(10.0), None]);
    site.edit(|map| map.open((3, 1))).unwrap();
    assert_eq!(costs(&site), [Some(4.0), Some(6.0), None]);
    assert_eq!(costs(&before), [Some(4.0), Some(10.0), Some(12.0)]);

    let square = &bodies[1].movement;
    assert!(before.is_prepared(square, true).unwrap() && site.is_prepared(square, false).unwrap());
    assert!(!site.is_prepared(square, true).unwrap());
}

#[test]
fn only_the_latest_bodies_are_kept() {
    let mut site = two_doors();
    let circles = Vec::from_iter((1..=12).map(|n| across(&format!(r#""footprint": {n}e-1"#))));
    for request in &circles {
        site.prepare(&request.movement).unwrap();
    }
    let is_kept = |request: &RouteRequest| site.is_prepared(&request.movement, false).unwrap();
    assert!(!is_kept(&circles[0]) && is_kept(&circles[11]) && is_kept(&RouteRequest::default()));
    assert_eq!([cost(&site, &circles[0]), cost(&site, &circles[11])], [Some(4.0), Some(12.0)]);
}

#[test]
fn a_footprint_is_text_or_a_list() {
    let corners = "[[0.9, 0.5], [0.9, -0.5], [-0.9, -0.5], [-0.9, 0.5]]";
    let [list, text] = [corners.into(), format!("{corners:?}")]
        .map(|footprint| across(&format!(r#""footprint": {footprint}"#)));
    let mut site = two_doors();
    site.prepare(&list.movement).unwrap();
    assert!(site.is_prepared(&text.movement, false).unwrap());
    assert_eq!(cost(&site, &text), Some(4.0));
}
