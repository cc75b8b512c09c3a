/* libfixedgl's own functions, and calls that nobody should make. */
#include "host.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdint.h>

/* Calls each function that is named on standard input, with `value` for every integer and pointer.
 * Linux's calling conventions let a function ignore arguments. */
static void call_everything(intptr_t value) {
    typedef intptr_t word;
    typedef word any(word, word, word, word, word, word, word, word, word, word, word, word);
    static char names[2048][64];
    static size_t count;
    while (count < COUNT(names) && scanf("%63s", names[count]) == 1) count++;
    CHECK(count > 600);
    for (size_t i = 0; i < count; i++) {
        any *function = (any *)fixedgl_get_proc_address(names[i]);
        CHECK(function && (void *)function == dlsym(RTLD_DEFAULT, names[i]));
        const word v = value;
        function(v, v, v, v, v, v, v, v, v, v, v, v);
        CHECK(glGetError() != GL_OUT_OF_MEMORY);
    }
}

static void calls_without_a_context_do_nothing(void) {
    /* Nothing is read, so not even wild pointers matter. */
    call_everything(1);
    CHECK(glGetString(GL_VERSION) == NULL);
    CHECK_EQUAL(glGenLists(1), 0);
    fixedgl_set_alpha_scale(0);
    fixedgl_end_frame();
    CHECK_EQUAL(fixedgl_fade_method_used(), FIXEDGL_FADE_NONE);
}

static void every_function_survives_zeroes(void) {
    struct host host = open_host(NULL);
    call_everything(0);
    glEnd();
    glNewList(1, GL_COMPILE_AND_EXECUTE);
    call_everything(0);
    close_host(&host);
}

static void creation_fails_with_a_reason(void) {
    CHECK(!fixedgl_create(NULL, NULL));
    CHECK(strstr(fixedgl_error_message(), "null"));
    CHECK(!fixedgl_create(fixedgl_get_proc_address, NULL));
    CHECK(strstr(fixedgl_error_message(), "loader"));
    CHECK(!fixedgl_create(load, NULL));
    CHECK(*fixedgl_error_message());
    CHECK(!fixedgl_get_proc_address(NULL) && !fixedgl_get_proc_address("glDispatchCompute"));

    struct host host = open_host(NULL);
    CHECK(!*fixedgl_error_message());
    close_host(&host);
}

static void *draw_alone(void *color) {
    CHECK(glGetString(GL_VERSION) == NULL);
    struct host host = open_host(NULL);
    plain_texture(1, *(int *)color);
    for (int frame = 0; frame < 50; frame++) {
        fill(BLACK);
        fill_with_texture(1);
        CHECK_EQUAL(center(), *(int *)color);
        fixedgl_end_frame();
    }
    close_host(&host);
    return NULL;
}

static void two_threads_keep_apart(void) {
    struct host host = open_host(NULL);
    int colors[] = {RED, GREEN};
    pthread_t threads[2];
    fill(BLUE);
    for (int i = 0; i < 2; i++) pthread_create(&threads[i], NULL, draw_alone, &colors[i]);
    for (int i = 0; i < 2; i++) pthread_join(threads[i], NULL);
    CHECK_EQUAL(center(), BLUE);
    close_host(&host);
}

static void objects_outlive_their_context(void) {
    struct host first = open_host(NULL), second = open_host(&first);
    make_current(&first);
    plain_texture(5, GREEN);
    glNewList(9, GL_COMPILE);
    fill_with_texture(5);
    glEndList();
    glFinish();
    fill(RED);
    close_host(&first);

    /* The handle is stale now. */
    fixedgl_make_current(first.layer);
    CHECK(glGetString(GL_VERSION) == NULL);
    fixedgl_destroy(first.layer);
    fixedgl_destroy(NULL);

    make_current(&second);
    glCallList(9);
    CHECK_EQUAL(center(), GREEN);
    close_host(&second);
}

static void destroying_a_lost_context_spares_the_current_one(void) {
    struct host lost = open_host(NULL);
    plain_texture(1, RED);
    fill_with_texture(1);
    struct host host = open_host(NULL);
    plain_texture(1, GREEN);
    fill_with_texture(1);
    glFinish();
    CHECK(eglDestroyContext(lost.display, lost.context));
    fixedgl_destroy(lost.layer);
    fill(BLACK);
    fill_with_texture(1);
    CHECK_EQUAL(center(), GREEN);
    close_host(&host);
}

static void every_method_fades(void) {
    struct host host = open_host(NULL);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ZERO);
    fixedgl_set_alpha_scale(0.2f);
    for (int method = FIXEDGL_FADE_TEXTURE; method <= FIXEDGL_FADE_UNIFORM; method++) {
        fixedgl_set_fade_method(method);
        fill(RED);
        CHECK_EQUAL(fixedgl_fade_method_used(), method);
        CHECK(abs((center() >> 16) - 51) <= 1);
    }
    fixedgl_set_color_scale(0, 1, 0, 1);
    fill(WHITE);
    CHECK_EQUAL(center(), GREEN);
    CHECK_EQUAL(fixedgl_fade_method_used(), FIXEDGL_FADE_NONE);
    CHECK_ERROR(fixedgl_set_fade_method(17), GL_INVALID_ENUM);
    close_host(&host);
}

static void read_with_the_driver(void *rgba) {
    __typeof__(glReadPixels) *read_pixels = load("glReadPixels");
    __typeof__(glColorMask) *color_mask = load("glColorMask");
    read_pixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
    color_mask(0, 0, 0, 0);
    CHECK(glGetString(GL_VERSION) == NULL);
}

static void other_code_can_borrow_the_context(void) {
    struct host host = open_host(NULL);
    GLubyte rgba[4] = {0};
    fill(RED);
    fixedgl_hand_over(read_with_the_driver, rgba);
    CHECK_EQUAL(rgba[0], 255);
    fill(GREEN);
    CHECK_EQUAL(center(), GREEN);
    CHECK_ERROR(fixedgl_hand_over(NULL, NULL), GL_INVALID_VALUE);
    close_host(&host);
}

static void meddle(void *layer) {
    fixedgl_make_current(layer);
    CHECK(glGetString(GL_VERSION) == NULL);
    fixedgl_destroy(layer);
    CHECK(!fixedgl_create(load, NULL));
}

static void a_borrower_cannot_end_the_layer(void) {
    struct host host = open_host(NULL);
    fixedgl_hand_over(meddle, host.layer);
    fill(GREEN);
    CHECK_EQUAL(center(), GREEN);
    close_host(&host);
}

int main(int argc, char **argv) {
    const struct test tests[] = {
        TEST(calls_without_a_context_do_nothing),
        TEST(every_function_survives_zeroes),
        TEST(creation_fails_with_a_reason),
        TEST(two_threads_keep_apart),
        TEST(objects_outlive_their_context),
        TEST(destroying_a_lost_context_spares_the_current_one),
        TEST(every_method_fades),
        TEST(other_code_can_borrow_the_context),
        TEST(a_borrower_cannot_end_the_layer),
    };
    return run_test(tests, COUNT(tests), argv[argc - 1]);
}
