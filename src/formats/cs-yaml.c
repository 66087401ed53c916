#include "formats/cs-yaml.h"

#include <glib/gi18n.h>
#include <yaml.h>

#include "formats/cs-file.h"
#include "model/cs-error.h"

/* libyaml's own loader knows no limits, so the document is built here from its events. */
#define MAX_BYTES ((guint64) 32 * 1024 * 1024)
#define MAX_NODES 4000000
#define MAX_DEPTH 100

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (yaml_parser_t, yaml_parser_delete)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (yaml_event_t, yaml_event_delete)

typedef struct
{
  const char *path;
  GPtrArray *open;         /* the unfinished nodes, below a sequence that takes the document */
  GPtrArray *open_anchors; /* each one's anchor, or NULL */
  GHashTable *anchors;     /* only finished nodes, which rules out cycles */
  guint64 n_nodes;
} Builder;

static void
clear_node (gpointer data)
{
  CsYaml *self = data;

  g_free (self->text);
  g_ptr_array_unref (self->items);
}

void
cs_yaml_unref (CsYaml *self)
{
  g_rc_box_release_full (self, clear_node);
}

static gboolean
check_limits (const Builder *builder, guint depth, GError **error)
{
  if (builder->open->len + depth > MAX_DEPTH)
    return cs_fail_in_file (error, CS_ERROR_LIMIT, builder->path,
                            _ ("nested more than %d levels deep"), MAX_DEPTH);
  if (builder->n_nodes > MAX_NODES)
    return cs_fail_in_file (error, CS_ERROR_LIMIT, builder->path,
                            _ ("more than %d items, counting what aliases stand for"), MAX_NODES);
  return TRUE;
}

static void
open_node (Builder *builder, CsYamlType type, const yaml_char_t *anchor, const yaml_char_t *text)
{
  CsYaml *node = g_rc_box_new (CsYaml);

  *node = (CsYaml){
    .type = type,
    .text = g_strdup ((const char *) text),
    .items = g_ptr_array_new_with_free_func ((GDestroyNotify) cs_yaml_unref),
    .size = 1,
  };
  g_ptr_array_add (builder->open, node);
  g_ptr_array_add (builder->open_anchors, g_strdup ((const char *) anchor));
  builder->n_nodes++;
}

static void
attach (Builder *builder, CsYaml *node)
{
  CsYaml *parent = g_ptr_array_index (builder->open, builder->open->len - 1);

  g_ptr_array_add (parent->items, g_rc_box_acquire (node));
  parent->size += node->size;
  parent->depth = MAX (parent->depth, node->depth + 1);
}

static void
close_node (Builder *builder)
{
  g_autoptr (CsYaml) node = g_ptr_array_steal_index (builder->open, builder->open->len - 1);
  char *anchor = g_ptr_array_steal_index (builder->open_anchors, builder->open->len);

  attach (builder, node);
  if (anchor != NULL)
    g_hash_table_insert (builder->anchors, anchor, g_steal_pointer (&node));
}

static gboolean
add_alias (Builder *builder, const yaml_event_t *event, GError **error)
{
  CsYaml *node = g_hash_table_lookup (builder->anchors, event->data.alias.anchor);

  if (node == NULL)
    return cs_fail_in_file (error, CS_ERROR_DAMAGED, builder->path,
                            _ ("line %zu: an alias is unknown or contains itself"),
                            event->start_mark.line + 1);

  attach (builder, node);
  builder->n_nodes += node->size;
  return check_limits (builder, node->depth, error);
}

static gboolean
add_event (Builder *builder, const yaml_event_t *event, GError **error)
{
  if (event->type == YAML_ALIAS_EVENT)
    return add_alias (builder, event, error);

  if (event->type == YAML_SCALAR_EVENT)
    open_node (builder, CS_YAML_SCALAR, event->data.scalar.anchor, event->data.scalar.value);
  else if (event->type == YAML_SEQUENCE_START_EVENT)
    open_node (builder, CS_YAML_SEQUENCE, event->data.sequence_start.anchor, NULL);
  else if (event->type == YAML_MAPPING_START_EVENT)
    open_node (builder, CS_YAML_MAPPING, event->data.mapping_start.anchor, NULL);

  if (event->type == YAML_SCALAR_EVENT || event->type == YAML_SEQUENCE_END_EVENT
      || event->type == YAML_MAPPING_END_EVENT)
    close_node (builder);
  return check_limits (builder, 0, error);
}

static CsYaml *
parse (const char *path, const guint8 *bytes, gsize size, GError **error)
{
  g_autoptr (GPtrArray) open = g_ptr_array_new_with_free_func ((GDestroyNotify) cs_yaml_unref);
  g_autoptr (GPtrArray) open_anchors = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GHashTable) anchors =
    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) cs_yaml_unref);
  Builder builder = { path, open, open_anchors, anchors };
  g_auto (yaml_parser_t) parser = { 0 };
  const CsYaml *documents;

  yaml_parser_initialize (&parser);
  yaml_parser_set_input_string (&parser, bytes, size);
  open_node (&builder, CS_YAML_SEQUENCE, NULL, NULL);
  documents = g_ptr_array_index (open, 0);

  while (documents->items->len == 0)
    {
      g_auto (yaml_event_t) event = { 0 };

      if (!yaml_parser_parse (&parser, &event))
        cs_fail_in_file (error, CS_ERROR_DAMAGED, path, _ ("line %zu: %s"),
                         parser.problem_mark.line + 1, parser.problem);
      else if (event.type == YAML_STREAM_END_EVENT)
        cs_fail_in_file (error, CS_ERROR_DAMAGED, path, _ ("the file is empty"));
      else if (add_event (&builder, &event, error))
        continue;
      return NULL;
    }
  return g_rc_box_acquire (g_ptr_array_index (documents->items, 0));
}

CsYaml *
cs_yaml_load (const char *path, GError **error)
{
  g_autoptr (CsFile) file = cs_file_open (path, error);
  g_autofree guint8 *bytes = NULL;

  if (file == NULL)
    return NULL;

  if (cs_file_get_size (file) > MAX_BYTES)
    {
      g_autofree char *limit = g_format_size_full (MAX_BYTES, G_FORMAT_SIZE_IEC_UNITS);

      cs_fail_in_file (error, CS_ERROR_LIMIT, path, _ ("larger than %s"), limit);
      return NULL;
    }

  bytes = g_malloc (cs_file_get_size (file) + 1);
  if (!cs_file_read (file, 0, bytes, cs_file_get_size (file), error))
    return NULL;
  return parse (path, bytes, cs_file_get_size (file), error);
}

const CsYaml *
cs_yaml_lookup (const CsYaml *self, const char *key)
{
  if (self == NULL || self->type != CS_YAML_MAPPING)
    return NULL;

  for (guint i = 0; i + 1 < self->items->len; i += 2)
    if (g_strcmp0 (cs_yaml_get_item (self, i)->text, key) == 0)
      return cs_yaml_get_item (self, i + 1);
  return NULL;
}

const char *
cs_yaml_get_text (const CsYaml *self)
{
  return self != NULL ? self->text : NULL;
}
