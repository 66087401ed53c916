#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef enum
{
  CS_YAML_SCALAR,
  CS_YAML_SEQUENCE,
  CS_YAML_MAPPING,
} CsYamlType;

/* A node of a YAML document. Aliases share nodes, but never in a cycle. The document is small and
 * shallow even with all aliases expanded, so it is safe to walk by recursion. */
typedef struct
{
  CsYamlType type;
  char *text;       /* of a scalar */
  GPtrArray *items; /* of CsYaml: none in a scalar; alternating keys and values in a mapping */
  guint size;       /* with aliases expanded */
  guint depth;
} CsYaml;

CsYaml *cs_yaml_load (const char *path, GError **error);
void cs_yaml_unref (CsYaml *self);

/* These accept NULL, and return NULL for anything that is absent or of another type. */
const CsYaml *cs_yaml_lookup (const CsYaml *self, const char *key);
const char *cs_yaml_get_text (const CsYaml *self);

static inline const CsYaml *
cs_yaml_get_item (const CsYaml *self, guint position)
{
  return g_ptr_array_index (self->items, position);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsYaml, cs_yaml_unref)

G_END_DECLS
