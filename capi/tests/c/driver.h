/* A way round the drop-in, to see what the driver was given. */
#ifndef DRIVER_H
#define DRIVER_H

#include <dlfcn.h>

/* One of the driver's own GL functions. libglvnd's GLES library has no stand-in, and serves any
 * context. */
static inline void *from_driver(const char *name) {
    return dlsym(dlopen("libGLESv2.so.2", RTLD_LAZY), name);
}

#endif
