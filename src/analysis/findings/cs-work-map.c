#include "analysis/findings/cs-work-map.h"

#include <string.h>

#include "analysis/cs-context-set.h"
#include "analysis/cs-openmp.h"
#include "model/cs-bulk.h"
#include "model/cs-thread-source.h"

/* Positions among the phases. One for each parallel region follows. */
enum
{
  SERIAL,
  WHOLE,
  PARALLEL,
  TASKS,
  FIRST_REGION,
};

typedef struct
{
  CsSubtotal calls;
  guint32 opened_phase; /* SERIAL if it stays in its caller's */
  guint32 phase;        /* that holds all of its calls */
  gboolean is_called;
  gboolean is_thread_start;
  gboolean is_detached; /* its work is no part of its callers' */
} Function;

/* What a row's inclusive value does to the sums. */
typedef struct
{
  CsRow owner;  /* the nearest call that the row's work is part of; the root if there is none */
  CsRow caller; /* of a call, the next such one up */
  guint32 phase;
  guint32 marked;  /* a slot that gets the value whatever it is spent on; or 0 */
  gint8 to_owners; /* the sign with which the value goes to all the calls above the row */
  guint8 is_call;  /* an outermost frame of an own function */
  guint8 is_detached;
  guint8 is_at_barrier;
  guint8 is_boundary; /* its phase, or what it is spent on, differs from its parent's */
} Role;

struct _CsWorkMap
{
  const CsSurvey *survey;
  CsWorkSlots slots;
  GArray *phases;
  Function *functions;
  Role *roles;
  guint8 *is_needed;
};

/* Cost without a stack may just as well be waiting. */
static gboolean
is_work (const CsWorkMap *self, CsRow row)
{
  return self->survey->waiting[row] == CS_WAITING_NONE
         && self->survey->tree->procedure[row] != self->survey->unsampled;
}

static const CsPhase *
get_phase (const CsWorkMap *self, guint32 position)
{
  return &g_array_index (self->phases, CsPhase, position);
}

static guint32
add_phase (CsWorkMap *self)
{
  const CsPhase phase = { self->slots.n_slots, self->slots.n_slots + 1 };

  self->slots.n_slots += 2;
  return g_array_append_val (self->phases, phase)->len - 1;
}

/* The first frame of own code in the rows from @row up to @end, or @end. */
static CsRow
find_own_frame (const CsSurvey *survey, CsRow row, CsRow end)
{
  while (row < end && !cs_survey_is_own_frame (survey, row))
    row++;
  return row;
}

static CsRole
get_stated_role (const CsSurvey *survey, CsRow row)
{
  return cs_symbols_get_procedure (survey->tree->symbols, survey->tree->procedure[row])->role;
}

/* Only HPCToolkit has an entry above main. Instrumented runs start with a region or a timer. */
static gboolean
is_program_root (const CsSurvey *survey, CsRow top)
{
  const CsRow own = find_own_frame (survey, top, survey->tree->end[top]);

  return get_stated_role (survey, top) != CS_ROLE_UNSTATED
         || g_strv_contains ((const char *const[]){ "<program root>", "main", NULL },
                             cs_survey_get_name (survey, top))
         || (cs_kind_is_frame (survey->tree->kind[top])
             && !cs_survey_is_partial_unwind (survey, top) && own < survey->tree->end[top]
             && g_str_equal (cs_survey_get_name (survey, own), "main"));
}

/* Where threads other than the main one may begin, up to the end of @top. TAU starts one timer on
 * every thread, so the timers inside it tell them apart, or without call paths all timers. */
static CsRow
find_first_start (const CsSurvey *survey, CsRow top)
{
  if (get_stated_role (survey, top) == CS_ROLE_TIMER)
    return top + !cs_metric_get_info (survey->metric)->is_stand_in;
  return is_program_root (survey, top) || cs_survey_is_partial_unwind (survey, top)
           ? survey->tree->end[top]
           : top;
}

static void
find_thread_starts (CsWorkMap *self)
{
  const CsSurvey *survey = self->survey;
  const CsTree *tree = survey->tree;

  for (CsRow top = 1; top < tree->n_rows; top = tree->end[top])
    for (CsRow row = find_first_start (survey, top);
         (row = find_own_frame (survey, row, tree->end[top])) < tree->end[top];
         row = tree->end[row])
      {
        Function *function = &self->functions[cs_survey_get_function (survey, row)];

        function->is_thread_start = function->is_detached = TRUE;
        function->opened_phase = TASKS;
      }
}

