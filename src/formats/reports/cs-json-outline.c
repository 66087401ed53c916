#include "formats/reports/cs-json-outline.h"

#include <glib/gi18n.h>

#include "model/cs-error.h"

/* JSON-GLib recurses into brackets. */
#define MAX_BRACKETS 64

/* An object or array that is left out. In the outline it is an array that holds its position. */
typedef struct
{
  const char *start;
  const char *end;
  gboolean is_parsed;
} Part;

struct _CsJsonOutline
{
  const char *text;
  const char *end;
  GArray *parts;
  JsonParser *parser;
  JsonParser *part_parser;
};

/* JSON-GLib also takes comments and single quotes, in which brackets could hide from the count, and
 * ignores every value after the first. */
static gboolean
find_parts (CsJsonOutline *self, guint outline_depth, GError **error)
{
  gboolean is_in_string = FALSE;
  const char *at = self->text;
  const char *start = NULL;
  guint depth = 0;

  for (; *at != '\0' && self->end == NULL; at++)
    if (is_in_string && *at == '\\' && at[1] != '\0')
      at++;
    else if (*at == '"' && depth > 0)
      is_in_string = !is_in_string;
    else if (is_in_string)
      continue;
    else if (depth > MAX_BRACKETS || strchr ("'/#", *at) != NULL
             || (depth == 0 && strchr ("[{ \t\r\n", *at) == NULL))
      return cs_fail (
        error, CS_ERROR_FORMAT,
        _ ("not PAPI’s output: this is not plain JSON, or is nested more than %d levels deep"),
        MAX_BRACKETS);
    else if (*at == '[' || *at == '{')
      start = depth++ == outline_depth ? at : start;
    else if ((*at == ']' || *at == '}') && --depth == outline_depth)
      g_array_append_vals (self->parts, &(Part){ start, at + 1 }, 1);
    else if (depth == 0 && (*at == ']' || *at == '}'))
      self->end = at + 1;

  if (self->end == NULL)
    self->end = at;
  return TRUE;
}

/* Parses the text again with all parts but @faulty blanked out, so that the message has the right
 * line and column. */
static gboolean
fail_with_syntax (const CsJsonOutline *self, const Part *faulty, GError **error)
{
  g_autofree char *copy = g_strndup (self->text, self->end - self->text);
  g_autoptr (JsonParser) parser = json_parser_new_immutable ();
  g_autoptr (GError) cause = NULL;

  for (guint i = 0; i < self->parts->len; i++)
    {
      const Part *part = &g_array_index (self->parts, Part, i);

      for (const char *at = part->start; part != faulty && at < part->end; at++)
        if (*at != '\n')
          copy[at - self->text] = at == part->start ? '0' : ' ';
    }

  json_parser_load_from_data (parser, copy, -1, &cause);
  return cs_fail (error, CS_ERROR_DAMAGED, _ ("the file is damaged or cut short: %s"),
                  cause != NULL ? cause->message : "JSON");
}

CsJsonOutline *
cs_json_outline_new (const char *text, guint depth, GError **error)
{
  g_autoptr (CsJsonOutline) self = g_new (CsJsonOutline, 1);
  g_autoptr (GString) outline = g_string_new (NULL);
  const char *rest = text;

  *self = (CsJsonOutline){ text, NULL, g_array_new (FALSE, FALSE, sizeof (Part)),
                           json_parser_new_immutable (), json_parser_new_immutable () };
  if (!find_parts (self, depth, error))
    return NULL;

  for (guint i = 0; i < self->parts->len; i++)
    {
      const Part *part = &g_array_index (self->parts, Part, i);

      g_string_append_printf (g_string_append_len (outline, rest, part->start - rest), "[%u]", i);
      rest = part->end;
    }
  g_string_append_len (outline, rest, self->end - rest);
  return json_parser_load_from_data (self->parser, outline->str, (gssize) outline->len, NULL)
             || fail_with_syntax (self, NULL, error)
           ? g_steal_pointer (&self)
           : NULL;
}

void
cs_json_outline_free (CsJsonOutline *self)
{
  g_array_unref (self->parts);
  g_object_unref (self->parser);
  g_object_unref (self->part_parser);
  g_free (self);
}

JsonNode *
cs_json_outline_get_root (const CsJsonOutline *self)
{
  return json_parser_get_root (self->parser);
}

const char *
cs_json_outline_get_end (const CsJsonOutline *self)
{
  return self->end;
}

static JsonNode *
parse_part (CsJsonOutline *self, gsize position, GError **error)
{
  Part *part = &g_array_index (self->parts, Part, position);

  part->is_parsed = TRUE;
  return json_parser_load_from_data (self->part_parser, part->start, part->end - part->start, NULL)
             || fail_with_syntax (self, part, error)
           ? json_parser_get_root (self->part_parser)
           : NULL;
}

JsonNode *
cs_json_outline_expand (CsJsonOutline *self, JsonNode *node, GError **error)
{
  JsonArray *array = JSON_NODE_HOLDS_ARRAY (node) ? json_node_get_array (node) : NULL;
  const guint64 position = array != NULL && json_array_get_length (array) == 1
                             ? (guint64) json_array_get_int_element (array, 0)
                             : G_MAXUINT64;

  return position < self->parts->len ? parse_part (self, position, error) : node;
}

gboolean
cs_json_outline_check_rest (CsJsonOutline *self, GError **error)
{
  for (guint i = 0; i < self->parts->len; i++)
    if (!g_array_index (self->parts, Part, i).is_parsed && parse_part (self, i, error) == NULL)
      return FALSE;
  return TRUE;
}
