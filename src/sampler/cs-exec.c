#include <alloca.h>
#include <stdarg.h>
#include <stdbool.h>
#include <string.h>

#include "sampler/cs-process.h"
#include "sampler/cs-real.h"

/* Starting another program, which is sampled even if it is given an environment of its own. The
 * child of vfork() may call these, so they allocate on the stack alone. */

typedef enum
{
  EXEC_PATH,
  EXEC_SEARCH,
  EXEC_DESCRIPTOR,
  SPAWN_PATH,
  SPAWN_SEARCH,
} Way;

typedef struct
{
  Way way;
  const char *program;
  char *const *arguments;
  char *const *environment;
  int fd;
  pid_t *pid;
  const posix_spawn_file_actions_t *actions;
  const posix_spawnattr_t *attributes;
} Launch;

static int
replace_program (const Launch *self)
{
  const int64_t thread = cs_process_suspend ();

  if (self->way == EXEC_DESCRIPTOR)
    CS_REAL (fexecve) (self->fd, self->arguments, self->environment);
  else
    (self->way == EXEC_PATH ? CS_REAL (execve) : CS_REAL (execvpe)) (self->program, self->arguments,
                                                                     self->environment);
  cs_process_resume (thread);
  return -1;
}

static int
carry_out (const Launch *self)
{
  if (self->way < SPAWN_PATH)
    return replace_program (self);
  return (self->way == SPAWN_PATH ? CS_REAL (posix_spawn) : CS_REAL (posix_spawnp)) (
    self->pid, self->program, self->actions, self->attributes, self->arguments, self->environment);
}

static size_t
find_variable (char *const *environment, size_t length, const char *variable)
{
  const size_t name_size = strchr (variable, '=') + 1 - variable;
  size_t position = 0;

  while (position < length && strncmp (environment[position], variable, name_size) != 0)
    position++;
  return position;
}

static int
launch (Launch self)
{
  const char *const *ours = cs_process_get_variables ();
  size_t length = 0;
  char **whole;

  if (ours == NULL)
    return carry_out (&self);

  while (self.environment != NULL && self.environment[length] != NULL)
    length++;
  whole = alloca ((length + CS_MAX_VARIABLES + 1) * sizeof (char *));
  for (size_t i = 0; i < length; i++)
    whole[i] = self.environment[i];

  for (size_t i = 0; ours[i] != NULL; i++)
    {
      const size_t position = find_variable (whole, length, ours[i]);
      const char *value = strchr (ours[i], '=') + 1;

      if (position == length)
        whole[length++] = (char *) ours[i];
      else if (i == 0 && strstr (whole[position], value) == NULL)
        {
          char *both = alloca (strlen (whole[position]) + strlen (value) + 2);

          stpcpy (stpcpy (stpcpy (both, whole[position]), ":"), value);
          whole[position] = both;
        }
    }
  whole[length] = NULL;
  self.environment = whole;
  return carry_out (&self);
}

/* NOLINTBEGIN(clang-analyzer-valist.Uninitialized): it loses a va_list that is passed on */
static int
launch_with_list (Launch self, const char *first, va_list list, bool has_environment)
{
  size_t length = 1;
  char **arguments;
  va_list copy;

  va_copy (copy, list);
  for (const char *word = first; word != NULL; word = va_arg (copy, const char *))
    length++;
  va_end (copy);

  arguments = alloca (length * sizeof (char *));
  for (size_t i = 0; i < length; i++)
    arguments[i] = i == 0 ? (char *) first : va_arg (list, char *);
  self.arguments = arguments;
  self.environment = has_environment ? va_arg (list, char *const *) : environ;
  return launch (self);
}
/* NOLINTEND(clang-analyzer-valist.Uninitialized) */

#define WRAP_LIST(name, program, way, has_environment)                                             \
  CS_EXPORT int name (const char *(program), const char *arg, ...)                                 \
  {                                                                                                \
    va_list list;                                                                                  \
    int result;                                                                                    \
                                                                                                   \
    va_start (list, arg);                                                                          \
    result = launch_with_list ((Launch){ way, program }, arg, list, has_environment);              \
    va_end (list);                                                                                 \
    return result;                                                                                 \
  }

WRAP_LIST (execl, path, EXEC_PATH, false)
WRAP_LIST (execle, path, EXEC_PATH, true)
WRAP_LIST (execlp, file, EXEC_SEARCH, false)

CS_EXPORT int
execv (const char *path, char *const argv[])
{
  return launch ((Launch){ EXEC_PATH, path, argv, environ });
}

CS_EXPORT int
execve (const char *path, char *const argv[], char *const envp[])
{
  return launch ((Launch){ EXEC_PATH, path, argv, envp });
}

CS_EXPORT int
execvp (const char *file, char *const argv[])
{
  return launch ((Launch){ EXEC_SEARCH, file, argv, environ });
}

CS_EXPORT int
execvpe (const char *file, char *const argv[], char *const envp[])
{
  return launch ((Launch){ EXEC_SEARCH, file, argv, envp });
}

CS_EXPORT int
fexecve (int fd, char *const argv[], char *const envp[])
{
  return launch ((Launch){ EXEC_DESCRIPTOR, NULL, argv, envp, fd });
}

CS_EXPORT int
posix_spawn (pid_t *pid,
             const char *path,
             const posix_spawn_file_actions_t *file_actions,
             const posix_spawnattr_t *attrp,
             char *const argv[],
             char *const envp[])
{
  return launch ((Launch){ SPAWN_PATH, path, argv, envp, -1, pid, file_actions, attrp });
}

CS_EXPORT int
posix_spawnp (pid_t *pid,
              const char *file,
              const posix_spawn_file_actions_t *file_actions,
              const posix_spawnattr_t *attrp,
              char *const argv[],
              char *const envp[])
{
  return launch ((Launch){ SPAWN_SEARCH, file, argv, envp, -1, pid, file_actions, attrp });
}
