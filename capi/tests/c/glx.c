/* A legacy GLX program, built against the system's headers and libGL. */
#define GL_GLEXT_PROTOTYPES
#define GLX_GLXEXT_PROTOTYPES
#include <GL/glx.h>
#include <pthread.h>

#include "check.h"
#include "driver.h"
#include "window.h"

static XVisualInfo *visual;

static GLXContext open_context(Window window, GLXContext share) {
    GLXContext context = glXCreateContext(display, visual, share, True);
    CHECK(context && glXMakeCurrent(display, window, context));
    return context;
}

static void a_legacy_context_is_a_core_one(void) {
    open_context(open_window(visual), NULL);
    CHECK(strcmp((const char *)glGetString(GL_VERSION), getenv("TEST_VERSION")) == 0);
    __typeof__(glGetIntegerv) *ask_driver = from_driver("glGetIntegerv");
    GLint profile = 0;
    ask_driver(GL_CONTEXT_PROFILE_MASK, &profile);
    CHECK_EQUAL(profile, GL_CONTEXT_CORE_PROFILE_BIT);
    CHECK(integer(GL_MAJOR_VERSION) == 2 && integer(GL_MINOR_VERSION) == 1);
}

static void functions_are_found_by_name(void) {
    open_context(open_window(visual), NULL);
    CHECK(glXGetProcAddressARB((const GLubyte *)"glBegin") == (void (*)(void))glBegin);
    CHECK(glXGetProcAddress((const GLubyte *)"glXMakeCurrent") == (void (*)(void))glXMakeCurrent);
    CHECK(!glXGetProcAddress((const GLubyte *)"glNoSuchThing") && !glXGetProcAddress(NULL));
}

static void later_functions_are_errors(void) {
    open_context(open_window(visual), NULL);
    CHECK_ERROR(CHECK_EQUAL(glIsSampler(1), 0), GL_INVALID_OPERATION);
    for (int i = 0; i < 3; i++) CHECK_ERROR(glDispatchCompute(1, 1, 1), GL_INVALID_OPERATION);
}

static void swapping_and_flushing_show_everything(void) {
    Window window = open_window(visual);
    open_context(window, NULL);
    CHECK_EQUAL(glXSwapIntervalSGI(1), 0);
    fill(RED);
    glXSwapBuffers(display, window);
    CHECK(shows(window, RED));
    glDrawBuffer(GL_FRONT);
    fill(GREEN);
    glFlush();
    CHECK(shows(window, GREEN));
}

static void both_buffers_can_be_drawn_at_once(void) {
    open_context(open_window(visual), NULL);
    glDrawBuffer(GL_FRONT_AND_BACK);
    fill(GREEN);
    CHECK_EQUAL(center(), GREEN);
    glReadBuffer(GL_FRONT);
    CHECK_EQUAL(center(), GREEN);
}

static void a_single_buffered_window_shows_each_flush(void) {
    int wanted[] = {GLX_RGBA, GLX_RED_SIZE, 8, None};
    CHECK(visual = glXChooseVisual(display, DefaultScreen(display), wanted));
    Window window = open_window(visual);
    open_context(window, NULL);
    CHECK(!integer(GL_DOUBLEBUFFER) && integer(GL_DRAW_BUFFER) == GL_FRONT);
    fill(GREEN);
    glFlush();
    CHECK(shows(window, GREEN));
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    fill(BLUE);
    glFlush();
    CHECK(shows(window, GREEN | BLUE));
}

/* At exit this runs after the destructors of the driver, which is loaded later. */
static void release_context(void) {
    glXMakeCurrent(display, None, NULL);
}

static void exiting_with_draws_queued_is_harmless(void) {
    open_context(open_window(visual), NULL);
    fill(RED);
    CHECK_EQUAL(center(), RED);
    glEnable(GL_FOG);
    fill(GREEN);
}

static void one_context_serves_two_windows(void) {
    Window first = open_window(visual), second = open_window(visual);
    GLXContext context = open_context(first, NULL);
    glDrawBuffer(GL_FRONT);
    fill(RED);
    glXMakeCurrent(display, second, context);
    glDrawBuffer(GL_BACK);
    fill(GREEN);
    glXSwapBuffers(display, second);
    CHECK(shows(first, RED) && shows(second, GREEN));
}

static void a_context_may_start_without_a_window(void) {
    GLXContext context = open_context(None, NULL);
    plain_texture(1, GREEN);
    Window window = open_window(visual);
    glXMakeCurrent(display, window, context);
    fill_with_texture(1);
    glXSwapBuffers(display, window);
    CHECK(shows(window, GREEN));
}

static int count_driver_buffers(void) {
    __typeof__(glIsBuffer) *is_buffer = from_driver("glIsBuffer");
    int count = 0;
    for (GLuint name = 1; name < 1000; name++) count += is_buffer(name);
    return count;
}

