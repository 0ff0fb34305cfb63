/* Where the drawn surface ends: at its own edges, and where the frame cuts it. */
#ifndef VIEW_SKETCH_RIM_H
#define VIEW_SKETCH_RIM_H

#include "view/sketch/pen.h"

/* Two points for each segment. */
typedef ARRAY_OF(v3) rim;

/* False if memory runs out. */
bool rim_trace(rim *edge, const roller_mesh *mesh, const framing *frame);

void sketch_rim(const pen *nib, const rim *edge);

#endif
