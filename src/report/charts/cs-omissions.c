#include "report/charts/cs-omissions.h"

#include <glib/gi18n.h>
#include <math.h>

#include "report/charts/cs-thread-words.h"
#include "report/cs-numbers.h"

gboolean
cs_axis_range_admits (const CsAxisRange *range, double value, CsOmissions *omissions)
{
  CsOmissions ignored = { 0 };
  CsOmissions *counts = omissions != NULL ? omissions : &ignored;

  if (range->has_min && value < range->min)
    counts->n_below++;
  else if (range->has_max && value > range->max)
    counts->n_above++;
  else if (range->is_log && value <= 0)
    counts->n_not_positive++;
  else
    return !isnan (value);
  return FALSE;
}

void
cs_axis_offer_extend (CsAxisOffer *self, const CsThreadValues *values)
{
  for (guint i = 0; values != NULL && i < cs_thread_values_get_length (values); i++)
    {
      const double value = cs_thread_values_get_values (values)[i];

      self->least = fmin (self->least, value);
      self->greatest = fmax (self->greatest, value);
      if (value > 0)
        self->least_positive = fmin (self->least_positive, value);
    }
}

void
cs_note_add (GString *note, const char *format, ...)
{
  va_list arguments;

  if (note->len > 0)
    g_string_append_c (note, ' ');
  va_start (arguments, format);
  g_string_append_vprintf (note, format, arguments);
  va_end (arguments);
}

/* With more digits than a cost has, since rounding would move values to the wrong side of it. */
static char *
format_end (double end, CsUnit unit)
{
  const CsScale scale = cs_scale_choose (end, unit);

  return g_strdup_printf ("%.10g%s%s", end / scale.divisor,
                          *scale.suffix != '\0' && unit != CS_UNIT_PERCENT ? " " : "",
                          scale.suffix);
}

void
cs_omissions_explain (const CsOmissions *self,
                      const CsAxisRange *range,
                      CsUnit unit,
                      CsGrouping grouping,
                      const char *whose,
                      GString *note)
{
  const guint n_low = self->n_below + self->n_not_positive;
  g_autofree char *low = cs_grouping_dup_count (grouping, n_low);
  g_autofree char *high = cs_grouping_dup_count (grouping, self->n_above);
  g_autofree char *min = format_end (range->min, unit);
  g_autofree char *max = format_end (range->max, unit);
  g_autoptr (GString) list = g_string_new (NULL);

  if (self->n_below > 0)
    /* Translators: as in "3 threads below 2 s". */
    g_string_append_printf (list, _ ("%s below %s"), low, min);
  else if (self->n_not_positive > 0)
    /* Translators: the first part is a count, such as "3 threads". */
    g_string_append_printf (list, _ ("%s at 0 or less (logarithmic axis)"), low);
  if (n_low > 0 && self->n_above > 0)
    g_string_append (list, ", ");
  if (self->n_above > 0)
    /* Translators: as in "3 threads above 2 s". */
    g_string_append_printf (list, _ ("%s above %s"), high, max);

  if (list->len > 0 && whose != NULL)
    /* Translators: the name of a run, then a list such as "3 threads above 2 s". */
    cs_note_add (note, _ ("Not shown of %s: %s."), whose, list->str);
  else if (list->len > 0)
    cs_note_add (note, _ ("Not shown: %s."), list->str);
}

void
cs_explain_cut_bars (const CsAxisRange *range, guint highest, CsGrouping grouping, GString *note)
{
  g_autofree char *count = cs_grouping_dup_count (grouping, highest);

  if (range->has_max && highest > range->max)
    /* Translators: the second part is a count, such as "64 threads". */
    cs_note_add (note, _ ("Bars are cut off at %g; the highest has %s."), range->max, count);
}
