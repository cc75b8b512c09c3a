//! Immediate mode: `begin`, `end`, and what goes between them. This is the hot path.

use super::layer::{Context, Phase};
use crate::geometry::{Op, Primitive};
use crate::state::{Attribute, Attributes};
use crate::vocabulary::ErrorKind::{InvalidEnum, InvalidOperation};
use crate::vocabulary::color_of_bytes;
use glam::{Vec2, Vec3, Vec4};

impl Context {
    /// Starts a block of vertices.
    #[doc(alias = "glBegin")]
    #[inline]
    #[track_caller]
    pub fn begin(&mut self, primitive: Primitive) {
        if !self.phase.is_empty() {
            return self.divert_begin(primitive);
        }
        self.phase = Phase::IN_BLOCK;
        let outcome = self.renderer.begin(&self.state, primitive);
        self.note("begin", outcome);
    }

    #[cold]
    #[track_caller]
    fn divert_begin(&mut self, primitive: Primitive) {
        if self.is_compiling() {
            self.compile(Op::Begin(primitive));
        } else {
            self.report("begin", InvalidOperation, "the last block has no end");
        }
    }

    /// Ends the block. Vertices that complete no primitive are dropped.
    #[doc(alias = "glEnd")]
    #[inline]
    #[track_caller]
    pub fn end(&mut self) {
        if self.phase != Phase::IN_BLOCK {
            return self.divert_end();
        }
        self.phase = Phase::empty();
        let outcome = self.renderer.end(&self.state);
        self.note("end", outcome);
    }

    #[cold]
    #[track_caller]
    fn divert_end(&mut self) {
        if self.is_compiling() {
            self.compile(Op::End);
        } else {
            self.report("end", InvalidOperation, "there was no begin");
        }
    }

    /// Adds a vertex with the current attributes to the block.
    #[doc(alias("glVertex3fv", "glVertex"))]
    #[inline]
    pub fn vertex(&mut self, position: impl Into<Vec3>) {
        let Vec3 { x, y, z } = position.into();
        self.vertex3f(x, y, z);
    }

    /// Adds a vertex with a z of 0.
    #[doc(alias = "glVertex2f")]
    #[inline]
    pub fn vertex2f(&mut self, x: f32, y: f32) {
        self.vertex3f(x, y, 0.0);
    }

    /// Adds a vertex with the current attributes to the block.
    #[doc(alias = "glVertex3f")]
    #[inline(always)]
    pub fn vertex3f(&mut self, x: f32, y: f32, z: f32) {
        if !self.try_vertex3f(x, y, z) {
            self.divert_vertex(x, y, z, 1.0);
        }
    }

    /// Adds a vertex in homogeneous coordinates.
    #[doc(alias = "glVertex4f")]
    #[inline]
    pub fn vertex4f(&mut self, x: f32, y: f32, z: f32, w: f32) {
        if w == 1.0 { self.vertex3f(x, y, z) } else { self.divert_vertex(x, y, z, w) }
    }

    /// Takes scalars, which stay in registers, so that the hot path needs no stack frame.
    #[cold]
    #[inline(never)]
    fn divert_vertex(&mut self, x: f32, y: f32, z: f32, w: f32) {
        if self.is_compiling() {
            return self.compile(Op::Attribute(Attribute::Position, [x, y, z, w]));
        }
        // Outside a block GL leaves this undefined, and names no error.
        if self.in_begin_end() {
            let outcome = self.renderer.vertex(&self.state, Vec4::new(x, y, z, w));
            self.note("vertex", outcome);
        }
    }

    /// Sets the current value of any attribute but the position, for which it adds a vertex.
    #[inline]
    pub fn attribute(&mut self, attribute: Attribute, value: Vec4) {
        if attribute == Attribute::Position {
            return self.vertex4f(value.x, value.y, value.z, value.w);
        }
        if !self.is_compiling() {
            if Attributes::MATERIALS.contains(attribute) {
                return self.set_materials(Attributes::of(&[attribute]), value);
            }
            let open = self.in_begin_end();
            let outcome = self.renderer.make_room_for(&self.state, attribute, value, open);
            self.note("attribute", outcome);
        }
        self.latch(attribute, value);
    }

    /// [`attribute`](Self::attribute) for a value that is known not to be wide.
    #[inline(always)]
    fn latch(&mut self, attribute: Attribute, value: Vec4) {
        if self.is_compiling() {
            self.compile_attribute(value.x, value.y, value.z, value.w, attribute);
        } else {
            self.state.current.set(attribute, value);
        }
    }

    #[cold]
    #[inline(never)]
    fn compile_attribute(&mut self, x: f32, y: f32, z: f32, w: f32, attribute: Attribute) {
        self.compile(Op::Attribute(attribute, [x, y, z, w]));
    }

    /// Sets the current colour.
    #[doc(alias("glColor4fv", "glColor"))]
    #[inline]
    pub fn color(&mut self, color: impl Into<Vec4>) {
        self.latch(Attribute::Color, color.into());
    }

    /// Sets the current colour, with an alpha of 1.
    #[doc(alias("glColor3f", "glColor3fv"))]
    #[inline]
    pub fn color3f(&mut self, red: f32, green: f32, blue: f32) {
        self.color4f(red, green, blue, 1.0);
    }

