/* A legacy SDL program on Wayland. Its compositor fills a corner of an X screen, which is read. */
#include <GL/gl.h>
#include <SDL.h>

#include "check.h"
#include "window.h"

int main(void) {
    CHECK(display = XOpenDisplay(NULL));
    Window screen = DefaultRootWindow(display);
    CHECK(SDL_VideoInit("wayland") == 0);
    SDL_Window *window = SDL_CreateWindow("", 0, 0, 128, 128, SDL_WINDOW_OPENGL);
    SDL_GLContext context = SDL_GL_CreateContext(window);
    CHECK(context && strstr((const char *)glGetString(GL_VERSION), "fixedgl"));

    fill(RED);
    SDL_GL_SwapWindow(window);
    CHECK(shows(screen, RED));

    plain_texture(1, GREEN);
    fill_with_texture(1);
    SDL_GL_SwapWindow(window);
    CHECK(shows(screen, GREEN) && !glGetError());

    SDL_GL_DeleteContext(context);
    SDL_Quit();
}
