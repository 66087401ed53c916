#include "model/cs-column.h"

#include "model/cs-bulk.h"

struct _CsColumn
{
  GObject parent_instance;

  double *values;
};

G_DEFINE_FINAL_TYPE (CsColumn, cs_column, G_TYPE_OBJECT)

static void
cs_column_finalize (GObject *object)
{
  g_free (CS_COLUMN (object)->values);

  G_OBJECT_CLASS (cs_column_parent_class)->finalize (object);
}

static void
cs_column_class_init (CsColumnClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_column_finalize;
}

static void
cs_column_init (CsColumn *self)
{
}

CsColumn *
cs_column_new (gsize n_rows)
{
  CsColumn *self = g_object_new (CS_TYPE_COLUMN, NULL);

  self->values = cs_bulk_new0 (double, n_rows);
  return self;
}

double *
cs_column_get_values (CsColumn *self)
{
  return self->values;
}
