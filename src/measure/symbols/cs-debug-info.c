#include "measure/symbols/cs-debug-info.h"

#include <dwarf.h>

#include "measure/symbols/cs-address-ranges.h"

#define MAX_DEFINITION_STEPS 32
#define NOWHERE ((CsSourcePlace){ "" })

typedef struct
{
  Dwarf_Die lines;
  Dwarf_Die scopes;  /* another than @lines in split DWARF */
  GArray *functions; /* of FunctionRange, or NULL until it is needed */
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

struct _CsDebugInfo
{
  GStringChunk *strings;
  GPtrArray *units;
  GArray *ranges; /* of UnitRange */
};

static void
free_unit (gpointer data)
{
  Unit *unit = data;

  g_clear_pointer (&unit->functions, g_array_unref);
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

static CsDebugFunction
describe (const CsDebugInfo *self, Unit *unit, Dwarf_Die *die)
{
  const int language = dwarf_srclang (&unit->scopes);
  const char *symbol = get_text (die, DW_AT_linkage_name);

  return (CsDebugFunction){
    get_text (die, DW_AT_name),
    *symbol != '\0' ? symbol : get_text (die, DW_AT_MIPS_linkage_name),
    language == DW_LANG_Fortran77 || language == DW_LANG_Fortran90 || language == DW_LANG_Fortran95
      || language == DW_LANG_Fortran03 || language == DW_LANG_Fortran08,
    find_definition (self, die),
  };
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

GArray *
cs_debug_info_dup_functions (CsDebugInfo *self, guint64 address)
{
  const UnitRange *range = cs_address_ranges_find (self->ranges, address);
  Unit *unit = range != NULL && address < range->range.end ? range->unit : NULL;
  const FunctionRange *outermost = unit != NULL ? find_function (unit, address) : NULL;
  GArray *functions = g_array_new (FALSE, FALSE, sizeof (CsDebugFunction));
  CsDebugFunction function = { "", "", FALSE, NOWHERE };

  if (outermost != NULL)
    {
      Dwarf_Die scope = outermost->die;

      /* The body of a parallel region is declared nowhere. */
      function = describe (self, unit, &scope);
      if (*function.definition.file == '\0')
        function.definition = find_line (self, unit, find_start (&scope));

      while (descend (&scope, address))
        if (dwarf_tag (&scope) == DW_TAG_inlined_subroutine)
          {
            function.place = read_place (self, &scope, DW_AT_call_file, DW_AT_call_line);
            g_array_append_val (functions, function);
            function = describe (self, unit, &scope);
          }
    }
  function.place = unit != NULL ? find_line (self, unit, address) : NOWHERE;
  return g_array_append_val (functions, function);
}
