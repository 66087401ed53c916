#pragma once

#include "app/cs-page-state.h"

G_BEGIN_DECLS

/* The columns that the user wants, which become those of a page once their values are read. It
 * emits "changed" when they or its being busy change, and "failed" with a message. */
#define CS_TYPE_COLUMN_LOADER (cs_column_loader_get_type ())
G_DECLARE_FINAL_TYPE (CsColumnLoader, cs_column_loader, CS, COLUMN_LOADER, GObject)

CsColumnLoader *cs_column_loader_new (CsPageState *state);

gboolean cs_column_loader_is_busy (const CsColumnLoader *self);
gboolean cs_column_loader_is_wanted (const CsColumnLoader *self, const CsMetric *metric);
void cs_column_loader_set_wanted (CsColumnLoader *self, CsMetric *metric, gboolean is_wanted);

G_END_DECLS
