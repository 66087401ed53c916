#include "sampler/cs-binding.h"

#include <gnu/lib-names.h>
#include <link.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "sampler/cs-real.h"

/* The linker's mark at the start of this library. */
extern const char __ehdr_start[] __attribute__ ((visibility ("hidden")));

void *
cs_find_in_system (const char *name)
{
  static const char *const libraries[] = { LIBC_SO, LIBPTHREAD_SO, LIBRT_SO };
  static void *handles[sizeof libraries / sizeof *libraries];
  void *function = NULL;

  for (size_t i = 0; function == NULL && i < sizeof libraries / sizeof *libraries; i++)
    {
      if (handles[i] == NULL)
        handles[i] = dlopen (libraries[i], RTLD_LAZY | RTLD_NOLOAD);
      if (handles[i] != NULL)
        function = dlsym (handles[i], name);
    }
  return function;
}

static uintptr_t
get_dynamic_entry (Elf64_Sxword tag)
{
  const Elf64_Dyn *entry = _DYNAMIC;

  while (entry->d_tag != DT_NULL && entry->d_tag != tag)
    entry++;
  return entry->d_un.d_val;
}

/* Wrapped calls go to their wrapper, memory to the program's allocator, and the pthread_once() that
 * is now running stays with whoever began it. */
static bool
keeps_binding (const char *name, const Elf64_Sym *symbol)
{
  return symbol->st_shndx != SHN_UNDEF || strcmp (name, "malloc") == 0 || strcmp (name, "free") == 0
         || strcmp (name, "pthread_once") == 0;
}

/* The loader has no way to ask for this, so its table of this library's calls is written anew. */
void
cs_bind_to_system (void)
{
  const Elf64_Rela *calls = (const Elf64_Rela *) get_dynamic_entry (DT_JMPREL);
  const size_t n_calls = get_dynamic_entry (DT_PLTRELSZ) / sizeof *calls;
  const Elf64_Sym *symbols = (const Elf64_Sym *) get_dynamic_entry (DT_SYMTAB);
  const char *names = (const char *) get_dynamic_entry (DT_STRTAB);
  const uintptr_t page_size = sysconf (_SC_PAGESIZE);

  for (size_t i = 0; i < n_calls; i++)
    {
      const Elf64_Sym *symbol = &symbols[ELF64_R_SYM (calls[i].r_info)];
      const char *name = names + symbol->st_name;
      void **slot = (void **) (__ehdr_start + calls[i].r_offset);
      void *function = keeps_binding (name, symbol) ? NULL : cs_find_in_system (name);

      if (function != NULL && function != *slot
          && mprotect ((char *) slot - (uintptr_t) slot % page_size, page_size,
                       PROT_READ | PROT_WRITE)
               == 0)
        *slot = function;
    }
  dlerror ();
}

void *
cs_find_next (const char *name)
{
  void *function = dlsym (RTLD_NEXT, name);

  dlerror ();
  return function;
}

char *
cs_dup_preload_variable (void)
{
  Dl_info library;
  char *variable;

  return dladdr (__ehdr_start, &library) != 0
             && asprintf (&variable, "LD_PRELOAD=%s", library.dli_fname) >= 0
           ? variable
           : NULL;
}

static void
exit_cb (int status, void *func)
{
  ((void (*) (void)) func) ();
}

/* Set before main() is entered, it runs after the destructors of all libraries. One set with
 * atexit() would run with this library's. */
void
cs_call_at_exit (void (*func) (void))
{
  on_exit (exit_cb, func);
}

CsCodeKind
cs_get_kind_in_own_file (uintptr_t address)
{
  return CS_CODE_SAMPLER;
}
