/* An animated GIF, written a frame at a time. */
#ifndef VIEW_CAPTURE_FILM_H
#define VIEW_CAPTURE_FILM_H

#include "system/output.h"

enum { FILM_FRAMES_A_SECOND = 25 };

typedef struct film film;

/* The caller commits or abandons the file, after `film_close`. */
film *film_open(output *file, int32_t width, int32_t height, roller_error *error);

/* Pixels are red, green and blue, from the top left. All frames share one palette, which is chosen
 * for the pictures that were sampled before the first frame, and that frame. */
void film_sample(film *reel, const uint8_t *pixels);
bool film_add(film *reel, const uint8_t *pixels, roller_error *error);

/* Writes the last frames and frees the film. Accepts NULL. */
bool film_close(film *reel, roller_error *error);

#endif
