/* The translation of GL's calls: pointers, types, names and errors. */
#include "host.h"

#include <sys/mman.h>
#include <sys/resource.h>

#include <math.h>

static const GLfloat square[4][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};

static int is(GLenum name, float x, float y, float z, float w) {
    const float expected[] = {x, y, z, w};
    float actual[] = {0, 0, 0, w};
    glGetFloatv(name, actual);
    for (int i = 0; i < 4; i++) {
        if (fabsf(actual[i] - expected[i]) > 1e-6f) return 0;
    }
    return 1;
}

static void null_pointers_are_errors(void) {
    CHECK_ERROR(glVertex3fv(NULL), GL_INVALID_VALUE);
    CHECK_ERROR(glLoadMatrixd(NULL), GL_INVALID_VALUE);
    CHECK_ERROR(glLightfv(GL_LIGHT0, GL_POSITION, NULL), GL_INVALID_VALUE);
    CHECK_ERROR(glGetIntegerv(GL_VIEWPORT, NULL), GL_INVALID_VALUE);
    CHECK_ERROR(glGenTextures(1, NULL), GL_INVALID_VALUE);
    CHECK_ERROR(glGenTextures(0, NULL), GL_NO_ERROR);
    CHECK_ERROR(glCallLists(1, GL_BYTE, NULL), GL_INVALID_VALUE);
    CHECK_ERROR(glReadPixels(0, 0, 1, 1, GL_RGBA, GL_FLOAT, NULL), GL_INVALID_VALUE);
    CHECK_ERROR(glDrawPixels(1, 1, GL_RGBA, GL_FLOAT, NULL), GL_INVALID_OPERATION);
    CHECK_ERROR(glBitmap(8, 8, 0, 0, 1, 0, NULL), GL_NO_ERROR);
    CHECK_ERROR(glMap1f(GL_MAP1_VERTEX_3, 0, 1, 3, 2, NULL), GL_INVALID_VALUE);
    CHECK_ERROR(glSelectBuffer(4, NULL), GL_INVALID_VALUE);
    CHECK_ERROR(glTexImage2D(GL_TEXTURE_2D, 0, 3, 2, 2, 0, GL_RGB, GL_FLOAT, NULL), GL_NO_ERROR);
    CHECK_ERROR(glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 1, 1, GL_RGB, GL_FLOAT, NULL),
                GL_INVALID_OPERATION);

    /* An array that was never given is passed over. */
    glEnableClientState(GL_VERTEX_ARRAY);
    glEnableClientState(GL_COLOR_ARRAY);
    CHECK_ERROR(glDrawArrays(GL_QUADS, 0, 4), GL_NO_ERROR);
    glVertexPointer(2, GL_FLOAT, 0, square);
    CHECK_ERROR(glDrawElements(GL_QUADS, 4, GL_UNSIGNED_INT, NULL), GL_INVALID_VALUE);
    set_color(GREEN);
    glDrawArrays(GL_QUADS, 0, 4);
    CHECK_EQUAL(center(), GREEN);
}

