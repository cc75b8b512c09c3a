/* Vertex array objects, generic arrays, mapped ranges, sync objects and two-sided state. */
#include "host.h"

static const GLfloat SQUARE[] = {-1, -1, 1, -1, 1, 1, -1, 1};
static const GLfloat LEFT_HALF[] = {-1, -1, 0, -1, 0, 1, -1, 1};

static GLuint buffer_of(GLenum target, GLsizeiptr size, const void *data) {
    GLuint name;
    glGenBuffers(1, &name);
    glBindBuffer(target, name);
    glBufferData(target, size, data, GL_STATIC_DRAW);
    return name;
}

static GLuint bound_array_object(void) {
    GLuint name;
    glGenVertexArrays(1, &name);
    glBindVertexArray(name);
    return name;
}

static GLuint point_at(const GLfloat corners[8]) {
    GLuint buffer = buffer_of(GL_ARRAY_BUFFER, 8 * sizeof *corners, corners);
    glVertexPointer(2, GL_FLOAT, 0, NULL);
    glEnableClientState(GL_VERTEX_ARRAY);
    return buffer;
}

static void check_halves(int left, int right) {
    CHECK_EQUAL(pixel(1, 1), left);
    CHECK_EQUAL(pixel(SIDE - 2, 1), right);
}

static GLint of_attribute(GLuint index, GLenum name) {
    GLint values[4] = {-1};
    glGetVertexAttribiv(index, name, values);
    return values[0];
}

static void array_objects_keep_their_own_arrays(void) {
    const GLubyte indices[] = {0, 1, 2, 3};
    GLuint whole = bound_array_object();
    point_at(SQUARE);
    GLuint elements = buffer_of(GL_ELEMENT_ARRAY_BUFFER, sizeof indices, indices);
    GLuint half = bound_array_object();
    CHECK(!glIsEnabled(GL_VERTEX_ARRAY) && integer(GL_ELEMENT_ARRAY_BUFFER_BINDING) == 0);
    GLuint last = point_at(LEFT_HALF);

    glBindVertexArray(whole);
    CHECK_EQUAL(integer(GL_VERTEX_ARRAY_BINDING), whole);
    CHECK_EQUAL(integer(GL_ELEMENT_ARRAY_BUFFER_BINDING), elements);
    CHECK_EQUAL(integer(GL_ARRAY_BUFFER_BINDING), last);
    set_color(RED);
    glDrawElements(GL_QUADS, 4, GL_UNSIGNED_BYTE, NULL);
    glBindVertexArray(half);
    set_color(GREEN);
    glDrawArrays(GL_QUADS, 0, 4);
    check_halves(GREEN, RED);

    glBindBuffer(GL_ARRAY_BUFFER, 0);
    CHECK_ERROR(glVertexPointer(2, GL_FLOAT, 0, SQUARE), GL_INVALID_OPERATION);
    glDeleteVertexArrays(1, &half);
    CHECK(integer(GL_VERTEX_ARRAY_BINDING) == 0 && !glIsVertexArray(half) &&
          glIsVertexArray(whole));
    CHECK_ERROR(glBindVertexArray(half), GL_INVALID_OPERATION);
    glGenVertexArrays(1, &half);
    CHECK(!glIsVertexArray(half) && !glIsVertexArray(0));
}

static void a_deleted_buffer_lives_while_an_array_object_holds_it(void) {
    GLuint object = bound_array_object(), buffer = point_at(SQUARE);
    GLint size = -1;
    glBindVertexArray(0);
    glDeleteBuffers(1, &buffer);
    CHECK(!glIsBuffer(buffer));
    glBindVertexArray(object);
    set_color(BLUE);
    glDrawArrays(GL_QUADS, 0, 4);
    CHECK_EQUAL(center(), BLUE);

    glDeleteVertexArrays(1, &object);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glGetBufferParameteriv(GL_ARRAY_BUFFER, GL_BUFFER_SIZE, &size);
    CHECK_EQUAL(size, 0);
}

static void attribute_0_stands_in_for_the_position(void) {
    const GLfloat ends[] = {-1, 1};
    glVertexPointer(2, GL_FLOAT, 0, SQUARE);
    glEnableClientState(GL_VERTEX_ARRAY);
    glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, LEFT_HALF);
    set_color(RED);
    glDrawArrays(GL_QUADS, 0, 4);
    glEnableVertexAttribArray(0);
    set_color(GREEN);
    glDrawArrays(GL_QUADS, 0, 4);
    check_halves(GREEN, RED);

    glVertexAttribPointer(0, 1, GL_FLOAT, GL_FALSE, 0, ends);
    glTranslatef(0, 1.0f / SIDE, 0);
    set_color(BLUE);
    glDrawArrays(GL_LINES, 0, 2);
    CHECK_EQUAL(center(), BLUE);
    CHECK_ERROR(of_attribute(0, GL_CURRENT_VERTEX_ATTRIB), GL_INVALID_OPERATION);
}

