#pragma once

#include "model/cs-scope.h"

G_BEGIN_DECLS

const char *cs_kind_get_icon_name (CsKind kind);

/* "Function", "Loop" and so on. */
const char *cs_kind_get_title (CsKind kind);

/* Plain text of a few lines: the whole name, the kind, the places and the module. */
char *cs_scope_dup_tooltip (const CsScope *scope);

G_END_DECLS
