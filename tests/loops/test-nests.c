/* Compiles programs, and compares the chains of all their instructions with their source. */

#include "tools.h"

#define ARM "aarch64-linux-gnu"
#define LOOP_LABEL "loop "

/* The programs call functions that nothing defines. */
#define LINKING "-nostdlib -Wl,--unresolved-symbols=ignore-all,-e,0"
#define SHARED " -shared -fPIC"

typedef struct
{
  const char *source;
  const char *gcc;
  const char *clang;
  const char *expected;
} Program;

typedef struct
{
  const Program *program;
  char *command;
} Build;

/* For each loop its path, and for each named statement the path of the deepest loop around it. */
static const Program programs[] = {
  { "nests.c", "gcc", "clang-14",
    "multiply > i\n"
    "multiply > i > k\n"
    "multiply > i > k > j\n"
    "product: multiply > i > k > j\n"
    "siblings > first\n"
    "between: no loop\n"
    "siblings > second\n"
    "choose > kinds\n"
    "first case: choose > kinds\n"
    "shared case: choose > kinds\n"
    "choose > kinds > in case\n"
    "last case: choose > kinds\n"
    "switches: no loop\n"
    "choose_masked > masks\n"
    "masked case: choose_masked > masks\n"
    "inverse: add_rows > rows > add_inverses > columns\n"
    "add_rows > rows > add_inverses > columns\n"
    "add_rows > rows\n"
    "find > outer\n"
    "find > outer > inner\n"
    "found: no loop\n"
    "next row: find > outer\n"
    "recover > tries\n"
    "cold: recover > tries\n"
    "recover > tries > repairs\n"
    "check > checks\n"
    "abort: no loop\n"
    "fail: no loop\n"
    "die: no loop\n"
    "survived: no loop\n"
    "repeat > while\n"
    "repeat > do\n"
    "dispatch > handlers\n"
    "share > shared\n"
    "share_rows > shared rows\n"
    "share_rows > shared rows > own columns\n"
    "choose_guarded > guards\n"
    "guarded case: choose_guarded > guards\n"
    "converge > errors\n"
    "after err: converge > errors\n"
    "after errx: converge > errors\n"
    "give_up_slowly > attempts\n"
    "long end: no loop\n"
    "end by case: no loop\n"
    "report > reports\n"
    "after verrx: report > reports\n" },
  { "nests.cc", "g++", "clang++-14",
    "scale > for_all > all\n"
    "add_cells > rows\n"
    "add_cells > rows > cells\n"
    "sum: add_cells > rows > cells\n"
    "scale > for_all > all > operator > columns\n"
    "interpret > codes\n"
    "first case: interpret > codes\n"
    "return: no loop\n"
    "cold: interpret > codes\n"
    "throw: no loop\n"
    "last case: interpret > codes\n"
    "survive > tries\n"
    "try: survive > tries\n"
    "validate > limits\n"
    "give up: no loop\n"
    "give up again: no loop\n"
    "measure > laps\n"
    "after exit: measure > laps\n" },
  { "nests.f90", "gfortran", NULL,
    "smooth > k\n"
    "smooth > k > j\n"
    "smooth > k > j > i\n"
    "stencil: smooth > k > j > i\n"
    "relax > steps\n"
    "relax > steps > array\n"
    "after exit: relax > steps\n"
    "relax > steps > norm > squares\n"
    "choose > kinds\n"
    "first case: choose > kinds\n"
    "stop: no loop\n"
    "last case: choose > kinds\n"
    "share > shared\n"
    "share > shared > own\n"
    "share_one > single\n"
    "strided > columns\n"
    "strided > columns > rows\n" },
};

static const Program jumps = { "jumps.c", .expected = "unbounded case: no loop\n"
                                                      "label: no loop\n"
                                                      "threaded label: no loop\n" };

static const Program regions = { "regions.c", .expected = "iterate > do\n"
                                                          "iterate > do > cells\n" };

static const Program clang_regions = { "regions.c", .expected = "iterate > while > cells\n"
                                                                "iterate > while\n" };

typedef struct
{
  char *label;
  GPtrArray *loops; /* the different paths of those on this line */
  char *deepest;    /* of the paths around its code */
} Line;

