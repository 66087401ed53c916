#include "app/timeline/cs-timeline-menu.h"

#include <glib/gi18n.h>

#include "app/narrowing/cs-function-menu.h"
#include "report/cs-text.h"
#include "report/timeline/cs-trace-words.h"

#define MAX_NAME_WIDTH 36

static void
add_procedure (GMenu *menu, CsTimelineState *state, CsRow frame)
{
  const CsStackCut *cut = cs_cut_loader_get_cut (state->cuts);
  const CsRow row = cs_timeline_state_find_row (state, frame);
  g_autofree char *name = cs_label_dup_name (cut, cs_stack_cut_get_frame_label (cut, frame));
  g_autofree char *title = cs_text_dup_fitted (name, MAX_NAME_WIDTH);
  g_autoptr (GMenu) own = g_menu_new ();

  if (row != CS_NO_ROW)
    {
      cs_timeline_state_select_row (state, row);
      g_menu_append_section (menu, title, cs_function_menu_get_model ());
    }
  g_menu_append (own, _ ("H_ighlight"), "timeline.highlight-procedure");
  g_menu_append (own, _ ("_Sort Tracks by Time in It"), "timeline.sort-by-procedure");
  g_menu_append_section (menu, row != CS_NO_ROW ? NULL : title, G_MENU_MODEL (own));
}

GMenuModel *
cs_timeline_menu_prepare (CsTimelineState *state)
{
  const CsRow frame = cs_timeline_state_find_frame (state);
  g_autoptr (GMenu) zoom_section = g_menu_new ();
  GMenu *menu = g_menu_new ();

  if (frame != CS_NO_ROW)
    add_procedure (menu, state, frame);
  if (state->selection != NULL)
    g_menu_append (zoom_section, _ ("_Zoom to Selection"), "timeline.zoom-to-selection");
  g_menu_append (zoom_section, _ ("Show _All"), "timeline.show-all");
  g_menu_append_section (menu, NULL, G_MENU_MODEL (zoom_section));
  return G_MENU_MODEL (menu);
}
