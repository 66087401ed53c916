#include "report/cs-numbers.h"

#include <math.h>

typedef struct
{
  double from; /* in base units */
  CsScale scale;
} Rung;

/* Each rung starts where the one below would round up to 1000. Seconds go on for longer,
 * since people compare run times in them. */
static const Rung time_rungs[] = {
  { 99999.5, { 3600, "h" } },    { 0.9995, { 1, "s" } }, { 0.9995e-3, { 1e-3, "ms" } },
  { 0.9995e-6, { 1e-6, "µs" } }, { 0, { 1e-9, "ns" } },
};

static const Rung byte_rungs[] = {
  { 999.5 * 0x1p40, { 0x1p50, "PiB" } }, { 999.5 * 0x1p30, { 0x1p40, "TiB" } },
  { 999.5 * 0x1p20, { 0x1p30, "GiB" } }, { 999.5 * 0x1p10, { 0x1p20, "MiB" } },
  { 1023.5, { 0x1p10, "KiB" } },         { 0, { 1, "B" } },
};

static const Rung count_rungs[] = {
  { 999.5e15, { 1e18, "E" } },
  { 999.5e12, { 1e15, "P" } },
  { 999.5e9, { 1e12, "T" } },
  { 999.5e6, { 1e9, "G" } },
  { 999.5e3, { 1e6, "M" } },
  { 9999.5, { 1e3, "k" } },
  { 0, { 1, "" } },
};

static CsScale
climb (const Rung *rung, double magnitude)
{
  while (magnitude < rung->from)
    rung++;
  return rung->scale;
}

CsScale
cs_scale_choose (double magnitude, CsUnit unit)
{
  const double seconds = cs_unit_get_seconds (unit);
  CsScale scale;

  magnitude = isnan (magnitude) ? 0 : fabs (magnitude);
  if (unit == CS_UNIT_PERCENT)
    return (CsScale){ 1, "%" };
  if (seconds == 0)
    return climb (unit == CS_UNIT_BYTES ? byte_rungs : count_rungs, magnitude);

  scale = climb (time_rungs, magnitude != 0 ? magnitude * seconds : 1);
  scale.divisor /= seconds;
  return scale;
}

static char *
format_scaled (double value, CsUnit unit, CsScale scale)
{
  const double scaled = value != 0 ? value / scale.divisor : 0; /* never "-0" */
  const double size = fabs (scaled);
  const char *space = *scale.suffix != '\0' && unit != CS_UNIT_PERCENT ? " " : "";
  const gboolean is_count =
    scale.divisor == 1 && value == round (value) && (unit == CS_UNIT_NONE || unit == CS_UNIT_BYTES);

  if (isnan (value))
    return g_strdup ("");
  if (size >= 1e7 || (size != 0 && size < 0.9995))
    return g_strdup_printf ("%#.3g%s%s", scaled, space, scale.suffix);
  if (is_count || size == 0 || size >= 99.95)
    return g_strdup_printf ("%.0f%s%s", scaled, space, scale.suffix);
  return g_strdup_printf ("%.*f%s%s", size >= 9.995 ? 1 : 2, scaled, space, scale.suffix);
}

char *
cs_format_value (double value, CsUnit unit)
{
  return format_scaled (value, unit, cs_scale_choose (value, unit));
}

char *
cs_format_part (double value, double whole, CsUnit unit)
{
  const double seconds = cs_unit_get_seconds (unit);
  const double hours = value * seconds / time_rungs->scale.divisor;

  if (!(fabs (whole) * seconds >= time_rungs->from))
    return fabs (value) * seconds >= time_rungs->from
             ? format_scaled (value, unit, (CsScale){ 1 / seconds, "s" })
             : cs_format_value (value, unit);
  if (hours != 0 && fabs (hours) < 0.001)
    return g_strdup_printf ("%c%.3f h", hours > 0 ? '<' : '>', copysign (0.001, hours));
  if (fabs (hours) < 0.1 && hours != 0)
    return g_strdup_printf ("%.4f h", hours);
  return format_scaled (value, unit, cs_scale_choose (whole, unit));
}

char *
cs_format_imbalance (double imbalance)
{
  return g_strdup_printf ("%.*f×", imbalance < 99.95 ? 2 : 0, imbalance);
}

char *
cs_format_duration (double seconds)
{
  return cs_format_part (seconds, 0, CS_UNIT_SECONDS);
}

/* "<0.1%" would not read well behind a sign. */
static char *
format_small_percentage (double size)
{
  return g_strdup_printf ("%.*f%%", size == 0 || size >= 0.05 ? 1 : size >= 0.005 ? 2 : 3, size);
}

char *
cs_format_change (double value, CsUnit unit)
{
  const double size = fabs (value);
  g_autofree char *text = unit == CS_UNIT_PERCENT && size < 99.95 ? format_small_percentage (size)
                                                                  : cs_format_part (size, 0, unit);

  if (!(size > 0))
    return g_steal_pointer (&text);
  if (unit == CS_UNIT_PERCENT && size < 0.0005)
    return g_strdup ("≈0%");
  return g_strconcat (value > 0 ? "+" : "−", text, NULL);
}

char *
cs_format_share (double share)
{
  if (isnan (share))
    return g_strdup ("");
  if (share > 0 && share < 0.0005)
    return g_strdup_printf ("<%.1f%%", 0.1);
  return g_strdup_printf (fabs (share) < 1e6 ? "%.1f%%" : "%.1e%%", 100 * share);
}

const char *
cs_format_exact (char buffer[G_ASCII_DTOSTR_BUF_SIZE], double value)
{
  static const char *const formats[] = { "%.15g", "%.16g" };

  /* Counts and zeros fill most tables, and need no trial. */
  if (fabs (value) < 1e15 && value == floor (value) && !signbit (value))
    {
      g_snprintf (buffer, G_ASCII_DTOSTR_BUF_SIZE, "%" G_GINT64_FORMAT, (gint64) value);
      return buffer;
    }

  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    if (g_ascii_strtod (g_ascii_formatd (buffer, G_ASCII_DTOSTR_BUF_SIZE, formats[i], value), NULL)
        == value)
      return buffer;
  return g_ascii_dtostr (buffer, G_ASCII_DTOSTR_BUF_SIZE, value);
}
