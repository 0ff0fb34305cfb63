/* The built-in names: functions and constants. Letter case does not matter in them. */
#ifndef EQUATION_VOCABULARY_H
#define EQUATION_VOCABULARY_H

#include "equation/graph.h"

/* What the spelling of a name shows of where it came from. A few names mean different things. */
typedef enum dialect {
    DIALECT_PLAIN = 1,
    DIALECT_NUMPY = 2,  /* np.sin */
    DIALECT_CODE = 4,   /* math.sin, Math.sin, std::sin, sinf */
    DIALECT_WOLFRAM = 8 /* Sin[ */
} dialect;

enum { MAX_ARGUMENTS = 3, ANY_NUMBER = INT32_MAX };

typedef struct call {
    graph *nodes;
    operation op;
    node_id arguments[MAX_ARGUMENTS];
    int32_t count;
} call;

typedef struct builtin {
    const char *names;   /* with spaces between them */
    int32_t least, most; /* arguments: none for a constant; ANY_NUMBER applies `op` in turn */
    node_id (*build)(const call *made);
    operation op;
    const char *inverse; /* the name of what a power of -1 means, or NULL */
    double value;        /* of a constant */
    uint8_t dialects;    /* the set that it belongs to, or 0 for all */
    const char *note;    /* where tools disagree: why it is read this way */
} builtin;

/* The longest built-in name at the start of `text`, and its length. NULL and 0 if there is none. */
const builtin *vocabulary_find(const char *text, dialect spoken, int32_t *length);

/* The entry at `index`, from 0, or NULL after the last. */
const builtin *vocabulary_at(int32_t index);

node_id vocabulary_radians(graph *nodes, node_id degrees);
node_id vocabulary_root(graph *nodes, node_id radicand, node_id degree);
node_id vocabulary_logarithm(graph *nodes, node_id of, node_id base);
node_id vocabulary_factorial(graph *nodes, node_id n);

#endif
