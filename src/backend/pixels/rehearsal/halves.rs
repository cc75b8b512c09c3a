//! Cutting draws in two, so that one half after the other draws the same.

use crate::backend::recording::{Draw, Stretch};
use crate::geometry::Primitive;

/// `None` if they are one primitive, or one draw that has no such halves.
pub(super) fn halves(draws: &[Draw]) -> Option<[Vec<Draw>; 2]> {
    match *draws {
        [draw] if draw.instances == 1 => {
            let mut halves = [draw; 2];
            [halves[0].span.stretch, halves[1].span.stretch] =
                cut(draw.span.primitive, draw.span.stretch)?;
            Some(halves.map(|half| vec![half]))
        }
        [] | [_] => None,
        _ => Some(<[_; 2]>::from(draws.split_at(draws.len() / 2)).map(<[_]>::to_vec)),
    }
}

fn cut(primitive: Primitive, Stretch { start, len }: Stretch) -> Option<[Stretch; 2]> {
    // The vertices from one place for a cut to the next, and those that both halves need.
    let (step, shared) = match primitive {
        Primitive::LineStrip => (1, 1),
        // After an odd number of triangles the rest would face the other way.
        Primitive::TriangleStrip => (2, 2),
        _ if primitive.is_list() => (primitive.topology().corners() as u32, 0),
        _ => return None,
    };
    let at = len.saturating_sub(shared).div_ceil(step) / 2 * step;
    (at > 0).then(|| {
        [Stretch { start, len: at + shared }, Stretch { start: start + at, len: len - at }]
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_halves_have_the_parts_of_the_whole() {
        use Primitive::*;
        for primitive in [Points, Lines, LineStrip, Triangles, TriangleStrip] {
            let parts = |stretch: Stretch| primitive.parts(stretch.len as usize);
            for whole in (0..60).step_by(6).map(|len| Stretch { start: 7, len }) {
                let Some([first, second]) = cut(primitive, whole) else {
                    assert_eq!(parts(whole), 0);
                    continue;
                };
                assert!(parts(first) > 0 && parts(second) > 0);
                assert_eq!(parts(first) + parts(second), parts(whole));
                assert_eq!(second.start + second.len, whole.start + whole.len);
            }
        }
    }
}
