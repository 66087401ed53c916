#include "analysis/views/cs-row-sums.h"

#include <math.h>

#include "model/cs-bulk.h"

#define UNKNOWN INFINITY

/* A row's sums lie side by side, since whoever asks for one will ask for the others. */
struct _CsRowSums
{
  CsMergedRows *rows;
  const CsExperiment *experiment;
  const double *const *values;
  guint *columns; /* by input */
  guint n_columns;

  GArray *top_sums; /* read without the lock, and so never changed */
  GMutex lock;
  GArray *later_sums;
};

typedef struct
{
  CsRowSums *sums;
  const GArray *rows;
} TopRows;

double
cs_add_up_input (const CsExperiment *experiment,
                 const CsContextSet *contexts,
                 CsInput input,
                 const double *values)
{
  const CsCost cost = cs_experiment_get_input (experiment, input)->cost;

  return cs_experiment_can_add_up (experiment, input, cs_context_set_get_rows (contexts, cost)->len)
           ? cs_context_set_add_up (contexts, cost, values)
           : NAN;
}

static double
add_up (const CsRowSums *self, CsRow row, CsInput input)
{
  return cs_add_up_input (self->experiment, cs_merged_rows_get (self->rows, row)->contexts, input,
                          self->values[input]);
}

static double *
get_row (const CsRowSums *self, const GArray *sums, CsRow row)
{
  return (double *) (gpointer) sums->data + (gsize) row * self->n_columns;
}

static void
clear_row (const CsRowSums *self, const GArray *sums, CsRow row)
{
  for (guint column = 0; column < self->n_columns; column++)
    get_row (self, sums, row)[column] = UNKNOWN;
}

static void
make_room (const CsRowSums *self, GArray *sums, CsRow last)
{
  const guint old_length = sums->len;

  g_array_set_size (sums, MAX (old_length, last + 1));
  for (CsRow row = old_length; row <= last; row++)
    clear_row (self, sums, row);
}

/* The first rows tend to have the most contexts, so the parts take turns. */
static gboolean
add_up_top_part (guint part, guint n_parts, gpointer user_data, GError **error)
{
  const TopRows *top = user_data;
  const CsRowSums *self = top->sums;
  const guint rows_per_turn = 64;

  for (CsInput input = 0; input < cs_experiment_get_n_inputs (self->experiment); input++)
    for (guint i = 0; self->values[input] != NULL && i < top->rows->len; i++)
      if (i / rows_per_turn % n_parts == part)
        {
          const CsRow row = g_array_index (top->rows, CsRow, i);

          get_row (self, self->top_sums, row)[self->columns[input]] = add_up (self, row, input);
        }
  return TRUE;
}

CsRowSums *
cs_row_sums_new (CsMergedRows *rows,
                 const CsExperiment *experiment,
                 const double *const *values,
                 const GArray *top_rows)
{
  const guint n_inputs = cs_experiment_get_n_inputs (experiment);
  CsRowSums *self = g_new (CsRowSums, 1);
  guint row_size;

  *self = (CsRowSums){ rows, experiment, values, g_new0 (guint, n_inputs) };
  g_mutex_init (&self->lock);
  for (CsInput input = 0; input < n_inputs; input++)
    if (values[input] != NULL)
      self->columns[input] = self->n_columns++;

  row_size = MAX (self->n_columns, 1) * sizeof (double);
  self->top_sums = g_array_new (FALSE, FALSE, row_size);
  self->later_sums = g_array_new (FALSE, FALSE, row_size);
  for (guint i = 0; i < top_rows->len; i++)
    make_room (self, self->top_sums, g_array_index (top_rows, CsRow, i));
  cs_bulk_run (cs_bulk_count_parts (cs_experiment_get_tree (experiment)->n_rows), add_up_top_part,
               &(TopRows){ self, top_rows }, NULL);
  return self;
}

void
cs_row_sums_free (CsRowSums *self)
{
  g_free (self->columns);
  g_array_unref (self->top_sums);
  g_array_unref (self->later_sums);
  g_mutex_clear (&self->lock);
  g_free (self);
}

double
cs_row_sums_get (CsRowSums *self, CsRow row, CsInput input)
{
  const guint column = self->columns[input];
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = NULL;
  double *sum;

  if (row < self->top_sums->len && !isinf (get_row (self, self->top_sums, row)[column]))
    return get_row (self, self->top_sums, row)[column];

  locker = g_mutex_locker_new (&self->lock);
  make_room (self, self->later_sums, row);
  sum = &get_row (self, self->later_sums, row)[column];
  if (isinf (*sum))
    *sum = add_up (self, row, input);
  return *sum;
}

void
cs_row_sums_forget (CsRowSums *self, const GArray *rows)
{
  for (guint i = 0; i < rows->len; i++)
    if (g_array_index (rows, CsRow, i) < self->later_sums->len)
      clear_row (self, self->later_sums, g_array_index (rows, CsRow, i));
}
