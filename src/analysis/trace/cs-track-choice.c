#include "analysis/trace/cs-track-choice.h"

#include <string.h>

#include "analysis/narrowing/cs-number-list.h"

/* A comma between two numbers or ranges belongs to their list. Any other ends a pattern. */
#define LIST "(?<![^ ,])\\d+(?:-\\d+)?(?:, *\\d+(?:-\\d+)?(?![^ ,]))*(?![^ ,])"

/* A glob for some text of a label, and the numbers that the word after that may be. */
typedef struct
{
  GPatternSpec *glob;
  GArray *numbers; /* of CsRange; NULL in a pattern's last step, which takes the rest */
} Step;

static void
clear_step (gpointer data)
{
  Step *step = data;

  g_pattern_spec_free (step->glob);
  g_clear_pointer (&step->numbers, g_array_unref);
}

/* Takes @numbers, and empties @text. */
static void
add_step (GArray *steps, GString *text, GArray *numbers)
{
  g_array_append_vals (steps, &(Step){ g_pattern_spec_new (text->str), numbers }, 1);
  g_string_truncate (text, 0);
}

/* The steps of all the patterns, one after another. */
static GArray *
parse_patterns (const char *patterns)
{
  g_autofree char *folded = g_ascii_strdown (patterns, -1);
  g_autoptr (GRegex) word = g_regex_new ("(" LIST ")|(rank|thread|stream|context)s(?= )|[^ ,]+|,",
                                         G_REGEX_RAW, G_REGEX_MATCH_DEFAULT, NULL);
  g_autofree char *ended = g_strconcat (folded, ",", NULL);
  g_autoptr (GMatchInfo) match = NULL;
  g_autoptr (GString) text = g_string_new (NULL);
  GArray *steps = g_array_new (FALSE, FALSE, sizeof (Step));

  g_array_set_clear_func (steps, clear_step);
  for (g_regex_match (word, ended, G_REGEX_MATCH_DEFAULT, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL))
    {
      /* The last group that took part: a list, a plural without its s, or else the whole word. */
      const int group = g_match_info_get_match_count (match) - 1;
      g_autofree char *found = g_match_info_fetch (match, group);
      GArray *numbers = group == 1 ? cs_number_list_parse (found, NULL) : NULL;

      if (*found == ',')
        {
          if (text->len > 0)
            add_step (steps, g_string_append_c (text, '*'), NULL);
          continue;
        }

      if (text->len == 0)
        g_string_append (text, "* ");
      if (numbers != NULL)
        add_step (steps, text, numbers);
      else
        g_string_append (text, found);
      g_string_append_c (text, ' ');
    }
  return steps;
}

/* Whether @step's glob matches @label up to @end, from any offset that is set in @starts. */
static gboolean
leads_to (const Step *step, const char *label, const gboolean *starts, gsize end)
{
  g_autofree char *head = g_strndup (label, end);

  for (gsize start = 0; start <= end; start++)
    if (starts[start] && g_pattern_spec_match_string (step->glob, head + start))
      return TRUE;
  return FALSE;
}

/* Replaces the offsets in @label that are set in @reached with those that @step leads on to. It
 * goes backwards, so that none that is set here is taken for a start. */
static void
take_step (const Step *step, const char *label, gboolean *reached)
{
  for (gsize end = strlen (label); end > 0; end--)
    {
      gsize start = end;

      while (start > 0 && g_ascii_isdigit (label[start - 1]))
        start--;
      reached[end] =
        start < end && label[end] == ' '
        && cs_number_list_contains (step->numbers, g_ascii_strtoll (label + start, NULL, 10))
        && leads_to (step, label, reached, start);
    }
  reached[0] = FALSE;
}

