#include "measure/database/cs-draft.h"

#include "measure/team/cs-team.h"

struct _CsDraft
{
  GStringChunk *strings;
  GPtrArray *steps;
  GHashTable *step_numbers;
  CsTreeBuilder *contexts;
  GArray *metrics;
  GHashTable *metric_numbers;
};

static guint
hash_clones (gconstpointer key)
{
  const CsDraftStep *step = key;

  return g_direct_hash (step->name) * 2654435761U + g_direct_hash (step->file) * 40503U
         + step->line * 97U + (step->kind != CS_KIND_FUNCTION ? (guint) step->address : 0);
}

static gboolean
are_clones (gconstpointer first, gconstpointer second)
{
  const CsDraftStep *a = first;
  const CsDraftStep *b = second;

  return a->kind == b->kind && a->name == b->name && a->module == b->module && a->file == b->file
         && a->line == b->line && (a->kind == CS_KIND_FUNCTION || a->address == b->address);
}

static gboolean
are_equal (gconstpointer first, gconstpointer second)
{
  return are_clones (first, second)
         && ((const CsDraftStep *) first)->address == ((const CsDraftStep *) second)->address;
}

CsDraft *
cs_draft_new (gboolean merges_clones)
{
  CsDraft *self = g_new (CsDraft, 1);

  self->strings = g_string_chunk_new (16384);
  self->steps = g_ptr_array_new_with_free_func (g_free);
  self->step_numbers = g_hash_table_new (hash_clones, merges_clones ? are_clones : are_equal);
  self->contexts = cs_tree_builder_new ();
  self->metrics = g_array_new (FALSE, FALSE, sizeof (CsDraftMetric));
  self->metric_numbers = g_hash_table_new (NULL, NULL);
  return self;
}

void
cs_draft_free (CsDraft *self)
{
  g_string_chunk_free (self->strings);
  g_ptr_array_unref (self->steps);
  g_hash_table_unref (self->step_numbers);
  cs_tree_builder_free (self->contexts);
  g_array_unref (self->metrics);
  g_hash_table_unref (self->metric_numbers);
  g_free (self);
}

static const char *
intern (CsDraft *self, const char *text)
{
  g_autofree char *mended = NULL;

  if (text == NULL || *text == '\0')
    return g_string_chunk_insert_const (self->strings, "");
  if (!g_utf8_validate (text, -1, NULL))
    mended = g_utf8_make_valid (text, -1);
  return g_string_chunk_insert_const (self->strings, mended != NULL ? mended : text);
}

static guint
number_step (CsDraft *self, const CsDraftStep *step)
{
  const CsDraftStep key = { step->kind,    intern (self, step->name), intern (self, step->module),
                            step->address, intern (self, step->file), step->line };
  gpointer found, number;

  if (g_hash_table_lookup_extended (self->step_numbers, &key, &found, &number))
    {
      ((CsDraftStep *) found)->address = MAX (((CsDraftStep *) found)->address, key.address);
      return GPOINTER_TO_UINT (number);
    }

  found = g_memdup2 (&key, sizeof key);
  g_hash_table_insert (self->step_numbers, found, GUINT_TO_POINTER (self->steps->len));
  g_ptr_array_add (self->steps, found);
  return self->steps->len - 1;
}

CsNode
cs_draft_add_step (CsDraft *self, CsNode parent, const CsDraftStep *step)
{
  return cs_tree_builder_add (self->contexts,
                              &(CsContext){ parent, 0, step->kind, number_step (self, step) });
}

CsNode
cs_draft_add_entry (CsDraft *self, CsEntry entry)
{
  return cs_draft_add_step (self, CS_DRAFT_ROOT, &(CsDraftStep){ CS_KIND_ENTRY, .address = entry });
}

CsNode
cs_draft_add_steps (CsDraft *self, CsNode parent, const GArray *steps)
{
  for (guint i = 0; i < steps->len; i++)
    parent = cs_draft_add_step (self, parent, &g_array_index (steps, CsDraftStep, i));
  return parent;
}

