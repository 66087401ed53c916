#include "measure/symbols/cs-debug-info.h"

#include <dwarf.h>

#include "formats/cs-symbol-names.h"
#include "measure/symbols/cs-address-ranges.h"
#include "model/cs-compare.h"
#include "model/cs-scope.h"

#define MAX_DEFINITION_STEPS 32
#define MAX_NESTING 16
#define LANGUAGE_FORTRAN_18 0x2d /* which older headers lack */
#define NOWHERE ((CsSourcePlace){ "" })

typedef struct
{
  Dwarf_Die lines;
  Dwarf_Die scopes;  /* another than @lines in split DWARF */
  GArray *functions; /* of FunctionRange, or NULL until it is needed */
  GArray *bodies;    /* of Body, likewise */
} Unit;

typedef struct
{
  CsAddressRange range;
  Unit *unit;
} UnitRange;

typedef struct
{
  CsAddressRange range;
  Dwarf_Die die;
} FunctionRange;

/* The function through which the runtime enters an OpenMP region or task that Clang compiled. */
typedef struct
{
  Dwarf_Die die;
  CsSourcePlace directive;
  const char *enclosing; /* the name of the function that it was taken from */
} Body;

struct _CsDebugInfo
{
  GStringChunk *strings;
  GPtrArray *units;
  GArray *ranges;           /* of UnitRange */
  GHashTable *descriptions; /* of CsDebugFunction, by the address of its entry */
};

static void
free_unit (gpointer data)
{
  Unit *unit = data;

  g_clear_pointer (&unit->functions, g_array_unref);
  g_clear_pointer (&unit->bodies, g_array_unref);
  g_free (unit);
}

/* Adds a copy of @record for each range of @die. Code that the linker dropped is left at 0. */
static void
add_ranges (GArray *ranges, Dwarf_Die *die, CsAddressRange *record)
{
  Dwarf_Addr base, start, end;

  for (ptrdiff_t at = 0; (at = dwarf_ranges (die, at, &base, &start, &end)) > 0;)
    if (start != 0 && start < end)
      {
        *record = (CsAddressRange){ start, end };
        g_array_append_vals (ranges, record, 1);
      }
}

CsDebugInfo *
cs_debug_info_new (Dwarf *dwarf, GStringChunk *strings)
{
  CsDebugInfo *self = g_new (CsDebugInfo, 1);
  Dwarf_CU *cu = NULL;
  Unit unit = { 0 };
  guint8 type;

  self->strings = strings;
  self->units = g_ptr_array_new_with_free_func (free_unit);
  self->ranges = g_array_new (FALSE, FALSE, sizeof (UnitRange));
  self->descriptions = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  while (dwarf != NULL
         && dwarf_get_units (dwarf, cu, &cu, NULL, &type, &unit.lines, &unit.scopes) == 0)
    if (type == DW_UT_compile || type == DW_UT_skeleton)
      {
        UnitRange record = { 0 };

        if (unit.scopes.addr == NULL)
          unit.scopes = unit.lines;
        record.unit = g_memdup2 (&unit, sizeof unit);
        g_ptr_array_add (self->units, record.unit);
        add_ranges (self->ranges, &unit.lines, &record.range);
      }
  cs_address_ranges_sort (self->ranges);
  return self;
}

void
cs_debug_info_free (CsDebugInfo *self)
{
  g_ptr_array_unref (self->units);
  g_array_unref (self->ranges);
  g_hash_table_unref (self->descriptions);
  g_free (self);
}

static const char *
get_text (Dwarf_Die *die, guint name)
{
  Dwarf_Attribute attribute;
  const char *text = dwarf_formstring (dwarf_attr_integrate (die, name, &attribute));

  return text != NULL ? text : "";
}

static CsSourcePlace
make_place (const CsDebugInfo *self, Dwarf_Die *unit, const char *file, guint64 line)
{
  const char *folder = get_text (unit, DW_AT_comp_dir);
  g_autofree char *path = NULL;

  /* libdw's name for file 0, which before version 5 is none. */
  if (file == NULL || g_str_equal (file, "???"))
    return NOWHERE;

  path = g_path_is_absolute (folder) ? g_canonicalize_filename (file, folder) : g_strdup (file);
  return (CsSourcePlace){ g_string_chunk_insert_const (self->strings, path), line };
}

