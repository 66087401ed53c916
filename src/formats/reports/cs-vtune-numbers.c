#include "formats/reports/cs-vtune-numbers.h"

#include <math.h>
#include <string.h>

#define DIGITS "0123456789"
#define MAX_LENGTH 64

static const struct
{
  const char *text;
  double factor;
  CsUnit unit;
} suffixes[] = {
  { "", 1, CS_UNIT_NONE },         { "s", 1, CS_UNIT_SECONDS },
  { "%", 1, CS_UNIT_PERCENT },     { "sec", 1, CS_UNIT_SECONDS },
  { "ms", 1e-3, CS_UNIT_SECONDS }, { "msec", 1e-3, CS_UNIT_SECONDS },
  { "us", 1e-6, CS_UNIT_SECONDS }, { "usec", 1e-6, CS_UNIT_SECONDS },
  { "ns", 1e-9, CS_UNIT_SECONDS }, { "nsec", 1e-9, CS_UNIT_SECONDS },
  { "Hz", 1, CS_UNIT_NONE },       { "kHz", 1e3, CS_UNIT_NONE },
  { "MHz", 1e6, CS_UNIT_NONE },    { "GHz", 1e9, CS_UNIT_NONE },
  { "B", 1, CS_UNIT_BYTES },       { "KB", 1e3, CS_UNIT_BYTES },
  { "MB", 1e6, CS_UNIT_BYTES },    { "GB", 1e9, CS_UNIT_BYTES },
  { "TB", 1e12, CS_UNIT_BYTES },
};

static gboolean
is_space (const char *at)
{
  return g_unichar_isspace (g_utf8_get_char (at));
}

/* Moves past the whole part, and copies its digits. */
static const char *
take_whole_part (const char *at, char point, char **out)
{
  gsize length = strspn (at, DIGITS);
  const gboolean may_have_groups = length >= 1 && length <= 3 && *at != '0';

  *out = mempcpy (*out, at, length);
  at += length;
  while (may_have_groups && (*at == (point == '.' ? ',' : '.') || *at == '\'' || is_space (at))
         && strspn (g_utf8_next_char (at), DIGITS) == 3)
    {
      *out = mempcpy (*out, g_utf8_next_char (at), 3);
      at = g_utf8_next_char (at) + 3;
    }
  return at;
}

gboolean
cs_vtune_parse_number (const char *text, char point, double *value, CsUnit *unit)
{
  char plain[MAX_LENGTH + 2];
  char *out = plain;
  const char *at = text;
  char *end;

  if (strlen (text) > MAX_LENGTH)
    return FALSE;

  if (*at == '-' || *at == '+')
    *out++ = *at++;
  if (!g_ascii_isdigit (at[*at == point]))
    return FALSE;

  at = take_whole_part (at, point, &out);
  if (*at == point)
    {
      *out++ = '.';
      at++;
    }
  else if (*at == '.' || *at == ',')
    return FALSE;
  else if (*at != 'e' && *at != 'E')
    *out++ = ' ';

  /* What is left begins with the fraction and the exponent, which strtod() reads as they are. */
  g_strlcpy (out, at, plain + sizeof plain - out);
  *value = g_ascii_strtod (plain, &end);
  while (is_space (end))
    end = g_utf8_next_char (end);

  for (gsize i = 0; i < G_N_ELEMENTS (suffixes); i++)
    if (g_ascii_strcasecmp (end, suffixes[i].text) == 0)
      {
        *value *= suffixes[i].factor;
        *unit = suffixes[i].unit;
        return isfinite (*value);
      }
  return FALSE;
}

double
cs_vtune_get_last_place (const char *text, char point)
{
  const gsize length = strcspn (text, "eE");
  char changed[MAX_LENGTH + 1];
  char *last = NULL;
  double value;
  CsUnit unit;

  /* The same text with every digit 0 but the last, which is 1. */
  if (g_strlcpy (changed, text, sizeof changed) > MAX_LENGTH)
    return NAN;
  for (gsize from = 0, to = 0; from <= strlen (text); from++)
    if (from < length && g_ascii_isdigit (text[from]))
      *(last = &changed[to++]) = '0';
    else if (from >= length || text[from] == point || text[from] == '\0'
             || g_ascii_isalpha (text[from]))
      changed[to++] = text[from];

  if (last == NULL)
    return NAN;
  *last = '1';
  return cs_vtune_parse_number (changed, point, &value, &unit) ? value : NAN;
}
