#include "analysis/cs-function.h"

#include <string.h>

/* hpcprof adds a note such as " [libx.so]" to real functions, but not to inlined ones. */
static gsize
measure_name (const CsScope *scope)
{
  const char *note = strrchr (scope->procedure, '[');
  const char *module = cs_path_get_base (scope->module);

  return note != NULL && note > scope->procedure && note[-1] == ' '
             && g_str_has_prefix (note + 1, module) && g_str_equal (note + 1 + strlen (module), "]")
           ? (gsize) (note - 1 - scope->procedure)
           : strlen (scope->procedure);
}

/* GCC names an inlined lambda just "operator()", and an inlined static function "add" or
 * "add<f()::<lambda()> >". */
static gboolean
has_parameters (const CsScope *scope)
{
  g_autofree char *name = g_strndup (scope->procedure, measure_name (scope));

  return strchr (name, '(') != NULL && !g_str_has_suffix (name, "operator()")
         && !g_str_has_suffix (name, ">");
}

/* In C and Fortran, a name in a file is one function. */
static gboolean
allows_namesakes (const char *file)
{
  static const char *const endings[] = { ".c",   ".f",   ".for", ".f77", ".f90",
                                         ".f95", ".f03", ".f08", NULL };
  const char *dot = strrchr (file, '.');
  g_autofree char *ending = g_ascii_strdown (dot != NULL ? dot : "", -1);

  return g_str_has_suffix (file, ".C") || !g_strv_contains (endings, ending);
}

guint32
cs_scope_get_distinguishing_line (const CsScope *frame)
{
  return !has_parameters (frame) && allows_namesakes (frame->file) ? frame->line : 0;
}

/* hpcprof often gives the real and the inlined copy of one function different lines. */
static gboolean
are_namesakes (const CsScope *a, const CsScope *b)
{
  return a->kind == b->kind && a->line != b->line && b->line != 0
         && cs_scope_get_distinguishing_line (a) != 0;
}

gboolean
cs_scope_is_same_function (const CsScope *a, const CsScope *b)
{
  const gsize length = measure_name (a);

  return length == measure_name (b) && strncmp (a->procedure, b->procedure, length) == 0
         && g_str_equal (a->file, b->file) && g_str_equal (a->module, b->module)
         && !are_namesakes (a, b);
}

static gboolean
functions_equal (gconstpointer a, gconstpointer b)
{
  return cs_scope_is_same_function (a, b);
}

static guint
hash_function (gconstpointer data)
{
  const CsScope *scope = data;
  guint hash = g_str_hash (scope->file);

  for (gsize i = measure_name (scope); i-- > 0;)
    hash = hash * 33 + (guchar) scope->procedure[i];
  return hash;
}

CsScope
cs_tree_describe_procedure (const CsTree *tree, CsProcedureId procedure)
{
  return cs_tree_describe (
    tree, &(CsContext){ .kind = cs_symbols_get_procedure (tree->symbols, procedure)->kind,
                        .procedure = procedure });
}

CsProcedureId *
cs_identify_functions (const CsTree *tree)
{
  const guint n_procedures = cs_symbols_get_n_procedures (tree->symbols);
  g_autofree CsScope *scopes = g_new (CsScope, n_procedures);
  g_autoptr (GHashTable) known = g_hash_table_new (hash_function, functions_equal);
  CsProcedureId *functions = g_new (CsProcedureId, n_procedures);

  for (CsProcedureId id = 0; id < n_procedures; id++)
    scopes[id] = cs_tree_describe_procedure (tree, id);
  for (int is_inlined = FALSE; is_inlined <= TRUE; is_inlined++)
    for (CsProcedureId id = 0; id < n_procedures; id++)
      if (cs_kind_is_frame (scopes[id].kind) && (scopes[id].kind == CS_KIND_INLINED) == is_inlined
          && !g_hash_table_contains (known, &scopes[id]))
        g_hash_table_add (known, &scopes[id]);

  for (CsProcedureId id = 0; id < n_procedures; id++)
    functions[id] = cs_kind_is_frame (scopes[id].kind)
                      ? (CsScope *) g_hash_table_lookup (known, &scopes[id]) - scopes
                      : id;
  return functions;
}

CsContextSet *
cs_tree_find_function (const CsTree *tree, const CsScope *scope)
{
  const guint n_procedures = cs_symbols_get_n_procedures (tree->symbols);
  g_autofree guint8 *matches = g_new (guint8, n_procedures);
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (CsRow));

  for (CsProcedureId id = 0; id < n_procedures; id++)
    {
      const CsScope other = cs_tree_describe_procedure (tree, id);

      matches[id] = cs_scope_is_same_function (scope, &other);
    }

  for (CsRow row = 0; row < tree->n_rows; row++)
    if (matches[tree->procedure[row]]
        && (cs_kind_is_frame (scope->kind) ? cs_kind_is_frame (tree->kind[row])
                                           : tree->kind[row] == scope->kind))
      g_array_append_val (rows, row);
  return cs_context_set_new (tree, (gconstpointer) rows->data, rows->len);
}
