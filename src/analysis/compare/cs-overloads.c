#include "analysis/compare/cs-overloads.h"

#include "analysis/compare/cs-identity.h"

/* The functions of both runs that have one short name in one module. */
typedef struct
{
  const char *short_name;
  const char *full_names[CS_N_SIDES]; /* any one of that run's */
  gboolean is_present[CS_N_SIDES];
  gboolean is_overloaded;
} Family;

typedef struct
{
  const Family *family;
  const char *full_name;
} Member;

struct _CsOverloads
{
  GHashTable *families;            /* by short name and module */
  GHashTable *members[CS_N_SIDES]; /* by that run's own name and module */
};

static GHashTable *
new_table (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
}

static char *
dup_key (const char *name, const char *module)
{
  return g_strconcat (name, "\n", cs_module_get_identity (module), NULL);
}

static void
add_procedure (CsOverloads *self, CsSide side, const CsSymbols *symbols, CsProcedureId id)
{
  const CsProcedure *procedure = cs_symbols_get_procedure (symbols, id);
  const CsSignature *signature = cs_symbols_get_signature (symbols, id);
  const char *name = cs_symbols_get_string (symbols, procedure->name);
  const char *module = cs_symbols_get_string (symbols, procedure->module);
  const char *short_name =
    signature != NULL ? cs_symbols_get_string (symbols, signature->short_name) : name;
  g_autofree char *key = dup_key (short_name, module);
  Family *family = g_hash_table_lookup (self->families, key);
  Member *member;

  if (family == NULL)
    {
      family = g_new0 (Family, 1);
      family->short_name = short_name;
      g_hash_table_insert (self->families, g_steal_pointer (&key), family);
    }
  family->is_present[side] = TRUE;
  if (signature == NULL)
    return;

  member = g_new (Member, 1);
  *member = (Member){ family, cs_symbols_get_string (symbols, signature->full_name) };
  g_hash_table_insert (self->members[side], dup_key (name, module), member);

  for (CsSide other = 0; other < CS_N_SIDES; other++)
    family->is_overloaded |= family->full_names[other] != NULL
                             && !g_str_equal (family->full_names[other], member->full_name);
  family->full_names[side] = member->full_name;
}

CsOverloads *
cs_overloads_new (const CsSymbols *ref, const CsSymbols *dev)
{
  const CsSymbols *const symbols[CS_N_SIDES] = { ref, dev };
  CsOverloads *self = g_new (CsOverloads, 1);

  *self = (CsOverloads){ new_table (), { new_table (), new_table () } };
  if (cs_symbols_has_signatures (ref) || cs_symbols_has_signatures (dev))
    for (CsSide side = 0; side < CS_N_SIDES; side++)
      for (CsProcedureId id = 1; id < cs_symbols_get_n_procedures (symbols[side]); id++)
        add_procedure (self, side, symbols[side], id);
  return self;
}

void
cs_overloads_free (CsOverloads *self)
{
  g_hash_table_unref (self->families);
  for (CsSide side = 0; side < CS_N_SIDES; side++)
    g_hash_table_unref (self->members[side]);
  g_free (self);
}

static const Member *
find_member (const CsOverloads *self, CsSide side, const CsScope *scope)
{
  g_autofree char *key = NULL;

  if (g_hash_table_size (self->members[side]) == 0 || scope->kind == CS_KIND_MODULE
      || scope->kind == CS_KIND_FILE)
    return NULL;

  key = dup_key (scope->procedure, scope->module);
  return g_hash_table_lookup (self->members[side], key);
}

/* Whether the other run has these functions only by their short name. */
static gboolean
is_merged (const Family *family, CsSide side)
{
  return family->is_overloaded && family->is_present[!side] && family->full_names[!side] == NULL;
}

const char *
cs_overloads_get_name (const CsOverloads *self, CsSide side, const CsScope *scope)
{
  const Member *member = find_member (self, side, scope);

  if (member == NULL)
    return scope->procedure;
  return member->family->is_overloaded && !is_merged (member->family, side)
           ? member->full_name
           : member->family->short_name;
}

const char *
cs_overloads_get_full_name (const CsOverloads *self, CsSide side, const CsScope *scope)
{
  const Member *member = find_member (self, side, scope);

  return member != NULL && !is_merged (member->family, side) ? member->full_name : NULL;
}
