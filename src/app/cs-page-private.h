#pragma once

#include "app/compare/cs-compare-bar.h"
#include "app/cs-job.h"
#include "app/cs-page.h"

G_BEGIN_DECLS

struct _CsPage
{
  AdwBin parent_instance;

  GtkBox *box;
  GtkStack *stack;
  GtkLabel *stage_label;
  GtkProgressBar *progress_bar;
  GtkLabel *error_label;
  GtkLabel *advice_label;
  AdwStatusPage *obstacle_page;

  CsJob *job;
  guint progress_source;
  gboolean starts_on_timeline;
  CsProfileView *profile_view;

  /* Of a single profile. */
  GFile *file;
  GFile *main_file;
  CsExperiment *experiment;

  /* Of a comparison. */
  CsCompareBar *compare_bar;
};

/* Takes @request, for the page's job. */
void cs_page_start_loading (CsPage *self, gpointer request);
void cs_page_finish_loading (CsPage *self);

void cs_page_show_error (CsPage *self, const GError *error);
void cs_page_show_view (CsPage *self, GtkWidget *profile_view);

void cs_page_load_comparison (CsPage *self);
char *cs_page_dup_comparison_title (const CsPage *self);

G_END_DECLS