/* A file's number belongs to the unit that holds the attribute, which may be another. */
static CsSourcePlace
read_place (const CsDebugInfo *self, Dwarf_Die *die, guint file_name, guint line_name)
{
  Dwarf_Attribute attribute;
  Dwarf_Word file, line = 0;
  Dwarf_Files *files;
  Dwarf_Die unit;

  dwarf_formudata (dwarf_attr_integrate (die, line_name, &attribute), &line);
  if (dwarf_formudata (dwarf_attr_integrate (die, file_name, &attribute), &file) != 0
      || dwarf_cu_die (attribute.cu, &unit, NULL, NULL, NULL, NULL, NULL, NULL) == NULL
      || dwarf_getsrcfiles (&unit, &files, NULL) != 0)
    return NOWHERE;
  return make_place (self, &unit, dwarf_filesrc (files, file, NULL, NULL), line);
}

static CsSourcePlace
find_line (const CsDebugInfo *self, Unit *unit, guint64 address)
{
  Dwarf_Line *line = dwarf_getsrc_die (&unit->lines, address);
  int number;

  if (line == NULL || dwarf_lineno (line, &number) != 0)
    return NOWHERE;
  return make_place (self, &unit->lines, dwarf_linesrc (line, NULL, NULL), number);
}

/* GCC says nothing of where a lambda is, but of the first thing that is declared in it. */
static CsSourcePlace
find_definition (const CsDebugInfo *self, Dwarf_Die *function)
{
  Dwarf_Die queue[MAX_DEFINITION_STEPS] = { *function };
  guint length = 1;
  Dwarf_Attribute attribute;
  CsSourcePlace place = read_place (self, function, DW_AT_decl_file, DW_AT_decl_line);

  dwarf_formref_die (dwarf_attr (function, DW_AT_abstract_origin, &attribute), &queue[0]);
  for (guint i = 0; i < length && place.line == 0; i++)
    {
      Dwarf_Die child;

      place = read_place (self, &queue[i], DW_AT_decl_file, DW_AT_decl_line);
      for (int status = dwarf_child (&queue[i], &child);
           status == 0 && length < MAX_DEFINITION_STEPS; status = dwarf_siblingof (&child, &child))
        queue[length++] = child;
    }
  return place;
}

static int
add_function_cb (Dwarf_Die *die, void *functions)
{
  FunctionRange record = { .die = *die };

  add_ranges (functions, die, &record.range);
  return DWARF_CB_OK;
}

static FunctionRange *
find_function (Unit *unit, guint64 address)
{
  FunctionRange *function;

  if (unit->functions == NULL)
    {
      unit->functions = g_array_new (FALSE, FALSE, sizeof (FunctionRange));
      dwarf_getfuncs (&unit->scopes, add_function_cb, unit->functions, 0);
      cs_address_ranges_sort (unit->functions);
    }
  function = cs_address_ranges_find (unit->functions, address);
  return function != NULL && address < function->range.end ? function : NULL;
}

static guint64
find_start (Dwarf_Die *function)
{
  Dwarf_Addr base, start = 0, end;

  dwarf_ranges (function, 0, &base, &start, &end);
  return start;
}

/* Moves @scope to its child that holds @address, if there is one. */
static gboolean
descend (Dwarf_Die *scope, guint64 address)
{
  Dwarf_Die child;

  for (int end = dwarf_child (scope, &child); end == 0; end = dwarf_siblingof (&child, &child))
    if (dwarf_tag (&child) != DW_TAG_subprogram && dwarf_haspc (&child, address) > 0)
      {
        *scope = child;
        return TRUE;
      }
  return FALSE;
}

/* The entry that a copy of a function, inlined or not, refers to for its name and scope. */
static Dwarf_Die
get_origin (Dwarf_Die die)
{
  Dwarf_Attribute attribute;

  for (guint i = 0; i < MAX_NESTING; i++)
    if (dwarf_formref_die (dwarf_attr (&die, DW_AT_abstract_origin, &attribute), &die) == NULL)
      break;
  return die;
}

/* As it is or would be linked. */
static const char *
get_symbol (Dwarf_Die *die)
{
  const char *symbol = get_text (die, DW_AT_linkage_name);

  if (*symbol == '\0')
    symbol = get_text (die, DW_AT_MIPS_linkage_name);
  return *symbol != '\0' ? symbol : get_text (die, DW_AT_name);
}

const char *
cs_debug_info_get_symbol (Dwarf_Die *die)
{
  return get_symbol (die);
}

static gboolean
is_outlined (Dwarf_Die *die)
{
  return cs_symbol_get_outlined (get_symbol (die)) != CS_OUTLINED_NOTHING;
}

static gboolean
is_outlined_by_clang (Dwarf_Die *die)
{
  return strstr (get_symbol (die), ".omp_outlined") != NULL
         || strstr (get_symbol (die), ".omp_task_entry.") != NULL;
}

