//! Occlusion queries.

use super::Context;
use super::names::Names;
use crate::ErrorKind::InvalidOperation;
use crate::Misuse;
use crate::error::Checked;

gl_enum! {
    /// What an occlusion query finds out. GLES and WebGL cannot count, and offer only the second.
    QueryTarget {
        SamplesPassed = "GL_SAMPLES_PASSED" 0x8914,
        AnySamplesPassed = "GL_ANY_SAMPLES_PASSED" 0x8C2F,
    }
}

#[derive(Default)]
pub(super) struct Queries {
    objects: Names<(QueryTarget, glow::Query)>,
    active: Option<(QueryTarget, u32)>,
}

impl Context {
    /// An unused query name.
    #[doc(alias = "glGenQueries")]
    pub fn gen_query(&mut self) -> u32 {
        self.immediate("gen_query", |gl| Ok(gl.queries.objects.generate())).unwrap_or(0)
    }

    /// Whether `name` has been begun and not deleted since.
    #[doc(alias = "glIsQuery")]
    pub fn is_query(&self, name: u32) -> bool {
        self.queries.objects.get(name).is_some()
    }

    /// Deletes a query, and ends it if it is running.
    #[doc(alias = "glDeleteQueries")]
    pub fn delete_query(&mut self, name: u32) {
        _ = self.immediate("delete_query", |gl| {
            if gl.current_query() == Some(name) {
                gl.stop_query()?;
            }
            if let Some((_, query)) = gl.queries.objects.remove(name) {
                gl.backend.delete_query(query);
            }
            Ok(())
        });
    }

    /// Starts counting, into query `name`, the samples that pass the depth and stencil tests.
    #[doc(alias = "glBeginQuery")]
    pub fn begin_query(&mut self, target: QueryTarget, name: u32) {
        self.command("begin_query", move |gl| {
            InvalidOperation.unless(name != 0, "0 is no query's name")?;
            InvalidOperation.unless(gl.queries.active.is_none(), "a query is already running")?;
            let possible = target != QueryTarget::SamplesPassed || gl.capabilities().sample_counts;
            InvalidOperation.unless(possible, "GLES cannot count samples; use AnySamplesPassed")?;
            let (first_target, query) = match gl.queries.objects.slot(name) {
                Some(known) => *known,
                vacant => *vacant.insert((target, gl.backend.create_query()?)),
            };
            InvalidOperation.unless(first_target == target, "that query is of another kind")?;
            gl.submit();
            gl.backend.begin_query(target, query);
            gl.queries.active = Some((target, name));
            Ok(())
        });
    }

    /// Ends the running query.
    #[doc(alias = "glEndQuery")]
    pub fn end_query(&mut self) {
        self.command("end_query", Self::stop_query);
    }

    fn stop_query(&mut self) -> Checked {
        let active = self.queries.active.take();
        let (target, _) = active.ok_or(InvalidOperation.because("no query is running"))?;
        self.submit();
        self.backend.end_query(target);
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
    pub fn query_result_available(&mut self, name: u32) -> Result<bool, Misuse> {
        self.immediate("query_result_available", |gl| {
            Ok(gl.backend.query_is_ready(gl.ended_query(name)?))
        })
    }

    /// Waits for the result of a query. WebGL cannot wait: ask in a later frame there.
    ///
    /// # Errors
    /// If there is no such query, or it is still running.
    #[doc(alias("glGetQueryObjectuiv", "glGetQueryObjectiv"))]
    pub fn query_result(&mut self, name: u32) -> Result<u32, Misuse> {
        self.immediate("query_result", |gl| gl.backend.query_result(gl.ended_query(name)?))
    }

    fn ended_query(&self, name: u32) -> Checked<glow::Query> {
        InvalidOperation
            .unless(self.current_query() != Some(name), "the query is still running")?;
        let found = self.queries.objects.get(name);
        found.map(|&(_, query)| query).ok_or(InvalidOperation.because("no such query"))
    }
}
