#include "remote/cs-ssh-config.h"

#include <glob.h>
#include <string.h>

/* Files may include each other. */
#define MOST_FILES 256

static void
add_new (GPtrArray *texts, const char *text)
{
  if (!g_ptr_array_find_with_equal_func (texts, text, g_str_equal, NULL))
    g_ptr_array_add (texts, g_strdup (text));
}

static void
add_matches (GPtrArray *files, const char *folder, const char *name)
{
  g_autofree char *pattern =
    *name == '/' || *name == '~' ? g_strdup (name) : g_build_filename (folder, name, NULL);
  glob_t matches;

  if (glob (pattern, GLOB_TILDE, NULL, &matches) != 0)
    return;

  for (gsize i = 0; i < matches.gl_pathc && files->len < MOST_FILES; i++)
    add_new (files, matches.gl_pathv[i]);
  globfree (&matches);
}

static void
read_line (char *line, const char *folder, GPtrArray *files, GPtrArray *hosts)
{
  g_auto (GStrv) words = NULL;

  if (!g_shell_parse_argv (g_strdelimit (line, "=\r", ' '), NULL, &words, NULL))
    return;

  for (guint i = 1; words[i] != NULL; i++)
    if (g_ascii_strcasecmp (words[0], "Include") == 0)
      add_matches (files, folder, words[i]);
    else if (g_ascii_strcasecmp (words[0], "Host") == 0 && strpbrk (words[i], "*?!") == NULL
             && g_str_is_ascii (words[i]))
      add_new (hosts, words[i]);
}

GStrv
cs_ssh_config_list_hosts (const char *folder)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_free);
  GPtrArray *hosts = g_ptr_array_new ();

  g_ptr_array_add (files, g_build_filename (folder, "config", NULL));
  for (guint i = 0; i < files->len; i++)
    {
      g_autofree char *text = NULL;
      g_auto (GStrv) lines = g_file_get_contents (files->pdata[i], &text, NULL, NULL)
                               ? g_strsplit (text, "\n", -1)
                               : NULL;

      for (guint j = 0; lines != NULL && lines[j] != NULL; j++)
        read_line (lines[j], folder, files, hosts);
    }
  g_ptr_array_add (hosts, NULL);
  return (GStrv) g_ptr_array_free (hosts, FALSE);
}
