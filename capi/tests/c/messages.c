/* What the library says: its strings, its log, and GL_KHR_debug. */
#include "host.h"

#include <malloc.h>

enum { APPLICATION = GL_DEBUG_SOURCE_APPLICATION, MARKER = GL_DEBUG_TYPE_MARKER };
enum { HIGH = GL_DEBUG_SEVERITY_HIGH, LOW = GL_DEBUG_SEVERITY_LOW };

static struct host host;

struct heard {
    int count;
    GLenum type;
    char text[256];
};

static void hear(GLenum source, GLenum type, GLuint id, GLenum severity, GLsizei length,
                 const GLchar *text, const void *data) {
    struct heard *heard = (struct heard *)data;
    (void)source, (void)id, (void)severity;
    CHECK_EQUAL(length, strlen(text));
    heard->count++;
    heard->type = type;
    snprintf(heard->text, sizeof heard->text, "%s", text);
}

static void the_callback_hears_every_error(void) {
    struct heard heard = {0};
    void *callback = NULL;
    glDebugMessageCallback(hear, &heard);
    glGetPointerv(GL_DEBUG_CALLBACK_FUNCTION, &callback);
    CHECK(callback == (void *)hear);
    CHECK_ERROR(glEnable(0x1234), GL_INVALID_ENUM);
    CHECK_EQUAL(heard.count, 0);

    glEnable(GL_DEBUG_OUTPUT);
    for (int i = 0; i < 2; i++) CHECK_ERROR(glPopMatrix(), GL_STACK_UNDERFLOW);
    CHECK(heard.count == 2 && heard.type == GL_DEBUG_TYPE_ERROR);
    CHECK(strstr(heard.text, "GL_STACK_UNDERFLOW in glPopMatrix"));
    CHECK_EQUAL(integer(GL_DEBUG_LOGGED_MESSAGES), 0);
    glDebugMessageCallback(NULL, NULL);
}

static void messages_wait_in_the_log(void) {
    char texts[8];
    GLuint ids[3] = {0};
    GLsizei lengths[3] = {0};
    glEnable(GL_DEBUG_OUTPUT);
    glDebugMessageInsert(APPLICATION, MARKER, 1, HIGH, -1, "one");
    glDebugMessageInsert(APPLICATION, MARKER, 2, LOW, -1, "off at first");
    glDebugMessageInsert(APPLICATION, MARKER, 3, HIGH, 2, "two");
    glDebugMessageInsert(APPLICATION, MARKER, 4, HIGH, -1, "no room");
    CHECK_ERROR(glDebugMessageInsert(GL_DEBUG_SOURCE_API, MARKER, 5, HIGH, -1, ""),
                GL_INVALID_ENUM);
    CHECK_EQUAL(glGetDebugMessageLog(3, sizeof texts, NULL, NULL, ids, NULL, lengths, texts), 2);
    CHECK(ids[0] == 1 && ids[1] == 3 && lengths[0] == 4 && memcmp(texts, "one\0tw", 7) == 0);
    CHECK_EQUAL(integer(GL_DEBUG_NEXT_LOGGED_MESSAGE_LENGTH), sizeof "no room");
    for (int i = 0; i < 1000; i++) glDebugMessageInsert(APPLICATION, MARKER, 1, HIGH, -1, "");
    CHECK_EQUAL(integer(GL_DEBUG_LOGGED_MESSAGES), integer(GL_MAX_DEBUG_LOGGED_MESSAGES));
}

static int passes(struct heard *heard, GLuint id, GLenum severity) {
    int before = heard->count;
    glDebugMessageInsert(APPLICATION, MARKER, id, severity, -1, "");
    return heard->count - before;
}

