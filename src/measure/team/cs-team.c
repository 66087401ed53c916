#include "measure/team/cs-team.h"

guint
cs_team_get_child (const CsTeam *self, guint position)
{
  const guint64 distance = G_GUINT64_CONSTANT (1) << position;

  return self->worker % (2 * distance) == 0 && self->worker + distance < self->size
           ? self->worker + distance
           : 0;
}

guint
cs_team_get_parent (const CsTeam *self)
{
  return self->worker & (self->worker - 1);
}

void
cs_team_send (const CsTeam *self, guint to, GVariant *message)
{
  g_autoptr (GVariant) held = g_variant_ref_sink (message);

  self->send (self, to, held);
}

GVariant *
cs_team_receive (const CsTeam *self, guint from)
{
  return self->receive (self, from);
}

GVariant *
cs_team_broadcast (const CsTeam *self, GVariant *message)
{
  GVariant *shared = cs_team_is_leader (self) ? g_variant_ref_sink (message)
                                              : cs_team_receive (self, cs_team_get_parent (self));

  for (guint i = 0, child; (child = cs_team_get_child (self, i)) != 0; i++)
    cs_team_send (self, child, shared);
  return shared;
}

GVariant *
cs_team_broadcast_records (const CsTeam *self,
                           gconstpointer records,
                           gsize count,
                           gsize record_size)
{
  return cs_team_broadcast (
    self, cs_team_is_leader (self) ? cs_records_pack (records, count, record_size) : NULL);
}

void
cs_team_gather_variants (const CsTeam *self, GPtrArray *variants)
{
  GVariantBuilder bundle = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("av"));

  for (guint i = 0, child; (child = cs_team_get_child (self, i)) != 0; i++)
    {
      g_autoptr (GVariant) received = cs_team_receive (self, child);
      GVariantIter iter;
      GVariant *variant;

      g_variant_iter_init (&iter, received);
      while (g_variant_iter_next (&iter, "v", &variant))
        g_ptr_array_add (variants, variant);
    }
  if (cs_team_is_leader (self))
    return;

  for (guint i = 0; i < variants->len; i++)
    g_variant_builder_add (&bundle, "v", variants->pdata[i]);
  cs_team_send (self, cs_team_get_parent (self), g_variant_builder_end (&bundle));
  g_ptr_array_set_size (variants, 0);
}

GPtrArray *
cs_team_gather (const CsTeam *self, GVariant *message)
{
  GPtrArray *all = g_ptr_array_new_with_free_func ((GDestroyNotify) g_variant_unref);

  g_ptr_array_add (all, g_variant_ref_sink (message));
  cs_team_gather_variants (self, all);
  return all;
}

void
cs_team_gather_items (const CsTeam *self, GArray *items)
{
  for (guint i = 0, child; (child = cs_team_get_child (self, i)) != 0; i++)
    {
      g_autoptr (GVariant) received = cs_team_receive (self, child);
      gsize count;
      gconstpointer records = cs_records_unpack (received, &count);

      g_array_append_vals (items, records, count);
    }
  if (!cs_team_is_leader (self))
    cs_team_send (self, cs_team_get_parent (self),
                  cs_records_pack (items->data, items->len, g_array_get_element_size (items)));
}

void
cs_team_add_up (const CsTeam *self, guint64 *counts, gsize n_counts)
{
  g_autoptr (GVariant) sums = NULL;

  for (guint i = 0, child; (child = cs_team_get_child (self, i)) != 0; i++)
    {
      g_autoptr (GVariant) received = cs_team_receive (self, child);
      const guint64 *others = cs_records_unpack (received, NULL);

      for (gsize j = 0; j < n_counts; j++)
        counts[j] += others[j];
    }

  if (!cs_team_is_leader (self))
    cs_team_send (self, cs_team_get_parent (self),
                  cs_records_pack (counts, n_counts, sizeof *counts));
  sums = cs_team_broadcast_records (self, counts, n_counts, sizeof *counts);
  memcpy (counts, cs_records_unpack (sums, NULL), n_counts * sizeof *counts);
}

guint64
cs_team_add_up_before (const CsTeam *self, guint64 amount, guint64 *total)
{
  g_autofree guint64 *amounts = g_new0 (guint64, self->size);
  guint64 before = 0;

  amounts[self->worker] = amount;
  cs_team_add_up (self, amounts, self->size);
  *total = 0;
  for (guint i = 0; i < self->size; i++)
    {
      before += i < self->worker ? amounts[i] : 0;
      *total += amounts[i];
    }
  return before;
}

/* An empty domain stands for success. */
static GVariant *
pack_error (const GError *error)
{
  return error != NULL ? g_variant_new ("(si^ay)", g_quark_to_string (error->domain), error->code,
                                        error->message)
                       : g_variant_new ("(si^ay)", "", 0, "");
}

static GError *
unpack_error (GVariant *packed)
{
  g_autofree char *domain = NULL;
  g_autofree char *message = NULL;
  int code;

  g_variant_get (packed, "(si^ay)", &domain, &code, &message);
  return *domain != '\0' ? g_error_new_literal (g_quark_from_string (domain), code, message) : NULL;
}

gboolean
cs_team_agree (const CsTeam *self, GError **error)
{
  g_autoptr (GPtrArray) all = cs_team_gather (self, pack_error (*error));
  g_autoptr (GVariant) verdict = NULL;

  for (guint i = 1; i < all->len && *error == NULL; i++)
    *error = unpack_error (all->pdata[i]);
  verdict = cs_team_broadcast (self, cs_team_is_leader (self) ? pack_error (*error) : NULL);
  g_clear_error (error);
  *error = unpack_error (verdict);
  return *error == NULL;
}

/* The count comes first, and so aligns the bytes for any record. */
GVariant *
cs_records_pack (gconstpointer records, gsize count, gsize record_size)
{
  const gsize size = count * record_size;
  guint64 *bytes = g_malloc (sizeof *bytes + size);

  bytes[0] = count;
  if (size > 0)
    memcpy (bytes + 1, records, size);
  return g_variant_new_from_data (G_VARIANT_TYPE ("(tay)"), bytes, sizeof *bytes + size, TRUE,
                                  g_free, bytes);
}

gconstpointer
cs_records_unpack (GVariant *packed, gsize *count)
{
  const guint64 *bytes = g_variant_get_data (packed);

  if (count != NULL)
    *count = bytes[0];
  return bytes + 1;
}
