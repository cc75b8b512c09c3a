//! The layer's own limits. Those that depend on the driver are in
//! [`Capabilities`](crate::Capabilities).

/// Texture units, each of which is one stage.
pub const TEXTURE_UNITS: usize = 8;
/// Units that textures can be bound to. Only shaders read those past the [`TEXTURE_UNITS`].
pub const IMAGE_UNITS: usize = if cfg!(feature = "shaders") { 16 } else { TEXTURE_UNITS };
/// Draw buffers, and likewise colour attachments. The driver may have fewer.
pub const DRAW_BUFFERS: usize = 8;
/// The vectors of a program's uniforms that can change without ending a batch.
pub(crate) const CARRIED_ROWS: usize = if cfg!(feature = "shaders") { 12 } else { 0 };
/// Lights.
pub const LIGHTS: usize = 8;
/// User clip planes.
pub const CLIP_PLANES: usize = 6;
/// The clip distances of GL 3.3, and how many of them cut lines at the sides of the view.
pub(crate) const CLIP_DISTANCES: usize = 8;
pub(crate) const VIEW_SIDES: usize = 4;
/// Matrices on each matrix stack, the current one included.
pub const MATRIX_STACK_DEPTH: usize = 64;
/// Entries on the attribute stack.
pub const ATTRIB_STACK_DEPTH: usize = 16;
/// How deeply display lists may call each other. Deeper calls do nothing.
pub const LIST_NESTING: usize = 64;
/// The widest line, in pixels. Wider ones are drawn at this width.
pub const LINE_WIDTH: f32 = 255.0;
/// The largest bias of a texture's level of detail.
pub const LOD_BIAS: f32 = 16.0;
/// Vertices in one array draw or mesh, and likewise indices.
pub const VERTICES_PER_DRAW: usize = 1 << 25;
/// The bytes of one buffer object.
pub const BUFFER_BYTES: usize = 1 << 30;
/// Compiled programs that a context keeps. Past that, the longest unused are dropped, but for those
/// of the last two frames.
pub const PROGRAMS: usize = 512;
/// Compiled programs that a context keeps even when its frames need more.
pub const PROGRAMS_IN_USE: usize = 4096;
/// Generic vertex attributes, of which number 0 is the position.
pub const GENERIC_ATTRIBUTES: usize = 16;
/// Arrays in one draw.
pub const ARRAYS: usize = 16;
/// Control points along one parameter of an evaluator's map.
pub const EVAL_ORDER: usize = 30;
/// Names on the name stack of selection.
pub const NAME_STACK_DEPTH: usize = 64;
/// Pixels in one bitmap.
pub const BITMAP_PIXELS: usize = 1 << 24;
/// The least bits of each channel of the accumulation buffer.
pub const ACCUM_BITS: u32 = i16::BITS;
/// The most pixels that one call reads or writes: an image of 16,384 by 16,384.
pub const MAX_IMAGE_PIXELS: usize = 1 << 28;
