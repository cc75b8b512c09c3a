/* A program that links no GL library. It takes its context from the library that is named first,
 * and GL from the second and from the first one's look-up, all on a thread of its own. */
#include <EGL/egl.h>
#include <GL/glx.h>
#include <dlfcn.h>
#include <pthread.h>

#include "check.h"
#include "window.h"

#define FROM(library, name) ((__typeof__(name) *)dlsym(library, #name))

static void *contexts, *gl;

static void draw_green(void *(*look_up)(const char *)) {
    ((__typeof__(glColor3f) *)look_up("glColor3f"))(0, 1, 0);
    FROM(gl, glRecti)(-1, -1, 1, 1);
}

static void *through_glx(void *unused) {
    int wanted[] = {GLX_RGBA, GLX_DOUBLEBUFFER, GLX_RED_SIZE, 8, None};
    XVisualInfo *visual = FROM(contexts, glXChooseVisual)(display, DefaultScreen(display), wanted);
    Window window = open_window(visual);
    GLXContext context = FROM(contexts, glXCreateContext)(display, visual, NULL, True);
    CHECK(FROM(contexts, glXMakeCurrent)(display, window, context));
    /* What a plugin that binds lazily would get, now that the driver is loaded. */
    CHECK(dlsym(RTLD_DEFAULT, "glGetString") == dlsym(gl, "glGetString"));
    draw_green(dlsym(contexts, "glXGetProcAddress"));
    FROM(contexts, glXSwapBuffers)(display, window);
    CHECK(shows(window, GREEN));
    return unused;
}

static void *through_egl(void *unused) {
    const EGLint wanted[] = {EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT, EGL_RED_SIZE, 8, EGL_NONE};
    EGLDisplay egl = FROM(contexts, eglGetDisplay)(display);
    EGLConfig config;
    EGLint count = 0, id = 0;
    CHECK(FROM(contexts, eglInitialize)(egl, NULL, NULL));
    CHECK(FROM(contexts, eglBindAPI)(EGL_OPENGL_API));
    CHECK(FROM(contexts, eglChooseConfig)(egl, wanted, &config, 1, &count));
    FROM(contexts, eglGetConfigAttrib)(egl, config, EGL_NATIVE_VISUAL_ID, &id);
    XVisualInfo visual = {.visualid = id};
    Window window = open_window(XGetVisualInfo(display, VisualIDMask, &visual, &count));
    EGLSurface surface = FROM(contexts, eglCreateWindowSurface)(egl, config, window, NULL);
    EGLContext context = FROM(contexts, eglCreateContext)(egl, config, NULL, NULL);
    CHECK(FROM(contexts, eglMakeCurrent)(egl, surface, surface, context));
    draw_green(dlsym(contexts, "eglGetProcAddress"));
    CHECK(FROM(contexts, eglSwapBuffers)(egl, surface));
    CHECK(shows(window, GREEN));
    return unused;
}

int main(int argc, char **argv) {
    pthread_t thread;
    CHECK(argc == 3 && XInitThreads() && (display = XOpenDisplay(NULL)));
    CHECK((contexts = dlopen(argv[1], RTLD_LAZY)) && (gl = dlopen(argv[2], RTLD_LAZY)));
    pthread_create(&thread, NULL, strstr(argv[1], "EGL") ? through_egl : through_glx, NULL);
    return pthread_join(thread, NULL);
}
