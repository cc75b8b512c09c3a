//! Turns a Quake map into a [`Level`], checking every number that the renderer will trust.

mod classes;
mod entities;
mod lumps;
mod textures;

use anyhow::{Context, Result, bail, ensure};
use fixedgl::glam::{Vec2, Vec3, Vec4};
use qbsp::BspFormat;
use qbsp::data::visdata::VisDataRef;
use qbsp::data::{BspFace, BspLeaf, BspNodeRef, LightmapStyle};

use super::things::light_from_below;
use super::tree::{Child, Leaf, MAX_DEPTH, Node, Tree};
use super::{
    Camera, Face, Finish, Layer, Level, Lightmap, MAX_LIGHTMAP_SIDE, Model, Motion, Texture,
    Vertex, bounds,
};
use entities::Entities;
use lumps::{Lumps, item, run};
pub use textures::{GAMMA, Palette, brighten};

const TEXELS_PER_LUXEL: f32 = 16.0;
const MAX_COORDINATE: f32 = 1e6;
/// Entries may share what they refer to, so a small file can ask for much. These limits bound that.
const MAX_VERTICES: usize = 16 << 20;
const MAX_LUXELS: usize = 64 << 20;
const MAX_THINGS: usize = 32 << 10;
const MAX_FACE_REFERENCES: usize = 16 << 20;

/// A map file whose lumps are whole.
pub struct Map<'a> {
    lumps: Lumps<'a>,
    light: Vec<[u8; 3]>,
}

impl<'a> Map<'a> {
    pub fn parse(file: &'a [u8]) -> Result<Self> {
        let lumps = Lumps::parse(file)?;
        Ok(Self { light: lumps.light.iter().map(|&grey| [grey; 3]).collect(), lumps })
    }

    /// Replaces the map's grey light with that of a `.lit` file.
    pub fn set_colored_light(&mut self, lit: &[u8]) -> Result<()> {
        let light = lit.strip_prefix(b"QLIT\x01\0\0\0").context("not a .lit file of version 1")?;
        let wanted = self.light.len() * 3;
        ensure!(
            light.len() == wanted,
            "cut short or of another map: {} bytes of light, not {wanted}",
            light.len()
        );
        self.light = light.as_chunks().0.to_vec();
        Ok(())
    }

    pub fn into_level(self, palette: &Palette) -> Result<Level> {
        // The high bit selects Quake's second, red alphabet.
        let text: String = self.lumps.entities.iter().map(|byte| char::from(byte & 0x7f)).collect();
        let entities = Entities::parse(&text);
        let textures = textures::read(&self.lumps, palette)?;
        let faces = self.faces(&textures)?;
        let models = self.models(&entities, &faces)?;

        let [low, high] =
            bounds_of(&faces[models[0].faces.clone()]).context("it has nothing to draw")?;
        // The maps of ammunition boxes have no player start: look at them from outside.
        let outside = low.midpoint(high) - Vec3::X * low.distance(high);
        let mut things = entities.things();
        ensure!(
            things.len() <= MAX_THINGS,
            "its entities pass the limit of {MAX_THINGS} with models"
        );
        let is_floor =
            |face: &&Face| face.plane.z > 0.0 && textures[face.texture].finish == Finish::Solid;
        light_from_below(&mut things, faces[models[0].faces.clone()].iter().filter(is_floor));
        Ok(Level {
            things,
            figures: Default::default(),
            warnings: Vec::new(),
            title: entities.title(),
            tree: self.tree()?,
            glows: entities.glows(),
            dark_styles: entities.dark_styles(),
            start: entities.player_start().unwrap_or(Camera {
                position: outside,
                yaw: 0.0,
                pitch: 0.0,
            }),
            haze: entities.haze(),
            textures,
            faces,
            models,
        })
    }

    fn plane(&self, index: u32) -> Result<Vec4> {
        let plane = item(&self.lumps.planes, index, "plane")?;
        let plane = Vec3::from(plane.normal.to_array()).extend(-plane.dist);
        ensure!(plane.is_finite(), "corrupt: plane {index} is not a number");
        Ok(plane)
    }

