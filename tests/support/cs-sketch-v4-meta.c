#include "formats/v4/cs-v4-identities.h"
#include "support/cs-sketch-v4-private.h"

typedef enum
{
  META_GENERAL,
  META_ID_NAMES,
  META_METRICS,
  META_CONTEXTS,
  META_STRINGS,
  META_MODULES,
  META_FILES,
  META_FUNCTIONS,
  N_META_SECTIONS,
} MetaSection;

static void
put_string (Writer *self, gsize offset, const char *text)
{
  put (self, offset, 8, self->out->len);
  append_text (self, text, strlen (text) + 1);
}

static void
write_general (Writer *self)
{
  const gsize general = reserve_aligned (self, 16);
  gsize names;

  put_string (self, general, "app");
  put_string (self, general + 8, "A sketch");
  end_section (self, META_GENERAL, general);

  names = reserve_aligned (self, 16 + 8 * G_N_ELEMENTS (id_names));
  put (self, names, 8, names + 16);
  put (self, names + 8, 1, G_N_ELEMENTS (id_names));
  for (gsize i = 0; i < G_N_ELEMENTS (id_names); i++)
    put_string (self, names + 16 + 8 * i, id_names[i]);
  end_section (self, META_ID_NAMES, names);
}

static void
write_metrics (Writer *self)
{
  const GPtrArray *metrics = self->sketch->metrics;
  const gsize short_size = 16 + self->extra;
  const gsize summary_size = 24 + self->extra;
  const gsize header = reserve_aligned (self, 0x20);
  const gsize first_scope = put_array (self, header + 0x10, 2, self->n_scopes, short_size);
  gsize record = put_array (self, header, 4, metrics->len, 32 + self->extra);

  put (self, header + 0x0d, 1, short_size);
  put (self, header + 0x0e, 1, summary_size);
  for (guint i = 0; i < self->n_scopes; i++)
    {
      put_string (self, first_scope + i * short_size, scopes[self->scopes[i]].name);
      put (self, first_scope + i * short_size + 8, 1, scopes[self->scopes[i]].type);
      put (self, first_scope + i * short_size + 9, 1, scopes[self->scopes[i]].propagation_bit);
    }

  for (guint metric = 0; metric < metrics->len; metric++, record += 32 + self->extra)
    {
      gsize instance = reserve_aligned (self, self->n_scopes * short_size);
      gsize summary = reserve_aligned (self, self->n_scopes * summary_size);

      put_string (self, record, g_ptr_array_index (metrics, metric));
      put (self, record + 0x08, 8, instance);
      put (self, record + 0x10, 8, summary);
      put (self, record + 0x18, 2, self->n_scopes);
      put (self, record + 0x1a, 2, self->n_scopes);
      for (guint i = 0; i < self->n_scopes; i++, instance += short_size, summary += summary_size)
        {
          put (self, instance, 8, first_scope + i * short_size);
          put (self, instance + 0x08, 2, metric * self->n_scopes + i);
          put (self, summary, 8, first_scope + i * short_size);
          put_string (self, summary + 0x08, "$$");
          put (self, summary + 0x12, 2, STATISTIC_ID (metric * self->n_scopes + i));
        }
    }
  end_section (self, META_METRICS, header);
}

/* Where a context's strings and records lie; 0 for those that it lacks. */
typedef struct
{
  gsize name, module_path, file_path;
  gsize module, file, function;
  gsize record;
  gsize children_size;
  gsize next_child;
} Layout;

static gsize
write_string (Writer *self, const char *text)
{
  const gsize start = self->out->len;

  append_text (self, text, strlen (text) + 1);
  return start;
}

static gboolean
has_function (const CsSketchContext *context)
{
  return (context->kind == CS_KIND_FUNCTION || context->kind == CS_KIND_INLINED)
         && !g_str_equal (context->name, "?");
}

static void
write_strings (Writer *self, Layout *layouts)
{
  const gsize start = self->out->len;

  if (self->is_recorded)
    write_string (self, CS_V4_MAKER_MARK);

  /* As version 0.1 of the recorder began, for cs_test_write_traced(). */
  write_string (self, "unknown entry");
  write_string (self, "main thread");
  write_string (self, "application thread");
  for (guint i = 1; i < self->sketch->contexts->len; i++)
    {
      const CsSketchContext *context = cs_sketch_get_context (self->sketch, i);

      if (has_function (context) || context->kind == CS_KIND_ENTRY)
        layouts[i].name = write_string (self, context->name);
      if ((has_function (context) || context->kind == CS_KIND_INSTRUCTION) && *context->module != 0)
        layouts[i].module_path = write_string (self, context->module);
      if (*context->file != '\0')
        layouts[i].file_path = write_string (self, context->file);
    }
  end_section (self, META_STRINGS, start);
}

