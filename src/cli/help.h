/* --help and the manual page, both made from the tables of commands and options. */
#ifndef CLI_HELP_H
#define CLI_HELP_H

#include "cli/commands.h"

/* For the window, which is the program's name alone, this covers every command. */
bool help_write(const command *about, FILE *stream, roller_error *error);

/* In roff, with the man macros. */
bool help_write_manual(FILE *stream, roller_error *error);

#endif
