#include "sampler/openmp/cs-gomp-runtime.h"

#include <link.h>
#include <string.h>

#include "sampler/cs-real.h"
#include "sampler/unwind/cs-mappings.h"

#define N_KNOWN_CALLERS 4
#define QUOTE(name) #name,

/* A segment of a module that begins regions. */
typedef struct
{
  uintptr_t start;
  uintptr_t end;
  unsigned long n_unloads;
  uintptr_t only_runtime; /* its address, if no other was loaded; or 0 */
  CsGompRuntime runtime;
} Caller;

typedef struct
{
  uintptr_t code;
  Caller *caller;
  const char *path;
  const char *any_runtime;
} Search;

static const char *const names[] = { CS_FOR_EACH_GOMP_FUNCTION (QUOTE) };
static CsGompRuntime linked;

/* Fills in what is still missing. */
static void
look_up (CsGompRuntime *self, void *scope)
{
  Dl_info own, found;

  dladdr (&linked, &own);
  for (CsGompFunction i = 0; i < CS_N_GOMP_FUNCTIONS; i++)
    {
      void *function = self->functions[i] == NULL ? dlsym (scope, names[i]) : NULL;

      if (function == NULL || dladdr (function, &found) == 0 || found.dli_fbase == own.dli_fbase)
        continue;

      self->functions[i] = function;
      if (i == CS_GOMP_parallel)
        self->is_gcc = strncmp (basename (found.dli_fname), "libgomp", strlen ("libgomp")) == 0;
    }
  dlerror ();
}

static void
look_up_in (CsGompRuntime *self, const char *path)
{
  void *module = path != NULL ? dlopen (path, RTLD_LAZY | RTLD_NOLOAD) : NULL;

  if (module == NULL)
    return;

  look_up (self, module);
  CS_REAL (dlclose) (module);
}

void
cs_gomp_init (void)
{
  if (dlsym (RTLD_NEXT, names[CS_GOMP_parallel]) != NULL)
    look_up (&linked, RTLD_NEXT);
  dlerror ();
}

static int
module_cb (struct dl_phdr_info *module, size_t size, void *user_data)
{
  Search *search = user_data;
  const char *name = basename (module->dlpi_name);

  if (strncmp (name, "lib", 3) == 0
      && (strncmp (name + 3, "gomp", 4) == 0 || strncmp (name + 3, "omp.", 4) == 0
          || strncmp (name + 3, "iomp", 4) == 0))
    {
      search->caller->only_runtime = search->any_runtime == NULL ? module->dlpi_addr : 0;
      search->any_runtime = module->dlpi_name;
    }

  for (unsigned i = 0; i < module->dlpi_phnum; i++)
    {
      const ElfW (Phdr) *segment = &module->dlpi_phdr[i];
      const uintptr_t start = module->dlpi_addr + segment->p_vaddr;

      if (segment->p_type == PT_LOAD && search->code - start < segment->p_memsz)
        {
          search->caller->start = start;
          search->caller->end = start + segment->p_memsz;
          search->path = module->dlpi_name;
        }
    }
  return 0;
}

/* dlsym() waits for a thread that runs a plugin's constructors, and that one may be waiting for
 * this in a region. It will have found the runtime before, so the latest answer is shared. */
static bool
exchange (Caller *caller, bool is_learnt)
{
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  static Caller latest;
  bool applies;

  pthread_mutex_lock (&lock);
  applies = latest.n_unloads == caller->n_unloads && latest.start != 0
            && (latest.start == caller->start
                || (latest.only_runtime != 0 && latest.only_runtime == caller->only_runtime));
  if (is_learnt)
    latest = *caller;
  else if (applies)
    caller->runtime = latest.runtime;
  pthread_mutex_unlock (&lock);
  return applies;
}

/* In the loader's order. A module that does not name its runtime gets it from the one that loaded
 * it, which cannot be asked for. */
static void
learn (Caller *caller, uintptr_t code)
{
  Search search = { code, caller };

  *caller = (Caller){ .n_unloads = cs_count_unloads () };
  dl_iterate_phdr (module_cb, &search);
  if (exchange (caller, false))
    return;

  look_up (&caller->runtime, RTLD_NEXT);
  look_up_in (&caller->runtime, search.path);
  look_up_in (&caller->runtime, search.any_runtime);
  exchange (caller, true);
}

const CsGompRuntime *
cs_gomp_find_runtime (const void *code, CsGompFunction needed)
{
  static _Thread_local Caller callers[N_KNOWN_CALLERS];
  static _Thread_local unsigned n_learnt;
  Caller *caller;

  if (linked.functions[needed] != NULL)
    return &linked;

  for (caller = callers; caller < callers + N_KNOWN_CALLERS; caller++)
    if ((uintptr_t) code >= caller->start && (uintptr_t) code < caller->end
        && caller->n_unloads == cs_count_unloads () && caller->runtime.functions[needed] != NULL)
      return &caller->runtime;

  caller = &callers[n_learnt++ % N_KNOWN_CALLERS];
  learn (caller, (uintptr_t) code);
  return caller->runtime.functions[needed] != NULL ? &caller->runtime : NULL;
}
