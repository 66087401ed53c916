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

static gboolean
names_equal (gconstpointer first, gconstpointer second)
{
  const CsScope *a = first;
  const CsScope *b = second;
  const gsize length = measure_name (a);

  return length == measure_name (b) && strncmp (a->procedure, b->procedure, length) == 0
         && g_str_equal (a->file, b->file) && g_str_equal (a->module, b->module);
}

gboolean
cs_function_has_frame (const CsScope *function, const CsScope *frame)
{
  return names_equal (function, frame) && (function->line == 0 || function->line == frame->line);
}

static gboolean
functions_equal (gconstpointer a, gconstpointer b)
{
  return names_equal (a, b) && ((const CsScope *) a)->line == ((const CsScope *) b)->line;
}

static guint
hash_name (gconstpointer data)
{
  const CsScope *scope = data;
  guint hash = g_str_hash (scope->file);

  for (gsize i = measure_name (scope); i-- > 0;)
    hash = hash * 33 + (guchar) scope->procedure[i];
  return hash;
}

static CsScope
describe_procedure (CsSymbols *symbols, CsProcedureId id)
{
  const CsProcedure *procedure = cs_symbols_get_procedure (symbols, id);

  return (CsScope){ procedure->kind,
                    cs_symbols_get_string (symbols, procedure->name),
                    cs_symbols_get_string (symbols, procedure->module),
                    cs_symbols_get_string (symbols, procedure->file),
                    procedure->line,
                    "",
                    .symbols = symbols };
}

CsScope
cs_tree_describe_procedure (const CsTree *tree, CsProcedureId procedure)
{
  return describe_procedure (tree->symbols, procedure);
}

/* The first lines of the frames that have one name. */
typedef struct
{
  guint32 lines[2]; /* of a real and of an inlined one */
  gboolean is_shared;
} Name;

/* hpcprof often gives the real and the inlined copy of one function different lines. So only two
 * lines among frames of one kind show that functions share the name. */
static void
note_frame (Name *name, const CsScope *frame)
{
  guint32 *line = &name->lines[frame->kind == CS_KIND_INLINED];

  if (*line == 0)
    *line = frame->line;
  else if (frame->line != 0 && frame->line != *line)
    name->is_shared = !has_parameters (frame) && allows_namesakes (frame->file);
}

CsScope
cs_scope_get_function (const CsScope *frame)
{
  CsScope function = *frame;
  Name name = { 0 };

  for (CsProcedureId id = 0;
       frame->symbols != NULL && id < cs_symbols_get_n_procedures (frame->symbols); id++)
    {
      const CsScope other = describe_procedure (frame->symbols, id);

      if (cs_kind_is_frame (other.kind) && names_equal (frame, &other))
        note_frame (&name, &other);
    }
  function.line = name.is_shared ? frame->line : 0;
  return function;
}

/* Does what cs_scope_get_function() does, for all procedures at once. */
static void
keep_lines_of_shared_names (CsScope *scopes, guint n_scopes)
{
  g_autoptr (GHashTable) names = g_hash_table_new_full (hash_name, names_equal, NULL, g_free);
  g_autofree Name **name_of = g_new0 (Name *, n_scopes);

  for (guint i = 0; i < n_scopes; i++)
    if (cs_kind_is_frame (scopes[i].kind))
      {
        name_of[i] = g_hash_table_lookup (names, &scopes[i]);
        if (name_of[i] == NULL)
          g_hash_table_insert (names, &scopes[i], name_of[i] = g_new0 (Name, 1));
        note_frame (name_of[i], &scopes[i]);
      }
  for (guint i = 0; i < n_scopes; i++)
    if (name_of[i] != NULL && !name_of[i]->is_shared)
      scopes[i].line = 0;
}

static guint
hash_function (gconstpointer function)
{
  return hash_name (function) + ((const CsScope *) function)->line;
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
  keep_lines_of_shared_names (scopes, n_procedures);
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
  const CsScope function = cs_scope_get_function (scope);
  g_autofree guint8 *matches = g_new (guint8, n_procedures);
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (CsRow));

  for (CsProcedureId id = 0; id < n_procedures; id++)
    {
      const CsScope other = cs_tree_describe_procedure (tree, id);

      matches[id] = cs_function_has_frame (&function, &other);
    }

  for (CsRow row = 0; row < tree->n_rows; row++)
    if (matches[tree->procedure[row]]
        && (cs_kind_is_frame (scope->kind) ? cs_kind_is_frame (tree->kind[row])
                                           : tree->kind[row] == scope->kind))
      g_array_append_val (rows, row);
  return cs_context_set_new (tree, (gconstpointer) rows->data, rows->len);
}
