#pragma once

#include "analysis/cs-view.h"

G_BEGIN_DECLS

/* An option whose value is kept as typed, whatever the locale's character set. */
#define CS_TEXT_OPTION(name, target, placeholder, help)                                            \
  {                                                                                                \
    name, 0, 0, G_OPTION_ARG_FILENAME, target, help, placeholder                                   \
  }
#define CS_TEXTS_OPTION(name, target, placeholder, help)                                           \
  {                                                                                                \
    name, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, target, help, placeholder                             \
  }
#define CS_FLAG_OPTION(name, target, help)                                                         \
  {                                                                                                \
    name, 0, 0, G_OPTION_ARG_NONE, target, help, NULL                                              \
  }

/* Each of these parses the @text given for @option, and fails with a message that says what would
 * be right. If @text is NULL, the result keeps its default. Numbers are in the C locale. */

gboolean cs_parse_count (const char *option,
                         const char *text,
                         guint min,
                         guint max,
                         guint *count,
                         GError **error);

/* "50" or "50%" gives 0.5. */
gboolean cs_parse_percent (const char *option, const char *text, double *fraction, GError **error);

/* Parses seconds into nanoseconds. */
gboolean cs_parse_time (const char *option, const char *text, gint64 *time, GError **error);

/* @choice is a position in the NULL-terminated @words. */
gboolean cs_parse_choice (const char *option,
                          const char *text,
                          const char *const *words,
                          guint *choice,
                          GError **error);

gboolean cs_parse_delimiter (const char *option, const char *text, char *delimiter, GError **error);
gboolean
cs_parse_level (const char *option, const char *text, CsHotspotLevel *level, GError **error);
gboolean
cs_parse_view_kind (const char *option, const char *text, CsViewKind *kind, GError **error);
gboolean
cs_parse_row (const char *option, const char *text, const CsView *view, CsRow *row, GError **error);

#define CS_PAINT_OPTION(target)                                                                    \
  CS_TEXTS_OPTION ("paint", target, N_ ("GLOB=COLOR"),                                             \
                   N_ ("Give matching procedures a color, such as red or #3584e4"))

/* Each "GLOB=COLOR" gives a CsColorOverride. The caller must always free the array. */
gboolean
cs_parse_colors (const char *option, char *const *texts, GPtrArray **overrides, GError **error);

G_END_DECLS