typedef struct
{
  const char *file;
  GArray *lines;
} Source;

static void
clear_line (gpointer data)
{
  Line *line = data;

  g_free (line->label);
  g_ptr_array_unref (line->loops);
  g_free (line->deepest);
}

static GArray *
read_lines (const char *path)
{
  g_autoptr (GRegex) comment = g_regex_new ("\\S +(?:/\\*|!) ([\\w ]*\\w)( \\*/)?$", 0, 0, NULL);
  GArray *lines = g_array_new (FALSE, FALSE, sizeof (Line));
  g_autofree char *text = NULL;
  g_auto (GStrv) texts = NULL;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  texts = g_strsplit (text, "\n", -1);
  g_array_set_clear_func (lines, clear_line);
  for (guint i = 0; texts[i] != NULL; i++)
    {
      g_autoptr (GMatchInfo) match = NULL;
      Line line = { NULL, g_ptr_array_new_with_free_func (g_free) };

      if (g_regex_match (comment, texts[i], 0, &match))
        line.label = g_match_info_fetch (match, 1);
      g_array_append_val (lines, line);
    }
  return lines;
}

static gboolean
names_loop (const Line *line)
{
  return line->label != NULL && g_str_has_prefix (line->label, LOOP_LABEL);
}

/* Compilers differ in what they write around a function's own name. */
static void
append_name (GString *path, const char *name)
{
  g_autofree char *start = g_strchomp (g_strndup (name, strcspn (name, "<(")));
  const char *own = start + strlen (start);

  while (own > start && own[-1] != ' ' && own[-1] != ':')
    own--;
  g_string_append_printf (path, "%s%s", path->len > 0 ? " > " : "", own);
}

static void
note_chain (const CsDraftStep *steps, guint n_steps, gpointer data)
{
  const Source *source = data;
  g_autoptr (GString) path = g_string_new (NULL);
  gsize loop_end = 0;

  for (const CsDraftStep *step = steps; step < steps + n_steps; step++)
    {
      Line *line = step->line > 0 && g_str_has_suffix (step->file, source->file)
                     ? &g_array_index (source->lines, Line, step->line - 1)
                     : NULL;

      if (cs_kind_is_frame (step->kind))
        append_name (path, step->name);
      else if (step->kind == CS_KIND_LOOP)
        {
          g_assert_nonnull (line);
          if (names_loop (line))
            g_string_append_printf (path, " > %s", line->label + strlen (LOOP_LABEL));
          else
            g_string_append_printf (path, " > line %u", step->line);
          loop_end = path->len;
          if (!g_ptr_array_find_with_equal_func (line->loops, path->str, g_str_equal, NULL))
            g_ptr_array_add (line->loops, g_strdup (path->str));
        }
      else if (line != NULL && (line->deepest == NULL || strlen (line->deepest) < loop_end))
        {
          g_free (line->deepest);
          line->deepest = g_strndup (path->str, loop_end);
        }
    }
}

static char *
describe (const char *binary, const char *source_path)
{
  g_autoptr (GArray) lines = read_lines (source_path);
  GString *text = g_string_new (NULL);

  visit_chains (binary, 1, note_chain, &(Source){ cs_path_get_base (source_path), lines });
  for (guint i = 0; i < lines->len; i++)
    {
      const Line *line = &g_array_index (lines, Line, i);

      for (guint j = 0; j < line->loops->len; j++)
        g_string_append_printf (text, "%s\n", (const char *) line->loops->pdata[j]);
      if (line->label != NULL && !names_loop (line) && line->deepest != NULL)
        g_string_append_printf (text, "%s: %s\n", line->label,
                                *line->deepest != '\0' ? line->deepest : "no loop");
    }
  return g_string_free (text, FALSE);
}

static void
check_build (gconstpointer data)
{
  const Build *build = data;
  g_autofree char *folder = cs_test_new_folder ();
  g_autofree char *binary = g_build_filename (folder, "app", NULL);
  const char *source =
    g_test_get_filename (G_TEST_DIST, "loops", "sources", build->program->source, NULL);
  g_autofree char *quoted = g_shell_quote (source);
  g_autofree char *command =
    g_strdup_printf ("%s -g -fopenmp " LINKING " %s -o app", build->command, quoted);
  g_autofree char *output = run_tool (folder, command);

  if (output != NULL)
    cs_assert_text (describe (binary, source), build->program->expected);
}

