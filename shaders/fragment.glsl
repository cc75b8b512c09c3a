#if image
uniform highp sampler2D unit$image_unit;  // the pixels being drawn
#endif
#if ramp_unit
uniform highp sampler2D unit$ramp_unit;  // the alpha ramp
#endif

//! Mesa sends one output to one buffer, even where the draw buffer names two.
#for outputs
layout(location = $index) out vec4 fragment$index;
#endfor

void main() {
#if image
    vec2 at = floor((gl_FragCoord.xy - v_image.xy) * v_image.zw) + 0.5;
    vec4 drawn = texture(unit$image_unit, at / vec2(textureSize(unit$image_unit, 0)));
#endif
#if scaled_image
    drawn = clamp(drawn * image_scale + image_bias, 0.0, 1.0);
#endif
#if bitmap
    if (drawn.a == 0.0) discard;
#endif
#if depth_image
    gl_FragDepth = drawn.r;
#endif
#if primary
#if asks_side
    vec4 primary = gl_FrontFacing ? v_primary : v_back_primary;
#else
#if color_image
    vec4 primary = drawn;
#else
    vec4 primary = v_primary;
#endif
#endif
    vec4 color = primary;
#else
    vec4 color;
#endif
#if color_sum
#if asks_side
    vec4 secondary = gl_FrontFacing ? v_secondary : v_back_secondary;
#else
    vec4 secondary = v_secondary;
#endif
#endif
#if user_fragment
$user_main
#else
#for stages
#if sprite
    vec4 texel$unit = sample$unit(vec3(gl_PointCoord.s, $sprite_t, 0.0));
#else
    vec4 texel$unit = sample$unit($coord);
#endif
#endfor
#for stages
    color = vec4($rgb, $alpha);
#endfor
#if color_sum
    color.rgb = min(color.rgb + secondary.rgb, 1.0);
#endif
#endif
#if tint
    color.rgb *= 1.0 - v_loss.rgb;
#endif
#if fade
#if ramp_unit
    // The ramp's stage has a UV scale of zero, so its coordinate is its offset alone.
    float fade = texture(unit$ramp_unit, vec2(1.0 - v_loss.a, 0.5)).a;
#else
    float fade = 1.0 - v_loss.a;
#endif
#endif
#if fade_first
    color.a *= fade;
#endif
#if grade
    vec3 tinted = mix(color.rgb, length(color.rgb) * grade_tint.rgb, grade_tint.a);
#if darkness
    float level = darkness.curve.x - darkness.curve.y / (clamp(v_depth / 16.0, 0.0, 127.0) + 1.0);
    float dark = clamp(floor(max(level, darkness.curve.z)) + 0.5, 0.0, 31.0) / 32.0;
    dark = clamp((dark - darkness.range.x) * darkness.range.y, 0.0, 1.0);
#else
    float dark = grade_fade.a;
#endif
    color.rgb = mix(clamp(tinted, 0.0, 1.0), grade_fade.rgb, dark);
#endif
#if fogged
    float z = $fog_distance;
#if linear_fog
    float visible = (fog_terms.y - z) * fog_terms.x;
#else
    float thickness = fog_terms.x * z;
#if squared_fog
    thickness *= thickness;
#endif
    float visible = exp2(-thickness);
#endif
    color.rgb = mix(fog_color.rgb, color.rgb, clamp(visible, 0.0, 1.0));
#endif
#if round_points
    float from_centre = length(gl_PointCoord - 0.5) * (v_point_size + 1.0);
#if hard_points
    vec2 radii = vec2(2.0 * from_centre, v_point_size - 2.0) / v_point_size;  // this one, the core's
    vec2 left = 1.0 - radii * radii;
    if (left.x < 0.0) discard;
    if (left.x >= left.y) color.a = clamp(color.a * left.x / left.y, 0.0, 1.0);
#else
    float coverage = min(0.5 * v_point_size + 0.5 - from_centre, min(v_point_size, 1.0));
    if (coverage <= 0.0) discard;
    color.a *= coverage;
#endif
#endif
#if smooth_line
    vec4 line = v_line * gl_FragCoord.w;  // pixels across and along, and how far each goes
    vec2 coverage = clamp(line.zw - abs(line.xy), 0.0, 1.0);
    color.a *= coverage.x * coverage.y;
#endif
#if embedded
#for clip_planes
    if (v_clip$plane < 0.0) discard;
#endfor
#endif
#if dash
    // src/software/lines.rs says how the pattern lies.
    int phase = int(v_dash.x);
    float along = floor((phase & 1) == 0 ? gl_FragCoord.x : gl_FragCoord.y);
    float off_centre = abs(fract(v_dash.z + along * v_dash.w) - 0.5);
    float steps = float(phase >> 2) + ((phase & 2) == 0 ? along : -along) - step(v_dash.y, off_centre);
    if ((int(dashes.x) >> (int(floor((steps + 0.5) / dashes.y)) & 15) & 1) == 0) discard;
#endif
#if stipple
    ivec2 pixel = ivec2(gl_FragCoord.xy) & 31;
    int half_row = int(stipple[pixel.y >> 1][(pixel.y & 1) * 2 + (pixel.x >> 4)]);
    if ((half_row & (0x8000 >> (pixel.x & 15))) == 0) discard;
#endif
#if alpha_test
    // GL compares at the framebuffer's precision.
    float alpha = roundEven(clamp(color.a, 0.0, 1.0) * 255.0);
    if (!($alpha_test)) discard;
#endif
#if fade_last
    color.a *= fade;
#endif
#if fade_replaces
    color.a = fade;
#endif
#if guarded
    color = max(color, -3e38);  // no change, but the driver can no longer take this for a copy
#endif
#for outputs
    fragment$index = $value;
#endfor
}
