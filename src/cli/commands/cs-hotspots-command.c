#include <glib/gi18n.h>

#include "analysis/hotspots/cs-hotspots.h"
#include "cli/commands/cs-commands.h"
#include "cli/cs-text-table.h"
#include "report/cs-numbers.h"
#include "report/cs-text.h"
#include "report/cs-titles.h"

#define DEFAULT_TOP 30
#define HOT_SHARE 0.5
#define MAX_NAME_WIDTH 60

typedef struct
{
  char *metric;
  char *name;
  char *by;
  CsHotspotLevel level;
  guint top;

  CsHotspots *hotspots;
  GArray *positions; /* of guint: the rows to print */
  guint n_more;      /* left out by --top */
} Request;

static void
request_clear (Request *self)
{
  g_free (self->metric);
  g_free (self->name);
  g_free (self->by);
  g_clear_pointer (&self->hotspots, cs_hotspots_free);
  g_clear_pointer (&self->positions, g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Request, request_clear)

static gboolean
parse (CsInvocation *invocation, Request *request, GError **error)
{
  g_autofree char *top = NULL;
  const GOptionEntry entries[] = {
    CS_TEXT_OPTION ("metric", &request->metric, N_ ("NAME"), N_ ("The metric to rank by")),
    CS_TEXT_OPTION ("by", &request->by, N_ ("LEVEL"),
                    N_ ("function (default), line, loop, file or module")),
    CS_TEXT_OPTION ("top", &top, "N", N_ ("Print this many rows (default: 30; 0 for all)")),
    CS_TEXT_OPTION ("name", &request->name, N_ ("GLOB"),
                    N_ ("Only the rows of this name, or the lines and loops of this file")),
    G_OPTION_ENTRY_NULL,
  };

  cs_invocation_accept_query (invocation, FALSE);
  return cs_invocation_parse (invocation, entries, error)
         && cs_parse_level ("--by", request->by, &request->level, error)
         && cs_parse_count ("--top", top, 0, G_MAXUINT, &request->top, error);
}

static gboolean
load (CsInvocation *invocation, Request *request, GError **error)
{
  const CsMetric *metric = cs_invocation_find_metric (invocation, request->metric, error);

  if (metric == NULL || !cs_invocation_load_view (invocation, error))
    return FALSE;

  if (request->by == NULL && cs_experiment_get_info (invocation->experiment)->is_by_line)
    request->level = CS_HOTSPOTS_BY_LINE;
  request->hotspots = cs_hotspots_new (cs_view_get_experiment (invocation->view), request->level,
                                       metric, invocation->derived, invocation->progress, error);
  return request->hotspots != NULL;
}

static const CsHotspot *
get_hotspot (const Request *request, guint position)
{
  return &g_array_index (cs_hotspots_get_ranking (request->hotspots), CsHotspot, position);
}

static void
choose_rows (Request *request)
{
  g_autoptr (CsGlob) glob = request->name != NULL ? cs_glob_new (request->name) : NULL;

  request->positions = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint i = 0; i < cs_hotspots_get_ranking (request->hotspots)->len; i++)
    {
      const CsHotspot *hotspot = get_hotspot (request, i);

      if (hotspot->exclusive == 0 || (glob != NULL && !cs_hotspot_matches (hotspot, glob)))
        continue;
      if (request->top == 0 || request->positions->len < request->top)
        g_array_append_val (request->positions, i);
      else
        request->n_more++;
    }
}

static gboolean
print_table (CsInvocation *invocation, const Request *request, GError **error)
{
  static const char *const columns[] = { "position",  "name",      "file",    "line", "module",
                                         "exclusive", "inclusive", "percent", NULL };
  g_autoptr (CsTableWriter) writer = cs_invocation_begin_derived_table (invocation, columns);

  for (guint i = 0; i < request->positions->len; i++)
    {
      const guint position = g_array_index (request->positions, guint, i);
      const CsHotspot *hotspot = get_hotspot (request, position);
      g_autofree char *name = cs_scope_dup_name (&hotspot->scope);

      cs_table_writer_add_index (writer, position + 1);
      cs_table_writer_add_text (writer, name);
      cs_table_writer_add_text (writer, hotspot->scope.file);
      cs_table_writer_add_line (writer, hotspot->scope.line);
      cs_table_writer_add_text (writer, hotspot->scope.module);
      cs_table_writer_add_number (writer, hotspot->exclusive);
      cs_table_writer_add_number (writer, hotspot->inclusive);
      cs_table_writer_add_number (writer, 100 * hotspot->share);
      for (guint j = 0; j < invocation->derived->len; j++)
        cs_table_writer_add_number (
          writer, cs_hotspots_evaluate (request->hotspots, hotspot, invocation->derived->pdata[j]));
      if (!cs_table_writer_end_row (writer, error))
        return FALSE;
    }
  return cs_table_writer_finish (writer, error);
}

