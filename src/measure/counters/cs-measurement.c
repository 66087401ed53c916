#include "config.h"

#include "measure/counters/cs-measurement.h"

#include <glib/gi18n.h>
#include <math.h>

static void
clear_measurement (gpointer data)
{
  CsMeasurement *measurement = data;

  g_free (measurement->name);
  g_free (measurement->note);
}

GArray *
cs_measurements_new (void)
{
  GArray *measurements = g_array_new (FALSE, FALSE, sizeof (CsMeasurement));

  g_array_set_clear_func (measurements, clear_measurement);
  return measurements;
}

char *
cs_measurement_dup_unit (const CsMeasurement *self)
{
  return self->per != NULL ? g_strconcat ("1/", self->per, NULL)
                           : g_strdup (cs_unit_get_symbol (self->unit));
}

/* Of several, one that was counted. */
static const CsMeasurement *
find_role (const GArray *measurements, CsEventRole role)
{
  const CsMeasurement *found = NULL;

  for (guint i = 0; i < measurements->len; i++)
    {
      const CsMeasurement *measurement = &g_array_index (measurements, CsMeasurement, i);

      if (measurement->role == role && (found == NULL || isnan (found->value)))
        found = measurement;
    }
  return found;
}

/* Takes @name. */
static void
add_rate (GArray *rates,
          char *name,
          const CsMeasurement *count,
          const CsMeasurement *base,
          const char *per)
{
  CsMeasurement rate = { .value = NAN, .per = per };

  rate.name = name;
  if (isnan (count->value) || isnan (base->value))
    rate.note = g_strdup_printf (_ ("needs %s"), isnan (count->value) ? count->name : base->name);
  else if (base->value <= 0)
    rate.note = g_strdup_printf (_ ("%s is zero"), base->name);
  else
    {
      rate.value = count->value / base->value;
      rate.is_estimate = count->is_estimate || base->is_estimate;
      rate.note = rate.is_estimate ? g_strdup (_ ("from estimates")) : NULL;
    }
  g_array_append_val (rates, rate);
}

void
cs_measurements_add_rates (GArray *measurements, double real_seconds)
{
  g_autofree char *time_name = g_strdup (_ ("real time"));
  const CsMeasurement time = { .name = time_name, .value = real_seconds };
  const CsMeasurement *cycles = find_role (measurements, CS_EVENT_ROLE_CYCLES);
  const CsMeasurement *instructions = find_role (measurements, CS_EVENT_ROLE_INSTRUCTIONS);
  g_autoptr (GArray) rates = g_array_new (FALSE, FALSE, sizeof (CsMeasurement));

  if (cycles != NULL && instructions != NULL)
    add_rate (rates, g_strdup (N_ ("instructions per cycle")), instructions, cycles, "cycle");

  for (guint i = 0; i < measurements->len; i++)
    {
      const CsMeasurement *count = &g_array_index (measurements, CsMeasurement, i);

      if (count->role == CS_EVENT_ROLE_FLOATING_POINT)
        add_rate (rates, g_strconcat (count->name, " per second", NULL), count, &time, "s");

      /* Without cycles, a line for each event would only say the same again. */
      if ((count->role == CS_EVENT_ROLE_EVENTS || count->role == CS_EVENT_ROLE_FLOATING_POINT)
          && cycles != NULL && !isnan (cycles->value))
        add_rate (rates, g_strconcat (count->name, " per cycle", NULL), count, cycles, "cycle");
    }
  g_array_append_vals (measurements, rates->data, rates->len);
}
