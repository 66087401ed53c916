#pragma once

#include "analysis/cs-view.h"
#include "support/cs-sketch-v4.h"

G_BEGIN_DECLS

#define N_VIEW_KINDS (CS_VIEW_FLAT + 1)
#define N_HIDINGS (CS_HIDE_SUBTREE + 1)

/* A random profile, and a way to narrow it. */
typedef struct
{
  CsSketch *sketch;
  CsExperiment *experiment;
  GRand *rand;

  const char *hidden[N_HIDINGS];   /* by CsHiding: a glob, or NULL */
  const char *hidden_modules;      /* a glob, or NULL */
  const char *hidden_library;      /* a path, or NULL */
  const CsSketchContext *function; /* a frame whose function has @function_hiding, or NULL */
  CsHiding function_hiding;
  gboolean keeps_own_code;
  gboolean folds_recursion;
  gboolean is_frames_only;
  GArray *threads; /* of guint, ascending; NULL for the summary */
} Scenario;

typedef void (*ScenarioFunc) (Scenario *scenario);

/* Calls @func on that many profiles, each with and without "lex_aware". */
void scenario_for_each (guint n_seeds, ScenarioFunc func);

/* The same with more recursion, "main" for f0, and with f3, and sometimes f2, in /lib/liby.so. */
void scenario_for_each_program (guint n_seeds, ScenarioFunc func);

/* @hidings has the bit 1 << CsHiding for each kind of filter to use. */
void scenario_choose_filters (Scenario *self, guint hidings);

/* @kinds has the bit 1 << CsFilterKind for each kind of filter to use. */
void scenario_choose_filter_kinds (Scenario *self, guint kinds);
void scenario_choose_threads (Scenario *self, gboolean takes_all);

/* With the inclusive and then the exclusive sum of each metric. */
CsQuery *scenario_new_query (const Scenario *self, CsViewKind kind);
CsView *scenario_new_view (const Scenario *self, CsViewKind kind);

CsView *answer_query (CsExperiment *experiment, const CsQuery *query);

/* An array of every CsRow, level by level. */
GArray *list_rows (const CsView *view);

double get_value (const CsView *view, CsRow row, guint column);

G_END_DECLS
