//! The lighting equation: section 2.14.1 of OpenGL 1.5. src/software/shade.rs is its twin.
#if lighting
struct Material {
    vec4 emission, ambient, diffuse, specular, shininess;
};

struct Light {
    vec4 ambient, diffuse, specular;
    vec4 position;  // or the unit vector toward it
    vec4 cone;      // the axis, and the cosine of the cutoff
    vec4 falloff;   // constant, linear and quadratic attenuation, and the spot exponent
};

// The light that reaches one side of a vertex.
struct Incident {
    vec3 ambient, diffuse, specular;
};

// GLSL leaves pow undefined at 0, where GL wants 0^0 to be 1.
float power(float base, float exponent) {
    return base > 0.0 ? pow(base, exponent) : float(exponent == 0.0);
}

void gather(inout Incident sum, Light light, float strength, vec3 normal, vec3 toward, vec3 halfway,
            float shininess) {
    float facing = dot(normal, toward);
    float highlight = facing > 0.0 ? power(dot(normal, halfway), shininess) : 0.0;
    sum.ambient += strength * light.ambient.rgb;
    sum.diffuse += strength * max(facing, 0.0) * light.diffuse.rgb;
    sum.specular += strength * highlight * light.specular.rgb;
}

#endif
