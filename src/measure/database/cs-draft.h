#pragma once

#include "model/cs-tree-builder.h"

G_BEGIN_DECLS

/* In a trace, the root stands for no activity. */
#define CS_DRAFT_ROOT ((CsNode) 0)

#define CS_DRAFT_NO_TEAM (-1)
#define CS_DRAFT_NESTED_TEAM G_MAXINT32

/* Numbered as in meta.db. */
typedef enum
{
  CS_ENTRY_PARTIAL,
  CS_ENTRY_PROGRAM,
  CS_ENTRY_THREAD,
} CsEntry;

/* One context of the chain that an address stands for: a function, an inlined function, a loop or a
 * line. The last two have only a file and a line. An unknown string is empty, and a number 0. */
typedef struct
{
  CsKind kind;
  const char *name;
  const char *module;
  guint64 address;
  const char *file;
  guint32 line;
} CsDraftStep;

/* Whole numbers, so that no order of merging changes a sum. */
typedef struct
{
  CsNode context;
  guint32 metric;
  guint64 amount;
} CsDraftCost;

typedef struct
{
  gint64 time; /* in nanoseconds since 1970 */
  CsNode context;
} CsDraftMoment;

typedef struct
{
  CsStringId host;
  gint64 rank; /* negative for none */
  gint64 process_start;
  guint32 process;
  guint32 number;
  CsStringId program;
  CsStringId name;      /* as pthread_setname_np() set it; empty if it is the program's */
  gint32 openmp_number; /* in its outermost team, or CS_DRAFT_NESTED_TEAM or CS_DRAFT_NO_TEAM */
  gboolean is_helper;   /* a library's, such as MPI's for making progress */
  gint64 start;         /* in nanoseconds since 1970 */
  gint64 end;
  guint32 sampled_metrics; /* a bit for each in which a stack was taken */
  GArray *costs;           /* of CsDraftCost */
  GArray *trace;           /* of CsDraftMoment */
} CsDraftThread;

/* A database in the making: some threads, and the call tree that they share. Any two can be
 * merged, in any order. */
typedef struct
{
  CsSymbols *symbols;
  GArray *addresses;       /* of each procedure */
  CsTreeBuilder *contexts; /* an entry has its CsEntry as its procedure, and a line has none */
  GPtrArray *threads;      /* of CsDraftThread */
} CsDraft;

CsDraft *cs_draft_new (void);
void cs_draft_free (CsDraft *self);

static inline const CsContext *
cs_draft_get_context (const CsDraft *self, CsNode id)
{
  return cs_tree_builder_get (self->contexts, id);
}

/* Each of these gives the context that is there already, if there is one. */
CsNode cs_draft_add_entry (CsDraft *self, CsEntry entry);
CsNode cs_draft_add_step (CsDraft *self, CsNode parent, const CsDraftStep *step);

CsDraftThread *cs_draft_add_thread (CsDraft *self, const char *host);
guint64 cs_draft_thread_add_up (const CsDraftThread *thread, guint metric);

/* Moves each thread's costs and trace under a frame for its program, right below the entries. */
void cs_draft_divide_by_program (CsDraft *self);

/* Moves the threads of @other here. */
void cs_draft_merge (CsDraft *self, CsDraft *other);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsDraft, cs_draft_free)

G_END_DECLS
