#include "report/findings/cs-finding-words.h"

#include <glib/gi18n.h>

#include "analysis/cs-source-file.h"
#include "report/charts/cs-thread-words.h"
#include "report/cs-numbers.h"
#include "report/cs-text.h"
#include "report/cs-titles.h"

#define SEPARATOR " · "

/* How many frames are named at each end of a long hot path. */
#define PATH_HEAD 2
#define PATH_TAIL 5

/* From this share on, failed unwinds distort inclusive costs. */
#define HARMFUL_UNWINDS 0.01

/* A loss below this part of the largest work less the mean needs explaining. */
#define NOTABLY_LESS 0.95

static char *
format_in (const CsMetric *metric, double value)
{
  return cs_format_value (value, cs_metric_get_info (metric)->unit);
}

const char *
cs_findings_get_title (const CsFindings *self)
{
  const CsExperimentInfo *info = cs_experiment_get_info (cs_view_get_experiment (self->view));

  return *info->title != '\0'
           ? info->title
           : cs_path_get_base (info->archive != NULL ? info->archive : info->path);
}

GStrv
cs_findings_dup_description (const CsFindings *self)
{
  const CsExperimentInfo *info = cs_experiment_get_info (cs_view_get_experiment (self->view));
  GStrv lines = g_strsplit (info->description, "\n", -1);

  for (char **line = lines; *line != NULL; line++)
    {
      g_autofree char *stored = *line;

      *line = cs_text_dup_printable (stored);
    }
  return lines;
}

static void
take_part (GString *text, char *part)
{
  g_string_append_printf (text, "%s%s", text->len > 0 ? SEPARATOR : "", part);
  g_free (part);
}

char *
cs_findings_dup_summary (const CsFindings *self)
{
  GString *text = g_string_new (NULL);

  if (self->metric != NULL)
    {
      g_autofree char *title = cs_metric_dup_title (self->metric);
      g_autofree char *total = format_in (self->metric, self->total);

      take_part (text, g_strdup_printf (_ ("%s: %s in all"), title, total));
    }
  if (self->n_ranks > 0)
    take_part (text, cs_grouping_dup_count (CS_GROUPING_RANK, self->n_ranks));
  if (self->n_threads > 0 && self->n_gpu_streams > 0)
    take_part (text, g_strdup_printf (ngettext ("%u CPU thread", "%u CPU threads", self->n_threads),
                                      self->n_threads));
  else if (self->n_threads > 0)
    take_part (text, cs_grouping_dup_count (CS_GROUPING_THREAD, self->n_threads));
  if (self->n_gpu_streams > 0)
    take_part (text,
               g_strdup_printf (ngettext ("%u GPU stream", "%u GPU streams", self->n_gpu_streams),
                                self->n_gpu_streams));
  return g_string_free (text, FALSE);
}

const char *
cs_findings_explain_nothing (const CsFindings *self)
{
  if (isnan (self->total))
    return _ ("The profile’s values have no total, which the overview needs. The table shows them "
              "row by row.");
  if (cs_view_get_query (self->view)->selection != NULL)
    return _ ("The chosen threads have no cost in this metric. Choose other threads.");
  return _ ("There are no samples to examine. The run may have been too short, or the event may "
            "never have occurred. Measure a longer run, or sample more often.");
}

gboolean
cs_findings_has_topic (const CsFindings *self, CsTopic topic)
{
  return self->sections[topic].metric != NULL || self->sections[topic].unavailable != NULL;
}

const char *
cs_topic_get_title (CsTopic topic)
{
  static const char *const titles[CS_N_TOPICS] = {
    [CS_TOPIC_HOT_PATH] = N_ ("Hot Path"),
    [CS_TOPIC_IMBALANCE] = N_ ("Imbalance"),
    [CS_TOPIC_WAITING] = N_ ("Waiting"),
    [CS_TOPIC_GPU] = N_ ("GPU Time"),
    [CS_TOPIC_KERNELS] = N_ ("Costliest Kernels"),
    [CS_TOPIC_FUNCTIONS] = N_ ("Costliest Functions"),
    [CS_TOPIC_LOOPS] = N_ ("Costliest Loops"),
    [CS_TOPIC_UNWINDS] = N_ ("Measurement"),
  };

  return _ (titles[topic]);
}

