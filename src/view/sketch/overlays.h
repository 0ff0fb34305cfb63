/* What is drawn in the world beside the surface and the balls. */
#ifndef VIEW_SKETCH_OVERLAYS_H
#define VIEW_SKETCH_OVERLAYS_H

#include "view/play/viewer.h"
#include "view/sketch/pen.h"

/* Trails, and those overlays that are on. */
void sketch_overlays(const pen *nib, const viewer *seen);

#endif
