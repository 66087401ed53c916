#include "support/cs-sketch.h"

#define N_METRICS 2
#define N_FUNCTIONS 4
#define MAX_CONTEXTS 80

/* A prime above MAX_CONTEXTS. Multiplying modulo it gives distinct ids in no tree order. */
#define ID_LIMIT 211

static CsKind
choose_kind (GRand *rand, CsKind parent)
{
  static const CsKind in_line[] = { CS_KIND_FUNCTION, CS_KIND_FUNCTION, CS_KIND_INLINED,
                                    CS_KIND_INSTRUCTION };
  static const CsKind in_loop[] = { CS_KIND_LINE, CS_KIND_LINE, CS_KIND_LOOP, CS_KIND_LOOP };
  static const CsKind in_frame[] = { CS_KIND_LINE, CS_KIND_LINE, CS_KIND_LOOP, CS_KIND_FUNCTION };
  const int choice = g_rand_int_range (rand, 0, G_N_ELEMENTS (in_line));

  if (parent == CS_KIND_ROOT)
    return CS_KIND_ENTRY;
  if (parent == CS_KIND_ENTRY || parent == CS_KIND_INSTRUCTION)
    return CS_KIND_FUNCTION;
  if (parent == CS_KIND_LINE)
    return in_line[choice];
  return parent == CS_KIND_LOOP ? in_loop[choice] : in_frame[choice];
}

static void
append_name_and_place (GString *text, GRand *rand, CsKind kind)
{
  const int n = g_rand_int_range (rand, 0, N_FUNCTIONS);

  if (kind == CS_KIND_ENTRY)
    g_string_append (text, n == 0 ? " main" : " thread");
  else if (kind == CS_KIND_INSTRUCTION)
    g_string_append_printf (text, " 0x%d0 in=/lib/libx.so", n + 1);
  else if (cs_kind_is_statement (kind))
    g_string_append_printf (text, " file%d.c:%d", n % 2, 100 + n);
  else
    g_string_append_printf (text, " f%d file%d.c:%d", n, n % 2, 10 * n + 1);
}

static void
append_costs (GString *text, GRand *rand, int n_threads)
{
  for (int metric = 0; metric < N_METRICS; metric++)
    {
      g_string_append (text, metric == 0 ? " =" : " /");
      for (int thread = 0; thread < n_threads; thread++)
        g_string_append_printf (text, " %d",
                                g_rand_boolean (rand) ? g_rand_int_range (rand, 1, 100) : 0);
    }
}

char *
cs_sketch_generate (guint32 seed)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  GString *text = g_string_new ("metric CPUTIME (sec)\nmetric cycles\n");
  const int n_threads = g_rand_int_range (rand, 1, 7);
  const int n_contexts = g_rand_int_range (rand, MAX_CONTEXTS / 4, MAX_CONTEXTS);
  CsKind parent_at_depth[MAX_CONTEXTS + 1] = { CS_KIND_ROOT };
  int depth = 0;

  for (int i = 0; i < n_threads; i++)
    g_string_append_printf (text, "thread node=%d rank=%d thread=%d\n", i / 4, i / 2, i % 2 * 3);

  for (int i = 1; i <= n_contexts; i++)
    {
      const CsKind kind = choose_kind (rand, parent_at_depth[depth]);

      g_string_append_printf (text, "%*s%d %s", 2 * depth, "", i * 37 % ID_LIMIT,
                              cs_kind_to_string (kind));
      append_name_and_place (text, rand, kind);
      if (kind != CS_KIND_ENTRY && kind != CS_KIND_LOOP && g_rand_boolean (rand))
        append_costs (text, rand, n_threads);
      g_string_append_c (text, '\n');

      parent_at_depth[++depth] = kind;
      while (depth > 0 && g_rand_int_range (rand, 0, 100) < 45)
        depth--;
    }
  return g_string_free (text, FALSE);
}
