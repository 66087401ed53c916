#pragma once

#include "measure/loops/cs-dead-ends.h"
#include "measure/loops/cs-loop-nest.h"
#include "measure/symbols/cs-address-ranges.h"
#include "measure/symbols/cs-debug-info.h"

G_BEGIN_DECLS

/* A function's machine code, its loops, and what DWARF says of it. */
typedef struct
{
  CsCode *code;
  CsDeadEnds *dead_ends;
  CsFlowGraph *graph;
  CsLoopNest *nest;
  CsDebugInfo *debug_info;
  GArray *rows; /* of CsLineRow, by address */
  guint64 bias; /* what DWARF adds to an address */
} CsLoopedFunction;

/* The source location of a loop in the machine code. */
typedef struct
{
  guint depth;            /* of its function, among the functions inlined there */
  gconstpointer instance; /* of that CsDebugFunction */
  CsSourcePlace place;    /* its line is 0 if DWARF does not say */
  guint32 openmp_body;    /* the first line of its body, if it is one of GCC's OpenMP loops */
} CsLoopPlace;

/* @parent is the place of the loop around @loop, and empty if there is none. */
CsLoopPlace cs_loop_place_find (const CsLoopedFunction *function,
                                const CsLoop *loop,
                                const CsLoopPlace *parent);

G_END_DECLS