static gboolean
matches (const GArray *steps, const CsThreadList *threads, guint track)
{
  g_autofree char *label = cs_thread_list_dup_label (threads, track);
  g_autofree char *folded = g_ascii_strdown (label, -1);
  g_autofree char *padded = g_strdup_printf (" %s ", folded);
  const gsize length = strlen (padded);
  g_autofree gboolean *reached = g_new0 (gboolean, length + 1);

  reached[0] = TRUE;
  for (guint i = 0; i < steps->len; i++)
    {
      const Step *step = &g_array_index (steps, Step, i);

      if (step->numbers != NULL)
        take_step (step, padded, reached);
      else if (leads_to (step, padded, reached, length))
        return TRUE;
      else
        for (gsize offset = 0; offset <= length; offset++)
          reached[offset] = offset == 0;
    }
  return FALSE;
}

static gboolean
is_empty (const CsTrace *trace, guint track)
{
  return cs_time_range_get_length (cs_trace_get_track (trace, track)->extent) == 0;
}

CsTrackChoice
cs_track_choice_get_default (const CsTrace *trace)
{
  const CsThreadList *threads = cs_trace_get_threads (trace);
  CsTrackChoice choice = CS_ALL_TRACKS;

  choice.takes_empty = cs_trace_is_empty (trace);
  for (guint track = 0; track < cs_thread_list_get_length (threads); track++)
    choice.takes_empty |=
      is_empty (trace, track) && cs_thread_list_get (threads, track)->is_gpu_stream;
  return choice;
}

guint
cs_tracks_count_empty (const GArray *tracks, const CsTrace *trace)
{
  guint count = 0;

  for (guint i = 0; i < tracks->len; i++)
    count += is_empty (trace, g_array_index (tracks, guint, i));
  return count;
}

CsTrackChoice *
cs_track_choice_copy (const CsTrackChoice *self)
{
  CsTrackChoice *copy = g_memdup2 (self, sizeof *self);

  copy->pattern = g_strdup (self->pattern);
  return copy;
}

void
cs_track_choice_free (CsTrackChoice *self)
{
  g_free ((char *) self->pattern);
  g_free (self);
}

gboolean
cs_track_choice_equal (const CsTrackChoice *self, const CsTrackChoice *other)
{
  return g_str_equal (self->pattern, other->pattern) && self->takes_cpu == other->takes_cpu
         && self->takes_gpu == other->takes_gpu && self->takes_empty == other->takes_empty
         && self->min_samples == other->min_samples;
}

GArray *
cs_choose_tracks (const CsTrace *trace, const CsTrackChoice *choice)
{
  const CsThreadList *threads = cs_trace_get_threads (trace);
  g_autoptr (GArray) steps = parse_patterns (choice->pattern);
  GArray *tracks = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint track = 0; track < cs_thread_list_get_length (threads); track++)
    {
      const gboolean is_gpu = cs_thread_list_get (threads, track)->is_gpu_stream;

      if ((is_gpu ? choice->takes_gpu : choice->takes_cpu)
          && (choice->takes_empty || !is_empty (trace, track))
          && (steps->len == 0 || matches (steps, threads, track)))
        g_array_append_val (tracks, track);
    }
  cs_tracks_drop_sparse (tracks, trace, choice->min_samples);
  return tracks;
}

void
cs_tracks_drop_sparse (GArray *tracks, const CsTrace *trace, guint min_samples)
{
  guint n_kept = 0;

  for (guint i = 0; i < tracks->len; i++)
    {
      const guint track = g_array_index (tracks, guint, i);

      if (cs_trace_get_track (trace, track)->n_records >= min_samples)
        g_array_index (tracks, guint, n_kept++) = track;
    }
  g_array_set_size (tracks, n_kept);
}

guint64
cs_tracks_count_most_samples (const GArray *tracks, const CsTrace *trace)
{
  guint64 most = 0;

  for (guint i = 0; i < tracks->len; i++)
    most = MAX (most, cs_trace_get_track (trace, g_array_index (tracks, guint, i))->n_records);
  return most;
}