static void the_client_stack_saves_generic_arrays_and_bindings(void) {
    void *pointer;
    GLuint object = bound_array_object(), buffer = buffer_of(GL_ARRAY_BUFFER, 64, NULL);
    glVertexAttribPointer(15, 3, GL_SHORT, GL_TRUE, 12, (void *)8);
    glEnableVertexAttribArray(15);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer);
    glPushClientAttrib(GL_CLIENT_ALL_ATTRIB_BITS);
    glVertexAttribPointer(15, 1, GL_FLOAT, GL_FALSE, 0, NULL);
    glDisableVertexAttribArray(15);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    glBindVertexArray(0);
    glPopClientAttrib();

    CHECK_EQUAL(integer(GL_VERTEX_ARRAY_BINDING), object);
    CHECK_EQUAL(integer(GL_PIXEL_UNPACK_BUFFER_BINDING), buffer);
    CHECK(of_attribute(15, GL_VERTEX_ATTRIB_ARRAY_ENABLED));
    CHECK(of_attribute(15, GL_VERTEX_ATTRIB_ARRAY_NORMALIZED));
    CHECK_EQUAL(of_attribute(15, GL_VERTEX_ATTRIB_ARRAY_SIZE), 3);
    CHECK_EQUAL(of_attribute(15, GL_VERTEX_ATTRIB_ARRAY_TYPE), GL_SHORT);
    CHECK_EQUAL(of_attribute(15, GL_VERTEX_ATTRIB_ARRAY_STRIDE), 12);
    CHECK_EQUAL(of_attribute(15, GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING), buffer);
    glGetVertexAttribPointerv(15, GL_VERTEX_ATTRIB_ARRAY_POINTER, &pointer);
    CHECK(pointer == (void *)8);
    CHECK_ERROR(glEnableVertexAttribArray(integer(GL_MAX_VERTEX_ATTRIBS)), GL_INVALID_VALUE);
    CHECK_ERROR(glVertexAttribPointer(1, 5, GL_FLOAT, GL_FALSE, 0, NULL), GL_INVALID_VALUE);
}

static void an_array_is_read_anew_at_each_draw(void) {
    GLhalf corners[] = {0xBC00, 0xBC00, 0x3C00, 0xBC00, 0x3C00, 0x3C00, 0xBC00, 0x3C00};
    glVertexPointer(2, GL_HALF_FLOAT, 0, corners);
    glEnableClientState(GL_VERTEX_ARRAY);
    /* Nothing reads normals, so this address must never be followed. */
    glNormalPointer(GL_FLOAT, 0, (void *)16);
    glEnableClientState(GL_NORMAL_ARRAY);
    set_color(RED);
    glDrawArrays(GL_QUADS, 0, 4);
    corners[2] = corners[4] = 0;
    set_color(GREEN);
    glBegin(GL_QUADS);
    for (int i = 0; i < 4; i++) glArrayElement(i);
    glEnd();
    check_halves(GREEN, RED);
}

static void a_mapped_range_is_part_of_its_buffer(void) {
    const GLenum target = GL_ARRAY_BUFFER;
    const GLbitfield reading = GL_MAP_READ_BIT, writing = GL_MAP_WRITE_BIT;
    char text[] = "abcdefgh";
    void *pointer;
    GLint access;
    buffer_of(target, 8, text);
    CHECK_ERROR(glMapBufferRange(target, 6, 3, reading), GL_INVALID_VALUE);
    CHECK_ERROR(glMapBufferRange(target, 0, 0, reading), GL_INVALID_OPERATION);
    CHECK_ERROR(glMapBufferRange(target, 0, 1, 0), GL_INVALID_OPERATION);
    CHECK_ERROR(glMapBufferRange(target, 0, 1, writing | 0x8000), GL_INVALID_VALUE);
    CHECK_ERROR(glMapBufferRange(target, 0, 1, reading | GL_MAP_UNSYNCHRONIZED_BIT),
                GL_INVALID_OPERATION);
    CHECK_ERROR(glFlushMappedBufferRange(target, 0, 1), GL_INVALID_OPERATION);

    char *part = glMapBufferRange(target, 2, 3, writing | GL_MAP_FLUSH_EXPLICIT_BIT);
    memcpy(part, "CDE", 3);
    glGetBufferPointerv(target, GL_BUFFER_MAP_POINTER, &pointer);
    glGetBufferParameteriv(target, GL_BUFFER_ACCESS, &access);
    CHECK(pointer == part && access == GL_WRITE_ONLY);
    CHECK_ERROR(glMapBufferRange(target, 0, 1, reading), GL_INVALID_OPERATION);
    CHECK_ERROR(glFlushMappedBufferRange(target, 1, 3), GL_INVALID_VALUE);
    CHECK_ERROR(glFlushMappedBufferRange(target, 0, 3), GL_NO_ERROR);
    CHECK(glUnmapBuffer(target));
    glGetBufferSubData(target, 0, 8, text);
    CHECK(strcmp(text, "abCDEfgh") == 0);
}

