//! `glGet`: chapter 6's tables, read from the core's state.

use super::{framebuffers, pixels};
use crate::constants::*;
use crate::convert::Scalar;
use crate::pointers::Out;
use crate::refusal::{Checked, UNKNOWN_NAME, require};
use crate::session::Session;
use crate::value::{Value, color, count, named, number, numbers, units, unsigned};
use fixedgl::ErrorKind::InvalidOperation;
use fixedgl::{
    Attribute, Context, GlEnum, HintTarget, InternalFormat, MatrixMode, Rect, State, TextureTarget,
    limits,
};

/// The size of draw that GL may advise. It is no limit, but programs size their buffers by it.
const ADVISED_DRAW: usize = 1 << 16;

// These are GL 3.0's. SDL asks for them on EGL, and would leave the program an error.
const MAJOR_VERSION: u32 = 0x821B;
const MINOR_VERSION: u32 = 0x821C;

impl Session {
    pub fn get<T: Scalar>(&mut self, name: u32, out: Out<T>) -> Checked {
        // Scene graphs read these back for every node.
        let mode = match name {
            GL_MODELVIEW_MATRIX => MatrixMode::Modelview,
            GL_PROJECTION_MATRIX => MatrixMode::Projection,
            _ => return self.value_of(name)?.write(out),
        };
        out.check(16)?.write(self.matrix(mode).to_cols_array().map(|it| T::nearest(it.into())))
    }

    pub fn get_booleanv(&mut self, name: u32, out: Out<u8>) -> Checked {
        self.value_of(name)?.write_flags(out)
    }

    fn value_of(&self, name: u32) -> Checked<Value> {
        let (gl, state) = (&self.gl, self.state());
        let of_coordinates = matches!(
            name,
            GL_CURRENT_TEXTURE_COORDS
                | GL_CURRENT_RASTER_TEXTURE_COORDS
                | GL_TEXTURE_MATRIX
                | GL_TRANSPOSE_TEXTURE_MATRIX
                | GL_TEXTURE_STACK_DEPTH
        );
        let has_them = !of_coordinates || state.active_texture < limits::TEXTURE_UNITS;
        require(has_them, InvalidOperation, "the active unit has no coordinates")?;
        let depth = (name == GL_CLIENT_ATTRIB_STACK_DEPTH).then(|| count(self.client_stack.len()));
        depth
            .or_else(|| stacks(gl, name))
            .or_else(|| vertices(state, name))
            .or_else(|| rasterisation(state, name))
            .or_else(|| fragments(state, name))
            .or_else(|| pixels::get(state, name))
            .or_else(|| modes(gl, name))
            .or_else(|| limit(gl, name))
            .or_else(|| super::shaders::get(gl, name))
            .or_else(|| framebuffers::get(gl, name))
            .or_else(|| self.client.get(name))
            .or_else(|| self.debug.get(name))
            .or_else(|| self.is_enabled(name).ok().map(number))
            .ok_or(UNKNOWN_NAME)
    }
}

fn rect(Rect { x, y, width, height }: Rect) -> Value {
    numbers([x, y, width, height])
}

fn stacks(gl: &Context, name: u32) -> Option<Value> {
    use MatrixMode::*;
    let columns = |mode| numbers(gl.matrix(mode).to_cols_array());
    let rows = |mode| numbers(gl.matrix(mode).transpose().to_cols_array());
    Some(match name {
        GL_MODELVIEW_MATRIX => columns(Modelview),
        GL_PROJECTION_MATRIX => columns(Projection),
        GL_TEXTURE_MATRIX => columns(Texture),
        GL_TRANSPOSE_MODELVIEW_MATRIX => rows(Modelview),
        GL_TRANSPOSE_PROJECTION_MATRIX => rows(Projection),
        GL_TRANSPOSE_TEXTURE_MATRIX => rows(Texture),
        GL_MODELVIEW_STACK_DEPTH => count(gl.matrix_depth(Modelview)),
        GL_PROJECTION_STACK_DEPTH => count(gl.matrix_depth(Projection)),
        GL_TEXTURE_STACK_DEPTH => count(gl.matrix_depth(Texture)),
        GL_ATTRIB_STACK_DEPTH => count(gl.attrib_depth()),
        _ => return None,
    })
}

