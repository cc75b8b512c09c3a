//! The lighting equation: section 2.14.1 of OpenGL 1.5. src/software/shade.rs is its twin.
#if lighting
// The light that reaches one side of a vertex.
struct Incident {
    vec3 ambient, diffuse, specular;
};

// GLSL leaves pow undefined at 0, where GL wants 0^0 to be 1. Infinity would turn black into NaN.
float power(float base, float exponent) {
    return base > 0.0 ? min(pow(base, exponent), 1e18) : float(exponent == 0.0);
}

#if lights
void gather(inout Incident sum, Light light, float strength, vec3 normal, vec3 toward, vec3 halfway,
            float shininess) {
    float facing = dot(normal, toward);
    sum.ambient += strength * light.ambient.rgb;
    sum.diffuse += strength * max(facing, 0.0) * light.diffuse.rgb;
#if glossy
    float highlight = facing > 0.0 ? power(dot(normal, halfway), shininess) : 0.0;
    sum.specular += strength * highlight * light.specular.rgb;
#endif
}
#endif

#endif