static void bad_enums_and_values_change_nothing(void) {
    GLint mode = 0;
    CHECK_ERROR(glBegin(GL_FOG), GL_INVALID_ENUM);
    CHECK_ERROR(glEnd(), GL_INVALID_OPERATION);
    CHECK_ERROR(glEnable(GL_RED), GL_INVALID_ENUM);
    CHECK_ERROR(glClear(1), GL_INVALID_VALUE);
    CHECK_ERROR(glFogf(GL_FOG_MODE, 1), GL_INVALID_ENUM);
    CHECK_ERROR(glLightf(GL_LIGHT0 - 1, GL_SPOT_CUTOFF, 1), GL_INVALID_ENUM);
    CHECK_ERROR(glActiveTexture(0), GL_INVALID_ENUM);
    CHECK_ERROR(glVertexPointer(1, GL_FLOAT, 0, square), GL_INVALID_VALUE);
    CHECK_ERROR(glVertexPointer(2, GL_FLOAT, -4, square), GL_INVALID_VALUE);
    CHECK_ERROR(glNormalPointer(GL_UNSIGNED_BYTE, 0, square), GL_INVALID_ENUM);
    CHECK_ERROR(glDrawArrays(GL_QUADS, 0, -1), GL_INVALID_VALUE);
    CHECK_ERROR(glPixelStorei(GL_UNPACK_ALIGNMENT, 3), GL_INVALID_VALUE);
    CHECK_ERROR(glDrawBuffer(GL_AUX0), GL_INVALID_OPERATION);
    CHECK_ERROR(glUnlockArraysEXT(), GL_INVALID_OPERATION);
    CHECK_ERROR(glPopClientAttrib(), GL_STACK_UNDERFLOW);
    CHECK_ERROR(glGetString(GL_FOG), GL_INVALID_ENUM);
    CHECK_ERROR(CHECK_EQUAL(integer(GL_RED), -1), GL_INVALID_ENUM);
    CHECK_ERROR(glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, GL_ALPHA), GL_INVALID_ENUM);
    glGetTexEnviv(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, &mode);
    CHECK_EQUAL(mode, GL_MODULATE);
}

static void errors_come_when_gl_says(void) {
    glNewList(1, GL_COMPILE);
    CHECK_ERROR(glDepthFunc(GL_RED), GL_NO_ERROR);
    CHECK_ERROR(glEnableClientState(GL_RED), GL_INVALID_ENUM);
    glEndList();
    CHECK_ERROR(glCallList(1), GL_INVALID_ENUM);

    glBegin(GL_POINTS);
    CHECK_EQUAL(integer(GL_DEPTH_FUNC), -1);
    CHECK_ERROR(glEnd(), GL_INVALID_OPERATION);
    glBegin(GL_POINTS);
    glMaterialf(GL_FRONT, GL_RED, 0);
    CHECK_ERROR(glEnd(), GL_INVALID_ENUM);
}

static void typed_variants_convert(void) {
    glColor3b(127, -128, 127);
    CHECK(is(GL_CURRENT_COLOR, 1, -1, 1, 1));
    glColor4usv((GLushort[]){0, 65535, 13107, 0});
    CHECK(is(GL_CURRENT_COLOR, 0, 1, 0.2f, 0));
    glSecondaryColor3uiEXT(0, ~0u, 0);
    CHECK(is(GL_CURRENT_SECONDARY_COLOR, 0, 1, 0, 1));
    glNormal3s(32767, -32768, 32767);
    CHECK(is(GL_CURRENT_NORMAL, 1, -1, 1, 0));
    glTexCoord1i(7);
    CHECK(is(GL_CURRENT_TEXTURE_COORDS, 7, 0, 0, 1));
    glMultiTexCoord4dvARB(GL_TEXTURE0, (GLdouble[]){1, 2, 3, 4});
    CHECK(is(GL_CURRENT_TEXTURE_COORDS, 1, 2, 3, 4));
    glWindowPos2sv((GLshort[]){3, 5});
    CHECK(is(GL_CURRENT_RASTER_POSITION, 3, 5, 0, 1));
    glFogiv(GL_FOG_COLOR, (GLint[]){0x7FFFFFFF, 0, 0, 0});
    CHECK(is(GL_FOG_COLOR, 1, 0, 0, 0));
    CHECK_EQUAL(integer(GL_FOG_COLOR), 0x7FFFFFFF);
    glFogf(GL_FOG_END, 2.6f);
    CHECK_EQUAL(integer(GL_FOG_END), 3);
    glFogf(GL_FOG_MODE, GL_EXP2);
    CHECK_EQUAL(integer(GL_FOG_MODE), GL_EXP2);

    GLdouble rows[16], columns[16];
    for (int i = 0; i < 16; i++) rows[i] = i;
    glLoadTransposeMatrixd(rows);
    glGetDoublev(GL_MODELVIEW_MATRIX, columns);
    CHECK(columns[1] == 4 && columns[14] == 11);
}

