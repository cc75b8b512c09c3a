/* Plays the seeds from the first argument up to the second, on core and GLES in turn.
 * from_c/fuzz.rs writes fuzz_calls.h. */
#include "host.h"

#include <time.h>
#include <unistd.h>

#include "fuzz_arguments.h"

struct function {
    const char *name;
    void (*call)(void);
    int is_alias, was_accepted;
};

#include "fuzz_calls.h"

enum { CALLS_PER_SEED = 4000, SECONDS_PER_SEED = 600 };

static int in_block, in_list, list_has_call;

static GLenum any_constant(void) {
    return one_in(20) ? (GLenum)integer_of_any_size() : PICK(constants);
}

static int is(const struct function *function, const char *start) {
    return strncmp(function->name, start, strlen(start)) == 0;
}

static void call(struct function *function) {
    /* A list that calls lists twice can take 2^64 steps. */
    if (in_list && (is(function, "glCallLists") || (is(function, "glCallList") && list_has_call++)))
        return;
    if (getenv("FUZZ_TRACE")) fprintf(stderr, "%s\n", function->name);
    choice_count = 0;
    const clock_t start = clock();
    function->call();
    const double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
    if (getenv("FUZZ_TRACE") && seconds > 0.1) fprintf(stderr, "    took %.1f s\n", seconds);
    release(&of_call);
    if (in_block) return;

    const GLenum error = glGetError();
    if (error == GL_NO_ERROR && !in_list) {
        function->was_accepted = 1;
        for (unsigned i = 0; i < choice_count; i++) learn(choices[i]);
    }
    /* A list may have begun a block, in which nothing else could be tried. */
    if (is(function, "glCallList") || strcmp(function->name, "glBegin") == 0) glEnd();
    in_list = ask(GL_LIST_INDEX) != 0;
    list_has_call &= -in_list;
}

/* Most functions are variants of a few, and would crowd the others out. */
static struct function *any_function(void) {
    for (;;) {
        struct function *function = &PICK(functions);
        const int is_variant = strpbrk(function->name, "1234") && !strstr(function->name, "Image");
        if (one_in((function->is_alias ? 5 : 1) * (is_variant ? 8 : 1))) return function;
    }
}

static void call_one_of(const char *start) {
    struct function *function;
    do function = &PICK(functions);
    while (!is(function, start));
    call(function);
}

static void block(void) {
    static const char *const usual[] = {"glVertex2", "glVertex3",  "glVertex4",       "glColor4",
                                        "glNormal3", "glEval",     "glMultiTexCoord", "glMaterial",
                                        "glVertex3", "glEdgeFlag", "glArrayElement",  "gl"};
    glBegin(below(GL_POLYGON + 1));
    in_block = 1;
    for (int count = below(24); count > 0; count--) call_one_of(PICK(usual));
    glEnd();
    glEnd();
    in_block = 0;
    in_list = ask(GL_LIST_INDEX) != 0;
}

static void play(unsigned seed) {
    /* What the odds alone would seldom reach: state that matters, and draws under it. */
    static const char *const frequent[] = {
        "glEnable", "glDisable", "glDraw",         "glTexImage",      "glBind",
        "glBuffer", "glTexEnv",  "glTexParameter", "glVertexPointer", "glEnableClientState",
        "glEndList"};
    random_state = seed;
    in_list = list_has_call = 0;
    seed % 2 ? setenv("TEST_GLES", "1", 1) : unsetenv("TEST_GLES");
    fprintf(stderr, "seed %u\n", seed);
    alarm(SECONDS_PER_SEED);
    struct host host = open_host(NULL);
    for (int i = 0; i < CALLS_PER_SEED; i++) {
        if (one_in(100)) {
            block();
        } else if (one_in(300)) {
            glRenderMode(GL_RENDER);
            fixedgl_set_fade_method(below(4));
            fixedgl_set_alpha_scale(real());
            fixedgl_end_frame();
            glGetError();
        } else {
            one_in(4) ? call_one_of(PICK(frequent)) : call(any_function());
        }
    }
    close_host(&host);
    release(&of_context);
}

int main(int argc, char **argv) {
    CHECK(argc == 3);
    for (int seed = atoi(argv[1]); seed < atoi(argv[2]); seed++) play(seed);
    unsigned accepted = 0;
    for (size_t i = 0; i < COUNT(functions); i++) accepted += functions[i].was_accepted;
    printf("%u of %zu functions ran without an error at least once\n", accepted, COUNT(functions));
    CHECK(accepted > COUNT(functions) / 2);
}
