/* Writes a graph back as text, in one ASCII spelling that reads back the same and draws no note. */
#ifndef EQUATION_PRINT_H
#define EQUATION_PRINT_H

#include "equation/graph.h"
#include "equation/source.h"

void print_expression(text_buffer *out, const graph *nodes, node_id root);

/* Only the start of a long one. The graph remembers it if memory runs out. */
excerpt print_excerpt(graph *nodes, node_id root);

#endif
