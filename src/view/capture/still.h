/* One picture as a PNG. */
#ifndef VIEW_CAPTURE_STILL_H
#define VIEW_CAPTURE_STILL_H

#include "system/output.h"
#include "view/gl/renderer.h"

/* Draws the present state and writes it. The caller commits or abandons the file. */
bool still_write(renderer *artist, const viewer *seen, output *file, roller_error *error);

#endif
