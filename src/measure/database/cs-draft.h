#pragma once

#include "model/cs-tree-builder.h"

G_BEGIN_DECLS

/* In a trace, the root stands for no activity. */
#define CS_DRAFT_ROOT ((CsNode) 0)

/* The entries, numbered as in meta.db. */
typedef enum
{
  CS_ENTRY_PARTIAL,
  CS_ENTRY_PROGRAM,
  CS_ENTRY_THREAD,
} CsEntry;

/* One context in the chain that an address stands for. An unknown string is empty or NULL, and an
 * unknown number is 0. A loop or a line has no name and no module. An instruction has only a module
 * and an address. Loops on one line stay separate if their addresses differ. An entry has its
 * CsEntry as its address. */
typedef struct
{
  CsKind kind;
  const char *name;
  const char *module;
  guint64 address;
  const char *file;
  guint32 line;
} CsDraftStep;

/* Which columns a metric has. Numbered as in hpcrun's files. */
typedef enum
{
  CS_COLUMNS_HIDDEN,
  CS_COLUMNS_BOTH,
  CS_COLUMNS_INCLUSIVE,
  CS_COLUMNS_EXCLUSIVE,
  CS_COLUMNS_NONE,
} CsDraftColumns;

typedef struct
{
  const char *name;
  const char *description;
  const char *formula; /* over other metrics, each as {NAME}; empty for a metric with values */
  const char *format;  /* for printf(), or empty */
  CsDraftColumns columns;
  gboolean has_percent;
  double amount_per_unit; /* unless it is 1, amounts are whole numbers */
} CsDraftMetric;

/* The call tree and the metrics of an unfinished database. Contexts, steps and metrics are numbered
 * in the order in which they are first added. */
typedef struct _CsDraft CsDraft;

/* A compiler may split and clone a function. With @merges_clones, a function's address is not part
 * of its identity, and the highest one is kept. */
CsDraft *cs_draft_new (gboolean merges_clones);
void cs_draft_free (CsDraft *self);

/* Each of these returns an existing equal item if there is one. A metric is identified by its name,
 * and by whether it has a formula. */
CsNode cs_draft_add_entry (CsDraft *self, CsEntry entry);
CsNode cs_draft_add_step (CsDraft *self, CsNode parent, const CsDraftStep *step);
guint cs_draft_add_metric (CsDraft *self, const CsDraftMetric *metric);

/* Adds each of an array of CsDraftStep below the one before, and returns the last. */
CsNode cs_draft_add_steps (CsDraft *self, CsNode parent, const GArray *steps);

guint cs_draft_get_n_contexts (const CsDraft *self);

/* The context @id, whose procedure is the number of its step. */
const CsContext *cs_draft_get_context (const CsDraft *self, CsNode id);

/* The steps' strings are UTF-8 and never NULL, and equal strings have the same address. */
guint cs_draft_get_n_steps (const CsDraft *self);
const CsDraftStep *cs_draft_get_step (const CsDraft *self, guint number);
guint cs_draft_get_n_metrics (const CsDraft *self);
const CsDraftMetric *cs_draft_get_metric (const CsDraft *self, guint number);

/* The whole draft as a floating message. */
GVariant *cs_draft_pack (const CsDraft *self);

/* Adds another draft. Appends to two arrays of guint32 the numbers that its contexts and metrics
 * have here. */
void cs_draft_merge (CsDraft *self, GVariant *packed, GArray *contexts, GArray *metrics);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsDraft, cs_draft_free)

G_END_DECLS