static void shared_objects_outlive_their_context(void) {
    Window window = open_window(visual);
    GLXContext keeper = open_context(window, NULL);
    for (int frame = 0; frame < 8; frame++) {
        fill(BLACK);
        glXSwapBuffers(display, window);
    }
    int buffers = count_driver_buffers();

    GLXContext maker = open_context(window, keeper);
    plain_texture(7, BLUE);
    fill(RED);
    glXMakeCurrent(display, window, keeper);
    CHECK(count_driver_buffers() > buffers);
    glXDestroyContext(display, maker);
    glXSwapBuffers(display, window);
    CHECK_EQUAL(count_driver_buffers(), buffers);
    fill_with_texture(7);
    CHECK_EQUAL(center(), BLUE);

    open_context(window, NULL);
    CHECK(!glIsTexture(7));
}

static void a_destroyed_context_works_until_released(void) {
    Window window = open_window(visual);
    for (int round = 0; round < 3; round++) {
        GLXContext context = open_context(window, NULL);
        CHECK(!glIsEnabled(GL_FOG));
        glEnable(GL_FOG);
        glXDestroyContext(display, context);
        fill(GREEN);
        CHECK_EQUAL(center(), GREEN);
        glXMakeCurrent(display, None, NULL);
        fill(RED);
        CHECK(glGetString(GL_VERSION) == NULL);
    }
}

static void shutting_down_in_any_order_is_harmless(void) {
    Window window = open_window(visual);
    GLXContext first = open_context(window, NULL);
    fill(RED);
    GLXContext second = open_context(window, first);
    fill(GREEN);
    CHECK_EQUAL(center(), GREEN);
    XDestroyWindow(display, window);
    glXDestroyContext(display, second);
    glXDestroyContext(display, first);
    glXMakeCurrent(display, None, NULL);
    XSync(display, False);
}

static GLXContext main_context;

static void *draw_in_own_window(void *color) {
    Window window = open_window(visual);
    GLXContext context = open_context(window, main_context);
    GLuint texture;
    glGenTextures(1, &texture);
    plain_texture(texture, *(int *)color);
    for (int frame = 0; frame < 30; frame++) {
        glCallList(1);
        CHECK_EQUAL(center(), BLUE);
        fill_with_texture(texture);
        glXSwapBuffers(display, window);
    }
    CHECK(shows(window, *(int *)color));
    glXMakeCurrent(display, None, NULL);
    glXDestroyContext(display, context);
    return NULL;
}

static void each_thread_has_its_context(void) {
    main_context = open_context(open_window(visual), NULL);
    glNewList(1, GL_COMPILE);
    fill(BLUE);
    glEndList();
    int colors[] = {RED, GREEN};
    pthread_t threads[2];
    for (int i = 0; i < 2; i++) pthread_create(&threads[i], NULL, draw_in_own_window, &colors[i]);
    for (int i = 0; i < 2; i++) pthread_join(threads[i], NULL);
}

static void accumulation_and_aux_configs_exist(void) {
    int old[] = {GLX_RGBA, GLX_ACCUM_RED_SIZE, 16, GLX_AUX_BUFFERS, 2, None};
    CHECK(glXChooseVisual(display, DefaultScreen(display), old));
    int wanted[] = {
        GLX_DRAWABLE_TYPE, GLX_PBUFFER_BIT, GLX_ACCUM_RED_SIZE, 16, GLX_AUX_BUFFERS, 2, None};
    int count = 0, bits = 0;
    GLXFBConfig *configs = glXChooseFBConfig(display, DefaultScreen(display), wanted, &count);
    CHECK(count > 0);
    glXGetFBConfigAttrib(display, configs[0], GLX_ACCUM_RED_SIZE, &bits);
    CHECK_EQUAL(bits, 16);
    PFNGLXGETFBCONFIGATTRIBSGIXPROC ask_as_sgix =
        (void *)glXGetProcAddress((const GLubyte *)"glXGetFBConfigAttribSGIX");
    ask_as_sgix(display, configs[0], GLX_ACCUM_BLUE_SIZE, &bits);
    CHECK_EQUAL(bits, 16);

    int size[] = {GLX_PBUFFER_WIDTH, SIDE, GLX_PBUFFER_HEIGHT, SIDE, None};
    GLXPbuffer pbuffer = glXCreatePbuffer(display, configs[0], size);
    GLXContext context = glXCreateContextAttribsARB(display, configs[0], NULL, True, NULL);
    CHECK(glXMakeContextCurrent(display, pbuffer, pbuffer, context));
    fill(RED);
    glAccum(GL_LOAD, 1);
    fill(BLUE);
    glAccum(GL_ACCUM, 1);
    glAccum(GL_RETURN, 1);
    CHECK_EQUAL(center(), RED | BLUE);
}

