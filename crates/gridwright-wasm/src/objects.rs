//! What JavaScript holds by a handle.

use std::any::Any;

use gridwright::Result;
use gridwright::schema::invalid;

use crate::host;

pub type Handle = usize;

#[derive(Default)]
pub struct Objects {
    slots: Vec<Option<Box<dyn Any>>>,
    vacant: Vec<Handle>,
}

impl Objects {
    /// Keeps `object`, and gives the host its handle.
    pub fn give(&mut self, object: impl Any) {
        let handle = self.vacant.pop().unwrap_or_else(|| {
            self.slots.push(None);
            self.slots.len() - 1
        });
        self.slots[handle] = Some(Box::new(object));
        host::give_json(&handle);
    }

    pub fn get<T: Any>(&mut self, handle: Handle) -> Result<&mut T> {
        let object = self.slots.get_mut(handle).and_then(|slot| slot.as_mut()?.downcast_mut());
        object.ok_or_else(|| invalid("this is not an object of the right kind"))
    }

    pub fn remove(&mut self, handle: Handle) -> Result<()> {
        self.vacant.extend(self.slots.get_mut(handle).and_then(Option::take).map(|_| handle));
        Ok(())
    }
}
