//! GLU, and GLUT's shapes, for fixedgl.
