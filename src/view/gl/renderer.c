#include "view/gl/renderer.h"

#include "base/error.h"
#include "surface/surface.h"
#include "view/gl/balls.h"
#include "view/gl/target.h"
#include "view/gl/terrain.h"
#include "view/sketch/axes.h"
#include "view/sketch/hud.h"
#include "view/sketch/outline.h"
#include "view/sketch/overlays.h"
#include "view/sketch/panels.h"

#include <string.h>

/* What a window drawn in software can afford. */
enum { MOST_TRIANGLES_OUTLINED = 300000, MOST_SHADOWS = 2000 };
/* Multisampling a larger picture would take gigabytes. */
enum { MOST_SMOOTHED_PIXELS = 4096 * 4096 };

/* The canvas holds these one after the other. */
typedef enum layer {
    LAYER_BEHIND,
    LAYER_EDGES,
    LAYER_WORLD,
    LAYER_ANNOTATIONS,
    LAYER_FLAT,
    LAYER_COUNT
} layer;

struct renderer {
    bool software;
    int32_t best_samples;
    target smooth, plain;
    ARRAY_OF(uint8_t) pixels;

    GLuint sky, ink; /* programs */
    GLuint uniform_buffer, canvas_buffer, canvas_layout, glyphs;
    canvas sheet;
    GLint layer_starts[LAYER_COUNT + 1];

    uint32_t revision; /* of the game, when these two were made */
    terrain ground;
    outline rim;

    outline silhouette;
    ball_batch balls;
};

static void choose_quality(renderer *artist)
{
    const char *name = (const char *)glGetString(GL_RENDERER);
    artist->software = strstr(name, "llvmpipe") || strstr(name, "softpipe") || strstr(name, "SWR");
    GLint most = 0;
    glGetIntegerv(GL_MAX_SAMPLES, &most);
    artist->best_samples = most < 8 ? most : 8;
}

static void create_canvas(renderer *artist)
{
    const size_t stride = sizeof(canvas_vertex);
    glGenVertexArrays(1, &artist->canvas_layout);
    glGenBuffers(1, &artist->canvas_buffer);
    glBindVertexArray(artist->canvas_layout);
    glBindBuffer(GL_ARRAY_BUFFER, artist->canvas_buffer);
    attribute_enable(0, 3, GL_FLOAT, stride, offsetof(canvas_vertex, place));
    attribute_enable(1, 2, GL_FLOAT, stride, offsetof(canvas_vertex, local));
    attribute_enable(2, 3, GL_FLOAT, stride, offsetof(canvas_vertex, shape));
    attribute_enable(3, 4, GL_UNSIGNED_BYTE, stride, offsetof(canvas_vertex, rgba));
    artist->glyphs = texture_create(UNIT_GLYPHS, GL_R8, ATLAS_SIDE, ATLAS_SIDE, NULL);
}

renderer *renderer_create(roller_error *error)
{
    renderer *artist = calloc(1, sizeof *artist);
    if (!artist) {
        (void)fail_memory(error);
        return NULL;
    }
    choose_quality(artist);
    create_canvas(artist);
    glGenBuffers(1, &artist->uniform_buffer);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, artist->uniform_buffer);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glDepthFunc(GL_LEQUAL);
    artist->sky = program_create("sky", "SOLID", error);
    artist->ink = program_create("canvas", "SOLID", error);
    artist->sheet.letters = font_create(error);
    if (!artist->sky || !artist->ink || !artist->sheet.letters ||
        !terrain_create(&artist->ground, error) || !ball_batch_create(&artist->balls, error) ||
        !opengl_check(error)) {
        renderer_destroy(artist);
        return NULL;
    }
    return artist;
}

