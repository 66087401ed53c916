#include "analysis/formulas/cs-saved-formulas.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <sys/file.h>

#include "model/cs-error.h"
#include "model/cs-formula-parser.h"

#define FORMAT_VERSION 1
#define HEADER_GROUP "Callscope Formulas"

char *
cs_saved_formulas_dup_path (void)
{
  return g_build_filename (g_get_user_data_dir (), "callscope", "formulas.ini", NULL);
}

static gboolean
read_formula (GKeyFile *file, const char *group, GPtrArray *derivations, GError **error)
{
  g_autofree char *name = g_key_file_get_string (file, group, "Name", NULL);
  g_autofree char *formula = g_key_file_get_string (file, group, "Formula", NULL);
  g_autofree char *word = g_key_file_get_string (file, group, "Display", NULL);
  CsDerivation derivation = { name, formula };

  if (name != NULL && formula != NULL && cs_display_parse (word, &derivation.display))
    {
      cs_derivations_add (derivations, &derivation);
      return TRUE;
    }
  return cs_fail (error, CS_ERROR_DAMAGED, _ ("“%s” needs a Name, a Formula and a known Display"),
                  group);
}

static GPtrArray *
fail_as_damaged (const char *path, const GError *cause, GError **error)
{
  cs_fail_in_file (error, CS_ERROR_DAMAGED, path,
                   _ ("The saved formulas cannot be read (%s). Repair or remove the file."),
                   cause->message);
  return NULL;
}

/* Fills @file, and returns the formulas in it. */
static GPtrArray *
load (GKeyFile *file, const char *path, GError **error)
{
  g_autoptr (GPtrArray) derivations = cs_derivations_new ();
  g_autoptr (GError) cause = NULL;
  g_auto (GStrv) groups = NULL;
  int version = 0;

  if (g_key_file_load_from_file (file, path,
                                 G_KEY_FILE_KEEP_COMMENTS | G_KEY_FILE_KEEP_TRANSLATIONS, &cause))
    version = g_key_file_get_integer (file, HEADER_GROUP, "Version", &cause);
  if (g_error_matches (cause, G_FILE_ERROR, G_FILE_ERROR_NOENT))
    return g_steal_pointer (&derivations);
  if (cause != NULL)
    return fail_as_damaged (path, cause, error);

  if (version > FORMAT_VERSION)
    {
      cs_fail_in_file (error, CS_ERROR_UNSUPPORTED, path,
                       _ ("The formulas were saved by a newer Callscope. Use that version, or move "
                          "the file away."));
      return NULL;
    }

  groups = g_key_file_get_groups (file, NULL);
  for (guint i = 0; groups[i] != NULL; i++)
    if (!g_str_equal (groups[i], HEADER_GROUP)
        && !read_formula (file, groups[i], derivations, &cause))
      return fail_as_damaged (path, cause, error);
  return g_steal_pointer (&derivations);
}

GPtrArray *
cs_saved_formulas_load (const char *path, GError **error)
{
  g_autoptr (GKeyFile) file = g_key_file_new ();

  return load (file, path, error);
}

static char *
dup_unused_group (GKeyFile *file)
{
  for (guint number = 1;; number++)
    {
      g_autofree char *group = g_strdup_printf ("Formula %u", number);

      if (!g_key_file_has_group (file, group))
        return g_steal_pointer (&group);
    }
}

/* Edits the file as it was read, so that comments and unknown keys stay. */
static gboolean
rewrite (const char *path, const char *name, const CsDerivation *replacement, GError **error)
{
  g_autoptr (GKeyFile) file = g_key_file_new ();
  g_autoptr (GPtrArray) derivations = load (file, path, error);
  g_auto (GStrv) groups = g_key_file_get_groups (file, NULL);
  g_autofree char *group = NULL;

  if (derivations == NULL)
    return FALSE;

  for (guint i = 0; groups[i] != NULL; i++)
    {
      g_autofree char *other = g_key_file_get_string (file, groups[i], "Name", NULL);

      if (g_str_equal (groups[i], HEADER_GROUP) || !g_str_equal (other, name))
        continue;
      if (replacement != NULL && group == NULL)
        group = g_strdup (groups[i]);
      else
        g_key_file_remove_group (file, groups[i], NULL);
    }

  g_key_file_set_integer (file, HEADER_GROUP, "Version", FORMAT_VERSION);
  if (replacement != NULL)
    {
      if (group == NULL)
        group = dup_unused_group (file);
      g_key_file_set_string (file, group, "Name", replacement->name);
      g_key_file_set_string (file, group, "Formula", replacement->formula);
      g_key_file_set_string (file, group, "Display", cs_display_get_word (replacement->display));
    }
  return g_key_file_save_to_file (file, path, error);
}

/* The lock is on a file of its own, since writing replaces the other. */
static gboolean
rewrite_locked (const char *path, const char *name, const CsDerivation *replacement, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *lock_path = g_strconcat (path, ".lock", NULL);
  const int lock = g_mkdir_with_parents (folder, 0700) == 0
                     ? g_open (lock_path, O_RDWR | O_CREAT | O_CLOEXEC, 0600)
                     : -1;
  gboolean is_done = FALSE;

  if (lock >= 0 && flock (lock, LOCK_EX) == 0)
    is_done = rewrite (path, name, replacement, error);
  else
    {
      const int code = errno;

      g_set_error (error, G_FILE_ERROR, g_file_error_from_errno (code),
                   _ ("Cannot save formulas in “%s”: %s."), folder, g_strerror (code));
    }

  if (lock >= 0)
    g_close (lock, NULL);
  return is_done;
}

static CsFormula *
refuse_numbers (char sigil, const char *name, gpointer user_data, GError **error)
{
  if (sigil == '{')
    return cs_formula_new_constant (0);

  cs_fail (error, CS_ERROR_USAGE,
           _ ("Column numbers differ between profiles. To save the formula, write the name of "
              "column %s in braces."),
           name);
  return NULL;
}

gboolean
cs_saved_formulas_add (const char *path, const CsDerivation *derivation, GError **error)
{
  g_autoptr (CsFormula) formula =
    cs_formula_parse (derivation->formula, refuse_numbers, NULL, NULL, error);

  return formula != NULL && rewrite_locked (path, derivation->name, derivation, error);
}

gboolean
cs_saved_formulas_remove (const char *path, const char *name, GError **error)
{
  return rewrite_locked (path, name, NULL, error);
}
