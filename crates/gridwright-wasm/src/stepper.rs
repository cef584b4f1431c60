//! The planner that is stepped one tick at a time.

use gridwright::Result;
use gridwright::fleet::{Step, Stepper};
use gridwright::schema::{
    OrderResult, Site, StatusEntry, StepperRequest, ignored_by_fleets, invalid,
};
use serde::de::DeserializeOwned;

use crate::objects::{Handle, Objects};
use crate::{commands, host};

pub struct Stepped {
    stepper: Stepper,
    /// As it was when the stepper was made.
    site: Site,
    last: Option<Step>,
}

pub fn new(objects: &mut Objects, grid: Handle) -> Result<()> {
    let site = objects.get::<Site>(grid)?.clone();
    let stepper =
        host::take_options()?.read::<StepperRequest>()?.on(&site, &commands::control())?;
    ignored_by_fleets(site.grid()).iter().for_each(host::warn);
    objects.give(Stepped { stepper, site, last: None });
    Ok(())
}

pub fn step(Stepped { stepper, site, last }: &mut Stepped) -> Result<()> {
    *last = None;
    let robots = take_list::<StatusEntry>("robots")?;
    let robots = robots.iter().map(|robot| robot.on(site)).collect::<Result<Vec<_>>>()?;
    let step = stepper.step(&robots).map_err(|error| site.reworded(error))?;
    give_orders(last.insert(step), site);
    Ok(())
}

pub fn hold(Stepped { site, last, .. }: &mut Stepped) -> Result<()> {
    let step = last.as_mut().ok_or_else(|| invalid("there is no step to hold robots in"))?;
    step.hold(take_list("ids")?)?;
    give_orders(step, site);
    Ok(())
}

fn take_list<T: DeserializeOwned>(what: &str) -> Result<Vec<T>> {
    let list = serde_json::from_str(&host::take_text()).and_then(serde_json::from_value);
    list.map_err(|error| invalid(format!("the {what} are refused: {error}")))
}

fn give_orders(step: &Step, site: &Site) {
    let orders = step.orders().iter().map(|order| OrderResult::new(order, site.notation()));
    host::give_json(&Vec::from_iter(orders));
}
