#include "view/capture/still.h"

#include "base/error.h"

#include <png.h>

bool still_write(renderer *artist, const viewer *seen, output *file, roller_error *error)
{
    const uint8_t *pixels = renderer_capture(artist, seen, error);
    if (!pixels) {
        return false;
    }
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)seen->width,
                       .height = (png_uint_32)seen->height,
                       .format = PNG_FORMAT_RGB};
    const bool written = png_image_write_to_stdio(&image, output_stream(file), 0, pixels, 0, NULL);
    return output_check(file, error) &&
           (written || fail_system(error, "cannot write the PNG: %s", image.message));
}
