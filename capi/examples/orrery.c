/* Planets in OpenGL 1.1, GLU and GLUT. It knows nothing of fixedgl. Drag to turn the view.
 *
 *   cc orrery.c -lglut -lGLU -lGL -lm -o orrery
 *   emcc orrery.c @target/emscripten/flags -O2 -o orrery.html
 */
#include <GL/glut.h>
#include <math.h>
#include <stdlib.h>

static const struct planet {
    GLfloat distance, radius, color[3];
    int has_ring;
} planets[] = {
    {2.2f, 0.25f, {0.8f, 0.7f, 0.6f}, 0},
    {3.4f, 0.45f, {0.3f, 0.6f, 1.0f}, 0},
    {4.8f, 0.35f, {1.0f, 0.45f, 0.3f}, 0},
    {7.0f, 0.7f, {1.0f, 0.85f, 0.55f}, 1},
};

static GLuint ball, ring, orbit, stars;
static int yaw, pitch = 25, last_x, last_y;

static float random_unit(void) {
    return (float)rand() / (float)RAND_MAX;
}

static void make_lists(void) {
    GLUquadric *quadric = gluNewQuadric();
    gluQuadricTexture(quadric, GL_TRUE);
    glNewList(ball = glGenLists(1), GL_COMPILE);
    gluSphere(quadric, 1, 32, 16);
    glEndList();
    glNewList(ring = glGenLists(1), GL_COMPILE);
    gluDisk(quadric, 1.4, 2.1, 48, 1);
    glEndList();
    gluQuadricDrawStyle(quadric, GLU_SILHOUETTE);
    glNewList(orbit = glGenLists(1), GL_COMPILE);
    gluDisk(quadric, 0, 1, 96, 1);
    glEndList();
    gluDeleteQuadric(quadric);

    glNewList(stars = glGenLists(1), GL_COMPILE);
    glBegin(GL_POINTS);
    for (int i = 0; i < 1500; i++) {
        float z = 2 * random_unit() - 1, turn = 6.2832f * random_unit(), shine = random_unit();
        glColor3f(shine, shine, shine);
        glVertex3f(40 * sqrtf(1 - z * z) * cosf(turn), 40 * sqrtf(1 - z * z) * sinf(turn), 40 * z);
    }
    glEnd();
    glEndList();
}

static void make_bands(void) {
    GLubyte bands[24][4];
    for (int i = 0; i < 24 * 4; i++) bands[i / 4][i % 4] = 150 + i / 4 * 37 % 80 + rand() % 25;
    gluBuild2DMipmaps(GL_TEXTURE_2D, GL_LUMINANCE, 4, 24, GL_LUMINANCE, GL_UNSIGNED_BYTE, bands);
}

static void draw_planet(const struct planet *planet, float seconds) {
    glPushMatrix();
    glScalef(planet->distance, planet->distance, 1);
    glColor3f(0.25f, 0.3f, 0.4f);
    glCallList(orbit);
    glPopMatrix();

    glPushAttrib(GL_ENABLE_BIT);
    glPushMatrix();
    glRotatef((seconds + 9) * 150 / powf(planet->distance, 1.5f), 0, 0, 1);
    glTranslatef(planet->distance, 0, 0);
    glRotatef(20, 0, 1, 0);
    glScalef(planet->radius, planet->radius, planet->radius);
    glColor3fv(planet->color);
    if (planet->has_ring) glCallList(ring);
    glEnable(GL_LIGHTING);
    glEnable(GL_TEXTURE_2D);
    glCallList(ball);
    glPopMatrix();
    glPopAttrib();
}

static void display(void) {
    const int width = glutGet(GLUT_WINDOW_WIDTH), height = glutGet(GLUT_WINDOW_HEIGHT);
    glViewport(0, 0, width, height);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    gluPerspective(45, (double)width / height, 1, 100);
    glMatrixMode(GL_MODELVIEW);
    glLoadIdentity();
    glTranslatef(0, 0, -16);
    glRotatef(pitch - 90, 1, 0, 0);
    glRotatef(yaw, 0, 0, 1);
    glLightfv(GL_LIGHT0, GL_POSITION, (GLfloat[]){0, 0, 0, 1});

    glCallList(stars);
    glColor3f(1, 0.8f, 0.3f);
    glutSolidSphere(1.1, 32, 16);
    for (size_t i = 0; i < sizeof planets / sizeof *planets; i++) {
        draw_planet(&planets[i], glutGet(GLUT_ELAPSED_TIME) / 1000.0f);
    }
    glutSwapBuffers();
    glutPostRedisplay();
}

static void press(int button, int state, int x, int y) {
    (void)button, (void)state;
    last_x = x, last_y = y;
}

static void drag(int x, int y) {
    yaw += x - last_x, pitch += y - last_y;
    last_x = x, last_y = y;
}

int main(int argc, char **argv) {
    glutInit(&argc, argv);
    glutInitDisplayMode(GLUT_DOUBLE | GLUT_DEPTH | GLUT_MULTISAMPLE);
    glutInitWindowSize(720, 480);
    glutCreateWindow("Orrery");
    make_lists();
    make_bands();
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_LIGHT0);
    glEnable(GL_COLOR_MATERIAL);
    glEnable(GL_NORMALIZE);
    glutDisplayFunc(display);
    glutMouseFunc(press);
    glutMotionFunc(drag);
    glutMainLoop();
}
