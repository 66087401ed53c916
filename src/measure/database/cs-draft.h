#pragma once

#include "model/cs-tree-builder.h"

G_BEGIN_DECLS

/* In a trace, the root stands for no activity. */
#define CS_DRAFT_ROOT ((CsNode) 0)

/* Numbered as in meta.db. */
typedef enum
{
  CS_ENTRY_PARTIAL,
  CS_ENTRY_PROGRAM,
  CS_ENTRY_THREAD,
} CsEntry;

/* One context of the chain that an address stands for. An unknown string is empty or NULL, and an
 * unknown number 0. A loop or a line has no name and no module, and an instruction only a module
 * and an address. Loops on one line stay apart if they have different addresses. An entry has its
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
  const char *formula; /* of other metrics, each as {NAME}; empty for one that has values */
  const char *format;  /* for printf(), or empty */
  CsDraftColumns columns;
  gboolean has_percent;
  double amount_per_unit; /* unless it is 1, amounts are whole numbers */
} CsDraftMetric;

/* The call tree and the metrics of a database in the making. Contexts, steps and metrics are
 * numbered in the order in which they first come. */
typedef struct _CsDraft CsDraft;

/* A compiler may split and clone a function. With @merges_clones, its address is no part of its
 * identity, and the highest is kept. */
CsDraft *cs_draft_new (gboolean merges_clones);
void cs_draft_free (CsDraft *self);

/* Each of these gives what is there already, if it is. A metric is known by its name, and by
 * whether it has a formula. */
CsNode cs_draft_add_entry (CsDraft *self, CsEntry entry);
CsNode cs_draft_add_step (CsDraft *self, CsNode parent, const CsDraftStep *step);
guint cs_draft_add_metric (CsDraft *self, const CsDraftMetric *metric);

/* Adds each of an array of CsDraftStep below the one before, and gives the last. */
CsNode cs_draft_add_steps (CsDraft *self, CsNode parent, const GArray *steps);

guint cs_draft_get_n_contexts (const CsDraft *self);

/* Its procedure is the number of its step. */
const CsContext *cs_draft_get_context (const CsDraft *self, CsNode id);

/* Their strings are UTF-8 and never NULL, and equal ones have the same address. */
guint cs_draft_get_n_steps (const CsDraft *self);
const CsDraftStep *cs_draft_get_step (const CsDraft *self, guint number);
guint cs_draft_get_n_metrics (const CsDraft *self);
const CsDraftMetric *cs_draft_get_metric (const CsDraft *self, guint number);

/* A floating message with all of it. */
GVariant *cs_draft_pack (const CsDraft *self);

/* Adds another draft. Appends to two arrays of guint32 the numbers that its contexts and metrics
 * have here. */
void cs_draft_merge (CsDraft *self, GVariant *packed, GArray *contexts, GArray *metrics);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsDraft, cs_draft_free)

G_END_DECLS
