/* Reading the command line. */
#ifndef CLI_ARGUMENTS_H
#define CLI_ARGUMENTS_H

#include "cli/commands.h"

typedef enum wish { WISH_RUN, WISH_HELP, WISH_VERSION, WISH_MANUAL } wish;

typedef struct arguments {
    wish wish;
    const command *command;
    invocation call; /* filled in only for WISH_RUN */
} arguments;

/* `words` leaves out the program's name. Call `arguments_free` whatever the result. */
bool arguments_read(arguments *read, const char *const *words, int32_t count, roller_error *error);
void arguments_free(arguments *unwanted);

#endif
