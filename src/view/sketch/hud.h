/* The flat layer over the picture. */
#ifndef VIEW_SKETCH_HUD_H
#define VIEW_SKETCH_HUD_H

#include "view/play/viewer.h"
#include "view/sketch/canvas.h"

/* The scene's name and equation. */
void sketch_caption(canvas *sheet, const viewer *seen);

/* The figures and plots that are on. */
void sketch_instruments(canvas *sheet, const viewer *seen);

/* Writes an equation as it would be printed, with ², · and −. What does not fit is cut off. */
void typeset_equation(char *typeset, size_t size, const char *equation);

#endif
