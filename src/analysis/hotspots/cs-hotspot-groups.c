#include "analysis/hotspots/cs-hotspot-groups.h"

#include "analysis/cs-source-file.h"

#define NO_GROUP G_MAXUINT32

/* What tells groups apart. Parts that do not matter are 0. */
typedef struct
{
  CsProcedureId procedure;
  CsStringId module;
  CsStringId file;
  guint32 line;
} Key;

typedef struct
{
  const CsTree *tree;
  CsHotspotLevel level;
  CsHotspotGroups *groups;
  GHashTable *by_key;    /* to the group, or NO_GROUP */
  GArray *covered_until; /* of CsRow, by group: the end of its latest outermost member */
} Grouper;

static guint
hash_key (gconstpointer data)
{
  const Key *key = data;

  return key->procedure * 97U + key->module * 40503U + key->file * 2654435761U + key->line;
}

static gboolean
keys_equal (gconstpointer first, gconstpointer second)
{
  const Key *a = first;
  const Key *b = second;

  return a->procedure == b->procedure && a->module == b->module && a->file == b->file
         && a->line == b->line;
}

/* A line is one hotspot wherever it was inlined. Loops without a line go by their function. */
static Key
get_key (const Grouper *self, CsRow row)
{
  const CsTree *tree = self->tree;
  const CsProcedure *procedure = cs_symbols_get_procedure (tree->symbols, tree->procedure[row]);

  if (self->level == CS_HOTSPOTS_BY_FUNCTION)
    return (Key){ tree->procedure[row] };
  if (self->level == CS_HOTSPOTS_BY_MODULE)
    return (Key){ .module = procedure->module };
  if (self->level == CS_HOTSPOTS_BY_FILE)
    return (Key){ .module = procedure->module, .file = procedure->file };
  return (Key){ tree->line[row] == 0 ? tree->procedure[row] : 0, procedure->module, tree->file[row],
                tree->line[row] };
}

/* FALSE if the row has no known line, file or module. */
static gboolean
describe (const Grouper *self, CsRow row, CsScope *scope)
{
  const CsScope whole = cs_tree_get_scope (self->tree, row);

  *scope = (CsScope){ whole.kind, whole.procedure, whole.module, whole.file, whole.line, "" };
  if (self->level == CS_HOTSPOTS_BY_MODULE)
    *scope = (CsScope){ CS_KIND_MODULE, whole.module, whole.module, "", 0, "" };
  else if (self->level == CS_HOTSPOTS_BY_FILE)
    *scope = (CsScope){ CS_KIND_FILE, whole.file, whole.module, whole.file, 0, "" };
  else
    return self->level != CS_HOTSPOTS_BY_LINE
           || (whole.line != 0 && cs_source_is_known (whole.file));

  /* A module in brackets, such as "[vdso]", is a real one. */
  return cs_source_is_known (scope->procedure)
         || (scope->kind == CS_KIND_MODULE && *scope->procedure == '[');
}

static guint32
find_group (const Grouper *self, CsRow row)
{
  const Key key = get_key (self, row);
  guint32 group = NO_GROUP;
  gpointer found;
  CsScope scope;

  if (g_hash_table_lookup_extended (self->by_key, &key, NULL, &found))
    return GPOINTER_TO_UINT (found);

  if (describe (self, row, &scope))
    {
      group = self->groups->scopes->len;
      g_array_append_val (self->groups->scopes, scope);
      g_array_set_size (self->covered_until, group + 1);
    }
  g_hash_table_insert (self->by_key, g_memdup2 (&key, sizeof key), GUINT_TO_POINTER (group));
  return group;
}

/* A flat profile has rows for files and modules, and only those know their inclusive cost. */
static gboolean
is_member (CsHotspotLevel level, CsKind kind)
{
  if (level == CS_HOTSPOTS_BY_LINE || level == CS_HOTSPOTS_BY_LOOP)
    return kind == (level == CS_HOTSPOTS_BY_LINE ? CS_KIND_LINE : CS_KIND_LOOP);
  return cs_kind_is_frame (kind) || (level == CS_HOTSPOTS_BY_FILE && kind == CS_KIND_FILE)
         || (level == CS_HOTSPOTS_BY_MODULE && kind == CS_KIND_MODULE);
}

CsHotspotGroups *
cs_hotspot_groups_new (const CsTree *tree, CsHotspotLevel level)
{
  CsHotspotGroups *self = g_new (CsHotspotGroups, 1);
  g_autoptr (GHashTable) by_key = g_hash_table_new_full (hash_key, keys_equal, g_free, NULL);
  g_autoptr (GArray) covered_until = g_array_new (FALSE, TRUE, sizeof (CsRow));
  const Grouper grouper = { tree, level, self, by_key, covered_until };

  self->scopes = g_array_new (FALSE, FALSE, sizeof (CsScope));
  self->members = g_array_new (FALSE, FALSE, sizeof (CsHotspotMember));
  for (CsRow row = 0; row < tree->n_rows; row++)
    {
      const guint32 group =
        is_member (level, tree->kind[row]) ? find_group (&grouper, row) : NO_GROUP;
      CsRow *end;

      if (group == NO_GROUP)
        continue;

      end = &g_array_index (covered_until, CsRow, group);
      g_array_append_vals (self->members, &(CsHotspotMember){ row, group, row >= *end }, 1);
      *end = MAX (*end, tree->end[row]);
    }
  return self;
}

void
cs_hotspot_groups_free (CsHotspotGroups *self)
{
  g_array_unref (self->scopes);
  g_array_unref (self->members);
  g_free (self);
}
