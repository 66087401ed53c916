#include "formats/cs-temporary-folder.h"

#include <errno.h>
#include <glib/gstdio.h>

#include "model/cs-display-name.h"
#include "model/cs-error.h"

/* Its input closes however we end, while a handler of ours would miss a crash and SIGKILL. */
#define REMOVER_SCRIPT "trap '' HUP INT QUIT TERM; echo; read -r line; command -p rm -rf -- \"$1\""

struct _CsTemporaryFolder
{
  GObject parent_instance;

  char *path;
  GSubprocess *remover;
};

G_DEFINE_FINAL_TYPE (CsTemporaryFolder, cs_temporary_folder, G_TYPE_OBJECT)

static void
cs_temporary_folder_finalize (GObject *object)
{
  CsTemporaryFolder *self = CS_TEMPORARY_FOLDER (object);

  g_output_stream_close (g_subprocess_get_stdin_pipe (self->remover), NULL, NULL);
  g_subprocess_wait (self->remover, NULL, NULL);
  cs_folder_set_display_name (self->path, NULL);
  g_clear_object (&self->remover);
  g_clear_pointer (&self->path, g_free);

  G_OBJECT_CLASS (cs_temporary_folder_parent_class)->finalize (object);
}

static void
cs_temporary_folder_class_init (CsTemporaryFolderClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_temporary_folder_finalize;
}

static void
cs_temporary_folder_init (CsTemporaryFolder *self)
{
}

static CsTemporaryFolder *
adopt (const char *path, const char *display_name, GError **error)
{
  CsTemporaryFolder *self;
  GSubprocess *remover;

  remover = g_subprocess_new (G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE
                                | G_SUBPROCESS_FLAGS_STDERR_SILENCE,
                              error, "/bin/sh", "-c", REMOVER_SCRIPT, "sh", path, NULL);
  if (remover == NULL)
    {
      g_rmdir (path);
      return NULL;
    }

  /* Once it has written its line, Ctrl-C no longer ends it. */
  g_input_stream_skip (g_subprocess_get_stdout_pipe (remover), 1, NULL, NULL);

  self = g_object_new (CS_TYPE_TEMPORARY_FOLDER, NULL);
  self->path = g_canonicalize_filename (path, NULL);
  self->remover = remover;
  cs_folder_set_display_name (self->path, display_name);
  return self;
}

CsTemporaryFolder *
cs_temporary_folder_new (const char *display_name, GError **error)
{
  g_autofree char *path = g_dir_make_tmp ("callscope-XXXXXX", error);

  return path != NULL ? adopt (path, display_name, error) : NULL;
}

CsTemporaryFolder *
cs_temporary_folder_new_inside (const char *parent, GError **error)
{
  g_autofree char *path = g_build_filename (parent, "unfinished-XXXXXX", NULL);

  if (g_mkdir_with_parents (parent, 0777) == 0 && g_mkdtemp (path) != NULL)
    return adopt (path, parent, error);

  cs_fail_with_errno (error, parent, errno);
  return NULL;
}

const char *
cs_temporary_folder_get_path (const CsTemporaryFolder *self)
{
  return self->path;
}
