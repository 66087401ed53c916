#include "app/tree/cs-scope-labels.h"

#include <glib/gi18n.h>

#include "analysis/cs-source-file.h"
#include "report/cs-text.h"

/* A longer name would make a tooltip taller than the screen. */
#define LONGEST_NAME 1500

static const struct
{
  const char *icon_name;
  const char *title;
} kinds[] = {
  [CS_KIND_ROOT] = { "cs-root-symbolic", N_ ("Whole run") },
  [CS_KIND_ENTRY] = { "cs-entry-symbolic", N_ ("Entry point") },
  [CS_KIND_FUNCTION] = { "cs-function-symbolic", N_ ("Function") },
  [CS_KIND_INLINED] = { "cs-inlined-symbolic", N_ ("Inlined function") },
  [CS_KIND_INLINED_REGION] = { "cs-inlined-symbolic", N_ ("Inlined code") },
  [CS_KIND_INSTRUCTION] = { "cs-instruction-symbolic", N_ ("Instruction") },
  [CS_KIND_LOOP] = { "cs-loop-symbolic", N_ ("Loop") },
  [CS_KIND_LINE] = { "cs-line-symbolic", N_ ("Line") },
  [CS_KIND_MODULE] = { "cs-module-symbolic", N_ ("Module") },
  [CS_KIND_FILE] = { "cs-file-symbolic", N_ ("File") },
  [CS_KIND_CALL] = { "cs-call-symbolic", N_ ("Call") },
  [CS_KIND_OTHER] = { "view-more-horizontal-symbolic",
                      N_ ("Cost that belongs to none of the other rows") },
};

static gboolean
is_caller (const CsView *view, CsRow row)
{
  return cs_view_get_query (view)->kind == CS_VIEW_BOTTOM_UP && cs_view_get_depth (view, row) > 1;
}

const char *
cs_row_get_icon_name (const CsView *view, CsRow row)
{
  return is_caller (view, row) ? "cs-caller-symbolic"
                               : kinds[cs_view_get_scope (view, row).kind].icon_name;
}

const char *
cs_row_get_kind_title (const CsView *view, CsRow row)
{
  return is_caller (view, row) ? _ ("Caller") : _ (kinds[cs_view_get_scope (view, row).kind].title);
}

static void
append_place (GString *text, const char *label, const char *path, guint32 line)
{
  g_autofree char *printable = NULL;

  if (!cs_source_is_known (path))
    return;

  printable = cs_text_dup_printable (path);
  g_string_append_printf (text, "\n%s %s", label, printable);
  if (line != 0)
    g_string_append_printf (text, ":%u", line);
}

char *
cs_row_dup_tooltip (const CsView *view, CsRow row)
{
  const CsScope scope = cs_view_get_scope (view, row);
  g_autofree char *name = cs_scope_dup_name (&scope);
  g_autofree char *printable = cs_text_dup_printable (name);
  g_autofree char *fitted = cs_text_dup_fitted (printable, LONGEST_NAME);
  GString *text = g_string_new (fitted);

  g_string_append_printf (text, "\n\n%s", cs_row_get_kind_title (view, row));
  append_place (text, _ ("Source:"), scope.file, scope.line);
  append_place (text, is_caller (view, row) ? _ ("Calls at:") : _ ("Called from:"), scope.call_file,
                scope.call_line);
  append_place (text, _ ("Module:"), scope.module, 0);
  return g_string_free (text, FALSE);
}
