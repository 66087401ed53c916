#include "measure/loops/cs-dead-ends.h"

#include <dwarf.h>

#include "measure/loops/cs-flow-graph.h"
#include "measure/symbols/cs-debug-info.h"
#include "measure/symbols/cs-symbol-table.h"

#define MAX_SCOPE_DEPTH 256

struct _CsDeadEnds
{
  CsCode *code;
  GArray *symbols;
  guint64 symbol_bias;
  GHashTable *callees;          /* by address, whether each never returns */
  GHashTable *return_addresses; /* whether each call never returns, where DWARF tells */
  GHashTable *imports;     /* by return address, the name of each callee that DWARF only declares */
  GHashTable *definitions; /* each global CsElfSymbol by its name, or NULL until it is needed */
};

CsDeadEnds *
cs_dead_ends_new (CsCode *code, GArray *symbols, guint64 symbol_bias)
{
  const CsDeadEnds self = { code,
                            symbols,
                            symbol_bias,
                            g_hash_table_new (NULL, NULL),
                            g_hash_table_new (NULL, NULL),
                            g_hash_table_new (NULL, NULL) };

  return g_memdup2 (&self, sizeof self);
}

void
cs_dead_ends_free (CsDeadEnds *self)
{
  g_hash_table_unref (self->callees);
  g_hash_table_unref (self->return_addresses);
  g_hash_table_unref (self->imports);
  g_clear_pointer (&self->definitions, g_hash_table_unref);
  g_free (self);
}

/* Compilers call many of these by themselves, and then DWARF does not describe them. */
static gboolean
is_known_by_name (const char *name)
{
  static const char *const names[] = {
    /* C */
    "abort", "exit", "_exit", "_Exit", "quick_exit", "err", "errx", "verr", "verrx", "longjmp",
    "_longjmp", "siglongjmp", "__longjmp_chk", "pthread_exit", "thrd_exit", "__assert_fail",
    "__chk_fail", "__stack_chk_fail",
    /* C++ */
    "_Unwind_Resume", "_ZSt9terminatev", "__cxa_bad_cast", "__cxa_bad_typeid",
    "__cxa_call_unexpected", "__cxa_rethrow", "__cxa_throw", "__cxa_throw_bad_array_new_length",
    /* Fortran */
    "_gfortran_error_stop_numeric", "_gfortran_error_stop_string", "_gfortran_exit_i4",
    "_gfortran_abort", "_gfortran_os_error", "_gfortran_os_error_at", "_gfortran_runtime_error",
    "_gfortran_runtime_error_at", "_gfortran_stop_numeric", "_gfortran_stop_string", NULL
  };

  return name != NULL
         && (g_strv_contains (names, name)
             || (g_str_has_prefix (name, "_ZSt") && strstr (name, "__throw_") != NULL));
}

/* Whether a declaration cannot be that of the function that is known by its name. None of those
 * gives a value, and err() and its like take a status first. */
static gboolean
is_namesake (Dwarf_Die *callee)
{
  Dwarf_Attribute attribute;
  Dwarf_Die first, type;

  return dwarf_hasattr (callee, DW_AT_type)
         || (g_strv_contains ((const char *const[]){ "err", "errx", "verr", "verrx", NULL },
                              cs_debug_info_get_symbol (callee))
             && dwarf_child (callee, &first) == 0
             && dwarf_formref_die (dwarf_attr (&first, DW_AT_type, &attribute), &type) != NULL
             && dwarf_tag (&type) == DW_TAG_pointer_type);
}

