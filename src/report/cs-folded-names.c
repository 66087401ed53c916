#include "report/cs-folded-names.h"

#include <string.h>

/* Brackets that hold no more than this are left alone: "<int>" says more than "<…>". */
#define MAX_UNFOLDED 8

/* Just past the bracket that closes the one at @open, or NULL. */
static const char *
skip_brackets (const char *open)
{
  const char close = *open == '<' ? '>' : ')';
  guint depth = 0;

  for (const char *at = open; *at != '\0'; at++)
    if (*at == *open)
      depth++;
    else if (*at == close && !(close == '>' && at[-1] == '-') && --depth == 0)
      return at + 1;
  return NULL;
}

/* Arguments follow a name directly, unlike "<omp idle>" or "(anonymous namespace)". */
static gboolean
opens_arguments (const GString *before, char c)
{
  const char last = before->str[before->len > 0 ? before->len - 1 : 0];

  if (c == '(')
    return last != '\0' && last != ' ' && last != ':';
  return c == '<' && (g_ascii_isalnum (last) || last == '_' || last == ')')
         && !g_str_has_suffix (before->str, "operator");
}

/* The text between the brackets at @open and @close. @kept (optional) has a flag for each byte from
 * @open on. */
static void
append_inside (GString *folded, const char *open, const char *close, const guint8 *kept)
{
  for (gsize i = 1; open + i < close; i++)
    if (kept != NULL && kept[i])
      g_string_append_c (folded, open[i]);
    else if (i == 1 || (kept != NULL && kept[i - 1]))
      g_string_append (folded, "…");
}

static char *
fold (const char *name, const guint8 *kept)
{
  GString *folded = g_string_new (NULL);

  for (const char *at = name; *at != '\0';)
    {
      const char *end = opens_arguments (folded, *at) ? skip_brackets (at) : at + 1;

      if (end == NULL)
        end = at + strlen (at);
      else if (end - at > MAX_UNFOLDED + 2)
        {
          g_string_append_c (folded, *at);
          append_inside (folded, at, end - 1, kept != NULL ? kept + (at - name) : NULL);
          at = end - 1;
        }
      g_string_append_len (folded, at, end - at);
      at = end;
    }
  return g_string_free (folded, FALSE);
}

/* For each folded name, an array of the whole ones. */
static GHashTable *
group_names (const CsSymbols *symbols)
{
  GHashTable *groups =
    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_ptr_array_unref);

  for (CsProcedureId id = 0; id < cs_symbols_get_n_procedures (symbols); id++)
    {
      const char *name =
        cs_symbols_get_string (symbols, cs_symbols_get_procedure (symbols, id)->name);
      g_autofree char *folded = strpbrk (name, "<(") != NULL ? fold (name, NULL) : NULL;

      if (folded == NULL)
        continue;
      if (!g_hash_table_contains (groups, folded))
        g_hash_table_insert (groups, g_strdup (folded), g_ptr_array_new ());
      g_ptr_array_add (g_hash_table_lookup (groups, folded), (gpointer) name);
    }
  return groups;
}

/* They last as long as @symbols, and never change. */
static GHashTable *
get_groups (CsSymbols *symbols)
{
  static const char key[] = "cs-folded-names";
  GHashTable *groups = g_object_get_data (G_OBJECT (symbols), key);

  if (groups != NULL)
    return groups;

  /* Another thread may have been quicker. */
  groups = group_names (symbols);
  if (!g_object_replace_data (G_OBJECT (symbols), key, NULL, groups,
                              (GDestroyNotify) g_hash_table_unref, NULL))
    g_hash_table_unref (groups);
  return g_object_get_data (G_OBJECT (symbols), key);
}

void
cs_symbols_prepare_folding (CsSymbols *symbols)
{
  get_groups (symbols);
}

static gboolean
is_in_word (char c)
{
  return g_ascii_isalnum (c) || c == '_' || (guchar) c >= 0x80;
}

/* Marks the word of @name in which it first differs from @other. */
static void
keep_difference (const char *name, const char *other, guint8 *kept)
{
  gsize start = 0;
  gsize end;

  while (name[start] == other[start] && name[start] != '\0')
    start++;
  if (name[start] == '\0')
    return;

  end = start + 1;
  while (is_in_word (name[end - 1]) && is_in_word (name[end]))
    end++;
  while (start > 0 && is_in_word (name[start - 1]))
    start--;
  memset (kept + start, TRUE, end - start);
}

char *
cs_name_dup_folded (const char *name, CsSymbols *symbols)
{
  g_autofree char *folded = fold (name, NULL);
  const GPtrArray *alike = symbols != NULL && !g_str_equal (folded, name)
                             ? g_hash_table_lookup (get_groups (symbols), folded)
                             : NULL;
  g_autofree guint8 *kept = NULL;

  if (alike == NULL || alike->len == 1)
    return g_steal_pointer (&folded);

  kept = g_new0 (guint8, strlen (name));
  for (guint i = 0; i < alike->len; i++)
    keep_difference (name, g_ptr_array_index (alike, i), kept);
  return fold (name, kept);
}
