#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

/* A row of a boxed list for one option of a picture, with its error below it. It has an entry, or
 * with the property "flag" a switch, and emits "changed" for either. */
#define CS_TYPE_PICTURE_ROW (cs_picture_row_get_type ())
G_DECLARE_FINAL_TYPE (CsPictureRow, cs_picture_row, CS, PICTURE_ROW, AdwPreferencesRow)

/* The option's text. NULL if the switch is off, or the entry is empty and has a "placeholder". */
char *cs_picture_row_dup_text (CsPictureRow *self);

/* NULL empties it. */
void cs_picture_row_set_text (CsPictureRow *self, const char *text);

/* Adds @symbol, which may be empty, to the title. */
void cs_picture_row_add_unit (CsPictureRow *self, const char *symbol);

/* @error may be NULL. */
void cs_picture_row_show_error (CsPictureRow *self, const GError *error);

G_END_DECLS