fn vertices(state: &State, name: u32) -> Option<Value> {
    let State { lighting, fog, raster_position: raster, .. } = state;
    let current = |attribute| state.current.get(attribute);
    let coords = Attribute::tex_coord(state.active_texture.min(limits::TEXTURE_UNITS - 1))?;
    Some(match name {
        GL_CURRENT_COLOR => color(current(Attribute::Color)),
        GL_CURRENT_SECONDARY_COLOR => color(current(Attribute::SecondaryColor)),
        GL_CURRENT_INDEX => number(current(Attribute::ColorIndex).x),
        GL_CURRENT_NORMAL => units(current(Attribute::Normal).truncate().to_array()),
        GL_CURRENT_TEXTURE_COORDS => numbers(current(coords).to_array()),
        GL_CURRENT_FOG_COORD => number(current(Attribute::FogCoord).x),
        GL_EDGE_FLAG => number(current(Attribute::EdgeFlag).x != 0.0),
        GL_CURRENT_RASTER_POSITION => numbers(raster.window.to_array()),
        GL_CURRENT_RASTER_POSITION_VALID => number(raster.valid),
        GL_CURRENT_RASTER_DISTANCE => number(raster.distance),
        GL_CURRENT_RASTER_COLOR => color(raster.attributes.get(Attribute::Color)),
        GL_CURRENT_RASTER_SECONDARY_COLOR => {
            color(raster.attributes.get(Attribute::SecondaryColor))
        }
        GL_CURRENT_RASTER_INDEX => number(raster.attributes.get(Attribute::ColorIndex).x),
        GL_CURRENT_RASTER_TEXTURE_COORDS => numbers(raster.attributes.get(coords).to_array()),

        GL_MATRIX_MODE => named(state.transform.matrix_mode),
        GL_VIEWPORT => rect(state.viewport.rect),
        GL_DEPTH_RANGE => units(state.viewport.depth_range),

        GL_SHADE_MODEL => named(lighting.shade_model),
        GL_COLOR_MATERIAL_FACE => named(lighting.color_material.0),
        GL_COLOR_MATERIAL_PARAMETER => named(lighting.color_material.1),
        GL_LIGHT_MODEL_AMBIENT => color(lighting.ambient),
        GL_LIGHT_MODEL_LOCAL_VIEWER => number(lighting.local_viewer),
        GL_LIGHT_MODEL_TWO_SIDE => number(lighting.two_side),
        GL_LIGHT_MODEL_COLOR_CONTROL => named(lighting.color_control),

        GL_FOG_MODE => named(fog.mode),
        GL_FOG_DENSITY => number(fog.density),
        GL_FOG_START => number(fog.start),
        GL_FOG_END => number(fog.end),
        GL_FOG_COLOR => color(fog.color),
        GL_FOG_INDEX => number(fog.index),
        GL_FOG_COORD_SRC => named(fog.source),
        GL_FOG_DISTANCE_MODE_NV => named(fog.distance),
        _ => return None,
    })
}

fn rasterisation(state: &State, name: u32) -> Option<Value> {
    let State { point, line, polygon, .. } = state;
    let binding = |target| unsigned(state.unit().binding(target));
    Some(match name {
        GL_POINT_SIZE => number(point.size),
        GL_POINT_SIZE_MIN => number(point.size_min),
        GL_POINT_SIZE_MAX => number(point.size_max),
        GL_POINT_FADE_THRESHOLD_SIZE => number(point.fade_threshold),
        GL_POINT_DISTANCE_ATTENUATION => numbers(point.attenuation.to_array()),
        GL_POINT_SPRITE_COORD_ORIGIN => named(point.sprite_origin),
        GL_LINE_WIDTH => number(line.width),
        GL_LINE_STIPPLE_PATTERN => number(line.stipple.pattern),
        GL_LINE_STIPPLE_REPEAT => number(line.stipple.repeat),
        GL_CULL_FACE_MODE => named(polygon.cull_face),
        GL_FRONT_FACE => named(polygon.front_face),
        GL_POLYGON_MODE => numbers(polygon.modes.map(GlEnum::to_gl)),
        GL_POLYGON_OFFSET_FACTOR => number(polygon.offset.factor),
        GL_POLYGON_OFFSET_UNITS => number(polygon.offset.units),
        GL_SAMPLE_COVERAGE_VALUE => number(state.sample_coverage.value),
        GL_SAMPLE_COVERAGE_INVERT => number(state.sample_coverage.invert),

        GL_ACTIVE_TEXTURE => number(GL_TEXTURE0 + state.active_texture as u32),
        GL_SELECTED_TEXTURE_SGIS => number(GL_TEXTURE0_SGIS + state.active_texture as u32),
        GL_TEXTURE_BINDING_1D => binding(TextureTarget::Texture1D),
        GL_TEXTURE_BINDING_2D => binding(TextureTarget::Texture2D),
        GL_TEXTURE_BINDING_3D => binding(TextureTarget::Texture3D),
        GL_TEXTURE_BINDING_CUBE_MAP => binding(TextureTarget::CubeMap),
        _ => return None,
    })
}

