#pragma once

#include <gtk/gtk.h>

#include "app/state/cs-listing.h"

G_BEGIN_DECLS

/* How far to indent each depth so that the visible rows keep room for their names. While they fit,
 * indentation is proportional to depth. Otherwise only the visible depths count, so that a row is
 * still to the right of its parent and aligned with its siblings. It emits "changed". */
#define CS_TYPE_INDENTATION (cs_indentation_get_type ())
G_DECLARE_FINAL_TYPE (CsIndentation, cs_indentation, CS, INDENTATION, GObject)

CsIndentation *cs_indentation_new (void);

/* Adapts to the visible positions, from @first up to @end, in cells of @width pixels. */
void cs_indentation_fit (CsIndentation *self,
                         const CsListing *listing,
                         guint first,
                         guint end,
                         int width);

int cs_indentation_get_offset (const CsIndentation *self, guint depth);

G_END_DECLS
