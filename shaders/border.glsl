//! Border colours. The driver clamps to the edge, and these tell how much of that sample counts.
#if borders
// The share of a filter's footprint that lies inside an image of `size`.
float inside(Border border, vec3 coord, vec3 size, float is_linear) {
    vec3 linear = max(clamp(min(coord, 1.0 - coord) * size + 0.5, 0.0, 1.0), border.least.xyz);
    vec3 nearest = max(step(0.0, coord) - step(1.0, coord), ceil(border.least.xyz));
    vec3 share = mix(nearest, linear, is_linear);
    return share.x * share.y * share.z;
}

// The size of a level.
vec3 size_at(Border border, float level) {
    return max(floor(border.size.xyz * exp2(-level)), 1.0);
}

// The level of detail at which a coordinate changes so much from one pixel to the next.
float lod_of(Border border, vec3 across, vec3 up) {
    across *= border.size.xyz;
    up *= border.size.xyz;
    return 0.5 * log2(max(max(dot(across, across), dot(up, up)), 1e-20));
}

// What a sample reads: a level, the share of the next, and whether each is filtered linearly.
vec3 footprint(Border border, float lod) {
    lod = min(max(lod, border.filters.x), border.filters.y);
    if (lod <= 0.0) return vec3(0.0, 0.0, border.least.w);
    float level = min(mix(ceil(lod - 0.5), lod, border.filters.w), border.size.w);
    return vec3(floor(level), fract(level), border.filters.z);
}

float inside_levels(Border border, vec3 coord, vec3 reads) {
    return mix(inside(border, coord, size_at(border, reads.x), reads.z),
               inside(border, coord, size_at(border, reads.x + 1.0), reads.z), reads.y);
}

#if filtered_depths
// GLES gives only the nearest depth, so this blends four.
float depth_at(highp sampler2D image, Border border, vec2 coord, float level, float is_linear) {
    vec2 size = size_at(border, level).xy, at = coord * size - 0.5 * is_linear;
    vec2 share = fract(at) * is_linear;
    vec4 taps = (floor(at).xyxy + vec4(0.5, 0.5, 1.5, 1.5)) / size.xyxy;
    vec2 lower = vec2(textureLod(image, taps.xy, level).r, textureLod(image, taps.zy, level).r);
    vec2 upper = vec2(textureLod(image, taps.xw, level).r, textureLod(image, taps.zw, level).r);
    vec2 row = mix(lower, upper, share.y);
    return mix(row.x, row.y, share.x);
}

#endif
// Where a direction meets its face of a cube map: table 3.19 of OpenGL 1.5.
vec3 face_coord(vec3 to) {
    vec3 size = abs(to);
    vec2 on_face = size.x >= max(size.y, size.z) ? vec2(-to.z / to.x, -to.y / size.x)
                 : size.y >= size.z              ? vec2(to.x / size.y, to.z / to.y)
                                                 : vec2(to.x / to.z, -to.y / size.z);
    return vec3(0.5 + 0.5 * on_face, 0.5);
}

#endif
