#include "support/cs-sketch-v4.h"

#include "support/cs-sketch-v4-private.h"

#define UNLISTED G_MAXUINT
#define UNLISTED_COST 1000

static void
append_pair (Writer *self, guint key_width, guint64 key, guint64 value)
{
  put (self, reserve (self, key_width), key_width, key);
  put (self, reserve (self, 8), 8, value);
}

static guint64
get_bits (double value)
{
  const union
  {
    double value;
    guint64 bits;
  } both = { value };

  return both.bits;
}

/* Profile 0 is the summary, and the threads follow it. */
static double
get_stored_value (const Writer *self, guint id, guint value_id, guint profile)
{
  const guint position = self->position_of_id[id];
  CsSketchScope scope = self->scopes[value_id % self->n_scopes];

  if (position == UNLISTED)
    return id == self->n_ids - 1 ? UNLISTED_COST : 0;
  if (scope == CS_SKETCH_POINT
      && cs_kind_is_statement (cs_sketch_get_context (self->sketch, position)->kind))
    return 0;
  if (scope == CS_SKETCH_LEX_AWARE && profile > 0)
    scope = CS_SKETCH_FUNCTION;
  return cs_sketch_get_cost (self->sketch, position, scope, value_id / self->n_scopes,
                             profile > 0 ? profile - 1 : CS_SKETCH_ALL_THREADS);
}

/* A sparse matrix: runs of (key, value) pairs, then an index of the runs that are not empty. */
static void
write_block (Writer *self, gsize record, gboolean is_by_context, guint owner)
{
  const guint n_value_ids = self->sketch->metrics->len * self->n_scopes;
  const guint n_runs = is_by_context ? n_value_ids : self->n_ids;
  const guint n_keys = is_by_context ? self->sketch->threads->len : n_value_ids;
  g_autofree guint *starts = g_new0 (guint, n_runs + 1);
  guint n_indexed = 0;

  put (self, record + 0x08, 8, reserve_aligned (self, 0));
  for (guint run = 0; run < n_runs; run++)
    {
      starts[run + 1] = starts[run];
      for (guint key = 0; key < n_keys; key++)
        {
          const double value = is_by_context ? get_stored_value (self, owner, run, key + 1)
                                             : get_stored_value (self, run, key, owner);

          if (value == 0)
            continue;
          if (is_by_context)
            append_pair (self, 4, key + 1, get_bits (value));
          else
            append_pair (self, 2, owner == 0 ? STATISTIC_ID (key) : key, get_bits (value));
          starts[run + 1]++;
        }
    }

  put (self, record + 0x18, 8, reserve_aligned (self, 0));
  for (guint run = 0; run < n_runs; run++)
    if (starts[run + 1] > starts[run])
      {
        append_pair (self, is_by_context ? 2 : 4, run, starts[run]);
        n_indexed++;
      }
  put (self, record, 8, starts[n_runs]);
  put (self, record + 0x10, 4, n_indexed);
}

static gsize
write_tuple (Writer *self, const CsThread *thread)
{
  const gsize tuple = reserve_aligned (self, 8);
  const struct
  {
    const char *name;
    gint64 id;
  } ids[] = {
    { "NODE", thread->node },
    { "CORE", 99 },
    { "RANK", thread->rank },
    { "GPUCONTEXT", thread->gpu_context },
    { thread->is_gpu_stream ? "GPUSTREAM" : "THREAD", thread->thread },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (ids); i++)
    for (gsize kind = 0; kind < G_N_ELEMENTS (id_names); kind++)
      if (ids[i].id != CS_UNKNOWN_ID && g_str_equal (id_names[kind], ids[i].name))
        {
          const gsize at = reserve (self, 16);

          put (self, at, 1, kind);
          put (self, at + 2, 2, g_str_equal (ids[i].name, "NODE"));
          put (self, at + 4, 4, ids[i].id);
          put (self, at + 8, 8, ids[i].id);
        }
  put (self, tuple, 2, (self->out->len - tuple) / 16);
  return tuple;
}

