#pragma once

#include "analysis/cs-view.h"
#include "model/cs-tally.h"

G_BEGIN_DECLS

/* Maps each context to those of some rows of a view in which its values count. */
typedef struct _CsFeeds CsFeeds;

/* A row's slot is its position in @rows, and the root has one more slot after those. */
CsFeeds *cs_feeds_new (const CsView *view, const GArray *rows, const GArray *inputs);
void cs_feeds_free (CsFeeds *self);

/* For each context, whether it counts in any of the rows. */
const guint8 *cs_feeds_get_requested (const CsFeeds *self);

void cs_feeds_add_cells (const CsFeeds *self, const GArray *cells, CsTally *tally);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsFeeds, cs_feeds_free)

G_END_DECLS