guint
cs_draft_add_metric (CsDraft *self, const CsDraftMetric *metric)
{
  CsDraftMetric copy = *metric;
  gpointer key, number;

  copy.name = intern (self, metric->name);
  copy.formula = intern (self, metric->formula);
  key = GSIZE_TO_POINTER (2 * GPOINTER_TO_SIZE (copy.name) + (*copy.formula != '\0'));
  if (g_hash_table_lookup_extended (self->metric_numbers, key, NULL, &number))
    return GPOINTER_TO_UINT (number);

  copy.description = intern (self, metric->description);
  copy.format = intern (self, metric->format);
  g_hash_table_insert (self->metric_numbers, key, GUINT_TO_POINTER (self->metrics->len));
  return g_array_append_val (self->metrics, copy)->len - 1;
}

guint
cs_draft_get_n_contexts (const CsDraft *self)
{
  return cs_tree_builder_get_n_nodes (self->contexts);
}

const CsContext *
cs_draft_get_context (const CsDraft *self, CsNode id)
{
  return cs_tree_builder_get (self->contexts, id);
}

guint
cs_draft_get_n_steps (const CsDraft *self)
{
  return self->steps->len;
}

const CsDraftStep *
cs_draft_get_step (const CsDraft *self, guint number)
{
  return self->steps->pdata[number];
}

guint
cs_draft_get_n_metrics (const CsDraft *self)
{
  return self->metrics->len;
}

const CsDraftMetric *
cs_draft_get_metric (const CsDraft *self, guint number)
{
  return &g_array_index (self->metrics, CsDraftMetric, number);
}

GVariant *
cs_draft_pack (const CsDraft *self)
{
  GVariantBuilder steps = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(usstsu)"));
  GVariantBuilder metrics = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(ssssubd)"));

  for (guint i = 0; i < self->steps->len; i++)
    {
      const CsDraftStep *step = cs_draft_get_step (self, i);

      g_variant_builder_add (&steps, "(usstsu)", step->kind, step->name, step->module,
                             step->address, step->file, step->line);
    }
  for (guint i = 0; i < self->metrics->len; i++)
    {
      const CsDraftMetric *metric = cs_draft_get_metric (self, i);

      g_variant_builder_add (&metrics, "(ssssubd)", metric->name, metric->description,
                             metric->formula, metric->format, metric->columns, metric->has_percent,
                             metric->amount_per_unit);
    }
  return g_variant_new ("(a(usstsu)a(ssssubd)v)", &steps, &metrics,
                        cs_records_pack (cs_draft_get_context (self, CS_DRAFT_ROOT),
                                         cs_draft_get_n_contexts (self), sizeof (CsContext)));
}

void
cs_draft_merge (CsDraft *self, GVariant *packed, GArray *contexts, GArray *metrics)
{
  g_autoptr (GVariantIter) other_steps = NULL;
  g_autoptr (GVariantIter) other_metrics = NULL;
  g_autoptr (GVariant) nodes = NULL;
  g_autoptr (GArray) steps = g_array_new (FALSE, FALSE, sizeof (guint));
  const CsContext *others;
  CsDraftMetric metric;
  CsDraftStep step;
  gsize n_others;

  g_variant_get (packed, "(a(usstsu)a(ssssubd)v)", &other_steps, &other_metrics, &nodes);
  while (g_variant_iter_next (other_steps, "(u&s&st&su)", &step.kind, &step.name, &step.module,
                              &step.address, &step.file, &step.line))
    g_array_append_vals (steps, &(guint){ number_step (self, &step) }, 1);
  while (g_variant_iter_next (other_metrics, "(&s&s&s&subd)", &metric.name, &metric.description,
                              &metric.formula, &metric.format, &metric.columns, &metric.has_percent,
                              &metric.amount_per_unit))
    g_array_append_vals (metrics, &(guint32){ cs_draft_add_metric (self, &metric) }, 1);

  others = cs_records_unpack (nodes, &n_others);
  g_array_append_vals (contexts, &(CsNode){ CS_DRAFT_ROOT }, 1);
  for (gsize i = 1; i < n_others; i++)
    {
      const CsContext context = { g_array_index (contexts, CsNode, others[i].parent), 0,
                                  others[i].kind,
                                  g_array_index (steps, guint, others[i].procedure) };

      g_array_append_vals (contexts, &(CsNode){ cs_tree_builder_add (self->contexts, &context) },
                           1);
    }
}
