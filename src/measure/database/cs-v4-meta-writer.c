#include "measure/database/cs-v4-output.h"
#include "measure/database/cs-v4-tree-writer.h"
#include "measure/database/cs-v4-writers.h"

#define N_SECTIONS 8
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
put_general (CsV4Output *out, const CsDatabaseInfo *info)
{
  const guint64 start = cs_v4_output_begin_section (out);

  CS_V4_PUT (out, "QQ", 0, 0);
  cs_v4_output_patch (out, start, cs_v4_output_put_string (out, info->title));
  cs_v4_output_patch (out, start + POINTER_SIZE, cs_v4_output_put_string (out, info->description));
  cs_v4_output_end_section (out, CS_V4_META_GENERAL);
}

static void
put_id_names (CsV4Output *out)
{
  static const char *const names[] = {
    "SUMMARY", [CS_ID_NODE] = "NODE", [CS_ID_RANK] = "RANK", [CS_ID_THREAD] = "THREAD"
  };
  const guint64 start = cs_v4_output_begin_section (out);
  guint64 pointers[G_N_ELEMENTS (names)];

  CS_V4_PUT (out, "QB", 0, G_N_ELEMENTS (names));
  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    pointers[i] = cs_v4_output_put_string (out, names[i]);

  cs_v4_output_patch (out, start, cs_v4_output_align (out, POINTER_SIZE, 0));
  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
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
put_metrics (CsV4Output *out, const CsDatabaseInfo *info)
{
  const guint64 start = cs_v4_output_begin_section (out);
  g_autofree guint64 (*parts)[3] = g_malloc_n (info->n_metrics, sizeof *parts);
  guint64 table;

  CS_V4_PUT (out, "QIBBB.QHB.....", 0, info->n_metrics, METRIC_SIZE, INSTANCE_SIZE, SUMMARY_SIZE, 0,
             CS_N_SCOPES, SCOPE_SIZE);
  table = put_scopes (out);
  cs_v4_output_patch (out, start + 0x10, table);
  for (guint i = 0; i < info->n_metrics; i++)
    put_metric_parts (out, i, info->metrics[i].name, table, parts[i]);

  cs_v4_output_patch (out, start, out->at);
  for (guint i = 0; i < info->n_metrics; i++)
    CS_V4_PUT (out, "QQQHH....", parts[i][0], parts[i][1], parts[i][2], CS_N_SCOPES, CS_N_SCOPES);
  cs_v4_output_end_section (out, CS_V4_META_METRICS);
}

gboolean
cs_v4_write_meta (const CsDraft *draft,
                  const CsDatabaseInfo *info,
                  GHashTable *copies,
                  const char *folder,
                  GError **error)
{
  CsV4Output out;

  cs_v4_output_open (&out, folder, CS_V4_META, N_SECTIONS);
  put_general (&out, info);
  put_id_names (&out);
  put_metrics (&out, info);
  cs_v4_put_tree (&out, draft, copies);
  return cs_v4_output_close (&out, error);
}
