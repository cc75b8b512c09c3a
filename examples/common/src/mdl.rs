//! Quake's animated models: MDL files of version 6.

use anyhow::{Context as _, Result, bail, ensure};
use fixedgl::glam::{Vec2, Vec3};

use crate::shapes::smooth_normals;

/// The largest texture that every OpenGL ES 3.0 driver takes.
const MAX_SKIN_SIDE: usize = 2048;
/// Of skins, vertices, triangles, frames, and the members of a group.
const MAX_COUNT: usize = 1 << 16;
/// Each pose takes a pass over the triangles, so a small file can ask for much work.
const MAX_POSED_TRIANGLES: usize = 16 << 20;
const MAX_COORDINATE: f32 = 1e6;
const ROTATES: i32 = 8;
const HAS_HOLES: i32 = 1 << 14;

/// A model. No list is empty, and every index is in range. As in Quake, z points up.
#[derive(Clone, Debug)]
pub struct Mdl {
    /// The width and height of every skin.
    pub skin_size: [u32; 2],
    /// Indices into the game's palette, row by row from the top.
    pub skins: Vec<Loop<Vec<u8>>>,
    /// Counter-clockwise from outside.
    pub triangles: Vec<[Corner; 3]>,
    /// What the game chooses from by number.
    pub frames: Vec<Loop<Pose>>,
    /// Whether it turns on the spot, as items do.
    pub rotates: bool,
    /// Whether colour 255 is a hole.
    pub has_holes: bool,
}

/// One corner of a triangle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Corner {
    /// An index into [`Pose::positions`] and [`Pose::normals`].
    pub vertex: usize,
    /// From 0 to 1 across the skin.
    pub tex_coord: Vec2,
}

/// Where the vertices are at one moment.
#[derive(Clone, Debug)]
pub struct Pose {
    /// Such as `stand3`.
    pub name: String,
    /// One for each vertex.
    pub positions: Vec<Vec3>,
    /// Worked out from the triangles. Zero for a vertex that has none.
    pub normals: Vec<Vec3>,
}

/// One thing, or several that show in turn, each with the second at which it ends.
#[derive(Clone, Debug)]
pub struct Loop<T>(pub Vec<(T, f32)>);

impl<T> Loop<T> {
    /// The one that shows at time 0.
    pub fn first(&self) -> &T {
        &self.0[0].0
    }

    /// The same loop of other things.
    pub fn map<U>(&self, mut other: impl FnMut(&T) -> U) -> Loop<U> {
        Loop(self.0.iter().map(|(item, end)| (other(item), *end)).collect())
    }

    /// The one that shows at `time` seconds.
    pub fn at(&self, time: f32) -> &T {
        let time = time.rem_euclid(self.0[self.0.len() - 1].1);
        self.0.iter().find(|(_, end)| time < *end).map_or(self.first(), |(item, _)| item)
    }
}

impl Mdl {
    /// An error is one line with the cause. The caller adds the file's name.
    pub fn parse(file: &[u8]) -> Result<Self> {
        let mut file = Reader(body_of(file)?);
        let (scale, offset) = (file.vector()?, file.vector()?);
        let sane = |vector: Vec3| vector.abs().cmple(Vec3::splat(MAX_COORDINATE)).all();
        ensure!(sane(scale * 255.0) && sane(offset), "corrupt: its size is out of range");
        let _radius_and_eye = file.bytes(16)?;
        let skins = file.count("skins", MAX_COUNT)?;
        let width = file.count("texels across", MAX_SKIN_SIDE)?;
        let height = file.count("texels down", MAX_SKIN_SIDE)?;
        let vertices = file.count("vertices", MAX_COUNT)?;
        let triangles = file.count("triangles", MAX_COUNT)?;
        let frames = file.count("frames", MAX_COUNT)?;
        let [_synchronised, flags, _size] = file.integers()?;

        let skin = |file: &mut Reader| Ok(file.bytes(width * height)?.to_vec());
        let skins = (0..skins).map(|_| file.one_or_group(0, skin)).collect::<Result<_>>()?;
        let skin_size = Vec2::new(width as f32, height as f32);
        let triangles = file.triangles(vertices, triangles, skin_size)?;

        let mut work = 0;
        let mut pose = |file: &mut Reader| {
            work += triangles.len();
            ensure!(
                work <= MAX_POSED_TRIANGLES,
                "its poses pass the limit of {MAX_POSED_TRIANGLES} triangles in all"
            );
            let _bounds = file.bytes(8)?;
            let name = file.bytes(16)?.split(|&byte| byte == 0).next().unwrap_or_default();
            let place = |&[x, y, z, _]: &[u8; 4]| Vec3::from([x, y, z].map(f32::from));
            let packed = file.bytes(4 * vertices)?.as_chunks().0;
            let positions: Vec<_> = packed.iter().map(|at| place(at) * scale + offset).collect();
            let normals = normals(&positions, &triangles);
            Ok(Pose { name: String::from_utf8_lossy(name).into(), positions, normals })
        };
        let frames = (0..frames).map(|_| file.one_or_group(8, &mut pose)).collect::<Result<_>>()?;
        Ok(Self {
            skin_size: [width as u32, height as u32],
            skins,
            triangles,
            frames,
            rotates: flags & ROTATES != 0,
            has_holes: flags & HAS_HOLES != 0,
        })
    }
}

