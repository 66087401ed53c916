#include "model/cs-totals.h"

struct _CsTotals
{
  CsSummarySource *source;
  guint32 n_rows;
  GArray *appended;
  GArray *values;
  GMutex lock;
};

CsTotals *
cs_totals_new (CsSummarySource *source, guint32 n_rows)
{
  CsTotals *self = g_atomic_rc_box_new0 (CsTotals);

  *self = (CsTotals){ NULL, n_rows, g_array_new (FALSE, FALSE, sizeof (double)),
                      g_array_new (FALSE, FALSE, sizeof (double)) };
  g_set_object (&self->source, source);
  g_mutex_init (&self->lock);
  return self;
}

CsTotals *
cs_totals_ref (CsTotals *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_totals (gpointer data)
{
  CsTotals *self = data;

  g_clear_object (&self->source);
  g_array_unref (self->appended);
  g_array_unref (self->values);
  g_mutex_clear (&self->lock);
}

void
cs_totals_unref (CsTotals *self)
{
  g_atomic_rc_box_release_full (self, clear_totals);
}

void
cs_totals_append (CsTotals *self, double total)
{
  g_array_append_val (self->appended, total);
  g_array_append_val (self->values, total);
}

void
cs_totals_set (CsTotals *self, CsInput input, double total)
{
  g_array_index (self->values, double, input) = total;
}

double
cs_totals_peek (const CsTotals *self, CsInput input)
{
  return g_array_index (self->appended, double, input);
}

static gboolean
load_input (CsTotals *self, CsInput input, CsProgress *progress, GError **error)
{
  double *total = &g_array_index (self->values, double, input);
  g_autofree double *column = *total == CS_TOTAL_DEFERRED ? g_new0 (double, self->n_rows) : NULL;

  if (column == NULL)
    return TRUE;

  if (!cs_summary_source_read (self->source, &(CsColumnRequest){ input, column }, 1, progress,
                               error))
    return FALSE;

  *total = isfinite (*column) ? *column : NAN;
  return TRUE;
}

gboolean
cs_totals_load (CsTotals *self, CsProgress *progress, GError **error)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&self->lock);

  for (CsInput input = 0; input < self->values->len; input++)
    if (!load_input (self, input, progress, error))
      return FALSE;
  return TRUE;
}

double
cs_totals_evaluate (CsTotals *self, const CsFormula *formula)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&self->lock);
  g_autoptr (GArray) inputs = g_array_new (FALSE, FALSE, sizeof (CsInput));

  cs_formula_collect_inputs (formula, inputs);
  for (guint i = 0; i < inputs->len; i++)
    if (!load_input (self, g_array_index (inputs, CsInput, i), NULL, NULL))
      return NAN;
  return cs_formula_evaluate_total (formula, (gconstpointer) self->values->data);
}
