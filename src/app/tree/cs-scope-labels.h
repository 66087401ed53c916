#pragma once

#include "analysis/cs-view.h"

G_BEGIN_DECLS

const char *cs_row_get_icon_name (const CsView *view, CsRow row);

/* "Function", "Loop", "Caller" and so on. */
const char *cs_row_get_kind_title (const CsView *view, CsRow row);

/* Plain text of a few lines: the whole name, the kind, the places and the module. */
char *cs_row_dup_tooltip (const CsView *view, CsRow row);

G_END_DECLS
