/* fixedgl: OpenGL 2.1, with its fixed function, on a GL 3.3 core or GLES 3.0 context.
 *
 * Include this in place of <GL/gl.h>. If that came first, only the fixedgl_ functions are added. */
#ifndef FIXEDGL_H
#define FIXEDGL_H

#if !defined(__gl_h_) && !defined(__GL_H__)
#include "fixedgl_gl.h"
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef struct fixedgl_context fixedgl_context;

/* Finds one of the driver's functions, as SDL_GL_GetProcAddress does. */
typedef void *(*fixedgl_loader)(const char *name);

/* Attaches to the GL context that is current, and directs this thread's gl calls to the result.
 * `share` is NULL, or a context whose GL context shares objects with this one.
 * Returns NULL on failure; fixedgl_error_message then says why. */
fixedgl_context *fixedgl_create(fixedgl_loader loader, fixedgl_context *share);

/* Why this thread's last fixedgl_create failed, or "". Valid until its next fixedgl_create. */
const char *fixedgl_error_message(void);

/* Directs this thread's gl calls to `context`, or nowhere if it is NULL. It first draws what the
 * previous one has recorded, so call it before you switch the GL context underneath.
 * A context may be current in one thread at a time. */
void fixedgl_make_current(fixedgl_context *context);

/* Frees `context`. If it is current in this thread, its GL context must be too, and its GL objects
 * are deleted. Otherwise no GL call is made, which suits a GL context that is lost or gone. */
void fixedgl_destroy(fixedgl_context *context);

/* Draws what is recorded. Call it before each swap. */
void fixedgl_end_frame(void);

/* Draws what is recorded and lends the GL context to `other`, which may leave any state behind.
 * It must take its GL functions from the loader: fixedgl's own do nothing meanwhile, and no
 * layer can be created or made current, nor the lent one destroyed. */
void fixedgl_hand_over(void (*other)(void *data), void *data);

/* One of fixedgl's gl functions, or NULL. For programs that look their extensions up by name. */
void *fixedgl_get_proc_address(const char *name);

typedef enum fixedgl_fade_method {
    FIXEDGL_FADE_NONE = -1, /* Only from fixedgl_fade_method_used. */
    FIXEDGL_FADE_AUTO,
    FIXEDGL_FADE_TEXTURE, /* Sample an alpha ramp on a free texture stage. */
    FIXEDGL_FADE_VERTEX,  /* Rewrite the vertices' alpha. */
    FIXEDGL_FADE_UNIFORM  /* Multiply in the shader. */
} fixedgl_fade_method;

/* Multiplies the alpha of all that follows, after texturing and before the alpha test. */
void fixedgl_set_alpha_scale(float alpha);

/* The same for all four channels. Each factor is clamped to 0..1. */
void fixedgl_set_color_scale(float red, float green, float blue, float alpha);

/* Chooses how the alpha scale is applied. All methods give the same picture. */
void fixedgl_set_fade_method(fixedgl_fade_method method);

/* How the last thing drawn was faded. */
fixedgl_fade_method fixedgl_fade_method_used(void);

#ifdef __cplusplus
}
#endif

#endif
