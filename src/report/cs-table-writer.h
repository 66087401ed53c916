#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

typedef enum
{
  CS_TABLE_CSV,
  CS_TABLE_TSV,
  CS_TABLE_JSON,
} CsTableFormat;

typedef struct
{
  GOutputStream *stream;
  CsTableFormat format;
  gboolean is_terminal;
} CsTableSink;

/* Writes a table in a machine format, one cell at a time. */
typedef struct _CsTableWriter CsTableWriter;

/* @columns is NULL-terminated. Control characters are written as escapes in JSON, and on a
 * terminal in any format. */
CsTableWriter *cs_table_writer_new (GOutputStream *stream,
                                    CsTableFormat format,
                                    const char *const *columns,
                                    gboolean is_terminal);
void cs_table_writer_free (CsTableWriter *self);

void cs_table_writer_add_text (CsTableWriter *self, const char *text);
void cs_table_writer_add_boolean (CsTableWriter *self, gboolean value);

/* NaN is undefined. */
void cs_table_writer_add_number (CsTableWriter *self, double value);

/* An id, count or position; negative is undefined. */
void cs_table_writer_add_index (CsTableWriter *self, gint64 value);

/* A source line; 0 is unknown. */
void cs_table_writer_add_line (CsTableWriter *self, guint32 line);

gboolean cs_table_writer_end_row (CsTableWriter *self, GError **error);
/* Adds the cells of row @position. It may run in several threads at once. */
typedef void (*CsTableRowFunc) (CsTableWriter *writer, guint position, gconstpointer user_data);

/* Adds whole rows, on several cores if they are many. */
gboolean cs_table_writer_add_rows (CsTableWriter *self,
                                   guint n_rows,
                                   CsTableRowFunc func,
                                   gconstpointer user_data,
                                   GError **error);

gboolean cs_table_writer_finish (CsTableWriter *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsTableWriter, cs_table_writer_free)

G_END_DECLS
