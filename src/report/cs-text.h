#pragma once

#include "model/cs-printable.h"
#include "model/cs-scope.h"

G_BEGIN_DECLS

/* The number of terminal cells that printable @text takes. */
guint cs_text_get_width (const char *text);

/* Printable @text, cut to @width cells with an ellipsis if it is wider. */
char *cs_text_dup_fitted (const char *text, guint width);

/* The same, but cut in the middle, since long names often differ only at their ends. */
char *cs_name_dup_fitted (const char *name, guint width);

/* A scope's name for people: printable, with C++ template arguments and parameters folded, as in
 * "std::vector<…>::push_back(…)". */
char *cs_scope_dup_short_name (const CsScope *scope);

/* "a::b<…>::f(…)" gives "f(…)", and "__a_MOD_f" gives "f", without a copy. */
const char *cs_name_skip_qualifiers (const char *name);

/* "solver.c:74" for a row with a known call site, otherwise NULL. */
char *cs_scope_dup_call_site (const CsScope *scope);

/* An error's message as a sentence of its own. The library's messages are written to follow a
 * colon. */
char *cs_error_dup_sentence (const GError *error);

G_END_DECLS
