/* An EGL driver for libglvnd that has no desktop GL, as on many boards. It is Mesa's, cut down. */
#include <dlfcn.h>
#include <glvnd/libeglabi.h>
#include <string.h>

static void *(*mesa)(const char *name);

#define MESA(function) ((__typeof__(function) *)mesa(#function))

static EGLBoolean supports(EGLenum api) {
    return api == EGL_OPENGL_ES_API;
}

static const char *query_string(EGLDisplay display, EGLint name) {
    return name == EGL_CLIENT_APIS ? "OpenGL_ES" : MESA(eglQueryString)(display, name);
}

static EGLBoolean choose_config(EGLDisplay display, const EGLint *wanted, EGLConfig *configs,
                                EGLint room, EGLint *count) {
    EGLBoolean chosen = MESA(eglChooseConfig)(display, wanted, configs, room, count);
    for (; wanted && *wanted != EGL_NONE; wanted += 2)
        if (wanted[0] == EGL_RENDERABLE_TYPE && wanted[1] & EGL_OPENGL_BIT) *count = 0;
    return chosen;
}

static EGLBoolean get_attribute(EGLDisplay display, EGLConfig config, EGLint name, EGLint *value) {
    EGLBoolean found = MESA(eglGetConfigAttrib)(display, config, name, value);
    if (found && name == EGL_RENDERABLE_TYPE) *value &= ~EGL_OPENGL_BIT;
    return found;
}

static void *look_up(const char *name) {
    if (!strcmp(name, "eglQueryString")) return query_string;
    if (!strcmp(name, "eglChooseConfig")) return choose_config;
    if (!strcmp(name, "eglGetConfigAttrib")) return get_attribute;
    return mesa(name);
}

EGLBoolean __egl_Main(uint32_t version, const __EGLapiExports *exports, __EGLvendorInfo *vendor,
                      __EGLapiImports *imports) {
    __PFNEGLMAINPROC start = dlsym(dlopen("libEGL_mesa.so.0", RTLD_LAZY), "__egl_Main");
    if (!start(version, exports, vendor, imports)) return EGL_FALSE;
    mesa = imports->getProcAddress;
    imports->getProcAddress = look_up;
    imports->getSupportsAPI = supports;
    return EGL_TRUE;
}
