#include "report/charts/cs-picture-options.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/cs-error.h"
#include "model/cs-printable.h"
#include "report/charts/cs-round-step.h"

#define MIN_SIDE 100
#define MAX_SIDE 16384
#define MIN_TEXT_SIZE 50
#define MAX_TEXT_SIZE 400
#define LARGEST_END 1e300

const char *
cs_picture_field_get_name (CsPictureField field)
{
  static const char *const names[CS_N_PICTURE_FIELDS] = {
    [CS_PICTURE_SIZE] = "size",       [CS_PICTURE_TEXT_SIZE] = "text-size",
    [CS_PICTURE_TITLE] = "title",     [CS_PICTURE_NO_SUBTITLE] = "no-subtitle",
    [CS_PICTURE_X_LABEL] = "x-label", [CS_PICTURE_Y_LABEL] = "y-label",
    [CS_PICTURE_X_MIN] = "x-min",     [CS_PICTURE_X_MAX] = "x-max",
    [CS_PICTURE_X_LOG] = "x-log",     [CS_PICTURE_Y_MIN] = "y-min",
    [CS_PICTURE_Y_MAX] = "y-max",     [CS_PICTURE_Y_LOG] = "y-log",
    [CS_PICTURE_BINS] = "bins",
  };

  return names[field];
}

static gboolean
read_count (const char *text, guint min, guint max, guint *count, GError **error)
{
  guint64 number;

  if (!g_ascii_string_to_unsigned (text, 10, min, max, &number, NULL))
    return cs_fail (error, CS_ERROR_USAGE, _ ("give a whole number from %u to %u"), min, max);
  *count = (guint) number;
  return TRUE;
}

static gboolean
read_size (CsPictureOptions *self, const char *text, GError **error)
{
  g_auto (GStrv) sides = g_strsplit_set (text, "xX", 0);
  guint width = 0;
  guint height = 0;

  if (g_strv_length (sides) != 2
      || !read_count (g_strstrip (sides[0]), MIN_SIDE, MAX_SIDE, &width, NULL)
      || !read_count (g_strstrip (sides[1]), MIN_SIDE, MAX_SIDE, &height, NULL))
    return cs_fail (error, CS_ERROR_USAGE,
                    _ ("give a size such as 1600x900, with sides from %d to %d"), MIN_SIDE,
                    MAX_SIDE);
  self->width = (int) width;
  self->height = (int) height;
  return TRUE;
}

static gboolean
read_text (const char *text, char **target, GError **error)
{
  if (!g_utf8_validate (text, -1, NULL))
    return cs_fail (error, CS_ERROR_USAGE, _ ("give text in UTF-8"));
  g_free (*target);
  *target = cs_text_dup_printable (text);
  return TRUE;
}

static gboolean
read_end (const char *text, double *end, gboolean *is_given, GError **error)
{
  char *rest;
  const double number = g_strtod (text, &rest);

  if (rest == text || *rest != '\0' || !(fabs (number) <= LARGEST_END))
    return cs_fail (error, CS_ERROR_USAGE, _ ("give a number without a unit, such as 0.5 or 2e6"));
  *end = number;
  *is_given = TRUE;
  return TRUE;
}

gboolean
cs_picture_options_set (CsPictureOptions *self,
                        CsPictureField field,
                        const char *text,
                        GError **error)
{
  CsAxisRange *range = field < CS_PICTURE_Y_MIN ? &self->x : &self->y;

  switch (field)
    {
    case CS_PICTURE_SIZE:
      return read_size (self, text, error);
    case CS_PICTURE_TEXT_SIZE:
      return read_count (text, MIN_TEXT_SIZE, MAX_TEXT_SIZE, &self->text_size, error);
    case CS_PICTURE_TITLE:
      return read_text (text, &self->title, error);
    case CS_PICTURE_NO_SUBTITLE:
      self->has_subtitle = FALSE;
      return TRUE;
    case CS_PICTURE_X_LABEL:
      return read_text (text, &self->x_label, error);
    case CS_PICTURE_Y_LABEL:
      return read_text (text, &self->y_label, error);
    case CS_PICTURE_X_MIN:
    case CS_PICTURE_Y_MIN:
      return read_end (text, &range->min, &range->has_min, error);
    case CS_PICTURE_X_MAX:
    case CS_PICTURE_Y_MAX:
      return read_end (text, &range->max, &range->has_max, error);
    case CS_PICTURE_X_LOG:
    case CS_PICTURE_Y_LOG:
      range->is_log = TRUE;
      return TRUE;
    case CS_PICTURE_BINS:
      return read_count (text, 1, CS_MAX_BINS, &self->n_bins, error);
    case CS_N_PICTURE_FIELDS:
      break;
    }
  g_return_val_if_reached (FALSE);
}

static gboolean
fail_to_reach (const CsAxisOffer *offer, double least, GError **error)
{
  /* How high counts go depends on the bins. */
  if (isnan (offer->greatest))
    return cs_fail (error, CS_ERROR_USAGE, _ ("give a number from %g up"), least);
  return cs_fail (error, CS_ERROR_USAGE, _ ("nothing would be left; the values go from %g to %g"),
                  least, offer->greatest);
}

/* The fields of an axis are its minimum, @first, then its maximum and its scale. */
static gboolean
check_range (const CsAxisRange *range,
             const CsAxisOffer *offer,
             CsPictureField first,
             CsPictureField *bad_field,
             GError **error)
{
  const gboolean is_min_wrong = range->has_min && range->min <= 0;
  double least;

  *bad_field = is_min_wrong ? first : first + 1;
  if (range->is_log && (is_min_wrong || (range->has_max && range->max <= 0)))
    return cs_fail (error, CS_ERROR_USAGE, _ ("a logarithmic axis needs a number above 0"));

  *bad_field = first + 1;
  if (range->has_min && range->has_max && !cs_round_step_can_divide (range->min, range->max))
    return cs_fail (error, CS_ERROR_USAGE, _ ("give a number above the start, %g"), range->min);
  if (offer == NULL)
    return TRUE;

  least = range->is_log ? offer->least_positive : offer->least;
  if (range->has_max && range->max < least)
    return fail_to_reach (offer, least, error);

  *bad_field = first + 2;
  if (range->is_log && isnan (least))
    return cs_fail (error, CS_ERROR_USAGE, _ ("no value is above 0, so the axis must be linear"));

  *bad_field = first;
  return !(range->has_min && range->min > offer->greatest) || fail_to_reach (offer, least, error);
}

gboolean
cs_picture_options_check (const CsPictureOptions *self,
                          const CsPictureOffer *offer,
                          CsPictureField *bad_field,
                          GError **error)
{
  return check_range (&self->x, offer != NULL ? &offer->x : NULL, CS_PICTURE_X_MIN, bad_field,
                      error)
         && check_range (&self->y, offer != NULL ? &offer->y : NULL, CS_PICTURE_Y_MIN, bad_field,
                         error);
}

CsPictureOptions
cs_picture_options_copy (const CsPictureOptions *self)
{
  CsPictureOptions copy = *self;

  copy.title = g_strdup (self->title);
  copy.x_label = g_strdup (self->x_label);
  copy.y_label = g_strdup (self->y_label);
  return copy;
}

void
cs_picture_options_clear (CsPictureOptions *self)
{
  g_clear_pointer (&self->title, g_free);
  g_clear_pointer (&self->x_label, g_free);
  g_clear_pointer (&self->y_label, g_free);
}
