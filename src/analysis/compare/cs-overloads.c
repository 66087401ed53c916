#include "analysis/compare/cs-overloads.h"

#include <string.h>

#include "analysis/compare/cs-identity.h"
#include "analysis/cs-glob.h"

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

  /* Only for runs of tools that spell names differently. */
  GHashTable *plain_names;
  gboolean drops_modules;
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

/* HPCToolkit and VTune agree but for the parameters, which the signatures supply. */
gboolean
cs_tools_spell_differently (const CsExperimentInfo *a, const CsExperimentInfo *b)
{
  return strncmp (a->format, b->format, strcspn (a->format, " .")) != 0
         && (a->lacks_modules || b->lacks_modules || a->has_bare_names || b->has_bare_names);
}

static void
add_plain_name (CsOverloads *self, const CsSymbols *symbols, CsProcedureId id)
{
  const char *name = cs_symbols_get_string (symbols, cs_symbols_get_procedure (symbols, id)->name);

  g_hash_table_insert (self->plain_names, g_strdup (name), cs_name_dup_plain (name));
}

CsOverloads *
cs_overloads_new (const CsExperiment *ref, const CsExperiment *dev)
{
  const CsSymbols *const symbols[CS_N_SIDES] = { cs_experiment_get_tree (ref)->symbols,
                                                 cs_experiment_get_tree (dev)->symbols };
  const gboolean has_signatures = cs_symbols_has_signatures (symbols[CS_SIDE_REF])
                                  || cs_symbols_has_signatures (symbols[CS_SIDE_DEV]);
  CsOverloads *self = g_new (CsOverloads, 1);

  *self = (CsOverloads){ new_table (), { new_table (), new_table () } };
  if (cs_tools_spell_differently (cs_experiment_get_info (ref), cs_experiment_get_info (dev)))
    {
      self->plain_names = new_table ();
      self->drops_modules =
        cs_experiment_get_info (ref)->lacks_modules || cs_experiment_get_info (dev)->lacks_modules;
    }

  for (CsSide side = 0; side < CS_N_SIDES; side++)
    for (CsProcedureId id = 1; id < cs_symbols_get_n_procedures (symbols[side]); id++)
      if (self->plain_names != NULL)
        add_plain_name (self, symbols[side], id);
      else if (has_signatures)
        add_procedure (self, side, symbols[side], id);
  return self;
}

void
cs_overloads_free (CsOverloads *self)
{
  g_hash_table_unref (self->families);
  for (CsSide side = 0; side < CS_N_SIDES; side++)
    g_hash_table_unref (self->members[side]);
  g_clear_pointer (&self->plain_names, g_hash_table_unref);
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

CsScope
cs_overloads_adapt (const CsOverloads *self, CsSide side, CsScope scope)
{
  const Member *member = find_member (self, side, &scope);
  const gboolean is_path = scope.kind == CS_KIND_MODULE || scope.kind == CS_KIND_FILE;
  const char *plain = self->plain_names != NULL && !is_path
                        ? g_hash_table_lookup (self->plain_names, scope.procedure)
                        : NULL;

  if (plain != NULL)
    scope.procedure = plain;
  else if (member != NULL)
    scope.procedure = member->family->is_overloaded && !is_merged (member->family, side)
                        ? member->full_name
                        : member->family->short_name;
  if (self->drops_modules && !is_path)
    scope.module = "";
  return scope;
}

const char *
cs_overloads_get_full_name (const CsOverloads *self, CsSide side, const CsScope *scope)
{
  const Member *member = find_member (self, side, scope);

  return member != NULL && !is_merged (member->family, side) ? member->full_name : NULL;
}
