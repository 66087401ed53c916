#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "report/cs-replace-file.h"
#include "support/cs-sketch-v4.h"
#include "support/cs-test-cli.h"
#include "support/cs-test-files.h"
#include "support/cs-test.h"

static char *
dup_contents (const char *folder, const char *name)
{
  g_autoptr (GBytes) bytes = cs_test_read (folder, name);

  return g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
}

static char *
make_link (const char *folder, const char *name, const char *target)
{
  char *path = g_build_filename (folder, name, NULL);

  g_assert_no_errno (symlink (target, path));
  return path;
}

static gboolean
write_new (const char *path, GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static ("new", 3);

  return cs_replace_file_with_bytes (path, bytes, error);
}

static void
test_links (void)
{
  g_autofree char *folder = cs_test_new_folder ();
  g_autofree char *near = make_link (folder, "near", "sub/old");
  g_autofree char *far = make_link (folder, "far", near);
  g_autofree char *dangling = make_link (folder, "dangling", "sub/absent");
  g_autofree char *loop = make_link (folder, "loop", "loop");
  g_autoptr (GError) error = NULL;

  cs_test_write (folder, "sub/old", "old");
  g_assert_true (write_new (far, NULL));
  cs_assert_text (dup_contents (folder, "sub/old"), "new");
  g_assert_true (write_new (dangling, NULL));
  cs_assert_text (dup_contents (folder, "sub/absent"), "new");
  g_assert_false (write_new (loop, &error));
  cs_assert_contains (error->message, loop);

  cs_assert_text (g_file_read_link (near, NULL), "sub/old");
  cs_assert_text (g_file_read_link (far, NULL), near);
  cs_assert_text (g_file_read_link (loop, NULL), "loop");
}

static void
test_link_to_pipe (void)
{
  g_autofree char *folder = cs_test_new_folder ();
  g_autofree char *link = make_link (folder, "link", "pipe");
  char text[8] = { 0 };
  int reader;

  cs_test_make_pipe (folder, "pipe");
  g_assert_no_errno (reader = open (link, O_RDONLY | O_NONBLOCK | O_CLOEXEC));
  g_assert_true (write_new (link, NULL));
  g_assert_cmpint (read (reader, text, sizeof text - 1), ==, 3);
  g_assert_cmpstr (text, ==, "new");
  close (reader);
}

static void
test_read_only (void)
{
  g_autofree char *profile = cs_test_find_profile ("heat-16x4");
  g_autofree char *folder = cs_test_new_folder ();
  g_autofree char *link = make_link (folder, "link.svg", "kept.svg");
  g_autofree char *direct = g_strdup_printf ("flame -o '%s/kept.svg'", folder);
  g_autofree char *linked = g_strdup_printf ("flame -o '%s'", link);

  cs_test_write (folder, "kept.svg", "old");
  g_assert_no_errno (chmod (link, 0444));
  cs_test_assert_cli_fails (profile, direct, 1, "kept.svg: the file is read-only");
  cs_test_assert_cli_fails (profile, linked, 1, "link.svg: the file is read-only");
  cs_assert_text (dup_contents (folder, "kept.svg"), "old");
}

static void
test_control_characters (void)
{
  /* As stored, in text and in JSON. */
  static const char *const characters[][3] = {
    { "\u202e", "\\u202e", "\\u202e" },
    { "\u2067", "\\u2067", "\\u2067" },
    { "\u200f", "\\u200f", "\\u200f" },
    { "\u061c", "\\u061c", "\\u061c" },
    { "\u200b", "\\u200b", "\\u200b" },
    { "\u2028", "\\u2028", "\\u2028" },
    { "\U000e0041", "\\U000e0041", "\\udb40\\udc41" },
  };
  static const char *const commands[] = {
    "tree", "tree --spread", "hotspots", "metrics", "threads --function 'f*'", "overview",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (characters); i++)
    {
      const char *raw = characters[i][0];
      g_autofree char *sketch = g_strdup_printf ("metric m%sn\nthread rank=0\nthread rank=1\n"
                                                 "1 entry main\n  2 function f%sg = 1 9\n",
                                                 raw, raw);
      g_autofree char *profile = cs_sketch_write (sketch, CS_SKETCH_NO_YAML);
      g_autofree char *json = cs_test_read_cli (profile, "tree --format json");

      g_assert_null (strstr (json, raw));
      cs_assert_contains (json, characters[i][2]);
      for (gsize j = 0; j < G_N_ELEMENTS (commands); j++)
        {
          g_autofree char *text = cs_test_read_cli (profile, commands[j]);

          g_assert_null (strstr (text, raw));
          cs_assert_contains (text, characters[i][1]);
        }
    }
}

int
main (int argc, char **argv)
{
  cs_test_init (&argc, &argv);
  g_test_add_func ("/damage/output/links", test_links);
  g_test_add_func ("/damage/output/link-to-pipe", test_link_to_pipe);
  g_test_add_func ("/damage/output/read-only", test_read_only);
  g_test_add_func ("/damage/output/control-characters", test_control_characters);
  return g_test_run ();
}
