#pragma once

#include "formats/building/cs-column-info.h"
#include "model/cs-tree-builder.h"

G_BEGIN_DECLS

/* Builds an experiment from a file that has call paths and costs in any order. */
typedef struct _CsBuilder CsBuilder;

typedef struct
{
  const char *name;
  const char *module; /* these two may be NULL */
  const char *file;
  const char *short_name; /* these two are used only if @full_name is not NULL */
  const char *full_name;
  guint32 line;
  gboolean is_inlined;
  CsRole role;
} CsFunctionInfo;

CsBuilder *cs_builder_new (void);
void cs_builder_free (CsBuilder *self);

/* @text may be NULL. */
CsStringId cs_builder_add_string (CsBuilder *self, const char *text);

/* A context for a call of @function, which can be added any number of times. It has no call site
 * yet. */
CsContext cs_builder_describe (CsBuilder *self, const CsFunctionInfo *function);

/* These return an existing equal child, unless @is_distinct. */
CsNode cs_builder_add_call (CsBuilder *self, CsNode parent, CsContext call);
CsNode cs_builder_add_function (CsBuilder *self,
                                CsNode parent,
                                const CsFunctionInfo *function,
                                gboolean is_distinct);
CsNode cs_builder_add_line (CsBuilder *self, CsNode function, CsStringId file, guint32 line);

/* Adds a column, numbered from 0. Of its strings, only the name is copied. */
guint cs_builder_add_column (CsBuilder *self, const CsColumnInfo *column);

/* A column's info, for filling in what the file reveals later. It is valid until another column is
 * added. */
CsColumnInfo *cs_builder_get_column (CsBuilder *self, guint column);

/* Assigns the following values to @thread. A reader of a file without threads never calls this. */
void cs_builder_begin_thread (CsBuilder *self, const CsThread *thread);

/* Adds a node's self cost, or a reading that cannot be added up. */
void cs_builder_add_value (CsBuilder *self, CsNode node, guint column, double value);

/* Adds a cost that includes the costs of the node's children, and is part of its parent's. */
void cs_builder_add_inclusive (CsBuilder *self, CsNode node, guint column, double value);

/* Notes that @node has callees that are not its children, so its inclusive cost is undefined. */
void cs_builder_mark_caller (CsBuilder *self, CsNode node, guint column);

/* The warnings that the experiment will get. */
CsWarnings *cs_builder_get_warnings (const CsBuilder *self);

/* Adds a note, and frees @message. */
void cs_builder_take_warning (CsBuilder *self, char *message);

/* Makes the experiment, and fills in the counts of @info. */
CsExperiment *cs_builder_finish (CsBuilder *self, const CsExperimentInfo *info);

/* The row of @node, once the builder is finished. */
CsRow cs_builder_get_row (const CsBuilder *self, CsNode node);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsBuilder, cs_builder_free)

G_END_DECLS
