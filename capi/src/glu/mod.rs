//! The C entry points of GLU and of GLUT's shapes, on [`fixedgl_glu`].
//!
//! Each asks of its caller what GLU's specification asks. So a pointer to a quadric or a
//! tessellator is null, or came from here and is not deleted.

#![allow(non_snake_case, reason = "the names are GLU's")]
#![allow(clippy::too_many_arguments, reason = "so are the signatures")]

mod camera;
mod images;
mod shapes;
mod strings;
mod tessellator;