static void list_names_come_in_every_type(void) {
    glNewList(0x0102, GL_COMPILE);
    glTranslatef(1, 0, 0);
    glEndList();
    glCallLists(1, GL_2_BYTES, "\1\2");
    glCallLists(1, GL_3_BYTES, "\0\1\2");
    glCallLists(1, GL_4_BYTES, "\0\0\1\2");
    glCallLists(2, GL_FLOAT, (GLfloat[]){258, 258});
    glListBase(0x0103);
    glCallLists(1, GL_BYTE, (GLbyte[]){-1});
    GLint matrix[16];
    glGetIntegerv(GL_MODELVIEW_MATRIX, matrix);
    CHECK_EQUAL(matrix[12], 6);
}

static void quakes_multitexture_works(void) {
    const char *extensions = (const char *)glGetString(GL_EXTENSIONS);
    CHECK(strstr(extensions, "GL_SGIS_multitexture ") && strlen(extensions) < 4000);
    plain_texture(1, RED | GREEN);
    glEnable(GL_TEXTURE_2D);
    glSelectTextureSGIS(0x835F);
    plain_texture(2, GREEN | BLUE);
    glEnable(GL_TEXTURE_2D);
    glMTexCoord2fSGIS(0x835F, 3, 4);
    CHECK(is(GL_CURRENT_TEXTURE_COORDS, 3, 4, 0, 1));
    fill(WHITE);
    CHECK_EQUAL(center(), GREEN);
}

static void arrays_mix_memory_and_buffers(void) {
    const struct {
        GLubyte color[4];
        GLfloat x, y;
    } corners[] = {{{0, 0, 255}, -1, -1}, {{0, 0, 255}, 3, -1}, {{0, 0, 255}, -1, 3}};
    glInterleavedArrays(GL_C4UB_V2F, 0, corners);
    glPushClientAttrib(GL_CLIENT_ALL_ATTRIB_BITS);
    glPixelStorei(GL_PACK_SKIP_ROWS, 9);
    glInterleavedArrays(GL_V2F, 0, square);
    glPopClientAttrib();

    /* Indices from a buffer, vertices from memory. */
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, 4);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, 8, (GLushort[]){999, 0, 1, 2}, GL_STATIC_DRAW);
    glDrawElements(GL_TRIANGLES, 3, GL_UNSIGNED_SHORT, (void *)2);
    CHECK_EQUAL(center(), BLUE);
    CHECK_ERROR(glDrawElements(GL_TRIANGLES, 4, GL_UNSIGNED_SHORT, (void *)2),
                GL_INVALID_OPERATION);

    /* The other way round, through a mapping. */
    glDeleteBuffers(1, (GLuint[]){4});
    glBindBuffer(GL_ARRAY_BUFFER, 5);
    glBufferData(GL_ARRAY_BUFFER, sizeof square, NULL, GL_STREAM_DRAW);
    memcpy(glMapBuffer(GL_ARRAY_BUFFER, GL_WRITE_ONLY), square, sizeof square);
    CHECK(glUnmapBuffer(GL_ARRAY_BUFFER));
    glInterleavedArrays(GL_V2F, 0, NULL);
    set_color(RED);
    glDrawRangeElementsEXT(GL_QUADS, 0, 3, 4, GL_UNSIGNED_BYTE, "\0\1\2\3");
    CHECK_EQUAL(center(), RED);

    /* What was an offset must not be taken for an address. */
    glVertexPointer(2, GL_FLOAT, 0, (void *)8);
    glDeleteBuffers(1, (GLuint[]){5});
    CHECK_ERROR(glDrawArrays(GL_TRIANGLES, 0, 3), GL_NO_ERROR);
}

