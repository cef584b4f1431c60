//! What must hold `in_32_bits`. Those words in a test's name have it run on WebAssembly too.

use gridwright::route::{Map, Router, Rules, Trip};
use gridwright::{ErrorKind, Grid};

#[test]
fn in_32_bits_the_largest_map_is_smaller() {
    let side = if usize::BITS == 32 { 4096 } else { 16_384 };
    let refusal = Grid::from_weights(side, side + 1, |_| 1.5).unwrap_err();
    assert_eq!(refusal.kind(), ErrorKind::TooLarge);
    assert!(refusal.to_string().contains(&format!("limit of {} cells", side * side)), "{refusal}");
}

/// Each of 2¹² goals has 2²⁰ other cells within its radius.
#[test]
fn in_32_bits_the_ends_of_a_trip_are_counted_without_wrapping() {
    let hall = Map::new(Grid::from_walls(61_681, 17, |_| false).unwrap());
    let trip = (1..1 << 12).fold(Trip::new((9999, 0), (0, 0)), |trip, x| trip.or_to((x, 0)));
    let route = Router::new().trip(&hall, &trip.within(1e5), &Rules::new()).unwrap();
    assert_eq!(route.unwrap().cost(), 0.0);
}
