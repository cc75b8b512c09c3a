/* What the drop-in makes of each kind of request for a context, through GLX and through EGL. */
#define GL_GLEXT_PROTOTYPES
#define GLX_GLXEXT_PROTOTYPES
#include <EGL/egl.h>
#include <GL/glx.h>
#include <malloc.h>
#include <pthread.h>

#include "check.h"
#include "driver.h"
#include "window.h"

enum { CORE = 1, COMPATIBILITY = 2, ES = 4, BAD_FB_CONFIG = 9 };

static GLXFBConfig config;
static Window window;
static int x_error;
static struct {
    EGLDisplay display;
    EGLConfig config;
    EGLSurface surface;
} egl;

static int note_error(Display *unused, XErrorEvent *event) {
    (void)unused;
    x_error = event->error_code;
    return 0;
}

static GLXContext ask_glx(int major, int minor, int profile, int flags) {
    const int wanted[][2] = {{GLX_CONTEXT_MAJOR_VERSION_ARB, major},
                             {GLX_CONTEXT_MINOR_VERSION_ARB, minor},
                             {GLX_CONTEXT_PROFILE_MASK_ARB, profile},
                             {GLX_CONTEXT_FLAGS_ARB, flags},
                             {None}};
    x_error = 0;
    GLXContext context = glXCreateContextAttribsARB(display, config, NULL, True, *wanted);
    XSync(display, False);
    return context;
}

static EGLContext ask_egl(int major, int minor, int profile) {
    const EGLint wanted[][2] = {
        {EGL_CONTEXT_MAJOR_VERSION, major},
        {EGL_CONTEXT_MINOR_VERSION, minor},
        {profile == ES ? EGL_NONE : EGL_CONTEXT_OPENGL_PROFILE_MASK, profile},
        {EGL_NONE}};
    CHECK(eglBindAPI(profile == ES ? EGL_OPENGL_ES_API : EGL_OPENGL_API));
    return eglCreateContext(egl.display, egl.config, NULL, *wanted);
}

static void use_glx(void *context) {
    CHECK(glXMakeCurrent(display, context ? window : None, context));
}

static void use_egl(void *context) {
    EGLSurface surface = context ? egl.surface : NULL;
    CHECK(eglMakeCurrent(egl.display, surface, surface, context));
}

static int version_has(const char *text) {
    return strstr((const char *)glGetString(GL_VERSION), text) != NULL;
}

/* The same pointers serve all three, and the layer's draws survive the switch. */
static void check_side_by_side(void (*use)(void *), void *legacy, void *core, void *es) {
    CHECK(legacy && core && es);
    use(legacy);
    fill(RED);
    PFNGLGENSAMPLERSPROC gen_samplers = (void *)glXGetProcAddress((const GLubyte *)"glGenSamplers");
    void *const modern[] = {core, es};
    for (int i = 0; i < 2; i++) {
        use(modern[i]);
        CHECK(version_has(modern[i] == es ? "OpenGL ES" : "Core Profile"));
        CHECK_EQUAL(center(), RED);
        GLuint sampler = 0;
        GLfloat lod = 0;
        gen_samplers(1, &sampler);
        glSamplerParameterf(sampler, GL_TEXTURE_MAX_LOD, 2.5f);
        glGetSamplerParameterfv(sampler, GL_TEXTURE_MAX_LOD, &lod);
        CHECK(lod == 2.5f && glGetError() == GL_NO_ERROR);
        CHECK_ERROR(glColor3f(0, 0, 1), GL_INVALID_OPERATION);
    }
    use(legacy);
    CHECK(version_has("fixedgl"));
    fill(GREEN);
    CHECK_EQUAL(center(), GREEN);
}

static void glx_leaves_core_and_es_to_the_driver(void) {
    check_side_by_side(use_glx, ask_glx(1, 2, CORE, 0), ask_glx(3, 3, CORE, 0),
                       ask_glx(3, 0, ES, 0));
}

static void egl_leaves_core_and_es_to_the_driver(void) {
    check_side_by_side(use_egl, ask_egl(1, 2, CORE), ask_egl(3, 3, CORE), ask_egl(3, 0, ES));
}

static void later_legacy_versions_are_refused(void) {
    int first_error = 0;
    glXQueryExtension(display, &first_error, &(int){0});
    CHECK(!ask_glx(3, 3, COMPATIBILITY, 0));
    CHECK_EQUAL(x_error, first_error + BAD_FB_CONFIG);
    CHECK(!ask_egl(3, 3, COMPATIBILITY));
    CHECK_EQUAL(eglGetError(), EGL_BAD_MATCH);
}

static void bad_requests_get_the_drivers_error(void) {
    CHECK(!ask_glx(1, 9, CORE, 0));
    CHECK_EQUAL(x_error, BadMatch);
    CHECK(!ask_glx(1, 0, CORE, 1 << 20));
    CHECK_EQUAL(x_error, BadValue);
    CHECK(eglBindAPI(EGL_OPENGL_API));
    CHECK(!eglCreateContext(egl.display, egl.config, NULL, (EGLint[]){0x1234, 0, EGL_NONE}));
    CHECK_EQUAL(eglGetError(), EGL_BAD_ATTRIBUTE);
}

static void a_debug_context_starts_with_its_output_on(void) {
    for (int debug = 0; debug < 2; debug++) {
        use_glx(ask_glx(1, 0, CORE, debug * GLX_CONTEXT_DEBUG_BIT_ARB));
        CHECK_EQUAL(glIsEnabled(GL_DEBUG_OUTPUT), debug);
        CHECK_EQUAL(integer(GL_CONTEXT_FLAGS), debug * GL_CONTEXT_FLAG_DEBUG_BIT);
    }
}

