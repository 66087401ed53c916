#include "formats/reports/cs-vtune-header.h"

#include <glib/gi18n.h>

#include "model/cs-error.h"

#define FUNCTIONS "(?:Source )?Function"
#define GPU_TASKS "(?:Source )?Computing Task(?: \\(GPU\\))?"
#define GROUPINGS                                                                                  \
  "Package|Process|Thread|(?:Physical |Logical )?Core|H/W Context|Task Type|OpenMP Region|"        \
  "Sync Object|Memory Object|" GPU_TASKS
#define KEYS FUNCTIONS "(?: Stack)?|Source (?:File|Line)|Module|" GROUPINGS
#define LABELS                                                                                     \
  "Function \\(Full\\)|Start Address|(?:Source File|Module) Path|[PT]ID|#|Index|Work "             \
  "Size(?::.*)?|"
#define METRICS                                                                                    \
  CS_VTUNE_METRIC_PREFIX "(?:(?:CPU|Wait) Time|Hardware Event Count|Clockticks|"                   \
                         "Instructions Retired|Allocations|Allocation Size)(?::.*)?|"              \
                         "Computing Task:.*"
#define NESTED_KEYS "(?:" KEYS ") / .*"

/* Each is compiled once, since a search for the header tries a thousand lines. */
static const GRegex *
get_regex (const char *pattern)
{
  static GHashTable *regexes;
  static GMutex lock;
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&lock);

  if (regexes == NULL)
    regexes = g_hash_table_new (NULL, NULL);
  if (!g_hash_table_contains (regexes, pattern))
    {
      g_autofree char *whole = g_strdup_printf ("^(?:%s)$", pattern);

      g_hash_table_insert (regexes, (gpointer) pattern,
                           g_regex_new (whole, G_REGEX_CASELESS | G_REGEX_DOTALL, 0, NULL));
    }
  return g_hash_table_lookup (regexes, pattern);
}

gboolean
cs_vtune_title_matches (const char *pattern, const char *title)
{
  return g_regex_match (get_regex (pattern), title, 0, NULL);
}

static guint
find_column (const char *const *cells, const char *pattern)
{
  for (guint i = 0; cells[i] != NULL; i++)
    if (cs_vtune_title_matches (pattern, cells[i]))
      return i;
  return CS_VTUNE_NO_COLUMN;
}

static gboolean
has_column (const char *const *cells, const char *pattern)
{
  return find_column (cells, pattern) != CS_VTUNE_NO_COLUMN;
}

guint
cs_vtune_rate_header (const char *const *cells)
{
  /* A summary report has rows such as "1,CPU Time,0.5". */
  if (has_column (cells, "[-+]?[0-9][0-9.,]*s?"))
    return 0;
  if (has_column (cells, "Hierarchy Level|CPU Time:Children"))
    return CS_SURE_HEADER;
  return has_column (cells, KEYS "|" NESTED_KEYS) + 2 * has_column (cells, METRICS);
}

gboolean
cs_vtune_refuse_summary (GError **error)
{
  return cs_fail (
    error, CS_ERROR_UNSUPPORTED,
    _ ("this is a VTune summary report, which lists no functions; write one that does with: %s"),
    CS_VTUNE_HOW_TO_REPORT);
}

gboolean
cs_vtune_refuse_layout (guint line, const char *cause, GError **error)
{
  return cs_fail (error, CS_ERROR_UNSUPPORTED,
                  _ ("line %u: %s; rows in this layout cannot be added up, so write a report with: "
                     "%s"),
                  line, cause, CS_VTUNE_HOW_TO_REPORT);
}

static void
find_keys (const char *const *cells, guint *keys)
{
  static const char *const patterns[] = {
    [CS_VTUNE_FUNCTION] = FUNCTIONS,
    [CS_VTUNE_STACK] = (FUNCTIONS " Stack"),
    [CS_VTUNE_MODULE] = "Module",
    [CS_VTUNE_FILE] = "Source File",
    [CS_VTUNE_LINE] = "Source Line",
    [CS_VTUNE_GROUP] = (GROUPINGS),
    [CS_VTUNE_FUNCTION_FILE] = "Source File",
    [CS_VTUNE_FULL_NAME] = "Function \\(Full\\)",
  };

  for (CsVtuneKey key = 0; key < CS_VTUNE_N_KEYS; key++)
    keys[key] = find_column (cells, patterns[key]);

  if (keys[CS_VTUNE_FUNCTION] == CS_VTUNE_NO_COLUMN && keys[CS_VTUNE_STACK] == CS_VTUNE_NO_COLUMN)
    keys[CS_VTUNE_FUNCTION] = find_column (cells, GPU_TASKS);

  for (guint i = 0; cells[i] != NULL && keys[CS_VTUNE_FUNCTION] != CS_VTUNE_NO_COLUMN; i++)
    if (g_ascii_strcasecmp (cells[i], "Source File") == 0)
      keys[CS_VTUNE_FUNCTION_FILE] = i;
}

