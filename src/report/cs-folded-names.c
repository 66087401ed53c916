#include "report/cs-folded-names.h"

#include <string.h>

/* Brackets that hold no more than this are left alone: "<int>" says more than "<…>". */
#define MAX_UNFOLDED 8

typedef struct
{
  const char *name;
  gsize n_shared; /* the bytes at its start that the one before has too */
} Alike;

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

static int
compare_alike (gconstpointer a, gconstpointer b)
{
  return strcmp (((const Alike *) a)->name, ((const Alike *) b)->name);
}

static void
sort_group_cb (gpointer folded, gpointer group, gpointer user_data)
{
  GArray *array = group;

  g_array_sort (array, compare_alike);
  for (guint i = 1; i < array->len; i++)
    {
      Alike *alike = &g_array_index (array, Alike, i);

      while (alike->name[alike->n_shared] != '\0'
             && alike->name[alike->n_shared] == alike[-1].name[alike->n_shared])
        alike->n_shared++;
    }
}

/* For each folded name, a sorted array of Alike. */
static GHashTable *
group_names (const CsSymbols *symbols)
{
  GHashTable *groups =
    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_array_unref);

  for (CsProcedureId id = 0; id < cs_symbols_get_n_procedures (symbols); id++)
    {
      const char *name =
        cs_symbols_get_string (symbols, cs_symbols_get_procedure (symbols, id)->name);
      g_autofree char *folded = strpbrk (name, "<(") != NULL ? fold (name, NULL) : NULL;

      if (folded == NULL)
        continue;
      if (!g_hash_table_contains (groups, folded))
        g_hash_table_insert (groups, g_strdup (folded), g_array_new (FALSE, FALSE, sizeof (Alike)));
      g_array_append_vals (g_hash_table_lookup (groups, folded), &(Alike){ name }, 1);
    }
  g_hash_table_foreach (groups, sort_group_cb, NULL);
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

/* Marks the word of @name that has the byte at @start. */
static void
keep_word (const char *name, gsize start, guint8 *kept)
{
  gsize end;

  if (name[start] == '\0')
    return;

  end = start + 1;
  while (is_in_word (name[end - 1]) && is_in_word (name[end]))
    end++;
  while (start > 0 && is_in_word (name[start - 1]))
    start--;
  memset (kept + start, TRUE, end - start);
}

/* Marks the words in which the name at @position first differs from each on one side of it. The
 * further off a name is, the less it shares, so no text needs comparing. */
static void
keep_differences (const GArray *group, guint position, int direction, guint8 *kept)
{
  const char *name = g_array_index (group, Alike, position).name;
  gsize least = G_MAXSIZE;

  for (guint i = position + (direction > 0); i > 0 && i < group->len; i += direction)
    if (g_array_index (group, Alike, i).n_shared < least)
      {
        least = g_array_index (group, Alike, i).n_shared;
        keep_word (name, least, kept);
      }
}

char *
cs_name_dup_folded (const char *name, CsSymbols *symbols)
{
  g_autofree char *folded = fold (name, NULL);
  GArray *alike = symbols != NULL && !g_str_equal (folded, name)
                    ? g_hash_table_lookup (get_groups (symbols), folded)
                    : NULL;
  g_autofree guint8 *kept = NULL;
  guint position;

  if (alike == NULL || alike->len == 1
      || !g_array_binary_search (alike, &(Alike){ name }, compare_alike, &position))
    return g_steal_pointer (&folded);

  kept = g_new0 (guint8, strlen (name));
  keep_differences (alike, position, -1, kept);
  keep_differences (alike, position, 1, kept);
  return fold (name, kept);
}