    fn faces(&self, textures: &[Texture]) -> Result<Vec<Face>> {
        let (mut vertices, mut luxels) = (0, 0);
        let mut within_limits = |face: Face| {
            vertices += face.vertices.len();
            luxels += face.lightmap.size[0] * face.lightmap.size[1] * face.lightmap.layers.len();
            ensure!(
                vertices <= MAX_VERTICES,
                "its faces pass the limit of {MAX_VERTICES} vertices"
            );
            ensure!(luxels <= MAX_LUXELS, "its lightmaps pass the limit of {MAX_LUXELS} luxels");
            Ok(face)
        };
        self.lumps.faces.iter().map(|face| within_limits(self.face(face, textures)?)).collect()
    }

    fn face(&self, face: &BspFace, textures: &[Texture]) -> Result<Face> {
        let info = item(&self.lumps.tex_infos, face.texture_info_idx.0, "texture mapping")?;
        let texture = (info.texture_idx.0.unwrap_or(u32::MAX) as usize).min(textures.len() - 1);
        let Texture { size: [width, height], finish, .. } = textures[texture];

        // Quake winds its faces clockwise.
        let edges =
            run(&self.lumps.face_edges, face.first_edge, face.num_edges.0, "edges")?.iter().rev();
        let vertex = |&edge: &i32| {
            let ends = item(&self.lumps.edges, edge.unsigned_abs(), "edge")?;
            let index = if edge < 0 { ends.b.0 } else { ends.a.0 };
            let position = *item(&self.lumps.vertices, index, "vertex")?;
            let texel = Vec2::from(info.projection.project(position.into()).to_array());
            let sane =
                position.iter().all(|number| number.abs() <= MAX_COORDINATE) && texel.is_finite();
            ensure!(sane, "corrupt: vertex {index} or its texture mapping is out of range");
            let tex_coord = texel / Vec2::new(width as f32, height as f32);
            Ok(Vertex { position: position.into(), tex_coord, luxel: texel / TEXELS_PER_LUXEL })
        };
        let mut vertices = edges.map(vertex).collect::<Result<Vec<_>>>()?;

        let is_lit = matches!(finish, Finish::Solid | Finish::Fence) && !self.light.is_empty();
        let lightmap = match u32::try_from(face.lightmap_offset.pixels) {
            Ok(first) if is_lit && !vertices.is_empty() => {
                self.lightmap(face, first, &mut vertices)?
            }
            _ => {
                vertices.iter_mut().for_each(|vertex| vertex.luxel = Vec2::ZERO);
                // The compiler stores no lightmap for a face that no light reaches.
                if is_lit { Lightmap::uniform([0; 3]) } else { Lightmap::full_bright() }
            }
        };
        let side = if face.plane_side.0 == 0 { 1.0 } else { -1.0 };
        Ok(Face { texture, plane: self.plane(face.plane_idx.0)? * side, vertices, lightmap })
    }

    /// The file leaves a lightmap's size unsaid: it is the part of the luxel grid that covers the face.
    fn lightmap(&self, face: &BspFace, first: u32, vertices: &mut [Vertex]) -> Result<Lightmap> {
        let [low, high] =
            bounds(vertices.iter().map(|vertex| vertex.luxel.extend(0.0))).map(Vec3::truncate);
        let size = high.ceil() - low.floor() + 1.0;
        ensure!(
            size.max_element() <= MAX_LIGHTMAP_SIDE as f32,
            "corrupt: a lightmap is {size} luxels large"
        );
        vertices.iter_mut().for_each(|vertex| vertex.luxel -= low.floor());

        let styles = face.lightmap_styles.iter().take_while(|&&style| style != LightmapStyle::NONE);
        let area = size.element_product() as u32;
        let light = run(&self.light, first, area * styles.clone().count() as u32, "luxels")?;
        let layers = styles.zip(light.chunks(area as usize));
        let layers = layers
            .map(|(style, luxels)| Layer { style: style.0, luxels: luxels.to_vec() })
            .collect();
        Ok(Lightmap { size: [size.x as usize, size.y as usize], layers })
    }

