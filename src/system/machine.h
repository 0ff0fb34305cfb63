/* The clock, the cores and Ctrl-C. */
#ifndef SYSTEM_MACHINE_H
#define SYSTEM_MACHINE_H

#include <roller/world.h>

/* Seconds on a clock that never jumps. */
double machine_seconds(void);

/* Sets up `def` to step on that many threads; 0 means all cores. */
void machine_use_threads(roller_world_def *def, int32_t threads);

/* After `machine_catch_interrupts`, Ctrl-C and SIGTERM only make `machine_interrupted` true. */
void machine_catch_interrupts(void);
bool machine_interrupted(void);

#endif