/* The header names each depth, as in "Module / Function / Call Stack". */
static void
read_nested_key (const char *const *cells, guint position, CsVtuneHeader *header)
{
  g_auto (GStrv) levels = g_strsplit (cells[position], " / ", -1);
  const guint depth = find_column ((const char *const *) levels, FUNCTIONS "|" GPU_TASKS);

  header->layout = CS_VTUNE_NESTED_LIST;
  header->keys[CS_VTUNE_FUNCTION] = position;
  header->function_depth = depth != CS_VTUNE_NO_COLUMN ? depth : 0;
  header->module_depth = find_column ((const char *const *) levels, "Module");
}

/* Lines need a function to lie in, so without one each file stands in for it. */
static guint
find_name (const CsVtuneHeader *header)
{
  static const CsVtuneKey keys[] = { CS_VTUNE_FUNCTION, CS_VTUNE_STACK, CS_VTUNE_FILE,
                                     CS_VTUNE_GROUP, CS_VTUNE_MODULE };

  for (gsize i = 0; i < G_N_ELEMENTS (keys); i++)
    if (cs_vtune_has_key (header, keys[i]))
      return header->keys[keys[i]];
  return CS_VTUNE_NO_COLUMN;
}

gboolean
cs_vtune_read_header (const CsGrid *grid, CsVtuneHeader *header, GError **error)
{
  const char *const *cells = (const char *const *) grid->header;
  const guint nested =
    cs_vtune_title_matches ("[^:]* / .*", cells[0]) ? 0 : find_column (cells, NESTED_KEYS);

  if (has_column (cells, "Hierarchy Level"))
    return cs_vtune_refuse_summary (error);
  if (has_column (cells, "Assembly|Basic Block"))
    return cs_fail (
      error, CS_ERROR_UNSUPPORTED,
      _ ("this is a VTune assembly report, which lists no functions; write one that does with: %s"),
      CS_VTUNE_HOW_TO_REPORT);

  *header = (CsVtuneHeader){ CS_VTUNE_LIST };
  find_keys (cells, header->keys);
  if (cs_vtune_title_matches ("Index", cells[0]) && has_column (cells, ".*:Children")
      && has_column (cells, "Name"))
    {
      header->layout = CS_VTUNE_CALL_GRAPH;
      header->keys[CS_VTUNE_FUNCTION] = find_column (cells, "Name");
    }
  else if (nested != CS_VTUNE_NO_COLUMN)
    read_nested_key (cells, nested, header);
  else if (cs_vtune_has_key (header, CS_VTUNE_STACK))
    header->layout =
      cs_vtune_has_key (header, CS_VTUNE_FUNCTION) ? CS_VTUNE_CALL_STACKS : CS_VTUNE_TOP_DOWN;

  /* Such rows are functions, and only the missing column says whether they are nested. */
  if (cs_vtune_has_key (header, CS_VTUNE_FULL_NAME) && !cs_vtune_has_key (header, CS_VTUNE_FUNCTION)
      && !cs_vtune_has_key (header, CS_VTUNE_STACK) && !cs_vtune_has_key (header, CS_VTUNE_LINE))
    return cs_vtune_refuse_layout (grid->line - 1, _ ("the column “Function” is missing"), error);

  header->name = find_name (header);
  if (header->name != CS_VTUNE_NO_COLUMN || cs_vtune_has_key (header, CS_VTUNE_LINE))
    return TRUE;

  header->name = header->keys[CS_VTUNE_GROUP] = 0;
  return !cs_vtune_title_matches (METRICS, cells[0])
         || cs_fail (error, CS_ERROR_FORMAT,
                     _ ("no column says what the rows are; write a report with: %s"),
                     CS_VTUNE_HOW_TO_REPORT);
}

gboolean
cs_vtune_is_label (const CsGrid *grid, const CsVtuneHeader *header, guint position)
{
  return position == header->name
         || cs_vtune_title_matches (KEYS "|" LABELS, grid->header[position]);
}

char *
cs_vtune_dup_layout_name (const CsGrid *grid, const CsVtuneHeader *header)
{
  const guint column =
    cs_vtune_has_key (header, CS_VTUNE_LINE) ? header->keys[CS_VTUNE_LINE] : header->name;
  g_autofree char *grouping = NULL;

  if (header->layout == CS_VTUNE_CALL_STACKS)
    return g_strdup ("VTune call stacks");
  if (header->layout == CS_VTUNE_TOP_DOWN)
    return g_strdup ("VTune top-down");
  if (header->layout == CS_VTUNE_CALL_GRAPH
      || cs_vtune_title_matches (".*Function.*", grid->header[column]))
    return g_strdup ("VTune by function");

  grouping = g_utf8_strdown (grid->header[column], -1);
  return g_strconcat ("VTune by ", grouping, NULL);
}
