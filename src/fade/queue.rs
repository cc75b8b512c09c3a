//! The order in which objects with distance fades are drawn.

use std::cmp::Ordering;

use glam::Vec3;

use super::distance::{Body, FadingObject, Pass};
use super::draw::CallerState;
use super::runs::{self, Cone, Placing};
use crate::context::Context;

/// Culls what has faded out, then draws the opaque objects, then the others back to front.
///
/// Objects that name their [`Model`](super::Model) are gathered by it, wherever that does not change
/// the picture.
///
/// `T` is whatever tells the caller which object to draw. Keep the queue from frame to frame: it
/// allocates only when it is given more objects than ever before, wherever the camera goes.
///
/// ```
/// use fixedgl::fade::{Body, DistanceFade, FadeQueue, FadingObject};
/// use fixedgl::glam::Vec3;
///
/// let fade = DistanceFade::new(10.0, 20.0)?;
/// let mut rocks = [12.5, 99.0, 15.0, 5.0].map(|x| FadingObject::new([x, 0.0, 0.0], fade, Body::Solid));
///
/// let mut queue = FadeQueue::new();
/// queue.arrange(Vec3::ZERO, rocks.iter_mut().enumerate());
/// assert_eq!(Vec::from_iter(queue.order()), [(&3, 1.0), (&2, 0.5), (&0, 0.75)]);
/// # Ok::<(), fixedgl::fade::InvalidSetting>(())
/// ```
#[derive(Clone, Debug)]
pub struct FadeQueue<T = usize> {
    opaque: Vec<Opaque<T>>,
    translucent: Vec<Blended<T>>,
    /// The model of each run of the translucent pass.
    runs: Vec<Option<u32>>,
}

#[derive(Clone, Debug)]
struct Opaque<T> {
    item: T,
    model: Option<u32>,
    /// Its place in the caller's order. This breaks ties, since a stable sort would allocate.
    arrival: usize,
}

#[derive(Clone, Debug)]
struct Blended<T> {
    item: T,
    distance: f32,
    arrival: usize,
    alpha: f32,
    body: Body,
    placing: Placing,
}

impl<T> Blended<T> {
    fn farthest_first(&self, other: &Self) -> Ordering {
        other.distance.total_cmp(&self.distance).then(self.arrival.cmp(&other.arrival))
    }
}

/// What became of the objects in a [`FadeQueue`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FadeCounts {
    /// Drawn, whether fading or not.
    pub drawn: usize,
    /// Drawn, and partly faded out.
    pub fading: usize,
    /// Not drawn.
    pub culled: usize,
}

impl<T> FadeQueue<T> {
    /// An empty queue.
    pub const fn new() -> Self {
        Self { opaque: Vec::new(), translucent: Vec::new(), runs: Vec::new() }
    }

    /// Measures each object from `eye`, and replaces the queue's contents with those that show.
    pub fn arrange<'a>(
        &mut self,
        eye: Vec3,
        objects: impl IntoIterator<Item = (T, &'a mut FadingObject)>,
    ) -> FadeCounts {
        self.opaque.clear();
        self.translucent.clear();
        let mut counts = FadeCounts::default();
        for (arrival, (item, object)) in objects.into_iter().enumerate() {
            let distance = eye.distance(object.position);
            let model = object.model.map(|model| model.id);
            match object.update_at(distance) {
                Pass::Culled => counts.culled += 1,
                Pass::Opaque => self.opaque.push(Opaque { item, model, arrival }),
                Pass::Translucent => {
                    let (alpha, body) = (object.alpha(), object.body);
                    counts.fading += usize::from(Pass::at(alpha) == Pass::Translucent);
                    let cone = object.model.map_or(Cone::EVERYWHERE, |model| {
                        Cone::around(object.position + model.center - eye, model.radius)
                    });
                    let placing = Placing { model, cone, run: 0 };
                    self.translucent.push(Blended {
                        item,
                        distance,
                        arrival,
                        alpha,
                        body,
                        placing,
                    });
                }
            }
        }
        counts.drawn = self.opaque.len() + self.translucent.len();

        // From another viewpoint, every object may land in the same pass.
        let total = counts.drawn + counts.culled;
        self.opaque.reserve(total - self.opaque.len());
        self.translucent.reserve(total - self.translucent.len());
        self.runs.reserve(total.saturating_sub(self.runs.len()));
        self.sort();
        counts
    }

    fn sort(&mut self) {
        self.opaque.sort_unstable_by_key(|opaque| (opaque.model, opaque.arrival));
        self.translucent.sort_unstable_by(Blended::farthest_first);
        runs::assign(&mut self.translucent, |blended| &mut blended.placing, &mut self.runs);
        self.translucent.sort_unstable_by(|a, b| {
            a.placing.run.cmp(&b.placing.run).then_with(|| a.farthest_first(b))
        });
    }

    /// Each object that shows and its alpha, in drawing order. The opaque keep the caller's order
    /// within each model, and those without one come first.
    pub fn order(&self) -> impl Iterator<Item = (&T, f32)> {
        let opaque = self.opaque.iter().map(|opaque| (&opaque.item, 1.0));
        opaque.chain(self.translucent.iter().map(|blended| (&blended.item, blended.alpha)))
    }

    /// Calls `draw` for each object that shows, with blending, depth and the alpha scale set up.
    ///
    /// The depth test should be on. A fading solid is drawn twice, first for its depth alone. A
    /// [`Body::Translucent`] may choose its own blend function, which lasts for that object.
    /// Whatever state the queue sets, it puts back.
    pub fn draw(&self, gl: &mut Context, mut draw: impl FnMut(&mut Context, &T)) {
        let caller = CallerState::of(gl);
        caller.without_ramp(gl, |gl| self.opaque.iter().for_each(|opaque| draw(gl, &opaque.item)));
        for Blended { item, alpha, body, .. } in &self.translucent {
            if *body == Body::Translucent {
                caller.blend_over(gl, *body, *alpha, |gl| draw(gl, item));
            } else {
                caller.blend_nearest(gl, *body, *alpha, |gl| draw(gl, item));
            }
        }
        caller.restore(gl);
    }
}

impl<T> Default for FadeQueue<T> {
    fn default() -> Self {
        Self::new()
    }
}
