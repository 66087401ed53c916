#include "formats/perf/cs-perf-lines.h"

#include <string.h>

/* A thread's name has 15 characters, and five fields follow it. */
#define MAX_WORDS 16

#define MAX_DIGITS 18
#define NANOSECOND_DIGITS 9
#define LATEST_SECOND G_GINT64_CONSTANT (4000000000)
#define SHORTEST_ADDRESS 6
#define ADDRESS_WIDTH 17 /* with the spaces before it */
#define HEX_DIGITS "0123456789abcdef"
#define MODIFIERS "ukhIGHpPSDWebR"
#define MISC_FLAGS "KUHGgMESp"

/* NULL without any. */
static const char *
skip_digits (const char *text, gint64 *number)
{
  const char *at = text;

  for (*number = 0; *at >= '0' && *at <= '9' && at - text < MAX_DIGITS; at++)
    *number = 10 * *number + (*at - '0');
  return at > text ? at : NULL;
}

static const char *
get_end (CsPerfWord word)
{
  return word.start + word.length;
}

static gboolean
parse_number (CsPerfWord word, gint64 *number)
{
  return skip_digits (word.start, number) == get_end (word);
}

static gboolean
parse_time (CsPerfWord word, gint64 *time)
{
  gint64 seconds;
  gint64 fraction;
  const char *point = skip_digits (word.start, &seconds);
  const char *colon = point != NULL && *point == '.' ? skip_digits (point + 1, &fraction) : NULL;

  if (colon == NULL || colon != get_end (word) - 1 || *colon != ':'
      || colon - point > NANOSECOND_DIGITS + 1 || seconds > LATEST_SECOND)
    return FALSE;

  for (gssize n_digits = colon - point - 1; n_digits < NANOSECOND_DIGITS; n_digits++)
    fraction *= 10;
  *time = seconds * 1000000000 + fraction;
  return TRUE;
}

/* A thread that is being torn down has the id -1. */
static const char *
skip_id (const char *text, gint64 *id)
{
  *id = -1;
  return text[0] == '-' && text[1] == '1' ? text + 2 : skip_digits (text, id);
}

static gboolean
parse_ids (CsPerfWord word, CsPerfHeader *header)
{
  const char *end = skip_id (word.start, &header->thread);

  header->process = -1;
  if (end != NULL && *end == '/')
    {
      header->process = header->thread;
      end = skip_id (end + 1, &header->thread);
    }
  return end == get_end (word);
}

static gboolean
is_cpu (CsPerfWord word)
{
  gint64 number;

  return *word.start == '[' && get_end (word)[-1] == ']'
         && skip_id (word.start + 1, &number) == get_end (word) - 1;
}

/* A time in what seemed the thread's name shows that the fields are other than they seemed. */
static gboolean
has_time (const CsPerfWord *words, guint count)
{
  gint64 time;

  for (guint i = 0; i < count; i++)
    if (parse_time (words[i], &time))
      return TRUE;
  return FALSE;
}

/* Reads backwards, since the thread's name can hold spaces and digits. */
static gboolean
parse_fields (const CsPerfWord *words, guint count, CsPerfLayout layout, CsPerfHeader *header)
{
  header->time = CS_PERF_NO_TIME;
  if (layout != CS_PERF_BARE && count > 1 && parse_number (words[count - 1], &header->period))
    {
      count--;
      header->period_width = get_end (words[count]) - get_end (words[count - 1]);
    }
  else if (layout == CS_PERF_PERIOD_ONLY)
    return FALSE;
  else
    header->period = -1;

  if (layout == CS_PERF_TIMED && !(count > 0 && parse_time (words[--count], &header->time)))
    return FALSE;
  count -= count > 0 && strspn (words[count - 1].start, MISC_FLAGS) == words[count - 1].length;
  count -= count > 0 && is_cpu (words[count - 1]);
  if (count == 0 || !parse_ids (words[--count], header) || has_time (words, count))
    return FALSE;

  header->command =
    (CsPerfWord){ words[0].start, count > 0 ? get_end (words[count - 1]) - words[0].start : 0 };
  return TRUE;
}

gboolean
cs_perf_parse_header (const char *line, CsPerfLayout layout, CsPerfHeader *header)
{
  CsPerfWord words[MAX_WORDS];
  const char *at = line;
  guint count = 0;

  for (; *at != '\0' && count < MAX_WORDS; count++)
    {
      while (*at == ' ' || *at == '\t')
        at++;
      words[count].start = at;
      while (*at != '\0' && *at != ' ' && *at != '\t')
        at++;
      words[count].length = at - words[count].start;

      if (g_ascii_isalpha (*words[count].start) && at[-1] == ':'
          && parse_fields (words, count, layout, header))
        {
          header->event = (CsPerfWord){ words[count].start, words[count].length - 1 };
          header->rest = at;
          return TRUE;
        }
    }

  header->event = (CsPerfWord){ at, 0 };
  header->rest = at;
  return *at == '\0' && layout == CS_PERF_TIMED && parse_fields (words, count, layout, header);
}