static gboolean
is_fortran (Dwarf_Die *die)
{
  Dwarf_Die unit;
  const int language = dwarf_diecu (die, &unit, NULL, NULL) != NULL ? dwarf_srclang (&unit) : 0;

  return language == DW_LANG_Fortran77 || language == DW_LANG_Fortran90
         || language == DW_LANG_Fortran95 || language == DW_LANG_Fortran03
         || language == DW_LANG_Fortran08 || language == LANGUAGE_FORTRAN_18;
}

/* "module::host::procedure", whatever the compiler makes of that in the symbol. */
static char *
dup_fortran_name (Dwarf_Die *origin)
{
  g_autofree Dwarf_Die *scopes = NULL;
  g_autoptr (GString) name = g_string_new (NULL);
  const int n_scopes = dwarf_getscopes_die (origin, &scopes);

  for (int i = 0; i < n_scopes; i++)
    if ((dwarf_tag (&scopes[i]) == DW_TAG_subprogram || dwarf_tag (&scopes[i]) == DW_TAG_module)
        && !is_outlined (&scopes[i]))
      {
        const gboolean is_mangled = cs_symbol_is_mangled (get_symbol (&scopes[i]));
        g_autofree char *part = cs_symbol_dup_name (
          is_mangled ? get_symbol (&scopes[i]) : get_text (&scopes[i], DW_AT_name), "");

        g_string_prepend (g_string_prepend (name, name->len > 0 ? "::" : ""), part);
        if (is_mangled)
          break;
      }
  if (name->len == 0)
    return cs_symbol_dup_name (get_symbol (origin), "");
  return is_outlined (origin) ? cs_outlined_dup_name (get_symbol (origin), name->str, 0)
                              : g_strdup (name->str);
}

static char *
dup_name (Dwarf_Die *die)
{
  Dwarf_Die origin = get_origin (*die);
  const char *symbol = get_symbol (die);

  if (is_fortran (&origin) && (is_outlined (die) || !cs_symbol_is_mangled (symbol)))
    return dup_fortran_name (&origin);
  return cs_symbol_dup_name (
    cs_symbol_is_mangled (symbol) || is_outlined (die) ? symbol : get_text (die, DW_AT_name), "");
}

/* Sets @function to the innermost one at @address, which may be inlined. */
static gboolean
find_innermost (Unit *unit, guint64 address, Dwarf_Die *function)
{
  const FunctionRange *outermost = find_function (unit, address);

  if (outermost == NULL)
    return FALSE;

  *function = outermost->die;
  for (Dwarf_Die scope = *function; descend (&scope, address);)
    if (dwarf_tag (&scope) == DW_TAG_inlined_subroutine)
      *function = scope;
  return TRUE;
}

/* What the instances of one template share: "Grid::at" of "Grid<int>::at(int)". */
static char *
dup_template_name (const char *instance, Dwarf_Die *die)
{
  const char *own = get_text (die, DW_AT_name);
  g_autofree char *scope = g_strndup (instance, strcspn (instance, "<("));
  g_autofree char *name = g_strndup (own, strcspn (own, "<"));
  const char *space = strrchr (scope, ' ');

  return g_strconcat (space != NULL ? space + 1 : scope,
                      g_str_has_suffix (scope, name) ? NULL : "::", name, NULL);
}

/* Before version 17, Clang does not say what function a body is from. But the call that starts the
 * body is on the line of its directive. NULL if that call is in another body. */
static char *
dup_caller_name (const CsDebugInfo *self, Unit *unit, CsSourcePlace directive)
{
  g_autofree char *found = NULL;
  Dwarf_Lines *lines;
  gsize n_lines = 0;

  dwarf_getsrclines (&unit->lines, &lines, &n_lines);
  for (gsize i = 0; i < n_lines; i++)
    {
      Dwarf_Line *line = dwarf_onesrcline (lines, i);
      g_autofree char *name = NULL;
      bool is_end = FALSE;
      Dwarf_Addr address = 0;
      Dwarf_Die caller;
      int number = 0;

      dwarf_lineno (line, &number);
      dwarf_lineaddr (line, &address);
      dwarf_lineendsequence (line, &is_end);
      if ((guint32) number != directive.line || is_end
          || make_place (self, &unit->lines, dwarf_linesrc (line, NULL, NULL), 0).file
               != directive.file
          || !find_innermost (unit, address, &caller) || is_outlined (&caller)
          || g_str_has_prefix (get_symbol (&caller), ".omp"))
        continue;

      name = dup_name (&caller);
      if (found != NULL && !g_str_equal (found, name))
        return dup_template_name (found, &caller);
      g_free (found);
      found = g_steal_pointer (&name);
    }
  return g_steal_pointer (&found);
}