static char *
dup_name (const CsScope *scope)
{
  g_autofree char *name = cs_scope_dup_short_name (scope);
  g_autofree char *fitted = cs_text_dup_fitted (name, MAX_NAME_WIDTH);

  return g_strconcat (fitted, scope->kind == CS_KIND_INLINED ? _ (" (inlined)") : "", NULL);
}

static const char *
get_module_name (const CsScope *scope)
{
  return scope->kind != CS_KIND_MODULE ? cs_path_get_base (scope->module) : "";
}

static void
add_titles (CsTextTable *table, const CsMetric *metric, const GPtrArray *derived)
{
  cs_text_table_add (table, CS_STYLE_BOLD, "#");
  cs_text_table_take (table, CS_STYLE_BOLD, cs_metric_dup_title (metric));
  cs_text_table_add (table, CS_STYLE_BOLD, _ ("Share"));
  cs_text_table_add (table, CS_STYLE_BOLD, _ ("Inclusive"));
  for (guint i = 0; i < derived->len; i++)
    cs_text_table_take (table, CS_STYLE_BOLD, cs_metric_dup_title (derived->pdata[i]));
  cs_text_table_add (table, CS_STYLE_BOLD, _ ("Scope"));
  cs_text_table_add (table, CS_STYLE_BOLD, "");
}

static void
add_row (CsTextTable *table, const Request *request, guint position, const GPtrArray *derived)
{
  const CsUnit unit = cs_metric_get_info (cs_hotspots_get_metric (request->hotspots))->unit;
  const CsHotspot *hotspot = get_hotspot (request, position);

  cs_text_table_take (table, CS_STYLE_DIM, g_strdup_printf ("%u", position + 1));
  cs_text_table_take (table, CS_STYLE_PLAIN, cs_format_value (hotspot->exclusive, unit));
  cs_text_table_take (table, hotspot->share >= HOT_SHARE ? CS_STYLE_HOT : CS_STYLE_DIM,
                      cs_format_share (hotspot->share));
  cs_text_table_take (table, CS_STYLE_PLAIN, cs_format_value (hotspot->inclusive, unit));
  for (guint i = 0; i < derived->len; i++)
    cs_text_table_take (
      table, CS_STYLE_PLAIN,
      cs_format_value (cs_hotspots_evaluate (request->hotspots, hotspot, derived->pdata[i]),
                       cs_metric_get_info (derived->pdata[i])->unit));
  cs_text_table_take (table, CS_STYLE_PLAIN, dup_name (&hotspot->scope));
  cs_text_table_add (table, CS_STYLE_DIM, get_module_name (&hotspot->scope));
}

static gboolean
is_all_other (const Request *request)
{
  return request->positions->len == 1 && request->n_more == 0 && request->name == NULL
         && get_hotspot (request, 0)->scope.kind == CS_KIND_ROOT;
}

static gboolean
print_text (CsInvocation *invocation, const Request *request, GError **error)
{
  CsTerminal *terminal = cs_invocation_begin_text (invocation);
  g_autofree char *numbers = g_strnfill (4 + invocation->derived->len, 'r');
  g_autofree char *alignments = g_strconcat (numbers, "ll", NULL);
  g_autoptr (CsTextTable) table = cs_text_table_new (alignments);

  if (request->positions->len == 0 && request->name != NULL)
    return cs_terminal_print (
      terminal, CS_STYLE_PLAIN, error,
      _ ("No row with exclusive cost matches “%s”. The whole name must match, and * stands for "
         "any text."),
      request->name);

  if (request->level == CS_HOTSPOTS_BY_LOOP && is_all_other (request))
    return cs_terminal_print (terminal, CS_STYLE_PLAIN, error,
                              _ ("No cost lies in a known loop. A database has loops only if "
                                 "hpcstruct analysed the program."));

  add_titles (table, cs_hotspots_get_metric (request->hotspots), invocation->derived);
  for (guint i = 0; i < request->positions->len; i++)
    add_row (table, request, g_array_index (request->positions, guint, i), invocation->derived);

  return cs_text_table_print (table, terminal, error)
         && (request->n_more == 0
             || cs_terminal_print (terminal, CS_STYLE_DIM, error,
                                   ngettext ("%u more row is left out; --top 0 shows all.",
                                             "%u more rows are left out; --top 0 shows all.",
                                             request->n_more),
                                   request->n_more));
}

gboolean
cs_hotspots_command (CsInvocation *invocation, GError **error)
{
  g_auto (Request) request = { .level = CS_HOTSPOTS_BY_FUNCTION, .top = DEFAULT_TOP };

  if (!parse (invocation, &request, error) || !cs_invocation_open (invocation, error)
      || !load (invocation, &request, error))
    return FALSE;

  choose_rows (&request);
  return invocation->is_for_people ? print_text (invocation, &request, error)
                                   : print_table (invocation, &request, error);
}