const char *
cs_perf_skip_address (const char *line, guint64 *address)
{
  const char *digits = line;
  const char *at;

  while (*digits == ' ' || *digits == '\t')
    digits++;
  for (at = digits, *address = 0; g_ascii_isxdigit (*at); at++)
    *address = *address << 4 | ((*at & 15) + (*at >> 6) * 9);
  return at > digits && (*at == ' ' || *at == '\0') ? at + (*at == ' ') : NULL;
}

/* "-F +addr" puts another address and its symbol first, and a tracepoint free text. Where perf's
 * padding was lost, it is the first word that can be an address. */
const char *
cs_perf_find_lone_frame (const CsPerfHeader *header)
{
  const gboolean has_module = g_str_has_suffix (header->rest, ")");
  const char *padded = NULL;
  const char *likely = NULL;

  for (const char *at = header->rest; at != NULL && *at != '\0';)
    {
      const char *word = at + strspn (at, " \t");
      const gsize n_digits = strspn (word, HEX_DIGITS);

      if (n_digits > 0 && word[n_digits] == ' ')
        {
          if (word + n_digits - at >= ADDRESS_WIDTH)
            padded = at;
          else if (likely == NULL && has_module
                   && (at == header->rest || n_digits >= SHORTEST_ADDRESS))
            likely = at;
        }
      at = strchr (word, ' ');
    }
  return padded != NULL ? padded : likely;
}

gsize
cs_perf_remove_last_fields (char *frame)
{
  char *module = g_str_has_suffix (frame, ")") ? NULL : strstr (frame, " (/");
  char *end;

  if (module == NULL && !g_str_has_suffix (frame, ")"))
    module = strstr (frame, " ([");
  end = module != NULL ? strstr (module, ") ") : NULL;
  if (end != NULL)
    end[1] = '\0';
  return strlen (frame);
}

gsize
cs_perf_remove_offset (char *text, gsize length)
{
  for (char *plus = text + length; (plus = memrchr (text, '+', plus - text)) != NULL;)
    if (plus[1] == '0' && plus[2] == 'x')
      {
        const char *end = plus + strlen ("+0x");

        while (g_ascii_isxdigit (*end))
          end++;
        if (*end != '\0' && !(end[0] == ' ' && end[1] == '('))
          continue;

        memmove (plus, end, text + length + 1 - end);
        return length - (end - plus);
      }
  return length;
}

/* The parenthesis that the text's last one closes, or NULL. */
static const char *
find_module (const char *text)
{
  int open = 0;

  for (const char *at = g_str_has_suffix (text, ")") ? text + strlen (text) : text; at-- > text;)
    {
      open += (*at == ')') - (*at == '(');
      if (open == 0)
        return at == text || at[-1] == ' ' ? at : NULL;
    }
  return NULL;
}

void
cs_perf_split_frame (const char *text, char **symbol, char **module)
{
  const char *opening = find_module (text);

  *module = opening != NULL ? g_strndup (opening + 1, strlen (opening) - 2) : g_strdup ("");
  *symbol = g_strstrip (opening != NULL ? g_strndup (text, opening - text) : g_strdup (text));
}

/* Between slashes stand either terms, as in "cycles/freq=99/", or what a unit counts, as in
 * "cpu_core/cycles/u" and "cpu/event=0x3c/". */
char *
cs_perf_dup_event_name (const char *event)
{
  const char *slash = strchr (event, '/');
  const char *colon = strrchr (event, ':');
  gsize first_term;

  if (slash == NULL)
    return colon != NULL && colon[1 + strspn (colon + 1, MODIFIERS)] == '\0'
             ? g_strndup (event, colon - event)
             : g_strdup (event);
  if (strstr (slash, "event=") != NULL || strstr (slash, "config=") != NULL)
    return g_strndup (event, strrchr (event, '/') + 1 - event);

  first_term = strcspn (slash + 1, ",/=");
  if (g_str_has_prefix (event, "cpu/") && slash[1 + first_term] != '=' && first_term > 0)
    return g_strndup (slash + 1, first_term);
  return g_strndup (
    event, slash - event + (slash[1 + first_term] != '=' && first_term > 0 ? 1 + first_term : 0));
}