static int
compare_bodies (gconstpointer a, gconstpointer b)
{
  const Body *first = a;
  const Body *second = b;
  const int order = strcmp (first->directive.file, second->directive.file);

  return order != 0 ? order : CS_COMPARE (first->directive.line, second->directive.line);
}

static void
find_enclosing (const CsDebugInfo *self, Unit *unit, Body *body, const Body *previous)
{
  const char *symbol = get_symbol (&body->die);
  g_autofree char *prefix = g_strndup (symbol, strcspn (symbol, "."));
  g_autofree char *name = *prefix != '\0' ? cs_symbol_dup_name (prefix, "")
                                          : dup_caller_name (self, unit, body->directive);

  /* A nested body follows the one around it, or another that is nested in that. */
  if (name == NULL && previous != NULL && previous->directive.file == body->directive.file)
    body->enclosing = previous->enclosing;
  else
    body->enclosing = g_string_chunk_insert_const (
      self->strings, name != NULL ? name : cs_path_get_base (body->directive.file));
}

/* In the order of the source. With -g, Clang moves the code of each to a second function. */
static GArray *
list_bodies (const CsDebugInfo *self, Unit *unit)
{
  GArray *bodies = g_array_new (FALSE, FALSE, sizeof (Body));

  for (guint i = 0; i < unit->functions->len; i++)
    {
      Body body = { get_origin (g_array_index (unit->functions, FunctionRange, i).die) };

      if (is_outlined_by_clang (&body.die)
          && !g_regex_match_simple ("_debug__[.\\d]*$", get_symbol (&body.die), 0, 0))
        {
          body.directive = read_place (self, &body.die, DW_AT_decl_file, DW_AT_decl_line);
          g_array_append_val (bodies, body);
        }
    }
  g_array_sort (bodies, compare_bodies);
  for (guint i = 0; i < bodies->len; i++)
    find_enclosing (self, unit, &g_array_index (bodies, Body, i),
                    i > 0 ? &g_array_index (bodies, Body, i - 1) : NULL);
  return bodies;
}

/* The body that @origin is, or whose code it holds. */
static Body *
find_body (const CsDebugInfo *self, Unit *unit, Dwarf_Die *origin)
{
  const CsSourcePlace place = read_place (self, origin, DW_AT_decl_file, DW_AT_decl_line);
  Body *nearest = NULL;

  if (unit->bodies == NULL)
    unit->bodies = list_bodies (self, unit);
  for (guint i = 0; i < unit->bodies->len; i++)
    {
      Body *body = &g_array_index (unit->bodies, Body, i);

      if (body->die.addr == origin->addr)
        return body;
      if (body->directive.file == place.file && body->directive.line <= place.line
          && cs_symbol_get_outlined (get_symbol (&body->die)) == CS_OUTLINED_REGION)
        nearest = body;
    }
  return nearest;
}

/* Clang numbers bodies through the whole file, so that an edit elsewhere would rename them. */
static char *
dup_body_name (const Unit *unit, Body *body)
{
  guint number = 0;

  for (const Body *other = (Body *) unit->bodies->data; other <= body; other++)
    number += other->enclosing == body->enclosing;
  return cs_outlined_dup_name (get_symbol (&body->die), body->enclosing, number);
}

/* Of the rows for one address, the last may be of a function that is inlined there. */
static CsSourcePlace
find_first_line (const CsDebugInfo *self, Unit *unit, guint64 start)
{
  Dwarf_Lines *lines;
  gsize n_lines = 0;

  dwarf_getsrclines (&unit->lines, &lines, &n_lines);
  for (gsize i = 0; i < n_lines; i++)
    {
      Dwarf_Line *line = dwarf_onesrcline (lines, i);
      bool is_end = FALSE;
      Dwarf_Addr address = 0;
      int number = 0;

      if (dwarf_lineaddr (line, &address) == 0 && address == start
          && dwarf_lineendsequence (line, &is_end) == 0 && !is_end
          && dwarf_lineno (line, &number) == 0)
        return make_place (self, &unit->lines, dwarf_linesrc (line, NULL, NULL), number);
    }
  return find_line (self, unit, start);
}

