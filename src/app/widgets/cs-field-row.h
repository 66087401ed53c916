#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

/* A row of a boxed list with a title, the widget "field" beside it, and under that its "hint" or
 * what is wrong with it. AdwEntryRow has room for neither, nor for a default. */
#define CS_TYPE_FIELD_ROW (cs_field_row_get_type ())
G_DECLARE_FINAL_TYPE (CsFieldRow, cs_field_row, CS, FIELD_ROW, AdwPreferencesRow)

/* Shows plain text in place of the hint of the row that @field lies in; NULL takes it back. */
void cs_field_show_error (gpointer field, const char *message);

G_END_DECLS
