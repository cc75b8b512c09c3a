/* X windows, and what a user would see in them. Include it after check.h. */
#ifndef WINDOW_H
#define WINDOW_H

#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <unistd.h>

static Display *display;

static inline Window open_window(const XVisualInfo *visual) {
    static _Atomic int opened;
    Window root = DefaultRootWindow(display);
    XSetWindowAttributes attributes = {
        .colormap = XCreateColormap(display, root, visual->visual, AllocNone)};
    Window window =
        XCreateWindow(display, root, SIDE * opened++, 0, SIDE, SIDE, 0, visual->depth, InputOutput,
                      visual->visual, CWColormap | CWBorderPixel, &attributes);
    XMapWindow(display, window);
    XSync(display, False);
    return window;
}

/* Whether the window comes to show `color`. It asks the X server, and makes no GL call. */
static inline int shows(Window window, int color) {
    for (int attempt = 0; attempt < 500; attempt++) {
        XImage *image = XGetImage(display, window, SIDE / 2, SIDE / 2, 1, 1, AllPlanes, ZPixmap);
        int shown = XGetPixel(image, 0, 0) & WHITE;
        XDestroyImage(image);
        if (shown == color) return 1;
        usleep(10000);
    }
    return 0;
}

#endif
