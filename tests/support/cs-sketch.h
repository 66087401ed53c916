#pragma once

#include "model/cs-scope.h"
#include "model/cs-thread-list.h"

G_BEGIN_DECLS

/* A small profile as a measurement would store it, described in text:
 *
 *   metric CPUTIME (sec)
 *   metric cycles
 *   thread node=7 rank=0 thread=0
 *   thread node=7 rank=0 context=1 stream=2
 *   1 entry main
 *     2 function main main.c:10
 *       3 line main.c:12 = 1 2 / 10 20
 *         4 inlined 'f(int, int)' f.h:3 in=/lib/libf.so = 5
 *
 * A context is its id, kind, name, place and module, and after "=" its own cost on each thread,
 * with "/" between metrics. Costs left out are zero. Words are quoted as in a shell.
 *
 * - Loops and lines have no name. An instruction's name is its offset, and a function named "?"
 *   has no record. An entry is "main", "thread", "unknown" or of some other kind.
 * - The module is /bin/app unless given; "in=" alone is none.
 * - Without such lines, there is one metric, "CPUTIME (sec)", and one thread, "thread=0". */
typedef struct
{
  GPtrArray *metrics;
  GArray *threads;  /* of CsThread, in the order of the text */
  GArray *contexts; /* of CsSketchContext in pre-order; the first is the root */
  GArray *costs;
  GStringChunk *texts;
} CsSketch;

typedef struct
{
  guint parent; /* a position among the contexts */
  guint32 id;
  CsKind kind;
  const char *name;
  const char *module;
  const char *file;
  guint32 line;
} CsSketchContext;

/* The scopes of version 4. */
typedef enum
{
  CS_SKETCH_POINT,     /* the context's own cost */
  CS_SKETCH_FUNCTION,  /* with its loops and lines */
  CS_SKETCH_LEX_AWARE, /* the same, but a loop leaves out the loops inside it */
  CS_SKETCH_EXECUTION, /* with all that is below it */
  CS_SKETCH_N_SCOPES,
} CsSketchScope;

#define CS_SKETCH_ALL_THREADS G_MAXUINT

CsSketch *cs_sketch_parse (const char *text);
void cs_sketch_free (CsSketch *self);

const CsSketchContext *cs_sketch_get_context (const CsSketch *self, guint position);

double cs_sketch_get_cost (const CsSketch *self,
                           guint position,
                           CsSketchScope scope,
                           guint metric,
                           guint thread);

/* The text of a profile in which the functions f0 to f3 call one another and themselves. It has
 * two metrics and threads in order. Costs are whole numbers, so that sums are exact. */
char *cs_sketch_generate (guint32 seed);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsSketch, cs_sketch_free)

G_END_DECLS