static const char *
explain_absence (const CsFindings *self, CsTopic topic)
{
  if (topic == CS_TOPIC_HOT_PATH)
    return _ ("No call path holds half of the total.");
  if (topic == CS_TOPIC_WAITING)
    return _ ("No waiting to speak of was recognized.");
  if (topic == CS_TOPIC_KERNELS)
    return _ ("No kernel stands out.");
  if (topic != CS_TOPIC_IMBALANCE)
    return _ ("None stands out, apart from waiting.");
  if (self->compares_ranks && self->compares_threads)
    return _ ("The work is well balanced, between the ranks and between the threads of each.");
  return self->compares_ranks ? _ ("The ranks’ work is well balanced.")
                              : _ ("The threads’ work is well balanced.");
}

static char *
dup_imbalance_remark (const GArray *found, const char *metric)
{
  if (g_array_index (found, CsFinding, 0).grouping == CS_GROUPING_THREAD)
    return g_strdup_printf (_ ("%s lost to uneven work, as a share of the slowest thread’s. "
                               "Waiting does not count as work."),
                            metric);
  if (g_array_index (found, CsFinding, found->len - 1).grouping == CS_GROUPING_RANK)
    return g_strdup_printf (_ ("%s lost to uneven work, as a share of the slowest rank’s. "
                               "Waiting does not count as work."),
                            metric);
  return g_strdup_printf (_ ("%s lost to uneven work, as a share of the slowest rank’s or "
                             "thread’s. Waiting does not count as work."),
                          metric);
}

static char *
dup_waiting_remark (const CsFindings *self)
{
  g_autofree char *share = cs_format_share (self->waiting / self->total);

  return g_strdup_printf (_ ("%s of the total is spent waiting or communicating."), share);
}

char *
cs_findings_dup_remark (const CsFindings *self, CsTopic topic)
{
  const CsSection *section = &self->sections[topic];
  g_autofree char *metric = NULL;

  if (section->unavailable != NULL)
    return g_strdup (section->unavailable);
  if (section->findings->len == 0)
    return g_strdup (explain_absence (self, topic));

  metric = cs_metric_dup_title (section->metric);
  switch (topic)
    {
    case CS_TOPIC_HOT_PATH:
      return g_strdup_printf (_ ("%s along the costliest chain of calls."), metric);
    case CS_TOPIC_IMBALANCE:
      return dup_imbalance_remark (section->findings, metric);
    case CS_TOPIC_WAITING:
      return dup_waiting_remark (self);
    case CS_TOPIC_GPU:
      return g_strdup (_ ("Computing against moving data."));
    case CS_TOPIC_KERNELS:
      return g_strdup (_ ("As a share of the time in all kernels."));
    case CS_TOPIC_FUNCTIONS:
      return g_strdup (_ ("By their own cost, without calls. Waiting is left out."));
    case CS_TOPIC_LOOPS:
      return g_strdup (_ ("By their own cost, without calls and inner loops."));
    case CS_TOPIC_UNWINDS:
    case CS_N_TOPICS:
    default:
      return g_strdup (_ ("How far the call paths can be trusted."));
    }
}

char *
cs_finding_dup_title (const CsFinding *finding)
{
  static const char *const waits[CS_N_WAITINGS] = {
    [CS_WAITING_MPI] = N_ ("In MPI"),
    [CS_WAITING_OPENMP] = N_ ("In OpenMP"),
    [CS_WAITING_GPU] = N_ ("For the GPU"),
    [CS_WAITING_SYSTEM] = N_ ("In the system or a runtime"),
  };

  if (finding->kind == CS_FINDING_WAITING)
    return g_strdup (_ (waits[finding->waiting]));
  if (finding->kind == CS_FINDING_GPU_KERNELS || finding->kind == CS_FINDING_GPU_COPIES)
    return cs_metric_dup_title (finding->metric);
  if (finding->kind == CS_FINDING_FAILED_UNWINDS)
    return g_strdup (_ ("Failed unwinds"));
  if (finding->kind == CS_FINDING_IMBALANCE && finding->scope.kind == CS_KIND_ROOT)
    return g_strdup (_ ("Many functions together"));
  return cs_scope_dup_short_name (&finding->scope);
}

