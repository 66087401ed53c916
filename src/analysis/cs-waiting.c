#include "analysis/cs-waiting.h"

#include "analysis/cs-openmp.h"

/* Each pattern is followed by the end of the name, a parameter list, a symbol version, a
 * compiler's clone suffix or a note on the module. */
#define NAMES(alternatives) "^(?:" alternatives ")(?:$|[ (@.])"

/* Fortran programs give their own routines names such as mpi_setup_, so the calls are spelt out. */
#define FORTRAN_MPI                                                                                \
  "[op]?mpi_(?:i?(?:[bsr]?send|m?recv|sendrecv|m?probe|barrier|bcast|scatter|(?:ex)?scan"          \
  "|(?:neighbor_)?(?:all)?(?:gather|reduce|toall))|wait|test|start|init|finalize|win_fence)"       \
  "(?:[vw]|all|any|some|_replace|_scatter|_thread)?(?:_f|_f08\\w*|_*)"

static const char *const patterns[] = {
  [CS_WAITING_MPI] =
    NAMES ("P?MPIX?_[A-Z]\\w*|MPI(?:C|R|DI?)_[A-Z]\\w*|ompi_\\w+|opal_progress|" FORTRAN_MPI),
  [CS_WAITING_OPENMP] =
    NAMES ("<omp (?:idle|[a-z ]*wait|[a-z ]*barrier)>|GOMP_(?:barrier|taskwait)"
           "|gomp_(?:team_|simple_)?barrier_wait\\w*"
           "|__kmpc?_(?:fork_|join_)?barrier|__kmp_(?:wait|yield|suspend)\\w*(?:<.*>)?"),
  [CS_WAITING_GPU] = NAMES ("<gpu sync>|(?:cu|cuda|hip)(?:Ctx|Device|Stream|Event)Synchronize"),
  [CS_WAITING_SYSTEM] =
    NAMES ("<no activity>"
           "|_*(?:GI_+|libc_)?(?:sched_yield|pthread_yield|futex_\\w*wait\\w*|lll_lock_wait\\w*"
           "|pthread_(?:cond_(?:timed|clock)?wait\\w*|barrier_wait|join|clockjoin_ex)"
           "|(?:new_)?sem_(?:timed)?wait\\w*|(?:clock_)?nanosleep|u?sleep|p?poll(?:_nocancel)?|"
           "epoll_p?wait|p?select"
           "|wait4|waitpid)|gasnet[a-z]?_\\w*(?:[pP]oll|wait|barrier|sync)\\w*"),
};

static GRegex *const *
get_regexes (void)
{
  static GRegex *regexes[G_N_ELEMENTS (patterns)];
  static gsize compiled;

  if (g_once_init_enter (&compiled))
    {
      for (gsize i = CS_WAITING_MPI; i < G_N_ELEMENTS (patterns); i++)
        regexes[i] = g_regex_new (patterns[i], G_REGEX_RAW, 0, NULL);
      g_once_init_leave (&compiled, 1);
    }
  return regexes;
}

CsWaiting
cs_waiting_from_name (const char *name)
{
  GRegex *const *regexes = get_regexes ();

  for (gsize i = CS_WAITING_MPI; i < G_N_ELEMENTS (patterns); i++)
    if (g_regex_match (regexes[i], name, 0, NULL))
      return i;
  return CS_WAITING_NONE;
}

CsWaiting
cs_procedure_get_waiting (const CsSymbols *symbols, CsProcedureId id)
{
  const CsProcedure *procedure = cs_symbols_get_procedure (symbols, id);

  switch (procedure->role)
    {
    case CS_ROLE_MPI:
      return CS_WAITING_MPI;
    case CS_ROLE_OPENMP_WAIT:
      return CS_WAITING_OPENMP;
    case CS_ROLE_GPU_WAIT:
      return CS_WAITING_GPU;
    case CS_ROLE_IDLE:
      return CS_WAITING_SYSTEM;
    case CS_ROLE_PROGRAM:
    case CS_ROLE_OPENMP_REGION:
    case CS_ROLE_OPENMP_TASK:
    case CS_ROLE_GPU_WORK:
      return CS_WAITING_NONE;
    case CS_ROLE_UNSTATED:
    case CS_ROLE_TIMER:
    case CS_ROLE_LIBRARY:
    case CS_ROLE_GPU_CALL:
    default:
      return cs_waiting_from_name (cs_symbols_get_string (symbols, procedure->name));
    }
}

guint8 *
cs_classify_waiting (const CsSymbols *symbols)
{
  const guint n_procedures = cs_symbols_get_n_procedures (symbols);
  guint8 *waiting = g_new (guint8, n_procedures);

  for (CsProcedureId id = 0; id < n_procedures; id++)
    waiting[id] = cs_procedure_get_waiting (symbols, id);
  return waiting;
}

/* A thread may run tasks while it waits. In a program that is one module with its runtime, only
 * their names set them apart from the runtime's helper functions. */
static gboolean
ends_openmp_wait (const CsTree *tree, const guint8 *openmp, CsRow row)
{
  const CsProcedureId callee = tree->procedure[row];
  const CsProcedureId caller = tree->procedure[tree->parent[row]];

  return openmp[callee] == CS_OPENMP_OUTLINED || openmp[callee] == CS_OPENMP_EXPLICIT_TASK
         || cs_symbols_get_procedure (tree->symbols, callee)->role == CS_ROLE_PROGRAM
         || (cs_openmp_begins_body (openmp[caller], openmp[callee])
             && cs_symbols_get_procedure (tree->symbols, caller)->module
                  != cs_symbols_get_procedure (tree->symbols, callee)->module);
}

guint8 *
cs_classify_waiting_rows (const CsTree *tree, const guint8 *openmp)
{
  g_autofree guint8 *by_procedure = cs_classify_waiting (tree->symbols);
  guint8 *waiting = g_new0 (guint8, tree->n_rows);

  /* Distributions strip the runtimes, and nearly all that these spend is spinning. */
  for (CsProcedureId id = 0; id < cs_symbols_get_n_procedures (tree->symbols); id++)
    if (openmp[id] == CS_OPENMP_STRIPPED)
      by_procedure[id] = CS_WAITING_OPENMP;

  for (CsRow row = 1; row < tree->n_rows; row++)
    {
      const CsWaiting above = waiting[tree->parent[row]];

      waiting[row] =
        cs_kind_is_frame (tree->kind[row])
            && (above == CS_WAITING_NONE
                || (above == CS_WAITING_OPENMP && ends_openmp_wait (tree, openmp, row)))
          ? by_procedure[tree->procedure[row]]
          : above;
    }
  return waiting;
}
