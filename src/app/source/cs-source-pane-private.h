#pragma once

#include "app/source/cs-cost-chooser.h"
#include "app/source/cs-side-chooser.h"
#include "app/source/cs-source-pane.h"
#include "app/source/cs-source-view.h"
#include "app/source/cs-text-finder.h"
#include "app/state/cs-job.h"

G_BEGIN_DECLS

struct _CsSourcePane
{
  CsPane parent_instance;

  CsSideChooser *side_chooser;
  GtkLabel *name_label;
  GtkLabel *advice_label;
  GtkWidget *changed_label;
  GtkWidget *folder_button;
  CsCostChooser *cost_chooser;
  GtkLabel *rank_label;
  GtkToggleButton *call_site_button;
  GtkToggleButton *find_button;
  GtkWidget *pane_buttons;
  CsTextFinder *finder;
  CsSourceView *source_view;
  GtkLabel *note_label;
  GMenuModel *menu;

  GSettings *settings;
  CsJob *job;
  CsJob *editor_job;
  CsPageState *state;

  /* What was requested. In a comparison, these belong to one run. */
  CsView *view;
  CsRow row;
  CsMetric *metric;

  CsAnnotation *shown; /* NULL without text */
  gboolean has_text;
  char *copy_to_edit;
};

void cs_source_pane_install_actions (GtkWidgetClass *widget_class);
void cs_source_pane_connect_actions (CsSourcePane *self);
void cs_source_pane_update_actions (CsSourcePane *self);

G_END_DECLS
