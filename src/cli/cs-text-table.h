#pragma once

#include "cli/cs-terminal.h"

G_BEGIN_DECLS

/* A table for people, whose columns are as wide as their contents. */
typedef struct _CsTextTable CsTextTable;

/* @alignments has an 'l' or an 'r' for each column. */
CsTextTable *cs_text_table_new (const char *alignments);
void cs_text_table_free (CsTextTable *self);

/* Cells fill the rows one after another. */
void cs_text_table_add (CsTextTable *self, CsStyle style, const char *text);
void cs_text_table_take (CsTextTable *self, CsStyle style, char *text);

gboolean cs_text_table_print (const CsTextTable *self, CsTerminal *terminal, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsTextTable, cs_text_table_free)

G_END_DECLS