fn fragments(state: &State, name: u32) -> Option<Value> {
    let State { stencil, back_stencil: back, depth, color_buffer: buffer, .. } = state;
    Some(match name {
        GL_SCISSOR_BOX => rect(state.scissor),
        GL_ALPHA_TEST_FUNC => named(buffer.alpha_func),
        GL_ALPHA_TEST_REF => units([buffer.alpha_reference]),
        GL_STENCIL_FUNC => named(stencil.func.compare),
        GL_STENCIL_REF => number(stencil.func.reference.clamp(0, 255)),
        GL_STENCIL_VALUE_MASK => unsigned(stencil.func.mask),
        GL_STENCIL_FAIL => named(stencil.ops.fail),
        GL_STENCIL_PASS_DEPTH_FAIL => named(stencil.ops.depth_fail),
        GL_STENCIL_PASS_DEPTH_PASS => named(stencil.ops.pass),
        GL_STENCIL_WRITEMASK => unsigned(stencil.write_mask),
        GL_STENCIL_BACK_FUNC => named(back.func.compare),
        GL_STENCIL_BACK_REF => number(back.func.reference.clamp(0, 255)),
        GL_STENCIL_BACK_VALUE_MASK => unsigned(back.func.mask),
        GL_STENCIL_BACK_FAIL => named(back.ops.fail),
        GL_STENCIL_BACK_PASS_DEPTH_FAIL => named(back.ops.depth_fail),
        GL_STENCIL_BACK_PASS_DEPTH_PASS => named(back.ops.pass),
        GL_STENCIL_BACK_WRITEMASK => unsigned(back.write_mask),
        GL_STENCIL_CLEAR_VALUE => number(stencil.clear),
        GL_DEPTH_FUNC => named(depth.func),
        GL_DEPTH_WRITEMASK => number(depth.write),
        GL_DEPTH_CLEAR_VALUE => units([depth.clear]),
        GL_BLEND_SRC | GL_BLEND_SRC_RGB => named(buffer.blend.func.src_rgb),
        GL_BLEND_DST | GL_BLEND_DST_RGB => named(buffer.blend.func.dst_rgb),
        GL_BLEND_SRC_ALPHA => named(buffer.blend.func.src_alpha),
        GL_BLEND_DST_ALPHA => named(buffer.blend.func.dst_alpha),
        GL_BLEND_EQUATION => named(buffer.blend.equation),
        GL_BLEND_EQUATION_ALPHA => named(state.alpha_equation),
        GL_BLEND_COLOR => color(buffer.blend.color),
        GL_LOGIC_OP_MODE => named(buffer.logic_op),
        GL_COLOR_WRITEMASK => numbers(buffer.mask),
        GL_COLOR_CLEAR_VALUE => color(buffer.clear),
        GL_INDEX_WRITEMASK => unsigned(buffer.index_mask),
        GL_INDEX_CLEAR_VALUE => number(buffer.index_clear),
        GL_ACCUM_CLEAR_VALUE => color(state.accum_clear),
        GL_DRAW_BUFFER => named(buffer.draw_buffer),
        GL_READ_BUFFER => named(state.read_buffer),
        _ => return None,
    })
}

