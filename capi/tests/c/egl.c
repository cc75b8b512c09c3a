/* A legacy program that takes its context from EGL and its GL from libGL, and never flushes. */
#include <EGL/egl.h>
#include <GL/gl.h>

#include "check.h"
#include "window.h"

static EGLDisplay egl;
static EGLConfig config;

struct target {
    Window window;
    EGLSurface surface;
};

static struct target open_target(void) {
    EGLint id = 0;
    int count = 0;
    eglGetConfigAttrib(egl, config, EGL_NATIVE_VISUAL_ID, &id);
    XVisualInfo wanted = {.visualid = id};
    Window window = open_window(XGetVisualInfo(display, VisualIDMask, &wanted, &count));
    return (struct target){window, eglCreateWindowSurface(egl, config, window, NULL)};
}

static void use(struct target target, EGLContext context) {
    CHECK(eglMakeCurrent(egl, target.surface, target.surface, context));
}

static void swap_shows(struct target target, int color) {
    CHECK(eglSwapBuffers(egl, target.surface));
    CHECK(shows(target.window, color));
}

static void nothing_is_lost_at_a_swap(void) {
    struct target target = open_target();
    use(target, eglCreateContext(egl, config, NULL, NULL));
    CHECK(strstr((const char *)glGetString(GL_VERSION), "fixedgl"));
    fill(RED);
    swap_shows(target, RED);

    glNewList(1, GL_COMPILE);
    fill(GREEN);
    glEndList();
    glCallList(1);
    swap_shows(target, GREEN);

    set_color(BLUE);
    glEnableClientState(GL_VERTEX_ARRAY);
    glVertexPointer(2, GL_SHORT, 0, (GLshort[]){-1, -1, 3, -1, -1, 3});
    glDrawArrays(GL_TRIANGLES, 0, 3);
    swap_shows(target, BLUE);
}

static void nothing_is_lost_at_a_switch(void) {
    struct target first = open_target(), second = open_target();
    EGLContext one = eglCreateContext(egl, config, NULL, NULL);
    EGLContext other = eglCreateContext(egl, config, one, NULL);
    use(first, one);
    plain_texture(3, GREEN);
    glEnable(GL_FOG);
    fill(RED);
    use(second, other);
    CHECK(!glIsEnabled(GL_FOG));
    fill_with_texture(3);
    swap_shows(second, GREEN);
    use(first, one);
    swap_shows(first, RED);
}

static void a_new_context_starts_afresh(void) {
    struct target target = open_target();
    for (int round = 0; round < 6; round++) {
        EGLContext context = eglCreateContext(egl, config, NULL, NULL);
        use(target, context);
        CHECK(!glIsEnabled(GL_FOG) && !glIsTexture(3));
        glEnable(GL_FOG);
        plain_texture(3, round % 2 ? RED : GREEN);
        fill_with_texture(3);
        swap_shows(target, round % 2 ? RED : GREEN);
        CHECK(eglMakeCurrent(egl, NULL, NULL, NULL) && eglDestroyContext(egl, context));
        CHECK(glGetString(GL_VERSION) == NULL);
    }
}

int main(int argc, char **argv) {
    const struct test tests[] = {
        TEST(nothing_is_lost_at_a_swap),
        TEST(nothing_is_lost_at_a_switch),
        TEST(a_new_context_starts_afresh),
    };
    const EGLint wanted[] = {EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT, EGL_RED_SIZE, 8, EGL_NONE};
    EGLint count = 0;
    CHECK(display = XOpenDisplay(NULL));
    egl = eglGetDisplay(display);
    CHECK(eglInitialize(egl, NULL, NULL) && eglBindAPI(EGL_OPENGL_API));
    CHECK(eglChooseConfig(egl, wanted, &config, 1, &count) && count == 1);
    int status = run_test(tests, COUNT(tests), argv[argc - 1]);
    CHECK(eglReleaseThread() && eglTerminate(egl));
    return status;
}