static void a_sync_object_is_signalled_once_the_drawing_is_done(void) {
    GLint status = 0, length = 0;
    GLint64 lights = 0;
    fill(RED);
    GLsync sync = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    CHECK(glIsSync(sync) && !glIsSync(NULL));
    glWaitSync(sync, 0, GL_TIMEOUT_IGNORED);
    GLenum waited = glClientWaitSync(sync, GL_SYNC_FLUSH_COMMANDS_BIT, GL_TIMEOUT_IGNORED);
    CHECK(waited == GL_CONDITION_SATISFIED || waited == GL_ALREADY_SIGNALED);
    CHECK_EQUAL(glClientWaitSync(sync, 0, 0), GL_ALREADY_SIGNALED);
    glGetSynciv(sync, GL_SYNC_STATUS, 1, &length, &status);
    CHECK(status == GL_SIGNALED && length == 1);
    CHECK_ERROR(glWaitSync(sync, 0, 1), GL_INVALID_VALUE);
    CHECK_ERROR(glFenceSync(GL_FOG, 0), GL_INVALID_ENUM);

    glDeleteSync(sync);
    CHECK(!glIsSync(sync));
    CHECK_ERROR(CHECK_EQUAL(glClientWaitSync(sync, 0, 0), GL_WAIT_FAILED), GL_INVALID_VALUE);
    CHECK_ERROR(glDeleteSync(sync), GL_INVALID_VALUE);
    glGetInteger64v(GL_MAX_LIGHTS, &lights);
    CHECK_EQUAL(lights, 8);
}

static void both_sides_and_both_equations_are_listed_and_pushed(void) {
    glNewList(1, GL_COMPILE);
    glStencilFuncSeparateATI(GL_LESS, GL_EQUAL, 3, 7);
    glStencilOpSeparate(GL_BACK, GL_ZERO, GL_INCR, GL_DECR);
    glStencilMaskSeparate(GL_FRONT, 5);
    glBlendEquationSeparate(GL_MIN, GL_MAX);
    glEndList();
    glPushAttrib(GL_STENCIL_BUFFER_BIT | GL_COLOR_BUFFER_BIT);
    glCallList(1);
    CHECK(integer(GL_STENCIL_FUNC) == GL_LESS && integer(GL_STENCIL_BACK_FUNC) == GL_EQUAL);
    CHECK(integer(GL_STENCIL_BACK_REF) == 3 && integer(GL_STENCIL_BACK_VALUE_MASK) == 7);
    CHECK(integer(GL_STENCIL_FAIL) == GL_KEEP && integer(GL_STENCIL_BACK_FAIL) == GL_ZERO);
    CHECK(integer(GL_STENCIL_WRITEMASK) == 5 && integer(GL_STENCIL_BACK_WRITEMASK) == -1);
    CHECK(integer(GL_BLEND_EQUATION_RGB) == GL_MIN && integer(GL_BLEND_EQUATION_ALPHA) == GL_MAX);
    glPopAttrib();
    CHECK_EQUAL(integer(GL_STENCIL_BACK_FUNC), GL_ALWAYS);
    CHECK_EQUAL(integer(GL_BLEND_EQUATION_ALPHA), GL_FUNC_ADD);
}

int main(int argc, char **argv) {
    const struct test tests[] = {
        TEST(array_objects_keep_their_own_arrays),
        TEST(a_deleted_buffer_lives_while_an_array_object_holds_it),
        TEST(attribute_0_stands_in_for_the_position),
        TEST(the_client_stack_saves_generic_arrays_and_bindings),
        TEST(an_array_is_read_anew_at_each_draw),
        TEST(a_mapped_range_is_part_of_its_buffer),
        TEST(a_sync_object_is_signalled_once_the_drawing_is_done),
        TEST(both_sides_and_both_equations_are_listed_and_pushed),
    };
    struct host host = open_host(NULL);
    int status = run_test(tests, COUNT(tests), argv[argc - 1]);
    CHECK_EQUAL(glGetError(), GL_NO_ERROR);
    close_host(&host);
    return status;
}