static void *draw_through_egl(void *context) {
    use_egl(context);
    ((__typeof__(glRecti) *)eglGetProcAddress("glRecti"))(-1, -1, 1, 1);
    CHECK_EQUAL(center(), WHITE);
    use_egl(NULL);
    return NULL;
}

static void a_render_thread_need_not_bind_the_api(void) {
    pthread_t thread;
    pthread_create(&thread, NULL, draw_through_egl, ask_egl(1, 0, CORE));
    pthread_join(thread, NULL);
}

static GLuint program;

static void *use_program_and_end(void *context) {
    const EGLint size[] = {EGL_WIDTH, SIDE, EGL_HEIGHT, SIDE, EGL_NONE};
    EGLSurface surface = eglCreatePbufferSurface(egl.display, egl.config, size);
    CHECK(eglBindAPI(EGL_OPENGL_API) && eglMakeCurrent(egl.display, surface, surface, context));
    CHECK_ERROR(glUseProgram(program), GL_NO_ERROR);
    return NULL;
}

static void a_context_is_freed_though_its_thread_kept_it(void) {
    EGLContext own = ask_egl(1, 0, CORE);
    EGLContext other = eglCreateContext(egl.display, egl.config, own, NULL);
    use_egl(own);
    GLuint shader = glCreateShader(GL_FRAGMENT_SHADER);
    glShaderSource(shader, 1, &(const char *){"void main() { gl_FragColor = vec4(1); }"}, NULL);
    glCompileShader(shader);
    glAttachShader(program = glCreateProgram(), shader);
    glLinkProgram(program);
    pthread_t thread;
    pthread_create(&thread, NULL, use_program_and_end, other);
    pthread_join(thread, NULL);
    glDeleteProgram(program);
    CHECK(glIsProgram(program) && eglDestroyContext(egl.display, other));
    eglSwapBuffers(egl.display, egl.surface);
    CHECK(!glIsProgram(program));
}

static void closing_the_display_releases_its_contexts(void) {
    use_glx(ask_glx(1, 0, CORE, 0));
    fill(RED);
    glXSwapBuffers(display, window);
    fill(GREEN);
    mallopt(M_PERTURB, 1);
    XCloseDisplay(display);
    CHECK(!glGetString(GL_VERSION));
    fill(BLUE);
    glFinish();
}

/* The server may well refuse, but it is the driver that asks it. */
static void core_contexts_are_copied(void) {
    glXCopyContext(display, ask_glx(3, 3, CORE, 0), ask_glx(3, 3, CORE, 0), GL_VIEWPORT_BIT);
    XSync(display, False);
}

static void check_layer_on_gles(void) {
    __typeof__(glGetString) *ask_driver = from_driver("glGetString");
    CHECK(version_has("fixedgl") && strstr((const char *)ask_driver(GL_VERSION), "OpenGL ES 3"));
    fill(GREEN);
    CHECK_EQUAL(center(), GREEN);
}

static void legacy_contexts_are_gles_ones(void) {
    use_glx(glXCreateNewContext(display, config, GLX_RGBA_TYPE, NULL, True));
    check_layer_on_gles();
    glXSwapBuffers(display, window);
    CHECK(shows(window, GREEN) && !x_error);
    use_glx(NULL);
    use_egl(ask_egl(1, 0, CORE));
    check_layer_on_gles();
    CHECK_EQUAL(eglQueryAPI(), EGL_OPENGL_API);
}

static void no_legacy_context_can_be_had(void) {
    CHECK(!glXCreateContext(display, glXGetVisualFromFBConfig(display, config), NULL, True));
    XSync(display, False);
    CHECK(!x_error && !ask_egl(1, 0, CORE));
    CHECK_EQUAL(eglGetError(), EGL_BAD_MATCH);
}

int main(int argc, char **argv) {
    const struct test tests[] = {
        TEST(glx_leaves_core_and_es_to_the_driver),
        TEST(egl_leaves_core_and_es_to_the_driver),
        TEST(later_legacy_versions_are_refused),
        TEST(bad_requests_get_the_drivers_error),
        TEST(a_debug_context_starts_with_its_output_on),
        TEST(a_render_thread_need_not_bind_the_api),
        TEST(a_context_is_freed_though_its_thread_kept_it),
        TEST(closing_the_display_releases_its_contexts),
        TEST(core_contexts_are_copied),
        TEST(legacy_contexts_are_gles_ones),
        TEST(no_legacy_context_can_be_had),
    };
    const int wanted[] = {GLX_DOUBLEBUFFER, True, GLX_RED_SIZE, 8, None};
    const EGLint offscreen[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                                EGL_OPENGL_BIT,   EGL_RED_SIZE,    8,
                                EGL_NONE};
    const EGLint size[] = {EGL_WIDTH, SIDE, EGL_HEIGHT, SIDE, EGL_NONE};
    int count = 0;
    CHECK(XInitThreads() && (display = XOpenDisplay(NULL)));
    XSetErrorHandler(note_error);
    config = *glXChooseFBConfig(display, DefaultScreen(display), wanted, &count);
    window = open_window(glXGetVisualFromFBConfig(display, config));
    egl.display = eglGetDisplay(EGL_DEFAULT_DISPLAY);
    CHECK(eglInitialize(egl.display, NULL, NULL));
    CHECK(eglChooseConfig(egl.display, offscreen, &egl.config, 1, &count) && count == 1);
    egl.surface = eglCreatePbufferSurface(egl.display, egl.config, size);
    return run_test(tests, COUNT(tests), argv[argc - 1]);
}
