#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A range of whole numbers. A list of ranges is written as "0-3,8". */
typedef struct
{
  gint64 first;
  gint64 last;
} CsRange;

/* Parses @text into an array of CsRange, in the order typed. */
GArray *cs_number_list_parse (const char *text, GError **error);

/* Appends @number, which must be at least as large as any in the list. */
void cs_number_list_append (GArray *list, gint64 number);

gboolean cs_number_list_contains (const GArray *list, gint64 number);
char *cs_number_list_to_string (const GArray *list);

G_END_DECLS
