#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

/* The last lines that a program has written to its terminal, as plain text. */
#define CS_TYPE_OUTPUT_VIEW (cs_output_view_get_type ())
G_DECLARE_FINAL_TYPE (CsOutputView, cs_output_view, CS, OUTPUT_VIEW, AdwBin)

#define CS_OUTPUT_MAX_LINES 1000

/* Appends any bytes, which may end anywhere. */
void cs_output_view_append (CsOutputView *self, GBytes *bytes);
void cs_output_view_clear (CsOutputView *self);

char *cs_output_view_dup_last_lines (CsOutputView *self, int n_lines);

G_END_DECLS
