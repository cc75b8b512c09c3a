//! What the translation of a caller's shader expects before it. glsl/src/lib.rs has the contract,
//! and src/shader/user/generate.rs gives the names their values.
#if own_rows
vec4 fgl_uniform(int row) {
#for carried
#if row
#if in_vertex
    if (row == $row) return carried$index;
#else
    if (row == $row) return v_carried$index;
#endif
#endif
#endfor
    return $rows[row];
}
#endif
#for states
#if columns
vec4 state$index[$count];  // from the object entry
vec4 fgl_state$index(int row) { return state$index[row]; }
#else
vec4 fgl_state$index(int row) { return $rows[$start + row]; }
#endif
#endfor
#for blank_lookups
vec4 $function(vec3 coord$parameters) { return vec4(0.0, 0.0, 0.0, 1.0); }  // incomplete
#endfor

