#pragma once

#include "analysis/search/cs-name-matcher.h"
#include "analysis/trace/cs-stack-cut.h"

G_BEGIN_DECLS

/* Marks pick out contexts of a trace. They are a GByteArray with a flag for each row of its tree,
 * the idle row included, and do not change. Each of these gives NULL in place of marking nothing.
 */

/* An array of CsRow, and all below them, in the @tree that @filtering (optional) has left. */
GByteArray *
cs_mark_contexts (const CsTree *tree, const CsFiltering *filtering, const GArray *contexts);

/* A procedure at any depth, with what it calls; or the contexts of an activity, if @cut is by
 * those. */
GByteArray *cs_mark_label (const CsStackCut *cut, CsLabel label);

/* The same for all the procedures that match, which it counts. */
GByteArray *cs_mark_matches (const CsStackCut *cut, CsNameMatcher *matcher, guint *n_procedures);

G_END_DECLS