static CsDebugFunction
describe (const CsDebugInfo *self, Unit *unit, Dwarf_Die *die)
{
  Dwarf_Die origin = get_origin (*die);
  Body *body = is_outlined_by_clang (die) ? find_body (self, unit, &origin) : NULL;
  g_autofree char *name = body != NULL ? dup_body_name (unit, body) : dup_name (die);
  CsDebugFunction function = {
    g_string_chunk_insert_const (self->strings, name),
    *name != '\0'
      && (body != NULL || cs_symbol_is_mangled (get_symbol (die)) || is_fortran (&origin)),
    body != NULL ? body->directive : find_definition (self, die),
    .instance = die->addr,
    .is_outlined = is_outlined (die),
    .is_outlined_by_clang = is_outlined_by_clang (die),
    .is_fortran = is_fortran (&origin),
  };

  /* GCC declares the body of a parallel region nowhere. */
  if (dwarf_tag (die) == DW_TAG_subprogram && body == NULL
      && (*function.definition.file == '\0' || is_outlined (die)))
    function.definition = find_first_line (self, unit, find_start (die));
  return function;
}

static CsDebugFunction
get_description (CsDebugInfo *self, Unit *unit, Dwarf_Die *die)
{
  CsDebugFunction *function = g_hash_table_lookup (self->descriptions, die->addr);

  if (function == NULL)
    {
      function = g_new (CsDebugFunction, 1);
      *function = describe (self, unit, die);
      g_hash_table_insert (self->descriptions, die->addr, function);
    }
  return *function;
}

static Unit *
find_unit (const CsDebugInfo *self, guint64 address)
{
  const UnitRange *range = cs_address_ranges_find (self->ranges, address);

  return range != NULL && address < range->range.end ? range->unit : NULL;
}

Dwarf_Die *
cs_debug_info_find_function (CsDebugInfo *self, guint64 address)
{
  Unit *unit = find_unit (self, address);
  FunctionRange *function = unit != NULL ? find_function (unit, address) : NULL;

  return function != NULL ? &function->die : NULL;
}

GArray *
cs_debug_info_dup_functions (CsDebugInfo *self, guint64 address)
{
  Unit *unit = find_unit (self, address);
  const FunctionRange *outermost = unit != NULL ? find_function (unit, address) : NULL;
  GArray *functions = g_array_new (FALSE, FALSE, sizeof (CsDebugFunction));
  CsDebugFunction function = { "", FALSE, NOWHERE };

  if (outermost != NULL)
    {
      Dwarf_Die caller = outermost->die;

      function = get_description (self, unit, &caller);
      for (Dwarf_Die scope = caller; descend (&scope, address);)
        /* Clang's two functions for one body are one frame. */
        if (dwarf_tag (&scope) == DW_TAG_inlined_subroutine
            && !(is_outlined_by_clang (&caller) && is_outlined_by_clang (&scope)))
          {
            function.place = read_place (self, &scope, DW_AT_call_file, DW_AT_call_line);
            g_array_append_val (functions, function);
            function = get_description (self, unit, &scope);
            caller = scope;
          }
    }
  function.place = unit != NULL ? find_line (self, unit, address) : NOWHERE;
  return g_array_append_val (functions, function);
}

static guint64
get_row_address (Dwarf_Lines *lines, gsize position)
{
  Dwarf_Addr address = G_MAXUINT64;

  dwarf_lineaddr (dwarf_onesrcline (lines, position), &address);
  return address;
}

void
cs_debug_info_add_rows (CsDebugInfo *self, guint64 start, guint64 end, GArray *rows)
{
  Unit *unit = find_unit (self, start);
  CsSourcePlace place = NOWHERE;
  const char *file = NULL;
  gsize low = 0, high = 0;
  Dwarf_Lines *lines;

  if (unit == NULL || dwarf_getsrclines (&unit->lines, &lines, &high) != 0)
    return;

  while (low < high)
    if (get_row_address (lines, (low + high) / 2) < start)
      low = (low + high) / 2 + 1;
    else
      high = (low + high) / 2;
  for (gsize i = low; get_row_address (lines, i) < end; i++)
    {
      Dwarf_Line *line = dwarf_onesrcline (lines, i);
      bool is_statement = FALSE, is_end = FALSE;
      int number = 0;

      /* Making a path is slow, and most rows have the file of the one before. */
      if (dwarf_linesrc (line, NULL, NULL) != file)
        {
          file = dwarf_linesrc (line, NULL, NULL);
          place = make_place (self, &unit->lines, file, 0);
        }
      dwarf_lineno (line, &number);
      dwarf_linebeginstatement (line, &is_statement);
      dwarf_lineendsequence (line, &is_end);
      place.line = number;
      g_array_append_vals (rows, &(CsLineRow){ get_row_address (lines, i), place, is_statement },
                           !is_end);
    }
}
