#pragma once

#include "model/cs-scope.h"

G_BEGIN_DECLS

/* Tells whether names hold a text, whatever their case. A text with * or ? is a glob for the whole
 * name instead, and one between slashes is a regular expression, in which case counts. It remembers
 * its answers, so it serves the scopes of one profile, in one thread. */
typedef struct _CsNameMatcher CsNameMatcher;

CsNameMatcher *cs_name_matcher_new (const char *text, GError **error);
void cs_name_matcher_free (CsNameMatcher *self);

gboolean cs_name_matcher_matches (CsNameMatcher *self, const CsScope *scope);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsNameMatcher, cs_name_matcher_free)

G_END_DECLS
