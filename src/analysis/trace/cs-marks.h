#pragma once

#include "analysis/search/cs-name-matcher.h"
#include "analysis/trace/cs-stack-cut.h"

G_BEGIN_DECLS

/* Marks select contexts of a trace. They are an immutable GByteArray with a flag for each row of
 * its tree, including the idle row. These functions return NULL if nothing is marked. */

/* Marks an array of CsRow and their descendants. The rows are those of @tree after @filtering
 * (optional). */
GByteArray *
cs_mark_contexts (const CsTree *tree, const CsFiltering *filtering, const GArray *contexts);

/* Marks a procedure at any depth, with its callees. If @cut is by activity, it marks the contexts
 * of an activity. */
GByteArray *cs_mark_label (const CsStackCut *cut, CsLabel label);

/* The same for all matching procedures. @n_procedures gets their number. */
GByteArray *cs_mark_matches (const CsStackCut *cut, CsNameMatcher *matcher, guint *n_procedures);

G_END_DECLS
