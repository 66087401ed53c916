#pragma once

#include "analysis/cs-view.h"
#include "analysis/trace/cs-stack-cut.h"

G_BEGIN_DECLS

typedef struct
{
  char *name;
  CsLabel label;     /* CS_NO_LABEL unless a label was highlighted */
  GByteArray *marks; /* see cs-marks.h */
} CsHighlight;

/* The contexts that a timeline highlights. It finds them in the background, and sets the property
 * "highlight". */
#define CS_TYPE_HIGHLIGHTER (cs_highlighter_get_type ())
G_DECLARE_FINAL_TYPE (CsHighlighter, cs_highlighter, CS, HIGHLIGHTER, GObject)

/* The current highlight, or NULL. */
const CsHighlight *cs_highlighter_get (const CsHighlighter *self);
void cs_highlighter_set_row (CsHighlighter *self, CsView *view, CsRow row);
void cs_highlighter_set_label (CsHighlighter *self, CsStackCut *cut, CsLabel label);
void cs_highlighter_set_marks (CsHighlighter *self, const char *name, GByteArray *marks);
void cs_highlighter_clear (CsHighlighter *self);

G_END_DECLS
