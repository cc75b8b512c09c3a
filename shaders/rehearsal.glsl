// The fragment shader of the passes that follow a rehearsal, each chosen by a definition.
// src/backend/pixels/rehearsal/ draws them.

uniform highp sampler2D SOURCE;  // 255, less one for each fragment that reached the pixel
uniform highp sampler2D unit0;   // the fragments' colours
uniform highp sampler2D unit1;   // the framebuffer's colours
uniform vec4 constant;           // in x, the side of a tile, or else a logic op's truth table

layout(location = 0) out vec4 fragments[OUTPUTS];

uvec4 bytes(highp sampler2D image, ivec2 at) {
    return uvec4(texelFetch(image, at, 0) * 255.0 + 0.5);
}

uint layers(ivec2 at) {
    return 255u - bytes(SOURCE, at).r;
}

void main() {
    ivec2 at = ivec2(gl_FragCoord.xy);
#if defined(SUM)
    int tile = int(constant.x);
    uint sum = 0u, deepest = 0u;
    for (int y = 0; y < tile; y++) {
        for (int x = 0; x < tile; x++) {
            uint here = layers(at * tile + ivec2(x, y));
            sum += here;
            deepest = max(deepest, here);
        }
    }
    uvec4 result = uvec4(sum, sum >> 8, deepest, 0u);
#elif defined(COMBINE)
    if (layers(at) == 0u) discard;
    int table = int(constant.x);
    uvec4 source = bytes(unit0, at), stored = bytes(unit1, at), result = uvec4(0);
    if ((table & 1) != 0) result |= source & stored;
    if ((table & 2) != 0) result |= source & ~stored;
    if ((table & 4) != 0) result |= ~source & stored;
    if ((table & 8) != 0) result |= ~source & ~stored;
#endif
    vec4 color = vec4(result & 255u) / 255.0;
    WRITE
}