/* Which thread runs a task, and so on top of which calls, is chance. The callers of a region are
 * on the main thread's stack alone, unless the profiler has put the workers' stacks under them. */
static void
find_openmp_bodies (CsWorkMap *self)
{
  const CsSurvey *survey = self->survey;
  const CsTree *tree = survey->tree;

  for (CsRow row = 1; row < tree->n_rows; row++)
    {
      const CsOpenmpPart part = survey->openmp[tree->procedure[row]];
      const CsOpenmpPart caller = survey->openmp[tree->procedure[tree->parent[row]]];
      Function *function = &self->functions[cs_survey_get_function (survey, row)];

      if (!cs_kind_is_frame (tree->kind[row]) || !cs_openmp_begins_body (caller, part))
        continue;

      function->is_detached |= cs_openmp_is_runtime (caller);
      if (function->opened_phase < FIRST_REGION)
        function->opened_phase = cs_openmp_begins_region (caller, part) ? add_phase (self) : TASKS;
    }
}

static void
mark_programs (CsWorkMap *self)
{
  const CsSurvey *survey = self->survey;
  const CsTree *tree = survey->tree;
  g_autofree guint32 *by_module = g_new0 (guint32, cs_symbols_get_n_strings (tree->symbols));

  self->slots.first_program = self->slots.n_slots;
  for (CsRow top = 1; top < tree->n_rows; top = tree->end[top])
    {
      if (!is_program_root (survey, top))
        continue;

      self->roles[top].marked = self->slots.main_cost;
      for (CsRow row = top; (row = find_own_frame (survey, row, tree->end[top])) < tree->end[top];
           row = tree->end[row])
        {
          guint32 *slot =
            &by_module[cs_symbols_get_procedure (tree->symbols, tree->procedure[row])->module];

          if (*slot == 0)
            *slot = self->slots.n_slots++;
          self->roles[row].marked = *slot;
        }
    }
}

/* Numbers the frames of own code by function, but apart from those above a detached frame, whose
 * work they are no part of. Gives the number of groups. */
static guint32
assign_groups (CsWorkMap *self, guint32 *groups)
{
  const CsTree *tree = self->survey->tree;
  g_autofree guint32 *n_detached = cs_bulk_new0 (guint32, tree->n_rows); /* at or above each row */
  g_autoptr (GHashTable) by_key = g_hash_table_new (NULL, NULL);
  guint32 n_groups = self->slots.n_procedures;

  for (CsRow row = 1; row < tree->n_rows; row++)
    {
      const CsProcedureId procedure = cs_survey_get_function (self->survey, row);
      gpointer key;

      self->roles[row].is_detached = cs_kind_is_frame (tree->kind[row])
                                     && self->functions[procedure].is_detached
                                     && is_work (self, row);
      n_detached[row] = n_detached[tree->parent[row]] + self->roles[row].is_detached;
      if (!cs_survey_is_own_frame (self->survey, row))
        continue;

      key = GSIZE_TO_POINTER ((gsize) n_detached[row] * self->slots.n_procedures + procedure);
      groups[row] =
        n_detached[row] == 0 ? procedure + 1 : GPOINTER_TO_UINT (g_hash_table_lookup (by_key, key));
      if (groups[row] == 0)
        {
          groups[row] = ++n_groups;
          g_hash_table_insert (by_key, key, GUINT_TO_POINTER (n_groups));
        }
    }
  return n_groups;
}

static void
mark_calls (CsWorkMap *self)
{
  const CsTree *tree = self->survey->tree;
  g_autofree guint32 *groups = cs_bulk_new0 (guint32, tree->n_rows);
  const guint32 n_groups = assign_groups (self, groups);
  g_autoptr (GPtrArray) sets = cs_group_contexts (tree, NULL, groups, n_groups);

  for (guint i = 0; i < sets->len; i++)
    {
      const GArray *calls = cs_context_set_get_rows (sets->pdata[i], CS_COST_INCLUSIVE);

      for (guint j = 0; j < calls->len; j++)
        self->roles[g_array_index (calls, CsRow, j)].is_call = TRUE;
    }
}