void renderer_destroy(renderer *unwanted)
{
    if (!unwanted) {
        return;
    }
    terrain_free(&unwanted->ground);
    ball_batch_free(&unwanted->balls);
    target_free(&unwanted->smooth);
    target_free(&unwanted->plain);
    glDeleteProgram(unwanted->sky);
    glDeleteProgram(unwanted->ink);
    glDeleteBuffers(1, &unwanted->uniform_buffer);
    glDeleteBuffers(1, &unwanted->canvas_buffer);
    glDeleteVertexArrays(1, &unwanted->canvas_layout);
    glDeleteTextures(1, &unwanted->glyphs);
    font_destroy(unwanted->sheet.letters);
    array_free(&unwanted->sheet.vertices);
    array_free(&unwanted->rim);
    array_free(&unwanted->silhouette);
    array_free(&unwanted->pixels);
    free(unwanted);
}

/* `state` is NULL outside the window. */
static void sketch(renderer *artist, const viewer *seen, const app *state)
{
    canvas *sheet = &artist->sheet;
    font_tidy(sheet->letters);
    canvas_clear(sheet, seen->width, seen->height, viewer_scale(seen));
    const pen nib = {sheet, viewer_lens(seen), false};
    sketch_axes(&nib, &seen->play.now.frame);
    artist->layer_starts[LAYER_EDGES] = sheet->vertices.count;
    sketch_surface_grid(&nib, &seen->play.now.frame, &seen->view);
    sketch_silhouette(&nib, &artist->silhouette, &seen->play.now.frame);
    sketch_rim(&nib, &artist->rim);
    artist->layer_starts[LAYER_WORLD] = sheet->vertices.count;
    sketch_overlays(&nib, seen);
    artist->layer_starts[LAYER_ANNOTATIONS] = sheet->vertices.count;
    sketch_annotations(&nib, seen);
    artist->layer_starts[LAYER_FLAT] = sheet->vertices.count;
    if (!state || !state->editing) {
        sketch_caption(sheet, seen);
    }
    sketch_instruments(sheet, seen);
    if (state) {
        sketch_panels(sheet, state);
    }
    artist->layer_starts[LAYER_COUNT] = sheet->vertices.count;
}

static bool load_canvas(renderer *artist, roller_error *error)
{
    const canvas *sheet = &artist->sheet;
    int32_t rows = 0;
    const uint8_t *atlas = font_take_atlas(sheet->letters, &rows);
    if (rows > 0) {
        glActiveTexture(GL_TEXTURE0 + UNIT_GLYPHS);
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, ATLAS_SIDE, rows, GL_RED, GL_UNSIGNED_BYTE, atlas);
    }
    glBindBuffer(GL_ARRAY_BUFFER, artist->canvas_buffer);
    glBufferData(GL_ARRAY_BUFFER, sheet->vertices.count * (GLsizeiptr)sizeof(canvas_vertex),
                 sheet->vertices.items, GL_STREAM_DRAW);
    return !sheet->out_of_memory || fail_memory(error);
}

/* Hands OpenGL all that the picture needs. */
static bool load(renderer *artist, const viewer *seen, const app *state, bool multisampled,
                 roller_error *error)
{
    const level *now = &seen->play.now;
    if (artist->revision != seen->play.revision) {
        if (!outline_find_rim(&artist->rim, now->live.surface->mesh, &now->frame)) {
            return fail_memory(error);
        }
        if (!terrain_load(&artist->ground, now, error)) {
            return false;
        }
        artist->revision = seen->play.revision;
    }
    /* With no multisampling, a smooth line is drawn over the silhouette, if that is quick. */
    const roller_mesh *mesh = now->live.surface->mesh;
    artist->silhouette.count = 0;
    if (!multisampled && mesh->triangle_count <= MOST_TRIANGLES_OUTLINED &&
        !outline_find_silhouette(&artist->silhouette, mesh, &now->frame, viewer_lens(seen).eye)) {
        return fail_memory(error);
    }
    uniforms values;
    uniforms_fill(&values, seen);
    glBufferData(GL_UNIFORM_BUFFER, sizeof values, &values, GL_STREAM_DRAW);
    sketch(artist, seen, state);
    return load_canvas(artist, error) &&
           ball_batch_load(&artist->balls, &seen->play, &values, error);
}

