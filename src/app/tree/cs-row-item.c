#include "app/tree/cs-row-item.h"

struct _CsRowItem
{
  GObject parent_instance;

  CsRow row;
  guint depth;
};

G_DEFINE_FINAL_TYPE (CsRowItem, cs_row_item, G_TYPE_OBJECT)

static void
cs_row_item_class_init (CsRowItemClass *klass)
{
}

static void
cs_row_item_init (CsRowItem *self)
{
}

CsRowItem *
cs_row_item_new (CsRow row, guint depth)
{
  CsRowItem *self = g_object_new (CS_TYPE_ROW_ITEM, NULL);

  self->row = row;
  self->depth = depth;
  return self;
}

CsRow
cs_row_item_get_row (const CsRowItem *self)
{
  return self->row;
}

guint
cs_row_item_get_depth (const CsRowItem *self)
{
  return self->depth;
}