static void
link_to_owners (CsWorkMap *self, CsRow row)
{
  const CsRow parent = self->survey->tree->parent[row];
  Role *role = &self->roles[row];

  role->caller = role->is_detached ? CS_ROOT_ROW : self->roles[parent].owner;
  role->owner = role->is_call ? row : role->caller;
  role->to_owners = (gint8) ((is_work (self, row) && !role->is_detached) - is_work (self, parent));
}

static void
place_in_phase (CsWorkMap *self, CsRow row)
{
  const CsSurvey *survey = self->survey;
  const CsRow parent = survey->tree->parent[row];
  const CsProcedureId procedure = cs_survey_get_function (survey, row);
  const guint32 opened = self->functions[procedure].opened_phase;
  const Role *above = &self->roles[parent];
  Role *role = &self->roles[row];

  role->phase = opened != SERIAL && is_work (self, row) ? opened : above->phase;
  role->is_boundary = role->phase != above->phase || is_work (self, row) != is_work (self, parent)
                      || survey->waiting[row] != survey->waiting[parent];
  role->is_at_barrier = above->is_at_barrier;
  if (role->is_boundary)
    role->is_at_barrier = survey->waiting[row] == CS_WAITING_OPENMP
                          || (survey->waiting[row] == CS_WAITING_SYSTEM
                              && strstr (cs_survey_get_name (survey, row), "barrier") != NULL);

  if (role->marked == 0 && cs_kind_is_frame (survey->tree->kind[row])
      && (survey->waiting[row] == CS_WAITING_OPENMP
            ? role->is_boundary
            : cs_openmp_begins_body (survey->openmp[survey->tree->procedure[parent]],
                                     survey->openmp[procedure])))
    role->marked = self->slots.openmp;
}

static void
note_call (CsWorkMap *self, CsRow row)
{
  Function *function = &self->functions[cs_survey_get_function (self->survey, row)];
  const guint32 phase = self->roles[row].phase;

  if (!function->is_called)
    function->phase = phase;
  else if (function->phase != phase)
    function->phase = MIN (function->phase, phase) <= WHOLE ? WHOLE : PARALLEL;
  function->is_called = TRUE;
  cs_subtotal_add (&function->calls, row, self->survey->costs[row]);
}

CsWorkMap *
cs_work_map_new (const CsSurvey *survey)
{
  const CsTree *tree = survey->tree;
  const guint32 n_procedures = cs_symbols_get_n_procedures (tree->symbols);
  CsWorkMap *self = g_new (CsWorkMap, 1);

  *self = (CsWorkMap){
    .survey = survey,
    .slots = { .n_procedures = n_procedures,
               .cost = n_procedures,
               .main_cost = n_procedures + 1,
               .openmp = n_procedures + 2,
               .n_slots = n_procedures + 3 },
    .phases = g_array_new (FALSE, FALSE, sizeof (CsPhase)),
    .functions = g_new0 (Function, n_procedures),
    .roles = cs_bulk_new0 (Role, tree->n_rows),
    .is_needed = g_new (guint8, tree->n_rows),
  };
  while (self->phases->len < FIRST_REGION)
    add_phase (self);
  g_array_index (self->phases, CsPhase, WHOLE).work = tree->procedure[CS_ROOT_ROW];
  self->slots.whole = *get_phase (self, WHOLE);
  self->slots.parallel = *get_phase (self, PARALLEL);
  self->slots.tasks = *get_phase (self, TASKS);

  find_thread_starts (self);
  find_openmp_bodies (self);
  mark_programs (self);
  mark_calls (self);

  self->roles[CS_ROOT_ROW] = (Role){ .marked = self->slots.cost, .is_boundary = TRUE };
  self->is_needed[CS_ROOT_ROW] = TRUE;
  for (CsRow row = 1; row < tree->n_rows; row++)
    {
      const Role *role = &self->roles[row];

      link_to_owners (self, row);
      place_in_phase (self, row);
      if (role->is_call)
        note_call (self, row);
      self->is_needed[row] =
        role->is_call || role->is_boundary || role->to_owners != 0 || role->marked != 0;
    }
  return self;
}

void
cs_work_map_free (CsWorkMap *self)
{
  g_array_unref (self->phases);
  g_free (self->functions);
  g_free (self->roles);
  g_free (self->is_needed);
  g_free (self);
}

