#include "formats/perf/cs-perf-script.h"

#include <glib/gi18n.h>
#include <string.h>

#include "formats/cs-text-file.h"
#include "formats/perf/cs-perf-samples.h"
#include "formats/perf/cs-perf-stack.h"
#include "model/cs-error.h"

#define LAYOUT_BYTES 65536

/* perf pads a period to ten characters, and a thread's id to seven at most. */
#define PERIOD_WIDTH 11

#define COMMAND_MARK "# cmdline : "

typedef struct
{
  CsLineReader *lines;
  CsPerfLayout layout;
  CsBuilder *builder;
  CsPerfSamples *samples;
  CsPerfStack *stack;

  gboolean is_in_sample;
  gboolean is_idle;
  gboolean has_lone_frame; /* from the sample's first line, which a stack would replace */
  gboolean has_samples;
  gboolean has_closed_stacks; /* by an empty line */
  gboolean has_events;
  char *command;

  guint64 n_skipped;
  guint64 first_skipped;
  gboolean has_lost_samples;
  gboolean has_overflowed;
} Reading;

/* What the first lines of a text have, if they are read in some layout. */
typedef struct
{
  guint n_headers;
  guint n_frames;
  guint n_others;
  guint n_wide; /* headers with a period as perf pads it */
} LineCounts;

static gboolean
is_comment (const char *line)
{
  return line[0] == '#' && (line[1] == ' ' || line[1] == '\0');
}

/* One with a symbol and a module, or indented as perf does it. */
static gboolean
is_sure_frame (const char *line)
{
  guint64 address;

  return cs_perf_skip_address (line, &address) != NULL
         && (*line == '\t' || g_str_has_suffix (line, ")") || strstr (line, "+0x") != NULL);
}

static LineCounts
count_lines (const char *text, CsPerfLayout layout)
{
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  LineCounts counts = { 0 };
  CsPerfHeader header;

  for (char **line = lines; *line != NULL; line++)
    if (*g_strchomp (*line) == '\0' || is_comment (*line) || strstr (*line, "PERF_RECORD_") != NULL)
      continue;
    else if (**line != '\t' && cs_perf_parse_header (*line, layout, &header))
      {
        counts.n_headers++;
        counts.n_frames += cs_perf_find_lone_frame (&header) != NULL;
        counts.n_wide += header.period >= 0 && header.period_width >= PERIOD_WIDTH;
      }
    else if (counts.n_headers > 0 && is_sure_frame (*line))
      counts.n_frames++;
    else if (!g_str_has_prefix (*line, "  "))
      counts.n_others++;
  return counts;
}

static gboolean
is_convincing (LineCounts counts)
{
  return counts.n_frames > 0 && counts.n_others <= counts.n_headers + counts.n_frames;
}

static gboolean
is_script (const CsFileStart *start)
{
  for (CsPerfLayout layout = CS_PERF_TIMED; layout <= CS_PERF_BARE; layout++)
    if (is_convincing (count_lines (start->text, layout)))
      return TRUE;
  return FALSE;
}

/* Without a time, "worker 1 5796 cycles:" has either a period, or a name that ends in a number. */
static gboolean
find_layout (const char *path, CsPerfLayout *layout, GError **error)
{
  g_autoptr (CsFile) file = cs_file_open (path, error);
  g_autofree char *text =
    file != NULL
      ? cs_text_file_read_start (file, MIN (LAYOUT_BYTES, cs_file_get_size (file)), error)
      : NULL;
  LineCounts with_period;

  *layout = CS_PERF_TIMED;
  if (text == NULL || is_convincing (count_lines (text, CS_PERF_TIMED)))
    return text != NULL;

  with_period = count_lines (text, CS_PERF_PERIOD_ONLY);
  *layout = with_period.n_headers >= count_lines (text, CS_PERF_BARE).n_headers
              ? CS_PERF_PERIOD_ONLY
              : CS_PERF_BARE;
  return *layout == CS_PERF_BARE || with_period.n_wide == with_period.n_headers
         || cs_fail_in_file (
           error, CS_ERROR_UNSUPPORTED, path,
           _ ("the samples have no time, so their last number could be a thread or "
              "a period; print them with “perf script -F +pid,+time”"));
}

static void
reading_clear (Reading *self)
{
  cs_perf_stack_free (self->stack);
  cs_perf_samples_free (self->samples);
  cs_builder_free (self->builder);
  g_free (self->command);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reading, reading_clear)

static void
end_sample (Reading *self)
{
  static const CsFunctionInfo idle = { "<idle CPUs>", .role = CS_ROLE_IDLE };

  if (self->is_in_sample)
    cs_perf_samples_end (
      self->samples, cs_perf_stack_take (self->stack, self->is_idle ? cs_builder_add_function (
                                                        self->builder, CS_ROOT_ROW, &idle, FALSE)
                                                                    : CS_ROOT_ROW));
  self->has_samples |= self->is_in_sample;
  self->is_in_sample = FALSE;
}

static gboolean
begin_sample (Reading *self, char *line, const CsPerfHeader *header)
{
  const char *frame = cs_perf_find_lone_frame (header);

  end_sample (self);
  self->is_in_sample = TRUE;
  self->is_idle = header->thread == 0;
  self->has_lone_frame =
    frame != NULL
    && cs_perf_stack_add_frame (self->stack, line + (frame - line),
                                cs_perf_remove_last_fields (line + (frame - line)));
  self->has_events |= header->event.length > 0;
  return cs_perf_samples_begin (self->samples, header);
}

