/* How roller's own cost changes with the threads and with the number of balls. */
#ifndef ENGINES_SCALING_H
#define ENGINES_SCALING_H

void scaling_report(void);

#endif
