#include "measure/recording/cs-link.h"

#include <glib/gi18n.h>

#include "measure/recording/cs-sampler-files.h"

#define OBJECT "callscope-sampler.o"
#define ENTRIES "callscope-sampler.entries"
#define SCRIPT "callscope-sampler.ld"
#define OPTIONS "callscope-sampler.options"

/* A response file may name itself. */
#define MAX_RESPONSE_FILES 2000

#define IS_ONE_OF(word, ...) g_strv_contains ((const char *const[]){ __VA_ARGS__, NULL }, word)

/* What a compiler is asked for. */
typedef struct
{
  gboolean makes_no_program;
  gboolean is_static;
  gboolean has_sampler;
  gboolean has_unfit_linker;
} Request;

/* The arguments in the file that "@FILE" names, or NULL. A pipe is left for the compiler to read.
 */
static GStrv
read_response_file (const char *word)
{
  g_autofree char *text = NULL;
  GStrv words = NULL;

  if (*word == '@' && g_file_test (word + 1, G_FILE_TEST_IS_REGULAR)
      && g_file_get_contents (word + 1, &text, NULL, NULL))
    g_shell_parse_argv (g_strdelimit (text, "\r", ' '), NULL, &words, NULL);
  return words;
}

static GPtrArray *
expand_arguments (const char *const *command)
{
  GPtrArray *words = g_ptr_array_new_with_free_func (g_free);
  guint n_files = 0;

  for (const char *const *word = command + 1; *word != NULL; word++)
    g_ptr_array_add (words, g_strdup (*word));

  for (guint i = 0; i < words->len && n_files < MAX_RESPONSE_FILES; i++)
    {
      g_auto (GStrv) inner = read_response_file (words->pdata[i]);

      n_files += inner != NULL;
      for (guint j = 0; inner != NULL && inner[j] != NULL; j++)
        g_ptr_array_insert (words, (int) (i + 1 + j), g_strdup (inner[j]));
    }
  return words;
}

/* Whether @word gives the linker something to do. @language is that of the last -x. */
static gboolean
is_linked (const char *word, const char *previous, const char *language)
{
  const char *suffix = strrchr (word, '.');

  if (*word == '-' && word[1] != '\0')
    return g_str_has_prefix (word, "-l") || g_str_has_prefix (word, "-Wl,")
           || g_str_equal (word, "-Xlinker");
  if (IS_ONE_OF (previous, "-o", "-x", "-D", "-I", "-L", "-MF", "-MQ", "-MT", "-include",
                 "-isystem"))
    return FALSE;
  if (!g_str_equal (language, "none"))
    return !g_str_has_suffix (language, "-header");
  return suffix == NULL || !IS_ONE_OF (suffix, ".h", ".H", ".hh", ".hpp", ".hxx");
}

static Request
read_request (const GPtrArray *words)
{
  Request request = { 0 };
  const char *language = "none";
  gboolean has_input = FALSE;

  for (guint i = 0; i < words->len; i++)
    {
      const char *word = words->pdata[i];
      const char *previous = i > 0 ? words->pdata[i - 1] : "";

      request.has_sampler |= g_str_has_suffix (word, "/" OBJECT);
      if (IS_ONE_OF (previous, "-Xlinker", "-Xassembler", "-Xpreprocessor"))
        continue;

      if (g_str_has_prefix (word, "-x") || g_str_equal (previous, "-x"))
        language = *word == '-' ? word + strlen ("-x") : word;
      has_input |= is_linked (word, previous, language);
      request.makes_no_program |= IS_ONE_OF (word, "-c", "-S", "-E", "-M", "-MM", "-fsyntax-only",
                                             "-shared", "-r", "--help", "--version");
      request.is_static |= IS_ONE_OF (word, "-static", "--static", "-static-pie", "--static-pie");
      if (g_str_has_prefix (word, "-fuse-ld="))
        request.has_unfit_linker = IS_ONE_OF (word, "-fuse-ld=gold", "-fuse-ld=mold");
    }
  request.makes_no_program |= !has_input;
  return request;
}

/* GNU ld searches an archive only where it is named, and learns from ENTRIES what the program needs
 * of its OpenMP runtime. */
static void
repeat_runtimes (GStrvBuilder *builder, const GPtrArray *words)
{
  for (guint i = 0; i < words->len; i++)
    {
      const char *word = words->pdata[i];
      const gboolean is_name = i > 0 && g_str_equal (words->pdata[i - 1], "-l");
      g_autofree char *whole = g_strconcat (is_name ? "-l" : "", word, NULL);
      g_auto (GStrv) parts = g_strsplit (whole, ",", g_str_has_prefix (word, "-Wl,") ? -1 : 1);

      for (char **part = parts; *part != NULL; part++)
        if (g_regex_match_simple ("^-l(gomp|omp|iomp5)$|(^|^-l:|/)lib(gomp|omp|iomp5)\\.a$", *part,
                                  0, 0))
          g_strv_builder_add_many (builder, "-Xlinker", *part, NULL);
    }
}

/* -Xlinker keeps a path whole, which -Wl would split at commas and "-x c" would take for source. */
static gboolean
add_sampler (GStrvBuilder *builder, const GPtrArray *words, GError **error)
{
  g_autofree char *object = cs_sampler_find_file (OBJECT, error);
  g_autofree char *entries = object != NULL ? cs_sampler_find_file (ENTRIES, error) : NULL;
  g_autofree char *script = entries != NULL ? cs_sampler_find_file (SCRIPT, error) : NULL;
  g_autofree char *options_path = script != NULL ? cs_sampler_find_file (OPTIONS, error) : NULL;
  g_autofree char *options = NULL;
  g_autofree char *option_list = NULL;

  if (options_path == NULL || !g_file_get_contents (options_path, &options, NULL, error))
    return FALSE;

  option_list = g_strconcat ("-Wl,", g_strdelimit (g_strchomp (options), "\n", ','), NULL);
  g_strv_builder_add_many (builder, "-Xlinker", object, "-Xlinker", entries, "-Xlinker", "-T",
                           "-Xlinker", script, option_list, NULL);
  repeat_runtimes (builder, words);
  return TRUE;
}

gboolean
cs_link_init (CsLink *self, const char *const *command, GError **error)
{
  g_autoptr (GPtrArray) words = expand_arguments (command);
  const Request request = read_request (words);
  const gboolean lacks_sampler = !request.makes_no_program && !request.has_sampler;
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  *self = (CsLink){ 0 };
  g_strv_builder_addv (builder, (const char **) command);
  if (lacks_sampler && request.is_static && !add_sampler (builder, words, error))
    return FALSE;

  if (lacks_sampler && !request.is_static)
    self->note = _ ("Nothing was added, since the command has neither -static nor -static-pie. A "
                    "dynamically linked program can be recorded as it is.");
  else if (lacks_sampler && request.has_unfit_linker)
    {
      g_strv_builder_add (builder, "-fuse-ld=bfd");
      self->note = _ ("GNU ld was used, since gold and mold cannot add the sampler.");
    }
  self->command = g_strv_builder_end (builder);
  return TRUE;
}

void
cs_link_clear (CsLink *self)
{
  g_clear_pointer (&self->command, g_strfreev);
}
