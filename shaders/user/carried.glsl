//! The rows of a caller's uniforms that come with the object entry.
#for carried
#if in_vertex
vec4 carried$index;
#endif
#if passed_on
flat $varying vec4 v_carried$index;
#endif
#endfor
