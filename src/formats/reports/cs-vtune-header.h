#pragma once

#include "formats/reports/cs-grid.h"

G_BEGIN_DECLS

#define CS_VTUNE_NO_COLUMN G_MAXUINT
#define CS_VTUNE_HOW_TO_REPORT                                                                     \
  "vtune -report hotspots -format csv -report-output hotspots.csv -r RESULT"

/* A regular expression for what may precede a metric's name: one of two compared results, a kind of
 * core, or the group of a GPU's columns. */
#define CS_VTUNE_METRIC_PREFIX                                                                     \
  "(?:(?:Result [0-9]+|Difference): ?)?"                                                           \
  "(?:(?:(?:Performance|Efficient)-core \\([PE]-core\\)|Computing Task): ?)?"

typedef enum
{
  CS_VTUNE_LIST,        /* a row for each function, line or other group */
  CS_VTUNE_NESTED_LIST, /* the GUI's grid, whose indented rows divide the row above them */
  CS_VTUNE_CALL_GRAPH,  /* gprof-cc: a numbered row for each function, amid its neighbors */
  CS_VTUNE_TOP_DOWN,
  CS_VTUNE_CALL_STACKS,
} CsVtuneLayout;

/* The columns that say what a row is. */
typedef enum
{
  CS_VTUNE_FUNCTION,
  CS_VTUNE_STACK,
  CS_VTUNE_MODULE,
  CS_VTUNE_FILE,
  CS_VTUNE_LINE,
  CS_VTUNE_GROUP,         /* any other grouping, such as "Package" */
  CS_VTUNE_FUNCTION_FILE, /* where a report by function and line has two files */
  CS_VTUNE_FULL_NAME,     /* with the parameters */
  CS_VTUNE_N_KEYS,
} CsVtuneKey;

/* What a report's header says of its rows. */
typedef struct
{
  CsVtuneLayout layout;
  guint keys[CS_VTUNE_N_KEYS];
  guint name;           /* the column that names a row */
  guint function_depth; /* in a nested list, the depth of the rows that are listed */
  guint module_depth;   /* and the depth of modules, or CS_VTUNE_NO_COLUMN */
} CsVtuneHeader;

/* Whether the whole @title matches, ignoring case. @pattern is a regular expression in a string
 * literal. */
gboolean cs_vtune_title_matches (const char *pattern, const char *title);

/* A CsHeaderRater. */
guint cs_vtune_rate_header (const char *const *cells);

/* Refuses reports that list no functions. Errors here name no file. */
gboolean cs_vtune_read_header (const CsGrid *grid, CsVtuneHeader *header, GError **error);

/* These set @error and return FALSE. */
gboolean cs_vtune_refuse_summary (GError **error);
gboolean cs_vtune_refuse_layout (guint line, const char *cause, GError **error);

/* Whether the column at @position describes its row, even if it holds numbers. */
gboolean cs_vtune_is_label (const CsGrid *grid, const CsVtuneHeader *header, guint position);

/* "VTune by function", "VTune top-down" and so on; not translated. */
char *cs_vtune_dup_layout_name (const CsGrid *grid, const CsVtuneHeader *header);

static inline gboolean
cs_vtune_has_key (const CsVtuneHeader *header, CsVtuneKey key)
{
  return header->keys[key] != CS_VTUNE_NO_COLUMN;
}

G_END_DECLS
