//! Sites that are made and changed in memory.

use gridwright::route::Router;
use gridwright::schema::{RouteRequest, Site, from_json};
use gridwright::{Heading, Pos};

fn cost(site: &Site) -> Option<f64> {
    let request: RouteRequest = from_json(r#"{"from": [0, 0], "to": [2, 0]}"#).unwrap();
    let job = request.on(site).unwrap();
    serde_json::to_value(job.run(&mut Router::new()).unwrap()).unwrap()["cost"].as_f64()
}

#[test]
fn routes_follow_each_change_and_a_refused_one_changes_nothing() {
    let [left, middle, right] = [0, 1, 2].map(|x| Pos::new(x, 0));
    let mut site = Site::of_walls(3, 1, &[0, 9, 0]).unwrap();
    assert_eq!(cost(&site), None);
    site.open_cells(&[middle]).unwrap();
    assert_eq!(cost(&site), Some(2.0));

    assert!(site.set_weights(&[middle, right], &[5.0, -1.0]).is_err());
    assert!(site.set_weights(&[left, middle, right], &[5.0, 5.0]).is_err());
    assert!(site.set_move(&[left, middle], Heading::E, &[3.0, -1.0]).is_err());
    assert!(site.open_cells(&[Pos::new(3, 0)]).is_err());
    assert_eq!(cost(&site), Some(2.0));

    site.set_move(&[left, middle], Heading::E, &[3.0]).unwrap();
    assert_eq!(cost(&site), Some(6.0));
    site.set_arrows(&[middle], &[Some(Heading::W)]).unwrap();
    assert_eq!(cost(&site), None);
    site.add_link(left, right, 7.0).unwrap();
    assert_eq!(cost(&site), Some(7.0));
    assert_eq!([(); 2].map(|()| site.remove_link(left, right).unwrap()), [true, false]);
    assert_eq!(cost(&site), None);
}

#[test]
fn a_site_is_made_of_text_or_of_a_value_for_each_cell() {
    assert_eq!(cost(&Site::of_weights(3, 1, &[2.0; 3]).unwrap()), Some(4.0));
    let site = Site::of_text("S.E\n", &Default::default()).unwrap();
    assert_eq!(site.marks(), [[Pos::new(0, 0)], [Pos::new(2, 0)]]);
    let error = Site::of_walls(3, 2, &[0; 5]).err().unwrap();
    assert_eq!(error.to_string(), "a grid of 3 × 2 needs 6 values, not 5");
}
