//! Every face's lightmap, packed into a few textures and relit as the light styles change.

use std::cmp::Reverse;
use std::ops::Range;

use fixedgl::glam::Vec2;
use fixedgl::{MinFilter, Pixels, TextureTarget};

use super::level::{Level, Lightmap, MAX_LIGHTMAP_SIDE};
use super::{Context, Styles, bind, textures};

const SIDE: usize = MAX_LIGHTMAP_SIDE;

pub struct Lightmaps {
    pages: Vec<Page>,
    /// One for each face.
    blocks: Vec<Block>,
    /// Scratch space for adding up a lightmap's layers.
    sums: Vec<[u32; 3]>,
}

struct Page {
    texture: u32,
    texels: Vec<[u8; 4]>,
    /// The rows that the texture has yet to be told of.
    stale: Option<Range<usize>>,
}

#[derive(Clone, Default)]
struct Block {
    page: usize,
    corner: [usize; 2],
    /// How bright each layer was when the block was last lit.
    lit_with: Vec<u16>,
}

impl Lightmaps {
    pub fn new(gl: &mut Context, level: &Level) -> Self {
        let blocks = pack(level);
        let page = |_| {
            let texels = vec![[255; 4]; SIDE * SIDE];
            Page {
                texture: textures::upload(gl, [SIDE as u32; 2], &texels, MinFilter::Linear),
                texels,
                stale: None,
            }
        };
        let pages =
            (0..=blocks.iter().map(|block| block.page).max().unwrap_or(0)).map(page).collect();
        let mut lightmaps = Self { pages, blocks, sums: Vec::new() };
        lightmaps.update(gl, level, 0..level.faces.len(), &Styles::at(0.0, &level.dark_styles));
        lightmaps
    }

    pub fn textures(&self) -> impl Iterator<Item = u32> {
        self.pages.iter().map(|page| page.texture)
    }

    pub fn page_of(&self, face: usize) -> usize {
        self.blocks[face].page
    }

    /// Binds the face's page, and returns the way from a vertex's luxel to its texture coordinates.
    pub fn bind(&self, gl: &mut Context, face: usize) -> impl Fn(Vec2) -> Vec2 + use<> {
        let Block { page, corner: [x, y], .. } = self.blocks[face];
        bind(gl, self.pages[page].texture);
        let first_center = Vec2::new(x as f32, y as f32) + 0.5;
        move |luxel| (first_center + luxel) / SIDE as f32
    }

    /// Relights those of `faces` whose styles have changed.
    ///
    /// A texture update has to wait for what was drawn with the old texels, so one between two
    /// polygons would split their batch. Here they all come before the frame's first polygon.
    pub fn update(
        &mut self,
        gl: &mut Context,
        level: &Level,
        faces: impl Iterator<Item = usize>,
        styles: &Styles,
    ) {
        for face in faces {
            let (lightmap, block) = (&level.faces[face].lightmap, &mut self.blocks[face]);
            let brightness = lightmap.layers.iter().map(|layer| styles.brightness(layer.style));
            if !brightness.clone().eq(block.lit_with.iter().copied()) {
                block.lit_with.clear();
                block.lit_with.extend(brightness);
                self.pages[block.page].relight(block, lightmap, &mut self.sums);
            }
        }
        for page in &mut self.pages {
            let Some(rows) = page.stale.take() else { continue };
            let texels =
                Pixels::rgba(page.texels[rows.start * SIDE..rows.end * SIDE].as_flattened());
            bind(gl, page.texture);
            gl.tex_sub_image_2d(
                TextureTarget::Texture2D,
                0,
                [0, rows.start as _],
                [SIDE as _, rows.len() as _],
                texels,
            );
        }
    }
}

impl Page {
    fn relight(&mut self, block: &Block, lightmap: &Lightmap, sums: &mut Vec<[u32; 3]>) {
        let ([left, top], [width, height]) = (block.corner, lightmap.size);
        sums.clear();
        sums.resize(width * height, [0; 3]);
        for (layer, &brightness) in lightmap.layers.iter().zip(&block.lit_with) {
            for (sum, &luxel) in sums.as_flattened_mut().iter_mut().zip(layer.luxels.as_flattened())
            {
                *sum += u32::from(luxel) * u32::from(brightness);
            }
        }
        for (row, sums) in self.texels[top * SIDE..].chunks_mut(SIDE).zip(sums.chunks(width)) {
            for (texel, sum) in row[left..].iter_mut().zip(sums) {
                texel[..3].copy_from_slice(
                    &sum.map(|sum| (sum * 2 / u32::from(Styles::STEADY)).min(255) as u8),
                );
            }
        }
        let stale = self.stale.take().unwrap_or(top..top);
        self.stale = Some(stale.start.min(top)..stale.end.max(top + height));
    }
}

/// Puts the lightmaps on shelves, tallest first. Those that change share a few rows at the start.
fn pack(level: &Level) -> Vec<Block> {
    let mut order: Vec<_> = level.faces.iter().map(|face| &face.lightmap).enumerate().collect();
    order.sort_by_key(|(_, map)| {
        (map.layers.iter().all(|layer| layer.style == 0), Reverse(map.size[1]))
    });

    let mut blocks = vec![Block::default(); order.len()];
    let (mut page, mut x, mut y, mut shelf_height) = (0, 0, 0, 0);
    for (face, &Lightmap { size: [width, height], .. }) in order {
        if x + width > SIDE || height > shelf_height {
            (x, y, shelf_height) = (0, y + shelf_height, height);
        }
        if y + height > SIDE {
            (page, y) = (page + 1, 0);
        }
        blocks[face] = Block { page, corner: [x, y], lit_with: Vec::new() };
        x += width;
    }
    blocks
}
