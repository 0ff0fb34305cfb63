#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

void error_set(roller_error *error, roller_status status, const char *format, ...)
{
    if (error == NULL) {
        return;
    }
    roller_error made = {.status = status};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(made.message, sizeof made.message, format, arguments);
    va_end(arguments);
    *error = made;
}
