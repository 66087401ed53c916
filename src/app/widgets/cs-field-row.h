#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

/* A row of a boxed list with a title, the widget "field" beside it, and below that a "hint" or an
 * error. AdwEntryRow has no room for either, nor for a default. */
#define CS_TYPE_FIELD_ROW (cs_field_row_get_type ())
G_DECLARE_FINAL_TYPE (CsFieldRow, cs_field_row, CS, FIELD_ROW, AdwPreferencesRow)

/* Shows plain text in place of the hint in the row of @field. NULL restores the hint. */
void cs_field_show_error (gpointer field, const char *message);

G_END_DECLS
