#pragma once

#include "formats/building/cs-column-info.h"
#include "model/cs-tree-builder.h"

G_BEGIN_DECLS

/* Makes an experiment of a file that gives call paths and costs in any order. */
typedef struct _CsBuilder CsBuilder;

typedef struct
{
  const char *name;
  const char *module; /* these two may be NULL */
  const char *file;
  const char *short_name; /* these two count only if @full_name is not NULL */
  const char *full_name;
  guint32 line;
  gboolean is_inlined;
  CsRole role;
} CsFunctionInfo;

CsBuilder *cs_builder_new (void);
void cs_builder_free (CsBuilder *self);

/* @text may be NULL. */
CsStringId cs_builder_add_string (CsBuilder *self, const char *text);

/* A call of @function, to be added any number of times. It has no call site yet. */
CsContext cs_builder_describe (CsBuilder *self, const CsFunctionInfo *function);

/* These give the child that is there already, unless @is_distinct. */
CsNode cs_builder_add_call (CsBuilder *self, CsNode parent, CsContext call);
CsNode cs_builder_add_function (CsBuilder *self,
                                CsNode parent,
                                const CsFunctionInfo *function,
                                gboolean is_distinct);
CsNode cs_builder_add_line (CsBuilder *self, CsNode function, CsStringId file, guint32 line);

/* Columns are numbered from 0. Of their strings, only the name is copied. */
guint cs_builder_add_column (CsBuilder *self, const CsColumnInfo *column);

/* For what only the rest of the file tells. It is valid until another column is added. */
CsColumnInfo *cs_builder_get_column (CsBuilder *self, guint column);

/* The values that follow are this thread's. A file without threads never calls it. */
void cs_builder_begin_thread (CsBuilder *self, const CsThread *thread);

/* A node's own cost, or its reading. */
void cs_builder_add_value (CsBuilder *self, CsNode node, guint column, double value);

/* A cost that includes those of the node's children, and is part of its parent's. */
void cs_builder_add_inclusive (CsBuilder *self, CsNode node, guint column, double value);

/* The node has callees that are not its children, so its inclusive cost is undefined. */
void cs_builder_mark_caller (CsBuilder *self, CsNode node, guint column);

/* The experiment gets these. */
CsWarnings *cs_builder_get_warnings (const CsBuilder *self);

/* Adds a note, and frees @message. */
void cs_builder_take_warning (CsBuilder *self, char *message);

/* Fills in the counts of @info. */
CsExperiment *cs_builder_finish (CsBuilder *self, const CsExperimentInfo *info);

/* Once it is finished. */
CsRow cs_builder_get_row (const CsBuilder *self, CsNode node);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsBuilder, cs_builder_free)

G_END_DECLS
