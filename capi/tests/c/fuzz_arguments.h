/* Random arguments: as wild as GL allows, with exactly the memory that GL may touch. */
#ifndef FUZZ_ARGUMENTS_H
#define FUZZ_ARGUMENTS_H

#include <limits.h>
#include <math.h>
#include <stdint.h>

/* Indices and counts stay below TAME. A call that needs more than MOST_BYTES is given null. */
enum { TAME = 40, MOST_BYTES = 1 << 20 };

static uint64_t random_state;

static unsigned below(unsigned bound) {
    random_state = random_state * 6364136223846793005u + 1442695040888963407u;
    return (random_state >> 33) % bound;
}

#define PICK(array) ((array)[below(COUNT(array))])

static int one_in(unsigned times) {
    return below(times) == 0;
}

static int tame_integer(void) {
    return one_in(30) ? -1 : one_in(2) ? (int)below(5) : (int)below(TAME);
}

static int integer_of_any_size(void) {
    static const int wild[] = {INT_MIN, INT_MIN + 1, -65536, -9, 255, 256, 1 << 20, INT_MAX};
    return one_in(16) ? PICK(wild) : one_in(4) ? 1 << below(6) : tame_integer();
}

static GLuint object_name(void) {
    return one_in(20) ? (GLuint)integer_of_any_size() : below(4);
}

static GLbitfield mask_of_bits(void) {
    return one_in(2) ? below(1 << 16) & 0x4700 : one_in(2) ? 1u << below(32) : ~0u;
}

static double real(void) {
    static const double wild[] = {NAN, INFINITY, -INFINITY, 3e38, -3e38, 1e-42, 1e9, -1e9, 1e300};
    return one_in(40) ? PICK(wild) : one_in(3) ? tame_integer() : below(257) / 128.0 - 1;
}

/* Constants that are likely to be accepted: first from the registry, then those that were. */
struct pool {
    unsigned count;
    GLenum members[512];
};

#define POOL(...)                                                                                  \
    {                                                                                              \
        COUNT(((GLenum[]){__VA_ARGS__ 0})), {                                                      \
            __VA_ARGS__ 0                                                                          \
        }                                                                                          \
    }

static struct choice {
    struct pool *pool;
    GLenum value;
} choices[32];
static unsigned choice_count;

static GLenum any_constant(void);

static GLenum constant(struct pool *own, struct pool *of_namesakes) {
    const struct pool *pool = one_in(own->count > 1 ? 8 : 2) ? of_namesakes : own;
    GLenum value = pool->count && !one_in(12) ? pool->members[below(pool->count)] : any_constant();
    choices[choice_count++] = (struct choice){own, value};
    choices[choice_count++] = (struct choice){of_namesakes, value};
    return value;
}

static void learn(struct choice choice) {
    struct pool *pool = choice.pool;
    for (unsigned i = 0; i < pool->count; i++) {
        if (pool->members[i] == choice.value) return;
    }
    if (pool->count < COUNT(pool->members)) pool->members[pool->count++] = choice.value;
}

/* Memory is freed when its call returns, unless GL may keep it. */
static struct blocks {
    size_t count;
    void *starts[1 << 14];
} of_call, of_context;

static void *allocate(struct blocks *owner, size_t size) {
    CHECK(owner->count < COUNT(owner->starts));
    return owner->starts[owner->count++] = calloc(size, 1);
}

static void release(struct blocks *owner) {
    while (owner->count) free(owner->starts[--owner->count]);
}

enum kind { BYTES, INTEGERS, FLOATS, DOUBLES };

#define KIND(element)                                                                              \
    _Generic(element, int                                                                          \
             : INTEGERS, unsigned                                                                  \
             : INTEGERS, float                                                                     \
             : FLOATS, double                                                                      \
             : DOUBLES, default                                                                    \
             : BYTES)

static void *filled(void *start, size_t size, enum kind kind) {
    for (size_t i = 0; kind == BYTES && i < size; i++) ((char *)start)[i] = below(256);
    for (size_t i = 0; kind == INTEGERS && i < size / 4; i++) ((int *)start)[i] = object_name();
    for (size_t i = 0; kind == FLOATS && i < size / 4; i++) ((float *)start)[i] = real();
    for (size_t i = 0; kind == DOUBLES && i < size / 8; i++) ((double *)start)[i] = real();
    return start;
}

static void *memory(double count, size_t size, enum kind kind) {
    if (count * size > MOST_BYTES || one_in(50)) return NULL;
    size *= count < 0 ? 0 : (size_t)count;
    return filled(allocate(&of_call, size), size, kind);
}

static void *lasting(int words) {
    return words < 0 || words > MOST_BYTES ? NULL : allocate(&of_context, 4 * (size_t)words);
}

/* The answer is 0 where the library lacks `name`. It leaves no error. */
static GLint ask(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    glGetError();
    return value;
}

static void *offset(void) {
    return (void *)(one_in(20) ? UINTPTR_MAX - 3 : 4 * (uintptr_t)below(8));
}

static void *vertex_array(void) {
    enum { SIZE = 2 * TAME * TAME + 32 };
    if (ask(GL_ARRAY_BUFFER_BINDING)) return offset();
    return one_in(50) ? NULL : filled(allocate(&of_context, SIZE), SIZE, FLOATS);
}

