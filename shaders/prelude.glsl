//! The head of both shaders. src/shader/template.rs describes the template language, and
//! src/shader/generate.rs gives the names their values. src/shader/uniforms.rs lists the uniforms.
#if embedded
#version 300 es
precision highp float;
precision highp int;
#else
#version 330 core
#endif

#if primary
$color_varying vec4 v_primary;
#endif
#if color_sum
$color_varying vec4 v_secondary;
#endif
#if two_side
$color_varying vec4 v_back_primary;
#if color_sum
$color_varying vec4 v_back_secondary;
#endif
#endif
#for stages
#if !sprite
$varying $coord_type v_coord$unit;
#endif
#endfor
#if fog
$varying $fog_type v_fog;
#endif
#if darkness
$varying float v_depth;
#endif
#if scale
$varying vec4 v_loss;  // one less the colour scale
#endif
#if round_points
$varying float v_point_size;
#endif
#if image
$varying vec4 v_image;  // its corner in the window, and texels per pixel
#endif
#if dash
flat $varying vec4 v_dash;
#endif
#if smooth_line
$varying vec4 v_line;
#endif
#if embedded
#for clip_planes
$varying float v_clip$plane;
#endfor
#endif

$uniforms

