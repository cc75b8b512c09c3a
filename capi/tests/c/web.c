/* A program that knows nothing of fixedgl. One of the WITH_ macros chooses where its context comes
 * from. It draws red, and then green if all is well, and never flushes. */
#include <GL/gl.h>
#include <GL/glu.h>
#include <emscripten.h>
#include <emscripten/html5.h>
#include <math.h>

#include "check.h"

static void frame(void);

/* GL_GLEXT_PROTOTYPES would declare these, but also the name below. */
void glGenQueries(GLsizei, GLuint *), glBeginQuery(GLenum, GLuint), glEndQuery(GLenum);
void glGetQueryObjectuiv(GLuint, GLenum, GLuint *);

/* Programs have such things of their own. */
void (*glLockArraysEXT)(GLint, GLsizei);

const GLubyte *gluErrorString(GLenum error) {
    return error ? NULL : (const GLubyte *)"mine";
}

#if defined WITH_SDL
#include <SDL/SDL.h>
#define look_up SDL_GL_GetProcAddress

static void run(void) {
    SDL_Init(SDL_INIT_VIDEO);
    SDL_SetVideoMode(SIDE, SIDE, 32, SDL_OPENGL);
    emscripten_set_main_loop(frame, 0, 1);
}

#elif defined WITH_GLUT
#include <GL/glut.h>
#define look_up emscripten_webgl_get_proc_address

static void run(void) {
    glutInit(&(int){0}, NULL);
    glutInitWindowSize(SIDE, SIDE);
    glutInitDisplayMode(GLUT_SINGLE);
    glutCreateWindow("");
    CHECK(glutExtensionSupported("GL_ARB_multitexture") && !glutExtensionSupported("GL_ARB"));
    glutSolidCube(4);
    glutWireTorus(0.1, 0.5, 8, 8);
    glutDisplayFunc(frame);
    glutIdleFunc(glutPostRedisplay);
    glutMainLoop();
}

#elif defined WITH_GLFW
#include <GLFW/glfw3.h>
#define look_up glfwGetProcAddress

/* Under Asyncify. */
static void run(void) {
    glfwInit();
    GLFWwindow *window = glfwCreateWindow(SIDE, SIDE, "", NULL, NULL);
    glfwMakeContextCurrent(window);
    CHECK(glfwExtensionSupported("GL_EXT_fog_coord"));
    for (int i = 0; i < 3; i++) {
        frame();
        glfwSwapBuffers(window);
        emscripten_sleep(10);
    }
}

#elif defined WITH_EGL
#include <EGL/egl.h>
#define look_up eglGetProcAddress

static void run(void) {
    EGLDisplay display = eglGetDisplay(EGL_DEFAULT_DISPLAY);
    EGLConfig config;
    emscripten_set_canvas_element_size("#canvas", SIDE, SIDE);
    CHECK(eglInitialize(display, NULL, NULL) && eglBindAPI(EGL_OPENGL_API));
    eglChooseConfig(display, (EGLint[]){EGL_NONE}, &config, 1, &(EGLint){0});
    EGLSurface surface = eglCreateWindowSurface(display, config, 0, NULL);
    CHECK(eglMakeCurrent(display, surface, surface, eglCreateContext(display, config, NULL, NULL)));
    emscripten_set_main_loop(frame, 0, 1);
}

#else
#define look_up emscripten_webgl_get_proc_address

static EMSCRIPTEN_WEBGL_CONTEXT_HANDLE open_canvas(const char *name) {
    EmscriptenWebGLContextAttributes attributes;
    emscripten_webgl_init_context_attributes(&attributes);
    emscripten_set_canvas_element_size(name, SIDE, SIDE);
    EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context = emscripten_webgl_create_context(name, &attributes);
    emscripten_webgl_make_context_current(context);
    return context;
}

/* What is recorded must not follow the program to another canvas. */
static void run(void) {
    open_canvas("#canvas");
    frame();
    frame();
    EMSCRIPTEN_WEBGL_CONTEXT_HANDLE other = open_canvas("#other");
    CHECK(!glIsList(1));
    fill(BLUE);
    emscripten_webgl_destroy_context(other);
    fill(BLUE);
}
#endif

#ifdef WITH_GLU
static void combine(GLdouble position[3], void *sources[4], GLfloat weights[4], void **made) {
    (void)sources, (void)weights;
    *made = memcpy(malloc(3 * sizeof *position), position, 3 * sizeof *position);
}

