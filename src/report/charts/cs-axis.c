#include "report/charts/cs-axis.h"

#include <math.h>

#include "report/charts/cs-round-step.h"
#include "report/cs-numbers.h"

/* Beyond it, the length of an axis could overflow. */
#define LARGEST_VALUE 1e300

static void
clear_tick (gpointer tick)
{
  g_free (((CsTick *) tick)->label);
}

static void
add_tick (CsAxis *self, double value, char *label)
{
  CsTick tick = { .value = value };

  tick.label = label;
  g_array_append_val (self->ticks, tick);
}

static char *
format_tick (double number, CsRoundStep step, const char *suffix)
{
  const char *space = *suffix == '\0' || *suffix == '%' ? "" : " ";

  if (number == 0)
    return g_strdup ("0");
  if (fabs (number) >= 1e7 || fabs (number) < 1e-5)
    return g_strdup_printf ("%.12g%s%s", number, space, suffix);
  return g_strdup_printf ("%.*f%s%s", MAX (0, -step.exponent), number, space, suffix);
}

static void
add_round_ticks (CsAxis *self, CsScale scale, double least_step, guint most_ticks)
{
  const double low = self->low / scale.divisor;
  const double high = self->high / scale.divisor;
  CsRoundStep step = cs_round_step_at_least (fmax ((high - low) / most_ticks, least_step));
  const double length = cs_round_step_times (step, 1);
  const double slack = 1e-6; /* of a step, so that rounding loses no tick at an end */
  double first = ceil (low / length - slack);
  double last = floor (high / length + slack);

  if (last - first + 1 > most_ticks)
    {
      step = cs_round_step_next (step);
      first = ceil (low / cs_round_step_times (step, 1) - slack);
      last = floor (high / cs_round_step_times (step, 1) + slack);
    }

  /* One tick gives no scale, so the axis grows to the nearest other. */
  while (last <= first)
    if (low - cs_round_step_times (step, first - 1) < cs_round_step_times (step, last + 1) - high)
      first--;
    else
      last++;

  self->low = fmin (self->low, cs_round_step_times (step, first) * scale.divisor);
  self->high = fmax (self->high, cs_round_step_times (step, last) * scale.divisor);
  for (guint i = 0; i <= (guint) (last - first); i++)
    {
      const double number = cs_round_step_times (step, first + i);

      add_tick (self, number * scale.divisor, format_tick (number, step, scale.suffix));
    }
}

static void
span_values (CsAxis *self, const CsAxisDomain *domain, guint most_ticks)
{
  self->low = CLAMP (domain->low, -LARGEST_VALUE, LARGEST_VALUE);
  self->high = CLAMP (domain->high, -LARGEST_VALUE, LARGEST_VALUE);

  /* A single value is seen against zero. */
  if (!cs_round_step_can_divide (self->low, self->high))
    {
      self->low = fmin (2 * self->low, 0);
      self->high = fmax (2 * self->high, 0);
    }
  if (!cs_round_step_can_divide (self->low, self->high))
    self->high = 1;

  add_round_ticks (self, cs_scale_choose (fmax (self->high, -self->low), domain->unit), 0,
                   most_ticks);
}

static void
add_slot_tick (CsAxis *self, const GArray *ids, guint slot)
{
  const gint64 id = g_array_index (ids, gint64, slot);

  add_tick (self, slot + 0.5, id >= 0 ? g_strdup_printf ("%" G_GINT64_FORMAT, id) : g_strdup ("–"));
}

static void
span_slots (CsAxis *self, const GArray *ids, guint most_ticks)
{
  const gint64 first_id = g_array_index (ids, gint64, 0);
  const CsRoundStep step = cs_round_step_at_least (fmax (1, (double) ids->len / most_ticks));
  const guint stride = (guint) cs_round_step_times (step, 1);
  const gboolean is_unbroken =
    first_id >= 0 && g_array_index (ids, gint64, ids->len - 1) == first_id + (gint64) ids->len - 1;
  const guint first_round = is_unbroken ? (guint) ((stride - first_id % stride) % stride) : 0;

  self->high = ids->len;

  /* Slots that are numbered from 1 have no round number at their start. */
  if (first_round > 0 && first_round >= 0.75 * stride)
    add_slot_tick (self, ids, 0);
  for (guint i = first_round; i < ids->len; i += stride)
    add_slot_tick (self, ids, i);
}

CsAxis *
cs_axis_new (const CsAxisDomain *domain, guint most_ticks)
{
  CsAxis *self = g_new0 (CsAxis, 1);

  most_ticks = MAX (most_ticks, 3);
  self->ticks = g_array_new (FALSE, FALSE, sizeof (CsTick));
  g_array_set_clear_func (self->ticks, clear_tick);

  switch (domain->kind)
    {
    case CS_AXIS_VALUES:
      span_values (self, domain, most_ticks);
      break;
    case CS_AXIS_COUNTS:
      self->high = fmax (domain->high, 1);
      add_round_ticks (self, (CsScale){ 1, "" }, 1, most_ticks);
      break;
    case CS_AXIS_SLOTS:
      span_slots (self, domain->ids, most_ticks);
      break;
    }
  return self;
}

void
cs_axis_free (CsAxis *self)
{
  g_array_unref (self->ticks);
  g_free (self);
}

double
cs_axis_get_fraction (const CsAxis *self, double value)
{
  return (CLAMP (value, self->low, self->high) - self->low) / (self->high - self->low);
}
