#pragma once

#include "model/cs-experiment.h"

G_BEGIN_DECLS

/* Makes an experiment of a report that gives call paths and costs in any order. */
typedef struct _CsReportBuilder CsReportBuilder;

/* A row to be; the root is 0. */
typedef guint32 CsNode;

typedef struct
{
  const char *name;
  const char *module; /* these two may be NULL */
  const char *file;
  const char *short_name; /* these two count only if @full_name is not NULL */
  const char *full_name;
} CsReportFunction;

typedef struct
{
  const char *name;
  const char *description;
  CsUnit unit;
  gboolean is_additive;
  gboolean is_hidden;
  gboolean is_mean;       /* of a node's readings; otherwise a node with several has none */
  gboolean lacks_callees; /* so that only the self cost is known */
  gboolean has_cost[2];   /* by CsCost: which of the two columns to offer */
} CsReportColumn;

CsReportBuilder *cs_report_builder_new (void);
void cs_report_builder_free (CsReportBuilder *self);

/* These give the child that is there already, unless @is_distinct. */
CsNode cs_report_builder_add_function (CsReportBuilder *self,
                                       CsNode parent,
                                       const CsReportFunction *function,
                                       gboolean is_distinct);
CsNode
cs_report_builder_add_line (CsReportBuilder *self, CsNode function, const char *file, guint32 line);

/* Columns are numbered from 0, and shown in that order. */
guint cs_report_builder_add_column (CsReportBuilder *self, const CsReportColumn *column);

/* Adds the column @factor * @numerator / @denominator, a ratio of sums in every row. */
void cs_report_builder_add_ratio (CsReportBuilder *self,
                                  const CsReportColumn *column,
                                  guint numerator,
                                  guint denominator,
                                  double factor);

/* A column of sums holds shares of the run after all, so no ratio is made of it. */
void cs_report_builder_set_percent (CsReportBuilder *self, guint column);

/* The values that follow are this thread's. A report without threads never calls it. */
void cs_report_builder_begin_thread (CsReportBuilder *self, const CsThread *thread);

/* A node's own cost, or its reading. */
void cs_report_builder_add_value (CsReportBuilder *self, CsNode node, guint column, double value);

/* A cost that includes those of the node's children, and is part of its parent's. */
void
cs_report_builder_add_inclusive (CsReportBuilder *self, CsNode node, guint column, double value);

/* The node has callees that are not its children, so its inclusive cost is undefined. */
void cs_report_builder_mark_caller (CsReportBuilder *self, CsNode node, guint column);

/* The experiment gets @message, which this frees. */
void cs_report_builder_take_warning (CsReportBuilder *self, char *message);

/* Fills in the counts of @info. */
CsExperiment *cs_report_builder_finish (CsReportBuilder *self, const CsExperimentInfo *info);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsReportBuilder, cs_report_builder_free)

G_END_DECLS
