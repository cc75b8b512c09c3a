//! The order in which objects with distance fades are drawn.

use glam::Vec3;

use super::distance::{Body, FadingObject, Pass};
use super::draw::CallerState;
use crate::Context;

/// Culls what has faded out, then draws the opaque objects, then the others back to front.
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
    opaque: Vec<T>,
    translucent: Vec<Blended<T>>,
}

#[derive(Clone, Debug)]
struct Blended<T> {
    item: T,
    distance: f32,
    /// Its place in the caller's order. This breaks ties, since a stable sort would allocate.
    arrival: usize,
    alpha: f32,
    body: Body,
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
        Self { opaque: Vec::new(), translucent: Vec::new() }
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
            match object.update_at(distance) {
                Pass::Culled => counts.culled += 1,
                Pass::Opaque => self.opaque.push(item),
                Pass::Translucent => {
                    let (alpha, body) = (object.alpha(), object.body);
                    counts.fading += usize::from(Pass::at(alpha) == Pass::Translucent);
                    self.translucent.push(Blended { item, distance, arrival, alpha, body });
                }
            }
        }
        self.translucent.sort_unstable_by(|a, b| {
            b.distance.total_cmp(&a.distance).then(a.arrival.cmp(&b.arrival))
        });
        counts.drawn = self.opaque.len() + self.translucent.len();

        // From another viewpoint, every object may land in the same pass.
        let total = counts.drawn + counts.culled;
        self.opaque.reserve(total - self.opaque.len());
        self.translucent.reserve(total - self.translucent.len());
        counts
    }

    /// Each object that shows and its alpha, in drawing order. The opaque keep the caller's order.
    pub fn order(&self) -> impl Iterator<Item = (&T, f32)> {
        let opaque = self.opaque.iter().map(|item| (item, 1.0));
        opaque.chain(self.translucent.iter().map(|blended| (&blended.item, blended.alpha)))
    }

    /// Calls `draw` for each object that shows, with blending, depth and the alpha scale set up.
    ///
    /// The depth test should be on. A fading solid is drawn twice, first for its depth alone. A
    /// [`Body::Translucent`] may choose its own blend function, which lasts for that object.
    /// Whatever state the queue sets, it puts back.
    pub fn draw(&self, gl: &mut Context, mut draw: impl FnMut(&mut Context, &T)) {
        let caller = CallerState::of(gl);
        for item in &self.opaque {
            draw(gl, item);
        }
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
