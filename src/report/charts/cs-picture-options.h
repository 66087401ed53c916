#pragma once

#include "model/cs-unit.h"

G_BEGIN_DECLS

#define CS_MAX_BINS 10000

/* The options for a picture, in the window's dialog and on the command line. */
typedef enum
{
  CS_PICTURE_SIZE,
  CS_PICTURE_TEXT_SIZE,
  CS_PICTURE_TITLE,
  CS_PICTURE_NO_SUBTITLE,
  CS_PICTURE_X_LABEL,
  CS_PICTURE_Y_LABEL,
  CS_PICTURE_X_MIN,
  CS_PICTURE_X_MAX,
  CS_PICTURE_X_LOG,
  CS_PICTURE_Y_MIN,
  CS_PICTURE_Y_MAX,
  CS_PICTURE_Y_LOG,
  CS_PICTURE_BINS,
  CS_N_PICTURE_FIELDS,
} CsPictureField;

/* A set of fields. */
typedef guint CsPictureFields;

#define CS_FIELD(field) (1U << (field))
#define CS_FIELDS_OF_PAGE (CS_FIELD (CS_PICTURE_X_LABEL) - 1)
#define CS_FIELDS_OF_TIMELINE (CS_FIELD (CS_PICTURE_X_MIN) - 1)
#define CS_ALL_FIELDS (CS_FIELD (CS_N_PICTURE_FIELDS) - 1)

/* Bars that start above zero would misstate their ratios. */
#define CS_FIELDS_OF_HISTOGRAM (CS_ALL_FIELDS & ~CS_FIELD (CS_PICTURE_Y_MIN))
#define CS_FIELDS_OF_PLOT                                                                          \
  (CS_ALL_FIELDS & ~(CS_FIELD (CS_PICTURE_X_LOG) | CS_FIELD (CS_PICTURE_BINS)))

/* The range of an axis. All zeros lets the chart choose. Both ends are inclusive, and in the stored
 * unit. */
typedef struct
{
  gboolean is_log;
  gboolean has_min;
  gboolean has_max;
  double min;
  double max;
} CsAxisRange;

/* The chosen options. It owns its texts. Each is NULL for the chart's default, and empty for
 * none. */
typedef struct
{
  int width;
  int height;
  guint text_size; /* in percent */
  char *title;
  gboolean has_subtitle;
  char *x_label;
  char *y_label;
  CsAxisRange x;
  CsAxisRange y;
  guint n_bins; /* 0 lets the chart choose */
} CsPictureOptions;

#define CS_DEFAULT_PICTURE_OPTIONS                                                                 \
  ((CsPictureOptions){ .width = 1600, .height = 900, .text_size = 100, .has_subtitle = TRUE })

/* The label and the extent of a chart's values along one axis. A figure is NaN if there is no such
 * value. */
typedef struct
{
  const char *label; /* NULL if the chart draws none; the page then draws the user's */
  CsUnit unit;
  double least;
  double least_positive;
  double greatest;
} CsAxisOffer;

/* The options that a chart offers. Its texts belong to the chart. */
typedef struct
{
  CsPictureFields fields;
  CsAxisOffer x;
  CsAxisOffer y;
  guint n_bins; /* as chosen by the user for the chart on screen, or 0 */
} CsPictureOffer;

/* The option's name on the command line, such as "x-min". */
const char *cs_picture_field_get_name (CsPictureField field);

/* Parses what the user has typed. For a flag, any @text sets it. These two fail with CS_ERROR_USAGE
 * and a message that says what would be right, to be printed after the field's name. */
gboolean cs_picture_options_set (CsPictureOptions *self,
                                 CsPictureField field,
                                 const char *text,
                                 GError **error);

/* Whether the ranges are valid, and include some values of @offer (optional). */
gboolean cs_picture_options_check (const CsPictureOptions *self,
                                   const CsPictureOffer *offer,
                                   CsPictureField *bad_field,
                                   GError **error);

CsPictureOptions cs_picture_options_copy (const CsPictureOptions *self);
void cs_picture_options_clear (CsPictureOptions *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CsPictureOptions, cs_picture_options_clear)

G_END_DECLS
