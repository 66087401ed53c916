#pragma once

#include "analysis/views/cs-query.h"

G_BEGIN_DECLS

/* The options that commands share for choosing time and threads, filtering and deriving columns. */
typedef struct
{
  char *from;
  char *to;
  char *ranks;
  char *threads;
  char *experiment_group;
  GStrv hidden[CS_HIDE_SUBTREE + 1]; /* by CsHiding */
  GStrv hidden_modules;
  gboolean keeps_own_code;
  gboolean folds_recursion;
  GStrv derivations;

  char *grouping;
  gboolean lists_all;
  gboolean lists_active;
} CsQueryArguments;

void cs_query_arguments_clear (CsQueryArguments *self);

/* --from, --to, --ranks, --threads, the filters and --derive. */
void cs_query_arguments_offer (CsQueryArguments *self, GOptionContext *options);

/* --group, --all-threads and --active. */
void cs_query_arguments_offer_grouping (CsQueryArguments *self, GOptionContext *options);

/* Parses the options that need no profile, so that mistakes show before it is opened. */
gboolean cs_query_arguments_parse (const CsQueryArguments *self, CsQuery *query, GError **error);

/* The range of @trace that --from and --to select. */
gboolean cs_query_arguments_find_range (const CsQueryArguments *self,
                                        const CsTrace *trace,
                                        CsTimeRange *range,
                                        GError **error);

/* With --from or --to, replaces @experiment by the time in that range of its trace. */
gboolean cs_query_arguments_apply_range (const CsQueryArguments *self,
                                         CsExperiment **experiment,
                                         CsQuery *query,
                                         CsProgress *progress,
                                         GError **error);

/* Parse the remaining options: the threads, and the CsMetric of each --derive. */
gboolean cs_query_arguments_select (const CsQueryArguments *self,
                                    CsExperiment *experiment,
                                    CsQuery *query,
                                    GError **error);
gboolean cs_query_arguments_derive (const CsQueryArguments *self,
                                    const CsExperiment *experiment,
                                    GPtrArray *derived,
                                    GError **error);

/* A column for the formula that @option was given. */
CsMetric *cs_parse_formula (const char *option,
                            const char *name,
                            const char *text,
                            const CsExperiment *experiment,
                            const GPtrArray *derived,
                            GError **error);

G_END_DECLS
