#include "formats/v4/cs-v4-identities.h"
#include "measure/database/cs-v4-tree-writer.h"
#include "measure/database/cs-v4-writers.h"

#define POINTER_SIZE 8
#define METRIC_SIZE 32
#define INSTANCE_SIZE 16
#define SUMMARY_SIZE 24
#define SCOPE_SIZE 16
#define COMBINE_SUM 0
#define NO_PROPAGATION_BIT 255

static const struct
{
  const char *name;
  guint8 type;
  guint8 propagation_bit;
} scopes[] = {
  [CS_SCOPE_POINT] = { "point", 1, NO_PROPAGATION_BIT },
  [CS_SCOPE_FUNCTION] = { "function", 3, 0 },
  [CS_SCOPE_LEX_AWARE] = { "lex_aware", 0, NO_PROPAGATION_BIT },
  [CS_SCOPE_EXECUTION] = { "execution", 2, NO_PROPAGATION_BIT },
};

static void
put_general (CsV4Output *out, const CsDatabasePlan *plan)
{
  const guint64 start = cs_v4_output_begin_section (out);

  CS_V4_PUT (out, "QQ", 0, 0);
  cs_v4_output_patch (out, start, cs_v4_output_put_string (out, plan->title));
  cs_v4_output_patch (out, start + POINTER_SIZE, cs_v4_output_put_string (out, plan->description));
  cs_v4_output_end_section (out, CS_V4_META_GENERAL);
}

static void
put_id_names (CsV4Output *out, const GPtrArray *names)
{
  const guint64 start = cs_v4_output_begin_section (out);
  g_autofree guint64 *pointers = g_new (guint64, names->len);

  CS_V4_PUT (out, "QB", 0, names->len);
  for (guint i = 0; i < names->len; i++)
    pointers[i] = cs_v4_output_put_string (out, names->pdata[i]);

  cs_v4_output_patch (out, start, cs_v4_output_align (out, POINTER_SIZE, 0));
  for (guint i = 0; i < names->len; i++)
    CS_V4_PUT (out, "Q", pointers[i]);
  cs_v4_output_end_section (out, CS_V4_META_ID_NAMES);
}

static guint64
put_scopes (CsV4Output *out)
{
  guint64 names[CS_N_SCOPES];
  guint64 table;

  for (CsWrittenScope scope = 0; scope < CS_N_SCOPES; scope++)
    names[scope] = cs_v4_output_put_string (out, scopes[scope].name);

  table = cs_v4_output_align (out, POINTER_SIZE, 0);
  for (CsWrittenScope scope = 0; scope < CS_N_SCOPES; scope++)
    CS_V4_PUT (out, "QBB......", names[scope], scopes[scope].type, scopes[scope].propagation_bit);
  return table;
}

/* Gives the pointers that the metric's record begins with. */
static void
put_metric_parts (CsV4Output *out, guint metric, const char *name, guint64 table, guint64 parts[3])
{
  const guint64 formula = cs_v4_output_put_string (out, "$$");

  parts[0] = cs_v4_output_put_string (out, name);
  parts[1] = cs_v4_output_align (out, POINTER_SIZE, 0);
  for (guint64 scope = 0; scope < CS_N_SCOPES; scope++)
    CS_V4_PUT (out, "QH......", table + scope * SCOPE_SIZE, cs_v4_make_key (metric, scope));

  parts[2] = out->at;
  for (guint64 scope = 0; scope < CS_N_SCOPES; scope++)
    CS_V4_PUT (out, "QQB.H....", table + scope * SCOPE_SIZE, formula, COMBINE_SUM,
               cs_v4_make_key (metric, scope));
}

static void
put_metrics (CsV4Output *out, const CsDraft *draft)
{
  const guint64 start = cs_v4_output_begin_section (out);
  g_autofree guint64 (*parts)[3] = g_malloc_n (cs_draft_get_n_metrics (draft), sizeof *parts);
  guint n_stored = 0;
  guint64 table;

  for (guint i = 0; i < cs_draft_get_n_metrics (draft); i++)
    n_stored += *cs_draft_get_metric (draft, i)->formula == '\0';
  CS_V4_PUT (out, "QIBBB.QHB.....", 0, n_stored, METRIC_SIZE, INSTANCE_SIZE, SUMMARY_SIZE, 0,
             CS_N_SCOPES, SCOPE_SIZE);
  table = put_scopes (out);
  cs_v4_output_patch (out, start + 0x10, table);
  for (guint i = 0, n_put = 0; i < cs_draft_get_n_metrics (draft); i++)
    if (*cs_draft_get_metric (draft, i)->formula == '\0')
      put_metric_parts (out, i, cs_draft_get_metric (draft, i)->name, table, parts[n_put++]);

  cs_v4_output_patch (out, start, out->at);
  for (guint i = 0; i < n_stored; i++)
    CS_V4_PUT (out, "QQQHH....", parts[i][0], parts[i][1], parts[i][2], CS_N_SCOPES, CS_N_SCOPES);
  cs_v4_output_end_section (out, CS_V4_META_METRICS);
}

gboolean
cs_v4_write_meta (const CsDraft *draft,
                  const CsDatabasePlan *plan,
                  GHashTable *copies,
                  const char *folder,
                  GError **error)
{
  CsV4Output out;

  cs_v4_output_open_rest (&out, folder, CS_V4_META, cs_v4_get_header_size (CS_V4_META));
  put_general (&out, plan);
  put_id_names (&out, plan->id_names);
  put_metrics (&out, draft);
  cs_v4_put_tree (&out, draft, plan->identities != NULL ? CS_V4_MAKER_MARK : CS_V4_ANALYZER_MARK,
                  copies);
  return cs_v4_output_finish (&out, CS_V4_META, error);
}
