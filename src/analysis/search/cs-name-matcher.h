#pragma once

#include "model/cs-scope.h"

G_BEGIN_DECLS

/* Matches names that contain a text, ignoring case. A text with * or ? is instead a glob for the
 * whole name, and one between slashes is a case-sensitive regular expression. Results are cached,
 * so use a matcher for only one profile, in one thread. */
typedef struct _CsNameMatcher CsNameMatcher;

CsNameMatcher *cs_name_matcher_new (const char *text, GError **error);
void cs_name_matcher_free (CsNameMatcher *self);

gboolean cs_name_matcher_matches (CsNameMatcher *self, const CsScope *scope);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsNameMatcher, cs_name_matcher_free)

G_END_DECLS
