//! What stands in `main` for transformation and lighting under a caller's vertex shader.
#for states
#if columns
    state$index = vec4[$count]($columns);
#endif
#endfor
#for inputs
    $variable = $value;
#endfor
    fgl_main();
    gl_Position = $place;
#if primary
    v_primary = clamp($front_color, 0.0, 1.0);
#if two_side
    v_back_primary = clamp($back_color, 0.0, 1.0);
#endif
#endif
#if color_sum
    v_secondary = clamp($front_secondary, 0.0, 1.0);
#if two_side
    v_back_secondary = clamp($back_secondary, 0.0, 1.0);
#endif
#endif
#for coords
#if !sprite
    v_coord$unit = $value$swizzle;
#endif
#endfor
#if fog
    v_fog = $fog_coord;
#endif
#if clip_planes
    vec4 eye = $clip_vertex;
#endif
#if darkness
    float eye_z = -gl_Position.w;
#endif
    gl_Position.z *= depth_sign.x;  // a reversed depth range is drawn mirrored
