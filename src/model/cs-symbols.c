#include "model/cs-symbols.h"

#include <string.h>

struct _CsSymbols
{
  GObject parent_instance;

  GStringChunk *texts;
  GPtrArray *strings;
  GHashTable *string_ids;
  GPtrArray *procedures;
  GHashTable *procedure_ids;
  GHashTable *signatures; /* by CsProcedureId */
};

G_DEFINE_FINAL_TYPE (CsSymbols, cs_symbols, G_TYPE_OBJECT)

static guint
hash_procedure (gconstpointer key)
{
  const CsProcedure *procedure = key;

  return procedure->name * 2654435761U + procedure->file * 40503U + procedure->module * 97U
         + procedure->line * 7U + procedure->kind;
}

static gboolean
procedures_equal (gconstpointer first, gconstpointer second)
{
  const CsProcedure *a = first;
  const CsProcedure *b = second;

  return a->kind == b->kind && a->name == b->name && a->module == b->module && a->file == b->file
         && a->line == b->line;
}

static void
cs_symbols_finalize (GObject *object)
{
  CsSymbols *self = CS_SYMBOLS (object);

  g_clear_pointer (&self->string_ids, g_hash_table_unref);
  g_clear_pointer (&self->strings, g_ptr_array_unref);
  g_clear_pointer (&self->texts, g_string_chunk_free);
  g_clear_pointer (&self->procedure_ids, g_hash_table_unref);
  g_clear_pointer (&self->signatures, g_hash_table_unref);
  g_clear_pointer (&self->procedures, g_ptr_array_unref);

  G_OBJECT_CLASS (cs_symbols_parent_class)->finalize (object);
}

static void
cs_symbols_class_init (CsSymbolsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_symbols_finalize;
}

static void
cs_symbols_init (CsSymbols *self)
{
  self->texts = g_string_chunk_new (16384);
  self->strings = g_ptr_array_new ();
  self->string_ids = g_hash_table_new (g_str_hash, g_str_equal);
  self->procedures = g_ptr_array_new_with_free_func (g_free);
  self->procedure_ids = g_hash_table_new (hash_procedure, procedures_equal);
  self->signatures = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  cs_symbols_add_string (self, "");
}

CsSymbols *
cs_symbols_new (void)
{
  return g_object_new (CS_TYPE_SYMBOLS, NULL);
}

CsStringId
cs_symbols_add_string (CsSymbols *self, const char *text)
{
  g_autofree char *mended = g_utf8_validate (text, -1, NULL) ? NULL : g_utf8_make_valid (text, -1);
  const char *valid = mended != NULL ? mended : text;
  char *copy;
  gpointer id;

  if (g_hash_table_lookup_extended (self->string_ids, valid, NULL, &id))
    return GPOINTER_TO_UINT (id);

  copy = g_string_chunk_insert (self->texts, valid);
  g_hash_table_insert (self->string_ids, copy, GUINT_TO_POINTER (self->strings->len));
  g_ptr_array_add (self->strings, copy);
  return self->strings->len - 1;
}

const char *
cs_symbols_get_string (const CsSymbols *self, CsStringId id)
{
  return g_ptr_array_index (self->strings, id);
}

guint
cs_symbols_get_n_strings (const CsSymbols *self)
{
  return self->strings->len;
}

CsProcedureId
cs_symbols_add_procedure (CsSymbols *self, const CsProcedure *procedure)
{
  CsProcedure *copy;
  gpointer id;

  if (g_hash_table_lookup_extended (self->procedure_ids, procedure, NULL, &id))
    return GPOINTER_TO_UINT (id);

  copy = g_memdup2 (procedure, sizeof *procedure);
  g_hash_table_insert (self->procedure_ids, copy, GUINT_TO_POINTER (self->procedures->len));
  g_ptr_array_add (self->procedures, copy);
  return self->procedures->len - 1;
}

const CsProcedure *
cs_symbols_get_procedure (const CsSymbols *self, CsProcedureId id)
{
  return g_ptr_array_index (self->procedures, id);
}

guint
cs_symbols_get_n_procedures (const CsSymbols *self)
{
  return self->procedures->len;
}

void
cs_symbols_set_signature (CsSymbols *self, CsProcedureId id, const CsSignature *signature)
{
  g_hash_table_insert (self->signatures, GUINT_TO_POINTER (id),
                       g_memdup2 (signature, sizeof *signature));
}

gboolean
cs_symbols_has_signatures (const CsSymbols *self)
{
  return g_hash_table_size (self->signatures) > 0;
}

const CsSignature *
cs_symbols_get_signature (const CsSymbols *self, CsProcedureId id)
{
  return g_hash_table_lookup (self->signatures, GUINT_TO_POINTER (id));
}