static void selection_and_feedback_fill_the_callers_buffers(void) {
    GLuint hits[5] = {0, 0, 0, 0, 77};
    glSelectBuffer(4, hits);
    glRenderMode(GL_SELECT);
    glPushName(42);
    fill(WHITE);
    CHECK_EQUAL(glRenderMode(GL_RENDER), 1);
    CHECK(hits[0] == 1 && hits[3] == 42 && hits[4] == 77);

    GLfloat values[4] = {0, 0, 0, 77};
    glFeedbackBuffer(3, GL_2D, values);
    glRenderMode(GL_FEEDBACK);
    glPassThrough(8);
    fill(WHITE);
    CHECK_EQUAL(glRenderMode(GL_RENDER), -1);
    CHECK(values[0] == GL_PASS_THROUGH_TOKEN && values[1] == 8 && values[3] == 77);
}

static void null_interleaved_arrays_are_left_out(void) {
    glInterleavedArrays(GL_T2F_V3F, 0, NULL);
    CHECK_ERROR(glDrawArrays(GL_TRIANGLES, 0, 3), GL_NO_ERROR);
}

static void a_refused_render_mode_writes_nothing(void) {
    GLfloat large[64], small[64] = {0};
    glFeedbackBuffer(COUNT(large), GL_2D, large);
    glRenderMode(GL_FEEDBACK);
    for (int i = 0; i < 30; i++) glPassThrough(8);
    CHECK_EQUAL(glRenderMode(GL_RENDER), 60);
    glFeedbackBuffer(4, GL_2D, small);
    glRenderMode(GL_FEEDBACK);
    CHECK_ERROR(glRenderMode(GL_SELECT), GL_INVALID_OPERATION);
    CHECK_ERROR(glFeedbackBuffer(COUNT(large), GL_2D, large), GL_INVALID_OPERATION);
    for (size_t i = 0; i < COUNT(small); i++) CHECK(small[i] == 0);
    glPassThrough(9);
    CHECK_EQUAL(glRenderMode(GL_RENDER), 2);
    CHECK(small[1] == 9 && large[1] == 8);
}

static void a_copy_that_does_not_fit_is_out_of_memory(void) {
    const size_t count = 1 << 30;
    void *names = mmap(NULL, count, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    const struct rlimit cap = {4 * count, 4 * count};
    CHECK(names != MAP_FAILED && setrlimit(RLIMIT_AS, &cap) == 0);
    CHECK_ERROR(glCallLists(count, GL_UNSIGNED_BYTE, names), GL_OUT_OF_MEMORY);
    CHECK_ERROR(glCallLists(1, GL_UNSIGNED_BYTE, names), GL_NO_ERROR);
}

static void a_viewport_far_away_leaves_the_front_buffer_usable(void) {
    glViewport(1 << 30, 0, SIDE, SIDE);
    fill(RED);
    glViewport(0, 0, SIDE, SIDE);
    CHECK_ERROR(glDrawBuffer(GL_FRONT), GL_NO_ERROR);
    glReadBuffer(GL_FRONT);
    fill(GREEN);
    CHECK_EQUAL(center(), GREEN);
}

int main(int argc, char **argv) {
    const struct test tests[] = {
        TEST(null_pointers_are_errors),
        TEST(bad_enums_and_values_change_nothing),
        TEST(errors_come_when_gl_says),
        TEST(typed_variants_convert),
        TEST(list_names_come_in_every_type),
        TEST(quakes_multitexture_works),
        TEST(arrays_mix_memory_and_buffers),
        TEST(selection_and_feedback_fill_the_callers_buffers),
        TEST(null_interleaved_arrays_are_left_out),
        TEST(a_refused_render_mode_writes_nothing),
        TEST(a_copy_that_does_not_fit_is_out_of_memory),
        TEST(a_viewport_far_away_leaves_the_front_buffer_usable),
    };
    struct host host = open_host(NULL);
    int status = run_test(tests, COUNT(tests), argv[argc - 1]);
    CHECK_EQUAL(glGetError(), GL_NO_ERROR);
    close_host(&host);
    return status;
}