static void draw_layer(const renderer *artist, layer which)
{
    const GLint start = artist->layer_starts[which];
    glUseProgram(artist->ink);
    glBindVertexArray(artist->canvas_layout);
    glDepthMask(GL_FALSE);
    glDrawArrays(GL_TRIANGLES, start, artist->layer_starts[which + 1] - start);
    glDepthMask(GL_TRUE);
}

static void draw_world(const renderer *artist, const viewer *seen)
{
    glViewport(0, 0, seen->width, seen->height);
    glClear(GL_DEPTH_BUFFER_BIT);
    glDisable(GL_BLEND);
    glUseProgram(artist->sky);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glEnable(GL_BLEND);
    draw_layer(artist, LAYER_BEHIND);

    glEnable(GL_DEPTH_TEST);
    terrain_draw_solid(&artist->ground, seen);
    terrain_draw_glass(&artist->ground, seen);
    draw_layer(artist, LAYER_EDGES);
    ball_batch_draw(&artist->balls);
    draw_layer(artist, LAYER_WORLD);
    terrain_draw_faded(&artist->ground, seen);
    ball_batch_show_through(&artist->balls);
    draw_layer(artist, LAYER_ANNOTATIONS);
    glDisable(GL_DEPTH_TEST);
}

static bool draw(renderer *artist, const viewer *seen, const app *state, GLuint framebuffer,
                 int32_t samples, roller_error *error)
{
    const int32_t width = seen->width;
    const int32_t height = seen->height;
    if (!load(artist, seen, state, samples > 0, error)) {
        return false;
    }
    const bool thrifty = state && samples == 0 && artist->balls.instances.count > MOST_SHADOWS;
    ball_batch_cast_shadows(&artist->balls, thrifty ? 1 : artist->balls.instances.count);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    if (samples > 0 && !target_bind(&artist->smooth, width, height, samples, error)) {
        return false;
    }
    draw_world(artist, seen);
    if (samples > 0) {
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
        glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT,
                          GL_NEAREST);
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    }
    draw_layer(artist, LAYER_FLAT);
    return opengl_check(error);
}

bool renderer_present(renderer *artist, const app *state, roller_error *error)
{
    /* In software, multisampling would cost most of the frame rate, so it is kept for a still
     * picture. */
    const bool still = state->paused && !state->gliding && !state->mouse.down && !state->editing &&
                       !state->shop.running;
    const int32_t samples = !artist->software || still ? artist->best_samples : 0;
    return draw(artist, state->seen, state, 0, samples, error);
}

const uint8_t *renderer_capture(renderer *artist, const viewer *seen, roller_error *error)
{
    const bool huge = (int64_t)seen->width * seen->height > MOST_SMOOTHED_PIXELS;
    const size_t row = 3 * (size_t)seen->width;
    if (!target_bind(&artist->plain, seen->width, seen->height, 0, error) ||
        !draw(artist, seen, NULL, artist->plain.framebuffer, huge ? 0 : artist->best_samples,
              error)) {
        return NULL;
    }
    if (!array_reserve(&artist->pixels, (int64_t)row * seen->height)) {
        (void)fail_memory(error);
        return NULL;
    }
    /* OpenGL counts rows from the bottom. */
    uint8_t *pixels = artist->pixels.items;
    glReadPixels(0, 0, seen->width, seen->height, GL_RGB, GL_UNSIGNED_BYTE, pixels);
    for (size_t top = 0, bottom = (size_t)seen->height - 1; top < bottom; top++, bottom--) {
        for (size_t i = 0; i < row; i++) {
            const uint8_t upper = pixels[top * row + i];
            pixels[top * row + i] = pixels[bottom * row + i];
            pixels[bottom * row + i] = upper;
        }
    }
    return opengl_check(error) ? pixels : NULL;
}
