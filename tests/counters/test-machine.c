#include <unistd.h>

#include "measure/counters/cs-machine.h"
#include "support/cs-test-cli.h"
#include "support/cs-test-files.h"
#include "support/cs-test.h"

static char *
read_section (const char *name)
{
  g_autofree char *arguments = g_strconcat ("machine --section ", name, NULL);

  return cs_test_read_cli_columns (NULL, arguments, "section;item;property;value");
}

static void
test_agrees_with_system (void)
{
  g_autofree char *cpu = read_section ("cpu");
  g_autofree char *memory = read_section ("memory");
  g_autofree char *executable = read_section ("executable");
  g_autofree char *libraries = read_section ("libraries");
  g_autofree char *components = read_section ("components");
  g_autofree char *host = g_strdup_printf ("cpu||host|%s\n", g_get_host_name ());
  g_autofree char *page = g_strdup_printf ("memory||page size|%ld\n", sysconf (_SC_PAGESIZE));

  cs_assert_contains (cpu, host);
  g_assert_true (g_regex_match_simple ("\\|hardware threads\\|[1-9]", cpu, 0, 0));
  g_assert_null (strstr (cpu, "memory|"));
  cs_assert_contains (memory, page);
  cs_assert_contains (executable, "/callscope-cli|text|0x");
  cs_assert_contains (libraries, "/libpapi.so");
  cs_assert_contains (components, "components|perf_event|enabled|");
}

/* PAPI's own tool prints kilobytes, but its structures hold bytes. */
static void
test_units_of_caches (void)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (CsMachine) machine = cs_machine_new (&error);

  g_assert_no_error (error);
  if (machine->caches->len == 0)
    g_test_skip ("PAPI knows no caches of this processor");
  for (guint i = 0; i < machine->caches->len; i++)
    {
      const CsCache *cache = &g_array_index (machine->caches, CsCache, i);

      if (cache->is_tlb)
        g_assert_cmpfloat (cache->entry_size, <=, 1 << 30);
      else if (cache->level == 1 && cache->instance_size > 0)
        g_assert_cmpfloat (cache->size, ==, cache->instance_size);
    }
}

static void
test_kernel_figures (void)
{
  const CsCache given[] = {
    { .level = 3, .kind = CS_CACHE_UNIFIED },
    { .level = 3, .kind = CS_CACHE_DATA },
    { .level = 3, .kind = CS_CACHE_UNIFIED, .is_tlb = TRUE },
  };
  g_autoptr (GArray) caches = g_array_new (FALSE, FALSE, sizeof (CsCache));
  g_autofree char *folder = cs_test_new_folder ();

  cs_test_write (folder, "index0/level", "3\n");
  cs_test_write (folder, "index0/type", "Unified\n");
  cs_test_write (folder, "index0/size", "32768K\n");
  cs_test_write (folder, "index0/shared_cpu_map", "000000ff,00000301\n");
  cs_caches_complete (g_array_append_vals (caches, given, G_N_ELEMENTS (given)), folder);

  g_assert_cmpfloat (g_array_index (caches, CsCache, 0).instance_size, ==, 32 << 20);
  g_assert_cmpint (g_array_index (caches, CsCache, 0).n_sharing_threads, ==, 11);
  g_assert_cmpfloat (g_array_index (caches, CsCache, 1).instance_size, ==, 0);
  g_assert_cmpfloat (g_array_index (caches, CsCache, 2).instance_size, ==, 0);
}

static void
test_unknown_processor (void)
{
  g_autofree char *cpu = NULL;
  g_autofree char *components = NULL;

  g_setenv ("LIBPFM_FORCE_PMU", "perf", TRUE);
  cpu = read_section ("cpu");
  components = read_section ("components");
  g_unsetenv ("LIBPFM_FORCE_PMU");

  cs_assert_contains (cpu, "|presets defined|no\ncpu||why no presets|PAPI");
  g_assert_true (
    g_regex_match_simple ("perf_event\\|enabled\\|(yes|no\n.*\\|reason\\|\\w)", components, 0, 0));
}

static void
test_advice (void)
{
  char reason[] = "it is so";
  const struct
  {
    CsObstacles obstacles;
    const char *title;
    const char *advice;
  } cases[] = {
    { { reason, reason, reason }, "No events", "it is so. Times and peak memory can still" },
    { { .hardware = reason }, "Only software", "it is so. Times, peak memory and events" },
    { { .presets = reason }, "presets cannot", "still work. This PAPI has no presets" },
    { { NULL }, "Hardware and software", "callscope-cli stat" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *advice = cs_obstacles_dup_advice (&cases[i].obstacles);

      cs_assert_contains (cs_obstacles_get_title (&cases[i].obstacles), cases[i].title);
      cs_assert_contains (advice, cases[i].advice);
    }
}

static void
test_text (void)
{
  g_autofree char *text = cs_test_read_cli (NULL, "machine");

  cs_assert_contains (text, " be counted\n");
  for (CsSection section = 0; section < CS_N_SECTIONS; section++)
    cs_assert_contains (text, cs_section_get_title (section));

  cs_test_assert_cli_fails (NULL, "machine --section gpu", 2, "components");
  cs_test_assert_cli_fails (NULL, "machine caches", 2, "--section");
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/machine/agrees-with-system", test_agrees_with_system);
  g_test_add_func ("/machine/units-of-caches", test_units_of_caches);
  g_test_add_func ("/machine/kernel-figures", test_kernel_figures);
  g_test_add_func ("/machine/unknown-processor", test_unknown_processor);
  g_test_add_func ("/machine/advice", test_advice);
  g_test_add_func ("/machine/text", test_text);
  return g_test_run ();
}
