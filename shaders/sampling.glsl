//! A function for each texture stage that gives its texel.
#for stages
uniform highp $sampler unit$unit;
#endfor

#for stages
vec4 sample$unit() {
#if sprite
    vec3 coord = vec3(gl_PointCoord.s, $sprite_t, 0.0);
#else
    vec3 coord = $coord;
#endif
#if compares
    coord.p = clamp(coord.p, 0.0, 1.0);
#endif
#if border
    Border border = border$unit;
#if by_lod
#if biased
    vec3 reads = footprint(border, $image_coord, bias$unit.x);
#else
    vec3 reads = footprint(border, $image_coord, 0.0);
#endif
#else
    vec3 reads = vec3(0.0, 0.0, border.least.w);
#endif
#endif
#if filtered_depth
    vec4 sampled = vec4(mix(depth_at(unit$unit, border, $lookup, reads.x, reads.z),
                            depth_at(unit$unit, border, $lookup, reads.x + 1.0, reads.z), reads.y));
#else
#if biased
    vec4 sampled = vec4(texture(unit$unit, $lookup, bias$unit.x));
#else
    vec4 sampled = vec4(texture(unit$unit, $lookup));
#endif
#endif
#if border
    vec4 outside = border.color;
#if border_test
    outside = vec4($border_test);
#endif
#if by_lod
    sampled = mix(outside, sampled, inside_levels(border, $image_coord, reads));
#else
    sampled = mix(outside, sampled, inside(border, $image_coord, border.size.xyz, reads.z));
#endif
#endif
#if spread
    return $spread;
#else
    return sampled;
#endif
}

#endfor