static void x_fonts_look_as_the_server_draws_them(void) {
    Window window = open_window(visual), reference = open_window(visual);
    open_context(window, NULL);
    XGCValues pen = {.foreground = WHITE, .font = XLoadFont(display, "fixed")};
    XFillRectangle(display, reference, XCreateGC(display, reference, 0, NULL), 0, 0, SIDE, SIDE);
    GC gc = XCreateGC(display, reference, GCForeground | GCFont, &pen);
    XDrawString(display, reference, gc, 2, SIDE - 8, "Fg y", 4);
    XImage *expected = XGetImage(display, reference, 0, 0, SIDE, SIDE, AllPlanes, ZPixmap);

    glXUseXFont(pen.font, 32, 96, 1032);
    glClear(GL_COLOR_BUFFER_BIT);
    glWindowPos2i(2, 8);
    glListBase(1000);
    glCallLists(4, GL_UNSIGNED_BYTE, "Fg y");
    int lit = 0;
    for (int at = 0; at < SIDE * SIDE; at++) {
        int x = at % SIDE, y = at / SIDE;
        CHECK_EQUAL(pixel(x, SIDE - 1 - y), XGetPixel(expected, x, y) & WHITE);
        lit += pixel(x, y) == WHITE;
    }
    CHECK(lit > 20);
}

/* Mesa can lose track of which way up a framebuffer is, if it is cleared first. */
static void pixels_keep_their_way_up_in_a_framebuffer_object(void) {
    static const GLubyte red_under_green[] = {255, 0, 0, 255, 0, 255, 0, 255};
    GLuint framebuffer, color;
    open_context(open_window(visual), NULL);
    glGenFramebuffers(1, &framebuffer);
    glGenRenderbuffers(1, &color);
    glBindRenderbuffer(GL_RENDERBUFFER, color);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, SIDE, SIDE);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, color);
    glPixelZoom(SIDE, SIDE / 2);
    for (int turn = 0; turn < 4; turn++) {
        glBindFramebuffer(GL_FRAMEBUFFER, turn % 2 ? framebuffer : 0);
        glClear(GL_COLOR_BUFFER_BIT);
        glDrawPixels(1, 2, GL_RGBA, GL_UNSIGNED_BYTE, red_under_green);
        CHECK(pixel(0, 0) == RED && pixel(0, SIDE - 1) == GREEN);
    }
}

static void a_pixmap_becomes_a_texture(void) {
    Window window = open_window(visual);
    open_context(window, NULL);
    const int wanted[] = {GLX_DRAWABLE_TYPE, GLX_PIXMAP_BIT, GLX_RED_SIZE, 8, None};
    const int texture[] = {GLX_TEXTURE_TARGET_EXT, GLX_TEXTURE_2D_EXT, GLX_TEXTURE_FORMAT_EXT,
                           GLX_TEXTURE_FORMAT_RGB_EXT, None};
    GLXFBConfig config = *glXChooseFBConfig(display, DefaultScreen(display), wanted, &(int){0});
    Pixmap pixmap = XCreatePixmap(display, window, 1, 2, visual->depth);
    GC gc = XCreateGC(display, pixmap, 0, NULL);
    for (int row = 0; row < 2; row++) {
        XSetForeground(display, gc, row ? BLUE : RED);
        XDrawPoint(display, pixmap, gc, 0, row);
    }
    glBindTexture(GL_TEXTURE_2D, 1);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glXBindTexImageEXT(display, glXCreatePixmap(display, config, pixmap, texture),
                       GLX_FRONT_LEFT_EXT, NULL);
    for (int row = 0; row < 2; row++) {
        glTexCoord2f(0.5f, 0.25f + 0.5f * row);
        fill_with_texture(1);
        CHECK_EQUAL(center(), row ? BLUE : RED);
    }
}

int main(int argc, char **argv) {
    const struct test tests[] = {
        TEST(a_legacy_context_is_a_core_one),
        TEST(functions_are_found_by_name),
        TEST(later_functions_are_errors),
        TEST(swapping_and_flushing_show_everything),
        TEST(both_buffers_can_be_drawn_at_once),
        TEST(a_single_buffered_window_shows_each_flush),
        TEST(exiting_with_draws_queued_is_harmless),
        TEST(one_context_serves_two_windows),
        TEST(a_context_may_start_without_a_window),
        TEST(shared_objects_outlive_their_context),
        TEST(a_destroyed_context_works_until_released),
        TEST(shutting_down_in_any_order_is_harmless),
        TEST(each_thread_has_its_context),
        TEST(pixels_keep_their_way_up_in_a_framebuffer_object),
        TEST(a_pixmap_becomes_a_texture),
        TEST(accumulation_and_aux_configs_exist),
        TEST(x_fonts_look_as_the_server_draws_them),
    };
    int wanted[] = {GLX_RGBA, GLX_DOUBLEBUFFER, GLX_RED_SIZE, 8, None};
    XInitThreads();
    CHECK(display = XOpenDisplay(NULL));
    atexit(release_context);
    CHECK(visual = glXChooseVisual(display, DefaultScreen(display), wanted));
    return run_test(tests, COUNT(tests), argv[argc - 1]);
}
