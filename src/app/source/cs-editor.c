#include "app/source/cs-editor.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/cs-error.h"
#include "model/cs-scope.h"

/* Editors with a window of their own, and how each is told the line. */
static const struct
{
  const char *program;
  const char *arguments;
} editors[] = {
  { "code", "--goto %f:%l" },     { "codium", "--goto %f:%l" }, { "subl", "%f:%l" },
  { "kate", "--line %l %f" },     { "kwrite", "--line %l %f" }, { "geany", "+%l %f" },
  { "gedit", "+%l %f" },          { "pluma", "+%l %f" },        { "xed", "+%l %f" },
  { "mousepad", "--line %l %f" }, { "gvim", "+%l %f" },         { "emacs", "+%l %f" },
  { "gnome-text-editor", "%f" },
};

/* The desktop's editor for plain text if it is one of those, or else the first that is installed.
 */
static char *
dup_default_command (void)
{
  g_autoptr (GAppInfo) app = g_app_info_get_default_for_type ("text/plain", FALSE);
  const char *preferred = app != NULL ? g_app_info_get_executable (app) : NULL;
  int chosen = -1;

  for (int i = 0; i < (int) G_N_ELEMENTS (editors); i++)
    if (chosen < 0
        || (preferred != NULL && g_str_equal (cs_path_get_base (preferred), editors[i].program)))
      {
        g_autofree char *path = g_find_program_in_path (editors[i].program);

        chosen = path != NULL ? i : chosen;
      }
  return chosen >= 0 ? g_strjoin (" ", editors[chosen].program, editors[chosen].arguments, NULL)
                     : NULL;
}

/* In one pass, since the path may itself hold a "%l". */
static char *
fill_in (const char *word, const char *path, guint32 line)
{
  GString *filled = g_string_new (NULL);

  for (const char *at = word; *at != '\0'; at++)
    if (at[0] != '%' || (at[1] != 'f' && at[1] != 'l'))
      g_string_append_c (filled, *at);
    else if (*++at == 'f')
      g_string_append (filled, path);
    else
      g_string_append_printf (filled, "%u", line);
  return g_string_free (filled, FALSE);
}

/* A word such as "vim +%l %f" is a command line itself, which a terminal or sh -c will split. */
static gboolean
could_run_path (const char *word, const char *path)
{
  if (strstr (word, "%f") == NULL || strpbrk (word, " \t\n") == NULL)
    return FALSE;

  for (const char *at = path; *at != '\0'; at++)
    if (!g_ascii_isalnum (*at) && (guchar) *at < 0x80 && strchr ("/._-+,:=@", *at) == NULL)
      return TRUE;
  return FALSE;
}

gboolean
cs_editor_open (const char *command, const char *path, guint32 line, GError **error)
{
  g_autofree char *chosen = *command != '\0' ? g_strdup (command) : dup_default_command ();
  g_autoptr (GPtrArray) arguments = g_ptr_array_new_null_terminated (0, g_free, TRUE);
  g_autoptr (GSubprocess) process = NULL;
  g_auto (GStrv) words = NULL;

  /* Any other could be read as an option. */
  g_return_val_if_fail (g_path_is_absolute (path), FALSE);

  if (chosen == NULL)
    return cs_fail (error, CS_ERROR_MISSING, _ ("no editor was found"));
  if (!g_shell_parse_argv (chosen, NULL, &words, error))
    return FALSE;

  /* The file is never the program. */
  g_ptr_array_add (arguments, g_strdup (words[0]));
  for (guint i = 1; words[i] != NULL; i++)
    {
      if (could_run_path (words[i], path))
        return cs_fail (error, CS_ERROR_USAGE,
                        _ ("in “%s”, the file’s name could be read as commands"), words[i]);
      g_ptr_array_add (arguments, fill_in (words[i], path, line));
    }
  if (strstr (chosen, "%f") == NULL)
    g_ptr_array_add (arguments, g_strdup (path));

  process =
    g_subprocess_newv ((const char *const *) arguments->pdata, G_SUBPROCESS_FLAGS_NONE, error);
  return process != NULL;
}
