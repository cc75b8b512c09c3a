//! Translates GLSL 1.10 and 1.20 into GLSL 3.30 and GLSL ES 3.00.
