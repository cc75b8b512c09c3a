// The fragment shader of the passes that move pixels outside the pipeline, each chosen by a
// definition. src/backend/pixels/pass.rs draws them.

uniform highp sampler2D SOURCE;
flat in vec4 placement;  // the image's corner in the window, and texels per pixel
uniform mat4 spread;
uniform vec4 constant;

layout(location = 0) out vec4 fragments[OUTPUTS];

void main() {
    vec2 at = floor((gl_FragCoord.xy - placement.xy) * placement.zw) + 0.5;
    vec4 texel = texture(SOURCE, at / vec2(textureSize(SOURCE, 0)));
    vec4 color = texel;
#if defined(COLOR)
    color = spread * texel + constant;
#elif defined(DEPTH)
    gl_FragDepth = texel.r;
#elif defined(DEPTH_AS_BYTES)
    color = vec4(uvec4(floatBitsToUint(texel.r)) >> uvec4(0, 8, 16, 24) & 255u) / 255.0;
#elif defined(WHERE_BIT_IS_SET)
    if ((int(texel.r * 255.0 + 0.5) & int(constant.r)) == 0) discard;
#endif
    WRITE
}
