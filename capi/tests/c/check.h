/* What the test programs have in common. Include it after the GL header. */
#ifndef CHECK_H
#define CHECK_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

/* Colours as 0xRRGGBB. */
enum { BLACK = 0, RED = 0xFF0000, GREEN = 0x00FF00, BLUE = 0x0000FF, WHITE = 0xFFFFFF };

/* The width and height of every drawable. */
enum { SIDE = 32 };

static inline void check_equal(long long actual, long long expected, const char *what, int line) {
    if (actual == expected) return;
    fprintf(stderr, "line %d: %s is %#llx, not %#llx\n", line, what, actual, expected);
    exit(EXIT_FAILURE);
}

#define CHECK_EQUAL(actual, expected) check_equal(actual, expected, #actual, __LINE__)
#define CHECK(condition) check_equal(!!(condition), 1, #condition, __LINE__)
#define CHECK_ERROR(call, error) ((void)(call), check_equal(glGetError(), error, #call, __LINE__))

static inline GLint integer(GLenum name) {
    GLint values[16] = {-1};
    glGetIntegerv(name, values);
    return values[0];
}

static inline void set_color(int color) {
    glColor3ub(color >> 16, color >> 8, color);
}

/* Covers the viewport, in a way that stays queued until something needs the picture. */
static inline void fill(int color) {
    set_color(color);
    glBegin(GL_QUADS);
    glVertex2f(-1, -1);
    glVertex2f(1, -1);
    glVertex2f(1, 1);
    glVertex2f(-1, 1);
    glEnd();
}

static inline int pixel(int x, int y) {
    GLubyte rgba[4] = {0};
    glReadPixels(x, y, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
    return rgba[0] << 16 | rgba[1] << 8 | rgba[2];
}

static inline int center(void) {
    return pixel(SIDE / 2, SIDE / 2);
}

/* Makes texture `name` one texel of `color`, and leaves it bound. */
static inline void plain_texture(GLuint name, int color) {
    const GLubyte texel[] = {color >> 16, color >> 8, color};
    glBindTexture(GL_TEXTURE_2D, name);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 1, 1, 0, GL_RGB, GL_UNSIGNED_BYTE, texel);
}

static inline void fill_with_texture(GLuint name) {
    glEnable(GL_TEXTURE_2D);
    glBindTexture(GL_TEXTURE_2D, name);
    fill(WHITE);
    glDisable(GL_TEXTURE_2D);
}

struct test {
    const char *name;
    void (*run)(void);
};

#define TEST(function)                                                                             \
    { #function, function }

static inline int run_test(const struct test *tests, size_t count, const char *name) {
    for (size_t i = 0; i < count; i++) {
        if (strcmp(tests[i].name, name) != 0) continue;
        tests[i].run();
        return EXIT_SUCCESS;
    }
    fprintf(stderr, "no test is called %s\n", name);
    return EXIT_FAILURE;
}

#endif
