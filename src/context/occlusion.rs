//! Occlusion queries.

use super::layer::Context;
use crate::backend::Query;
use crate::renderer::Access;
use crate::vocabulary::ErrorKind::InvalidOperation;
use crate::vocabulary::{Checked, Misuse, QueryTarget};

impl Context {
    /// An unused query name.
    #[doc(alias = "glGenQueries")]
    #[track_caller]
    pub fn gen_query(&mut self) -> u32 {
        self.immediate("gen_query", |gl| gl.queries.objects.generate()).unwrap_or(0)
    }

    /// Whether `name` has been begun and not deleted since.
    #[doc(alias = "glIsQuery")]
    pub fn is_query(&self, name: u32) -> bool {
        self.queries.objects.get(name).is_some()
    }

    /// Deletes a query, and ends it if it is running.
    #[doc(alias = "glDeleteQueries")]
    #[track_caller]
    pub fn delete_query(&mut self, name: u32) {
        _ = self.immediate("delete_query", |gl| {
            if gl.current_query() == Some(name) {
                gl.stop_query()?;
            }
            if let Some((_, query)) = gl.queries.objects.remove(name) {
                gl.renderer.access(Access::Unseen)?.delete_query(query);
            }
            Ok(())
        });
    }

    /// Starts counting, into query `name`, the samples that pass the depth and stencil tests.
    ///
    /// Where the driver [cannot count](crate::Capabilities::sample_counts), the layer draws twice and
    /// waits for the GPU. `AnySamplesPassed` costs nothing there.
    #[doc(alias = "glBeginQuery")]
    #[track_caller]
    pub fn begin_query(&mut self, target: QueryTarget, name: u32) {
        self.command("begin_query", move |gl| {
            InvalidOperation.unless(name != 0, "0 is no query's name")?;
            InvalidOperation.unless(gl.queries.active.is_none(), "a query is already running")?;
            let (first_target, query) = match gl.queries.objects.slot(name)? {
                Some(known) => *known,
                vacant => *vacant
                    .insert((target, gl.renderer.access(Access::Unseen)?.create_query(target)?)),
            };
            InvalidOperation.unless(first_target == target, "that query is of another kind")?;
            gl.renderer.access(Access::Framebuffer)?.begin_query(target, query);
            gl.queries.active = Some((target, name));
            Ok(())
        });
    }

    /// Ends the running query.
    #[doc(alias = "glEndQuery")]
    #[track_caller]
    pub fn end_query(&mut self) {
        self.command("end_query", Self::stop_query);
    }

    fn stop_query(&mut self) -> Checked {
        let active = self.queries.active.take();
        let running = active.and_then(|(_, name)| self.queries.objects.get_mut(name));
        let (target, query) = running.ok_or(InvalidOperation.because("no query is running"))?;
        self.renderer.access(Access::Framebuffer)?.end_query(*target, query);
        Ok(())
    }

    /// The name of the running query.
    #[doc(alias = "glGetQueryiv")]
    pub fn current_query(&self) -> Option<u32> {
        self.queries.active.map(|(_, name)| name)
    }

    /// Whether [`query_result`](Self::query_result) would return without waiting.
    ///
    /// # Errors
    /// If there is no such query, or it is still running.
    #[track_caller]
    pub fn query_result_available(&mut self, name: u32) -> Result<bool, Misuse> {
        self.immediate("query_result_available", |gl| {
            Ok(gl.renderer.backend()?.query_is_ready(gl.ended_query(name)?))
        })
    }

    /// Waits for the result of a query. WebGL cannot wait for `AnySamplesPassed`: ask in a later
    /// frame there.
    ///
    /// # Errors
    /// If there is no such query, or it is still running.
    #[doc(alias("glGetQueryObjectuiv", "glGetQueryObjectiv"))]
    #[track_caller]
    pub fn query_result(&mut self, name: u32) -> Result<u32, Misuse> {
        self.immediate("query_result", |gl| {
            gl.renderer.backend()?.query_result(gl.ended_query(name)?)
        })
    }

    fn ended_query(&self, name: u32) -> Checked<Query> {
        InvalidOperation
            .unless(self.current_query() != Some(name), "the query is still running")?;
        let found = self.queries.objects.get(name);
        found.map(|&(_, query)| query).ok_or(InvalidOperation.because("no such query"))
    }
}
