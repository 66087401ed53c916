#include "config.h"

#include "measure/counters/cs-papi.h"

#include "model/cs-error.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <papi.h>
#include <perfmon/pfmlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct
{
  gboolean is_answered;
  max_align_t answer[];
} Reply;

typedef struct
{
  CsPapiListing listing;
  int descriptor;
} ListRequest;

static const char *
describe (int code)
{
  const char *text = PAPI_strerror (code);

  /* The texts are among what PAPI sets up when it starts. */
  return text != NULL ? text : "PAPI_library_init";
}

/* Starts PAPI and libpfm in this process, for good. Returns NULL, or why PAPI does not start.
 * Neither library is safe to use from two threads at once. */
static const char *
start_papi (void)
{
  int version = PAPI_VER_CURRENT;

  if (PAPI_is_initialized () == PAPI_NOT_INITED)
    version = PAPI_library_init (PAPI_VER_CURRENT);
  pfm_initialize ();
  if (version == PAPI_VER_CURRENT)
    return NULL;
  return describe (version < 0 ? version : PAPI_EINVAL);
}

const char *
cs_papi_get_cpu_failure (void)
{
  const PAPI_component_info_t *component =
    PAPI_get_component_info (PAPI_get_component_index (CS_PAPI_CPU_COMPONENT));

  if (component == NULL)
    return describe (PAPI_ENOCMP);
  return component->disabled != PAPI_OK ? component->disabled_reason : NULL;
}

G_GNUC_NORETURN static void
answer_quietly (CsPapiQuestion question, gconstpointer data, Reply *reply)
{
  const int nowhere = open ("/dev/null", O_WRONLY | O_CLOEXEC);

  dup2 (nowhere, STDOUT_FILENO);
  dup2 (nowhere, STDERR_FILENO);
  if (start_papi () == NULL)
    {
      question (data, reply->answer);
      reply->is_answered = TRUE;
    }
  _exit (0);
}

gboolean
cs_papi_ask (CsPapiQuestion question, gconstpointer data, gpointer answer, gsize size)
{
  const gsize length = sizeof (Reply) + size;
  Reply *reply = mmap (NULL, length, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  gboolean is_answered;
  pid_t pid;

  if (reply == MAP_FAILED)
    return FALSE;

  pid = fork ();
  if (pid == 0)
    answer_quietly (question, data, reply);
  while (pid > 0 && waitpid (pid, NULL, 0) < 0 && errno == EINTR)
    continue;

  is_answered = reply->is_answered;
  if (is_answered)
    memcpy (answer, reply->answer, size);
  munmap (reply, length);
  return is_answered;
}

static void
answer_list (gconstpointer data, gpointer is_whole)
{
  const ListRequest *request = data;
  FILE *records = fdopen (request->descriptor, "w");

  if (records == NULL)
    return;

  request->listing (records);
  *(gboolean *) is_whole = fflush (records) == 0 && !ferror (records);
}

GArray *
cs_papi_list (CsPapiListing listing, guint record_size, GError **error)
{
  const ListRequest request = { listing, memfd_create ("papi", MFD_CLOEXEC) };
  g_autoptr (GMappedFile) file = NULL;
  gboolean is_whole = FALSE;

  if (request.descriptor >= 0)
    {
      cs_papi_ask (answer_list, &request, &is_whole, sizeof is_whole);
      if (is_whole)
        file = g_mapped_file_new_from_fd (request.descriptor, FALSE, NULL);
      close (request.descriptor);
    }
  if (file == NULL)
    {
      cs_fail (error, CS_ERROR_UNSUPPORTED, _ ("PAPI does not start"));
      return NULL;
    }

  return g_array_append_vals (g_array_new (FALSE, FALSE, record_size),
                              g_mapped_file_get_contents (file),
                              g_mapped_file_get_length (file) / record_size);
}
