#if streamed
layout(location = 0) in vec4 a_position;  // w is the index of the object entry
#else
layout(location = 0) in vec4 a_position;
#endif
#for attributes
layout(location = $location) in vec4 $name;
#endfor

#if single
uniform vec4 objects[$entry_len];
#else
layout(std140) uniform Objects {
    vec4 objects[$window];
};
#endif
#if instanced
uniform vec4 first_entry;
#endif

// A second pass must land on the same depths, whichever shader draws it.
invariant gl_Position;

void main() {
#if streamed
    int entry = int(a_position.w);
#if homogeneous
    vec4 position = vec4(a_position.xyz, a_w.x);
#else
    vec4 position = vec4(a_position.xyz, 1.0);
#endif
#else
#if instanced
    int entry = int(first_entry.x) + gl_InstanceID * $entry_len;
#else
    const int entry = 0;
#endif
    vec4 position = a_position;
#endif
$load_entry
#if carried
#for carried
    carried$index = objects[entry + $entry_len + $index];
#if passed_on
    v_carried$index = carried$index;
#endif
#endfor
#endif
#if user_vertex
$user_main
#else
    gl_Position = to_clip * position;
#if offset
    // An outline's polygon offset moves nothing out of the view.
    gl_Position.z = clamp(gl_Position.z + $offset.x * gl_Position.w, -gl_Position.w, gl_Position.w);
#endif
#if polygon_plane
    // This has the sign of the polygon's area on screen.
    mat4 rows = transpose(to_clip);
    rows[2] = $polygon_plane;
    bool is_back = (determinant(rows) > 0.0) != (polygon.z != 0.0);
    if ((is_back ? polygon.y : polygon.x) != 0.0) gl_Position = vec4(0.0, 0.0, 2.0, 1.0);
#else
#if facing
    bool is_back = $facing.y != 0.0;
#endif
#endif
#if eye
    vec4 eye = to_eye * position;
    float eye_z = eye.z;
#endif
#if eye_depth
    float eye_z = dot(to_eye_z, position);
#endif
#if normal
    vec3 normal = normal_matrix * a_normal.xyz;
#if normalize
    normal *= inversesqrt(max(dot(normal, normal), 1e-37));
#endif
#endif
#if lighting

#if painter
    vec4 painter = to_eye * $painter;
#endif
#if local_viewer
    vec3 to_viewer = -normalize($lit_at.xyz);
#else
    vec3 to_viewer = vec3(0.0, 0.0, 1.0);
#endif
#for sides
    Incident on_$side = Incident(scene_ambient.rgb, vec3(0.0), vec3(0.0));
#endfor
#for lights
    {
        Light light = light$light;
#if positional
        vec3 toward = light.position.xyz - $lit_at.xyz;
        float range = length(toward);
        toward /= range;
        float strength = 1.0 / dot(light.falloff.xyz, vec3(1.0, range, range * range));
#else
        vec3 toward = light.position.xyz;
        float strength = 1.0;
#endif
#if spot
        float along = dot(-toward, light.cone.xyz);
        strength *= along >= light.cone.w ? power(along, light.falloff.w) : 0.0;
#endif
        vec3 halfway = normalize(toward + to_viewer);
#for sides
        gather(on_$side, light, strength, $sign(normal), toward, halfway, $shininess.x);
#endfor
    }
#endfor
#for sides
    {
        Incident on = on_$side;
        vec3 matte = $emission.rgb + on.ambient * $ambient.rgb + on.diffuse * $diffuse.rgb;
        vec3 gloss = on.specular * $specular.rgb;
#if color_sum
        $primary_out = clamp(vec4(matte, $diffuse.a), 0.0, 1.0);
        $secondary_out = vec4(clamp(gloss, 0.0, 1.0), 1.0);
#else
        $primary_out = clamp(vec4(matte + gloss, $diffuse.a), 0.0, 1.0);
#endif
    }
#endfor
#if facing
    if (is_back) v_primary = v_back_primary;
#if color_sum
    if (is_back) v_secondary = v_back_secondary;
#endif
#endif

#else
#if primary
    v_primary = clamp(a_color, 0.0, 1.0);
#endif
#if color_sum
    v_secondary = vec4(clamp(a_secondary.rgb, 0.0, 1.0), 1.0);
#endif
#endif
#if reflection
    vec3 reflection = reflect(normalize(eye.xyz), normal);
#endif
#if sphere
    vec2 sphere = reflection.xy / (2.0 * length(reflection + vec3(0.0, 0.0, 1.0))) + 0.5;
#endif
#for stages
#if !sprite
#if given
    vec4 coord$unit = a_coord$unit;
#else
    vec4 coord$unit = vec4(0.0, 0.0, 0.0, 1.0);
#endif
#for generators
    coord$unit.$axis = $value;
#endfor
#if matrix
    coord$unit = texture_matrix$unit * coord$unit;
#endif
    v_coord$unit = coord$unit$swizzle;
#endif
#endfor
#if fog
    v_fog = $fog_input;
#endif
#endif
#if darkness
    v_depth = $dark_depth;
#endif
#if scale
    v_loss = loss;
#endif
#for clip_planes
#if embedded
    v_clip$plane = dot(clip_plane$plane, eye);
#else
    gl_ClipDistance[$plane] = dot(clip_plane$plane, eye);
#endif
#endfor
#if image
    v_image = a_normal;
#endif
#if dash
    v_dash = $dash;
#endif
#if smooth_line
    v_line = a_normal * position.w;  // so that it varies evenly on screen
#endif
#if points

    float size = $given_size;
#if attenuated
    float depth = abs($point_depth);
    size *= inversesqrt(dot(point_attenuation.xyz, vec3(1.0, depth, depth * depth)));
#endif
#if bounded_size
    size = min(max(size, point_size.y), point_size.z);
#endif
    // A point is in or out by its centre as given. GLES may keep one that only reaches into view.
    bool outside = any(greaterThan(abs(gl_Position.xy), gl_Position.ww));
#if square_points
    // A legacy point covers whole pixels: an odd one from a pixel's centre, an even one from a corner.
    size = max(ceil(size - (0.5 + 1.0 / 512.0)), 1.0);  // a half, in 256ths, goes down as in Mesa
    float odd = 0.5 * mod(size, 2.0);
    vec2 window = gl_Position.xy / gl_Position.w * viewport.xy + viewport.zw;
    vec2 snapped = floor(window + (0.5 + 1.0 / 512.0 - odd)) + odd;
    gl_Position.xy = (snapped - viewport.zw) / (viewport.xy + margin.xy) * gl_Position.w;
#endif
#if round_points
#if hard_points
#if !attenuated
    size = max(size, 2.0);
#endif
#endif
    v_point_size = size;
    size += 1.0;  // room for the soft edge
#endif
    gl_PointSize = max(size, 1.0);
    if (outside) gl_Position = vec4(0.0, 0.0, 2.0, 1.0);
#endif
#for view_sides
    gl_ClipDistance[$plane] = gl_Position.w $side;
#endfor
#if margin
#if !square_points
    gl_Position.xy *= viewport.xy / (viewport.xy + margin.xy);
#endif
#endif
}