fn body_of(file: &[u8]) -> Result<&[u8]> {
    let what = match file {
        [b'I', b'D', b'P', b'O', 6, 0, 0, 0, body @ ..] => return Ok(body),
        [b'I', b'D', b'P', b'O', _, _, _, _, ..] => "a model of another version",
        [b'I', b'D', b'P', b'O', ..] => bail!("cut short: it ends within its header"),
        [b'I', b'D', b'P', b'2' | b'3', ..] => "a Quake II or Quake III model",
        [b'I', b'D', b'S', b'T', ..] => "a Half-Life or Source model",
        [] => "an empty file",
        _ => bail!("not a Quake model (MDL version 6)"),
    };
    bail!("{what}, not a Quake model in MDL version 6")
}

fn normals(positions: &[Vec3], triangles: &[[Corner; 3]]) -> Vec<Vec3> {
    smooth_normals(positions, triangles.iter().map(|corners| corners.map(|corner| corner.vertex)))
}

/// What is left of the file.
struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn bytes(&mut self, count: usize) -> Result<&'a [u8]> {
        self.0.split_off(..count).context("cut short: it has less than its header promises")
    }

    fn integers<const N: usize>(&mut self) -> Result<[i32; N]> {
        let words = self.bytes(4 * N)?.as_chunks().0;
        Ok(std::array::from_fn(|index| i32::from_le_bytes(words[index])))
    }

    fn floats<const N: usize>(&mut self) -> Result<[f32; N]> {
        Ok(self.integers()?.map(|bits| f32::from_bits(bits.cast_unsigned())))
    }

    fn vector(&mut self) -> Result<Vec3> {
        self.floats().map(Vec3::from)
    }

    fn count(&mut self, what: &str, limit: usize) -> Result<usize> {
        let [count] = self.integers()?;
        ensure!(count > 0, "corrupt: it has {count} {what}");
        ensure!(count as usize <= limit, "it has {count} {what}; the limit is {limit}");
        Ok(count as usize)
    }

    /// A group has its count, then `bounds` bytes that we do not need, then its times and members.
    fn one_or_group<T>(
        &mut self,
        bounds: usize,
        mut member: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Loop<T>> {
        if self.integers()? == [0] {
            return Ok(Loop(vec![(member(self)?, 1.0)]));
        }
        let count = self.count("members in a group", MAX_COUNT)?;
        self.bytes(bounds)?;
        let mut ends =
            (0..count).map(|_| Ok(self.floats::<1>()?[0])).collect::<Result<Vec<_>>>()?;
        // Some tools write each member's duration in place of its end, or nothing at all.
        if !(ends[0] > 0.0 && ends.is_sorted_by(|a, b| a < b)) {
            let duration = if ends[0] > 0.0 { ends[0] } else { 0.1 };
            ends = (1..=count).map(|number| number as f32 * duration).collect();
        }
        ends.into_iter().map(|end| Ok((member(self)?, end))).collect::<Result<_>>().map(Loop)
    }

    fn triangles(&mut self, vertices: usize, count: usize, skin: Vec2) -> Result<Vec<[Corner; 3]>> {
        let texels = (0..vertices).map(|_| self.integers()).collect::<Result<Vec<_>>>()?;
        let mut triangle = || {
            let [faces_front, a, b, c] = self.integers()?;
            let corner = |index: i32| {
                let vertex = index as usize;
                let &[on_seam, s, t] = texels
                    .get(vertex)
                    .with_context(|| format!("corrupt: it has no vertex {index}"))?;
                // The skin's right half is the model's back, and a vertex on the seam is in both.
                let half =
                    if on_seam != 0 && faces_front == 0 { (skin.x / 2.0).floor() } else { 0.0 };
                let texel = Vec2::new(s as f32 + half, t as f32) + 0.5;
                anyhow::Ok(Corner { vertex, tex_coord: texel / skin })
            };
            // Quake winds its triangles clockwise.
            Ok([corner(a)?, corner(c)?, corner(b)?])
        };
        (0..count).map(|_| triangle()).collect()
    }
}
