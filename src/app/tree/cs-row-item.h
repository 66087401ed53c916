#pragma once

#include "model/cs-tree.h"

G_BEGIN_DECLS

/* A row as an object, for as long as a list widget holds it. */
#define CS_TYPE_ROW_ITEM (cs_row_item_get_type ())
G_DECLARE_FINAL_TYPE (CsRowItem, cs_row_item, CS, ROW_ITEM, GObject)

CsRowItem *cs_row_item_new (CsRow row, guint depth);
CsRow cs_row_item_get_row (const CsRowItem *self);
guint cs_row_item_get_depth (const CsRowItem *self);

G_END_DECLS
