#include "formats/cs-refusals.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <string.h>

#include "model/cs-display-name.h"
#include "model/cs-error.h"

#define LEAST_PPROF_FIELDS 4
#define LAST_PPROF_FIELD 15

typedef struct
{
  const char *pattern; /* for the start of a file */
  const char *suffix;  /* of a file in a folder, or NULL */
  const char *message;
} Foreign;

static const Foreign binaries[] = {
  { "^..OTF2\\x00", ".otf2",
    N_ ("this is an OTF2 trace, which Callscope does not read; open the run’s profile.cubex, or "
        "make a profile with “scout” or by running with SCOREP_ENABLE_PROFILING=true") },
  { "^\\x00P\\x00P\\x00K", ".ppk",
    N_ ("this is a packed TAU profile; unpack it with “paraprof --dump FILE.ppk”, and open that "
        "folder") },
  { "^gmon\\x01\\x00", NULL,
    N_ ("this is gprof’s output, which Callscope does not read; measure the program with "
        "“callscope-cli record”") },
};

static const Foreign texts[] = {
  { "^\\s*(?:<[?!][^>]*>\\s*)*<cube\\s+version=[\"'][0-3]", ".cube",
    N_ ("this is a Cube 3 file; convert it with “cube3to4 FILE.cube”, and open the .cubex file") },
  { "^\\s*(?:<[?!][^>]*>\\s*)*<profile_xml>", "tauprofile.xml",
    N_ ("this is a merged TAU profile; split it with “paraprof --dump tauprofile.xml”, and open "
        "that folder") },
  { "^__rec=", ".cali",
    N_ ("this is a Caliper stream, which Callscope does not read; measure the program with "
        "“callscope-cli record”") },
  { "^(?:# callgrind format|version: 1\\r?\\ncreator: callgrind)", NULL,
    N_ ("this is Callgrind’s output, which Callscope does not read; measure the program with "
        "“callscope-cli record”") },
  { "(?m)^# Samples: .* of events? '", NULL,
    N_ ("this is the output of “perf report”; open perf.data itself, or what “perf script -F +pid” "
        "prints") },
};

/* These could be names in a report or in folded stacks too. */
static const Foreign near_misses[] = {
  { "(?m)^.* \\d+\\.\\d{6,9}: +(?:\\d+ +)?(?:[a-z][-\\w/=,:]*:|[0-9a-f]{6,} )|^\\t +[0-9a-f]+ "
    "\\S.*\\n\\t +[0-9a-f]+ \\S",
    NULL,
    N_ ("this looks like the output of “perf script”, but with too few fields or unusual ones; "
        "print it with “perf script -F comm,pid,tid,time,period,event,ip,sym,dso”") },
  { "(?m)^@\\w*\\[.*\\n +\\S+\\+\\d+$", NULL,
    N_ ("these are bpftrace’s stacks; fold them with FlameGraph’s “stackcollapse-bpftrace.pl "
        "FILE”") },
};

static gboolean
refuse_first_match (const Foreign *kinds,
                    gsize n_kinds,
                    const char *path,
                    const char *data,
                    gsize size,
                    GError **error)
{
  for (gsize i = 0; i < n_kinds; i++)
    {
      g_autoptr (GRegex) regex = g_regex_new (kinds[i].pattern, G_REGEX_RAW, 0, NULL);

      if (g_regex_match_full (regex, data, (gssize) size, 0, 0, NULL, NULL))
        return !cs_fail_in_file (error, CS_ERROR_UNSUPPORTED, path, "%s", _ (kinds[i].message));
    }
  return FALSE;
}

static guint64
take_varint (const guint8 **at, const guint8 *end)
{
  guint64 value = 0;

  for (guint shift = 0; *at < end && shift < 64; shift += 7)
    {
      value |= (guint64) (**at & 0x7f) << shift;
      if (*(*at)++ < 0x80)
        break;
    }
  return value;
}

/* A protocol buffer has no signature, so all its fields must be ones that pprof has, and the first
 * must name a type of sample. */
