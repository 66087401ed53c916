#pragma once

#include "app/state/cs-page-state.h"

G_BEGIN_DECLS

CsPageState *open_state (const char *path);
CsPageState *open_example_state (const char *name);

/* A loaded comparison of two examples. */
CsViewSource *compare_examples (const char *ref, const char *dev);

/* Whether a view or its listing is on its way. */
gboolean is_loading (const CsPageState *state);
void wait_until_loaded (const CsPageState *state);

/* As the dialog does. */
void show_formula (const CsPageState *state, CsMetric *metric);

G_END_DECLS
