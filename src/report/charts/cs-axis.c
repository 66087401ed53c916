#include "report/charts/cs-axis.h"

#include <math.h>

#include "report/charts/cs-round-step.h"
#include "report/cs-numbers.h"

/* Beyond it, the length of an axis could overflow. */
#define LARGEST_VALUE 1e300
#define LEAST_LOG_COUNT 0.5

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

/* The axis may grow to get a second tick, unless it @is_fixed. */
static void
add_round_ticks (CsAxis *self,
                 CsScale scale,
                 double least_step,
                 guint most_ticks,
                 gboolean is_fixed)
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

  if (last <= first && is_fixed)
    {
      step = cs_round_step_at_least (fmax ((high - low) / 5, least_step));
      first = ceil (low / cs_round_step_times (step, 1) - slack);
      last = floor (high / cs_round_step_times (step, 1) + slack);
    }

  /* One tick gives no scale, so the axis grows to the nearest other. */
  while (last <= first && !is_fixed)
    if (low - cs_round_step_times (step, first - 1) < cs_round_step_times (step, last + 1) - high)
      first--;
    else
      last++;

  self->low = fmin (self->low, cs_round_step_times (step, first) * scale.divisor);
  self->high = fmax (self->high, cs_round_step_times (step, last) * scale.divisor);
  for (guint i = 0; i < (guint) (last - first + 1); i++)
    {
      const double number = cs_round_step_times (step, first + i);

      add_tick (self, number * scale.divisor, format_tick (number, step, scale.suffix));
    }
}

/* Each in a unit of its own, since one would not suit both ends. Powers of ten are not round in
 * hours or KiB. */
static char *
format_log_tick (double value, CsUnit unit)
{
  const double seconds = cs_unit_get_seconds (unit);
  const CsScale scale = cs_scale_choose (seconds > 0 ? fmin (value, 1 / seconds) : value,
                                         unit == CS_UNIT_BYTES ? CS_UNIT_NONE : unit);
  const char *byte = unit == CS_UNIT_BYTES ? "B" : "";
  const gboolean has_space = (*scale.suffix != '\0' || *byte != '\0') && unit != CS_UNIT_PERCENT;

  return g_strdup_printf ("%g%s%s%s", value / scale.divisor, has_space ? " " : "", scale.suffix,
                          byte);
}

/* Rungs number the values 1, 2, 5, 10, 20 and so on from 0. */
static double
get_rung (int rung)
{
  static const int digits[] = { 1, 2, 5 };
  const int exponent = (int) floor (rung / 3.0);

  return cs_round_step_times ((CsRoundStep){ digits[rung - 3 * exponent], exponent }, 1);
}

static int
count_multiples (int first, int last, int stride)
{
  return (int) (floor ((double) last / stride) - ceil ((double) first / stride)) + 1;
}

/* Returns FALSE if the axis is too short for such ticks. */
static gboolean
add_log_ticks (CsAxis *self, const CsAxisDomain *domain, guint most_ticks)
{
  const gboolean has_counts = domain->kind == CS_AXIS_COUNTS;
  int first = has_counts ? 0 : 3 * (int) floor (log10 (self->low));
  int last = 3 * (int) ceil (log10 (self->high));
  int stride = 1;

  while (get_rung (first) < self->low)
    first++;
  while (get_rung (last) > self->high)
    last--;
  if (last - first < 2 && !has_counts)
    return FALSE;

  while (count_multiples (first, last, stride) > (int) most_ticks)
    stride = stride == 1 ? 3 : stride + 3;
  if (stride == 3 && count_multiples (first, last, stride) < 2)
    stride = 2;

  for (int rung = first; rung <= last; rung++)
    if (rung % stride == 0)
      add_tick (self, get_rung (rung), format_log_tick (get_rung (rung), domain->unit));
  return TRUE;
}

/* Gives a single value some room, at the ends that the user has left open. */
static void
widen (CsAxis *self, const CsAxisRange *range)
{
  const double size = self->high != 0 ? fabs (self->high) : 1;

  if (range->is_log)
    {
      self->low /= range->has_min ? 1 : 2;
      self->high *= range->has_max ? 1 : 2;
    }
  else if (range->has_min)
    self->high = self->low + size;
  else if (range->has_max)
    self->low = self->high - size;
  else
    {
      /* It is seen against zero. */
      self->low = fmin (2 * self->low, 0);
      self->high = fmax (2 * self->high, 0);
    }
}

static void
span_values (CsAxis *self, const CsAxisDomain *domain, guint most_ticks)
{
  const CsAxisRange *range = &domain->range;
  const double least = range->is_log ? 1 / LARGEST_VALUE : -LARGEST_VALUE;

  self->low = CLAMP (range->has_min ? range->min : domain->low, least, LARGEST_VALUE);
  self->high = CLAMP (range->has_max ? range->max : domain->high, least, LARGEST_VALUE);
  if (!cs_round_step_can_divide (self->low, self->high))
    widen (self, range);
  if (!cs_round_step_can_divide (self->low, self->high))
    self->high = 1;

  if (!range->is_log || !add_log_ticks (self, domain, most_ticks))
    {
      const CsScale scale = cs_scale_choose (fmax (self->high, -self->low), domain->unit);

      add_round_ticks (self, scale, domain->is_whole ? 1 / scale.divisor : 0, most_ticks,
                       range->is_log || range->has_min || range->has_max);
    }
}

static void
span_counts (CsAxis *self, const CsAxisDomain *domain, guint most_ticks)
{
  const CsAxisRange *range = &domain->range;

  self->high = fmax (range->has_max ? range->max : domain->high, 1);
  if (!range->is_log)
    {
      add_round_ticks (self, (CsScale){ 1, "" }, 1, most_ticks, range->has_max);
      return;
    }

  self->low = LEAST_LOG_COUNT;
  if (!range->has_max)
    self->high = fmax (1.2 * self->high, 2);
  add_log_ticks (self, domain, most_ticks);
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
  self->is_log = domain->range.is_log && domain->kind != CS_AXIS_SLOTS;
  self->ticks = g_array_new (FALSE, FALSE, sizeof (CsTick));
  g_array_set_clear_func (self->ticks, clear_tick);

  switch (domain->kind)
    {
    case CS_AXIS_VALUES:
      span_values (self, domain, most_ticks);
      break;
    case CS_AXIS_COUNTS:
      span_counts (self, domain, most_ticks);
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
  value = CLAMP (value, self->low, self->high);
  if (self->is_log)
    return (log (value) - log (self->low)) / (log (self->high) - log (self->low));
  return (value - self->low) / (self->high - self->low);
}
