#include "report/findings/cs-finding-words.h"

#include <glib/gi18n.h>

#include "analysis/cs-source-file.h"
#include "report/charts/cs-thread-words.h"
#include "report/cs-comparison-words.h"
#include "report/cs-group-words.h"
#include "report/cs-numbers.h"
#include "report/cs-text.h"
#include "report/cs-titles.h"

#define SEPARATOR " · "

/* How many frames are named at each end of a long hot path. */
#define PATH_HEAD 2
#define PATH_TAIL 5

/* From this share on, failed unwinds distort inclusive costs. */
#define HARMFUL_UNWINDS 0.01

/* A breakdown that is nearly all "Other" says nothing. */
#define LEAST_KNOWN_SHARE 0.05

/* A loss below this part of the largest work less the mean needs explaining. */
#define NOTABLY_LESS 0.95

static char *
format_in (const CsMetric *metric, double value)
{
  return cs_format_value (value, cs_metric_get_info (metric)->unit);
}

char *
cs_titler_dup_title (const CsTitler *self, const CsMetric *metric)
{
  return self != NULL ? self->dup_title (self->owner, metric) : cs_metric_dup_title (metric);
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
cs_findings_dup_summary (const CsFindings *self, const CsTitler *titler)
{
  GString *text;

  if (self->comparison != NULL)
    {
      g_autofree char *verdict = cs_comparison_dup_verdict (self->comparison);
      g_autofree char *slowest = cs_comparison_dup_slowest_verdict (self->comparison);

      return g_strjoin (SEPARATOR, verdict, slowest, NULL);
    }

  text = g_string_new (NULL);
  if (self->metric != NULL)
    {
      g_autofree char *title = cs_titler_dup_title (titler, self->metric);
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

const char *
cs_findings_get_breakdown_title (const CsFindings *self)
{
  double known = 0;

  for (CsActivity activity = 0; activity < CS_ACTIVITY_OTHER; activity++)
    known += self->activities[activity];

  /* All of a GPU's metric lies in the GPU. */
  if (!(known > LEAST_KNOWN_SHARE * self->total)
      || self->activities[CS_ACTIVITY_GPU] == self->total)
    return NULL;
  return cs_unit_get_seconds (cs_metric_get_info (self->metric)->unit) > 0
           ? _ ("Where the Time Went")
           : _ ("Where the Cost Lies");
}

char *
cs_findings_dup_activity_value (const CsFindings *self, CsActivity activity)
{
  return cs_format_part (self->activities[activity], self->total,
                         cs_metric_get_info (self->metric)->unit);
}

double
cs_findings_get_activity_share (const CsFindings *self, CsActivity activity)
{
  return self->activities[activity] / self->total;
}

gboolean
cs_findings_has_topic (const CsFindings *self, CsTopic topic)
{
  const GArray *found = self->sections[topic].findings;

  if (topic == CS_TOPIC_KERNELS)
    return self->kernels->len > 0;
  if (found->len == 0)
    return FALSE;
  if (topic == CS_TOPIC_UNWINDS)
    return g_array_index (found, CsFinding, 0).share >= HARMFUL_UNWINDS;

  /* Kernel time alone would only repeat the table of kernels. */
  return topic != CS_TOPIC_GPU || found->len > 1 || self->kernels->len == 0;
}

const char *
cs_topic_get_title (CsTopic topic)
{
  static const char *const titles[CS_N_TOPICS] = {
    [CS_TOPIC_CHANGES] = N_ ("What Changed"),
    [CS_TOPIC_EFFICIENCY] = N_ ("Efficiency"),
    [CS_TOPIC_GROUPS] = N_ ("Groups"),
    [CS_TOPIC_HOT_PATH] = N_ ("Hot Path"),
    [CS_TOPIC_IMBALANCE] = N_ ("Imbalance"),
    [CS_TOPIC_WAITING] = N_ ("Waiting"),
    [CS_TOPIC_GPU] = N_ ("GPU Time"),
    [CS_TOPIC_KERNELS] = N_ ("GPU Kernels"),
    [CS_TOPIC_FUNCTIONS] = N_ ("Costliest Functions"),
    [CS_TOPIC_LOOPS] = N_ ("Costliest Loops"),
    [CS_TOPIC_UNWINDS] = N_ ("Measurement"),
  };

  return _ (titles[topic]);
}

static const char *
describe_balance (const CsFindings *self)
{
  if (self->compares_ranks && self->compares_threads)
    return _ ("The work is well balanced, between the ranks and between the threads of each.");
  return self->compares_ranks ? _ ("The ranks’ work is well balanced.")
                              : _ ("The threads’ work is well balanced.");
}

GStrv
cs_findings_dup_notes (const CsFindings *self)
{
  g_autoptr (GStrvBuilder) notes = g_strv_builder_new ();

  for (CsTopic topic = 0; topic < CS_N_TOPICS; topic++)
    {
      const CsSection *section = &self->sections[topic];
      const char *text = section->unavailable;
      g_autofree char *note = NULL;

      if (text == NULL && topic == CS_TOPIC_IMBALANCE && section->metric != NULL
          && section->findings->len == 0)
        text = describe_balance (self);
      if (text == NULL)
        continue;
      note = g_strdup_printf (_ ("%s: %s"), cs_topic_get_title (topic), text);
      g_strv_builder_add (notes, note);
    }
  return g_strv_builder_end (notes);
}

static char *
dup_imbalance_remark (const GArray *found, const char *metric)
{
  if (g_array_index (found, CsFinding, 0).grouping == CS_GROUPING_THREAD)
    return g_strdup_printf (_ ("%s lost to uneven work, as a share of the slowest thread’s cost. "
                               "Waiting does not count as work."),
                            metric);
  if (g_array_index (found, CsFinding, found->len - 1).grouping == CS_GROUPING_RANK)
    return g_strdup_printf (_ ("%s lost to uneven work, as a share of the slowest rank’s cost. "
                               "Waiting does not count as work."),
                            metric);
  return g_strdup_printf (_ ("%s lost to uneven work, as a share of the slowest rank’s or thread’s "
                             "cost. Waiting does not count as work."),
                          metric);
}

static char *
dup_waiting_remark (const CsFindings *self)
{
  g_autofree char *share = cs_format_share (self->waiting / self->total);

  return g_strdup_printf (_ ("%s of the total is spent waiting or communicating."), share);
}

static char *
dup_kernels_remark (const CsFindings *self)
{
  g_autofree char *total = format_in (
    self->sections[CS_TOPIC_KERNELS].metric,
    cs_view_get_value (self->view, CS_ROOT_ROW, self->sections[CS_TOPIC_KERNELS].metric));

  if (self->n_kernels > self->kernels->len)
    return g_strdup_printf (_ ("The costliest %u of %u. All kernels together ran for %s."),
                            self->kernels->len, self->n_kernels, total);
  return g_strdup_printf (_ ("All kernels together ran for %s."), total);
}

char *
cs_findings_dup_remark (const CsFindings *self, CsTopic topic, const CsTitler *titler)
{
  const CsSection *section = &self->sections[topic];
  g_autofree char *metric = cs_titler_dup_title (titler, section->metric);

  switch (topic)
    {
    case CS_TOPIC_CHANGES:
      return g_strdup (
        _ ("The change in each sum, and its share of the first run’s total. A function includes "
           "the libraries that it calls; waits are listed separately."));
    case CS_TOPIC_EFFICIENCY:
      return g_strdup_printf (
        _ ("By %s, as the POP method defines it. Work is cost minus waiting."), metric);
    case CS_TOPIC_GROUPS:
      return g_strdup_printf (_ ("Ranks or threads that spend their time alike, with the %s of "
                                 "each member, and the group’s share."),
                              metric);
    case CS_TOPIC_HOT_PATH:
      return g_strdup_printf (_ ("%s along the costliest chain of calls."), metric);
    case CS_TOPIC_IMBALANCE:
      return dup_imbalance_remark (section->findings, metric);
    case CS_TOPIC_WAITING:
      return dup_waiting_remark (self);
    case CS_TOPIC_GPU:
      return g_strdup (_ ("Time spent computing, compared with time spent moving data."));
    case CS_TOPIC_KERNELS:
      return dup_kernels_remark (self);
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
cs_findings_dup_title (const CsFindings *self, const CsFinding *finding, const CsTitler *titler)
{
  static const char *const waits[CS_N_WAITINGS] = {
    [CS_WAITING_MPI] = N_ ("In MPI"),
    [CS_WAITING_OPENMP] = N_ ("In OpenMP"),
    [CS_WAITING_GPU] = N_ ("For the GPU"),
    [CS_WAITING_SYSTEM] = N_ ("In the system or a runtime"),
  };

  if (finding->kind == CS_FINDING_LOAD_BALANCE || finding->kind == CS_FINDING_COMMUNICATION)
    return g_strdup (finding->kind == CS_FINDING_LOAD_BALANCE ? _ ("Load balance")
                                                              : _ ("Communication efficiency"));
  if (finding->kind == CS_FINDING_GROUP)
    return cs_groups_dup_title (self->groups, finding->group);
  if (finding->kind == CS_FINDING_WAITING)
    return g_strdup (_ (waits[finding->waiting]));
  if (finding->kind == CS_FINDING_GPU_KERNELS || finding->kind == CS_FINDING_GPU_COPIES)
    return cs_titler_dup_title (titler, finding->metric);
  if (finding->kind == CS_FINDING_FAILED_UNWINDS)
    return g_strdup (_ ("Failed unwinds"));
  if (finding->kind == CS_FINDING_IMBALANCE && finding->scope.kind == CS_KIND_ROOT)
    return g_strdup (_ ("Many functions together"));
  return cs_scope_dup_short_name (&finding->scope);
}

char *
cs_finding_dup_value (const CsFinding *finding)
{
  if (finding->kind == CS_FINDING_LOAD_BALANCE || finding->kind == CS_FINDING_COMMUNICATION)
    return g_strdup ("");
  if (finding->kind == CS_FINDING_CHANGE)
    return cs_format_change (finding->value, cs_metric_get_info (finding->metric)->unit);
  return cs_format_part (finding->value, finding->value / finding->share,
                         cs_metric_get_info (finding->metric)->unit);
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
dup_saving (const CsEfficiency *efficiency, const CsFinding *finding)
{
  const gboolean is_balance = finding->kind == CS_FINDING_LOAD_BALANCE;
  g_autofree char *slowest = format_in (finding->metric, efficiency->costs.max);
  g_autofree char *saved =
    format_in (finding->metric,
               is_balance ? efficiency->work.lost : efficiency->costs.max - efficiency->work.max);

  if (efficiency->grouping == CS_GROUPING_RANK)
    return g_strdup_printf (
      is_balance ? _ ("Perfect balance would save %s of the slowest rank’s %s")
                 : _ ("Waiting adds %s to the largest work, for the slowest rank’s %s"),
      saved, slowest);
  return g_strdup_printf (
    is_balance ? _ ("Perfect balance would save %s of the slowest thread’s %s")
               : _ ("Waiting adds %s to the largest work, for the slowest thread’s %s"),
    saved, slowest);
}

static char *
dup_change (const CsFinding *finding)
{
  g_autofree char *before = format_in (finding->metric, finding->before);
  g_autofree char *after =
    format_in (finding->metric, fmax (cs_value_add (finding->before, finding->value), 0));

  return g_strdup_printf ("%s → %s", before, after);
}

char *
cs_scope_dup_place (const CsScope *scope)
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
    case CS_FINDING_CHANGE:
      return dup_change (finding);
    case CS_FINDING_LOAD_BALANCE:
    case CS_FINDING_COMMUNICATION:
      return dup_saving (&self->efficiency, finding);
    case CS_FINDING_GROUP:
      return cs_groups_dup_trait (self->groups, finding->group);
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
      return cs_scope_dup_place (&finding->scope);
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

gboolean
cs_finding_has_long_detail (const CsFinding *finding)
{
  return finding->kind == CS_FINDING_HOT_PATH || finding->kind == CS_FINDING_IMBALANCE
         || finding->kind == CS_FINDING_WAITING || finding->kind == CS_FINDING_FAILED_UNWINDS
         || finding->kind == CS_FINDING_LOAD_BALANCE || finding->kind == CS_FINDING_COMMUNICATION
         || finding->kind == CS_FINDING_GROUP;
}