const CsWorkSlots *
cs_work_map_get_slots (const CsWorkMap *self)
{
  return &self->slots;
}

const guint8 *
cs_work_map_get_needed_rows (const CsWorkMap *self)
{
  return self->is_needed;
}

/* Adds @value to the phases that cost in @row itself belongs to. */
static void
add_to_phases (const CsWorkMap *self, CsRow row, guint operand, double value, CsTally *tally)
{
  const Role *role = &self->roles[row];
  const guint32 positions[] = { WHOLE, PARALLEL, role->phase };
  const gboolean is_serial = role->phase == SERIAL;

  for (gsize i = 0; i < (is_serial ? 1 : G_N_ELEMENTS (positions)); i++)
    {
      const CsPhase *phase = get_phase (self, positions[i]);

      if (is_work (self, row))
        cs_tally_add (tally, phase->work, operand, value);
      if (is_work (self, row) || (role->is_at_barrier && !is_serial))
        cs_tally_add (tally, phase->span, operand, value);
    }
}

static CsRow
get_first_owner (const CsWorkMap *self, CsRow row)
{
  return self->roles[row].to_owners != 0 ? self->roles[self->survey->tree->parent[row]].owner
                                         : CS_ROOT_ROW;
}

void
cs_work_map_add_cells (const CsWorkMap *self, const GArray *cells, CsTally *tally)
{
  const CsTree *tree = self->survey->tree;

  for (guint i = 0; i < cells->len; i++)
    {
      const CsCell *cell = &g_array_index (cells, CsCell, i);
      const Role *role = &self->roles[cell->row];

      if (cell->value == 0)
        continue;
      if (role->marked != 0)
        cs_tally_add (tally, role->marked, cell->operand, cell->value);
      if (role->is_boundary)
        add_to_phases (self, cell->row, cell->operand, cell->value, tally);
      if (role->is_boundary && cell->row != CS_ROOT_ROW)
        add_to_phases (self, tree->parent[cell->row], cell->operand, -cell->value, tally);
      if (role->is_call)
        cs_tally_add (tally, cs_survey_get_function (self->survey, cell->row), cell->operand,
                      cell->value);
      for (CsRow call = get_first_owner (self, cell->row); call != CS_ROOT_ROW;
           call = self->roles[call].caller)
        cs_tally_add (tally, cs_survey_get_function (self->survey, call), cell->operand,
                      role->to_owners * cell->value);
    }
}

gboolean
cs_work_map_is_thread_start (const CsWorkMap *self, CsProcedureId procedure)
{
  return self->functions[procedure].is_thread_start;
}

const CsPhase *
cs_work_map_get_phase (const CsWorkMap *self, CsProcedureId procedure)
{
  const guint32 phase = self->functions[procedure].phase;

  return phase != SERIAL ? get_phase (self, phase) : NULL;
}

CsRow
cs_work_map_get_context (const CsWorkMap *self, CsProcedureId procedure)
{
  return self->functions[procedure].calls.context;
}

static void
list_terms_of_all_work (const CsWorkMap *self, GArray *added, GArray *taken)
{
  const CsTree *tree = self->survey->tree;

  for (CsRow row = 0; row < tree->n_rows; row++)
    if (row == CS_ROOT_ROW || is_work (self, row) != is_work (self, tree->parent[row]))
      g_array_append_vals (is_work (self, row) ? added : taken, &row, 1);
}

void
cs_work_map_list_terms (const CsWorkMap *self,
                        CsProcedureId procedure,
                        GArray *added,
                        GArray *taken)
{
  const CsTree *tree = self->survey->tree;
  g_autofree guint8 *is_within = g_new0 (guint8, tree->n_rows); /* by call */

  if (procedure == self->slots.whole.work)
    {
      list_terms_of_all_work (self, added, taken);
      return;
    }

  for (CsRow row = 1; row < tree->n_rows; row++)
    {
      const Role *role = &self->roles[row];

      if (role->is_call)
        is_within[row] =
          cs_survey_get_function (self->survey, row) == procedure || is_within[role->caller];
      if (role->is_call && cs_survey_get_function (self->survey, row) == procedure)
        g_array_append_val (added, row);
      if (is_within[get_first_owner (self, row)])
        g_array_append_vals (role->to_owners > 0 ? added : taken, &row, 1);
    }
}