/// Lists, evaluators, selection, feedback and hints.
fn modes(gl: &Context, name: u32) -> Option<Value> {
    let (state, grids) = (gl.state(), &gl.state().grids);
    Some(match name {
        GL_LIST_BASE => unsigned(state.list_base),
        GL_LIST_INDEX => unsigned(gl.open_list().map_or(0, |(name, _)| name)),
        GL_LIST_MODE => number(gl.open_list().map_or(0, |(_, mode)| mode.to_gl())),
        GL_MAP1_GRID_DOMAIN => numbers(grids.curve.domain),
        GL_MAP1_GRID_SEGMENTS => number(grids.curve.segments),
        GL_MAP2_GRID_DOMAIN => numbers(grids.surface.iter().flat_map(|axis| axis.domain)),
        GL_MAP2_GRID_SEGMENTS => numbers(grids.surface.map(|axis| axis.segments)),
        GL_RENDER_MODE => named(state.render_mode),
        GL_NAME_STACK_DEPTH => count(gl.selection().names().len()),
        GL_SELECTION_BUFFER_SIZE => count(gl.selection().capacity()),
        GL_FEEDBACK_BUFFER_SIZE => count(gl.feedback().capacity()),
        GL_FEEDBACK_BUFFER_TYPE => named(gl.feedback().ty()),
        _ => named(state.hints.get(HintTarget::from_gl(name)?)),
    })
}

fn limit(gl: &Context, name: u32) -> Option<Value> {
    use InternalFormat::*;
    // `GL_EXT_texture_compression_s3tc` leaves DXT1 with alpha out: it is not for general use.
    const COMPRESSED: [InternalFormat; 3] =
        [CompressedRgbS3tcDxt1, CompressedRgbaS3tcDxt3, CompressedRgbaS3tcDxt5];
    let driver = gl.capabilities();
    Some(match name {
        MAJOR_VERSION => unsigned(VERSION[0]),
        MINOR_VERSION => unsigned(VERSION[1]),
        GL_MAX_LIGHTS => count(limits::LIGHTS),
        GL_MAX_CLIP_PLANES => count(limits::CLIP_PLANES),
        GL_MAX_TEXTURE_UNITS | GL_MAX_TEXTURES_SGIS => count(gl.state().shading.stage_limit),
        GL_MAX_MODELVIEW_STACK_DEPTH
        | GL_MAX_PROJECTION_STACK_DEPTH
        | GL_MAX_TEXTURE_STACK_DEPTH => count(limits::MATRIX_STACK_DEPTH),
        GL_MAX_ATTRIB_STACK_DEPTH | GL_MAX_CLIENT_ATTRIB_STACK_DEPTH => {
            count(limits::ATTRIB_STACK_DEPTH)
        }
        GL_MAX_NAME_STACK_DEPTH => count(limits::NAME_STACK_DEPTH),
        // The GPU's wait for a fence has no limit that the layer knows of.
        GL_MAX_SERVER_WAIT_TIMEOUT => number(0),
        GL_MAX_LIST_NESTING => count(limits::LIST_NESTING),
        GL_MAX_EVAL_ORDER => count(limits::EVAL_ORDER),
        GL_MAX_PIXEL_MAP_TABLE => count(fixedgl::MAX_PIXEL_MAP_SIZE),
        GL_MAX_ELEMENTS_VERTICES | GL_MAX_ELEMENTS_INDICES => count(ADVISED_DRAW),
        GL_MAX_TEXTURE_LOD_BIAS => number(limits::LOD_BIAS),
        GL_MAX_TEXTURE_SIZE => number(driver.max_texture_size),
        GL_MAX_3D_TEXTURE_SIZE => number(driver.max_3d_texture_size),
        GL_MAX_CUBE_MAP_TEXTURE_SIZE => number(driver.max_cube_map_size),
        GL_MAX_TEXTURE_MAX_ANISOTROPY_EXT => number(driver.max_anisotropy),
        GL_MAX_VIEWPORT_DIMS => numbers(driver.max_viewport),
        GL_POINT_SIZE_RANGE | GL_ALIASED_POINT_SIZE_RANGE => numbers([1.0, driver.max_point_size]),
        GL_LINE_WIDTH_RANGE | GL_ALIASED_LINE_WIDTH_RANGE => numbers([1.0, limits::LINE_WIDTH]),
        GL_POINT_SIZE_GRANULARITY | GL_LINE_WIDTH_GRANULARITY => number(0.1_f32),
        GL_SUBPIXEL_BITS => number(driver.subpixel_bits),
        GL_NUM_COMPRESSED_TEXTURE_FORMATS => count(COMPRESSED.len()),
        GL_COMPRESSED_TEXTURE_FORMATS => numbers(COMPRESSED.map(GlEnum::to_gl)),
        _ => return None,
    })
}
