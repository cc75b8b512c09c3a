//! What stands in `main` for texturing, the colour sum and fog under a caller's fragment shader.
#if reads_color
    fgl_Color = primary;
#endif
#if reads_secondary
#if color_sum
    fgl_SecondaryColor = secondary;
#else
    fgl_SecondaryColor = vec4(0.0, 0.0, 0.0, 1.0);
#endif
#endif
#for coords
#if sprite
    fgl_TexCoord[$unit] = vec4(gl_PointCoord.s, $sprite_t, 0.0, 1.0);
#else
    fgl_TexCoord[$unit] = v_coord$unit;
#endif
#endfor
#if fog
    fgl_FogFragCoord = $fog_distance;
#endif
#if reads_place
    fgl_FragCoord = gl_FragCoord;
#endif
#if reads_facing
    fgl_FrontFacing = $front_facing;
#endif
#if reads_point
    fgl_PointCoord = vec2(gl_PointCoord.s, $sprite_t);
#endif
#if writes_depth
    fgl_FragDepth = gl_FragCoord.z;
#endif
    fgl_main();
    color = $result;
#if writes_depth
    gl_FragDepth = fgl_FragDepth;
#endif