    /// Sets the current colour.
    #[doc(alias = "glColor4f")]
    #[inline]
    pub fn color4f(&mut self, red: f32, green: f32, blue: f32, alpha: f32) {
        self.color(Vec4::new(red, green, blue, alpha));
    }

    /// Sets the current colour from bytes, with an alpha of 255.
    #[doc(alias("glColor3ub", "glColor3ubv"))]
    #[inline]
    pub fn color3ub(&mut self, red: u8, green: u8, blue: u8) {
        self.color4ub(red, green, blue, 255);
    }

    /// Sets the current colour from bytes.
    #[doc(alias("glColor4ub", "glColor4ubv"))]
    #[inline]
    pub fn color4ub(&mut self, red: u8, green: u8, blue: u8, alpha: u8) {
        self.color(color_of_bytes([red, green, blue, alpha]));
    }

    /// Sets the colour that is added after texturing while colour sum is enabled.
    #[doc(alias = "glSecondaryColor3f")]
    #[inline]
    pub fn secondary_color3f(&mut self, red: f32, green: f32, blue: f32) {
        self.latch(Attribute::SecondaryColor, Vec4::new(red, green, blue, 1.0));
    }

    /// Sets the current normal.
    #[doc(alias("glNormal3fv", "glNormal"))]
    #[inline]
    pub fn normal(&mut self, normal: impl Into<Vec3>) {
        self.latch(Attribute::Normal, normal.into().extend(1.0));
    }

    /// Sets the current normal.
    #[doc(alias = "glNormal3f")]
    #[inline]
    pub fn normal3f(&mut self, x: f32, y: f32, z: f32) {
        self.normal([x, y, z]);
    }

    /// Sets the texture coordinates of unit 0.
    #[doc(alias("glTexCoord2fv", "glTexCoord"))]
    #[inline]
    pub fn tex_coord(&mut self, coords: impl Into<Vec2>) {
        let Vec2 { x, y } = coords.into();
        self.tex_coord2f(x, y);
    }

    /// Sets the texture coordinates of unit 0.
    #[doc(alias = "glTexCoord2f")]
    #[inline]
    pub fn tex_coord2f(&mut self, s: f32, t: f32) {
        self.latch(Attribute::TexCoord0, Vec4::new(s, t, 0.0, 1.0));
    }

    /// Sets three texture coordinates of unit 0.
    #[doc(alias = "glTexCoord3f")]
    #[inline]
    pub fn tex_coord3f(&mut self, s: f32, t: f32, r: f32) {
        self.tex_coord4f(s, t, r, 1.0);
    }

    /// Sets all four texture coordinates of unit 0.
    #[doc(alias = "glTexCoord4f")]
    #[inline]
    pub fn tex_coord4f(&mut self, s: f32, t: f32, r: f32, q: f32) {
        self.attribute(Attribute::TexCoord0, Vec4::new(s, t, r, q));
    }

    /// Sets the texture coordinates of `unit`.
    #[doc(alias = "glMultiTexCoord2f")]
    #[inline]
    #[track_caller]
    pub fn multi_tex_coord2f(&mut self, unit: usize, s: f32, t: f32) {
        match Attribute::tex_coord(unit) {
            Some(attribute) => self.latch(attribute, Vec4::new(s, t, 0.0, 1.0)),
            None => self.refuse_unit(),
        }
    }

    /// Sets all four texture coordinates of `unit`.
    #[doc(alias("glMultiTexCoord3f", "glMultiTexCoord4f"))]
    #[inline]
    #[track_caller]
    pub fn multi_tex_coord4f(&mut self, unit: usize, s: f32, t: f32, r: f32, q: f32) {
        match Attribute::tex_coord(unit) {
            Some(attribute) => self.attribute(attribute, Vec4::new(s, t, r, q)),
            None => self.refuse_unit(),
        }
    }

    #[cold]
    #[inline(never)]
    #[track_caller]
    fn refuse_unit(&mut self) {
        self.refuse_command("multi_tex_coord", InvalidEnum.because("no such texture unit"));
    }

    /// Sets the distance that fog uses when its source is [`FogCoord`](crate::FogSource::FogCoord).
    #[doc(alias = "glFogCoordf")]
    #[inline]
    pub fn fog_coordf(&mut self, distance: f32) {
        self.latch(Attribute::FogCoord, Vec4::W.with_x(distance));
    }

    /// Sets whether the edges that start at the next vertices show in the line and point modes.
    #[doc(alias = "glEdgeFlag")]
    #[inline]
    pub fn edge_flag(&mut self, boundary: bool) {
        self.attribute(Attribute::EdgeFlag, Vec4::W.with_x(boundary.into()));
    }

    /// Draws a rectangle at a z of 0.
    #[doc(alias("glRectf", "glRectd", "glRecti", "glRects"))]
    #[track_caller]
    pub fn rectf(&mut self, x1: f32, y1: f32, x2: f32, y2: f32) {
        let draw = move |gl: &mut Self| {
            gl.begin(Primitive::Quads);
            for (x, y) in [(x1, y1), (x2, y1), (x2, y2), (x1, y2)] {
                gl.vertex2f(x, y);
            }
            gl.end();
            Ok(())
        };
        // As a block it is baked with its neighbours.
        if self.is_compiling_between_blocks() {
            _ = draw(self)
        } else {
            self.command("rectf", draw)
        }
    }
}