static void
free_build (gpointer data)
{
  g_free (((Build *) data)->command);
  g_free (data);
}

static void
add_build (const Program *program, const char *prefix, const char *compiler, const char *flags)
{
  const Build build = { program, g_strconcat (prefix, compiler, " ", flags, NULL) };
  g_autofree char *path =
    g_strdelimit (g_strconcat ("/nests/", program->source, "/", build.command, NULL), " ", '_');

  g_test_add_data_func_full (path, g_memdup2 (&build, sizeof build), check_build, free_build);
}

static void
note_heat_loop (const CsDraftStep *steps, guint n_steps, gpointer paths)
{
  g_autoptr (GString) path = g_string_new (NULL);

  for (const CsDraftStep *step = steps; step < steps + n_steps; step++)
    if (cs_kind_is_frame (step->kind))
      append_name (path, step->name);
    else if (step->kind == CS_KIND_LOOP)
      {
        g_string_append_printf (path, " > %u", step->line);
        g_hash_table_add (paths, g_strdup (path->str));
      }
}

/* The loop over the three torches, on line 24, is unrolled. */
static void
test_heat (void)
{
  static const char *const expected[] = {
    "refine_cell > 42", "row_cost > 66",     "apply_torches > 74", "apply_torches > 74 > 76",
    "diffuse > 92",     "diffuse > 92 > 93", "solve > 103",        "solve > 103 > 105",
  };
  g_autoptr (GHashTable) paths = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree char *folder = cs_test_new_folder ();
  g_autofree char *binary = g_build_filename (folder, "app", NULL);
  g_autofree char *output = run_tool (
    folder,
    "gcc -std=c11 -g -O2 -fopenmp " LINKING SHARED
    " -fno-semantic-interposition \"$G_TEST_SRCDIR/../data/examples/heat/solver.c\" -o app");

  if (output == NULL)
    return;

  visit_chains (binary, 1, note_heat_loop, paths);
  for (guint i = 0; i < G_N_ELEMENTS (expected); i++)
    g_assert_cmpstr (g_hash_table_lookup (paths, expected[i]), ==, expected[i]);
  g_assert_cmpuint (g_hash_table_size (paths), ==, G_N_ELEMENTS (expected));
}

int
main (int argc, char **argv)
{
  static const char *const native[] = {
    "-O2" SHARED,
    "-O3" SHARED,
    "-O2 -gdwarf-4 -fno-pie -no-pie",
#ifdef __x86_64__
    "-O3 -march=skylake-avx512 -mprefer-vector-width=512 -ffast-math -fcf-protection" SHARED,
#endif
  };
  static const char *const arm[] = {
    "-O2" SHARED,
    "-O3" SHARED,
    "-O3 -march=armv8.3-a+sve -mbranch-protection=standard" SHARED,
  };

  cs_test_init (&argc, &argv);
  for (const Program *program = programs; program < programs + G_N_ELEMENTS (programs); program++)
    {
      for (guint i = 0; i < G_N_ELEMENTS (native); i++)
        {
          add_build (program, "", program->gcc, native[i]);
          if (program->clang != NULL)
            add_build (program, "", program->clang, native[i]);
        }
      for (guint i = 0; i < G_N_ELEMENTS (arm); i++)
        {
          g_autofree char *flags = g_strconcat ("--target=" ARM " ", arm[i], NULL);

          add_build (program, ARM "-", program->gcc, arm[i]);
          if (program->clang != NULL)
            add_build (program, "", program->clang, flags);
        }
    }
  add_build (&jumps, "", "gcc", "-O2" SHARED);
  add_build (&jumps, "", "clang-14", "-O2 -fuse-ld=lld" SHARED);
#ifdef __x86_64__
  add_build (&jumps, "", "gcc", "-O2 -mcmodel=large -fno-pie -no-pie");
#endif
  add_build (&regions, "", "gcc", "-O0" SHARED);
  add_build (&clang_regions, "", "clang-14", "-O0" SHARED);
  g_test_add_func ("/nests/heat", test_heat);
  return g_test_run ();
}