static void
read_call_site (CsDeadEnds *self, Dwarf_Die *site, guint64 bias)
{
  const gboolean is_standard = dwarf_tag (site) == DW_TAG_call_site;
  Dwarf_Attribute attribute;
  Dwarf_Addr address;
  Dwarf_Die callee;

  if (dwarf_formref_die (
        dwarf_attr (site, is_standard ? DW_AT_call_origin : DW_AT_abstract_origin, &attribute),
        &callee)
        == NULL
      || dwarf_formaddr (
           dwarf_attr (site, is_standard ? DW_AT_call_return_pc : DW_AT_low_pc, &attribute),
           &address)
           != 0)
    return;

  if (dwarf_hasattr_integrate (&callee, DW_AT_noreturn))
    g_hash_table_insert (self->return_addresses, GSIZE_TO_POINTER (address - bias),
                         GINT_TO_POINTER (TRUE));
  else if (dwarf_hasattr (&callee, DW_AT_declaration)
           && is_known_by_name (cs_debug_info_get_symbol (&callee)) && is_namesake (&callee))
    g_hash_table_insert (self->return_addresses, GSIZE_TO_POINTER (address - bias),
                         GINT_TO_POINTER (FALSE));
  else if (dwarf_hasattr (&callee, DW_AT_declaration) && dwarf_hasattr (&callee, DW_AT_external))
    g_hash_table_insert (self->imports, GSIZE_TO_POINTER (address - bias),
                         (char *) cs_debug_info_get_symbol (&callee));
}

void
cs_dead_ends_read_call_sites (CsDeadEnds *self, Dwarf_Die *function, guint64 bias)
{
  Dwarf_Die path[MAX_SCOPE_DEPTH];
  guint depth = dwarf_child (function, &path[0]) == 0;

  while (depth > 0)
    {
      const int tag = dwarf_tag (&path[depth - 1]);

      if (tag == DW_TAG_call_site || tag == DW_TAG_GNU_call_site)
        read_call_site (self, &path[depth - 1], bias);
      if ((tag == DW_TAG_lexical_block || tag == DW_TAG_inlined_subroutine)
          && depth < MAX_SCOPE_DEPTH && dwarf_child (&path[depth - 1], &path[depth]) == 0)
        depth++;
      else
        while (depth > 0 && dwarf_siblingof (&path[depth - 1], &path[depth - 1]) != 0)
          depth--;
    }
}

static const CsElfSymbol *
find_symbol (const CsDeadEnds *self, guint64 address)
{
  return cs_symbol_table_find (self->symbols, address + self->symbol_bias,
                               address + self->symbol_bias);
}

const char *
cs_dead_ends_name_callee (const CsDeadEnds *self, const CsInstruction *call)
{
  const CsElfSymbol *symbol = find_symbol (self, call->target);

  return symbol != NULL
           ? symbol->name
           : g_hash_table_lookup (self->imports, GSIZE_TO_POINTER (call->address + call->size));
}

/* Jumps to @other_part are no way out. If that is NULL, it is set to any cold part. Jumps through
 * a register are only noted in @has_indirect_jump. */
static gboolean
lacks_way_out (const CsDeadEnds *self,
               const CsElfSymbol *part,
               const CsElfSymbol **other_part,
               gboolean *has_indirect_jump)
{
  const guint64 start = part->range.start - self->symbol_bias;
  const guint64 size = part->range.end - part->range.start;
  CsInstruction last = { 0 };

  for (guint64 at = 0; at < size; at += last.size)
    if (size > CS_MAX_FUNCTION_SIZE || !cs_code_decode (self->code, start + at, &last)
        || last.flow == CS_FLOW_RETURN)
      return FALSE;
    else if (last.flow == CS_FLOW_INDIRECT_JUMP)
      *has_indirect_jump = TRUE;
    else if ((last.flow == CS_FLOW_JUMP || last.flow == CS_FLOW_BRANCH)
             && last.target - start >= size)
      {
        const CsElfSymbol *target = find_symbol (self, last.target);

        if (*other_part == NULL && target != NULL && strstr (target->name, ".cold") != NULL)
          *other_part = target;
        if (target == NULL || target != *other_part)
          return FALSE;
      }
  return last.flow != CS_FLOW_NEXT && last.flow != CS_FLOW_BRANCH;
}

static gboolean
always_returns_cb (const CsInstruction *call, gpointer data)
{
  return FALSE;
}