    fn models(&self, entities: &Entities, faces: &[Face]) -> Result<Vec<Model>> {
        let mut vertices = 0;
        let mut faces_of = |number| {
            let model = item(&self.lumps.models, number, "model")?;
            let own = run(faces, model.first_face, model.num_faces, "faces")?;
            vertices += own.iter().map(|face| face.vertices.len() + 1).sum::<usize>();
            ensure!(
                vertices <= MAX_VERTICES,
                "its models pass the limit of {MAX_VERTICES} vertices"
            );
            Ok(model.first_face as usize..model.first_face as usize + own.len())
        };
        let mut models =
            vec![Model { faces: faces_of(0)?, origin: Vec3::ZERO, motion: Motion::None }];
        for (number, entity) in entities.brush_models() {
            let own =
                faces_of(number.parse().ok().context("corrupt: an entity's model is no number")?)?;
            if let Some(bounds) = bounds_of(&faces[own.clone()]) {
                let (origin, motion) = entity.placement(bounds);
                models.push(Model { faces: own, origin, motion });
            }
        }
        Ok(models)
    }

    fn tree(&self) -> Result<Option<Tree>> {
        let Lumps { visibility, nodes, leaves, leaf_faces, faces, models, .. } = &self.lumps;
        if visibility.is_empty() || nodes.is_empty() {
            return Ok(None);
        }
        let world_leaves = models[0].visleafs.0.unwrap_or(0);
        item(leaves, world_leaves, "leaf")?;
        let references: u64 = leaves.iter().map(|leaf| u64::from(leaf.face_num.0)).sum();
        ensure!(
            references <= MAX_FACE_REFERENCES as u64,
            "its leaves pass the limit of {MAX_FACE_REFERENCES} faces"
        );
        let leaf_faces = leaf_faces.iter().map(|face| item(faces, face.0, "face").map(|_| face.0));
        Ok(Some(Tree {
            nodes: self.nodes()?,
            leaves: leaves.iter().map(|leaf| self.leaf(leaf)).collect::<Result<_>>()?,
            leaf_faces: leaf_faces.collect::<Result<_>>()?,
            visibility: visibility.to_vec(),
            world_leaves: world_leaves as usize,
        }))
    }

    fn leaf(&self, leaf: &BspLeaf) -> Result<Leaf> {
        let count =
            run(&self.lumps.leaf_faces, leaf.face_idx.0, leaf.face_num.0, "leaves' faces")?.len();
        let first = leaf.face_idx.0 as usize;
        let visibility = match leaf.visdata {
            VisDataRef::Offset(start @ 0..) if (start as usize) < self.lumps.visibility.len() => {
                Some(start as usize)
            }
            _ => None,
        };
        Ok(Leaf { faces: first..first + count, visibility })
    }

    fn nodes(&self) -> Result<Vec<Node>> {
        let mut depths = vec![0; self.lumps.nodes.len()];
        let mut nodes = Vec::new();
        for (index, node) in self.lumps.nodes.iter().enumerate() {
            let children = [self.child(*node.front), self.child(*node.back)];
            for child in children {
                match child {
                    Child::Leaf(leaf) if leaf < self.lumps.leaves.len() => {}
                    Child::Node(next)
                        if next > index
                            && depths.get(next) == Some(&0)
                            && depths[index] < MAX_DEPTH =>
                    {
                        depths[next] = depths[index] + 1;
                    }
                    _ => bail!("corrupt: its tree is broken at node {index}"),
                }
            }
            nodes.push(Node { plane: self.plane(node.plane_idx)?, children });
        }
        Ok(nodes)
    }

    /// Version 29 counts nodes up from 0 and leaves down from 65535, and large maps pass the middle.
    fn child(&self, child: BspNodeRef) -> Child {
        let short = match (child, self.lumps.context.format) {
            (BspNodeRef::Node(node), BspFormat::BSP29) => node as usize,
            (BspNodeRef::Leaf(leaf), BspFormat::BSP29) => 0xffff - leaf as usize,
            (BspNodeRef::Node(node), _) => return Child::Node(node as usize),
            (BspNodeRef::Leaf(leaf), _) => return Child::Leaf(leaf as usize),
        };
        if short < self.lumps.nodes.len() {
            Child::Node(short)
        } else {
            Child::Leaf(0xffff - short)
        }
    }
}

fn bounds_of(faces: &[Face]) -> Option<[Vec3; 2]> {
    let bounds = bounds(faces.iter().flat_map(|face| &face.vertices).map(|vertex| vertex.position));
    bounds[0].is_finite().then_some(bounds)
}