static gboolean
is_pprof (const CsFileStart *start)
{
  const guint8 *at = (const guint8 *) start->bytes;
  const guint8 *end = at + start->size;
  gboolean has_sample_type = FALSE;
  guint n_fields = 0;

  for (; at < end; n_fields++)
    {
      const guint64 tag = take_varint (&at, end);
      const guint64 value = take_varint (&at, end);
      const gboolean is_nested = (tag & 7) == 2;

      if (tag >> 3 == 0 || tag >> 3 > LAST_PPROF_FIELD || ((tag & 7) != 0 && !is_nested))
        return FALSE;
      has_sample_type |= tag >> 3 == 1 && is_nested && value <= 8 && at < end && *at == 8;
      at += is_nested ? MIN (value, (guint64) (end - at)) : 0;
    }
  return has_sample_type && n_fields >= LEAST_PPROF_FIELDS;
}

gboolean
cs_refuse_foreign_binary (const CsFileStart *start, GError **error)
{
  const char *path = start->request->path;

  if (is_pprof (start))
    return !cs_fail_in_file (
      error, CS_ERROR_UNSUPPORTED, path,
      _ ("this is a pprof profile; make folded stacks of it with FlameGraph’s "
         "“go tool pprof -raw FILE | stackcollapse-go.pl”"));
  return refuse_first_match (binaries, G_N_ELEMENTS (binaries), path, start->bytes, start->size,
                             error);
}

gboolean
cs_refuse_foreign_text (const CsFileStart *start, GError **error)
{
  return refuse_first_match (texts, G_N_ELEMENTS (texts), start->request->path, start->text,
                             strlen (start->text), error);
}

gboolean
cs_refuse_near_miss (const CsFileStart *start, GError **error)
{
  return refuse_first_match (near_misses, G_N_ELEMENTS (near_misses), start->request->path,
                             start->text, strlen (start->text), error);
}

static gboolean
has_suffix (const GPtrArray *names, const char *suffix)
{
  for (guint i = 0; suffix != NULL && i < names->len; i++)
    if (g_str_has_suffix (names->pdata[i], suffix))
      return TRUE;
  return FALSE;
}

gboolean
cs_refuse_raw_samples (const char *folder, GError **error)
{
  g_autofree char *run = g_build_filename (folder, "samples", "run.ini", NULL);
  g_autofree char *name = cs_path_dup_display_name (folder);
  g_autofree char *quoted = g_shell_quote (name);

  return g_file_test (run, G_FILE_TEST_IS_REGULAR)
         && !cs_fail_in_file (error, CS_ERROR_UNSUPPORTED, folder,
                              _ ("these are samples, not yet a database; make one with: "
                                 "callscope-cli analyze %s"),
                              quoted);
}

static const char *
explain_names (const Foreign *kinds, gsize n_kinds, const GPtrArray *names)
{
  for (gsize i = 0; i < n_kinds; i++)
    if (has_suffix (names, kinds[i].suffix))
      return _ (kinds[i].message);
  return NULL;
}

void
cs_refuse_folder (const char *folder, const GPtrArray *names, GError **error)
{
  const char *binary = explain_names (binaries, G_N_ELEMENTS (binaries), names);
  const char *foreign =
    binary != NULL ? binary : explain_names (texts, G_N_ELEMENTS (texts), names);
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);

  if (dir == NULL)
    cs_fail_in_file (error, CS_ERROR_FORMAT, folder, "%s", g_strerror (errno));
  else if (has_suffix (names, "profile.db") || has_suffix (names, "cct.db"))
    cs_fail_in_file (error, CS_ERROR_DAMAGED, folder,
                     _ ("the database is incomplete: meta.db is missing"));
  else if (has_suffix (names, ".hpcrun"))
    cs_fail_in_file (
      error, CS_ERROR_UNSUPPORTED, folder,
      _ ("these are hpcrun’s measurements, which need a Callscope that was built with measuring"));
  else if (foreign != NULL)
    cs_fail_in_file (error, CS_ERROR_UNSUPPORTED, folder, "%s", foreign);
  else
    cs_fail_in_file (
      error, CS_ERROR_FORMAT, folder,
      _ ("not a profile: the folder holds neither meta.db nor experiment.xml, nor a "
         ".cubex file, perf.data, .hpcrun files, TAU’s profile.* files or PAPI’s rank_* files"));
}
