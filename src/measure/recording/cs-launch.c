#include "measure/recording/cs-launch.h"

#include "sampler/cs-rank.h"

#define MAX_JOB_LENGTH 100

/* One of a process's files in /proc, as the strings that its NULs end. NULL if it is not ours. */
static GStrv
dup_process_strings (GPid process, const char *name)
{
  g_autofree char *path = g_strdup_printf ("/proc/%d/%s", process, name);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autofree char *text = NULL;
  gsize size;

  if (!g_file_get_contents (path, &text, &size, NULL))
    return NULL;

  for (gsize at = 0; at < size; at += strlen (text + at) + 1)
    g_strv_builder_add (builder, text + at);
  return g_strv_builder_end (builder);
}

/* 0 if there is none. The status has it after the name in parentheses, and a letter. */
static GPid
find_parent (GPid process)
{
  g_auto (GStrv) status = dup_process_strings (process, "stat");
  const char *rest = status != NULL && *status != NULL ? strrchr (*status, ')') : NULL;

  return rest != NULL && strlen (rest) > strlen (") S ")
           ? (GPid) g_ascii_strtoll (rest + strlen (") S "), NULL, 10)
           : 0;
}

/* The launcher is the nearest ancestor that did not have our rank itself. */
static CsRawRank
find_rank (GPid *launcher)
{
  const CsRawRank any = cs_find_inner_rank (environ, (CsLauncherFingerprints){ 0 });

  for (*launcher = getppid (); any.rank >= 0 && *launcher > 0; *launcher = find_parent (*launcher))
    {
      g_auto (GStrv) environment = dup_process_strings (*launcher, "environ");
      CsLauncherFingerprints outer;
      CsRawRank found;

      for (int i = 0; i < CS_N_LAUNCHERS; i++)
        outer[i] = cs_launcher_get_fingerprint (environment, i);
      found = cs_find_inner_rank (environ, outer);
      if (found.rank >= 0)
        return found;
    }
  return any;
}

/* Slurm gives a rank to a step of one task too, and to the shell of `srun --pty`. The tasks that
 * are started from that shell inherit its variables, but not its terminal. */
static gboolean
is_serial_step (const CsRawRank *found)
{
  return (found->launcher == CS_LAUNCHER_SLURM && found->size == 1)
         || (found->size > 0 && g_getenv ("SLURM_PTY_PORT") != NULL && isatty (STDIN_FILENO));
}

static void
add_word (GString *job, const char *word)
{
  if (word != NULL && *word != '\0')
    g_string_append_printf (job, "%s%s", job->len > 0 ? "-" : "", word);
}

/* Only the innermost launcher counts: under sbatch, Open MPI's ranks on other nodes have a Slurm
 * step and those on the first have none. MPICH names its job only to its own proxies. */
static char *
dup_job (int launcher, GPid process)
{
  g_auto (GStrv) command = dup_process_strings (process, "cmdline");
  GString *job = g_string_new (NULL);

  add_word (job, cs_launcher_get (environ, launcher, CS_LAUNCHER_JOB));
  add_word (job, cs_launcher_get (environ, launcher, CS_LAUNCHER_STEP));
  for (char **word = command; job->len == 0 && word != NULL && *word != NULL; word++)
    if (g_str_equal (*word, "--control-port"))
      add_word (job, word[1]);
  if (job->len == 0)
    add_word (job, g_getenv ("SLURM_JOB_ID"));

  g_string_truncate (job, MAX_JOB_LENGTH);
  return g_strcanon (g_string_free (job, FALSE), G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "._", '-');
}

void
cs_launch_init (CsLaunch *self)
{
  GPid launcher;
  const CsRawRank found = find_rank (&launcher);

  if (found.rank < 0 || is_serial_step (&found))
    *self = (CsLaunch){ -1, 0, g_strdup ("") };
  else
    *self = (CsLaunch){ found.rank, found.size, dup_job (found.launcher, launcher) };
}

void
cs_launch_clear (CsLaunch *self)
{
  g_clear_pointer (&self->job, g_free);
}

char *
cs_launch_dup_fingerprints (void)
{
  GString *text = g_string_new (NULL);

  for (int i = 0; i < CS_N_LAUNCHERS; i++)
    g_string_append_printf (text, "%s%" G_GUINT64_FORMAT, i > 0 ? " " : "",
                            (guint64) cs_launcher_get_fingerprint (environ, i));
  return g_string_free (text, FALSE);
}
