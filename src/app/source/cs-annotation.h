#pragma once

#include "analysis/cs-line-costs.h"
#include "report/cs-source-text.h"

G_BEGIN_DECLS

#define CS_N_COST_COLUMNS 2

typedef struct
{
  CsView *view;
  CsRow row;
  CsMetric *metrics[CS_N_COST_COLUMNS]; /* each may be NULL */
  gboolean is_at_call_site;
  gboolean is_whole_run;
  gpointer text_request; /* from cs_source_request_new(), or NULL if the text is loaded */
} CsAnnotationRequest;

/* Everything that the source pane shows for a row. It arrives at once, so that nothing jumps or
 * blinks. */
typedef struct
{
  CsView *view;
  CsRow row;
  const char *file;     /* belongs to @view */
  char *advice;         /* why there is no file, or else NULL */
  CsSourceText *source; /* if it was asked for */

  CsLineCosts *costs[CS_N_COST_COLUMNS]; /* each may be NULL */
  char *cost_error;
  guint32 line;  /* the line to open at; 0 if unknown */
  GArray *spans; /* around that line, see cs_line_costs_list_spans(); or NULL */
} CsAnnotation;

/* The functions of a CsJob. A new request takes ownership of the text request, and references the
 * rest. */
gpointer cs_annotation_request_new (const CsAnnotationRequest *requested);
void cs_annotation_request_free (gpointer data);
gpointer cs_annotation_request_run (gconstpointer data, CsProgress *progress, GError **error);

void cs_annotation_free (CsAnnotation *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsAnnotation, cs_annotation_free)

G_END_DECLS
