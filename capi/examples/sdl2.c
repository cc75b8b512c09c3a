/* A fading cube in immediate mode, on a core context from SDL2.
 *
 *   cc sdl2.c $(pkg-config --cflags --libs fixedgl sdl2) -lm -o cube
 *   ./cube [FRAMES [PICTURE.bmp]]
 */
#include <SDL.h>
#include <fixedgl.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static GLuint make_cube(void) {
    GLuint list = glGenLists(1);
    glNewList(list, GL_COMPILE);
    for (int face = 0; face < 6; face++) {
        glPushMatrix();
        if (face < 4) glRotated(90 * face, 0, 1, 0);
        if (face >= 4) glRotated(face == 4 ? 90 : -90, 1, 0, 0);
        glBegin(GL_QUADS);
        glNormal3f(0, 0, 1);
        glVertex3f(-1, -1, 1);
        glVertex3f(1, -1, 1);
        glVertex3f(1, 1, 1);
        glVertex3f(-1, 1, 1);
        glEnd();
        glPopMatrix();
    }
    glEndList();
    return list;
}

static void draw(GLuint cube, int frame, int width, int height) {
    double aspect = (double)width / height;
    glViewport(0, 0, width, height);
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    glFrustum(-0.4 * aspect, 0.4 * aspect, -0.4, 0.4, 1, 10);
    glMatrixMode(GL_MODELVIEW);
    glLoadIdentity();
    glTranslatef(0, 0, -5);
    glRotated(30.0 + frame, 1, 1, 0);

    glClearColor(0, 0, 0.2f, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glColor3f(1, 0.5f, 0);
    fixedgl_set_alpha_scale(0.6f + 0.4f * cosf((float)frame / 30));
    glCallList(cube);
}

static int save_picture(const char *path, int width, int height) {
    SDL_Surface *picture =
        SDL_CreateRGBSurfaceWithFormat(0, width, height, 24, SDL_PIXELFORMAT_RGB24);
    if (!picture) return -1;
    for (int y = 0; y < height; y++) {
        char *row = (char *)picture->pixels + (height - 1 - y) * picture->pitch;
        glReadPixels(0, y, width, 1, GL_RGB, GL_UNSIGNED_BYTE, row);
    }
    int status = SDL_SaveBMP(picture, path);
    SDL_FreeSurface(picture);
    return status;
}

static int fail(const char *message) {
    fprintf(stderr, "%s\n", message);
    SDL_Quit();
    return EXIT_FAILURE;
}

int main(int argc, char **argv) {
    int frames = argc > 1 ? atoi(argv[1]) : SDL_MAX_SINT32;
    if (SDL_Init(SDL_INIT_VIDEO) != 0) return fail(SDL_GetError());
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_Window *window = SDL_CreateWindow("fixedgl", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                          480, 360, SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE);
    SDL_GLContext core = window ? SDL_GL_CreateContext(window) : NULL;
    if (!core) return fail(SDL_GetError());
    fixedgl_context *layer = fixedgl_create(SDL_GL_GetProcAddress, NULL);
    if (!layer) return fail(fixedgl_error_message());

    glEnable(GL_LIGHTING);
    glEnable(GL_LIGHT0);
    glEnable(GL_COLOR_MATERIAL);
    glEnable(GL_CULL_FACE);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    GLuint cube = make_cube();

    for (int frame = 0; frame < frames && !SDL_QuitRequested(); frame++) {
        int width, height;
        SDL_FlushEvents(SDL_WINDOWEVENT, SDL_LASTEVENT);
        SDL_GL_GetDrawableSize(window, &width, &height);
        draw(cube, frame, width, height);
        if (argc > 2 && frame == frames - 1 && save_picture(argv[2], width, height) != 0) {
            return fail(SDL_GetError());
        }
        fixedgl_end_frame();
        SDL_GL_SwapWindow(window);
        SDL_Delay(16);
    }

    GLenum error = glGetError();
    fixedgl_destroy(layer);
    SDL_GL_DeleteContext(core);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return error == GL_NO_ERROR ? EXIT_SUCCESS : EXIT_FAILURE;
}
