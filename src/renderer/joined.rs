//! Many small draws from one set of arrays, as one.

use super::parts::Renderer;
use super::route::{Route, Traits};
use crate::geometry::{Assembly, Job, Primitive, Vertices};
use crate::shader::Details;
use crate::state::State;
use crate::vocabulary::Checked;

/// The indices that are drawn at a time. A longer job is not worth joining to others.
const JOINED: usize = 1 << 14;

impl Renderer {
    /// [`draw_arrays`](Self::draw_arrays) for each of `jobs`, which must all be of `primitive` on `vertices`.
    pub fn draw_joined<'a>(
        &mut self,
        state: &State,
        vertices: &dyn Vertices,
        primitive: Primitive,
        mut jobs: impl Iterator<Item = Job<'a>>,
    ) -> Checked {
        self.add_extras(vertices.extras());
        let route = self.route(state, Traits::of(primitive, vertices.present()));
        let (Route::Gpu(shape), None) = (route, &self.watching) else {
            return jobs.try_for_each(|job| self.draw_arrays(state, &job));
        };
        let assembly = Assembly { primitive, shape };
        let (mut indices, mut len, mut count) = (std::mem::take(&mut self.scratch.indices), 0, 0);
        indices.resize(JOINED, 0);
        let draw = |this: &mut Self, indices: &[u32]| {
            let list = Job::listed(vertices, assembly.topology(), indices);
            this.draw_on_gpu(state, &list, Default::default(), Details::empty())
        };
        jobs.try_for_each(|job| {
            let room = assembly.room(job.parts.len());
            count += job.elements.len().min(job.elements.span().len());
            if len + room > JOINED {
                draw(self, &indices[..std::mem::take(&mut len)])?;
            }
            if room > JOINED {
                return self.draw_on_gpu(state, &job, shape, Details::empty());
            }
            len += assembly.fill_elements(job.elements, job.parts, &mut indices[len..], 0);
            Ok(())
        })?;
        draw(self, &indices[..len])?;
        self.count_draw(state, count);
        self.scratch.indices = indices;
        Ok(())
    }
}