static void
write_profiles (Writer *self)
{
  const GArray *threads = self->sketch->threads;
  const gsize size = 48 + self->extra;
  gsize header, array, tuples;

  begin_file (self, "prof", 2);
  header = reserve (self, 16);
  array = put_array (self, header, 4, threads->len + 1, size);
  put (self, array + 0x28, 4, 1);
  end_section (self, 0, header);

  tuples = self->out->len;
  for (guint i = 0; i < threads->len; i++)
    put (self, array + (i + 1) * size + 0x20, 8,
         write_tuple (self, &g_array_index (threads, CsThread, i)));
  end_section (self, 1, tuples);

  for (guint profile = 0; profile <= threads->len; profile++)
    write_block (self, array + profile * size, FALSE, profile);
  end_file (self, "_prof.db", "profile.db");
}

static void
write_cct (Writer *self)
{
  const gsize size = 32 + self->extra;
  gsize header, array;

  begin_file (self, "ctxt", 1);
  header = reserve (self, 16);
  array = put_array (self, header, 4, self->n_ids, size);
  end_section (self, 0, header);

  for (guint id = 0; id < self->n_ids; id++)
    write_block (self, array + id * size, TRUE, id);
  end_file (self, "__ctx.db", "cct.db");
}

static void
write_yaml (const Writer *self)
{
  g_autoptr (GString) inputs = g_string_new ("version: 0\ninputs:\n");
  g_autoptr (GString) roots = g_string_new ("roots:\n");

  for (guint i = 0; i < self->sketch->metrics->len; i++)
    {
      const char *name = g_ptr_array_index (self->sketch->metrics, i);

      for (guint j = 0; j < self->n_scopes; j++)
        g_string_append_printf (
          inputs, "  - &%s%u {metric: \"%s\", scope: %s, formula: $$, combine: sum}\n",
          scopes[self->scopes[j]].name, i, name, scopes[self->scopes[j]].name);

      g_string_append_printf (roots,
                              "  - name: \"%s\"\n"
                              "    description: \"All about %s\"\n"
                              "    variants:\n"
                              "      Sum:\n"
                              "        render: [number, percent]\n"
                              "        formula:\n",
                              name, name);
      if (self->n_scopes == CS_SKETCH_N_SCOPES)
        g_string_append_printf (
          roots,
          "          inclusive: {standard: *execution%u}\n"
          "          exclusive: {custom: *lex_aware%u, standard: *function%u}\n",
          i, i, i);
      else
        g_string_append_printf (roots,
                                "          inclusive: *execution%u\n"
                                "          exclusive: *function%u\n",
                                i, i);
    }
  cs_test_write (self->folder, "metrics/default.yaml", g_string_append (inputs, roots->str)->str);
}

/* The id after the greatest is the unlisted one with values. */
static guint *
index_ids (const CsSketch *sketch, guint *n_ids)
{
  guint *positions;

  *n_ids = 2;
  for (guint i = 0; i < sketch->contexts->len; i++)
    *n_ids = MAX (*n_ids, cs_sketch_get_context (sketch, i)->id + 2);

  positions = g_new (guint, *n_ids);
  for (guint id = 0; id < *n_ids; id++)
    positions[id] = UNLISTED;
  for (guint i = 0; i < sketch->contexts->len; i++)
    positions[cs_sketch_get_context (sketch, i)->id] = i;
  return positions;
}

char *
cs_sketch_write (const char *text, CsSketchFlags flags)
{
  g_autoptr (CsSketch) sketch = cs_sketch_parse (text);
  g_autoptr (GByteArray) out = g_byte_array_new ();
  char *folder = cs_test_new_folder ();
  Writer writer = { sketch, folder, .extra = flags & CS_SKETCH_LONG_RECORDS ? 8 : 0, .out = out };
  g_autofree guint *positions = index_ids (sketch, &writer.n_ids);

  writer.position_of_id = positions;
  writer.is_recorded = (flags & CS_SKETCH_RECORDED) != 0;
  for (CsSketchScope scope = 0; scope < CS_SKETCH_N_SCOPES; scope++)
    if (scope != CS_SKETCH_LEX_AWARE || !(flags & CS_SKETCH_NO_LEX_AWARE))
      writer.scopes[writer.n_scopes++] = scope;

  cs_sketch_write_meta (&writer);
  write_profiles (&writer);
  write_cct (&writer);
  if (!(flags & CS_SKETCH_NO_YAML))
    write_yaml (&writer);
  return folder;
}
