//! Asking the driver about its drawing: occlusion queries and fences.

use super::driver::exhausted;
use super::fences::Fence;
use super::parts::Backend;
use crate::vocabulary::ErrorKind::InvalidOperation;
use crate::vocabulary::{Checked, GlEnum, QueryTarget};
use glow::HasContext;
use std::sync::Arc;
use std::time::Duration;

/// An occlusion query.
#[derive(Clone, Copy)]
pub(crate) enum Query {
    Driver(glow::Query),
    /// One that the driver cannot count, with what rehearsals found.
    Rehearsed(u32),
}

impl Backend {
    pub fn create_query(&mut self, target: QueryTarget) -> Checked<Query> {
        if target == QueryTarget::SamplesPassed && !self.capabilities.sample_counts {
            self.allow_rehearsals();
            return Ok(Query::Rehearsed(0));
        }
        // SAFETY: the context is current.
        let query = unsafe { self.driver.gl().create_query() }.map_err(exhausted)?;
        self.queries.insert(query);
        Ok(Query::Driver(query))
    }

    pub fn delete_query(&mut self, query: Query) {
        if let Query::Driver(query) = query
            && self.queries.remove(&query)
        {
            // SAFETY: the context is current, and the query is its own.
            unsafe { self.driver.gl().delete_query(query) }
        }
    }

    pub fn begin_query(&mut self, target: QueryTarget, query: Query) {
        match query {
            // SAFETY: the context is current, and the query is its own.
            Query::Driver(query) => unsafe { self.driver.gl().begin_query(target.to_gl(), query) },
            Query::Rehearsed(_) => self.rehearsed_samples = Some(0),
        }
    }

    pub fn end_query(&mut self, target: QueryTarget, query: &mut Query) {
        match query {
            // SAFETY: the context is current.
            Query::Driver(_) => unsafe { self.driver.gl().end_query(target.to_gl()) },
            Query::Rehearsed(count) => *count = self.rehearsed_samples.take().unwrap_or(0),
        }
    }

    pub fn query_is_ready(&self, query: Query) -> bool {
        match query {
            Query::Driver(query) => self.ask(query, glow::QUERY_RESULT_AVAILABLE) != 0,
            Query::Rehearsed(_) => true,
        }
    }

    pub fn query_result(&self, query: Query) -> Checked<u32> {
        let answerable = !cfg!(target_family = "wasm") || self.query_is_ready(query);
        InvalidOperation.unless(answerable, "WebGL has the result only in a later frame")?;
        Ok(match query {
            Query::Driver(query) => self.ask(query, glow::QUERY_RESULT),
            Query::Rehearsed(count) => count,
        })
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