static int type_size(GLenum type) {
    if (type == GL_BYTE || type == GL_UNSIGNED_BYTE || type == GL_BITMAP) return 1;
    if (type == GL_SHORT || type == GL_UNSIGNED_SHORT || type == GL_2_BYTES) return 2;
    return type == GL_3_BYTES ? 3 : 4;
}

static void *index_array(int count, GLenum type) {
    /* A buffer's indices must be tame too, however they are read. */
    const int in_buffer = ask(GL_ELEMENT_ARRAY_BUFFER_BINDING);
    const int size = in_buffer ? 4 : type_size(type), length = count < 0 ? 0 : count * size;
    char *bytes = allocate(&of_call, length);
    for (int at = 0; at < length; at += size) bytes[at] = below(TAME);
    if (in_buffer) glBufferData(GL_ELEMENT_ARRAY_BUFFER, length, bytes, GL_STATIC_DRAW);
    return in_buffer ? offset() : bytes;
}

static int *tame_integers(int count) {
    int *integers = allocate(&of_call, count < 0 ? 0 : count * sizeof *integers);
    for (int i = 0; i < count; i++) integers[i] = tame_integer();
    return integers;
}

static void *index_arrays(int draws, const int *counts, GLenum type) {
    void **arrays = allocate(&of_call, draws < 0 ? 0 : draws * sizeof *arrays);
    for (int i = 0; i < draws; i++) arrays[i] = index_array(counts[i], type);
    return arrays;
}

static char *text(int length) {
    static const char *const samples[] = {
        "",
        "a",
        "gl_Vertex",
        "\xff\xfe",
        "uniform vec4 a; void main() { gl_FragColor = a; }",
        "attribute vec4 a; void main() { gl_Position = ftransform() + a; }"};
    if (length >= 0) return memory(length, 1, BYTES);
    const char *sample = PICK(samples);
    return strcpy(allocate(&of_call, strlen(sample) + 1), sample);
}

static inline void *texts(int count) {
    char **all = count > TAME ? NULL : allocate(&of_call, count < 0 ? 0 : count * sizeof *all);
    for (int i = 0; all && i < count; i++) all[i] = text(-1);
    return all;
}

static void *or_offset(int packs, void *pointer) {
    enum { PIXEL_PACK_BUFFER_BINDING = 0x88ED, PIXEL_UNPACK_BUFFER_BINDING = 0x88EF };
    return ask(packs ? PIXEL_PACK_BUFFER_BINDING : PIXEL_UNPACK_BUFFER_BINDING) ? offset()
                                                                                : pointer;
}

static void *pixel_bytes(int packs, double count) {
    return or_offset(packs, memory(count, 1, BYTES));
}

/* It is exact for the common formats, and otherwise too large. */
static int pixel_size(GLenum format, GLenum type) {
    const int single = format >= GL_COLOR_INDEX && format <= GL_ALPHA;
    const int triple = format == GL_RGB || format == GL_BGR;
    return type_size(type) * (single || format == GL_LUMINANCE ? 1 : triple ? 3 : 4);
}

/* Section 3.6.4 of the OpenGL 2.1 specification. `depth` is 0 unless the image has three sides. */
static void *pixel_image(int packs, GLenum format, GLenum type, double width, double height,
                         double depth) {
#define STORE(name) ((double)ask(packs ? GL_PACK_##name : GL_UNPACK_##name))
    const double size = type == GL_BITMAP ? 0.125 : pixel_size(format, type);
    const double alignment = fmax(STORE(ALIGNMENT), 1);
    const double row = ceil((STORE(ROW_LENGTH) ?: width) * size / alignment) * alignment;
    const double images = depth ? STORE(SKIP_IMAGES) + depth - 1 : 0;
    const double rows = images * (STORE(IMAGE_HEIGHT) ?: height) + STORE(SKIP_ROWS) + height - 1;
    const double bytes = rows * row + ceil((STORE(SKIP_PIXELS) + width) * size);
    return pixel_bytes(packs, width > 0 && height > 0 && depth >= 0 ? bytes : 0);
}

static void *texture_image(GLenum target, GLint level, GLenum format, GLenum type) {
    GLint size[3] = {0};
    glGetTexLevelParameteriv(target, level, GL_TEXTURE_WIDTH, &size[0]);
    glGetTexLevelParameteriv(target, level, GL_TEXTURE_HEIGHT, &size[1]);
    glGetTexLevelParameteriv(target, level, GL_TEXTURE_DEPTH, &size[2]);
    return pixel_image(1, format, type, size[0], size[1], target == GL_TEXTURE_3D ? size[2] : 0);
}

static int values_of(GLenum name) {
    static const GLenum of_four[] = {GL_AMBIENT,
                                     GL_DIFFUSE,
                                     GL_SPECULAR,
                                     GL_POSITION,
                                     GL_EMISSION,
                                     GL_FOG_COLOR,
                                     GL_OBJECT_PLANE,
                                     GL_EYE_PLANE,
                                     GL_AMBIENT_AND_DIFFUSE,
                                     GL_LIGHT_MODEL_AMBIENT,
                                     GL_TEXTURE_ENV_COLOR,
                                     GL_TEXTURE_BORDER_COLOR};
    for (size_t i = 0; i < COUNT(of_four); i++) {
        if (name == of_four[i]) return 4;
    }
    const int of_three = name == GL_SPOT_DIRECTION || name == GL_COLOR_INDEXES ||
                         name == GL_POINT_DISTANCE_ATTENUATION;
    return of_three ? 3 : 1;
}

#endif
