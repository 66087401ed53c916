#include "model/cs-unit.h"

#include <string.h>

static const struct
{
  const char *symbol;
  double seconds;
} units[] = {
  [CS_UNIT_NONE] = { "", 0 },
  [CS_UNIT_SECONDS] = { "s", 1 },
  [CS_UNIT_MILLISECONDS] = { "ms", 1e-3 },
  [CS_UNIT_MICROSECONDS] = { "us", 1e-6 },
  [CS_UNIT_NANOSECONDS] = { "ns", 1e-9 },
  [CS_UNIT_BYTES] = { "B", 0 },
  [CS_UNIT_PERCENT] = { "%", 0 },
};

typedef struct
{
  const char *text;
  CsUnit unit;
} Spelling;

static const Spelling spellings[] = {
  { " (sec)", CS_UNIT_SECONDS },       { " (s)", CS_UNIT_SECONDS },
  { " (msec)", CS_UNIT_MILLISECONDS }, { " (ms)", CS_UNIT_MILLISECONDS },
  { " (usec)", CS_UNIT_MICROSECONDS }, { " (us)", CS_UNIT_MICROSECONDS },
  { " (nsec)", CS_UNIT_NANOSECONDS },  { " (ns)", CS_UNIT_NANOSECONDS },
  { " (B)", CS_UNIT_BYTES },           { " (%)", CS_UNIT_PERCENT },
};

static const Spelling *
find_spelling (const char *name)
{
  for (gsize i = 0; i < G_N_ELEMENTS (spellings); i++)
    if (strstr (name, spellings[i].text) != NULL)
      return &spellings[i];
  return NULL;
}

CsUnit
cs_unit_from_name (const char *name)
{
  const Spelling *spelling = find_spelling (name);

  if (spelling != NULL)
    return spelling->unit;

  /* Linux counts its two software clocks in nanoseconds, and their names do not say so. */
  if (g_regex_match_simple ("^(perf::)?(cpu|task)-clock$", name, G_REGEX_CASELESS, 0))
    return CS_UNIT_NANOSECONDS;

  return CS_UNIT_NONE;
}

char *
cs_unit_strip_from_name (const char *name)
{
  const Spelling *spelling = find_spelling (name);
  GString *stripped = g_string_new (name);

  if (spelling != NULL)
    g_string_replace (stripped, spelling->text, "", 1);
  return g_string_free (stripped, FALSE);
}

const char *
cs_unit_get_symbol (CsUnit unit)
{
  return units[unit].symbol;
}

double
cs_unit_get_seconds (CsUnit unit)
{
  return units[unit].seconds;
}
