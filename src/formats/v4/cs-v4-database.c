#include "formats/v4/cs-v4-database.h"

static void
clear_input (gpointer data)
{
  g_clear_pointer (&((CsV4Input *) data)->per_thread, cs_formula_unref);
}

CsV4Database *
cs_v4_database_new (GArray *metrics, CsV4Profiles *profiles)
{
  CsV4Database *self = g_atomic_rc_box_new0 (CsV4Database);

  self->metrics = metrics;
  self->profiles = profiles;
  self->rows_by_id = g_array_new (FALSE, TRUE, sizeof (CsRow));
  self->inputs = g_array_new (FALSE, FALSE, sizeof (CsV4Input));
  g_array_set_clear_func (self->inputs, clear_input);

  for (guint metric = 0; metric < metrics->len; metric++)
    {
      const CsV4Input sums[] = { { metric, CS_COST_INCLUSIVE }, { metric, CS_COST_EXCLUSIVE } };

      g_array_append_vals (self->inputs, sums, G_N_ELEMENTS (sums));
    }
  return self;
}

CsV4Database *
cs_v4_database_ref (CsV4Database *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_database (gpointer data)
{
  CsV4Database *self = data;

  g_array_unref (self->metrics);
  g_array_unref (self->inputs);
  g_array_unref (self->rows_by_id);
  cs_v4_profiles_free (self->profiles);
  g_clear_pointer (&self->tree, cs_tree_unref);
  g_free (self->row_flags);
}

void
cs_v4_database_unref (CsV4Database *self)
{
  g_atomic_rc_box_release_full (self, clear_database);
}
