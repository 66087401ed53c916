#include "measure/database/cs-database-plan.h"

#include <glib/gi18n.h>

#include "formats/v4/cs-v4-identities.h"

#define MAX_DESCRIBED_WARNINGS 24

CsDatabasePlan *
cs_database_plan_new (void)
{
  CsDatabasePlan *self = g_new0 (CsDatabasePlan, 1);

  self->id_names = g_ptr_array_new_with_free_func (g_free);
  self->ids = g_array_new (FALSE, FALSE, sizeof (CsProfileId));
  self->outcomes = g_array_new (FALSE, TRUE, sizeof (CsThreadOutcome));
  g_ptr_array_add (self->id_names, g_strdup ("SUMMARY"));
  return self;
}

void
cs_database_plan_free (CsDatabasePlan *self)
{
  g_free (self->title);
  g_free (self->description);
  g_free (self->identities);
  g_ptr_array_unref (self->id_names);
  g_array_unref (self->ids);
  g_array_unref (self->outcomes);
  g_free (self);
}

void
cs_database_plan_add_id (CsDatabasePlan *self, const char *name, CsProfileId id)
{
  guint kind = self->id_names->len;

  if (!g_ptr_array_find_with_equal_func (self->id_names, name, g_str_equal, &kind)
      && kind < G_MAXUINT8)
    g_ptr_array_add (self->id_names, g_strdup (name));

  id.profile = self->n_profiles;
  id.kind = kind;
  g_array_append_vals (self->ids, &id, kind < G_MAXUINT8);
}

void
cs_database_plan_note_damage (CsDatabasePlan *self, const char *warning)
{
  g_autofree char *line = g_strdelimit (g_utf8_make_valid (warning, -1), "\r\n", ' ');
  g_autofree char *rest = self->description;

  self->description = g_strconcat (rest, CS_V4_DAMAGE_START, line, CS_V4_DAMAGE_END "\n", NULL);
}

/* Indented lines are a block of code. */
void
cs_description_add_line (GString *text, const char *format, ...)
{
  g_autofree char *line = NULL;
  va_list arguments;

  va_start (arguments, format);
  line = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  g_string_append_printf (text, "    %s\n", g_strdelimit (line, "\r\n", ' '));
}

void
cs_description_add_warnings (GString *text, const GPtrArray *warnings)
{
  const guint n_described = MIN (warnings->len, MAX_DESCRIBED_WARNINGS);
  const guint n_more = warnings->len - n_described;

  for (guint i = 0; i < n_described; i++)
    cs_description_add_line (text, _ ("Warning: %s"), (const char *) warnings->pdata[i]);
  if (n_more > 0)
    cs_description_add_line (text, ngettext ("%u more warning", "%u more warnings", n_more),
                             n_more);
}
