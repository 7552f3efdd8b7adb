//! The latest build's resources, shared with the threads that answer requests.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::Duration;

use super::resource::Resource;

/// By file name.
pub type Resources = BTreeMap<String, Resource>;

#[derive(Default)]
pub struct Shelf {
    /// `None` until the first build ends.
    resources: Mutex<Option<Resources>>,
    published: Condvar,
}

impl Shelf {
    pub fn publish(&self, resources: Resources) {
        *self.resources.lock().unwrap_or_else(PoisonError::into_inner) = Some(resources);
        self.published.notify_all();
    }

    /// Waits for the first build.
    pub fn get(&self, file: &str) -> Resource {
        let resources = self.resources.lock().unwrap_or_else(PoisonError::into_inner);
        let resources = self.published.wait_while(resources, |resources| resources.is_none());
        find(&resources.unwrap_or_else(PoisonError::into_inner), file)
    }

    /// Waits until a file's tag is not `tag`, or `patience` runs out.
    pub fn wait_for_change(&self, file: &str, tag: &str, patience: Duration) {
        let resources = self.resources.lock().unwrap_or_else(PoisonError::into_inner);
        let is_same = |resources: &mut Option<Resources>| find(resources, file).tag == tag;
        drop(self.published.wait_timeout_while(resources, patience, is_same));
    }
}

fn find(resources: &Option<Resources>, file: &str) -> Resource {
    let found = resources.as_ref().and_then(|resources| resources.get(file));
    found.cloned().unwrap_or_else(Resource::not_found)
}