static void groups_scope_the_filter(void) {
    struct heard heard = {0};
    glEnable(GL_DEBUG_OUTPUT);
    glDebugMessageCallback(hear, &heard);
    glDebugMessageControl(APPLICATION, MARKER, GL_DONT_CARE, 1, (GLuint[]){7}, GL_FALSE);
    glPushDebugGroup(APPLICATION, 1, -1, "shadows");
    CHECK(heard.type == GL_DEBUG_TYPE_PUSH_GROUP && integer(GL_DEBUG_GROUP_STACK_DEPTH) == 2);
    CHECK(!passes(&heard, 7, HIGH) && passes(&heard, 8, HIGH));
    glDebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, NULL, GL_TRUE);
    CHECK(passes(&heard, 7, HIGH) && passes(&heard, 8, LOW));
    glPopDebugGroup();
    CHECK(heard.type == GL_DEBUG_TYPE_POP_GROUP && strcmp(heard.text, "shadows") == 0);
    CHECK(!passes(&heard, 7, HIGH) && !passes(&heard, 8, LOW));
    CHECK_ERROR(glPopDebugGroup(), GL_STACK_UNDERFLOW);
    glDebugMessageCallback(NULL, NULL);
}

static void labels_go_with_their_objects(void) {
    char label[4];
    GLsizei length = -1;
    CHECK_ERROR(glObjectLabel(GL_TEXTURE, 5, -1, "bricks"), GL_INVALID_VALUE);
    plain_texture(5, RED);
    glObjectLabel(GL_TEXTURE, 5, -1, "bricks");
    glGetObjectLabel(GL_TEXTURE, 5, sizeof label, &length, label);
    CHECK(length == 3 && strcmp(label, "bri") == 0);
    glGetObjectLabel(GL_TEXTURE, 5, 0, &length, NULL);
    CHECK_EQUAL(length, 6);
    glDeleteTextures(1, (GLuint[]){5});
    plain_texture(5, RED);
    glGetObjectLabel(GL_TEXTURE, 5, sizeof label, &length, label);
    CHECK(length == 0 && !*label);
}

static void strings_outlive_their_context(void) {
    const GLenum names[] = {GL_VENDOR, GL_RENDERER, GL_VERSION, GL_EXTENSIONS};
    mallopt(M_PERTURB, 1);
    for (size_t i = 0; i < COUNT(names); i++) {
        const char *string = (const char *)glGetString(names[i]);
        char *copy = strdup(string);
        close_host(&host);
        CHECK(strcmp(string, copy) == 0);
        free(copy);
        host = open_host(NULL);
    }
}

static void glquake_has_room_for_the_extensions_of_1999(void) {
    const char *all = (const char *)glGetString(GL_EXTENSIONS);
    setenv("MESA_EXTENSION_MAX_YEAR", "1999", 1);
    const char *old = (const char *)glGetString(GL_EXTENSIONS);
    CHECK(snprintf(NULL, 0, "GL_EXTENSIONS: %s\n", old) < 1024);
    CHECK(strstr(old, "GL_SGIS_multitexture ") && !strstr(old, "GL_ARB_vertex_buffer_object"));
    CHECK(strncmp(all, old, strlen(old)) == 0 && strstr(all, "GL_ARB_vertex_buffer_object"));
}

static void four_contexts_make_the_same_mistakes(void) {
    for (int i = 0; i < 4; i++) {
        glEnable(0x1234);
        glEnable(0x8C89);
        glBegin(GL_POINTS);
        glTranslated(1, 2, 3);
        glEnd();
        glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, GL_ALPHA);
        glNewList(1, GL_COMPILE);
        glShadeModel(GL_FOG);
        glEndList();
        glCallList(1);
        close_host(&host);
        host = open_host(NULL);
    }
}

int main(int argc, char **argv) {
    const struct test tests[] = {
        TEST(the_callback_hears_every_error),
        TEST(messages_wait_in_the_log),
        TEST(groups_scope_the_filter),
        TEST(labels_go_with_their_objects),
        TEST(strings_outlive_their_context),
        TEST(glquake_has_room_for_the_extensions_of_1999),
        TEST(four_contexts_make_the_same_mistakes),
    };
    host = open_host(NULL);
    int status = run_test(tests, COUNT(tests), argv[argc - 1]);
    CHECK_EQUAL(glGetError(), GL_NO_ERROR);
    close_host(&host);
    return status;
}
