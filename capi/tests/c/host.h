/* A host that owns core or GLES contexts, from EGL and with no window. */
#ifndef HOST_H
#define HOST_H

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <fixedgl.h>

#include "check.h"

struct host {
    EGLDisplay display;
    EGLSurface surface;
    EGLContext context;
    fixedgl_context *layer;
};

static inline void *load(const char *name) {
    return (void *)eglGetProcAddress(name);
}

static inline void make_current(const struct host *host) {
    fixedgl_make_current(NULL);
    CHECK(eglMakeCurrent(host->display, host->surface, host->surface, host->context));
    fixedgl_make_current(host->layer);
}

/* The context is GLES if TEST_GLES is set. */
static inline struct host open_host(const struct host *share) {
    const int gles = getenv("TEST_GLES") != NULL;
    const EGLint api = gles ? EGL_OPENGL_ES3_BIT : EGL_OPENGL_BIT;
    const EGLint wanted[] = {EGL_SURFACE_TYPE,
                             EGL_PBUFFER_BIT,
                             EGL_RENDERABLE_TYPE,
                             api,
                             EGL_RED_SIZE,
                             8,
                             EGL_BUFFER_SIZE,
                             24,
                             EGL_DEPTH_SIZE,
                             16,
                             EGL_NONE};
    const EGLint size[] = {EGL_WIDTH, SIDE, EGL_HEIGHT, SIDE, EGL_NONE};
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, gles ? 0 : 3,
                              EGL_NONE};
    struct host host = {0};
    EGLConfig configs[256], config = NULL;
    EGLint count = 0, red = 0;
    host.display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    CHECK(eglInitialize(host.display, NULL, NULL));
    if (gles && !strstr(eglQueryString(host.display, EGL_CLIENT_APIS), "OpenGL_ES")) {
        puts("no GLES");
        exit(EXIT_SUCCESS);
    }
    CHECK(eglBindAPI(gles ? EGL_OPENGL_ES_API : EGL_OPENGL_API));
    CHECK(eglChooseConfig(host.display, wanted, configs, COUNT(configs), &count));
    for (int i = 0; i < count && red != 8; i++) {
        config = configs[i];
        eglGetConfigAttrib(host.display, config, EGL_RED_SIZE, &red);
    }
    host.surface = eglCreatePbufferSurface(host.display, config, size);
    host.context = eglCreateContext(host.display, config, share ? share->context : NULL, version);
    make_current(&host);
    host.layer = fixedgl_create(load, share ? share->layer : NULL);
    if (!host.layer) fprintf(stderr, "%s\n", fixedgl_error_message());
    CHECK(host.layer);
    return host;
}

static inline void close_host(const struct host *host) {
    make_current(host);
    fixedgl_destroy(host->layer);
    CHECK(eglMakeCurrent(host->display, NULL, NULL, NULL));
    CHECK(eglDestroyContext(host->display, host->context));
    CHECK(eglDestroySurface(host->display, host->surface));
}

#endif