char *
cs_finding_dup_value (const CsFinding *finding)
{
  return format_in (finding->metric, finding->value);
}

static char *
dup_path (const GArray *frames)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < frames->len; i++)
    {
      g_autofree char *name = NULL;

      if (i == PATH_HEAD && frames->len > PATH_HEAD + 1 + PATH_TAIL)
        {
          g_string_append (text, " › …");
          i = frames->len - PATH_TAIL;
        }
      name = cs_scope_dup_short_name (&g_array_index (frames, CsScope, i));
      g_string_append_printf (text, "%s%s", i > 0 ? " › " : "", name);
    }
  return g_string_free (text, FALSE);
}

static char *
dup_spread (const CsFindings *self, const CsFinding *finding)
{
  g_autofree char *max = format_in (finding->metric, finding->spread.max);
  g_autofree char *mean = format_in (finding->metric, finding->spread.mean);
  g_autofree char *count = cs_grouping_dup_count (finding->grouping, finding->spread.count);
  GString *text = g_string_new (NULL);

  if (finding->grouping == CS_GROUPING_THREAD && self->n_ranks > 1)
    g_string_append (text, _ ("Between the threads of a rank: "));
  /* Translators: "10.5 s of work on rank 4 against a mean of 2.80 s; 8 of 16 ranks active". */
  g_string_append_printf (text, _ ("%s of work on %s against a mean of %s; %u of %s active"), max,
                          finding->worst_label, mean, finding->spread.n_active, count);
  if (finding->value < NOTABLY_LESS * finding->spread.lost)
    g_string_append (text, _ ("; other work makes up for part of it"));
  if (finding->assumes_overlap)
    g_string_append (text,
                     _ ("; lost only if they ran at the same time, which a trace would show"));
  return g_string_free (text, FALSE);
}

static char *
dup_place (const CsScope *scope)
{
  g_autofree char *place = NULL;

  if (!cs_source_is_known (scope->file))
    place = g_strdup (cs_path_get_base (scope->module));
  else if (scope->line == 0)
    place = g_strdup (cs_path_get_base (scope->file));
  else
    place = g_strdup_printf ("%s:%u", cs_path_get_base (scope->file), scope->line);
  return cs_text_dup_printable (place);
}

static char *
dup_procedure_name (const CsScope *scope)
{
  return cs_scope_dup_short_name (&(CsScope){ CS_KIND_FUNCTION, scope->procedure, "", "", 0, "" });
}

char *
cs_findings_dup_detail (const CsFindings *self, const CsFinding *finding)
{
  g_autofree char *procedure = dup_procedure_name (&finding->scope);

  switch (finding->kind)
    {
    case CS_FINDING_HOT_PATH:
      return dup_path (self->hot_path);
    case CS_FINDING_IMBALANCE:
      return dup_spread (self, finding);
    case CS_FINDING_WAITING:
      return g_strdup_printf (_ ("The largest single wait is in %s"), procedure);
    case CS_FINDING_LAUNCHER:
      return g_strdup (_ ("Unnamed kernels that this function launched"));
    case CS_FINDING_KERNEL:
    case CS_FINDING_FUNCTION:
      return dup_place (&finding->scope);
    case CS_FINDING_LOOP:
      return g_strdup_printf (_ ("in %s"), procedure);
    case CS_FINDING_FAILED_UNWINDS:
      return g_strdup (finding->share >= HARMFUL_UNWINDS
                         ? _ ("This cost is missing from the functions that called it")
                         : _ ("None to speak of"));
    case CS_FINDING_GPU_KERNELS:
    case CS_FINDING_GPU_COPIES:
    default:
      return g_strdup ("");
    }
}
