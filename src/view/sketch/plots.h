/* Running plots of the last ten seconds, each on a card. */
#ifndef VIEW_SKETCH_PLOTS_H
#define VIEW_SKETCH_PLOTS_H

#include "view/sketch/theme.h"

enum { PLOT_WIDTH = 340, PLOT_HEIGHT = 170 };

/* The steered ball's three energies, stacked, so that their sum is the top edge. */
void sketch_energy_plot(canvas *sheet, rect card, const game *play);

/* The time and the triangles tested for a cast, on logarithmic scales. */
void sketch_cost_plot(canvas *sheet, rect card, const game *play);

#endif
