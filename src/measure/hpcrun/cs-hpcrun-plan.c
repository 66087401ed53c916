#include "measure/hpcrun/cs-hpcrun-plan.h"

#include <glib/gi18n.h>

#define MAX_NAMED_MODULES 12

/* The program, whether the rank is made up, the ids and the missing modules. */
#define NOTE_FORMAT "(^ayba(ayutt)@aay)"

GVariant *
cs_hpcrun_note_thread (const CsHpcrunProfile *profile, const GPtrArray *missing)
{
  GVariantBuilder ids = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(ayutt)"));

  for (guint i = 0; i < profile->ids->len; i++)
    {
      const CsHpcrunId *id = &g_array_index (profile->ids, CsHpcrunId, i);

      g_variant_builder_add (&ids, "(^ayutt)", id->kind, id->numbering, id->physical, id->logical);
    }
  return g_variant_new (
    NOTE_FORMAT, profile->program, profile->version < 4, &ids,
    g_variant_new_bytestring_array ((const char *const *) missing->pdata, missing->len));
}

static gboolean
next_id (GVariantIter *ids, CsHpcrunId *id)
{
  return g_variant_iter_next (ids, "(^&ayutt)", &id->kind, &id->numbering, &id->physical,
                              &id->logical);
}

static gboolean
is_rank (const CsHpcrunId *id)
{
  return g_str_equal (id->kind, "RANK");
}

/* Before version 4, a run without MPI has rank 0 throughout. */
static gboolean
has_ranks (const GPtrArray *notes)
{
  for (guint i = 0; i < notes->len; i++)
    {
      g_autoptr (GVariantIter) ids = NULL;
      gboolean is_old;

      g_variant_get (notes->pdata[i], NOTE_FORMAT, NULL, &is_old, &ids, NULL);
      for (CsHpcrunId id; next_id (ids, &id);)
        if (is_rank (&id) && (!is_old || id.logical > 0))
          return TRUE;
    }
  return FALSE;
}

/* Numbers the physical ids of a @group in the order in which they come. @numbers has each one's,
 * and how many each group has. */
static guint32
number_id (GHashTable *numbers, const char *group, guint64 physical)
{
  g_autofree char *key = g_strdup_printf ("%s=%" G_GUINT64_FORMAT, group, physical);
  gpointer number;

  if (!g_hash_table_lookup_extended (numbers, key, NULL, &number))
    {
      number = g_hash_table_lookup (numbers, group);
      g_hash_table_insert (numbers, g_steal_pointer (&key), number);
      g_hash_table_insert (numbers, g_strdup (group),
                           GUINT_TO_POINTER (GPOINTER_TO_UINT (number) + 1));
    }
  return GPOINTER_TO_UINT (number);
}

static void
add_thread (CsDatabasePlan *plan, GVariantIter *ids, gboolean keeps_rank, GHashTable *numbers)
{
  g_autoptr (GString) earlier = g_string_new (NULL);

  g_array_append_vals (plan->outcomes, &(CsThreadOutcome){ ++plan->n_profiles }, 1);
  for (CsHpcrunId id; next_id (ids, &id);)
    {
      g_autofree char *kind = g_utf8_make_valid (id.kind, -1);

      g_string_append_printf (earlier, "/%s", kind);
      if (id.numbering == CS_HPCRUN_ID_LOCAL || id.numbering == CS_HPCRUN_ID_GLOBAL)
        id.logical = number_id (numbers, id.numbering == CS_HPCRUN_ID_LOCAL ? earlier->str : kind,
                                id.physical);
      if (keeps_rank || !is_rank (&id))
        cs_database_plan_add_id (
          plan, kind,
          (CsProfileId){ .is_physical = id.numbering != CS_HPCRUN_ID_ONLY_LOGICAL,
                         .logical = id.logical,
                         .physical = id.physical });
      g_string_append_printf (earlier, " %" G_GUINT64_FORMAT, id.logical);
    }
}

static gboolean
append_name_cb (gpointer name, gpointer value, gpointer user_data)
{
  GPtrArray *names = user_data;

  g_ptr_array_add (names, names->len < MAX_NAMED_MODULES ? name : (gpointer) "…");
  return names->len > MAX_NAMED_MODULES;
}

static void
warn_of_missing (GTree *missing, GPtrArray *warnings)
{
  const guint count = g_tree_nnodes (missing);
  g_autoptr (GPtrArray) names = g_ptr_array_new_null_terminated (0, NULL, TRUE);
  g_autofree char *list = NULL;

  if (count == 0)
    return;

  g_tree_foreach (missing, append_name_cb, names);
  list = g_strjoinv (", ", (char **) names->pdata);
  g_ptr_array_add (
    warnings,
    g_strdup_printf (
      ngettext ("%u binary is missing, or may not be the build that ran, so its "
                "code is named by offset: %s. “callscope-cli analyze” takes it with "
                "--binary, under that name, or its structure file with --structure.",
                "%u binaries are missing, or may not be the builds that ran, so "
                "their code is named by offset: %s. “callscope-cli analyze” takes "
                "them with --binary, under those names, or their structure files with --structure.",
                count),
      count, list));
}

static int
compare_names (gconstpointer a, gconstpointer b, gpointer user_data)
{
  return strcmp (a, b);
}

CsDatabasePlan *
cs_hpcrun_make_plan (const GPtrArray *notes, const char *heading, GPtrArray *warnings)
{
  const gboolean keeps_ranks = has_ranks (notes);
  g_autoptr (GHashTable) numbers = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GTree) missing = g_tree_new_full (compare_names, NULL, g_free, NULL);
  CsDatabasePlan *plan = cs_database_plan_new ();
  GString *description = g_string_new (heading);

  for (guint i = 0; i < notes->len; i++)
    {
      g_autofree char *program = NULL;
      g_autoptr (GVariantIter) ids = NULL;
      g_autoptr (GVariant) modules = NULL;
      g_autofree const char **paths = NULL;

      g_variant_get (notes->pdata[i], NOTE_FORMAT, &program, NULL, &ids, &modules);
      add_thread (plan, ids, keeps_ranks, numbers);
      paths = g_variant_get_bytestring_array (modules, NULL);
      for (const char **path = paths; *path != NULL; path++)
        g_tree_insert (missing, g_filename_display_basename (*path), NULL);
      if (plan->title == NULL)
        plan->title = g_utf8_make_valid (program, -1);
    }

  warn_of_missing (missing, warnings);
  cs_description_add_warnings (description, warnings);
  plan->description = g_string_free (description, FALSE);
  return plan;
}
