//! The level that needs no files: a drowned abbey at dusk, built, painted and lit at start-up.

mod abbey;
mod bake;
mod brush;
mod textures;

use fixedgl::glam::{Vec2, Vec3, Vec4, vec2, vec3};

use super::bsp::{GAMMA, brighten};
use super::{Face, Haze, Level, Lightmap, Model, Motion, Vertex};
use abbey::{Abbey, Sheet};
use brush::{Brush, plane_of};
use textures::Material;

/// How many units one repeat of a texture covers.
const REPEAT: f32 = 128.0;

impl Level {
    pub fn built_in() -> Self {
        let abbey = Abbey::build();
        let mut faces = Vec::new();
        for brush in &abbey.brushes {
            let sides = brush.polygons.iter().zip(&brush.planes);
            let shown =
                sides.filter(|&(polygon, &plane)| !is_hidden(polygon, plane, &abbey.brushes));
            faces.extend(shown.map(|(polygon, _)| lit(face(brush.material, polygon), &abbey)));
        }
        faces.extend(abbey.sheets.iter().flat_map(|sheet| sheet_faces(sheet, &abbey)));

        let world = Model { faces: 0..faces.len(), origin: Vec3::ZERO, motion: Motion::None };
        faces.extend(crystal());
        let crystal = Model {
            faces: world.faces.end..faces.len(),
            origin: abbey::CRYSTAL,
            motion: Motion::Hover,
        };
        Self {
            title: "The Drowned Abbey".to_owned(),
            textures: textures::paint_all(),
            faces,
            models: vec![world, crystal],
            tree: None,
            glows: abbey.glows,
            things: Vec::new(),
            figures: Default::default(),
            warnings: Vec::new(),
            dark_styles: Vec::new(),
            start: abbey::START,
            haze: Haze { color: vec3(0.42, 0.28, 0.42), reach: 3200.0 },
        }
    }

    /// The built-in level is painted as it should look at the usual gamma.
    pub fn with_gamma(mut self, gamma: f32) -> Self {
        let curve: [u8; 256] = std::array::from_fn(|value| brighten(value as u8, gamma / GAMMA));
        for texel in self.textures.iter_mut().flat_map(|texture| &mut texture.texels) {
            texel[..3].iter_mut().for_each(|value| *value = curve[usize::from(*value)]);
        }
        self
    }
}

/// A face at full brightness, with its texture repeating across the world.
fn face(material: Material, polygon: &[Vec3]) -> Face {
    let plane = plane_of(polygon);
    let [across, up] = bake::axes(plane.truncate());
    let vertex = |&position: &Vec3| Vertex {
        position,
        tex_coord: vec2(across.dot(position), -up.dot(position)) / REPEAT,
        luxel: Vec2::ZERO,
    };
    let vertices = polygon.iter().map(vertex).collect();
    Face { texture: material as usize, plane, vertices, lightmap: Lightmap::full_bright() }
}

fn lit(mut face: Face, abbey: &Abbey) -> Face {
    face.lightmap = abbey.lighting.bake(face.plane, &mut face.vertices, &abbey.brushes);
    face
}

/// Whether a polygon lies against another brush, or looks out of the level.
fn is_hidden(polygon: &[Vec3], plane: Vec4, brushes: &[Brush]) -> bool {
    let [low, high] = super::bounds(polygon.iter().map(|&corner| corner + plane.truncate() * 0.5));
    let center = polygon.iter().sum::<Vec3>() / polygon.len() as f32;
    let covers = |brush: &Brush| {
        brush.bounds[0].cmple(low + 0.5).all()
            && brush.bounds[1].cmpge(high - 0.5).all()
            && brush.contains(center + plane.truncate() * 0.5)
            && polygon.iter().all(|&corner| brush.distance(corner) < 0.1)
    };
    let [inner_low, inner_high] = abbey::INTERIOR;
    high.cmplt(inner_low).any() || low.cmpgt(inner_high).any() || brushes.iter().any(covers)
}

/// The front and the back of a sheet.
fn sheet_faces(sheet: &Sheet, abbey: &Abbey) -> [Face; 2] {
    let reversed: Vec<_> = sheet.outline.iter().rev().copied().collect();
    [&sheet.outline, &reversed].map(|outline| {
        let mut face = face(sheet.material, outline);
        if matches!(sheet.material, Material::Banner | Material::Rose | Material::Flame) {
            // A picture covers its sheet once.
            let [low, high] =
                super::bounds(face.vertices.iter().map(|vertex| vertex.tex_coord.extend(0.0)));
            for vertex in &mut face.vertices {
                vertex.tex_coord =
                    (vertex.tex_coord - low.truncate()) / (high - low).truncate() * 0.98 + 0.01;
            }
        }
        if sheet.material == Material::Banner { lit(face, abbey) } else { face }
    })
}

/// It turns, so no lamp can be baked onto it: each facet has a shade of its own instead.
fn crystal() -> impl Iterator<Item = Face> {
    let half = |tip| Brush::drum(Material::Crystal, Vec2::ZERO, [0.0, 17.0], [tip, 0.0]).polygons;
    let facets = [half(44.0), half(-32.0)].concat().into_iter().filter(|polygon| polygon.len() < 8);
    facets.enumerate().map(|(number, polygon)| {
        let shade = [128, 70, 104, 52, 116][number % 5];
        Face {
            lightmap: Lightmap::uniform([shade, shade / 2 + 64, 128]),
            ..face(Material::Crystal, &polygon)
        }
    })
}