static gboolean
add_frame (Reading *self, char *line, gsize length)
{
  guint64 address;

  if (self->has_lone_frame && cs_perf_skip_address (line, &address) != NULL)
    {
      cs_perf_stack_clear (self->stack);
      self->has_lone_frame = FALSE;
    }
  return self->is_in_sample && cs_perf_stack_add_frame (self->stack, line, length);
}

/* Any line but a sample's first. */
static void
read_other_line (Reading *self, char *line, gsize length)
{
  if (g_str_has_prefix (line, COMMAND_MARK) && self->command == NULL)
    self->command = g_strdup (line + strlen (COMMAND_MARK));

  self->has_overflowed |= strstr (line, "PERF_RECORD_LOST") != NULL;
  if (strstr (line, "PERF_RECORD_") != NULL || is_comment (line))
    end_sample (self);
  else if (!cs_perf_stack_add_place (self->stack, line) && !add_frame (self, line, length))
    {
      /* It may be a damaged first line, whose frames are not this sample's callers. */
      if (!g_ascii_isspace (*line))
        end_sample (self);
      self->has_lost_samples |= is_sure_frame (line);
      if (self->n_skipped++ == 0)
        self->first_skipped = cs_line_reader_get_number (self->lines);
    }
}

/* perf closes each stack with an empty line. But editors and shells drop that from the end of a
 * text, so where it is missing, only the earlier stacks can tell whether frames are too. */
static void
end_last_sample (Reading *self)
{
  CsWarnings *warnings = cs_builder_get_warnings (self->builder);
  const CsPerfEnding ending = self->has_closed_stacks && !self->has_lone_frame
                                ? cs_perf_stack_judge_ending (self->stack)
                                : CS_PERF_ENDING_WHOLE;

  if (ending == CS_PERF_ENDING_CUT || cs_perf_stack_is_cut (self->stack))
    {
      cs_warnings_add (warnings, CS_WARNING_DAMAGE,
                       _ ("The text is cut short. Its last sample is left out."));
      return;
    }

  if (ending == CS_PERF_ENDING_UNKNOWN)
    cs_warnings_add (warnings, CS_WARNING_NOTE,
                     _ ("The text lacks perf’s final empty line. If it is cut short, its last "
                        "sample lacks its outer callers."));
  end_sample (self);
}

static gboolean
read_lines (Reading *self, const char *path, GError **error)
{
  CsPerfHeader header;
  gsize length;
  char *line;

  while ((line = cs_line_reader_next (self->lines, &length)) != NULL)
    if (length == 0)
      {
        self->has_closed_stacks |= self->is_in_sample && !self->has_lone_frame;
        end_sample (self);
      }
    else if (*line == '\t' && add_frame (self, line, length))
      continue;
    else if (is_comment (line) || !cs_perf_parse_header (line, self->layout, &header)
             || g_str_has_prefix (header.event.start, "PERF_RECORD_")
             || (self->has_events && header.event.length == 0))
      read_other_line (self, line, length);
    else if (!begin_sample (self, line, &header))
      return cs_fail_in_file (error, CS_ERROR_LIMIT, path,
                              _ ("the samples have more than %d events"), CS_PERF_MAX_EVENTS);

  if (self->is_in_sample)
    end_last_sample (self);
  return cs_line_reader_check (self->lines, error)
         && (self->has_samples
             || cs_fail_in_file (error, CS_ERROR_MISSING, path,
                                 _ ("the recording has no samples")));
}

static void
add_warnings (const Reading *self, CsWarnings *warnings)
{
  if (self->n_skipped > 0)
    cs_warnings_add (
      warnings, self->has_lost_samples ? CS_WARNING_DAMAGE : CS_WARNING_NOTE,
      ngettext ("%llu line belongs to no sample and is left out: line %llu.",
                "%llu lines belong to no sample and are left out, the first being line %llu.",
                self->n_skipped),
      (unsigned long long) self->n_skipped, (unsigned long long) self->first_skipped);
  if (self->has_overflowed)
    cs_warnings_add (warnings, CS_WARNING_NOTE,
                     _ ("perf lost samples while it recorded, so the costs are too low."));
  if (!self->has_events)
    cs_warnings_add (warnings, CS_WARNING_NOTE,
                     _ ("The text names no event. If several were recorded, their samples are "
                        "added up; “perf script -F +event” keeps them apart."));
}

CsExperiment *
cs_perf_script_read (CsLineReader *lines,
                     CsPerfLayout layout,
                     const char *path,
                     const char *format,
                     GError **error)
{
  g_auto (Reading) self = { lines, layout, cs_builder_new (), cs_perf_samples_new () };

  self.stack = cs_perf_stack_new (self.builder);
  if (!read_lines (&self, path, error))
    return NULL;

  add_warnings (&self, cs_builder_get_warnings (self.builder));
  return cs_perf_samples_finish (
    self.samples, self.builder,
    (CsExperimentInfo){
      .path = path, .format = format, .description = self.command, .is_single_file = TRUE });
}

static CsExperiment *
open_script (const CsOpenRequest *request, GError **error)
{
  g_autoptr (CsLineReader) lines = cs_line_reader_open (request->path, request->progress, error);
  CsPerfLayout layout;

  if (lines == NULL || !find_layout (request->path, &layout, error))
    return NULL;

  cs_progress_begin (request->progress, _ ("Reading the samples"));
  return cs_perf_script_read (lines, layout, request->path, "perf script", error);
}

const CsFormat cs_perf_script_format = { .is_text = is_script, .open = open_script };
