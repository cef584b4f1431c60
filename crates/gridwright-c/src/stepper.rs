//! The planner that is stepped one tick at a time.

use std::ffi::c_char;
use std::sync::{Arc, Mutex};

use gridwright::Result;
use gridwright::fleet::{Order, Pose, Status, Step, Stepper};
use gridwright::schema::{Site, StepperRequest, ignored_by_fleets, invalid};

use crate::cells::{gw_cell, gw_heading, heading_of};
use crate::grid::{gw_grid, site_of};
use crate::options::gw_options;
use crate::pointers::{array, buffer, give, handle, required};
use crate::shared::lock;
use crate::status::{guard, gw_status, warn};

/// A flag of a gw_robot: it has no goal, and only gives way.
pub const GW_ROBOT_IDLE: u32 = 1;
/// A flag of a gw_robot: it cannot act now. It is told to wait, and the others go round it.
pub const GW_ROBOT_STAYS: u32 = 2;
/// A flag of a gw_order: the robot enters the cell of another, and must not move unless that does.
pub const GW_ORDER_FOLLOWS: u16 = 1;
/// A flag of a gw_order: it has been found that no route leads to the robot's goal.
pub const GW_ORDER_CUT_OFF: u16 = 2;

/// Plans for a fleet one tick at a time, from where the robots really are. Calls on it take turns.
pub struct gw_stepper {
    /// As it was when the stepper was made.
    site: Arc<Site>,
    /// The planner, and its last step.
    state: Mutex<(Stepper, Option<Step>)>,
}

/// A robot as it is at the start of a tick.
#[repr(C)]
pub struct gw_robot {
    /// Any number by which it is known from tick to tick.
    pub id: u64,
    /// Where it really is.
    pub at: gw_cell,
    /// The cell that it is to reach, unless it has GW_ROBOT_IDLE.
    pub goal: gw_cell,
    /// North, east, south or west.
    pub facing: gw_heading,
    /// 0, or any of GW_ROBOT_IDLE and GW_ROBOT_STAYS. Other bits are refused.
    pub flags: u32,
}

/// What one robot is to do in a tick.
#[repr(C)]
pub struct gw_order {
    /// The robot's id.
    pub id: u64,
    /// With GW_ORDER_FOLLOWS, the id of the robot whose cell it enters.
    pub follows: u64,
    /// Where the action leaves it.
    pub at: gw_cell,
    /// The way that it then faces.
    pub facing: gw_heading,
    /// Any of GW_ORDER_FOLLOWS and GW_ORDER_CUT_OFF. Later releases may set other bits.
    pub flags: u16,
    /// '.' to wait, and else 'N', 'E', 'S' or 'W', or with "rotate" 'F', 'R' or 'L'.
    pub action: c_char,
}

impl gw_robot {
    fn on(&self, site: &Site) -> Result<Status> {
        let Self { id, at, goal, facing, flags } = *self;
        if flags & !(GW_ROBOT_IDLE | GW_ROBOT_STAYS) != 0 {
            return Err(invalid(format!("robot {id}: the flags {flags:#x} have an unknown bit")));
        }
        let at = at.on(site, format_args!("robot {id}: the cell"))?;
        let facing = heading_of(facing, format_args!("robot {id}: the heading"))?;
        let status = Status::new(id, Pose::new(at, facing)).staying(flags & GW_ROBOT_STAYS != 0);
        match flags & GW_ROBOT_IDLE {
            0 => Ok(status.to(goal.on(site, format_args!("robot {id}: the goal"))?)),
            _ => Ok(status),
        }
    }
}

impl From<&Order> for gw_order {
    fn from(order: &Order) -> Self {
        let flag = |is_set, flag| if is_set { flag } else { 0 };
        Self {
            id: order.id,
            follows: order.follows.unwrap_or(0),
            at: order.pose.cell.into(),
            facing: order.pose.facing as gw_heading,
            flags: flag(order.follows.is_some(), GW_ORDER_FOLLOWS)
                | flag(order.is_cut_off, GW_ORDER_CUT_OFF),
            action: order.action.letter() as c_char,
        }
    }
}

/// Makes a stepper for the cells as they are now. Later edits of the grid do not reach it. The options
/// are "rotate", "tick_ms", "seed" and "threads".
#[unsafe(no_mangle)]
pub extern "C" fn gw_stepper_new(
    grid: Option<&gw_grid>,
    options: Option<&gw_options>,
    stepper: Option<&mut *mut gw_stepper>,
) -> gw_status {
    give(stepper, "stepper", || {
        let (site, (named, control)) =
            (site_of(grid)?, gw_options::or_default(options).for_threads()?);
        let stepper = named.read::<StepperRequest>()?.on(&site, &control)?;
        ignored_by_fleets(site.grid()).iter().for_each(warn);
        Ok(handle(gw_stepper { site, state: Mutex::new((stepper, None)) }))
    })
}

/// Frees a stepper.
#[unsafe(no_mangle)]
pub extern "C" fn gw_stepper_free(stepper: Option<Box<gw_stepper>>) {
    drop(stepper);
}

/// Plans the next tick for all the robots that are on the map now, and fills in an order for each, in
/// the same sequence. The orders keep the robots apart if all are carried out together.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_stepper_step(
    stepper: *mut gw_stepper,
    robots: *const gw_robot,
    count: usize,
    orders: *mut gw_order,
    length: usize,
) -> gw_status {
    // SAFETY: the header's rule for handles.
    let stepper = unsafe { stepper.as_ref() };
    guard(|| {
        let gw_stepper { site, state } = required(stepper, "stepper")?;
        let (stepper, last) = &mut *lock(state);
        *last = None;
        // SAFETY: the header's rule for arrays.
        let (robots, orders) =
            unsafe { (array(robots, count, "robots")?, buffer(orders, length, count, "orders")?) };
        let robots = robots.iter().map(|robot| robot.on(site)).collect::<Result<Vec<_>>>()?;
        let step = stepper.step(&robots).map_err(|error| site.reworded(error))?;
        fill(orders, last.insert(step));
        Ok(())
    })
}

/// Makes the robots with these ids wait in the last step, and all that would then run into one that
/// waits. It fills in all the orders of that step again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_stepper_hold(
    stepper: *mut gw_stepper,
    ids: *const u64,
    count: usize,
    orders: *mut gw_order,
    length: usize,
) -> gw_status {
    // SAFETY: the header's rule for handles.
    let stepper = unsafe { stepper.as_ref() };
    guard(|| {
        let (_, last) = &mut *lock(&required(stepper, "stepper")?.state);
        let step = last.as_mut().ok_or_else(|| invalid("there is no step to hold robots in"))?;
        // SAFETY: the header's rule for arrays.
        let (ids, orders) = unsafe {
            (array(ids, count, "ids")?, buffer(orders, length, step.orders().len(), "orders")?)
        };
        step.hold(ids.iter().copied()).map(|()| fill(orders, step))
    })
}

fn fill(orders: &mut [gw_order], step: &Step) {
    orders.iter_mut().zip(step.orders()).for_each(|(out, order)| *out = order.into());
}