static void
write_record (Writer *self, MetaSection section, const CsSketchContext *context, Layout *layout)
{
  if (section == META_MODULES && layout->module_path != 0)
    {
      layout->module = reserve (self, 16 + self->extra);
      put (self, layout->module + 8, 8, layout->module_path);
    }
  else if (section == META_FILES && layout->file_path != 0)
    {
      layout->file = reserve (self, 16 + self->extra);
      put (self, layout->file, 4, g_str_has_prefix (context->file, "src/"));
      put (self, layout->file + 8, 8, layout->file_path);
    }
  else if (section == META_FUNCTIONS && has_function (context))
    {
      layout->function = reserve (self, 40 + self->extra);
      put (self, layout->function, 8, layout->name);
      put (self, layout->function + 0x08, 8, layout->module);
      put (self, layout->function + 0x18, 8, layout->file);
      put (self, layout->function + 0x20, 4, context->line);
    }
}

/* Each context gets records of its own: real databases repeat them too. */
static void
write_table (Writer *self, MetaSection section, gsize record_size, Layout *layouts)
{
  const gsize header = reserve_aligned (self, 16);
  const gsize array = put_array (self, header, 4, 0, record_size);

  for (guint i = 1; i < self->sketch->contexts->len; i++)
    write_record (self, section, cs_sketch_get_context (self->sketch, i), &layouts[i]);
  put (self, header + 8, 4, (self->out->len - array) / record_size);
  end_section (self, section, header);
}

static gsize
measure_context (const Writer *self, const CsSketchContext *context)
{
  if (context->kind == CS_KIND_ENTRY)
    return 32 + self->extra;
  if (context->kind == CS_KIND_FUNCTION || context->kind == CS_KIND_INLINED)
    return 32 + (has_function (context) ? 8 : 0) + self->extra;
  return 48 + self->extra;
}

static void
put_entry (Writer *self, const CsSketchContext *context, const Layout *layout)
{
  static const char *const kinds[] = { "unknown", "main", "thread" };
  guint kind = 0;

  while (kind < G_N_ELEMENTS (kinds) && !g_str_equal (context->name, kinds[kind]))
    kind++;
  put (self, layout->record + 0x14, 2, kind);
  put (self, layout->record + 0x18, 8, layout->name);
}

static void
put_context (Writer *self, const CsSketchContext *context, const Layout *layout)
{
  const gsize at = layout->record;

  put (self, at + 0x17, 1, (measure_context (self, context) - 32) / 8);
  if (cs_kind_is_statement (context->kind))
    {
      put (self, at + 0x14, 1, 1 << 1);
      put (self, at + 0x16, 1, context->kind == CS_KIND_LOOP ? 1 : 2);
      put (self, at + 0x18, 2, 1);
      put (self, at + 0x20, 8, layout->file);
      put (self, at + 0x28, 4, context->line);
      return;
    }

  put (self, at + 0x15, 1, context->kind == CS_KIND_INLINED ? 2 : 1);
  if (context->kind == CS_KIND_INSTRUCTION)
    {
      put (self, at + 0x14, 1, 1 << 2);
      put (self, at + 0x16, 1, 3);
      put (self, at + 0x20, 8, layout->module);
      put (self, at + 0x28, 8, g_ascii_strtoull (context->name, NULL, 16));
    }
  else if (has_function (context))
    {
      put (self, at + 0x14, 1, 1 << 0);
      put (self, at + 0x20, 8, layout->function);
    }
}

static void
write_contexts (Writer *self, Layout *layouts)
{
  const gsize header = reserve_aligned (self, 16);
  const gsize entry_size = 32 + self->extra;

  for (guint i = 1; i < self->sketch->contexts->len; i++)
    {
      const CsSketchContext *context = cs_sketch_get_context (self->sketch, i);

      layouts[context->parent].children_size += measure_context (self, context);
    }

  layouts->next_child =
    put_array (self, header, 2, layouts->children_size / entry_size, entry_size);
  for (guint i = 1; i < self->sketch->contexts->len; i++)
    {
      const CsSketchContext *context = cs_sketch_get_context (self->sketch, i);
      Layout *layout = &layouts[i];

      layout->record = layouts[context->parent].next_child;
      layouts[context->parent].next_child += measure_context (self, context);
      layout->next_child = layout->children_size > 0 ? reserve (self, layout->children_size) : 0;

      put (self, layout->record, 8, layout->children_size);
      put (self, layout->record + 0x08, 8, layout->next_child);
      put (self, layout->record + 0x10, 4, context->id);
      if (context->kind == CS_KIND_ENTRY)
        put_entry (self, context, layout);
      else
        put_context (self, context, layout);
    }
  end_section (self, META_CONTEXTS, header);
}

void
cs_sketch_write_meta (Writer *self)
{
  g_autofree Layout *layouts = g_new0 (Layout, self->sketch->contexts->len);

  begin_file (self, "meta", N_META_SECTIONS);
  write_general (self);
  write_metrics (self);
  write_strings (self, layouts);
  write_table (self, META_MODULES, 16 + self->extra, layouts);
  write_table (self, META_FILES, 16 + self->extra, layouts);
  write_table (self, META_FUNCTIONS, 40 + self->extra, layouts);
  write_contexts (self, layouts);
  end_file (self, "_meta.db", "meta.db");
}
