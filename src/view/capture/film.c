#include "view/capture/film.h"

#include "base/error.h"
#include "view/capture/palette.h"

#include <cgif.h>

#include <stdlib.h>

struct film {
    output *file;
    int32_t width, height;
    CGIF *encoder; /* NULL before the first frame */
    palette paints;
    uint8_t indices[];
};

film *film_open(output *file, int32_t width, int32_t height, roller_error *error)
{
    film *reel = calloc(1, sizeof *reel + (size_t)width * (size_t)height);
    if (!reel) {
        (void)fail_memory(error);
        return NULL;
    }
    reel->file = file;
    reel->width = width;
    reel->height = height;
    return reel;
}

void film_sample(film *reel, const uint8_t *pixels)
{
    palette_sample(&reel->paints, pixels, (size_t)reel->width * (size_t)reel->height);
}

static int write_bytes(void *stream, const uint8_t *bytes, size_t count)
{
    return fwrite(bytes, 1, count, stream) == count ? 0 : -1;
}

static bool check(const output *file, bool encoded, roller_error *error)
{
    return output_check(file, error) && (encoded || fail_system(error, "cannot encode the GIF"));
}

bool film_add(film *reel, const uint8_t *pixels, roller_error *error)
{
    if (!reel->encoder) {
        film_sample(reel, pixels);
        palette_choose(&reel->paints);
        reel->encoder = cgif_newgif(&(CGIF_Config){.pGlobalPalette = reel->paints.colours[0],
                                                   .numGlobalPaletteEntries = PALETTE_COLOURS,
                                                   .attrFlags = CGIF_ATTR_IS_ANIMATED,
                                                   .width = (uint16_t)reel->width,
                                                   .height = (uint16_t)reel->height,
                                                   .pWriteFn = write_bytes,
                                                   .pContext = output_stream(reel->file)});
    }
    palette_apply(&reel->paints, pixels, reel->width, reel->height, reel->indices);
    CGIF_FrameConfig frame = {.pImageData = reel->indices,
                              .genFlags =
                                  CGIF_FRAME_GEN_USE_TRANSPARENCY | CGIF_FRAME_GEN_USE_DIFF_WINDOW,
                              .delay = 100 / FILM_FRAMES_A_SECOND};
    return check(reel->file, reel->encoder && cgif_addframe(reel->encoder, &frame) == CGIF_OK,
                 error);
}

bool film_close(film *reel, roller_error *error)
{
    const bool closed =
        !reel || !reel->encoder || check(reel->file, cgif_close(reel->encoder) == CGIF_OK, error);
    free(reel);
    return closed;
}
