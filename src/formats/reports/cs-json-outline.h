#pragma once

#include <json-glib/json-glib.h>

G_BEGIN_DECLS

/* A JSON document whose deep objects and arrays are parsed one at a time, because JSON-GLib needs
 * ten times the size of what it parses. */
typedef struct _CsJsonOutline CsJsonOutline;

/* Parses the value that @text begins with, except for what lies inside more than @depth brackets.
 * It borrows @text. */
CsJsonOutline *cs_json_outline_new (const char *text, guint depth, GError **error);
void cs_json_outline_free (CsJsonOutline *self);

JsonNode *cs_json_outline_get_root (const CsJsonOutline *self);

/* Where the value ends in the text. */
const char *cs_json_outline_get_end (const CsJsonOutline *self);

/* The value that @node stands for, which must lie inside exactly that many brackets. It is valid
 * until the next call. */
JsonNode *cs_json_outline_expand (CsJsonOutline *self, JsonNode *node, GError **error);

/* Checks the syntax of the values that were never expanded. */
gboolean cs_json_outline_check_rest (CsJsonOutline *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsJsonOutline, cs_json_outline_free)

G_END_DECLS