static void check_glu(void) {
    static GLdouble bow_tie[][3] = {{-1, -1, 0}, {1, 1, 0}, {1, -1, 0}, {-1, 1, 0}};
    GLUtesselator *tessellator = gluNewTess();
    gluTessCallback(tessellator, GLU_TESS_BEGIN, (_GLUfuncptr)glBegin);
    gluTessCallback(tessellator, GLU_TESS_VERTEX, (_GLUfuncptr)glVertex3dv);
    gluTessCallback(tessellator, GLU_TESS_END, (_GLUfuncptr)glEnd);
    gluTessCallback(tessellator, GLU_TESS_COMBINE, (_GLUfuncptr)combine);
    fill(BLACK);
    set_color(BLUE);
    gluBeginPolygon(tessellator);
    for (int i = 0; i < 4; i++) gluTessVertex(tessellator, bow_tie[i], bow_tie[i]);
    gluEndPolygon(tessellator);
    gluDeleteTess(tessellator);
    CHECK(pixel(2, SIDE / 2) == BLUE && pixel(SIDE - 2, SIDE / 2) == BLUE && !pixel(SIDE / 2, 2));

    GLubyte red[3][8] = {{0}};
    for (int i = 0; i < 6; i++) red[i / 2][i % 2 * 3] = 255;
    CHECK(!gluBuild2DMipmaps(GL_TEXTURE_2D, GL_RGB, 2, 3, GL_RGB, GL_UNSIGNED_BYTE, red));
    CHECK_EQUAL(gluBuild2DMipmaps(GL_TEXTURE_2D, GL_RGB, 2, 3, GL_RGB, 7, red), GLU_INVALID_ENUM);
    GLdouble matrix[16], identity[16] = {[0] = 1, [5] = 1, [10] = 1, [15] = 1}, x, y, z;
    const GLint view[] = {0, 0, SIDE, SIDE};
    GLUquadric *quadric = gluNewQuadric();
    glPushMatrix();
    gluPerspective(90, 1, 1, 9);
    gluLookAt(0, 0, 4, 0, 0, 0, 0, 1, 0);
    glGetDoublev(GL_MODELVIEW_MATRIX, matrix);
    glEnable(GL_TEXTURE_2D);
    set_color(WHITE);
    gluSphere(quadric, 1, 12, 12);
    glDisable(GL_TEXTURE_2D);
    glPopMatrix();
    gluDeleteQuadric(quadric);
    CHECK(center() == RED && pixel(2, SIDE / 2) == BLUE);
    CHECK(gluProject(2, 0, 0, matrix, identity, view, &x, &y, &z) && fabs(x - 24) < 1e-4);
    CHECK(gluUnProject(x, y, z, matrix, identity, view, &x, &y, &z) && fabs(x - 2) < 1e-4);
}
#endif

/* What WebGL lacks. */
static void check_emulations(void) {
    fill(RED | GREEN);
    glEnable(GL_COLOR_LOGIC_OP);
    glLogicOp(GL_XOR);
    fill(GREEN | BLUE);
    CHECK_EQUAL(center(), RED | BLUE);
    fill(GREEN | BLUE);
    glDisable(GL_COLOR_LOGIC_OP);
    CHECK_EQUAL(center(), RED | GREEN);

    GLuint query, samples = 0;
    glGenQueries(1, &query);
    glBeginQuery(GL_SAMPLES_PASSED, query);
    fill(RED);
    glRecti(0, 0, 1, 1);
    glEndQuery(GL_SAMPLES_PASSED);
    glGetQueryObjectuiv(query, GL_QUERY_RESULT, &samples);
    CHECK_EQUAL(samples, SIDE * SIDE * 5 / 4 * fmax(integer(GL_SAMPLES), 1));

    glDrawBuffer(GL_FRONT);
    glReadBuffer(GL_FRONT);
    fill(BLUE);
    CHECK_EQUAL(center(), BLUE);
    glDrawBuffer(GL_BACK);
    glReadBuffer(GL_BACK);
    CHECK_EQUAL(center(), RED);
}

static void frame(void) {
    static int frames;
    if (frames++ == 0) {
#ifdef WITH_GLU
        check_glu();
#endif
        check_emulations();
        CHECK((glLockArraysEXT = (void *)look_up("glLockArraysEXT")) && *gluErrorString(0) == 'm');
        fill(RED);
        glNewList(1, GL_COMPILE);
        ((__typeof__(glColor3f) *)look_up("glColor3f"))(0, 1, 0);
        glRecti(-1, -1, 1, 1);
        glEndList();
    } else {
        CHECK(strstr((const char *)glGetString(GL_VERSION), "fixedgl") && !glGetError());
        glCallList(1);
    }
}

int main(void) {
    run();
}
