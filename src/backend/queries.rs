//! Asking the driver about its drawing: occlusion queries and fences.

use super::driver::exhausted;
use super::fences::Fence;
use super::parts::Backend;
use crate::vocabulary::ErrorKind::InvalidOperation;
use crate::vocabulary::{Checked, GlEnum, QueryTarget};
use glow::HasContext;
use std::sync::Arc;
use std::time::Duration;

impl Backend {
    pub fn create_query(&mut self) -> Checked<glow::Query> {
        // SAFETY: the context is current.
        let query = unsafe { self.driver.gl().create_query() }.map_err(exhausted)?;
        self.queries.insert(query);
        Ok(query)
    }

    pub fn delete_query(&mut self, query: glow::Query) {
        if self.queries.remove(&query) {
            // SAFETY: the context is current, and the query is its own.
            unsafe { self.driver.gl().delete_query(query) }
        }
    }

    pub fn begin_query(&self, target: QueryTarget, query: glow::Query) {
        // SAFETY: the context is current, and the query is its own.
        unsafe { self.driver.gl().begin_query(target.to_gl(), query) }
    }

    pub fn end_query(&self, target: QueryTarget) {
        // SAFETY: the context is current.
        unsafe { self.driver.gl().end_query(target.to_gl()) }
    }

    pub fn query_is_ready(&self, query: glow::Query) -> bool {
        self.ask(query, glow::QUERY_RESULT_AVAILABLE) != 0
    }

    pub fn query_result(&self, query: glow::Query) -> Checked<u32> {
        let answerable = !cfg!(target_family = "wasm") || self.query_is_ready(query);
        InvalidOperation.unless(answerable, "WebGL has the result only in a later frame")?;
        Ok(self.ask(query, glow::QUERY_RESULT))
    }

    pub fn create_fence(&mut self) -> Checked<Arc<Fence>> {
        self.fences.add(self.driver.gl())
    }

    pub fn delete_fence(&self, fence: &Fence) {
        fence.delete(self.driver.gl());
    }

    /// What another context did before the fence shows only in what is bound again after it.
    pub fn wait_for_fence(&mut self, fence: &Fence, timeout: Duration) -> bool {
        self.forget_bindings();
        fence.wait(self.driver.gl(), timeout)
    }

    pub fn draw_after_fence(&mut self, fence: &Fence) {
        self.forget_bindings();
        fence.hold_back(self.driver.gl());
    }

    fn ask(&self, query: glow::Query, parameter: u32) -> u32 {
        // SAFETY: the context is current, and the query is its own.
        unsafe { self.driver.gl().get_query_parameter_u32(query, parameter) }
    }
}