/* Any other indirect jump may be a tail call. @cold_part is optional. */
static gboolean
jumps_only_to_cases (const CsDeadEnds *self,
                     const CsElfSymbol *callee,
                     const CsElfSymbol *cold_part)
{
  const CsElfSymbol *const parts[] = { callee, cold_part, NULL };
  g_autoptr (GArray) ranges = g_array_new (FALSE, FALSE, sizeof (CsAddressRange));
  g_autoptr (CsFlowGraph) graph = NULL;

  for (const CsElfSymbol *const *part = parts; *part != NULL; part++)
    g_array_append_vals (ranges,
                         &(CsAddressRange){ (*part)->range.start - self->symbol_bias,
                                            (*part)->range.end - self->symbol_bias },
                         1);
  graph = cs_flow_graph_new (self->code, ranges, always_returns_cb, NULL);
  for (guint32 i = 0; graph != NULL && i < graph->vertices->len; i++)
    if (cs_flow_graph_get_vertex (graph, i)->instruction.flow == CS_FLOW_INDIRECT_JUMP
        && cs_flow_graph_get_vertex (graph, i)->n_edges == 0)
      return FALSE;
  return graph != NULL;
}

/* A library calls even its own functions through stubs. */
static const CsElfSymbol *
find_definition (CsDeadEnds *self, const char *name)
{
  if (self->definitions == NULL)
    {
      self->definitions = g_hash_table_new (g_str_hash, g_str_equal);
      for (guint i = 0; i < self->symbols->len; i++)
        {
          CsElfSymbol *symbol = &g_array_index (self->symbols, CsElfSymbol, i);

          if (!symbol->is_stub && !symbol->is_local)
            g_hash_table_insert (self->definitions, (char *) symbol->name, symbol);
        }
    }
  return g_hash_table_lookup (self->definitions, name);
}

/* Compilers see for themselves that a function has no way out, and say nothing of it. Its code
 * counts for more than its name, unless that is reserved: the runtime's _Unwind_Resume seems to
 * return. */
static gboolean
never_returns (CsDeadEnds *self, const CsElfSymbol *callee)
{
  const CsElfSymbol *cold_part = NULL;
  gboolean has_indirect_jump = FALSE;

  if (callee->name[0] == '_' && (callee->name[1] == '_' || g_ascii_isupper (callee->name[1]))
      && is_known_by_name (callee->name))
    return TRUE;
  return lacks_way_out (self, callee, &cold_part, &has_indirect_jump)
         && (cold_part == NULL || lacks_way_out (self, cold_part, &callee, &has_indirect_jump))
         && (!has_indirect_jump || jumps_only_to_cases (self, callee, cold_part));
}

static gboolean
import_never_returns (CsDeadEnds *self, const char *name)
{
  const CsElfSymbol *definition = find_definition (self, name);

  return definition != NULL ? never_returns (self, definition) : is_known_by_name (name);
}

gboolean
cs_is_dead_end (const CsInstruction *call, gpointer dead_ends)
{
  CsDeadEnds *self = dead_ends;
  gpointer return_address = GSIZE_TO_POINTER (call->address + call->size);
  const char *import = g_hash_table_lookup (self->imports, return_address);
  const CsElfSymbol *symbol = find_symbol (self, call->target);
  gpointer callee = GSIZE_TO_POINTER (call->target);
  gpointer answer;

  if (g_hash_table_lookup_extended (self->return_addresses, return_address, NULL, &answer))
    return GPOINTER_TO_INT (answer);
  if (symbol == NULL || symbol->range.start != call->target + self->symbol_bias)
    return is_known_by_name (import) && import_never_returns (self, import);

  if (!g_hash_table_lookup_extended (self->callees, callee, NULL, &answer))
    {
      answer = GINT_TO_POINTER (symbol->is_stub ? import_never_returns (self, symbol->name)
                                                : never_returns (self, symbol));
      g_hash_table_insert (self->callees, callee, answer);
    }
  return GPOINTER_TO_INT (answer);
}
