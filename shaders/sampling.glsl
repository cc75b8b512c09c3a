//! The functions that give texels: one for each texture stage, or for each kind of lookup that a
//! caller's shader makes in one of its samplers.
#for samplers
uniform highp $sampler unit$unit;
#endfor

#for lookups
vec4 $function(vec3 coord$parameters) {
#if in_texels
    coord.st /= vec2(textureSize(unit$unit, 0));
#endif
#if divided_cube
#if pins_directions
    // Where the driver's own filter ends up after a q of 0, had it no other faces to reach into.
    float last = 1.0 - 1.0 / float(textureSize(unit$unit, 0).x);
    if (isinf(coord.z)) coord = vec3(last * sign(coord.z), -last, sign(coord.z));
#endif
#endif
#if compares
    coord.p = clamp(coord.p, 0.0, 1.0);
#endif
#if border
    Border border = border$id;
#if by_lod
    vec3 place = $image_coord;
    vec3 reads = footprint(border, $lod);
#else
    vec3 reads = vec3(0.0, 0.0, border.least.w);
#endif
#endif
#if filtered_depth
    vec4 sampled = vec4(mix(depth_at(unit$unit, border, $lookup, reads.x, reads.z),
                            depth_at(unit$unit, border, $lookup, reads.x + 1.0, reads.z), reads.y));
#else
    vec4 sampled = vec4($fetch(unit$unit, $lookup$level));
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
